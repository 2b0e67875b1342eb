package layout

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// A tag holds the keys that no node has taken yet, with their values.
type tag map[string]string

// widthKey is where a tag keeps its bare number.
const widthKey = "width"

// examples has every key, with a value for those that need one.
var examples = map[string]string{
	"msb": "", "lsb": "", "be": "", "le": "", "varint": "", "signed": "", "rest": "",
	"const": "0x47", "min": "1", "max": "100", "scale": "0.01", "offset": "-40", "range": "-1:1",
	"count": "Len", "size": "Len", "prefix": "16", "term": "0", "if": "Flag", "align": "8",
}

// lookupTag returns a field's bits tag, and refuses the near misses that would
// otherwise read as no tag.
func lookupTag(field schema.Field) (text string, ok bool, _ *fault.Fault) {
	if text, ok := field.Tag.Lookup("bits"); ok {
		return strings.TrimSpace(text), true, nil
	}
	for _, slip := range []string{"bit", "Bits", "BITS"} {
		if text, ok := field.Tag.Lookup(slip); ok {
			return "", false, fault.Unsupported("the tag is %s:%q: write bits:%q", slip, text, text)
		}
	}
	for word := range strings.FieldsFuncSeq(string(field.Tag), func(r rune) bool { return r == ' ' || r == ',' || r == ';' }) {
		if word == "bits" || strings.HasPrefix(word, "bits:") || strings.HasPrefix(word, "bits=") {
			return "", false, fault.Unsupported("the tag `%s` is malformed: write it as bits:\"12\", with a space between tags and none inside", field.Tag)
		}
	}
	return "", false, nil
}

func parseTag(text string) (tag, *fault.Fault) {
	t := tag{}
	if text == "" {
		return t, nil
	}
	for item := range strings.SplitSeq(text, ",") {
		key, value, hasValue := strings.Cut(item, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		example, known := examples[key]
		switch _, err := strconv.Atoi(key); {
		case err == nil && !hasValue:
			key, value = widthKey, key
		case !known:
			return nil, fault.Unsupported("unknown key %q in bits:%q: write a width such as 12, - alone, or one of %s",
				key, text, strings.Join(slices.Sorted(maps.Keys(examples)), ", "))
		case example == "" && hasValue:
			return nil, fault.Unsupported("%s takes no value: write it alone", key)
		case example != "" && value == "":
			return nil, fault.Unsupported("%s needs a value, such as %[1]s=%s", key, example)
		}
		if t.has(key) {
			return nil, fault.Unsupported("bits:%q gives %s twice: keep one", text, key)
		}
		t[key] = value
	}
	return t, nil
}

func (t tag) has(key string) bool {
	_, ok := t[key]
	return ok
}

func (t tag) take(key string) (value string, ok bool) {
	value, ok = t[key]
	delete(t, key)
	return value, ok
}

func (t tag) flag(key string) bool {
	_, ok := t.take(key)
	return ok
}

// exclusive refuses more than one of keys.
func (t tag) exclusive(keys ...string) *fault.Fault {
	keys = slices.DeleteFunc(keys, func(key string) bool { return !t.has(key) })
	if len(keys) > 1 {
		return fault.Unsupported("%s and %s cannot be used together: keep one", keys[0], keys[1])
	}
	return nil
}

// spent refuses a key that nothing has taken.
func (t tag) spent(what string) *fault.Fault {
	if len(t) == 0 {
		return nil
	}
	key := slices.Min(slices.Collect(maps.Keys(t)))
	fix := "remove it"
	switch {
	case key == "msb" || key == "lsb":
		fix = "make _ struct{} `bits:\"" + key + "\"` the first field of a struct, or use be or le"
	case key == widthKey && what == "string":
		fix = "write size=" + t[key] + " for that many bytes, or prefix=" + t[key] + " for a length of that many bits"
	case key == "signed":
		fix = "it goes with scale or offset on a float; remove it"
	}
	return fault.Unsupported("%s does not apply to %s: %s", key, what, fix)
}

// parseInteger reads a decimal, 0x, 0o or 0b literal, sign-extended if signed.
// A leading zero does not mean octal.
func parseInteger(text string, signed bool) (uint64, bool) {
	base := 0
	if digits := strings.TrimLeft(text, "+-"); strings.Trim(digits, "0123456789") == "" {
		base = 10
	}
	if signed {
		v, err := strconv.ParseInt(text, base, 64)
		return uint64(v), err == nil
	}
	v, err := strconv.ParseUint(text, base, 64)
	return v, err == nil
}

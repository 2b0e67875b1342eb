package layout

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/token/bittoken"
)

// A tag holds the keys that no node has taken yet, with their values.
type tag map[string]string

// widthKey is where a tag keeps its bare number.
const widthKey = "width"

// orderKey is where a tag keeps the order that msb=COND has chosen for a struct.
const orderKey = "msb=COND"

// examples has every key, with a value for those that need one.
var examples = map[string]string{
	"msb": "", "lsb": "", "be": "", "le": "", "varint": "", "signed": "", "rest": "",
	"const": "0x47", "min": "1", "max": "100", "scale": "0.01", "offset": "-40", "range": "-1:1",
	"count": "Len", "size": "Len", "prefix": "16", "term": "0", "if": "Flag", "align": "8",
	"switch": "Type", "case": "1", "default": "", "param": "", "equals": "255-Len", "until": "Kind==0",
	"pad": "32", "optional": "", "short": "", "clamp": "", "sum": "", "over": "First:Last", "pseudo": "^Src:^Dst:6",
	"key": "", "step": "6",
}

// mayHaveValue has the keys that stand with a value or without.
var mayHaveValue = []string{"msb", "varint", "sum"}

// split cuts text at each sep that is not in quotes.
func split(text string, sep byte) (parts []string) {
	start, quoted := 0, false
	for i := range len(text) {
		if quoted = quoted != (text[i] == '\''); text[i] == sep && !quoted {
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}

// unquote returns what is within the quotes of 'text'.
func unquote(text string) (string, bool) {
	if len(text) < 2 || text[0] != '\'' || strings.IndexByte(text[1:], '\'') != len(text)-2 {
		return "", false
	}
	return text[1 : len(text)-1], true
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
	for _, item := range split(text, ',') {
		key, value, hasValue := strings.Cut(item, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		example, known := examples[key]
		switch _, err := strconv.Atoi(key); {
		case err == nil && !hasValue:
			key, value = widthKey, key
		case !known:
			return nil, fault.Unsupported("unknown key %q in bits:%q: write a width such as 12, - alone, or one of %s",
				key, text, strings.Join(slices.Sorted(maps.Keys(examples)), ", "))
		case example == "" && hasValue && (value == "" || !slices.Contains(mayHaveValue, key)):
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

func (t tag) hasAny(keys ...string) bool { return slices.ContainsFunc(keys, t.has) }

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
		fix = "it goes with scale or offset; remove it"
	case key == orderKey:
		fix = "put it on a field whose type is a struct"
	case key == "switch":
		fix = "put it on a struct whose fields each have case= or default"
	case key == "case" || key == "default":
		fix = "it marks a field of a struct that stands under switch=; add that to the field that holds this struct"
	case key == "short":
		fix = "it goes on a struct with size, prefix or rest; add one, or remove it"
	case key == "until":
		fix = "put it on a slice of structs, or end a slice of integers with term="
	case key == "over" || key == "pseudo":
		fix = "it goes with sum; add that, or remove it"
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

// parseWide is parseInteger for a literal of either sign.
func parseWide(text string) (bittoken.Wide, bool) {
	signed := strings.HasPrefix(text, "-")
	v, ok := parseInteger(strings.TrimPrefix(text, "+"), signed)
	return bittoken.Widen(v, signed), ok
}

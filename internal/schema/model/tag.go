package model

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

type tag struct {
	key     string // which of the dialect's tags this is
	name    string
	options []string
	skip    bool
}

func (d *Dialect) tagOf(field schema.Field) tag {
	if d.TakesUnknown(field) {
		return tag{skip: true}
	}
	for _, key := range d.Tags {
		if text, ok := field.Tag.Lookup(key); ok {
			parts := strings.Split(text, ",")
			return tag{key: key, name: parts[0], options: parts[1:], skip: text == "-"}
		}
	}
	return tag{}
}

// unknown refuses an option in the format's own tag. Another library's tag may
// hold options that are meant for it alone.
func (d *Dialect) unknown(t tag, option, known string) *fault.Fault {
	if option == "" || !slices.Contains(d.OwnTags, t.key) {
		return nil
	}
	return fault.Unsupported("unknown option %q in the %s tag; the options here are %s", option, t.key, known)
}

// structOptions is what a marker field says about its whole struct.
type structOptions struct{ positional, omitEmpty bool }

// isMarker knows the spellings of fxamacker, ugorji and vmihailenco.
func isMarker(field schema.Field) bool {
	return field.Name == "_" || field.Name == "_struct" || field.Name == "_msgpack"
}

func (d *Dialect) structOptions(t schema.Type) (structOptions, *fault.Fault) {
	var whole structOptions
	for _, field := range t.Fields() {
		if d.JSON || !isMarker(field) {
			continue
		}
		tag := d.tagOf(field)
		if tag.skip {
			continue
		}
		// A marker has no name, so `msgpack:"as_array"` can only mean the option.
		for _, option := range append(tag.options, tag.name) {
			switch option {
			case "toarray", "as_array", "asArray":
				whole.positional = true
			case "omitempty":
				whole.omitEmpty = true
			default:
				if f := d.unknown(tag, option, "toarray and omitempty"); f != nil {
					return whole, f.Field(field.Name)
				}
			}
		}
	}
	return whole, nil
}

var zeroer = reflect.TypeFor[interface{ IsZero() bool }]()

// SetOmitZero gives m the option omitzero.
func (m *Member) SetOmitZero() {
	m.OmitZero, m.ZeroHook = true, m.Field.Type.Receiver(zeroer) != schema.NoReceiver
}

func (d *Dialect) member(field schema.Field, t tag, whole structOptions) (Member, *fault.Fault) {
	m := Member{Field: field, Key: field.Name, OmitEmpty: whole.omitEmpty}
	if t.name != "" && (!d.JSON || isJSONName(t.name)) {
		m.Key, m.Named, m.ownTag = t.name, true, slices.Contains(d.OwnTags, t.key)
	}
	if d.JSONv2 && !m.Named && slices.Contains(t.options, "embed") {
		m.embeds = true
		return m, nil // it cancels every other option
	}
	for _, option := range t.options {
		switch {
		case option == "omitempty":
			m.OmitEmpty = true
		case option == "omitzero":
			m.SetOmitZero()
		case d.JSONv2 && option == "case:strict":
			m.ExactCase = !slices.Contains(t.options, "case:ignore")
		case d.JSON && option == "string":
			m.AsksQuotes, m.Quoted, m.Stringifies = true, d.CanQuote(field.Type), d.JSONv2
		case d.JSON:
		case option == "required":
			m.Required = true
		case (option == "flatten" || option == "inline") && !m.Named && EmbeddedStruct(field) != nil:
			// The peers' words for what happens to an embedded struct anyway.
		case option == "keyasint":
			n, err := strconv.ParseInt(t.name, 10, 64)
			if err != nil {
				return m, fault.Unsupported("keyasint needs an integer for a name, not %q; write `%s:\"1,keyasint\"`", t.name, t.key)
			}
			m.Key, m.IntKey = strconv.FormatInt(n, 10), true
		default:
			if f := d.unknown(t, option, "omitempty, omitzero, required and keyasint (toarray goes on a field named _)"); f != nil {
				return m, f
			}
		}
	}
	if whole.positional {
		m.OmitEmpty, m.OmitZero, m.ZeroHook = false, false, false
	}
	return m, nil
}

// isJSONName reports whether encoding/json takes name from a tag.
func isJSONName(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		if ' ' <= r && r <= '~' {
			return strings.ContainsRune("\"'`\\", r)
		}
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// CanQuote reports whether JSON's ",string" applies to a t.
func (d *Dialect) CanQuote(t schema.Type) bool {
	if t.Kind() == reflect.Pointer && (t.Name() == "" || d.JSONv2) {
		t = t.Elem()
	}
	return formOfKind[t.Kind()].IsScalar()
}

package transcode

import (
	"bytes"
	"encoding/base64"
	"slices"
	"unicode/utf8"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// ToJSON reads one value and returns it as JSON. Bytes become base64, a time its text,
// and a key that is a number its digits.
func ToJSON(r *head.Reader) ([]byte, *fault.Fault) { return appendValue(r, nil) }

func appendValue(r *head.Reader, b []byte) ([]byte, *fault.Fault) {
	if r.Nil() {
		return append(b, "null"...), nil
	}
	switch kind := r.PeekKind(); kind {
	case head.Array, head.Map:
		return appendContainer(r, b, kind)
	case head.Bool:
		var v bool
		f := r.ReadBool(&v)
		if v {
			return append(b, "true"...), f
		}
		return append(b, "false"...), f
	default:
		return appendSpelled(r, b, kind)
	}
}

func appendContainer(r *head.Reader, b []byte, kind head.Kind) (_ []byte, f *fault.Fault) {
	n, brackets := 0, "[]"
	if kind == head.Map {
		brackets = "{}"
		n, f = r.Map(0)
	} else {
		n, f = r.Array(0)
	}
	b = append(b, brackets[0])
	for i := 0; f == nil && i < n; i++ {
		if f = r.Spend(2*uint64(len("false,")), r.Pos); i > 0 {
			b = append(b, ',')
		}
		if f == nil && kind == head.Map {
			b, f = appendKey(r, b)
		}
		if f == nil {
			b, f = appendValue(r, b)
		}
	}
	if f == nil {
		r.Leave()
	}
	return append(b, brackets[1]), f
}

func appendKey(r *head.Reader, b []byte) ([]byte, *fault.Fault) {
	start, kind := len(b), r.PeekKind()
	if kind == head.Nil || kind == head.Bool || kind == head.Array || kind == head.Map {
		return b, fault.New(fault.ErrMismatch, r.Pos, "found %s as a key, which JSON cannot hold", kind)
	}
	b, f := appendSpelled(r, b, kind)
	if f == nil && b[start] != '"' {
		b = append(slices.Insert(b, start, '"'), '"')
	}
	return append(b, ':'), f
}

// appendSpelled appends a string, bytes, a time or a number.
func appendSpelled(r *head.Reader, b []byte, kind head.Kind) ([]byte, *fault.Fault) {
	var t head.Token
	_, f := r.Spell(&t, true)
	if f == nil {
		f = r.Spend(2*uint64(len(t.Data)), t.Start) // as b doubles
	}
	switch {
	case f != nil:
		return b, f
	case t.IsNil(): // under a tag
		return append(b, "null"...), nil
	case t.Kind == head.Bytes:
		return append(base64.StdEncoding.AppendEncode(append(b, '"'), t.Data), '"'), nil
	case kind == head.String || kind == head.Time || kind == head.Ext:
		return appendString(b, &t)
	case bytes.ContainsAny(t.Data, "/NI"): // 1/3, NaN or Inf
		return b, fault.New(fault.ErrMismatch, t.Start, "found %.40s, for which JSON has no number", t.Data)
	}
	// A float stays one, unless it is so large that it was written from an integer's digits.
	if b = append(b, t.Data...); kind == head.Float64 && !bytes.ContainsAny(t.Data, ".e") && len(t.Data) < len("9223372036854775808") {
		b = append(b, ".0"...)
	}
	return b, nil
}

func appendString(b []byte, t *head.Token) ([]byte, *fault.Fault) {
	if !utf8.Valid(t.Data) {
		return b, fault.New(fault.ErrMismatch, t.Start, "found the string %.40q, which is not UTF-8 as JSON must be", t.Data)
	}
	const hex = "0123456789abcdef"
	b = append(b, '"')
	for _, c := range t.Data {
		switch {
		case c == '"' || c == '\\':
			b = append(b, '\\', c)
		case c < ' ':
			b = append(b, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		default:
			b = append(b, c)
		}
	}
	return append(b, '"'), nil
}

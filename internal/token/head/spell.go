package head

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/inline"
)

// Spell reads the input of a text hook into t. That is nil, text or bytes, or else
// a time or a number, which becomes a String of its text. If the type has a binary
// hook too, then tags that say what the bytes are do not stand in the way.
//
// A date and a leap second have a second spelling, for a hook that refuses the
// first: the one that time.Time reads.
func (r *Reader) Spell(t *Token, hasBinaryHook bool) (second []byte, f *fault.Fault) {
	want := forText | forNumber | forTime
	if hasBinaryHook {
		want |= forBytes
	}
	if f := r.passTags(t, want); f != nil {
		return nil, f
	}
	var text []byte
	switch {
	case t.Kind == String || t.Kind == Bytes || t.IsNil():
		return nil, nil
	case t.IsTimeTag() || t.Kind == Time || t.Kind == Ext && r.Syntax.TimeIsExt:
		text, second, f = r.spellTime(t)
	default:
		text, f = r.spellNumber(t, "a string")
	}
	*t = Token{Kind: String, Owned: true, Start: t.Start, Data: text}
	return second, f
}

func (r *Reader) spellTime(t *Token) (text, second []byte, f *fault.Fault) {
	tag := *t
	v, f := r.Time(t)
	isText := t.Kind == String && tag.Arg != TagTimeEpoch && tag.Arg != TagDays
	switch {
	case f != nil && isText && !r.Strict:
		return t.Data, nil, nil // the hook may take more than RFC 3339 does
	case f != nil && t.Kind == Ext:
		return nil, nil, t.Mismatch("a string")
	case f != nil:
		return nil, nil, f
	}
	full, err := v.MarshalText()
	switch {
	case isText:
		return t.Data, full, nil
	case err != nil:
		return nil, nil, fault.New(fault.ErrFieldOverflow, t.Start, "RFC 3339 has no text for the time %v", v)
	case tag.Kind == Tag && tag.Arg == TagDays:
		return bytes.Clone(full[:len(time.DateOnly)]), full, nil
	}
	return full, nil, nil
}

// spellNumber returns the text of the number that starts with t. The caller says
// what it would have wanted in place of any other value.
func (r *Reader) spellNumber(t *Token, want string) ([]byte, *fault.Fault) {
	switch {
	case t.Kind == Uint || t.Kind == Negative:
		return []byte(t.NumberText()), nil
	case t.Kind == Float32 || t.Kind == Float64:
		// As JSON writes it. A narrow float is widened, since CBOR narrows all that it can.
		if size := math.Abs(t.Float()); size != 0 && (size < 1e-6 || size >= 1e21) {
			return strconv.AppendFloat(nil, t.Float(), 'e', -1, 64), nil
		}
		return strconv.AppendFloat(nil, t.Float(), 'f', -1, 64), nil
	case t.isBignum():
		if f := r.Bignum(t); f != nil {
			return nil, f
		}
		return r.Syntax.Arithmetic.Digits(*t)
	case t.IsFraction():
		n, f := r.Fraction(t)
		if f != nil {
			return nil, f
		}
		return r.Syntax.Arithmetic.Text(n)
	}
	return nil, t.Mismatch(want)
}

// ReadNumeral reads into a json.Number: a string as it is, or a number as its text.
func (r *Reader) ReadNumeral(p *string) *fault.Fault {
	var t Token
	if f := r.passTags(&t, forText|forNumber); f != nil || t.IsNil() {
		return f
	}
	if t.Kind == String || t.Kind == Bytes {
		return r.storeString(p, &t)
	}
	text, f := r.spellNumber(&t, "a number")
	switch {
	case f != nil:
		return f
	case strings.ContainsAny(string(text), "/NI"): // 1/3, NaN or Inf
		return fault.New(fault.ErrMismatch, t.Start, "found %.40s, for which JSON has no number", text)
	}
	return r.storeString(p, &Token{Kind: String, Owned: true, Start: t.Start, Data: text})
}

// ReadKey is ReadString for the key of a map. It takes an integer as its digits,
// since PHP makes one of every key that looks like it.
func (r *Reader) ReadKey(p *string) *fault.Fault {
	return inline.One(func() *fault.Fault {
		if r.AtInteger() {
			return r.ReadNumeral(p)
		}
		return r.ReadString(p)
	})
}

package sample

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/lab/value"
)

// HasLayout reports whether a bits tag is anywhere in t.
func HasLayout(t reflect.Type) bool { return hasLayout(t, map[reflect.Type]bool{}) }

func hasLayout(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return hasLayout(t.Elem(), seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Tag.Get("bits") != "" || hasLayout(f.Type, seen) {
				return true
			}
		}
	}
	return false
}

// Fit changes v, which Generate made, until it is a value that its layout holds
// exactly. roundTrip encodes its argument and decodes the result into it, which
// settles constants, lengths and scaled floats.
//
// Each field that an error names is drawn again, so that the rules of the tags
// need not be known here.
func Fit(v reflect.Value, seed uint64, roundTrip func(v any) error) error {
	g := newGenerator(seed)
	var err error
	for range 20_000 {
		err = roundTrip(v.Addr().Interface())
		failure, ok := errors.AsType[*taut.Error](err)
		if !ok || errors.Is(err, taut.ErrUnsupportedType) {
			return err
		}
		field, tag := follow(v, failure.Path)
		if g.IntN(50) == 0 {
			field, tag = v, "" // the cause may lie in another field
		}
		g.redraw(field, tag)
	}
	return fmt.Errorf("found no value that fits: %w", err)
}

// follow goes as far along a path such as Players[3].Name as it can.
func follow(v reflect.Value, path string) (field reflect.Value, tag string) {
	for _, step := range strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		inner := reflect.Indirect(v)
		var next reflect.Value
		switch inner.Kind() {
		case reflect.Struct:
			for _, f := range value.Fields(inner.Type()) {
				if f.Name == step {
					next, tag = inner.Field(f.Index[0]), f.Tag.Get("bits")
				}
			}
		case reflect.Slice, reflect.Array:
			if i, err := strconv.Atoi(step); err == nil && i < inner.Len() {
				next = inner.Index(i)
			}
		}
		if !next.IsValid() {
			break
		}
		v = next
	}
	return v, tag
}

var numberInTag = regexp.MustCompile(`-?(0x[[:xdigit:]]+|\d+(\.\d+)?)`)

// redraw gives v a new value: zero, any at all, or one that its tag hints at.
func (g *generator) redraw(v reflect.Value, tag string) {
	hints := numberInTag.FindAllString(tag, -1)
	hint := func() float64 {
		if len(hints) == 0 {
			return float64(g.IntN(16))
		}
		text := hints[g.IntN(len(hints))]
		if n, err := strconv.ParseInt(text, 0, 64); err == nil {
			return float64(n)
		}
		n, _ := strconv.ParseFloat(text, 64)
		return n
	}
	if v.CanSet() {
		v.SetZero()
	}
	g.left = 200
	switch choice := g.IntN(16); {
	case choice == 0:
	case choice < 8 || !v.CanSet():
		g.fill(v)
	default:
		n := hint()
		if choice < 14 {
			n += (hint() - n) * g.Float64()
		}
		g.fillNear(v, n)
	}
}

// fillNear gives v the value n, or else that length.
func (g *generator) fillNear(v reflect.Value, n float64) {
	length := int(min(max(n, 0), 1<<16))
	switch {
	case v.CanInt():
		v.SetInt(int64(n))
	case v.CanUint():
		v.SetUint(uint64(max(n, 0)))
	case v.CanFloat():
		v.SetFloat(n)
	case v.Kind() == reflect.String:
		v.SetString(g.text(length))
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), length, length))
		g.fillElements(v)
	default:
		g.fill(v)
	}
}

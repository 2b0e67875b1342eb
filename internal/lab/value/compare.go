package value

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"time"
)

// Changes that lose no data.
const (
	NilToEmpty   = "nil comes back empty"
	EmptyToNil   = "empty comes back nil"
	PointerToNil = "a pointer to zero comes back nil"
	NilToPointer = "a nil pointer comes back pointing to zero"
	OtherType    = "an interface comes back holding another type"
	OtherZone    = "a time comes back in another zone"
)

// A Comparison compares values with what came back for them.
type Comparison struct {
	Notes []string // the changes that it let pass, sorted
}

// A Difference is the first place where a value lost data.
type Difference struct {
	Path, Want, Got string
}

func (d *Difference) Error() string {
	return fmt.Sprintf("value%s is %.80s, want %.80s", d.Path, d.Got, d.Want)
}

// Compare returns a *Difference unless got holds the same data as want.
func (c *Comparison) Compare(want, got reflect.Value) error {
	if d := c.compare(want, got); d != nil {
		return d
	}
	return nil
}

func (c *Comparison) note(change string) {
	if i, found := slices.BinarySearch(c.Notes, change); !found {
		c.Notes = slices.Insert(c.Notes, i, change)
	}
}

func (c *Comparison) compare(want, got reflect.Value) *Difference {
	want, got = held(want), held(got)
	if !want.IsValid() || !got.IsValid() {
		return differUnless(isNil(want) && isNil(got), want, got)
	}
	if want.Type() != got.Type() {
		c.note(OtherType)
		if want.Kind() != got.Kind() || want.Kind() == reflect.Struct {
			return differUnless(sameScalar(want, got), want, got)
		}
	}
	switch want.Kind() {
	case reflect.Pointer:
		return c.pointers(want, got)
	case reflect.Struct:
		return c.structs(want, got)
	case reflect.Slice, reflect.Array, reflect.Map:
		return c.containers(want, got)
	case reflect.Func, reflect.Chan:
		return nil
	}
	return differUnless(want.Equal(got) || sameScalar(want, got), want, got)
}

func (c *Comparison) pointers(want, got reflect.Value) *Difference {
	zero := reflect.New(want.Type().Elem())
	switch {
	case want.IsNil() && got.IsNil():
		return nil
	case want.IsNil():
		c.note(NilToPointer)
		want = zero
	case got.IsNil():
		c.note(PointerToNil)
		got = zero
	}
	return c.compare(want.Elem(), got.Elem())
}

func (c *Comparison) structs(want, got reflect.Value) *Difference {
	fields := Fields(want.Type())
	if len(fields) == 0 && want.CanInterface() {
		return differUnless(c.sameOpaque(want, got), want, got)
	}
	for _, f := range fields {
		if d := c.compare(want.Field(f.Index[0]), got.Field(f.Index[0])); d != nil {
			return d.within("." + f.Name)
		}
	}
	return nil
}

// sameOpaque compares structs that hide their fields by what they say of themselves.
func (c *Comparison) sameOpaque(want, got reflect.Value) bool {
	if a, ok := reflect.TypeAssert[time.Time](want); ok {
		b, _ := reflect.TypeAssert[time.Time](got)
		if a.Format("-07:00") != b.Format("-07:00") {
			c.note(OtherZone)
		}
		return a.Equal(b)
	}
	return reflect.DeepEqual(want.Interface(), got.Interface()) || describe(want) == describe(got)
}

func (c *Comparison) containers(want, got reflect.Value) *Difference {
	if want.Len() != got.Len() {
		return c.rawJSON(want, got, &Difference{Want: fmt.Sprint("length ", want.Len()), Got: fmt.Sprint("of length ", got.Len())})
	}
	if isNil(want) && !isNil(got) {
		c.note(NilToEmpty)
	} else if isNil(got) && !isNil(want) {
		c.note(EmptyToNil)
	}
	if want.Kind() == reflect.Map {
		return c.maps(want, got)
	}
	for i := range want.Len() {
		if d := c.compare(want.Index(i), got.Index(i)); d != nil {
			return c.rawJSON(want, got, d.within(fmt.Sprintf("[%d]", i)))
		}
	}
	return nil
}

// rawJSON withdraws d if it is between two spellings of one JSON value.
func (c *Comparison) rawJSON(want, got reflect.Value, d *Difference) *Difference {
	if want.Type() != reflect.TypeFor[json.RawMessage]() || got.Type() != want.Type() {
		return d
	}
	var a, b any
	parse := func(text []byte, v *any) bool {
		dec := json.NewDecoder(bytes.NewReader(text))
		dec.UseNumber()
		return len(text) == 0 || dec.Decode(v) == nil
	}
	if parse(want.Bytes(), &a) && parse(got.Bytes(), &b) && reflect.DeepEqual(a, b) {
		return nil
	}
	return d
}

func (c *Comparison) maps(want, got reflect.Value) *Difference {
	for key, elem := range want.Seq2() {
		var other reflect.Value
		if key.Type().AssignableTo(got.Type().Key()) {
			other = got.MapIndex(key)
		}
		for entries := got.MapRange(); !other.IsValid() && entries.Next(); {
			if new(Comparison).compare(key, entries.Key()) == nil {
				other = entries.Value()
			}
		}
		var d *Difference
		if other.IsValid() {
			d = c.compare(elem, other)
		} else {
			d = &Difference{Want: describe(elem), Got: "missing"}
		}
		if d != nil {
			return d.within("[" + describe(key) + "]")
		}
	}
	return nil
}

func (d *Difference) within(step string) *Difference {
	d.Path = step + d.Path
	return d
}

func differUnless(same bool, want, got reflect.Value) *Difference {
	if same {
		return nil
	}
	return &Difference{Want: describe(want), Got: describe(got)}
}

// held returns what an interface holds, and any other value as it is.
func held(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		return v.Elem()
	}
	return v
}

func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return v.IsNil()
	}
	return !v.IsValid()
}

// sameScalar compares exactly, whatever the types.
func sameScalar(a, b reflect.Value) bool {
	if a.CanFloat() && b.CanFloat() && math.IsNaN(a.Float()) {
		return math.IsNaN(b.Float())
	}
	if x, y := number(a), number(b); x != nil && y != nil {
		return x.Cmp(y) == 0
	}
	return a.Kind() == reflect.String && b.Kind() == reflect.String && a.String() == b.String()
}

func number(v reflect.Value) *big.Float {
	switch {
	case v.CanInt():
		return new(big.Float).SetInt64(v.Int())
	case v.CanUint():
		return new(big.Float).SetUint64(v.Uint())
	case v.CanFloat() && !math.IsNaN(v.Float()):
		return big.NewFloat(v.Float())
	}
	return nil
}

func describe(v reflect.Value) string {
	v = held(v)
	switch {
	case isNil(v):
		return "nil"
	case v.Kind() == reflect.String:
		return fmt.Sprintf("%q", v.String())
	case v.Kind() == reflect.Struct && v.CanInterface():
		var text []byte
		switch hook := As(v.Type(), v).Addr().Interface().(type) {
		case encoding.TextMarshaler:
			text, _ = hook.MarshalText()
		case json.Marshaler:
			text, _ = hook.MarshalJSON()
		}
		if len(text) > 0 {
			return string(text)
		}
	}
	return fmt.Sprint(v)
}

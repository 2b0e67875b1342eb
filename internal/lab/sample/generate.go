package sample

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/internal/lab/value"
)

// Generate makes up a value of the type t. It keeps to what nearly every
// library can hold: short text, moderate numbers, times in whole milliseconds.
// A field that any of its tags leaves out stays zero.
func Generate(t reflect.Type, seed uint64) reflect.Value {
	v := reflect.New(t).Elem()
	newGenerator(seed).fill(v)
	return v
}

type generator struct {
	*rand.Rand
	open map[reflect.Type]int // how often each type encloses the value in hand
	left int                  // values to fill before containers stay empty
}

func newGenerator(seed uint64) *generator {
	return &generator{Rand: rand.New(rand.NewPCG(seed, 7)), open: map[reflect.Type]int{}, left: 2000}
}

func (g *generator) fill(v reflect.Value) {
	t := v.Type()
	if !v.CanSet() && t.Kind() != reflect.Struct || g.fillByHook(v) {
		return
	}
	g.left--
	g.open[t]++
	defer func() { g.open[t]-- }()

	switch {
	case v.CanInt():
		v.SetInt(g.Int64() >> (64 - g.width(t)))
	case v.CanUint():
		v.SetUint(g.Uint64() >> (64 - g.width(t)))
	case v.CanFloat():
		v.SetFloat(float64(g.IntN(1_000_000)) / 100)
	case t.Kind() == reflect.Bool:
		v.SetBool(g.IntN(2) == 0)
	case t.Kind() == reflect.String:
		v.SetString(g.text(4 + g.IntN(16)))
	case t.Kind() == reflect.Struct:
		for _, f := range value.Fields(t) {
			if !strings.Contains(string(f.Tag), `:"-"`) {
				g.fill(v.Field(f.Index[0]))
			}
		}
	case t.Kind() == reflect.Array:
		g.fillElements(v)
	case g.left > 0 && g.open[t] <= 2: // recursive types end
		g.fillContainer(v)
	}
}

func (g *generator) fillContainer(v reflect.Value) {
	t, n := v.Type(), 1+g.IntN(4)
	switch t.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		g.fill(v.Elem())
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			n *= 8
		}
		v.Set(reflect.MakeSlice(t, n, n))
		g.fillElements(v)
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range n {
			key, elem := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			g.fill(key)
			g.fill(elem)
			v.SetMapIndex(key, elem)
		}
	case reflect.Interface:
		if t.NumMethod() == 0 {
			choices := []any{g.text(8), g.Float64(), true}
			v.Set(reflect.ValueOf(choices[g.IntN(len(choices))]))
		}
	}
}

func (g *generator) fillElements(v reflect.Value) {
	for i := range v.Len() {
		g.fill(v.Index(i))
	}
}

// width is a number of bits that leaves the type's top bit clear.
func (g *generator) width(t reflect.Type) int {
	bits := min(t.Bits(), 48)
	if t.Kind() == reflect.Int || t.Kind() == reflect.Uint {
		bits = 32 // the same on every platform
	}
	return 1 + g.IntN(bits-1)
}

func (g *generator) text(n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = byte('a' + g.IntN(26))
	}
	return string(text)
}

// fillByHook deals with a type that parses itself, and so may not take just any
// value. It is offered the usual kinds of text and then small numbers, as an
// enumeration has, and stays zero if none survives its own hooks.
func (g *generator) fillByHook(v reflect.Value) (handled bool) {
	if !v.CanSet() {
		return false
	}
	switch hook := v.Addr().Interface().(type) {
	case *time.Time:
		*hook = g.time()
		return true
	case *json.Number:
		*hook = json.Number(strconv.Itoa(g.IntN(1e6)))
		return true
	case encoding.TextUnmarshaler, json.Unmarshaler:
	default:
		return false
	}
	if v.Kind() == reflect.Struct && slices.ContainsFunc(value.Fields(v.Type()), isOwnField) {
		return false // the other formats will write these fields
	}
	for _, text := range g.usualTexts() {
		if keep(v, func() error { return json.Unmarshal([]byte(strconv.Quote(text)), v.Addr().Interface()) }) {
			return true
		}
	}
	if v.CanInt() || v.CanUint() {
		for _, n := range g.Perm(16) {
			if keep(v, func() error { g.fillNear(v, float64(n)); return nil }) {
				break
			}
		}
	}
	return true
}

func isOwnField(f reflect.StructField) bool { return !f.Anonymous }

// keep lets set change v, and zeroes v again unless it then survives its hooks.
func keep(v reflect.Value, set func() error) (ok bool) {
	defer func() {
		_ = recover() // the hooks are the user's, and the value a guess
		if !ok {
			v.SetZero()
		}
	}()
	if set() != nil {
		return false
	}
	back := reflect.New(v.Type())
	text, err := json.Marshal(v.Addr().Interface())
	return err == nil && json.Unmarshal(text, back.Interface()) == nil && new(value.Comparison).Compare(v, back.Elem()) == nil
}

func (g *generator) time() time.Time {
	return time.UnixMilli(1_500_000_000_000 + g.Int64N(300_000_000_000)).UTC()
}

func (g *generator) usualTexts() []string {
	return []string{
		strconv.Itoa(g.IntN(1e6)),
		g.time().Format(time.RFC3339),
		g.time().Format(time.DateOnly),
		fmt.Sprintf("%08x-%04x-4000-8000-%012x", g.Uint32(), g.IntN(1<<16), g.Int64N(1<<48)),
		fmt.Sprint("192.0.2.", g.IntN(256)),
		"192.0.2.0/24",
		"https://example.com/" + g.text(8),
		fmt.Sprint(g.IntN(600), "s"),
		g.text(8),
	}
}

package fault

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const (
	keptSteps  = 16  // at each end of a path
	keptKeyLen = 256 // of one map key, whose size the input decides
)

// A step is one part of a path. A key is quoted only if its step is kept.
type step struct {
	text  string
	isKey bool
}

// Field records that f happened inside the struct field with this Go name. The
// members that a union adds have no name, and are no step.
func (f *Fault) Field(name string) *Fault {
	if name == "" {
		return f
	}
	return f.within(step{text: "." + name})
}

// Index records that f happened inside the element i.
func (f *Fault) Index(i int) *Fault { return f.within(step{text: "[" + strconv.Itoa(i) + "]"}) }

// Key records that f happened inside the map entry with this string key.
func (f *Fault) Key(key string) *Fault {
	if len(key) > keptKeyLen {
		return f.within(step{text: key[:keptKeyLen] + "...", isKey: true})
	}
	return f.within(step{text: strings.Clone(key), isKey: true}) // key may be borrowed
}

// AnyKey is Key for a map key of any type. Strings of named types are quoted
// too.
func (f *Fault) AnyKey(key any) *Fault {
	if v := reflect.ValueOf(key); v.Kind() == reflect.String {
		return f.Key(v.String())
	}
	return f.within(step{text: "[" + keyText(key) + "]"})
}

// keyText prints scalars only: another key could hold a cycle or an address.
func keyText(key any) string {
	switch v := reflect.ValueOf(key); {
	case !v.IsValid():
		return "nil"
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	}
	return "?"
}

func (f *Fault) within(s step) *Fault {
	if len(f.steps) == 2*keptSteps {
		f.steps = slices.Delete(f.steps, keptSteps, keptSteps+1)
		f.elided = true
	}
	f.steps = append(f.steps, s)
	return f
}

// Path returns the steps recorded so far, from the outside in.
func (f *Fault) Path() string {
	var path strings.Builder
	for i, s := range slices.Backward(f.steps) {
		if s.isKey {
			s.text = "[" + strconv.Quote(s.text) + "]"
		}
		if f.elided && i == keptSteps-1 {
			path.WriteString("...")
			s.text = strings.TrimPrefix(s.text, ".")
		}
		path.WriteString(s.text)
	}
	return strings.TrimPrefix(path.String(), ".")
}

// Clone returns a copy that can take further steps, for a Fault that is cached.
func (f *Fault) Clone() *Fault {
	c := *f
	c.steps = slices.Clone(f.steps)
	return &c
}

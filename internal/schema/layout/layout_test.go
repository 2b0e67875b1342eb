package layout_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
)

var hooks = layout.Hooks{Marshaler: reflect.TypeFor[interface{ put() }](), Unmarshaler: reflect.TypeFor[interface{ get() }]()}

type (
	hook     uint8
	halfHook struct{ A uint8 }

	nibble struct {
		A uint8 `bits:"4"`
	}
	bigNibble struct {
		_ struct{} `bits:"msb"`
		A uint8    `bits:"4"`
	}
	maybeNibble struct {
		Has uint8 `bits:"8"`
		A   uint8 `bits:"4,if=Has"`
	}
	paddedNibble struct {
		A uint8    `bits:"4"`
		_ struct{} `bits:"align=8"`
	}
	open struct {
		A string `bits:"rest"`
	}
	selfBeforeRest struct {
		More bool            `bits:"8"`
		Next *selfBeforeRest `bits:"if=More"`
		Tail string          `bits:"rest"`
	}
	sizedTree struct {
		Len  uint8       `bits:"8"`
		Kids []sizedTree `bits:"size=Len"`
	}
	outer struct {
		Inner []inner `bits:"prefix=8"`
	}
	inner struct{ Outer outer }
)

func (hook) put()     {}
func (*hook) get()    {}
func (halfHook) put() {}

// fields returns a struct type with fields A, B, ... from pairs of a value and a
// tag. A tag that has a quote in it is the whole struct tag, and one that starts
// with _ makes a blank field.
func fields(pairs ...any) reflect.Type {
	var declared []reflect.StructField
	for i := 0; i < len(pairs); i += 2 {
		tag, blank := strings.CutPrefix(pairs[i+1].(string), "_")
		if !strings.Contains(tag, `"`) {
			tag = fmt.Sprintf("bits:%q", tag)
		}
		f := reflect.StructField{Name: string(rune('A' + i/2)), Type: reflect.TypeOf(pairs[i]), Tag: reflect.StructTag(tag)}
		if blank {
			f.Name, f.PkgPath = "_", "main"
		}
		declared = append(declared, f)
	}
	return reflect.StructOf(declared)
}

var (
	u8    uint8
	u16   uint16
	f32   float32
	bytes []byte
)

func TestRefusalsNameTheFieldAndTheFix(t *testing.T) {
	for _, c := range []struct {
		typ       reflect.Type
		path, fix string
	}{
		{fields(u8, "9"), "A", "1 to 8"},
		{fields(u8, "0"), "A", "1 to 8"},
		{fields(u8, "four"), "A", `unknown key "four"`},
		{fields(u8, "4,"), "A", `unknown key ""`},
		{fields(u8, "-,4"), "A", "- alone"},
		{fields(u8, "4,5"), "A", "twice"},
		{fields(u8, "min=1,min=2"), "A", "twice"},
		{fields(u8, "varint=1"), "A", "write it alone"},
		{fields(u8, "const"), "A", "const=0x47"},
		{fields(u8, `bit:"4"`), "A", `write bits:"4"`},
		{fields(u8, `bits: "4"`), "A", "malformed"},
		{fields(u8, `json:"a",bits:"4"`), "A", "malformed"},
		{fields(u8, "4", u16, `json:"b"`), "B", `bits:"16"`},
		{fields(0, ""), "A", "give it a width"},
		{fields(uintptr(0), "8"), "A", `bits:"-"`},
		{fields(map[int]int{}, ""), "A", `bits:"-"`},
		{fields(time.Time{}, ""), "A", "no exported field"},
		{reflect.TypeFor[struct {
			A struct {
				x uint8 `bits:"3"`
			}
		}](), "A", "with a capital"},
		{reflect.TypeFor[struct{ A atomic.Int64 }](), "A", "no exported field"},
		{fields(&u8, "8"), "A", "add a condition"},
		{fields(halfHook{}, ""), "A", "add the other"},
		{fields(hook(0), "4"), "A", "codes itself"},
		{fields(nibble{}, "4"), "A", "remove it"},
		{fields(u8, "8", struct{}{}, "_msb"), "_", "first field"},

		{fields(u8, "4,varint"), "A", "keep one"},
		{fields(true, "varint"), "A", "remove it"},
		{fields(u8, "4,const=16"), "A", "0 to 15"},
		{fields(u8, "min=5,max=4"), "A", "5 to 255"},
		{fields(u8, "scale=2"), "A", "remove it"},
		{fields(f32, "12"), "A", "scale= or range="},
		{fields(f32, "64"), "A", "1 to 32"},
		{fields(f32, "signed"), "A", "goes with scale"},
		{fields(f32, "8,scale=0"), "A", "scale=0.01"},
		{fields(f32, "8,scale=NaN"), "A", "scale=0.01"},
		{fields(f32, "8,scale=1,min=300"), "A", "no value"},
		{fields(f32, "8,scale=1e38"), "A", "too large"},
		{fields(f32, "8,range=1:1"), "A", "low end"},
		{fields(f32, "8,range=0:1,scale=2"), "A", "keep one"},
		{fields(f32, "1,range=-1:1"), "A", "2 or more"},

		{fields(u16, "12,be"), "A", "whole bytes"},
		{fields(u16, "be,le"), "A", "keep one"},
		{fields(u8, "4", u16, "be"), "B", "align=8"},
		{fields(u8, "4", u16, "le"), "B", "reserve 4 bits"},
		{fields(u8, "4", bigNibble{}, ""), "B", "starts at bit 4"},
		{fields(bigNibble{}, "", u8, "4"), "A", "ends at bit 4"},
		{fields(bigNibble{}, "prefix=3"), "A", "starts at bit 3"},

		{fields("", "8"), "A", "size=8"},
		{fields("", ""), "A", "needs a length"},
		{fields("", "term=256"), "A", "0 to 255"},
		{fields("", "prefix=65"), "A", "1 to 64"},
		{fields(bytes, "8"), "A", "needs a length"},
		{fields(bytes, "count=2,prefix=8"), "A", "keep one"},
		{fields([]string{}, "prefix=8"), "A", "needs a length"},
		{fields([2]byte{}, "size=2"), "A", "use a slice"},
		{fields(u8, "8", [2]string{}, "size=A"), "B", "write a constant"},
		{fields(bytes, "4,rest"), "A", "whole bytes"},
		{fields([]maybeNibble{}, "size=4"), "A", "whole bytes"},
		{fields([]struct{}{}, "prefix=8"), "A", "no bits"},
		{fields([]open{}, "prefix=8"), "A", "all of rest"},
		{fields(bytes, "rest", "", "term=0"), "A", "move it to the end"},
		{fields(open{}, "", u8, "varint"), "A", "move it to the end"},
		{reflect.TypeFor[selfBeforeRest](), "Next", "move it to the end"},
		{fields(maybeNibble{}, "", struct{ A uint32 }{}, "size=3"), "B", "raise the size"},
		{fields([]uint64{}, "count=2000000000"), "A", "2 GiB"},
		{fields(bytes, "_prefix=8"), "_", "fixed width"},
		{fields(u8, "8,align=0"), "A", "align=8"},
		{reflect.TypeFor[[]nibble](), "", "AppendSlice"},

		{fields(bytes, "count=B", u8, "8"), "A", "move it before"},
		{fields(bytes, "count=Len"), "A", "unknown field Len"},
		{fields(nibble{}, "", bytes, "count=A.B"), "B", "unknown field A.B"},
		{fields(u8, "-", bytes, "count=A"), "B", "not on the wire"},
		{fields(f32, "32", bytes, "count=A"), "B", "integer"},
		{fields(true, "1", bytes, "count=A"), "B", "if=A"},
		{fields(bytes, "count=1-2"), "A", "negative"},
		{fields(u8, "8", &u8, "8,if=A", bytes, "count=B"), "C", "plain field"},
		{fields(sizedTree{}, "", bytes, "count=A.Len"), "B", "recursive"},
		{fields(u8, "8", u8, "8,if=A=1"), "B", "Kind==2"},
	} {
		_, f := layout.Of(schema.Of(c.typ), false, hooks)
		if f == nil || !errors.Is(f.Err, fault.ErrUnsupportedType) || f.Path() != c.path || !strings.Contains(f.Why, c.fix) {
			t.Errorf("%s:\ngot %+v\nwant a refusal of %q that says %q", c.typ, f, c.path, c.fix)
		}
	}
}

func TestWidths(t *testing.T) {
	for _, c := range []struct {
		typ         reflect.Type
		bits, least int64
	}{
		{reflect.TypeFor[struct{}](), 0, 0},
		{reflect.TypeFor[struct{ A, B uint16 }](), 32, 32},
		{fields(true, "", [3]nibble{}, "", u8, "_3", u8, "-"), 23, 23},
		{fields("", "size=3", bytes, "4,count=3", nibble{}, "size=2"), 52, 52},
		{fields(u8, "varint", "", "term=0", bytes, "prefix=5"), layout.Variable, 21},
		{fields(u8, "4", hook(0), `json:"b"`, u16, "be"), layout.Variable, 20},
		{fields([]paddedNibble{}, "rest"), layout.Variable, 0},
		{fields([]hook{}, "size=2"), 16, 16},
		{reflect.TypeFor[maybeNibble](), layout.Variable, 8},
		{reflect.TypeFor[outer](), layout.Variable, 8},
		{reflect.TypeFor[inner](), layout.Variable, 8},
	} {
		n, f := layout.Of(schema.Of(c.typ), false, hooks)
		if f != nil {
			t.Errorf("%s: %s", c.typ, f.Why)
		} else if n.Bits != c.bits || n.MinBits != c.least {
			t.Errorf("%s has %d bits and at least %d, want %d and %d", c.typ, n.Bits, n.MinBits, c.bits, c.least)
		}
	}
}

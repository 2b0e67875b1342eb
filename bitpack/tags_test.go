package bitpack_test

import (
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

// tagged returns a pointer to a struct of fields A, B, ... from pairs of a tag
// and a value. The tag msb or lsb takes no value and is the order marker, and a
// tag that starts with _ makes a blank field.
func tagged(pairs ...any) any {
	var fields []reflect.StructField
	var values []any
	name := 'A'
	for len(pairs) > 0 {
		tag, blank := strings.CutPrefix(pairs[0].(string), "_")
		var value any = struct{}{}
		if pairs = pairs[1:]; tag == "msb" || tag == "lsb" {
			blank = true
		} else {
			value, pairs = pairs[0], pairs[1:]
		}
		f := reflect.StructField{Name: "_", PkgPath: "main", Type: reflect.TypeOf(value), Tag: reflect.StructTag("bits:" + strconv.Quote(tag))}
		if !blank {
			f.Name, f.PkgPath = string(name), ""
			name++
		}
		fields, values = append(fields, f), append(values, value)
	}
	v := reflect.New(reflect.StructOf(fields))
	for i, f := range fields {
		if f.IsExported() {
			v.Elem().Field(i).Set(reflect.ValueOf(values[i]))
		}
	}
	return v.Interface()
}

// nested is tagged for the value of a field.
func nested(pairs ...any) any { return reflect.ValueOf(tagged(pairs...)).Elem().Interface() }

type (
	u8  = uint8
	u16 = uint16
	u32 = uint32
	f32 = float32
)

// everyTag has a value for each line of testdata/tags.golden.
var everyTag = map[string]any{
	"width":               tagged("3", u8(5), "13", int16(-2), "64", uint64(1<<63+1), "20", int(-3)),
	"width-msb":           tagged("msb", "3", u8(5), "13", int16(-2), "64", uint64(1<<63+1), "20", int(-3)),
	"own-width":           tagged("", true, "", u16(0x0102), "", int32(-2), "", f32(1)),
	"elements":            tagged("4", [3]u8{1, 2, 3}, "1", [2][2]bool{{true, false}, {false, true}}),
	"floats":              tagged("16", f32(1.5), "32", -2.0, "64", 0.1, "16", math.Inf(-1)),
	"skipped":             tagged("4", u8(1), "-", "", "4", u8(2)),
	"reserved":            tagged("2", u8(3), "_4", u8(0), "2", u8(3), "_", [2]u8{}),
	"reserved-const":      tagged("msb", "_12,const=0xfff", u16(0), "_4,const=-2", int8(0)),
	"order-inherited":     tagged("msb", "4", u8(1), "", nested("12", u16(0x234))),
	"order-nested":        tagged("16", u16(0x0102), "", nested("msb", "4", u8(3), "12", u16(0x456)), "16", u16(0x0708)),
	"be":                  tagged("be", u16(0x0102), "24,be", int32(-2), "be", f32(1), "16", u16(0x0102)),
	"le":                  tagged("msb", "le", u32(0x01020304), "le", [2]u16{1, 2}),
	"be-prefix":           tagged("prefix=16,be", "a", "prefix=16,be", []u16{1}, "prefix=varint,be", []u16{2}),
	"varint":              tagged("varint", u32(300), "varint", int(-65), "varint", uint64(math.MaxUint64)),
	"varint-off-boundary": tagged("msb", "4", u8(0xf), "varint", u16(300)),
	"const":               tagged("const=0x47", u8(0x47), "1,const=true", true, "7,const=010", u8(10)),
	"min-max":             tagged("min=1,max=100", u8(100), "min=-5", int8(-5), "16,max=2", f32(2)),
	"scale":               tagged("16,scale=0.01,offset=-40", -39.0, "8,scale=0.5,signed", f32(-1.5), "varint,scale=0.25,signed", -16.25),
	"range":               tagged("8,range=0:10", 10.0, "8,range=-1:1", f32(0), "8,range=-1:1", 1.0, "8,range=-1:1", -1.0),
	"count":               tagged("4", u8(3), "4,count=A", []u8{1, 2, 3}, "count=2", []u16{4, 5}),
	"count-and-size":      tagged("8", u8(2), "8", u8(3), "varint,count=A,size=B", []u16{1, 300}),
	"size":                tagged("8", u8(3), "size=A*2-2", "abcd", "size=4", "ab", "size=2", nested("4", u8(1)), "size=2", []u8{1, 2}),
	"size-nested-field":   tagged("", nested("8", u8(1)), "8", u8(3), "size=A.A", "a", "size=B-A.A", "bc"),
	"prefix":              tagged("prefix=16", "hi", "prefix=varint", []u16{7}, "prefix=8", nested("12", u16(0xabc))),
	"prefix-off-boundary": tagged("msb", "prefix=4", "hi", "prefix=4", nested("4", u8(0xa))),
	"strings":             tagged("8", u8(2), "count=A,prefix=8", []string{"a", ""}, "prefix=8,term=0", []string{"b"}, "size=2", [2]string{"c", "de"}),
	"term":                tagged("term=0", "hi", "term=0x0a", "a\x00"),
	"rest":                tagged("8", u8(1), "rest", []u16{2, 3}, "16", u16(0xffff)),
	"rest-nested":         tagged("prefix=8", nested("", nested("rest", "ab"), "8", u8(9)), "rest", nested("rest", "c"), "8", u8(1)),
	"if":                  tagged("8", u8(0x80), "if=A&0x80", u8(1), "if=!A", u8(0), "if=A>=128", new(u16(2)), "if=A<5", (*u8)(nil)),
	"if-own-length":       tagged("8", u8(3), "size=A-1,if=A>0", "ab"),
	"align":               tagged("1", true, "8,align=8", u8(2), "8,align=32", u8(3), "prefix=8", nested("8", u8(4), "8,align=16", u8(5))),
	"hook":                tagged("msb", "1", true, "", ExpGolomb(3), "prefix=2", []ExpGolomb{0, 1}, "if=A,size=1", ExpGolomb(2)),
}

// What a release wrote must open in every later one, so lines are only ever
// added to the golden file.
func TestEveryTagKeepsItsBytes(t *testing.T) {
	golden, err := os.ReadFile("testdata/tags.golden")
	if err != nil {
		t.Fatal(err)
	}
	lines := 0
	for line := range strings.Lines(string(golden)) {
		name, wire, _ := strings.Cut(line, " ")
		t.Run(name, func(t *testing.T) { wantBothWays(t, everyTag[name], wire) })
		lines++
	}
	if lines != len(everyTag) {
		t.Errorf("the golden file has %d lines for %d values", lines, len(everyTag))
	}
}

func TestValuesThatCannotBeEncoded(t *testing.T) {
	overflow, mismatch := taut.ErrFieldOverflow, taut.ErrMismatch
	for _, c := range []struct {
		name string
		v    any
		want error
		path string
	}{
		{"32 ones in 31 bits", tagged("31", u32(math.MaxUint32)), overflow, "A"},
		{"below a signed width", tagged("8", u8(0), "4", int8(-9)), overflow, "B"},
		{"above a signed width", tagged("4", [2]int8{7, 8}), overflow, "A[1]"},
		{"in a run off a boundary", tagged("prefix=3", "", "", nested("4", u8(1), "4", u8(16))), overflow, "B.B"},
		{"in a slice of structs", tagged("prefix=8", []Packet{{}, {TeamID: 4}}), overflow, "A[1].TeamID"},
		{"below min", tagged("min=1", u8(0)), overflow, "A"},
		{"NaN under max", tagged("max=1", math.NaN()), overflow, "A"},
		{"too large for a half", tagged("16", f32(65520)), overflow, "A"},
		{"too large for a single", tagged("32", 1e39), overflow, "A"},
		{"NaN under scale", tagged("8,scale=1", math.NaN()), overflow, "A"},
		{"negative under scale", tagged("8,scale=1", -0.5), overflow, "A"},
		{"past a range", tagged("8,range=0:1", 1.0001), overflow, "A"},
		{"wrapping a prefix", tagged("prefix=16", strings.Repeat("a", 65536)), overflow, "A"},
		{"wrapping a length field", tagged("16", u16(0), "size=A", strings.Repeat("a", 65536)), overflow, "B"},
		{"wrapping a struct's prefix", tagged("prefix=2", nested("", u32(0))), overflow, "A"},
		{"string over its size", tagged("size=1", "ab"), overflow, "A"},
		{"length between steps", tagged("8", u8(0), "size=A*4", "abc"), mismatch, "B"},
		{"length below the least", tagged("8", u8(0), "size=A+4", "abc"), mismatch, "B"},
		{"lengths that disagree", tagged("8", u8(0), "count=A", []u8{1}, "count=A", []u8{1, 2}), mismatch, "C"},
		{"disagreeing with a nested length", tagged("", nested("8", u8(0), "size=A", "a"), "size=A.A", "bc"), mismatch, "B"},
		{"slice short of its size", tagged("size=2", []u8{1}), mismatch, "A"},
		{"struct over its size", tagged("size=2", nested("term=0", "ab")), mismatch, "A"},
		{"rest that would read padding", tagged("size=3", nested("rest", "ab")), mismatch, "A"},
		{"set while absent", tagged("1", false, "if=A", u8(1)), mismatch, "B"},
		{"nested field set while absent", tagged("1", false, "if=A", nested("", [2]u8{0, 1})), mismatch, "B"},
		{"pointer set while absent", tagged("1", false, "if=A", new(u8)), mismatch, "B"},
		{"data whose length is absent", tagged("1", false, "if=A", u8(0), "size=B", "a"), mismatch, "B"},
		{"nil while present", tagged("1", true, "if=A", (*u8)(nil)), mismatch, "B"},
		{"holding its terminator", tagged("term=0", "a\x00b"), mismatch, "A"},
		{"ending in padding", tagged("size=4", "a\x00"), mismatch, "A"},
		{"be off a boundary", tagged("8", u8(1), "4,if=A", u8(0), "be", u16(0), "8", u8(0)), mismatch, "C"},
		{"be in a struct off a boundary", tagged("8", u8(1), "4,if=A", u8(0), "prefix=8", nested("be", u16(0), "8", u8(0))), mismatch, "C.A"},
		{"hooks that end inside a byte", tagged("rest", []ExpGolomb{0}), mismatch, "A"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, encode := range []func([]byte, any) ([]byte, error){bitpack.Append, bitpack.AppendOneAtATime} {
				out, err := encode([]byte("kept"), c.v)
				if wantError(t, err, c.want, c.path, -1); string(out) != "kept" {
					t.Errorf("dst became %q", out)
				}
			}
		})
	}
}

func TestInputsThatCannotBeDecoded(t *testing.T) {
	short, overflow, mismatch := taut.ErrInsufficientData, taut.ErrFieldOverflow, taut.ErrMismatch
	for _, c := range []struct {
		name   string
		v      any
		wire   string
		strict bool // only Strict refuses it
		want   error
		path   string
		offset int64
	}{
		{"empty", new(Packet), "", false, short, "IsAlive", 0},
		{"fixed and short", new(Packet), "ffffffff", false, short, "PosY", 3},
		{"declared 5, left 2", tagged("8", u8(0), "prefix=8", ""), "00 05 6162", false, short, "B", 1},
		{"no terminator", tagged("term=0", ""), "6162", false, short, "A", 0},
		{"half an element", tagged("rest", []u16{}), "010203", false, short, "A[1]", 2},
		{"length that would wrap", tagged("", uint64(0), "size=A*4", ""), "0000000000000040", false, short, "B", 8},
		{"half an element in a size", tagged("size=3", []u16{}), "010203", false, mismatch, "A[1]", 2},
		{"overrunning a prefix", tagged("prefix=8", nested("16", u16(0))), "01 0203", false, mismatch, "A.A", 1},
		{"count short of size", tagged("count=1,size=2", []u8{}), "0102", false, mismatch, "A", 0},
		{"wrong const", tagged("8", u8(0), "const=0x47", u8(0)), "0048", false, mismatch, "B", 1},
		{"wrong reserved const", tagged("_const=1", u8(0)), "00", false, mismatch, "_", 0},
		{"above max", tagged("max=100", u8(0)), "65", false, overflow, "A", 0},
		{"above a scaled max", tagged("8,scale=0.1,max=0.3", 0.0), "04", false, overflow, "A", 0},
		{"all ones in a centred range", tagged("8,range=-1:1", 0.0), "ff", false, overflow, "A", 0},
		{"varint over its type", tagged("varint", u8(0)), "8002", false, overflow, "A", 0},
		{"varint over 64 bits", tagged("varint", uint64(0)), "ffffffffffffffffff02", false, overflow, "A", 0},
		{"trailing bytes", new(Packet), "4b969c8f0c5ad204 00", true, taut.ErrTrailingData, "", 8},
		{"reserved bits", tagged("8", u8(0), "_8", u8(0)), "0010", true, mismatch, "_", 1},
		{"final padding", tagged("4", u8(0)), "10", true, mismatch, "", 0},
		{"alignment", tagged("4", u8(0), "8,align=8", u8(0)), "1000", true, mismatch, "B", 0},
		{"left over in a size", tagged("size=2", nested("8", u8(0))), "0001", true, mismatch, "A", 1},
		{"overlong varint", tagged("prefix=varint", ""), "8000", true, taut.ErrSyntax, "A", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			src := unhex(t, c.wire)
			wantError(t, bitpack.With(taut.Strict()).Unmarshal(src, c.v), c.want, c.path, c.offset)
			if err := bitpack.Unmarshal(src, c.v); !c.strict {
				wantError(t, err, c.want, c.path, c.offset)
			} else if err != nil {
				t.Errorf("without Strict: %v", err)
			}
		})
	}
}

func TestIntThatTheMachineCannotHold(t *testing.T) {
	err := bitpack.Unmarshal(unhex(t, "0000000001"), tagged("40", int(0)))
	if strconv.IntSize == 32 {
		wantError(t, err, taut.ErrFieldOverflow, "A", 0)
	} else if err != nil {
		t.Error(err)
	}
}

func TestEndsAndZeroOfARangeAreExact(t *testing.T) {
	for width := 2; width <= 64; width++ {
		for text, values := range map[string][]float64{"-1:1": {-1, 0, 1}, "0.1:0.7": {0.1, 0.7}, "-3.3:3.3": {-3.3, 0, 3.3}} {
			for _, x := range values {
				candidates := []any{x}
				if width <= 32 {
					candidates = append(candidates, f32(x))
				}
				for _, value := range candidates {
					v := tagged(strconv.Itoa(width)+",range="+text, value)
					wire, err := bitpack.Marshal(v)
					if got := fresh(v); err != nil || bitpack.Unmarshal(wire, got) != nil || !reflect.DeepEqual(got, v) {
						t.Errorf("%T %v in %d bits of %s came back as %v, %v", value, value, width, text, got, err)
					}
				}
			}
		}
	}
}

func TestQuantizingRoundsHalfAwayFromZero(t *testing.T) {
	wantBytes(t, tagged("8,scale=1,signed", [4]float64{0.5, -0.5, 2.5, -2.5}, "8,scale=1", 255.4), "01 ff 03 fd ff")
}

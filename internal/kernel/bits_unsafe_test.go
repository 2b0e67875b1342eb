package kernel

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"unsafe"
)

var compilers = map[string]func(Layout) *Program{"native": Compile, "portable": CompilePortable}

var unsignedTypes = map[int]reflect.Type{
	1: reflect.TypeFor[uint8](), 2: reflect.TypeFor[uint16](),
	4: reflect.TypeFor[uint32](), 8: reflect.TypeFor[uint64](),
}

// randomLayout returns a layout over a struct that may have other fields too.
// Each layout has its own taste in sizes, widths and gaps, so that runs of
// flags, of whole words and of reserved bits all occur.
func randomLayout(r *rand.Rand) Layout {
	var (
		members  []reflect.StructField
		fields   []Field
		memberOf []int
	)
	sizes, maxWidth := 1+r.IntN(4), []int{1, 5, 64, 64}[r.IntN(4)]
	skipped, reserved, full := r.IntN(2)*20, r.IntN(2)*20, r.IntN(3)*45
	for range 1 + r.IntN([]int{3, 10, 40}[r.IntN(3)]) {
		f := Field{Size: 1 << r.IntN(sizes), Kind: Kind(r.IntN(3))}
		f.Width = 1 + r.IntN(min(8*f.Size, maxWidth))
		if r.IntN(100) < full {
			f.Width = 8 * f.Size
		}
		if f.Kind == Bool {
			f.Size = 1
			if r.IntN(10) > 0 {
				f.Width = min(f.Width, 8)
			}
		}
		if r.IntN(100) < reserved {
			fields = append(fields, Field{Kind: Reserved, Width: 1 + r.IntN([]int{7, 200}[r.IntN(2)])})
			memberOf = append(memberOf, len(members))
		}
		if r.IntN(100) >= skipped {
			fields, memberOf = append(fields, f), append(memberOf, len(members))
		}
		members = append(members, reflect.StructField{Name: fmt.Sprint("F", len(members)), Type: unsignedTypes[f.Size]})
	}
	l := Layout{Type: reflect.StructOf(members), Fields: fields, MSBFirst: r.IntN(2) == 0}
	for i := range fields {
		fields[i].Offset = l.Type.Field(memberOf[i]).Offset
	}
	if r.IntN(8) == 0 {
		r.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	}
	return l
}

func member(value []byte, f Field) reflect.Value {
	return reflect.NewAt(unsignedTypes[f.Size], unsafe.Pointer(&value[f.Offset])).Elem()
}

// eachBit visits the bits of each field that has a value: the wire's byte, the
// bit in that byte, and the bit in the field.
func eachBit(l Layout, visit func(f Field, at, wireBit, valueBit int)) {
	pos := 0
	for _, f := range l.Fields {
		for i := range f.Width {
			switch {
			case f.Kind == Reserved:
			case l.MSBFirst:
				visit(f, pos/8, 7-pos%8, f.Width-1-i)
			default:
				visit(f, pos/8, pos%8, i)
			}
			pos++
		}
	}
}

func referenceUnpack(l Layout, value, wire []byte) {
	eachBit(l, func(f Field, _, _, _ int) { member(value, f).SetUint(0) })
	eachBit(l, func(f Field, at, wireBit, valueBit int) {
		x, m := uint64(wire[at]>>wireBit&1), member(value, f)
		switch {
		case f.Kind == Bool:
		case f.Kind == Signed && valueBit == f.Width-1:
			x = -x << valueBit
		default:
			x <<= valueBit
		}
		m.SetUint(m.Uint() | x)
	})
}

func referencePack(l Layout, wire, value []byte) {
	eachBit(l, func(f Field, at, wireBit, valueBit int) {
		wire[at] |= byte(member(value, f).Uint()>>valueBit&1) << wireBit
	})
}

// A trial is n values of a layout, and what the reference makes of them.
type trial struct {
	Layout
	n, size, stride int
	noise, wire     []byte // random bytes, and the same once unpacked and packed again
	before, values  []byte // memory before and after unpacking
}

func randomBytes(r *rand.Rand, n int) []byte {
	words := make([]uint64, n/8+1) // aligned for any field
	for i := range words {
		words[i] = r.Uint64()
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), n)
}

func newTrial(r *rand.Rand) trial {
	c := trial{Layout: randomLayout(r), n: r.IntN(24)}
	if r.IntN(40) == 0 {
		c.n = 250 + r.IntN(300) // several blocks
	}
	for _, f := range c.Fields {
		c.size += f.Width
	}
	c.size, c.stride = (c.size+7)/8, int(c.Type.Size())
	c.noise, c.wire = randomBytes(r, c.n*c.size), make([]byte, c.n*c.size)
	c.before, c.values = randomBytes(r, c.n*c.stride), randomBytes(r, c.n*c.stride)
	copy(c.values, c.before)
	for i := range c.n {
		referenceUnpack(c.Layout, c.values[i*c.stride:], c.noise[i*c.size:])
		referencePack(c.Layout, c.wire[i*c.size:], c.values[i*c.stride:])
	}
	return c
}

func pointer(b []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(b)) }

// sameFields compares every field of the Go type, on the wire or not.
func (c trial) sameFields(got, want []byte) bool {
	for f := range c.Type.Fields() {
		for at := int(f.Offset); at < len(got); at += c.stride {
			if end := at + int(f.Type.Size()); !bytes.Equal(got[at:end], want[at:end]) {
				return false
			}
		}
	}
	return true
}

// check runs the whole slice, and then each value alone, in buffers that the
// two functions supply.
func (c trial) check(t *testing.T, p *Program, memoryBuffer, wireBuffer func(content []byte) []byte) {
	t.Helper()
	run := func(from, to int, unpack func(memory, wire []byte), pack func(wire, memory []byte) bool) {
		values, packed := c.values[from*c.stride:to*c.stride], c.wire[from*c.size:to*c.size]
		memory := memoryBuffer(c.before[from*c.stride : to*c.stride])
		wire := wireBuffer(c.noise[from*c.size : to*c.size])
		if unpack(memory, wire); !c.sameFields(memory, values) {
			t.Fatalf("%+v, values %d to %d: unpacked\n%x, want\n%x", c.Layout, from, to, memory, values)
		}
		copy(memory, values) // with noise in the padding
		if fits := pack(wire, memory); !fits || !bytes.Equal(wire, packed) {
			t.Fatalf("%+v, values %d to %d: fits %v, packed\n%x, want\n%x", c.Layout, from, to, fits, wire, packed)
		}
	}
	run(0, c.n,
		func(memory, wire []byte) { p.UnpackSlice(pointer(memory), unsafe.SliceData(wire), c.n) },
		func(wire, memory []byte) bool { return p.PackSlice(unsafe.SliceData(wire), pointer(memory), c.n) })
	for i := range min(c.n, 4) {
		run(i, i+1,
			func(memory, wire []byte) { p.Unpack(pointer(memory), unsafe.SliceData(wire)) },
			func(wire, memory []byte) bool { return p.Pack(unsafe.SliceData(wire), pointer(memory)) })
		if w := p.WordUnpacker(); w != nil {
			run(i, i+1,
				func(memory, wire []byte) { w.Unpack(pointer(memory), binary.LittleEndian.Uint64(wire)) },
				func(wire, memory []byte) bool { return p.Pack(unsafe.SliceData(wire), pointer(memory)) })
		}
		if w := p.WordPacker(); w != nil {
			run(i, i+1,
				func(memory, wire []byte) { p.Unpack(pointer(memory), unsafe.SliceData(wire)) },
				func(wire, memory []byte) bool {
					word, fits := w.Pack(pointer(memory))
					binary.LittleEndian.PutUint64(wire, word)
					return fits
				})
		}
	}
}

func forRandomLayouts(t *testing.T, seed uint64, test func(r *rand.Rand, c trial, p *Program)) {
	count := 3000
	if testing.Short() {
		count = 150
	}
	r := rand.New(rand.NewPCG(seed, 0))
	for range count {
		c := newTrial(r)
		for name, compile := range compilers {
			p := compile(c.Layout)
			if p.Size() != c.size {
				t.Fatalf("%s: %+v: size %d, want %d", name, c.Layout, p.Size(), c.size)
			}
			test(r, c, p)
		}
	}
}

func TestProgramsAgreeWithBitByBitReference(t *testing.T) {
	forRandomLayouts(t, 1, func(r *rand.Rand, c trial, p *Program) {
		aligned := func(content []byte) []byte { return append(randomBytes(r, len(content))[:0], content...) }
		c.check(t, p, aligned, bytes.Clone)
	})
}

func TestOneStrayBitIsAnOverflow(t *testing.T) {
	forRandomLayouts(t, 2, func(r *rand.Rand, c trial, p *Program) {
		for _, f := range c.Fields {
			lowest := f.Width
			if f.Kind == Bool {
				lowest = 1
			}
			if c.n == 0 || f.Kind == Reserved || lowest == 8*f.Size {
				continue
			}
			if f.Kind == Signed {
				lowest-- // the sign must agree with the bits above it
			}
			value := c.values[r.IntN(c.n)*c.stride:]
			m, bit := member(value, f), lowest+r.IntN(8*f.Size-lowest)
			m.SetUint(m.Uint() ^ 1<<bit)
			if p.Pack(&c.wire[0], pointer(value)) || p.PackSlice(&c.wire[0], pointer(c.values), c.n) {
				t.Fatalf("%+v: %#x fitted in %+v", c.Layout, m.Uint(), f)
			}
			if w := p.WordPacker(); w != nil {
				if _, fits := w.Pack(pointer(value)); fits {
					t.Fatalf("%+v: %#x fitted in %+v of a word", c.Layout, m.Uint(), f)
				}
			}
			m.SetUint(m.Uint() ^ 1<<bit)
		}
	})
}

// taggedLayout lays out all of T's fields at the given widths.
func taggedLayout[T any](msbFirst bool, widths ...int) Layout {
	l := Layout{Type: reflect.TypeFor[T](), MSBFirst: msbFirst}
	for i, width := range widths {
		m := l.Type.Field(i)
		f := Field{Offset: m.Offset, Size: int(m.Type.Size()), Width: width}
		if zero := reflect.Zero(m.Type); zero.CanInt() {
			f.Kind = Signed
		} else if zero.Kind() == reflect.Bool {
			f.Kind = Bool
		}
		l.Fields = append(l.Fields, f)
	}
	return l
}

func BenchmarkBits(b *testing.B) {
	type packet struct {
		Alive        bool
		Weapon, Team uint8
		Health       uint16
		X, Y         int16
		Rotation     uint8
		Score        uint32
	}
	type header struct {
		Version            uint8
		Padding, Extension bool
		Sources            uint8
		Marker             bool
		Type               uint8
		Sequence           uint16
		Time, Source       uint32
	}
	type roomy struct{ A, B, C, D, E int64 }
	layouts := map[string]Layout{
		"packet": taggedLayout[packet](false, 1, 4, 2, 9, 12, 12, 8, 16),
		"header": taggedLayout[header](true, 2, 1, 1, 4, 1, 7, 16, 32, 32),
		"roomy":  taggedLayout[roomy](false, 3, 11, 5, 14, 7),
	}
	const n = 1000
	for layoutName, l := range layouts {
		for name, compile := range compilers {
			p := compile(l)
			wire := randomBytes(rand.New(rand.NewPCG(1, 1)), n*p.size)
			vs := reflect.MakeSlice(reflect.SliceOf(l.Type), n, n).UnsafePointer()
			p.UnpackSlice(vs, &wire[0], n)
			run := func(operation string, f func()) {
				b.Run(layoutName+"/"+name+"/"+operation, func(b *testing.B) {
					for b.Loop() {
						f()
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N)/n, "ns/value")
				})
			}
			run("UnpackSlice", func() { p.UnpackSlice(vs, &wire[0], n) })
			run("PackSlice", func() { p.PackSlice(&wire[0], vs, n) })
			run("Unpack", func() {
				for i := range n {
					p.Unpack(unsafe.Add(vs, i*p.stride), &wire[i*p.size])
				}
			})
			run("Pack", func() {
				for i := range n {
					p.Pack(&wire[i*p.size], unsafe.Add(vs, i*p.stride))
				}
			})
		}
	}
}

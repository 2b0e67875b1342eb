package compat

import (
	"errors"
	"fmt"
	"io"
	"log"
	"math/big"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	fxamacker "github.com/fxamacker/cbor/v2"
	vmihailenco "github.com/vmihailenco/msgpack/v5"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/schema/model/modeltest"
	"github.com/taut/taut/msgpack"
)

// A peer is a library that reflects, and taut under the option for it.
type peer struct {
	marshal, tautMarshal     func(any) ([]byte, error)
	unmarshal, tautUnmarshal func([]byte, any) error

	tags    []string // the keys that the library reads, and one that it does not
	options []string
	markers []reflect.StructField
	leaves  []reflect.Type
	held    []reflect.Type

	sameSize bool // taut writes the library's bytes, apart from the order of maps

	warnings strings.Builder // where the library logs that two fields have one key
}

// A shaper makes structs whose keys often clash, and whose embedded fields have tags.
type shaper struct {
	*modeltest.Maker
	*peer
	earlier []reflect.Type // to embed again
}

func pick[T any](s *shaper, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *shaper) anyType(depth int) reflect.Type {
	switch n := s.IntN(12); {
	case depth == 0 || n > 6:
		return pick(s, s.Leaves...)
	case n == 0:
		return reflect.SliceOf(s.anyType(depth - 1))
	case n == 1:
		return reflect.ArrayOf(s.IntN(3), s.anyType(depth-1))
	case n == 2:
		return reflect.MapOf(pick(s, s.Keys...), s.anyType(depth-1))
	case n == 3:
		return reflect.PointerTo(s.anyType(depth - 1))
	}
	return s.structType(depth)
}

func (s *shaper) structType(depth int) reflect.Type {
	var fields []reflect.StructField
	for _, i := range s.Perm(12)[:s.IntN(6)] {
		field := reflect.StructField{Name: "F" + strconv.Itoa(i), Type: s.anyType(depth - 1), Tag: s.tag(
			"", "", "", "-", "-,", "F1", "f1", "F2", "k"+strconv.Itoa(s.IntN(30)), strconv.Itoa(s.IntN(9)-2))}
		if depth > 1 && s.IntN(3) == 0 {
			field.Anonymous, field.Type = true, s.structType(depth-1)
			if s.IntN(4) == 0 {
				field.Type = pick(s, s.earlier...)
			}
			if s.tags[0] == "msgpack" { // which cannot read a field that has the key of an embedded struct
				field.Name = "E" + strconv.Itoa(s.Int())
				field.Tag = s.tag("", "-", "e"+field.Name)
			}
			if s.IntN(3) == 0 {
				field.Type = reflect.PointerTo(field.Type)
				field.Tag = reflect.StructTag(strings.ReplaceAll(string(field.Tag), ",inline", "")) // vmihailenco panics
			}
		}
		if kind := field.Type.Kind(); kind == reflect.String && s.tags[0] == "msgpack" && field.Type.NumMethod() == 0 && s.IntN(2) == 0 {
			field.Tag = `msgpack:",intern"`
		}
		fields = append(fields, field)
	}
	if s.IntN(5) == 0 {
		at := s.IntN(len(fields) + 1)
		fields = append(fields[:at:at], append([]reflect.StructField{pick(s, s.markers...)}, fields[at:]...)...)
	}
	t := reflect.StructOf(fields)
	s.earlier = append(s.earlier, t)
	return t
}

func (s *shaper) tag(names ...string) (tag reflect.StructTag) {
	for _, key := range s.tags {
		text := pick(s, names...)
		for _, option := range s.options {
			if _, err := strconv.Atoi(strings.Split(text, ",")[0]); s.IntN(4) == 0 && (option != "keyasint" || err == nil) {
				text += "," + strings.ReplaceAll(option, "#", strconv.Itoa(s.IntN(30)))
			}
		}
		if s.IntN(3) > 0 {
			tag += reflect.StructTag(fmt.Sprintf("%s:%q ", key, text))
		}
	}
	return tag
}

func marker(name string, tag reflect.StructTag) reflect.StructField {
	return reflect.StructField{Name: name, PkgPath: "compat", Type: reflect.TypeFor[struct{}](), Tag: tag}
}

// agree checks both ways against what the library reads from its own bytes.
func (p *peer) agree(t *testing.T) {
	const seeds = 3000
	unreadable := 0
	for seed := range uint64(seeds) {
		s := &shaper{Maker: modeltest.New(seed), peer: p}
		s.Leaves, s.Held = append(s.Leaves, p.leaves...), append(s.Held, p.held...)
		typ := s.structType(3)
		v := s.Value(typ)
		decode := func(unmarshal func([]byte, any) error, src []byte) (any, error) {
			target := reflect.New(typ).Interface()
			return target, unmarshal(src, target)
		}

		p.warnings.Reset()
		stored := must(p.marshal(v))
		clashes := p.sameSize && (p.warnings.Len() > 0 || repeatsKey(stored))
		want, err := decode(recovering(p.unmarshal), stored)
		if err != nil {
			unreadable++ // as when it writes one key for two fields of different types
			continue
		}
		got, err := decode(p.tautUnmarshal, stored)
		if err != nil && clashes {
			unreadable++ // the library forces a shadowed field's value into a field of another type
			continue
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: taut reading %x into %s\n got %+v, %v\nwant %+v", seed, stored, typ, got, err, want)
		}

		written, err := p.tautMarshal(v)
		if err != nil {
			t.Fatalf("seed %d: %s: %v", seed, typ, err)
		}
		if clashes || strings.Contains(typ.String(), "intern") {
			// taut writes each key once and each string in full, and must still be read.
			if _, err = decode(p.unmarshal, written); clashes && err == nil {
				continue
			}
		} else if p.sameSize && len(written) != len(stored) {
			t.Fatalf("seed %d: %s\n got %x\nwant %x", seed, typ, written, stored)
		}
		if got, err = decode(p.unmarshal, written); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: the library reading %x, for its own %x, into %s\n got %+v, %v\nwant %+v", seed, written, stored, typ, got, err, want)
		}
		// Reading into any shows the keys too, and what was left out.
		if got, want := read[any](p.unmarshal, written), read[any](p.unmarshal, stored); !p.sameSize && !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: %s\n got %v\nwant %v", seed, typ, got, want)
		}
	}
	if t.Logf("%d of %d types could not be compared", unreadable, seeds); unreadable > seeds/6 {
		t.Error("that is too many")
	}
}

// recovering turns a panic of unmarshal into an error.
func recovering(unmarshal func([]byte, any) error) func([]byte, any) error {
	return func(src []byte, v any) (err error) {
		defer func() {
			if r := recover(); r != nil {
				err = fmt.Errorf("panic: %v", r)
			}
		}()
		return unmarshal(src, v)
	}
}

// repeatsKey reports whether a map in the MessagePack src has some key twice.
func repeatsKey(src []byte) bool {
	err := msgpack.With(taut.Strict()).Unmarshal(src, new(any))
	return err != nil && strings.Contains(err.Error(), "repeated")
}

// Types with hooks of every shape.
type (
	// level has text hooks only.
	level int8
	// blob has binary hooks, which give nil for the zero value.
	blob struct{ N uint8 }
	// ranked has text hooks on the value and binary hooks on the pointer.
	ranked struct{ N uint8 }
	// words is a slice with binary hooks.
	words []uint16
	// oddIsZero has an IsZero that reflect would not guess, and pointerIsZero has it
	// on the pointer.
	oddIsZero     int16
	pointerIsZero int16
	// sparse is empty if its fields are.
	sparse struct {
		A int8   `msgpack:",omitempty" cbor:",omitempty"`
		B string `msgpack:",omitempty" cbor:",omitempty"`
	}
	// digit is a byte with hooks, which a slice of them does not call.
	digit uint8
	// moment is a time in whole seconds.
	moment struct {
		At time.Time `msgpack:",omitempty" cbor:",omitempty"`
	}
	failure struct{ Err error }
	address struct {
		IP   net.IP
		Addr netip.Addr
	}
)

func (l level) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "level %d", l), nil }

func (l *level) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "level %d", (*int8)(l))
	return err
}

func (b blob) MarshalBinary() ([]byte, error) {
	if b.N == 0 {
		return nil, nil
	}
	return []byte{b.N}, nil
}

func (b *blob) UnmarshalBinary(data []byte) error {
	b.N = append(data[:len(data):len(data)], 0)[0]
	return nil
}

func (r ranked) MarshalText() ([]byte, error)       { return []byte{'t', r.N}, nil }
func (r *ranked) MarshalBinary() ([]byte, error)    { return []byte{'b', r.N}, nil }
func (r *ranked) UnmarshalText(text []byte) error   { r.N = 1 + text[0] + text[1]; return nil }
func (r *ranked) UnmarshalBinary(data []byte) error { r.N = 2 + data[0] + data[1]; return nil }

func (w words) MarshalBinary() ([]byte, error)     { return make([]byte, len(w)), nil }
func (w *words) UnmarshalBinary(data []byte) error { *w = make(words, len(data)); return nil }

func (o oddIsZero) IsZero() bool      { return o%2 != 0 }
func (p *pointerIsZero) IsZero() bool { return *p%2 != 0 }

func (d digit) MarshalBinary() ([]byte, error)     { return []byte{'d', byte(d)}, nil }
func (d *digit) UnmarshalBinary(data []byte) error { *d = digit(data[1]); return nil }

func (m *moment) Randomize(r *rand.Rand) {
	m.At = []time.Time{{}, time.Unix(r.Int64N(1<<34)-1<<32, 0)}[r.IntN(2)]
}

func (f *failure) Randomize(r *rand.Rand) { f.Err = []error{nil, io.EOF}[r.IntN(2)] }

func (a *address) Randomize(r *rand.Rand) {
	if r.IntN(3) > 0 {
		a.IP, a.Addr = net.IPv4(192, 0, 2, 1), netip.MustParseAddr("2001:db8::1")
	}
}

// inPlace has a ranked where vmihailenco can take its address, and never behind a
// pointer, for which the hook depends on the types that it has met before.
type inPlace struct{ R []ranked }

func TestLikeVmihailencoOnRandomTypes(t *testing.T) {
	like := msgpack.With(msgpack.LikeVmihailenco())
	p := peer{
		marshal: vmihailenco.Marshal, unmarshal: vmihailenco.Unmarshal, tautMarshal: like.Marshal, tautUnmarshal: like.Unmarshal,
		tags:    []string{"msgpack", "json"},
		options: []string{"omitempty", "omitzero", "inline", "noinline", "alias:k#", " unheard"},
		markers: []reflect.StructField{
			marker("_msgpack", `msgpack:",as_array"`), marker("_msgpack", `msgpack:",omitempty"`),
			marker("_msgpack", `msgpack:"as_array"`), marker("_", `msgpack:",toarray"`),
		},
		leaves: modeltest.TypesOf(level(0), blob{}, inPlace{}, words{}, oddIsZero(0), pointerIsZero(0), sparse{}, []digit{},
			moment{}, time.Time{}, time.Duration(0), failure{}, address{}, map[string]any{}),
		held: modeltest.TypesOf(0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0),
			[]byte{}, []any{}, []int32{}, map[string]any{}, sparse{}, time.Time{}, level(0), new(int16)),
		sameSize: true,
	}
	log.SetOutput(&p.warnings)
	defer log.SetOutput(os.Stderr)
	p.agree(t)
}

// own has the hooks of CBOR, which outrank its binary ones.
type own struct{ blob }

func (o own) MarshalCBOR() ([]byte, error)     { return []byte{0x81, 0x18, o.N}, nil }
func (o *own) UnmarshalCBOR(data []byte) error { o.N = data[len(data)-1]; return nil }

// readsBytes has a hook for one direction only.
type readsBytes uint8

func (r *readsBytes) UnmarshalBinary([]byte) error { return errors.New("no bytes were written") }

// natives has the types that fxamacker knows by name.
type natives struct {
	Big  big.Int `cbor:",omitempty"`
	Held any
	Raw  fxamacker.RawMessage `cbor:",omitempty"`
	Tag  fxamacker.Tag
	Key  fxamacker.ByteString `cbor:",omitempty"`
}

func (n *natives) Randomize(r *rand.Rand) {
	n.Big.Lsh(big.NewInt(r.Int64N(2)*2-1), r.UintN(100))
	if n.Held = new(big.Int).Lsh(&n.Big, 1); r.IntN(2) == 0 {
		n.Raw, n.Tag, n.Key = []byte{0x81, 1}, fxamacker.Tag{Number: 99, Content: 1}, "k"
	}
}

func TestLikeFxamackerOnRandomTypes(t *testing.T) {
	like := cbor.With(cbor.LikeFxamacker())
	p := peer{
		marshal: fxamacker.Marshal, unmarshal: fxamacker.Unmarshal, tautMarshal: like.Marshal, tautUnmarshal: like.Unmarshal,
		tags:    []string{"cbor", "json", "codec"},
		options: []string{"omitempty", "omitzero", "keyasint", "required", "unheard"},
		markers: []reflect.StructField{
			marker("_", `cbor:",toarray"`), marker("_", `cbor:"toarray"`), marker("_", `json:",toarray"`),
			marker("_", `cbor:",omitempty"`), marker("_struct", `cbor:",toarray"`),
		},
		leaves: modeltest.TypesOf(level(0), blob{}, ranked{}, words{}, oddIsZero(0), pointerIsZero(0), sparse{}, []digit{}, [2]digit{},
			moment{}, address{}, own{}, readsBytes(0), natives{}),
		held: modeltest.TypesOf(0, int8(0), uint64(0), float32(0), []byte{}, []any{}, map[string]any{}, map[int8]bool{}, sparse{}, moment{}),
	}
	p.agree(t)
}

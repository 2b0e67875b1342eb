// Package agree checks that generated code behaves as reflection does.
package agree

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/taut/taut"
)

// A Codec is one way to encode and decode.
type Codec struct {
	Append func(dst []byte, v any) ([]byte, error)
	Decode func(src []byte, v any) (n int, err error)
}

// A Pair is the two ways for one type and format. Values are passed by pointer.
type Pair struct {
	Type                 reflect.Type
	Reflected, Generated Codec

	// SameEncoding compares outputs where map order may differ. Nil means that
	// the bytes must be equal.
	SameEncoding func(a, b []byte) bool

	// SameError, if it is set, compares more than sentinel, Path and Offset.
	SameError func(a, b error) bool

	Borrows bool // decoded values may share memory with their input
}

// A reflected is a format's Codec[T].
type reflected[T any] interface {
	Append(dst []byte, v *T) ([]byte, error)
	Decode(src []byte, v *T) (int, error)
}

// New pairs codec with the generated methods of T that end in suffix.
func New[T any](codec reflected[T], suffix string) Pair {
	return Pair{
		Type:      reflect.TypeFor[T](),
		Reflected: codecOf(codec),
		Generated: Codec{Append: method[[]byte]("Append" + suffix), Decode: method[int]("Decode" + suffix)},
	}
}

// Registered pairs two Codecs with the same options, of which the first reflects and
// the second runs the generated code that T has registered.
func Registered[T any](reflecting, generated reflected[T]) Pair {
	return Pair{Type: reflect.TypeFor[T](), Reflected: codecOf(reflecting), Generated: codecOf(generated)}
}

func codecOf[T any](codec reflected[T]) Codec {
	return Codec{
		Append: func(dst []byte, v any) ([]byte, error) { return codec.Append(dst, v.(*T)) },
		Decode: func(src []byte, v any) (int, error) { return codec.Decode(src, v.(*T)) },
	}
}

func method[R any](name string) func([]byte, any) (R, error) {
	return func(data []byte, v any) (R, error) {
		return reflect.ValueOf(v).MethodByName(name).Interface().(func([]byte) (R, error))(data)
	}
}

// Append encodes v both ways, after other bytes and into a dirty buffer. It
// returns the encoding and whether there is one.
func (p Pair) Append(t testing.TB, v any) (encoded []byte, ok bool) {
	t.Helper()
	const used = 3
	dirty := func() []byte { return bytes.Repeat([]byte{0xa5}, 24)[:used] }
	want, wantErr := p.Reflected.Append(dirty(), v)
	got, gotErr := p.Generated.Append(dirty(), v)
	// Of several failing entries, a map's order decides which is met first.
	for try := 0; try < 1000 && p.SameEncoding != nil && wantErr != nil && !p.agree(gotErr, wantErr); try++ {
		want, wantErr = p.Reflected.Append(dirty(), v)
		got, gotErr = p.Generated.Append(dirty(), v)
	}
	same := bytes.Equal(got, want) ||
		p.SameEncoding != nil && len(got) == len(want) && bytes.HasPrefix(got, dirty()) && p.SameEncoding(got[used:], want[used:])
	if !same || !p.agree(gotErr, wantErr) {
		t.Fatalf("encoding %+v\ngenerated:  %x, %s: %v\nreflection: %x, %s: %v\n%s",
			v, got, describe(gotErr), gotErr, want, describe(wantErr), wantErr, p.definition())
	}
	return want[used:], wantErr == nil
}

// Decode decodes src both ways, each into a value that holds what the valid
// encoding earlier gives, if any. What it reads must then encode alike too.
func (p Pair) Decode(t testing.TB, src, earlier []byte) {
	t.Helper()
	run := func(c Codec) (any, int, error) {
		v := reflect.New(p.Type).Interface()
		if earlier != nil {
			_, _ = p.Reflected.Decode(earlier, v) // a failure leaves both values alike
		}
		input := slices.Clip(bytes.Clone(src))
		n, err := c.Decode(input, v)
		if !p.Borrows {
			clear(input) // a value that shares memory with its input now differs
		}
		return v, n, err
	}
	want, wantN, wantErr := run(p.Reflected)
	got, gotN, gotErr := run(p.Generated)
	if gotN != wantN || !p.agree(gotErr, wantErr) || wantErr == nil && !Equal(got, want) {
		t.Fatalf("decoding %x after %x\ngenerated:  %+v, %d, %s: %v\nreflection: %+v, %d, %s: %v\n%s", src, earlier,
			got, gotN, describe(gotErr), gotErr, want, wantN, describe(wantErr), wantErr, p.definition())
	}
	if wantErr == nil {
		p.Append(t, want)
	}
}

// Around calls Decode with the valid encoding src and with truncated, extended
// and mutated copies of it, and Append with disturbed copies of its value.
func (p Pair) Around(t testing.TB, src, earlier []byte, rng *rand.Rand) {
	t.Helper()
	for range 24 {
		v := reflect.New(p.Type).Interface()
		if _, err := p.Reflected.Decode(bytes.Clone(src), v); err != nil { // v may borrow, and is about to change
			t.Fatalf("decoding %x: %v\n%s", src, err, p.definition())
		}
		for range 1 + rng.IntN(2) {
			Disturb(v, rng)
		}
		p.Append(t, v)
	}
	p.Decode(t, src, nil)
	p.Decode(t, src, earlier)
	p.Decode(t, append(slices.Clip(src), 0xff, 1, 0), nil)
	for n := 0; n < len(src); n += 1 + rng.IntN(1+len(src)/32) {
		p.Decode(t, src[:n], nil)
	}
	for range min(3*len(src), 48) {
		mutated := bytes.Clone(src)
		for range 1 + rng.IntN(2) {
			i := rng.IntN(len(src))
			mutated[i] = []byte{0, 0xff, mutated[i] + 1, mutated[i] ^ 1<<rng.IntN(8), byte(rng.Uint32())}[rng.IntN(5)]
		}
		p.Decode(t, mutated, earlier)
	}
}

func (p Pair) definition() string {
	text := p.Type.String()
	if p.Type.Kind() == reflect.Struct {
		for field := range p.Type.Fields() {
			text += fmt.Sprintf("\n\t%s %s `%s`", field.Name, field.Type, field.Tag)
		}
	}
	return text
}

var sentinels = []error{
	taut.ErrInsufficientData, taut.ErrFieldOverflow, taut.ErrSyntax, taut.ErrMismatch,
	taut.ErrTrailingData, taut.ErrLimit, taut.ErrUnsupportedType,
}

// describe returns the parts of an error that are promised to be the same.
func (p Pair) agree(got, want error) bool {
	return describe(got) == describe(want) && (p.SameError == nil || p.SameError(got, want))
}

func describe(err error) string {
	if err == nil {
		return "no error"
	}
	e, ok := errors.AsType[*taut.Error](err)
	if !ok {
		return fmt.Sprintf("a %T", err)
	}
	cause := e.Err
	if i := slices.IndexFunc(sentinels, func(s error) bool { return errors.Is(err, s) }); i >= 0 {
		cause = sentinels[i]
	}
	return fmt.Sprintf("%q at path %q, offset %d", cause, e.Path, e.Offset)
}

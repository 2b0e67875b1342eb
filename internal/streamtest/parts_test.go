package streamtest

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut"
)

func writeInParts(t *testing.T, e encoder, v any) {
	switch v := v.(type) {
	case []any:
		must(t, e.BeginArray(len(v)))
		for _, element := range v {
			writeInParts(t, e, element)
		}
		must(t, e.End())
	case map[string]any:
		must(t, e.BeginMap(len(v)))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			must(t, e.Encode(key))
			writeInParts(t, e, v[key])
		}
		must(t, e.End())
	default:
		must(t, e.Encode(v))
	}
}

// readInParts reads a value that has the shape of like. It repeats each call that
// the reader interrupts.
func readInParts(t *testing.T, d decoder, like any) (v any) {
	switch like := like.(type) {
	case []any:
		must(t, retry(func() error { _, err := d.BeginArray(); return err }))
		list := []any{}
		for _, element := range like {
			list = append(list, readInParts(t, d, element))
		}
		v = list
	case map[string]any:
		must(t, retry(func() error { _, err := d.BeginMap(); return err }))
		object := map[string]any{}
		for range like {
			key := readInParts(t, d, "").(string)
			object[key] = readInParts(t, d, like[key])
		}
		v = object
	default:
		must(t, retry(func() error { return d.Decode(&v) }))
		return v
	}
	for _, call := range []func() error{d.Skip, func() error { return d.Decode(new(any)) }} {
		if err := retry(call); err != io.EOF {
			t.Fatalf("got %v at the end of a container", err)
		}
	}
	must(t, retry(d.End))
	return v
}

func TestPartsMakeTheWhole(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		r := rand.New(rand.NewPCG(5, 6))
		for range 200 {
			var (
				out         bytes.Buffer
				whole, want any
			)
			tree := randomTree(r, 3)
			writeInParts(t, f.newEncoder(&out), tree)
			must(t, f.unmarshal(out.Bytes(), &whole), f.unmarshal(f.encoded(t, tree), &want))
			parts := readInParts(t, f.newDecoder(&halting{data: out.Bytes(), piece: 1 + r.IntN(9), err: errTimeout}), tree)
			if !reflect.DeepEqual(whole, want) || !reflect.DeepEqual(parts, want) {
				t.Fatalf("wrote %v and read %v, want %v", whole, parts, want)
			}
		}
	})
}

func TestEndSkipsWhatIsLeft(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		src := f.stream(t, []any{1, strings.Repeat("long", 5000), map[string]any{"a": []int{2}}}, "next")
		d := f.with(taut.MaxBytes(100)).newDecoder(&halting{data: src, piece: 300, err: errTimeout})
		must(t, retry(func() error { _, err := d.BeginArray(); return err }))
		wantNext(t, d, 1)
		must(t, retry(d.End))
		if got := readInParts(t, d, ""); got != "next" {
			t.Errorf("got %v after the array", got)
		}
		wantError(t, d.End(), taut.ErrMismatch)
	})
}

func TestMaxBytesHoldsForEachPart(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		short := strings.Repeat("x", 80)
		d := f.with(taut.MaxBytes(100)).decoderOf(f.stream(t, []string{short, short, short + short, short}))
		_, err := d.BeginArray()
		must(t, err)
		wantNext(t, d, short)
		wantNext(t, d, short)
		wantError(t, d.Decode(new(string)), taut.ErrLimit)
		must(t, d.Skip())
		wantNext(t, d, short)
	})
}

func TestBeginLeavesAnotherKindUnread(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		d := f.decoderOf(f.stream(t, "text"))
		_, err := d.BeginArray()
		wantError(t, err, taut.ErrMismatch)
		_, err = d.BeginMap()
		wantError(t, err, taut.ErrMismatch)
		wantNext(t, d, "text")
		if _, err = d.BeginArray(); err != io.EOF {
			t.Errorf("got %v at the end of the stream", err)
		}
	})
}

func TestContainerThatIsCutShortIsNoEOF(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		src := f.encoded(t, []any{"one", []int{2, 300}, "three"})
		for n := 1; n < len(src); n++ {
			for _, next := range []func(decoder) error{decoder.Skip, decoder.End, func(d decoder) error { return d.Decode(new(any)) }} {
				d := f.decoderOf(src[:n])
				_, err := d.BeginArray()
				for err == nil {
					err = next(d)
				}
				if wantError(t, err, taut.ErrInsufficientData); errors.Is(err, io.EOF) {
					t.Fatalf("%v matches io.EOF", err)
				}
			}
		}
	})
}

func TestEncoderCountsParts(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		var out bytes.Buffer
		e := f.newEncoder(&out)
		wantError(t, e.End(), taut.ErrMismatch)
		must(t, e.BeginMap(1), e.Encode("key"))
		wantError(t, e.End(), taut.ErrMismatch)
		must(t, e.Encode(1))
		wantError(t, e.Encode("more"), taut.ErrMismatch)
		must(t, e.End())
		if want := f.stream(t, map[string]int{"key": 1}); !bytes.Equal(out.Bytes(), want) {
			t.Errorf("wrote %q, want %q", out.Bytes(), want)
		}
	})
}

func TestUnknownLength(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		var out bytes.Buffer
		e := f.newEncoder(&out)
		if err := e.BeginArray(-1); f.name != "json" && f.name != "cbor" {
			if err == nil || out.Len() > 0 {
				t.Errorf("got %v, and wrote %q", err, out.Bytes())
			}
			return
		}
		must(t, e.Encode(1), e.BeginMap(-1), e.Encode("a"), e.Encode(2), e.End(), e.End(), e.Encode(3))
		d := f.newDecoder(&out)
		if n, err := d.BeginArray(); n != -1 || err != nil {
			t.Fatalf("got %d, %v", n, err)
		}
		wantNext(t, d, 1)
		wantNext(t, d, struct {
			A int `json:"a"`
		}{2})
		must(t, d.End())
		wantNext(t, d, 3)
	})
}

// An arraySource encodes the next elements of an array whenever it is read.
type arraySource struct {
	bytes.Buffer
	encoder encoder
	element ping
	count   int
}

func (s *arraySource) Read(p []byte) (n int, err error) {
	for s.Len() < len(p) && s.element.ID < s.count && err == nil {
		err = s.encoder.Encode(&s.element)
		if s.element.ID++; s.element.ID == s.count {
			err = errors.Join(err, s.encoder.End())
		}
	}
	if err != nil {
		return 0, err
	}
	return s.Buffer.Read(p)
}

// streamArray passes an array of at least this size from an Encoder to a Decoder,
// and returns by how much the live heap grew at most.
func streamArray(t testing.TB, f format, size int) (grown int64) {
	const elementSize = 1000
	before := live()
	source := &arraySource{element: ping{Name: strings.Repeat("x", elementSize)}, count: size / elementSize}
	source.encoder = f.newEncoder(&source.Buffer)
	must(t, source.encoder.BeginArray(source.count))
	d := f.newDecoder(source)
	_, err := d.BeginArray()
	must(t, err)
	var got ping
	for i := range source.count {
		if err := d.Decode(&got); err != nil || got.ID != i {
			t.Fatalf("element %d: got %d, %v", i, got.ID, err)
		}
		if i%(source.count/8) == 0 {
			grown = max(grown, live()-before)
		}
	}
	must(t, d.End())
	return grown
}

func TestLongArrayStreamsInConstantMemory(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		if grown := streamArray(t, f, 16e6); grown > 512<<10 {
			t.Errorf("the heap grew by %d bytes", grown)
		}
	})
}

func BenchmarkGigabyteArray(b *testing.B) {
	for _, f := range formats {
		b.Run(f.name, func(b *testing.B) {
			b.SetBytes(1e9)
			for b.Loop() {
				b.ReportMetric(float64(streamArray(b, f, 1e9))/1024, "live-KiB")
			}
		})
	}
}

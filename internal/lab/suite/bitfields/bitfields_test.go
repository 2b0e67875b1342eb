package bitfields

import (
	"encoding/hex"
	"errors"
	"slices"
	"testing"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/lab/result"
)

func TestReferenceMatchesKnownBytes(t *testing.T) {
	packet := []Packet{{true, 5, 2, 300, -100, 200, 90, 1234}}
	header := []Header{{Version: 2, Sources: 2, Marker: true, PayloadType: 96, Sequence: 513, Timestamp: 90000, Source: 0xdeadbeef}}
	for want, got := range map[string][]byte{
		"4b969c8f0c5ad204":         referenceEncode(packet, false),
		"ad2cf9c0c85a04d2":         referenceEncode(packet, true),
		"82e0020100015f90deadbeef": referenceEncode(header, false),
	} {
		if hex.EncodeToString(got) != want {
			t.Errorf("got %x, want %s", got, want)
		}
	}
}

// honest returns a contender that does everything right.
func honest(t *testing.T) contender[Packet] {
	codec, err := bitpack.For[Packet]()
	if err != nil {
		t.Fatal(err)
	}
	decode := func(src []byte, vs []Packet) error {
		_, err := codec.DecodeSlice(src, vs)
		return err
	}
	return contender[Packet]{Entry[Packet]{Encode: codec.AppendSlice, Decode: decode}, Packets, poolKey{seed: 42}}
}

func TestChecksCatchEntriesThatCheat(t *testing.T) {
	good := honest(t)
	idle, lossy, failing := good, good, good
	idle.Decode = func([]byte, []Packet) error { return nil }
	lossy.Encode = func(dst []byte, vs []Packet) ([]byte, error) {
		dst, err := good.Encode(dst, vs)
		dst[len(dst)-1] ^= 1
		return dst, err
	}
	failing.Encode = func(dst []byte, _ []Packet) ([]byte, error) { return dst, errors.New("no") }
	for name, c := range map[string]contender[Packet]{"good": good, "idle": idle, "lossy": lossy, "failing": failing} {
		op := c.op(result.RoundTrip, 100)
		op.Run(3)
		if err := op.Check(); (err == nil) != (name == "good") {
			t.Errorf("%s: check gave %v", name, err)
		}
		if testing.Short() {
			continue
		}
		if facts, _ := c.agreement(); (facts[0].Verdict == result.Good) != (name == "good") {
			t.Errorf("%s: agreement gave %+v", name, facts)
		}
	}
}

func TestSafetyReportsWhatHappened(t *testing.T) {
	good := honest(t)
	careless := good
	careless.Decode = func(src []byte, vs []Packet) error {
		_ = src[8*len(vs)-1]
		return nil
	}
	careless.Encode = func(dst []byte, vs []Packet) ([]byte, error) { return append(dst, referenceEncode(vs, false)...), nil }
	for _, c := range []struct {
		contender[Packet]
		want []string
	}{
		{good, []string{"error", "error", "error", "correct", "correct"}},
		{careless, []string{"panic", "panic", "silent truncation", "correct", "wrong"}},
	} {
		facts, _ := c.safety()
		var got []string
		for _, f := range facts {
			got = append(got, f.Text)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestHeapShowsALeak(t *testing.T) {
	if testing.Short() {
		t.Skip("codes a million packets")
	}
	good := honest(t)
	leaky, kept := good, [][]byte{}
	leaky.Decode = func(src []byte, vs []Packet) error {
		kept = append(kept, slices.Clone(src))
		return good.Decode(src, vs)
	}
	facts, err := leaky.heap()
	if err != nil {
		t.Fatal(err)
	}
	if growth, total := facts[9].Value-facts[0].Value, facts[10].Value; growth < 7e6 || total < 8e6 {
		t.Errorf("%d batches kept: the heap grew by %v, of %v allocated", len(kept), growth, total)
	}
}

func TestLinesCountsOnlyCode(t *testing.T) {
	const source = "package p\n\nfunc a[T any]() {\n\t// why\n\tif x {\n\t}\n\n}\n\nfunc ab() {\n}\n\nfunc c() { d() }\r\n\nvar e int\n"
	if got := Lines(source, "a", "c"); got != 5 {
		t.Errorf("got %d lines, want 5", got)
	}
}

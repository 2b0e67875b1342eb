package specimen

import (
	"bytes"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/gen/bitpackgen/internal/specimen/foreign"
	"github.com/taut/taut/internal/gen/gentest/agree"
	"github.com/taut/taut/internal/testenv"
)

type sample struct {
	agree.Pair
	value any
}

func sampleOf[T any](v T) sample {
	codec, err := bitpack.For[T](taut.MaxMemory(1 << 30)) // that option means reflection
	if err != nil {
		panic(err)
	}
	return sample{agree.New(codec, "Bits"), &v}
}

var (
	player = Player{true, 5, 2, 300, -100, 200, 90, 1234}
	packet = IPv4{TTL: 64, Options: []byte{1, 1, 1, 0}, Payload: []byte("hello")}

	samples = []sample{
		sampleOf(player),
		sampleOf(packet),
		sampleOf(Sensor{Address: [6]byte{1, 2, 3, 4, 5, 6}, Channel: 2, Total: -7, Serial: 513, Celsius: 21.5, Tilt: 1, Gain: 0.5}),
		sampleOf(Tree{HasNext: true, Next: &Tree{Children: []Tree{{}, {}}}, Children: []Tree{{HasNext: true, Next: &Tree{}}}}),
		sampleOf(Frame{Head: Head{Name: "ab"}, Echo: []uint16{1, 2}, Body: &Body{Wait: -300, Words: []Name{"x", ""}}, Filler: "rest"}),
		sampleOf(Frame{Marks: []Mark{{[]byte{1}}, {[]byte{2}}, {[]byte{3}}}, Extra: Mark{[]byte{4}}}),
		sampleOf(Record{Stamp: foreign.Stamp{Ticks: 9}, Bounds: Span{First: 1}, Timed: true, Times: []uint8{1, 2}, Values: []int16{-5, 7}}),
		sampleOf(Record{Values: []int16{1, 2, 3}, Comment: foreign.Pair[int8]{Second: -1}}),
		sampleOf(Samples{1.5, 19: -2}),
	}
)

func TestSamplesAgreeWithReflection(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, s := range samples {
		wire, ok := s.Append(t, s.value)
		if !ok {
			t.Fatalf("%+v does not encode", s.value)
		}
		for range 10 {
			s.Around(t, wire, wire, rng)
		}
	}
}

func FuzzDecodeAgreesWithReflection(f *testing.F) {
	for i, s := range samples {
		wire, _ := s.Append(f, s.value)
		f.Add(uint8(i), wire)
	}
	f.Fuzz(func(t *testing.T, i uint8, src []byte) { samples[int(i)%len(samples)].Decode(t, src, nil) })
}

func TestKnownBytes(t *testing.T) {
	if got, err := player.AppendBits(nil); err != nil || hex.EncodeToString(got) != "4b969c8f0c5ad204" {
		t.Errorf("got %x, %v", got, err)
	}
}

func TestDepthIsLimited(t *testing.T) {
	pair, cycle := sampleOf(Tree{}), &Tree{HasNext: true}
	cycle.Next = cycle
	pair.Append(t, cycle)
	if _, err := cycle.AppendBits(nil); !errors.Is(err, taut.ErrLimit) {
		t.Errorf("encoding a cycle: %v", err)
	}

	deep := bytes.Repeat([]byte{0xff}, 5000)
	pair.Decode(t, deep, nil)
	if _, err := new(Tree).DecodeBits(deep); !errors.Is(err, taut.ErrLimit) {
		t.Errorf("decoding endless nesting: %v", err)
	}
}

func TestShortInputLeavesAFixedTargetAlone(t *testing.T) {
	short := bytes.Repeat([]byte{0xff}, 7)
	p, s := player, Samples{1}
	_, errPlayer := p.DecodeBits(short)
	_, errSamples := s.DecodeBits(short)
	if p != player || s != (Samples{1}) || !errors.Is(errPlayer, taut.ErrInsufficientData) || !errors.Is(errSamples, taut.ErrInsufficientData) {
		t.Errorf("got %v, %v and %v, %v", p, errPlayer, s, errSamples)
	}
}

func TestValuesStayOnTheStack(t *testing.T) {
	testenv.CountsAllocations(t)
	buf, reused := make([]byte, 0, 64), IPv4{}
	allocations := testing.AllocsPerRun(100, func() {
		p, ip := player, packet
		wire, _ := p.AppendBits(buf)
		var q Player
		_, errPlayer := q.DecodeBits(wire)
		wire, _ = ip.AppendBits(buf)
		if _, err := reused.DecodeBits(wire); err != nil || errPlayer != nil || q != p {
			t.Fatal(err, errPlayer, q)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

type coder interface {
	AppendBits([]byte) ([]byte, error)
	DecodeBits([]byte) (int, error)
}

func BenchmarkGenerated(b *testing.B) {
	for _, s := range samples[:3] {
		v := s.value.(coder)
		wire, _ := v.AppendBits(nil)
		b.Run(s.Type.Name()+"/append", func(b *testing.B) {
			for b.Loop() {
				wire, _ = v.AppendBits(wire[:0])
			}
		})
		b.Run(s.Type.Name()+"/decode", func(b *testing.B) {
			for b.Loop() {
				_, _ = v.DecodeBits(wire)
			}
		})
	}
}

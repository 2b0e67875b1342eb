package jsontoken

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut/internal/options"
)

func rounds() int {
	if testing.Short() {
		return 3_000
	}
	return 30_000
}

func readerOf(text string) *Reader {
	r := new(Reader)
	r.Reset([]byte(text), 0, new(options.Set))
	return r
}

func TestIntegersMatchStrconv(t *testing.T) {
	values := []uint64{math.MaxUint64, 1 << 63, 1<<63 - 1, 1<<63 + 1, 127, 128, 255, 256, 1 << 31, 1 << 32}
	for _, p := range smallPowers {
		values = append(values, p-1, p, p+1)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range rounds() / 4 {
		values = append(values, random.Uint64()>>random.IntN(64))
	}
	room := make([]byte, 0, intRoom)
	for _, v := range values {
		for _, dst := range [][]byte{nil, room} {
			got := string(AppendUint(dst, v)) + " "
			got += string(AppendInt(dst, int64(v))) + " "
			got += string(AppendInt(dst, -int64(v)))
			if want := fmt.Sprint(v, int64(v), -int64(v)); got != want {
				t.Fatalf("wrote %s, want %s", got, want)
			}
		}
		for _, format := range []string{"%d", "-%d", "1%d", "%d7"} {
			checkInteger(t, fmt.Sprintf(format, max(v, 1)))
		}
	}
}

func checkInteger(t *testing.T, text string) {
	for _, tail := range []string{"", ",                "} {
		for _, bits := range []int{8, 32, 64} {
			want, err := strconv.ParseInt(text, 10, bits)
			if got, ok := readerOf(text + tail).Int(bits); ok != (err == nil) || ok && got != want {
				t.Fatalf("%s as int%d: %d, %v", text, bits, got, ok)
			}
			unsigned, err := strconv.ParseUint(text, 10, bits)
			if got, ok := readerOf(text + tail).Uint(bits); ok != (err == nil) || ok && got != unsigned {
				t.Fatalf("%s as uint%d: %d, %v", text, bits, got, ok)
			}
		}
	}
}

func checkPrinted[F float32 | float64](t *testing.T, v F, print func([]byte, F) []byte) {
	want, err := json.Marshal(v)
	if Finite(float64(v)) != (err == nil) {
		t.Fatalf("Finite(%v) is wrong", v)
	}
	if err != nil {
		return
	}
	for _, dst := range [][]byte{nil, make([]byte, 0, floatRoom)} {
		if got := print(dst, v); string(got) != string(want) {
			t.Fatalf("%T %x: wrote %s, want %s", v, v, got, want)
		}
	}
	checkParsed(t, string(want))
}

func checkParsed(t *testing.T, text string) {
	// The last bytes of the input are not read by the word.
	for _, src := range []string{text, text + "]       ", "        " + text, "        " + text + "]"} {
		start, r := strings.Index(src, text), new(Reader)
		want, err := strconv.ParseFloat(text, 64)
		r.Reset([]byte(src), start, new(options.Set))
		if got, ok := r.Float64(); ok != (err == nil) || ok && math.Float64bits(got) != math.Float64bits(want) || r.Pos() != start+len(text) {
			t.Fatalf("%q: read %x, %v, up to %d; want %x", src, got, ok, r.Pos(), want)
		}
		want, err = strconv.ParseFloat(text, 32)
		r.Reset([]byte(src), start, new(options.Set))
		if got, ok := r.Float32(); ok != (err == nil) || ok && math.Float32bits(got) != math.Float32bits(float32(want)) {
			t.Fatalf("%q as float32: read %x, %v; want %x", src, got, ok, want)
		}
	}
}

func TestFloatsMatchTheStandardLibrary(t *testing.T) {
	both := func(v float64) {
		checkPrinted(t, v, AppendFloat64)
		checkPrinted(t, float32(v), AppendFloat32)
	}
	around := func(v float64) {
		both(v)
		both(-math.Nextafter(v, 0))
		both(math.Nextafter(v, math.Inf(1)))
		both(float64(math.Nextafter32(float32(v), 0)))
	}
	for e := -1075; e <= 1024; e++ {
		around(math.Ldexp(1, e))
	}
	for e := -323; e <= 308; e++ {
		around(math.Pow10(e))
	}
	random := rand.New(rand.NewPCG(2, 2))
	for range rounds() {
		both(math.Float64frombits(random.Uint64()))
		both(float64(math.Float32frombits(random.Uint32())))
		around(float64(random.Int64N(2e15)>>random.IntN(51)) / 1e6)
		both(float64(random.Uint64()>>random.IntN(64)) / math.Pow10(random.IntN(26)))
		checkParsed(t, fmt.Sprintf("%de%d", random.Uint64()>>random.IntN(64), random.IntN(700)-360))
	}
}

func TestTiesRoundToEven(t *testing.T) {
	for _, text := range []string{
		"9007199254740993", "9007199254740995", "1e23", "2.4703282292062327e-324", "2.4703282292062328e-324",
		"1.7976931348623158e308", "1.7976931348623159e308", "1.00000005960464477539062500001", "3.4028235677973366e38",
		"-0", "-0.0", "0.1234567", "0.12345678", "1234567.8", "12345678.9", "1.5E3",
		"0.000000000000000000000000000000", "-0e999999999999", "1e-99999", "18446744073709551616",
	} {
		checkParsed(t, text)
	}
	random := rand.New(rand.NewPCG(3, 3))
	for range rounds() / 4 {
		width := []int{24, 53}[random.IntN(2)]
		tie := new(big.Float).SetUint64(random.Uint64()>>(63-width) | 1<<width | 1)
		tie.SetMantExp(tie, random.IntN(24)-12)
		checkParsed(t, tie.Text('e', 15+random.IntN(5)))
	}
}

func BenchmarkAppendFloat64(b *testing.B) {
	dst := make([]byte, 0, 64)
	for b.Loop() {
		AppendFloat64(dst, -65.613616999999977)
	}
}

func BenchmarkParseFloat(b *testing.B) {
	text := []byte("-65.613616999999977,43.420273000000009")
	for b.Loop() {
		parseFloat(text, 0, false)
	}
}

package counted_test

import (
	"bytes"
	"errors"
	"testing"
	"testing/iotest"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/lab/workload"
)

// assorted has a field of every form.
type assorted struct {
	*Base
	A bool
	B int8
	C uint64
	D float32
	E string
	F []byte
	G [2]byte
	H [2]int16
	I []assorted
	J map[any]*float64
	K map[point][]string
	L any
	M time.Time
	N Row
	O colour
	P []celsius
	Q int `codec:"1,keyasint"`
}

// FuzzDecode checks that the ways of reading one input agree, and that whatever
// was read can be written and read again.
func FuzzDecode(f *testing.F) {
	seed := assorted{
		Base: &Base{1}, C: 1 << 40, E: "text", F: []byte{1}, I: []assorted{{D: 0.1}}, J: map[any]*float64{1: new(0.5)},
		K: map[point][]string{{}: {"a"}}, L: []any{map[string]any{"k": -5}}, M: when.Add(1), P: []celsius{1},
	}
	for i, format := range formats {
		f.Add(uint8(i), format.bytes(f, seed))
		f.Add(uint8(i), format.bytes(f, workload.NewSmall(1)))
	}
	f.Add(uint8(1), unhex("bf 7f6149ff 9f bf 6143 c2420100 ff ff 614c c249010000000000000000 ff"))
	f.Add(uint8(2), unhex("76 b4010149 65 75 b001 00 b001 64"))

	f.Fuzz(func(t *testing.T, which uint8, src []byte) {
		format := formats[which%4]
		var opts []taut.Option
		if which&4 != 0 {
			opts = append(opts, taut.Strict(), taut.Borrow())
		}
		c := format.with(opts...)
		valid := c.Valid(src)
		for _, example := range []any{nil, assorted{}, workload.Small{}, map[string]own{}} {
			got, streamed := zeroOf(example), zeroOf(example)
			err := c.Unmarshal(src, got)
			streamErr := format.decoder(iotest.OneByteReader(bytes.NewReader(src)), opts...).Decode(streamed)
			if err != nil {
				if _, ok := errors.AsType[*taut.Error](err); !ok || valid && (errors.Is(err, taut.ErrInsufficientData) || errors.Is(err, taut.ErrTrailingData)) {
					t.Fatalf("%T: valid is %t, and the error is %v", got, valid, err)
				}
				continue
			}
			if !valid || streamErr != nil {
				t.Fatalf("%T decodes, but valid is %t and a stream gives %v", got, valid, streamErr)
			}

			sorted := format.with(taut.Deterministic())
			first, err := sorted.Marshal(got)
			if errors.Is(err, taut.ErrMismatch) || errors.Is(err, taut.ErrFieldOverflow) {
				continue // two keys that are NaN; a time that the format cannot write
			}
			again := zeroOf(example)
			if err = errors.Join(err, format.Unmarshal(first, again)); err != nil {
				t.Fatalf("%T: %v", got, err)
			}
			if fromStream := format.bytes(t, streamed); !bytes.Equal(first, fromStream) {
				t.Fatalf("%T: %x from bytes, %x from a stream", got, first, fromStream)
			}
		}
	})
}

package numbers

import (
	"encoding/binary"
	"testing"
)

func TestChecksCatchAWrongOrderAndAStaleResult(t *testing.T) {
	for name, c := range map[string]struct {
		order binary.ByteOrder
		works int // how many calls do anything
		right bool
	}{
		"honest":      {binary.BigEndian, 3, true},
		"wrong order": {binary.LittleEndian, 3, false},
		"stale":       {binary.BigEndian, 1, false},
	} {
		numbers, calls := make([]uint32, 64), 0
		decode := func(_ []uint32, src []byte, _ binary.ByteOrder) (_ []uint32, err error) {
			if calls++; calls <= c.works {
				_, err = binary.Decode(src, c.order, numbers)
			}
			return numbers, err
		}
		e := Entry{Decode: decode, Sum: func(src []byte, order binary.ByteOrder) (sum uint32, err error) {
			_, err = decode(nil, src, order)
			for _, v := range numbers {
				sum += v
			}
			return sum, err
		}}
		var wire []byte
		e.Append = func(_ []byte, src []uint32, _ binary.ByteOrder) (_ []byte, err error) {
			if calls++; calls <= c.works {
				wire, err = binary.Append(nil, c.order, src)
			}
			return wire, err
		}
		for _, prepare := range []func(*trial, Entry) (func(int), func() error){(*trial).encode, (*trial).decode, (*trial).sum} {
			calls = 0
			run, check := prepare(newTrial(1, binary.BigEndian, len(numbers)), e)
			run(3)
			if err := check(); (err == nil) != c.right {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

package handwritten

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/suite/numbers"
)

func init() {
	numbers.Register(
		numbers.Entry{Variant: "loop", Role: result.Baseline, Append: numbersAppend},
		numbers.Entry{Variant: "loop", Role: result.Baseline, Decode: numbersLoop},
		numbers.Entry{Variant: "allocating loop", Decode: numbersAllocating},
		numbers.Entry{Variant: "4-byte reader", Decode: numbersRead},
		numbers.Entry{Variant: "unsafe cast", Role: result.NoWork, OrderBlind: true, Decode: numbersCast},
		numbers.Entry{Variant: "loop", Role: result.Baseline, Sum: numbersSum},
		numbers.Entry{Variant: "4-byte reader", Sum: numbersReadSum},
	)
}

// Each order has its own loop, as in a program that knows which it reads.

func numbersAppend(dst []byte, src []uint32, order binary.ByteOrder) ([]byte, error) {
	dst, out := lengthen(dst, 4*len(src))
	if order == binary.BigEndian {
		for i, v := range src {
			binary.BigEndian.PutUint32(out[4*i:4*i+4], v)
		}
		return dst, nil
	}
	for i, v := range src {
		binary.LittleEndian.PutUint32(out[4*i:4*i+4], v)
	}
	return dst, nil
}

func numbersLoop(dst []uint32, src []byte, order binary.ByteOrder) ([]uint32, error) {
	if order == binary.BigEndian {
		for i := range dst {
			dst[i] = binary.BigEndian.Uint32(src[4*i : 4*i+4])
		}
		return dst, nil
	}
	for i := range dst {
		dst[i] = binary.LittleEndian.Uint32(src[4*i : 4*i+4])
	}
	return dst, nil
}

func numbersAllocating(_ []uint32, src []byte, order binary.ByteOrder) ([]uint32, error) {
	return numbersLoop(make([]uint32, len(src)/4), src, order)
}

func numbersSum(src []byte, order binary.ByteOrder) (sum uint32, _ error) {
	if order == binary.BigEndian {
		for i := 0; i < len(src)-3; i += 4 {
			sum += binary.BigEndian.Uint32(src[i : i+4])
		}
		return sum, nil
	}
	for i := 0; i < len(src)-3; i += 4 {
		sum += binary.LittleEndian.Uint32(src[i : i+4])
	}
	return sum, nil
}

func numbersWord(b []byte, bigEndian bool) uint32 {
	if bigEndian {
		return binary.BigEndian.Uint32(b)
	}
	return binary.LittleEndian.Uint32(b)
}

func numbersRead(dst []uint32, src []byte, order binary.ByteOrder) ([]uint32, error) {
	r, word, bigEndian := bytes.NewReader(src), make([]byte, 4), order == binary.BigEndian
	for i := range dst {
		if _, err := io.ReadFull(r, word); err != nil {
			return nil, err
		}
		dst[i] = numbersWord(word, bigEndian)
	}
	return dst, nil
}

func numbersReadSum(src []byte, order binary.ByteOrder) (sum uint32, _ error) {
	r, word, bigEndian := bytes.NewReader(src), make([]byte, 4), order == binary.BigEndian
	for range len(src) / 4 {
		if _, err := io.ReadFull(r, word); err != nil {
			return 0, err
		}
		sum += numbersWord(word, bigEndian)
	}
	return sum, nil
}

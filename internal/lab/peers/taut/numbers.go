package taut

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/taut/taut/bulk"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/suite/numbers"
)

func init() {
	numbers.Register(
		numbers.Entry{Variant: "bulk.Append", Append: bulkAppend},
		numbers.Entry{Variant: "bulk.Decode", Decode: bulkDecode},
		numbers.Entry{Variant: "bulk.Reader", Decode: bulkRead},
		numbers.Entry{Variant: "bulk.View", Role: result.NoWork, OrderBlind: true, Decode: bulkView},
		numbers.Entry{Variant: "bulk.Reader", Sum: bulkSum},
	)
}

func bulkAppend(dst []byte, src []uint32, order binary.ByteOrder) ([]byte, error) {
	return bulk.Append(dst, src, order), nil
}

func bulkDecode(dst []uint32, src []byte, order binary.ByteOrder) ([]uint32, error) {
	_, err := bulk.Decode(dst, src, order)
	return dst, err
}

func bulkRead(dst []uint32, src []byte, order binary.ByteOrder) ([]uint32, error) {
	r := bulk.NewReader[uint32](bytes.NewReader(src), order)
	for rest := dst; len(rest) > 0; {
		n, err := r.Read(rest)
		if err != nil {
			return nil, err
		}
		rest = rest[n:]
	}
	return dst, nil
}

func bulkView(_ []uint32, src []byte, order binary.ByteOrder) ([]uint32, error) {
	view, ok := bulk.View[uint32](src, order)
	if !ok {
		return nil, errors.New("the input cannot be viewed")
	}
	return view, nil
}

// bulkChunk is reused, as the slice of a decoding entry is.
var bulkChunk [2048]uint32

func bulkSum(src []byte, order binary.ByteOrder) (sum uint32, _ error) {
	r := bulk.NewReader[uint32](bytes.NewReader(src), order)
	for {
		n, err := r.Read(bulkChunk[:])
		if err == io.EOF {
			return sum, nil
		} else if err != nil {
			return 0, err
		}
		for _, v := range bulkChunk[:n] {
			sum += v
		}
	}
}

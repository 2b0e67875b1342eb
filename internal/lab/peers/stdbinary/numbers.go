package stdbinary

import (
	"bytes"
	"encoding/binary"

	"github.com/taut/taut/internal/lab/suite/numbers"
)

func init() {
	numbers.Register(
		numbers.Entry{Variant: "Append", Append: numbersAppend},
		numbers.Entry{Variant: "Read", Decode: numbersRead},
		numbers.Entry{Variant: "Decode", Decode: numbersDecode},
	)
}

func numbersAppend(dst []byte, src []uint32, order binary.ByteOrder) ([]byte, error) {
	return binary.Append(dst, order, src)
}

func numbersRead(dst []uint32, src []byte, order binary.ByteOrder) ([]uint32, error) {
	return dst, binary.Read(bytes.NewReader(src), order, dst)
}

func numbersDecode(dst []uint32, src []byte, order binary.ByteOrder) ([]uint32, error) {
	_, err := binary.Decode(src, order, dst)
	return dst, err
}

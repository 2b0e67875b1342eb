package plaincopy

import (
	"encoding/binary"
	"unsafe"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/suite/numbers"
)

func init() {
	numbers.Register(
		numbers.Entry{Role: result.Limit, OrderBlind: true, Note: "swaps nothing", Append: appendNumbers},
		numbers.Entry{Role: result.Limit, OrderBlind: true, Note: "swaps nothing", Decode: copyNumbers},
	)
}

func appendNumbers(dst []byte, src []uint32, _ binary.ByteOrder) ([]byte, error) {
	return append(dst, unsafe.Slice((*byte)(unsafe.Pointer(&src[0])), 4*len(src))...), nil
}

func copyNumbers(dst []uint32, src []byte, _ binary.ByteOrder) ([]uint32, error) {
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&dst[0])), 4*len(dst)), src)
	return dst, nil
}

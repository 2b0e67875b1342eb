package plaincopy

import (
	"encoding/binary"
	"unsafe"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/suite/numbers"
)

func init() {
	numbers.Register(numbers.Entry{Role: result.Limit, OrderBlind: true, Note: "swaps nothing", Decode: copyNumbers})
}

func copyNumbers(dst []uint32, src []byte, _ binary.ByteOrder) ([]uint32, error) {
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&dst[0])), 4*len(dst)), src)
	return dst, nil
}

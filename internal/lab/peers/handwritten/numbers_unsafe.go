package handwritten

import (
	"encoding/binary"
	"unsafe"
)

func numbersCast(_ []uint32, src []byte, _ binary.ByteOrder) ([]uint32, error) {
	return unsafe.Slice((*uint32)(unsafe.Pointer(&src[0])), len(src)/4), nil
}

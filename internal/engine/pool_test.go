package engine

import (
	"bytes"
	"testing"
)

func TestHugeMessageLeavesNoHugeBuffer(t *testing.T) {
	huge := make([]byte, 2*keptBuffer)
	buf := GetBuffer()
	if buf.Release(huge); cap(buf.Bytes) > keptBuffer {
		t.Errorf("the pool keeps %d bytes", cap(buf.Bytes))
	}

	s := Stream{Reader: bytes.NewReader(append(huge, "next"...)), MaxBytes: len(huge) + 4}
	value, f := s.Await(func(buffered []byte) int { return len(buffered) / len(huge) * len(huge) })
	if s.Consume(len(value)); f != nil || len(value) != len(huge) || cap(s.buf) > keptBuffer {
		t.Errorf("after %d bytes and the fault %v, the stream keeps %d", len(value), f, cap(s.buf))
	}
}

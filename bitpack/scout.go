package bitpack

import (
	"runtime"

	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/bittoken"
)

// A scout decodes a value into scratch memory, only to learn how many bytes it needs.
// It has a goroutine of its own, so that it keeps its place between calls of Decode.
// Only the caller of Decode reads the stream.
type scout struct {
	message *message
	wants   chan int64  // closed when it needs no more
	gives   chan []byte // closed to send it home
	waiting int64       // the bytes that it has asked for, or 0 once it has finished
	cleanup runtime.Cleanup
	has     []byte
}

func startScout(m *message, scratch memory.Pointer, o options.Set) *scout {
	s := &scout{message: m, wants: make(chan int64, 1), gives: make(chan []byte)}
	go func() {
		defer close(s.wants)
		defer func() { _ = recover() }() // the real decoding will meet a hook's panic again
		var r bittoken.Reader
		m.StartReader(&r, nil, 0, &o)
		r.SetSource(s)
		m.ReadMessage(&r, scratch, nil)
	}()
	s.waiting = <-s.wants
	return s
}

// Fill implements bittoken.Source, on the scout's goroutine.
func (s *scout) Fill(n int64) []byte {
	s.wants <- n
	if more, ok := <-s.gives; ok {
		s.has = append(s.has, more[len(s.has):]...) // the input may move its bytes
	}
	return s.has
}

// follow feeds the scout, and reports whether it has finished before the reader failed.
func (s *scout) follow(in *input) bool {
	for ; s.waiting != 0; s.waiting = <-s.wants {
		arrived := in.Fill(s.waiting)
		if in.stall != nil {
			return false
		}
		s.gives <- arrived
	}
	return true
}

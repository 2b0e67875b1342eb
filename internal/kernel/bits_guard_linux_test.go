package kernel

import (
	"math/rand/v2"
	"os"
	"syscall"
	"testing"
)

// betweenGuards returns memory with an unreadable page on each side.
func betweenGuards(t *testing.T, size int) []byte {
	page := os.Getpagesize()
	all, err := syscall.Mmap(-1, 0, size+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Munmap(all) })
	inner := all[page : page+size]
	if err := syscall.Mprotect(inner, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return inner
}

func TestProgramsStayInsideTheirSlices(t *testing.T) {
	memory, wire := betweenGuards(t, 1<<20), betweenGuards(t, 1<<20)
	atStart := func(b []byte) func([]byte) []byte {
		return func(content []byte) []byte { return append(b[:0], content...) }
	}
	atEnd := func(b []byte) func([]byte) []byte {
		return func(content []byte) []byte { return append(b[len(b)-len(content):][:0], content...) }
	}
	forRandomLayouts(t, 3, func(_ *rand.Rand, c trial, p *Program) {
		c.check(t, p, atStart(memory), atStart(wire))
		c.check(t, p, atEnd(memory), atEnd(wire))
	})
}

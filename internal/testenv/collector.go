package testenv

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

// TimeCollections makes b time one garbage collection while another goroutine
// repeats work. A collection waits for code that cannot be preempted.
func TimeCollections(b *testing.B, work func()) {
	work() // so that its memory is mapped
	var done atomic.Bool
	var worker sync.WaitGroup
	worker.Go(func() {
		for !done.Load() {
			work()
		}
	})
	for b.Loop() {
		runtime.GC()
	}
	done.Store(true)
	worker.Wait()
}

package harness

import (
	"errors"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"testing"
	"time"

	"github.com/taut/taut/internal/lab/result"
)

func prepare(c Case, op Op) (*worker, Reply) {
	w := new(worker)
	(&Plan{worker: w}).Time(c, func() (Op, error) { return op, nil })
	return w, w.answer(Request{Verb: Prepare})
}

func passes() error { return nil }

func TestFailedCheckKeepsACaseFromBeingTimed(t *testing.T) {
	for want, check := range map[result.Status]func() error{
		result.Wrong:       func() error { return errors.New("off by one") },
		result.Unsupported: func() error { return Failf(result.Unsupported, "no maps") },
		result.Panicked:    func() error { panic("oh") },
	} {
		runs, closed := 0, false
		_, reply := prepare(Case{}, Op{Run: func(n int) { runs += n }, Check: check, Close: func() { closed = true }})
		if reply.Failure == nil || reply.Failure.Status != want || runs != 1 || !closed {
			t.Errorf("want %s: %+v after %d runs, closed %v", want, reply.Failure, runs, closed)
		}
	}
	if _, reply := prepare(Case{}, Op{Run: func(int) {}}); reply.Failure == nil {
		t.Error("a case with no check was accepted")
	}
}

func TestParallelCaseCountsEveryGoroutine(t *testing.T) {
	var done atomic.Int64
	w, _ := prepare(Case{Goroutines: 3}, Op{Check: passes, Parallel: func(int) func(int) {
		return func(n int) { done.Add(int64(n)) }
	}})
	done.Store(0)
	if sample := w.answer(Request{Verb: Measure}).Sample; sample.N != 3 || done.Load() != 3 {
		t.Errorf("a sample of %d operations, of %d done; want one for each goroutine", sample.N, done.Load())
	}

	_, reply := prepare(Case{Goroutines: 2}, Op{Check: passes, Parallel: func(int) func(int) {
		return func(int) { panic("in a goroutine") }
	}})
	if reply.Failure == nil || reply.Failure.Reason != "in a goroutine" {
		t.Errorf("failure: %+v", reply.Failure)
	}
}

var litter []byte

func TestSliceOwesOnlyForItsOwnGarbage(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	owed := func(claimed uint64) time.Duration {
		runtime.GC()
		litter = make([]byte, 1<<19)
		litter = nil
		return collectionOwed(claimed)
	}
	if owed(1<<19) <= 0 {
		t.Error("garbage that brought on no collection was free")
	}
	if d := owed(0); d != 0 {
		t.Errorf("charged %v for another's garbage", d)
	}
}

func TestStalledClockCannotMakeASliceEndless(t *testing.T) {
	stalled := timer{pace: 1.0 / 5000, last: 5000}
	if n := stalled.iterations(time.Millisecond); n > 100*stalled.last {
		t.Errorf("%d iterations follow %d", n, stalled.last)
	}
}

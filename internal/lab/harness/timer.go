package harness

import (
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/taut/taut/internal/lab/result"
)

// A timer measures one Op, a slice at a time.
type timer struct {
	op    Op
	run   func(n int)
	width int     // operations in one iteration: one for each goroutine
	pace  float64 // nanoseconds that an iteration took when last seen
	last  int     // how many iterations that was
	round int     // how many slices have been measured
}

// start checks the Op and warms it up.
func (t *timer) start(goroutines int, slice time.Duration) error {
	t.run, t.width = t.op.Run, 1
	if t.op.Parallel != nil {
		t.width = max(goroutines, 1)
		t.run = together(t.op.Parallel, t.width)
	}
	if t.run == nil || t.op.Check == nil {
		return errors.New("the case lacks a Run or a Check")
	}
	elapsed := t.time(1)
	if err := t.check(); err != nil {
		return err
	}
	// The first call fills caches, so it sets the pace only if it is too slow
	// to repeat for that alone.
	if elapsed < 10*slice {
		for n := 1; t.time(n) < slice/4 && n < maxIterations; {
			n = min(max(2*n, t.iterations(slice/3)), maxIterations)
		}
	}
	settle()
	return nil
}

// maxIterations bounds a slice of an operation that takes no time at all.
const maxIterations = 1 << 24

// iterations returns how many should fill d. They grow only so fast, for a
// clock that stood still would otherwise make the next run look like a hang.
func (t *timer) iterations(d time.Duration) int {
	return int(min(max(float64(d)/t.pace, 1), 100*float64(t.last), maxIterations))
}

func (t *timer) time(n int) time.Duration {
	start := now()
	t.run(n)
	elapsed := max(now()-start, 1)
	t.pace, t.last = float64(elapsed)/float64(n), n
	return elapsed
}

func (t *timer) check() error {
	if err := t.op.Check(); err != nil {
		return asFailure(err, result.Wrong)
	}
	return nil
}

// measure times one slice. One during which the system gave the core to another
// program is taken again, if that is cheap. The choice goes by the share of the
// core, never by the time, which would flatter a library that is uneven.
func (t *timer) measure(slice time.Duration) (sample result.Sample) {
	const tries, undisturbed = 6, 0.95
	best := -1.0
	t.round++
	for range tries {
		s, busy, elapsed := t.sample(slice)
		if share := float64(busy) / float64(elapsed); share > best {
			sample, best = s, share
		}
		if best >= undisturbed || busy >= 2*slice {
			break
		}
	}
	return sample
}

// sample runs one slice, with its share of garbage collection. It also returns
// for how long the process was busy, and out of how long.
func (t *timer) sample(slice time.Duration) (s result.Sample, busy, elapsed time.Duration) {
	moveToCore(t.round)
	n := t.iterations(slice)
	if n > 2 {
		// Other processes have had the CPU's caches since the last slice, and
		// collections have emptied the library's pools.
		t.run(max(n/16, 1))
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	busy = -cpuTime()
	elapsed = t.time(n)
	busy += cpuTime()
	runtime.ReadMemStats(&after)
	allocated := after.TotalAlloc - before.TotalAlloc
	charged := elapsed + collectionOwed(allocated)

	ops := float64(n) * float64(t.width)
	return result.Sample{
		N:          int64(n) * int64(t.width),
		Ns:         float64(charged) / ops,
		AllocBytes: float64(allocated) / ops,
		Allocs:     float64(after.Mallocs-before.Mallocs) / ops,
	}, busy, elapsed
}

func (t *timer) close() {
	if t.op.Close != nil {
		t.op.Close()
	}
}

// together joins the loops of several goroutines into one. A panic in any of
// them is raised again in the caller.
func together(newLoop func(goroutine int) func(n int), goroutines int) func(n int) {
	loops := make([]func(int), goroutines)
	for i := range loops {
		loops[i] = newLoop(i)
	}
	return func(n int) {
		var (
			group sync.WaitGroup
			once  sync.Once
			cause any
		)
		for _, loop := range loops {
			group.Go(func() {
				defer func() {
					if c := recover(); c != nil {
						once.Do(func() { cause = c })
					}
				}()
				loop(n)
			})
		}
		group.Wait()
		if cause != nil {
			panic(cause)
		}
	}
}

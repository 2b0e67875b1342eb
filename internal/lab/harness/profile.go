package harness

import (
	"bytes"
	"os"
	"runtime"
	"runtime/pprof"
)

// profile runs the Op once more for each profile, so that profiling never
// slows a measurement.
func (t *timer) profile(p Profile) error {
	if p.CPU != "" {
		var buf bytes.Buffer
		if err := pprof.StartCPUProfile(&buf); err != nil {
			return err
		}
		t.runFor(p)
		pprof.StopCPUProfile()
		if err := os.WriteFile(p.CPU, buf.Bytes(), 0o666); err != nil {
			return err
		}
	}
	if p.Memory == "" {
		return nil
	}
	// Sampling is otherwise off, so the profile holds only the cases that this
	// worker has profiled so far.
	runtime.MemProfileRate = 4096
	t.runFor(p)
	runtime.GC()
	var buf bytes.Buffer
	err := pprof.Lookup("allocs").WriteTo(&buf, 0)
	runtime.MemProfileRate = 0
	if err != nil {
		return err
	}
	return os.WriteFile(p.Memory, buf.Bytes(), 0o666)
}

func (t *timer) runFor(p Profile) {
	for end := now() + p.Time; now() < end; {
		t.time(t.iterations(p.Time / 4))
	}
}

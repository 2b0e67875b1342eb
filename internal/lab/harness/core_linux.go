package harness

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// moveToCore moves the calling thread to the core on which every entry runs this round.
// A virtual core is slow while a neighbour shares its hardware, and a process tends to
// stay where it last ran, so one entry could otherwise lose every round by its place.
// The thread is not held there, which would slow an Op that has goroutines of its own.
func moveToCore(round int) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed, chosen unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return
	}
	for core, skip := 0, round%allowed.Count(); chosen.Count() == 0; core++ {
		if allowed.IsSet(core) {
			if skip == 0 {
				chosen.Set(core)
			}
			skip--
		}
	}
	if unix.SchedSetaffinity(0, &chosen) == nil {
		_ = unix.SchedSetaffinity(0, &allowed) // it had them a moment ago
	}
}

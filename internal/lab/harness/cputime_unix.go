//go:build unix

package harness

import (
	"syscall"
	"time"
)

// cpuTime returns how long the process has had a core.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return now()
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

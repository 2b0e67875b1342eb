//go:build !unix

package harness

import "time"

// cpuTime assumes that the process always has a core: the system's count is too
// coarse for a slice.
func cpuTime() time.Duration { return now() }

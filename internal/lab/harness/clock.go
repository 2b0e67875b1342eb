//go:build !windows

package harness

import "time"

var epoch = time.Now()

// now reads a monotonic clock.
func now() time.Duration { return time.Since(epoch) }

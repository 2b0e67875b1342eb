package harness

import (
	"fmt"
	"os"
	"runtime/metrics"
	"time"
)

// watchMemory stands in for a limit that the system does not enforce.
func watchMemory(limit uint64) {
	total := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	for range time.Tick(50 * time.Millisecond) {
		if metrics.Read(total); total[0].Value.Uint64() > limit {
			fmt.Fprintln(os.Stderr, "fatal error: out of memory")
			os.Exit(2)
		}
	}
}

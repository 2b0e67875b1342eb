package harness

import "syscall"

// limitMemory makes the process die once it holds more than limit bytes.
func limitMemory(limit uint64) {
	// Unlike the limit on address space, this one leaves out what the runtime
	// has only reserved.
	if syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: limit, Max: limit}) != nil {
		go watchMemory(limit)
	}
}

//go:build !linux

package harness

// limitMemory makes the process die once it holds more than limit bytes.
func limitMemory(limit uint64) { go watchMemory(limit) }

package harness

import (
	"runtime"
	"runtime/metrics"
	"time"
)

// A slice is too short to meet the collector a fair number of times, and a
// cycle that outlived it would run in the next library's time. So each slice
// pays for the garbage that it leaves: the worker times a collection, and
// charges the part of a cycle that this garbage would have brought on.

// collectionOwed collects after a slice that allocated so many bytes, and
// returns the slice's share of the cost.
func collectionOwed(allocated uint64) time.Duration {
	garbage, allowance := heapGrowth()
	if garbage < allowance/64 {
		return 0 // too little to matter; it stays for a later collection
	}
	start := now()
	runtime.GC()
	share := float64(min(garbage, allocated, allowance)) / float64(allowance)
	return time.Duration(share * float64(now()-start))
}

// settle leaves no collection running or due.
func settle() { collectionOwed(0) }

// heapGrowth returns how far the heap has grown since the last collection, and
// how far it may grow before the next.
func heapGrowth() (garbage, allowance uint64) {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/gc/heap/goal:bytes"},
	}
	metrics.Read(samples)
	live, used, goal := samples[0].Value.Uint64(), samples[1].Value.Uint64(), samples[2].Value.Uint64()
	return max(used, live) - live, max(goal, live+1) - live
}

package codecs

import (
	"bytes"
	"reflect"
	"runtime"
	"runtime/metrics"
	"time"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/value"
)

const (
	memoryTable     = "Memory"
	collectorColumn = "collector CPU for each message decoded"
	pinnedColumn    = "held by one short string of each message"
)

func (e *entry) memory() ([]result.Fact, error) {
	t, err := e.roundTrip()
	if err != nil {
		return nil, err
	}
	pinned, err := e.pinned(t.messages)
	if err != nil {
		return nil, err
	}
	collector, err := e.collectorTime(t.messages)
	return []result.Fact{collector, pinned}, err
}

// collectorTime decodes without pause while the latest messages stay alive, as
// they do in a server, so that the collector has their pointers to follow.
func (e *entry) collectorTime(messages [][]byte) (result.Fact, error) {
	const (
		cycles   = 8
		patience = 400 * time.Millisecond
	)
	alive := make([]any, min(max((512<<10)/(value.Size(e.values()[0])+1), 2), 4096))
	runtime.GC()
	firstCycle, firstSeconds := collectorTotals()
	fact := result.Fact{Column: collectorColumn, Unit: result.Nanoseconds}
	// The runtime adds up its time as a cycle ends, so count messages up to then too.
	for n, cycle, start := 0, firstCycle, time.Now(); cycle < firstCycle+cycles && time.Since(start) < patience; {
		for i := range alive {
			alive[i] = e.newOutput()
			if err := e.Unmarshal(messages[n%len(messages)], alive[i]); err != nil {
				return fact, err
			}
			n++
		}
		if now, seconds := collectorTotals(); now > cycle {
			cycle, fact.Value = now, (seconds-firstSeconds)*1e9/float64(n)
		}
	}
	return fact, nil
}

func collectorTotals() (cycles uint64, seconds float64) {
	samples := []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}, {Name: "/cpu/classes/gc/total:cpu-seconds"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64(), samples[1].Value.Float64()
}

// pinned finds how much memory cannot be freed while a program keeps one string
// of each message: the input, if the string points into it, or a shared block.
func (e *entry) pinned(messages [][]byte) (result.Fact, error) {
	kept := make([]string, min(max((1<<20)/(meanLength(messages)+1), 16), 2048))
	found, own := 0, 0
	for i := range kept {
		output := e.newOutput()
		if err := e.Unmarshal(bytes.Clone(messages[i%len(messages)]), output); err != nil {
			return result.Fact{}, err
		}
		value.Walk(e.original(output), func(v reflect.Value) bool {
			if v.Kind() == reflect.String && v.Len() > 1 && v.Len() <= 128 { // strings of one byte are static
				kept[i] = v.String()
				found, own = found+1, own+v.Len()
			}
			return kept[i] == ""
		})
	}
	if found == 0 {
		return result.Fact{Column: pinnedColumn, Text: "no such string"}, nil
	}
	// What goes when the strings do is theirs, whatever the library caches.
	liveHeap() // the first reading makes the runtime allocate
	with := liveHeap()
	clear(kept)
	without := liveHeap()
	runtime.KeepAlive(kept)
	return result.Fact{Column: pinnedColumn, Value: float64(max(with-without, int64(own)) / int64(found)), Unit: result.Bytes}, nil
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // a sync.Pool lets go at the second
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

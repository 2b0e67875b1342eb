package harness

import (
	"fmt"
	"os"
	"runtime/metrics"
	"sync"
	"time"
)

// A memoryCap ends the process once it has taken too much from the system. The
// system's own limits will not do: they differ from one to the next, and the
// runtime does not always live to say that it met one.
//
// It allocates nothing as it watches, for that would count against a library.
type memoryCap struct {
	limit  uint64 // 0 for none
	ticker *time.Ticker

	mu    sync.Mutex
	total []metrics.Sample
}

// watchInterval is longer than most slices, which are thus left in peace.
const watchInterval = 25 * time.Millisecond

func newMemoryCap(limit uint64) *memoryCap {
	c := &memoryCap{limit: limit, ticker: time.NewTicker(watchInterval), total: []metrics.Sample{{Name: "/memory/classes/total:bytes"}}}
	go func() {
		for range c.ticker.C {
			c.check()
		}
	}()
	return c
}

func (c *memoryCap) watch() { c.ticker.Reset(watchInterval) }

// rest stops watching, so that an idle worker takes no time from the others.
func (c *memoryCap) rest() {
	c.ticker.Stop()
	c.check() // a huge allocation that is never touched is over between two ticks
}

func (c *memoryCap) check() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if metrics.Read(c.total); c.limit > 0 && c.total[0].Value.Uint64() > c.limit {
		fmt.Fprintln(os.Stderr, "\nfatal error: out of memory")
		os.Exit(2)
	}
}

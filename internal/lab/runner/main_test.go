package runner

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/testenv"
)

// The test binary is its own worker. Its arguments name the planted entries.
const workerArg = "be-a-worker"

func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != workerArg {
		os.Exit(m.Run())
	}
	fmt.Print("chatter from some package's init")
	for _, name := range os.Args[2:] {
		if name == "stillborn" {
			panic("no such CPU")
		}
		harness.Register("planted", func(p *harness.Plan) { plant(p, name) })
	}
	harness.Main()
}

var hoard [][]byte

// mischief is what an entry does in place of its work, from its second run on:
// the first, and so the first check, go well.
var mischief = map[string]func(sum *uint64){
	"wrong": func(sum *uint64) { *sum = 1 },
	"idle":  func(*uint64) {},
	"panic": func(*uint64) { panic("planted") },
	"stray": func(*uint64) { go panic("planted elsewhere"); time.Sleep(time.Hour) },
	"exit":  func(*uint64) { fmt.Println("giving up"); os.Exit(3) },
	"hang":  func(*uint64) { time.Sleep(time.Hour) },
	"hog": func(*uint64) {
		for range 64 {
			hoard = append(hoard, make([]byte, 64<<20))
		}
		time.Sleep(time.Hour)
	},
}

func plant(p *harness.Plan, name string) {
	steps := 1000
	if name == "slowed" {
		steps = 1300
	}
	c := harness.Case{Workload: "sum", Operation: "add", Variant: name, Table: result.Safety}
	p.Time(c, func() (harness.Op, error) {
		var sum uint64
		runs := 0
		return harness.Op{
			Run: func(n int) {
				sum = 0
				if runs++; runs > 1 && mischief[name] != nil {
					mischief[name](&sum)
					return
				}
				for range n {
					sum = churn(steps)
					if name == "littering" {
						hoard = append(hoard[:0], make([]byte, 4096))
					}
				}
			},
			Check: func() error {
				if sum != churn(steps) {
					return errors.New("the sum is off")
				}
				return nil
			},
		}, nil
	})
	c.Operation = "isolated"
	p.Isolate(c, func() ([]result.Fact, error) {
		if do := mischief[name]; do != nil {
			do(new(uint64))
		}
		return []result.Fact{{Text: "returned"}}, nil
	})

	p.Offer(c, func() ([]byte, error) { return []byte(name), nil })
	c.Operation = "read"
	p.Probe(c, func() (facts []result.Fact, err error) {
		offers, err := p.Offers("sum", "")
		for _, offer := range offers {
			facts = append(facts, result.Fact{Column: offer.Library, Text: string(offer.Data)})
		}
		return facts, err
	})
}

//go:noinline
func churn(steps int) uint64 {
	x := uint64(1)
	for range steps {
		x = x*x + 0x9e3779b97f4a7c15 ^ x>>7
	}
	return x
}

func program(library string, entries ...string) Program {
	return Program{Library: library, Suites: []string{"planted"}, Path: os.Args[0], Args: append([]string{workerArg}, entries...)}
}

func options(t *testing.T, only string) Options {
	testenv.Tool(t, os.Args[0])
	limits := Limits{Patience: 2 * time.Second, Memory: 512 << 20}
	return Options{
		Suites: []string{"planted"}, Only: regexp.MustCompile(only), Scratch: t.TempDir(),
		Time: 5 * time.Millisecond, Worker: limits, Child: limits,
	}
}

func start(t *testing.T, opts Options, programs ...Program) *Runner {
	t.Helper()
	r, err := Start(t.Context(), programs, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func unwatched(int, *result.Row) {}

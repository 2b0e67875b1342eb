package compat

import (
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/json"
)

var corpus = []string{"canada", "citm_catalog", "golang_source", "twitter"}

func document(t testing.TB, name string) []byte {
	file, err := os.Open(testenv.Shared(t, "corpus/"+name+".json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	r, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	src, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return src
}

// A query is one path, as each library takes it.
type query struct {
	steps  []any
	dotted string
}

// queries walks from the root of src to a leaf at random, and keeps the path to
// every value on the way, until it has n. Half of the walks favor the first
// elements of arrays, where a call's fixed cost shows.
func queries(t testing.TB, src []byte, n int) (all []query) {
	var root any
	if err := json.Unmarshal(src, &root); err != nil {
		t.Fatal(err)
	}
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for walk := 0; len(all) < n; walk++ {
		var q query
		for v := root; len(all) < n; {
			var step any
			if list, _ := v.([]any); len(list) > 0 {
				i := random.IntN(len(list))
				if walk%2 == 0 {
					i %= 3
				}
				step, v = i, list[i]
			} else if object, _ := v.(map[string]any); len(object) > 0 {
				key := slices.Sorted(maps.Keys(object))[random.IntN(len(object))]
				step, v = key, object[key]
			} else {
				break
			}
			q = query{append(slices.Clip(q.steps), step), strings.TrimPrefix(q.dotted+"."+gjson.Escape(fmt.Sprint(step)), ".")}
			if !seen[q.dotted] {
				seen[q.dotted], all = true, append(all, q)
			}
		}
	}
	return all
}

func TestGetAgreesWithGjson(t *testing.T) {
	for _, name := range corpus {
		src := document(t, name)
		text := string(src)
		for _, q := range queries(t, src, 100) {
			if got, err := json.Get(src, q.steps...); err != nil || string(got) != gjson.Get(text, q.dotted).Raw {
				t.Errorf("%s, %s: got %.40q, %v", name, q.dotted, got, err)
			}
		}
	}
}

// BenchmarkGet reports gjson's time over taut's: the geometric mean of 100 paths
// in each file, and the worst of them. Gjson gets a string, which spares it a copy.
// Run it with -benchtime 1x.
func BenchmarkGet(b *testing.B) {
	for _, name := range corpus {
		b.Run(name, func(b *testing.B) {
			src := document(b, name)
			text, all := string(src), queries(b, src, 100)
			for b.Loop() {
				logSum, worst, worstPath, allocations := 0.0, math.Inf(1), "", 0.0
				for _, q := range all {
					ours := func() { _, _ = json.Get(src, q.steps...) }
					ratio := race(func() { gjson.Get(text, q.dotted) }, ours)
					if logSum += math.Log(ratio); ratio < worst {
						worst, worstPath = ratio, q.dotted
					}
					allocations += testing.AllocsPerRun(1, ours)
				}
				b.ReportMetric(math.Exp(logSum/float64(len(all))), "mean")
				b.ReportMetric(worst, "worst")
				b.ReportMetric(allocations, "allocs")
				b.Log("the worst is at", worstPath)
			}
		})
	}
}

// race returns the best time of theirs over that of ours, from interleaved rounds.
func race(theirs, ours func()) float64 {
	timed := func(f func(), calls int) time.Duration {
		start := time.Now()
		for range calls {
			f()
		}
		return time.Since(start)
	}
	calls := 1
	for timed(theirs, calls) < 100*time.Microsecond {
		calls *= 2
	}
	bestTheirs, bestOurs := time.Hour, time.Hour
	for range 7 {
		bestTheirs, bestOurs = min(bestTheirs, timed(theirs, calls)), min(bestOurs, timed(ours, calls))
	}
	return float64(bestTheirs) / float64(bestOurs)
}

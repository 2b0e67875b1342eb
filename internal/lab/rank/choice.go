package rank

import (
	"cmp"
	"math"
	"slices"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

// A Candidate is a library that can carry a workload's messages both ways.
type Candidate struct {
	Encode, Decode *Entry
	Size           float64 // of one message, in bytes
}

// Candidates returns the libraries that encode and decode in the given races,
// which are one workload's. An entry that aliases its input is left out: it
// suits only a program that never reuses a buffer. A library stands with the
// faster of its encoders, since one that reuses a buffer only through an
// io.Writer can be quicker with a fresh one.
func Candidates(races []*Race) []Candidate {
	encoders := map[string]*Entry{}
	var decoders []*Entry
	for _, race := range races {
		for _, e := range race.Entries {
			switch {
			case e.Place == 0 || e.Goroutines > 0 || e.Has(result.Aliases):
			case e.Operation == result.Decode:
				decoders = append(decoders, e)
			case e.Operation == result.Encode, e.Operation == result.EncodeFresh:
				if other := encoders[e.Library]; other == nil || e.Time.Median < other.Time.Median {
					encoders[e.Library] = e
				}
			}
		}
	}
	var candidates []Candidate
	for _, decode := range decoders {
		if encode := encoders[decode.Library]; encode != nil && encode.Bytes > 0 {
			candidates = append(candidates, Candidate{encode, decode, encode.PerItem(float64(encode.Bytes))})
		}
	}
	return candidates
}

// Transfer returns the nanoseconds that a message spends on a link of the
// given bits a second.
func (c Candidate) Transfer(link float64) float64 { return c.Size * 8e9 / link }

// Cost estimates the nanoseconds to encode a message, send it and decode it.
// An infinite link leaves the processor's share alone.
func (c Candidate) Cost(link float64) stats.Estimate { return stats.Summarize(c.costs(link)) }

func (c Candidate) costs(link float64) []float64 {
	costs := make([]float64, min(c.Encode.Time.N(), c.Decode.Time.N()))
	for i := range costs {
		costs[i] = c.Encode.PerItem(c.Encode.Samples[i].Ns) + c.Transfer(link) + c.Decode.PerItem(c.Decode.Samples[i].Ns)
	}
	return costs
}

// ForLink sorts candidates by their cost over a link, and says how many tie
// for first.
func ForLink(candidates []Candidate, link float64) (sorted []Candidate, tied int) {
	sorted = slices.Clone(candidates)
	slices.SortStableFunc(sorted, func(a, b Candidate) int { return cmp.Compare(a.Cost(link).Median, b.Cost(link).Median) })
	for tied < len(sorted) && stats.Pair(sorted[tied].costs(link), sorted[0].costs(link)).Verdict() <= 0 {
		tied++
	}
	return sorted, tied
}

// ForStorage sorts candidates by size. Those within a negligible margin of the
// smallest come first, ordered and tied as over an infinite link.
func ForStorage(candidates []Candidate) (sorted []Candidate, tied int) {
	bySize := slices.Clone(candidates)
	slices.SortStableFunc(bySize, func(a, b Candidate) int { return cmp.Compare(a.Size, b.Size) })
	small := 0
	for small < len(bySize) && bySize[small].Size <= bySize[0].Size*(1+stats.Negligible) {
		small++
	}
	sorted, tied = ForLink(bySize[:small], NoLink)
	return append(sorted, bySize[small:]...), tied
}

// NoLink is a link on which a message spends no time.
var NoLink = math.Inf(1)

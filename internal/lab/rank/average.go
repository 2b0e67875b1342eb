package rank

import (
	"math"
	"slices"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

// Average makes up one workload that stands for several, and returns its races.
// Each list in candidates is one workload's. A library's size, and its time in
// each round, are its geometric means over the workloads.
//
// Means compare only over the same workloads. So a library that takes no more than
// half of them is left out, and then so is a workload that any of the rest cannot
// take. The count is of the workloads that remain.
func Average(name string, candidates [][]Candidate) (races []*Race, count int) {
	var libraries []string
	taken := map[string]int{}
	for _, c := range slices.Concat(candidates...) {
		if taken[c.Encode.Library]++; taken[c.Encode.Library] == len(candidates)/2+1 {
			libraries = append(libraries, c.Encode.Library)
		}
	}
	encoders, decoders := map[string][]*Entry{}, map[string][]*Entry{}
	for _, workload := range candidates {
		workload = slices.DeleteFunc(slices.Clone(workload), func(c Candidate) bool { return !slices.Contains(libraries, c.Encode.Library) })
		if len(workload) < len(libraries) {
			continue
		}
		count++
		for _, c := range workload {
			library := c.Encode.Library
			encoders[library], decoders[library] = append(encoders[library], c.Encode), append(decoders[library], c.Decode)
		}
	}
	var rows []*result.Row
	for _, library := range libraries {
		if encoders[library] != nil {
			rows = append(rows, averageRow(name, result.Encode, encoders[library]), averageRow(name, result.Decode, decoders[library]))
		}
	}
	return racesOf(rows, 1), count
}

func averageRow(workload, operation string, entries []*Entry) *result.Row {
	mean := func(of func(*Entry) float64) float64 {
		values := make([]float64, len(entries))
		for i, e := range entries {
			values[i] = e.PerItem(of(e))
		}
		return stats.GeometricMean(values)
	}
	first := entries[0]
	row := &result.Row{
		Suite: first.Suite, Workload: workload, Operation: operation, Library: first.Library, Family: first.Family, Format: first.Format,
		Bytes: int64(math.Round(mean(func(e *Entry) float64 { return float64(max(e.Bytes, 1)) }))),
	}
	rounds := first.Time.N()
	for _, e := range entries {
		rounds = min(rounds, e.Time.N())
		row.Traits = append(row.Traits, e.Traits...)
	}
	row.Traits = slices.Compact(slices.Sorted(slices.Values(row.Traits)))
	for i := range rounds {
		row.Samples = append(row.Samples, result.Sample{Ns: mean(func(e *Entry) float64 { return e.times[i] })})
	}
	return row
}

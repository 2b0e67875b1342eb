package report

import (
	"cmp"
	"slices"

	"github.com/taut/taut/internal/lab/rank"
)

func entriesOf(races []*rank.Race) []*rank.Entry {
	return slices.Concat(each(races, func(r *rank.Race) []*rank.Entry { return r.Entries })...)
}

func each[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// groupBy returns the items that share a key, in order of first appearance.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := index[k]; !seen {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}

func sortBy[T any, K cmp.Ordered](items []T, key func(T) K) {
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(key(a), key(b)) })
}

func byLibrary(e *rank.Entry) string  { return e.Library }
func byOperation(r *rank.Race) string { return r.Operation }
func byFormat(r *rank.Race) string    { return r.Format }

func byJobApartFromTraits(r *rank.Race) rank.Job {
	job := r.Job
	job.Traits = ""
	return job
}

// byComparison is a race's job apart from format and traits.
func byComparison(r *rank.Race) rank.Job {
	job := r.Job
	job.Format, job.Traits = "", ""
	return job
}

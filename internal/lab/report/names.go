package report

import (
	"fmt"
	"strings"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/units"
)

// jobName says what a race measures, within its suite.
func jobName(j rank.Job) string { return join(", ", j.Workload, variantName(j)) }

// placeName says what a race measures, within its format and operation.
func placeName(j rank.Job) string {
	return jobName(rank.Job{Workload: j.Workload, Size: j.Size, Goroutines: j.Goroutines})
}

// variantName says what a race measures, within its workload.
func variantName(j rank.Job) string {
	var size, goroutines string
	if j.Size != 0 {
		size = "size " + units.Number(float64(j.Size))
	}
	if j.Goroutines != 0 {
		goroutines = units.Plural(j.Goroutines, "goroutine")
	}
	return join(", ", size, goroutines, j.Operation, j.Format, j.Traits)
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(where(parts, func(s string) bool { return s != "" }), separator)
}

// some lists the first n names, and counts the rest.
func some(names []string, n int) string {
	if len(names) > n {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:n], ", "), len(names)-n)
	}
	return strings.Join(names, ", ")
}

// winnerNames names one winner, or calls a tie.
func winnerNames(names []string) string {
	if len(names) > 1 {
		return "tie: " + some(names, 2)
	}
	return some(names, 1)
}

func libraries(entries []*rank.Entry) []string {
	return each(entries, func(e *rank.Entry) string { return e.Library })
}

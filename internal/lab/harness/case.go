package harness

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/taut/taut/internal/lab/result"
)

// A Case names one row of the results: see result.Row for the fields. Cases
// that differ only in variant, format, traits or role are a comparison, and are
// timed side by side.
type Case struct {
	Workload   string
	Size       int
	Goroutines int    // how many of the Op's Parallel loops run at once
	Operation  string // for an untimed case, any name that --only can match
	Variant    string // follows the library's name in the entry's: "slice"
	Format     string
	Traits     []string
	Role       result.Role

	// Table and Column are where an untimed case that gives no facts, because
	// it failed or never returned, has that recorded. They are also the default
	// for the facts that it gives. Column defaults to Operation.
	Table, Column string
}

// Entry returns the name that a library's case has in the results.
func (c *Case) Entry(library string) string {
	if c.Variant == "" {
		return library
	}
	return library + " " + c.Variant
}

// An Op is a case made ready to time.
type Op struct {
	// Run does the operation n times. It owns the loop, so that what it calls
	// can be inlined, and it must rotate its inputs and keep its results.
	Run func(n int)

	// Parallel stands in for Run in a case with Goroutines. It is called once
	// for each goroutine and returns that goroutine's own loop. Each loop does
	// n operations, and Items and Bytes are those of one of them.
	Parallel func(goroutine int) (run func(n int))

	// Check says whether the latest run did the right thing. It is called
	// after the first run, where an error keeps the case from being timed, and
	// again after the last, where an error discards the timings.
	Check func() error

	// Close, if set, frees what the garbage collector cannot.
	Close func()

	Items  int      // packets or values in one operation; 0 means 1
	Bytes  int      // wire bytes that one operation really reads or writes
	Traits []string // found by trying, and added to those of the case
	Note   string   // shown beside the row: "nil slices come back empty"
}

// Failf returns an error that gives its row a status. Any other error is
// result.Wrong if it comes from a Check, and otherwise result.Failed.
func Failf(status result.Status, format string, args ...any) error {
	return &Failure{Status: status, Reason: fmt.Sprintf(format, args...)}
}

// A Failure is why a case has no result.
type Failure struct {
	Status result.Status
	Reason string
}

func (f *Failure) Error() string { return f.Reason }

func asFailure(err error, fallback result.Status) *Failure {
	if f, ok := errors.AsType[*Failure](err); ok {
		fallback = f.Status
	}
	return &Failure{Status: fallback, Reason: err.Error()}
}

// A Subject is a type that every library of a suite is asked to take.
type Subject struct {
	Name string // from its lab:subject comment, or the name of the user's type
	User bool   // it came from --type
	Form string // ToArray or KeyAsInt for a copy with those tags; empty for the type as it is

	// Original is the type as declared. A library with a generator is given a
	// copy, whose fields have the same order, names and tags.
	Original reflect.Type
}

// The compact forms of a subject, which keep its keys off the wire.
const (
	ToArray  = "toarray"  // a struct is an array of its fields
	KeyAsInt = "keyasint" // a field's key is its number
)

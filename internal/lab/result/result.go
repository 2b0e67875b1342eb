// Package result is what a run of the lab measured: timed rows and untimed
// facts. Workers, the driver and the reports all share it, so it imports only
// the standard library.
//
// The JSON names are the stored format. Add fields freely; renaming one or
// changing its meaning needs a new Version and a way to read the old one.
package result

import (
	"cmp"
	"slices"
	"strconv"
	"time"
)

// Version is the format that this release writes. Version 1 has the same fields,
// and reads as it is. In it, all rows of a comparison have as many samples, and
// Unsettled is about a row's own time.
const Version = 2

// A Run is everything that one "taut bench" found.
type Run struct {
	Version     int       `json:"version"` // set when the run is saved
	Started     time.Time `json:"started,omitzero"`
	Seconds     float64   `json:"seconds,omitzero"`
	Command     string    `json:"command,omitzero"`
	Seed        uint64    `json:"seed"`
	Interrupted bool      `json:"interrupted,omitzero"`
	Machine     Machine   `json:"machine"`
	Modules     []Module  `json:"modules,omitzero"`
	Notes       []string  `json:"notes,omitzero"` // what the reader must know, such as missing peers
	Rows        []Row     `json:"rows"`
	Facts       []Fact    `json:"facts,omitzero"`
}

// A Machine is where a run was measured.
type Machine struct {
	CPU   string `json:"cpu"`
	Cores int    `json:"cores"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	Go    string `json:"go"`
}

// A Module is one measured library's version.
type Module struct {
	Path    string `json:"path"`
	Version string `json:"version"`
}

// A Row is one library timed on one job. Rows are ranked together when they
// share suite, workload, size, goroutines, operation, format and traits.
type Row struct {
	Suite      string `json:"suite"`
	Workload   string `json:"workload"`
	Size       int    `json:"size,omitzero"`       // the batch or payload, where a workload comes in several
	Goroutines int    `json:"goroutines,omitzero"` // zero unless the row is about concurrency
	Operation  string `json:"operation"`
	Library    string `json:"library"` // the entry, unique in its job: "taut msgpack borrow"

	Family string   `json:"family,omitzero"` // the project behind the entry: "taut"; default Library
	Format string   `json:"format,omitzero"` // the wire format, where a suite has several
	Traits []string `json:"traits,omitzero"` // weaker guarantees that rank the entry apart
	Role   Role     `json:"role,omitzero"`
	Note   string   `json:"note,omitzero"` // shown beside the row; does not affect ranking

	Status    Status `json:"status,omitzero"`
	Reason    string `json:"reason,omitzero"`    // why Status is not OK
	Unsettled bool   `json:"unsettled,omitzero"` // time ran out before its verdict was clear

	// What one operation handles, over all its goroutines.
	Items int64 `json:"items,omitzero"` // packets, messages or numbers
	Bytes int64 `json:"bytes,omitzero"` // wire bytes really written or read

	Samples []Sample `json:"samples,omitzero"` // one for each round, from the first until the row left
}

// A Sample is one round's mean cost of an operation, in wall-clock time.
type Sample struct {
	N          int64   `json:"n"` // operations timed
	Ns         float64 `json:"ns"`
	AllocBytes float64 `json:"allocBytes,omitzero"`
	Allocs     float64 `json:"allocs,omitzero"`
}

// A Role says how a row takes part in its ranking. The zero value competes.
type Role string

const (
	Baseline Role = "baseline" // competes, and the other rows are given as multiples of it
	Limit    Role = "limit"    // a plain copy: does not compete, and nothing can be faster
	NoWork   Role = "no work"  // touches no data, like a cast: shown, and does not compete
	Control  Role = "control"  // one of two rows that time the same code, to find the noise
)

// A Status says why a row has no place in the ranking. The zero value is OK.
type Status string

const (
	OK          Status = ""
	Unavailable Status = "unavailable" // did not download or build
	Unsupported Status = "unsupported" // cannot take the type
	Wrong       Status = "wrong"       // gave wrong data, or did no work
	Failed      Status = "failed"      // returned an error
	Panicked    Status = "panic"
	Hung        Status = "hang"
	OutOfMemory Status = "out of memory"
	Crashed     Status = "crash"
)

// Aliases is the trait of an entry whose result points into its input.
const Aliases = "aliases input"

// Operations that reports know. Any other name gets a plain ranking.
const (
	Encode      = "encode" // into a reused buffer
	EncodeFresh = "encode-fresh"
	Decode      = "decode"
	RoundTrip   = "roundtrip"

	DecodeForeign = "decode-foreign" // what another program wrote
	DecodeStrict  = "decode-strict"
	DecodeStream  = "decode-stream" // with a new decoder for each message
)

// Name returns the row's full name, suite/workload/operation/library, with
// any size and goroutines after the workload: bitfields/game,size=100/decode/taut.
func (r *Row) Name() string {
	name := r.Suite + "/" + r.Workload
	if r.Size != 0 {
		name += ",size=" + strconv.Itoa(r.Size)
	}
	if r.Goroutines != 0 {
		name += ",goroutines=" + strconv.Itoa(r.Goroutines)
	}
	return name + "/" + r.Operation + "/" + r.Library
}

// Project returns the row's family, or its library if it has none.
func (r *Row) Project() string { return cmp.Or(r.Family, r.Library) }

// Timed reports whether the row passed its checks and has samples.
func (r *Row) Timed() bool { return r.Status == OK && len(r.Samples) > 0 }

// Has reports whether the row has a trait.
func (r *Row) Has(trait string) bool { return slices.Contains(r.Traits, trait) }

// Times returns each round's nanoseconds for one operation.
func (r *Row) Times() []float64 {
	ns := make([]float64, len(r.Samples))
	for i, s := range r.Samples {
		ns[i] = s.Ns
	}
	return ns
}

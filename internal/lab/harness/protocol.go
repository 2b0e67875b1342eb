package harness

import (
	"bufio"
	"io"
	"strings"
	"time"

	"github.com/taut/taut/internal/lab/result"
)

// The driver and a worker talk in gob over the worker's standard input and
// output: a Config and a Hello, then any number of Requests and Replies.

// endOfPreamble parts what packages print as they initialize from the replies.
const endOfPreamble = "\x00taut worker\n"

// SkipPreamble returns the part of a worker's output that holds its replies.
func SkipPreamble(output io.Reader) io.Reader {
	return &replyReader{output: bufio.NewReader(output)}
}

type replyReader struct {
	output *bufio.Reader
	begun  bool
}

func (r *replyReader) Read(p []byte) (int, error) {
	for !r.begun {
		line, err := r.output.ReadString('\n')
		if err != nil {
			return 0, err
		}
		r.begun = strings.HasSuffix(line, endOfPreamble)
	}
	return r.output.Read(p)
}

// A Config tells a worker about its run.
type Config struct {
	Settings
	Library     string
	Suites      []string
	Scratch     string // a directory that all workers of the run share
	MemoryLimit uint64 // in bytes; 0 for none
}

// A Hello lists a worker's cases. A Request names one by its index.
type Hello struct {
	Cases     []Listing
	Rejection string
}

// A Listing is a case as the driver sees it.
type Listing struct {
	Case
	Suite string
	Kind  Kind
}

// A Kind says which method of Plan added a case.
type Kind uint8

const (
	Timed Kind = iota
	Probed
	Isolated
	Offered
)

// A Verb says what to do with a case.
type Verb uint8

const (
	Prepare Verb = iota // make, check and warm up a timed case
	Measure             // time one slice of it
	Finish              // check it again and drop it
	Perform             // run an untimed case
)

// A Request asks a worker to do one thing.
type Request struct {
	Verb  Verb
	Case  int
	Slice time.Duration // how long one measurement should take

	// Profile, with Finish, asks for profiles before the case is dropped.
	Profile Profile
}

// A Profile names the files to write profiles of a case to. Either may be empty.
type Profile struct {
	CPU, Memory string
	Time        time.Duration
}

// A Reply answers a Request.
type Reply struct {
	Failure *Failure

	Items, Bytes int
	Traits       []string
	Note         string

	Sample result.Sample
	Facts  []result.Fact
}

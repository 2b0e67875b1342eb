package harness

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"

	"github.com/taut/taut/internal/lab/result"
)

type worker struct {
	config    Config
	tasks     []*task
	rejection string
}

// A task is a case with the one function that its kind calls for.
type task struct {
	Listing
	prepare func() (Op, error)
	probe   func() ([]result.Fact, error)
	offer   func() ([]byte, error)

	timer *timer // between Prepare and Finish
}

func (t *task) open() bool { return t.timer != nil }

// Main answers the driver until it closes standard input.
func Main() {
	runtime.MemProfileRate = 0
	signal.Ignore(os.Interrupt) // Ctrl-C is the driver's to act on
	replies := os.Stdout
	os.Stdout = os.Stderr // what a library prints must not reach the driver as a reply
	if err := serve(os.Stdin, replies); err != nil {
		fmt.Fprintln(os.Stderr, "worker:", err)
		os.Exit(1)
	}
}

func serve(in io.Reader, out io.Writer) error {
	dec, enc := gob.NewDecoder(bufio.NewReader(in)), gob.NewEncoder(out)
	var config Config
	if err := dec.Decode(&config); err != nil {
		return err
	}
	memory := newMemoryCap(config.MemoryLimit)
	w := newWorker(config)
	memory.rest()
	if _, err := io.WriteString(out, endOfPreamble); err != nil {
		return err
	}
	if err := enc.Encode(w.hello()); err != nil {
		return err
	}
	// Requests are read on the side, so that a worker stuck in a library still
	// ends when the driver does.
	requests, done := make(chan Request), make(chan error, 2)
	go func() {
		for {
			var request Request
			if err := dec.Decode(&request); err != nil {
				done <- err
				return
			}
			requests <- request
		}
	}()
	go func() {
		for request := range requests {
			memory.watch()
			reply := w.answer(request)
			memory.rest()
			if err := enc.Encode(reply); err != nil {
				done <- err
			}
		}
	}()
	if err := <-done; !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func newWorker(config Config) *worker {
	w := &worker{config: config}
	for _, r := range registered {
		if slices.Contains(config.Suites, r.suite) {
			r.plan(&Plan{Settings: config.Settings, Library: config.Library, suite: r.suite, worker: w})
		}
	}
	return w
}

func (w *worker) hello() Hello {
	hello := Hello{Rejection: w.rejection}
	for _, t := range w.tasks {
		hello.Cases = append(hello.Cases, t.Listing)
	}
	return hello
}

func (w *worker) answer(request Request) (reply Reply) {
	t := w.tasks[request.Case]
	defer func() {
		if cause := recover(); cause != nil {
			reply = Reply{Failure: &Failure{result.Panicked, fmt.Sprint(cause)}}
		}
		if t.timer != nil && (reply.Failure != nil || request.Verb == Finish) {
			t.timer.close()
			t.timer = nil
		}
		if request.Verb != Measure && !slices.ContainsFunc(w.tasks, (*task).open) {
			runtime.GC() // or the next comparison inherits this one's heap goal
		}
	}()

	var err error
	switch request.Verb {
	case Prepare:
		reply, err = t.start(request)
	case Measure:
		reply.Sample = t.timer.measure(request.Slice)
	case Finish:
		if err = t.timer.check(); err == nil {
			err = t.timer.profile(request.Profile)
		}
	case Perform:
		reply.Facts, err = w.perform(t)
	}
	if err != nil {
		return Reply{Failure: asFailure(err, result.Failed)}
	}
	return reply
}

func (t *task) start(request Request) (Reply, error) {
	op, err := t.prepare()
	if err != nil {
		return Reply{}, err
	}
	t.timer = &timer{op: op}
	if err := t.timer.start(t.Goroutines, request.Slice); err != nil {
		return Reply{}, err
	}
	return Reply{Items: max(op.Items, 1), Bytes: op.Bytes, Traits: op.Traits, Note: op.Note}, nil
}

func (w *worker) perform(t *task) ([]result.Fact, error) {
	if t.Kind != Offered {
		return t.probe()
	}
	data, err := t.offer()
	if err != nil {
		return nil, err
	}
	dir := w.config.offerDir(t.Suite, t.Workload, t.Format)
	return nil, writeOffer(dir, Offer{Case: t.Case, Library: w.config.Library, Data: data})
}

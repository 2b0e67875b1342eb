package codecs

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/value"
)

// An entry is one codec on one workload.
type entry struct {
	entered
	plan     *harness.Plan
	workload *workload
}

func newEntry(p *harness.Plan, in entered, w *workload) *entry {
	if in.Marshal == nil {
		in.Marshal = func(v any) ([]byte, error) { return in.Append(nil, v) }
	}
	return &entry{in, p, w}
}

func (e *entry) name() string { return new(e.caseOf("")).Entry(e.plan.Library) }

func (e *entry) caseOf(operation string) harness.Case {
	return harness.Case{Workload: e.workload.name, Operation: operation, Variant: e.Variant, Format: e.Format}
}

func (e *entry) probeCase(operation, table, column string) harness.Case {
	c := e.caseOf(operation)
	c.Table, c.Column = table, column
	return c
}

// generalCase is a probe whose finding holds for the whole suite.
func (e *entry) generalCase(operation, table, column string) harness.Case {
	c := e.probeCase(operation, table, column)
	c.Workload = ""
	return c
}

// current holds the data of one workload at a time, so that the collector does
// not charge one workload for the values of another.
var current struct {
	workload *workload
	values   []reflect.Value
	trials   map[*entry]*trial
}

// values returns the workload's values, of the subject's original type.
func (e *entry) values() []reflect.Value {
	if current.workload != e.workload {
		current.workload, current.values, current.trials = e.workload, e.workload.values(), map[*entry]*trial{}
	}
	return current.values
}

// input returns what the encoder is given for a value.
func (e *entry) input(v reflect.Value) (any, error) {
	in := value.As(e.target.Type, v).Addr().Interface()
	if e.Proxy != nil {
		return e.Proxy.From(in)
	}
	return in, nil
}

func (e *entry) inputs() ([]any, error) {
	inputs := make([]any, len(e.values()))
	for i, v := range e.values() {
		var err error
		if inputs[i], err = e.input(v); err != nil {
			return nil, refused(err)
		}
	}
	return inputs, nil
}

// newOutput returns something for the decoder to fill.
func (e *entry) newOutput() any {
	if e.Proxy != nil {
		return e.Proxy.New()
	}
	return reflect.New(e.target.Type).Interface()
}

// original turns what the decoder filled into a value of the subject's own type.
func (e *entry) original(output any) reflect.Value {
	if e.Proxy != nil {
		subject := reflect.New(e.target.Type).Interface()
		e.Proxy.To(subject, output)
		output = subject
	}
	return value.As(e.subject.Original, reflect.ValueOf(output).Elem())
}

func (e *entry) encode(v reflect.Value) ([]byte, error) {
	in, err := e.input(v)
	if err != nil {
		return nil, err
	}
	return e.Marshal(in)
}

// holds checks that a decoder's output is the workload's value number i.
func (e *entry) holds(output any, i int, c *value.Comparison) error {
	if err := c.Compare(e.values()[i], e.original(output)); err != nil {
		return harness.Failf(result.Wrong, "after a round trip, %v", err)
	}
	return nil
}

// reads checks that a message decodes to the workload's value number i.
func (e *entry) reads(message []byte, i int, c *value.Comparison) error {
	output := e.newOutput()
	if err := e.Unmarshal(bytes.Clone(message), output); err != nil {
		return fmt.Errorf("decoding: %w", err)
	}
	return e.holds(output, i, c)
}

// readsAll is reads for one message of each value. It returns what changed.
func (e *entry) readsAll(messages [][]byte) (changes []string, err error) {
	var c value.Comparison
	for i := 0; i < len(messages) && err == nil; i++ {
		err = survive(func() error { return e.reads(messages[i], i, &c) })
	}
	return c.Notes, err
}

// refused words the error of an encoder that was given a sound value.
func refused(err error) error {
	if _, ok := errors.AsType[*harness.Failure](err); ok {
		return err
	}
	return harness.Failf(result.Unsupported, "encoding: %v", err)
}

// A trial is a round trip that went well.
type trial struct {
	messages [][]byte // one for each value
	changes  []string
}

func (e *entry) roundTrip() (*trial, error) {
	e.values()
	if t := current.trials[e]; t != nil {
		return t, nil
	}
	inputs, err := e.inputs()
	if err != nil {
		return nil, err
	}
	t := &trial{messages: make([][]byte, len(inputs))}
	for i, in := range inputs {
		if t.messages[i], err = e.Marshal(in); err != nil {
			return nil, refused(err)
		}
	}
	// Decoding comes last, and after one more message, to catch an adapter that
	// remembers its latest value or hands out one buffer twice.
	_ = survive(func() error {
		_, err := e.Marshal(e.newOutput())
		return err
	})
	if t.changes, err = e.readsAll(t.messages); err != nil {
		return nil, err
	}
	current.trials[e] = t
	return t, nil
}

// survive turns a panic into an error.
func survive(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = harness.Failf(result.Panicked, "%v", cause)
		}
	}()
	return f()
}

// note joins what a reader should know about one of the entry's rows.
func (e *entry) note(more ...string) string {
	notes := slices.Concat([]string{e.Note}, more, []string{e.workload.note})
	return strings.Join(slices.DeleteFunc(notes, func(s string) bool { return s == "" }), "; ")
}

func meanLength(messages [][]byte) int {
	total := 0
	for _, m := range messages {
		total += len(m)
	}
	return (total + len(messages)/2) / len(messages)
}

package codecs

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/value"
)

// unsortedKeys is the trait of a JSON encoder that skips the sorting that
// encoding/json does. In the other formats nobody sorts by default.
const unsortedKeys = "unsorted keys"

// A rotation is the state of a timed loop that takes its inputs in turn.
type rotation struct {
	at, size int
	err      error // the first
}

func (r *rotation) next() int {
	if r.at++; r.at == r.size {
		r.at = 0
	}
	return r.at
}

func (e *entry) timeAppend() (harness.Op, error) {
	return e.timeEncoder(func(r *rotation, inputs []any, out []byte, n int) []byte {
		for appendTo := e.Append; n > 0 && r.err == nil; n-- {
			out, r.err = appendTo(out[:0], inputs[r.next()])
		}
		return out
	})
}

func (e *entry) timeMarshal() (harness.Op, error) {
	return e.timeEncoder(func(r *rotation, inputs []any, out []byte, n int) []byte {
		for marshal := e.Marshal; n > 0 && r.err == nil; n-- {
			out, r.err = marshal(inputs[r.next()])
		}
		return out
	})
}

func (e *entry) timeEncoder(loop func(r *rotation, inputs []any, out []byte, n int) []byte) (harness.Op, error) {
	t, err := e.roundTrip()
	if err != nil {
		return harness.Op{}, err
	}
	inputs, err := e.inputs()
	if err != nil {
		return harness.Op{}, err
	}
	var (
		out     []byte
		checked bool
	)
	r := &rotation{size: len(inputs)}
	op := harness.Op{
		Run: func(n int) { out, checked = loop(r, inputs, out, n), false },
		Check: func() error {
			if r.err != nil || checked {
				return r.err
			}
			checked = true
			defer clear(out) // so that the next check cannot pass on these bytes
			return e.reads(out, r.at, new(value.Comparison))
		},
		Bytes: meanLength(t.messages),
		Note:  e.note(),
	}
	if e.Format == JSON && e.varies(inputs, t.messages) {
		op.Traits = []string{unsortedKeys}
	}
	return op, nil
}

// varies reports whether the encoder writes one value in more than one way.
func (e *entry) varies(inputs []any, first [][]byte) bool {
	// A small map often comes out in the same order twice.
	for i, written := 0, 0; i < 256 && written < 256<<10; i++ {
		again, err := e.Marshal(inputs[i%len(inputs)])
		if err == nil && !bytes.Equal(again, first[i%len(inputs)]) {
			return true
		}
		written += len(again)
	}
	return false
}

func (e *entry) timeDecode() (harness.Op, error) {
	messages, notes, err := e.commonMessages()
	if err != nil {
		return harness.Op{}, err
	}
	return e.decoding(messages, notes), nil
}

// timeOtherDecoder times unmarshal on the common messages, after any rewriting.
func (e *entry) timeOtherDecoder(unmarshal func([]byte, any) error, rewrite func([]byte) ([]byte, error)) (harness.Op, error) {
	messages, notes, err := e.commonMessages()
	if err != nil {
		return harness.Op{}, err
	}
	messages = slices.Clone(messages)
	for i := 0; rewrite != nil && i < len(messages); i++ {
		if messages[i], err = rewrite(messages[i]); err != nil {
			return harness.Op{}, fmt.Errorf("rewriting a message: %w", err)
		}
	}
	other := *e
	other.Unmarshal = unmarshal
	if _, err := other.readsAll(messages); err != nil {
		return harness.Op{}, err
	}
	return other.decoding(messages, notes), nil
}

func (e *entry) decoding(messages [][]byte, notes []string) harness.Op {
	// Each message goes into a zero value, so that no decoder gains by what the last left.
	output, reset := e.newOutput(), e.target.clear
	if e.Proxy != nil {
		reset = func(any) {} // such a library resets its own types
	}
	r := &rotation{size: len(messages)}
	op := harness.Op{
		Run: func(n int) {
			for unmarshal := e.Unmarshal; n > 0 && r.err == nil; n-- {
				reset(output)
				r.err = unmarshal(messages[r.next()], output)
			}
		},
		Check: func() error {
			if r.err != nil {
				return r.err
			}
			return e.holds(output, r.at, new(value.Comparison))
		},
		Bytes: meanLength(messages),
		Note:  e.note(notes...),
	}
	if e.aliases(messages) {
		op.Traits = []string{result.Aliases}
	}
	return op
}

// aliases reports whether a decoded value changes when its input is overwritten.
func (e *entry) aliases(messages [][]byte) bool {
	for i, message := range messages {
		input, output := bytes.Clone(message), e.newOutput()
		err := e.Unmarshal(input, output)
		for j := range input {
			input[j] ^= 0xff
		}
		if err == nil && e.holds(output, i, new(value.Comparison)) != nil {
			return true
		}
	}
	return false
}

func (e *entry) timeValid() (harness.Op, error) {
	messages, _, err := e.commonMessages()
	if err != nil {
		return harness.Op{}, err
	}
	text, valid := messages[0], true
	return harness.Op{
		Run: func(n int) {
			for range n {
				valid = e.Valid(text) && valid
			}
		},
		Check: func() error {
			if !valid {
				return errors.New("refuses the document")
			}
			if (text[0] == '{' || text[0] == '[') && e.Valid(text[:len(text)-1]) {
				return errors.New("accepts the document without its last byte")
			}
			return nil
		},
		Bytes: len(text),
		Note:  e.note(),
	}, nil
}

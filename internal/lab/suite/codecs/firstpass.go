package codecs

import (
	"bytes"
	"compress/flate"
	"errors"
	"strings"
	"time"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/value"
)

// firstPass runs in a new process, where the library has yet to meet the type.
func (e *entry) firstPass() ([]result.Fact, error) {
	in, err := e.input(e.values()[0])
	if err != nil {
		return nil, refused(err)
	}
	output := e.newOutput()
	start := time.Now()
	message, err := e.Marshal(in)
	if err != nil {
		return nil, refused(err)
	}
	encoded := time.Now()
	_ = e.Unmarshal(message, output) // the round trip meets any error again
	decoded := time.Now()

	t, err := e.roundTrip()
	if err != nil {
		return nil, err
	}
	inMemory := 0
	for _, v := range e.values() {
		inMemory += value.Size(v)
	}
	compressed, err := compress(t.messages)
	if err != nil {
		return nil, err
	}
	sameness := result.Fact{Column: "comes back", Text: "identical"}
	if len(t.changes) > 0 {
		sameness.Text, sameness.Detail = "equivalent", strings.Join(t.changes, "; ")
	}
	return []result.Fact{
		{Column: result.Encoded, Value: float64(meanLength(t.messages)), Unit: result.Bytes},
		{Column: result.Compressed, Value: float64(meanLength(compressed)), Unit: result.Bytes},
		{Column: "in memory", Value: float64(inMemory / len(e.values())), Unit: result.Bytes},
		{Column: "first encode", Value: float64(encoded.Sub(start)), Unit: result.Nanoseconds},
		{Column: "first decode", Value: float64(decoded.Sub(encoded)), Unit: result.Nanoseconds},
		sameness,
		e.stringsFact(t.messages),
	}, nil
}

func (e *entry) stringsFact(messages [][]byte) result.Fact {
	if e.aliases(messages) {
		return result.Fact{Column: "aliases input", Text: "yes"}
	}
	return result.Fact{Column: "aliases input", Text: "no"}
}

// compress deflates each message on its own, as gzip does by default.
func compress(messages [][]byte) ([][]byte, error) {
	w, err := flate.NewWriter(nil, flate.DefaultCompression)
	compressed := make([][]byte, len(messages))
	for i := 0; i < len(messages) && err == nil; i++ {
		var buf bytes.Buffer
		w.Reset(&buf)
		_, err = w.Write(messages[i])
		err = errors.Join(err, w.Close())
		compressed[i] = buf.Bytes()
	}
	return compressed, err
}

// outcomeOf is the word for an error in a table's cell.
func outcomeOf(err error) string {
	if f, ok := errors.AsType[*harness.Failure](err); ok {
		return string(f.Status)
	}
	return "error"
}

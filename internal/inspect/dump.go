// Package inspect prints encoded bytes beside their meaning.
package inspect

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/walk"
)

const (
	rowBytes  = 8
	maxRows   = 4  // of one token
	maxIndent = 24 // levels; deeper ones are given as a number
)

// Dump prints a line for each token of in. If the input has a fault, the last
// lines point at it, and it is the error too.
func Dump(out io.Writer, in io.Reader, format *walk.Format) error {
	d := dumper{out: bufio.NewWriter(out)}
	err := walk.Sequence(in, format, d.out, &d)
	if e, ok := errors.AsType[*walk.Error](err); ok {
		d.separate()
		bytes := fmt.Sprintf("% x", e.Bytes)
		if bytes == "" {
			bytes = "(end of input)"
		}
		d.row(e.Offset, bytes, "")
		d.row("", "^^ "+e.Why, "")
		_ = d.out.Flush() // the fault is the error to report
	}
	return err
}

type dumper struct {
	out           *bufio.Writer
	started       bool
	betweenValues bool
}

func (d *dumper) Token(t *walk.Token) *fault.Fault {
	if len(t.Raw) == 0 { // the end of a container that has a count
		return nil
	}
	meaning, f := describe(t)
	if f != nil {
		return f
	}
	if t.Role == walk.Key && t.Kind != head.Tag {
		meaning += ":"
	}
	d.separate()
	meaning = indent(t.Depth) + meaning
	for at := 0; at < len(t.Raw); at += rowBytes {
		rest := t.Raw[at:]
		if at == (maxRows-1)*rowBytes && len(rest) > rowBytes {
			d.row(t.Offset+int64(at), fmt.Sprintf("(%d more bytes)", len(rest)), "")
			break
		}
		d.row(t.Offset+int64(at), fmt.Sprintf("% x", rest[:min(len(rest), rowBytes)]), meaning)
		meaning = ""
	}
	return nil
}

func (d *dumper) EndValue() error {
	d.betweenValues = true
	return nil
}

// separate prints the heading before the first value, and a gap before the others.
func (d *dumper) separate() {
	if !d.started {
		d.row("offset", "bytes", "meaning")
	} else if d.betweenValues {
		d.row("", "", "")
	}
	d.started, d.betweenValues = true, false
}

// row leaves an error in writing to the next flush.
func (d *dumper) row(offset any, bytes, meaning string) {
	line := fmt.Sprintf("%6v  %-*s %s", offset, 3*rowBytes, bytes, meaning)
	fmt.Fprintln(d.out, strings.TrimRight(line, " "))
}

func indent(depth int) string {
	spaces := strings.Repeat("  ", min(depth, maxIndent))
	if depth > maxIndent {
		return fmt.Sprintf("%s(depth %d) ", spaces, depth)
	}
	return spaces
}

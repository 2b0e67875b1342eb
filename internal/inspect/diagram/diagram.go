// Package diagram draws a bitpack layout as RFCs do, with or without the values
// of a message.
package diagram

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"text/tabwriter"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/inspect/diagram/explain"
	"github.com/taut/taut/internal/lab/usercode"
	"github.com/taut/taut/internal/schema/layout"
)

var hooks = layout.Hooks{
	Marshaler:   reflect.TypeFor[interface{ MarshalBits(*bitpack.Writer) error }](),
	Unmarshaler: reflect.TypeFor[interface{ UnmarshalBits(*bitpack.Reader) error }](),
}

// A Type is a user's type whose tags have been checked.
type Type struct {
	source usercode.Type
	module *usercode.Module
	root   *layout.Node
	dir    string // where the user is
}

// Load finds the type that spec names from dir, such as ./rtp.Header.
func Load(ctx context.Context, dir, spec string) (*Type, error) {
	module := usercode.NewModule(programModule, func(path string) bool { return path == tautModule })
	source, err := module.AddType(ctx, dir, spec)
	if err != nil {
		return nil, err
	}
	root, f := layout.Of(new(gotypes.Package).Of(source.Type), false, hooks)
	if f != nil {
		return nil, f.Public("bitpack", source.Name)
	}
	return &Type{source, module, root, dir}, nil
}

// DrawLayout draws the type, and after it each struct that it holds in a box.
func (t *Type) DrawLayout(out io.Writer) error {
	_, err := out.Write(drawLayout(t.source.Name, t.root))
	return err
}

// DrawMessage draws the fields of src. If src is no such message, it draws those
// before the fault, and returns that. It builds and runs the type's package.
func (t *Type) DrawMessage(ctx context.Context, out io.Writer, src []byte) error {
	report, err := t.decode(ctx, src)
	if err != nil {
		return err
	}
	if _, err := out.Write(drawMessage(t.source.Name, t.root, report, len(src))); err != nil {
		return err
	}
	if report.Error != "" {
		return errors.New(report.Error)
	}
	return nil
}

func drawMessage(name string, root *layout.Node, report explain.Report, size int) []byte {
	var (
		boxes []box
		end   int64
	)
	table := [][]string{{"bit", "width", "field", "value", "raw"}}
	for _, f := range report.Fields {
		if f.Offset > end {
			boxes = append(boxes, box{width: f.Offset - end})
		}
		boxes, end = append(boxes, box{name: f.Path, value: f.Value, width: f.Width}), f.Offset+f.Width
		raw := ""
		if f.Raw != 0 {
			raw = fmt.Sprintf("%#x", f.Raw)
		}
		table = append(table, []string{decimal(f.Offset), decimal(f.Width), f.Path, f.Value, raw})
	}

	var b bytes.Buffer
	section(&b, name, root, boxes, table)
	if used := (end + 7) / 8; report.Error != "" {
		fmt.Fprintf(&b, "^^ %s\n", report.Error)
	} else if used < int64(size) {
		fmt.Fprintf(&b, "\nThe fields cover %d of the %d bytes.\n", used, size)
	}
	return b.Bytes()
}

// section writes a heading, a picture, and a table for what does not fit in it.
func section(b *bytes.Buffer, name string, n *layout.Node, boxes []box, table [][]string) {
	size, order := fmt.Sprintf("%d bits", n.Bits), "least"
	if n.Bits == layout.Variable {
		size = fmt.Sprintf("at least %d bits", n.MinBits)
	}
	if n.MSB {
		order = "most"
	}
	fmt.Fprintf(b, "%s: %s, %s significant bit first\n\n%s\n", name, size, order, picture(boxes))

	var padded bytes.Buffer
	columns := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)
	for _, row := range table {
		for _, cell := range row {
			fmt.Fprint(columns, cell, "\t")
		}
		fmt.Fprintln(columns)
	}
	_ = columns.Flush() // into memory
	for line := range bytes.Lines(padded.Bytes()) {
		fmt.Fprintf(b, "%s\n", bytes.TrimRight(line, " \n"))
	}
}

func decimal(bits int64) string {
	if bits == layout.Variable {
		return "varies"
	}
	return strconv.FormatInt(bits, 10)
}

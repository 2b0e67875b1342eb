package packed

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

// A Field is one stretch of a message. It has the fields of bitpack.Field.
type Field = struct {
	Path          string
	Offset, Width int64
	Raw           uint64
	Value         any
}

// A Trace lists the fields of a message as it is decoded. The methods of a nil
// Trace do nothing.
type Trace struct {
	Fields []Field

	path []byte // to the value of the current routine

	// While the missing end of a short struct is read from a copy, these are where
	// the copy starts in the message, and where the message ends.
	base, limit int64
}

// enter extends the path to the value of o, and returns what to pass to leave.
func (t *Trace) enter(a *activation, o *op) (outer int) {
	if t == nil {
		return 0
	}
	var steps []*program.Path
	for step := o.Path; step != nil; step = step.Parent {
		steps = append(steps, step)
	}
	outer = len(t.path)
	for _, step := range slices.Backward(steps) {
		if step.Field != "" {
			t.path = append(append(t.path, '.'), step.Field...)
		} else {
			t.appendIndex(a.index(step))
		}
	}
	return outer
}

func (t *Trace) appendIndex(i int) {
	t.path = append(strconv.AppendInt(append(t.path, '['), int64(i), 10), ']')
}

func (t *Trace) leave(outer int) {
	if t != nil {
		t.path = t.path[:outer]
	}
}

func (t *Trace) shift(base, limit int64) {
	if t != nil {
		t.base, t.limit = base, limit
	}
}

// add lists the bits from start to the cursor as the value of o.
func (t *Trace) add(d *decoder, o *op, start int64, raw uint64, value any) {
	if t != nil {
		outer := t.enter(&d.activation, o)
		t.list(start, d.r.Tell(), raw, value)
		t.leave(outer)
	}
}

func (t *Trace) list(start, end int64, raw uint64, value any) {
	if start, end = start+t.base, end+t.base; t.limit > 0 {
		if end = min(end, t.limit); start >= end {
			return
		}
	}
	t.Fields = append(t.Fields, Field{strings.TrimPrefix(string(t.path), "."), start, end - start, raw, value})
}

// addWhole lists o if it is a value with no parts that has not listed itself.
func (t *Trace) addWhole(d *decoder, o *op, start int64) {
	switch {
	case t == nil:
	case o.Code == program.Bytes:
		t.add(d, o, start, 0, d.snapshot(o))
	case o.Code == program.Hook, o.Code == program.Zeros && o.Node != nil:
		var raw uint64
		if src, _ := d.r.Input(); start < d.r.Tell() && d.r.Tell()-start <= 64 {
			raw = bittoken.Load(src, start, int(d.r.Tell()-start), o.MSB)
		}
		t.add(d, o, start, raw, d.snapshot(o))
	}
}

// addBytes lists the first n elements of the ByteArray o, which starts at the bit start.
func (t *Trace) addBytes(d *decoder, o *op, start int64, n int) {
	if t == nil {
		return
	}
	src, _ := d.r.Input()
	outer, elem := t.enter(&d.activation, o), o.node.Elem
	for i, array := 0, len(t.path); i < n; i, start = i+1, start+8 {
		raw := bittoken.Load(src, start, 8, o.MSB)
		var value any
		if o.place.typ != nil {
			value = reflect.ValueOf(raw).Convert(elem.Type).Interface()
		}
		t.appendIndex(i)
		t.list(start, start+8, raw, value)
		t.leave(array)
	}
	t.leave(outer)
}

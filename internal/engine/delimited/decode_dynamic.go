package delimited

import (
	"encoding/json"
	"math"
	"reflect"
)

// Values that are common enough to be put in an interface only once.
var (
	emptyList    any = []any{}
	smallNumbers     = func() (boxed [128]any) {
		for i := range boxed {
			boxed[i] = float64(i)
		}
		return boxed
	}()
)

// dynamic returns the next value as an any holds it, or nil after a failure.
func (d *Decoder) dynamic() any {
	switch d.Peek() {
	case '"':
		if text, ok := d.Text(); ok {
			return d.Keep(text)
		}
	case '{':
		if d.Object() {
			return d.object(nil)
		}
	case '[':
		if more, ok := d.Array(); more {
			return d.list()
		} else if ok {
			return emptyList
		}
	case 't', 'f':
		if v, ok := d.Bool(); ok {
			return v
		}
	case 'n':
		if !d.Null() {
			d.Skip()
		}
	default:
		return d.number()
	}
	return nil
}

func (d *Decoder) number() any {
	if d.useNumber {
		if text, ok := d.Number(); ok {
			return json.Number(d.Keep(text))
		}
		return nil
	}
	v, ok := d.Float64()
	if !ok {
		d.noteType(reflect.TypeFor[float64]())
		return nil
	}
	if i := uint(int32(v)); i < uint(len(smallNumbers)) && math.Float64bits(float64(int32(i))) == math.Float64bits(v) {
		return smallNumbers[i]
	}
	return v
}

func (d *Decoder) list() []any {
	base := len(d.anys)
	for more := true; more; more = d.Comma() || d.Element() {
		v := d.dynamic()
		if d.Failed() {
			d.Blame().Index(len(d.anys) - base)
		}
		d.anys = append(d.anys, v)
	}
	list := d.slices.Anys.Take(len(d.anys)-base, d.Left())
	move(list, d.anys[base:])
	d.anys = d.anys[:base]
	return list
}

// object adds the members of the object just entered to m. If that is nil, it
// makes a map of the right size.
func (d *Decoder) object(m map[string]any) map[string]any {
	var seen keySet
	base := len(d.pairs)
	for text, more := d.Key(true); more; text, more = d.Key(false) {
		key := d.Keep(text)
		if d.strict && !seen.add(key) {
			d.Repeated(d.KeyStart())
		}
		v := d.dynamic()
		if d.Failed() {
			d.Blame().Key(key)
		}
		d.pairs = append(d.pairs, pair{key, v})
	}
	pairs := d.pairs[base:]
	if m == nil {
		m = make(map[string]any, len(pairs))
	}
	for i := range pairs {
		m[pairs[i].key] = pairs[i].value
	}
	clear(pairs)
	d.pairs = d.pairs[:base]
	return m
}

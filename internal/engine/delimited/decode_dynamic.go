package delimited

import (
	"encoding/json"
	"math"
	"reflect"

	"github.com/taut/taut/internal/block"
)

// Sizes at most, for MaxMemory.
const (
	pairSize  = 32
	boxSize   = 16 // of the number or string that an interface points at
	sliceSize = 24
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
	base, lease := len(d.anys), d.pool.Lease()
	for more := true; more; more = d.Comma() || d.Element() {
		v := d.dynamic()
		hasRoom := len(d.anys) < cap(d.anys) || growStack(d, &d.anys)
		if d.Failed() {
			d.Blame().Index(len(d.anys) - base)
		}
		if hasRoom {
			d.anys = append(d.anys, v)
		}
	}
	d.pool.Spend(sliceSize + boxSize*uint64(len(d.anys)-base))
	list := take(d, &d.slices.Anys, d.anys[base:], lease)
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
		if d.strict && !seen.add(d, key) {
			d.Repeated(d.KeyStart())
		}
		v := d.dynamic()
		hasRoom := len(d.pairs) < cap(d.pairs) || growStack(d, &d.pairs)
		if d.Failed() {
			d.Blame().Key(key)
		}
		if hasRoom {
			d.pairs = append(d.pairs, pair{key, v})
		}
	}
	pairs := d.pairs[base:]
	if d.spend(block.MapSize(len(pairs), pairSize) + boxSize*uint64(len(pairs))) {
		room := 0
		if m == nil {
			m, room = make(map[string]any, len(pairs)), len(pairs)
		}
		for i := range pairs {
			m[pairs[i].key] = pairs[i].value
		}
		if room > block.SmallMap {
			m = block.Fit(m, room)
		}
	}
	clear(pairs)
	d.pairs = d.pairs[:base]
	return m
}

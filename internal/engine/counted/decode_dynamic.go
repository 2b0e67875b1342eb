package counted

import (
	"encoding/binary"
	"math"
	"reflect"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/head"
)

// Sizes at most, for MaxMemory.
const (
	anySize  = 16
	boxSize  = 16 // of the number or string that an interface points at
	wideSize = 32 // of the same for a slice, time, extension or tag
)

// Any reads into an empty interface.
func (d *Decoder) Any(p *any) *fault.Fault {
	if *p != nil && reflect.TypeOf(*p).Kind() == reflect.Pointer {
		return d.iface(reflect.ValueOf(p).Elem())
	}
	return d.Untyped(p)
}

// iface reads into the interface v. As in encoding/json, a pointer that v
// already holds is the target, and nil makes v nil.
func (d *Decoder) iface(v reflect.Value) *fault.Fault {
	held := v.Elem()
	switch {
	case d.Nil():
		v.SetZero()
		return nil
	case held.Kind() == reflect.Pointer && !held.IsNil() && held.UnsafePointer() != v.Addr().UnsafePointer():
		return d.heldPointer(held)
	case !reflect.TypeFor[any]().AssignableTo(v.Type()):
		return fault.New(fault.ErrUnsupportedType, d.Pos, "cannot choose a type for the interface %s; store a pointer in it first", v.Type())
	}
	var value any
	f := d.Untyped(&value)
	if f == nil {
		v.Set(reflect.ValueOf(&value).Elem())
	}
	return f
}

func (d *Decoder) heldPointer(held reflect.Value) *fault.Fault {
	p := d.planner.Plan(held.Type())
	if p.FirstTypeFault != nil {
		return at(d.Pos, p.FirstTypeFault.Clone())
	}
	if !p.EndsInInterface() {
		return d.value(p.Elem, memory.OfValue(held))
	}
	if d.hops >= maxHops {
		return fault.New(fault.ErrLimit, d.Pos, "the target's pointers form a cycle")
	}
	d.hops++
	f := d.value(p.Elem, memory.OfValue(held))
	d.hops--
	return f
}

// Untyped reads a value of whatever type it has.
func (d *Decoder) Untyped(p *any) *fault.Fault {
	retype := d.planner.Dialect.Retype
	switch l, word := d.Peek(); {
	case retype != nil:
	case l.IsInt64(word):
		*p = int64(l.Arg(word))
		d.Pos += int(l.Size)
		return nil
	case l.Kind == head.Float64:
		*p = math.Float64frombits(l.Arg(word))
		d.Pos += int(l.Size)
		return nil
	case l.Kind == head.String:
		var text string
		f := d.ReadString(&text)
		if f == nil {
			*p = text
		}
		return f
	}

	var t head.Token
	d.SkipSelfDescribed()
	start := d.Pos
	f := d.Next(&t)
	switch {
	case f != nil:
	case t.Kind == head.Array:
		f = d.untypedArray(p, &t)
	case t.Kind == head.Map:
		f = d.untypedMap(p, &t)
	case t.Kind == head.Tag:
		f = d.untypedTag(p, &t)
	default:
		f = d.untypedLeaf(p, &t)
	}
	if f == nil && retype != nil {
		*p = retype(d.Src[start], *p)
	}
	return f
}

func (d *Decoder) untypedLeaf(p *any, t *head.Token) *fault.Fault {
	v, f := d.leaf(t)
	if f != nil {
		return f
	}
	if *p = v; len(t.Data) > 0 || t.Kind == head.Bytes {
		d.Blocks.Spend(wideSize - boxSize)
	}
	return d.Blocks.Check(t.Start)
}

// untypedTag gives a time as a time.Time, and a bignum as an integer if it fits.
func (d *Decoder) untypedTag(p *any, t *head.Token) (f *fault.Fault) {
	if f = d.Spend(wideSize, t.Start); f != nil {
		return f
	}
	switch t.Arg {
	case head.TagTimeText, head.TagTimeEpoch:
	case head.TagBignum, head.TagNegativeBignum:
		if f = d.Bignum(t); f == nil && t.Kind == head.Tag {
			*p = d.format.NewTag(Tag{Number: t.Arg, Content: d.KeepBytes(nil, t)})
			return d.Blocks.Check(t.Start)
		}
	default:
		var tag Tag
		f = d.tagContent(&tag, t)
		*p = d.format.NewTag(tag)
		return f
	}
	if f == nil {
		*p, f = d.leaf(t)
	}
	return f
}

// leaf returns the value of a token that holds no other values.
func (d *Decoder) leaf(t *head.Token) (any, *fault.Fault) {
	switch t.Kind {
	case head.Nil:
		return nil, nil
	case head.Bool:
		return t.Arg != 0, nil
	case head.Uint:
		if t.Arg > math.MaxInt64 {
			return t.Arg, nil
		}
		return int64(t.Arg), nil
	case head.Negative:
		if t.Arg <= math.MaxInt64 {
			return int64(^t.Arg), nil
		}
		if d.format.NewTag == nil {
			return nil, fault.New(fault.ErrFieldOverflow, t.Start, "%s does not fit in an int64", t.NumberText())
		}
		return d.format.NewTag(Tag{Number: head.TagNegativeBignum, Content: binary.BigEndian.AppendUint64(nil, t.Arg)}), nil
	case head.Float32, head.Float64:
		return t.Float(), nil
	case head.String:
		return d.KeepString(t.Data, t.Owned), nil
	case head.Bytes:
		return d.KeepBytes(nil, t), nil
	case head.Ext:
		return d.format.NewExt(Ext{Type: t.Ext, Data: d.KeepBytes(nil, t)}), nil
	case head.Time, head.Tag:
		v, f := d.Time(t)
		return v.UTC(), f
	case head.Simple, head.Undefined:
		n, _ := t.SimpleValue()
		return d.format.NewSimple(n), nil
	}
	return nil, t.Mismatch("a value")
}

func (d *Decoder) untypedArray(p *any, t *head.Token) *fault.Fault {
	n, f := d.Claim(t, anySize)
	if f != nil {
		return f
	}
	room, lease := n, d.Blocks.Lease()
	if n*anySize > block.Largest {
		room = d.SliceRoom(0, n, anySize)
	}
	if f := d.Spend(wideSize+uint64(n)*boxSize, t.Start); f != nil {
		return f
	}
	elements := d.Slices.Anys.Take(&d.Blocks, room, d.Rest())
	for i := 0; ; {
		if elements == nil {
			return d.Blocks.Check(t.Start)
		}
		for ; i < len(elements); i++ {
			if f := d.Untyped(&elements[i]); f != nil {
				return f.Index(i)
			}
		}
		if i == n {
			break
		}
		read := elements
		elements = block.Own[any](&d.Blocks, d.SliceRoom(i, n, anySize))
		copy(elements, read)
		clear(read) // which may be in a block
	}
	if d.Blocks.Expired(lease) {
		elements = block.MoveOut(&d.Blocks, elements)
	}
	*p = elements
	d.Leave()
	return nil
}

// untypedMap reads a map[string]any for as long as the keys are strings.
func (d *Decoder) untypedMap(p *any, t *head.Token) *fault.Fault {
	n, f := d.Claim(t, 2*anySize)
	if f != nil {
		return f
	}
	d.Blocks.Spend(uint64(n) * boxSize)
	room, f := d.MapRoom(n, 2*anySize, t.Start)
	if f != nil {
		return f
	}
	var m map[string]any
	for i := range n {
		start := d.Pos
		var key string
		var value any
		if l, _ := d.Peek(); l.Kind == head.String {
			f = d.ReadString(&key)
		} else if f = d.anyKey(&value); f == nil {
			var isString bool
			if key, isString = value.(string); !isString {
				return d.mixedMap(p, m, value, start, i, room, n)
			}
		}
		if f != nil {
			return f
		}
		if f := d.Untyped(&value); f != nil {
			return f.Key(key)
		}
		if m == nil {
			m = make(map[string]any, room)
		}
		if m[key] = value; d.unique && len(m) <= i {
			return repeatedKey(start).Key(key)
		}
	}
	if m == nil {
		m = map[string]any{}
	}
	*p = block.Fit(m, room)
	d.Leave()
	return nil
}

// mixedMap takes over at the pair i of n, whose key is not a string.
func (d *Decoder) mixedMap(p *any, earlier map[string]any, key any, start, i, room, n int) *fault.Fault {
	if earlier != nil {
		if f := d.Spend(block.MapSize(room, 2*anySize), start); f != nil {
			return f
		}
	}
	m := make(map[any]any, room)
	for k, v := range earlier {
		m[k] = v
	}
	for {
		var value any
		if f := d.Untyped(&value); f != nil {
			return f.AnyKey(key)
		}
		if m[key] = value; d.unique && len(m) <= i {
			return repeatedKey(start).AnyKey(key)
		}
		if i++; i == n {
			break
		}
		start = d.Pos
		if f := d.anyKey(&key); f != nil {
			return f
		}
	}
	*p = block.Fit(m, room)
	d.Leave()
	return nil
}

// anyKey reads a map key of whatever type it has. Bytes become a string.
func (d *Decoder) anyKey(p *any) *fault.Fault {
	start := d.Pos
	if f := d.Untyped(p); f != nil {
		return f
	}
	if data, ok := (*p).([]byte); ok {
		*p = string(data)
		d.Blocks.Spend(uint64(len(data)))
	}
	return checkKey(reflect.ValueOf(*p), start)
}

package delimited

import (
	"reflect"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
)

// next moves on after the element i, and reports whether there is another.
func (d *Decoder) next(elem *engine.Plan, i int) bool {
	if d.Failed() {
		d.blame(elem).Index(i)
	}
	return d.Comma() || d.Element()
}

// abandon leaves an array whose element i would pass MaxMemory.
func (d *Decoder) abandon(elem *engine.Plan, i int) {
	d.refuseMemory()
	d.next(elem, i)
}

func (d *Decoder) array(p *engine.Plan, first memory.Pointer) {
	more, ok := d.Array()
	n := 0
	for ; more; n++ {
		if n < p.Len {
			d.value(p.Elem, p.Elem.Index(first, n))
		} else {
			d.Skip()
		}
		more = d.next(p.Elem, n)
	}
	if ok && n < p.Len && !d.Stopped() {
		p.Elem.Clear(p.Elem.Index(first, n), p.Len-n)
	}
}

func (d *Decoder) slice(p *engine.Plan, ptr memory.Pointer) {
	if d.Peek() != '[' {
		d.notArray(p, ptr)
		return
	}
	switch more, ok := d.Array(); {
	case !ok:
	case !more:
		ptr.SetElements(memory.Of(new(struct{})), 0)
	case ptr.Capacity() > 0:
		d.inPlace(p, ptr)
	case p.Elem.Decode == model.String:
		*memory.As[[]string](ptr) = d.freshStrings(p.Elem)
	case p.Elem.Decode == model.Bool || p.Elem.Decode.IsNumeric():
		d.freshScalars(p, ptr)
	default:
		room := FirstCapacity(p.Elem.Size)
		first, lease := d.slices.Make(p, ptr, room, &d.pool, d.Left())
		if first.IsNil() {
			d.abandon(p.Elem, 0)
			return
		}
		ptr.SetLen(0)
		if d.inPlace(p, ptr); d.pool.Expired(lease) {
			p.MoveOut(ptr, first, room, &d.pool)
		}
	}
}

// FirstCapacity returns the room that a new slice starts with.
func FirstCapacity(elemSize uintptr) int {
	const bytes, count = 256, 4
	return max(1, min(count, int(bytes/max(1, elemSize))))
}

// Base64 reads a string into the bytes at v.
func (d *Decoder) Base64(v *[]byte) {
	if b, ok := d.Bytes(func(n int) []byte { return d.pool.Bytes(n, d.Left()+n) }); d.spend(0) && ok {
		*v = b
	}
}

func (d *Decoder) notArray(p *engine.Plan, ptr memory.Pointer) {
	switch {
	case d.Null():
		ptr.SetElements(memory.Pointer{}, 0)
	case d.Peek() == '"' && p.Elem.Type.Kind() == reflect.Uint8:
		d.Base64(ptr.Bytes())
	default:
		d.Mismatch("an array")
	}
}

// inPlace decodes over what the slice's capacity holds, as encoding/json does.
func (d *Decoder) inPlace(p *engine.Plan, ptr memory.Pointer) {
	start, elem := d.Pos(), p.Elem
	first, length := ptr.Elements()
	n := 0
	for more := true; more; n++ {
		if n >= length {
			if n == ptr.Capacity() {
				if first = p.Grow(ptr, max(d.Expected(n, start), n/4), &d.pool); first.IsNil() {
					d.abandon(elem, n)
					return
				}
			}
			ptr.SetLen(n + 1)
		}
		d.value(elem, elem.Index(first, n))
		more = d.next(elem, n)
	}
	if n < length && !d.Stopped() {
		ptr.SetLen(n)
	}
}

// Expected returns how many more elements to make room for, when n have been
// read since start. Long arrays grow fast, but not beyond what the rest of the
// input could hold at that rate.
func (d *Decoder) Expected(n, start int) int {
	const long = 16
	if n < long {
		return n
	}
	fit := d.Left() / max(1, (d.Pos()-start)/n)
	return min(3*n, fit+fit/8+1)
}

// freshScalars gathers numbers or booleans, and then allocates once.
func (d *Decoder) freshScalars(p *engine.Plan, ptr memory.Pointer) {
	start, elem, size := d.Pos(), p.Elem, 0
	words := d.words
	for n, more := 0, true; more; n++ {
		if size == 8*len(words) {
			if len(words) == cap(words) && !growStack(d, &words) {
				d.abandon(elem, n)
				break
			}
			words = append(words, 0)
		}
		d.value(elem, memory.Of(&words[0]).Add(size))
		size += int(elem.Size)
		if more = d.next(elem, n); !more {
			if first, _ := d.slices.Make(p, ptr, n+1, &d.pool, d.Left()+max(size, d.Pos()-start)); d.spend(0) {
				copy(memory.Slice[byte](first, size), memory.Slice[byte](memory.First(words), size))
			}
		}
	}
	d.words = words[:0]
}

// freshStrings is freshScalars for strings.
func (d *Decoder) freshStrings(elem *engine.Plan) []string {
	list, lease := d.strings, d.pool.Lease()
	for more := true; more; more = d.next(elem, len(list)-1) {
		if len(list) == cap(list) && !growStack(d, &list) {
			d.abandon(elem, len(list))
			break
		}
		text, _ := d.Text()
		list = append(list, d.Keep(text))
	}
	d.strings = list[:0]
	return take(d, &d.slices.Strings, list, lease)
}

// take moves the elements that were gathered since the lease into a new slice, and
// zeroes their place on the stack.
func take[T any](d *Decoder, blocks *block.Typed[T], gathered []T, lease block.Lease) (list []T) {
	if d.pool.Expired(lease) {
		list = block.Own[T](&d.pool, len(gathered))
	} else {
		list = blocks.Take(&d.pool, len(gathered), d.Left())
	}
	if !d.spend(0) {
		clear(gathered)
		return nil
	}
	// Most runs are too short to repay two calls into the runtime.
	var zero T
	for i := range gathered {
		list[i], gathered[i] = gathered[i], zero
	}
	return list
}

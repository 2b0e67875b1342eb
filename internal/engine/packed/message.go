package packed

import (
	"cmp"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

// Decoder returns the Code that decodes a whole message with the options o.
func (l *Layout) Decoder(o *options.Set) *Code {
	r := l.program(program.Options{})
	return r.codeFor(modeOf(o.Strict, o.Borrow, o.KeepSums, o.MaxMemory > 0, false).within(r.Levels <= o.MaxDepth()))
}

// Encoder returns the Code that encodes a whole message with the options o.
func (l *Layout) Encoder(o *options.Set) *Code {
	r := l.program(program.Options{Encode: true})
	return r.codeFor(modeOf(false, false, o.KeepSums, false, false).within(r.Levels <= o.MaxDepth()))
}

// Decode reads the message at the start of src into v, and returns the bytes that it
// took. The options are those that c was made for.
//
// It makes no cursor unless the quick loop stops, which saves a third of the time of
// a small packet.
func (c *Code) Decode(src []byte, v memory.Pointer, o *options.Set) (int, error) {
	if len(src) < c.leastInput || v.IsNil() {
		return c.decodeSlowly(src, v, o)
	}
	var slots [fewSlots]slot
	slots[0].p = v
	at, pos, limit := decodeQuickly(c.first, memory.Of(&slots), src, 0, 8*int64(len(src)))
	if at == nil && pos&c.padding == 0 {
		return int((pos + 7) >> 3), nil
	}
	return c.finishDecoding(at, slots[:], src, pos, limit, o)
}

func (c *Code) decodeSlowly(src []byte, v memory.Pointer, o *options.Set) (int, error) {
	n, f := c.routine.layout.DecodeAt(src, 0, v, o, nil)
	return n, c.routine.layout.Public(f)
}

func (c *Code) finishDecoding(at *instruction, slots []slot, src []byte, pos, limit int64, o *options.Set) (n int, _ error) {
	var r bittoken.Reader
	var f *fault.Fault
	l := c.routine.layout
	l.StartReader(&r, src, 0, o)
	if r.Move(pos, limit); at != nil {
		d := decoder{activation{routine: c.routine, vars: slots, outer: r.Context(), r: &r}}
		f = d.run(c, at.from, nil)
		r.SetContext(d.outer)
	}
	if f == nil {
		if n, f = r.Finish(); f == nil {
			return n, nil
		}
	}
	return 0, l.Public(f)
}

// StartReader prepares a zero Reader for the message at src[start:].
func (l *Layout) StartReader(r *bittoken.Reader, src []byte, start int, o *options.Set) {
	r.Start(src, start, l.Root.MSB, o.MaxDepth())
	r.SetOptions(o.Strict, o.Borrow)
	r.KeepSums(o.KeepSums)
	r.LimitMemory(o.MaxMemory)
}

// DecodeAt reads the message at src[start:] into v, and returns where it ends. The
// Trace may be nil.
func (l *Layout) DecodeAt(src []byte, start int, v memory.Pointer, o *options.Set, t *Trace) (int, *fault.Fault) {
	var r bittoken.Reader
	l.StartReader(&r, src, start, o)
	return l.ReadMessage(&r, v, t)
}

// ReadMessage is Read, and then skips the padding of the last byte. It returns the
// offset after that.
func (l *Layout) ReadMessage(r *bittoken.Reader, v memory.Pointer, t *Trace) (int, *fault.Fault) {
	if v.IsNil() {
		return 0, NilPointer()
	}
	if f := l.Read(r, v, t); f != nil {
		return 0, f
	}
	end, f := r.Finish()
	if f != nil {
		return 0, f
	}
	return end, nil
}

// Read decodes v at the cursor, which must have the layout's bit order. If the
// layout is fixed and the input too short, it leaves v alone.
func (l *Layout) Read(r *bittoken.Reader, v memory.Pointer, t *Trace) *fault.Fault {
	if !r.Has(l.Root.Bits) {
		v = l.Blank(v) // decoding still has to find the field
	}
	root := l.program(program.Options{Anywhere: (r.Tell()|r.Context().Origin)&7 != 0})
	return root.decode(r, v, nil, t)
}

// Append adds the message at v to dst, or returns dst as it is. The options are
// those that c was made for.
func (c *Code) Append(dst []byte, v memory.Pointer, o *options.Set) ([]byte, error) {
	if c.leastInput == never || cap(dst) == 0 || v.IsNil() {
		return c.appendSlowly(dst, v, o)
	}
	var slots [fewSlots]slot
	slots[0].p, slots[c.routine.origin].n = v, 8*int64(len(dst))
	at, pos := encodeQuickly(c.first, memory.Of(&slots), dst[:cap(dst)], 8*int64(len(dst)))
	if at == nil {
		return dst[:(pos+7)>>3], nil
	}
	return c.finishEncoding(at, slots[:], dst, pos, o)
}

func (c *Code) appendSlowly(dst []byte, v memory.Pointer, o *options.Set) ([]byte, error) {
	l := c.routine.layout
	if c.leastInput == never || l.Root.Bits == 0 || v.IsNil() {
		out, f := l.AppendAt(dst, v, o, nil)
		return out, l.Public(f)
	}
	out, err := c.Append(l.Room(dst), v, o)
	if err != nil {
		return dst, err
	}
	return out, nil
}

func (c *Code) finishEncoding(at *instruction, slots []slot, dst []byte, pos int64, o *options.Set) ([]byte, error) {
	var w bittoken.Writer
	l := c.routine.layout
	l.StartWriter(&w, dst, o)
	e := encoder{activation: activation{routine: c.routine, vars: slots, outer: w.Context(), w: &w}}
	w.Move(pos)
	f := e.run(c, at.from)
	if w.ReleaseSizes(); f == nil {
		return w.Buffer(), nil
	}
	return dst, l.Public(c.routine.firstFault(f, slots[0].p, w.Scratch(e.outer.Origin, e.outer)))
}

// StartWriter prepares a zero Writer for a message at the end of dst.
func (l *Layout) StartWriter(w *bittoken.Writer, dst []byte, o *options.Set) {
	w.Start(dst, l.Root.MSB, o.MaxDepth())
	w.KeepSums(o.KeepSums)
}

// AppendAt adds the message at v to dst, or returns dst as it is. The HookLog may be nil.
func (l *Layout) AppendAt(dst []byte, v memory.Pointer, o *options.Set, log *bittoken.HookLog) ([]byte, *fault.Fault) {
	if v.IsNil() {
		return dst, NilPointer()
	}
	var w bittoken.Writer
	l.StartWriter(&w, l.Room(dst), o)
	w.Use(log)
	f := l.Write(&w, v)
	if f != nil {
		return dst, f
	}
	return w.Buffer(), nil
}

// AppendAtMost is AppendAt for a value from untrusted input. It fails once dst would have
// more than so many bytes.
func (l *Layout) AppendAtMost(dst []byte, v memory.Pointer, o *options.Set, most int) ([]byte, *fault.Fault) {
	var w bittoken.Writer
	l.StartWriter(&w, dst, o)
	w.LimitPadding(most)
	if f := l.Write(&w, v); f != nil {
		return dst, f
	}
	return w.Buffer(), nil
}

// Room spares a new buffer its first few steps of growth.
func (l *Layout) Room(dst []byte) []byte {
	const (
		guess = 48       // for the parts that vary
		most  = 64 << 10 // a constant count may be far more than the value holds
	)
	if cap(dst) > 0 {
		return dst
	}
	size := int(min((l.Root.MinBits+7)/8, most))
	if l.Root.Bits == layout.Variable {
		size += guess
	}
	return slices.Grow(dst, size)
}

// Write encodes v at the cursor, which must have the layout's bit order.
func (l *Layout) Write(w *bittoken.Writer, v memory.Pointer) *fault.Fault {
	start, outer, tookRest := w.Tell(), w.Context(), w.TookRest()
	root := l.program(program.Options{Encode: true, Anywhere: (start|outer.Origin)&7 != 0})
	w.SetTookRest(false)
	f := root.encode(w, v, nil, ancestor{})
	if w.SetTookRest(tookRest); outer.Depth == 0 { // no hook is under way
		w.ReleaseSizes()
	}
	if f != nil {
		return root.firstFault(f, v, w.Scratch(start, outer))
	}
	return nil
}

// firstFault returns the fault of v that comes first if each struct's lengths are
// worked out before its fields are written. The routine, which failed with f, patches
// lengths in afterwards, and so may have met another fault first.
func (rt *routine) firstFault(f *fault.Fault, v memory.Pointer, scratch bittoken.Writer) *fault.Fault {
	if rt.program.HasHooks { // then it works them out first itself
		return f
	}
	defer scratch.ReleaseSizes()
	ordered := rt.layout.program(program.Options{Encode: true, Anywhere: rt.Start != 0, MeasureFirst: true})
	return cmp.Or(ordered.encode(&scratch, v, nil, ancestor{}), f)
}

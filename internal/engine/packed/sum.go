package packed

import (
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
	"github.com/taut/taut/internal/token/checksum"
)

// sum works out the checksum of the Sum o. In a message that was read, the sum's
// own bits are written already.
func (a *activation) sum(o *op, message []byte, written bool, at int) (uint64, *fault.Fault) {
	span := checksum.Span{From: a.position(o.From), To: a.position(o.To), Own: a.position(o.At), Width: int(o.Node.Bits), MSB: o.MSB}
	bits := span.To - span.From
	if bits&7 != 0 {
		return 0, fault.New(fault.ErrMismatch, at, "the checksum covers %d bits, which is not whole bytes", bits)
	}
	var pseudo uint64
	for _, part := range o.args {
		if part.IsText() {
			pseudo += checksum.Words(a.text(part))
		} else {
			pseudo += checksum.WordsOf(a.number(part).Low())
		}
	}
	if o.args != nil {
		pseudo += uint64(bits >> 3)
	}
	var custom func([]byte) uint64
	if o.Field.Sum.Kind == checksum.Custom {
		custom = o.node.PointerTo(a.address(o.place)).(layout.Summer).Checksum
	}
	return span.Sum(message, o.Field.Sum.Kind, pseudo, custom, written) & o.node.rawMask(), a.fault(o.Why, at)
}

func (d *decoder) checkSum(o *op, message []byte) *fault.Fault {
	at := int(d.position(o.At) >> 3)
	want, f := d.sum(o, message, true, at)
	if found := o.node.Load(d.address(o.place)) & o.node.rawMask(); f == nil && !o.Field.Sum.Kind.Passes(found, want) {
		return fault.New(fault.ErrChecksum, at, "the checksum is %#x, and the bytes give %#x", found, want)
	}
	return f
}

func (e *encoder) putSum(o *op) (f *fault.Fault) {
	var sum uint64
	switch {
	case e.w.KeepsSums():
		sum, f = o.node.Pack(o.node.Load(e.address(o.place)))
	case e.w.Measuring():
		e.w.Provisional()
	default:
		sum, f = e.sum(o, e.w.Buffer(), false, fault.NoOffset)
	}
	bittoken.Store(e.w.Buffer(), e.position(o.At), sum, int(o.Node.Bits), o.Node.MSB)
	return f
}

package counted

import (
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// Nil leaves each of these targets alone, as it does any struct.

func (d *Decoder) time(t *time.Time) *fault.Fault {
	start := d.Pos
	if f := d.ReadTime(t); f != nil {
		return f
	}
	d.Blocks.SpendZone(t)
	return d.Blocks.Check(start)
}

// BigInt reads into the *big.Int v.
func (d *Decoder) BigInt(v any) *fault.Fault {
	var t head.Token
	if f := d.Number(&t); f != nil {
		return f
	}
	if f := d.Spend(uint64(len(t.Data))+8, t.Start); f != nil {
		return f
	}
	return d.format.SetBigInt(v, t)
}

// Ext reads an extension of any type.
func (d *Decoder) Ext(ext *Ext) *fault.Fault {
	var t head.Token
	if f := d.Extension(&t); f != nil || t.IsNil() {
		return f
	}
	*ext = Ext{Type: t.Ext, Data: d.KeepBytes(ext.Data, &t)}
	return d.Blocks.Check(t.Start)
}

// tag reads a tag of any number, and its content.
func (d *Decoder) tag(tag *Tag) *fault.Fault {
	var t head.Token
	if f := d.Next(&t); f != nil || t.IsNil() {
		return f
	}
	if t.Kind != head.Tag {
		return t.Mismatch("a tag")
	}
	return d.tagContent(tag, &t)
}

func (d *Decoder) tagContent(tag *Tag, t *head.Token) *fault.Fault {
	if d.Depth <= 0 {
		return head.TooDeep(t.Start)
	}
	d.Depth--
	tag.Number = t.Arg
	if f := d.Any(&tag.Content); f != nil {
		return f.Field("Content")
	}
	d.Depth++
	return nil
}

package binarywire

import (
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/head"
)

// MaxDepth is the depth with which encoding starts.
const MaxDepth = options.DefaultMaxDepth

// TagLevels returns how many levels the tag with this number takes: one or none.
func TagLevels(number uint64) int { return head.TagLevels(number) }

// TooDeep returns the Fault for a container that is past MaxDepth or holds itself.
func TooDeep() Fault { return Fault{head.TooDeep(fault.NoOffset)} }

func appended(b []byte, f *fault.Fault) ([]byte, Fault) { return b, Fault{f} }

// AppendBool appends v.
func (w *Format) AppendBool(b []byte, v bool) []byte { return w.syntax.AppendBool(b, v) }

// AppendInt appends v.
func (w *Format) AppendInt(b []byte, v int64) []byte { return w.syntax.InlineInt(b, v) }

// AppendUint appends v.
func (w *Format) AppendUint(b []byte, v uint64) []byte { return w.syntax.InlineUint(b, v) }

// AppendFloat32 appends v.
func (w *Format) AppendFloat32(b []byte, v float32) []byte { return w.syntax.AppendFloat32(b, v) }

// AppendFloat64 appends v.
func (w *Format) AppendFloat64(b []byte, v float64) []byte { return w.syntax.InlineFloat64(b, v) }

// AppendArray appends the head of an array of n elements.
func (w *Format) AppendArray(b []byte, n int) []byte { return w.syntax.Arrays.Append(b, uint64(n)) }

// AppendMap appends the head of a map of n pairs.
func (w *Format) AppendMap(b []byte, n int) []byte { return w.syntax.Maps.Append(b, uint64(n)) }

// AppendTag appends the head of a tagged value.
func (w *Format) AppendTag(b []byte, number uint64) []byte { return w.syntax.Tags.Append(b, number) }

// AppendExt appends an extension.
func (w *Format) AppendExt(b []byte, ext int8, data []byte) []byte {
	return w.syntax.AppendExt(b, ext, data)
}

// AppendSimple appends a simple value.
func (w *Format) AppendSimple(b []byte, v uint8) ([]byte, Fault) {
	return appended(w.syntax.AppendSimple(b, v))
}

// AppendTime appends v.
func (w *Format) AppendTime(b []byte, v time.Time) ([]byte, Fault) {
	return appended(w.syntax.AppendTime(b, v))
}

// AppendBytes appends a byte string, or nil.
func AppendBytes[E ~uint8](w *Format, b []byte, v []E) []byte {
	if v == nil {
		return append(b, w.syntax.Nil)
	}
	return w.syntax.AppendBytes(b, *asBytes(&v))
}

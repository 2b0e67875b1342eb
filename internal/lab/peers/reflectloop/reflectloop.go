// Package reflectloop is the lab's own stand-in for libraries that read width
// tags: it parses a type's tags once, and then walks each value with package
// reflect. Its figures are not those of any real library.
package reflectloop

//lab:library reflection loop

import (
	"fmt"
	"io"
	"reflect"
	"strconv"
	"sync"
)

type field struct{ index, pos, width int }

type layout struct {
	fields   []field
	size     int
	msbFirst bool
}

var layouts sync.Map // reflect.Type to *layout

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*layout)
	}
	l, pos := new(layout), 0
	for i := range t.NumField() {
		tag := t.Field(i).Tag.Get("bits")
		if width, err := strconv.Atoi(tag); err == nil {
			l.fields = append(l.fields, field{i, pos, width})
			pos += width
		}
		l.msbFirst = l.msbFirst || tag == "msb"
	}
	l.size = (pos + 7) / 8
	layouts.Store(t, l)
	return l
}

// share returns how many of f's bits, after the first done, lie in one byte of
// the wire, and their place in that byte and in the value.
func (l *layout) share(f field, done int) (count, inByte, inValue int) {
	used := (f.pos + done) & 7
	count = min(8-used, f.width-done)
	if l.msbFirst {
		return count, 8 - used - count, f.width - done - count
	}
	return count, used, done
}

func appendBits(dst []byte, pointer any) ([]byte, error) {
	v := reflect.ValueOf(pointer).Elem()
	l := layoutOf(v.Type())
	all := append(dst, make([]byte, l.size)...)
	out := all[len(dst):]
	for _, f := range l.fields {
		var x, excess uint64
		switch m := v.Field(f.index); {
		case m.CanInt():
			x = uint64(m.Int())
			excess = (x + 1<<(f.width-1)) >> f.width
		case m.CanUint():
			x = m.Uint()
			excess = x >> f.width
		case m.Bool():
			x = 1
		}
		if excess != 0 {
			return dst, fmt.Errorf("%s does not fit in %d bits", v.Type().Field(f.index).Name, f.width)
		}
		for done := 0; done < f.width; {
			count, inByte, inValue := l.share(f, done)
			out[(f.pos+done)>>3] |= byte(x>>inValue&(1<<count-1)) << inByte
			done += count
		}
	}
	return all, nil
}

func consumeBits(src []byte, pointer any) (rest []byte, err error) {
	v := reflect.ValueOf(pointer).Elem()
	l := layoutOf(v.Type())
	if len(src) < l.size {
		return src, io.ErrUnexpectedEOF
	}
	for _, f := range l.fields {
		var x uint64
		for done := 0; done < f.width; {
			count, inByte, inValue := l.share(f, done)
			x |= uint64(src[(f.pos+done)>>3]>>inByte) & (1<<count - 1) << inValue
			done += count
		}
		switch m := v.Field(f.index); {
		case m.CanInt():
			m.SetInt(int64(x) << (64 - f.width) >> (64 - f.width))
		case m.CanUint():
			m.SetUint(x)
		default:
			m.SetBool(x != 0)
		}
	}
	return src[l.size:], nil
}

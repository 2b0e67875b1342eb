// Package value copies, compares and measures Go values of any type, looking
// only at what a serialization library can see of them.
package value

import (
	"reflect"
	"sync"
)

var fieldCache sync.Map // reflect.Type to []reflect.StructField

// Fields returns the exported fields of a struct and the structs that it
// embeds. A struct with none, such as time.Time, is treated as one piece.
func Fields(t reflect.Type) []reflect.StructField {
	if fields, ok := fieldCache.Load(t); ok {
		return fields.([]reflect.StructField)
	}
	var fields []reflect.StructField
	for f := range t.Fields() {
		inner := f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if f.IsExported() || f.Anonymous && inner.Kind() == reflect.Struct {
			fields = append(fields, f)
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

// Copy sets dst, which is zero, to src. Their types are the same or mirror each
// other. Wherever they are the same, the two share memory afterwards.
func Copy(dst, src reflect.Value) {
	if dst.CanSet() && src.CanInterface() && src.Type().AssignableTo(dst.Type()) {
		dst.Set(src)
		return
	}
	if src.IsZero() {
		return
	}
	switch dst.Kind() {
	case reflect.Struct:
		from := Fields(src.Type())
		for i, f := range Fields(dst.Type()) {
			Copy(dst.Field(f.Index[0]), src.Field(from[i].Index[0]))
		}
	case reflect.Pointer:
		if dst.CanSet() {
			dst.Set(reflect.New(dst.Type().Elem()))
			Copy(dst.Elem(), src.Elem())
		}
	case reflect.Slice:
		dst.Set(reflect.MakeSlice(dst.Type(), src.Len(), src.Len()))
		fallthrough
	case reflect.Array:
		for i := range src.Len() {
			Copy(dst.Index(i), src.Index(i))
		}
	case reflect.Map:
		dst.Set(reflect.MakeMapWithSize(dst.Type(), src.Len()))
		for key, elem := range src.Seq2() {
			dst.SetMapIndex(As(dst.Type().Key(), key), As(dst.Type().Elem(), elem))
		}
	default:
		if src.CanConvert(dst.Type()) {
			dst.Set(src.Convert(dst.Type()))
		}
	}
}

// As returns an addressable Copy of src with the type t.
func As(t reflect.Type, src reflect.Value) reflect.Value {
	dst := reflect.New(t).Elem()
	Copy(dst, src)
	return dst
}

// Walk calls visit for v and everything inside it, until visit returns false.
// It reports whether it reached the end.
func Walk(v reflect.Value, visit func(reflect.Value) bool) bool {
	if !v.IsValid() {
		return true
	}
	if !visit(v) {
		return false
	}
	more := true
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		more = Walk(v.Elem(), visit)
	case reflect.Struct:
		for _, f := range Fields(v.Type()) {
			more = more && Walk(v.Field(f.Index[0]), visit)
		}
	case reflect.Slice, reflect.Array:
		for i := 0; more && i < v.Len(); i++ {
			more = Walk(v.Index(i), visit)
		}
	case reflect.Map:
		for key, elem := range v.Seq2() {
			more = more && Walk(key, visit) && Walk(elem, visit)
		}
	}
	return more
}

// Size returns the bytes of v and of all that it points to, without spare
// capacity or the empty slots of maps.
func Size(v reflect.Value) int {
	size := int(v.Type().Size())
	Walk(v, func(v reflect.Value) bool {
		switch v.Kind() {
		case reflect.String:
			size += v.Len()
		case reflect.Slice:
			size += v.Len() * int(v.Type().Elem().Size())
		case reflect.Map:
			size += v.Len() * int(v.Type().Key().Size()+v.Type().Elem().Size())
		case reflect.Pointer, reflect.Interface:
			if !v.IsNil() {
				size += int(v.Elem().Type().Size())
			}
		}
		return true
	})
	return size
}

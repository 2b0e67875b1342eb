package packets

import (
	"encoding/binary"
	"reflect"
	"strings"
)

// reference returns the bytes that every library must write for a message. It
// works from the Go type alone, and reads no tag.
func reference(message any) []byte {
	if m, ok := message.(*mixed); ok {
		message = m.active()
	}
	return appendReference(nil, reflect.ValueOf(message).Elem())
}

func appendReference(dst []byte, v reflect.Value) []byte {
	le := binary.LittleEndian
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if !strings.HasSuffix(field.Name, "Len") {
				dst = appendReference(dst, value)
			}
		}
		return dst
	case reflect.String:
		return append(le.AppendUint16(dst, uint16(v.Len())), v.String()...)
	case reflect.Slice:
		if data, ok := v.Interface().([]byte); ok {
			return append(le.AppendUint32(dst, uint32(len(data))), data...)
		}
		dst = le.AppendUint16(dst, uint16(v.Len()))
		for i := range v.Len() {
			dst = appendReference(dst, v.Index(i))
		}
		return dst
	}
	dst, err := binary.Append(dst, le, v.Interface())
	if err != nil {
		panic(err) // a message has a field of a new kind
	}
	return dst
}

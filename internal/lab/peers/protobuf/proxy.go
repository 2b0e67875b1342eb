package protobuf

import (
	"reflect"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/taut/taut/internal/lab/value"
)

// A proxy converts between a subject and its message, by the rules of the
// command generate.
type proxy struct{ protoreflect.MessageType }

func (p proxy) New() any { return p.MessageType.New().Interface() }

func (p proxy) From(subject any) (any, error) {
	m := p.MessageType.New()
	var w writer
	w.message(m, reflect.ValueOf(subject))
	return m.Interface(), w.err
}

func (proxy) To(subject, from any) {
	readMessage(reflect.ValueOf(subject), from.(proto.Message).ProtoReflect())
}

// parts calls do for each field of a message, with the part of v that it holds.
func parts(v reflect.Value, m protoreflect.Message, do func(reflect.Value, protoreflect.FieldDescriptor)) {
	fields := m.Descriptor().Fields()
	if v.Kind() != reflect.Struct {
		do(v, fields.Get(0))
		return
	}
	for i, f := range value.Fields(v.Type()) {
		do(v.Field(f.Index[0]), fields.Get(i))
	}
}

type writer struct{ err error }

func (w *writer) message(m protoreflect.Message, v reflect.Value) {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	if !v.IsValid() {
		return
	}
	switch known := m.Interface().(type) {
	case *timestamppb.Timestamp:
		proto.Merge(known, timestamppb.New(v.Interface().(time.Time)))
	case *structpb.Value:
		if held, err := structpb.NewValue(v.Interface()); err != nil {
			w.err = err
		} else {
			known.Kind = held.Kind
		}
	default:
		parts(v, m, func(v reflect.Value, field protoreflect.FieldDescriptor) { w.field(m, field, v) })
	}
}

func (w *writer) field(m protoreflect.Message, field protoreflect.FieldDescriptor, v reflect.Value) {
	switch {
	case v.IsZero():
	case field.IsMap():
		entries := m.Mutable(field).Map()
		for key, elem := range v.Seq2() {
			entries.Set(w.single(field.MapKey().Default(), key).MapKey(), w.single(entries.NewValue(), elem))
		}
	case field.IsList():
		list := m.Mutable(field).List()
		for i := range v.Len() {
			list.Append(w.single(list.NewElement(), v.Index(i)))
		}
	default:
		m.Set(field, w.single(m.NewField(field), v))
	}
}

// single returns v as a value of the same kind as blank.
func (w *writer) single(blank protoreflect.Value, v reflect.Value) protoreflect.Value {
	switch kind := blank.Interface().(type) {
	case protoreflect.Message:
		w.message(kind, v)
		return blank
	case []byte:
		return protoreflect.ValueOfBytes(value.As(v.Type(), v).Bytes())
	default:
		return protoreflect.ValueOf(reflect.Indirect(v).Convert(reflect.TypeOf(kind)).Interface())
	}
}

func readMessage(v reflect.Value, m protoreflect.Message) {
	for v.Kind() == reflect.Pointer {
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = v.Elem()
	}
	switch known := m.Interface().(type) {
	case *timestamppb.Timestamp:
		v.Set(reflect.ValueOf(known.AsTime()))
	case *structpb.Value:
		v.Set(reflect.ValueOf(new(known.AsInterface())).Elem())
	default:
		parts(v, m, func(v reflect.Value, field protoreflect.FieldDescriptor) { readField(v, m, field) })
	}
}

func readField(v reflect.Value, m protoreflect.Message, field protoreflect.FieldDescriptor) {
	switch t := v.Type(); {
	case !m.Has(field):
	case field.IsMap():
		v.Set(reflect.MakeMap(t))
		for key, elem := range m.Get(field).Map().Range {
			v.SetMapIndex(readSingle(t.Key(), key.Value()), readSingle(t.Elem(), elem))
		}
	case field.IsList():
		list := m.Get(field).List()
		if t.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(t, list.Len(), list.Len()))
		}
		for i := range min(list.Len(), v.Len()) {
			v.Index(i).Set(readSingle(t.Elem(), list.Get(i)))
		}
	default:
		v.Set(readSingle(t, m.Get(field)))
	}
}

func readSingle(t reflect.Type, from protoreflect.Value) reflect.Value {
	m, ok := from.Interface().(protoreflect.Message)
	if !ok && t.Kind() == reflect.Pointer {
		p := reflect.New(t.Elem())
		p.Elem().Set(readSingle(t.Elem(), from))
		return p
	} else if !ok {
		return reflect.ValueOf(from.Interface()).Convert(t)
	}
	v := reflect.New(t).Elem()
	readMessage(v, m)
	return v
}

package main

import (
	"fmt"
	"reflect"
	"strconv"

	pb "google.golang.org/protobuf/types/descriptorpb"

	"github.com/taut/taut/internal/schema"
)

var scalars = map[reflect.Kind]pb.FieldDescriptorProto_Type{
	reflect.Bool:    pb.FieldDescriptorProto_TYPE_BOOL,
	reflect.Int:     pb.FieldDescriptorProto_TYPE_SINT64,
	reflect.Int8:    pb.FieldDescriptorProto_TYPE_SINT32,
	reflect.Int16:   pb.FieldDescriptorProto_TYPE_SINT32,
	reflect.Int32:   pb.FieldDescriptorProto_TYPE_SINT32,
	reflect.Int64:   pb.FieldDescriptorProto_TYPE_SINT64,
	reflect.Uint:    pb.FieldDescriptorProto_TYPE_UINT64,
	reflect.Uint8:   pb.FieldDescriptorProto_TYPE_UINT32,
	reflect.Uint16:  pb.FieldDescriptorProto_TYPE_UINT32,
	reflect.Uint32:  pb.FieldDescriptorProto_TYPE_UINT32,
	reflect.Uint64:  pb.FieldDescriptorProto_TYPE_UINT64,
	reflect.Float32: pb.FieldDescriptorProto_TYPE_FLOAT,
	reflect.Float64: pb.FieldDescriptorProto_TYPE_DOUBLE,
	reflect.String:  pb.FieldDescriptorProto_TYPE_STRING,
}

// A describer adds messages for Go types to a file.
type describer struct {
	file     *pb.FileDescriptorProto
	messages map[schema.Type]string
	err      error
}

// message returns the full name of the message for t.
func (d *describer) message(t schema.Type) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case t.Kind() == reflect.Interface:
		return ".google.protobuf.Value"
	case t.PkgPath() == "time" && t.Name() == "Time":
		return ".google.protobuf.Timestamp"
	case d.messages[t] != "":
		return d.messages[t]
	}
	name := "Proto" + t.Name()
	if t.PkgPath() != d.file.Options.GetGoPackage() {
		name = "Proto" + strconv.Itoa(len(d.messages))
	}
	m := &pb.DescriptorProto{Name: &name}
	d.file.MessageType = append(d.file.MessageType, m)
	full := "." + d.file.GetPackage() + "." + name
	d.messages[t] = full

	switch t.Kind() {
	case reflect.Struct:
		for _, f := range t.Fields() {
			if f.Exported || f.Embedded {
				d.addField(m, full, f.Type)
			}
		}
		if len(m.Field) == 0 && len(t.Fields()) > 0 {
			d.refuse(t)
		}
	case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.Uintptr, reflect.UnsafePointer:
		d.refuse(t)
	default:
		d.addField(m, full, t)
	}
	return full
}

func (d *describer) refuse(t schema.Type) {
	d.err = fmt.Errorf("no form in Protocol Buffers for %s", t)
}

func (d *describer) addField(m *pb.DescriptorProto, fullName string, t schema.Type) {
	number := len(m.Field) + 1
	field := newField("f"+strconv.Itoa(number), number)
	m.Field = append(m.Field, field)
	switch {
	case t.Kind() == reflect.Map:
		entry := &pb.DescriptorProto{
			Name:    new("F" + strconv.Itoa(number) + "Entry"),
			Field:   []*pb.FieldDescriptorProto{d.typed(newField("key", 1), t.Key()), d.typed(newField("value", 2), t.Elem())},
			Options: &pb.MessageOptions{MapEntry: new(true)},
		}
		m.NestedType = append(m.NestedType, entry)
		field.Label, field.Type = pb.FieldDescriptorProto_LABEL_REPEATED.Enum(), pb.FieldDescriptorProto_TYPE_MESSAGE.Enum()
		field.TypeName = new(fullName + "." + entry.GetName())
	case isList(t) && !isBytes(t):
		d.typed(field, t.Elem()).Label = pb.FieldDescriptorProto_LABEL_REPEATED.Enum()
	case t.Kind() == reflect.Pointer && scalars[t.Elem().Kind()] != 0:
		// An optional field is described as the only member of a oneof.
		d.typed(field, t.Elem())
		field.Proto3Optional, field.OneofIndex = new(true), new(int32(len(m.OneofDecl)))
		m.OneofDecl = append(m.OneofDecl, &pb.OneofDescriptorProto{Name: new("_" + field.GetName())})
	default:
		d.typed(field, t)
	}
}

func newField(name string, number int) *pb.FieldDescriptorProto {
	return &pb.FieldDescriptorProto{Name: &name, Number: new(int32(number)), Label: pb.FieldDescriptorProto_LABEL_OPTIONAL.Enum()}
}

// typed makes field hold a single t.
func (d *describer) typed(field *pb.FieldDescriptorProto, t schema.Type) *pb.FieldDescriptorProto {
	if scalar, ok := scalars[t.Kind()]; ok {
		field.Type = &scalar
	} else if isBytes(t) {
		field.Type = pb.FieldDescriptorProto_TYPE_BYTES.Enum()
	} else {
		field.Type, field.TypeName = pb.FieldDescriptorProto_TYPE_MESSAGE.Enum(), new(d.message(t))
	}
	return field
}

func isList(t schema.Type) bool  { return t.Kind() == reflect.Slice || t.Kind() == reflect.Array }
func isBytes(t schema.Type) bool { return isList(t) && t.Elem().Kind() == reflect.Uint8 }

package schema

import "reflect"

// Of returns the Type for t.
func Of(t reflect.Type) Type { return reflected{t} }

// Reflect returns the type behind a Type that came from Of.
func Reflect(t Type) reflect.Type {
	if v, ok := t.(unflattened); ok {
		return v.t
	}
	return t.(reflected).t
}

// reflected does not embed its reflect.Type: that would make Method reachable
// and keep every exported method of the user's program in the binary.
type reflected struct{ t reflect.Type }

func (r reflected) Kind() reflect.Kind { return r.t.Kind() }
func (r reflected) String() string     { return r.t.String() }
func (r reflected) Name() string       { return r.t.Name() }
func (r reflected) PkgPath() string    { return r.t.PkgPath() }
func (r reflected) Elem() Type         { return reflected{r.t.Elem()} }
func (r reflected) Key() Type          { return reflected{r.t.Key()} }
func (r reflected) Len() int           { return r.t.Len() }

func (r reflected) Fields() []Field {
	fields := make([]Field, r.t.NumField())
	for i := range fields {
		f := r.t.Field(i)
		fields[i] = Field{Name: f.Name, Type: reflected{f.Type}, Tag: f.Tag, Exported: f.IsExported(), Embedded: f.Anonymous}
	}
	return fields
}

func (r reflected) Receiver(iface reflect.Type) Receiver {
	switch {
	case r.t.Implements(iface):
		return ValueReceiver
	case reflect.PointerTo(r.t).Implements(iface):
		return PointerReceiver
	}
	return NoReceiver
}

// Unflattened returns the struct t as if each embedded field whose type isWhole
// reports were an ordinary one, at any depth of embedding.
func Unflattened(t reflect.Type, isWhole func(reflect.Type) bool) Type {
	return unflattened{reflected{t}, &isWhole}
}

type unflattened struct {
	reflected
	isWhole *func(reflect.Type) bool
}

func (u unflattened) Elem() Type { return unflattened{reflected{u.t.Elem()}, u.isWhole} }

func (u unflattened) Fields() []Field {
	fields := u.reflected.Fields()
	for i := range fields {
		switch f := &fields[i]; {
		case !f.Embedded:
		case (*u.isWhole)(Reflect(f.Type)):
			f.Embedded, f.Exported = false, true
		default:
			f.Type = unflattened{f.Type.(reflected), u.isWhole}
		}
	}
	return fields
}

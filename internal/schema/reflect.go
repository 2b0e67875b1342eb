package schema

import "reflect"

// Of returns the Type for t.
func Of(t reflect.Type) Type { return reflected{t} }

// Reflect returns the type behind a Type that came from Of.
func Reflect(t Type) reflect.Type { return t.(reflected).t }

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

// Package packed runs the programs of package program on values in memory. It is
// bitpack's reflection.
//
// There are two ways to run one. A step does any one operation through a cursor,
// and knows every error. The quick loops do the common operations with the
// position in a local. They know no error: at anything unusual they stop, a step
// takes that operation, and they go on after it.
package packed

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
	"github.com/taut/taut/internal/typecache"
)

// Hooks has the methods of a type that codes itself. They take the cursors of
// package bitpack, which imports this one and so fills it in. Each v is a pointer to
// such a type.
var Hooks struct {
	layout.Hooks
	Marshal   func(v any, w *bittoken.Writer) error
	Unmarshal func(v any, r *bittoken.Reader) error
}

// A Layout codes one Go type. It makes each program when that is first needed,
// and is safe for concurrent use.
type Layout struct {
	Root      *Node        // nil if there is a TypeFault
	TypeFault *fault.Fault // why the type cannot be coded
	TakesRest bool
	CallsUser bool // it has a type that codes itself, or a checksum of the user's

	// Generated is set once the type's generated code has registered, if that is current.
	Generated atomic.Pointer[Generated]

	name     string
	linking  sync.Mutex
	nodes    nodes
	programs [8]atomic.Pointer[routine] // by program.Options
}

// A Setting is where a value stands, which decides what order it inherits.
type Setting uint8

const (
	Message   Setting = iota // on its own
	WithinLSB                // in a hook, or on a cursor of the user's
	WithinMSB
	Settings // how many there are
)

var layouts [Settings]typecache.Cache[Layout]

// For returns the Layout of t.
func For(t reflect.Type, s Setting) *Layout {
	if l := layouts[s].Load(t); l != nil {
		return l
	}
	describe := layout.Within
	if s == Message {
		describe = layout.Of
	}
	l := &Layout{name: schema.RootName(t), nodes: nodes{}}
	root, f := describe(schema.Of(t), s == WithinMSB, Hooks.Hooks)
	if l.TypeFault = f; f == nil {
		l.Root, l.TakesRest = l.nodes.link(root), root.TakesRest()
		l.CallsUser = root.CallsUser()
	}
	if l = layouts[s].Store(t, l); s == Message {
		l.adopt(t)
	}
	return l
}

// Public returns f, which may be nil, as an error about a value of the type.
func (l *Layout) Public(f *fault.Fault) error {
	if f == nil {
		return nil // without a call
	}
	return f.Public("bitpack", l.name)
}

// NilPointer is the fault of an argument that points to no value.
func NilPointer() *fault.Fault {
	return fault.Unsupported("the pointer is nil: pass the address of a value")
}

func (l *Layout) program(o program.Options) *routine {
	cached := &l.programs[bit(o.Encode)|bit(o.Anywhere)<<1|bit(o.MeasureFirst)<<2]
	if r := cached.Load(); r != nil {
		return r
	}
	l.linking.Lock()
	defer l.linking.Unlock()
	if cached.Load() == nil {
		cached.Store(l.link(program.Lower(l.Root.Node, o), o.Encode))
	}
	return cached.Load()
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

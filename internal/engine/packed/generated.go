package packed

import (
	"reflect"
	"sync"

	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/layout"
)

// Generated is the code that taut gen wrote for a whole message. Its functions
// work as the methods of a Code do, and must not be given a nil v.
type Generated struct {
	Fingerprint string
	Append      func(dst []byte, v memory.Pointer, o *options.Set) ([]byte, error)
	Decode      func(src []byte, v memory.Pointer, o *options.Set) (int, error)
}

var registry struct {
	sync.Mutex
	code map[reflect.Type]*Generated

	// fingerprint is set by Register, so that a program with no generated code does
	// not link it.
	fingerprint func(*layout.Node) string
}

// Register makes g code the type t from now on, if it is current. The type is not
// described until it is used, so this costs a program's start little.
func Register(t reflect.Type, g *Generated) {
	registry.Lock()
	if registry.code == nil {
		registry.code, registry.fingerprint = map[reflect.Type]*Generated{}, layout.Fingerprint
	}
	registry.code[t] = g
	registry.Unlock()
	if l := layouts[Message].Load(t); l != nil {
		l.adopt(t)
	}
}

func (l *Layout) adopt(t reflect.Type) {
	registry.Lock()
	defer registry.Unlock()
	if g := registry.code[t]; g != nil && l.Root != nil && g.Fingerprint == registry.fingerprint(l.Root.Node) {
		l.Generated.Store(g)
	}
}

// AllowsGenerated reports whether generated code may stand in for c, which was made
// for the options o. That code counts no memory, and no nesting but recursion.
func (c *Code) AllowsGenerated(o *options.Set) bool { return !c.stepwise && o.MaxMemory == 0 }

// DecodeBest is Decode, by generated code if there is any. v must not be nil.
func (c *Code) DecodeBest(src []byte, v memory.Pointer, o *options.Set) (int, error) {
	if g := c.routine.layout.Generated.Load(); g != nil && c.AllowsGenerated(o) {
		return g.Decode(src, v, memory.Lend(o))
	}
	return c.Decode(src, v, o)
}

// AppendBest is Append, by generated code if there is any. v must not be nil.
func (c *Code) AppendBest(dst []byte, v memory.Pointer, o *options.Set) ([]byte, error) {
	if g := c.routine.layout.Generated.Load(); g != nil && c.AllowsGenerated(o) {
		return g.Append(dst, v, memory.Lend(o))
	}
	return c.Append(dst, v, o)
}

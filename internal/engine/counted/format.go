// Package counted walks the engine's plans for the binary formats, whose
// containers start with a count. What differs between them is a Format.
package counted

import (
	"strconv"
	"strings"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// A Format joins a format's bytes to its Go types and hooks. A function is nil
// where the Dialect has no such type or hook.
type Format struct {
	Syntax  *head.Syntax
	Dialect *model.Dialect

	SortsMembers bool // Deterministic orders a struct's keys as it does a map's

	// Each of these is given a pointer to the value.
	Marshal      func(v any) ([]byte, error)
	Unmarshal    func(v any, data []byte) error
	ExtNumber    func(v any) int8
	TagNumber    func(v any) uint64
	AppendBigInt func(dst []byte, v any) []byte
	SetBigInt    func(v any, number head.Token) *fault.Fault

	// These make the format's public types, for a value decoded into any.
	NewExt    func(Ext) any
	NewTag    func(Tag) any
	NewSimple func(uint8) any

	planner    engine.Planner
	reflecting *engine.Planner // the same, without generated code
}

// Ext is the underlying type of each format's Ext.
type Ext = struct {
	Type int8
	Data []byte
}

// Tag is the underlying type of cbor.Tag.
type Tag = struct {
	Number  uint64
	Content any
}

var formats = map[string]*Format{}

// Register finishes f and returns it. A public package calls it as it is
// initialized.
func Register(f *Format) *Format {
	f.planner.Dialect, f.planner.EncodeKey, f.planner.Prepare = f.Dialect, f.EncodeKey, f.compileProgram
	f.reflecting = f.planner.Derive(f.Dialect)
	formats[f.Dialect.Name] = f
	return f
}

// Named returns the Format of the public package name, which the caller must
// import. It spares that package from exporting it.
func Named(name string) *Format { return formats[name] }

// EncodeKey returns the key of m as it is written.
func (f *Format) EncodeKey(m *model.Member) []byte {
	if m.IntKey {
		n, _ := strconv.ParseInt(m.Key, 10, 64)
		return f.Syntax.AppendInt(nil, n)
	}
	return f.Syntax.AppendString(nil, m.Key)
}

// maxHops bounds the steps from an interface to a pointer to an interface, which
// can form a cycle that has no container for MaxDepth to count.
const maxHops = 10_000

// Natives returns the types that every binary format knows by name, with those
// that the public package pkg adds.
func Natives(pkg string, own map[string]model.Form) map[string]model.Form {
	prefix := "github.com/taut/taut/" + pkg + "."
	natives := map[string]model.Form{"time.Time": model.Time, prefix + "RawMessage": model.Raw}
	for name, form := range own {
		if !strings.Contains(name, ".") {
			name = prefix + name
		}
		natives[name] = form
	}
	return natives
}

// scalars names, for package head, the forms up to String.
var scalars = [...]head.Scalar{
	model.Bool: head.Bools, model.String: head.Strings,
	model.Int8: head.Signeds + 1, model.Int16: head.Signeds + 2, model.Int32: head.Signeds + 4, model.Int64: head.Signeds + 8,
	model.Uint8: head.Unsigneds + 1, model.Uint16: head.Unsigneds + 2, model.Uint32: head.Unsigneds + 4, model.Uint64: head.Unsigneds + 8,
	model.Float32: head.Floats + 4, model.Float64: head.Floats + 8,
}

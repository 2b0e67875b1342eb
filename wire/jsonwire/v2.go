package jsonwire

import "github.com/taut/taut/internal/engine/delimited"

// NewerRules says whether encoding/json has the rules that came with Go 1.27.
const NewerRules = delimited.JSONv2

// Reflects reports whether those rules may change how the type that v points at is
// coded. Its methods must then leave the work to AppendReflected and DecodeReflected.
func Reflects(v any) bool { return delimited.ChangesInV2(v) }

// AppendReflected is the Append method of the type root, by reflection.
func AppendReflected(dst []byte, v any, root string) ([]byte, error) {
	var e Encoder
	b, f := AppendAny(e.Start(dst), v, MaxDepth)
	return e.Finish(dst, b, f, root)
}

// DecodeReflected is the Decode method of the type root, by reflection.
func DecodeReflected(src []byte, v any, root string) (n int, err error) {
	d := Start(src)
	d.Any(v)
	return d.Finish(root)
}

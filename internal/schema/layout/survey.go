package layout
// TEMPORARY
import "github.com/taut/taut/internal/schema"
type Context uint8
const (AsMessage Context = iota; InHook; AsDeclared)
type FieldFault struct{ Struct schema.Type; Index int; Why string }
type Report struct{ Faults []FieldFault; Structs, Hooked []schema.Type }
func Survey(t schema.Type, c Context, h Hooks) (r Report) { return }

package counted

import (
	"unsafe"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
)

// root is outermost for a stream.
func (d *Decoder) root(p *engine.Plan, ptr unsafe.Pointer) *fault.Fault {
	return d.outermost(p, memory.Of((*struct{})(ptr)))
}

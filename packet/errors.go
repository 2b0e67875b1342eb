package packet

import (
	"fmt"

	"github.com/taut/taut/internal/fault"
)

// newError returns a *taut.Error. A writer has no input, and passes fault.NoOffset.
func newError(sentinel error, offset int64, format string, args ...any) error {
	f := fault.Fault{Err: sentinel, Offset: offset, Why: fmt.Sprintf(format, args...)}
	return f.Public("packet", "")
}

package gen

// TEMPORARY
import "github.com/taut/taut/internal/schema"

func Fingerprint(format string, t schema.Type) (string, bool) { return "", false }

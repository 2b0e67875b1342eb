package gen

import "github.com/taut/taut/internal/schema"

// Fingerprint returns what generated code for t would now register in a format, and
// false if that format cannot code t.
func Fingerprint(format string, t schema.Type) (string, bool) {
	for _, b := range backends {
		if b.Format == format {
			return b.Fingerprint(t)
		}
	}
	return "", false
}

//go:build !purego

package scan

import "testing"

func TestCopyWithoutAVX2(t *testing.T) {
	defer func(had bool) { hasAVX2 = had }(hasAVX2)
	hasAVX2 = false
	checkCopy(t, Copy)
}

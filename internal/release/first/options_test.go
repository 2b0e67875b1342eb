package first

import (
	"testing"

	"github.com/taut/taut"
)

// A type can be comparable and still panic in ==, or differ from its twin.
func TestEqualOptionsGiveEqualConfigs(t *testing.T) {
	options := func() []taut.Option {
		return []taut.Option{{}, taut.Borrow(), taut.Strict(), taut.Deterministic(), taut.NilAsEmpty(), taut.Tags("a", "b"), taut.MaxDepth(3), taut.MaxBytes(9)}
	}
	twins := options()
	for i, option := range options() {
		if option != twins[i] {
			t.Errorf("option %d differs from its twin", i)
		}
		for format, with := range formats {
			if with(option) != with(twins[i]) {
				t.Errorf("%s: the Config of option %d differs from its twin", format, i)
			}
		}
	}
}

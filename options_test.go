package taut_test

import (
	"slices"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/options"
)

func TestLastOptionOfAKindWins(t *testing.T) {
	s := options.Resolve([]taut.Option{taut.MaxDepth(3), taut.Tags("a"), {}, taut.MaxDepth(5), taut.Tags("b", "c"), taut.MaxBytes(9), taut.MaxBytes(0)})
	if keys := s.Tags.Keys(nil); s.MaxDepth() != 5 || s.MaxBytes() != 1<<30 || !slices.Equal(keys, []string{"b", "c"}) {
		t.Errorf("got depth %d, bytes %d, tags %q", s.MaxDepth(), s.MaxBytes(), keys)
	}
}

func TestEmptyTagsReadsNoTag(t *testing.T) {
	if keys := options.Resolve([]taut.Option{taut.Tags()}).Tags.Keys([]string{"json"}); len(keys) != 0 {
		t.Errorf("got %q", keys)
	}
}

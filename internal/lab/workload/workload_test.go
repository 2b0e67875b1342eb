package workload

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestValuesFollowTheSeed(t *testing.T) {
	for name, newValue := range map[string]func(uint64) any{
		"small":    func(seed uint64) any { return NewSmall(seed) },
		"records":  func(seed uint64) any { return NewRecords(seed) },
		"nested":   func(seed uint64) any { return NewNested(seed, 1) },
		"dynamic":  func(seed uint64) any { return NewDynamic(seed, 1) },
		"flat":     func(seed uint64) any { return NewFlat(seed) },
		"large":    func(seed uint64) any { return NewLarge(seed) },
		"untyped":  NewUntyped,
		"text":     NewTextDocument,
		"integers": NewIntegerDocument,
		"floats":   NewFloatDocument,
	} {
		if !reflect.DeepEqual(newValue(1), newValue(1)) {
			t.Errorf("%s: one seed gave two values", name)
		}
		if reflect.DeepEqual(newValue(1), newValue(2)) {
			t.Errorf("%s: two seeds gave one value", name)
		}
	}
}

func TestUntypedHoldsTheRecords(t *testing.T) {
	text, err := json.Marshal(NewUntyped(1))
	if err != nil {
		t.Fatal(err)
	}
	var got Records
	if err := json.Unmarshal(text, &got); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got, NewRecords(1)) {
		t.Error("the untyped value differs from the records")
	}
}

func TestEachLevelHasThreeChildren(t *testing.T) {
	var count func(n *Nested) int
	count = func(n *Nested) int {
		total := 1
		for _, child := range n.Children {
			total += count(child)
		}
		return total
	}
	for depth, want := range []int{1, 4, 13, 40} {
		if got := count(new(NewNested(1, depth))); got != want {
			t.Errorf("depth %d: %d nodes, want %d", depth, got, want)
		}
	}
}

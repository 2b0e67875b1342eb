package customtest

import (
	"errors"
	"strconv"
	"testing"

	"github.com/taut/taut"
)

type record[K comparable, V any] struct {
	B     int
	Extra map[K]V `taut:",unknown" json:"-" msgpack:"extra,inline" cbor:"x" codec:"x"`
	D     int     `json:",omitempty"`
}

type open = record[string, int8]

func TestUnknownMembersAreKeptAndWrittenAfterTheFields(t *testing.T) {
	each(t, func(r run) {
		codes(r, open{B: 1}, object{"B", 1})
		codes(r, open{B: 1, Extra: map[string]int8{"Extra": 2}, D: 3}, object{"B", 1, "D", 3, "Extra", 2})
		codes(r, other{map[string]any{"k": []any{"v"}}}, object{"k", list{"v"}})
		reads(r, object{"A", 1, "B", 2, "C", 3, "A", 4}, open{B: 2, Extra: map[string]int8{"A": 4, "C": 3}})
		refusesToRead[open](r, object{"A", 300}, taut.ErrFieldOverflow, `Extra["A"]`)

		sorted := object{"B", 2, "A", 1, "C", 3}
		if r.name == "cbor" {
			sorted = object{"A", 1, "B", 2, "C", 3}
		}
		codes(r.plus(taut.Deterministic()), open{B: 2, Extra: map[string]int8{"C": 3, "A": 1}}, sorted)
		for _, careful := range []taut.Option{taut.Strict(), taut.Exact()} {
			if _, err := decode[open](r.plus(careful), r.document(nil, object{"A", 1, "A", 2})); !errors.Is(err, taut.ErrMismatch) {
				r.Errorf("a repeated key gives %v", err)
			}
		}
	})
}

func TestUnknownMembersMayBeInAnEmbeddedStructAndBeConverted(t *testing.T) {
	type Rest struct {
		M map[string]point `taut:",unknown"`
	}
	type outer struct {
		*Rest
		N int
	}
	each(t, func(r run) {
		codes(r, outer{N: 1}, object{"N", 1})
		codes(r, outer{&Rest{map[string]point{"p": {1, 2}}}, 1}, object{"N", 1, "p", "1 2"})
	}, pointAsText)
}

func TestAKeyThatTheMapCannotHoldExactlyIsRefused(t *testing.T) {
	each(t, func(r run) {
		codes(r, record[int8, int]{Extra: map[int8]int{-7: 1}}, object{"B", 0, -7, 1})
		for _, key := range []any{"x", "07", 300} {
			_, err := decode[record[int8, int]](r, r.document(nil, object{key, 1}))
			if !errors.Is(err, taut.ErrMismatch) {
				r.Errorf("the key %v gives %v", key, err)
			}
		}
	})
	eachBinary(t, func(r run) {
		for _, key := range []any{7, []byte("k"), true, 1.5, nil, list{}} {
			refusesToRead[open](r, object{key, 1}, taut.ErrMismatch, "Extra")
		}
		for _, key := range []any{"k", int64(-7), uint64(1 << 63), true, 1.5, nil} {
			codes(r, record[any, int]{Extra: map[any]int{key: 1}}, object{"B", 0, key, 1})
		}
		refusesToRead[record[any, int]](r, object{[]byte("k"), 1}, taut.ErrMismatch, "Extra")
		refusesToRead[record[any, int]](r, object{list{}, 1}, taut.ErrMismatch, "Extra")
	})
}

func TestAnEntryWithAFieldsKeyIsRefused(t *testing.T) {
	each(t, func(r run) {
		refusesToWrite(r, open{Extra: map[string]int8{"B": 1}}, taut.ErrMismatch, `Extra["B"]`)
		refusesToWrite(r, open{Extra: map[string]int8{"D": 1}}, taut.ErrMismatch, `Extra["D"]`)
		if r.isJSON() { // where the field would take it back
			refusesToWrite(r, open{Extra: map[string]int8{"b": 1}}, taut.ErrMismatch, `Extra["b"]`)
		}
	})
}

func TestAFieldThatCannotTakeUnknownMembersIsRefused(t *testing.T) {
	type notMap struct {
		M []int `taut:",unknown"`
	}
	type two struct {
		M, N map[string]int `taut:",unknown"`
	}
	type positional struct {
		_ struct{}       `codec:",toarray"`
		M map[string]int `taut:",unknown"`
	}
	each(t, func(r run) {
		refusesToWrite(r, notMap{}, taut.ErrUnsupportedType, "M")
		refusesToWrite(r, two{}, taut.ErrUnsupportedType, "M")
		if !r.isJSON() {
			refusesToWrite(r, positional{}, taut.ErrUnsupportedType, "M")
		}
	})
}

func TestUnknownMembersShareNothingWithTheInputAndCountTowardsMaxMemory(t *testing.T) {
	many := map[string]int{}
	for i := range 10_000 {
		many[strconv.Itoa(i)] = 1
	}
	each(t, func(r run) {
		src := r.document(nil, object{"key", "value"})
		v, _ := decode[other](r, src)
		if clear(src); v.Rest["key"] != "value" {
			r.Errorf("got %q", v.Rest)
		}
		if err := r.with(taut.MaxMemory(64<<10)).Unmarshal(r.document(nil, many), new(open)); !errors.Is(err, taut.ErrLimit) {
			r.Errorf("got %v, want ErrLimit", err)
		}
	})
}

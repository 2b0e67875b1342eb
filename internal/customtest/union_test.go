package customtest

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut"
)

type shape interface{ isShape() }

type (
	circle struct{ R int8 }
	square struct{ Side int }
	group  struct{ Parts []shape }
	label  string
	named  struct {
		N    int
		Type string `json:"type,omitempty"`
	}
	other struct {
		Rest map[string]any `taut:",unknown"`
	}
	opaque []byte
)

func (circle) isShape()  {}
func (*square) isShape() {}
func (group) isShape()   {}
func (label) isShape()   {}
func (named) isShape()   {}
func (other) isShape()   {}
func (opaque) isShape()  {}
func (point) isShape()   {}

var cases = map[any]any{"circle": circle{}, "square": (*square)(nil), "group": group{}, "named": named{}}

var (
	beside   = taut.Switch[shape](taut.Union{Key: "type", Cases: cases})
	adjacent = taut.Switch[shape](taut.Union{Key: "type", Content: "data", Cases: cases})
	around   = taut.Switch[shape](taut.Union{Cases: cases})
)

func TestTheThreeFormsOfAUnion(t *testing.T) {
	v := []shape{circle{1}, &square{2}, nil, group{[]shape{circle{3}}}}
	each(t, func(r run) {
		codes(r.plus(beside), v, list{
			object{"type", "circle", "R", 1}, object{"type", "square", "Side", 2}, nil,
			object{"type", "group", "Parts", list{object{"type", "circle", "R", 3}}},
		})
		codes(r.plus(adjacent), v, list{
			object{"type", "circle", "data", object{"R", 1}}, object{"type", "square", "data", object{"Side", 2}}, nil,
			object{"type", "group", "data", object{"Parts", list{object{"type", "circle", "data", object{"R", 3}}}}},
		})
		codes(r.plus(around), v, list{
			object{"circle", object{"R", 1}}, object{"square", object{"Side", 2}}, nil,
			object{"group", object{"Parts", list{object{"circle", object{"R", 3}}}}},
		})
		writes[shape](r.plus(beside), (*square)(nil), nil)
		codes[shape](r.plus(around, beside), circle{1}, object{"type", "circle", "R", 1})
	})
}

func TestKeysAndNamesMayBeIntegers(t *testing.T) {
	numbered := map[any]any{1: circle{}, int8(-2): label(""), "3": group{}}
	each(t, func(r run) {
		keyed := r.plus(taut.Switch[shape](taut.Union{Key: 0, Content: uint8(7), Cases: numbered}))
		codes(keyed, []shape{circle{1}, label("x")}, list{object{0, 1, 7, object{"R", 1}}, object{0, -2, 7, "x"}})
		refusesToRead[shape](keyed, object{0, 3}, taut.ErrMismatch, "")
		refusesToRead[shape](keyed, object{0, "1"}, taut.ErrMismatch, "")
		codes(r.plus(taut.Switch[shape](taut.Union{Cases: numbered})), []shape{label("x"), group{}}, list{object{-2, "x"}, object{"3", object{"Parts", nil}}})
	})
}

func TestTheKeyMayComeAnywhereButOnlyOnce(t *testing.T) {
	each(t, func(r run) {
		reads[shape](r.plus(beside), object{"x", object{"type", "square"}, "R", 1, "type", "circle", "y", 2}, circle{1})
		reads[shape](r.plus(adjacent), object{"data", object{"Side", 1}, "type", "square"}, &square{1})
		reads[shape](r.plus(adjacent), object{"type", "square"}, &square{})
		for _, r := range []run{r.plus(beside), r.plus(adjacent)} {
			refusesToRead[[]shape](r, list{object{"R", 1}}, taut.ErrMismatch, "[0]")
			refusesToRead[[]shape](r, list{object{"TYPE", "circle"}}, taut.ErrMismatch, "[0]")
			refusesToRead[[]shape](r, list{object{"type", "circle", "R", 1, "type", "circle"}}, taut.ErrMismatch, "[0]")
			refusesToRead[[]shape](r, list{object{"type", "oval"}}, taut.ErrMismatch, "[0]")
			refusesToRead[[]shape](r, list{object{"type", nil}}, taut.ErrMismatch, "[0]")
			refusesToRead[[]shape](r, list{"circle"}, taut.ErrMismatch, "[0]")
			refusesToRead[[]shape](r.plus(taut.Strict()), list{object{"type", "circle", "x", 1}}, taut.ErrMismatch, "[0]")
		}
		for _, doc := range []object{{}, {"oval", 1}, {"circle", object{}, "square", object{}}} {
			refusesToRead[[]shape](r.plus(around), list{doc}, taut.ErrMismatch, "[0]")
		}
	})
}

func TestAUnionsErrorsKeepTheirPath(t *testing.T) {
	big := object{"R", 300}
	each(t, func(r run) {
		refusesToRead[group](r.plus(beside), object{"Parts", list{object{"R", 300, "type", "circle"}}}, taut.ErrFieldOverflow, "Parts[0].R")
		refusesToRead[group](r.plus(adjacent), object{"Parts", list{object{"type", "circle", "data", big}}}, taut.ErrFieldOverflow, "Parts[0].R")
		refusesToRead[group](r.plus(around), object{"Parts", list{object{"circle", big}}}, taut.ErrFieldOverflow, "Parts[0].R")
		for _, union := range []taut.Option{beside, adjacent, around} {
			refusesToWrite[shape](r.plus(union), group{[]shape{label("")}}, taut.ErrMismatch, "Parts[0]")
			refusesToWrite[shape](r.plus(union), &circle{}, taut.ErrMismatch, "")
		}
	})
}

func TestACasesOwnFieldReceivesTheKey(t *testing.T) {
	type Header struct {
		Type string `json:"type"`
	}
	type framed struct{ *Header }
	each(t, func(r run) {
		codes[shape](r.plus(beside), named{1, "named"}, object{"type", "named", "N", 1})
		writes[shape](r.plus(beside), named{N: 1}, object{"type", "named", "N", 1})
		refusesToRead[shape](r.plus(beside), object{"type", "named", "type", "circle"}, taut.ErrMismatch, "Type")
		codes(r.plus(beside), named{N: 1}, object{"N", 1})

		r = r.plus(taut.Switch[any](taut.Union{Key: "type", Cases: map[any]any{"f": framed{}}}))
		writes[any](r, framed{}, object{"type", "f"})
		codes(r, map[string]any{"k": framed{&Header{"f"}}}, object{"k", object{"type", "f"}})
	})
}

func TestTheKeyIsNoUnknownMember(t *testing.T) {
	each(t, func(r run) {
		codes[shape](r, other{map[string]any{"a": "b"}}, object{"type", "other", "a", "b"})
		refusesToWrite[shape](r, other{map[string]any{"type": "b"}}, taut.ErrMismatch, `Rest["type"]`)
	}, taut.Switch[shape](taut.Union{Key: "type", Cases: map[any]any{"other": other{}}}))
}

func TestDeterministicSortsTheKeyWithTheFieldsInCBOR(t *testing.T) {
	writes[shape](run{t, formats[1], []taut.Option{beside, taut.Deterministic()}}, circle{1}, object{"R", 1, "type", "circle"})
}

func TestACaseMayBeConverted(t *testing.T) {
	type wire struct{ X, Y int }
	asFields := taut.Convert(func(p *point) (wire, error) { return wire{p.x, p.y}, nil }, func(w wire, p *point) error { *p = point{w.X, w.Y}; return nil })
	points := map[any]any{"p": point{}}
	each(t, func(r run) {
		codes[shape](r.plus(asFields, taut.Switch[shape](taut.Union{Key: "t", Cases: points})), point{1, 2}, object{"t", "p", "X", 1, "Y", 2})
		codes[shape](r.plus(pointAsText, taut.Switch[shape](taut.Union{Cases: points})), point{1, 2}, object{"p", "1 2"})
	})
}

func TestDefaultKeepsTheWholeObject(t *testing.T) {
	doc := object{"a", "b", "type", "oval"}
	each(t, func(r run) {
		for _, u := range []taut.Union{{Key: "type"}, {Key: "type", Content: "data"}} {
			u.Cases, u.Default = cases, other{}
			fields := r.plus(taut.Switch[shape](u), taut.Deterministic())
			codes[shape](fields, other{map[string]any{"a": "b", "type": "oval"}}, doc)
			writes[shape](fields, other{}, object{})

			u.Default = opaque(nil)
			raw := r.plus(taut.Switch[shape](u))
			codes[shape](raw, opaque(r.document(nil, doc)), doc)
			for _, r := range []run{fields, raw} {
				reads[shape](r, object{"type", "circle"}, circle{})
				refusesToRead[shape](r, object{"a", "b"}, taut.ErrMismatch, "")
				refusesToRead[shape](r, object{"type", "oval", "type", "circle"}, taut.ErrMismatch, "")
			}
			refusesToWrite[shape](raw, opaque(r.document(nil, doc)[:3]), map[bool]error{false: taut.ErrSyntax, true: taut.ErrInsufficientData}[r.isJSON()], "")
		}
		codes[shape](r.plus(taut.Switch[shape](taut.Union{Cases: cases, Default: &other{}})), &other{map[string]any{"oval": "x"}}, object{"oval", "x"})
	})
}

func TestAUnionThatCannotWorkSaysWhy(t *testing.T) {
	for want, u := range map[string]taut.Union{
		"is listed twice":         {Cases: map[any]any{"a": circle{}, "b": circle{}}},
		"the name 1 is listed":    {Cases: map[any]any{1: circle{}, uint8(1): group{}}},
		"but *customtest.square":  {Cases: map[any]any{"a": square{}}},
		"is nil":                  {Cases: map[any]any{"a": nil}},
		"one is a float64":        {Cases: map[any]any{1.5: circle{}}},
		"must be strings":         {Key: true},
		"needs a Key":             {Content: "data"},
		"give the union a Conten": {Key: "t", Cases: map[any]any{"a": label("")}},
		"its Default must be":     {Key: "t", Cases: map[any]any{"a": group{}}, Default: circle{}},
	} {
		each(t, func(r run) {
			v := shape(label(""))
			if u.Default != nil {
				v = circle{}
			}
			_, err := r.with(r.opts...).Marshal(&v)
			if !errors.Is(err, taut.ErrUnsupportedType) || !strings.Contains(err.Error(), want) {
				r.Errorf("got %v, want %q", err, want)
			}
		}, taut.Switch[shape](u))
	}
}

func TestBincSymbolsMeanWhatTheyDidBeforeTheSearch(t *testing.T) {
	r := run{t, formats[2], []taut.Option{taut.Switch[any](taut.Union{Key: "t", Cases: map[any]any{"c": struct{ A, B, C string }{}}})}}
	define := func(text string) string { return "\xb4\x01\x01" + text }
	const use = "\xb0\x01"
	key := func(text string) string { return string(r.document(nil, text)) }
	src := "\x66" + define("a") + "\x78" + key("A") + use + key("B") + define("c") + key("t") + use + key("C") + use
	got, err := decode[struct {
		_     struct{} `codec:",toarray"`
		First string
		Union any
	}](r, []byte(src))
	if want := (struct{ A, B, C string }{"a", "c", "c"}); err != nil || got.Union != any(want) {
		t.Errorf("got %v, %v; want %v", got.Union, err, want)
	}
}

func TestAUnionReadsCBOROfIndefiniteLength(t *testing.T) {
	// {_ "Parts": [_ {_ "R": 1, "type": (_ "cir", "cle")}], "type": "group"}
	src := unhex("bf6550617274739fbf6152016474797065" + "7f6363697263636c65ff" + "ffff64747970656567726f7570ff")
	got, err := decode[shape](run{t, formats[1], []taut.Option{beside}}, src)
	if want := (group{[]shape{circle{1}}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

// nested returns depth groups around inner, each with its Key last.
func nested(depth int, inner any) any {
	for range depth {
		inner = object{"Parts", list{inner}, "type", "group"}
	}
	return inner
}

func TestDeepUnionsAreReadFromNotes(t *testing.T) {
	var want shape = circle{1}
	for range 200 {
		want = group{[]shape{want}}
	}
	each(t, func(r run) {
		reads(r, nested(200, object{"R", 1, "type", "circle"}), want)
		for _, inner := range []object{{"R", 1}, {"type", "circle", "type", "circle"}} {
			if _, err := decode[shape](r, r.document(nil, nested(200, inner))); !errors.Is(err, taut.ErrMismatch) {
				r.Errorf("%v gives %v", inner, err)
			}
		}
		if err := r.with(beside, taut.MaxDepth(100)).Unmarshal(r.document(nil, nested(200, nil)), new(shape)); !errors.Is(err, taut.ErrLimit) {
			r.Errorf("past MaxDepth: %v", err)
		}
	}, beside)
}

func TestAUnionThatHoldsItselfIsRefusedEarly(t *testing.T) {
	loop := group{make([]shape, 1)}
	loop.Parts[0] = loop
	each(t, func(r run) {
		c, v := r.with(beside), shape(loop)
		var err error
		if n := testing.AllocsPerRun(1, func() { _, err = c.Marshal(&v) }); !errors.Is(err, taut.ErrLimit) || n > 2000 {
			r.Errorf("got %v after %v allocations", err, n)
		}
	})
}

package customtest

import (
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
)

// A point has no exported field, so only a conversion can code it.
type point struct{ x, y int }

var errNegative = errors.New("negative")

func pointText(p *point) (string, error) {
	if p.x < 0 {
		return "", errNegative
	}
	return fmt.Sprint(p.x, " ", p.y), nil
}

func parsePoint(s string, p *point) error {
	if strings.HasPrefix(s, "-") {
		return errNegative
	}
	_, err := fmt.Sscan(s, &p.x, &p.y)
	return err
}

var pointAsText = taut.Convert(pointText, parsePoint)

// A level has hooks, which conversions outrank.
type level uint8

func (level) MarshalText() ([]byte, error) { return []byte("hook"), nil }
func (level) MarshalJSON() ([]byte, error) { return []byte(`"hook"`), nil }
func (*level) UnmarshalText([]byte) error  { return errors.New("the hook was called") }
func (l *level) number() *uint8            { return (*uint8)(l) }

type numbered interface{ number() *uint8 }

func levelPlus(n int) taut.Option {
	return taut.Convert(func(l *level) (int, error) { return int(*l) + n, nil }, func(w int, l *level) error { *l = level(w - n); return nil })
}

func numberedPlus(n int) taut.Option {
	return taut.ConvertAll(
		func(v numbered) (int, error) { return int(*v.number()) + n, nil },
		func(w int, v numbered) error { *v.number() = uint8(w - n); return nil })
}

func TestConversionsReachEveryDepth(t *testing.T) {
	type all struct {
		A point
		B *point
		C []point
		D [1]point
		E map[point]point
		F map[level][]level
	}
	p := point{1, 2}
	each(t, func(r run) {
		codes(r, p, "1 2")
		codes(r, all{p, &p, []point{p}, [1]point{p}, map[point]point{p: {3, 4}}, map[level][]level{1: {2}}},
			object{"A", "1 2", "B", "1 2", "C", list{"1 2"}, "D", list{"1 2"}, "E", object{"1 2", "3 4"}, "F", object{11, list{12}}})
		writes[any](r, map[string]any{"k": []any{p, &p, level(1)}}, object{"k", list{"1 2", "1 2", 11}})
		writes[json.Marshaler](r, level(1), 11)
	}, pointAsText, levelPlus(10))
}

func TestAConversionOfAPredeclaredTypeReachesTheQuickPaths(t *testing.T) {
	upper := taut.Convert(func(s *string) (string, error) { return strings.ToUpper(*s), nil },
		func(w string, s *string) error { *s = strings.ToLower(w); return nil })
	each(t, func(r run) {
		codes(r, map[string]string{"a": "b"}, object{"A", "B"})
		codes(r, []string{"a"}, list{"A"})
		codes(r, struct{ Name string }{"a"}, object{"Name", "A"})
		writes[any](r, map[string]any{"a": []any{"b"}}, object{"A", list{"B"}})
	}, upper)
}

func TestTheLastConversionWinsAndConvertOutranksConvertAll(t *testing.T) {
	each(t, func(r run) {
		codes(r.plus(levelPlus(10), levelPlus(20)), level(1), 21)
		codes(r.plus(numberedPlus(10), numberedPlus(20)), level(1), 21)
		codes(r.plus(levelPlus(10), numberedPlus(20)), level(1), 11)
		codes(r.plus(numberedPlus(20), levelPlus(10)), level(1), 11)
		codes(r.plus(numberedPlus(20)), []*level{new(level(1)), nil}, list{21, nil})
	})
}

func TestAConversionsErrorsKeepTheirPath(t *testing.T) {
	type wire struct{ X, Y int8 }
	type route struct{ Stops []point }
	asStruct := taut.Convert(func(p *point) (wire, error) { return wire{}, nil }, func(wire, *point) error { return errNegative })
	each(t, func(r run) {
		refusesToWrite(r, route{[]point{{}, {-1, 0}}}, errNegative, "Stops[1]")
		refusesToRead[route](r, object{"Stops", list{"0 0", "-1 0"}}, errNegative, "Stops[1]")
		refusesToRead[route](r, object{"Stops", list{true}}, taut.ErrMismatch, "Stops[0]")
		refusesToRead[route](r.plus(asStruct), object{"Stops", list{object{"Y", 300}}}, taut.ErrFieldOverflow, "Stops[0].Y")
	}, pointAsText)
}

var errorAsText = taut.Convert(func(e *error) (string, error) { return (*e).Error(), nil },
	func(s string, e *error) error { *e = errors.New(s); return nil })

func TestAnInterfaceConvertsAndNilCallsNeitherFunction(t *testing.T) {
	type ids []int
	never := taut.Convert(func(*ids) (string, error) { return "", errNegative }, func(string, *ids) error { return errNegative })
	each(t, func(r run) {
		codes(r, []error{errors.New("lost"), nil}, list{"lost", nil})
		codes(r, ids(nil), nil)
		kept := struct {
			E error
			P point
		}{errNegative, point{1, 2}}
		err := r.with(r.opts...).Unmarshal(r.document(nil, object{"E", nil, "P", nil}), &kept)
		if err != nil || kept.E != nil || kept.P != (point{1, 2}) {
			r.Errorf("nil gives %v, %v; want a nil error and the point as it was", kept, err)
		}
		refusesToRead[point](r.plus(taut.Exact()), nil, taut.ErrMismatch, "")
	}, errorAsText, never, pointAsText)
}

func TestAPointerTypeConverts(t *testing.T) {
	zone := taut.Convert(func(z **time.Location) (string, error) { return (*z).String(), nil },
		func(_ string, z **time.Location) error { *z = time.UTC; return nil })
	link := taut.Convert(func(u **url.URL) (string, error) { return (*u).String(), nil },
		func(s string, u **url.URL) (err error) { *u, err = url.Parse(s); return err })
	each(t, func(r run) {
		codes(r, url.URL{Scheme: "a", Host: "b"}, "a://b")
		codes(r, []*url.URL{{Path: "p"}, nil}, list{"p", nil})
		if zones, err := decode[[]*time.Location](r, r.document(nil, list{"UTC"})); err != nil || zones[0] != time.UTC {
			r.Errorf("got %v, %v; want the very pointer that the function chose", zones, err)
		}
	}, zone, link)
}

func TestTheWireTypeIsNotConvertedAgainButItsPartsAre(t *testing.T) {
	type tree struct {
		N    int
		Kids []tree
	}
	same := taut.Convert(func(t *tree) (*tree, error) { return &tree{t.N + 1, t.Kids}, nil },
		func(w *tree, t *tree) error { *t = tree{w.N - 1, w.Kids}; return nil })
	asLevel := taut.Convert(func(*point) (level, error) { return 1, nil }, nil)
	endless := taut.Convert(func(p *point) (any, error) { return *p, nil }, nil)
	each(t, func(r run) {
		codes(r.plus(same), tree{1, []tree{{N: 5}}}, object{"N", 2, "Kids", list{object{"N", 6, "Kids", nil}}})
		writes(r.plus(asLevel, levelPlus(10)), point{}, "hook")
		refusesToWrite(r.plus(endless), point{}, taut.ErrLimit, "")
	})
}

func TestOmitemptyLooksAtTheValueAndNotTheWireType(t *testing.T) {
	type row struct {
		L level `json:",omitempty"`
	}
	each(t, func(r run) {
		codes(r, row{}, object{})
		codes(r, row{1}, object{"L", 0})
	}, levelPlus(-1))
}

func TestTheStringOptionAppliesToTheWireType(t *testing.T) {
	type row struct {
		L level  `json:",string"`
		P *level `json:",string"`
	}
	codes(run{t, formats[4], []taut.Option{levelPlus(10)}}, row{1, new(level(2))}, object{"L", "11", "P", "12"})
}

func TestAnEmbeddedTypeWithAConversionStaysWhole(t *testing.T) {
	type Secret struct{ Text string }
	type Inner struct{ *Secret }
	type user struct {
		Inner
		ID int
	}
	masked := taut.Convert(func(*Secret) (string, error) { return "***", nil }, func(s string, v *Secret) error { v.Text = s; return nil })
	each(t, func(r run) {
		writes(r, user{Inner{&Secret{"key"}}, 1}, object{"Secret", "***", "ID", 1})
		reads(r, object{"Secret", "***"}, user{Inner: Inner{&Secret{"***"}}})
	}, masked)
}

func TestANilFunctionRefusesItsDirection(t *testing.T) {
	each(t, func(r run) {
		writing, reading := r.plus(taut.Convert(pointText, nil)), r.plus(taut.Convert(nil, parsePoint))
		writes(writing, []point{{1, 2}}, list{"1 2"})
		refusesToRead[[]point](writing, list{"1 2"}, taut.ErrUnsupportedType, "[0]")
		reads(reading, list{"1 2"}, []point{{1, 2}})
		refusesToWrite(reading, []point{{}}, taut.ErrUnsupportedType, "[0]")
		refusesToWrite(r.plus(taut.ConvertAll[int, int](nil, nil)), "text", taut.ErrUnsupportedType, "")
	})
}

func TestTheWireTypeMayBeTheFormatsOwn(t *testing.T) {
	type cents int
	for _, c := range []struct {
		owner, want string
		option      taut.Option
	}{
		{"msgpack", "\xd4\x08\x03", taut.Convert(
			func(v *cents) (msgpack.Ext, error) { return msgpack.Ext{Type: 8, Data: []byte{byte(*v)}}, nil },
			func(e msgpack.Ext, v *cents) error { *v = cents(e.Data[0]); return nil })},
		{"cbor", "\xd8\x63\x03", taut.Convert(
			func(v *cents) (cbor.Tag, error) { return cbor.Tag{Number: 99, Content: int(*v)}, nil },
			func(tag cbor.Tag, v *cents) error { *v = cents(tag.Content.(int64)); return nil })},
		{"cbor", "\x18\x03", taut.Convert(
			func(v *cents) (cbor.RawMessage, error) { return []byte{0x18, byte(*v)}, nil },
			func(raw cbor.RawMessage, v *cents) error { *v = cents(raw[1]); return nil })},
		{"json", "3.0", taut.Convert(
			func(v *cents) (json.RawMessage, error) { return []byte(strconv.Itoa(int(*v)) + ".0"), nil },
			func(raw json.RawMessage, v *cents) error { *v = cents(raw[0] - '0'); return nil })},
	} {
		each(t, func(r run) {
			if r.name != c.owner {
				refusesToWrite(r, cents(3), taut.ErrUnsupportedType, "")
				refusesToRead[cents](r, 3, taut.ErrUnsupportedType, "")
				return
			}
			b, _ := r.with(r.opts...).Marshal(cents(3))
			if v, err := decode[cents](r, b); string(b) != c.want || v != 3 || err != nil {
				r.Errorf("got %q, which reads as %d, %v; want %q", b, v, err, c.want)
			}
		}, c.option)
	}
}

func TestAFunctionMayKeepWhatItIsGiven(t *testing.T) {
	type bag struct{ items []int }
	var kept []*bag
	keep := taut.Convert(nil, func(w []int, b *bag) error { b.items, kept = w, append(kept, b); return nil })
	each(t, func(r run) {
		kept = nil
		c := r.with(keep)
		for i := range 2 {
			if err := c.Unmarshal(r.document(nil, object{"k", list{i}}), new(map[string]bag)); err != nil {
				r.Fatal(err)
			}
		}
		if want := []*bag{{[]int{0}}, {[]int{1}}}; !reflect.DeepEqual(kept, want) {
			r.Errorf("kept %v and %v", kept[0], kept[1])
		}
	})
}

func TestPlansAreFreedWithTheirConfig(t *testing.T) {
	each(t, func(r run) {
		alive := func() weak.Pointer[[64]int] {
			state := new([64]int)
			c := r.with(taut.Exact(), taut.Convert(func(*point) (int, error) { return state[0], nil }, func(int, *point) error { return nil }))
			b, _ := c.Marshal(map[string]point{"k": {}})
			if err := c.Unmarshal(b, new(map[string]point)); err != nil {
				r.Fatal(err)
			}
			return weak.Make(state)
		}()
		for range 4 { // pools last for two
			runtime.GC()
		}
		if alive.Value() != nil {
			r.Error("the conversion is still alive")
		}
	})
}

func TestACodecConvertsWithNoAllocationAndFromManyGoroutines(t *testing.T) {
	codec, err := msgpack.For[[]level](levelPlus(10))
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for i := range level(4) {
		group.Go(func() {
			in, out := []level{i, i}, []level(nil)
			b, _ := codec.Append(nil, &in)
			if _, err := codec.Decode(b, &out); err != nil || !reflect.DeepEqual(in, out) || b[1] != byte(i)+10 {
				t.Errorf("%v is %x, and then %v, %v", in, b, out, err)
			}
		})
	}
	group.Wait()
	in, b := []level{1, 2}, make([]byte, 64)
	if n := testing.AllocsPerRun(20, func() { b, _ = codec.Append(b[:0], &in); _, _ = codec.Decode(b, &in) }); n > 0 && !testenv.Race {
		t.Errorf("%v allocations", n)
	}
}

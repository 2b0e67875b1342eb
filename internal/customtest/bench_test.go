package customtest

import (
	"strconv"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
)

type (
	click struct {
		User, Page string
		X, Y       int
	}
	order struct {
		User  string
		Items []string
		Total float64
	}
)

// events returns a hundred, with the Key first or last.
func events(keyFirst bool) (all list) {
	for i := range 100 {
		name, fields := "click", object{"User", "user" + strconv.Itoa(i), "Page", "/cart", "X", i, "Y", 7 * i}
		if i%3 == 0 {
			name, fields = "order", object{"User", "user" + strconv.Itoa(i), "Items", list{"tea", "milk"}, "Total", 1.5 * float64(i)}
		}
		if keyFirst {
			all = append(all, append(object{"type", name}, fields...))
		} else {
			all = append(all, append(fields, "type", name))
		}
	}
	return all
}

// twoPasses is the usual way without a union: keep each object raw, read its Key, and
// read it again as its type.
func twoPasses[Raw ~[]byte](c config, src []byte) ([]any, error) {
	var raws []Raw
	if err := c.Unmarshal(src, &raws); err != nil {
		return nil, err
	}
	all := make([]any, len(raws))
	var header struct {
		Type string `json:"type"`
	}
	for i, raw := range raws {
		if err := c.Unmarshal(raw, &header); err != nil {
			return nil, err
		}
		if header.Type == "click" {
			all[i] = new(click)
		} else {
			all[i] = new(order)
		}
		if err := c.Unmarshal(raw, all[i]); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func BenchmarkUnion(b *testing.B) {
	union := taut.Switch[any](taut.Union{Key: "type", Cases: map[any]any{"click": (*click)(nil), "order": (*order)(nil)}})
	usual := map[string]func(config, []byte) ([]any, error){
		"msgpack": twoPasses[msgpack.RawMessage], "cbor": twoPasses[cbor.RawMessage], "json": twoPasses[json.RawMessage],
	}
	for _, f := range formats {
		for _, key := range []string{"first", "last"} {
			src, plain, switched := f.document(nil, events(key == "first")), f.with(), f.with(union)
			race := func(name string, decode func() ([]any, error)) {
				b.Run(f.name+"/key="+key+"/by="+name, func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						if all, err := decode(); err != nil || all[99].(*order).Total != 148.5 {
							b.Fatal(err)
						}
					}
				})
			}
			if usual[f.name] != nil {
				race("Switch", func() (all []any, err error) { err = switched.Unmarshal(src, &all); return all, err })
				race("RawMessage", func() ([]any, error) { return usual[f.name](plain, src) })
			}
		}
	}
}

// BenchmarkNestedUnions shows that the search for the Key is linear: the bytes per
// second do not fall with the depth.
func BenchmarkNestedUnions(b *testing.B) {
	for _, f := range formats {
		for _, depth := range []int{400, 4000} {
			c, src := f.with(beside), f.document(nil, nested(depth, nil))
			b.Run(f.name+"/depth="+strconv.Itoa(depth), func(b *testing.B) {
				b.SetBytes(int64(len(src)))
				for b.Loop() {
					if err := c.Unmarshal(src, new(shape)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

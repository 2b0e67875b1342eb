package json_test

import (
	"reflect"
	"testing"

	"github.com/taut/taut/internal/lab/workload"
	"github.com/taut/taut/json"
)

func BenchmarkStructs(b *testing.B) {
	for _, v := range []any{new(workload.NewSmall(1)), new(workload.NewRecords(1)), new(workload.NewNested(1, workload.DefaultDepth))} {
		src, err := json.Marshal(v)
		if err != nil {
			b.Fatal(err)
		}
		typ := reflect.TypeOf(v).Elem()
		benchmark(b, typ.Name(), src, typ)
	}
}

func BenchmarkCorpus(b *testing.B) {
	for _, name := range corpus {
		benchmark(b, name, document(b, name), reflect.TypeFor[any]())
	}
}

func benchmark(b *testing.B, name string, src []byte, typ reflect.Type) {
	target := reflect.New(typ)
	v, buf := target.Interface(), []byte(nil)
	if err := json.Unmarshal(src, v); err != nil {
		b.Fatal(err)
	}
	run := func(operation string, f func()) {
		b.Run(name+"/"+operation, func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				f()
			}
		})
	}
	run("encode", func() { buf, _ = json.Append(buf[:0], v) })
	run("decode", func() { target.Elem().SetZero(); _ = json.Unmarshal(src, v) })
	run("validate", func() { json.Valid(src) })
}

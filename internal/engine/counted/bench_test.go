package counted_test

import (
	"reflect"
	"testing"

	"github.com/taut/taut/internal/lab/workload"
)

func benchmark(b *testing.B, run func(b *testing.B, f format, v any, encoded []byte)) {
	for _, w := range []struct {
		name  string
		value any
	}{
		{"small", new(workload.NewSmall(1))},
		{"records", new(workload.NewRecords(1))},
		{"nested", new(workload.NewNested(1, workload.DefaultDepth))},
		{"untyped", new(workload.NewUntyped(1))},
	} {
		for _, f := range formats {
			b.Run(w.name+"/"+f.name, func(b *testing.B) {
				encoded := f.bytes(b, w.value)
				b.SetBytes(int64(len(encoded)))
				b.ReportAllocs()
				run(b, f, w.value, encoded)
			})
		}
	}
}

func BenchmarkAppend(b *testing.B) {
	benchmark(b, func(b *testing.B, f format, v any, buf []byte) {
		for b.Loop() {
			buf, _ = f.Append(buf[:0], v)
		}
	})
}

func BenchmarkUnmarshal(b *testing.B) {
	benchmark(b, func(b *testing.B, f format, v any, encoded []byte) {
		for target := reflect.ValueOf(v).Elem(); b.Loop(); {
			target.SetZero()
			if err := f.Unmarshal(encoded, v); err != nil {
				b.Fatal(err)
			}
		}
	})
}

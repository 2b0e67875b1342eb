package typecache

import (
	"reflect"
	"sync"
	"testing"
)

func TestConcurrentStoresAgreeOnOneValue(t *testing.T) {
	var c Cache[int]
	var wg sync.WaitGroup
	var seen [4][500]*int
	for g := range seen {
		wg.Go(func() {
			for n := range seen[g] {
				seen[g][n] = c.Store(reflect.ArrayOf(n, reflect.TypeFor[byte]()), &n)
			}
		})
	}
	wg.Wait()
	for g := range seen {
		for n, v := range seen[g] {
			if *v != n || c.Load(reflect.ArrayOf(n, reflect.TypeFor[byte]())) != v {
				t.Fatalf("[%d]byte has two values", n)
			}
		}
	}
	if c.Load(reflect.TypeFor[string]()) != nil || c.Load(nil) != nil || c.LoadFor(nil) != nil || c.LoadFor([3]byte{}) != seen[0][3] {
		t.Error("found a type that was never stored")
	}
}

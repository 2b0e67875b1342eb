package boundstest

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/boundstest/shape"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/msgpack"
)

func randomTokens(rng *rand.Rand, isJSON bool) *shape.Tokens {
	token := func(int) shape.Token { return shape.Token{Text: fmt.Sprint("token", rng.Uint32())} }
	holder := func() shape.Holder { return shape.Holder{One: token(0), Pair: [2]shape.Token{token(0), token(0)}} }
	v := &shape.Tokens{
		Values:  table(rng.IntN(12), token),
		Lists:   table(rng.IntN(12), func(int) []shape.Token { return list(rng.IntN(9), token) }),
		Holders: map[int]shape.Holder{},
		Any:     []any{token(0), holder(), holder()},
	}
	for i := range rng.IntN(12) {
		v.Holders[i] = holder()
	}
	if !isJSON { // which calls no pointer method on a key
		v.Keys = map[shape.Token]int{token(0): 1, token(0): 2}
	}
	return v
}

// inJSON returns a message for Tokens. JSON would write most of them as structs.
func inJSON(rng *rand.Rand) []byte {
	token := func(int) string { return fmt.Sprint("token", rng.Uint32()) }
	b, _ := stdjson.Marshal(map[string]any{
		"Values":  table(rng.IntN(12), token),
		"Keys":    map[string]int{token(0): 1, token(0): 2},
		"Lists":   table(rng.IntN(12), func(int) []string { return list(rng.IntN(9), token) }),
		"Holders": table(rng.IntN(12), func(int) any { return map[string]any{"One": token(0), "Pair": list(2, token)} }),
	})
	return b
}

func TestHookMayKeepItsReceiver(t *testing.T) {
	eachWay(t, func(t *testing.T, w way) {
		shape.Sightings = nil
		rng := rand.New(rand.NewPCG(1, 2))
		var decoded []*shape.Tokens
		var printed []string
		for range 40 {
			src, err := w.marshal(randomTokens(rng, w.isJSON()))
			if w.isJSON() {
				src = inJSON(rng)
			}
			v := new(shape.Tokens)
			if err := errors.Join(err, w.decode(src, v)); err != nil {
				t.Fatal(err)
			}
			decoded, printed = append(decoded, v), append(printed, fmt.Sprint(v))
			_ = w.decode(src[:rng.IntN(len(src))], new(shape.Tokens)) // a failure cleans up too
		}
		if len(shape.Sightings) < 1000 {
			t.Fatalf("only %d calls", len(shape.Sightings))
		}
		for _, s := range shape.Sightings {
			if s.Receiver.Text != s.Text {
				t.Fatalf("a receiver held %q, and now holds %q", s.Text, s.Receiver.Text)
			}
		}
		for i, v := range decoded {
			if fmt.Sprint(v) != printed[i] {
				t.Fatalf("the message %d has changed", i)
			}
		}
	})
}

func TestSmallSliceKeepsLittleAlive(t *testing.T) {
	const count, kept = 60, 41 // far enough in for blocks to have grown
	for name, size := range map[string]func(i int) int{
		"long neighbours":   func(i int) int { return 100 * kib * (1 - i%2) },
		"middle neighbours": func(i int) int { return 6 * kib * (1 - i%2) },
	} {
		text := func(i int) string { return "a" + strings.Repeat("x", size(i)) }
		message := shape.Lists{
			Strings: list(count, func(i int) []string { return []string{text(i)} }),
			Anys:    list(count, func(i int) []any { return []any{[]any{text(i)}} }),
			Seats:   list(count, func(i int) []shape.Seat { return []shape.Seat{{Name: text(i)}} }),
			Bytes:   list(count, func(i int) [][]byte { return [][]byte{[]byte(text(i))} }),
		}
		eachWay(t, func(t *testing.T, w way) {
			v := new(shape.Lists)
			if err := w.decode([]byte(w.encode(message)), v); err != nil || !reflect.DeepEqual(*v, message) {
				t.Fatalf("%s: the value differs: %v", name, err)
			}
			for i, parts := 0, []any{v.Strings[kept], v.Anys[kept], v.Seats[kept], v.Bytes[kept]}; i < len(parts); i++ {
				if got := keptAlive(&parts[i]); got > 64*kib {
					t.Errorf("%s: the slice %d keeps %d bytes alive", name, i, got)
				}
			}
		})
	}
}

func TestPointerToAShortStringKeepsLittleAlive(t *testing.T) {
	type note struct{ Short, Long *string }
	notes := list(60, func(int) note { return note{new("a"), new(strings.Repeat("x", 100*kib))} })
	eachFormat(t, func(t *testing.T, f format) {
		var got []note
		if err := f.with().Unmarshal([]byte(f.encode(notes)), &got); err != nil || !reflect.DeepEqual(got, notes) {
			t.Fatal(err)
		}
		var kept any = got[41].Short
		if got = nil; keptAlive(&kept) > 64*kib {
			t.Error("it keeps its neighbours alive")
		}
	})
}

func TestPoolsKeepAtMostFourMiB(t *testing.T) {
	type huge struct {
		N    int
		Room [32 * mib]byte `json:"-" taut:"-"`
	}
	var byValue any = huge{}
	values := []any{byValue, map[string]huge{"k": {}}, table(200_000, func(i int) any { return i }), make([]string, mib), strings.Repeat("\n", 8*mib)}
	eachFormat(t, func(t *testing.T, f format) {
		c := f.with(taut.Deterministic())
		for _, v := range values {
			before := heap(2)
			b, err := c.Marshal(v)
			if err = errors.Join(err, c.Unmarshal(b, reflect.New(reflect.TypeOf(v)).Interface())); err != nil {
				t.Fatal(err)
			}
			if pooled := heap(1) - before; pooled > 4*mib {
				t.Errorf("%T leaves %d bytes in pools", v, pooled)
			}
		}
	})
	runtime.KeepAlive(values)
}

// The runtime ends the program, so this takes a process of its own.
func TestFinalizerNeedsASliceOfItsOwn(t *testing.T) {
	if size := os.Getenv("TAUT_TEST_FINALIZED"); size != "" {
		n, _ := strconv.Atoi(size)
		var got [][][2]int64
		if err := msgpack.Unmarshal([]byte(formats[0].encode(list(40, func(int) [][2]int64 { return make([][2]int64, n/16) }))), &got); err != nil {
			t.Fatal(err)
		}
		for i := range got {
			runtime.SetFinalizer(&got[i][0], func(*[2]int64) {})
		}
		return
	}
	testenv.Tool(t, "go")
	for size, fatal := range map[int]bool{240: true, 256: false} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), fmt.Sprint("TAUT_TEST_FINALIZED=", size))
		out, err := child.CombinedOutput()
		if bytes.Contains(out, []byte("fatal error: runtime.SetFinalizer")) != fatal || !fatal && err != nil {
			t.Errorf("slices of %d bytes: %v\n%.300s", size, err, out)
		}
	}
}

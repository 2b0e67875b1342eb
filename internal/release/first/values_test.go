package first

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/taut/taut/binc"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
)

// A filler makes the values that testdata holds, from their seeds. It must go on
// making the same ones, so it shares nothing with the other tests.
type filler struct {
	source  *rand.PCG
	entries int // the most that a map gets
}

func (f filler) below(n int) int { return int(f.source.Uint64() % uint64(n)) }

func pick[T any](f filler, choices ...T) T { return choices[f.below(len(choices))] }

// bits favours the values at which an encoding changes its width.
func (f filler) bits() uint64 {
	return pick(f, f.source.Uint64()>>f.below(64), 1<<(8<<f.below(4)-f.below(2))-uint64(f.below(2)), uint64(f.below(40)))
}

func (f filler) text() string {
	var text strings.Builder
	for range f.below(pick(f, 3, 3, 12)) {
		text.WriteString(pick(f, "a", "12", "some plain words", `"`, `\`, "<", "\n", "\x00", "\u2028", "é", "日本語", "😀"))
	}
	return text.String()
}

func (f filler) fill(v reflect.Value, depth int) {
	if f.fillSpecial(v.Addr().Interface()) || v.Kind() != reflect.Struct && f.below(7) == 0 {
		return
	}
	fresh := func(t reflect.Type) reflect.Value {
		part := reflect.New(t).Elem()
		f.fill(part, depth-1)
		return part
	}
	switch t := v.Type(); {
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.Int:
		v.SetInt(int64(int32(f.bits())))
	case v.CanInt():
		v.SetInt(int64(f.bits()) * pick[int64](f, 1, -1))
	case v.CanUint():
		v.SetUint(f.bits())
	case v.CanFloat():
		v.SetFloat(pick(f, float64(f.below(2e5)-1e5)/100, float64(f.below(300))/4, math.Ldexp(float64(f.bits()), f.below(160)-100)))
	case t.Kind() == reflect.String:
		v.SetString(f.text())
	case t.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				f.fill(field, depth)
			}
		}
	case depth == 0:
	case t.Kind() == reflect.Slice:
		n := f.below(pick(f, 3, 3, 3, 3, 3, 20))
		v.Set(reflect.MakeSlice(t, n, n))
		fallthrough
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			v.Index(i).Set(fresh(t.Elem()))
		}
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range f.below(f.entries + 1) {
			v.SetMapIndex(fresh(t.Key()), fresh(t.Elem()))
		}
	case t.Kind() == reflect.Pointer:
		v.Set(fresh(t.Elem()).Addr())
	case t.Kind() == reflect.Interface:
		v.Set(fresh(reflect.TypeOf(pick[any](f, "", 0, uint64(0), float32(0), 0.0, false, []byte{}, time.Time{}, []any{}, map[string]any{}, Base{}))))
	}
}

// fillSpecial fills the types of which not every value is valid.
func (f filler) fillSpecial(target any) bool {
	switch v := target.(type) {
	case *time.Time:
		t := time.Unix(int64(f.source.Uint64()>>29)-1<<33, int64(pick(f, 0, f.below(1e9))))
		*v = pick(f, t.UTC(), t.UTC(), t.In(time.FixedZone("", 1800*(f.below(40)-20))), time.Time{})
	case *netip.Addr:
		*v = pick(f, netip.Addr{}, netip.MustParseAddr("10.0.0.1"), netip.MustParseAddr("2001:db8::1"), netip.MustParseAddr("fe80::1%eth0"))
	case *net.IP:
		*v = pick(f, nil, net.IPv4(10, 0, 0, 1), net.IPv6loopback)
	case *big.Int:
		v.Lsh(big.NewInt(int64(f.bits())), uint(f.below(100)))
	case *map[any]int8:
		*v = map[any]int8{pick[any](f, "key", int64(-7), true, 1.5): 1}
	case *cbor.Tag:
		*v = cbor.Tag{Number: pick[uint64](f, 4, 25, 32, 100, 256, 1004, 1<<40), Content: pick[any](f, f.text(), int64(f.bits()), []any{int64(-2), int64(5)})}
	case *cbor.Simple:
		*v = pick[cbor.Simple](f, 0, 19, 23, 32, 255)
	case *msgpack.Ext:
		*v = msgpack.Ext{Type: int8(f.below(100)), Data: []byte(f.text())}
	case *msgpack.RawMessage:
		*v = pick(f, nil, []byte("\x92\x01\xa1x"))
	case *cbor.RawMessage:
		*v = pick(f, nil, []byte("\x9f\x01\x61x\xff"))
	case *binc.RawMessage:
		*v = pick(f, nil, []byte{0x90})
	case *json.RawMessage:
		*v = pick(f, nil, []byte(`{ "a": [1, 2] }`))
	case *json.Number:
		*v = pick[json.Number](f, "", "12", "-1.50e300")
	default:
		return false
	}
	return true
}

// describe writes all that a value holds, with no help from taut.
func describe(v reflect.Value) string {
	if !v.IsValid() {
		return "nil"
	}
	switch x := v.Interface().(type) {
	case time.Time:
		return x.Format(time.RFC3339Nano)
	case big.Int:
		return x.String()
	case netip.Addr:
		return x.String()
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer:
		return "&" + describe(v.Elem())
	case reflect.Interface:
		// Only the kind is given, as a type's name may change with Go's version.
		return v.Elem().Kind().String() + ":" + describe(v.Elem())
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				parts = append(parts, field.Name+":"+describe(value))
			}
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && v.IsNil() {
			return "nil"
		}
		for _, element := range v.Seq2() {
			parts = append(parts, describe(element))
		}
	case reflect.Map:
		if v.IsNil() {
			return "nil"
		}
		for key, value := range v.Seq2() {
			parts = append(parts, describe(key)+":"+describe(value))
		}
		slices.Sort(parts)
	case reflect.String:
		return fmt.Sprintf("%+q", v.String())
	default:
		return fmt.Sprint(v)
	}
	return "{" + strings.Join(parts, " ") + "}"
}

// digest stands for a value in testdata.
func digest(v any) string {
	sum := sha256.Sum256([]byte(describe(reflect.ValueOf(v))))
	return fmt.Sprintf("%x", sum[:6])
}

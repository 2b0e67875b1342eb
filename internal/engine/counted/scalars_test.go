package counted_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut"
)

// Every path reads an array of scalars with one routine, so its reference is here:
// what arithmetic on the values that were written says each element must become.

// narrow returns the integer n as a value of the type t, or the error for it.
func narrow(n *big.Int, t reflect.Type) (reflect.Value, error) {
	v := reflect.New(t).Elem()
	switch {
	case v.CanInt() && n.IsInt64() && !v.OverflowInt(n.Int64()):
		v.SetInt(n.Int64())
	case v.CanUint() && n.IsUint64() && !v.OverflowUint(n.Uint64()):
		v.SetUint(n.Uint64())
	case t.Kind() == reflect.Float32:
		f, _ := new(big.Float).SetInt(n).Float32()
		v.SetFloat(float64(f))
	case t.Kind() == reflect.Float64:
		f, _ := new(big.Float).SetInt(n).Float64()
		v.SetFloat(f)
	case v.CanInt() || v.CanUint():
		return v, taut.ErrFieldOverflow
	default:
		return v, taut.ErrMismatch
	}
	return v, nil
}

// element returns a value to write, and what it reads as in the type t.
func element(rng *rand.Rand, t reflect.Type) (written any, want reflect.Value, err error) {
	want = reflect.New(t).Elem()
	switch choice := rng.IntN(30); {
	case choice == 0:
		return nil, want, nil
	case choice == 1 && !want.CanFloat():
		return 0.5, want, taut.ErrMismatch
	case choice > 2 && t.Kind() == reflect.Bool:
		want.SetBool(choice%2 == 0)
		return want.Bool(), want, nil
	case choice > 2 && t.Kind() == reflect.String:
		want.SetString(strings.Repeat(fmt.Sprint(choice), rng.IntN(25)))
		return want.String(), want, nil
	case choice > 10 && want.CanFloat():
		want.SetFloat(rng.NormFloat64())
		return want.Interface(), want, nil
	}
	width := 8 * int(min(t.Size(), 8))
	if rng.IntN(20) == 0 {
		width = 64
	}
	magnitude := rng.Uint64() >> (63 - rng.IntN(width))
	if magnitude <= math.MaxInt64 && rng.IntN(2) == 0 && (!want.CanUint() || rng.IntN(20) == 0) {
		want, err = narrow(big.NewInt(^int64(magnitude)), t)
		return ^int64(magnitude), want, err
	}
	want, err = narrow(new(big.Int).SetUint64(magnitude), t)
	return magnitude, want, err
}

func TestScalarArraysAgreeWithArithmetic(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		rng := rand.New(rand.NewPCG(3, 4))
		for _, zero := range []any{false, "", int8(0), int16(0), int32(0), int64(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0} {
			elem := reflect.TypeOf(zero)
			for range 200 {
				written, want := []any{}, reflect.MakeSlice(reflect.SliceOf(elem), 0, 0)
				var failure error
				var path string
				for i := range rng.IntN(16) {
					w, v, err := element(rng, elem)
					if written, want = append(written, w), reflect.Append(want, v); err != nil && failure == nil {
						failure, path = err, fmt.Sprint([]int{i})
					}
				}
				for _, c := range []config{f.config, f.with(taut.Strict())} {
					got := reflect.New(want.Type())
					if err := c.Unmarshal(f.bytes(t, written), got.Interface()); failure != nil {
						wantError(t, err, failure, path)
					} else if err != nil || !reflect.DeepEqual(got.Elem().Interface(), want.Interface()) {
						t.Fatalf("%v as %s: got %v, %v", written, want.Type(), got.Elem(), err)
					}
				}
			}
		}
	})
}

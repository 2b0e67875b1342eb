// Package units prints measurements for people, to three significant digits.
package units

import (
	"math"
	"strconv"
	"strings"
)

// None stands for a figure that does not exist.
const None = "–"

// Time prints nanoseconds: 1.25 µs.
func Time(ns float64) string { return scaled(ns, " ns", " µs", " ms", " s") }

// Bytes prints an amount of memory or of encoded data: 12.5 kB.
func Bytes(n float64) string { return scaled(n, " B", " kB", " MB", " GB") }

// Count prints a quantity: 1.5 M.
func Count(n float64) string { return scaled(n, "", " K", " M", " G") }

// Ratio prints a multiple: 1.25×.
func Ratio(x float64) string { return withUnit(x, "×") }

// Speed prints a ratio for a column of them, which lines up: 1.20.
func Speed(x float64) string {
	if x >= 0.01 && x < 9.995 {
		return strconv.FormatFloat(x, 'f', 2, 64)
	}
	return Number(x)
}

// Percent prints a share, of which 1 is the whole.
func Percent(share float64) string { return withUnit(share*100, "%") }

// Number prints x with no exponent and no zeros at the end of its fraction.
// Whole digits are all kept, and grouped: 12,345.
func Number(x float64) string {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return None
	case x == 0:
		return "0"
	case x < 0:
		return "-" + Number(-x)
	case x < 1e-6:
		return "<0.000001"
	}
	decimals := max(0, 2-int(math.Floor(math.Log10(x))))
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(x, 'f', decimals, 64), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), ".")
}

// Plural prints a count of things: 1 round, 6 rounds.
func Plural(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return Number(float64(n)) + " " + thing
}

func scaled(x float64, units ...string) string {
	for len(units) > 1 && math.Abs(x) >= 999.5 {
		x, units = x/1000, units[1:]
	}
	return withUnit(x, units[0])
}

func withUnit(x float64, unit string) string {
	if s := Number(x); s != None {
		return s + unit
	}
	return None
}

package units

import (
	"math"
	"testing"
)

func TestFiguresHaveThreeDigitsAndTheRightUnit(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Time(0.4567), "0.457 ns"},
		{Time(999.4), "999 ns"},
		{Time(999.6), "1 µs"},
		{Time(1.25e6), "1.25 ms"},
		{Time(4e12), "4,000 s"},
		{Bytes(0), "0 B"},
		{Bytes(12_540), "12.5 kB"},
		{Bytes(-2000), "-2 kB"},
		{Count(100), "100"},
		{Count(1e6), "1 M"},
		{Number(1234567), "1,234,567"},
		{Percent(0.000239), "0.0239%"},
		{Ratio(1.5), "1.5×"},
		{Ratio(math.Inf(1)), None},
		{Time(math.NaN()), None},
		{Plural(1, "core"), "1 core"},
		{Plural(2000, "result"), "2,000 results"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

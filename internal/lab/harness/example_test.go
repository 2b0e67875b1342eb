package harness_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/taut/taut/internal/lab/harness"
)

func init() {
	harness.Register("digits", func(p *harness.Plan) {
		c := harness.Case{Workload: "million", Operation: "encode"}
		p.Time(c, func() (harness.Op, error) {
			var out []byte
			var last int64
			return harness.Op{
				Bytes: 7,
				Run: func(n int) {
					for i := range n {
						last = 1e6 + int64(i&1023)
						out = strconv.AppendInt(out[:0], last, 10)
					}
				},
				Check: func() error {
					if string(out) != fmt.Sprint(last) {
						return fmt.Errorf("wrote %q for %d", out, last)
					}
					return nil
				},
			}, nil
		})
	})
}

func TestDigits(t *testing.T) { harness.Verify(t, "digits") }

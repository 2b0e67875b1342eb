package report

import (
	"math/rand/v2"
	"testing"

	"github.com/taut/taut/internal/lab/result"
)

// An interrupted or filtered run has any subset of the rows, and a stored one
// may have any figures.
func TestAnyRunCanBeDrawn(t *testing.T) {
	whole := &result.Run{}
	addBitfields(whole)
	addPackets(whole)
	addCodecs(whole, "records")
	extremes := []float64{0, 5e-324, 1e-20, 1, 1e19}

	random := rand.New(rand.NewPCG(4, 5))
	for range 25 {
		share := random.Float64() * random.Float64()
		run := &result.Run{Facts: where(whole.Facts, func(result.Fact) bool { return random.Float64() < share })}
		for _, row := range where(whole.Rows, func(result.Row) bool { return random.Float64() < share }) {
			switch random.IntN(12) {
			case 0:
				x := extremes[random.IntN(len(extremes))]
				row.Samples = []result.Sample{{Ns: x, AllocBytes: x, Allocs: x}}
			case 1:
				row.Samples = row.Samples[:random.IntN(len(row.Samples))]
			case 2:
				row.Items, row.Bytes = random.Int64N(3)-1, random.Int64N(3)-1
			case 3:
				row.Size, row.Goroutines = random.IntN(3)-1, random.IntN(3)-1
			case 4:
				row.Role = result.NoWork
			case 5:
				row.Status = result.Hung
			}
			run.Rows = append(run.Rows, row)
		}
		checkDrawable(t, run)
	}
}

package report

import (
	"testing"

	"github.com/taut/taut/internal/lab/result"
)

func TestProtocolsAreSummedUpAgainstTheFastestRival(t *testing.T) {
	row := func(workload, library, family string, ns float64) result.Row {
		return result.Row{
			Suite: protocolsSuite, Workload: workload, Operation: result.Decode, Library: library, Family: family,
			Samples: []result.Sample{{N: 100, Ns: ns}},
		}
	}
	run := &result.Run{Rows: []result.Row{
		row("udp", "taut tags", "taut", 20), row("udp", "taut generated", "taut", 5), row("udp", "quick", "", 10), row("udp", "slow", "", 99),
		row("dns", "taut tags", "taut", 10), row("dns", "taut generated", "taut", 10), row("dns", "slow", "", 80),
		row("alone", "taut tags", "taut", 1000),
	}}
	wantText(t, printed(t, run), "taut tags decode 2 2× 0.5× udp", "taut generated decode 2 4× 2× udp")
}

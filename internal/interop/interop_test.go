package interop

import (
	"bytes"
	"errors"
	"math"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/lab/workload"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/msgpack"
)

// known is written out a second time in each script, in its own language.
type known struct {
	Ints   []int64           `json:"ints"`
	Huge   uint64            `json:"huge"`
	Floats []float64         `json:"floats"`
	Text   string            `json:"text"`
	Bytes  []byte            `json:"bytes"`
	Flag   bool              `json:"flag"`
	None   *int              `json:"none"`
	ByID   map[string]string `json:"byID"`
	Times  []time.Time       `json:"times"`
}

func TestValuesCrossBothWays(t *testing.T) {
	want := known{
		Ints: []int64{0, 127, 128, 65536, 1 << 32, math.MaxInt64, -1, -33, -129, math.MinInt32 - 1, math.MinInt64},
		Huge: math.MaxUint64, Floats: []float64{0.1, 1.5, -1e300}, Text: strings.Repeat("héllo, 世界 🙂", 9),
		Bytes: []byte{0, 255}, Flag: true, ByID: map[string]string{"7": "seven"},
		Times: []time.Time{time.Unix(1700000000, 0).UTC(), time.Unix(1700000000, 5e8).UTC(), time.Unix(-2, 75e7).UTC()},
	}
	records := workload.NewRecords(1)
	for _, c := range []struct{ name, tool, probe, script, format string }{
		{"Python msgpack", "python3", "-cimport msgpack, cbor2", "peer.py", "msgpack"},
		{"Python cbor2", "python3", "-cimport msgpack, cbor2", "peer.py", "cbor"},
		{"JavaScript msgpack", "node", "--eval=require('@msgpack/msgpack')", "peer.js", "msgpack"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tool := testenv.Tool(t, c.tool)
			if exec.Command(tool, c.probe).Run() != nil {
				testenv.Missing(t, "the library for %s is not installed", c.name)
			}
			var in, out, stderr bytes.Buffer
			encode, decode := msgpack.NewEncoder(&in).Encode, msgpack.NewDecoder(&out).Decode
			if c.format == "cbor" {
				encode, decode = cbor.NewEncoder(&in).Encode, cbor.NewDecoder(&out).Decode
			}
			peer := exec.Command(tool, "testdata/"+c.script, c.format)
			peer.Stdin, peer.Stdout, peer.Stderr = &in, &out, &stderr

			var got known
			var echoed workload.Records
			if err := errors.Join(encode(want), encode(records), peer.Run(), decode(&got), decode(&echoed)); err != nil {
				t.Fatalf("%v\n%s", err, &stderr)
			}
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(echoed, records) {
				t.Errorf("got %+v; the records are equal: %t", got, reflect.DeepEqual(echoed, records))
			}
		})
	}
}

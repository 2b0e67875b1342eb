package report

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut/internal/lab/result"
)

// timed gives row eight rounds within 1% of ns.
func timed(row result.Row, ns float64) result.Row {
	random := rand.New(rand.NewPCG(1, uint64(ns*1000)))
	for range 8 {
		row.Samples = append(row.Samples, result.Sample{N: 100, Ns: ns * (0.99 + 0.02*random.Float64())})
	}
	return row
}

func allocating(row result.Row, bytes, allocs float64) result.Row {
	for i := range row.Samples {
		row.Samples[i].AllocBytes, row.Samples[i].Allocs = bytes, allocs
	}
	return row
}

// codec makes a library's encode and decode rows.
func codec(workload, library, format string, encodeNs, decodeNs float64, size int64) []result.Row {
	family, _, _ := strings.Cut(library, " ")
	row := result.Row{Suite: "codecs", Workload: workload, Library: library, Family: family, Format: format, Items: 1, Bytes: size}
	encode, decode := row, row
	encode.Operation, decode.Operation = result.Encode, result.Decode
	return []result.Row{timed(encode, encodeNs), timed(decode, decodeNs)}
}

// fullRun is made up, in the shape of a run of every suite.
func fullRun() *result.Run {
	run := &result.Run{Seed: 42, Machine: result.Machine{CPU: "Some CPU", Cores: 2, OS: "linux", Arch: "amd64", Go: "go1.26"}}
	addBitfields(run)
	addPackets(run)
	addCodecs(run, "small", "records", "untyped", "nested", "dynamic", "text", "integers", "floats")
	for _, twin := range []string{"a", "b"} {
		run.Rows = append(run.Rows, timed(result.Row{Suite: "control", Library: twin, Role: result.Control}, 100))
	}
	return run
}

func addBitfields(run *result.Run) {
	for _, e := range []struct {
		library, family string
		ns, garbage     float64
		lines           float64
		onTruncated     string
		role            result.Role
	}{
		{"by hand", "", 2, 0, 30, "panic", result.Baseline},
		{"taut slice", "taut", 3, 0, 10, "error", ""},
		{"taut any", "taut", 20, 0, 10, "error", ""},
		{"mirror", "", 200, 16, 8, "error", ""},
	} {
		row := result.Row{Suite: "bitfields", Workload: "game", Library: e.library, Family: e.family, Role: e.role}
		add := func(op string, size, goroutines int, ns float64) {
			row.Operation, row.Size, row.Goroutines = op, size, goroutines
			row.Items = int64(size * max(goroutines, 1))
			row.Bytes = 8 * row.Items
			n := float64(row.Items)
			run.Rows = append(run.Rows, allocating(timed(row, ns*n), e.garbage*n, e.garbage/8*n))
		}
		for size := 100; size <= 1e6; size *= 10 {
			add(result.Encode, size, 0, e.ns)
			add(result.Decode, size, 0, e.ns)
			add(result.RoundTrip, size, 0, 2*e.ns)
		}
		for _, goroutines := range []int{1, 2, 4} {
			add(result.RoundTrip, 1000, goroutines, 2*e.ns/float64(min(goroutines, 2)))
		}

		fact := func(f result.Fact) {
			f.Suite, f.Library = "bitfields", e.library
			run.Facts = append(run.Facts, f)
		}
		verdict := map[string]result.Verdict{"panic": result.Bad, "error": result.Good}[e.onTruncated]
		fact(result.Fact{Table: result.Safety, Column: "truncated", Text: e.onTruncated, Verdict: verdict, Detail: "the message"})
		fact(result.Fact{Table: result.LinesWritten, Column: "lines", Value: e.lines, Unit: result.Count})
		for batch := range 10 {
			fact(result.Fact{Table: result.LiveHeap, Column: strconv.Itoa(batch + 1), Value: 2e5, Unit: result.Bytes})
		}
	}
}

func addPackets(run *result.Run) {
	for _, size := range []int{64, 4096} {
		row := result.Row{Suite: "packets", Workload: "throughput", Size: size, Operation: result.RoundTrip, Items: 1, Bytes: int64(size)}
		for _, e := range []struct {
			library   string
			role      result.Role
			nsPerByte float64
		}{{"copy", result.Limit, 0.05}, {"honest", "", 1.6}, {"boaster", "", 0.001}} {
			row.Library, row.Role = e.library, e.role
			run.Rows = append(run.Rows, timed(row, e.nsPerByte*float64(size)))
		}
	}
}

// addCodecs races 35 entries on each workload.
func addCodecs(run *result.Run, workloads ...string) {
	random := rand.New(rand.NewPCG(2, 3))
	for _, workload := range workloads {
		for f, format := range []string{"msgpack", "cbor", "json", "binc", "simple"} {
			for i := range 7 {
				library := fmt.Sprintf("someone/library%d %s", f*3+i, format)
				if i == 0 {
					library = "taut " + format
				}
				slowness := func() float64 { return 1e5 * (1 + 3*random.ExpFloat64()) }
				size := int64(100_000 + 9000*f)
				rows := codec(workload, library, format, slowness(), slowness(), size)
				fresh := rows[0]
				fresh.Operation = result.EncodeFresh
				run.Rows = append(append(run.Rows, rows...), fresh)
				run.Facts = append(run.Facts, result.Fact{
					Suite: "codecs", Workload: workload, Table: result.Sizes, Library: library,
					Column: result.Compressed, Value: float64(size / 3), Unit: result.Bytes,
				})
			}
		}
	}
}

func printed(t *testing.T, run *result.Run) string {
	t.Helper()
	var out strings.Builder
	if err := PrintAll(&out, run); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func saved(t *testing.T, run *result.Run) (dir string) {
	t.Helper()
	dir = t.TempDir()
	if err := Save(dir, run); err != nil {
		t.Fatal(err)
	}
	return dir
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// wantText checks that text holds each phrase, however it is padded or wrapped.
func wantText(t *testing.T, text string, phrases ...string) {
	t.Helper()
	flat := strings.Join(strings.Fields(text), " ")
	for _, phrase := range phrases {
		if !strings.Contains(flat, phrase) {
			t.Errorf("missing %q", phrase)
		}
	}
	if t.Failed() {
		t.Log(text)
	}
}

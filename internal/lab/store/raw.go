package store

import (
	"bytes"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taut/taut/internal/lab/result"
)

// Units of raw.txt.
const (
	Time       = "ns/op"
	AllocBytes = "B/op"
	Allocs     = "allocs/op"
	WireBytes  = "wire-B/op"
)

// failPrefix starts the line of a row that broke, as in the output of go test.
const failPrefix = "--- FAIL: Benchmark"

// Raw returns the run in Go's benchmark format.
func Raw(run *result.Run) []byte {
	var b bytes.Buffer
	m := run.Machine
	fmt.Fprintf(&b, "goos: %s\ngoarch: %s\ncpu: %s\ncores: %d\ngo: %s\nseed: %d\n",
		oneLine(m.OS), oneLine(m.Arch), oneLine(m.CPU), m.Cores, oneLine(m.Go), run.Seed)
	// As configuration, versions would keep benchstat from comparing two runs
	// across an upgrade.
	for _, module := range run.Modules {
		fmt.Fprintf(&b, "# %s %s\n", oneLine(module.Path), oneLine(module.Version))
	}
	b.WriteByte('\n')
	for _, row := range run.Rows {
		name := benchmarkName(&row)
		switch row.Status {
		case result.OK:
			writeSamples(&b, name, &row)
		case result.Unavailable, result.Unsupported:
			fmt.Fprintf(&b, "--- SKIP: Benchmark%s %s\n", name, oneLine(string(row.Status)+": "+row.Reason))
		default:
			fmt.Fprintf(&b, "%s%s %s\n", failPrefix, name, oneLine(string(row.Status)+": "+row.Reason))
		}
	}
	return b.Bytes()
}

func writeSamples(b *bytes.Buffer, name string, row *result.Row) {
	for _, s := range row.Samples {
		fmt.Fprintf(b, "Benchmark%s\t%d\t%.3f %s", name, max(s.N, 1), s.Ns, Time)
		if row.Bytes > 0 && s.Ns >= 0.001 {
			fmt.Fprintf(b, "\t%.2f MB/s\t%d %s", float64(row.Bytes)*1e3/s.Ns, row.Bytes, WireBytes)
		}
		fmt.Fprintf(b, "\t%.0f %s\t%.0f %s\n", s.AllocBytes, AllocBytes, s.Allocs, Allocs)
	}
}

// benchmarkName gives each part a key, so that benchstat can filter and pivot
// on it: Bitfields/workload=game/size=100/op=decode/lib=taut_slice.
func benchmarkName(row *result.Row) string {
	name := escape(row.Suite)
	if name != "" && name[0] < utf8.RuneSelf {
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	name += "/workload=" + escape(row.Workload)
	if row.Size != 0 {
		name += "/size=" + strconv.Itoa(row.Size)
	}
	if row.Goroutines != 0 {
		name += "/goroutines=" + strconv.Itoa(row.Goroutines)
	}
	name += "/op=" + escape(row.Operation) + "/lib=" + escape(row.Library)
	// benchstat would take a final -2 for the number of processors.
	return processors.ReplaceAllString(name, "%2D$1")
}

var (
	processors = regexp.MustCompile(`-(\d+)$`)
	rowName    = regexp.MustCompile(`^([^/]*)/workload=([^/]*)(?:/size=(\d+))?(?:/goroutines=(\d+))?/op=([^/]*)/lib=([^/]*)$`)
)

// displayName undoes benchmarkName. Any other benchmark keeps its name, less
// the number of processors, after its package's.
func displayName(pkg, name string) string {
	m := rowName.FindStringSubmatch(name)
	if m == nil {
		return strings.TrimPrefix(pkg+"."+processors.ReplaceAllString(name, ""), ".")
	}
	row := result.Row{Suite: strings.ToLower(unescape(m[1])), Workload: unescape(m[2]), Operation: unescape(m[5]), Library: unescape(m[6])}
	row.Size, _ = strconv.Atoi(m[3]) // zero if absent
	row.Goroutines, _ = strconv.Atoi(m[4])
	return row.Name()
}

// escape makes s one part of a benchmark's name, which holds no space or slash.
func escape(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == ' ':
			b.WriteByte('_')
		case strings.ContainsRune("_%/", r) || !unicode.IsPrint(r):
			for _, c := range []byte(string(r)) {
				fmt.Fprintf(&b, "%%%02X", c)
			}
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(strings.ReplaceAll(s, "_", " ")); err == nil {
		return plain
	}
	return s
}

// oneLine keeps text from starting a line of its own, or from making one too
// long for benchstat.
func oneLine(s string) string {
	words := strings.FieldsFunc(s, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return fmt.Sprintf("%.500s", strings.Join(words, " "))
}

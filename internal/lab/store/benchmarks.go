package store

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/taut/taut/internal/textfile"
)

// Benchmarks is what a file in Go's benchmark format says.
type Benchmarks struct {
	Config map[string]string // cpu, go, seed and so on
	Names  []string          // in the file's order
	Values map[string]Values // by name
	Failed map[string]string // the reason, by name
}

// Values are one benchmark's samples, by unit.
type Values map[string][]float64

// ReadBenchmarks reads a results folder, a results.json, or a text file in
// Go's benchmark format.
func ReadBenchmarks(path string) (*Benchmarks, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		for _, name := range []string{ResultsFile, RawFile} {
			if info, err := os.Stat(filepath.Join(path, name)); err == nil && !info.IsDir() {
				return ReadBenchmarks(filepath.Join(path, name))
			}
		}
		return nil, fmt.Errorf("%s holds neither %s nor %s", path, ResultsFile, RawFile)
	}
	text, err := textfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return ParseBenchmarks(path, text)
}

// ParseBenchmarks reads the text of either kind of file, which errors call name.
func ParseBenchmarks(name string, text []byte) (*Benchmarks, error) {
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		run, err := Parse(name, text)
		if err != nil {
			return nil, err
		}
		text = Raw(run)
	}
	b := &Benchmarks{Config: map[string]string{}, Values: map[string]Values{}, Failed: map[string]string{}}
	reader := benchfmt.NewReader(bytes.NewReader(text), name)
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			return nil, record
		case *benchfmt.Result:
			if err := b.add(record); err != nil {
				_, line := record.Pos()
				return nil, fmt.Errorf("%s:%d: %w", name, line, err)
			}
		}
	}
	if err := reader.Err(); err != nil {
		return nil, err
	}
	b.addFailures(string(text))
	if len(b.Names)+len(b.Failed) == 0 {
		return nil, fmt.Errorf("%s holds no benchmark results", name)
	}
	return b, nil
}

func (b *Benchmarks) add(r *benchfmt.Result) error {
	for _, c := range r.Config {
		b.Config[c.Key] = strings.TrimSpace(string(c.Value))
	}
	name := displayName(r.GetConfig("pkg"), r.Name.String())
	if b.Values[name] == nil {
		b.Values[name] = Values{}
		b.Names = append(b.Names, name)
	}
	for _, v := range r.Values {
		unit, value := cmp.Or(v.OrigUnit, v.Unit), v.Value
		if v.OrigUnit != "" {
			value = v.OrigValue
		}
		switch unit {
		case Time, AllocBytes, Allocs, WireBytes:
			if !plausible(value) {
				return fmt.Errorf("%v %s cannot be a measurement", value, unit)
			}
			b.Values[name][unit] = append(b.Values[name][unit], value)
		default:
			if len(r.Values) == 1 && strings.HasPrefix(Time, unit) {
				return fmt.Errorf("the line is cut short at %q", unit)
			}
		}
	}
	return nil
}

// addFailures reads the lines that benchfmt passes over.
func (b *Benchmarks) addFailures(text string) {
	pkg := ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if rest, ok := strings.CutPrefix(line, "pkg: "); ok {
			pkg = rest
		} else if rest, ok := strings.CutPrefix(line, failPrefix); ok {
			name, reason, _ := strings.Cut(rest, " ")
			b.Failed[displayName(pkg, name)] = cmp.Or(reason, "failed")
		}
	}
}

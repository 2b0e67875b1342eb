// Package store writes and reads a run's two files of data: results.json,
// which holds everything, and raw.txt, in Go's benchmark format.
package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/textfile"
)

// The files of a results folder.
const (
	ResultsFile = "results.json"
	RawFile     = "raw.txt"
)

// Write stores the run in dir, which it makes if need be.
func Write(dir string, run *result.Run) error {
	run.Version = result.Version
	data, err := json.Marshal(run)
	if err != nil {
		return fmt.Errorf("storing the results: %w", err)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// An earlier run's results stay whole until these are.
	path := filepath.Join(dir, ResultsFile)
	if err := os.WriteFile(path+".new", append(data, '\n'), 0o666); err != nil {
		return err
	}
	if err := os.Rename(path+".new", path); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, RawFile), Raw(run), 0o666)
}

// Read returns the run stored in dir.
func Read(dir string) (*result.Run, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file: name the folder that holds %s", dir, ResultsFile)
	}
	path := filepath.Join(dir, ResultsFile)
	text, err := textfile.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no %s: name a folder that taut bench wrote", dir, ResultsFile)
	} else if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse reads the text of a results.json, which errors call name.
func Parse(name string, text []byte) (*result.Run, error) {
	// The version comes first: a newer file need not fit today's types.
	var head struct{ Version int }
	if err := json.Unmarshal(text, &head); err != nil {
		return nil, damaged(name, text, err)
	}
	switch {
	case head.Version < 1:
		return nil, fmt.Errorf("%s has no format version: taut bench did not write it", name)
	case head.Version > result.Version:
		return nil, fmt.Errorf("%s has format version %d, and this taut reads up to %d: install a newer taut", name, head.Version, result.Version)
	}
	run := new(result.Run)
	if err := json.Unmarshal(text, run); err != nil {
		return nil, damaged(name, text, err)
	}
	for _, row := range run.Rows {
		for i, s := range row.Samples {
			if !plausible(s.Ns) || !plausible(s.AllocBytes) || !plausible(s.Allocs) {
				return nil, fmt.Errorf("%s is damaged: sample %d of %q cannot be a measurement: %+v", name, i+1, row.Name(), s)
			}
		}
	}
	return run, nil
}

// plausible refuses what no counter gives, NaN included.
func plausible(x float64) bool { return x >= 0 && x < 1<<64 }

func damaged(name string, text []byte, err error) error {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
	} else {
		return fmt.Errorf("%s is damaged: %w", name, err)
	}
	before := text[:min(offset, int64(len(text)))]
	line, column := 1+bytes.Count(before, []byte("\n")), len(before)-1-bytes.LastIndexByte(before, '\n')
	return fmt.Errorf("%s is damaged at line %d, column %d: %w", name, line, column, err)
}

package gen

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// An Output is a generated file that has not been written yet.
type Output struct {
	Path     string
	Source   []byte
	Warnings []string // each starts with a file and line
}

// checkPlace refuses an output that is outside the package, or that would replace a file
// which taut gen did not write.
func (o *Output) checkPlace(r Request) error {
	if dir := filepath.Dir(r.Output); dir != "." {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(r.Dir, dir)
		}
		asked, askedErr := os.Stat(dir)
		own, ownErr := os.Stat(filepath.Dir(o.Path))
		if askedErr != nil || ownErr != nil || !os.SameFile(asked, own) {
			return fmt.Errorf("the output %s must be in %s, since methods belong in their type's package", r.Output, filepath.Dir(o.Path))
		}
	}
	old, err := o.existing()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// The marker may stand below a licence or in the midst of a failed merge.
	if len(bytes.TrimSpace(old)) > 0 && !bytes.Contains(append([]byte("\n"), old...), []byte("\n"+marker+"\n")) {
		return fmt.Errorf("%s was not written by taut gen: remove it or choose another --output", o.Path)
	}
	return nil
}

// existing reads the file that is there now, less what an editor or a checkout
// on Windows may have added.
func (o *Output) existing() ([]byte, error) {
	old, err := os.ReadFile(o.Path)
	return bytes.ReplaceAll(bytes.TrimPrefix(old, []byte("\uFEFF")), []byte("\r\n"), []byte("\n")), err
}

// Check returns an error unless the file is up to date.
func (o *Output) Check() error {
	old, err := o.existing()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s is missing: run taut gen without --check", o.Path)
	case err != nil:
		return err
	case bytes.Equal(old, o.Source):
		return nil
	}
	same := 0
	for same < len(old) && same < len(o.Source) && old[same] == o.Source[same] {
		same++
	}
	line := 1 + bytes.Count(old[:same], []byte("\n"))
	return fmt.Errorf("%s:%d: the file is out of date: run taut gen without --check", o.Path, line)
}

// Write replaces the file in one step, unless it is up to date.
func (o *Output) Write() error {
	if o.Check() == nil {
		return nil
	}
	temp, err := os.CreateTemp(filepath.Dir(o.Path), ".taut-gen-*")
	if err != nil {
		return fmt.Errorf("writing %s: %w", o.Path, err)
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(o.Source)
	if err := errors.Join(err, temp.Close(), os.Chmod(temp.Name(), 0o644)); err != nil {
		return fmt.Errorf("writing %s: %w", o.Path, err)
	}
	return os.Rename(temp.Name(), o.Path)
}

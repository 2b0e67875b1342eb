// Package outfile writes a file that changes all at once or not at all.
package outfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A File is the new content of a path. Call Discard in every case, and before
// it Commit to keep what was written.
type File struct {
	*os.File
	target string // empty if File is the target itself
}

// Create starts the new content of path. An existing file keeps its permissions,
// and a symbolic link stays one. A device or a pipe is written to directly.
func Create(path string) (*File, error) {
	info, err := os.Stat(path)
	exists := err == nil
	if exists {
		// Renaming would get round a file that is read-only.
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() {
			return &File{File: file}, nil
		}
		_ = file.Close() // nothing was written
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}

	mode := fs.FileMode(0o666)
	if exists {
		mode = info.Mode().Perm()
	}
	target := followLinks(path)
	dir, _ := filepath.Split(target)
	temporary, err := os.OpenFile(dir+".taut-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, fmt.Errorf("create %s: %w", path, errors.Unwrap(err))
	}
	if exists {
		_ = temporary.Chmod(mode) // undoes the umask, where the file system has modes
	}
	return &File{File: temporary, target: target}, nil
}

// followLinks works also where the last link leads to no file yet. Stat has
// ruled out a loop. The path is not cleaned, since .. may follow a link.
func followLinks(path string) string {
	for {
		next, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = dir + next
		}
		path = next
	}
}

// Commit puts what was written in place.
func (f *File) Commit() error {
	if f.target == "" {
		return f.Close()
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), f.target)
}

// Discard removes what was written and not committed.
func (f *File) Discard() {
	_ = f.Close()
	if f.target != "" {
		_ = os.Remove(f.Name())
	}
}

// Package gen turns Go types and their tags into Go source that encodes and
// decodes them without reflection.
//
// This package checks the request and looks after the output file. Package
// gotypes reads the types, and one back end a format writes the code with
// package emit.
package gen

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/gen/gotypes"
)

// DefaultOutput is the name of the generated file unless a Request has another.
const DefaultOutput = "taut_gen.go"

// A Request says what to generate.
type Request struct {
	Dir     string // where to resolve Package; empty for the working directory
	Package string // a pattern of the go command that matches one package
	Types   []string
	Formats []string
	Output  string // a file name, or a path into the package's directory
}

// Formats lists the formats that have a back end.
func Formats() []string {
	names := make([]string, len(backends))
	for i, backend := range backends {
		names[i] = backend.Format
	}
	return names
}

// Validate finds the mistakes that show without reading the package.
func (r Request) Validate() error {
	if len(r.Types) == 0 || slices.Contains(r.Types, "") {
		return errors.New("--type needs the names of one or more types, with commas between them")
	}
	known := strings.Join(Formats(), ", ")
	if len(r.Formats) == 0 {
		return fmt.Errorf("--format needs one or more of %s", known)
	}
	for _, format := range r.Formats {
		if !slices.Contains(Formats(), format) {
			return fmt.Errorf("unknown format %q: choose from %s", format, known)
		}
	}
	if name := filepath.Base(r.Output); !strings.HasSuffix(name, ".go") || name[0] == '.' || name[0] == '_' {
		return fmt.Errorf("the go command would ignore the output %q: give it a name such as %s", r.Output, DefaultOutput)
	}
	return nil
}

// Generate works out the file that r asks for. It writes nothing.
func Generate(ctx context.Context, r Request) (*Output, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	name := filepath.Base(r.Output)
	pkg, err := gotypes.Load(ctx, r.Dir, r.Package, name)
	if err != nil {
		return nil, err
	}
	if !pkg.Editable {
		return nil, fmt.Errorf("%s is not a package of your module: define a type on the one that you need, in a package that is", pkg.Types.Path())
	}
	out := &Output{Path: filepath.Join(pkg.Dir, name)}
	if err := out.checkPlace(r); err != nil {
		return nil, err
	}

	chosen := slices.DeleteFunc(slices.Clone(backends), func(b emit.Backend) bool { return !slices.Contains(r.Formats, b.Format) })
	roots, err := findRoots(pkg, r.Types, chosen)
	if err != nil {
		return nil, err
	}
	target := emit.Target{
		Package:    pkg,
		Header:     header(pkg, roots),
		Declared:   declaredNames(pkg, name),
		NameSuffix: nameSuffix(name),
	}
	out.Source, err = emit.Render(target, func(f *emit.File) {
		for _, backend := range chosen {
			backend.Write(f, roots)
		}
	})
	if err != nil {
		return nil, err
	}
	out.Warnings = embeddingWarnings(pkg, roots, chosen)
	return out, nil
}

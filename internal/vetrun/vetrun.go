// Package vetrun runs an analyzer for the command taut vet. Unlike go vet, it also
// analyzes a package that does not compile, which is how stale generated code shows.
package vetrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/internal/gen"
	"github.com/taut/taut/internal/gen/gotypes"
)

// Packages returns a line for each finding in the packages that the patterns match,
// and for each error that keeps one from compiling.
func Packages(ctx context.Context, analyzer *analysis.Analyzer, patterns, buildTags []string) ([]string, error) {
	config := &packages.Config{
		Context: ctx, Mode: packages.LoadSyntax | packages.NeedModule, Fset: token.NewFileSet(),
		ParseFile: func(fset *token.FileSet, name string, _ []byte) (*ast.File, error) {
			return gotypes.ParseFile(fset, name)
		},
	}
	if len(buildTags) > 0 {
		config.BuildFlags = []string{"-tags=" + strings.Join(buildTags, ",")}
	}
	loaded, err := packages.Load(config, patterns...)
	if err != nil {
		return nil, gotypes.GoCommandError(err)
	}
	if len(loaded) == 0 {
		return nil, fmt.Errorf("%s matches no package of a Go module", cmp.Or(strings.Join(patterns, " "), "."))
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return cmp.Compare(a.ID, b.ID) })
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer}, loaded, nil)
	if err != nil {
		return nil, err
	}

	var lines []string
	for _, result := range graph.Roots {
		lines, err = append(lines, compileErrors(result.Package)...), errors.Join(err, result.Err)
		slices.SortStableFunc(result.Diagnostics, func(a, b analysis.Diagnostic) int {
			return cmp.Compare(config.Fset.File(a.Pos).Name(), config.Fset.File(b.Pos).Name())
		})
		for _, finding := range result.Diagnostics {
			lines = append(lines, relative(config.Fset.Position(finding.Pos).String())+": "+finding.Message)
		}
	}
	return lines, err
}

// compileErrors returns why pkg does not compile, apart from its generated files, on
// which the analyzer reports. The go command has the last word: this program's own
// type checker may be older than the package's Go.
func compileErrors(pkg *packages.Package) (lines []string) {
	var fromGo, own []packages.Error
	for _, err := range pkg.Errors {
		if err.Kind == packages.ListError {
			fromGo = append(fromGo, err)
		} else {
			own = append(own, err)
		}
	}
	if !goCommandFailed(pkg) {
		return nil
	}
	if len(own) == 0 {
		own = fromGo
	}
	for _, err := range own {
		isStale := func(file *ast.File) bool {
			return err.Kind == packages.TypeError && gen.Wrote(file) && strings.HasPrefix(err.Pos, pkg.Fset.File(file.FileStart).Name()+":")
		}
		if !slices.ContainsFunc(pkg.Syntax, isStale) {
			lines = append(lines, cmp.Or(relative(err.Pos), pkg.ID)+": "+err.Msg)
		}
	}
	return lines
}

// goCommandFailed reports whether the go command refused pkg or one of its imports.
func goCommandFailed(pkg *packages.Package) (failed bool) {
	for imported := range packages.Postorder([]*packages.Package{pkg}) {
		failed = failed || slices.ContainsFunc(imported.Errors, func(err packages.Error) bool { return err.Kind == packages.ListError })
	}
	return failed
}

// relative shortens a position that is within the working directory.
func relative(position string) string {
	if wd, err := os.Getwd(); err == nil {
		return strings.TrimPrefix(position, wd+string(filepath.Separator))
	}
	return position
}

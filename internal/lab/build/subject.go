package build

import (
	"context"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

const (
	workloadDir = "internal/lab/workload"

	// TypeSuite is the suite that takes a user's type and peers.
	TypeSuite = "codecs"

	// generatorSuite is the suite that shows what generators cost.
	generatorSuite = "codegen"
)

// A subject is a type that the libraries of a suite are asked to take.
type subject struct {
	Name     string
	User     bool
	Form     string
	Original typeName

	suite   string
	untimed bool // it is there for a probe, beside any other subject
	compact bool // it comes in the forms that a library asks for, too
	typ     *types.Named
}

// A typeName is how a worker names a type.
type typeName struct{ Package, Name string }

// builtinSubjects returns the types that are marked as subjects of the suites.
// Beside a user's type, only those marked "always" take part.
func (b *builder) builtinSubjects(ctx context.Context) ([]subject, error) {
	files, err := parseDir(filepath.Join(b.Source, workloadDir))
	if err != nil {
		return nil, err
	}
	var subjects []subject
	for _, file := range files {
		for _, decl := range file.Decls {
			name, doc := typeDeclaration(decl)
			for _, words := range directives("subject", doc) {
				always, compact := slices.Contains(words, "always"), slices.Contains(words, "compact")
				if len(words) < 2 || b.Type != "" && !always {
					continue
				}
				for suite := range strings.SplitSeq(words[0], ",") {
					if slices.Contains(b.Suites, suite) {
						subjects = append(subjects, subject{
							Name: words[1], Original: typeName{tautModule + "/" + workloadDir, name},
							suite: suite, untimed: always, compact: compact,
						})
					}
				}
			}
		}
	}
	if len(subjects) == 0 {
		return nil, nil
	}
	config := &packages.Config{Context: ctx, Dir: b.Source, Env: b.tool.env, BuildFlags: []string{"-mod=readonly"}, Mode: packages.NeedTypes}
	loaded, err := packages.Load(config, "./"+workloadDir)
	if err != nil {
		return nil, err
	}
	pkg := loaded[0]
	if len(pkg.Errors) > 0 {
		return nil, pkg.Errors[0]
	}
	for i := range subjects {
		subjects[i].typ = pkg.Types.Scope().Lookup(subjects[i].Original.Name).Type().(*types.Named)
	}
	return subjects, nil
}

func typeDeclaration(decl ast.Decl) (name string, doc *ast.CommentGroup) {
	if decl, ok := decl.(*ast.GenDecl); ok && len(decl.Specs) == 1 {
		if spec, ok := decl.Specs[0].(*ast.TypeSpec); ok {
			return spec.Name.Name, decl.Doc
		}
	}
	return "", nil
}

package vet

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/taut/taut/internal/gen"
	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// Analyzer checks struct tags, the arguments of taut's functions, and the code
// that taut gen wrote.
var Analyzer = &analysis.Analyzer{
	Name: "taut",
	Doc: `check bits tags, the arguments of taut's codecs, and generated code

It reports what taut would refuse at run time, hooks and keys that would lose
data in silence, and files that taut gen must write again.`,
	URL: "https://pkg.go.dev/github.com/taut/taut/vet",
	Run: run,

	// Generated code stops compiling when a field of its type changes.
	RunDespiteErrors: true,
}

// A checker holds what is known about one package.
type checker struct {
	*analysis.Pass
	files    []*ast.File // those that people write, apart from tests
	universe gotypes.Universe
	findings map[finding]bool

	values  initialValues
	graphs  map[rules]*model.Graph
	laidOut map[schema.Type]bool // the structs whose bits tags were checked for a call
}

type finding struct {
	pos     token.Pos
	message string
}

func run(pass *analysis.Pass) (any, error) {
	c := &checker{Pass: pass, findings: map[finding]bool{}, graphs: map[rules]*model.Graph{}, laidOut: map[schema.Type]bool{}}
	for _, file := range pass.Files {
		switch {
		case strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go"):
			// A test shows its mistakes when it runs, and may make them on purpose.
		case gen.Wrote(file):
			c.checkGenerated(file)
		default:
			c.files = append(c.files, file)
		}
	}
	for call := range nodesOf[*ast.CallExpr](c.files...) {
		c.checkCall(call)
	}
	c.checkDeclaredLayouts()
	c.report()
	return nil, nil
}

// nodesOf yields each node of the type N in the files.
func nodesOf[N ast.Node](files ...*ast.File) func(yield func(N) bool) {
	return func(yield func(N) bool) {
		for _, file := range files {
			for node := range ast.Preorder(file) {
				if n, ok := node.(N); ok && !yield(n) {
					return
				}
			}
		}
	}
}

// findf records a finding. Many calls may lead to one field, so it keeps each once.
func (c *checker) findf(pos token.Pos, format string, args ...any) {
	c.findings[finding{pos, fmt.Sprintf(format, args...)}] = true
}

// report hands over the findings in the order of the source.
func (c *checker) report() {
	inOrder := func(a, b finding) int { return cmp.Or(cmp.Compare(a.pos, b.pos), cmp.Compare(a.message, b.message)) }
	for _, f := range slices.SortedFunc(maps.Keys(c.findings), inOrder) {
		if !c.isIgnored(f.pos) {
			c.Report(analysis.Diagnostic{Pos: f.pos, Message: f.message})
		}
	}
}

// fileAt returns the file that holds pos, or nil if it is not one of c.files.
func (c *checker) fileAt(pos token.Pos) *ast.File {
	for _, file := range c.files {
		if file.FileStart <= pos && pos < file.FileEnd {
			return file
		}
	}
	return nil
}

// isIgnored reports whether //taut:ignore ends the line of pos, or stands alone on
// the line before it.
func (c *checker) isIgnored(pos token.Pos) bool {
	file := c.fileAt(pos)
	if file == nil {
		return false
	}
	line := c.Fset.File(pos).Line
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if strings.Fields(comment.Text)[0] != "//taut:ignore" {
				continue
			}
			at := line(comment.Pos())
			if at == line(pos) {
				return true
			}
			if at == line(pos)-1 && !hasCodeOn(file, at, line) {
				return true
			}
		}
	}
	return false
}

func hasCodeOn(file *ast.File, number int, line func(token.Pos) int) bool {
	for name := range nodesOf[*ast.Ident](file) {
		if line(name.Pos()) == number {
			return true
		}
	}
	return false
}

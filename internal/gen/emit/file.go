// Package emit is what a back end of the generator writes Go source with.
//
// A back end prints declarations without minding layout: the result goes through
// gofmt. It may call its parameters and local variables what it likes. If one of
// them would hide an import or a type of the user's, [Render] runs the back end
// again and gives that import or type another name.
package emit

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"unicode"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/schema"
)

// Module is the path of taut's module.
const Module = "github.com/taut/taut"

// A Backend generates the code of one format.
type Backend struct {
	Format string // as --format spells it: "msgpack"
	Suffix string // of the two methods: "Msgpack"

	// Write prints the methods Append<Suffix> and Decode<Suffix> for each of the
	// roots, which are defined types of the file's package, and all that they
	// need. It may run more than once, each time with a new File.
	Write func(f *File, roots []schema.Type)

	// Fingerprint returns what Write would register for t, and false if it cannot tell.
	Fingerprint func(t schema.Type) (string, bool)
}

// A File is one generated file under construction.
type File struct {
	target Target
	body   *bytes.Buffer
	errs   []error

	locals  map[string]bool   // local names that an earlier run of the back end declared
	taken   map[string]bool   // declared by this file at the top level
	outer   map[string]bool   // imports and the user's types that the code refers to
	imports map[string]string // from path to name
	renamed map[string]string // from a type that a local hides to its alias

	guarded  map[schema.Type]bool
	guards   []string
	versions []string
}

// Printf writes one or more lines. Text of the user's must go through %q.
func (f *File) Printf(format string, args ...any) {
	fmt.Fprintf(f.body, format, args...)
	f.body.WriteByte('\n')
}

// Capture returns what write prints instead of adding it to the file, for code
// whose beginning depends on its end.
func (f *File) Capture(write func()) string {
	outer := f.body
	f.body = new(bytes.Buffer)
	defer func() { f.body = outer }()
	write()
	return strings.TrimSuffix(f.body.String(), "\n")
}

// Import returns the name under which the file knows the package at path, whose
// own name must be the path's last element. An import that the code turns out
// not to use is dropped.
func (f *File) Import(path string) string {
	return f.importAs(path, path[strings.LastIndexByte(path, '/')+1:])
}

func (f *File) importAs(path, name string) string {
	if f.imports[path] == "" {
		f.imports[path] = f.claim(name, "pkg")
		f.outer[f.imports[path]] = true
	}
	return f.imports[path]
}

// Wire imports taut's package wire/<name> and asserts that it declares the
// constant Version<version>.
func (f *File) Wire(name string, version int) string {
	pkg := f.Import(Module + "/wire/" + name)
	f.versions = append(f.versions, fmt.Sprintf("%s.Version%d", pkg, version))
	return pkg
}

// Name returns a new top-level name made of words, the first in lower case:
// Name("append", "Msgpack", f.Word(t)). No other file of the package has it.
func (f *File) Name(words ...string) string {
	name := f.claim(strings.Join(words, "")+f.target.NameSuffix, "")
	f.outer[name] = true
	return name
}

// claim reserves a name for this file and returns it: name if that is free, and else
// name with suffix and, if need be, a number.
func (f *File) claim(name, suffix string) string {
	claimed := name
	for n := 1; f.taken[claimed] || f.locals[claimed] || f.target.Declared[claimed] ||
		token.IsKeyword(claimed) || types.Universe.Lookup(claimed) != nil; n++ {
		claimed = name + suffix
		if n > 1 {
			claimed += strconv.Itoa(n)
		}
	}
	f.taken[claimed] = true
	return claimed
}

// Word describes t in a form that can be part of a name: "PlayerSlice".
func (f *File) Word(t schema.Type) string {
	if t.Name() != "" {
		return Camel(t.Name())
	}
	if _, ok := gotypes.Source(t).(interface{ Elem() types.Type }); ok {
		return f.Word(t.Elem()) + Camel(t.Kind().String())
	}
	return Camel(t.Kind().String())
}

// Camel joins the runs of letters and digits in text, each with a capital first.
func Camel(text string) string {
	var b strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		b.WriteString(string(letters))
	}
	return b.String()
}

// Errorf reports that no code can be generated for the field that path leads to
// from t, or for t itself if path is empty. The back end may carry on.
func (f *File) Errorf(t schema.Type, path, format string, args ...any) {
	where := t.Name()
	if where != "" && path != "" && path[0] != '[' {
		where += "."
	}
	pos := gotypes.Locate(t, path)
	f.errs = append(f.errs, f.target.Package.Errorf(pos, "%s%s: %s", where, path, fmt.Sprintf(format, args...)))
}

// Refuse reports why the schema of the named format rejects the type root.
func (f *File) Refuse(format string, root schema.Type, why *fault.Fault) {
	f.Errorf(root, why.Path(), "%s: %s", format, why.Why)
}

// Package returns the package that the file is in.
func (f *File) Package() *types.Package { return f.target.Package.Types }

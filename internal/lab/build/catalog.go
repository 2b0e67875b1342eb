package build

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/lab/usercode"
)

// A library is what one worker is built from: a directory of adapters, whose
// conventions package harness describes, or a peer of the user's.
type library struct {
	dir       string // the name of its module's directory
	name      string
	variant   string
	variants  []string // of its cases
	forms     []string // the compact ones that it takes subjects in
	guide     bool     // it joins every job of its suites
	since     string   // the oldest Go that can build it
	pkg       string
	suites    []string // those of this run that it joins
	generic   []string // those for which it takes subjects
	imports   []string
	generator []string // a main package and its arguments
	requires  []string
	tags      []string
	peer      *usercode.Peer
}

// title is what the library is called where no case of its own names it.
func (lib *library) title() string { return strings.TrimSpace(lib.name + " " + lib.variant) }

// entries returns every name that the library's cases can have, or nil if only
// its worker can tell.
func (lib *library) entries() (names []string) {
	if lib.guide || lib.peer != nil {
		return nil
	}
	for _, variant := range append([]string{"", lib.variant}, lib.variants...) {
		for _, form := range append([]string{""}, lib.forms...) {
			names = append(names, strings.Join(strings.Fields(lib.name+" "+variant+" "+form), " "))
		}
	}
	return names
}

// readLibraries returns the libraries that join any of the suites.
func readLibraries(source, goVersion string, suites []string) ([]*library, error) {
	root := filepath.Join(source, peersDir)
	dirs, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}
	var libraries []*library
	for _, dir := range dirs {
		if !dir.IsDir() {
			continue
		}
		lib := &library{dir: dir.Name(), name: dir.Name(), pkg: tautModule + "/" + peersDir + "/" + dir.Name()}
		files, err := parseDir(filepath.Join(root, dir.Name()))
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			lib.read(file, suites)
		}
		tooNew := version.IsValid(goVersion) && version.Compare(goVersion, lib.since) < 0
		if len(lib.suites) > 0 && !tooNew {
			libraries = append(libraries, lib)
		}
	}
	return libraries, nil
}

func (lib *library) read(file sourceFile, suites []string) {
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		lib.imports = append(lib.imports, path)
	}
	for _, words := range directives("library", file.Comments...) {
		lib.name = strings.Join(words, " ")
	}
	for _, words := range directives("variant", file.Comments...) {
		lib.variant = strings.Join(words, " ")
	}
	for _, words := range directives("generate", file.Comments...) {
		lib.generator = words
	}
	for _, words := range directives("entries", file.Comments...) {
		lib.variants = append(lib.variants, strings.Split(strings.Join(words, " "), ",")...)
	}
	for _, words := range directives("since", file.Comments...) {
		lib.since = strings.Join(words, "")
	}
	lib.guide = lib.guide || directives("guide", file.Comments...) != nil
	lib.forms = append(lib.forms, slices.Concat(directives("forms", file.Comments...)...)...)
	lib.tags = append(lib.tags, slices.Concat(directives("tags", file.Comments...)...)...)
	lib.requires = append(lib.requires, slices.Concat(directives("require", file.Comments...)...)...)

	for _, suite := range suites {
		takesSubjects := slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
			fn, ok := decl.(*ast.FuncDecl)
			return ok && fn.Type.TypeParams != nil && fn.Name.Name == subjectFunc(suite)
		})
		if takesSubjects {
			lib.generic = append(lib.generic, suite)
		}
		namedForIt := file.name == suite+".go" || strings.HasPrefix(file.name, suite+"_")
		if (takesSubjects || namedForIt) && !slices.Contains(lib.suites, suite) {
			lib.suites = append(lib.suites, suite)
		}
	}
}

// subjectFunc names the function by which a library takes a suite's subjects.
func subjectFunc(suite string) string { return strings.ToUpper(suite[:1]) + suite[1:] }

type sourceFile struct {
	name string
	*ast.File
}

// parseDir reads a package without its tests. A file with a syntax error gives
// what it can: the compiler will complain of it in its library's row.
func parseDir(dir string) ([]sourceFile, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []sourceFile
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		if file == nil {
			return nil, err
		}
		files = append(files, sourceFile{name, file})
	}
	return files, nil
}

// directives returns the words of each //lab:name comment.
func directives(name string, groups ...*ast.CommentGroup) [][]string {
	var found [][]string
	for _, group := range groups {
		if group == nil {
			continue
		}
		for _, comment := range group.List {
			if words := strings.Fields(comment.Text); len(words) > 0 && words[0] == "//lab:"+name {
				found = append(found, words[1:])
			}
		}
	}
	return found
}

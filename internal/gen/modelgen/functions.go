package modelgen

import (
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// Roots returns the Nodes of the roots that can be coded, and reports the others.
func Roots(f *emit.File, dialect *model.Dialect, roots []schema.Type) []*model.Node {
	graph := model.Graph{Dialect: dialect}
	var nodes []*model.Node
	for _, root := range roots {
		n := graph.Node(root, true)
		if refusal := n.FirstTypeFault(); refusal != nil {
			f.Refuse(dialect.Name, root, refusal)
			continue
		}
		if open := openStructIn(n); open != nil {
			f.Refuse(dialect.Name, root, fault.Unsupported(
				"generated code cannot keep unknown members, as %s.%s asks; leave this type out, and Marshal and Unmarshal will still code it",
				open.Type, open.Unknown.Field.Name))
			continue
		}
		model.MarkDeep(n)
		nodes = append(nodes, n)
	}
	return nodes
}

// Fingerprint returns the emit.Backend function of that name for a dialect.
func Fingerprint(dialect *model.Dialect) func(schema.Type) (string, bool) {
	return func(t schema.Type) (string, bool) {
		n := (&model.Graph{Dialect: dialect}).Node(t, true)
		return dialect.Fingerprint(n), true
	}
}

// Register prints an init function, in which call prints the registration of each
// root that is a container. The engine would use no other.
func Register(f *emit.File, dialect *model.Dialect, roots []*model.Node, call func(n *model.Node, fingerprint string)) {
	calls := f.Capture(func() {
		for _, n := range roots {
			if n.Encode.IsContainer() && n.Decode.IsContainer() {
				call(n, dialect.Fingerprint(n))
			}
		}
	})
	if calls != "" {
		f.Printf("// Package %s runs this file's code for these types, while their fingerprints match.", dialect.Name)
		f.Printf("func init() {\n%s\n}\n", calls)
	}
}

// openStructIn returns a struct under root that has a field for unknown members, or nil.
func openStructIn(root *model.Node) (open *model.Node) {
	root.Reaches(func(n *model.Node) bool {
		if n.Unknown != nil {
			open = n
		}
		return open != nil
	})
	return open
}

// Functions names the unexported functions of one format, and writes each once.
type Functions struct {
	File   *emit.File
	Suffix string // of the format's methods

	names map[function]string
	queue []func()
}

type function struct {
	verb string
	node *model.Node
}

// Name returns the name of the function that does verb to n, and has it written.
func (fs *Functions) Name(verb string, n *model.Node, write func(name string, n *model.Node)) string {
	if name := fs.names[function{verb, n}]; name != "" {
		return name
	}
	if fs.names == nil {
		fs.names = map[function]string{}
	}
	name := fs.File.Name(verb, fs.Suffix, fs.File.Word(n.Type))
	fs.names[function{verb, n}] = name
	fs.queue = append(fs.queue, func() { write(name, n) })
	return name
}

// WriteAll writes the functions that have been named, and those that they name.
func (fs *Functions) WriteAll() {
	for i := 0; i < len(fs.queue); i++ {
		fs.queue[i]()
	}
}

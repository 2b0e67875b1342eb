// Package delimited walks Go values for JSON, whose containers end at a
// delimiter and carry no count. It follows encoding/json in what it writes, in
// what it stores, and in carrying on after a value of the wrong type.
package delimited

import (
	"encoding/json"
	"reflect"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// Go126 is the data model of encoding/json up to Go 1.26.
var Go126 = model.Dialect{
	Name: "json", Tags: []string{"json"}, JSON: true,
	Natives:     map[string]model.Form{"time.Time": model.Time, "encoding/json.Number": model.Number},
	Marshaler:   reflect.TypeFor[json.Marshaler](),
	Unmarshaler: reflect.TypeFor[json.Unmarshaler](),
}

// Dialect is the data model of the encoding/json in this build.
var Dialect = Go126

func init() {
	if JSONv2 { // here, since the coders of DialectV2 refer back to Dialect
		Dialect = DialectV2()
	}
}

// Plans hold encoded keys, so each way of escaping has its planner.
var (
	htmlPlanner  = engine.Planner{Dialect: &Dialect, EncodeKey: label(true), Prepare: newKeys}
	plainPlanner = engine.Planner{Dialect: &Dialect, EncodeKey: label(false), Prepare: newKeys}

	reflectingPlanner = htmlPlanner.Derive(&Dialect) // without generated code

	htmlPlanner126  = htmlPlanner.Derive(&Go126)
	plainPlanner126 = plainPlanner.Derive(&Go126)
)

// label encodes a key between a comma and a colon; see jsontoken.CloseObject.
func label(html bool) func(*model.Member) []byte {
	return func(m *model.Member) []byte { return append(jsontoken.AppendString([]byte{','}, m.Key, html), ':') }
}

func newKeys(p *engine.Plan) any {
	names := make([]string, len(p.Members))
	for i := range p.Members {
		names[i] = p.Members[i].Member.Key
	}
	keys := jsontoken.NewKeys(names)
	keys.FoldOrder = p.FoldOrder
	return keys
}

// Settings is taut's options and those of encoding/json's streams. The zero
// value holds the defaults.
type Settings struct {
	options.Set
	UseNumber     bool
	RefuseUnknown bool

	keepHTML bool
	custom   *engine.Planner
}

// NewSettings returns the Settings for set.
func NewSettings(set options.Set) Settings {
	s := Settings{Set: set}
	s.EscapeHTML(true)
	return s
}

// EscapeHTML says whether <, > and & are escaped in strings.
func (s *Settings) EscapeHTML(on bool) {
	html, plain := &htmlPlanner, &plainPlanner
	if JSONv2 && s.LikeGo126 {
		html, plain = htmlPlanner126, plainPlanner126
	} else if !s.SuitsGenerated("json") {
		html = reflectingPlanner
	}
	if s.keepHTML = !on; on {
		s.custom = html.WithTags(s.Tags).WithRules(&s.Set, walker{})
	} else {
		s.custom = plain.WithTags(s.Tags).WithRules(&s.Set, walker{})
	}
}

// Plan returns the plan for a value of the type t that an interface holds.
func (s *Settings) Plan(t reflect.Type) *engine.Plan { return s.planner().Plan(t) }

// Handle keeps the plan of the pointer type t at hand.
func (s *Settings) Handle(t reflect.Type) *engine.Handle { return s.planner().Handle(t) }

func (s *Settings) planner() *engine.Planner {
	if s.custom == nil {
		return &htmlPlanner
	}
	return s.custom
}

// A ValueFault adds what only a walker of Go types can tell.
type ValueFault struct {
	jsontoken.TokenFault

	Type   reflect.Type  // of the value that failed
	Value  reflect.Value // for UnsupportedValue
	Struct string        // the name of the innermost struct around the value
	Route  []string      // the keys and embedded structs on the way, innermost first
}

func newValueFault(kind jsontoken.FaultKind, t reflect.Type, f *fault.Fault) *ValueFault {
	return &ValueFault{TokenFault: jsontoken.TokenFault{Fault: *f, Kind: kind}, Type: t}
}

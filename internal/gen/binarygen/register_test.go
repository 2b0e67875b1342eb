package binarygen_test

import (
	"strings"
	"testing"

	"github.com/taut/taut/internal/gen/gentest"
)

// A Spy's hooks note whether generated code has called them.
const spyTypes = `package scratch

import (
	"runtime/debug"
	"strings"

	"github.com/taut/taut/msgpack"
)

var early, _ = msgpack.For[Note]()

var fromGenerated bool

type Spy struct{}

func (Spy) MarshalText() ([]byte, error) { return nil, (*Spy).UnmarshalText(nil, nil) }

func (*Spy) UnmarshalText([]byte) error {
	fromGenerated = strings.Contains(string(debug.Stack()), "taut_gen.go")
	return nil
}

type Level int

type Note struct {
	Spy   Spy
	Level Level
}

type Stale struct {
	Spy  Spy
	Mood Mood
}

type Mood int

// Promoted has the methods of Note, which would lose More.
type Promoted struct {
	Note
	More int
}
`

const spyTests = `package scratch

import (
	"bytes"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/msgpack"
)

func (Mood) MarshalText() ([]byte, error) { return []byte("fine"), nil }

func roundTrip[T any](t *testing.T, want bool, v T, opts ...taut.Option) []byte {
	t.Helper()
	fromGenerated = !want
	config := msgpack.With(opts...)
	data, err := config.Marshal(v)
	if err != nil || fromGenerated != want {
		t.Errorf("Marshal of a %T: %v, generated: %t", v, err, fromGenerated)
	}
	for _, decode := range []func(*T) error{
		func(v *T) error { return config.Unmarshal(data, v) },
		func(v *T) error { return config.NewDecoder(bytes.NewReader(data)).Decode(v) },
	} {
		if fromGenerated = !want; decode(new(T)) == nil && fromGenerated != want {
			t.Errorf("decoding a %T, generated: %t", v, fromGenerated)
		}
	}
	return data
}

func TestUse(t *testing.T) {
	roundTrip(t, true, Note{})
	roundTrip(t, true, []*Note{{}})
	roundTrip(t, true, struct{ Field Note }{})
	roundTrip(t, true, map[int]Note{1: {}}, taut.Borrow(), taut.Strict(), taut.MaxDepth(2), taut.MaxBytes(99))
	roundTrip(t, false, Note{}, taut.Deterministic())
	roundTrip(t, false, Note{}, taut.Tags("other"))
	if data := roundTrip(t, false, Promoted{}); !bytes.Contains(data, []byte("More")) {
		t.Errorf("a field is lost in %q", data)
	}
	if data := roundTrip(t, false, Stale{}); !bytes.Contains(data, []byte("fine")) {
		t.Errorf("the new hook was not called for %q", data)
	}

	fromGenerated = false
	data, err := early.Append(nil, new(Note))
	if err != nil || !fromGenerated {
		t.Errorf("a Codec from before init appends by reflection: %v", err)
	}
	fromGenerated = false
	if _, err := early.Decode(data, new(Note)); err != nil || !fromGenerated {
		t.Errorf("a Codec from before init decodes by reflection: %v", err)
	}
}
`

func TestThePackageRunsGeneratedCodeThatIsCurrent(t *testing.T) {
	for _, format := range []string{"msgpack", "json"} {
		in := strings.NewReplacer("msgpack", format).Replace
		m := gentest.NewModule(t, map[string]string{"types.go": in(spyTypes), "use_test.go": in(spyTests)})
		m.Generate([]string{"Note", "Stale"}, format)
		m.MustGo("test", "-vet=off", ".")
	}
}

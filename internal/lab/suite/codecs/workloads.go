package codecs

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/sample"
	builtin "github.com/taut/taut/internal/lab/workload"
)

// untyped stands for a subject's name where the target is any.
const untyped = "untyped"

// A workload is some values of a subject, which timed loops take in turn.
type workload struct {
	name    string
	subject string
	values  func() []reflect.Value
	note    string
	user    bool

	everyday bool   // of the suite messages: decoded in more ways, and never probed
	document bool   // for JSON only, and validated too
	text     []byte // what decoders are timed on, if the user gave it

	// Which of the slower probes use this workload.
	crossRead, sustained, attacked bool
}

func (w *workload) takes(e entered) bool {
	return e.subject.Name == w.subject && e.subject.User == w.user && (!w.document || e.Format == JSON)
}

// Short values come in numbers, or the CPU would learn every branch by heart.
const (
	manyValues = 64
	fewValues  = 4
)

// maxDepth keeps nested, which triples with each level, inside a worker's memory.
const maxDepth = 8

func seeded[T any](seed uint64, n int, newValue func(seed uint64) T) func() []reflect.Value {
	return func() []reflect.Value {
		values := make([]reflect.Value, n)
		for i := range values {
			values[i] = reflect.ValueOf(new(newValue(seed + uint64(i)))).Elem()
		}
		return values
	}
}

func (s *suite) workloads(settings harness.Settings) ([]*workload, error) {
	var workloads []*workload
	if s == messagesSuite {
		for _, m := range builtin.Messages {
			values := func() []reflect.Value { return m.Values(settings.Seed) }
			workloads = append(workloads, &workload{name: m.Name, subject: m.Name, values: values, everyday: true})
		}
		return workloads, nil
	}
	if i := slices.IndexFunc(s.entries, func(e entered) bool { return e.subject.User }); i >= 0 {
		w, err := userWorkload(s.entries[i].subject, settings)
		if err != nil {
			return nil, err
		}
		workloads = append(workloads, w)
	}
	if s == mainSuite && settings.File != "" {
		document, text, err := sample.Document(settings.File)
		if err != nil {
			return nil, err
		}
		workloads = append(workloads, &workload{
			name: filepath.Base(settings.File), subject: untyped, document: true, text: text,
			values: seeded(0, 1, func(uint64) any { return document }),
		})
	}
	switch {
	case len(workloads) > 0 || settings.Type != "":
		return workloads, nil
	case settings.Depth < 0 || settings.Depth > maxDepth:
		return nil, fmt.Errorf("--depth %d: want 0 to %d", settings.Depth, maxDepth)
	}
	return builtinWorkloads(settings.Seed, settings.Depth), nil
}

func builtinWorkloads(seed uint64, depth int) []*workload {
	trees := fewValues
	if depth > builtin.DefaultDepth {
		trees = 1
	}
	nested := func(seed uint64) builtin.Nested { return builtin.NewNested(seed, depth) }
	dynamic := func(seed uint64) builtin.Dynamic { return builtin.NewDynamic(seed, depth) }
	return []*workload{
		{name: "small", subject: "small", values: seeded(seed, manyValues, builtin.NewSmall)},
		{name: "records", subject: "records", values: seeded(seed, 1, builtin.NewRecords), sustained: true},
		{name: "untyped", subject: untyped, values: seeded(seed, 1, builtin.NewUntyped)},
		{name: "nested", subject: "nested", values: seeded(seed, trees, nested), crossRead: true, attacked: true},
		{name: "nested-dynamic", subject: "nested-dynamic", values: seeded(seed, trees, dynamic), crossRead: true},
		{name: "doc-text", subject: untyped, values: seeded(seed, 1, builtin.NewTextDocument), document: true},
		{name: "doc-integers", subject: untyped, values: seeded(seed, 1, builtin.NewIntegerDocument), document: true},
		{name: "doc-floats", subject: untyped, values: seeded(seed, 1, builtin.NewFloatDocument), document: true},
		{name: "flat", subject: "flat", values: seeded(seed, manyValues, builtin.NewFlat)},
		{name: "large", subject: "large", values: seeded(seed, manyValues, builtin.NewLarge)},
	}
}

func userWorkload(subject harness.Subject, settings harness.Settings) (*workload, error) {
	w := &workload{name: subject.Name, subject: subject.Name, user: true, crossRead: true, sustained: true, attacked: true}
	if settings.Samples == "" {
		w.note = "values generated from the seed"
		w.values = func() []reflect.Value { return generate(subject.Original, settings.Seed) }
		return w, nil
	}
	set, err := sample.Read(settings.Samples, subject.Original)
	if err != nil {
		return nil, err
	}
	var notes []string
	if set.More {
		notes = append(notes, fmt.Sprintf("the first %d samples", sample.Limit))
	}
	if set.Ignored != "" {
		place := strings.Replace(set.Ignored, settings.Samples, filepath.Base(settings.Samples), 1)
		notes = append(notes, "keys were left out, the first at "+place)
	}
	w.note = strings.Join(notes, "; ")
	w.values = func() []reflect.Value { return set.Values }
	return w, nil
}

func generate(t reflect.Type, seed uint64) []reflect.Value {
	values := make([]reflect.Value, manyValues/4)
	fit := sample.HasLayout(t)
	for i := range values {
		values[i] = sample.Generate(t, seed+uint64(i))
		if fit && sample.Fit(values[i], seed+uint64(i), throughBitpack) != nil {
			// The other libraries can still run, and bitpack's row will say why it cannot.
			values[i], fit = sample.Generate(t, seed+uint64(i)), false
		}
	}
	return values
}

func throughBitpack(v any) error {
	wire, err := bitpack.Marshal(v)
	if err != nil {
		return err
	}
	return bitpack.Unmarshal(wire, v)
}

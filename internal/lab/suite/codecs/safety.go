package codecs

import (
	"bytes"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/value"
)

// planSafety adds the probes with hostile input, each in a process of its own.
// Either of typed and loose may be nil. Plain stands in for typed, where it
// can, if the library cannot take that type.
func planSafety(typed, plain, loose *entry) {
	add := func(e *entry, column string, probe func() (result.Fact, error)) {
		e.plan.Isolate(e.generalCase("safety", result.Safety, column), func() ([]result.Fact, error) {
			fact, err := probe()
			return []result.Fact{fact}, err
		})
	}
	if e := typed; e != nil {
		sound := func() *entry {
			if _, err := typed.roundTrip(); err != nil && plain != nil {
				return plain
			}
			return typed
		}
		add(e, "truncated", func() (result.Fact, error) { return sound().truncated() })
		if formats[e.Format].inflate != nil {
			add(e, "huge length", func() (result.Fact, error) { return sound().hugeLength() })
		}
		if step, ok := recursion(e.target.Type); ok && formats[e.Format].nest != nil {
			add(e, "deep nesting", func() (result.Fact, error) { return e.deep(step) })
		}
		if formats[e.Format].nest != nil {
			add(e, "deep, in an unknown field", func() (result.Fact, error) { return e.deep(unknownField) })
		}
	}
	if e := loose; e != nil && formats[e.Format].nest != nil {
		add(e, "deep, into any", func() (result.Fact, error) { return e.deep(unknownField) })
	}
}

func notTried(format string, args ...any) (result.Fact, error) {
	return result.Fact{Text: "not tried", Detail: fmt.Sprintf(format, args...)}, nil
}

func refusal(err error) result.Fact {
	return result.Fact{Text: "error", Verdict: result.Good, Detail: err.Error()}
}

// truncated cuts a message short, at every place near its ends and at some between.
func (e *entry) truncated() (result.Fact, error) {
	t, err := e.roundTrip()
	if err != nil {
		return notTried("%v", err)
	}
	message := t.messages[0]
	fact, _ := notTried("the message is too short")
	for n := len(message) - 1; n > 0; n -= 1 + min(len(message)-n, max(n-512, 0))/16 {
		output := e.newOutput()
		if err := e.Unmarshal(bytes.Clone(message[:n])[:n:n], output); err != nil {
			fact = refusal(err)
		} else if e.holds(output, 0, new(value.Comparison)) != nil {
			detail := fmt.Sprintf("took the first %d of %d bytes for a whole message", n, len(message))
			return result.Fact{Text: "silent truncation", Verdict: result.Bad, Detail: detail}, nil
		}
	}
	return fact, nil
}

// hugeLength sends a short message that claims two billion elements.
func (e *entry) hugeLength() (result.Fact, error) {
	v := e.values()[0] // free to spoil: the process ends with this probe
	marked := markSlice(v)
	message, err := e.encode(v)
	if err != nil {
		return notTried("%v", err)
	}
	if message = formats[e.Format].inflate(message); message == nil {
		if !marked {
			return notTried("the type has no slice of its own")
		}
		return notTried("found no length in the message")
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err = e.Unmarshal(message, e.newOutput())
	runtime.ReadMemStats(&after)
	if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 64 {
		detail := fmt.Sprintf("for a message of %d bytes; then: %v", len(message), err)
		return result.Fact{Text: fmt.Sprintf("allocates %d MiB", allocated), Verdict: result.Bad, Detail: detail}, nil
	}
	if err == nil {
		return result.Fact{Text: "accepted", Verdict: result.Bad}, nil
	}
	return refusal(err), nil
}

// markSlice gives one slice in v a length that is easy to find in its encoding.
// It prefers integers, which are quick to write and take memory to read.
func markSlice(v reflect.Value) bool {
	var chosen reflect.Value
	value.Walk(v, func(v reflect.Value) bool {
		if v.Kind() != reflect.Slice || !v.CanSet() {
			return true
		}
		integers := v.Type().Elem().Kind() == reflect.Int64
		if integers || !chosen.IsValid() || chosen.Type().Elem().Kind() == reflect.Uint8 {
			chosen = v
		}
		return !integers
	})
	if chosen.IsValid() {
		chosen.Set(reflect.MakeSlice(chosen.Type(), markedLength, markedLength))
	}
	return chosen.IsValid()
}

// recursion finds a field through which a struct holds more of its own type.
func recursion(t reflect.Type) (step, bool) {
	if t.Kind() != reflect.Struct {
		return step{}, false
	}
	for _, f := range value.Fields(t) {
		inner, list := f.Type, f.Type.Kind() == reflect.Slice
		if list {
			inner = inner.Elem()
		}
		if f.Tag == "" && (inner == t || inner == reflect.PointerTo(t)) { // a tag may give each library another key
			return step{key: f.Name, list: list}, true
		}
	}
	return step{}, false
}

// deep sends a well-formed message that nests a million times.
func (e *entry) deep(s step) (result.Fact, error) {
	// A decoder with no limit overflows any stack, given a longer message. A
	// small one shows that sooner, and has room for the usual 10,000 levels.
	const levels, stack = 1 << 20, 64 << 20
	debug.SetMaxStack(stack)

	nest := formats[e.Format].nest
	if err := survive(func() error { return e.Unmarshal(nest(s, 3), e.newOutput()) }); err != nil {
		return notTried("refuses even three levels: %v", err)
	}
	if err := e.Unmarshal(nest(s, levels), e.newOutput()); err != nil {
		return refusal(err), nil
	}
	return result.Fact{Text: "survives", Verdict: result.Good}, nil
}

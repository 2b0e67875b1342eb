package codecs

import (
	"reflect"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/value"
	builtin "github.com/taut/taut/internal/lab/workload"
)

// planVersions asks whether a struct and the same with one more field read each
// other's messages.
func (s *suite) planVersions(p *harness.Plan, variant string) {
	versions := map[string]*entry{}
	for _, in := range s.entries {
		if in.Variant == variant && !in.subject.User {
			versions[in.subject.Name] = newEntry(p, in, new(workload))
		}
	}
	older, newer := versions["old"], versions["new"]
	if older == nil || newer == nil {
		return
	}
	add := func(column string, writer, reader *entry, sent, want any) {
		p.Probe(writer.generalCase("versions", "When a struct gains a field", column), func() ([]result.Fact, error) {
			message, err := writer.encode(reflect.ValueOf(sent))
			if err != nil {
				return nil, refused(err)
			}
			output := reader.newOutput()
			if err := reader.Unmarshal(message, output); err != nil {
				return []result.Fact{{Text: "error", Verdict: result.Bad, Detail: err.Error()}}, nil
			}
			if err := new(value.Comparison).Compare(reflect.ValueOf(want), reader.original(output)); err != nil {
				return nil, harness.Failf(result.Wrong, "%v", err)
			}
			return []result.Fact{{Text: "yes", Verdict: result.Good}}, nil
		})
	}
	before := builtin.Old{ID: 7, Name: "Ada"}
	add("new reads old", older, newer, before, builtin.New{ID: 7, Name: "Ada"})
	add("old reads new", newer, older, builtin.New{ID: 7, Name: "Ada", Email: "ada@example.com"}, before)
}

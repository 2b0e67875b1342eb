package codecs

import (
	"cmp"
	"strings"

	"github.com/taut/taut/internal/lab/result"
)

// Each text breaks RFC 8259 in one way. The keys are no field of any subject.
var invalidJSON = []struct{ fault, text string }{
	{"trailing comma", `{"zzz":[1,]}`},
	{"missing comma", `{"zzz":[1 2]}`},
	{"wrong bracket", `{"zzz":[{]}}`},
	{"leading zero", `{"zzz":01}`},
	{"broken number", `{"zzz":1.e}`},
	{"broken literal", `{"zzz":[tru]}`},
	{"bad escape", `{"zzz":"\q"}`},
	{`bad \u`, `{"zzz":"\u12zz"}`},
	{"raw tab", "{\"zzz\":\"a\tb\"}"},
	{"trailing text", `{"zzz":1} x`},
	{"NUL after", "{\"zzz\":1}\x00"},
}

// planInvalidJSON asks which texts get through by any of a library's ways in.
// Either entry may be nil.
func planInvalidJSON(typed, loose *entry) {
	e := cmp.Or(typed, loose)
	if e.Format != JSON {
		return
	}
	e.plan.Isolate(e.generalCase("invalid-json", "Invalid JSON", invalidJSON[0].fault), func() ([]result.Fact, error) {
		var facts []result.Fact
		control := acceptedBy(`{"zzz":1}`, typed, loose)
		for _, c := range invalidJSON {
			fact := result.Fact{Column: c.fault, Text: "refused", Verdict: result.Good, Detail: c.text}
			if ways := acceptedBy(c.text, typed, loose); len(ways) > 0 {
				fact.Text, fact.Verdict = "accepted", result.Bad
				fact.Detail += " passes " + strings.Join(ways, ", ")
			} else if len(control) == 0 {
				fact, _ = notTried("refuses a valid object too")
				fact.Column = c.fault
			}
			facts = append(facts, fact)
		}
		return facts, nil
	})
}

func acceptedBy(text string, typed, loose *entry) (ways []string) {
	decodes := func(e *entry) bool { return e != nil && e.Unmarshal([]byte(text), e.newOutput()) == nil }
	if decodes(typed) {
		ways = append(ways, "into a struct")
	}
	if decodes(loose) {
		ways = append(ways, "into any")
	}
	if valid := cmp.Or(typed, loose).Valid; valid != nil && valid([]byte(text)) {
		ways = append(ways, "validation")
	}
	return ways
}

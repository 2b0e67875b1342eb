package codecs

import (
	"slices"
	"strings"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// A suite collects what one library has entered.
type suite struct {
	name    string
	entries []entered
}

type entered struct {
	Codec
	target  target
	subject harness.Subject
}

var (
	mainSuite     = &suite{name: "codecs"}
	messagesSuite = &suite{name: "messages"}
	codegenSuite  = &suite{name: "codegen"}
)

func (s *suite) add(t target, subject harness.Subject, codecs []Codec) {
	for _, c := range codecs {
		if form := subject.Form; form != "" {
			if !slices.Contains(c.Forms, form) {
				continue
			}
			c.Variant, c.Format = strings.TrimSpace(c.Variant+" "+form), c.Format+" "+form
		}
		if len(s.entries) == 0 {
			harness.Register(s.name, s.plan)
		}
		s.entries = append(s.entries, entered{c, t, subject})
	}
}

func (s *suite) plan(p *harness.Plan) {
	workloads, err := s.workloads(p.Settings)
	if err != nil {
		p.Reject(err)
		return
	}
	var all []*entry
	for _, w := range workloads {
		for _, in := range s.entries {
			if w.takes(in) {
				e := newEntry(p, in, w)
				e.planWorkload()
				all = append(all, e)
			}
		}
	}
	if s != mainSuite {
		return
	}
	// What is true of a library whatever the data is found once for each variant.
	var variants []string
	for _, e := range all {
		if e.subject.Form == "" && !slices.Contains(variants, e.Variant) {
			variants = append(variants, e.Variant)
			s.planVariant(p, e.Variant, all)
		}
	}
}

func (e *entry) planWorkload() {
	p := e.plan
	if !e.DecodeOnly {
		offer := e.caseOf("offer")
		if e.Reference {
			offer.Role = result.Baseline
		}
		p.Offer(offer, e.offer)
		if !e.workload.everyday {
			p.Isolate(e.probeCase("first-pass", result.Sizes, result.Encoded), e.firstPass)
		}
		if e.Append != nil {
			p.Time(e.caseOf(result.Encode), e.timeAppend)
		}
		p.Time(e.caseOf(result.EncodeFresh), e.timeMarshal)
	}
	p.Time(e.caseOf(result.Decode), e.timeDecode)
	if e.DecodeOnly {
		return
	}
	if e.workload.everyday && e.subject.Form == "" {
		e.planOtherDecoders()
	}
	if e.workload.document && e.Valid != nil {
		p.Time(e.caseOf("validate"), e.timeValid)
	}
	if e.workload.crossRead && e.Format != "" {
		p.Probe(e.probeCase("cross-read", "Who reads whom: "+e.Format, e.name()), e.readOthers)
	}
}

// planOtherDecoders adds the ways of reading that servers meet, beside the one
// that a benchmark usually takes.
func (e *entry) planOtherDecoders() {
	if rewrite := foreignWriters[e.Format]; rewrite != nil {
		e.plan.Time(e.caseOf(result.DecodeForeign), func() (harness.Op, error) { return e.timeOtherDecoder(e.Unmarshal, rewrite) })
	}
	if e.Strict != nil {
		e.plan.Time(e.caseOf(result.DecodeStrict), func() (harness.Op, error) { return e.timeOtherDecoder(e.Strict, nil) })
	}
	if e.Stream != nil {
		e.plan.Time(e.caseOf(result.DecodeStream), func() (harness.Op, error) { return e.timeOtherDecoder(Reading(e.Stream), nil) })
	}
}

func (s *suite) planVariant(p *harness.Plan, variant string, all []*entry) {
	find := func(wanted func(*workload) bool) *entry {
		i := slices.IndexFunc(all, func(e *entry) bool { return e.Variant == variant && wanted(e.workload) })
		if i < 0 {
			return nil
		}
		return all[i]
	}
	plain := find(func(w *workload) bool { return w.sustained })
	if plain != nil {
		p.Isolate(plain.probeCase("memory", memoryTable, collectorColumn), plain.memory)
	}
	typed := find(func(w *workload) bool { return w.attacked })
	loose := find(func(w *workload) bool { return w.subject == untyped })
	if typed == nil && loose == nil || typed != nil && typed.DecodeOnly || loose != nil && loose.DecodeOnly {
		return
	}
	planSafety(typed, plain, loose)
	planInvalidJSON(typed, loose)
	if typed != nil {
		s.planVersions(p, variant)
	}
}

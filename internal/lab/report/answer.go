package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/chart"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/result"
)

// A use is where messages go. Storage has no link.
type use struct {
	name string
	link float64 // bits a second
}

const localLink, slowLink = 10e9, 100e6

var uses = []use{{"Fast local link (10 Gbit/s)", localLink}, {"100 Mbit/s link", slowLink}, {"Storage", rank.NoLink}}

func (u use) choose(candidates []rank.Candidate) (sorted []rank.Candidate, tied int) {
	if u.link == rank.NoLink {
		return rank.ForStorage(candidates)
	}
	return rank.ForLink(candidates, u.link)
}

// candidates returns the libraries to choose among, if the workload has formats.
func (w *workload) candidates() []rank.Candidate {
	return rank.Candidates(where(w.typical(), func(r *rank.Race) bool { return r.Format != "" }))
}

// choices returns the workloads for which there is a library to choose.
func (b *builder) choices() (workloads []*workload) {
	for _, s := range b.suites {
		workloads = append(workloads, where(s.workloads, func(w *workload) bool { return len(w.candidates()) > 0 })...)
	}
	return workloads
}

// featured returns the workload that opens the report, or nil: the user's type,
// else the average message, else the one most like an application's data, else
// the first.
func (b *builder) featured() *workload {
	if b.average != nil {
		return b.average // a run of the user's type has no other suite
	}
	choices := b.choices()
	if len(choices) == 0 {
		return nil
	}
	return choices[max(0, slices.IndexFunc(choices, func(w *workload) bool { return w.suite == userSuite || w.name == "records" }))]
}

func (b *builder) answer() *document.Section {
	w := b.featured()
	if w == nil {
		return b.fastest()
	}
	section := &document.Section{Title: "The answer"}
	candidates := w.candidates()
	section.Add(
		document.Paragraph(fmt.Sprintf("For %s, among %s. On a link, the best takes the least time to encode a message, send it and decode it. "+
			"For storage it is the smallest, and then the fastest. Entries whose result aliases the input are left out.",
			w.title(), units.Plural(len(candidates), "choice"))),
		b.cards(w, candidates),
		slices.Concat(b.scatter(w), b.timeBars(w, w.typical())),
		b.candidateTable(w, candidates),
	)
	if choices := b.choices(); len(choices) > 1 {
		t := &document.Table{Title: "The best choice for each workload", Columns: append([]string{"workload"}, each(uses, func(u use) string { return u.name })...)}
		for _, w := range choices {
			t.Add(append([]document.Cell{document.Text(w.suite + "/" + w.name)}, each(uses, func(u use) document.Cell {
				sorted, tied := u.choose(w.candidates())
				cell := b.libraryCell(candidateName(sorted[0]))
				if tied > 1 {
					cell.Text += fmt.Sprintf(" (tie of %d)", tied)
					cell.Tip = either(sorted[:tied])
				}
				return cell
			})...)...)
		}
		section.Add(t)
	}
	return section
}

// candidateTable sets every choice side by side, whatever its format.
func (b *builder) candidateTable(w *workload, candidates []rank.Candidate) *document.Table {
	t := &document.Table{
		Title:   w.name + ": one message, by every choice",
		Columns: []string{"library", "format", "encode", "decode", "size", "all told at 10 Gbit/s", "at 100 Mbit/s"},
	}
	sorted, _ := rank.ForLink(candidates, localLink)
	for _, c := range sorted {
		t.Add(b.libraryCell(candidateName(c)), document.Text(c.Encode.Format), itemTimeCell(c.Encode), itemTimeCell(c.Decode),
			document.Number(c.Size, units.Bytes),
			document.Number(c.Cost(localLink).Median, units.Time), document.Number(c.Cost(slowLink).Median, units.Time))
	}
	return t
}

// ownNote returns the remarks on c that do not hold for every candidate.
func ownNote(c rank.Candidate, all []rank.Candidate) string {
	return join("; ", where(strings.Split(c.Encode.Note, "; "), func(remark string) bool {
		return slices.ContainsFunc(all, func(other rank.Candidate) bool { return !strings.Contains(other.Encode.Note, remark) })
	})...)
}

func candidateName(c rank.Candidate) string { return c.Encode.Library }

func (b *builder) cards(w *workload, candidates []rank.Candidate) document.Cards {
	return each(uses, func(u use) document.Card { return b.card(w, u, candidates) })
}

func (b *builder) card(w *workload, u use, candidates []rank.Candidate) document.Card {
	sorted, tied := u.choose(candidates)
	best := sorted[0]
	card := document.Card{Question: u.name, Answer: winnerNames(each(sorted[:tied], candidateName))}
	say := func(format string, args ...any) { card.Reasons = append(card.Reasons, fmt.Sprintf(format, args...)) }

	name := candidateName(best)
	encode, decode := itemTimeCell(best.Encode).Text, itemTimeCell(best.Decode).Text
	cost := func(c rank.Candidate) string { return units.Time(c.Cost(u.link).Median) + " a message" }
	if u.link == rank.NoLink {
		cost = func(c rank.Candidate) string {
			return units.Bytes(c.Size) + " and " + units.Time(c.Cost(u.link).Median) + " a message"
		}
		say("%s takes %s: %s to encode and %s to decode.", name, cost(best), encode, decode)
	} else {
		say("%s takes %s: %s to encode, %s to send %s, and %s to decode.",
			name, cost(best), encode, units.Time(best.Transfer(u.link)), units.Bytes(best.Size), decode)
	}
	if i := slices.IndexFunc(sorted, func(c rank.Candidate) bool { return c.Encode.Project() != best.Encode.Project() }); i > 0 {
		say("The best of another library, %s, takes %s.", candidateName(sorted[i]), cost(sorted[i]))
	}
	if u.link == rank.NoLink {
		compressed := where(b.factsAbout(w, result.Sizes), func(f result.Fact) bool { return f.Column == result.Compressed && f.Unit == result.Bytes })
		if names, size := lowest(compressed, factLibrary, func(f result.Fact) float64 { return f.Value }); len(names) > 0 {
			say("Smallest once compressed, at %s: %s.", units.Bytes(size), some(names, 2))
		}
	}
	for _, c := range sorted[:min(tied, 2)] {
		if note := ownNote(c, candidates); note != "" {
			say("%s: %s.", candidateName(c), note)
		}
		if cautions := slices.Concat(c.Encode.Traits, c.Decode.Traits, faults(b.factsAbout(w, result.Safety), candidateName(c))); len(cautions) > 0 {
			say("Take care with %s: %s.", candidateName(c), document.Shorten(join("; ", cautions...), 200))
		}
	}
	return card
}

// lowest returns the names of the items that share the lowest score, and that score.
func lowest[T any](items []T, name func(T) string, score func(T) float64) ([]string, float64) {
	if len(items) == 0 {
		return nil, 0
	}
	best := slices.Min(each(items, score))
	return each(where(items, func(item T) bool { return score(item) == best }), name), best
}

// fastest opens a report that has no choice of format to make, with the
// winners of its first suite's fullest workload.
func (b *builder) fastest() *document.Section {
	if len(b.races) == 0 {
		return nil
	}
	workloads := each(b.suite(b.races[0].Suite).workloads, (*workload).typical)
	sortBy(workloads, func(races []*rank.Race) int { return -len(entriesOf(races)) })
	var cards document.Cards
	for _, race := range workloads[0] {
		leader := race.Leader()
		if leader == nil || len(race.Entries) < 2 || len(cards) == 3 {
			continue
		}
		card := document.Card{Question: "Fastest at " + jobName(race.Job), Answer: winnerNames(libraries(race.Winners()))}
		card.Reasons = []string{fmt.Sprintf("%s takes %s.", leader.Library, units.Time(leader.Time.Median))}
		if rival := race.Rival(); rival != nil {
			card.Reasons = append(card.Reasons, fmt.Sprintf("The best of another library, %s, takes %s: %s as long.",
				rival.Library, units.Time(rival.Time.Median), units.Ratio(rival.Against(leader))))
		}
		cards = append(cards, card)
	}
	return (&document.Section{Title: "The answer"}).Add(cards)
}

// scatter names taut's entries, and those that no other beats on both axes.
func (b *builder) scatter(w *workload) document.Figures {
	var spots []document.Spot
	figures := b.figure(w, "speed against size", "Lower is better. Dashes join the frontier. The report names the grey dots.", func(h chart.Heading) (svg []byte) {
		svg, spots = chart.Scatter(h,
			chart.Axis{Label: "encoded size", Format: units.Bytes, Log: true},
			chart.Axis{Label: "time to encode and decode", Format: units.Time, Log: true},
			each(w.candidates(), func(c rank.Candidate) chart.Series {
				s := b.series(candidateName(c), chart.Point{X: c.Size, Y: c.Cost(rank.NoLink).Median})
				s.Named = isHome(c.Encode)
				return s
			}))
		return svg
	})
	for i := range figures {
		figures[i].Spots = spots
	}
	return figures
}

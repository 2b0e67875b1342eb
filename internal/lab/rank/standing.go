package rank

import (
	"cmp"
	"slices"

	"github.com/taut/taut/internal/lab/stats"
)

// A Side picks some of the entries of any race, such as those of one project.
type Side func(*Entry) bool

// Anyone is the side of every entry.
func Anyone(*Entry) bool { return true }

// Project returns the side of one project's entries.
func Project(name string) Side { return func(e *Entry) bool { return e.Project() == name } }

// Others returns the side of all the entries that s leaves out.
func (s Side) Others() Side { return func(e *Entry) bool { return !s(e) } }

// A Duel is the fastest entry of each of two sides in one race.
type Duel struct {
	Race         *Race
	Ours, Theirs *Entry
	Speed        float64 // their time divided by ours
}

// Lost reports whether theirs is faster, and by more than a tie.
func (d Duel) Lost() bool { return d.Ours.Ratio(d.Theirs).Verdict() > 0 }

// A Standing is one side's duels with another, from its worst to its best.
type Standing []Duel

// Stand compares two sides in each of the races that both take part in.
func Stand(races []*Race, ours, theirs Side) (s Standing) {
	for _, race := range races {
		if a, b := race.First(ours), race.First(theirs); a != nil && b != nil {
			s = append(s, Duel{race, a, b, b.Against(a)})
		}
	}
	slices.SortStableFunc(s, func(a, b Duel) int { return cmp.Compare(a.Speed, b.Speed) })
	return s
}

// Mean returns the geometric mean of the speeds. There must be a duel.
func (s Standing) Mean() float64 {
	speeds := make([]float64, len(s))
	for i, d := range s {
		speeds[i] = d.Speed
	}
	return stats.GeometricMean(speeds)
}

// Projects returns those that compete in the races, by how close they stay to
// each race's leader. One that ran less than half as many races as another comes
// after the rest, since it may have had only the work that suits it.
func Projects(races []*Race) []string {
	var names []string
	standings, most := map[string]Standing{}, 0
	for _, race := range races {
		for _, e := range race.Entries {
			if name := e.Project(); e.Place > 0 && standings[name] == nil {
				names, standings[name] = append(names, name), Stand(races, Project(name), Anyone)
				most = max(most, len(standings[name]))
			}
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(standings[b].Mean(), standings[a].Mean()) })
	var regular, occasional []string
	for _, name := range names {
		if 2*len(standings[name]) >= most {
			regular = append(regular, name)
		} else {
			occasional = append(occasional, name)
		}
	}
	return append(regular, occasional...)
}

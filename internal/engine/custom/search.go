package custom

import (
	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
)

// A Sighting is what a search for a union's Key has found in one object.
type Sighting struct {
	Name  engine.Name
	Times int // 0 if the Key is missing. Only a search to the object's end can count more than 1.
}

// Searches keeps the time of one decode's searches linear. A search skips what comes
// before the Key, so unions within unions would each skip the innermost again. Once
// that has cost a few times the input, a search notes the Key of every object that it
// passes, and those objects need no search of their own.
type Searches struct {
	Keys int // how often the Key has been read in the innermost union

	skipped, furthest int
	noted             map[object]Sighting
}

type object struct {
	union *Union
	start int
}

// Count records a search of the bytes from start to end.
func (s *Searches) Count(start, end int) {
	s.skipped, s.furthest = s.skipped+end-start, max(s.furthest, end)
}

// MustNote reports whether the next search has to note the objects that it passes.
func (s *Searches) MustNote() bool {
	const mostPasses = 4
	return s.skipped/mostPasses > s.furthest
}

// Note records what the whole object at start has for u's Key. What that takes is
// counted in pool, for the caller to check.
func (s *Searches) Note(u *Union, start int, found Sighting, pool *block.Pool) {
	const noteSize = 56
	if found.Times == 0 || !pool.Spend(block.MapGrowth(len(s.noted), noteSize)) {
		return
	}
	if s.noted == nil {
		s.noted = map[object]Sighting{}
	}
	s.noted[object{u, start}] = found
}

// Noted returns what Note has recorded.
func (s *Searches) Noted(u *Union, start int) (found Sighting, ok bool) {
	if s.noted != nil {
		found, ok = s.noted[object{u, start}]
	}
	return found, ok
}

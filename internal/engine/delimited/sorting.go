package delimited

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/token/jsontoken"
)

// keptScratch is the most items that a pooled stack may have room for.
const keptScratch = 1 << 15

// A sorting orders the keys of maps. Its slices are stacks, on which each map
// that is being written has a run.
type sorting struct {
	pairs  []pair
	ranks  []rank   // as many as pairs
	texts  []string // the values of one map[string]string
	digits []byte   // of integer keys
}

type pair struct {
	key   string
	value any // only for a map[string]any
}

// A rank stands for a pair while sorting, so that most comparisons are of one
// word and no move needs a write barrier.
type rank struct {
	prefix uint64 // the key's first bytes, big-endian
	place  int
}

var sortings = sync.Pool{New: func() any { return new(sorting) }}

func (s *sorting) release() {
	if cap(s.pairs) <= keptScratch {
		sortings.Put(s)
	}
}

func (s *sorting) add(key string, value any) { s.pairs = append(s.pairs, pair{key, value}) }

// Int returns the text of a key, which lasts for as long as its digits do.
func (s *sorting) Int(key int64) string { return s.spelled(jsontoken.AppendInt(s.digits, key)) }

// Uint is Int for an unsigned key.
func (s *sorting) Uint(key uint64) string { return s.spelled(jsontoken.AppendUint(s.digits, key)) }

func (s *sorting) spelled(digits []byte) string {
	text := digits[len(s.digits):]
	s.digits = digits
	return block.Borrow(text)
}

func (s *sorting) drop(base int) {
	clear(s.pairs[base:])
	s.pairs, s.ranks = s.pairs[:base], s.ranks[:base]
}

func prefixOf(key string) uint64 {
	b, n := block.View(key), len(key)
	switch {
	case n >= 8:
		return binary.BigEndian.Uint64(b)
	case n >= 4:
		return uint64(binary.BigEndian.Uint32(b))<<32 | uint64(binary.BigEndian.Uint32(b[n-4:]))<<((64-8*n)&63)
	}
	var prefix uint64
	for i, c := range b {
		prefix |= uint64(c) << ((56 - 8*i) & 63)
	}
	return prefix
}

// sort returns the order of the pairs from base onward.
func (s *sorting) sort(base int) []rank {
	const fewKeys = 48 // up to which insertion beats the general sort

	pairs := s.pairs[base:]
	s.ranks = slices.Grow(s.ranks, len(pairs))[:len(s.pairs)]
	ranks := s.ranks[base:]
	for i := range pairs {
		r, j := rank{prefixOf(pairs[i].key), i}, i
		for ; j > 0 && len(pairs) <= fewKeys; j-- {
			before := ranks[j-1]
			if before.prefix < r.prefix || before.prefix == r.prefix && pairs[before.place].key <= pairs[i].key {
				break
			}
			ranks[j] = before
		}
		ranks[j] = r
	}
	if len(pairs) > fewKeys {
		slices.SortFunc(ranks, func(a, b rank) int {
			switch {
			case a.prefix < b.prefix:
				return -1
			case a.prefix > b.prefix:
				return 1
			}
			return strings.Compare(pairs[a.place].key, pairs[b.place].key)
		})
	}
	return ranks
}

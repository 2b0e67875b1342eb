// Package options lets the codecs read a taut.Option, which is opaque to users.
package options

import (
	"math/bits"
	"strings"
)

// Limits that hold where no option sets another.
const (
	DefaultMaxDepth = 10_000
	DefaultMaxBytes = 1 << 30
)

// depthCeiling leaves each level over 2 KB of stack. A stack doubles as it grows, so
// the largest is 512 MiB, and a quarter of that in a 32-bit program.
const depthCeiling = 50_000 + 150_000*(bits.UintSize/64)

type kind uint8

const (
	borrow kind = iota + 1
	strict
	deterministic
	nilAsEmpty
	tags
	maxDepth
	maxBytes
	maxMemory
	keepSums
	like
	likeGo126
	rule
	exact
	jsonHooks
)

// Option is the underlying type of taut.Option.
type Option = struct {
	kind kind
	n    int
	text string
	like *Like
	rule *Rule
}

// A Like is another library's way with one format.
type Like struct {
	Format     string // the public package
	Planner    any    // an *engine.Planner
	NilAsEmpty bool
}

// Option returns the option that selects l.
func (l *Like) Option() Option { return Option{kind: like, like: l} }

// The constructors of the root package, which documents them.

func Borrow() Option         { return Option{kind: borrow} }
func Strict() Option         { return Option{kind: strict} }
func Deterministic() Option  { return Option{kind: deterministic} }
func NilAsEmpty() Option     { return Option{kind: nilAsEmpty} }
func MaxDepth(n int) Option  { return Option{kind: maxDepth, n: min(max(n, 0), depthCeiling)} }
func MaxBytes(n int) Option  { return Option{kind: maxBytes, n: max(n, 0)} }
func MaxMemory(n int) Option { return Option{kind: maxMemory, n: max(n, 0)} }
func KeepSums() Option       { return Option{kind: keepSums} }
func LikeGo126() Option      { return Option{kind: likeGo126} }

func Tags(keys []string) Option {
	list := strings.Join(keys, " ")
	if list == "" {
		list = " " // no tags at all, as opposed to the default ones
	}
	return Option{kind: tags, text: list}
}

// A Set is a resolved list of options. The zero Set holds the defaults.
type Set struct {
	Borrow        bool
	Strict        bool
	Deterministic bool
	NilAsEmpty    bool
	KeepSums      bool
	LikeGo126     bool
	Exact         bool
	Tags          TagList
	MaxMemory     int // bytes that one decode may allocate, or 0 for no limit

	maxDepth, maxBytes int
	likes              [2]*Like // the last for each format that has any: msgpack and cbor
	rules              rules
}

// Resolve applies opts in order.
func Resolve[O ~Option](opts []O) Set {
	var s Set
	for _, opt := range opts {
		switch o := Option(opt); o.kind {
		case borrow:
			s.Borrow = true
		case strict:
			s.Strict = true
		case deterministic:
			s.Deterministic = true
		case nilAsEmpty:
			s.NilAsEmpty = true
		case tags:
			s.Tags = TagList(o.text)
		case maxDepth:
			s.maxDepth = o.n
		case maxBytes:
			s.maxBytes = o.n
		case maxMemory:
			s.MaxMemory = o.n
		case keepSums:
			s.KeepSums = true
		case likeGo126:
			s.LikeGo126 = true
		case like:
			s.likes[likeSlot(o.like.Format)] = o.like
		case rule:
			s.rules.add(o.rule)
		case exact:
			s.Exact, s.rules.exact = true, o.rule
		case jsonHooks:
			s.rules.jsonHooks = o.rule
		}
	}
	return s
}

func likeSlot(format string) int {
	if format == "cbor" {
		return 1
	}
	return 0
}

// Like returns the library whose way the named format is to follow, or nil.
func (s *Set) Like(format string) *Like {
	if l := s.likes[likeSlot(format)]; l != nil && l.Format == format {
		return l
	}
	return nil
}

// MaxDepth returns how many containers may enclose a value.
func (s *Set) MaxDepth() int {
	if s.maxDepth == 0 {
		return DefaultMaxDepth
	}
	return s.maxDepth
}

// MaxBytes returns the largest size of one value on a stream.
func (s *Set) MaxBytes() int {
	if s.maxBytes == 0 {
		return DefaultMaxBytes
	}
	return s.maxBytes
}

// A TagList is struct tag keys joined by spaces, so that it can key a cache.
// The empty list stands for the format's default.
type TagList string

// Keys returns the keys of l, or defaults if no option gave any.
func (l TagList) Keys(defaults []string) []string {
	if l == "" {
		return defaults
	}
	return strings.Fields(string(l))
}

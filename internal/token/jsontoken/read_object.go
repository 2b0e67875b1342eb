package jsontoken

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/kernel/scan"
)

// What [Reader.Member] returns in place of an index.
const (
	End     = -1 // the object has ended
	Unknown = -2 // the key matches no member, and its value has been skipped
)

// Keys finds the members of a struct by their names.
type Keys struct {
	keys    []key
	slots   []int32 // an open-addressed table of index+1, by a hash that ignores case
	byStart []int32 // another, by the first eight bytes of the name in its quotes
	wide    bool    // some name is not ASCII

	// FoldOrder, unless it is nil, lists the members that take a key in another
	// letter case, in the order in which they are tried.
	FoldOrder []int
}

type key struct {
	words, masks [2]uint64 // the start of token
	tail         uint64    // its last eight bytes, if it is longer than that start
	token        string    // the name in quotes, and a colon
	name         string
	before       byte // what precedes it when it comes in its turn
}

// NewKeys returns the Keys for members of these names, in declared order.
func NewKeys(names []string) *Keys {
	k := &Keys{keys: make([]key, len(names)), slots: make([]int32, 4<<bits.Len(uint(len(names))))}
	k.byStart = make([]int32, len(k.slots))
	for i, name := range names {
		m := key{name: name, token: string(AppendString(nil, name, false)) + ":", before: ','}
		if i == 0 {
			m.before = '{'
		}
		for j := range min(len(m.token), 16) {
			m.words[j/8] |= uint64(m.token[j]) << (j % 8 * 8)
			m.masks[j/8] |= 0xff << (j % 8 * 8)
		}
		if len(m.token) > 16 {
			m.tail = load64(bytesOf(m.token), len(m.token)-8)
		}
		k.keys[i] = m
		at := k.home(m.words[0] & (1<<(8*min(len(m.token)-1, 8)) - 1))
		for k.byStart[at] != 0 {
			at = (at + 1) & (len(k.byStart) - 1)
		}
		k.byStart[at] = int32(i + 1)
		k.wide = k.wide || !isASCII(name)

		slot := foldedHash(name)
		for k.slots[slot&(len(k.slots)-1)] != 0 {
			slot++
		}
		k.slots[slot&(len(k.slots)-1)] = int32(i + 1)
	}
	return k
}

func isASCII(s string) bool {
	var all byte
	for i := range len(s) {
		all |= s[i]
	}
	return all < utf8.RuneSelf
}

func foldedHash(s string) int {
	if s == "" {
		return 0
	}
	sample := uint32(s[0]) | uint32(s[len(s)/2])<<8 | uint32(s[len(s)-1])<<16 | 0x202020
	return int((sample + uint32(len(s))<<24) * 0x9e3779b1 >> 16)
}

// find returns the member with this name, else the first whose name differs
// only in case, else Unknown.
func (k *Keys) find(name string) (index int, exact bool) {
	index = Unknown
	for slot := foldedHash(name); k.slots[slot&(len(k.slots)-1)] != 0; slot++ {
		i := int(k.slots[slot&(len(k.slots)-1)] - 1)
		if candidate := k.keys[i].name; candidate == name {
			return i, true
		} else if index == Unknown && len(candidate) == len(name) && strings.EqualFold(candidate, name) {
			index = i
		}
	}
	if k.FoldOrder != nil {
		return k.findFolded(name), false
	}
	if k.wide || index == Unknown && !isASCII(name) { // the hash folds only ASCII
		for i := range k.keys {
			if strings.EqualFold(k.keys[i].name, name) {
				return i, false
			}
		}
	}
	return index, false
}

func (k *Keys) findFolded(name string) int {
	for _, i := range k.FoldOrder {
		if strings.EqualFold(k.keys[i].name, name) {
			return i
		}
	}
	return Unknown
}

// starts compares the first 16 bytes of the token, for which b must have room.
func (k *key) starts(b []byte, i int) bool {
	return (load64(b, i)^k.words[0])&k.masks[0]|(load64(b, i+8)^k.words[1])&k.masks[1] == 0
}

// ends compares what starts leaves over, and checks that b goes on after it. It
// reports false for a token of more than 24 bytes.
func (k *key) ends(b []byte, end int) bool {
	return len(k.token) <= 16 || len(k.token) <= 24 && end < len(b) && load64(b, end-8) == k.tail
}

// Ahead returns the next n bytes, or nil unless a token follows right after them.
// If they are a comma, a key and a colon, [Reader.Pass] may stand in for Member.
func (r *Reader) Ahead(n int) []byte {
	if rest := r.src[r.pos:]; len(rest) > n && rest[n] > ' ' {
		return rest[:n]
	}
	return nil
}

// Unread returns all that is left of the input.
func (r *Reader) Unread() []byte { return r.src[r.pos:len(r.src):len(r.src)] }

// Pass moves over the n bytes that Ahead returned.
func (r *Reader) Pass(n int) { r.pos, r.keyStart = r.pos+n, r.pos+1 }

// Member moves to the value of the next member and returns its index in keys,
// or Unknown or End. Next is 0 for the first call on an object, and after that
// must be positive: the index that is expected, one more than the last found.
func (r *Reader) Member(keys *Keys, next int) int {
	b, i := r.src, r.pos
	if uint(next) < uint(len(keys.keys)) && len(b)-i > 17 {
		k := &keys.keys[next]
		if end := i + 1 + len(k.token); load8(b, i) == k.before && k.starts(b, i+1) && k.ends(b, end) && load8(b, end) > ' ' {
			r.pos, r.keyStart = end, i+1
			return next
		}
	}
	if next > 0 && r.Peek() == '}' {
		r.pos++
		r.depth--
		return End
	}
	return r.looseMember(keys, next)
}

// looseMember is Member for a key that is exactly a member's name, but that is indented
// or out of its turn.
func (r *Reader) looseMember(keys *Keys, next int) int {
	const reach = 2 + 8 + 24 + 2 // a comma, a line break, indentation, the token and a space
	b, i := r.src, r.pos
	if len(b)-i <= reach || load8(b, i) != ",{"[oneIf(next == 0)] {
		return r.findMember(keys, next)
	}
	if i++; load8(b, i) <= ' ' {
		if i = SkipSpace(b, i); len(b)-i <= 24+2 {
			return r.findMember(keys, next)
		}
	}
	first := load64(b, i)
	if stops := scan.SyntaxStops(first>>8) & (1<<56 - 1); stops != 0 {
		first &= stops<<8 ^ (stops<<8 - 1) // what follows the closing quote is not the name
	}
	for slot := keys.home(first); keys.byStart[slot] != 0; slot = (slot + 1) & (len(keys.byStart) - 1) {
		index := int(keys.byStart[slot] - 1)
		k := &keys.keys[index]
		if end := i + len(k.token); k.starts(b, i) && (k.ends(b, end) || len(k.token) > 24 && end+1 < len(b) && string(b[i:end]) == k.token) {
			r.pos, r.keyStart = nextToken(b, end+int(oneIf(load8(b, end) == ' '))), i
			return index
		}
	}
	return r.findMember(keys, next)
}

// home returns where in byStart to look for a token, given its first bytes.
func (k *Keys) home(first uint64) int {
	return int(first*0x9e3779b97f4a7c15>>40) & (len(k.byStart) - 1)
}

func (r *Reader) findMember(keys *Keys, next int) int {
	if !r.toKey(next == 0) {
		return End
	}
	b, i := r.src, r.pos
	if next < len(keys.keys) && strings.HasPrefix(stringOf(b[i:]), keys.keys[next].token) { // near the end of the input
		r.pos = nextToken(b, i+len(keys.keys[next].token))
		return next
	}
	name, ok := r.name()
	if !ok {
		return End
	}
	index, exact := keys.find(stringOf(name))
	switch {
	case index == Unknown:
		if r.RefuseUnknown && r.fault == nil {
			r.Refuse(fault.ErrMismatch, i, "unknown field %.256q", name)
			r.fault.Kind, r.fault.Found = UnknownKey, string(name)
		}
		if r.Skip(); r.Failed() {
			r.Blame() // it has no Go name
		}
	case !exact && r.strict:
		r.Refuse(fault.ErrMismatch, i, "found the key %q, want %q", name, keys.keys[index].name)
	}
	return index
}

// Key moves to the value of the next member and returns its key, which is like
// the result of [Reader.Text]. At the end it leaves the object and reports false.
func (r *Reader) Key(first bool) ([]byte, bool) {
	if !r.toKey(first) {
		return nil, false
	}
	return r.name()
}

// KeyStart returns the offset of the last key.
func (r *Reader) KeyStart() int { return r.keyStart }

// RawKey returns the key that starts at the given offset, in its quotes.
func (r *Reader) RawKey(start int) []byte {
	end := tokenEnd(r.src, start)
	return r.src[start:end:end]
}

// Repeated records that the key at the given offset has come before.
func (r *Reader) Repeated(start int) { r.Refuse(fault.ErrMismatch, start, "the key is repeated") }

// toKey moves to where a key must stand, or leaves the object.
func (r *Reader) toKey(first bool) bool {
	if first {
		if r.pos = nextToken(r.src, r.pos+1); r.Peek() == '}' {
			return r.separator('}')
		}
	} else if !r.Comma() && !r.separator('}') {
		return false
	}
	r.keyStart = r.pos
	return true
}

// name reads a key and its colon.
func (r *Reader) name() ([]byte, bool) {
	if r.Peek() == '"' {
		name, ok := r.Text()
		b := r.src
		if i := nextToken(b, r.pos); i < len(b) && b[i] == ':' {
			if i++; i < len(b) && b[i] == ' ' {
				i++
			}
			r.pos = nextToken(b, i)
			return name, true
		}
		if !ok && r.Failed() {
			r.Blame() // a broken key is no step
		}
	}
	r.breakOut()
	return nil, false
}

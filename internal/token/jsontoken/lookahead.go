package jsontoken

import (
	"github.com/taut/taut/internal/fault"
)

// Fork returns a Reader that looks ahead from the given offset, and leaves r as it
// is. It is not strict, since what it passes will be read again.
func (r *Reader) Fork(offset int) Reader {
	ahead := *r
	ahead.pos, ahead.fault, ahead.blamed, ahead.strict = offset, nil, 0, false
	return ahead
}

// Join makes r fail as its Fork has, if that one has stopped, and reports whether it
// has not. The Fork must have started where r stands.
func (r *Reader) Join(ahead *Reader) bool {
	switch {
	case !ahead.stopped:
		r.scratch = ahead.scratch
	case ahead.fault.Err == nil:
		r.malformed()
	default:
		r.Abort(&ahead.fault.Fault)
	}
	return !ahead.stopped
}

// MoveTo goes to another offset within the container that is open.
func (r *Reader) MoveTo(offset int) {
	if !r.stopped {
		r.pos = offset
	}
}

// Find returns the member that takes the key name, or Unknown.
func (k *Keys) Find(name string) int {
	index, _ := k.find(name)
	return index
}

// Match is Find for the key that [Reader.Key] has just returned. It refuses what
// [Reader.Member] does, but leaves the value unread. An unknown key passes if the
// struct keeps such members.
func (r *Reader) Match(keys *Keys, name []byte, keepsUnknown bool) int {
	index, exact := keys.find(stringOf(name))
	switch {
	case index == Unknown && r.RefuseUnknown && !keepsUnknown && r.fault == nil:
		r.Refuse(fault.ErrMismatch, r.keyStart, "unknown field %.256q", name)
		r.fault.Kind, r.fault.Found = UnknownKey, string(name)
	case index != Unknown && !exact && r.strict:
		r.Refuse(fault.ErrMismatch, r.keyStart, "found the key %q, want %q", name, keys.keys[index].name)
	}
	return index
}

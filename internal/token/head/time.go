package head

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/internal/fault"
)

// YearOne is the Unix time of the zero time.Time.
const YearOne = -62135596800

// Unix returns a time in UTC, and whether time.Time can hold it.
func Unix(seconds int64, nanos uint64) (time.Time, bool) {
	return time.Unix(seconds, int64(nanos)).UTC(), nanos < 1e9 && seconds <= math.MaxInt64+YearOne
}

// InZone returns t at an offset in seconds east of UTC.
func InZone(t time.Time, offset int) time.Time {
	if offset == 0 {
		return t
	}
	return t.In(time.FixedZone("", offset))
}

// ReadTime reads the format's own time, or RFC 3339 text, into p. A format with
// tags takes a number of seconds too, tagged or not.
func (r *Reader) ReadTime(p *time.Time) *fault.Fault {
	if l, n := r.peekShort(); l.Short == Ext && r.Syntax.TimeIsExt && int(l.Size)+1+n <= r.Rest() {
		body := r.Src[r.Pos+int(l.Size):][:1+n]
		if v, ok := r.Syntax.ParseTime(int8(body[0]), body[1:]); ok {
			r.Pos, *p = r.Pos+int(l.Size)+len(body), v
			return nil
		}
	}
	var t Token
	if f := r.passTags(&t, forTime); f != nil {
		return f
	}
	if t.IsNil() {
		if r.Syntax.NilIsTime {
			*p = time.Time{}
		}
		return nil
	}
	v, f := r.Time(&t)
	if f == nil {
		*p = v
	}
	return f
}

// IsTimeTag reports whether t is the tag of a time or a date.
func (t *Token) IsTimeTag() bool { return t.Kind == Tag && meaningOf(t.Arg).readBy == forTime }

// Time returns the time that starts with the token t. A date is midnight UTC.
func (r *Reader) Time(t *Token) (time.Time, *fault.Fault) {
	if t.IsTimeTag() {
		return r.taggedTime(t)
	}
	switch {
	case t.Kind == Time || t.Kind == Ext && r.Syntax.TimeIsExt:
		if v, ok := r.Syntax.ParseTime(t.Ext, t.Data); ok {
			return v, nil
		}
		if t.Kind == Time {
			return time.Time{}, fault.New(fault.ErrSyntax, t.Start, "the bytes %.16x are not a valid time", t.Data)
		}
	case t.Kind == String:
		return t.textTime(r.Strict)
	case r.Syntax.ParseTime == nil:
		return t.epochTime()
	}
	return time.Time{}, t.Mismatch("a time")
}

// taggedTime leaves the content of the tag t in t.
func (r *Reader) taggedTime(t *Token) (time.Time, *fault.Fault) {
	number, start := t.Arg, t.Start
	if f := r.Next(t); f != nil {
		return time.Time{}, f
	}
	t.Start, t.passedTag, t.tag = start, true, number
	switch {
	case number == TagTimeEpoch:
		return t.epochTime()
	case number == TagTimeText && t.Kind == String:
		return t.textTime(r.Strict)
	case number == TagDate && t.Kind == String:
		v, err := time.Parse(time.DateOnly, string(t.Data))
		if err != nil {
			return v, fault.New(fault.ErrMismatch, start, "found %.64q under the tag %d, want a date such as 2006-01-02", t.Data, number)
		}
		return v, nil
	case number == TagDays && (t.Kind == Uint || t.Kind == Negative):
		const day, mostDays = 24 * 60 * 60, 1 << 46 // whose seconds still fit
		days, f := t.within(-mostDays, mostDays)
		return time.Unix(int64(days)*day, 0).UTC(), f
	}
	return time.Time{}, t.Mismatch("a time")
}

// textTime reads RFC 3339. A time.Time has no leap second, so that becomes the
// second after it.
func (t *Token) textTime(strict bool) (time.Time, *fault.Fault) {
	const secondsAt = len("2006-01-02T15:04")
	text := t.Data
	isLeap := len(text) > secondsAt && bytes.HasPrefix(text[secondsAt:], []byte(":60"))
	if isLeap {
		text = bytes.Clone(text)
		copy(text[secondsAt:], ":59")
	}
	var v time.Time
	if v.UnmarshalText(text) != nil || strict && isLax(text) || isLeap && v.UTC().Format("15:04") != "23:59" {
		return time.Time{}, fault.New(fault.ErrMismatch, t.Start, "found %.64q, want a time as in RFC 3339", t.Data)
	}
	_, offset := v.Zone()
	if isLeap {
		v = v.Add(time.Second)
	}
	return InZone(v.UTC(), offset), nil
}

// isLax finds what package time takes and RFC 3339 does not: an hour of one digit, a
// comma before the fraction, and an offset of 24 hours or 60 minutes.
func isLax(text []byte) bool {
	offset := string(text[len(text)-len("07:00"):])
	return text[len("2006-01-02T15")] != ':' || text[len("2006-01-02T15:04:05")] == ',' ||
		offset[4] != 'Z' && (offset[:2] > "23" || offset[3:] > "59")
}

// epochTime reads a number of seconds.
func (t *Token) epochTime() (v time.Time, f *fault.Fault) {
	var fits bool
	switch t.Kind {
	case Float64, Float32:
		if fits = math.Abs(t.Float()) < 1<<62; fits {
			v = floatTime(t.Float())
		}
	case Uint:
		v, fits = Unix(int64(t.Arg), 0)
		fits = fits && t.Arg <= math.MaxInt64
	case Negative:
		v, fits = time.Unix(int64(^t.Arg), 0).UTC(), t.Arg <= math.MaxInt64
	default:
		return v, t.Mismatch("a time")
	}
	if !fits {
		return time.Time{}, fault.New(fault.ErrFieldOverflow, t.Start, "%s seconds do not fit in a time.Time", t.NumberText())
	}
	return v, nil
}

// floatTime takes the shortest decimal that gives the float. That is what its writer
// had, such as whole milliseconds; the float's further digits are only rounding.
func floatTime(seconds float64) time.Time {
	var room [32]byte
	_, fraction, _ := strings.Cut(string(strconv.AppendFloat(room[:0], seconds, 'f', -1, 64)), ".")
	var tenths int64 // of a nanosecond
	for i := range 10 {
		if tenths *= 10; i < len(fraction) {
			tenths += int64(fraction[i] - '0')
		}
	}
	nanos := (tenths + 5) / 10
	if seconds < 0 {
		nanos = -nanos
	}
	return time.Unix(int64(seconds), nanos).UTC()
}

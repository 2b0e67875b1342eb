package head

import (
	"math"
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
	var t Token
	if f := r.passTags(&t, TagTimeText, TagNegativeBignum); f != nil {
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

// Time returns the time that starts with the token t.
func (r *Reader) Time(t *Token) (time.Time, *fault.Fault) {
	isText, isEpoch := t.Kind == String, r.Syntax.ParseTime == nil
	if start := t.Start; t.Kind == Tag && t.Arg <= TagTimeEpoch {
		isText, isEpoch = t.Arg == TagTimeText, t.Arg == TagTimeEpoch
		if f := r.Next(t); f != nil {
			return time.Time{}, f
		}
		t.Start = start
	}

	switch {
	case t.Kind == Time || t.Kind == Ext && r.Syntax.TimeIsExt:
		if v, ok := r.Syntax.ParseTime(t.Ext, t.Data); ok {
			return v, nil
		}
		if t.Kind == Time {
			return time.Time{}, fault.New(fault.ErrSyntax, t.Start, "the bytes %.16x are not a valid time", t.Data)
		}
	case isText && t.Kind == String:
		var v time.Time
		if v.UnmarshalText(t.Data) != nil {
			return v, fault.New(fault.ErrMismatch, t.Start, "found %.64q, want a time as in RFC 3339", t.Data)
		}
		_, offset := v.Zone()
		return InZone(v.UTC(), offset), nil
	case isEpoch && (t.Kind == Uint || t.Kind == Negative || t.Kind == Float64 || t.Kind == Float32):
		if v, ok := t.epoch(); ok {
			return v, nil
		}
		return time.Time{}, fault.New(fault.ErrFieldOverflow, t.Start, "%s seconds do not fit in a time.Time", t.NumberText())
	}
	return time.Time{}, t.Mismatch("a time")
}

func (t *Token) epoch() (time.Time, bool) {
	switch {
	case t.Kind == Float64 || t.Kind == Float32:
		if seconds := math.Floor(t.Float()); math.Abs(seconds) < 1<<62 {
			return time.Unix(int64(seconds), int64(math.Round((t.Float()-seconds)*1e9))).UTC(), true
		}
	case t.Arg > math.MaxInt64:
	case t.Kind == Uint:
		return Unix(int64(t.Arg), 0)
	default:
		return Unix(int64(^t.Arg), 0)
	}
	return time.Time{}, false
}

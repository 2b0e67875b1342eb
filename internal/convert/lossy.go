package convert

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/jsontoken"
	"github.com/taut/taut/internal/token/walk"
)

// A Change is one kind of value that JSON cannot tell from what was written for it.
type Change struct {
	What  string // such as "byte strings became base64 text"
	Count int64
	First int64 // the offset in the input
}

const (
	changedTag       = `tags became {"tag":number,"value":content}`
	changedExt       = `extensions became {"ext":number,"data":base64}`
	changedSimple    = `simple values became {"simple":number}`
	changedFarTime   = `times outside the years 0 to 9999 became {"seconds":number,"nanoseconds":number}`
	changedNonFinite = `NaN and infinity became "NaN", "Infinity" or "-Infinity"`
	changedText      = "text that is not Unicode got U+FFFD for each fault"
	changedKey       = "keys that are not strings became their JSON in quotes"
	changedBytes     = "byte strings became base64 text"
	changedTime      = "times became text"
	changedUndefined = "undefined became null"
)

func (j *jsonTarget) note(t *walk.Token, what string) { j.noteAt(t.Offset, what) }

func (j *jsonTarget) noteAt(offset int64, what string) {
	i := slices.IndexFunc(j.changes, func(c Change) bool { return c.What == what })
	if i < 0 {
		i, j.changes = len(j.changes), append(j.changes, Change{What: what, First: offset})
	}
	j.changes[i].Count++
}

// needsLoss makes f match ErrNeedsLoss too.
func needsLoss(f *fault.Fault) *fault.Fault {
	f.Err = errors.Join(f.Err, ErrNeedsLoss)
	return f
}

func (j *jsonTarget) refuse(t *walk.Token, why *fault.Fault) *fault.Fault {
	switch {
	case t.Kind == head.Tag && (errors.Is(why.Err, fault.ErrSyntax) || errors.Is(why.Err, fault.ErrInsufficientData)):
		return why // the content is malformed
	case t.Kind == head.Time && errors.Is(why.Err, fault.ErrSyntax) && !t.Format.Syntax.TimeIsExt:
		return why
	case !j.lossy:
		return needsLoss(why)
	}
	j.begin(t)
	switch t.Kind {
	case head.Tag:
		j.note(t, changedTag)
		j.line = fmt.Appendf(j.line, `{"tag":%d,"value":`, t.Arg)
		j.openTags, j.afterTag = append(j.openTags, t.Depth), true
		return nil
	case head.Time:
		if v, f := t.Time(); f == nil {
			j.note(t, changedFarTime)
			j.line = fmt.Appendf(j.line, `{"seconds":%d,"nanoseconds":%d}`, v.Unix(), v.Nanosecond())
			break
		}
		fallthrough // to MessagePack's extension -1, which it is
	case head.Ext:
		j.note(t, changedExt)
		j.line = append(jsontoken.AppendBytes(fmt.Appendf(j.line, `{"ext":%d,"data":`, t.Ext), t.Data), '}')
	case head.Simple:
		j.note(t, changedSimple)
		j.line = fmt.Appendf(j.line, `{"simple":%d}`, t.Arg)
	case head.String:
		j.note(t, changedText)
		j.text(bytes.ToValidUTF8(t.Data, []byte("\ufffd")))
	default:
		j.note(t, changedNonFinite)
		j.line = append(j.line, nonFinite(t.Float())...)
	}
	j.end(t)
	return nil
}

func nonFinite(v float64) string {
	switch {
	case math.IsNaN(v):
		return `"NaN"`
	case v < 0:
		return `"-Infinity"`
	}
	return `"Infinity"`
}

package delimited

import (
	"encoding"
	"encoding/json"

	"github.com/taut/taut/internal/token/jsontoken"
)

// A Quoted adds hooks and memory to the value of a ",string" member.
type Quoted struct {
	jsontoken.Quoted
	d *Decoder
}

// Quoted reads the string around a scalar.
func (d *Decoder) Quoted() (Quoted, bool) {
	q, ok := d.Reader.Quoted()
	return Quoted{q, d}, ok
}

// OwnHook gives the content to v.
func (q *Quoted) OwnHook(v json.Unmarshaler) {
	q.d.Called(q.Start(), v.UnmarshalJSON(q.d.lend(q.Content)))
}

// TextHook gives the content, a string, to v.
func (q *Quoted) TextHook(v encoding.TextUnmarshaler) {
	q.Content = q.d.lend(q.Content)
	if text, ok := q.HookText(); ok {
		q.d.Called(q.Start(), v.UnmarshalText(q.d.lend(text)))
	}
}

// Keep reads the content as a string, or as the text of a number.
func (q *Quoted) Keep(number bool) (string, bool) {
	read := q.Text
	if number {
		read = q.Number
	}
	text, ok := read()
	kept := q.d.pool.String(text, q.d.Left()+len(text))
	return kept, q.d.spend(0) && ok
}

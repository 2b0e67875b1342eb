package json

import "github.com/taut/taut/internal/token/jsontoken"

// A place is where in the grammar a Decoder stands, as [Decoder.Token] moves it.
type place uint8

const (
	outermost place = iota
	firstElement
	beforeElement
	beforeMemberValue
	afterElement
	firstKey
	beforeKey
	afterKey
	afterMember
)

func (p place) takesValue() bool { return p <= beforeMemberValue }

func (p place) afterValue() place {
	switch p {
	case outermost:
		return outermost
	case beforeMemberValue:
		return afterMember
	}
	return afterElement
}

// More reports whether the current array or object, or the stream, has another
// element.
func (d *Decoder) More() bool {
	c, err := d.peek()
	return err == nil && c != ']' && c != '}'
}

// Token returns the next token, leaving out commas and colons, and checks that
// it can stand there. Calls to [Decoder.Decode] may come in between. At the end
// of the stream it returns [io.EOF], unless an array or object is still open.
func (d *Decoder) Token() (Token, error) {
	c, err := d.peek()
	if err == nil && (c == ',' && (d.place == afterElement || d.place == afterMember) || c == ':' && d.place == afterKey) {
		d.passSeparator()
		c, err = d.peek()
	}
	if err != nil {
		return nil, err
	}

	next := d.place.afterValue()
	switch {
	case c == ']' && (d.place == firstElement || d.place == afterElement),
		c == '}' && (d.place == firstKey || d.place == afterMember):
		last := len(d.places) - 1
		d.place, d.places = d.places[last], d.places[:last]
		d.consume(1)
		return Delim(c), nil
	case c == '"' && (d.place == firstKey || d.place == beforeKey):
		next = afterKey
	case !d.place.takesValue() || c == ']' || c == '}' || c == ',' || c == ':':
		return nil, d.unexpected()
	case (c == '[' || c == '{') && len(d.places) < d.config.settings.MaxDepth():
		d.place, d.places = firstElement, append(d.places, next)
		if c == '{' {
			d.place = firstKey
		}
		d.consume(1)
		return Delim(c), nil
	}
	var scalar any
	if err := d.value(&scalar, next); err != nil {
		return nil, err
	}
	return scalar, nil
}

func (d *Decoder) passSeparator() {
	d.consume(1)
	switch d.place {
	case afterElement:
		d.place = beforeElement
	case afterMember:
		d.place = beforeKey
	case afterKey:
		d.place = beforeMemberValue
	}
}

// unexpected returns the error for the token on which the stream stands.
func (d *Decoder) unexpected() error {
	b, context := d.stream.Buffered(), jsontoken.BeforeValue
	switch d.place {
	case afterElement:
		context = jsontoken.AfterElement
	case firstKey, beforeKey:
		context = jsontoken.BeforeKey
	case afterKey:
		context = jsontoken.AfterKey
	case afterMember:
		context = jsontoken.AfterMember
	}
	afterComma := d.place == beforeElement || d.place == beforeKey
	return syntaxError(jsontoken.Unexpected(b, context, afterComma), nil, b, d.at)
}

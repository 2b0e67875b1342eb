package json

import (
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/token/jsontoken"
)

// A grammarState is where in the grammar a Decoder stands.
type grammarState uint8

const (
	outermost grammarState = iota
	firstElement
	beforeElement
	beforeMemberValue
	afterElement
	firstKey
	beforeKey
	afterKey
	afterMember
)

func (p grammarState) takesValue() bool { return p <= beforeMemberValue }

func (p grammarState) takesKey() bool { return p == firstKey || p == beforeKey }

// endsAt reports whether c, at p, ends an array or object.
func (p grammarState) endsAt(c byte) bool {
	return c == ']' && (p == firstElement || p == afterElement) || c == '}' && (p == firstKey || p == afterMember)
}

// after returns the state that follows the value or key at p.
func (p grammarState) after() grammarState {
	switch p {
	case outermost:
		return outermost
	case firstKey, beforeKey:
		return afterKey
	case beforeMemberValue:
		return afterMember
	}
	return afterElement
}

// A container is an array or object that a Decoder has entered and not yet left.
type container struct {
	after grammarState  // the state that follows it
	begun bool          // by BeginArray or BeginMap, and not by Token
	keys  engine.KeySet // those decoded, under Strict
}

func (d *Decoder) inBegun() bool { return len(d.open) > 0 && d.open[len(d.open)-1].begun }

// enter moves over the bracket that starts a container.
func (d *Decoder) enter(bracket byte, begun bool) {
	d.pass(1)
	d.state, d.open = firstElement, append(d.open, container{after: d.state, begun: begun})
	if bracket == '{' {
		d.state = firstKey
	}
}

// leave moves over the bracket that ends a container.
func (d *Decoder) leave() {
	d.consume(1)
	last := len(d.open) - 1
	d.state, d.open[last] = d.open[last].after, container{}
	d.open = d.open[:last]
}

// More reports whether the current array or object, or the stream, has another
// element. It reports false if the reader fails. [Decoder.End] then returns that
// error, and skips nothing.
func (d *Decoder) More() bool {
	c, err := d.peek()
	d.hidden = err
	return err == nil && c != ']' && c != '}'
}

// Token returns the next token, leaving out commas and colons, and checks that
// it can stand there. Calls to [Decoder.Decode] may come in between. At the end
// of the stream it returns [io.EOF], unless an array or object is still open.
func (d *Decoder) Token() (Token, error) {
	c, err := d.toToken()
	switch {
	case err != nil:
		return nil, err
	case c == ']' || c == '}':
		d.leave()
		return Delim(c), nil
	case (c == '[' || c == '{') && len(d.open) < d.config.settings.MaxDepth():
		d.enter(c, false)
		return Delim(c), nil
	}
	var scalar any
	if err := d.value(&scalar); err != nil {
		return nil, err
	}
	return scalar, nil
}

// toToken moves past a comma or colon to the next key, value or end of a
// container. It returns its first byte, having checked that it can stand there.
func (d *Decoder) toToken() (byte, error) {
	c, err := d.peek()
	if err == nil && (c == ',' && (d.state == afterElement || d.state == afterMember) || c == ':' && d.state == afterKey) {
		d.passSeparator()
		c, err = d.peek()
	}
	switch {
	case err != nil:
		return 0, err
	case d.state.endsAt(c), d.state.takesKey() && c == '"':
	case !d.state.takesValue() || c == ']' || c == '}' || c == ',' || c == ':':
		return 0, d.unexpected()
	}
	return c, nil
}

func (d *Decoder) passSeparator() {
	d.consume(1)
	switch d.state {
	case afterElement:
		d.state = beforeElement
	case afterMember:
		d.state = beforeKey
	case afterKey:
		d.state = beforeMemberValue
	}
}

// unexpected returns the error for the token on which the stream stands.
func (d *Decoder) unexpected() error {
	b, context := d.stream.Buffered(), jsontoken.BeforeValue
	switch d.state {
	case afterElement:
		context = jsontoken.AfterElement
	case firstKey, beforeKey:
		context = jsontoken.BeforeKey
	case afterKey:
		context = jsontoken.AfterKey
	case afterMember:
		context = jsontoken.AfterMember
	}
	afterComma := d.state == beforeElement || d.state == beforeKey
	return syntaxError(jsontoken.Unexpected(b, context, afterComma), nil, b, d.at)
}

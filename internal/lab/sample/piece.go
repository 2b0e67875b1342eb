package sample

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// A piece is one well-formed JSON value within a file.
type piece struct {
	text   json.RawMessage
	offset int
	key    string // if it is a member of an object
}

func nextPiece(dec *json.Decoder, base int) (p piece, err error) {
	err = dec.Decode(&p.text)
	p.offset = base + int(dec.InputOffset()) - len(p.text)
	return p, err
}

// children returns the elements or members of p.
func (p piece) children() []piece {
	dec := json.NewDecoder(bytes.NewReader(p.text))
	opening, _ := dec.Token()
	var children []piece
	for dec.More() {
		var key json.Token
		if opening == json.Delim('{') {
			key, _ = dec.Token()
		}
		child, err := nextPiece(dec, p.offset)
		if err != nil {
			break
		}
		child.key, _ = key.(string)
		children = append(children, child)
	}
	return children
}

// narrow finds the innermost piece that keeps p from decoding, by decoding p
// with all but one child left out. The errors of encoding/json cannot say: one
// from a hook, such as a bad time, comes with no place at all.
func narrow(p piece, decode func([]byte) error) (culprit piece, path string, err error) {
	err = decode(p.text)
	var before, after []byte // what encloses p
	for p.text[0] == '{' || p.text[0] == '[' {
		opening, closing := p.text[:1], p.text[len(p.text)-1:]
		before, after = slices.Concat(before, opening), slices.Concat(closing, after)
		if decode(slices.Concat(before, after)) != nil {
			break // it fails even when empty
		}
		found := false
		for i, child := range p.children() {
			step, label := fmt.Sprintf("[%d]", i), []byte(nil)
			if opening[0] == '{' {
				quoted, _ := json.Marshal(child.key)
				step, label = "."+child.key, append(quoted, ':')
			}
			if childErr := decode(slices.Concat(before, label, child.text, after)); childErr != nil {
				p, path, err, found = child, path+step, childErr, true
				before = slices.Concat(before, label)
				break
			}
		}
		if !found {
			break
		}
	}
	return p, path, err
}

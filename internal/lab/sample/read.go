// Package sample gives the lab values of a user's type: from a file of JSON,
// or made up from a seed.
package sample

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/taut/taut/internal/textfile"
)

// Limit is the most samples that are read from a file. Each of the lab's
// hundreds of processes reads them anew.
const Limit = 1000

// A Set is the values in a file.
type Set struct {
	Values []reflect.Value
	More   bool // the file goes on past Limit

	// Ignored is the first key that the type has no field for, with its place.
	Ignored string
}

// Read decodes the samples in a file as encoding/json would. The file holds one
// JSON value, an array of them, or one to a line. An error gives the line and
// the field.
func Read(name string, t reflect.Type) (*Set, error) {
	f, err := open(name)
	if err != nil {
		return nil, err
	}
	pieces, err := f.values()
	if err != nil {
		return nil, err
	}
	if len(pieces) == 1 && holdsMany(pieces[0], t) {
		pieces = pieces[0].children()
	}
	if len(pieces) == 0 {
		return nil, fmt.Errorf("%s: holds no samples", name)
	}
	set := &Set{More: len(pieces) > Limit}
	for _, p := range pieces[:min(len(pieces), Limit)] {
		v, err := f.sample(p, t, set)
		if err != nil {
			return nil, err
		}
		set.Values = append(set.Values, v)
	}
	return set, nil
}

// Document decodes a file that holds one JSON value of any shape, and returns
// its text too.
func Document(name string) (v any, text []byte, err error) {
	f, err := open(name)
	if err != nil {
		return nil, nil, err
	}
	pieces, err := f.values()
	switch {
	case err != nil:
		return nil, nil, err
	case len(pieces) == 0:
		return nil, nil, fmt.Errorf("%s: holds no JSON", name)
	case len(pieces) > 1:
		return nil, nil, f.errorAt(pieces[1].offset, errors.New("a second JSON value starts here; a document is one value"))
	}
	if err := json.Unmarshal(pieces[0].text, &v); err != nil {
		return nil, nil, f.blame(pieces[0], decoder(reflect.TypeFor[any](), false))
	}
	return v, pieces[0].text, nil
}

type file struct {
	name string
	text []byte
}

func open(name string) (*file, error) {
	text, err := textfile.ReadFile(name)
	if err != nil {
		return nil, err
	}
	f := &file{name, text}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 { // encoding/json would replace it in silence
			return nil, f.errorAt(i, fmt.Errorf("byte %#x is not UTF-8; save the file as UTF-8", text[i]))
		}
		i += size
	}
	return f, nil
}

func (f *file) errorAt(offset int, err error) error {
	return fmt.Errorf("%s:%d: %w", f.name, 1+bytes.Count(f.text[:offset], []byte("\n")), err)
}

// values splits the file into its top-level values, up to one past Limit.
func (f *file) values() ([]piece, error) {
	var pieces []piece
	for dec := json.NewDecoder(bytes.NewReader(f.text)); len(pieces) <= Limit; {
		p, err := nextPiece(dec, 0)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, f.syntaxError(int(dec.InputOffset()))
		}
		pieces = append(pieces, p)
	}
	return pieces, nil
}

// syntaxError describes the broken value that follows offset.
func (f *file) syntaxError(offset int) error {
	rest := bytes.TrimRight(f.text[offset:], " \t\r\n")
	err := json.Unmarshal(rest, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset += max(int(syntax.Offset)-1, 0)
	}
	return f.errorAt(offset, err)
}

// holdsMany tells an array of samples from one sample that is an array.
func holdsMany(p piece, t reflect.Type) bool {
	if p.text[0] != '[' || decoder(t, false)(p.text) == nil {
		return false
	}
	if t.Kind() != reflect.Slice && t.Kind() != reflect.Array {
		return true
	}
	children := p.children()
	return len(children) > 0 && decoder(t, false)(children[0].text) == nil
}

func (f *file) sample(p piece, t reflect.Type, set *Set) (reflect.Value, error) {
	v := reflect.New(t)
	if string(p.text) == "null" {
		return v, f.errorAt(p.offset, errors.New("the sample is null"))
	}
	if err := json.Unmarshal(p.text, v.Interface()); err != nil {
		return v, f.blame(p, decoder(t, false))
	}
	// Real data often has more keys than the type, but not only those.
	empty, strict := v.Elem().IsZero(), decoder(t, true)
	if (empty || set.Ignored == "") && strict(p.text) != nil {
		unknown := f.blame(p, strict)
		if empty {
			return v, fmt.Errorf("%w, and the sample fills no other", unknown)
		}
		set.Ignored = unknown.Error()
	}
	return v.Elem(), nil
}

func decoder(t reflect.Type, strict bool) func(text []byte) error {
	return func(text []byte) error {
		dec := json.NewDecoder(bytes.NewReader(text))
		if strict {
			dec.DisallowUnknownFields()
		}
		return dec.Decode(reflect.New(t).Interface())
	}
}

// blame words the error of a piece that does not decode.
func (f *file) blame(p piece, decode func([]byte) error) error {
	p, path, err := narrow(p, decode)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s does not fit %s", mismatch.Value, mismatch.Type)
	} else if strings.HasPrefix(err.Error(), "json: unknown field") {
		err = errors.New("the type has no such field")
	}
	if path != "" {
		err = fmt.Errorf("field %s: %w", strings.TrimPrefix(path, "."), err)
	}
	return f.errorAt(p.offset, err)
}

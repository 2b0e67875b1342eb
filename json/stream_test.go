package json_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/taut/taut"
	"github.com/taut/taut/json"
)

var errBroken = errors.New("the connection broke")

func thenBroken(text string) io.Reader {
	return io.MultiReader(strings.NewReader(text), iotest.ErrReader(errBroken))
}

func TestDecoderEnds(t *testing.T) {
	for _, c := range []struct {
		name   string
		r      io.Reader
		values int
		want   error
	}{
		{"empty", strings.NewReader(" \n"), 0, io.EOF},
		{"last bytes with EOF", iotest.DataErrReader(strings.NewReader("1 2")), 2, io.EOF},
		{"byte order mark in pieces", iotest.OneByteReader(strings.NewReader("\ufeff{}")), 1, io.EOF},
		{"half a byte order mark", strings.NewReader("\xef\xbb"), 0, taut.ErrSyntax},
		{"cut short", strings.NewReader(`1 {"a":`), 1, taut.ErrInsufficientData},
		{"no read after a whole value", thenBroken(`{}"a"true`), 3, errBroken},
		{"no read after a syntax error", thenBroken(`[1,]`), 0, taut.ErrSyntax},
		{"a number may go on", thenBroken(`12`), 0, errBroken},
		{"MaxBytes", strings.NewReader(`"12345678"` + strings.Repeat(" ", 9000) + `1 "123456789"`), 2, taut.ErrLimit},
		{"MaxBytes before the end", thenBroken(`[1,2,3,4,5,6,7`), 0, taut.ErrLimit},
	} {
		d := json.With(taut.MaxBytes(10)).NewDecoder(c.r)
		values, err := -1, error(nil)
		for ; err == nil; values++ {
			err = d.Decode(new(any))
		}
		exact := c.want == io.EOF || c.want == errBroken
		if values != c.values || !errors.Is(err, c.want) || exact && err != c.want {
			t.Errorf("%s: %d values, then %v", c.name, values, err)
		}
	}
}

func TestDecoderGoesOnAfterATimeoutOrAWrongType(t *testing.T) {
	d := json.NewDecoder(iotest.TimeoutReader(iotest.OneByteReader(strings.NewReader("[1]\n[\"a\"]\n[2] rest\n  ?"))))
	var v []int
	if err := d.Decode(&v); err != iotest.ErrTimeout {
		t.Fatal(err)
	}
	if err := d.Decode(&v); err != nil || v[0] != 1 {
		t.Fatal(v, err)
	}
	checkError(t, "wrong type", d.Decode(&v), taut.ErrMismatch, "[0]", 5)
	if err := d.Decode(&v); err != nil || v[0] != 2 || d.InputOffset() != 13 {
		t.Fatal(v, err, d.InputOffset())
	}
	if err := d.Decode(&v); err == nil || !strings.Contains(err.Error(), "line 3, column 5") || d.Decode(&v) != err {
		t.Fatal(err)
	}
}

func TestDecoderIgnoresBorrowAndKeepsTheRest(t *testing.T) {
	var first string
	d := json.With(taut.Borrow()).NewDecoder(io.MultiReader(strings.NewReader(`"one"`), strings.NewReader(`"two" rest`)))
	if err := errors.Join(d.Decode(&first), d.Decode(new(string))); err != nil || first != "one" {
		t.Errorf("read %q, %v", first, err)
	}
	if rest, _ := io.ReadAll(d.Buffered()); string(rest) != " rest" {
		t.Errorf("Buffered holds %q", rest)
	}
}

func TestUnknownFieldHasTheStandardWording(t *testing.T) {
	d := json.NewDecoder(strings.NewReader(`{"what":1,"X":2}`))
	d.DisallowUnknownFields()
	var v Base
	if err := d.Decode(&v); err == nil || err.Error() != `json: unknown field "what"` || v.X != 2 {
		t.Errorf("read %v, %v", v, err)
	}
}

func TestTokenReportsAnOpenContainer(t *testing.T) {
	d := json.NewDecoder(strings.NewReader(`[1 `))
	var err error
	for err == nil {
		_, err = d.Token()
	}
	checkError(t, "Token", err, taut.ErrInsufficientData, "", 3)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(b []byte) (int, error) { return f(b) }

func TestEncoderStopsAtAWriteError(t *testing.T) {
	for want, result := range map[error]error{errBroken: errBroken, io.ErrShortWrite: nil} {
		writes := 0
		e := json.NewEncoder(writerFunc(func([]byte) (int, error) { writes++; return 1, result }))
		if e.Encode(failing{}) == nil || e.Encode(10) != want || e.Encode(10) != want || writes != 1 {
			t.Errorf("want %v from one write; made %d", want, writes)
		}
	}
}

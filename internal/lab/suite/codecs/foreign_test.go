package codecs

import (
	"errors"
	"io"
	"reflect"
	"testing"

	"github.com/taut/taut/internal/lab/harness"
	builtin "github.com/taut/taut/internal/lab/workload"
	"github.com/taut/taut/msgpack"
)

func TestForeignMessagesDifferOnlyInOrderAndSpace(t *testing.T) {
	for _, c := range []struct{ format, from, want string }{
		{JSON, `{"b":[{"y":1.50,"x":null}],"a":[]}`, "{\n  \"a\": [],\n  \"b\": [\n    {\n      \"x\": null,\n      \"y\": 1.50\n    }\n  ]\n}"},
		// The same, with a float32 and an integer that is longer than it need be.
		{MessagePack, "\x82\xa1b\x91\x82\xa1y\xca\x3f\xc0\x00\x00\xa1x\xcc\x01\xa1a\x90", "\x82\xa1a\x90\xa1b\x91\x82\xa1x\xcc\x01\xa1y\xca\x3f\xc0\x00\x00"},
		{CBOR, "\xa2\x61b\x81\xa2\x61y\xfa\x3f\xc0\x00\x00\x61x\x18\x01\x61a\xa0", "\xa2\x61a\xa0\x61b\x81\xa2\x61x\x18\x01\x61y\xfa\x3f\xc0\x00\x00"},
	} {
		if got, err := foreignWriters[c.format]([]byte(c.from)); err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.format, got, err, c.want)
		}
	}
}

// failures counts the cases that went wrong.
type failures struct {
	*testing.T
	count int
}

func (f *failures) Errorf(string, ...any) { f.count++ }

func TestEachWayOfDecodingIsChecked(t *testing.T) {
	stream := func(r io.Reader, v any) error { return msgpack.NewDecoder(r).Decode(v) }
	whole := sound
	whole.Format, whole.Strict, whole.Stream = MessagePack, msgpack.Unmarshal, stream
	idle, picky := whole, whole
	idle.Stream, idle.Strict = func(io.Reader, any) error { return nil }, func([]byte, any) error { return nil }
	picky.Unmarshal = func(src []byte, v any) error {
		if string(src[2:6]) != "term" {
			return errors.New("the keys are out of order")
		}
		return msgpack.Unmarshal(src, v)
	}
	t.Cleanup(func() { messagesSuite.entries = nil })
	subject := harness.Subject{Name: "vote", Original: reflect.TypeFor[builtin.Vote]()}
	Messages[builtin.Vote](subject, whole)
	for want, c := range []Codec{whole, picky, idle} {
		messagesSuite.entries[0].Codec = c
		got := &failures{T: t}
		if harness.Verify(got, "messages"); got.count != want {
			t.Errorf("%d cases failed, want %d", got.count, want)
		}
	}
}

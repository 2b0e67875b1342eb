package packets

import (
	"encoding/hex"
	"errors"
	"testing"
)

func appendChunk(dst []byte, c *Chunk) ([]byte, error) { return append(dst, reference(c)...), nil }

func decodeChunk(src []byte, c *Chunk) error {
	c.Op, c.Data = src[0], append(c.Data[:0], src[chunkHeader:]...)
	return nil
}

func TestReferenceWritesTheDocumentedBytes(t *testing.T) {
	zone := Zone{Op: 3, ID: 1, Players: []Player{{Op: 2, ID: 7, Name: "hi", Health: 258, X: 1, Online: true}}}
	want := "03" + "01000000" + "0100" + "02" + "07000000" + "02006869" + "0000" + "00" + "0201" + "0000" +
		"0000000000000000" + "0000803f" + "00000000" + "01"
	if got := hex.EncodeToString(reference(&zone)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestVerifyCatchesACodecThatCheats(t *testing.T) {
	s := newScript(newSource(1).chunks(100))
	if err := s.verify(Codec[Chunk]{appendChunk, decodeChunk}); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]Codec[Chunk]{
		"writes no payload": {func(dst []byte, c *Chunk) ([]byte, error) { return reference(c)[:chunkHeader], nil }, decodeChunk},
		"reads nothing":     {appendChunk, func([]byte, *Chunk) error { return nil }},
		"borrows the input": {appendChunk, func(src []byte, c *Chunk) error { c.Op, c.Data = src[0], src[chunkHeader:]; return nil }},
	} {
		if s.verify(c) == nil {
			t.Errorf("a codec that %s passes", name)
		}
	}
}

func TestAStreamEndsWhenEitherEndFails(t *testing.T) {
	s, broken := newScript(newSource(1).chunks(64<<10)), errors.New("broken")
	for name, c := range map[string]Codec[Chunk]{
		"sender":   {func([]byte, *Chunk) ([]byte, error) { return nil, broken }, decodeChunk},
		"receiver": {appendChunk, func([]byte, *Chunk) error { return broken }},
	} {
		links, err := connect(&Entry{}, 1, 64<<10)
		if err != nil {
			t.Fatal(err)
		}
		sender, receiver := newFlow(s, c, 0), newFlow(s, c, 0)
		stream(links[0], sender, receiver, 1000)
		if err := errors.Join(sender.check(), receiver.check()); !errors.Is(err, broken) {
			t.Errorf("a broken %s gives %v", name, err)
		}
	}
}

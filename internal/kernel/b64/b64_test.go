package b64

import (
	"bytes"
	"encoding/base64"
	"math/rand/v2"
	"testing"
)

func sameDecoding(t *testing.T, text []byte) {
	t.Helper()
	const guard = "after the room"
	room := base64.StdEncoding.DecodedLen(len(text))
	got, want := append(make([]byte, room), guard...), make([]byte, room)
	n, err := Decode(got[:room], text)
	wantN, wantErr := base64.StdEncoding.Decode(want, text)
	if n != wantN || err != wantErr || !bytes.Equal(got[:n], want[:n]) || string(got[room:]) != guard {
		t.Fatalf("%.200q: %d bytes, %v, want %d, %v", text, n, err, wantN, wantErr)
	}
}

func roundTrip(t *testing.T, data []byte) []byte {
	t.Helper()
	want := base64.StdEncoding.AppendEncode([]byte("x"), data)
	room := append(bytes.Repeat([]byte("x"), len(want)), '!')
	if got := Append(room[:1], data); !bytes.Equal(got, want) || room[len(want)] != '!' {
		t.Fatalf("%d bytes: got %.200s, want %.200s", len(data), got, want)
	}
	sameDecoding(t, want[1:])
	return want[1:]
}

func TestAgainstTheStandardLibrary(t *testing.T) {
	data := make([]byte, 2<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	for n := range 200 {
		roundTrip(t, data[n:2*n])
	}
	roundTrip(t, data)

	text := roundTrip(t, data[:62])
	for i := range text {
		damaged := bytes.Clone(text)
		for c := range 256 {
			damaged[i] = byte(c)
			sameDecoding(t, damaged)
		}
	}
}

func FuzzAgainstTheStandardLibrary(f *testing.F) {
	f.Add([]byte("QUJDREVGR0hJSktMTU5PUFFSU1RVVldYWVowMTIzNDU2\r\nNzg5+/8="))
	f.Fuzz(func(t *testing.T, data []byte) {
		roundTrip(t, data)
		sameDecoding(t, data)
	})
}

package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"strings"
	"testing"
)

func TestLossyIsOfferedAndSaysWhatItChanged(t *testing.T) {
	const input = "83 d820 61 78 f97e00 f97c00"
	for _, c := range []struct {
		line   string
		status int
		want   string
	}{
		{"--to json", exitFailure, "JSON cannot hold the tag 32 (--lossy writes a stand-in)\n"},
		{"--to msgpack", exitFailure, "MessagePack cannot hold the tag 32\n"},
		{"--to msgpack --lossy", exitUsage, "--lossy is for JSON"},
		{"--to json --lossy", 0, `[{"tag":32,"value":"x"},"NaN","Infinity"]
taut: tags became {"tag":number,"value":content}: 1, the first at byte 1
taut: NaN and infinity became "NaN", "Infinity" or "-Infinity": 2, the first at byte 5
`},
	} {
		if status, got := runLine(t, input, "convert --from cbor --hex "+c.line); status != c.status || !strings.Contains(got, c.want) {
			t.Errorf("%s: status %d:\n%s", c.line, status, got)
		}
	}
}

func TestGzippedInputIsCalledThat(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte("[1]")); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	inDirectory(t, map[string]string{"a.json.gz": packed.String(), "a.cbor": packed.String()})
	for _, line := range []string{
		"convert --to cbor a.json.gz", "convert --to json --lossy a.cbor", "convert --from msgpack --to json",
		"inspect a.json.gz", "inspect a.cbor", "inspect --format binc", "inspect --format json",
	} {
		if status, got := runLine(t, packed.String(), line); status != exitFailure || !strings.Contains(got, "is gzipped") || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: status %d:\n%s", line, status, got)
		}
	}
	// This starts as gzip does: 31, and a map whose first key is 8.
	lookalike := "\x1f\x8b\x08" + strings.Repeat("\x00", 21)
	if status, got := runLine(t, lookalike, "convert --from msgpack --to json"); status != 0 {
		t.Errorf("status %d:\n%s", status, got)
	}
}

package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
)

var errGzipped = errors.New("the input is gzipped: pipe it through gzip -dc, and name its format with a flag")

// refuseGzip returns a reader of all of r, unless that is gzipped. It waits for no
// more than r's first read, since r may be a live stream.
func refuseGzip(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	if _, err := buffered.Peek(1); err != nil {
		return bytes.NewReader(nil), ignoreEOF(err)
	}
	if start, _ := buffered.Peek(buffered.Buffered()); isGzipped(start) {
		return nil, errGzipped
	}
	return buffered, nil
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// isGzipped unpacks a little, since gzip's first bytes are valid MessagePack too.
func isGzipped(start []byte) bool {
	unpacked, err := gzip.NewReader(bytes.NewReader(start))
	if err != nil {
		return false
	}
	_, err = io.CopyN(io.Discard, unpacked, 1)
	return ignoreEOF(err) == nil || errors.Is(err, io.ErrUnexpectedEOF)
}

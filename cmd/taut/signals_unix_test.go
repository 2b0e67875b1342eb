//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

func TestASignalLeavesNoTemporaryFile(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGABRT, syscall.SIGTERM} {
		if signal.Ignored(sig) {
			continue // the tests run under nohup, or in the background
		}
		files := map[string]string{"out.cbor": "old"}
		inDirectory(t, files)
		in, feed := io.Pipe()
		go func() {
			_, err := feed.Write([]byte("[1] ")) // which returns once the command is reading
			if err := errors.Join(err, syscall.Kill(os.Getpid(), sig)); err != nil {
				feed.CloseWithError(err)
			}
		}()
		var out strings.Builder
		if status := run(t.Context(), strings.Fields("convert --from json -o out.cbor"), in, &out, &out); status != exitFailure || !strings.Contains(out.String(), "interrupted") {
			t.Errorf("%v: status %d: %s", sig, status, &out)
		}
		feed.Close()
		wantFiles(t, files)
	}
}

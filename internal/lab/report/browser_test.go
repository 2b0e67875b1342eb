package report

import (
	"context"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/testenv"
)

func TestThePageWorksOnAPhoneWithNoNetwork(t *testing.T) {
	chromium := testenv.Tool(t, "chromium")
	run := hostileRun()
	addCodecs(run, "records")
	addBitfields(run)
	dir := saved(t, run)
	inspector := filepath.Join(dir, "inspect.html")
	if err := os.WriteFile(inspector, []byte(read(t, "testdata", "inspect.html")), 0o666); err != nil {
		t.Fatal(err)
	}

	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--user-data-dir=" + t.TempDir(), "--allow-file-access-from-files", "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium will not start as root without it
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var log strings.Builder
	cmd := exec.CommandContext(ctx, chromium, append(args, inspector)...)
	cmd.Stderr, cmd.WaitDelay = &log, 5*time.Second
	dom, err := cmd.Output()
	found := regexp.MustCompile(`<pre>(.+)</pre>`).FindSubmatch(dom)
	if found == nil {
		t.Fatalf("chromium: %v\n%s\n%s", err, log.String(), dom)
	}

	type findings struct {
		FirstHeading                             string
		Overflow, Images, BrokenImages, Injected int
		HostileShown                             bool
		Requests, Ascending, Descending          []string
	}
	var got findings
	text, _ := url.PathUnescape(string(found[1]))
	if err := json.Unmarshal([]byte(text), &got); err != nil {
		t.Fatal(err)
	}
	charts, _ := os.ReadDir(filepath.Join(dir, ChartsDir))
	want := findings{
		FirstHeading: "The answer", Images: len(charts), HostileShown: true, Requests: []string{},
		// As text, "200 ns" would sort before "3.01 ns".
		Descending: []string{"mirror", "taut any", "taut slice", "by hand"},
		Ascending:  []string{"by hand", "taut slice", "taut any", "mirror"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

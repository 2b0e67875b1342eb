package main

import (
	"strings"
	"testing"
)

func TestBenchRefusesMistakesBeforeBuilding(t *testing.T) {
	t.Setenv("PATH", "") // so that a mistake that gets through cannot start a build
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"bitfield", exitUsage, "choose from bitfields, protocols"},
		{"--only (", exitUsage, "--only: error parsing regexp"},
		{"--time 0s", exitUsage, "--time must be"},
		{"--rounds 0", exitUsage, "--rounds must be"},
		{"--depth 40", exitUsage, "--depth must be"},
		{"--type=", exitUsage, "--type is empty"},
		{"--samples s.json", exitUsage, "--samples needs --type"},
		{"numbers --type T", exitUsage, "and no other"},
		{"numbers --peer dir", exitUsage, "--peer needs"},
		{"--type T --file f.json", exitUsage, "[file type]"},
		{"--file absent.json", exitFailure, "absent.json"},
		{"--file .", exitFailure, "not a regular file"},
	} {
		var stdout, stderr strings.Builder
		status := run(t.Context(), strings.Fields("bench "+c.args), nil, &stdout, &stderr)
		if status != c.status || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("taut bench %s: status %d, %q; want %d, %q", c.args, status, stderr.String(), c.status, c.want)
		}
	}
}

func TestTheRecordedCommandCanBePasted(t *testing.T) {
	got := commandLine([]string{"bench", "--time=5ms", "--only", "taut|msgp$", "--out", "Ada's runs", ""})
	if want := `taut bench --time=5ms --only 'taut|msgp$' --out 'Ada'\''s runs' ''`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

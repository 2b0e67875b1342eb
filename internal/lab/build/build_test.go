package build

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTheUsersFlagsHoldInAnotherDirectory(t *testing.T) {
	dir, scratch := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "my overlay.json"), []byte(`{"Replace": {"a.go": "b.go", "gone.go": ""}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := readFlags(`-mod=vendor -tags=purego,extra "-overlay=my overlay.json" --modfile=x.mod -trimpath`, dir, scratch)
	if err != nil {
		t.Fatal(err)
	}
	if want := `-tags=purego,extra "-overlay=` + filepath.Join(scratch, "overlay.json") + `" -trimpath`; f.goflags != want {
		t.Errorf("got %s, want %s", f.goflags, want)
	}
	if !slices.Equal(f.tags, []string{"purego", "extra"}) {
		t.Errorf("tags: %q", f.tags)
	}
	if err := f.saveOverlay(); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{filepath.Join(dir, "a.go"): filepath.Join(dir, "b.go"), filepath.Join(dir, "gone.go"): ""}
	if got, err := readOverlay(f.overlayFile, scratch); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if _, err := readFlags("-overlay=absent.json", dir, scratch); err == nil || !strings.Contains(err.Error(), "absent.json") {
		t.Errorf("with no such overlay: %v", err)
	}
}

func TestOnlyWantedLibrariesAreBuilt(t *testing.T) {
	both := func() []string { return []string{"codecs", "messages"} }
	libraries := []*library{
		{name: "guide", guide: true, suites: both()},
		{name: "peer", variants: []string{"fast"}, forms: []string{"toarray"}, suites: both(), generic: both()},
		{name: "other", suites: both()},
	}
	got := narrow(libraries, func(suite, entry string) bool { return suite == "messages" && entry == "peer fast toarray" })
	if len(got) != 1 || got[0].name != "peer" || !slices.Equal(got[0].suites, []string{"messages"}) || !slices.Equal(got[0].generic, got[0].suites) {
		t.Errorf("got %+v", got)
	}
}

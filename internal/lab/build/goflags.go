package build

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// userFlags are the user's GOFLAGS, made to hold in the lab's own modules.
type userFlags struct {
	goflags     string
	tags        []string
	overlay     map[string]string // from a file to its stand-in, both absolute
	overlayFile string            // where goflags says that overlay is
}

// GOFLAGS is parted at spaces, but a whole flag may stand in quotes.
var oneFlag = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

// readFlags drops the flags that concern the user's module. An overlay's paths
// are relative to userDir and the go command will run elsewhere, so the flags name
// a copy in scratch, which saveOverlay writes.
func readFlags(goflags, userDir, scratch string) (f userFlags, err error) {
	var kept []string
	for _, flag := range oneFlag.FindAllString(goflags, -1) {
		name, value, _ := strings.Cut(strings.Trim(flag, `'"`), "=")
		switch strings.TrimLeft(name, "-") {
		case "mod", "modfile":
			continue
		case "tags":
			f.tags = strings.Fields(strings.ReplaceAll(value, ",", " "))
		case "overlay":
			if value == "" {
				break
			}
			if f.overlay, err = readOverlay(value, userDir); err != nil {
				return f, err
			}
			f.overlayFile = filepath.Join(scratch, "overlay.json")
			flag = `"-overlay=` + f.overlayFile + `"`
		}
		kept = append(kept, flag)
	}
	f.goflags = strings.Join(kept, " ")
	return f, nil
}

type overlayJSON struct{ Replace map[string]string }

func readOverlay(name, dir string) (map[string]string, error) {
	absolute := func(path string) string {
		if path == "" || filepath.IsAbs(path) { // an empty stand-in deletes its file
			return path
		}
		return filepath.Join(dir, path)
	}
	text, err := os.ReadFile(absolute(name))
	if err != nil {
		return nil, err
	}
	var given overlayJSON
	if err := json.Unmarshal(text, &given); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	overlay := map[string]string{}
	for file, standIn := range given.Replace {
		overlay[absolute(file)] = absolute(standIn)
	}
	return overlay, nil
}

func (f *userFlags) saveOverlay() error {
	if f.overlayFile == "" {
		return nil
	}
	text, err := json.Marshal(overlayJSON{f.overlay})
	if err != nil {
		return err
	}
	return writeFile(f.overlayFile, text)
}

package lab

import (
	"os/exec"
	"path/filepath"
	"runtime"
)

// OpenInBrowser shows a page in the user's browser, without waiting for it.
func OpenInBrowser(page string) error {
	page, err := filepath.Abs(page) // so that it cannot read as a flag
	if err != nil {
		return err
	}
	switch runtime.GOOS {
	case "darwin":
		return exec.Command("open", page).Start()
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", page).Start()
	}
	return exec.Command("xdg-open", page).Start()
}

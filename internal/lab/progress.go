package lab

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Progress shows how far a run has come: as a bar on a terminal, and elsewhere
// as a line now and then. It draws only when told to, so never during a timing.
type Progress struct {
	out      io.Writer
	terminal bool
	stage    string
	bar      *progressbar.ProgressBar
	lastLine time.Time
}

// NewProgress returns a Progress that writes to out.
func NewProgress(out io.Writer) *Progress {
	file, ok := out.(*os.File)
	return &Progress{out: out, terminal: ok && term.IsTerminal(int(file.Fd()))}
}

// Show is an Options.Progress.
func (p *Progress) Show(stage string, done, total int, doing string) {
	const quiet = 30 * time.Second
	fresh := stage != p.stage
	p.stage = stage
	if !p.terminal {
		if fresh || time.Since(p.lastLine) > quiet {
			p.lastLine = time.Now()
			fmt.Fprintf(p.out, "%s: %d of %d done, %s\n", stage, done, total, doing)
		}
		return
	}
	if fresh || p.bar == nil {
		p.Clear()
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetWidth(20),
			progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(true),
			progressbar.OptionClearOnFinish(),
		)
	}
	p.bar.Describe(fmt.Sprintf("%-32.32s", doing))
	_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
}

// Clear takes the bar off the screen.
func (p *Progress) Clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

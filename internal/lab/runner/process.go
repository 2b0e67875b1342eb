package runner

import (
	"context"
	"encoding/gob"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// A process is a running worker.
type process struct {
	cmd    *exec.Cmd
	enc    *gob.Encoder
	dec    *gob.Decoder
	stderr lastWords
	hello  harness.Hello
	ended  bool
}

// startProcess starts a worker and reads its list of cases.
func startProcess(ctx context.Context, program Program, config harness.Config, patience time.Duration) (*process, *harness.Failure) {
	p := &process{cmd: exec.CommandContext(ctx, program.Path, program.Args...)}
	p.cmd.Dir = config.Scratch
	p.cmd.Stderr = &p.stderr
	p.cmd.WaitDelay = time.Second
	if err := p.connect(); err != nil {
		return nil, &harness.Failure{Status: result.Crashed, Reason: err.Error()}
	}
	config.Library = program.Library
	if failure := p.exchange(config, &p.hello, patience); failure != nil {
		return nil, failure
	}
	return p, nil
}

func (p *process) connect() error {
	in, err := p.cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := p.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	p.enc, p.dec = gob.NewEncoder(in), gob.NewDecoder(harness.SkipPreamble(out))
	return p.cmd.Start()
}

// ask returns the worker's reply, or one that says how the worker ended.
func (p *process) ask(request harness.Request, patience time.Duration) (reply harness.Reply) {
	p.stderr.reset()
	if failure := p.exchange(request, &reply, patience); failure != nil {
		return harness.Reply{Failure: failure}
	}
	return reply
}

func (p *process) exchange(message, answer any, patience time.Duration) *harness.Failure {
	watchdog := time.AfterFunc(patience, p.kill)
	err := p.enc.Encode(message)
	if err == nil {
		err = p.dec.Decode(answer)
	}
	if !watchdog.Stop() {
		p.stop()
		return &harness.Failure{Status: result.Hung, Reason: "no answer in " + patience.String()}
	}
	if err != nil {
		p.stop()
		return causeOfDeath(p.stderr.String(), p.cmd.ProcessState.String())
	}
	return nil
}

func (p *process) kill() { _ = p.cmd.Process.Kill() } // it may be gone already

func (p *process) stop() {
	if p != nil && !p.ended {
		p.ended = true
		p.kill()
		_ = p.cmd.Wait() // ProcessState keeps the outcome
	}
}

var (
	fatalLine = regexp.MustCompile(`(?m)^(panic|fatal error): (.*)`)
	noMemory  = regexp.MustCompile(`(?m)^(fatal error|runtime[/:]).*(out of memory|cannot allocate memory)`)
)

// causeOfDeath reads what the Go runtime printed as a worker died.
func causeOfDeath(stderr, exit string) *harness.Failure {
	fatal := fatalLine.FindStringSubmatch(stderr)
	switch {
	case noMemory.MatchString(stderr):
		return &harness.Failure{Status: result.OutOfMemory, Reason: "went past the lab's cap on memory"}
	case fatal == nil:
		last := strings.TrimSpace(stderr)
		last = last[strings.LastIndexByte(last, '\n')+1:]
		return &harness.Failure{Status: result.Crashed, Reason: strings.TrimSuffix(exit+": "+last, ": ")}
	case fatal[1] == "panic":
		return &harness.Failure{Status: result.Panicked, Reason: fatal[2]}
	}
	return &harness.Failure{Status: result.Crashed, Reason: fatal[2]}
}

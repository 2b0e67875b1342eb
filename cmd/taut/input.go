package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/taut/taut/internal/hextext"
	"github.com/taut/taut/internal/token/walk"
)

// An input is the FILE and --hex of inspect and convert.
type input struct {
	path string // empty for the standard input
	hex  bool
}

func (in *input) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&in.hex, "hex", false, "the input is hex digits, with any spaces, colons or 0x")
}

func (in *input) setPath(args []string) error {
	switch {
	case len(args) == 0 || args[0] == "-":
	case args[0] == "":
		return usagef("the name of the input file is empty")
	default:
		in.path = args[0]
	}
	return nil
}

// format returns the value of a flag, or else what the file's name says.
func (in *input) format(flag *formatFlag) (*walk.Format, error) {
	if flag.format == nil && in.isGzippedFile() {
		return nil, fmt.Errorf("%s: %w", in.path, errGzipped)
	}
	if in.hex {
		return flag.orOfFile(strings.TrimSuffix(in.path, ".hex"))
	}
	return flag.orOfFile(in.path)
}

// isGzippedFile leaves a pipe unread.
func (in *input) isGzippedFile() bool {
	if info, err := os.Stat(in.path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(in.path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = refuseGzip(file)
	return errors.Is(err, errGzipped)
}

// read opens the input for use, and names the file in an error that does not.
func (in *input) read(cmd *cobra.Command, use func(io.Reader) error) error {
	r := cmd.InOrStdin()
	if in.path != "" {
		file, err := os.Open(in.path)
		if in.hex && errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w (to give the hex itself, pipe it in)", err)
		} else if err != nil {
			return err
		}
		defer file.Close()
		r = file
	} else if isTerminal(r) {
		cmd.PrintErrln("Reading from the terminal until Ctrl-D (on Windows, Ctrl-Z).")
	}
	if in.hex {
		r = hextext.NewReader(r)
	}
	err := use(r)
	if _, named := errors.AsType[*fs.PathError](err); err != nil && in.path != "" && !named {
		return fmt.Errorf("%s: %w", in.path, err)
	}
	return err
}

// isTerminal is a variable for tests, which have none.
var isTerminal = func(stream any) (is bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	// Unlike Fd, Control is safe while a signal has the file closed.
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { is = term.IsTerminal(int(fd)) }) // a closed file is no terminal
	}
	return is
}

// A formatFlag is a flag that names a format.
type formatFlag struct {
	name   string
	format *walk.Format
}

var formatNames = strings.Join(walk.Names(), ", ")

func addFormatFlag(cmd *cobra.Command, name, of string) *formatFlag {
	f := &formatFlag{name: name}
	cmd.Flags().Var(f, name, "format of the "+of+": "+formatNames+" (default: by the file's extension)")
	completeFlag(cmd, name, cobra.FixedCompletions(walk.Names(), cobra.ShellCompDirectiveNoFileComp))
	return f
}

func (f *formatFlag) Type() string { return "FORMAT" }

func (f *formatFlag) String() string {
	if f.format == nil {
		return ""
	}
	return f.format.Name
}

func (f *formatFlag) Set(name string) error {
	if f.format = walk.Named(name); f.format != nil {
		return nil
	}
	if strings.EqualFold(name, "bitpack") {
		return errors.New("bitpack does not describe itself: use taut inspect --type")
	}
	return errors.New("choose from " + formatNames)
}

func (f *formatFlag) orOfFile(path string) (*walk.Format, error) {
	switch guess := walk.OfFile(path); {
	case f.format != nil:
		return f.format, nil
	case guess != nil:
		return guess, nil
	case path != "":
		return nil, usagef("the name %s does not tell the format: give --%s with one of %s", path, f.name, formatNames)
	}
	return nil, usagef("give --%s with one of %s", f.name, formatNames)
}

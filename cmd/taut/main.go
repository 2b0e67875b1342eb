// Taut measures serialization libraries, checks tags, generates codecs and shows
// encoded bytes. Run "taut help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

const (
	exitFailure = 1 // bad data, or work that failed
	exitUsage   = 2
)

// commands makes the subcommands. Each one's file adds its own.
var commands []func() *cobra.Command

// errReported fails a command that has printed what is wrong.
var errReported = errors.New("the command has reported its errors")

// A usageError is a mistake in the command line that only RunE can notice.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// needs is cobra.ExactArgs with a message that says what the arguments are.
func needs(n int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return usagef("%s needs %s", cmd.Name(), what)
		}
		return nil
	}
}

func main() {
	serveGoVet(os.Args[1:])
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run executes one command line and returns the exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "taut",
		Short: "Measure serialization libraries, check tags, generate codecs and inspect encoded bytes",
		Example: `  taut bench --type ./shop.Order
  taut vet ./...
  taut gen --type Player --format bitpack,msgpack
  taut inspect reply.cbor`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	addBuiltins(root)

	// Whatever fails before a command starts its work is a usage error.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if errors.Is(err, errReported) {
		return exitFailure
	}
	fmt.Fprintln(stderr, "taut:", err)
	if started && !errors.As(err, new(usageError)) {
		return exitFailure
	}
	fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	return exitUsage
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/taut/taut/internal/convert"
	"github.com/taut/taut/internal/outfile"
	"github.com/taut/taut/internal/token/walk"
)

func init() { commands = append(commands, newConvertCommand) }

func newConvertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert [FILE]",
		Short: "Rewrite values in another format",
		Long: `Convert rewrites each value of FILE, or of the standard input, in another format.
It keeps the order of keys and every digit of an integer, and holds one value in
memory at a time. JSON is written one value a line, with bytes in base64 and
times as in RFC 3339. What the target cannot hold is an error with its path,
unless --lossy puts a stand-in for it in JSON.`,
		Example: `  taut convert --to json reply.cbor
  taut convert --lossy --to json token.cbor
  taut convert --output events.msgpack events.jsonl
  echo '81 a2 69 64 07' | taut convert --from msgpack --to json --hex`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return usagef("convert reads one file, and was given %d: name the file to write with --output", len(args))
			}
			return nil
		},
	}
	var in input
	in.addFlags(cmd)
	fromFlag, toFlag := addFormatFlag(cmd, "from", "input"), addFormatFlag(cmd, "to", "output")
	output := cmd.Flags().StringP("output", "o", "", "write to `FILE`, which a failed run leaves as it was")
	force := cmd.Flags().Bool("force", false, "write binary output even to a terminal")
	lossy := cmd.Flags().Bool("lossy", false, "write stand-ins for what JSON cannot hold, and list the changes")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := in.setPath(args); err != nil {
			return err
		}
		if cmd.Flags().Changed("output") && *output == "" {
			return usagef("--output is empty")
		}
		from, err := in.format(fromFlag)
		if err != nil {
			return err
		}
		to, err := toFlag.orOfFile(*output)
		if err != nil {
			return err
		}
		if *lossy && to != walk.JSON {
			return usagef("--lossy is for JSON, and the output is %s", to.Title)
		}
		var changes []convert.Change
		write := func(out io.Writer) error {
			if to != walk.JSON && !*force && isTerminal(out) {
				return usagef("%s is binary and would garble the terminal: redirect it, or give --output or --force", to.Title)
			}
			return in.read(cmd, func(r io.Reader) (err error) {
				if r, err = refuseGzip(r); err != nil {
					return err
				}
				if *lossy {
					changes, err = convert.Lossy(out, r, from)
				} else if err = convert.Sequence(out, to, r, from); errors.Is(err, convert.ErrNeedsLoss) {
					err = fmt.Errorf("%w (--lossy writes a stand-in)", err)
				}
				return err
			})
		}
		if *output == "" || *output == "-" {
			err = write(cmd.OutOrStdout())
		} else if err = replaceFile(cmd.Context(), *output, write); err != nil {
			return err // and nothing was changed
		}
		for _, c := range changes {
			cmd.PrintErrf("taut: %s: %d, the first at byte %d\n", c.What, c.Count, c.First)
		}
		return err
	}
	return cmd
}

// replaceFile leaves nothing behind unless write succeeds, even on a signal.
func replaceFile(ctx context.Context, path string, write func(io.Writer) error) error {
	ctx, stop := untilStopped(ctx)
	defer stop()
	file, err := outfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()

	done := make(chan error, 1)
	go func() { done <- write(file.File) }() // a read cannot be interrupted
	select {
	case err = <-done:
	case <-ctx.Done():
	}
	switch {
	case ctx.Err() != nil:
		return errors.New("interrupted")
	case err != nil:
		return err
	}
	return file.Commit()
}

package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/taut/taut/internal/inspect"
	"github.com/taut/taut/internal/inspect/diagram"
	"github.com/taut/taut/internal/token/walk"
)

func init() { commands = append(commands, newInspectCommand) }

func newInspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inspect [FILE]",
		Short: "Show encoded bytes beside their meaning, or draw a bitpack layout",
		Long: `Inspect prints the offset, bytes and meaning of each token of FILE, or of the
standard input. On bad input it shows all before the fault and points at it.

With --type it draws that type's bitpack layout as a bit diagram. If there is
input, it builds and runs the type's package to fill in the values.`,
		Example: `  taut inspect reply.cbor
  echo '81 a2 69 64 07' | taut inspect --format msgpack --hex
  taut inspect --type ./rtp.Header
  taut inspect --type ./rtp.Header packet.bin`,
		Args: cobra.MaximumNArgs(1),
	}
	var in input
	in.addFlags(cmd)
	formatFlag := addFormatFlag(cmd, "format", "input")
	typeSpec := cmd.Flags().String("type", "", "draw the bitpack layout of `PACKAGE.TYPE`, such as ./rtp.Header")
	cmd.MarkFlagsMutuallyExclusive("format", "type")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := in.setPath(args); err != nil {
			return err
		}
		if cmd.Flags().Changed("type") {
			return drawType(cmd, *typeSpec, in, len(args) > 0 || in.hex)
		}
		format, err := in.format(formatFlag)
		if err != nil {
			return err
		}
		return in.read(cmd, func(r io.Reader) error {
			r, err := refuseGzip(r)
			if err != nil {
				return err
			}
			return inspect.Dump(cmd.OutOrStdout(), r, format)
		})
	}
	return cmd
}

// drawType draws the bare layout if no input was asked for, and none is piped in.
func drawType(cmd *cobra.Command, spec string, in input, wantsInput bool) error {
	if spec == "" {
		return usagef("--type is empty")
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	t, err := diagram.Load(cmd.Context(), dir, spec)
	if err != nil {
		return err
	}
	if !wantsInput && isTerminal(cmd.InOrStdin()) {
		return t.DrawLayout(cmd.OutOrStdout())
	}
	return in.read(cmd, func(r io.Reader) error {
		switch src, err := io.ReadAll(r); {
		case err != nil:
			return err
		case len(src) > 0:
			return drawMessage(cmd, t, src)
		case wantsInput:
			return walk.ErrEmpty
		}
		return t.DrawLayout(cmd.OutOrStdout())
	})
}

func drawMessage(cmd *cobra.Command, t *diagram.Type, src []byte) error {
	ctx, stop := untilStopped(cmd.Context())
	defer stop()
	// The type may well describe gzip's own header, so this is no refusal.
	if isGzipped(src) {
		cmd.PrintErrln("taut: the input is gzipped, and is drawn as it is: gzip -dc unpacks it")
	}
	return t.DrawMessage(ctx, cmd.OutOrStdout(), src)
}

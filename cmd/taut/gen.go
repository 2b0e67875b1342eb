package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taut/taut/internal/gen"
)

func init() { commands = append(commands, newGenCommand) }

func newGenCommand() *cobra.Command {
	request := gen.Request{Package: "."}
	var check bool
	cmd := &cobra.Command{
		Use:   "gen --type T,... --format F,... [package]",
		Short: "Generate Go code that encodes and decodes types without reflection",
		Long: `Gen gives each type a pair of methods for each format, such as AppendBits and
DecodeBits. They read the same tags as the format's package and give the same
bytes, values and errors. The package is the current directory unless named.`,
		Example: `  taut gen --type Player,Team --format bitpack,msgpack
  taut gen --type Header --format bitpack --output header_gen.go ./rtp
  taut gen --type Player,Team --format bitpack,msgpack --check`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				request.Package = args[0]
			}
			if err := request.Validate(); err != nil {
				return usageError{err}
			}
			out, err := gen.Generate(cmd.Context(), request)
			if err != nil {
				return err
			}
			for _, warning := range out.Warnings {
				fmt.Fprintln(cmd.ErrOrStderr(), "taut: warning:", warning)
			}
			if check {
				return out.Check()
			}
			return out.Write()
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&request.Types, "type", nil, "the `names` of the types, with commas between them")
	flags.StringSliceVar(&request.Formats, "format", nil, "the `formats`: any of "+strings.Join(gen.Formats(), ", "))
	flags.StringVar(&request.Output, "output", gen.DefaultOutput, "the `file` to write in the package's directory")
	flags.BoolVar(&check, "check", false, "write nothing, and fail unless the file is up to date")
	completeFlag(cmd, "format", completeList(gen.Formats()))
	return cmd
}

package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/taut/taut/internal/vetrun"
	"github.com/taut/taut/vet"
)

func init() { commands = append(commands, newVetCommand) }

func newVetCommand() *cobra.Command {
	var tags []string
	cmd := &cobra.Command{
		Use:   "vet [packages]",
		Short: "Find faulty tags, arguments that taut would refuse, and stale generated code",
		Long: `Vet reads Go packages and prints each mistake in their use of taut, with its
file, line, column and fix. It exits with status 1 if it finds any, or if a
package does not compile. The package is the current directory unless named.`,
		Example: `  taut vet ./...
  taut vet --tags integration ./rtp
  go vet -vettool=$(which taut) ./...`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			lines, err := vetrun.Packages(cmd.Context(), vet.Analyzer, patterns, tags)
			if err != nil || len(lines) == 0 {
				return err
			}
			if _, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(lines, "\n")); err != nil {
				return err
			}
			return errReported
		},
	}
	cmd.Flags().StringSliceVar(&tags, "tags", nil, "build `tags`, with commas between them")
	return cmd
}

// serveGoVet runs the analyzer and exits, if the arguments are those that go vet gives
// its -vettool: a question about the tool, or flags and the description of a package.
func serveGoVet(args []string) {
	if len(args) == 0 {
		return
	}
	isUnit := strings.HasSuffix(args[len(args)-1], ".cfg") && (len(args) == 1 || strings.HasPrefix(args[0], "-"))
	if isUnit || slices.Contains([]string{"-V=full", "-flags"}, args[0]) {
		unitchecker.Main(vet.Analyzer)
	}
}

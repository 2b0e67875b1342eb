package main

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taut/taut/internal/lab/compare"
	"github.com/taut/taut/internal/lab/store"
)

func init() { commands = append(commands, newCompareCommand) }

func newCompareCommand() *cobra.Command {
	var failOver, only string
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Show what changed between two benchmark runs",
		Long: `Compare prints the significant changes in time, bytes and allocations between
two runs, and warns when their machines differ. OLD and NEW are each a folder
that taut bench wrote, its raw.txt, or the output of go test -bench.`,
		Example: `  taut compare before after
  taut compare --fail-over 5% --only '/taut' main/raw.txt results/raw.txt`,
		Args: needs(2, "two runs, the old and then the new"),
	}
	cmd.Flags().StringVar(&failOver, "fail-over", "", "exit with status 1 if a result broke, or got worse by more than this `percentage`")
	cmd.Flags().StringVar(&only, "only", "", "compare only the results whose full name matches this `regexp`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		filter, err := regexp.Compile(only)
		if err != nil {
			return usagef("--only: %v", err)
		}
		gated := cmd.Flags().Changed("fail-over")
		limit, ok := parsePercentage(failOver)
		if gated && !ok {
			return usagef("--fail-over %q: want a percentage, such as 5%%", failOver)
		}
		before, err := store.ReadBenchmarks(args[0])
		if err != nil {
			return err
		}
		after, err := store.ReadBenchmarks(args[1])
		if err != nil {
			return err
		}
		diff, err := compare.Results(before, after, filter.MatchString)
		if err != nil && only != "" {
			return fmt.Errorf("%w that matches --only %q", err, only)
		} else if err != nil {
			return err
		}
		if err := diff.Print(cmd.OutOrStdout()); err != nil || !gated {
			return err
		}
		return diff.Check(limit)
	}
	return cmd
}

// parsePercentage turns "5%" into 0.05. It insists on the sign: a bare 0.05
// could mean either.
func parsePercentage(s string) (share float64, ok bool) {
	number, ok := strings.CutSuffix(s, "%")
	percent, err := strconv.ParseFloat(number, 64)
	return percent / 100, ok && err == nil && percent >= 0 && !math.IsInf(percent, 0)
}

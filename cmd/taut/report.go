package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/taut/taut/internal/lab/report"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/store"
)

func init() { commands = append(commands, newReportCommand) }

func newReportCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "report DIR",
		Short: "Draw a benchmark report again from stored results",
		Long: `Report reads the results.json that taut bench left in DIR, prints its answer, and
writes report.html, summary.md and the charts again. It measures nothing.`,
		Example: "  taut report results",
		Args:    needs(1, "the folder that taut bench wrote, such as results"),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := args[0]
			run, err := store.Read(dir)
			if err != nil {
				return err
			}
			if err := printReport(cmd, run, all); err != nil {
				return err
			}
			if err := report.Draw(dir, run); err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "\nReport:", filepath.Join(dir, report.PageFile))
			return err
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, allUsage)
	return cmd
}

const allUsage = "print every suite's tables, and not only one screen"

func printReport(cmd *cobra.Command, run *result.Run, all bool) error {
	if all {
		return report.PrintAll(cmd.OutOrStdout(), run)
	}
	return report.Print(cmd.OutOrStdout(), run)
}

package main

import (
	"strings"

	"github.com/spf13/cobra"
)

var completionExamples = map[string]string{
	"bash":       "  source <(taut completion bash)",
	"zsh":        "  source <(taut completion zsh)",
	"fish":       "  taut completion fish | source",
	"powershell": "  taut completion powershell | Out-String | Invoke-Expression",
}

// addBuiltins adds cobra's own commands, with the examples and the exit
// statuses that the others have. The root's output must be set by then.
func addBuiltins(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  taut help convert"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			cmd.Example = completionExamples["bash"]
			cmd.RunE = func(*cobra.Command, []string) error { return usagef("name a shell: bash, zsh, fish or powershell") }
			for _, shell := range cmd.Commands() {
				shell.Example = completionExamples[shell.Name()]
			}
		}
	}
}

func completeFlag(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err) // the command has no such flag
	}
}

// completeList completes the last of some names that have commas between them.
func completeList(names []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (lists []string, _ cobra.ShellCompDirective) {
		for _, name := range names {
			lists = append(lists, typed[:strings.LastIndexByte(typed, ',')+1]+name)
		}
		return lists, cobra.ShellCompDirectiveNoFileComp
	}
}

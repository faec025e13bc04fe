package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/settings"
)

func (in *invocation) exportCommand() *cobra.Command {
	var target string
	command := &cobra.Command{
		Use:   "export [SPEC...]",
		Short: "Generate a test project from specs",
		Long: `Generate a test project, with page objects, that runs with nothing of darn installed.

Each spec must have passed once, so that its elements are known. The project's
default URL is the one that the specs were recorded on. A file that you have edited
is never overwritten.`,
		Example: `  darn export specs/checkout.md --to pytest
  darn export specs --to pytest --output-dir e2e --verify`,
		RunE: func(command *cobra.Command, paths []string) error {
			err := in.operate(command, func(workspace *app.Workspace, chosen *settings.Settings) (*app.Result, error) {
				code := app.CodeRequest{Target: target, Dir: chosen.OutputDir, Verify: on(command, "verify")}
				return workspace.Export(command.Context(), app.ExportRequest{Paths: paths, URL: flagURL(chosen), CodeRequest: code})
			})
			in.show(in.answer.Result, report.Print)
			return err
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&target, "to", "pytest", "the `TARGET`: "+strings.Join(export.Targets(), ", "))
	flags.String("output-dir", "", "write the project to `DIR` (default generated_tests)")
	flags.Bool("verify", false, "run the generated tests")
	flags.String("url", "", "make `URL` the project's default")
	flags.StringArray("var", nil, "give {NAME} a value, as `NAME=VALUE` (repeatable)")
	flags.String("reset", "", "run the shell `COMMAND` before --verify")
	flags.String("run-timeout", "", "end --verify after `DURATION` (default 10m)")
	flags.Bool("no-sandbox", false, "turn Chromium's sandbox off during --verify")
	flags.Bool("headed", false, "show the browser during --verify")
	flags.Bool("headless", false, "run --verify without a window (the default)")
	return command
}

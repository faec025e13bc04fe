package cli

import (
	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/settings"
)

func (in *invocation) authorCommand() *cobra.Command {
	var request app.AuthorRequest
	command := &cobra.Command{
		Use:   `author --story "STORY"`,
		Short: "Turn a story into a Robot Framework suite",
		Long: `Plan a story as darn plan does, and write it as a Robot suite of rules with a resource
file. The suite is run before it is saved. It passes under darn run, and under plain
robot with SeleniumLibrary. If the app does not do what the story says, a bug report
is written instead.`,
		Example: `  darn author --story "Click Pricing, then check that Free plan is shown" --base-url http://localhost:8000 --out pricing.robot`,
		Args:    noArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if request.Instruction == "" {
				return usageError(command, "give the story with --story")
			}
			err := in.operate(command, func(workspace *app.Workspace, chosen *settings.Settings) (*app.Result, error) {
				request.URL, request.Verify = flagURL(chosen), !on(command, "no-verify")
				return workspace.Author(command.Context(), request)
			})
			in.show(in.answer.Result, report.Print)
			return err
		},
	}
	flags := command.Flags()
	flags.StringVarP(&request.Instruction, "story", "s", "", "what to test, as a `STORY` in plain English")
	flags.StringVarP(&request.Out, "out", "o", "suite.robot", "write the suite to `FILE`")
	flags.StringVar(&request.TriageDir, "triage-dir", "", "write a bug report to `DIR` too")
	flags.Bool("no-verify", false, "save the suite without running it")
	passFlags(flags)
	return command
}

package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/settings"
)

func (in *invocation) auditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "audit [PATH...]",
		Short: "Break the app under each scenario, and list those that still pass",
		Long: `Show that the scenarios under each PATH, or under specs/, can fail.

Each one that passes is replayed many times, against an app that is broken in one small
way: an action does nothing, a request is answered 500 or is never sent, a checked value
is wrong, or a list is empty. The app itself is not changed, but each replay may change
its data. A sabotage that a scenario survives is listed with a check that would catch it.

The exit code is 1 if any scenario survives one.`,
		Example: `  darn audit
  darn audit specs/checkout.md --reset "make seed"
  darn audit --test checkout --json`,
		RunE: func(command *cobra.Command, paths []string) error {
			err := in.operate(command, func(workspace *app.Workspace, _ *settings.Settings) (*app.Result, error) {
				return workspace.Audit(command.Context(), paths)
			})
			audit := in.answer.Audit
			in.show(in.answer.Result, func(w io.Writer, first plan.Report, style report.Style) {
				if audit == nil || first.FailedTests > 0 {
					report.Print(w, first, style)
				}
				if audit != nil {
					report.PrintAudit(w, *audit, style)
				}
			})
			return err
		},
	}
	flags := command.Flags()
	suiteFlags(flags)
	flags.Lookup("workers").Usage = "audit `N` specs at once, unless there is a reset command"
	appFlags(flags)
	return command
}

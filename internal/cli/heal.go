package cli

import (
	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/agent"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/settings"
)

func (in *invocation) healCommand() *cobra.Command {
	command := &cobra.Command{
		Use:        "heal [PATH...]",
		Short:      "Repair specs after the page has changed",
		SuggestFor: []string{"fix", "repair", "mend"},
		Long: `Run the specs under each PATH, or under specs/, and save the heals they needed.

A repair changes only an element's name and locators. It is written once every
scenario that uses the element has passed a clean re-run with it. A spec in which
anything fails is left as it was.`,
		Example: `  darn heal --dry-run
  darn heal specs/checkout.md --reset "make seed"`,
		RunE: func(command *cobra.Command, paths []string) error {
			err := in.operate(command, func(worker *agent.Agent, _ *settings.Settings) (*agent.Result, error) {
				return worker.Heal(command.Context(), agent.HealRequest{Paths: paths, DryRun: on(command, "dry-run"), Verify: !on(command, "no-verify")})
			})
			in.show(in.answer.Result, report.PrintRepairs)
			return err
		},
	}
	flags := command.Flags()
	flags.Bool("dry-run", false, "show the diff and change no spec or plan")
	flags.Bool("no-verify", false, "write repairs without the clean re-run")
	suiteFlags(flags)
	passFlags(flags)
	return command
}

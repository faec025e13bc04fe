package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/settings"
)

// uncommitted is the commit that --changed compares with, unless it is given another.
const uncommitted = "HEAD"

func (in *invocation) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:        "run [PATH...]",
		Short:      "Run specs",
		SuggestFor: []string{"test"},
		Long: `Run the specs under each PATH, or under specs/.

New and edited steps are found in the live page, and saved in the spec's plan once
their scenario passes. An element that has changed is healed for this run only.`,
		Example: `  darn run
  darn run specs/checkout.md --url http://localhost:8000 --headed
  darn run --test "checkout and not guest" --workers 4
  darn run --frozen --json`,
		RunE: func(command *cobra.Command, paths []string) error {
			since, _ := command.Flags().GetString("changed")
			if since == uncommitted && len(paths) > 0 {
				if _, err := os.Stat(filepath.Join(in.dir, paths[0])); err != nil && !filepath.IsAbs(paths[0]) {
					return usageError(command, fmt.Sprintf("there is no spec %s. If that is the commit, write --changed=%[1]s", paths[0]))
				}
			}
			err := in.operate(command, func(workspace *app.Workspace, chosen *settings.Settings) (*app.Result, error) {
				workspace.Options.Shard = run.Shard{Index: chosen.Shard, Count: chosen.Shards}
				return workspace.Run(command.Context(), app.RunRequest{
					Paths: paths, FailOnHeal: chosen.FailOnHeal, LastFailed: on(command, "last-failed"), ChangedSince: since, Pin: on(command, "pin"),
				})
			})
			in.show(in.answer.Result, report.Print)
			if fault, ok := errors.AsType[*plan.InputError](err); ok && fault.Line > 0 && len(in.answer.Tests) == 0 && !on(command, "keep-going") {
				return fmt.Errorf("%w\nNothing was run. To run the other scenarios, add --keep-going", err)
			}
			return err
		},
	}
	flags := command.Flags()
	suiteFlags(flags)
	flags.Bool("frozen", false, "replay the plans as they are: no grounding, healing or saving")
	flags.Bool("keep-going", false, "fail a scenario with a step that is not understood, and run the others")
	flags.Bool("ai", false, "ask the model about unread steps, refused heals and failures")
	flags.String("shard", "", "run only part `I/N` of the suite, such as 2/3")
	flags.Bool("last-failed", false, "run only the scenarios that failed when they last ran")
	flags.String("changed", "", "run only the specs that differ from this git `COMMIT`")
	flags.Lookup("changed").NoOptDefVal = uncommitted
	flags.Bool("fail-on-heal", false, "exit 1 if any element had to be healed")
	flags.String("retries", "", "run a failed scenario up to `N` more times, and call it flaky if it passes")
	exploreFlags(command)
	passFlags(flags)
	return command
}

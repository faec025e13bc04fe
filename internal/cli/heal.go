package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/suite"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/settings"
)

func (in *invocation) healCommand() *cobra.Command {
	command := &cobra.Command{
		Use:        "heal [PATH... | -- COMMAND...]",
		Short:      "Repair specs or a Selenium or Playwright suite after the page has changed",
		SuggestFor: []string{"fix", "repair", "mend"},
		Long: `Run the specs under each PATH, or under specs/, and save the heals they needed.

A repair changes an element's name and locators, and adds a click where the element
has moved into a closed menu, tab or disclosure. It is written once every scenario
that uses the element has passed a clean re-run with it. A spec in which anything
fails is left as it was.

Where darn refuses to heal, it lists the nearest elements, each with a code. If one
of them is right, give its code to --accept.

Given pytest files, or -- and the command that runs a Selenium or Playwright suite,
darn learns the elements on a green run. On a broken one it heals the run, patches the
locators in the source, and keeps the patch only if the suite then passes with no healing.`,
		Example: `  darn heal --dry-run
  darn heal specs/checkout.md --reset "make seed"
  darn heal specs/team.md --accept 3fa9c1
  darn heal -- mvn test
  darn heal -- npx playwright test
  darn heal --partial -- pytest tests/
  darn heal tests/test_login.py --test "not slow"`,
		RunE: func(command *cobra.Command, paths []string) error {
			request, err := in.suiteRequest(command, paths)
			if err != nil {
				return err
			}
			if request != nil {
				return in.healSuite(command, *request)
			}
			restored, err := suite.Recover(in.dir)
			for _, note := range restored {
				in.err.block("", note)
			}
			if err != nil {
				return err
			}
			err = in.operate(command, func(workspace *app.Workspace, _ *settings.Settings) (*app.Result, error) {
				accept, err := command.Flags().GetStringSlice("accept")
				if err != nil {
					return nil, err
				}
				return workspace.Heal(command.Context(), app.HealRequest{Paths: paths, Accept: accept, DryRun: on(command, "dry-run"), Verify: !on(command, "no-verify")})
			})
			shown := *in.answer.Result
			if !on(command, "dry-run") {
				shown = withoutPlanDiffs(shown)
			}
			in.show(&shown, report.PrintRepairs)
			return err
		},
	}
	flags := command.Flags()
	flags.Bool("dry-run", false, "show the whole diff, plans included, and change no file")
	flags.Bool("no-verify", false, "write repairs without the clean re-run")
	flags.StringSlice("accept", nil, "take the candidate or suggestion that was shown with `CODE` (repeatable)")
	suiteFlags(flags)
	passFlags(flags)
	seleniumFlags(flags)
	flags.Bool("partial", false, "keep a suite's proved repairs, although it still fails")
	flags.Bool("report-only", false, "report what a suite's heals would be, and leave its run unhealed")
	flags.StringArray("ignore", nil, "never heal a suite's `LOCATOR`, such as id=save (repeatable)")
	flags.String("store", "", "keep a suite's fingerprints in `DIR` (default "+suite.DefaultStore+")")
	flags.String("upstream", "", "send a suite's browsers to the driver or Grid at `URL`")
	flags.Int("port", 0, "let a suite's remote driver connect to port `N` on loopback")
	return command
}

// withoutPlanDiffs leaves only the changes to specs. A plan's diff is mostly fingerprints,
// and the printed heals already say what matters in it.
func withoutPlanDiffs(result app.Result) app.Result {
	if len(result.Changes) == 0 {
		return result
	}
	result.Changes = slices.DeleteFunc(slices.Clone(result.Changes), func(change plan.Change) bool {
		return slices.ContainsFunc(result.Tests, func(test plan.Test) bool { return plan.PathFor(test.Spec) == change.Path })
	})
	if len(result.Changes) == 0 {
		result.Notes = append(slices.Clone(result.Notes), "No step's wording had to change, so the repairs are in the plans only.")
	}
	return result
}

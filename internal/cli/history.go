package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app/state"
	"github.com/darn/darn/internal/history"
	"github.com/darn/darn/internal/report"
)

func (in *invocation) historyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "history",
		Short: "Show past runs, flaky scenarios and the elements healed most often",
		Example: `  darn history
  darn history --last 100 --json`,
		Args: noArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			last, _ := command.Flags().GetInt("last")
			if last < 1 {
				return usageError(command, "--last must be 1 or more")
			}
			trends, err := state.Store{Project: in.dir}.History().Trends(command.Context(), last)
			if errors.Is(err, history.ErrDamaged) {
				return fmt.Errorf("%w\nThe next run sets it aside and begins a new one", err)
			} else if err != nil {
				return err
			}
			if in.answer.History = &trends; !in.json {
				showHistory(in.out, trends)
			}
			return nil
		},
	}
	command.Flags().Int("last", history.ShownRuns, "list the latest `N` runs")
	return command
}

func showHistory(out *stream, trends history.Trends) {
	if len(trends.Runs) == 0 {
		out.line("No run has been recorded here yet. `darn run` records one.")
		return
	}
	out.line(out.paint(bold, fmt.Sprintf("%-16s  %-15s  %6s  %6s  %6s  %8s  %s", "Run", "Pass rate", "Passed", "Failed", "Healed", "Duration", "Specs")))
	for _, run := range trends.Runs {
		look, remark := green, out.safe(run.Specs)
		if run.Failed > 0 {
			look = red
		}
		if run.Interrupted {
			remark += " (interrupted)"
		}
		tenths := min(max(run.PassRate/10, 0), 10)
		bar := out.paint(look, strings.Repeat("█", tenths)+strings.Repeat("░", 10-tenths))
		out.line(fmt.Sprintf("%s  %s %3d%%  %6d  %6d  %6d  %8s  %s", run.At.Format("2006-01-02 15:04"), bar, run.PassRate, run.Passed, run.Failed, run.Healed, report.Duration(run.DurationMS), remark))
	}
	if len(trends.Flaky) > 0 {
		out.line("\n" + out.paint(bold, "Flaky scenarios"))
	}
	for _, test := range trends.Flaky {
		out.line(" ", out.safe(test.Name), out.paint(faint, "("+test.Spec+")"))
		out.line(fmt.Sprintf("    failed %d and passed on a retry %d of its last %s", test.Failed, test.Retried, report.Count(test.Runs, "run")))
	}
	if len(trends.Healed) > 0 {
		out.line("\n" + out.paint(bold, "Healed most often"))
	}
	for _, element := range trends.Healed {
		out.line(" ", out.safe(element.Element), out.paint(faint, "("+element.Spec+")"))
		out.line("    in", report.Count(element.Runs, "run")+", last as", out.safe(element.Locator))
	}
}

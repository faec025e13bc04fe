package cli

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/system"
)

func (in *invocation) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report [--merge FILE...]",
		Short: "Open the last HTML report, or join the results of shards",
		Long: `Open the HTML report of the last run. With no display or terminal, print its path.

With --merge, join results into one set of reports under reports/. Each FILE is a
test_report.json or the output of --json. The exit code is that of the joined run.`,
		Example: `  darn report
  darn report --merge shard-*/test_report.json`,
		RunE: func(command *cobra.Command, files []string) error {
			workspace := &app.Workspace{Dir: in.dir, Options: run.Options{Redactor: in.redactor}}
			switch merge := on(command, "merge"); {
			case merge && len(files) == 0:
				return usageError(command, "--merge needs the files to join")
			case merge:
				return in.merge(workspace, files)
			case len(files) > 0:
				return usageError(command, "darn report takes files only with --merge")
			}
			return in.openReport(command.Context(), workspace.ReportPath())
		},
	}
	command.Flags().Bool("merge", false, "join the JSON results that are given as arguments")
	return command
}

func (in *invocation) merge(workspace *app.Workspace, files []string) error {
	result, joined, err := workspace.Merge(files)
	if in.answer.Result = result; err != nil {
		return err
	}
	in.tellGitHub(joined)
	in.show(result, report.Print)
	return nil
}

func (in *invocation) openReport(ctx context.Context, path string) error {
	if _, err := os.Stat(path); err != nil {
		return &plan.InputError{Message: "there is no report at " + path, Hint: "`darn run` writes one."}
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if in.answer.HTMLReport = path; in.json {
		return nil
	}
	in.out.line(in.out.safe(path))
	in.openInBrowser(ctx, path)
	return nil
}

// openInBrowser opens a file or an address in the user's browser, if there is a terminal and a display.
func (in *invocation) openInBrowser(ctx context.Context, what string) {
	if !in.hasScreen() || !in.out.style.Terminal {
		return
	}
	opener := system.Current.Opener()
	// The viewer outlives darn, so it is neither waited for nor cancelled.
	viewer := exec.CommandContext(context.WithoutCancel(ctx), opener[0], append(opener[1:], what)...)
	if err := viewer.Start(); err != nil {
		in.err.line(in.err.paint(faint, "Open it in a browser: "+err.Error()))
		return
	}
	_ = viewer.Process.Release()
}

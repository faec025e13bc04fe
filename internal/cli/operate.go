package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/browser/backend"
	"github.com/darn/darn/internal/mail"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/settings"
)

// headed reports whether to show the browser. With no terminal, as in CI, only a flag can ask for that: settings
// files cannot.
func (in *invocation) headed(chosen *settings.Settings) bool {
	watched := in.err.style.Terminal || in.out.style.Terminal
	return !chosen.Headless && (watched || strings.HasPrefix(chosen.Source("headless"), "--"))
}

// operation is a call to the workspace.
type operation func(*app.Workspace, *settings.Settings) (*app.Result, error)

// operate builds a workspace from the settings and flags, runs an operation on it while showing progress, and
// writes the reports. The result is left in in.answer.
func (in *invocation) operate(command *cobra.Command, call operation) error {
	chosen, err := in.settings(command)
	if err != nil {
		return err
	}
	expression, _ := command.Flags().GetString("test")
	tags, _ := command.Flags().GetStringSlice("tag")
	filter, err := app.Filter(expression, tags)
	if err != nil {
		return err
	}
	driver, err := backend.Open(in.browserConfig(chosen))
	if err != nil {
		return err
	}
	defer func() { _ = driver.Close() }()
	workspace := &app.Workspace{Dir: in.dir, Env: in.env, Reset: chosen.Reset, Headed: in.headed(chosen), Flags: flagsToRepeat(command), Options: run.Options{
		Driver: driver, Redactor: in.redactor, URL: chosen.URL, Vars: chosen.Vars, Accounts: chosen.Accounts, Profile: chosen.Profile,
		Timeout: chosen.Timeout, RunTimeout: chosen.RunTimeout, Retries: chosen.Retries,
		Workers: chosen.Workers, Parallel: chosen.Workers > 1 && chosen.Source("workers") == "--workers",
		Frozen: on(command, "frozen"), Trace: on(command, "trace"), KeepGoing: on(command, "keep-going"), Select: filter,
		Inbox: mail.New(chosen.MailpitURL, chosen.SMTPPort),
	}}
	if err := in.applyProjectAndURL(command, chosen, workspace); err != nil {
		return err
	}
	if err := in.giveModel(command, chosen, workspace); err != nil {
		return err
	}
	if workspace.MaxSteps, err = countFlag(command, "max-steps", 1); err != nil {
		return err
	}
	defer in.showProgress(workspace)()
	closeLogs, err := in.addLogsAndDelay(command, workspace)
	if err != nil {
		return err
	}
	defer closeLogs()
	if publishes(command) {
		workspace.RemoveJUnit()
	}
	in.answer.Result, err = call(workspace, chosen)
	workspace.ReportModelUse(&in.answer.Report)
	in.publish(command, workspace, err)
	return err
}

// note prints a message above the live progress display. It may be called at any moment.
func (in *invocation) note(text string) {
	write := func() { in.err.block("", text) }
	if progress := in.progress.Load(); progress != nil {
		progress.Above(write)
	} else {
		write()
	}
}

// showProgress shows a workspace's progress until stop is called.
func (in *invocation) showProgress(workspace *app.Workspace) (stop func()) {
	progress := report.NewProgress(in.err, in.err.style)
	in.progress.Store(progress)
	workspace.Options.Observe = progress.Observe
	workspace.Announce = func(stage app.Stage) {
		title := stage.Title
		if len(stage.URLs) > 0 {
			title += " on " + strings.Join(stage.URLs, ", ")
		}
		in.err.line(in.err.paint(faint, title))
	}
	return progress.Close
}

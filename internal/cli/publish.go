package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report/ci"
)

func reportFlags(flags *pflag.FlagSet) {
	flags.Bool("trace", false, "put the page at every step in the HTML report, to inspect")
	flags.Bool("save-report", false, "changes nothing: the reports are always saved")
}

// publishes reports whether a command writes reports, which those with reportFlags do.
func publishes(command *cobra.Command) bool { return command.Flags().Lookup("save-report") != nil }

// publish writes the reports of a command that performed scenarios. A shard with
// none writes them too, so that a merge can tell it from one that is missing.
func (in *invocation) publish(command *cobra.Command, workspace *app.Workspace, failure error) {
	if !publishes(command) {
		return
	}
	if result := in.answer.Result; len(result.Tests) > 0 || workspace.Options.Shard.Count > 1 {
		in.tellGitHub(workspace.Publish(command.Context(), result, failure))
	}
	if input, ok := errors.AsType[*plan.InputError](failure); ok && input.File != "" && in.onGitHub() {
		_, _ = io.WriteString(in.err, ci.Annotation("error", in.inWorkspace(input.File), input.Line, "darn", in.err.safe(input.Message)))
	}
}

func (in *invocation) onGitHub() bool { return in.env["GITHUB_ACTIONS"] == "true" }

// tellGitHub annotates the specs and adds to the job's summary.
func (in *invocation) tellGitHub(run ci.Run) {
	if !in.onGitHub() {
		return
	}
	// Under --json this stream is standard error, which the runner reads too.
	_, _ = io.WriteString(in.out, ci.Annotations(run, in.inWorkspace))
	path := in.env["GITHUB_STEP_SUMMARY"]
	if path == "" {
		return
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err == nil {
		_, err = file.WriteString(ci.Summary(run))
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		in.err.line(in.err.paint(yellow, "The job summary could not be written:"), in.err.safe(err.Error()))
	}
}

// inWorkspace gives a path from the root of the repository, as annotations need it.
func (in *invocation) inWorkspace(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		if relative, err := filepath.Rel(in.env["GITHUB_WORKSPACE"], absolute); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}

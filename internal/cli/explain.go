package cli

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/run"
)

func (in *invocation) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:        "explain [STEP|PATH...]",
		Short:      "Show how steps are read, with no browser",
		SuggestFor: []string{"check", "lint", "validate", "parse"},
		Long: `Show what darn would do for each STEP, or for each step of the specs under each
PATH or under specs/. Several steps are read as one scenario. Nothing is run.

The exit code is 2 if any step is refused.`,
		Example: `  darn explain 'Click Edit in the row for "Ann"'
  darn explain 'GET /orders' 'The status is 200'
  darn explain features/ cases.csv --json`,
		RunE: in.explain,
	}
}

// pathLike matches one word with a slash or an extension, which cannot be a step.
var pathLike = regexp.MustCompile(`^\S*(?:[/\\]\S*|\.\w+)$`)

func (in *invocation) explain(command *cobra.Command, args []string) error {
	// Reading the settings gives the redactor the project's secrets.
	if _, err := in.settings(command); err != nil {
		return err
	}
	var steps, paths []string
	for _, arg := range args {
		if _, err := os.Stat(in.resolvePath(arg)); arg != "" && err == nil || pathLike.MatchString(arg) {
			paths = append(paths, arg)
		} else {
			steps = append(steps, strings.Split(strings.TrimSpace(arg), "\n")...)
		}
	}
	workspace := &app.Workspace{Dir: in.dir, Options: run.Options{Redactor: in.redactor}}
	var ofSteps, ofFiles []app.Explained
	var err error
	if len(steps) > 0 {
		ofSteps, err = workspace.ExplainSteps(steps)
	}
	if err == nil && (len(paths) > 0 || len(steps) == 0) {
		ofFiles, err = workspace.ExplainFiles(paths)
	}
	if err != nil {
		return err
	}
	if in.answer.Steps = append(ofSteps, ofFiles...); !in.json {
		showExplained(in.out, in.answer.Steps)
	}
	if refused := app.Refused(in.answer.Steps); refused > 0 {
		return &plan.InputError{Message: fmt.Sprintf("refused %d of %s", refused, report.Count(len(in.answer.Steps), "step"))}
	}
	return nil
}

func showExplained(out *stream, steps []app.Explained) {
	var above app.Explained
	for i, step := range steps {
		if step.Scenario != above.Scenario || step.File != above.File {
			if i > 0 {
				out.line()
			}
			out.line(strings.TrimSpace(out.safe(step.Scenario) + " " + out.paint(faint, step.File)))
		}
		if step.Examples > 1 {
			out.line(out.paint(faint, fmt.Sprintf("All %d examples were read. A step is listed again only where another example changes it.", step.Examples)))
		}
		above = step
		mark, detail := out.paint(green, "✓"), step.Reading
		if step.Error != "" {
			mark, detail = out.paint(red, "✗"), step.Error+"\n"+step.Hint
		}
		if step.Line > 0 {
			mark += " " + out.paint(faint, fmt.Sprintf("%d:", step.Line))
		}
		out.line(strings.TrimSpace(mark + " " + out.safe(step.Step)))
		out.block("    ", detail)
	}
}

package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/doctor"
	"github.com/darn/darn/internal/settings"
)

func (in *invocation) doctorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Check the browser, the back ends, the model, and what generated code needs",
		Long: `Start the browser, look for Python, Selenium, pytest, a driver and each back end's
programs, and say what to install. Only the chosen browser is needed to run specs, so
only its absence is a failure. If a model is set up, it is asked one small question.`,
		Example: `  darn doctor
  darn doctor --browser edge --json
  darn doctor --ai`,
		Args: noArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return in.operate(command, func(workspace *app.Workspace, chosen *settings.Settings) (*app.Result, error) {
				in.answer.Checks = doctor.Doctor{Dir: in.dir, Env: in.env, Driver: workspace.Options.Driver}.Examine(command.Context(), in.browserConfig(chosen), chosen.OutputDir)
				in.answer.Checks = append(in.answer.Checks, in.checkModel(command, chosen, workspace))
				in.answer.Backends = doctor.Backends(command.Context())
				return app.NewResult(), showFindings(in.out, in.answer.Checks, in.answer.Backends)
			})
		},
	}
	browserFlags(command.Flags())
	modelFlags(command.Flags())
	command.Flags().Bool("ai", false, "fail if there is no model that answers")
	return command
}

func showFindings(out *stream, findings, backends []doctor.Finding) (err error) {
	verdict := "Everything is in place."
	for _, finding := range findings {
		mark := out.paint(green, "✓")
		switch {
		case finding.OK:
		case finding.Name == doctor.ModelName && finding.Required:
			mark, err = out.paint(red, "✗"), cmp.Or(err, errors.New("the model does not answer"))
		case finding.Name == doctor.ModelName:
			mark, verdict = out.paint(yellow, "!"), "darn can run specs, but cannot use the model."
		case finding.Required:
			mark, err = out.paint(red, "✗"), errors.New("specs cannot run until there is a browser that starts")
		default:
			mark, verdict = out.paint(yellow, "!"), "darn can run specs, but cannot verify the code that it generates."
		}
		out.line(mark, fmt.Sprintf("%-9s", finding.Name), out.safe(finding.Detail))
		if finding.Hint != "" {
			out.block("            ", finding.Hint)
		}
	}
	showBackends(out, backends)
	if err == nil {
		out.line()
		out.line(verdict)
	}
	return err
}

func showBackends(out *stream, backends []doctor.Finding) {
	out.line()
	out.line("Back ends, of which one is enough:")
	for _, finding := range backends {
		mark := out.paint(faint, "-")
		if finding.OK {
			mark = out.paint(green, "✓")
		}
		out.line(mark, fmt.Sprintf("%-18s", finding.Name), out.safe(finding.Detail))
		if finding.Hint != "" {
			out.block("                     ", finding.Hint)
		}
	}
}

package cli

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/suite"
	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/proxy"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/settings"
)

// acceptStages adds selenium-agent's flags, such as --plan-only and --from-plan, to `darn "INSTRUCTION"`. It also
// adds that command's last stage: healing generated code that failed.
func (in *invocation) acceptStages(root *cobra.Command) {
	for _, command := range append(root.Commands(), root) {
		if command.Flags().Lookup("output-dir") != nil && (command == root || command.Name() == "plan" || command.Name() == "export") {
			command.Flags().String("project", "", "write the code into your own test project at `PATH`, and remember it; none forgets it")
		}
	}
	flags := root.Flags()
	flags.Bool("plan-only", false, "stop when the spec and its plan are saved")
	flags.String("from-plan", "", "start from the spec, or another tool's plan, in `FILE`")
	flags.Bool("no-heal", false, "leave generated code that fails on a locator as it is")
	flags.String("scan", "", "show the conventions of the test project at `PATH`, and remember it")
	instruction := root.RunE
	root.RunE = func(command *cobra.Command, args []string) (err error) {
		given := len(args) > 0 || flags.Changed("file")
		switch {
		case flags.Changed("heal-only"):
			return instruction(command, args)
		case flags.Changed("scan"):
			if given || flags.Changed("from-plan") {
				return usageError(command, "--scan only shows a project. To write into one, use --project")
			}
			path, _ := flags.GetString("scan")
			if err = in.scan(path); err == nil {
				_, err = in.saveProject(path)
			}
			return err
		case flags.Changed("from-plan"):
			if given {
				return usageError(command, "give either an instruction or --from-plan")
			}
			err = in.fromPlan(command)
		case !given && flags.Changed("project") && !slices.ContainsFunc([]string{"url", "mode"}, flags.Changed):
			path, _ := flags.GetString("project")
			_, err = in.saveProject(path)
			return err
		default:
			err = instruction(command, args)
		}
		if err != nil || on(command, "no-heal") {
			return err
		}
		return in.healCode(command)
	}
}

// applyProjectAndURL prepares a command that makes specs or code. It applies the user's test project and
// --plan-only. An instruction with no URL gets the last one that was given to --url.
func (in *invocation) applyProjectAndURL(command *cobra.Command, chosen *settings.Settings, workspace *app.Workspace) (err error) {
	if workspace.Project, err = in.enterProject(command, chosen); err != nil {
		return err
	}
	if on(command, "plan-only") {
		chosen.Mode = "none"
	}
	flags := command.Flags()
	if flags.Lookup("goal") == nil || flags.Changed("heal-only") {
		return nil
	}
	if url := flagURL(chosen); url != "" {
		return workspace.State().KeepURL(url)
	}
	// The remembered URL loses to one in the instruction, the plan or the environment, and to a settings file that
	// was changed later.
	source := chosen.Source("url")
	if flags.Changed("from-plan") || strings.Contains(strings.Join(flags.Args(), " "), "://") || strings.HasPrefix(source, "DARN_") {
		return nil
	}
	var configured time.Time
	if info, err := os.Stat(source); err == nil {
		configured = info.ModTime()
	}
	if url := workspace.State().KeptURL(configured); url != "" {
		workspace.Options.URL = url
	}
	return nil
}

func (in *invocation) fromPlan(command *cobra.Command) error {
	path, _ := command.Flags().GetString("from-plan")
	if path == "" {
		return usageError(command, "--from-plan needs a file")
	}
	err := in.operate(command, func(workspace *app.Workspace, chosen *settings.Settings) (*app.Result, error) {
		if chosen.Mode == "none" {
			return workspace.FromPlan(command.Context(), path, nil)
		}
		return workspace.FromPlan(command.Context(), path, &app.CodeRequest{Target: chosen.Mode, Dir: chosen.OutputDir, Verify: !on(command, "no-verify")})
	})
	in.show(in.answer.Result, report.Print)
	return err
}

var missedElement = regexp.MustCompile(`(?i)no such element|NoSuchElementException`)

// healCode is `darn heal FILE` for generated pytest code that could not find an element.
func (in *invocation) healCode(command *cobra.Command) error {
	planned := in.answer.Result
	code := planned.Code
	if code == nil || code.Status != export.Failed || code.Target != "pytest" && code.Target != "bdd" || !missedElement.MatchString(code.Output) {
		return nil
	}
	if filepath.Ext(code.Tests[0]) == ".feature" {
		return nil // It is behave's, and healing runs pytest.
	}
	request := suite.Request{Output: in.err, Proxy: proxy.Config{Redactor: in.redactor, StoreDir: filepath.Join(code.Dir, suite.DefaultStore)}}
	request.MaxRetries, _ = command.Flags().GetInt("max-retries")
	for _, test := range code.Tests {
		file, err := filepath.Rel(code.Dir, test)
		if err != nil {
			return err
		}
		request.Files = append(request.Files, file)
	}
	in.err.line(in.err.paint(faint, "Healing the generated code"))
	var outcome *suite.Outcome
	err := in.operate(command, func(workspace *app.Workspace, _ *settings.Settings) (result *app.Result, err error) {
		workspace.ResetDir, workspace.Dir, request.Env = workspace.Dir, code.Dir, maps.Clone(in.env)
		if workspace.Project == "" {
			request.Env["BASE_URL"], request.Env["HEADLESS"] = "", strconv.FormatBool(!workspace.Headed)
		}
		result, outcome, err = suite.Heal(command.Context(), workspace, request)
		return result, err
	})
	healed := in.answer.Result
	if in.answer.Result, in.answer.Suite = planned, outcome; outcome == nil {
		return err
	}
	in.showSuite(healed, outcome, err == nil)
	planned.Changes, planned.Written = append(planned.Changes, healed.Changes...), append(planned.Written, healed.Written...)
	// Code that merely passes on a second try has not been mended.
	if err == nil && outcome.Status.Green() && len(healed.Written) > 0 && planned.Report.ExitCode() == plan.ExitOK {
		code.Status, code.Summary, code.Output = export.Passed, "passed once healed", ""
		planned.Refused, planned.OverallStatus = false, "PASS"
	}
	return err
}

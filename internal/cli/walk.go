package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/settings"
)

func walkFlags(flags *pflag.FlagSet) {
	flags.StringP("base-url", "u", "", "the same as --url")
	flags.String("step-delay", "", "wait `MS` milliseconds after each action, to watch a run")
	flags.Bool("allow-shell", false, "let a Robot suite run shell commands")
	flags.StringP("engine", "e", "", "the same as --backend")
	_ = flags.MarkHidden("engine") // it was declared just above
}

// adoptAitester applies aitester-bdd's variables where darn's own are not set, and its --engine.
func adoptAitester(command *cobra.Command, chosen *settings.Settings, env settings.Env) error {
	if value := env["AITESTER_RUN_TIMEOUT"]; value != "" && env["DARN_RUN_TIMEOUT"] == "" {
		if err := chosen.Set("run_timeout", value, "AITESTER_RUN_TIMEOUT"); err != nil {
			return err
		}
	}
	if value := env["AITESTER_LLM_MODEL"]; value != "" && env["DARN_MODEL"] == "" {
		if err := chosen.Set("model", value, "AITESTER_LLM_MODEL"); err != nil {
			return err
		}
	}
	if value := strings.ToLower(env["AITESTER_HEADED"]); value != "" && env["DARN_HEADLESS"] == "" {
		headed := value == "1" || value == "true" || value == "yes" || value == "on"
		if err := chosen.Set("headless", fmt.Sprint(!headed), "AITESTER_HEADED"); err != nil {
			return err
		}
	}
	if engine, _ := command.Flags().GetString("engine"); engine != "" {
		return chosen.Set("backend", engine, "--engine")
	}
	return nil
}

// addLogsAndDelay makes a workspace write the JSONL logs that aitester-bdd users expect, and pause for
// --step-delay. It also applies --allow-shell and the AITESTER_ variables for these. stop closes the logs.
func (in *invocation) addLogsAndDelay(command *cobra.Command, workspace *app.Workspace) (stop func(), err error) {
	number := func(source, value string, fallback int) int {
		n, bad := strconv.Atoi(cmp.Or(strings.TrimSpace(value), strconv.Itoa(fallback)))
		if bad != nil || n < 0 {
			err = &plan.InputError{Message: fmt.Sprintf("%s must be a whole number, not %q", source, value)}
		}
		return n
	}
	variable := func(name string, fallback int) int { return number(name, in.env[name], fallback) }
	logs := &report.Logs{
		Redact: in.redactor.Redact, WalkLines: variable("AITESTER_WALK_LOG_MAX", report.DefaultWalkLines), FieldBytes: variable("AITESTER_EMIT_MAX_BYTES", report.DefaultFieldBytes),
		Dir: func() string {
			dir := cmp.Or(in.env["AITESTER_EMIT_DIR"], "reports")
			if filepath.IsAbs(dir) {
				return dir
			}
			return filepath.Join(workspace.Dir, dir)
		},
	}
	flag, _ := command.Flags().GetString("step-delay")
	delay := number("--step-delay", strings.TrimSuffix(flag, "ms"), variable("AITESTER_STEP_DELAY_MS", 0))
	if strings.Contains(in.env["AITESTER_DISABLE_ASPECTS"], "trajectory") {
		logs.WalkLines = 0
	}
	if strings.Contains(in.env["AITESTER_DISABLE_ASPECTS"], "step_delay") {
		delay = 0
	}
	workspace.NoDiagnosis = strings.Contains(in.env["AITESTER_DISABLE_ASPECTS"], "diagnose") ||
		slices.Contains([]string{"0", "false", "no", "off"}, strings.ToLower(in.env["AITESTER_AI_DIAGNOSIS"]))
	logs.AwaitDiagnosis = workspace.Model != nil && !workspace.NoDiagnosis
	workspace.Options.AllowShell = on(command, "allow-shell")
	workspace.Options.LogRules = true
	earlier := workspace.Options.Observe
	workspace.Options.Observe = func(event plan.Event) {
		logs.Observe(event)
		if earlier != nil {
			earlier(event)
		}
		if event.Kind == plan.ActionEnded && delay > 0 {
			select {
			case <-command.Context().Done():
			case <-time.After(time.Duration(delay) * time.Millisecond):
			}
		}
	}
	return func() {
		if err := logs.Close(); err != nil {
			in.err.line(in.err.paint(yellow, "The logs could not be written:"), in.err.safe(err.Error()))
		}
	}, err
}

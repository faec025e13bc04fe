package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/suite"
	"github.com/darn/darn/internal/proxy"
	"github.com/darn/darn/internal/settings"
)

// defaultEdits is how many edits a model may propose to a suite, unless --max-retries says otherwise.
const defaultEdits = 5

// seleniumFlags adds the flags for healing a Selenium suite, except any that the command has already.
func seleniumFlags(flags *pflag.FlagSet) {
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	own.SortFlags = false
	own.String("test", "", "heal the pytest tests that match `EXPR`, as in pytest -k")
	own.Int("max-retries", defaultEdits, "let a model propose at most `N` edits to a Python suite")
	own.Bool("dry-run", false, "show the diff and change no file")
	flags.AddFlagSet(own)
}

// acceptHealOnly makes `darn --heal-only FILE...` another way to say `darn heal FILE...`.
func (in *invocation) acceptHealOnly(root *cobra.Command) {
	root.Flags().StringArray("heal-only", nil, "heal this pytest `FILE`, and any that follow, instead of following an instruction")
	seleniumFlags(root.Flags())
	instruction := root.RunE
	root.RunE = func(command *cobra.Command, args []string) error {
		if files, _ := command.Flags().GetStringArray("heal-only"); len(files) > 0 {
			return in.healSuite(command, suite.Request{Files: append(files, args...)})
		}
		if on(command, "dry-run") {
			return usageError(command, "--dry-run goes with --heal-only")
		}
		return instruction(command, args)
	}
}

func (in *invocation) healSuite(command *cobra.Command, request suite.Request) error {
	if err := in.readSuiteFlags(command, &request); err != nil {
		return err
	}
	var outcome *suite.Outcome
	err := in.operate(command, func(workspace *app.Workspace, chosen *settings.Settings) (result *app.Result, err error) {
		// The projects that darn exports read these.
		if url := flagURL(chosen); url != "" {
			request.Env["BASE_URL"] = url
		}
		if on(command, "headed") || on(command, "headless") {
			request.Env["HEADLESS"] = strconv.FormatBool(!workspace.Headed)
		}
		result, outcome, err = suite.Heal(command.Context(), workspace, request)
		return result, err
	})
	if in.answer.Suite = outcome; outcome != nil {
		in.showSuite(in.answer.Result, outcome, err == nil)
	}
	return err
}

func (in *invocation) readSuiteFlags(command *cobra.Command, request *suite.Request) error {
	flags := command.Flags()
	for _, name := range []string{"no-verify", "tag", "workers", "var", "timeout"} {
		if flags.Changed(name) {
			return usageError(command, "--"+name+" is for specs. A suite keeps its own settings, its patch is always proved, and --run-timeout limits each run of it")
		}
	}
	// The suite gets the environment without .env, as it does when it runs without darn.
	request.Env, request.Output = maps.Clone(in.env), in.err
	request.DryRun, request.ReportOnly = on(command, "dry-run"), on(command, "report-only")
	if request.Partial = on(command, "partial"); request.Partial && (request.DryRun || request.ReportOnly) {
		return usageError(command, "--partial writes files, so it does not go with --dry-run or --report-only")
	}
	if request.Test, _ = flags.GetString("test"); request.Test != "" && len(request.Command) > 0 {
		return usageError(command, "--test is for specs and pytest files: choose the tests in the command itself")
	}
	retries := flags.Lookup("max-retries").Value.String()
	var err error
	if request.MaxRetries, err = strconv.Atoi(retries); retries == "" {
		request.MaxRetries = defaultEdits
	} else if err != nil || request.MaxRetries < 0 {
		return usageError(command, "--max-retries must be a number, 0 or more")
	}
	config := proxy.Config{Redactor: in.redactor, StoreDir: filepath.Join(in.dir, suite.DefaultStore)}
	config.Accept, _ = flags.GetStringSlice("accept")
	config.Upstream, _ = flags.GetString("upstream")
	if config.Port, _ = flags.GetInt("port"); config.Port < 0 || config.Port > 65535 {
		return usageError(command, "--port must be between 0 and 65535")
	}
	if store, _ := flags.GetString("store"); filepath.IsAbs(store) {
		config.StoreDir = store
	} else if store != "" {
		config.StoreDir = filepath.Join(in.dir, store)
	}
	ignored, _ := flags.GetStringArray("ignore")
	for _, text := range ignored {
		locator, err := proxy.ParseLocator(text)
		if err != nil {
			return usageError(command, fmt.Sprintf("--ignore: %v", err))
		}
		config.Ignore = append(config.Ignore, locator)
	}
	request.Proxy = config
	return nil
}

// suiteRequest returns the request for healing the user's own suite, or nil if the arguments are specs.
func (in *invocation) suiteRequest(command *cobra.Command, args []string) (*suite.Request, error) {
	isPytest := func(path string) bool { return suite.IsPytest(in.dir, path) }
	switch dash := command.ArgsLenAtDash(); {
	case dash == 0 && len(args) > 0:
		return &suite.Request{Command: args}, nil
	case dash >= 0:
		return nil, usageError(command, "give either paths, or -- and then the command that runs your suite")
	case !slices.ContainsFunc(args, isPytest):
	case slices.ContainsFunc(args, func(path string) bool { return !isPytest(path) }):
		return nil, usageError(command, "heal specs and pytest files separately; a command goes after --, as in `darn heal -- pytest tests/`")
	default:
		return &suite.Request{Files: args}, nil
	}
	for _, path := range args {
		if slices.Contains([]string{".java", ".js", ".mjs", ".cjs", ".ts", ".cs", ".rb"}, filepath.Ext(path)) {
			return nil, usageError(command, "to heal "+path+", give the command that runs it, as in `darn heal -- mvn test` or `darn heal -- npm test`")
		}
	}
	for _, name := range []string{"partial", "report-only", "ignore", "upstream", "port", "store"} {
		if command.Flags().Changed(name) {
			return nil, usageError(command, "--"+name+" is for Selenium and Playwright suites, not for specs")
		}
	}
	return nil, nil
}

// Package cli is darn's command line: flags, settings, streams and exit codes.
// The work itself is done by package app.
package cli

import (
	"context"
	"errors"
	"io"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

// Process holds a command's arguments, environment and streams, so that tests can supply their own.
type Process struct {
	// Args are the arguments, without the program's name.
	Args []string
	// Env holds NAME=value entries.
	Env []string
	// Dir is the working directory.
	Dir            string
	Stdout, Stderr io.Writer
	// Stdin may be nil.
	Stdin io.Reader
}

// invocation is one use of the command line.
type invocation struct {
	dir      string
	env      settings.Env
	redactor *secret.Redactor
	stdin    io.Reader
	// out takes results and err takes progress.
	out, err *stream
	// progress is the live display on err, or nil.
	progress atomic.Pointer[report.Progress]
	json     bool
	// endsByInterrupt is set by a command for which Ctrl-C is the usual way to finish.
	endsByInterrupt bool
	// answer is what --json prints, and decides the exit code.
	answer answer
}

// Main runs a command and returns its exit code. Cancelling ctx interrupts it.
func Main(ctx context.Context, process Process) int {
	in := &invocation{dir: process.Dir, stdin: process.Stdin, env: settings.NewEnv(process.Env), redactor: &secret.Redactor{}, json: wantsJSON(process.Args)}
	in.answer.Result = app.NewResult()
	in.out = newStream(process.Stdout, in.env, in.redactor)
	in.err = newStream(process.Stderr, in.env, in.redactor)
	if in.json {
		// Text for people goes to standard error, so that standard output holds only the JSON object.
		in.out = in.err
	}

	root := in.rootCommand()
	root.SetArgs(append([]string{}, process.Args...))
	root.SetOut(in.out)
	root.SetErr(in.err)
	err := root.ExecuteContext(ctx)

	in.conclude(err, ctx.Err() != nil && !in.endsByInterrupt)
	if in.json {
		if err := in.answer.write(process.Stdout, in.redactor); err != nil {
			in.err.problem(err)
			return plan.ExitEnvironment
		}
	}
	return in.answer.Exit
}

// wantsJSON looks for --json before cobra parses the arguments, so that a usage error is answered in JSON too.
func wantsJSON(args []string) bool {
	wanted := false
	for _, arg := range args {
		if arg == "--" {
			break
		}
		if name, value, _ := strings.Cut(arg, "="); name == "--json" {
			wanted = value != "false" && value != "0"
		}
	}
	return wanted
}

// conclude reports the command's error, if any, and settles the exit code.
func (in *invocation) conclude(err error, interrupted bool) {
	answer := &in.answer
	answer.Exit = answer.ExitCode()
	var input *plan.InputError
	switch {
	case interrupted:
		answer.Exit, answer.Interrupted = plan.ExitInterrupted, true
		in.err.line("Interrupted.")
	case errors.As(err, &input):
		answer.Exit = plan.ExitUsage
		answer.Error = &problem{Message: input.Message, File: input.File, Line: input.Line, Hint: input.Hint}
	case err != nil:
		answer.Exit = plan.ExitEnvironment
		answer.Error = &problem{Message: err.Error()}
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		in.err.problem(err)
	}
	if answer.Exit != plan.ExitOK {
		answer.OverallStatus = "FAIL"
	}
}

func (in *invocation) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   `darn "INSTRUCTION"`,
		Short: "Plain English to web tests that mend themselves",
		Long: `darn turns plain English into web tests, runs them with no model, and mends them
when the page changes, without ever hiding a bug.

Given an instruction, it performs the steps in a browser, saves them under specs/,
replays them, generates a pytest project and runs that too.`,
		Example: `  darn demo
  darn "Go to http://localhost:8000, click Pricing, then check that Free plan is shown"
  darn run
  darn heal`,
		Version:                    version(),
		Args:                       cobra.ArbitraryArgs,
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
	}
	root.PersistentFlags().Bool("json", false, "print one JSON object on standard output")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		if command == root {
			if mistyped := mistypedCommand(root, root.Flags().Args()); mistyped != nil {
				return mistyped
			}
		}
		return usageError(command, err.Error())
	})
	in.acceptInstruction(root)
	root.AddCommand(in.proxyCommand(), in.standInCommand())
	root.AddCommand(in.planCommand(), in.watchable(in.runCommand()), in.authorCommand(), in.healCommand(), in.exportCommand(), in.configCommand(), in.doctorCommand(), in.initBrowserCommand(), in.demoCommand())
	root.AddCommand(in.auditCommand(), in.approveCommand(), in.reportCommand(), in.historyCommand())
	root.AddCommand(in.scanCommand(), in.explainCommand())
	root.AddCommand(in.tryCommand(), in.recordCommand(), in.studioCommand())
	root.AddCommand(in.mcpCommand(), in.initCommand(), in.initAgentsCommand())
	in.acceptHealOnly(root)
	in.addOwnCommands(root)
	in.acceptStages(root)
	return root
}

func usageError(command *cobra.Command, message string) error {
	return &plan.InputError{Message: message, Hint: "See `" + command.CommandPath() + " --help`."}
}

func noArgs(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usageError(command, command.CommandPath()+" takes no arguments, only flags")
	}
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/backend"
	"github.com/darn/darn/internal/mail"
	"github.com/darn/darn/internal/mcp"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/settings"
)

func (in *invocation) mcpCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve darn's tools to a coding agent",
		Long: `Serve the Model Context Protocol on standard input and output, so that a coding
agent can write, run and heal this project's specs with its own model.

The agent starts this command itself: darn init-agents tells it how.`,
		Example: `  darn mcp
  darn mcp --dir ~/shop --url http://localhost:8000 --headed`,
		Args: noArgs,
		RunE: func(command *cobra.Command, _ []string) error { return in.serveMCP(command) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.String("dir", "", "work on the project in `FOLDER` (default the working folder)")
	flags.String("url", "", "the app's `URL`")
	flags.String("timeout", "", "give each step this `DURATION` (default 10s)")
	flags.String("reset", "", "run the shell `COMMAND` before each pass, to put the app's data back")
	flags.StringArray("var", nil, "give {NAME} a value, as `NAME=VALUE` (repeatable)")
	browserFlags(flags)
	return command
}

func (in *invocation) serveMCP(command *cobra.Command) (err error) {
	if in.json || in.stdin == nil {
		return usageError(command, "darn mcp needs standard input and output to itself, and takes no --json")
	}
	if in.dir, err = in.flagFolder(command, "dir"); err != nil {
		return err
	}
	// The spec loader looks for flows no higher than the working folder, so that must be the project.
	if command.Flags().Changed("dir") {
		if err := os.Chdir(in.dir); err != nil {
			return err
		}
	}
	env := in.env
	chosen, err := in.settings(command)
	if err != nil {
		return err
	}
	driver, err := backend.Open(in.browserConfig(chosen))
	if err != nil {
		return err
	}
	defer func() { _ = driver.Close() }()
	config := mcp.Config{Version: version(), Dir: in.dir, Redactor: in.redactor, Workspace: in.freshWorkspaces(command, env, driver)}
	// The server redacts each value itself: redacting its stream could break the JSON.
	return mcp.Serve(command.Context(), config, in.stdin, in.out.to)
}

// freshWorkspaces returns a function that reads the settings and .env again and makes a workspace, so that a
// server notices edits. env is the environment without .env. Steps may read only the project's files.
func (in *invocation) freshWorkspaces(command *cobra.Command, env settings.Env, driver browser.Driver) func() (*app.Workspace, error) {
	return func() (*app.Workspace, error) {
		in.env = env
		chosen, err := in.settings(command)
		if err != nil {
			return nil, err
		}
		return &app.Workspace{Dir: in.dir, Env: in.env, Reset: chosen.Reset, Headed: in.headed(chosen), Options: run.Options{
			Driver: driver, Redactor: in.redactor, URL: chosen.URL, Vars: chosen.Vars, Accounts: chosen.Accounts, Profile: chosen.Profile, ReadableDir: in.dir,
			Timeout: chosen.Timeout, RunTimeout: chosen.RunTimeout, Retries: chosen.Retries, Workers: chosen.Workers,
			Inbox: mail.New(chosen.MailpitURL, chosen.SMTPPort),
		}}, nil
	}
}

// flagFolder returns the absolute path of the existing folder that a flag names, or of the working one.
func (in *invocation) flagFolder(command *cobra.Command, flag string) (string, error) {
	given, _ := command.Flags().GetString(flag)
	dir := given
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(in.dir, dir)
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", usageError(command, "--"+flag+": there is no folder "+given)
	}
	return filepath.Abs(dir)
}

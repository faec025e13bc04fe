package cli

import (
	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/browser/backend"
	"github.com/darn/darn/internal/studio"
)

func (in *invocation) studioCommand() *cobra.Command {
	command := &cobra.Command{
		Use:        "studio [PATH...]",
		Short:      "Write, run, record and review specs in a web page",
		SuggestFor: []string{"ui", "gui", "ide", "debug"},
		Long: `Serve a web page with this project's specs beside a live browser. There you can run a
spec a step at a time, record steps into it, and review heals and changed pictures.

It lists specs/, flows/ and any PATH. It listens only on this machine, and needs the
token in the address that it prints. Ctrl-C stops it.`,
		Example: `  darn studio
  darn studio specs/checkout.md --url http://localhost:8000 --port 7070`,
		RunE: in.serveStudio,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.Int("port", 0, "listen on port `N` (default any free one)")
	flags.Bool("no-open", false, "only print the address")
	appFlags(flags)
	return command
}

func (in *invocation) serveStudio(command *cobra.Command, paths []string) error {
	if in.json {
		return usageError(command, "darn studio takes no --json")
	}
	ctx, env := command.Context(), in.env
	chosen, err := in.settings(command)
	if err != nil {
		return err
	}
	// The studio shows the page itself, so the browser is headless unless --headed is given.
	config := in.browserConfig(chosen)
	config.Headed = on(command, "headed")
	driver, err := backend.Open(config)
	if err != nil {
		return err
	}
	defer func() { _ = driver.Close() }()
	served, err := studio.New(ctx, studio.Config{Dir: in.dir, Paths: paths, Redactor: in.redactor, Workspace: in.freshWorkspaces(command, env, driver)})
	if err != nil {
		return err
	}
	defer served.Close()
	listener, err := listenOnPort(command, "Give another with --port, or leave that out.")
	if err != nil {
		return err
	}
	address := served.URL(listener.Addr())
	in.err.line("darn studio is running. Ctrl-C stops it.")
	in.out.line(address)
	if !on(command, "no-open") {
		in.openInBrowser(ctx, address)
	}
	return in.serveUntilInterrupted(ctx, listener, served)
}

package cli

import (
	"bufio"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/browser/backend"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/settings"
)

func (in *invocation) browserConfig(chosen *settings.Settings) backend.Config {
	config := backend.Config{
		Browser: chosen.Browser, Path: chosen.BrowserPath, Headed: in.headed(chosen), NoSandbox: chosen.NoSandbox, Note: in.note,
		CDPURL: chosen.CDPURL, UserDataDir: chosen.UserDataDir, OwnProfile: chosen.OwnProfile,
		Grid: chosen.Grid, Capabilities: chosen.Capabilities,
	}
	// Unless the user chose a back end, it is left empty, so that one is picked that can drive the browser.
	if chosen.Source("backend") != settings.FromDefault {
		config.Backend = chosen.Backend
	}
	if config.UserDataDir != "" && !filepath.IsAbs(config.UserDataDir) {
		config.UserDataDir = filepath.Join(in.dir, config.UserDataDir)
	}
	return config
}

func (in *invocation) initBrowserCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "init-browser",
		Short: "Install a browser, or what a back end needs",
		Long: `Install what the chosen back end and browser lack into your cache folder, where
later runs find it.`,
		Example: `  darn init-browser
  darn init-browser --browser firefox
  darn init-browser --backend playwright --browser webkit --yes`,
		Args: noArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			chosen, err := in.settings(command)
			if err != nil {
				return err
			}
			return in.initBrowser(command, in.browserConfig(chosen))
		},
	}
	flags := command.Flags()
	flags.String("backend", "", "install for the back end `NAME`: cdp, webdriver, playwright or agent-browser")
	flags.String("browser", "", "install the browser `NAME`: chromium, firefox or webkit")
	flags.BoolP("yes", "y", false, "do not ask first")
	return command
}

func (in *invocation) initBrowser(command *cobra.Command, config backend.Config) error {
	recipes, err := backend.Missing(command.Context(), config)
	if err != nil {
		return err
	}
	for _, recipe := range recipes {
		in.err.line("To install", recipe.What+":")
		for _, words := range recipe.Commands {
			in.err.line(" ", in.err.paint(faint, strings.Join(words, " ")))
		}
	}
	if len(recipes) > 0 && !on(command, "yes") && !in.agreesToInstall(command) {
		return &plan.InputError{Message: "nothing was installed", Hint: "To install without being asked, pass --yes."}
	}
	for _, recipe := range recipes {
		if err := recipe.Follow(command.Context(), in.err); err != nil {
			return err
		}
	}
	ready, err := backend.Describe(command.Context(), config)
	if err == nil {
		in.out.line(in.out.paint(green, "✓"), "Ready:", in.out.safe(ready))
	}
	return err
}

// agreesToInstall asks whether to go on. With no terminal, the answer is no.
func (in *invocation) agreesToInstall(command *cobra.Command) bool {
	if !in.err.style.Terminal {
		return false
	}
	fmt.Fprint(in.err, "Go on? [y/N] ")
	replies := make(chan string, 1)
	go func() {
		reply, _ := bufio.NewReader(command.InOrStdin()).ReadString('\n') // No reply is a no.
		replies <- strings.ToLower(strings.TrimSpace(reply))
	}()
	select {
	case reply := <-replies:
		return reply == "y" || reply == "yes"
	case <-command.Context().Done():
		return false
	}
}

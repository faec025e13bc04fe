package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/suite"
	"github.com/darn/darn/internal/proxy"
)

// proxySummary is what --json prints when the proxy ends.
type proxySummary struct {
	URL      string          `json:"url"`
	Sessions int             `json:"sessions"`
	Heals    []proxy.Heal    `json:"heals"`
	Refusals []proxy.Refusal `json:"refusals"`
}

func (in *invocation) proxyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "proxy",
		Short: "Serve a WebDriver endpoint that heals locators",
		Long: `Stand between a Selenium suite, in any language, and a local driver or a Grid. The
proxy learns the elements that the suite finds, and when a locator breaks it answers
with the element that it has become. It prints its URL, and runs until it is interrupted.

To have the source patched as well, use: darn heal -- COMMAND`,
		Example: `  darn proxy
  darn proxy --upstream http://localhost:4444 --port 8085
  darn proxy --report-only --ignore css=.banner`,
		Args: noArgs,
		RunE: func(command *cobra.Command, _ []string) error { return in.serveProxy(command) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.String("upstream", "", "forward to the driver or Grid at `URL` (default: start local drivers)")
	flags.Int("port", 8085, "listen on port `N` of loopback; 0 picks a free one")
	flags.String("store", suite.DefaultStore, "keep fingerprints in the folder `DIR`")
	flags.Bool("learn", false, "heal nothing, and take every session for a green one")
	flags.Bool("report-only", false, "say what would be healed, and heal nothing")
	flags.StringArray("ignore", nil, "never heal this `LOCATOR`, such as id=banner (repeatable)")
	flags.Bool("exit-with-parent", false, "end when the process that started darn does")
	modelFlags(flags)
	return command
}

func (in *invocation) proxyConfig(command *cobra.Command) (proxy.Config, error) {
	flags := command.Flags()
	config := proxy.Config{Continuous: true, Redactor: in.redactor, Environ: in.env.Entries(), Mode: proxy.Healing}
	config.Upstream, _ = flags.GetString("upstream")
	if config.Port, _ = flags.GetInt("port"); config.Port < 0 || config.Port > 65535 {
		return config, usageError(command, "--port must be from 0 to 65535")
	}
	if config.StoreDir, _ = flags.GetString("store"); !filepath.IsAbs(config.StoreDir) {
		config.StoreDir = filepath.Join(in.dir, config.StoreDir)
	}
	switch {
	case on(command, "learn") && on(command, "report-only"):
		return config, usageError(command, "--learn and --report-only contradict each other")
	case on(command, "learn"):
		config.Mode = proxy.Learn
	case on(command, "report-only"):
		config.Mode = proxy.ReportOnly
	}
	ignored, _ := flags.GetStringArray("ignore")
	for _, text := range ignored {
		locator, err := proxy.ParseLocator(text)
		if err != nil {
			return config, usageError(command, "--ignore: "+err.Error())
		}
		config.Ignore = append(config.Ignore, locator)
	}
	config.Warn = func(message string) { in.err.line(in.err.paint(yellow, "Warning:"), in.err.safe(message)) }
	config.Healed = func(heal proxy.Heal) {
		verb := map[proxy.Mode]string{proxy.Healing: "Healed", proxy.ReportOnly: "Would heal"}[config.Mode]
		old := proxy.Locator{Using: heal.Using, Value: heal.Value}.Plain()
		in.err.line(in.err.paint(yellow, verb), in.err.safe(fmt.Sprintf("%s on %s: use %s, the %s (%s)", old, heal.Page, heal.Locators[0], heal.Now, heal.Reasons[0])))
	}
	return config, nil
}

func (in *invocation) serveProxy(command *cobra.Command) error {
	chosen, err := in.settings(command)
	if err != nil {
		return err
	}
	config, err := in.proxyConfig(command)
	if err != nil {
		return err
	}
	var workspace app.Workspace
	if err := in.giveModel(command, chosen, &workspace); err != nil {
		return err
	}
	if workspace.Model != nil {
		config.Chooser = proxy.ModelChooser(workspace.Model)
	}
	server, err := proxy.Start(command.Context(), config)
	if err != nil {
		return err
	}
	in.out.line(server.URL())
	in.err.line(in.err.paint(faint, "Point your remote WebDriver at that URL. Fingerprints are kept in "+filepath.Join(config.StoreDir, proxy.StoreFile)+"."))
	awaitEnd(command.Context(), on(command, "exit-with-parent"))
	err = server.Close()
	in.answer.Proxy = &proxySummary{server.URL(), server.Sessions(), server.Heals(), server.Refusals()}
	workspace.ReportModelUse(&in.answer.Report)
	for _, refusal := range in.answer.Proxy.Refusals {
		if old := (proxy.Locator{Using: refusal.Using, Value: refusal.Value}).Plain(); refusal.Was != "" {
			in.err.line(in.err.paint(red, "Not healed"), in.err.safe(fmt.Sprintf("%s on %s, once the %s: %s", old, refusal.Page, refusal.Was, refusal.Reason)))
		}
	}
	return err
}

// awaitEnd returns on an interrupt or, if withParent is true, when the parent process has ended.
func awaitEnd(ctx context.Context, withParent bool) {
	for parent := os.Getppid(); !withParent || os.Getppid() == parent; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
}

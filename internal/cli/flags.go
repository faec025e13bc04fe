package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/settings"
)

// A flag named after a setting sets it. Such flags are declared as text, so that
// one parser, with one wording of its errors, serves flags, variables and files.

func browserFlags(flags *pflag.FlagSet) {
	flags.Bool("headless", false, "run without a window (the default)")
	flags.Bool("headed", false, "show the browser")
	flags.String("backend", "", "drive the browser through `NAME`: cdp (the default), webdriver, playwright or agent-browser")
	flags.String("browser", "", "use the browser `NAME`: chromium, chrome, edge, firefox, safari or webkit")
	flags.String("browser-path", "", "use the browser at `PATH`")
	flags.Bool("no-sandbox", false, "turn Chromium's sandbox off, where it cannot start and you trust the app")
	flags.String("cdp-url", "", "use the running browser whose debugging port is at `URL`")
	flags.Bool("own-profile", false, "work in the running browser's own profile, with its logins")
	flags.String("user-data-dir", "", "start the browser on your own profile in `FOLDER`")
	flags.String("grid", "", "use the Selenium Grid or other WebDriver endpoint at `URL`")
	flags.String("capabilities", "", "ask WebDriver for these capabilities, as a `JSON` object")
}

// passFlags adds the flags of every command that runs scenarios.
func passFlags(flags *pflag.FlagSet) {
	flags.SortFlags = false
	appFlags(flags)
	walkFlags(flags)
	reportFlags(flags)
	modelFlags(flags)
}

// appFlags say how to reach the app, and in what browser.
func appFlags(flags *pflag.FlagSet) {
	flags.String("url", "", "the app's `URL`")
	flags.String("timeout", "", "give each step this `DURATION` (default 10s)")
	flags.String("run-timeout", "", "end a pass over the scenarios after `DURATION`")
	flags.String("reset", "", "run the shell `COMMAND` before each pass, to put the app's data back")
	flags.StringArray("var", nil, "give {NAME} a value, as `NAME=VALUE` (repeatable)")
	browserFlags(flags)
	flags.String("viewport", "", "the window's size, as `WIDTHxHEIGHT` (default 1280x720)")
	flags.String("locale", "", "the browser's `LOCALE`, such as de-DE")
	flags.String("timezone", "", "the browser's time `ZONE`, such as Europe/Berlin")
	flags.String("basic-auth", "", "answer the app's HTTP authentication with `USER:PASSWORD`")
	flags.StringArray("header", nil, "send `'NAME: VALUE'` with each request to the app (repeatable)")
	flags.String("proxy", "", "go through the HTTP proxy at `URL`")
	flags.Bool("insecure", false, "accept self-signed certificates")
	flags.String("smtp-port", "", "take in the app's emails on 127.0.0.1 at `PORT`")
	flags.String("mailpit-url", "", "read the app's emails from the Mailpit at `URL`")
}

// suiteFlags adds the flags that choose scenarios, and how many run at once.
func suiteFlags(flags *pflag.FlagSet) {
	flags.SortFlags = false
	flags.StringP("test", "k", "", "run the scenarios that match `EXPR`, as in pytest -k")
	flags.StringSlice("tag", nil, "run the scenarios with this `TAG` (repeatable)")
	flags.String("workers", "", "run `N` scenarios at once; above 1, those of one spec too")
}

// settings reads .env and the settings, applies the command's flags, and tells
// the redactor of the secrets among them.
func (in *invocation) settings(command *cobra.Command) (*settings.Settings, error) {
	dotenv, err := settings.ReadEnv(in.dir)
	if err != nil {
		return nil, err
	}
	in.env = in.env.Over(dotenv)
	chosen, err := settings.Load(in.dir, in.env)
	if err != nil {
		return nil, err
	}
	if on(command, "headed") && on(command, "headless") {
		return nil, usageError(command, "--headed and --headless contradict each other")
	}
	failures := []error{adoptAitester(command, chosen, in.env)}
	command.Flags().Visit(func(flag *pflag.Flag) { failures = append(failures, apply(chosen, flag)) })
	if chosen.NoSandbox {
		in.env[export.NoSandbox] = "true"
	}
	for _, value := range append(chosen.Credentials(), dotenv.Credentials()...) {
		in.redactor.Add(value)
	}
	return chosen, errors.Join(failures...)
}

func apply(chosen *settings.Settings, flag *pflag.Flag) error {
	key, source := strings.ReplaceAll(flag.Name, "-", "_"), "--"+flag.Name
	switch {
	case key == "var":
		return applyPairs(flag, "=", "NAME=VALUE", chosen.SetVar)
	case key == "header":
		return applyPairs(flag, ":", "'NAME: VALUE'", func(name, value, source string) error {
			return chosen.SetHeader(name, strings.TrimSpace(value), source)
		})
	case key == "headed", key == "no_headless":
		return chosen.Set("headless", fmt.Sprint(flag.Value.String() != "true"), source)
	case settings.Known(key):
		return chosen.Set(key, flag.Value.String(), source)
	}
	return nil
}

func applyPairs(flag *pflag.Flag, separator, form string, set func(name, value, source string) error) error {
	for _, pair := range flag.Value.(pflag.SliceValue).GetSlice() {
		name, value, ok := strings.Cut(pair, separator)
		if !ok {
			return &plan.InputError{Message: fmt.Sprintf("--%s must be %s", flag.Name, form)}
		}
		if err := set(strings.TrimSpace(name), value, "--"+flag.Name); err != nil {
			return &plan.InputError{Message: fmt.Sprintf("--%s: %v", flag.Name, err)}
		}
	}
	return nil
}

// on reports whether a command has this switch, and it is on.
func on(command *cobra.Command, name string) bool {
	value, _ := command.Flags().GetBool(name)
	return value
}

// flagURL returns the app's URL if a flag gave it, and "" if it came from a file or the environment.
func flagURL(chosen *settings.Settings) string {
	if strings.HasPrefix(chosen.Source("url"), "--") {
		return chosen.URL
	}
	return ""
}

// repeated are the flags that can change a scenario's verdict. Those that may hold a credential are left out,
// since reports print these.
var repeated = []string{"var", "frozen", "timeout", "reset", "backend", "browser", "no-sandbox", "viewport", "locale", "timezone", "insecure", "smtp-port", "allow-shell"}

// flagsToRepeat lists what darn run must be given to run a scenario as this command does.
func flagsToRepeat(command *cobra.Command) (args []string) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains(repeated, flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if list, several := flag.Value.(pflag.SliceValue); several {
			values = list.GetSlice()
		}
		for _, value := range values {
			if flag.NoOptDefVal == "" {
				args = append(args, "--"+flag.Name, value)
			} else if value == flag.NoOptDefVal {
				args = append(args, "--"+flag.Name)
			}
		}
	})
	return args
}

package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/settings"
)

func (in *invocation) configCommand() *cobra.Command {
	command := &cobra.Command{
		Use:        "config",
		Short:      "Show or change the settings",
		SuggestFor: []string{"settings"},
		Long: `Save settings in the project's darn.toml, keeping its comments. With no flags, show
each setting and where it comes from. The value none removes a setting.

A flag wins over a DARN_* variable, which wins over the project's darn.toml, which
wins over your own.`,
		Example: `  darn config --base-url http://localhost:8000 --no-headless
  darn config --mode none --user
  darn config --show`,
		Args: noArgs,
		RunE: func(command *cobra.Command, _ []string) error { return in.config(command) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.String("base-url", "", "the app's `URL`")
	flags.Bool("headless", false, "run without a window")
	flags.Bool("no-headless", false, "show the browser when there is a terminal")
	flags.String("mode", "", "the `TARGET` that an instruction generates: pytest, bdd, unittest, robot, playwright, java, or none for no code")
	flags.String("project", "", "the `PATH` of your existing test project")
	flags.String("provider", "", "the model provider's `NAME`: anthropic, openai, gemini or ollama")
	flags.String("model", "", "the model's `NAME`")
	flags.Bool("user", false, "change your own settings instead of the project's")
	flags.Bool("show", false, "show the settings")
	return command
}

func (in *invocation) config(command *cobra.Command) error {
	changes, err := configChanges(command)
	if err != nil {
		return err
	}
	if len(changes) > 0 {
		path := filepath.Join(in.dir, settings.FileName)
		if on(command, "user") {
			if path = settings.UserFile(in.env); path == "" {
				return errors.New("there is no home folder to keep your settings in: set HOME or XDG_CONFIG_HOME")
			}
		}
		if err := settings.Edit(path, changes); err != nil {
			return err
		}
		in.answer.Written = []string{path}
		in.show(in.answer.Result, nil)
		if !on(command, "show") {
			return nil
		}
	}
	// An empty command is passed so that the flags just saved show the file as their source.
	chosen, err := in.settings(&cobra.Command{})
	if err != nil {
		return err
	}
	in.answer.Settings = chosen.Choices()
	if !in.json {
		showSettings(in.out, in.answer.Settings)
	}
	return nil
}

func configChanges(command *cobra.Command) (map[string]string, error) {
	changes := map[string]string{}
	if on(command, "headless") && on(command, "no-headless") {
		return nil, usageError(command, "--headless and --no-headless contradict each other")
	}
	if command.Flags().Changed("headless") || on(command, "no-headless") {
		changes["headless"] = fmt.Sprint(on(command, "headless"))
	}
	for _, name := range []string{"base-url", "mode", "project", "provider", "model"} {
		if !command.Flags().Changed(name) {
			continue
		}
		key := strings.TrimPrefix(name, "base-")
		value, _ := command.Flags().GetString(name)
		if value == "" || key != "mode" && slices.Contains([]string{"none", "clear", "off"}, strings.ToLower(value)) {
			value = ""
		} else if err := settings.Check(key, value, "--"+name); err != nil {
			return nil, err
		}
		changes[key] = value
	}
	return changes, nil
}

func showSettings(out *stream, choices []settings.Choice) {
	width := 0
	for _, choice := range choices {
		width = max(width, len(choice.Key))
	}
	for _, choice := range choices {
		key := out.safe(fmt.Sprintf("%-*s ", width, choice.Key))
		if choice.Source == "" {
			out.line(key, out.paint(faint, "-"))
		} else {
			out.line(key, out.paint(bold, choice.Value), out.paint(faint, "("+choice.Source+")"))
		}
	}
}

package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/syntax"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/system"
)

func (in *invocation) scanCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "scan [PATH]",
		Short: "Show the conventions of an existing test project",
		Long: `Show how a test project is built, and so how darn would write code for it under
--project. Nothing is run and nothing is changed.

It knows pytest, pytest-bdd, unittest, behave, Maven with JUnit or TestNG, and
Playwright. Of any other project it says what it saw, and exits with 2.`,
		Example: `  darn scan ../shop-tests
  darn scan . --json`,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 1 {
				return usageError(command, "give one project folder")
			}
			return in.scan(append(args, ".")[0])
		},
	}
}

// resolvePath resolves a path against the working folder. It expands ~/ too, since a path from a settings file has
// not been through a shell.
func (in *invocation) resolvePath(path string) string {
	home := system.Current.Home(in.env)
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok && home != "" {
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(in.dir, path)
}

func (in *invocation) scan(path string) error {
	p, err := conventions.Scan(in.resolvePath(path))
	if in.answer.Project = p; err != nil || in.json {
		return err
	}
	row := func(name, value string) {
		in.out.line(in.out.paint(faint, fmt.Sprintf("%-13s", name)), in.out.safe(value))
	}
	place := func(name, folder, pattern string) {
		if pattern = folder + "/" + pattern; !p.Has(folder) {
			pattern += " (would be created)"
		}
		row(name, pattern)
	}
	row("Framework", p.Framework)
	place("Pages", p.Pages, p.PageFile)
	switch p.Framework {
	case conventions.BDD:
		place("Features", p.Features, "{name}.feature")
		place("Steps", p.Steps, p.StepsFile)
	case conventions.Behave:
		place("Features", p.Features, "{name}.feature")
		row("Steps", p.Steps)
	default:
		place("Tests", p.Tests, p.TestFile)
	}
	switch {
	case p.Base == nil:
		row("Base page", "none found")
	case p.Language == syntax.Python:
		row("Base page", "from "+p.Base.Module+" import "+p.Base.Name)
	default:
		row("Base page", p.Base.Name+" in "+p.Base.File)
	}
	if p.Base != nil {
		row("Its methods", strings.Join(p.Base.Methods, ", "))
	}
	row("Driver", driverOf(p))
	if p.BaseURL != nil {
		row("Base URL", p.BaseURL.Code)
	}
	if p.Language == syntax.Python {
		row("Imports", p.PageImports+" in pages, "+p.TestImports+" in tests")
	}
	row("Command", strings.Join(p.Command, " "))
	for _, class := range p.PageObjects {
		row("Page object", class.Name+" in "+class.File)
		if len(class.Understood) > 0 {
			row("  can call", strings.Join(class.Understood, ", "))
		}
	}
	for _, reason := range p.Unread {
		row("Not read", reason)
	}
	return nil
}

// driverOf says where a project's tests get their browser.
func driverOf(p *conventions.Project) string {
	switch {
	case p.Framework == conventions.Playwright:
		return "the fixture page"
	case p.Driver != nil && p.Case != nil:
		return fmt.Sprintf("%s in a subclass of %s in %s", p.Driver.Code, p.Case.Name, p.Case.File)
	case p.Driver != nil:
		return p.Driver.Code
	case p.Fixture != nil && (p.Case == nil || p.Framework != conventions.Unittest):
		return fmt.Sprintf("the fixture %s in %s, with %s scope", p.Fixture.Name, p.Fixture.File, p.Fixture.Scope)
	case p.Case != nil && p.Case.Driver != "":
		return fmt.Sprintf("self.%s of %s in %s", p.Case.Driver, p.Case.Name, p.Case.File)
	}
	return "none found: darn would supply one"
}

// saveProject saves the path of the user's test project in darn.toml, or clears it if the path is "none". It
// returns the saved path.
func (in *invocation) saveProject(path string) (string, error) {
	if slices.Contains([]string{"", "none", "clear", "off"}, strings.ToLower(path)) {
		path = ""
	} else if _, err := conventions.Scan(in.resolvePath(path)); err != nil {
		return "", err
	}
	if before, err := settings.Load(in.dir, in.env); err != nil || before.Project == path {
		return path, err
	}
	file := filepath.Join(in.dir, settings.FileName)
	if err := settings.Edit(file, map[string]string{"project": path}); err != nil {
		return "", err
	}
	if path == "" {
		in.err.line("Cleared the project in", in.err.safe(file))
	} else {
		in.err.line("Saved the project in", in.err.safe(file)+". --project none clears it.")
	}
	return path, nil
}

// enterProject makes a command generate code into the user's own test project, if one is set, and returns its
// folder. The target becomes that project's framework, unless the user named one.
func (in *invocation) enterProject(command *cobra.Command, chosen *settings.Settings) (dir string, err error) {
	flags := command.Flags()
	if flags.Lookup("project") == nil || flags.Changed("heal-only") {
		return "", nil
	}
	target := chosen.Mode
	if flags.Lookup("to") != nil {
		target, _ = flags.GetString("to")
	} else if on(command, "plan-only") || command.HasParent() && !flags.Changed("mode") {
		target = "none"
	}
	if flags.Changed("project") {
		if chosen.Project, err = in.saveProject(chosen.Project); err != nil {
			return "", err
		}
	} else if flags.Changed("output-dir") {
		return "", nil
	}
	if chosen.Project == "" || target == "none" {
		return "", nil
	}
	project, err := conventions.Scan(in.resolvePath(chosen.Project))
	if err != nil {
		return "", err
	}
	// A saved project is ignored if the command asks for a target that does not fit it, such as --to java for a
	// pytest project.
	asked := flags.Changed("to") || flags.Lookup("to") == nil && chosen.Source("mode") != settings.FromDefault && target != conventions.Pytest || flags.Changed("mode")
	if asked && !flags.Changed("project") && !project.Takes(target) {
		return "", nil
	}
	// selenium-agent writes the mode pytest into its settings file by default, so that does not count as a choice.
	if source := chosen.Source("mode"); source == settings.FromDefault || filepath.Ext(source) == ".json" && chosen.Mode == conventions.Pytest {
		chosen.Mode = project.Target()
	}
	if flags.Lookup("to") != nil && !flags.Changed("to") {
		err = flags.Set("to", project.Target())
	}
	chosen.OutputDir = project.Dir
	return project.Dir, err
}

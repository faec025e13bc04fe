package robot

import (
	"cmp"
	_ "embed"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Resource implements, on SeleniumLibrary, the keywords that Write uses.
//
//go:embed keywords.resource
var Resource []byte

// resourceTimeoutMS is ${TIMEOUT} in Resource: how long each keyword waits.
const resourceTimeoutMS = 10_000

// ResourceFor is the path of the resource file that goes with a suite.
func ResourceFor(path string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + ".resource"
}

type writer struct {
	path, source string
	app          *url.URL
	// problem is why the current step cannot be written.
	problem string
}

func (w *writer) refuse(format string, args ...any) []string {
	w.problem = cmp.Or(w.problem, fmt.Sprintf(format, args...))
	return nil
}

// Write returns a recorded spec as the suite at path, with a rule for each run of
// actions and the checks after it. A step that the vocabulary cannot express is a *plan.InputError.
func Write(spec *plan.Spec, appURL, path string) ([]byte, error) {
	app, err := url.Parse(appURL)
	if err != nil || app.Host == "" {
		return nil, &plan.InputError{File: spec.Path, Message: "there is no URL for the suite's ${BASE_URL}"}
	}
	if spec.Settings.Browser.BasicAuth != "" {
		return nil, &plan.InputError{File: spec.Path, Message: "a Robot suite cannot answer HTTP authentication"}
	}
	w := &writer{path: path, source: spec.Path, app: app}
	var out strings.Builder
	fmt.Fprintln(&out, "# Written by darn. Run it with `darn run`, or with `robot` and SeleniumLibrary.")
	fmt.Fprintf(&out, "*** Settings ***\nResource          %s\nSuite Setup       Given I start verification \"%s\"\nSuite Teardown    Then I finalize verification\n\n",
		escape(filepath.Base(ResourceFor(path))), escape(spec.Title))
	fmt.Fprintf(&out, "*** Variables ***\n${BASE_URL}    %s\n\n*** Test Cases ***\n", escape(app.Scheme+"://"+app.Host))
	for _, scenario := range spec.Scenarios {
		if len(scenario.Cleanup) > 0 || scenario.StartFrom != "" {
			return nil, &plan.InputError{File: spec.Path, Line: scenario.Line, Message: "clean-up steps and starting from another scenario cannot be written as Robot keywords"}
		}
		if err := w.scenario(&out, scenario); err != nil {
			return nil, err
		}
	}
	return []byte(out.String()), nil
}

var notInName = regexp.MustCompile(`\$?\{[^}]*\}|[^\pL\pN]+`)

func (w *writer) scenario(out *strings.Builder, scenario plan.Scenario) error {
	words := func(text string) []string { return strings.Fields(notInName.ReplaceAllString(text, " ")) }
	title := cmp.Or(strings.Join(words(scenario.Name), " "), "Test")
	steps, entry := scenario.Steps, w.address("")
	if len(steps) > 0 && len(steps[0].Actions) == 1 && steps[0].Actions[0].Verb == plan.Open && steps[0].Actions[0].If == nil {
		steps, entry = steps[1:], w.address(steps[0].Actions[0].Value)
	}
	fmt.Fprintf(out, "%s\n    [Setup]    Given I start scenario \"%s\" at \"%s\"\n", title, strings.ToLower(strings.Join(words(title), "_")), entry)
	parent, checked, count := "", false, 0
	for _, step := range steps {
		if parent == "" || checked && !step.Checks() {
			count++
			lead := words(strings.ToLower(quotedText.ReplaceAllString(step.Text, " ")))
			name := strings.Join(append([]string{fmt.Sprint(count)}, lead[:min(len(lead), 4)]...), "_")
			if fmt.Fprintf(out, "    I define rule \"%s\"\n", name); parent != "" {
				fmt.Fprintf(out, "        And I declare parents \"%s\"\n", parent)
			}
			parent = name
		}
		checked = step.Checks()
		for _, action := range step.Actions {
			for _, line := range w.action(action) {
				fmt.Fprintf(out, "        %s %s\n", map[bool]string{true: "Then", false: "When"}[action.Verb == plan.Verify], line)
			}
		}
		if w.problem != "" {
			return &plan.InputError{File: w.source, Line: step.Line, Message: fmt.Sprintf("cannot write “%s” as Robot keywords: %s", step.Text, w.problem)}
		}
	}
	out.WriteString("\n")
	return nil
}

var (
	escaper     = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "${", `\${`, "%{", `\%{`, "@{", `\@{`, "&{", `\&{`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\u00a0", `\xa0`)
	spacesInRow = regexp.MustCompile(`  +`)
)

// escape writes text so that Robot reads it back, in one cell.
func escape(text string) string {
	return spacesInRow.ReplaceAllStringFunc(escaper.Replace(text), func(spaces string) string { return strings.Repeat(`\x20`, len(spaces)) })
}

// text writes a template, with each literal part changed first.
func (w *writer) text(template string, change func(string) string) string {
	var out strings.Builder
	for _, part := range plan.Parts(template) {
		switch {
		case part.Kind == plan.Literal:
			out.WriteString(escape(change(part.Text)))
		case part.Kind == plan.Secret && change(".") == ".":
			out.WriteString("%{" + part.Text + "}")
		case part.Text == plan.BaseURL:
			out.WriteString("${BASE_URL}")
		default:
			w.refuse("the vocabulary has no values that are made or remembered during a run, such as {%s}", part.Text)
		}
	}
	return out.String()
}

func same(text string) string { return text }

func (w *writer) quoted(template string) string { return `"` + w.text(template, same) + `"` }

func (w *writer) address(template string) string {
	switch {
	case strings.Contains(template, "://") || strings.HasPrefix(strings.TrimPrefix(template, "$"), "{"):
	case template == "":
		template = "{" + plan.BaseURL + "}" + plan.Escape(w.app.RequestURI())
	case strings.HasPrefix(template, "/"):
		template = "{" + plan.BaseURL + "}" + template
	default:
		folder, _ := filepath.Split(cmp.Or(w.app.Path, "/"))
		template = "{" + plan.BaseURL + "}" + plan.Escape(folder) + template
	}
	return w.text(template, same)
}

// selector writes the best locator of an element that both runners can evaluate.
func (w *writer) selector(element *plan.Element, suffix string) string {
	if element == nil {
		w.refuse("no element was recorded for it")
		return ""
	}
	chain := ""
	for _, hop := range element.Via {
		if hop.Into != "shadow" {
			w.refuse("its element is inside a %s", strings.ReplaceAll(hop.Into, "-shadow", " shadow root"))
		}
		chain += fmt.Sprintf("%s >> nth=%d >> ", hop.CSS, hop.Index)
	}
	for _, locator := range element.Locators {
		if locator.Text == "" && len(locator.Args) == 0 && locator.By != "selector" && !strings.Contains(locator.Value, " >> ") {
			return w.quoted(plan.Escape(chain + map[string]string{"xpath": "xpath="}[locator.By] + locator.Value + suffix))
		}
	}
	w.refuse("its element is known only by text that changes from run to run")
	return ""
}

var pointerKeywords = map[plan.Verb]string{
	plan.Click: "I click", plan.DoubleClick: "I double click", plan.Hover: "I hover", plan.Focus: "I focus", plan.Tick: "I check", plan.Untick: "I uncheck",
}

func (w *writer) action(a plan.Action) []string {
	line := func(words ...string) []string { return []string{strings.Join(words, " ")} }
	switch {
	case a.Implied && a.Element == nil:
		return nil
	case a.If != nil && !a.Implied:
		return w.refuse("the vocabulary has no conditions")
	case a.Until != nil:
		return w.refuse("the vocabulary cannot repeat a step")
	case a.API != nil:
		return w.refuse("HTTP steps are not written")
	case a.Verb == plan.Verify:
		return w.check(a)
	case a.Verb == plan.FillForm || len(a.Or) > 0 || a.Many != 0:
		return w.parts(a)
	case a.Verb == plan.Open:
		return line(`I open "` + w.address(a.Value) + `"`)
	case a.Verb == plan.Reload:
		return line("I reload")
	case a.Verb == plan.Back:
		return line("I go back")
	case a.Verb == plan.Wait && a.Value == "":
		return line("I wait for idle")
	case a.Verb == plan.Screenshot:
		return line("I take screenshot")
	case a.Verb == plan.Scroll && a.Value == "down" && a.Target == nil:
		return line("I scroll down")
	case pointerKeywords[a.Verb] != "":
		return line(pointerKeywords[a.Verb], "locator", w.selector(a.Element, ""))
	case a.OptionElement != nil:
		option := line("I click locator", w.selector(a.OptionElement, ""))
		if a.Element == nil || a.OptionElement.Fingerprint.Role != "option" && a.OptionElement.Fingerprint.Type != "" {
			return option
		}
		return append(line("I click locator", w.selector(a.Element, "")), option...)
	case a.Verb == plan.Select || a.Verb == plan.Type && a.Option != "":
		return line("I select", w.quoted(cmp.Or(a.Option, a.Value)), "from locator", w.selector(a.Element, ""))
	case a.Verb == plan.Type:
		return line(map[bool]string{true: "I type secret", false: "I type"}[a.Password], w.quoted(a.Value), "into locator", w.selector(a.Element, ""))
	case a.Verb == plan.Submit && a.Element != nil && !strings.HasSuffix(a.Element.Fingerprint.Role, "box"):
		return line("I click locator", w.selector(a.Element, ""))
	case a.Verb == plan.Press && a.Element == nil:
		return line(`I press keys "body"   `, w.text(a.Value, same))
	case a.Verb == plan.Press || a.Verb == plan.Submit:
		return line("I press keys", w.selector(a.Element, "")+"   ", w.text(cmp.Or(a.Value, "Enter"), same))
	case a.Verb == plan.Upload && !strings.Contains(a.Value, "\n"):
		return line("I upload file", w.file(a.Value), "to locator", w.selector(a.Element, ""))
	}
	return w.refuse("the vocabulary has no keyword for this %s", strings.ReplaceAll(string(a.Verb), "_", " "))
}

// parts writes the actions that a step came to on the live page, such as the one chosen for "Click Save or click Send".
func (w *writer) parts(a plan.Action) (lines []string) {
	if len(a.Fields) == 0 && a.Verb != plan.FillForm {
		return w.refuse("no action was recorded for it")
	}
	for _, part := range a.Fields {
		lines = append(lines, w.action(part)...)
	}
	return lines
}

// file names, from the suite's folder, a file that the spec named from its own.
func (w *writer) file(path string) string {
	from, _ := filepath.Abs(filepath.Dir(w.path)) // both folders have been used by now
	to, _ := filepath.Abs(filepath.Join(filepath.Dir(w.source), path))
	if relative, err := filepath.Rel(from, to); err == nil && !filepath.IsAbs(path) {
		return `"${CURDIR}/` + w.text(filepath.ToSlash(relative), same) + `"`
	}
	return w.quoted(path)
}

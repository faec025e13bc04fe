// Package foreign reads the test plans of other tools: selenium-agent's JSON and
// Markdown, the Autonomous Web Testing Agent's JSON, and Playwright's Markdown.
package foreign

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

// The limits of a plan, which are those of a spec.
const (
	mostScenarios = 2_000
	mostSteps     = 2_000
	mostFaults    = 100
)

// document is a plan in any of the formats.
type document struct {
	path, title, url string
	scenarios        []*scenario
	locators         []locator
	// shorthand is true for selenium-agent, whose steps use names from code, such as safe_type and LoginPage.
	shorthand bool
	faults    []error
}

type scenario struct {
	name  string
	line  int
	tags  []string
	steps []step
	data  map[string]string
}

// step has either actions, or a text that is still to be read.
type step struct {
	text string
	line int
	// expected is true for an outcome, which has to be a check.
	expected bool
	actions  []plan.Action
}

// locator is a selector, in the form css=… or xpath=…, for a named element.
type locator struct{ page, element, selector string }

func (d *document) fault(line int, message, hint string) {
	if len(d.faults) < mostFaults {
		d.faults = append(d.faults, &plan.InputError{File: d.path, Line: line, Message: message, Hint: hint})
	}
}

func (d *document) spec() (*plan.Spec, error) {
	stem := strings.TrimSuffix(filepath.Base(d.path), filepath.Ext(d.path))
	spec := &plan.Spec{Path: d.path, Title: cmp.Or(d.title, stem)}
	if len(d.scenarios) == 0 || len(d.scenarios) > mostScenarios {
		d.fault(0, fmt.Sprintf("the plan has %d scenarios, and needs from 1 to %d", len(d.scenarios), mostScenarios), "")
		return nil, errors.Join(d.faults...)
	}
	for _, s := range d.scenarios {
		wanted := cmp.Or(strings.TrimSpace(s.name), spec.Title)
		built := plan.Scenario{Name: wanted, Line: s.line, Tags: s.tags}
		for n := 2; slices.ContainsFunc(spec.Scenarios, func(other plan.Scenario) bool { return strings.EqualFold(other.Name, built.Name) }); n++ {
			built.Name = fmt.Sprintf("%s %d", wanted, n)
		}
		if len(s.steps) == 0 || len(s.steps) > mostSteps {
			d.fault(s.line, fmt.Sprintf("the scenario %q has %d steps, and needs from 1 to %d", built.Name, len(s.steps), mostSteps), "")
			continue
		}
		built.Steps = d.steps(s)
		spec.Scenarios = append(spec.Scenarios, built)
	}
	if len(d.faults) > 0 {
		return nil, errors.Join(d.faults...)
	}
	spec.Settings.URL = d.url
	return spec, nil
}

func (d *document) steps(s *scenario) (steps []plan.Step) {
	for i, one := range s.steps {
		if one.actions == nil {
			var err error
			if one.text, one.actions, err = d.read(one, s, i == 0); err != nil {
				d.notUnderstood(one, err)
				continue
			}
		}
		if i == 0 && one.actions[0].Verb != plan.Open {
			steps = append(steps, plan.Step{Text: english.Format(d.start()), Line: s.line, Actions: []plan.Action{d.start()}})
		}
		for j := range one.actions {
			d.useRelativePath(&one.actions[j])
		}
		steps = append(steps, plan.Step{Text: one.text, Line: one.line, Actions: one.actions})
	}
	return steps
}

// start opens the page at which the plan's own tool would have begun.
func (d *document) start() plan.Action {
	action := plan.Action{Verb: plan.Open, Value: plan.Escape(cmp.Or(d.url, "/"))}
	d.useRelativePath(&action)
	return action
}

// useRelativePath changes an Open of the app's full URL to its path, so that --url can point the plan at another copy
// of the app. A check of the URL keeps its origin, since the same path on another site must not pass it.
func (d *document) useRelativePath(action *plan.Action) {
	address, err := url.Parse(action.Value)
	if action.Verb != plan.Open || err != nil || address.Host == "" || address.Scheme == "" || address.User != nil {
		return
	}
	origin := address.Scheme + "://" + address.Host
	d.url = cmp.Or(d.url, origin)
	rest, ok := strings.CutPrefix(action.Value, origin)
	if home, err := url.Parse(d.url); ok && err == nil && home.Scheme+"://"+home.Host == origin && !strings.HasPrefix(rest, "//") {
		action.Value = "/" + strings.TrimPrefix(rest, "/")
	}
}

func (d *document) notUnderstood(one step, err error) {
	what, hint := "step", ""
	if one.expected {
		what, hint = "expected result", `Say what the page shows, such as: The page shows "Welcome".`
	}
	message := what + " not understood: " + one.text
	if unknown, ok := errors.AsType[*english.Error](err); !ok {
		message += " (" + err.Error() + ")"
	} else {
		if unknown.Reason != "" {
			message += " (" + unknown.Reason + ")"
		}
		if unknown.Closest != "" && !one.expected {
			hint = "The closest form is: " + unknown.Closest
		}
	}
	d.fault(one.line, message, hint)
}

// selector tells XPath from CSS as the other tools do.
func selector(text string) string {
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "/") || strings.HasPrefix(text, "(") || strings.HasPrefix(text, "./") {
		return "xpath=" + plan.Escape(text)
	}
	return "css=" + plan.Escape(text)
}

package plan_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func step(text string, actions ...plan.Action) plan.Step {
	return plan.Step{Text: text, Actions: actions}
}

func click(name string) plan.Step {
	return step(`Click "`+name+`"`, plan.Action{Verb: plan.Click, Target: &plan.Target{Name: name, Quoted: true}})
}

func typing(value, field string) plan.Action {
	return plan.Action{Verb: plan.Type, Value: value, Target: &plan.Target{Name: field}}
}

func scenario(name string, steps ...plan.Step) plan.Scenario {
	return plan.Scenario{Name: name, Steps: steps}
}

// clicks is a scenario with a click for each letter.
func clicks(name, letters string) plan.Scenario {
	s := scenario(name)
	for _, letter := range letters {
		s.Steps = append(s.Steps, click(string(letter)))
	}
	return s
}

func element(name, css string) *plan.Element {
	return &plan.Element{
		Page: "home", Name: strings.ToLower(strings.ReplaceAll(name, "-", "_")),
		Locators:    []plan.Locator{{By: "css", Value: css}},
		Fingerprint: plan.Fingerprint{Traits: plan.Traits{Tag: "button", Name: name}},
	}
}

// ground does to a scenario what the runner would. The field "Secret" is a password's.
func ground(s plan.Scenario) plan.Scenario {
	s = s.Clone()
	for _, action := range s.Actions() {
		if action.Target != nil && action.Element == nil {
			action.Element, action.Password = element(action.Target.Name, "#"+action.Target.Name), action.Target.Name == "Secret"
		}
	}
	return s
}

// project is one spec in a folder of its own.
type project struct {
	*testing.T
	path string
}

func newProject(t *testing.T) project { return project{t, filepath.Join(t.TempDir(), "shop.md")} }

func (p project) spec(scenarios ...plan.Scenario) *plan.Spec {
	return &plan.Spec{Path: p.path, Scenarios: scenarios}
}

func (p project) attach(scenarios ...plan.Scenario) *plan.Spec {
	p.Helper()
	spec := p.spec(scenarios...)
	must(p.T, plan.Attach(spec))
	return spec
}

// record runs all the scenarios to a pass, and returns the plan.
func (p project) record(scenarios ...plan.Scenario) string {
	p.Helper()
	spec := p.attach(scenarios...)
	var passed []plan.Scenario
	for _, s := range spec.Scenarios {
		passed = append(passed, ground(s))
	}
	must(p.T, plan.Save(spec, passed))
	return p.plan()
}

func (p project) plan() string {
	p.Helper()
	data, err := os.ReadFile(plan.PathFor(p.path))
	must(p.T, err)
	return string(data)
}

func (p project) write(content string) {
	p.Helper()
	must(p.T, os.WriteFile(plan.PathFor(p.path), []byte(content), 0o644))
}

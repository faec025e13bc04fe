package robot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec/rules"
)

// scenario returns the scenario that keywords add to. If the test has not called "I start scenario", it creates one.
func (r *reader) scenario() *draft {
	if r.test == nil {
		r.fault("Move it into a test.", "this keyword has no effect in the suite's set-up or teardown")
		return &draft{}
	}
	if r.current == nil {
		r.current = &draft{Scenario: *r.test}
		r.drafts = append(r.drafts, r.current)
	}
	return r.current
}

func (r *reader) startScenario(name, address string) {
	if r.current != nil && (r.current.Alias != "" || len(r.current.Steps)+len(r.current.rules) > 0) {
		r.current = nil
		r.scenario().Name += ": " + name
	}
	r.scenario().Alias = name
	if address != "" {
		entry := r.step("open", plan.Action{Verb: plan.Open, Value: address})
		r.scenario().entry = &entry
	}
}

func (r *reader) defineRule(name string) *rules.Draft {
	rule := &rules.Draft{Rule: plan.Rule{Name: name, Patient: true}, Line: r.at.line}
	d := r.scenario()
	if r.cleanup {
		r.fault("", "a teardown cannot hold a rule")
	}
	d.rules = append(d.rules, rule)
	return rule
}

// rule returns the rule that a setting applies to.
func (r *reader) rule() *rules.Draft {
	if d := r.scenario(); len(d.rules) > 0 {
		return d.rules[len(d.rules)-1]
	}
	r.fault(`Put I define rule "name" above it.`, "this keyword belongs to a rule")
	return &rules.Draft{}
}

func (r *reader) step(keyword string, actions ...plan.Action) plan.Step {
	step := plan.Step{Text: strings.Join(r.at.cells, "  "), Line: r.at.line, Keyword: keyword, Actions: actions}
	if r.at.file != r.spec.Path {
		step.File = r.at.file
	}
	return step
}

// add makes a step of the current row.
func (r *reader) add(keyword string, actions ...plan.Action) {
	d, step := r.scenario(), r.step(keyword, actions...)
	if r.calls += len(actions) - 1; !step.Checks() && keyword != "llm_ask" {
		d.question = ""
	}
	switch {
	case r.cleanup:
		d.Cleanup = append(d.Cleanup, step)
	case len(d.rules) > 0:
		r.rule().Steps = append(r.rule().Steps, step)
	default:
		d.Steps = append(d.Steps, step)
	}
}

// finish builds each scenario from its first page, the suite's set-up, and its rules in order.
func (r *reader) finish() {
	names := map[string]int{}
	for _, d := range r.drafts {
		r.at = row{file: r.spec.Path, line: d.Line}
		if first, taken := names[d.Name]; taken {
			r.fault("Rename one of them.", "the test %q has the same name as the one on line %d", d.Name, first)
		}
		names[d.Name] = d.Line
		scenario := d.Scenario
		scenario.Interrupts = r.interrupts
		if err := rules.Lay(&scenario, d.rules); err != nil {
			r.at.line = err.Line
			r.fault(err.Hint, "%s", err.Message)
		} else if len(scenario.Steps) == 0 && len(r.faults) == 0 {
			r.fault("", "the scenario %q has no action and no check", cmp.Or(d.Alias, d.Name))
		}
		scenario.Steps = slices.Concat(r.opening(d), scenario.Steps)
		r.spec.Scenarios = append(r.spec.Scenarios, scenario)
	}
}

// opening is what comes before a scenario's own steps. Each scenario has a fresh
// browser context, so each goes through the state set-up.
func (r *reader) opening(d *draft) []plan.Step {
	var entry []plan.Step
	if d.entry != nil {
		entry = []plan.Step{*d.entry}
	}
	if len(r.setUp.Actions) == 0 {
		return entry
	}
	setUp := plan.CloneSteps([]plan.Step{r.setUp})
	for i := range setUp[0].Actions {
		if r.skipSetUp != nil {
			setUp[0].Actions[i].If = &plan.Condition{Target: *r.skipSetUp, Not: true}
		}
	}
	if r.skipSetUp == nil && r.setUp.Actions[0].Verb == plan.Open {
		return plan.CloneSteps(slices.Concat(setUp, entry))
	}
	return plan.CloneSteps(slices.Concat(entry, setUp, entry))
}

func (r *reader) configureSetUp(c call) {
	if r.setUp.Line == 0 {
		// The row's own text may hold a password.
		r.setUp = r.step("")
		r.setUp.Text = "I configure state setup"
	}
	for _, group := range r.groups(c.cells, "action", "skip_when", "url", "css", "value") {
		if selector, ok := group["skip_when"]; ok {
			r.skipSetUp = r.selector(selector)
		}
		switch kind, named := group["action"]; {
		case kind == "open" && group["url"] != "":
			r.setUp.Actions = append(r.setUp.Actions, plan.Action{Verb: plan.Open, Value: group["url"]})
		case kind == "input" || kind == "password":
			r.setUp.Actions = append(r.setUp.Actions, r.typing(group["css"], group["value"], kind == "password"))
		case kind == "click":
			r.setUp.Actions = append(r.setUp.Actions, plan.Action{Verb: plan.Click, Target: r.selector(group["css"])})
		case named || len(group) > 1 || r.skipSetUp == nil:
			r.fault("", "a set-up action is open with url=, input or password with css= and value=, or click with css=")
		}
	}
}

func (r *reader) explore(c call, author bool) {
	cells, story := c.cells, c.args[0]
	if story == "" && len(cells) > 0 {
		story, cells = r.template(strings.TrimPrefix(cells[0], "story=")), cells[1:]
	}
	for len(cells) > 0 && !option.MatchString(cells[0]) {
		story, cells = story+" "+r.template(cells[0]), cells[1:]
	}
	allowed, name := []string{"notes"}, "explore_"
	if author {
		allowed, name = []string{"notes", "output", "pinning"}, "explore_author_"
	}
	options := r.options(cells, allowed...)
	if story == "" {
		r.fault("", "there is no story to explore")
	}
	if options["pinning"] != "" {
		r.note("pinning= has no effect: darn writes every step that it took to output= as a fixed keyword.")
	}
	// notes=true only asks for a summary of the steps taken, which every report has anyway.
	if notes := strings.ToLower(options["notes"]); notes != "" && notes != "true" && notes != "false" {
		story += " (Notes: " + options["notes"] + ")"
	}
	earlier, n := r.scenario().rules, 1
	for _, rule := range earlier {
		if strings.HasPrefix(rule.Name, "explore_") {
			n++
		}
	}
	rule := r.defineRule(fmt.Sprint(name, n))
	if rule.Author = r.text(options["output"]); len(earlier) > 0 {
		rule.Parents = []string{earlier[len(earlier)-1].Name}
	}
	r.add("explore", plan.Action{Verb: plan.Explore, Value: story})
}

var emitSources = []string{"text", "attr", "count", "html", "value", "class", "is_visible", "is_enabled", "is_checked", "js"}

func (r *reader) emit(c call) {
	action := plan.Action{Verb: plan.Emit, Value: c.args[0]}
	for _, group := range r.groups(c.cells, "field", "source", "locator", "attr", "expr") {
		field := plan.Emission{Name: r.text(group["field"]), Source: cmp.Or(group["source"], "text"), Attribute: group["attr"], Value: group["expr"]}
		switch {
		case field.Name == "" || !slices.Contains(emitSources, field.Source):
			r.fault("", "each field needs field=NAME, and a source among %s", strings.Join(emitSources, ", "))
		case field.Source == "js" && field.Value == "", field.Source == "attr" && field.Attribute == "":
			r.fault("", "the field %q needs attr= for an attribute, or expr= for a script", field.Name)
		case field.Source != "js":
			field.Selector = r.selector(group["locator"]).Selector
		}
		action.Emissions = append(action.Emissions, field)
	}
	r.add("emit", action)
}

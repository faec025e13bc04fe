package spec

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec/rules"
)

var (
	ruleHeading = regexp.MustCompile(`(?i)^rule\s*:\s*(.*)$`)
	// A rule's settings are common words, so they are labels only straight under its heading.
	ruleSetting  = regexp.MustCompile(`(?i)^(?:\*\*)?(parents?|retry|guard policy|timeout|scope|dismiss|screenshot)(?::\*\*|\*\*:|:)\s*(.*)$`)
	retrySetting = regexp.MustCompile(`(?i)^(\d+)(?: times?)?(?:,? (?:every |after )?(\S+(?: m?s)?)(?: apart)?)?$`)
	emitStep     = regexp.MustCompile(`(?i)^emit (` + quoted + `)(?: with (.+?))?\.?$`)
)

// takeRules reads a section's "Rule:" headings, their settings, and its "Dismiss:" lines. It blanks the settings'
// lines so that they are not read as steps.
func (d *document) takeRules(s *section) {
	var rule *rules.Draft
	leading := true
	for i, l := range s.lines {
		if m := ruleHeading.FindStringSubmatch(tidyName(l.text)); m != nil && l.kind == headingLine {
			rule, leading = &rules.Draft{Rule: plan.Rule{Name: tidyName(m[1])}, Line: l.number}, true
			if s.rules = append(s.rules, rule); s.role != scenarioRole && s.role != titleRole {
				d.fault(l.number, "only a scenario can have rules", "")
			}
			continue
		}
		m := ruleSetting.FindStringSubmatch(l.text)
		if m == nil || l.kind != proseLine && l.kind != bulletLine {
			leading = leading && !l.marked()
			continue
		}
		switch name := strings.ToLower(m[1]); {
		case rule != nil && !leading:
			d.fault(l.number, "a rule's settings stand above its steps", "")
		case rule != nil:
			d.setRule(rule, name, m[2], l.number)
		case name != "dismiss":
			continue
		case s.role != scenarioRole && s.role != titleRole:
			d.fault(l.number, `"Dismiss:" has no effect here`, "Move it under the title, a scenario or a rule.")
		default:
			s.interrupts = append(s.interrupts, d.element(m[2], l.number))
		}
		s.lines[i].kind, s.lines[i].text = blankLine, ""
	}
}

func (d *document) setRule(rule *rules.Draft, name, value string, line int) {
	wrong := func(example string) {
		d.fault(line, "the value of this setting is not understood", "Write it like this: "+example)
	}
	switch word := strings.ToLower(tidyName(value)); name {
	case "parent", "parents":
		for parent := range strings.SplitSeq(value, ",") {
			rule.Parents = append(rule.Parents, tidyName(trim(parent)))
		}
	case "retry":
		m := append(retrySetting.FindStringSubmatch(word), "", "", "")
		times, err := strconv.Atoi(m[1])
		if rule.Retries, rule.RetryDelayMS = times, rules.DefaultRetryDelayMS; m[2] != "" {
			rule.RetryDelayMS = milliseconds(m[2])
		}
		if err != nil || times > rules.MaxRetries || rule.RetryDelayMS < 0 {
			wrong("Retry: 3 times, 500ms apart")
		}
	case "guard policy":
		if rule.Abort = word == "abort"; !rule.Abort && word != "skip" {
			wrong("Guard policy: abort")
		}
	case "timeout":
		if rule.TimeoutMS = milliseconds(word); rule.TimeoutMS <= 0 {
			wrong("Timeout: 5s")
		}
	case "screenshot":
		if rule.ShotOnEnter = word == "on enter"; !rule.ShotOnEnter && word != "on fail" {
			wrong("Screenshot: on enter")
		}
	case "scope":
		rule.Scope = new(d.element(value, line))
	default:
		if rule.OwnInterrupts = true; word != "nothing" && word != "none" {
			rule.Interrupts = append(rule.Interrupts, d.element(value, line))
		}
	}
}

// milliseconds is -1 for what is not a duration.
func milliseconds(text string) int {
	duration, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		return -1
	}
	return int(duration.Milliseconds())
}

// element reads the name of an element, as a step would give it.
func (d *document) element(text string, line int) plan.Target {
	actions, err := english.Parse("Hover over " + text)
	if err != nil || len(actions) != 1 || actions[0].Target == nil {
		d.fault(line, "this does not name one element", `Write it as in a step: the "Accept cookies" button, or css=.close`)
		return plan.Target{}
	}
	return *actions[0].Target
}

// addSteps gives a scenario its own steps: those above its first rule, and then its rules.
func (b *builder) addSteps(scenario *plan.Scenario, s *section, sources []*source, in frame) {
	if scenario.Interrupts = s.interrupts; s.role != titleRole {
		scenario.Interrupts = slices.Concat(b.sections[0].interrupts, s.interrupts)
	}
	for _, rule := range slices.Backward(s.rules) {
		from := len(sources)
		for from > 0 && sources[from-1].line() > rule.Line {
			from--
		}
		rule.Steps, sources = b.expand(sources[from:], in), sources[:from]
	}
	scenario.Steps = append(scenario.Steps, b.expand(sources, in)...)
	if err := rules.Lay(scenario, s.rules); err != nil {
		b.fault(err.Line, err.Message, err.Hint)
	}
}

// readEmit reads a step such as: Emit "cart" with total and count. The fields are variables.
func readEmit(text string) []plan.Action {
	m := emitStep.FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	action := plan.Action{Verb: plan.Emit, Value: unwrap(m[1])}
	for _, word := range words(m[2]) {
		if name := variableName(word); name != "and" {
			action.Emissions = append(action.Emissions, plan.Emission{Name: name, Source: "given", Value: "{" + name + "}"})
		}
	}
	return []plan.Action{action}
}

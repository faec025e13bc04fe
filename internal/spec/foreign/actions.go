package foreign

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

// action is a step of the Autonomous Web Testing Agent, by its keys.
type action map[string]any

// needs lists the keys that each of its actions must have.
var needs = map[string][]string{
	"navigate": {"url"}, "click": {"selector"}, "click_text": {"text"}, "type": {"selector", "text"}, "submit": {"selector"},
	"verify_title": {"expected"}, "verify_url": {"expected"}, "verify_text": {"expected"}, "screenshot": nil,
}

func (a action) text(key string) string {
	text, _ := a[key].(string)
	return text
}

func (d *document) scenarioOfActions(file stored, at *cursor) *scenario {
	s := &scenario{name: file.TestName, line: 1}
	for _, one := range file.Steps {
		line, name := at.find("action"), one.text("action")
		keys, known := needs[name]
		if !known {
			d.fault(line, fmt.Sprintf("there is no action %q", name), "Use navigate, click, click_text, type, submit, verify_title, verify_url, verify_text or screenshot.")
		}
		for _, key := range keys {
			// Only typing may have an empty text, which clears the field.
			if value, ok := one[key].(string); !ok || strings.TrimSpace(value) == "" && name+key != "typetext" {
				d.fault(line, fmt.Sprintf("the action %s needs a text for %q", name, key), "")
			}
		}
		actions := one.actions()
		d.useRelativePath(&actions[0])
		s.steps = append(s.steps, step{text: english.Format(actions[0]), line: line, actions: actions})
	}
	return s
}

func (a action) actions() []plan.Action {
	value := func(key string) string { return plan.Escape(a.text(key)) }
	verify := func(of plan.Subject, op plan.Op) plan.Action {
		return plan.Action{Verb: plan.Verify, Check: &plan.Check{Of: of, Op: op}, Value: value("expected")}
	}
	target := &plan.Target{Selector: playwrightSelector(a.text("selector"))}
	switch a.text("action") {
	case "navigate":
		return []plan.Action{{Verb: plan.Open, Value: value("url")}}
	case "click":
		return []plan.Action{{Verb: plan.Click, Target: target}}
	case "click_text":
		return []plan.Action{{Verb: plan.Click, Target: &plan.Target{Name: value("text"), Quoted: true}}}
	case "type":
		return []plan.Action{{Verb: plan.Type, Target: target, Value: value("text")}}
	case "submit":
		return []plan.Action{{Verb: plan.Submit, Target: target}}
	case "verify_title":
		return []plan.Action{verify(plan.OfTitle, plan.Equals)}
	case "verify_url":
		return []plan.Action{verify(plan.OfURL, plan.Equals)}
	case "verify_text":
		// That tool requires the text to be an element's whole text. A count of such elements
		// checks this, and is never healed.
		whole := plan.Action{Verb: plan.Verify, Check: &plan.Check{Of: plan.OfCount, Op: plan.AtLeast}, Value: "1", Target: &plan.Target{Selector: selector(wholeText(a.text("expected")))}}
		return []plan.Action{verify(plan.OfText, plan.Contains), whole}
	}
	// A screenshot goes with darn's reports, wherever the plan would have put it.
	return []plan.Action{{Verb: plan.Screenshot, Value: strings.Trim(path.Base(strings.ReplaceAll(value("path"), `\`, "/")), "./")}}
}

func wholeText(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	literal := "'" + text + "'"
	if strings.Contains(text, "'") {
		literal = "concat('" + strings.ReplaceAll(text, "'", `', "'", '`) + "')"
	}
	return "//*[normalize-space(translate(., '\u00a0', ' '))=" + literal + " or self::input[@type='submit' or @type='button']/@value=" + literal + "]"
}

var dialect = regexp.MustCompile(`^\w[\w-]*=|>>|:(?:has-text|text|text-is|visible|nth-match)\b|^["']`)

// playwrightSelector keeps to plain CSS or XPath where it can, since those can be exported.
func playwrightSelector(text string) string {
	text = strings.TrimSpace(text)
	if plain := strings.TrimPrefix(strings.TrimPrefix(text, "css="), "xpath="); !dialect.MatchString(plain) {
		return selector(plain)
	}
	return plan.Dialect + plan.Escape(text)
}

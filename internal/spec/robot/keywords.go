package robot

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec/rules"
)

const (
	maxMS     = 24 * 60 * 60 * 1000
	maxClicks = 500
)

func nothing(*reader, call) {}

// settings are the keywords that shape a suite, a scenario or a rule.
var settings = []keyword{
	{`I start verification Q`, false, func(r *reader, c call) { r.spec.Title = cmp.Or(r.text(c.args[0]), r.spec.Title) }},
	{`I finalize verification|No Operation`, false, nothing},
	{`Log|Comment`, true, nothing},
	{`I start scenario Q(?: at Q)?`, false, func(r *reader, c call) { r.startScenario(r.text(c.args[0]), c.args[1]) }},
	{`I configure interrupts`, true, func(r *reader, c call) {
		for _, group := range r.groups(c.cells, "dismiss") {
			r.interrupts = append(r.interrupts, *r.selector(group["dismiss"]))
		}
	}},
	{`I configure state setup`, true, (*reader).configureSetUp},

	{`I define rule Q`, false, func(r *reader, c call) { r.defineRule(strings.TrimSpace(r.text(c.args[0]))) }},
	{`I declare parents (?:Q|([^"].*))`, false, func(r *reader, c call) {
		for name := range strings.SplitSeq(r.text(c.args[0]), ",") {
			if name = strings.TrimSpace(name); name != "" {
				r.rule().Parents = append(r.rule().Parents, name)
			}
		}
	}},
	{`I set retry N(?: times?)?(?: with N ?ms delay| delay N)?`, false, func(r *reader, c call) {
		r.rule().Retries, r.rule().RetryDelayMS = r.number(c.args[0], rules.MaxRetries), rules.DefaultRetryDelayMS
		if c.args[1] != "" {
			r.rule().RetryDelayMS = r.number(c.args[1], maxMS)
		}
	}},
	{`I set guard policy Q`, false, func(r *reader, c call) {
		if r.rule().Abort = c.args[0] == "abort"; !r.rule().Abort && c.args[0] != "skip" {
			r.fault("", `a guard policy is "skip" or "abort"`)
		}
	}},
	{`(?:I )?set rule timeout N ?(ms|s|m)?`, false, func(r *reader, c call) {
		text := r.text(c.args[0]) + strings.ToLower(c.args[1])
		if numeral.MatchString(text) {
			text += "ms"
		}
		limit, err := time.ParseDuration(text)
		if r.rule().TimeoutMS = int(limit.Milliseconds()); err != nil || limit < time.Millisecond {
			r.fault("", "%q is not a timeout such as 500 ms or 5s", text)
		}
	}},
	{`I scope children to Q|(?:I )?set child scope Q`, false, func(r *reader, c call) { r.rule().Scope = r.selector(c.args[0]) }},
	{`I pause interrupts`, false, func(r *reader, _ call) { r.rule().OwnInterrupts, r.rule().Interrupts = true, nil }},
	{`I scope interrupts(?: to)? Q`, false, func(r *reader, c call) {
		r.rule().OwnInterrupts, r.rule().Interrupts = true, nil
		for _, selector := range rules.Split(c.args[0], ",") {
			r.rule().Interrupts = append(r.rule().Interrupts, *r.selector(selector))
		}
	}},
	{`I screenshot on enter`, false, func(r *reader, _ call) { r.rule().ShotOnEnter = true }},
	// darn takes a screenshot of every failure anyway.
	{`I screenshot on fail`, false, func(r *reader, _ call) { r.rule() }},
}

// valueKeyword is a keyword whose one argument, if it has any, is its action's value.
func valueKeyword(forms, name string, verb plan.Verb, value string) keyword {
	return keyword{forms, false, func(r *reader, c call) { r.add(name, plan.Action{Verb: verb, Value: cmp.Or(c.args[0], value)}) }}
}

// elementKeyword is a keyword that does something to the element of a selector.
func elementKeyword(forms, name string, verb plan.Verb) keyword {
	return keyword{forms, true, func(r *reader, c call) { r.act(name, plan.Action{Verb: verb, Target: r.selector(c.args[0])}, c.cells) }}
}

// act adds an action. If the row has await=SELECTOR, it also adds a check that waits for that element.
func (r *reader) act(name string, action plan.Action, cells []string) {
	actions := []plan.Action{action}
	if selector, ok := r.options(cells, "await")["await"]; ok {
		actions = append(actions, plan.Action{Verb: plan.Verify, Target: r.selector(selector), Value: plan.Attached, Check: &plan.Check{Of: plan.OfState, Op: plan.Equals}})
	}
	r.add(name, actions...)
}

var passwordField = regexp.MustCompile(`(?i)pass(?:word|wd|code|phrase)`)

func (r *reader) typing(selector, text string, secret bool) plan.Action {
	action := plan.Action{Verb: plan.Type, Target: r.selector(selector), Value: text}
	action.Password = text != "" && (secret || passwordField.MatchString(selector))
	return action
}

func (r *reader) typeInto(selector, text string, secret bool, cells []string) {
	rest := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool {
		return strings.EqualFold(cell, "secret") || strings.EqualFold(cell, "secret=true")
	})
	name := "type"
	if secret = secret || len(rest) < len(cells); secret {
		name = "type_secret"
	}
	r.act(name, r.typing(selector, text, secret), rest)
}

var actions = []keyword{
	valueKeyword(`I open Q`, "open", plan.Open, "{"+plan.BaseURL+"}"),
	valueKeyword(`I reload`, "reload", plan.Reload, ""),
	valueKeyword(`I go back`, "back", plan.Back, ""),
	valueKeyword(`I scroll down`, "scroll", plan.Scroll, "down"),
	valueKeyword(`I wait for idle`, "wait_idle", plan.Wait, ""),
	valueKeyword(`I evaluate js (?:Q|([^"].*|".*[^"]))`, "js", plan.Script, ""),
	{`I add url params Q`, false, func(r *reader, c call) {
		r.add("add_params", plan.Action{Verb: plan.AddParams, Value: strings.TrimLeft(c.args[0], "?&")})
	}},
	elementKeyword(`I click(?: locator)? Q`, "click", plan.Click),
	elementKeyword(`I double click(?: locator)? Q`, "dblclick", plan.DoubleClick),
	elementKeyword(`I check(?: locator)? Q`, "check", plan.Tick),
	elementKeyword(`I uncheck(?: locator)? Q`, "uncheck", plan.Untick),
	elementKeyword(`I hover(?: locator)? Q`, "hover", plan.Hover),
	elementKeyword(`I focus(?: locator)? Q`, "focus", plan.Focus),
	{`I click text Q`, true, func(r *reader, c call) {
		if strings.TrimSpace(c.args[0]) == "" {
			r.fault("", "there is no text to click")
		}
		r.act("click_text", plan.Action{Verb: plan.Click, Target: &plan.Target{Name: c.args[0], Quoted: true}}, c.cells)
	}},
	{`I type Q into(?: locator)? Q`, true, func(r *reader, c call) { r.typeInto(c.args[1], c.args[0], false, c.cells) }},
	{`I type secret Q into(?: locator)? Q`, true, func(r *reader, c call) { r.typeInto(c.args[1], c.args[0], true, c.cells) }},
	{`I fill(?: locator)? Q with Q`, true, func(r *reader, c call) { r.typeInto(c.args[0], c.args[1], false, c.cells) }},
	{`I select Q from(?: locator)? Q`, true, func(r *reader, c call) {
		r.act("select", plan.Action{Verb: plan.Select, Value: c.args[0], Target: r.selector(c.args[1])}, c.cells)
	}},
	{`I upload file Q (?:to|into)(?: locator)? Q`, true, func(r *reader, c call) {
		r.act("upload", plan.Action{Verb: plan.Upload, Value: c.args[0], Target: r.selector(c.args[1])}, c.cells)
	}},
	{`I press keys Q`, true, func(r *reader, c call) {
		if len(c.cells) == 0 {
			r.fault("Name them in cells of their own, such as Enter.", "there is no key to press")
		}
		var presses []plan.Action
		for i, key := range c.cells {
			// A key such as Tab moves the focus, and the next key follows it.
			presses = append(presses, plan.Action{Verb: plan.Press, Value: r.template(key)})
			if i == 0 && c.args[0] != "body" && c.args[0] != "" {
				presses[0].Target = r.selector(c.args[0])
			}
		}
		r.add("press", presses...)
	}},
	{`I take screenshot`, true, func(r *reader, c call) {
		r.add("screenshot", plan.Action{Verb: plan.Screenshot, Value: r.options(c.cells, "filename")["filename"]})
	}},
	{`I set stepper Q(?: to)? N`, false, func(r *reader, c call) {
		click := plan.Action{Verb: plan.Click, Target: r.selector(c.args[0])}
		if n := r.number(c.args[1], maxClicks); n > 0 {
			r.add("set_stepper", slices.Repeat([]plan.Action{click}, n)...)
		}
	}},
	{`I select date Q`, true, func(r *reader, c call) {
		options := r.options(c.cells, "forward", "heading", "max_clicks")
		calendar := plan.Calendar{Forward: options["forward"], Heading: options["heading"], MaxClicks: r.number(cmp.Or(options["max_clicks"], "15"), maxClicks)}
		r.add("select_date", plan.Action{Verb: plan.PickDate, Value: c.args[0], Calendar: &calendar})
	}},
	{`I run shell Q(?: with timeout N ?ms)?`, false, func(r *reader, c call) {
		r.scenario().shell = true
		r.add("shell", plan.Action{Verb: plan.Shell, Value: c.args[0], TimeoutMS: r.number(cmp.Or(c.args[1], "0"), maxMS)})
	}},
	// The question is put to the model together with each check of its answer.
	{`I ask LLM Q`, false, func(r *reader, c call) {
		r.scenario().question = c.args[0]
		r.add("llm_ask", plan.Action{Verb: plan.Wait})
	}},
	{`I emit Q`, true, (*reader).emit},
	{`I explore(?: Q)?`, true, func(r *reader, c call) { r.explore(c, false) }},
	{`I explore and author(?: Q)?`, true, func(r *reader, c call) { r.explore(c, true) }},
}

package english

import (
	"slices"
	"time"

	"github.com/darn/darn/internal/plan"
)

// maxRepeats bounds "N times".
const maxRepeats = 100

// modifierRules read the words that may follow any step.
func modifierRules() []rule {
	return []rule{
		form(`<step> [,] (within|in under|in less than|in at most|for up to|for at most|waiting up to|with a timeout of) $time`, timed),
		form(`within $time [,] <step>`, timed),
		form(`<step> [,] (if|{unless unless}) [it is|there is one|one is] [$not] [$shown|it appears|it exists|it shows|it shows up|any|available]`, ifPresent),
		form(`<step> [,] [only] (if|{unless unless}) <claim>`, ifClaim),
		form(`<step> ({twice twice}|<.count> [more] times)`, repeated),
		form(`<step> [,] {filler please|again|once|once more|too|as well|first|instead}`, withFiller),
		form(`{purpose $purpose} [,] by {step (clicking|pressing|hitting|tapping) <what>}`, byDoing),
		form(`<step> to $purpose`, withPurpose),
	}
}

// inner reads the step that a modifier follows.
func (m *match) inner() []plan.Action {
	c, ok := m.step(m.get("step"))
	m.need(ok)
	m.inside = c
	return c.actions
}

func timed(m *match) []plan.Action {
	limit := m.duration()
	if m.failed {
		return nil
	}
	return withTimeout(m.inner(), limit)
}

func withTimeout(actions []plan.Action, limit time.Duration) []plan.Action {
	for i := range actions {
		actions[i].TimeoutMS = int(limit.Milliseconds())
	}
	return actions
}

// ifPresent reads "Click X if it is visible".
func ifPresent(m *match) []plan.Action {
	m.need(len(m.tokens) > len(m.get("step"))+1)
	actions := m.inner()
	if m.failed || actions[0].Target == nil {
		return nil
	}
	if isCheck(actions[0]) && actions[0].Value == plan.Visible {
		return m.refuse("this check could never fail")
	}
	actions, ok := conditioned(actions, &plan.Condition{Target: *actions[0].Target, Not: m.has("not") != m.has("unless")})
	m.need(ok)
	return actions
}

func ifClaim(m *match) []plan.Action {
	actions := m.inner()
	if m.failed {
		return nil
	}
	outer, used := m.it, m.usedIt
	m.it = actions[0].Target
	when, ok := m.condition(m.get("claim"), m.has("unless"))
	m.it, m.usedIt = outer, used
	if !ok {
		return nil
	}
	actions, ok = conditioned(actions, when)
	m.need(ok)
	return actions
}

func repeated(m *match) []plan.Action {
	count, ok := number(m.get("count").key())
	if m.has("twice") {
		count, ok = 2, true
	}
	actions := m.inner()
	if !ok || m.failed || len(actions) != 1 {
		return nil
	}
	if !slices.Contains([]plan.Verb{plan.Click, plan.Press, plan.Back, plan.Forward, plan.Reload, plan.Scroll}, actions[0].Verb) {
		return m.refuse("only clicks, keys and moves can be repeated")
	}
	if count < 1 || count > maxRepeats {
		return m.refuse("a step can be repeated from 1 to 100 times")
	}
	return slices.Repeat(actions, count)
}

// withFiller drops a closing "again" or "please", unless it may end a name: Try again.
func withFiller(m *match) []plan.Action {
	actions := m.inner()
	if m.failed || isCheck(actions[0]) && m.get("filler").at(0) != "please" && m.get("filler").at(0) != "again" {
		return nil
	}
	if t := actions[0].Target; m.get("filler").key() == "again" && len(actions) == 1 && actions[0].Verb == plan.Click &&
		t.Phrase == "" && t.Scope == nil && t.Name == m.get("step")[len(m.get("step"))-1:].String() && !t.Quoted && t.Name != "Try" {
		actions[0].Target = &plan.Target{Name: t.Name, Phrase: t.Name + " " + m.get("filler").String()}
		return actions
	}
	afterComma := m.tokens.at(len(m.get("step"))) == ","
	m.need(afterComma || m.get("filler").at(0) == "please" && actions[0].Value == "" || endsClearly(m.get("step"), actions))
	return actions
}

// withPurpose reads "Press Enter to submit the form": the purpose asks for nothing more.
func withPurpose(m *match) []plan.Action {
	actions := m.inner()
	purpose := m.tokens[len(m.get("step")):]
	m.need(!m.failed && purpose.unquoted() && purpose.index(negations) < 0 && purpose.index(hedges) < 0 && endsClearly(m.get("step"), actions) &&
		(actions[0].Verb == plan.Click || actions[0].Verb == plan.Press || actions[0].Verb == plan.DoubleClick || actions[0].Verb == plan.Hover))
	return actions
}

// byDoing reads "Confirm by clicking Yes", where only the second verb is an action.
func byDoing(m *match) []plan.Action {
	purpose := m.get("purpose")
	m.need(purpose.unquoted() && purpose.index(negations) < 0 && purpose.index(hedges) < 0 && !slices.ContainsFunc(purpose[1:], token.capitalised))
	ts := slices.Clone(m.get("step"))
	ts[0].word = pick(oneOf(ts[0].word, "clicking", "tapping"), "click", "press")
	c, _ := m.step(ts)
	return c.actions
}

// endsClearly reports whether the words after a step cannot be more of its last name or value.
func endsClearly(ts words, actions []plan.Action) bool {
	last := actions[len(actions)-1]
	_, isNoun := nouns[ts.last().word]
	return ts.last().kind != plain || ts.last().word == "it" || isNoun && ts.index(articles) >= 0 || last.Verb == plan.Press || last.Verb == plan.Open ||
		last.Target == nil && last.Value == "" || last.Target != nil && last.Target.Kind == plan.KindSubmit ||
		last.Verb == plan.Click && !otherVerbs[ts.last().word] && !stepVerbs[ts.last().word] && len(ts) > 2 && ts.last().capitalised()
}

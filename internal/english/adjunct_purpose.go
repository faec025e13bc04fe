package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// withPurpose reads a command followed by its purpose: "Press Enter to submit the form". The purpose is usually
// dropped. See forPurpose for the exceptions.
func (p *parser) withPurpose(ts words) reading {
	for cut := range ts.aroundWord("to", "for") {
		purpose, step := cut.after, cut.before.optEnd(",")
		// Writers in a second language say "for open the menu".
		if _, isVerb := verbAt(purpose); cut.word.word == "for" && (!isVerb || !oneOf(purpose.at(1), "the", "this", "it") || len(step) < 2) {
			continue
		}
		verb, isVerb := verbAt(purpose)
		// After "button" or "link" no name goes on, so whatever follows is a purpose.
		isVerb = isVerb || step.last().lower() && oneOf(step.last().word, "button", "link", "icon") && !purpose.has(0, "article") && !purpose.has(0, "side") && len(purpose) > 2
		if !isVerb || verb.form != baseForm || !purpose[0].lower() || purpose.uses("negation") || purpose.mentions("and", ",", "or") || purpose.key() == "upload" && hasCommand(imperative(step), "choose") {
			continue
		}
		r := p.step(step)
		if r.ok() && isCheck(r.actions[0]) && oneOf(verb.lemma, "indicate", "signal") && purpose.unquoted() {
			return r
		}
		if !r.ok() || isCheck(r.actions[0]) && !hasCommand(imperative(step), "locate") {
			continue
		}
		if !endsClearly(step, r.actions) && !keepsPhrase(r.actions, step, purpose) {
			continue
		}
		if r.actions = p.forPurpose(r.actions, purpose); r.ok() {
			return r
		}
	}
	return reading{}
}

// keepsPhrase handles a click whose name has no clear end, as in
// "Click Preview to look it over". It reports whether the rest can be taken for a purpose. If
// so, it stores all the words as the target's Phrase, in case they are the name.
func keepsPhrase(actions []plan.Action, step, purpose words) bool {
	t := actions[len(actions)-1].Target
	if t == nil || t.Name == "" || len(purpose) < 3 && purpose.last().word != "it" && !step.mentions("the") || !purpose.unquoted() || !strings.HasSuffix(step.String(), t.Name) ||
		actions[len(actions)-1].Verb != plan.Click || hasCommand(joined(step[len(step)-1:], wordsOf("to")), "go", "proceed", "switch") {
		return false
	}
	t.Phrase = pick(t.Phrase == "", t.Name, t.Phrase) + " to " + purpose.String()
	return true
}

// forPurpose adds the actions of a purpose that holds a check or a value: "…to verify that the total is 5". If the
// element has no name, the purpose is used to find it.
func (p *parser) forPurpose(actions []plan.Action, purpose words) []plan.Action {
	promised := hasCommand(purpose, "verify") && !oneOf(purpose.at(0), "see", "review", "inspect", "confirm", "test", "observe")
	if promised || !purpose.unquoted() || purpose.uses("finite") && hasCommand(purpose, "verify") {
		more := p.step(purpose).actions
		if promised || len(more) > 0 && oneOf(more[0].Verb, plan.Verify, plan.Type, plan.Select) {
			return both(actions, more)
		}
	}
	if t := actions[0].Target; t != nil && *t == (plan.Target{Kind: plan.KindOption, Noun: t.Noun, Phrase: t.Phrase}) {
		return p.step(purpose).actions // "the option to log out" is known only by what it does
	}
	if t := actions[0].Target; t != nil && t.Name == "" && t.Selector == "" && t.Ordinal == 0 && t.Scope == nil && oneOf(t.Kind, plan.KindButton, plan.KindLink, plan.KindImage) {
		t.Hint = purpose.String()
	}
	return actions
}

// byDoing reads "Confirm by clicking Yes", where only the second verb is an action.
func (p *parser) byDoing(ts words) reading {
	for cut := range ts.aroundWord("by") {
		purpose := imperative(cut.before.optEnd(","))
		verb, ok := cut.after.tag(0, "command")
		if !ok || verb.form != gerundForm || !startsVerb(purpose) && !purpose.has(0, "purpose") || hasCommand(purpose, "verify") && len(purpose) > 3 {
			continue
		}
		// A purpose with a name in it is not dropped, since the name may say which of several elements is meant.
		named := !purpose[1:].ordinary() && len(purpose) > 1 && !purpose.endsIn("page")
		if named || purpose.uses("negation") || purpose.uses("finite") {
			continue
		}
		return p.commandOf(cut.after, true)
	}
	return reading{}
}

// withRemark drops a closing remark that needs no action: ", proving that it is kept", "but don't press Enter".
func (p *parser) withRemark(ts words) reading {
	for i := 1; i < len(ts); i++ {
		if rest, ok := ts[i:].dropPhrase("or similar", "or equivalent"); ok && len(rest) > 0 && ts[i-1].kind == quoted {
			return p.step(joined(ts[:i], rest))
		}
		step, marked := ts[:i].skipEnd("join"), ts.has(i-1, "join")
		remark := ts.has(i, "remark") && ts[i].lower() && (marked || !oneOf(ts[i].word, "indicating", "confirming", "meaning", "allowing", "proving"))
		if !remark && !isProhibition(ts[i:]) && !leavesEmpty(ts[i:]) || ts[i:].mentions("then", ";", ".") || ts[i].proper() && !marked {
			continue
		}
		r := p.step(step)
		// A remark with a quotation may hold the very text that a check is about.
		if r.ok() && isCheck(r.actions[0]) && leavesEmpty(ts[i:]) {
			return reading{actions: both(r.actions, p.claim(wordsOf("every field is empty")).actions), doubt: r.doubt}
		}
		if r.ok() && r.actions[0].Verb != plan.LogIn && r.actions[0].Verb != plan.FillForm && (r.actions[0].Verb != plan.Achieve || marked) && (marked || endsClearly(step, r.actions) || isCheck(r.actions[0]) || len(ts)-i > 2) && (ts[i:].unquoted() || !isCheck(r.actions[0])) {
			return r
		}
	}
	return reading{}
}

// leavesEmpty reports whether the words only say that nothing was typed first: "with all fields empty".
func leavesEmpty(ts words) bool {
	rest, ok := ts.drop("with", "leaving")
	if ts.at(0) == "without" {
		return ts.endsIn("data") || ts.endsIn("credentials")
	}
	return ok && rest.ordinary() && rest.mentions("empty", "blank") && rest.mentions("fields", "form") && len(rest) <= 4
}

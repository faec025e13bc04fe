package english

import (
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// maxRepeats bounds "N times".
const maxRepeats = 100

// withAdjunct reads a clause that has words around it which any clause may have: a time limit, a condition, a remark.
func (p *parser) withAdjunct(ts words) reading {
	var best reading
	for _, read := range []func(words) reading{
		p.timed, p.trailingCondition, p.repeated, p.withOption, p.withFiller, p.byDoing, p.withPurpose,
		p.withRemark, p.until, p.either, p.whenHolding,
	} {
		if best.prefer(read(ts)) {
			break
		}
	}
	return best
}

func (p *parser) timed(ts words) reading {
	if rest, ok := ts.drop("within"); ok {
		if limit, step, ok := p.takeDuration(rest); ok {
			r := p.step(step.opt(","))
			withTimeout(r.actions, limit)
			return r
		}
	}
	for cut := range ts.around("time-limit") {
		if limit, ok := p.duration(cut.after); ok {
			r := p.step(cut.before.optEnd(","))
			withTimeout(r.actions, limit)
			return r
		}
	}
	return reading{}
}

func withTimeout(actions []plan.Action, limit time.Duration) []plan.Action {
	for i := range actions {
		actions[i].TimeoutMS = int(limit.Milliseconds())
	}
	return actions
}

func (p *parser) repeated(ts words) reading {
	step, ok := ts.dropEnd("twice", "thrice")
	count := slices.Index([]string{"twice", "thrice"}, ts.last().word) + 2
	if rest, times := ts.dropEnd("times"); times {
		rest = rest.optEnd("more")
		if count, ok = number(rest.last().word); ok {
			step = rest[:len(rest)-1]
		}
	}
	if !ok {
		return reading{}
	}
	r := p.step(step)
	switch {
	case len(r.actions) != 1:
		return reading{}
	case !oneOf(r.actions[0].Verb, plan.Click, plan.Press, plan.Back, plan.Forward, plan.Reload, plan.Scroll):
		r.actions = p.refuse("only clicks, keys and moves can be repeated")
	case count < 1 || count > maxRepeats:
		r.actions = p.refuse("a step can be repeated from 1 to 100 times")
	default:
		r.actions = slices.Repeat(r.actions, count)
	}
	return r
}

// withOption reads the words that change how a check compares, such as "ignoring case".
func (p *parser) withOption(ts words) reading {
	for _, option := range steps.Options {
		for _, wording := range option.Wordings {
			step, ok := withoutWording(ts, wording)
			if !ok {
				continue
			}
			r := p.step(step)
			if slices.ContainsFunc(r.actions, func(a plan.Action) bool { return !isCheck(a) }) {
				return reading{}
			}
			for _, a := range r.actions {
				for _, a := range append(one(a), a.Or...) {
					a.Check.Options = append(a.Check.Options, option.Name)
				}
			}
			return r
		}
	}
	return reading{}
}

func withoutWording(ts words, wording string) (words, bool) {
	if strings.EqualFold(ts.last().aside, wording) {
		ts = slices.Clone(ts)
		ts[len(ts)-1].aside = ""
		return ts, true
	}
	end := len(ts) - strings.Count(wording, " ") - 1
	if end < 1 || !strings.HasSuffix(wording, ts.last().word) || !ts[end:].unquoted() || ts[end:].key() != wording {
		return nil, false
	}
	return ts[:end].optEnd(","), true
}

// withFiller drops a closing "again" or "please", unless it may end a name: Try again.
func (p *parser) withFiller(ts words) reading {
	_, step, ok := ts.takeEnd("filler")
	if !ok {
		return reading{}
	}
	filler := ts[len(step):]
	step, afterComma := step.dropEnd(",")
	r := p.step(step)
	if !r.ok() || isCheck(r.actions[0]) && !oneOf(filler.key(), "please", "again") {
		return reading{}
	}
	a := &r.actions[0]
	if t := a.Target; filler.key() == "again" && len(r.actions) == 1 && a.Verb == plan.Click &&
		t.Phrase == "" && t.Scope == nil && t.Name == step.last().text && !t.Quoted && t.Name != "Try" {
		a.Target = &plan.Target{Name: t.Name, Phrase: t.Name + " " + filler.String()}
		return r
	}
	if afterComma || filler.key() == "please" && a.Value == "" || endsClearly(step, r.actions) {
		return r
	}
	return reading{}
}

// endsClearly reports whether the words after a step cannot be more of its last name or value.
func endsClearly(ts words, actions []plan.Action) bool {
	last, end := actions[len(actions)-1], ts.last()
	endsInNoun := inClass("noun", end.word) && (ts.holds("article") || end.lower() && (last.Target != nil && last.Target.Noun != "" || !ts.unquoted()))
	switch {
	case end.kind != plain, end.word == "it", end.aside != "", endsInNoun, last.Target == nil && last.Value == "":
		return true
	case last.Verb == plan.Click:
		return last.Target.Kind == plan.KindSubmit || !startsVerb(ts[len(ts)-1:]) && len(ts) > 2 && end.capitalised()
	}
	return oneOf(last.Verb, plan.Press, plan.Open, plan.Scroll, plan.Wait, plan.Provide, plan.LogIn, plan.LogOut) || last.Verb == plan.GoTo && ts.endsIn("page")
}

// withPurpose reads "Press Enter to submit the form". A purpose asks for nothing more, unless it holds a check or a value.
func (p *parser) withPurpose(ts words) reading {
	for cut := range ts.aroundWord("to") {
		purpose, step := cut.after, cut.before.optEnd(",")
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

// keepsPhrase takes the long end of "Click Preview to look it over" for a purpose, and lets an element of the whole name win.
func keepsPhrase(actions []plan.Action, step, purpose words) bool {
	t := actions[len(actions)-1].Target
	if t == nil || t.Name == "" || len(purpose) < 3 && purpose.last().word != "it" && !step.mentions("the") || !purpose.unquoted() || !strings.HasSuffix(step.String(), t.Name) ||
		actions[len(actions)-1].Verb != plan.Click || hasCommand(joined(step[len(step)-1:], say("to")), "go", "proceed", "switch") {
		return false
	}
	t.Phrase = pick(t.Phrase == "", t.Name, t.Phrase) + " to " + purpose.String()
	return true
}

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
		// A name in the purpose may be what tells the element from its like.
		named := !purpose[1:].ordinary() && len(purpose) > 1 && !purpose.endsIn("page")
		if named || purpose.uses("negation") || purpose.uses("finite") {
			continue
		}
		return p.commandOf(cut.after, true)
	}
	return reading{}
}

// withRemark drops words that ask for nothing: ", proving that it is kept", "but don't press Enter".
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

// until reads `Click "More" until "Issue 13" is visible`.
func (p *parser) until(ts words) reading {
	for cut := range ts.around("until") {
		step := imperative(cut.before.optEnd("repeatedly").optEnd(","))
		r := p.commandOf(step.opt("keep", "keeps", "continue", "repeat", "repeatedly"), true)
		if len(r.actions) != 1 || !oneOf(r.actions[0].Verb, plan.Click, plan.Press, plan.Reload) {
			continue
		}
		outer := p.referent
		p.referent = r.actions[0].Target
		end := p.claim(cut.after)
		if p.referent = outer; len(end.actions) == 1 && end.doubt < inferred {
			r.actions[0].Until = &end.actions[0]
			return r
		}
	}
	return reading{}
}

// either reads two clauses with "or" between them. The second may leave out its verb.
func (p *parser) either(ts words) reading {
	for cut := range ts.aroundWord("or") {
		before := cut.before.optEnd(",")
		first := p.step(before)
		if len(first.actions) != 1 || !canBeAlternative(first.actions[0]) || before.uses("negation") || before.mentions("no") {
			continue
		}
		a := first.actions[0]
		second := p.step(cut.after)
		if !second.ok() || second.doubt >= inferred && !isCheck(a) {
			second = p.alternativeObject(first, before, cut.after)
		}
		if len(second.actions) != 1 || !canBeAlternative(second.actions[0]) || isCheck(a) != isCheck(second.actions[0]) {
			continue
		}
		if isCheck(a) && sharesPredicate(clause{reading: first, tokens: before}, cut.after) || !isCheck(a) && !endsClearly(before, first.actions) && !cut.after.has(0, "strong") {
			continue
		}
		return reading{actions: anyOf(append(first.actions, second.actions...)), doubt: max(first.doubt, second.doubt)}
	}
	return reading{}
}

func (p *parser) alternativeObject(first reading, before, after words) reading {
	marked := !after.unquoted() || after.has(0, "article") || nounAtEnd(before) > 0 && before.last().lower()
	if first.verb == nil || !marked {
		return reading{}
	}
	r := p.step(joined(first.verb, after))
	if len(r.actions) == 1 && r.actions[0].Target != nil && (first.actions[0].Target == nil) != (r.actions[0].Verb == plan.Click && first.actions[0].Verb == plan.Press) {
		return reading{} // in `Select "A" or "B" from Size` the dropdown is meant for both
	}
	return r
}

func canBeAlternative(a plan.Action) bool {
	return a.If == nil && a.Until == nil && a.API == nil && a.Many == 0 && oneOf(a.Verb, plan.Verify, plan.Click, plan.Press, plan.Select, plan.Tick, plan.Hover, plan.Submit)
}

// anyOf makes one action of alternatives.
func anyOf(actions []plan.Action) []plan.Action {
	var flat []plan.Action
	for _, a := range actions {
		others := a.Or
		a.Or = nil
		flat = append(append(flat, a), others...)
	}
	if len(flat) > 1 {
		flat[0].Or = flat[1:]
		return one(flat[0])
	}
	return flat
}

// whenHolding reads "The button is disabled when the cart is empty". Both must hold, or the check would prove nothing.
func (p *parser) whenHolding(ts words) reading {
	for cut := range ts.aroundWord("when", "while") {
		if !cut.word.lower() || imperative(cut.after).has(0, "command") {
			continue
		}
		claim := p.step(cut.before.optEnd(","))
		if !claim.ok() || !isCheck(claim.actions[0]) {
			continue
		}
		if state := p.claim(cut.after); state.ok() && state.doubt < inferred {
			return reading{actions: both(inItsPlace(state.actions), claim.actions), doubt: claim.doubt}
		}
	}
	return reading{}
}

// inItsPlace reads "when the cart is empty" as a look into the cart, which the step may not have opened.
func inItsPlace(state []plan.Action) []plan.Action {
	a := state[0]
	if len(state) > 1 || a.Check == nil || a.Check.Not || a.Value != plan.Empty || a.Target == nil || a.Target.Quoted || !inClass("collection", strings.ToLower(a.Target.Name)) {
		return state
	}
	return one(findEmpty(a.Target.Name))
}

func findEmpty(place string) plan.Action {
	return plan.Action{Verb: plan.Achieve, Intent: &plan.Intent{Goal: plan.FindEmpty, Place: place}}
}

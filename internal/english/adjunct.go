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

// withAdjunct reads a clause that has an adjunct: extra words that can go with any verb, such as a time limit
// ("within 5 seconds"), a condition ("if it is shown") or a remark.
func (p *parser) withAdjunct(ts words) reading {
	var best reading
	for _, read := range []func(words) reading{
		p.timed, p.trailingCondition, p.repeated, p.withOption, p.withFiller, p.byDoing, p.withPurpose,
		p.withRemark, p.until, p.either, p.whenAlsoTrue,
	} {
		if best.prefer(read(ts)) {
			break
		}
	}
	return best
}

// timed reads a clause with a time limit, such as "within 5 seconds", at either end.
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

// repeated reads "Click Next twice" and "Press Tab 3 times".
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

// withFiller drops a final "again" or "please", unless it may be the end of a name, as in "Click Try again".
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
	if afterComma || filler.key() == "instead" && a.Value != "" || filler.key() == "please" && a.Value == "" || endsClearly(step, r.actions) {
		return r
	}
	return reading{}
}

// endsClearly reports whether a step's last name or value plainly ends with ts, for example at a closing quote. Any
// words that follow then cannot be a part of it.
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

// whenAlsoTrue reads "The button is disabled when the cart is empty" as two checks. As a condition, the second half
// would let the step pass without checking anything.
func (p *parser) whenAlsoTrue(ts words) reading {
	for cut := range ts.aroundWord("when", "while") {
		if !cut.word.lower() || imperative(cut.after).has(0, "command") {
			continue
		}
		claim := p.step(cut.before.optEnd(","))
		if !claim.ok() || !isCheck(claim.actions[0]) {
			continue
		}
		if state := p.claim(cut.after); state.ok() && state.doubt < inferred {
			return reading{actions: both(asFindEmpty(state.actions), claim.actions), doubt: claim.doubt}
		}
	}
	return reading{}
}

// asFindEmpty turns the check "the cart is empty" into the goal FindEmpty, which opens the cart first if need be.
func asFindEmpty(state []plan.Action) []plan.Action {
	a := state[0]
	if len(state) > 1 || a.Check == nil || a.Check.Not || a.Value != plan.Empty || a.Target == nil || a.Target.Quoted || !inClass("collection", strings.ToLower(a.Target.Name)) {
		return state
	}
	return one(findEmpty(a.Target.Name))
}

func findEmpty(place string) plan.Action {
	return plan.Action{Verb: plan.Achieve, Intent: &plan.Intent{Goal: plan.FindEmpty, Place: place}}
}

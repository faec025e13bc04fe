package english

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// conditionOrPlaceFirst reads a line that opens with a condition or a place: "If…, click it", "In the dialog, click Save".
func (p *parser) conditionOrPlaceFirst(whole words, s inherited) *sentence {
	ts, _ := trimLeads(whole)
	if !ts.has(0, "condition") && !ts.has(0, "relation") {
		return nil
	}
	for end := 2; end < min(len(ts), maxTargetWords); end++ {
		n := separatorLength(ts[end:])
		if ts.at(end) == ":" {
			n = 1
		}
		rest := ts[end+n:]
		if len(rest) == 0 || n == 0 && ts[:end].endsIn("modal") || n == 0 && !startsAfterPlace(ts[:end], rest) {
			continue
		}
		p.referent, p.usedIt = s.it, false
		var read *sentence
		if ts.has(0, "condition") {
			read = p.branches(ts[:end], rest, s)
		} else if n == 0 || n == 1 && oneOf(ts.at(end), ",", ":") {
			read = p.inPlace(ts[:end], rest, s)
		}
		if read != nil {
			clauses := slices.Clone(read.clauses)
			clauses[0].start, clauses[0].dependent = whole[0].start, s.when != nil || s.place != nil || ts[:end].mentions("it")
			return &sentence{clauses, read.doubt}
		}
	}
	return nil
}

// startsAfterPlace reports whether ts begins a clause though no comma follows the place:
// "In the table the State is UP".
func startsAfterPlace(place, ts words) bool {
	if imperative(ts).has(0, "command") && (!ts[0].capitalised() || ts[0].word == "i") {
		return true
	}
	return place.has(0, "relation") && len(place) > 2 && !place.endsIn("relation") && !hasVerb(place) && startsClaim(ts)
}

func (p *parser) inPlace(place, rest words, s inherited) *sentence {
	scope, ok := p.place(place)
	if !ok || s.place != nil {
		return nil
	}
	if scope != nil && scope.Relation == plan.In && scope.Target.Kind == plan.KindTab && s.when == nil && startsVerb(imperative(rest)) && !hasCommand(rest, "verify") {
		// "In the Billing tab, click Pay" clicks the tab first. The tab is not a scope, since
		// its panel is another element.
		opening := clause{reading: weigh(actionOn(plan.Click, &scope.Target), certain), tokens: place}
		return opening.before(p.sentence(rest, inherited{it: s.it}))
	}
	return p.sentence(rest, inherited{it: s.it, when: s.when, place: scope})
}

// branches reads what follows a condition, with any "otherwise".
func (p *parser) branches(condition, rest words, s inherited) *sentence {
	when := p.condition(condition[1:], condition.at(0) == "unless")
	if when == nil || s.when != nil {
		return nil
	}
	inner := inherited{it: &when.Target, when: when, place: s.place}
	if when.Claim != nil {
		inner.it = when.Claim.Target
	}
	for cut := range rest.around("otherwise") {
		opposite := *when
		opposite.Not, opposite.Otherwise = !when.Not, true
		first := p.sentence(cut.before.skipEnd("join"), inner)
		inner.when = &opposite
		second := p.sentence(cut.after.opt(","), inner)
		if first == nil || second == nil || len(first.clauses) == 0 || len(second.clauses) == 0 {
			return nil
		}
		return &sentence{slices.Concat(first.clauses, second.clauses), first.doubt + second.doubt}
	}
	return p.sentence(rest, inner)
}

// condition reads the claim after "if" or, with opposite, after "unless".
func (p *parser) condition(ts words, opposite bool) *plan.Condition {
	r := p.claim(ts)
	if len(r.actions) != 1 || len(r.actions[0].Or) > 0 {
		return nil
	}
	a := r.actions[0]
	when := &plan.Condition{Not: a.Check.Not != opposite}
	switch {
	case a.Check.Each:
		return nil
	case a.Check.Of == plan.OfState && a.Value == plan.Visible:
		when.Target = *a.Target
	case a.Check.Of == plan.OfText && a.Check.Op == plan.Contains:
		when.Target = plan.Target{Name: a.Value, Quoted: true, Scope: inside(a.Target)}
	case oneOf(a.Check.Of, plan.OfOutcome, plan.OfContent) || oneOf(a.Check.Op, plan.Rises, plan.Falls, plan.Changes):
		p.noteReason("a condition can only ask what the page shows now")
		return nil
	default:
		when.Claim, when.Not = &a, opposite
	}
	return when
}

// inherit applies the condition and place that the line opened with.
func (p *parser) inherit(c *clause, s inherited) bool {
	if s.place != nil {
		for i := range c.actions {
			if !placeAction(&c.actions[i], *s.place) && s.previous == nil {
				p.noteReason("this step cannot be limited to a part of the page")
				return false
			}
		}
	}
	if s.when == nil {
		return true
	}
	if s.join > joinAnd && slices.ContainsFunc(c.actions, isCheck) {
		p.noteReason(`it is unclear whether the "if" covers this check; make it a step of its own`)
		return false
	}
	c.actions = conditioned(c.actions, s.when)
	return c.ok()
}

// conditioned puts a condition on each action. An action can have only one, so the implied "Next" of a two-page
// login, which has its own, is left out.
func conditioned(actions []plan.Action, when *plan.Condition) []plan.Action {
	var out []plan.Action
	for _, a := range actions {
		if a.Implied {
			continue
		}
		if a.If != nil || when == nil {
			return nil
		}
		a.If = when
		out = append(out, a)
	}
	return out
}

// trailingCondition reads `Click "Close" if the dialog is shown` and "Click Skip if present".
func (p *parser) trailingCondition(ts words) reading {
	if aside := ts.aside(); aside.has(0, "condition") && ts.last().aside != "" {
		ts = joined(ts, aside)
		ts[len(ts)-len(aside)-1].aside = ""
	}
	for cut := range ts.around("condition") {
		r := p.step(cut.before.optEnd("only").optEnd(","))
		if !r.ok() {
			continue
		}
		if r.actions = conditioned(r.actions, p.conditionOn(r.actions[0], cut.after, cut.meaning == "not")); r.ok() {
			return r
		}
	}
	return reading{}
}

// conditionOn reads the condition after an action. A short one, such as "if present", is about
// the action's own element.
func (p *parser) conditionOn(a plan.Action, ts words, opposite bool) *plan.Condition {
	state, _ := ts.dropPhrase("it is", "there is one", "one is")
	_, state, not := state.take("negation")
	if shown, _ := state.whole("complement"); len(state) == 0 || shown == "appear" || state.is("if-there") {
		if isCheck(a) && (a.Target == nil || a.Value == plan.Visible) {
			p.noteReason("this check could never fail")
			return nil
		}
		if a.Target == nil || a.IsIntent() {
			return nil
		}
		return &plan.Condition{Target: *a.Target, Not: not != opposite}
	}
	outer, used := p.referent, p.usedIt
	defer func() { p.referent, p.usedIt = outer, used }()
	p.referent = a.Target
	if undone, ok := state.drop("already"); not && (ok || state.is("state")) {
		ts = joined(wordsOf("it is not"), undone) // Tick it if not already ticked
	}
	return p.condition(ts, opposite)
}

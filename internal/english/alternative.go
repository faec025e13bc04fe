package english

import (
	"github.com/darn/darn/internal/plan"
)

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

// alternativeObject reads the words after "or" as another object of the first clause's verb: `Click "Save" or "OK"`.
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

// anyOf combines alternatives into one action, which holds the others in its Or.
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

package english

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// fronted reads a line that opens with a condition or a place.
func (p *parser) fronted(whole words, s setting) ([]clause, bool) {
	ts, _ := trimLeads(whole)
	conditional := ts.at(0) == "if" || ts.at(0) == "unless"
	if _, n := relationAt(ts, 0); !conditional && n == 0 {
		return nil, false
	}
	for end := 2; end < min(len(ts), 40); end++ {
		n := separatorLength(ts[end:])
		if ts.at(end) == ":" {
			n = 1
		}
		rest := ts[end+n:]
		if len(rest) == 0 || n == 0 && !stepVerbs[imperative(rest).at(0)] || n == 0 && rest[0].capitalised() && rest[0].word != "i" {
			continue
		}
		inner := setting{it: s.it, when: s.when, place: s.place}
		p.it, p.usedIt = s.it, false
		var ok bool
		if conditional {
			if inner.when, ok = p.condition(ts[1:end], ts.at(0) == "unless"); ok && s.when == nil {
				inner.it = &inner.when.Target
			} else {
				continue
			}
		} else if inner.place, ok = p.place(ts[:end]); !ok || s.place != nil || n > 1 || n == 1 && !oneOf(ts.at(end), ",", ":") {
			continue
		}
		leans := p.usedIt || s.when != nil || s.place != nil
		if clauses, ok := p.sequence(rest, inner); ok {
			clauses[0].start, clauses[0].leans = whole[0].start, leans
			return clauses, true
		}
	}
	return nil, false
}

// condition reads a claim that something is visible, or is not.
func (p *parser) condition(ts words, opposite bool) (*plan.Condition, bool) {
	c, ok := p.first(p.grammar.claims, ts)
	if !ok || len(c.actions) != 1 {
		return nil, false
	}
	a := c.actions[0]
	when := &plan.Condition{Not: a.Check.Not != opposite}
	switch {
	case a.Check.Of == plan.OfState && a.Value == plan.Visible:
		when.Target = *a.Target
	case a.Check.Of == plan.OfText && a.Check.Op == plan.Contains:
		when.Target = plan.Target{Name: a.Value, Quoted: true}
		if a.Target != nil {
			when.Target.Scope = &plan.Scope{Relation: plan.In, Target: *a.Target}
		}
	default:
		p.explain("a condition can only ask whether something is visible")
		return nil, false
	}
	return when, true
}

// inherit applies the condition and place that the line opened with.
func (p *parser) inherit(c *clause, s setting) bool {
	if s.place != nil {
		for i := range c.actions {
			if !placeAction(&c.actions[i], *s.place) && s.previous == nil {
				p.explain("this step cannot be limited to a part of the page")
				return false
			}
		}
	}
	if s.when == nil {
		return true
	}
	if s.join > joinAnd && slices.ContainsFunc(c.actions, isCheck) {
		p.explain(`it is unclear whether the "if" covers this check; make it a step of its own`)
		return false
	}
	var ok bool
	c.actions, ok = conditioned(c.actions, s.when)
	return ok
}

// conditioned puts the condition on each action. An action has room for one, so
// the implied step of a two-page login is left out.
func conditioned(actions []plan.Action, when *plan.Condition) ([]plan.Action, bool) {
	var out []plan.Action
	for _, a := range actions {
		if a.Implied {
			continue
		}
		if a.If != nil {
			return nil, false
		}
		a.If = when
		out = append(out, a)
	}
	return out, len(out) > 0
}

// placeAction narrows an action to a part of the page, if it is one that can be.
func placeAction(a *plan.Action, place plan.Scope) bool {
	inside := place.Relation == plan.In
	switch {
	case a.Target != nil:
		a.Target = new(within(*a.Target, &place))
	case a.Verb == plan.Verify && a.Check.Of == plan.OfText && inside,
		inside && slices.Contains([]plan.Verb{plan.Type, plan.Append, plan.Select, plan.Upload, plan.FillForm, plan.Submit, plan.Scroll}, a.Verb):
		a.Target = &place.Target
	case a.Verb == plan.Verify && a.Check.Of == plan.OfText:
		*a = stateCheck(plan.Target{Name: a.Value, Quoted: true, Scope: &place}, plan.Visible, a.Check.Not)
	default:
		return false
	}
	return true
}

func isCheck(a plan.Action) bool { return a.Verb == plan.Verify }

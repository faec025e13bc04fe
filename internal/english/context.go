package english

import (
	"reflect"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// InContext rereads the steps whose meaning depends on earlier steps of their scenario, and changes them in place:
//
//   - "It" is the element of the last step that named one.
//   - "And" after "Given" is a precondition too. One that needs the app's own data gets a Refusal.
//   - "The status is 200" and "the body contains…" are about the response when a request is the last thing done,
//     and about the page when none has been sent.
//   - "The email" is the one that an earlier step found.
func InContext(lists ...[]plan.Step) {
	var c context
	for _, steps := range lists {
		for i := range steps {
			c.reinterpret(&steps[i])
		}
	}
}

// context is what the steps so far have done.
type context struct {
	requested, afterRequest, onPage, given bool
	it                                     *plan.Target
	// opened is true while the last thing done was to open an address, whose status a step may then check.
	opened bool
	// named holds the elements and places of the steps so far.
	named []plan.Target
	// used is the field or box that the last action changed.
	used *plan.Target
	// last is the text of the step before.
	last  string
	email emailContext
}

func (c *context) reinterpret(step *plan.Step) {
	lead, _, _ := strings.Cut(strings.ToLower(strings.TrimLeft(step.Keyword+" "+step.Text, "* ")), " ")
	lead = strings.TrimRight(lead, "*:")
	c.given = lead == "given" || c.given && oneOf(lead, "and", "but")
	if len(step.Actions) == 0 {
		c.requested = true // a step that was not understood may have been a request
		return
	}
	sends := slices.ContainsFunc(step.Actions, func(a plan.Action) bool { return a.Verb == plan.Send })
	switch first := step.Actions[0]; {
	case !c.requested && c.opened && len(step.Actions) == 1 && first.ReadsResponse() && first.Check.Of == plan.OfStatus && strings.Contains(step.Text, "status code"):
		step.Actions = one(verify(plan.OfPageStatus, plan.Equals, first.Check.Not, nil, first.Value))
	case !c.requested && !sends && slices.ContainsFunc(step.Actions, plan.Action.ReadsResponse) && (c.onPage || first.NeedsPage()):
		reread(step, mode{pageOnly: true})
	case c.email != noEmail && strings.Contains(strings.ToLower(step.Text), "mail"):
		reread(step, mode{email: c.email, afterRequest: c.afterRequest})
	case c.afterRequest && first.API == nil && first.Check != nil:
		reread(step, mode{afterRequest: true})
	case c.given && isCheck(first):
		reread(step, mode{given: true})
	}
	// After Given, "the user is created" asks for test data. It does not check the last action's outcome.
	if first := step.Actions[0]; c.given && isCheck(first) && oneOf(first.Check.Of, plan.OfOutcome, plan.OfContent) {
		step.Refusal = &plan.InputError{File: step.File, Line: step.Line, Message: "step not understood: " + step.Text + " (" + noFixtures + ")"}
	}
	if first := step.Actions[0]; first.Target == nil && !isCheck(first) {
		if before, _ := lex(c.last); typesInLocated(before, c.it, first) {
			step.Actions = slices.Clone(step.Actions)
			step.Actions[0].Target = c.it
		}
	}
	c.last, c.email = step.Text, c.email.after(step.Actions)
	c.resolve(step)
	c.nameTheField(step)
	c.note(step.Actions)
}

// note keeps what later steps need to know of a step's actions.
func (c *context) note(actions []plan.Action) {
	for _, a := range actions {
		c.requested, c.onPage = c.requested || a.Verb == plan.Send, c.onPage || a.NeedsPage()
		c.afterRequest = a.Verb == plan.Send || c.afterRequest && !a.NeedsPage()
		c.opened = a.Verb == plan.Open || c.opened && isCheck(a)
		if t := referent(a); t != nil {
			c.it = t
		}
		for t := a.Target; t != nil; t = scopeOf(t) {
			c.named = append(c.named, *t)
		}
	}
}

// reread parses a step's text again in another mode, and keeps the old actions if that fails.
func reread(step *plan.Step, how mode) {
	// A step whose actions do not come from its text alone stays as it is.
	if alone, _ := parse(step.Text); !reflect.DeepEqual(alone, step.Actions) {
		return
	}
	if clauses, err := readClauses(step.Text, how); err == nil {
		step.Actions = actionsIn(clauses)
	}
}

// resolve puts the earlier element in place of "it". Steps may share their actions, so it changes a copy.
func (c *context) resolve(step *plan.Step) {
	for i, a := range step.Actions {
		target, to := c.resolved(a.Target), c.resolved(a.To)
		when := a.If
		if when != nil && c.resolved(&when.Target) != &when.Target {
			changed := *when
			changed.Target, when = *c.resolved(&when.Target), &changed
		}
		if target != a.Target || to != a.To || when != a.If {
			step.Actions = slices.Clone(step.Actions)
			step.Actions[i].Target, step.Actions[i].To, step.Actions[i].If = target, to, when
		}
	}
}

// resolved returns the target with any "it" or "that row" replaced. If there is none, it returns the same pointer.
func (c *context) resolved(t *plan.Target) *plan.Target {
	switch {
	case t == nil:
		return nil
	case t.Earlier && t.Noun != "":
		return new(within(c.lastCalled(*t), t.Scope))
	case t.Earlier && c.it == nil:
		return t
	case t.Earlier:
		return new(within(*c.it, t.Scope))
	case t.Scope == nil:
		return t
	}
	inner := c.resolved(&t.Scope.Target)
	if inner == &t.Scope.Target {
		return t
	}
	changed := *t
	changed.Scope = &plan.Scope{Relation: t.Scope.Relation, Target: *inner}
	// "Its Stop button" is in the element's row or card, unless the element is one.
	if t.Scope.Target.Earlier && t.Scope.Target.Noun == "" && t.Scope.Relation == plan.In && (inner.Kind == "" || isControl(inner.Kind)) {
		changed.Scope.Relation = plan.Near
	}
	return &changed
}

// nameTheField makes "the field" in a check mean the one that the last action typed into. It does the same for
// "the dropdown" and "the checkbox".
func (c *context) nameTheField(step *plan.Step) {
	for i, a := range step.Actions {
		t := a.Target
		switch {
		case !isCheck(a):
			if c.used = nil; t != nil && t.Name != "" && oneOf(a.Verb, plan.Type, plan.Append, plan.Provide, plan.Select, plan.Tick, plan.Untick) {
				c.used = t
			}
		case c.used != nil && t != nil && !a.Check.Each && a.Check.Of != plan.OfCount && *t == plan.Target{Kind: t.Kind, Noun: t.Noun, Phrase: t.Phrase} &&
			oneOf(t.Kind, plan.KindField, plan.KindDropdown, plan.KindCheckbox) && oneOf(c.used.Kind, "", t.Kind):
			named := *c.used
			named.Kind, named.Noun = t.Kind, pick(named.Noun == "", t.Noun, named.Noun)
			step.Actions = slices.Clone(step.Actions)
			step.Actions[i].Target = &named
		}
	}
}

// lastCalled resolves "that row": it is the last row that a step named, or else the row that
// holds the last element named.
func (c *context) lastCalled(that plan.Target) plan.Target {
	for _, t := range slices.Backward(c.named) {
		if !t.Earlier && (t.Noun == that.Noun || t.Name == that.Noun && !t.Quoted) {
			return t
		}
	}
	t := plan.Target{Kind: that.Kind, Noun: that.Noun}
	switch {
	case that.Kind == "":
		t = plan.Target{Name: that.Noun}
	case oneOf(that.Kind, plan.KindRow, plan.KindItem) && c.it != nil && c.it.Scope == nil && !isControl(c.it.Kind):
		t.Name, t.Quoted = c.it.Name, c.it.Quoted
	}
	return t
}

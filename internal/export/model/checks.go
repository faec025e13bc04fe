package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// assertion returns the statement for a check, with its alternatives.
func (t *testBuilder) assertion(action plan.Action) Statement {
	if action.Check == nil {
		t.fail("it does not say what to check")
		return Statement{}
	}
	statement := t.reading(action)
	statement.Kind, statement.Value = Assert, t.read(action.Value, action.Password)
	if reader, _ := steps.ReaderOf(action.Check.Of); len(reader.Ops) > 0 {
		statement.Check.Op = cmp.Or(statement.Check.Op, reader.Ops[0])
	}
	if action.Check.TakesPicture() {
		statement.Value = t.read(t.baselines()+"/"+action.Value, false)
	}
	for _, other := range action.Or {
		statement.Or = append(statement.Or, t.assertion(other))
	}
	return statement
}

// reading returns a statement that says what a check reads, and of which elements.
func (t *testBuilder) reading(action plan.Action) Statement {
	statement := Statement{Check: new(*action.Check), Page: t.ensurePage(t.page).Name}
	recorded := action.Element
	if steps.Described(action) || len(action.Or) > 0 {
		recorded = nil
	}
	if recorded != nil || action.Target != nil {
		statement.Element = t.exposed(t.use(recorded, action.Target))
	}
	if name := action.About().Name; name != "" {
		statement.Args = []Text{t.text(name)}
	}
	if action.To != nil {
		statement.Other = t.exposed(t.use(nil, action.To))
	}
	for _, target := range action.Check.Ignoring {
		statement.Ignoring = append(statement.Ignoring, *t.exposed(t.use(nil, &target)))
	}
	statement.Check.Ignoring = nil
	return statement
}

func (t *testBuilder) remember(m move) Statement {
	var let Statement
	if let.Code = m.Reads(plan.OfOneTimeCode); let.Code {
		let.Value = t.text(m.Value)
	} else if m.Check == nil {
		let.Value = t.read(m.Value, t.passwords.variables[m.Variable])
	} else {
		let = t.reading(m.Action)
		let.Past = m.before != ""
	}
	_, inRow := t.scenario.Vars[m.Variable]
	if _, given := t.Vars[m.Variable]; m.If != nil && (inRow || given || t.parent.knows(m.Variable)) {
		t.variable(m.Variable) // It keeps that value when the step does not apply.
	}
	let.Kind, let.Variable, t.defined[m.Variable] = Let, t.identifier(m.Variable), true
	return let
}

// guard returns the condition of a move. Its element is found by the step's words and not by a recorded locator.
// Otherwise a changed id would look like an absent element, and the step would be skipped.
func (t *testBuilder) guard(m move) *Guard {
	guard := &Guard{Not: m.If.Not, Again: m.decided}
	switch {
	case guard.Again:
	case m.If.Claim != nil:
		guard.Claim = new(t.assertion(*m.If.Claim))
	default:
		target := m.If.Target
		if m.Element != nil && m.Target != nil && m.Target.String() == target.String() {
			// If the step gave part of a name, use the full name that grounding found.
			if full := m.Element.Fingerprint.Name; target.Name != "" && len(full) > len(target.Name) && strings.Contains(strings.ToLower(full), strings.ToLower(target.Name)) {
				target.Name, target.Phrase = full, ""
			}
		}
		guard.Element = *t.exposed(t.use(nil, &target))
	}
	return guard
}

// relative reports whether a check compares with an earlier value, as "the count went up by 1" does.
func relative(action plan.Action) bool {
	if action.Check == nil {
		return false
	}
	comparison, _ := steps.ComparisonOf(action.Check.Op)
	return comparison.Relative
}

// acts reports whether a move does something to the page. Answering a dialog counts as part of the action that opened
// it.
func (m move) acts() bool {
	return !slices.Contains([]plan.Verb{plan.Verify, plan.Remember, plan.Screenshot, plan.Wait, plan.Accept, plan.Dismiss}, m.Verb)
}

// addPastReads prepares each check that compares with an earlier value, such as "the count went up by 1". It inserts a
// move that reads the value into a variable just before the last action. For a check after an intent step, the last
// action is the whole intent. For a check inside one, it is the last move.
func (t *testBuilder) addPastReads(moves []move) []move {
	reads, lastUse := map[int][]move{}, map[string]int{}
	lastMove, lastWhole := -1, -1
	for i, m := range moves {
		if m.acts() {
			lastMove = i
		}
		if m.first && (m.ofIntent || m.acts()) {
			lastWhole = i
		}
		if m.Verb != plan.Verify || !relative(m.Action) {
			continue
		}
		at := lastWhole
		if m.ofIntent {
			at = lastMove
		}
		if t.step = m.step; at < 0 {
			t.fail("no action comes before it, so there is nothing to compare with")
		} else if moves[at].decided {
			t.fail("a comparison with the past is not supported after several actions that share a condition")
		}
		moves[i].before = t.pastName(m.Action, func(name string) bool { return lastUse[name] > at })
		lastUse[moves[i].before] = i
		read := move{step: m.step, on: m.on, before: moves[i].before}
		read.Action = plan.Action{Verb: plan.Remember, Target: m.Target, World: m.World, Variable: read.before, Grounding: m.Grounding}
		read.Check = &plan.Check{Of: m.Check.Of, Attribute: m.Check.Attribute, Each: m.Check.Each}
		reads[at] = append(reads[at], read)
	}
	var out []move
	for i, m := range moves {
		out = append(append(out, reads[i]...), m)
	}
	return out
}

// pastName names the variable for an earlier value, such as "row count before". The spaces keep it apart from a spec's
// own variables. A name is reused once it is no longer needed.
func (t *testBuilder) pastName(action plan.Action, needed func(string) bool) string {
	name := string(action.Check.Of) + " before"
	if target := action.Target; target != nil {
		name = t.passwords.redact(cmp.Or(plan.Expand(target.Name, partName), target.Noun, string(target.Kind))) + " " + name
	}
	return pick(needed, name)
}

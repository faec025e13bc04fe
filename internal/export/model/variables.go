package model

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
)

// text converts a template of the current step into a Text.
func (t *testBuilder) text(template string) Text { return t.read(template, false) }

// read converts a template into a Text. If it is a password, its literal text moves to an environment variable.
func (t *testBuilder) read(template string, password bool) Text {
	hint := cmp.Or(t.page, t.feature.Name) + "_password"
	var text Text
	for _, part := range plan.Parts(template) {
		switch {
		case part.Kind == plan.Secret:
			text = append(text, t.secret(part.Text))
		case part.Kind == plan.Variable && part.Text == nameSlot:
			text = append(text, Part{Variable: nameSlot})
		case part.Kind == plan.Variable:
			text = append(text, Part{Variable: t.variable(part.Text)})
		case password && !t.wrongPasswords[template]:
			text = append(text, t.store(part.Text, hint))
		default:
			text = append(text, t.literal(part.Text, hint)...)
		}
	}
	return text
}

// variable returns the test's name for a variable of the spec, defining it on first use.
func (t *testBuilder) variable(name string) string {
	if !t.defined[name] {
		t.define(name)
	}
	t.used[t.identifier(name)] = true
	return t.identifier(name)
}

func (t *testBuilder) define(name string) {
	if slices.Contains(t.defining, name) {
		t.fail("{%s} is defined in terms of itself", name)
		return
	}
	t.defining = append(t.defining, name)
	defer func() { t.defining, t.defined[name] = t.defining[:len(t.defining)-1], true }()

	let := Statement{Kind: Let, Variable: t.identifier(name)}
	template, inRow := t.scenario.Vars[name]
	given, isGiven := t.Vars[name]
	switch {
	case inRow:
		let.Value = t.read(template, t.passwords.variables[name])
	case t.parent.knows(name):
		t.test.Inherits = append(t.test.Inherits, let.Variable)
		if exported := t.parent.variable(name); !slices.Contains(t.parent.test.Exports, exported) {
			t.parent.test.Exports = append(t.parent.test.Exports, exported)
		}
		t.err = cmp.Or(t.err, t.parent.err)
		return
	case isGiven:
		let.Value = t.read(plan.Escape(given), t.passwords.variables[name])
	case uniqueSort(name) != "":
		let.Unique = uniqueSort(name)
	case isDay(name):
		let.Day = strings.TrimPrefix(name, plan.DatePrefix)
	default:
		t.fail("{%s} has no value: remember it in an earlier step, or pass --var %s=VALUE", name, name)
	}
	t.test.Data = append(t.test.Data, let)
}

func uniqueSort(name string) string {
	rest, ok := strings.CutPrefix(name, plan.UniquePrefix)
	if sort, _, _ := strings.Cut(rest, "."); ok && slices.Contains(plan.UniqueSorts, sort) {
		return sort
	}
	return ""
}

func isDay(name string) bool {
	_, ok := plan.Date(name, time.Time{})
	return ok
}

// canGive reports whether a variable has a value at this point of the test.
func (t *testBuilder) canGive(name string) bool {
	_, given := t.Vars[name]
	return given || name == nameSlot || t.knows(name) || uniqueSort(name) != "" || isDay(name)
}

// knows reports whether a test, or one that it starts from, gives a variable a value.
func (t *testBuilder) knows(name string) bool {
	if t == nil {
		return false
	}
	_, inRow := t.scenario.Vars[name]
	return inRow || t.defined[name] || t.parent.knows(name)
}

// identifier returns a variable's name in the code, which is the same in all the tests of a feature.
func (f *featureBuilder) identifier(name string) string {
	if f.identifiers[name] == "" {
		base := snake(name, "value")
		f.identifiers[name] = pick(func(candidate string) bool {
			return f.hasLocal(candidate) || f.ReservedLocal(candidate) || isObjectName(candidate)
		}, base, base+"_value", "the_"+base+"_value")
	}
	return f.identifiers[name]
}

// hasLocal reports whether a variable of the feature, or a flow, has a name.
func (f *featureBuilder) hasLocal(name string) bool {
	for _, other := range f.identifiers {
		if alike(other, name) {
			return true
		}
	}
	return slices.ContainsFunc(f.Suite.Flows, func(flow *Flow) bool { return alike(flow.Name, name) })
}

// dropUnused removes the variable from each Let whose value is never used. The Let stays, since reading can fail.
func (t *testBuilder) dropUnused() {
	for _, statements := range [][]Statement{t.test.Steps, t.test.Cleanup} {
		for i := range statements {
			if statements[i].Kind == Let && !t.used[statements[i].Variable] {
				statements[i].Variable = ""
			}
		}
	}
}

// constant expands a template whose value must be known at export.
func (t *testBuilder) constant(template string, depth int) string {
	return plan.Expand(template, func(part plan.Part) string {
		if inRow, ok := t.scenario.Vars[part.Text]; ok && part.Kind == plan.Variable && depth < len(t.scenario.Vars) {
			return t.constant(inRow, depth+1)
		}
		given, ok := t.Vars[part.Text]
		if !ok || part.Kind != plan.Variable {
			t.fail("%s is only known when the test runs, and is needed now", part.Text)
		}
		return given
	})
}

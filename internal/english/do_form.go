package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// fill reads the verbs that take a field or a form first: `Fill in Name with "Ann"`.
func (p *parser) fill(o commandWords) []plan.Action {
	ts := o.rest
	actions := firstOf(
		func() []plan.Action { return p.listedInAside(ts) },
		func() []plan.Action { return p.wholeForm(ts) },
		func() []plan.Action { return p.formWithPairs(ts) },
	)
	if len(actions) > 0 || o.verb == "complete" && !ts.mentions("with") {
		return actions
	}
	return firstOf(
		func() []plan.Action { return p.fieldWithValue(ts) },
		func() []plan.Action { return p.typeIn(o) },
		func() []plan.Action {
			return each(items(ts, "and"), func(field words) []plan.Action {
				if t := p.target(field); t != nil && (holdsValue(*t) || field.endsIn("field-name") || field.isQuotation()) {
					return actionOn(plan.Provide, t)
				}
				return nil
			})
		},
	)
}

// fieldSet reads words for many fields at once: "all the required fields", "the shipping details".
func fieldSet(ts words) (aim plan.Intent, ok bool) {
	scope, rest, _ := ts.opt("the").take("quantifier")
	rest = rest.opt("the").skip("possessive")
	for rest.has(0, "field-set") {
		set, after, _ := rest.take("field-set")
		if rest = after; aim.Only != plan.RequiredFields {
			aim.Only = plan.FieldSet(set)
		}
	}
	_, topic, ok := rest.takeEnd("data")
	many := !oneOf(rest.last().word, "field", "input") || scope == "each"
	// Without a word such as "all" or "required", "Additional information" is the name of one field.
	marked := scope == "each" || aim.Only != "" || rest.last().word == "fields" && len(topic) == 0
	return aim, ok && many && marked && rest.unquoted() && len(topic) <= 2 && !topic.holds("relation") && !topic.holds("join")
}

// wholeForm reads a form, or a set of its fields, that is to get generated values.
func (p *parser) wholeForm(ts words) []plan.Action {
	var except []plan.Target
	for cut := range ts.aroundWord("except", "excluding", "but") {
		for _, field := range pieces(cut.after.opt("for", "not"), "and") {
			t := p.target(field)
			if t == nil || startsVerb(field) && field[0].lower() && !field.endsIn("field-name") {
				return nil
			}
			except = append(except, *t)
		}
		ts = cut.before.optEnd(",")
		break
	}
	var values words
	for cut := range ts.aroundWord("with", "using") {
		ts, values = cut.before, cut.after
		break
	}
	a, aim, ok := p.formOf(ts.optEnd("correctly", "completely"))
	if !ok {
		return nil
	}
	aim.Except = except
	return p.fillWith(a, aim, values)
}

// formOf reads what is to be filled in.
func (p *parser) formOf(ts words) (a plan.Action, aim plan.Intent, ok bool) {
	a.Verb = plan.FillForm
	if ts.opt("the", "a").opt("whole", "entire").key() == "form" {
		return a, aim, true
	}
	for cut := range ts.aroundWord("in", "of", "on") {
		if _, isSet := fieldSet(cut.before); isSet && !cut.after.endsIn("data") {
			if scope, ok := p.place(ts[len(cut.before):]); ok && scope != nil && cut.after.opt("the").key() != "form" {
				a.Target = &scope.Target
			}
			ts = cut.before
			break
		}
	}
	if aim, ok = fieldSet(ts); ok {
		return a, aim, true
	}
	if d := describe(joined(wordsOf("some"), ts.opt("the").skip("possessive"))); d != nil && d.noun.endsIn("data") && ts.last().lower() && nounAtEnd(ts) == 0 {
		aim, _ = fieldSet(d.noun)
		aim.Fit = d.Fit
		return a, aim, true
	}
	a.Target = p.target(ts)
	return a, aim, a.Target != nil && (oneOf(a.Target.Kind, plan.KindForm, plan.KindSection, plan.KindDialog) || a.Target.Selector != "")
}

// fillWith completes a FillForm with any description of its values.
func (p *parser) fillWith(a plan.Action, aim plan.Intent, values words) []plan.Action {
	if len(values) > 0 {
		d := describe(joined(wordsOf("some"), values.opt("some", "the", "all")))
		if d == nil || !d.noun.endsIn("data") && !d.noun.endsIn("credentials") {
			return nil
		}
		if aim.Fit = d.Fit; d.noun.endsIn("credentials") {
			return p.ownField(d, values)
		}
	}
	if aim.Fit == plan.Wrong {
		aim.Fit = plan.Unfit
	}
	if aim.Only != "" || aim.Fit != plan.Fitting || len(aim.Except) > 0 {
		a.Intent = &aim
	}
	return one(a)
}

// formWithPairs reads `the form with Name "Ann", City: Leeds and Email = a@b.c`.
func (p *parser) formWithPairs(ts words) []plan.Action {
	for cut := range ts.aroundWord("with", ":") {
		var scope *plan.Scope
		if !oneOf(cut.before.opt("the").key(), "form", "following") {
			form := p.target(cut.before)
			if form == nil || !oneOf(form.Kind, plan.KindForm, plan.KindSection, plan.KindDialog) {
				continue
			}
			scope = inside(form)
		}
		var pairs []words
		for rest := cut.after.opt(":"); len(rest) > 0; {
			c := cuts(rest)[0]
			pairs, rest = append(pairs, rest[:c.at]), rest[c.next:]
		}
		return each(pairs, func(pair words) []plan.Action {
			actions := p.pair(pair)
			for i := range actions {
				actions[i].Target = new(within(*actions[i].Target, scope))
			}
			return actions
		})
	}
	return nil
}

func (p *parser) pair(ts words) []plan.Action {
	if len(ts) < 2 || ts[0].lower() && startsVerb(ts) && !ts.has(0, "field-name") {
		return nil
	}
	if ts[0].kind == quoted && oneOf(ts.at(1), "as", "for", "in", "into") && ts[2:].unquoted() {
		return p.entry(ts[:1], ts[2:])
	}
	for i := 1; i < len(ts)-1; i++ {
		if value, ok := ts[i:].dropPhrase(":", "=", "as", "is", "set to", "of"); ok {
			if actions := p.entry(value, ts[:i]); len(actions) > 0 && actions[0].Target != nil {
				return actions
			}
		}
	}
	if ts.last().kind != quoted {
		return nil
	}
	return p.entry(ts[len(ts)-1:], ts[:len(ts)-1])
}

func (p *parser) submit(o commandWords) []plan.Action {
	ts := o.rest
	if object := ts.opt("the", "this").key(); object == "form" || o.verb == "submit" && oneOf(object, "", "it") {
		return actionIf(true, plan.Submit, "")
	}
	if o.verb != "submit" {
		return nil
	}
	for cut := range ts.aroundWord("with") {
		if form := p.submit(commandWords{verb: o.verb, rest: cut.before}); len(form) > 0 && form[0].Verb == plan.Submit {
			filled := firstOf(func() []plan.Action { return p.wholeForm(ts) }, func() []plan.Action { return p.formWithPairs(ts) }, func() []plan.Action { return p.describedFields(cut.after, "enter") })
			return both(filled, form)
		}
	}
	if oneOf(ts.skip("article").key(), "empty form", "blank form", "form empty") {
		return actionIf(true, plan.Submit, "")
	}
	t := p.target(ts)
	if t != nil && t.Kind == "" && !t.Quoted && t.Selector == "" && ts.last().lower() {
		return nil // "Submit the order" is a goal
	}
	return actionOn(plan.Submit, t)
}

func (p *parser) upload(o commandWords) []plan.Action {
	ts := o.rest
	if files, ok := ts.skip("article").drop("file", "files", "image", "photo", "document", "picture"); ok {
		ts = files.opt("named", "called")
	}
	for cut := range ts.aroundWord("to", "into", "in", "as", "using", "via", "with", "through", "for", "on") {
		if paths, t := filePaths(cut.before), p.target(cut.after); paths != "" && t != nil {
			return one(plan.Action{Verb: plan.Upload, Value: paths, Target: t})
		}
	}
	if paths := filePaths(ts); paths != "" {
		return actionIf(true, plan.Upload, paths)
	}
	return p.refuse("it needs the path of a file")
}

// filePaths reads a list of files, and gives their paths on a line each.
func filePaths(ts words) string {
	var paths []string
	for _, item := range pieces(ts, "and") {
		item = item.opt("the").optEnd("file", "image")
		if len(item) != 1 || item[0].text == "" || item[0].kind != quoted && !strings.ContainsAny(item[0].text, "./{") {
			return ""
		}
		paths = append(paths, item[0].text)
	}
	return strings.Join(paths, "\n")
}

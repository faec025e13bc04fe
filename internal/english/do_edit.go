package english

import (
	"github.com/darn/darn/internal/plan"
)

func (p *parser) set(o commandWords) []plan.Action {
	ts := o.rest.optPhrase("the value of", "the value in", "the number of", "value of")
	if value, ok := withoutContent(ts).drop("to"); ok && o.verb == "change" {
		return p.enter(value, p.focusedOrIt(ts))
	}
	for from := range ts.aroundWord("from") {
		if len(from.after) > 2 && from.after.at(1) == "to" {
			return p.entry(from.after[2:], from.before)
		}
	}
	if ts.first().kind == quoted && ts.at(1) == "to" && ts.at(2) == "the" && ts.holds("noun") && !ts.holds("fit") && !ts.holds("stored") {
		return p.entry(ts[:1], ts[2:]) // Set "Ann" to the Name field
	}
	return firstOf(
		func() []plan.Action { return p.fieldAnd(ts, "to", "=") },
		func() []plan.Action { return p.fieldAnd(ts, pick(o.verb == "update", "with", ":"), ":") },
		func() []plan.Action { return p.eitherWayRound(ts.opt("in")) },
		func() []plan.Action { return p.setByValue(o, ts) },
	)
}

func (p *parser) setByValue(o commandWords, ts words) []plan.Action {
	if o.verb != "set" {
		return nil
	}
	if ts.first().kind == quoted && ts.at(1) != "to" {
		return p.valueThenField(ts)
	}
	return p.fieldThenValue(ts)
}

// focusedOrIt returns the previous clause's element for "…and change to X". Otherwise it
// returns nil, which means the focused field.
func (p *parser) focusedOrIt(ts words) *plan.Target {
	if ts.at(0) == "to" {
		return p.it()
	}
	return nil
}

// withoutContent takes "the text" or "its old value" off the front of the words.
func withoutContent(ts words) words {
	if rest, ok := ts.opt("the", "its").opt("existing", "current", "old").drop("text", "content", "contents", "value"); ok {
		return rest
	}
	return ts
}

// fieldOfContent reads the field in "the text of Title", or words that are only a field.
func fieldOfContent(ts words) words {
	if field, ok := withoutContent(ts).drop("of", "in", "from"); ok && len(field) < len(ts)-1 {
		return field
	}
	if len(ts) > 3 && ts.at(0) == "the" && ts[1].kind == plain && ts.at(2) == "in" && kindOf(ts.last().word) == plan.KindField && nounAtEnd(ts[:2]) == 0 {
		return ts[3:] // the query in the editor
	}
	return ts
}

func (p *parser) replace(o commandWords) []plan.Action {
	if value, ok := withoutContent(o.rest).drop("with"); ok && len(value) < len(o.rest)-1 {
		return p.enter(value, nil)
	}
	// In `Replace "old" with "new"` the first may be the field's text, of which only part should go.
	if o.rest.first().kind == quoted && o.rest.at(1) == "with" {
		return p.refuse("it is unclear whether this names a field or its text; say which field")
	}
	return p.fieldAnd(fieldOfContent(o.rest), "with")
}

func (p *parser) appendTo(o commandWords) []plan.Action {
	for i := 1; i <= len(o.rest); i++ {
		field, ok := o.rest[i:].dropPhrase("to the end of", "at the end of")
		if !ok && o.verb == "append" {
			field, ok = o.rest[i:].drop("to", "in", "into")
		}
		if !ok && (o.verb != "append" || len(field) > 0) {
			continue
		}
		t := p.target(field)
		if text, isValue := p.value(o.rest[:i]); isValue && (t != nil || !ok) {
			return one(plan.Action{Verb: plan.Append, Target: t, Value: text})
		}
	}
	return nil
}

func (p *parser) clear(o commandWords) []plan.Action {
	if len(o.rest) > 0 && (len(withoutContent(o.rest)) == 0 || o.rest.key() == "the field") {
		return actionIf(true, plan.Type, "")
	}
	if o.rest.endsIn("not-a-field") {
		return p.refuse("only a field can be cleared; for anything else, click what clears it")
	}
	return p.clearFields(fieldOfContent(o.rest))
}

// clearFields clears one field, or each of a list.
func (p *parser) clearFields(ts words) []plan.Action {
	ts = withSpacedCommas(ts).opt("both")
	list := items(ts, "and")
	if names := pieces(ts, "and"); len(list) == 1 && len(names) > 1 && ts.endsIn("field-name") && names[0].endsIn("field-name") {
		list = names
	}
	return each(list, func(field words) []plan.Action {
		if _, several := fieldSet(field); several || pluralNoun(field) && field.last().lower() {
			return p.refuse("it does not say which fields")
		}
		return actionOn(plan.Type, p.target(field))
	})
}

// leave reads "Leave Password empty".
func (p *parser) leave(o commandWords) []plan.Action {
	field, ok := o.rest.dropEnd("blank", "empty", "unfilled")
	if rest, first := o.rest.drop("blank", "empty"); first && !ok {
		field, ok = rest, true
	}
	if box, off := o.rest.dropEnd("unchecked", "unticked"); off {
		return ticking(plan.Untick)(p, commandWords{rest: box})
	}
	if _, several := fieldSet(field); ok && several {
		return actionIf(true, plan.Wait, "") // leaving all the fields empty takes no action
	}
	if !ok {
		return nil
	}
	return p.clearFields(field.optEnd("as"))
}

// use reads `Use the search box to find "mug"` and `Use "ann" as the username`.
func (p *parser) use(o commandWords) []plan.Action {
	for cut := range o.rest.aroundWord("to") {
		if value, ok := cut.after.dropPhrase("search for", "find", "look for", "look up"); ok {
			if box := p.target(cut.before); box != nil {
				return p.searchIn(value, box)
			}
		}
	}
	return firstOf(func() []plan.Action { return browserButton(o.rest) }, func() []plan.Action { return p.eitherWayRound(o.rest) })
}

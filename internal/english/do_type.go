package english

import (
	"github.com/darn/darn/internal/plan"
)

// entry makes the action that puts a value in a field, whether the value is given or described.
func (p *parser) entry(value, field words) []plan.Action {
	if field.has(0, "possessive") && field[0].lower() && len(field) > 1 {
		field = field[1:]
	}
	if field.ordinary() && (isPage(field) || field.endsIn("account") && field.mentions("existing", "an", "a")) {
		return nil
	}
	if list := items(field, "and"); len(list) > 1 && pluralNoun(field) {
		return each(list, func(item words) []plan.Action { return p.entry(value, item) })
	}
	if name := field.opt("the"); len(name) == 2 && name[0].text == "search" && name[1:].is("value-label") {
		field = wordsOf("the search box")
	}
	if aim, ok := fieldSet(field); ok {
		return p.fillWith(plan.Action{Verb: plan.FillForm}, aim, value)
	}
	t := p.target(field)
	if t == nil {
		return nil
	}
	// Several values are for a form, and not for one field: "valid details for the registration".
	if d := describe(value); d != nil && d.plainly && d.noun.endsIn("data") && !oneOf(d.noun.last().word, "input", "data") && !holdsValue(*t) {
		if oneOf(t.Kind, plan.KindForm, plan.KindSection, plan.KindDialog) {
			return p.fillWith(plan.Action{Verb: plan.FillForm, Target: t}, plan.Intent{}, value)
		}
		return p.fillWith(plan.Action{Verb: plan.FillForm}, plan.Intent{}, value)
	}
	return p.enter(value, t)
}

// enter is like entry, but takes the field as a target. A nil target means the focused field.
func (p *parser) enter(value words, t *plan.Target) []plan.Action {
	if len(value) == 0 {
		return nil
	}
	if example := value.aside(); value.unquoted() && len(example) > 0 && describe(value) != nil && isExample(example, value.asideText()) {
		if actions := p.enter(example, t); len(actions) > 0 {
			return actions
		}
	}
	if day, ok := dateValue(value); ok {
		return one(plan.Action{Verb: plan.Type, Target: t, Value: day})
	}
	if _, marked := markedValue(value); !marked {
		if d := describe(value); d != nil && d.suits(t) {
			return d.provide(t)
		}
		if name, ok := key(value, false); ok && value[0].lower() && oneOf(name, "Tab", "Enter", "Escape") {
			return one(plan.Action{Verb: plan.Press, Target: t, Value: name})
		}
	}
	text, ok := p.value(withoutLabel(value))
	if !ok {
		return nil
	}
	return one(plan.Action{Verb: plan.Type, Target: t, Value: text})
}

// withoutLabel reduces `a valid email "a@b.c"` and "the surname as Okafor" to the value. It is
// for steps that name the field elsewhere.
func withoutLabel(ts words) words {
	if _, marked := markedValue(ts); marked || len(ts) < 2 {
		return ts
	}
	if label := ts[:len(ts)-1].skipEnd("example").optEnd("as", ":", ",", "of"); ts.last().kind == quoted && isLabel(label) {
		return ts[len(ts)-1:]
	}
	if label := ts[1:].opt("as"); ts[0].kind == quoted && isLabel(label) {
		return ts[:1]
	}
	if label := ts[:len(ts)-1].opt("the"); label.is("value-label") && label[0].lower() && amountLike.MatchString(ts.last().text) {
		return ts[len(ts)-1:]
	}
	for cut := range ts.aroundWord("as") {
		if cut.word.lower() && cut.before.ordinary() && len(cut.before.opt("the")) <= 2 && (len(cut.after) == 1 || !cut.after[0].lower()) {
			return cut.after
		}
	}
	return ts
}

// isLabel reports whether words beside a quoted value only say what sort of value it is.
func isLabel(ts words) bool {
	return len(ts) > 0 && len(ts) <= 5 && ts.unquoted() && !ts.holds("relation") && !ts.holds("join") && !ts.holds("negation") && !ts.holds("finite") &&
		!ts.has(0, "pronoun") && !ts.holds("arrow") && !ts.holds("dash") && !ts.mentions("into", "to", "with", "or", "twice", "times")
}

// typeIn reads the verbs that take a value first: `Type "Ann" into Name`.
func (p *parser) typeIn(o commandWords) []plan.Action {
	ts := o.rest.opt("in")
	return firstOf(
		func() []plan.Action { return p.answerPrompt(ts) },
		func() []plan.Action { return p.appendTo(commandWords{rest: ts}) },
		func() []plan.Action { return p.valueThenField(ts) },
		func() []plan.Action { return p.eitherWayRound(ts) },
		func() []plan.Action { return p.fieldThenValue(o.rest) },
		func() []plan.Action { return p.describedFields(ts, o.verb) },
		func() []plan.Action { return p.fieldWithValue(ts) },
		func() []plan.Action { return p.atFocus(ts, o.verb) },
		func() []plan.Action { return p.fieldThenWord(ts) },
	)
}

func (p *parser) answerPrompt(ts words) []plan.Action {
	for cut := range ts.aroundWord("in", "into", "at") {
		rest, ok := cut.after.dropPhrase("the prompt")
		if rest = rest.opt("dialog", "box"); ok && len(rest.optPhrase("and accept", "and confirm").opt("it")) == 0 {
			text, ok := p.value(cut.before)
			return actionIf(ok, plan.Accept, text)
		}
	}
	return nil
}

func (p *parser) valueThenField(ts words) []plan.Action {
	// In `the following text in the Notes box: "Hi"` the value comes last.
	if end := len(ts) - 2; end > 2 && ts.at(end) == ":" && ts.last().kind == quoted {
		for cut := range ts[:end].aroundWord("in", "into") {
			if isLabel(cut.before) {
				return p.entry(ts[end+1:], cut.after)
			}
		}
	}
	for i := 1; i < len(ts)-1; i++ {
		if field, ok := ts[i:].dropPhrase("into", "in to", "onto"); ok {
			if actions := p.entry(ts[:i], field); len(actions) > 0 {
				return actions
			}
		}
	}
	for cut := range ts.aroundWord("in", "inside", "on", "to", "for", "under", "at") {
		if _, marked := markedValue(cut.before); !marked && !valueEndsAt(cut) {
			continue
		}
		// In "a wrong password for the account" the value names its own field.
		if d := describe(cut.before); d != nil && d.noun.endsIn("field-name") && (cut.after.endsIn("account") || kindOf(cut.after.last().word) == plan.KindForm) && !cut.after.mentions("existing") {
			return p.describedFields(cut.before, "enter")
		}
		if actions := p.entry(cut.before, cut.after); len(actions) > 0 {
			return actions
		}
	}
	return nil
}

// valueEndsAt reports whether an unquoted value ends at this preposition. In "Type Back to school in Title" it ends
// at "in", and not at "to".
func valueEndsAt(cut halves) bool {
	if oneOf(cut.word.word, "in", "inside") {
		return true
	}
	return !cut.after.mentions("in", "inside") && cut.word.word != "at" &&
		(len(cut.before) == 1 || cut.after.at(0) == "the" || nounAtEnd(cut.after) > 0 || describe(cut.before) != nil)
}

// eitherWayRound reads both `Enter "ann" as the username` and `Enter username as "ann"`.
func (p *parser) eitherWayRound(ts words) []plan.Action {
	for cut := range ts.aroundWord("as") {
		first, second := cut.before, cut.after
		_, firstMarked := markedValue(first)
		if _, isDay := dateValue(first); isDay {
			firstMarked = true
		}
		_, secondMarked := markedValue(second)
		var actions []plan.Action
		switch {
		case firstMarked && !secondMarked, !firstMarked && !secondMarked && isField(second) && !isField(first), first.isQuotation() && second.isQuotation() && !isField(wordsOf(first.key())) && isField(wordsOf(second.key())):
			actions = p.entry(first, second)
		case !firstMarked && (secondMarked || !isField(second) && (isField(first) || len(second) == 1 && len(first) <= 3 && first[0].word > "9")), first.isQuotation() && second.isQuotation() && isField(wordsOf(first.key())):
			actions = p.entry(second, bareField(first))
		default:
			p.noteReason("it is unclear which is the field and which the value")
		}
		if len(actions) > 0 {
			return actions
		}
	}
	return nil
}

func isField(ts words) bool {
	return ts.at(0) == "the" || ts.endsIn("field-name") || kindOf(ts.last().word) == plan.KindField
}

// bareField drops the adjectives in `a wrong password "x"`: with the value given, they are no part of the field's name.
func bareField(ts words) words {
	rest := ts.skip("article", "possessive")
	for len(rest) > 1 && rest.has(0, "fit") && rest[0].word != "new" && (rest[0].lower() || rest[1].lower()) {
		if _, after, _ := rest.take("fit"); len(after) > 0 {
			rest, ts = after, after
			continue
		}
		break
	}
	return ts
}

// fieldThenValue reads `Enter the password "secret"` and `Type into Name "Ann"`.
func (p *parser) fieldThenValue(ts words) []plan.Action {
	if end := len(ts) - 2; end > 0 && ts[end].kind == quoted && ts[:end].unquoted() && ts[end+1:].is("field-name") {
		ts = joined(ts[:end], ts[end+1:], ts[end:end+1]) // the start "May 3" date
	}
	if _, isValue := markedValue(ts.opt("in")); isValue || len(ts) < 2 || ts.last().kind != quoted && !isPlaceholder(ts.last().text) {
		return nil
	}
	field, placed := ts[:len(ts)-1].drop("in", "into")
	field = field.skipEnd("example").optEnd(":", "=", ",", "-")
	if rest := field.optEnd("text", "value"); placed && rest.last().word == "the" {
		field = rest[:len(rest)-1].optEnd(",", ":")
	}
	field = bareField(field)
	if len(field) == 0 || field.has(len(field)-1, "relation") || oneOf(field.last().word, "to", "as", "with") || field.mentions("into") || field.isQuotation() && !placed ||
		field[0].lower() && field.has(0, "describer") && !field.has(0, "article") && !field.has(0, "possessive") || field.endsIn("credentials") {
		return nil
	}
	if field.mentions("search") && field.endsIn("value-label") {
		field = wordsOf("the search box")
	}
	return p.entry(ts[len(ts)-1:], field)
}

// fieldThenWord reads "Enter email ann@shop.test" and "Enter age: 30".
func (p *parser) fieldThenWord(ts words) []plan.Action {
	if len(ts) < 2 {
		return nil
	}
	field, value := bareField(ts[:len(ts)-1]), ts[len(ts)-1:]
	if !field.endsIn("field-name") || len(trimArticle(field)) > 2 || value.is("field-name") || nounAtEnd(value) > 0 || value.is("data") || value.is("credentials") ||
		value[0].lower() && (value.is("fit") || value.is("content") || value.is("filler") || oneOf(value.key(), "format", "only", "length")) {
		return nil
	}
	return p.entry(value, field)
}

// atFocus reads a value with no field, which goes where the focus is.
func (p *parser) atFocus(ts words, verb string) []plan.Action {
	if !oneOf(verb, "type", "enter", "write", "input", "paste") || len(ts) == 0 {
		return nil
	}
	if _, marked := markedValue(ts); !marked {
		if end := len(ts) - 2; end > 0 && ts.at(end) == "and" && (startsVerb(ts[end+1:]) || ts.has(end+1, "purpose")) {
			return p.refuse("it is unclear where the value ends; put it in quotes")
		}
		_, isKey := key(ts, false)
		if verb != "type" && ts[0].lower() || ts.holds("field-name") || ts.mentions("in", "into", "as", "credentials", "details", "data") || isKey && len(ts.String()) > 1 {
			return p.refuse("it needs both a value and a field, or a value in quotes for the field that has the focus")
		}
	}
	text, ok := p.value(ts)
	return actionIf(ok, plan.Type, text)
}

// fieldWithValue reads `Name with "Ann"` and "Name: Ann".
func (p *parser) fieldWithValue(ts words) []plan.Action {
	return p.fieldAnd(ts, "with", ":", "=")
}

// fieldAnd reads a field, one of these words, and a value. A place may follow.
func (p *parser) fieldAnd(ts words, links ...string) []plan.Action {
	for cut := range ts.aroundWord(links...) {
		if actions := p.entry(cut.after, bareField(cut.before)); len(actions) > 0 {
			return actions
		}
		for end := 1; end < len(cut.after)-1; end++ {
			if actions := p.entryInPlace(cut.before, cut.after[:end], cut.after[end:]); len(actions) > 0 {
				return actions
			}
		}
	}
	return nil
}

// entryInPlace reads a field and a value that are followed by a place: `Name with "Ann" in the dialog`.
func (p *parser) entryInPlace(field, value, place words) []plan.Action {
	// After an unquoted value, only "in the…" is sure not to be more of it.
	_, n := relationAt(place, 0)
	if n == 0 || value.last().kind != quoted && place.unquoted() && (place.at(n) != "the" || nounAtEnd(place) == 0) {
		return nil
	}
	scope, ok := p.place(place)
	actions := p.entry(value, field)
	for i := range actions {
		ok = ok && (scope == nil || placeAction(&actions[i], *scope))
	}
	if !ok {
		return nil
	}
	return actions
}

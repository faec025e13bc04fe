package english

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var isoDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)

func (p *parser) choose(o commandWords) []plan.Action {
	ts := o.rest
	if files, ok := ts.opt("the").drop("file", "files"); ok && files.mentions("in", "for") {
		if actions := p.upload(commandWords{rest: files}); len(actions) > 0 {
			return actions
		}
	}
	if end := len(ts) - 2; end > 0 && oneOf(ts[end:].key(), "to upload", "for upload") {
		return p.upload(commandWords{rest: ts[:end]})
	}
	if rest, all := ts.drop("all"); all && oneOf(rest.opt("of").opt("the").at(0), "text", "content", "contents") {
		return p.refuse("typing replaces a field's text, so it need not be selected; for anything else, press Ctrl+A")
	}
	return firstOf(
		func() []plan.Action { return p.path(ts) },
		func() []plan.Action { return p.chooseAny(ts) },
		func() []plan.Action { return p.chooseFrom(ts) },
		func() []plan.Action { return p.chooseAlone(ts) },
	)
}

// chooseAny reads a choice that leaves the option to darn: "a country from the dropdown", "2 seats".
func (p *parser) chooseAny(ts words) []plan.Action {
	what, where := ts, words(nil)
	for cut := range ts.aroundWord("from", "in") {
		what, where = cut.before, cut.after
		break
	}
	if many, t := p.several(what); t != nil && (len(where) == 0 || where.mentions("available") || what.at(0) == "all") {
		if where.mentions("available") {
			t.Having = plan.Enabled
		} else if len(where) > 0 {
			many, t = p.several(ts)
		}
		if t == nil {
			return nil
		}
		return one(plan.Action{Verb: choosingVerb(*t), Target: t, Many: many})
	}
	if _, isDay := dateValue(what); isDay && len(where) > 0 {
		return p.entry(what, where)
	}
	if !isIndefinite(ts) && (!ts.has(0, "fit") || !ts[0].lower() || len(what) < 2) {
		return nil
	}
	return p.anyOption(what, where)
}

func (p *parser) anyOption(what, where words) []plan.Action {
	d, list := describe(what), p.target(where)
	if pluralNoun(where) && d != nil && d.noun.endsIn("data") || what.mentions("file") {
		return nil
	}
	isChooser := list != nil && (holdsValue(*list) || list.Kind == "" && list.Noun != "" || list.Quoted || !where.ordinary())
	switch {
	case d != nil && isChooser && list.Name == "" && nounAtEnd(d.noun) == 0:
		list.Name, list.Phrase = d.noun.String(), ""
		return p.chosenValue(d, what, list)
	case d != nil && d.Sort == plan.SortDate && !isChooser:
		return p.chosenValue(d, what, p.target(d.noun))
	case d != nil && isChooser:
		return p.chosenValue(d, what, list)
	case d != nil && len(where) == 0 && (nounAtEnd(d.noun) == 0 || d.noun.is("choice-name")) && !d.noun.endsIn("listed"):
		return p.chosenValue(d, what, p.target(d.noun))
	}
	t := p.oneOfMany(what)
	if t == nil || len(where) > 0 && list == nil || t.Noun == "option" && t.Name == "" && list == nil {
		return p.refuse("it does not say which one to choose")
	}
	return actionOn(choosingVerb(*t), new(within(*t, inside(list))))
}

// chosenValue selects the example in "a size (e.g. Large)". With no example, it leaves the choice to the runner.
func (p *parser) chosenValue(d *description, what words, t *plan.Target) []plan.Action {
	if t == nil {
		return nil
	}
	example := what.aside()
	if day, ok := dateValue(example); ok {
		return one(plan.Action{Verb: plan.Type, Target: t, Value: day})
	}
	if example.isQuotation() || len(example) > 0 && exampleOpening.MatchString(what.asideText()) && !example.mentions(",", "or") {
		return one(plan.Action{Verb: plan.Select, Target: t, Value: example.String()})
	}
	return d.provide(t)
}

func choosingVerb(t plan.Target) plan.Verb {
	if oneOf(t.Kind, plan.KindCheckbox, plan.KindRadio) {
		return plan.Tick
	}
	return plan.Click
}

func (p *parser) chooseFrom(ts words) []plan.Action {
	for cut := range ts.aroundWord("from", "in", "for", "as", "on", "under", "within", "to") {
		option, called := optionIn(cut.before)
		if len(option) == 0 || option.unquoted() && !isOption(option, cut, called) || cut.word.word == "to" && (!cut.after.isQuotation() || ts.has(len(cut.before)-1, "relation")) {
			continue
		}
		if oneOf(cut.word.word, "as", "to") && cut.after.isQuotation() && (option.unquoted() || cut.word.word == "to") {
			return p.options(cut.after, p.target(cut.before)) // Select Country as "Chad"
		}
		if cut.word.word == "as" && option.unquoted() && cut.after.unquoted() && cut.after.at(0) != "the" && isChoiceName(cut.before) && !isChoiceName(cut.after) {
			return p.options(cut.after, p.target(cut.before))
		}
		if _, named := pageName(cut.after); named && cut.after.last().lower() {
			return p.chooseAlone(cut.before)
		}
		if actions := p.options(option, p.target(cut.after)); len(actions) > 0 {
			return actions
		}
	}
	return nil
}

func isChoiceName(ts words) bool {
	return ts.endsIn("field-name") || ts.endsIn("choice-name") || nounAtEnd(ts) > 0
}

// optionIn reduces `the "Red" option` to the option's text. called is true if the word "option" or "value" was there.
func optionIn(ts words) (option words, called bool) {
	option, before := ts.opt("the").drop("option", "value")
	option, after := option.dropEnd("option", "value")
	if len(option) > 1 && option.last().kind == quoted && isLabel(option[:len(option)-1]) && nounAtEnd(option[:len(option)-1]) == 0 {
		option = option[len(option)-1:] // the country "Chad"
	}
	if len(option) == 2 && option[0].kind == quoted && canHint(option[1:]) && nounAtEnd(option) == 0 && !option.endsIn("listed") && ts.at(0) != "the" {
		option = option[:1] // "Admin" role
	}
	return option, before || after
}

// isOption reports whether unquoted words before a preposition are an option's text.
func isOption(option words, cut halves, called bool) bool {
	switch {
	case cut.word.word != "from" && cut.after.mentions("from"): // in "Select Made in Italy from Origin", the option ends at "from"
		return false
	case cut.before.at(0) == "the" && !called && !option[0].capitalised() && cut.word.word != "as" && (!cut.after.isQuotation() || cut.word.word != "to"):
		return false
	case ordinal(option.at(0)) != 0 && !option[0].capitalised():
		return false
	}
	return !oneOf(kindOf(option.last().word), plan.KindCheckbox, plan.KindButton, plan.KindRadio)
}

func (p *parser) options(list words, t *plan.Target) []plan.Action {
	if t == nil {
		return nil
	}
	choose := func(option words) []plan.Action {
		// "Select country from the Country dropdown" names no option.
		if d := describe(option); d != nil && option[0].lower() && (d.noun.endsIn("field-name") || d.plainly) || option.ordinary() && option.is("choice-name") {
			return actionOn(plan.Provide, t)
		}
		text, ok := p.value(option)
		if !ok || option[0].lower() && isGeneric(option) && (t.Name == "" || t.Kind == plan.KindList) {
			return nil
		}
		if isoDate.MatchString(text) && (t.Noun == "picker" || t.Kind == plan.KindField) {
			return one(plan.Action{Verb: plan.Type, Target: t, Value: text})
		}
		return one(plan.Action{Verb: plan.Select, Target: t, Value: text})
	}
	if either := alternatives(list); either != nil {
		return anyOf(each(either, choose))
	}
	return each(items(list, "and"), choose)
}

// chooseAlone reads a choice that names no dropdown.
func (p *parser) chooseAlone(ts words) []plan.Action {
	t := p.target(ts)
	switch end := len(ts) - 1; {
	case t == nil && end > 0 && ts[end].kind == quoted && ts[0].proper() && isLabel(ts[:end]):
		return p.options(ts[end:], p.target(ts[:end])) // Select Country "Chad"
	case t == nil || t.Kind == "" && ts.is("noun") && ts[0].lower() || isIndefinite(ts) || ts.holds("arrow"):
		return nil
	case ts.ordinary() && (ts.opt("the").is("field-name") || ts.endsIn("choice-name") && len(ts) <= 2 && !ts.holds("fit")):
		return actionOn(plan.Provide, t)
	case ts.at(0) == "the" && isGeneric(ts) && t.Kind == "", isSomeItem(*t):
		return p.refuse("it does not say which one; put its name in quotes, or say the first")
	case ts[0].lower() && ts.ordinary() && t.Kind == "" && t.Scope == nil && (t.Noun == "file" || ts.has(0, "fit") && len(ts) > 1 && ts.at(0) != "new" || isGeneric(ts) || ts.has(0, "several") || len(ts) > 1 && (singular(ts.last().word) != "" || ts.holds("field-name"))):
		return p.refuse("it does not say which to choose; put the option in quotes")
	case ts.isQuotation() && t.Selector == "", ts.unquoted() && len(trimArticle(ts)) == len(ts) && t.Scope == nil && !isControl(t.Kind) && t.Ordinal == 0:
		return actionIf(true, plan.Select, ts.String())
	case oneOf(t.Noun, "option", "choice") && t.Name != "" && t.Ordinal == 0 && t.Scope == nil:
		return actionIf(true, plan.Select, t.Name)
	case t.Quoted && t.Kind == "" && t.Scope == nil && t.Ordinal == 0 && t.Hint == "" && ts.at(0) == "the" && inClass("choice-name", t.Noun) && !inClass("noun", t.Noun):
		return actionIf(true, plan.Select, t.Name) // Choose the role "Editor"
	case t.Quoted && t.Kind == "" && t.Scope == nil && !ts.has(0, "article") && t.Ordinal == 0 && t.Side == "" && !inClass("noun", t.Noun) && !inClass("listed", t.Noun):
		return actionIf(true, plan.Select, t.Name) // Select size "Large"
	}
	return actionOn(choosingVerb(*t), t)
}

func ticking(verb plan.Verb) frame {
	return func(p *parser, o commandWords) []plan.Action {
		actions := p.toEach(verb, o.rest.opt("on"))
		for _, a := range actions {
			*a.Target = tickable(*a.Target)
		}
		return actions
	}
}

// tickable makes the noun "box" mean a checkbox. Elsewhere it means a text field.
func tickable(t plan.Target) plan.Target {
	if t.Noun == "box" {
		t.Kind = plan.KindCheckbox
	}
	return t
}

// turn reads "Switch Dark mode on".
func (p *parser) turn(o commandWords) []plan.Action {
	box, ok := o.rest.dropEnd("on", "off")
	if !ok {
		return nil
	}
	return p.setBox(box.optEnd("to"), o.rest.last().word == "on")
}

func (p *parser) setBox(ts words, on bool) []plan.Action {
	if on {
		return ticking(plan.Tick)(p, commandWords{rest: ts})
	}
	return ticking(plan.Untick)(p, commandWords{rest: ts})
}

// mark reads `Mark "Buy milk" as done` and "Mark each message read".
func (p *parser) mark(o commandWords) []plan.Action {
	if len(o.rest) < 2 {
		return nil
	}
	thing, how := o.rest[:len(o.rest)-1].optEnd("as"), o.rest.last().word
	switch {
	case oneOf(how, "checked", "ticked", "unchecked", "unticked"):
		return p.setBox(thing, oneOf(how, "checked", "ticked"))
	case oneOf(how, "done", "complete", "completed", "finished") && thing.isQuotation():
		return p.setBox(thing, true)
	case kindOf(how) == plan.KindCheckbox:
		return p.setBox(o.rest, true)
	case !o.rest.last().lower() || len(thing) == len(o.rest)-1 && !oneOf(how, "read", "unread", "done", "complete"):
		return nil
	}
	if thing.at(0) == "the" && len(thing) == 2 && thing.ordinary() {
		thing = nil // it means the one that is open or selected
	}
	return p.achieve(plan.Intent{Goal: plan.Use, Way: "mark as " + how}, thing)
}

// checkBox reads "Check X" as ticking, where the words are no claim.
func (p *parser) checkBox(o commandWords) []plan.Action {
	ts := o.rest
	actions := ticking(plan.Tick)(p, o)
	if len(actions) == 0 {
		return nil
	}
	t := actions[0].Target
	if box := oneOf(t.Kind, plan.KindCheckbox, plan.KindRadio); box && (t.Scope == nil || !soundsLikeClaim(ts)) && ts.at(0) != "that" {
		return actions
	}
	if soundsLikeClaim(ts) || actions[0].Many != 0 || (t.Quoted || ts.has(0, "article")) && !oneOf(t.Kind, "", plan.KindOption, plan.KindItem, plan.KindRow) {
		return nil
	}
	return actions
}

// isAbstract reports whether the words end in something to examine, as in
// "Check the validation", and not a box to tick.
func isAbstract(ts words) bool {
	word := ts.last().word
	ending := slices.ContainsFunc([]string{"ness", "ality", "ility", "ance", "ation", "iour", "ior"}, func(suffix string) bool { return strings.HasSuffix(word, suffix) })
	place := slices.ContainsFunc([]class{"collection", "page-name", "tool", "style", "graphic", "fault"}, ts.endsIn) || oneOf(word, "database", "console", "logs", "log")
	return ts.ordinary() && (ending || place)
}

// soundsLikeClaim reports whether the words after "check" are more likely something to verify
// than a checkbox's label.
func soundsLikeClaim(ts words) bool {
	said, _, _ := ts.takeEnd("complement")
	aboutPage := said != "" || slices.ContainsFunc([]class{"page", "home", "page-reading", "quality", "content", "figure"}, ts.endsIn) || pluralNoun(ts) || isAbstract(ts)
	unlikeLabel := slices.ContainsFunc(ts, func(t token) bool {
		return !t.proper() && oneOf(t.word, "that", "if", "whether", "can", "works", "work", "working", "logged", "signed", "loads", "loaded", "looks", "correct", "properly")
	})
	return ts.uses("finite") && ts.at(0) != "i" || unlikeLabel || oneOf(ts.at(0), "for", "out", "no") && ts[0].lower() || ts.last().lower() && aboutPage && ts.at(0) != "i" || ts.uses("quality") || ts.at(0) == "the" && ts.ordinary() && ts.mentions("of") && !ts.mentions("terms")
}

// agree reads "Accept the terms and conditions".
func (p *parser) agree(o commandWords) []plan.Action {
	if !o.rest.mentions("terms", "policy", "agreement") || o.rest.mentions("cookie") {
		return nil
	}
	if t := p.target(o.rest); t != nil && t.Kind != plan.KindButton {
		return actionOn(plan.Tick, new(tickable(*t)))
	}
	return nil
}

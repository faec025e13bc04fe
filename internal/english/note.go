package english

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// arrowed reads a note whose parts have arrows between them: `sidebar > users > add`, `save -> "Saved" toast`.
func (p *parser) arrowed(ts words) reading {
	parts := betweenArrows(ts)
	if len(parts) < 2 || !parts[0].unquoted() && len(parts[0]) > 1 && !startsVerb(imperative(parts[0])) && nounAtEnd(parts[0]) == 0 || hasCommand(imperative(ts), "verify") {
		return reading{}
	}
	if len(parts) == 2 && isField(parts[0].opt("the")) && !startsVerb(parts[0]) && !soundsLikeResult(parts[1]) || len(parts) == 2 && (kindOf(parts[0].last().word) == plan.KindDropdown || parts[0][0].lower() && (parts[0].is("choice-name") || len(parts[1]) == 1 && startsWithFigure(parts[1][0]))) && !startsVerb(parts[0]) {
		return weigh(p.entry(parts[1], parts[0]), certain) // name -> Ann
	}
	return weigh(p.arrowParts(parts, p.firstPart), certain)
}

// arrowParts reads the parts between arrows. first reads the first part, and each later one
// depends on the action before it.
func (p *parser) arrowParts(parts []words, first func(words) []plan.Action) []plan.Action {
	if len(parts) < 2 {
		return nil
	}
	if region := parts[0].opt("the"); region.is("noun") && oneOf(kindOf(region.key()), plan.KindSidebar, plan.KindNav, plan.KindHeader, plan.KindFooter) {
		parts, first = append([]words{joined(parts[1], wordsOf("in the"), region)}, parts[2:]...), p.pathPart
	}
	actions := first(parts[0])
	for _, part := range parts[1:] {
		if len(actions) > 0 {
			actions = both(actions, p.laterPart(part, actions[len(actions)-1]))
		}
	}
	return actions
}

func betweenArrows(ts words) []words {
	for cut := range ts.around("arrow") {
		return append([]words{cut.before}, betweenArrows(cut.after)...)
	}
	return []words{ts}
}

// firstPart reads what stands before the first arrow: something to do, or the name of something to click.
func (p *parser) firstPart(ts words) []plan.Action {
	takesObject := len(ts) > 1 && (ts[0].lower() || !ts[1].proper() || ts.has(0, "strong") || hasCommand(ts, "go", "open", "choose"))
	if startsVerb(imperative(ts)) && (takesObject || hasCommand(ts, "reload", "log-out", "submit")) || ts.uses("finite") {
		return p.step(ts).actions
	}
	return p.pathPart(ts)
}

// laterPart reads what follows an arrow, which may also be a result.
func (p *parser) laterPart(ts words, last plan.Action) []plan.Action {
	// onTheWay is true while the note is still navigating through menus and pages. Only then is a name something to
	// click. After typing or submitting, it is a result to check.
	onTheWay := oneOf(last.Verb, plan.Click, plan.GoTo, plan.Open, plan.Hover, plan.Select, plan.Tick, plan.RightClick) && (last.Target == nil || !inClass("sending", strings.ToLower(last.Target.Name)))
	isPlace := len(ts) <= 3 && ts.last().text == "page" && !ts.has(0, "strong") && !hasCommand(ts, "go", "open", "reload") && !oneOf(ts.at(0), "next", "previous") && !onTheWay
	acts := startsVerb(ts) && !readsAsClaim(ts) && !isPlace
	switch {
	case acts && (!onTheWay && (len(ts) > 1 || ts[0].lower()) || hasCommand(ts, "verify", "log-in", "search", "set", "choose", "sort", "filter", "reload", "untick", "wait", "press") && len(ts) > 1 && ts[0].lower() || ts.key() == "confirm"):
		return p.step(ts).actions
	case !acts && (!onTheWay || soundsLikeResult(ts)):
		return p.verify(commandWords{verb: "expect", rest: ts})
	}
	return p.pathPart(ts)
}

// soundsLikeResult tells "3 rows" and `error "Too short"` from the name of something to click.
func soundsLikeResult(ts words) bool {
	_, isCount := quantityIn(ts)
	said, _, _ := ts.takeEnd("complement")
	return isSentence(ts) || hasVerb(ts) || isCount || ts.uses("negation") || ts.uses("modal") && !ts.mentions("to") || oneOf(ts.at(0), "only", "still", "no") && ts[0].lower() ||
		ts.uses("text-label") && (len(ts) > 1 || ts.is("fault")) || ts.last().lower() && len(ts) > 1 && (said != "" || ts.endsIn("state") || ts.endsIn("predicate") && !ts.endsIn("noun") || ts.endsIn("transient"))
}

// keyAlone reads a key that is a whole note: "enter", "F5".
func keyAlone(ts words) []plan.Action {
	name, ok := key(ts, false)
	if name == "F5" {
		return actionIf(true, plan.Reload, "")
	}
	return actionIf(ok && ts.unquoted() && oneOf(name, "Enter", "Escape", "Tab"), plan.Press, name)
}

// fieldNote reads a field and its value with no verb: `title "Hello"`, "name = Ann".
func (p *parser) fieldNote(ts words) []plan.Action {
	at := slices.IndexFunc(ts, func(t token) bool { return oneOf(t.word, ":", "=") })
	field, value := ts[:len(ts)-1], ts[len(ts)-1:]
	if at > 0 {
		field, value = ts[:at], ts[at+1:]
	}
	if at < 0 && p.listing && len(ts) > 2 && isTitle(ts[1:]) {
		field, value = ts[:1], ts[1:]
	}
	if len(value) == 0 || !mayNameField(field) {
		return nil
	}
	named := isField(field) || field.endsIn("choice-name") || field.is("user-label") || field.is("password-label")
	// Without ":" or "=", two words may be a check, such as "password required", so more evidence is needed.
	plainly := at > 0 && (named || ts.at(at) == "=" && !field.endsIn("figure") && nounAtEnd(field) == 0) || named && value.isQuotation() ||
		(field.is("user-label") || field.is("password-label")) && field[0].lower() && len(value[0].tags) == 0 || field.is("user-label") && value.key() == "admin"
	// In a list of fields, each is a word and its value: "name Ann Lee, city Leeds".
	listed := p.listing && len(field) == 1 && field[0].lower() && !startsVerb(field) && (named || len(field[0].tags) == 0) && (!value[0].lower() || len(value[0].tags) == 0 || named && value.is("person"))
	if !plainly && !listed {
		return nil
	}
	if field.is("password-label") {
		field = wordsOf("password")
	} else if field.key() == "user" {
		field = wordsOf("username")
	}
	return p.entry(value, field)
}

// isSentence reports whether the words are one quotation that ends like a sentence, and so is a
// message and not a label.
func isSentence(ts words) bool {
	text := ts.first().text
	return ts.isQuotation() && strings.Contains(text, " ") && strings.ContainsAny(text[len(text)-1:], ".!") && !strings.HasSuffix(text, "..")
}

// mayNameField reports whether the first words of a note can be a field's name. They cannot be a verb, an ordinal, or
// a property of the page such as "URL".
func mayNameField(field words) bool {
	if len(field) == 0 || !isShort(field) && !field.isQuotation() || field.has(0, "strong") || field.holds("text-label") {
		return false
	}
	return (ordinal(field.at(0)) == 0 || field.at(1) == "name") && (pageReading(field) == nil || field.key() == "title")
}

package english

import (
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/plan"
)

// verify reads the verbs that introduce a claim.
func (p *parser) verify(o commandWords) []plan.Action {
	ts, marked := o.rest.drop("that", "if", "whether")
	if rest, colon := ts.drop(":", "-", "–", "->", "→"); colon && len(rest) > 0 {
		ts = slices.Clone(rest)
		ts[0].initial = len(ts[0].tags) > 0 && (hasVerb(rest) || rest.has(0, "article")) // a sentence of its own starts here
	}
	ts = ts.opt(":", ",")
	if ts.has(0, "caption") && ts.at(1) == ":" && o.verb == "expected" {
		return nil
	}
	// In "Check in is disabled" the first two words are a name.
	if len(ts) == 0 || oneOf(ts.at(0), "that", "if", "whether", ":", ",") || oneOf(ts.at(0), "in", "out") && ts.has(1, "finite") {
		return nil
	}
	if o.verb == "confirm" && !marked && ts.opt("the").has(0, "password-label") && !ts.uses("finite") {
		return nil
	}
	if r := p.claim(ts); r.ok() {
		return r.actions
	}
	var actions []plan.Action
	if !marked || strings.HasPrefix(o.verb, "expected") {
		actions = p.verifyNoun(o, ts)
	}
	// "Check X" may be a tick, and "Confirm X" a click.
	if len(actions) == 0 && (marked || !oneOf(o.verb, "check", "confirm", "test", "review", "inspect", "note") || hasVerb(ts) || ts.uses("negation") || o.rest.at(0) == ":") {
		return p.statement(ts).actions
	}
	return actions
}

// verifyNoun reads what follows "verify" when it has no verb: "Verify the error message", `Check for "Saved"`.
func (p *parser) verifyNoun(o commandWords, ts words) []plan.Action {
	for cut := range ts.aroundWord("for") {
		if o.verb == "check" && isPage(cut.before) {
			return p.seen(cut.after, false)
		}
	}
	if actions := p.nominal(ts); len(actions) > 0 {
		return actions
	}
	ts, searched := ts.drop("for")
	if ts.uses("finite") || ts.mentions("=") || !searched && !namesWhatToSee(o.verb, ts) {
		return nil
	}
	return p.seen(ts, false)
}

// namesWhatToSee reports whether words with no predicate are clearly something to look for. "Check X" may be a tick.
func namesWhatToSee(verb string, ts words) bool {
	_, isCount := quantityIn(ts)
	head := ts[:countedNoun(ts)+1]
	kind := kindOf(head[len(head)-nounAtEnd(head):].key())
	switch {
	case oneOf(verb, "test", "review", "inspect"), ts.mentions("with", "by") && verb == "confirm":
		return false
	case oneOf(verb, "check", "confirm", "note"):
		shown := pluralNoun(head) && !oneOf(singular(head.last().word), "checkbox", "box", "option") || oneOf(kind, plan.KindMessage, plan.KindHeading, plan.KindImage) || head.endsIn("page")
		return shown && head.last().lower() || head.has(0, "text-label") && !ts.unquoted()
	}
	return !ts.unquoted() || isCount || kind != "" || pluralNoun(head) || head.endsIn("page") || head.endsIn("graphic") || head.endsIn("page-name") || ts.at(0) == "no" ||
		oneOf(verb, "expect", "see", "observe") && (ts[0].capitalised() || verb != "expect")
}

// nominal reads a claim in the form of a noun phrase: "the presence of the logo",
// "redirection to /cart", "successful login".
func (p *parser) nominal(ts words) []plan.Action {
	ts = ts.opt("for").opt("the")
	if quality, rest, ok := ts.take("quality"); ok && rest.at(0) == "of" {
		things := rest[1:]
		if things.ordinary() && !things.has(0, "article") {
			things = joined(wordsOf("the"), things)
		}
		return p.seen(things, quality == "disappear")
	}
	if quality, things, ok := ts.takeEnd("quality"); ok && len(things) > 0 && ts.last().lower() {
		return p.seen(joined(wordsOf(pick(things.unquoted(), "the", "")), things), quality == "disappear")
	}
	if where, ok := ts.opt("successful").drop("redirection", "redirect", "navigation"); ok && (len(where) == 0 && ts.last().word != "navigation" || where.at(0) == "to") {
		return p.claim(joined(wordsOf("the user is redirected"), where)).actions
	}
	if event, ok := ts.opt("a").drop("successful"); ok && event.ordinary() {
		return p.claim(joined(event, wordsOf("is successful"))).actions
	}
	// `Verify the title "Home"` and `Verify the total as "5"` leave out "is".
	if subject := ts[:max(0, len(ts)-1)]; ts.last().kind == quoted && (subject.last().word == "as" || subject.is("page-reading")) {
		return p.claim(joined(wordsOf("the"), subject.optEnd("as"), wordsOf("is"), ts[len(ts)-1:])).actions
	}
	return nil
}

// locate reads "Find the Contact link" as a check that it is visible. A later "it" then means that link.
func (p *parser) locate(o commandWords) []plan.Action {
	if place := o.rest.opt("the").optEnd("empty"); o.rest.last().word == "empty" && place.is("collection") {
		return one(findEmpty(place.String()))
	}
	if o.rest.uses("finite") && !o.rest.mentions("that", "which") {
		return nil
	}
	if t := p.target(o.rest); t != nil && t.Kind != "" && t.Kind != plan.KindMessage && !isIndefinite(o.rest) {
		return one(stateCheck(*t, plan.Visible, false))
	}
	return p.seen(o.rest, false)
}

func (p *parser) remember(o commandWords) []plan.Action {
	for i := 1; i < len(o.rest)-1; i++ {
		name, ok := o.rest[i:].dropPhrase("as", "in the variable", "in a variable", "in variable", "into", "and save it as", "and store it as")
		if !ok && o.verb == "store" && i == len(o.rest)-2 && len(withoutContent(o.rest)) < len(o.rest) {
			name, ok = o.rest[i:].drop("in")
		}
		variable := variableIn(name.optPhrase("the variable", "a variable", "variable"))
		if !ok || variable == "" {
			continue
		}
		if a := p.rememberAs(o.verb, o.rest[:i], variable); len(a) > 0 {
			return a
		}
	}
	if oneOf(o.verb, "save", "keep", "store") || !o.rest.has(0, "article") && o.verb != "get" && o.verb != "remember" || o.rest.mentions("as") {
		return nil
	}
	list := pieces(o.rest.optPhrase("the current"), "and")
	if len(list) > 1 && !slices.ContainsFunc(list, func(item words) bool { return !item.endsIn("figure") && !item.endsIn("content") }) {
		return each(list, p.rememberUnnamed)
	}
	return p.rememberUnnamed(o.rest)
}

// rememberAs builds the action that stores what the words name in a variable.
func (p *parser) rememberAs(verb string, ts words, variable string) []plan.Action {
	s := p.subject(ts)
	if text, ok := markedValue(ts); ok && oneOf(verb, "remember", "store") && (s == nil || s.plain) {
		return one(plan.Action{Verb: plan.Remember, Value: text, Variable: variable})
	}
	// "Save the file as notes.txt" asks the app to save, not the test.
	byApp := ts.at(0) != "the" || oneOf(ts.last().word, "file", "document", "page", "form", "draft") || variable == "draft"
	if s == nil || s.each || s.plain && (verb == "keep" || verb == "save" && byApp) || !oneOf(s.of, plan.OfText, plan.OfValue, plan.OfURL, plan.OfTitle, plan.OfAttribute, plan.OfCount, plan.OfNumber) {
		return nil
	}
	return one(plan.Action{Verb: plan.Remember, Target: s.target, Variable: variable, Check: &plan.Check{Of: s.of, Attribute: s.attribute}})
}

// rememberUnnamed stores a value that the step gives no variable for, so that the run reports it. The variable is
// named after the step's words: "Note the order total" gives order_total.
func (p *parser) rememberUnnamed(ts words) []plan.Action {
	ts = ts.skipEnd("located").optEnd("currently")
	if isIndefinite(ts) || ts.has(0, "complement") || ts.mentions("without", "and") || ts.endsIn("elsewhere") && ts.ordinary() || ts.holds("fault") || ts.last().kind == quoted && !ts.holds("relation") ||
		ts.holds("text-label") && ts.at(0) != "the" && ts.last().word != "text" {
		return nil
	}
	head := ts.opt("the").optPhrase("text of", "value of", "value for").opt("the")
	if !head.beginsWith([]string{"number", "of"}) && len(head) > 0 {
		head = head[:countedNoun(head)+1]
	}
	parts := strings.FieldsFunc(head.key(), func(r rune) bool { return !unicode.IsLetter(r) })
	return p.rememberAs("note", ts, strings.Join(parts[:min(len(parts), 4)], "_")+pick(len(parts) == 0, "value", ""))
}

// count reads "Count the rows of the table".
func (p *parser) count(o commandWords) []plan.Action {
	things := o.rest.optPhrase("the number of", "how many", "all").opt("the")
	if things.mentions("=") {
		return nil
	}
	for cut := range things.aroundWord("as") {
		return p.rememberAs("note", joined(wordsOf("the number of"), cut.before), variableIn(cut.after))
	}
	return p.rememberUnnamed(joined(wordsOf("the number of"), things.skipEnd("located").optEnd("there").optEnd("are")))
}

// question reads "What is the total?" and "How many rows are there?". The answer is remembered, and reported.
func (p *parser) question(ts words) []plan.Action {
	if things, ok := ts.dropPhrase("how many"); ok {
		for cut := range things.aroundWord("does", "do") {
			if owner, ok := cut.after.dropEnd("have", "contain", "show", "list"); ok {
				return p.count(commandWords{rest: joined(cut.before, wordsOf("in"), owner)})
			}
		}
		for cut := range things.aroundWord("are") {
			return p.count(commandWords{rest: joined(cut.before, cut.after.opt("there").skip("located"))})
		}
		return p.count(commandWords{rest: things})
	}
	if thing, ok := ts.dropPhrase("what is", "what's", "what are", "how much is"); ok {
		return p.rememberUnnamed(thing)
	}
	return nil
}

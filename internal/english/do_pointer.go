package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// elementFrame returns the frame for a verb that only takes elements, such as "double-click".
func elementFrame(verb plan.Verb) frame {
	return func(p *parser, o commandWords) []plan.Action { return p.toEach(verb, o.rest.opt("on")) }
}

func (p *parser) click(o commandWords) []plan.Action {
	ts := o.rest.optPhrase("/ tap", "or tap", "/ click", "or click", "/ press", "or press")
	if len(ts) > 1 && oneOf(ts[0].word, "on", "at", "in", "into", "inside", "onto", "upon", "to", "over", "n") {
		// "Click In stock" and "Click On hold" keep their first word.
		if !ts[0].proper() || !ts[1].lower() || ts.has(1, "article") {
			ts = ts[1:]
		}
	}
	if len(ts) == 0 || oneOf(ts[0].word, "on", "outside", "away", "and", "anywhere", "elsewhere", "through", "around") && !ts[0].proper() {
		return nil
	}
	return firstOf(
		func() []plan.Action { return browserButton(ts) },
		func() []plan.Action { return answerNative(ts) },
		func() []plan.Action { return p.path(ts) },
		func() []plan.Action { return p.asAnswer(ts) },
		func() []plan.Action { return p.toEach(plan.Click, ts) },
	)
}

// browserButton reads "the browser's back button".
func browserButton(ts words) []plan.Action {
	rest, ok := ts.opt("the").drop("browser", "browser's", "browser’s")
	for cut := range ts.opt("the").aroundWord("in", "of", "on") {
		if cut.after.opt("the").key() == "browser" {
			rest, ok = cut.before, true
		}
	}
	name := strings.ToLower(rest.optEnd("button").String())
	verb := map[string]plan.Verb{"back": plan.Back, "forward": plan.Forward, "refresh": plan.Reload, "reload": plan.Reload}[name]
	return actionIf(ok && verb != "", verb, "")
}

// asAnswer reads "click 'post' as the delivery method".
func (p *parser) asAnswer(ts words) []plan.Action {
	if len(ts) > 2 && ts[0].kind == quoted && ts.at(1) == "as" && (ts.at(2) == "the" || isChoiceName(ts[2:])) {
		return p.choose(commandWords{rest: ts})
	}
	return nil
}

// toEach does something to the elements that the words name: one, any one, several or all.
func (p *parser) toEach(verb plan.Verb, ts words) []plan.Action {
	if many, t := p.several(ts); t != nil {
		return one(plan.Action{Verb: verb, Target: t, Many: many})
	}
	if list := items(ts, "and"); len(list) > 1 && (pluralNoun(ts) || ts.mentions(",") && !ts.unquoted()) && !ts.holds("relation") {
		return each(list, func(item words) []plan.Action { return actionOn(verb, p.target(item)) })
	}
	if ts.at(0) == "the" && len(ts) == 2 && ts[1].lower() && oneOf(ts.at(1), "product", "task", "article", "record", "user") {
		return p.refuse("it does not say which one; put its name in quotes, or say the first")
	}
	if isIndefinite(ts) {
		if t := p.oneOfMany(ts); t != nil && (t.Name == "" && !isControl(t.Kind) || ts.at(0) != "a" && ts.at(0) != "an") {
			return actionOn(verb, t)
		}
	}
	if ts.at(0) == "the" && len(ts) > 2 && ts.last().lower() && isControl(kindOf(singular(ts.last().word))) && !ts[len(ts)-2].lower() {
		ts = inSingular(ts, len(ts)-1) // a mistaken plural: the Billing tabs
	}
	return actionOn(verb, p.target(ts))
}

func isIndefinite(ts words) bool {
	return len(ts) > 1 && ts[0].lower() && (oneOf(ts[0].word, "a", "an", "any", "some") || ts[0].word == "one" && ts[1].lower())
}

// several reads "all the boxes", "two items" and "the first 3 books". It returns the number, or
// plan.All, and the target in the singular.
func (p *parser) several(ts words) (int, *plan.Target) {
	many := plan.All
	scope, rest, _ := ts.take("quantifier")
	if scope != "each" || !ts[0].lower() {
		rest = ts.opt("the", "any").opt("first", "top")
		n, ok := number(rest.at(0))
		if !ok || n < 2 || len(rest) < 2 || !rest[1].lower() || n == 3 && rest[1:].mentions("dots", "dot", "bars") {
			return 0, nil
		}
		many, rest = n, rest[1:].opt("different", "more")
	}
	rest = rest.opt("the")
	set, rest, _ := rest.take("field-set")
	// "Click all orders" is more likely a link of that name than every order.
	if len(rest) == 0 || singular(rest.at(countedNoun(rest))) == "" && (many != plan.All || ts[0].word == "all") ||
		ts[0].word == "all" && len(rest) == len(ts)-1 && !pluralNoun(rest[:countedNoun(rest)+1]) {
		return 0, nil
	}
	t := p.oneOfMany(rest)
	if t == nil {
		return 0, nil
	}
	if t.Phrase = ""; set == string(plan.RequiredFields) {
		t.Having = plan.Required
	}
	return many, t
}

// path reads "File > Save as".
func (p *parser) path(ts words) []plan.Action {
	if !ts.holds("arrow") {
		return nil
	}
	return p.arrowParts(betweenArrows(ts), p.pathPart)
}

// pathPart reads one part of a path with arrows: a name to click, or a short step such as "Fill form".
func (p *parser) pathPart(ts words) []plan.Action {
	if len(ts) > 1 && (!ts[1].proper() || ts[0].lower() || ts.has(0, "strong")) && hasCommand(ts, "fill", "type", "click", "verify", "tick") && !hasCommand(ts, "check") {
		return p.step(ts).actions
	}
	return actionOn(plan.Click, p.target(ts))
}

// verbless reads a step that has no verb: "Settings > Team", "Confirm/Pay Now".
func (p *parser) verbless(ts words) []plan.Action {
	if ts.uses("finite") || len(ts) > 12 {
		return nil
	}
	if actions := keyAlone(ts); len(actions) > 0 {
		return actions
	}
	if isSentence(ts) {
		return p.textSeen(presence{}, ts[0].text)
	}
	if ts[0].start == 0 && ts.is("home") {
		return actionIf(true, plan.Open, "/")
	}
	if actions := p.fieldNote(ts); len(actions) > 0 && !p.checking {
		return actions
	}
	// An expected result is often only what should be there: "No errors", `Error message: "Too short"`.
	if text, ok := quotedText(ts); ok && ts.holds("text-label") && !startsVerb(ts) {
		return p.textSeen(presence{}, text)
	}
	if end := len(ts) - 1; end > 0 && ts.at(0) == "the" && ts[end].kind == quoted && pageReading(ts[:end]) != nil {
		return p.claim(joined(ts[:end], wordsOf("is"), ts[end:])).actions
	}
	for cut := range ts.aroundWord("=") {
		if cut.before.endsIn("figure") && cut.after.holds("operator") {
			return p.claim(joined(cut.before, wordsOf("equals"), cut.after)).actions
		}
	}
	if oneOf(ts.at(0), "successful", "redirect", "redirection") {
		return p.nominal(ts)
	}
	if where, ok := person(ts); ok && where.at(0) == "on" {
		return p.step(joined(wordsOf("the user is"), where)).actions
	}
	if ts.at(0) == "no" && ts.holds("fault") {
		return p.seen(ts, false)
	}
	first, second, ok := strings.Cut(ts.String(), "/")
	if !ok || !ts.unquoted() || !strings.Contains(ts[0].text, "/") || len(ts) > 3 ||
		!inClass("goal", strings.ToLower(first)) || !startsVerb(wordsOf(strings.ToLower(second))) {
		return nil
	}
	return anyOf(both(actionOn(plan.Click, &plan.Target{Name: first}), actionOn(plan.Click, &plan.Target{Name: second})))
}

func (p *parser) press(o commandWords) []plan.Action {
	ts := o.rest.opt("on")
	if actions := p.keyIn(ts, nil, o.verb); len(actions) > 0 {
		return actions
	}
	for cut := range ts.aroundWord("in", "on", "inside", "within", "of") {
		if cut.after.opt("the").key() == "keyboard" {
			return p.keyIn(cut.before.optEnd("button"), nil, o.verb)
		}
		if t := p.target(cut.after); t != nil {
			if actions := p.keyIn(cut.before, t, o.verb); len(actions) > 0 {
				return actions
			}
		}
	}
	return nil
}

// keyIn reads a key, to be pressed in an element if one is named.
func (p *parser) keyIn(whole words, t *plan.Target, verb string) []plan.Action {
	_, ts, called := whole.opt("the").take("keyboard")
	if !called {
		_, ts, called = ts.takeEnd("keyboard")
	}
	if len(ts) == 0 {
		return nil
	}
	name, ok := key(ts, called)
	switch {
	case ok && t != nil && !called && isLabelKey(ts.key()) && !holdsValue(*t):
		return nil // "Press Delete in the Mug row" is a button in that row
	case !ok && called && whole.last().lower() && verb != "send" && len(ts) == 1:
		return p.refuse("it does not name a key")
	case !ok:
		return nil
	}
	return one(plan.Action{Verb: plan.Press, Value: name, Target: t})
}

func (p *parser) hover(o commandWords) []plan.Action {
	ts := o.rest
	if _, rest, ok := ts.skip("article", "possessive").take("pointer"); ok && len(rest) > 1 {
		ts = rest
	}
	return p.toEach(plan.Hover, ts.opt("over", "on", "above", "to", "onto"))
}

// move reads "Move the mouse to X" and "Put the cursor in X".
func (p *parser) move(o commandWords) []plan.Action {
	ts := o.rest.skip("article", "possessive")
	if rest, ok := ts.drop("focus", pick(o.verb == "move", "focus", "cursor")); ok && oneOf(rest.at(0), "in", "on", "to", "into") {
		return actionOn(plan.Focus, p.target(rest[1:]))
	}
	if at := o.rest.quotationAt(); o.verb == "move" && at >= 0 && o.rest[at+1:].holds("noun") && !o.rest[at+1:].unquoted() {
		return p.drag(o)
	}
	if _, rest, ok := ts.take("pointer"); ok && oneOf(rest.at(0), "over", "to", "onto", "on") {
		return actionOn(plan.Hover, p.target(rest[1:]))
	}
	return nil
}

func (p *parser) drag(o commandWords) []plan.Action {
	if many, _ := p.several(o.rest[:countedNoun(o.rest)+1]); many != 0 || oneOf(o.rest.at(0), "and", "from") {
		return nil
	}
	// "Onto" is surer than "to", which may be part of a name.
	for _, prepositions := range [][]string{{"onto", "on to", "and drop it onto", "and drop it into", "and drop it on", "and drop it in", "and drop it to", "and drop onto",
		"and drop into", "and drop on", "and drop in", "and drop to"}, {"to", "into", "over", "on"}} {
		for i := 1; i < len(o.rest); i++ {
			to, ok := o.rest[i:].dropPhrase(prepositions...)
			if !ok {
				continue
			}
			if from, onto := p.target(o.rest[:i]), p.target(to); from != nil && onto != nil {
				return one(plan.Action{Verb: plan.Drag, Target: from, To: onto})
			}
		}
	}
	return nil
}

// finish reads "Save the changes" and `Confirm with "Yes, delete"`.
func (p *parser) finish(o commandWords) []plan.Action {
	if o.verb == "continue" && o.rest.key() == "to the password page when asked" {
		return one(nextPage())
	}
	if object := o.rest.opt("the", "my", "your").key(); o.verb == "save" && oneOf(object, "", "it", "again", "changes", "form") {
		return actionOn(plan.Click, &plan.Target{Name: "Save"})
	}
	rest := o.rest.opt("it")
	if rest.at(0) == "the" && len(rest) > 2 {
		rest = rest[2:]
	}
	means, ok := rest.drop("with", "using", "via")
	if !ok || len(means) == 0 {
		return nil
	}
	if name, ok := key(means, false); ok && !isLabelKey(means.key()) {
		return actionIf(true, plan.Press, name)
	}
	if t := p.target(means); t != nil && ((t.Quoted || means[0].proper()) && o.verb == "confirm" || t.Kind == plan.KindButton) {
		return actionOn(plan.Click, t)
	}
	return nil
}

package english

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// relationAt reads the preposition at i, and gives its length in words or 0.
func relationAt(ts words, i int) (plan.Relation, int) {
	t, _ := ts.tag(i, "relation")
	return plan.Relation(t.meaning), t.size()
}

// startsScope reports whether the preposition that begins ts starts the scope of head, as in "Edit for Ann". In
// "Reason for visit" and "Date of birth" it is a part of the name.
func startsScope(head plan.Target, ts words) bool {
	_, n := relationAt(ts, 0)
	rest, word := ts[n:], ts[0].word
	if len(rest) == 0 {
		return false
	}
	nameless := head.Name == "" && head.Selector == ""
	if oneOf(word, "for", "of") && nameless && namedByContent(head.Kind) {
		// "The row for bob" is bob's row, but "the first row of the table" is in the table.
		return word == "of" && (head.Ordinal != 0 || nounAtEnd(rest) > 0)
	}
	if word == "of" && nameless && oneOf(head.Kind, plan.KindList, plan.KindTable) && rest.unquoted() && rest[0].word != "the" {
		return false // the list of users
	}
	if n > 1 || rest[0].word == "the" || oneOf(rest[0].text, "that", "this") && len(rest) == 2 && !rest[1].proper() && (word == "in" || rest.at(1) == "row") || !rest.unquoted() || head.Quoted || head.Selector != "" || rest.key() == "it" {
		return true
	}
	return startsBareScope(head, word, rest)
}

// startsBareScope decides for a place that has neither "the" nor quotes.
func startsBareScope(head plan.Target, preposition string, place words) bool {
	last := kindOf(place.last().word)
	switch {
	case preposition == "for":
		return head.Noun != "" || !place[0].lower() && nounAtEnd(place) == 0
	case oneOf(preposition, "of", "on", "from", "after", "before", "against"):
		region := oneOf(last, plan.KindMenu, plan.KindNav, plan.KindSidebar, plan.KindHeader, plan.KindFooter, plan.KindDropdown) || place.endsIn("page")
		return head.Noun != "" && (head.Name == "" || head.Kind == plan.KindImage) || isControl(head.Kind) ||
			len(place) > 1 && namedByContent(last) || region && place.last().lower() && oneOf(preposition, "on", "from")
	case preposition == "in" && head.Noun == "" && place[0].lower() && nounAtEnd(place) == 0:
		return false // Price in euros
	}
	// In "the Items in stock link" the noun belongs to the whole name.
	return !isControl(last) || head.Noun != "" || oneOf(last, plan.KindMenu, plan.KindTab, plan.KindDropdown)
}

// place reads a preposition and its element, such as "in the dialog". If the words mean the
// whole page, it returns a nil scope and true.
func (p *parser) place(ts words) (*plan.Scope, bool) {
	relation, n := relationAt(ts, 0)
	where := ts[n:].skipEnd("just-opened")
	if n == 0 || len(where) == 0 || oneOf(where.key(), "a new tab", "a new window") {
		return nil, false
	}
	where = withoutOwner(where)
	if _, named := pageName(where); relation == plan.In && (isPage(where) || named && where.last().lower()) {
		return nil, true
	}
	if where.endsIn("page") && where.last().lower() && !where.mentions("on", "in", "of") || sideOf(joined(wordsOf("at"), where)) != "" {
		return nil, false
	}
	t := p.target(where)
	if isIndefinite(where) && where.ordinary() && (where.at(0) == "any" || where.endsIn("listed")) {
		t = p.oneOfMany(where)
	}
	if t != nil && ts.at(0) == "within" && where.isQuotation() && selectorLike.MatchString(t.Name) && t.Name[0] != '/' {
		t = &plan.Target{Selector: "css=" + t.Name}
	}
	if _, isTime := p.duration(where); t == nil || isTime || where.ordinary() && (where.endsIn("tool") || len(where) > 2 && where.last().word == "email" && relation == plan.In) || oneOf(ts[0].word, "after", "before") && !t.Quoted && t.Kind == "" || !t.Quoted && inClass("not-a-place", t.Name) {
		return nil, false
	}
	return &plan.Scope{Relation: relation, Target: asContainer(*t, relation)}, true
}

// asContainer adjusts a target that is used as a scope. In "in the first project", the project is an item of a list.
// In "for employee Noor", "employee" is the noun and "Noor" the name.
func asContainer(t plan.Target, relation plan.Relation) plan.Target {
	if t.Quoted || t.Noun != "" || t.Name == "" || t.Ordinal == 0 && relation != plan.Near {
		return t
	}
	name, _ := lex(t.Name)
	if len(name) == 0 || !name[0].lower() || !canHint(name[:1]) {
		return t
	}
	switch {
	case t.Ordinal != 0 && len(name) == 1:
		t.Kind, t.Noun, t.Name = plan.KindItem, t.Name, ""
	case t.Ordinal == 0 && len(name) > 1 && !slices.ContainsFunc(name[1:], func(t token) bool { return !t.capitalised() }):
		t.Noun, t.Name = name[0].word, name[1:].String()
	}
	return t
}

// sideOf reads a place on the screen: "at the top", "in the top-right corner of the page".
func sideOf(ts words) string {
	rest, ok := ts.drop("at", "on", "in", "to", "from", "near")
	side, rest, isSide := rest.opt("the").opt("very", "far").take("side")
	rest = rest.opt("side", "corner", "part", "half", "edge")
	if where, of := rest.drop("of"); !ok || !isSide || !ts.last().lower() || len(rest) > 0 && (!of || !isPage(where) && !where.endsIn("page")) {
		return ""
	}
	return side
}

// withSide reads an element with its place on the screen: "the menu on the left", "the right-hand menu".
func (p *parser) withSide(ts words) *plan.Target {
	at := ts.find("side")
	if at < 0 || !ts[at].lower() {
		return nil
	}
	side, rest := sideInFront(trimArticle(ts))
	for i := len(ts) - 2; i > 0 && side == ""; i-- {
		if oneOf(ts.at(i), "at", "on", "in", "from") || ts.at(i) == "to" && ts.at(i+1) == "the" {
			side, rest = sideOf(ts[i:]), withoutLocated(ts[:i])
		}
	}
	if side == "" {
		return p.atSideOf(ts)
	}
	t := p.target(rest)
	if t == nil {
		return nil
	}
	t.Phrase = ""
	if t.Scope != nil && t.Scope.Relation == plan.In && !ts.has(len(ts)-len(trimArticle(ts)), "side") {
		inner := *t.Scope // in "Reports in the menu on the left", the menu is on the left
		inner.Target.Side, t.Scope = side, &inner
		return t
	}
	t.Side = side
	return t
}

// atSideOf reads "Save at the bottom of the form".
func (p *parser) atSideOf(ts words) *plan.Target {
	for place := range ts.aroundWord("at", "on", "in") {
		for of := range place.after.aroundWord("of") {
			side := sideOf(joined(wordsOf("at"), of.before))
			if side == "" || place.word.word == "on" && oneOf(of.before.last().word, "left", "right") {
				continue
			}
			t, container := p.target(withoutLocated(place.before)), p.target(of.after)
			if t != nil && container != nil {
				t.Side = side
				return new(within(*t, &plan.Scope{Relation: plan.In, Target: *container}))
			}
		}
	}
	return nil
}

// sideInFront reads the first words of "left-hand menu". A plain "left" or "top" may begin a name, so it needs a region after it.
func sideInFront(ts words) (string, words) {
	t, ok := ts.tag(0, "side")
	rest := ts[t.size():].opt("side", "corner")
	if !ok || len(rest) == 0 || ts.is("noun") || !ts[0].lower() || rest.has(0, "relation") || rest.has(0, "naming") {
		return "", nil
	}
	kind, _ := rest.whole("noun")
	if t.lemma == t.meaning && len(ts)-len(rest) == 1 && !oneOf(t.meaning, "top-right", "top-left", "bottom-right", "bottom-left") &&
		!oneOf(plan.Kind(kind), plan.KindMenu, plan.KindNav, plan.KindSection) {
		return "", nil
	}
	return t.meaning, joined(wordsOf("the"), rest)
}

// within adds an outermost scope to a target. It clears Phrase, since that would be looked for outside the scope.
func within(t plan.Target, scope *plan.Scope) plan.Target {
	if scope == nil {
		return t
	}
	t.Phrase = ""
	if t.Scope != nil {
		scope = &plan.Scope{Relation: t.Scope.Relation, Target: within(t.Scope.Target, scope)}
	}
	t.Scope = scope
	return t
}

func inside(container *plan.Target) *plan.Scope {
	if container == nil {
		return nil
	}
	return &plan.Scope{Relation: plan.In, Target: *container}
}

// placeAction narrows an action to a part of the page, if it is one that can be.
func placeAction(a *plan.Action, place plan.Scope) bool {
	isInside, readsText := place.Relation == plan.In, isCheck(*a) && a.Check.Of == plan.OfText
	switch {
	case len(a.Or) > 0 || a.Verb == plan.GoTo:
		return false
	case a.Target != nil:
		a.Target = new(within(*a.Target, &place))
	case isInside && (readsText || isCheck(*a) && a.Check.Of == plan.OfContent),
		isInside && oneOf(a.Verb, plan.Type, plan.Append, plan.Select, plan.Upload, plan.FillForm, plan.Submit, plan.Scroll, plan.Provide),
		place.Relation == plan.Near && oneOf(a.Verb, plan.Type, plan.Select, plan.Provide): // For "Meal", pick "Vegan"
		a.Target = &place.Target
	case readsText:
		*a = stateCheck(plan.Target{Name: a.Value, Quoted: true, Scope: &place}, plan.Visible, a.Check.Not)
	default:
		return false
	}
	return true
}

// withoutOwner takes "my" off a place such as "my recent edits".
func withoutOwner(where words) words {
	if where.has(0, "possessive") && where[0].lower() && len(where) > 1 && (where[1:].is("collection") || len(where) > 2 && where.ordinary()) {
		return where[1:]
	}
	return where
}

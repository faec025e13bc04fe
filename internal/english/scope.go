package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// phrasal are the verbs whose particle starts no scope.
var phrasal = map[string]bool{
	"log in": true, "sign in": true, "check in": true, "opt in": true, "zoom in": true, "clock in": true, "fill in": true,
	"logged in": true, "signed in": true, "built in": true, "log on": true, "sign on": true, "turn on": true, "add on": true,
}

var relations = []struct {
	words    string
	relation plan.Relation
}{
	{"to the left of", plan.Left}, {"on the left of", plan.Left}, {"left of", plan.Left},
	{"to the right of", plan.Right}, {"on the right of", plan.Right}, {"right of", plan.Right},
	{"next to", plan.Near}, {"adjacent to", plan.Near}, {"belonging to", plan.Near}, {"beside", plan.Near},
	{"near", plan.Near}, {"alongside", plan.Near}, {"for", plan.Near},
	{"inside of", plan.In}, {"inside", plan.In}, {"within", plan.In}, {"in", plan.In}, {"on", plan.In},
	{"of", plan.In}, {"from", plan.In},
	{"under", plan.Below}, {"underneath", plan.Below}, {"below", plan.Below}, {"beneath", plan.Below}, {"after", plan.Below},
	{"above", plan.Above}, {"before", plan.Above},
}

// relationAt reads the preposition at i, and gives its length in words or 0.
func relationAt(ts words, i int) (plan.Relation, int) {
next:
	for _, r := range relations {
		n := 0
		for word := range strings.SplitSeq(r.words, " ") {
			if ts.at(i+n) != word {
				continue next
			}
			n++
		}
		return r.relation, n
	}
	return "", 0
}

// startsScope tells "Edit for Ann" from "Reason for visit" and "Date of birth".
func startsScope(head plan.Target, ts words) bool {
	_, n := relationAt(ts, 0)
	rest := ts[n:]
	if len(rest) == 0 {
		return false
	}
	word := ts[0].word
	if oneOf(word, "for", "of") && head.Name == "" && head.Selector == "" && namedByContent(head.Kind) {
		// "The row for bob" is bob's row, but "the first row of the table" is in the table.
		return word == "of" && (head.Ordinal != 0 || nounAtEnd(rest) > 0)
	}
	if word == "of" && head.Name == "" && oneOf(head.Kind, plan.KindList, plan.KindTable) && rest.unquoted() && rest[0].word != "the" {
		return false // the list of users
	}
	marked := rest[0].word == "the" || !rest.unquoted() || head.Quoted || head.Selector != "" || rest.key() == "it"
	switch {
	case n > 1:
		return true
	case word == "for":
		return marked || head.Noun != "" || !rest[0].lower() && nounAtEnd(rest) == 0
	case oneOf(word, "of", "on", "from", "after", "before"):
		return marked || head.Noun != "" && head.Name == "" || isControl(head.Kind) || len(rest) > 1 && namedByContent(nouns[rest.last().word])
	case word == "in" && !marked && head.Noun == "" && rest[0].lower() && nounAtEnd(rest) == 0:
		return false // Price in euros
	}
	// In "the Items in stock link" the noun belongs to the whole name.
	return marked || !isControl(nouns[rest.last().word]) || head.Noun != "" || oneOf(nouns[rest.last().word], plan.KindMenu, plan.KindTab, plan.KindDropdown)
}

var (
	wholePage = newPattern(`(on|in|of|from|within) $page`)
	positions = newSet("top bottom left right corner middle centre center top-right top-left bottom-right bottom-left")
	pageNouns = newSet("page screen homepage")
	notPlaces = newSet("reload refresh click delay while red green blue bold italics order")
)

// place reads a preposition and its target. The whole page gives a nil scope.
func (p *parser) place(ts words) (*plan.Scope, bool) {
	if p.is(wholePage, ts) {
		return nil, true
	}
	relation, n := relationAt(ts, 0)
	if n == 0 || n == len(ts) {
		return nil, false
	}
	switch last := ts.last(); {
	case pageNouns[last.word] && last.lower() && ts[n:].index(newSet("on in of")) < 0:
		p.explain("a page cannot be told by its name; leave it out, or check its URL or heading in a step of its own")
		return nil, false
	case positions[last.word] && last.lower():
		p.explain(noPositions)
		return nil, false
	}
	t, ok := p.readTarget(ts[n:])
	if oneOf(ts[0].word, "after", "before") && !t.Quoted && t.Kind == "" || !t.Quoted && notPlaces[t.Name] {
		return nil, false
	}
	return &plan.Scope{Relation: relation, Target: t}, ok
}

const noPositions = `elements are not found by their position on the screen; name a section or neighbour, or say "the first" or "the last"`

// within adds an outermost scope. A phrase would be looked for without it, so none is kept.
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

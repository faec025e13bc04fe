package english

import (
	"github.com/darn/darn/internal/plan"
)

// presence is a claim that some things are on the page or, with not, that they are absent.
type presence struct {
	things words
	not    bool
	// container is the element that is said to show them ("the row shows X"), and scope the place that they are said
	// to be in ("X in the dialog").
	container *subject
	scope     *plan.Scope
	// counted is true where a number before any plural noun is a count, as after "there are".
	// Otherwise "3 apples" may be text to look for.
	counted bool
}

// sees reads "I should see…".
func (p *parser) sees(c claim) []plan.Action {
	if len(c.subject) > 0 && !isPerson(c.subject) || len(c.rest) == 0 || c.copula != "" && len(c.subject) == 0 && c.verb != "see" {
		return nil
	}
	if inner, ok := c.rest.drop("that"); ok && !c.not {
		if r := p.claim(inner); r.ok() {
			return r.actions
		}
	}
	if actions := p.seen(c.rest.opt(":"), c.not); len(actions) > 0 || c.not {
		return actions
	}
	return p.claim(c.rest).actions // I see the button is disabled
}

// gets reads `I get "Saved"`. It accepts only messages, since anything else may arrive by email or the like.
func (p *parser) gets(c claim) []plan.Action {
	head := c.rest[:countedNoun(c.rest)+1]
	if !isPerson(c.subject) || c.rest.mentions("by", "element") || c.rest.holds("elsewhere") && !head.holds("fault") || c.rest.unquoted() && !c.rest.holds("text-label") {
		return nil
	}
	return p.seen(c.rest, c.not)
}

func (p *parser) thereIs(c claim) []plan.Action {
	return p.presenceChecks(presence{things: c.rest, not: c.not, counted: true})
}

// seen reads some things, and any words after them that say where they are.
func (p *parser) seen(ts words, not bool) []plan.Action {
	return p.presenceChecks(presence{things: ts, not: not})
}

// presenceChecks splits the words into the things and a tail that says where they are, trying each place in turn.
func (p *parser) presenceChecks(s presence) []plan.Action {
	ts := s.things
	if actions := pageFault(ts.skipEnd("afterthought"), s.not); len(actions) > 0 {
		return actions
	}
	if pattern, ok := ts.dropPhrase("text matching", "text that matches"); ok {
		return p.compared(&subject{of: plan.OfText}, plan.Matches, pattern, s.not)
	}
	if len(ts) > 2 && ts[0].kind == quoted && ts.at(1) == "as" && isLabel(ts[2:]) && !ts[2:].holds("state") && !ts[2:].holds("complement") && ts.at(2) == "the" && ordinal(ts.at(3)) == 0 {
		s.things, ts = ts[:1], ts[:1] // "Ann" as the user name
	}
	if _, marked := markedValue(ts); marked {
		return p.present(s)
	}
	for end := 1; end <= len(ts); end++ {
		tail := ts[end:].optPhrase("is", "are").skip("adverb")
		if said, rest, ok := tail.take("complement"); ok && said == "appear" && tail[0].lower() {
			tail = rest
		} else if len(tail) < len(ts)-end && !ts.has(end, "afterthought") {
			continue
		}
		if len(tail) > 0 && !tail.has(0, "afterthought") && !tail.has(0, "relation") && tail.at(0) != "at" {
			continue
		}
		s.things = ts[:end]
		if actions := p.presenceAt(s, tail, len(tail) == len(ts)-end); len(actions) > 0 {
			return actions
		}
	}
	return nil
}

// presenceAt checks that things are in the place that tail names. adjoins is true when no verb stands between the
// two, as in `I see "Mug" in the cart`.
func (p *parser) presenceAt(s presence, tail words, adjoins bool) []plan.Action {
	if tail = tail.skip("afterthought").skipEnd("afterthought"); len(tail) == 0 {
		return p.present(s)
	}
	if side := sideOf(tail); side != "" {
		return p.atSide(s, side)
	}
	_, n := relationAt(tail, 0)
	where := tail[n:]
	if read := pageReading(where); read != nil && tail.at(0) == "in" && where.opt("the").key() != "title" && s.container == nil {
		return p.compared(read, plan.Contains, s.things, s.not)
	}
	scope, ok := p.place(tail)
	if n == 0 || !ok || tail.at(0) == "of" && scope != nil || scope != nil && (!isNounPhrase(where) || s.container != nil) {
		return nil
	}
	if scope == nil {
		return p.onNamedPage(where, p.present(s))
	}
	// "Made in Italy" and "hidden for guests" name no part of the page.
	marked := where.at(0) == "the" || !where.unquoted() || tail.key() == "in it"
	if !marked && (adjoins && s.things.unquoted() && scope.Target.Kind == "" || scope.Relation != plan.In && where[0].lower() && !where.endsIn("field-name") && scope.Target.Kind == "") &&
		!s.things.holds("fault") {
		return nil
	}
	s.scope = scope
	actions := p.present(s)
	// In `the row for "bob"` the tail is a part of the element's description. Leave it to be read whole.
	if adjoins && len(actions) == 1 && actions[0].Check.Of == plan.OfState && (actions[0].Target.Noun != "" || !actions[0].Target.Quoted) && p.namesElement(s.things, false) {
		return nil
	}
	return actions
}

// atSide reads a claim that things are at a side of the screen. The side only chooses among
// matches, and is not checked.
func (p *parser) atSide(s presence, side string) []plan.Action {
	if s.not {
		return p.refuse("darn cannot check that something is absent from one side of the screen; name the section")
	}
	actions := p.present(s)
	for _, a := range actions {
		if a.Target != nil && a.Check.Of == plan.OfState {
			a.Target.Side, a.Target.Phrase = side, ""
		}
	}
	return actions
}

// onNamedPage first checks that the page is the one that a claim names, if it names one.
func (p *parser) onNamedPage(page words, checks []plan.Action) []plan.Action {
	if isPage(page) {
		return checks
	}
	return both(p.isOn(page, false), checks)
}

// present builds the checks for each of the things.
func (p *parser) present(s presence) []plan.Action {
	if only := p.onlySeen(s); len(only) > 0 {
		return only
	}
	if len(s.things) > 4 && s.things.has(0, "article") && s.things.at(2) == "with" && pluralNoun(s.things[3:].opt("the")[:1]) {
		if parts := p.withParts(s); len(parts) > 0 {
			return parts // a table with the columns A and B
		}
	}
	read := func(item listItem) []plan.Action {
		part := s
		part.things, part.not = item.words, item.not
		return p.thing(part)
	}
	if either := alternatives(s.things); either != nil && !s.not {
		return anyOf(each(either, func(ts words) []plan.Action {
			if actions := read(listItem{ts, false}); len(actions) == 1 {
				return actions
			}
			return nil
		}))
	}
	return each(claimedItems(s.things.optPhrase("the following :"), s.not), read)
}

package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// looks reads a claim about layout or a picture. ours is true if the claim is of that kind, even when it cannot be
// read, so that the caller tries no other reading.
func (p *parser) looks(c claim) (actions []plan.Action, ours bool) {
	if len(c.rest) == 0 || !c.rest.first().lower() && c.rest.first().kind == plain || isStatus(c.subject) {
		return nil, false
	}
	for _, read := range []func(claim) ([]plan.Action, bool){p.looksLike, p.overlaps, p.isLaidOut, p.scrolls} {
		if actions, ours = read(c); ours {
			return actions, true
		}
	}
	return nil, false
}

// checksLooks reports whether the actions end with a check of a picture, the layout or accessibility.
func checksLooks(actions []plan.Action) bool {
	if len(actions) == 0 {
		return false
	}
	last := actions[len(actions)-1]
	return isCheck(last) && oneOf(last.Check.Of, plan.OfPicture, plan.OfWindowPicture, plan.OfLayout, plan.OfOverlap, plan.OfScrollbar, plan.OfAccessibility)
}

// onPageOr applies a check to the elements that the words name, or to the whole page. If they name a particular page,
// it first checks that this page is open.
func (p *parser) onPageOr(ts words, check plan.Action) []plan.Action {
	if whole := ts.opt("the").opt("full", "entire", "whole"); len(ts) == 0 || p.isApp(ts) || isPage(whole) || isHome(ts.skip("article")) || whole.key() == "layout" {
		return one(check)
	}
	if _, named := pageName(ts); named && ts.endsIn("page") {
		return both(p.isOn(ts, false), one(check))
	}
	return p.ofElements(ts, check)
}

// ofElements makes the check of each element that the words list.
func (p *parser) ofElements(ts words, check plan.Action) []plan.Action {
	return each(items(ts.opt("both"), "and"), func(item words) []plan.Action {
		s := p.element(item.optPhrase("the text of"))
		if s == nil {
			return nil
		}
		// With no quotes or capital, "the title" means the visible heading, and not the title in the browser's tab.
		if t := s.target; !t.Quoted && t.Kind == "" && oneOf(item.opt("the").String(), "title", "page title") {
			s.target = &plan.Target{Kind: plan.KindHeading, Noun: "heading"}
		}
		s.of = check.Check.Of
		made := s.check(check.Check.Op, check.Check.Not, check.Value)
		made.To = check.To
		return one(made)
	})
}

func layoutCheck(layout string, not bool) plan.Action {
	return verify(plan.OfLayout, plan.Equals, not, nil, layout)
}

// isLaidOut reads `"Pay" is in view` and "The title is not cut off".
func (p *parser) isLaidOut(c claim) ([]plan.Action, bool) {
	// An adverb such as "fully" may have been absorbed into the verb group, so look one word back.
	rest := c.whole[len(c.whole)-len(c.rest):]
	if at := len(c.whole) - len(c.rest) - 1; at >= 0 && c.whole.has(at, "layout") {
		rest = c.whole[at:]
	}
	meaning, rest, ok := rest.take("layout")
	if !ok || c.copula == "" || len(rest.skipEnd("afterthought")) > 0 {
		return nil, false
	}
	layout, not := strings.CutPrefix(meaning, "not ")
	if oneOf(c.subject.key(), "nothing", "no text", "no content") && c.subject.unquoted() {
		if layout != plan.CutOff || c.not {
			return p.refuse("say which element is to be checked"), true
		}
		return one(layoutCheck(layout, true)), true
	}
	return p.ofElements(c.subject, layoutCheck(layout, not != c.not)), true
}

// overlaps reads `Nothing overlaps "Pay"`, `"Pay" is not covered by the banner` and `"A" and "B" do not overlap`.
func (p *parser) overlaps(c claim) ([]plan.Action, bool) {
	verb, ok := c.rest.tag(0, "overlap")
	over, under := c.subject, c.rest[verb.size():].skipEnd("afterthought")
	passive := false
	if agent, behind := c.rest.dropPhrase("hidden behind", "hidden by"); behind && c.copula != "" {
		ok, passive, under = true, true, agent
	} else if ok && verb.form == pastForm && c.copula != "" {
		if under, passive = under.drop("by"); !passive {
			return nil, false
		}
	}
	if passive {
		over, under = under, over
	}
	// "Covers" has other senses, as in "the policy covers fire". It is about layout only when it is negated, or when
	// its subject is "nothing".
	plainly := strings.HasPrefix(verb.lemma, "overlap") || c.not || over.is("nothing-else")
	switch pair := items(over, "and"); {
	case !ok || !plainly || len(over) == 0:
		return nil, false
	case over.is("nothing-else") || over.is("anything"):
		return p.ofElements(under, layoutCheck(plan.Overlapped, over.is("nothing-else") != c.not)), true
	case under.is("anything") || under.is("nothing-else"):
		return p.refuse("name both elements, or say that nothing overlaps one of them"), true
	case len(pair) == 2 && oneOf(under.key(), "", "each other", "one another"):
		over, under = pair[0], pair[1]
	case len(under) == 0:
		return nil, false
	}
	check := verify(plan.OfOverlap, plan.Exists, c.not, nil, "")
	if check.To = p.target(under); check.To == nil {
		return nil, true
	}
	return p.ofElements(over, check), true
}

// scrolls reads "The page has no horizontal scrollbar" and "The page does not scroll sideways".
func (p *parser) scrolls(c claim) ([]plan.Action, bool) {
	if room, ok := c.rest.drop("fit", "fits"); ok && !c.not && isPage(c.subject) && room.opt("in", "within").is("window-width") {
		return p.scrollbarOf(nil, "horizontal", true, true)
	}
	if way, ok := c.rest.drop("scroll", "scrolls", "scrolled", "scrollable", "overflow", "overflows"); ok && !isPerson(c.subject) {
		axis, ok := way.skipEnd("afterthought").whole("axis")
		return p.scrollbarOf(c.subject, axis, c.not, ok)
	}
	thing, owner := c.rest, c.subject
	switch verb, _ := c.rest.tag(0, "predicate"); {
	case c.subject.key() == "there" && c.copula != "":
		owner = nil
	case verb.meaning == "show" && c.copula == "", oneOf(c.rest.at(0), "need", "needs", "require", "requires"):
		thing = c.rest[1:]
	case oneOf(c.rest.key(), "visible", "shown", "displayed", "present", "needed", "required"), verb.meaning == "appear" && len(c.rest) == 1:
		thing, owner = c.subject, nil
	default:
		return nil, false
	}
	return p.scrollbarSeen(thing, owner, c.not)
}

// scrollbarSeen reads "no horizontal scrollbar in the table".
func (p *parser) scrollbarSeen(ts, owner words, not bool) ([]plan.Action, bool) {
	ts, none := ts.drop("no")
	axis, rest, hasAxis := ts.skip("article").opt("any").take("axis")
	_, rest, isBar := rest.take("scrollbar")
	if place, placed := rest.drop("on", "in"); placed && len(owner) == 0 {
		owner, rest = place, nil
	}
	return p.scrollbarOf(owner, axis, none != not, hasAxis && isBar && len(rest.skipEnd("afterthought")) == 0)
}

func (p *parser) scrollbarOf(owner words, axis string, not, ok bool) ([]plan.Action, bool) {
	if !ok {
		return nil, false
	}
	return p.onPageOr(owner, verify(plan.OfScrollbar, plan.Exists, not, nil, axis)), true
}

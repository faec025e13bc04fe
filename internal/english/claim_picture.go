package english

import (
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/plan"
)

// looksLike reads `The page looks like "home"` and `The cart matches the screenshot "cart"`.
func (p *parser) looksLike(c claim) ([]plan.Action, bool) {
	_, name, plainly := c.rest.take("resemble")
	if !plainly {
		var matches bool
		if name, matches = c.rest.dropPhrase("matches", "match", "the same as", "identical to", "unchanged from"); !matches || !name.holds("picture") {
			return nil, false
		}
	}
	value, called := pictureName(name)
	switch {
	case !called && (plainly || p.isApp(c.subject)):
		return p.refuse(`a picture needs a name in quotes, as in: the page looks like "home"`), true
	case !called:
		return nil, false
	case !name.holds("picture") && !isPage(c.subject) && !c.subject.opt("the").is("viewport") && isSample(value):
		return p.refuse(`it could mean a picture or a form of text; say that it matches the screenshot "…", or what its text is`), true
	case c.not:
		return p.refuse("any fault would make a picture differ, so that cannot be checked"), true
	}
	return p.pictureOf(c.subject, value), true
}

// isSample reports whether a name would more likely be an example of a text, as in: the order number looks like "ORD-123".
func isSample(name string) bool {
	return strings.ToLower(name) != name && strings.ToUpper(name) == name || !strings.ContainsFunc(name, unicode.IsLetter) || strings.ContainsAny(name, "@$€£#:/")
}

// pictureName reads `"home"`, `the "home" baseline` and `the screenshot called "home"`.
func pictureName(ts words) (string, bool) {
	ts = ts.skip("article", "possessive").opt("stored", "saved", "approved")
	if _, rest, ok := ts.take("picture"); ok {
		ts = rest.skip("naming")
	} else if _, rest, ok := ts.takeEnd("picture"); ok {
		ts = rest
	}
	return ts.String(), ts.isQuotation() && ts.String() != ""
}

func (p *parser) pictureOf(subject words, name string) []plan.Action {
	if strings.Contains(name, "${") {
		return p.refuse("the name of a picture is that of its file, and cannot hold a secret")
	}
	if _, rest, ok := subject.skip("article").take("picture"); ok && (len(rest) == 0 && !oneOf(subject.last().word, "image", "picture") || rest.at(0) == "of" && oneOf(subject.skip("article").at(0), "screenshot", "snapshot")) {
		subject = rest.opt("of")
	}
	if subject.opt("the").is("viewport") {
		return one(verify(plan.OfWindowPicture, plan.Equals, false, nil, name))
	}
	actions := p.onPageOr(subject, verify(plan.OfPicture, plan.Equals, false, nil, name))
	if len(actions) > 1 && actions[0].Check.Of == plan.OfPicture || slices.ContainsFunc(actions, func(a plan.Action) bool { return a.Check.Each }) {
		return p.refuse("a picture is of the page or of one element")
	}
	return actions
}

// compareStep reads `Compare the page with the baseline "home"`.
func (p *parser) compareStep(ts words) []plan.Action {
	ts, visually := ts.drop("visually")
	ts, ok := ts.drop("compare", "compares")
	for cut := range ts.aroundWord("with", "to", "against") {
		if name, called := pictureName(cut.after); ok && called && (visually || ts.holds("picture")) {
			// "Take a screenshot and compare it…" is about the page, whatever element came before.
			return p.pictureOf(cut.before.opt("it"), name)
		}
	}
	return nil
}

// looksStep reads the steps about looks that are not claims, such as "Run an accessibility scan". It also reads any
// such check that has a list of things to ignore.
func (p *parser) looksStep(ts words) []plan.Action {
	if bar, ours := p.scrollbarSeen(ts.opt("verify", "check", "ensure", "expect"), nil, false); ours && ts.mentions("no") {
		return bar
	}
	// "Is visible without scrolling" means "is in view". Elsewhere, "without…" is only a remark.
	if _, seen, ok := ts.takeEnd("unscrolled"); ok && seen.endsIn("complement") {
		if last, _ := seen.tag(len(seen)-1, "complement"); oneOf(last.meaning, "appear", "see") {
			return p.step(joined(seen[:len(seen)-1], wordsOf("in view"))).actions
		}
	}
	if !ts.holds("picture") && !ts.holds("resemble") && !ts.holds("accessibility") && ts.at(0) != "visually" {
		return nil
	}
	if r := p.timed(ts); r.ok() {
		return r.actions
	}
	if aside := ts[len(ts)-1:].aside(); aside.has(0, "leaving-out") {
		ts = joined(ts, aside)
		ts[len(ts)-len(aside)-1].aside = ""
	}
	for cut := range ts.around("leaving-out") {
		actions := p.step(cut.before.optEnd(",")).actions
		if slices.ContainsFunc(actions, mayLeaveOut) {
			return each(actions, func(a plan.Action) []plan.Action {
				if mayLeaveOut(a) {
					return p.leavingOut(a, cut.after)
				}
				return one(a)
			})
		}
	}
	command := imperative(ts)
	return firstOf(func() []plan.Action { return p.compareStep(command) }, func() []plan.Action { return p.accessibilityScan(command) })
}

func mayLeaveOut(a plan.Action) bool {
	return isCheck(a) && len(a.Or) == 0 && (a.Check.TakesPicture() || a.Check.Of == plan.OfAccessibility)
}

// leavingOut adds a list of elements to a check, and of rules if it is one of accessibility.
func (p *parser) leavingOut(a plan.Action, list words) []plan.Action {
	a.Check = new(*a.Check)
	var rules []string
	for _, item := range pieces(list, "and", "or") {
		if rule := ruleIn(item); rule != "" && a.Check.Of == plan.OfAccessibility {
			rules = append(rules, rule)
			continue
		}
		t := p.target(item)
		if t == nil || item.uses("finite") {
			return nil
		}
		a.Check.Ignoring = append(a.Check.Ignoring, *t)
	}
	if len(rules) > 0 {
		a.Value = strings.TrimPrefix(a.Value+", except "+strings.Join(rules, " "), ", ")
	} else if len(a.Check.Ignoring) == 0 {
		return nil
	}
	return one(a)
}

// leavesOutMore reports whether a cut would split a list of things to ignore: "…ignoring the clock | and the advert".
func leavesOutMore(head clause, rest words) bool {
	last := head.actions[len(head.actions)-1]
	if !mayLeaveOut(last) || len(rest) == 0 {
		return false
	}
	if rest.has(0, "leaving-out") {
		return true
	}
	next := pieces(rest, "and", "then")
	return head.tokens.holds("leaving-out") && len(next) > 0 && !hasVerb(next[0]) && !next[0].holds("resemble") && (len(next[0]) == 1 || !startsVerb(next[0]))
}

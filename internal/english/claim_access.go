package english

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var (
	wcagVersion = regexp.MustCompile(`^(?:wcag)?(2\.[012])$`)
	ruleID      = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)
	impacts     = []string{"minor", "moderate", "serious", "critical"}
)

// standard is how strict a check of accessibility is.
type standard struct {
	version, level, impact string
	bestPractices          bool
}

// absorb reads one word or phrase of a standard, such as "WCAG 2.1", "AA" or "serious", and returns the rest. If the
// words start with none, it returns them unchanged.
func (s *standard) absorb(ts words) words {
	word := ts.at(0)
	if rest, ok := ts.dropPhrase("best practices", "best practice", "best-practice"); ok {
		s.bestPractices = true
		return rest
	}
	switch version := wcagVersion.FindStringSubmatch(word); {
	case version != nil:
		s.version = version[1]
	case oneOf(word, "aa", "aaa") || word == "a" && ts[0].text == "A":
		s.level = max(s.level, strings.ToUpper(word))
	case ts.has(0, "impact"):
		if s.impact == "" || slices.Index(impacts, word) < slices.Index(impacts, s.impact) {
			s.impact = word
		}
	case ts.has(0, "accessibility"), word == ",":
	default:
		_, rest, _ := ts.take("level-filler")
		return rest
	}
	return ts[1:]
}

// take reads the words into the standard, and reports whether all of them belong to it. If not, it changes nothing.
func (s *standard) take(ts words) bool {
	read := *s
	for len(ts) > 0 {
		rest := read.absorb(ts)
		if len(rest) == len(ts) {
			return false
		}
		ts = rest
	}
	*s = read
	return true
}

// String is the standard as the value of a check, which the engine in the page reads.
func (s standard) String() string {
	var parts []string
	if s.version != "" || s.level != "" {
		parts = append(parts, "WCAG "+cmp.Or(s.version, "2.1")+" "+cmp.Or(s.level, "AA"))
	}
	parts = append(parts, pick(s.bestPractices, "best practices", ""), s.impact)
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// ruleIn reads the name of one of axe-core's rules: `color-contrast`, `the rule "label"`, `colour contrast`.
func ruleIn(ts words) string {
	name, before := ts.opt("the").drop("rule", "rules")
	name, after := name.dropEnd("rule", "rules", "check", "violations", "issues")
	if oneOf(name.key(), "contrast", "colour contrast", "color contrast", "colour-contrast") {
		return "color-contrast"
	}
	marked := before || after || ts.at(0) != "the" && (name.isQuotation() || strings.Contains(name.String(), "-"))
	return pick(marked && len(name) == 1 && ruleID.MatchString(name.String()), name.String(), "")
}

// accessibilityOf builds an accessibility check of owner, or of the page. before and after are the words on each side
// of a noun such as "violations". Both may give the standard, and after may also name a place.
func (p *parser) accessibilityOf(owner, before, after words, not bool) []plan.Action {
	var s standard
	if !s.take(before) {
		return nil
	}
	after = after.skipEnd("afterthought")
	if !s.take(after) {
		if len(owner) > 0 && !isPage(owner) {
			return nil
		}
		if owner = placeAmong(&s, after); owner == nil {
			return nil
		}
	}
	return p.onPageOr(owner, verify(plan.OfAccessibility, plan.Exists, not, nil, s.String()))
}

// placeAmong finds "in the form" among words that otherwise give the standard.
func placeAmong(s *standard, ts words) words {
	for start := range ts {
		for end := start + 2; end <= len(ts) && oneOf(ts.at(start), "in", "on", "within", "inside", "of", "for"); end++ {
			if read := *s; read.take(ts[:start]) && read.take(ts[end:]) {
				*s = read
				return ts[start+1 : end]
			}
		}
	}
	return nil
}

// violations reads "no serious accessibility violations in the form".
func (p *parser) violations(owner, ts words, not bool) []plan.Action {
	ts, none := ts.drop("no", "zero", "0")
	ts = ts.opt("any", "some")
	at := ts.find("violation")
	if at < 0 || !ts.holds("accessibility") || none && not {
		return nil
	}
	return p.accessibilityOf(owner, ts[:at], ts[at+1:], none || not)
}

// isAccessible reads a claim about accessibility.
func (p *parser) isAccessible(c claim) []plan.Action {
	if !c.whole.holds("accessibility") {
		return nil
	}
	verb, _ := c.rest.tag(0, "predicate")
	if _, level, ok := c.rest.take("conform"); ok && !c.not && level.holds("accessibility") {
		level = level.opt("an", "all")
		if at := level.find("examination"); at >= 0 {
			return p.accessibilityOf(c.subject, level[:at], level[at+1:], true)
		}
		return p.accessibilityOf(c.subject, level, nil, true)
	}
	switch free, isFree := c.rest.dropPhrase("free of", "free from"); {
	case c.subject.key() == "there":
		return p.violations(nil, c.rest, c.not)
	case verb.meaning == "show" && c.copula == "":
		return p.violations(c.subject, c.rest[verb.size():], c.not)
	case c.copula != "" && oneOf(c.rest.at(0), "found", "reported", "detected", "present"):
		return p.violations(nil, joined(c.subject, c.rest[1:]), c.not)
	case c.copula == "" || c.not:
	case isFree:
		return p.violations(c.subject, free, true)
	case c.rest.mentions("compliant", "accessible") && c.rest.holds("accessibility"):
		level := slices.DeleteFunc(slices.Clone(c.rest), func(t token) bool { return oneOf(t.word, "compliant", "accessible") })
		return p.accessibilityOf(c.subject, tagged(level), nil, true)
	}
	return nil
}

// accessibilityScan reads "Run an accessibility scan on the form", "Check the page for accessibility issues" and "No accessibility violations".
func (p *parser) accessibilityScan(ts words) []plan.Action {
	if ts.at(0) == "no" || ts.at(1) == "no" && hasCommand(ts, "verify", "check") {
		return p.violations(nil, ts[slices.IndexFunc(ts, func(t token) bool { return t.word == "no" }):], false)
	}
	if rest, ok := ts.drop("run", "runs", "perform", "do"); ok {
		if rest = rest.opt("a", "an"); rest.holds("examination") && rest.holds("accessibility") {
			return p.accessibilityOf(nil, rest[:rest.find("examination")], rest[rest.find("examination")+1:], true)
		}
	}
	rest, ok := ts.drop("check", "checks", "scan", "audit", "test", "verify", "analyse", "analyze")
	if !ok {
		return nil
	}
	if at := slices.IndexFunc(rest, func(t token) bool { return t.word == "for" }); at >= 0 && rest[at:].holds("accessibility") {
		if sought := rest[at+1:]; sought.holds("violation") {
			return p.violations(rest[:at], sought, true)
		}
		return p.accessibilityOf(rest[:at], rest[at+1:], nil, true)
	}
	// "Check Accessibility" ticks a box.
	if rest = rest.opt("the").opt("page", "page's"); rest.has(0, "accessibility") && rest[0].lower() {
		return p.accessibilityOf(nil, nil, rest[1:], true)
	}
	return nil
}

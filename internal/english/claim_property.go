package english

import (
	"regexp"

	"github.com/darn/darn/internal/plan"
)

// hasValue reads `Country is set to "Chad"`.
func (p *parser) hasValue(c claim) []plan.Action {
	value := c.rest.skipEnd("afterthought")
	if len(value) == 0 && isTitle(c.rest) {
		value = c.rest // it has the value Successful
	}
	s := p.subject(c.subject)
	if s == nil || s.target == nil || len(value) == 0 || isAdjective(value) {
		return nil
	}
	if s.of == plan.OfText && !showsOnly(*s.target) {
		s.of = plan.OfValue
	}
	return p.compared(s, plan.Equals, value, c.not)
}

// isChosen reads `"Chad" is selected in the Country dropdown`.
func (p *parser) isChosen(c claim) []plan.Action {
	option, _ := optionIn(c.subject)
	if !option.isQuotation() && !option.unquoted() {
		return nil
	}
	c.subject, c.rest = c.rest.skipEnd("afterthought"), option
	return p.hasValue(c)
}

func (p *parser) isTitled(c claim) []plan.Action {
	if !isPage(c.subject) {
		return nil
	}
	return p.compared(&subject{of: plan.OfTitle}, plan.Equals, c.rest.opt(":"), c.not)
}

func (p *parser) linksTo(c claim) []plan.Action {
	s := p.element(c.subject)
	if s == nil || len(c.rest) != 1 {
		return nil
	}
	s.of, s.attribute = plan.OfAttribute, "href"
	return p.compared(s, plan.Equals, c.rest, c.not)
}

// hasProperty reads what follows "has" when that is a property and not content: "the value 3", "the href /docs", "focus".
func (p *parser) hasProperty(c claim) []plan.Action {
	ts := c.rest.skip("article")
	s := p.element(c.subject)
	if s == nil {
		return nil
	}
	if value, ok := ts.opt("default", "exact", "same").drop("value"); ok {
		c.rest = value.opt("of", ":")
		return p.hasValue(c)
	}
	if value, ok := c.rest.skipEnd("afterthought").dropEnd("selected"); ok {
		c.rest = value.optEnd("as")
		return p.hasValue(c)
	}
	if ts.key() == "focus" {
		c.rest = wordsOf("focused")
		return p.inState(c)
	}
	if value, ok := ts.dropPhrase("exact text"); ok {
		return p.compared(s, plan.Equals, value, c.not)
	}
	if options, ok := ts.opt("following").drop("option", "options"); ok && !options.unquoted() && !oneOf(s.target.Kind, plan.KindMenu, plan.KindList) {
		s.of = plan.OfOptions
		return p.compared(s, plan.Contains, options.opt(":", "for"), c.not)
	}
	offered := (c.rest.isQuotation() || isTitle(c.rest)) && (c.not || oneOf(c.verb, "offer", "list", "include"))
	if s.target.Kind == plan.KindDropdown && (offered || len(items(c.rest, "and", "or")) > 1) {
		s.of = plan.OfOptions
		return p.compared(s, plan.Contains, c.rest, c.not)
	}
	return p.hasAttribute(s, ts, c.not)
}

var attributePair = regexp.MustCompile(`^([\w-]+)="?([^"]*)"?$`)

func (p *parser) hasAttribute(s *subject, ts words, not bool) []plan.Action {
	s.of = plan.OfAttribute
	if pair := attributePair.FindStringSubmatch(ts.last().text); len(ts) == 2 && ts.at(0) == "attribute" && pair != nil {
		s.attribute = pair[1]
		return one(s.check(plan.Equals, not, pair[2]))
	}
	if name, ok := ts.opt("css").drop("class"); ok && len(name) == 1 {
		s.attribute = "class"
		return one(s.check(plan.HasWord, not, name[0].text))
	}
	for end := min(2, len(ts)); end > 0; end-- {
		of, attribute := partNamed(ts[:end], "of")
		if of != plan.OfAttribute {
			continue
		}
		s.attribute = attribute
		if value, contains := ts[end:].drop("containing"); contains {
			return p.compared(s, plan.Contains, value, not)
		}
		if end == len(ts) {
			return one(s.check(plan.Exists, not, ""))
		}
		return p.compared(s, plan.Equals, ts[end:].optPhrase("of", "=", "set to", "equal to", "with the value", "with value"), not)
	}
	return nil
}

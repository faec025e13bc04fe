package source

import "regexp"

var (
	csharpBy     = spell("Id", "Name", "ClassName", "CssSelector", "LinkText", "PartialLinkText", "TagName", "XPath")
	csharpPrefix = regexp.MustCompile(`^(?:\$@|@\$|@|\$)"`)
)

// attribute reads [FindsBy(How = How.Id, Using = "x")].
func (s *scanner) attribute(i int) {
	if !s.is(i, "FindsBy", "(") {
		return
	}
	site, value, end := &Site{spelling: csharpBy}, -1, i+2
	for ; s.at(end).open == i+1; end++ {
		switch t := s.at(end); {
		case s.is(end, "Using", "="):
			value = end + 2
		case s.is(end-2, "How", "."):
			site.Using, site.strategy = csharpBy.strategy(t.word), t.span
			if s.is(end+1, ",") && s.at(end+2).kind == text {
				value = end + 2
			}
		}
	}
	if site.Using == "" || value < 0 {
		return
	}
	for limit := end + 40; end < limit && !s.is(end, ";") && !s.is(end, "{"); end++ {
		site.Name, site.Plural = s.at(end).word, site.Plural || s.is(end, "IList")
	}
	s.add(site, i, value)
}

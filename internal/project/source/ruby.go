package source

import (
	"cmp"
	"strings"
)

// rubyShort holds the second names that Ruby's client has for two strategies.
var rubyShort = spelling{ByClassName: "class", ByLinkText: "link"}

var rubyWords = spell("id", "name", "class_name", "css", "link_text", "partial_link_text", "tag_name", "xpath")

// ruby reads id: "x", :id => "x" and :id, "x", where they are all that a call, hash or array holds.
func (s *scanner) ruby(i int) {
	t := s.at(i)
	using, first := cmp.Or(rubyWords.strategy(t.word), rubyShort.strategy(t.word)), i
	switch {
	case using == "":
		return
	case s.is(i-1, ":") && s.at(i-1).end == t.start && (s.is(i+1, "=>") || s.is(i+1, ",")):
		first--
	case !s.is(i+1, ":") || s.is(i+2, ":"):
		return
	}
	end := s.expressionEnd(i + 2)
	finds := strings.HasPrefix(s.at(first-1).word, "find_element") || finder.MatchString(s.callee(first-1)) && !comparer.MatchString(s.callee(first-1))
	if s.is(first-1, "{") || s.is(first-1, "[") {
		first--
		finds = s.is(first-1, "=") || s.is(first-1, ":") || finder.MatchString(s.callee(first-1))
	}
	if finds && !s.is(end, ",") {
		s.add(&Site{Locator: Locator{Using: using}, strategy: t.span, spelling: rubyWords}, first, i+2)
	}
}

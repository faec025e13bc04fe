package source

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/project/playwright"
)

// call is one link of a Playwright locator, as the source writes it.
type call struct {
	method string
	// name spans the method's name, and whole runs from there to the closing bracket.
	name, whole span
	lastLine    int
	slots       map[string]*slot
	// filter is the offset at which the options of locator() begin, if it has any. They count as a link of their
	// own.
	filter int
	// fixed is true where the method cannot be changed, but only its arguments, as in page.click(selector).
	fixed bool
	// opaque is true if some arguments cannot be read, as with a spread.
	opaque bool
	// quotes is the style in which to write a new string.
	quotes *literal
}

// slot is one argument of a call.
type slot struct {
	*Site
	// constant is its value, if that is written out.
	constant *playwright.Arg
	// pattern is true of a regular expression that is written out.
	pattern bool
	// sole is true of a parameter that its function uses for nothing else.
	sole bool
}

var (
	wordBreak   = regexp.MustCompile(`_[a-z]`)
	capital     = regexp.MustCompile(`[A-Z]`)
	plainRegexp = regexp.MustCompile(`^(?:/.+/\w*|re\.compile\(r?(?:"[^"]*"|'[^']*')(?:, *re\.\w+)?\))$`)
	pageName    = regexp.MustCompile(`(?i)page|popup|tab`)
)

func camelCase(name string) string {
	return wordBreak.ReplaceAllStringFunc(name, func(found string) string { return strings.ToUpper(found[1:]) })
}

func snakeCase(name string) string {
	return capital.ReplaceAllStringFunc(name, func(found string) string { return "_" + strings.ToLower(found) })
}

// playwright reads page.getByRole("button", {name: "x"}) and its kin.
func (s *scanner) playwright(i int) {
	if !s.is(i-1, ".") || !s.is(i+1, "(") || s.is(i+2, ")") {
		return
	}
	method := camelCase(s.at(i).word)
	shorthand := playwright.Shorthands[method] != "" && pageName.MatchString(s.at(i-2).word)
	if !shorthand && method != playwright.Filter && !slices.Contains(playwright.Finders, method) {
		return
	}
	c := s.arguments(i, method)
	switch {
	case c == nil:
	case shorthand:
		c.method, c.fixed, c.opaque, c.slots = playwright.Locator, true, false, map[string]*slot{playwright.Value: c.slots[playwright.Value]}
		s.addCall(c, i)
	case method == playwright.Locator && c.filter > 0:
		filter := *c
		filter.method, filter.fixed, filter.slots = playwright.Filter, true, map[string]*slot{"hasText": c.slots["hasText"]}
		c.opaque, c.slots = false, map[string]*slot{playwright.Value: c.slots[playwright.Value]}
		s.addCall(c, i)
		s.addCall(&filter, i)
	default:
		s.addCall(c, i)
	}
}

// arguments reads the call whose name is the token at i.
func (s *scanner) arguments(i int, method string) *call {
	c := &call{method: method, name: s.at(i).span, slots: map[string]*slot{}, quotes: &literal{quote: "'", language: s.file.language}}
	if s.file.language == python {
		c.quotes.quote = `"`
	}
	at := i + 2
	for n := 0; !s.is(at, ")"); n++ {
		end := s.expressionEnd(at)
		if end <= at || !s.is(end, ",") && !s.is(end, ")") {
			return nil
		}
		if n == 1 {
			c.filter = s.at(at).start
		}
		switch first := n == 0 && method != playwright.Filter; {
		case first:
			c.slots[playwright.Value] = s.slot(c, s.skipKeyword(at), end)
		case s.file.language == python && s.is(at+1, "="):
			c.slots[camelCase(s.at(at).word)] = s.slot(c, at+2, end)
		case s.file.language == javascript && s.is(at, "{"):
			s.options(c, at+1)
		default:
			c.opaque = true
		}
		if at = end; s.is(at, ",") {
			at++
		}
	}
	c.whole, c.lastLine = span{c.name.start, s.at(at).end}, s.at(at).line
	return c
}

// options reads the entries of a JavaScript object.
func (s *scanner) options(c *call, at int) {
	for s.at(at).kind == word {
		key, from := s.at(at).word, at
		if s.is(at+1, ":") {
			from += 2
		}
		end := s.expressionEnd(from)
		if end <= from {
			break
		}
		c.slots[key] = s.slot(c, from, end)
		if at = end; s.is(at, ",") {
			at++
		}
	}
	c.opaque = c.opaque || !s.is(at, "}")
}

func (s *scanner) slot(c *call, from, end int) *slot {
	site := &Site{File: s.file, Line: s.at(from).line, value: span{s.at(from).start, s.at(max(end-1, from)).end}}
	// Read with a copy, so that the strings stay unclaimed: this may be another library's call, with a Selenium
	// locator in it.
	probe := *s
	probe.claimed = map[int]bool{}
	probe.readValue(site, from, end)
	out := &slot{Site: site, pattern: plainRegexp.MatchString(site.text())}
	constant, isConstant := playwright.Constant(site.text())
	switch {
	case site.literal != nil:
		out.constant = &playwright.Arg{Is: site.Value}
		if site.literal.prefix == "" && site.literal.quote != "`" {
			c.quotes = site.literal
		}
	case isConstant:
		out.constant, site.ref = &constant, ""
	default:
		site.template, out.sole = s.template(from, end), end == from+1 && s.soleUse(from)
	}
	return out
}

func (s *Site) text() string { return s.File.Text.String()[s.value.start:s.value.end] }

// soleUse reports whether the word at a token is a parameter, and is its only use in its function.
func (s *scanner) soleUse(at int) bool {
	name := s.at(at).word
	mentions := func(from, to int) (count int) {
		for i := from; i < to; i++ {
			keyword := s.file.language == python && s.is(i+1, "=") || s.is(i+1, ":") && s.is(s.at(i).open, "{")
			if t := s.tokens[i]; t.word == name && !s.is(i-1, ".") && !keyword || t.kind == text && strings.Contains(strings.Join(t.literal.holes, ""), name) {
				count++
			}
		}
		return count
	}
	params, end := s.function(at)
	if params < 0 {
		return false
	}
	body := s.closing(params)
	return slices.ContainsFunc(s.tokens[min(params, body):body], func(t token) bool { return t.word == name }) && mentions(body, end) == 1
}

// closing returns the index of the bracket that closes one, or else the number of tokens.
func (s *scanner) closing(open int) int {
	for i := open + 1; i < len(s.tokens); i++ {
		if t := s.tokens[i]; t.open == open && t.kind == mark && strings.Contains(")]}", t.word) {
			return i
		}
	}
	return len(s.tokens)
}

// function returns the opening bracket of the parameters of the function around a token, or -1, and the token after its end.
func (s *scanner) function(at int) (params, end int) {
	for _, b := range slices.Backward(s.file.blocks) {
		if start := s.at(at).start; !b.class && b.start <= start && start < b.end {
			for end = at; end < len(s.tokens) && s.tokens[end].start < b.end; {
				end++
			}
			return b.first + 2, end
		}
	}
	for brace := s.at(at).open; brace >= 0 && s.file.language == javascript; brace = s.at(brace).open {
		// A return type may stand before the brace.
		closing := brace - 1
		for closing > brace-12 && s.at(closing).line == s.at(brace).line && !s.is(closing, ")") {
			closing--
		}
		if params = s.at(closing).open; s.is(brace, "{") && s.is(closing, ")") && params < brace && s.at(params).open == s.at(brace).open &&
			!slices.Contains([]string{"if", "for", "while", "catch"}, s.callee(params)) {
			return params, s.closing(brace)
		}
	}
	return -1, at
}

// addCall keeps the site of a call whose name is the token at i.
func (s *scanner) addCall(c *call, i int) {
	if c.method == playwright.Filter && c.slots["hasText"] == nil || c.method != playwright.Filter && c.slots[playwright.Value] == nil {
		return
	}
	site := &Site{File: s.file, Line: s.at(i).line, Locator: Locator{Using: playwright.Using}, value: c.whole, call: c, Built: c.opaque}
	written := playwright.Call{Method: c.method}
	for key, arg := range c.slots {
		if site.Built = site.Built || arg.constant == nil; arg.constant != nil {
			written = written.With(key, *arg.constant)
		}
	}
	if !site.Built {
		site.Value = written.Split()[0].String()
	}
	site.Class, site.Function = s.file.Enclosing(c.whole.start)
	// A name is for what the last link finds.
	if end := s.closing(i + 1); !s.is(end+1, ".") || !slices.Contains(playwright.Finders, camelCase(s.at(end+2).word)) {
		if s.name(site, i); site.Name == "has" || site.Name == "hasNot" {
			site.Name = ""
		}
	}
	if above := s.comments[site.Line-1]; above.alone {
		site.comment(above.text, false)
	}
	for line := site.Line; line <= c.lastLine; line++ {
		site.comment(s.comments[line].text, line == site.Line)
	}
	s.file.Calls = append(s.file.Calls, site)
}

// mostLines is how far a call may be from the line that a stack trace gives for it. That is sometimes the first line
// of its statement.
const mostLines = 8

// CallsAt returns the calls nearest to a line that could have made a link.
func (f *File) CallsAt(line int, made playwright.Call) (nearest []*Site) {
	least := mostLines
	for _, site := range f.Calls {
		switch away := max(site.Line-line, line-site.call.lastLine, 0); {
		case away > least || !site.call.makes(made):
		case away < least:
			nearest, least = []*Site{site}, away
		default:
			nearest = append(nearest, site)
		}
	}
	return nearest
}

func (c *call) makes(made playwright.Call) bool {
	for key, arg := range c.slots {
		if got, has := made.Args[key]; arg.constant != nil && arg.constant.Is != got.Is && (has || arg.constant.Is != false) {
			return false
		}
	}
	return c.method == made.Method && (c.opaque || !slices.ContainsFunc(made.Keys(), func(key string) bool { return c.slots[key] == nil }))
}

package source

import (
	"regexp"
	"slices"
	"strings"
)

// scanner finds the locators among the tokens of a source file.
type scanner struct {
	file     *File
	tokens   []token
	comments map[int]comment
	// claimed marks the string tokens that are already part of a site.
	claimed map[int]bool
}

var (
	// finder is the name of a call that may well take a locator.
	finder = regexp.MustCompile(`(?i)find|locat|element|click|wait|visib|present|type|fill|select|hover|text|enter|keys|^\$+$`)
	// comparer is the name of a call whose arguments may be expected values.
	comparer = regexp.MustCompile(`(?i)assert|expect|equal|contains|includes|with$|^to[A-Z]|^is$|match|print|^log|^get$`)
	plural   = regexp.MustCompile(`(?i)find_?(?:elements|all)|all_?elements|elementsLocated|number_?of_?elements`)
	// placeholder is a hole in a format string.
	placeholder = regexp.MustCompile(`\{\w*\}|%(?:\(\w+\)|\d\$)?[sd]`)
)

func scanCode(f *File) {
	s := &scanner{file: f, claimed: map[int]bool{}}
	s.tokens, s.comments = lex(f.Text.String(), f.language)
	f.tokens = s.tokens
	if f.language != ruby {
		f.blocks = blocks(f)
	}
	for i, t := range s.tokens {
		if t.kind == word {
			f.mentions[t.word]++
		}
		switch f.language {
		case python:
			s.python(i)
			s.playwright(i)
		case java:
			s.byCall(i, javaBy)
			s.annotation(i)
		case csharp:
			s.byCall(i, csharpBy)
			s.attribute(i)
		case ruby:
			s.ruby(i)
		default:
			s.byCall(i, shortWords)
			s.object(i)
			s.playwright(i)
		}
	}
	for i, t := range s.tokens {
		if t.kind == text && !s.claimed[i] {
			s.plain(i)
		}
	}
	slices.SortStableFunc(f.Sites, func(a, b *Site) int { return a.value.start - b.value.start })
}

func (s *scanner) at(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{open: -1}
	}
	return s.tokens[i]
}

// is reports whether the tokens from i on are these words.
func (s *scanner) is(i int, words ...string) bool {
	for n, want := range words {
		if s.at(i+n).word != want {
			return false
		}
	}
	return true
}

// callee names the call whose bracket is at open.
func (s *scanner) callee(open int) string {
	if before := s.at(open - 1); s.is(open, "(") && before.kind == word && before.word != "return" {
		return before.word
	}
	return ""
}

func (s *scanner) python(i int) {
	t := s.at(i)
	site, first := &Site{strategy: t.span}, i
	switch {
	case t.kind == word && s.is(i-1, ".") && strings.HasSuffix(s.at(i-2).word, "By"):
		site.Using, site.spelling, first = pythonBy.strategy(t.word), pythonBy, i-2
	case t.kind == text && len(t.literal.quote) == 1 && t.literal.prefix == "" && (s.is(i-1, "(") || s.is(i-2, "by", "=")):
		site.Using, site.spelling, site.strategy = wireWords.strategy(t.literal.parts[0]), wireWords, span{t.start + 1, t.end - 1}
		// Outside a find call or a constant, a pair such as ("id", x) is seldom a locator.
		if (site.Using == ByID || site.Using == ByName) && !strings.HasPrefix(s.callee(t.open), "find") && !s.is(t.open-1, "=") && !s.is(t.open-1, "(") {
			return
		}
	case t.kind == word && strings.HasPrefix(t.word, "find_element") && s.is(i+1, "("):
		for _, words := range pythonFinds {
			if using := words.strategy(t.word); using != "" {
				s.add(&Site{Locator: Locator{Using: using}, strategy: t.span, spelling: words}, i, s.skipKeyword(i+2))
			}
		}
		return
	}
	switch {
	case site.Using == "":
	case s.is(first-2, "by", "=") && s.is(t.open+1, "value", "="):
		s.add(site, t.open+1, t.open+3)
	case s.is(i+1, ","):
		if s.is(first-2, "by", "=") {
			first -= 2
		}
		if end, ok := s.add(site, first, s.skipKeyword(i+2)); ok && first == t.open+1 && s.is(t.open, "(") && (s.is(end, ")") || s.is(end, ",", ")")) {
			site.pair = span{s.at(first).start, s.at(end - 1).end}
		}
	}
}

func (s *scanner) skipKeyword(i int) int {
	if s.at(i).kind == word && s.is(i+1, "=") {
		return i + 2
	}
	return i
}

// byCall reads By.id("x"), and id("x") where Java imports that statically.
func (s *scanner) byCall(i int, words spelling) {
	if !s.is(i+1, "(") {
		return
	}
	site := &Site{Locator: Locator{Using: words.strategy(s.at(i).word)}, strategy: s.at(i).span, spelling: words}
	switch src := s.file.Text.String(); {
	case site.Using == "":
	case s.is(i-2, "By", ".") || s.is(i-2, "by", "."):
		s.add(site, i-2, i+2)
	case s.file.language != java || s.is(i-1, "."):
	case strings.Contains(src, "selenium.By.*"):
		s.add(site, i, i+2)
	case strings.Contains(src, "selenium.By."+s.at(i).word):
		site.spelling = nil
		s.add(site, i, i+2)
	}
}

// annotation reads @FindBy(id = "x") and @FindBy(how = How.ID, using = "x").
func (s *scanner) annotation(i int) {
	if !s.is(i, "@", "FindBy", "(") {
		return
	}
	site, value, end := &Site{}, -1, i+3
	for ; s.at(end).open == i+2; end++ {
		switch t := s.at(end); {
		case s.is(end, "using", "="):
			value = end + 2
		case s.is(end+1, "=") && shortWords.strategy(t.word) != "":
			site.Using, site.strategy, site.spelling, value = shortWords.strategy(t.word), t.span, shortWords, end+2
		case s.is(end-2, "How", "."):
			site.Using, site.strategy, site.spelling = javaHow.strategy(t.word), t.span, javaHow
		}
	}
	if site.Using == "" || value < 0 {
		return
	}
	for limit := end + 40; end < limit && !s.is(end, ";"); end++ {
		site.Name, site.Plural = s.at(end).word, site.Plural || s.is(end, "List")
	}
	s.add(site, i, value)
}

// object reads JavaScript's {css: "x"}.
func (s *scanner) object(i int) {
	using := shortWords.strategy(s.at(i).word)
	if using == "" || !s.is(i-1, "{") || !s.is(i+1, ":") {
		return
	}
	alone := s.is(s.expressionEnd(i+2), "}") || s.is(s.expressionEnd(i+2), ",", "}")
	ordinary := using == ByID || using == ByName || using == ByClassName
	if alone && (!ordinary || s.is(i-2, "=") || s.is(i-2, ":") || finder.MatchString(s.callee(i-2))) {
		s.add(&Site{Locator: Locator{Using: using}, strategy: s.at(i).span, spelling: shortWords}, i-1, i+2)
	}
}

// plain notes a string that is a constant's whole value, or the first argument of a call that may find an element.
func (s *scanner) plain(i int) {
	callee := s.callee(i - 1)
	if s.is(i-1, "=") || s.is(i-1, ":") && s.is(s.at(i).open, "{") || finder.MatchString(callee) && !comparer.MatchString(callee) {
		s.add(&Site{}, i, i)
	}
}

// maxExpression bounds the tokens of one value, so that scanning stays linear.
const maxExpression = 200

// expressionEnd returns the index after the argument or value that starts at i.
func (s *scanner) expressionEnd(i int) int {
	first, end := s.at(i), i
	for ; end < min(len(s.tokens), i+maxExpression); end++ {
		t, last := s.tokens[end], s.at(end-1)
		if t.open != first.open {
			continue
		}
		if t.kind == mark && strings.Contains(",;)]}", t.word) || s.file.language == python && t.statement != first.statement {
			break
		}
		// JavaScript and Ruby need no semicolon.
		if (s.file.language == javascript || s.file.language == ruby) && end > i && t.line > last.line && t.kind == word && last.word != "+" && last.word != "." {
			break
		}
	}
	return end
}

// add completes a site and adds it to the file. The whole expression, such as By.id("x"), begins at the token first,
// and its value at from.
func (s *scanner) add(site *Site, first, from int) (end int, ok bool) {
	if end = s.expressionEnd(from); end <= from {
		return end, false
	}
	tokens := s.tokens[from:end]
	site.File, site.Line, site.value = s.file, tokens[0].line, span{tokens[0].start, tokens[len(tokens)-1].end}
	s.readValue(site, from, end)
	site.template = s.template(from, end)
	site.Class, site.Function = s.file.Enclosing(site.value.start)
	if site.Name == "" {
		s.name(site, first)
	}
	around := s.at(first).open
	site.Plural = site.Plural || plural.MatchString(s.at(first).word+" "+s.callee(around)+" "+s.callee(around-1))
	if strings.HasSuffix(s.callee(around), "WithHealing") && s.is(end, ")", ",") && s.at(end+2).kind == text {
		site.Description = s.at(end + 2).literal.parts[0]
	}
	top := s.at(first).line
	if s.file.language == python {
		top = min(top, s.at(s.at(first).statement).line)
	}
	if s.is(around, "{") || s.is(s.at(around).open, "{") {
		// An entry of a table has a comment of its own.
		top = s.at(first).line
	}
	if above := s.comments[top-1]; above.alone {
		site.comment(above.text, false)
	}
	for line := top; line <= max(site.Line, s.at(end-1).line) || line == s.at(end).line && s.is(end, ")"); line++ {
		site.comment(s.comments[line].text, line == site.Line)
	}
	s.file.Sites = append(s.file.Sites, site)
	return end, true
}

// readValue tells a literal from a constant's name, and both from a value built at run time.
func (s *scanner) readValue(site *Site, from, end int) {
	literal, dotted := s.at(from).kind == text && s.at(end-1).kind == text, true
	for i := from; i < end; i++ {
		t := s.tokens[i]
		dotted = dotted && (t.kind == word) == ((i-from)%2 == 0) && (t.kind == word || t.word == ".")
		if t.kind != text {
			literal = literal && t.word == "+"
			continue
		}
		s.claimed[i] = true
		literal = literal && len(t.literal.parts) == 1 && !t.literal.unparsed && (i == end-1 || s.comments[t.line].text == "")
		site.Value += t.literal.parts[0]
		for _, part := range t.literal.parts {
			if t.open == s.at(from).open || s.callee(t.open) == "format" && t.open == i-1 && len(site.parts) == 0 {
				site.parts = append(site.parts, placeholder.Split(part, -1)...)
			}
		}
	}
	switch {
	case literal:
		site.literal = s.at(from).literal
	case dotted && s.at(end-1).kind == word:
		site.ref = s.at(end - 1).word
	default:
		site.Built = true
	}
}

// name sets a site's Name or Variable to what the expression that begins at the token first is assigned to.
func (s *scanner) name(site *Site, first int) {
	i, direct := first-1, true
	if s.file.language == python && (s.is(i, "(") || s.is(i, "[")) && s.callee(i) == "" {
		i--
	}
	// Past the receiver of a call: found = driver.find_element(…), or webdriver.By.id(…).
	for ; i > first-12 && (s.is(i, "(") || s.is(i, ".") || s.is(i, "await") || s.at(i).kind == word && (s.is(i+1, "(") || s.is(i+1, "."))); i-- {
		direct = direct && !s.is(i, "(") && !strings.HasPrefix(s.at(first).word, "find_")
	}
	key := s.is(i, ":") && s.is(s.at(i).open, "{")
	if !key && !s.is(i, "=") && (s.file.language != csharp || !s.is(i, "=>")) {
		return
	}
	target := i - 1
	if !key {
		target = s.assigned(i)
	}
	name := s.at(target).word
	if s.at(target).kind == text {
		name = s.at(target).literal.parts[0]
	} else if s.at(target).kind != word {
		return
	}
	local := !key && (site.Function != "" && !s.is(target-1, ".") && name != strings.ToUpper(name) || s.is(s.at(i).open, "("))
	if direct && !local {
		site.Name = name
	} else {
		site.Variable = name
	}
}

// assigned finds the name before the equals sign at a token. A type may stand between the two.
func (s *scanner) assigned(sign int) int {
	target := sign - 1
	for back := sign - 2; back > sign-14 && s.at(back).line == s.at(sign).line && !s.is(back, ";") && s.at(back).open >= s.at(sign).open; back-- {
		if s.is(back, ":") && s.file.language != java && s.file.language != csharp {
			target = back - 1
		}
	}
	return target
}

package proxy

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/playwright"
	"github.com/darn/darn/internal/project/source"
)

var (
	literal = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
	// textLiteral is a literal that XPath compares with text, and not with an attribute.
	textLiteral = regexp.MustCompile(`(?:^|[^@\w-])(?:text\(\)\)?|normalize-space\(\.?\)|string\(\.?\)|\.|[a-z][a-z1-6]*)\s*[=,]\s*(?:"([^"]+)"|'([^']+)')`)
	idOrClass   = regexp.MustCompile(`[#.]([A-Za-z_][\w-]*)`)
	leadingTag  = regexp.MustCompile(`^(?:[\w-]+::)?([a-z][a-z1-6]*)`)
	typeTest    = regexp.MustCompile(`@?(type|role)\s*=\s*("[^"]*"|'[^']*'|\w+)`)
	position    = regexp.MustCompile(`:(nth|first|last)-|\[(\d+|last\(\))\]`)
	dialogWord  = regexp.MustCompile(`(?i)modal|dialog|popup|confirm`)
	// afterName matches what a description says after naming the element, such as "on the start page" in "Login
	// button on the start page".
	afterName  = regexp.MustCompile(`(?i)(\b(?:button|link|field|input|box|checkbox|dropdown|message|heading))\s+(?:on|in|at|of|for|to|that|which|where|displayed|shown)\b.*|(?: - |, | \().*`)
	rowWord    = regexp.MustCompile(`(?i)\b(row|for|of|first|second|last|card|item)\b`)
	stateTest  = regexp.MustCompile(`:(checked|disabled|enabled|focus|invalid|valid|empty|required|not|has)\b|\bnot\(|[\[@](checked|disabled|selected|open|hidden|readonly|style|data-state|data-status|aria-(?:checked|selected|expanded|pressed|current|invalid|disabled|hidden|busy))\b`)
	stateWords = strings.Fields("active inactive selected checked disabled enabled current open opened closed expanded collapsed completed done " +
		"valid loaded loading hidden visible shown empty")
	// outcomeWord is a state that is also written into longer names, such as "formerrors".
	outcomeWord = regexp.MustCompile(`success|error|invalid|warning|danger|fail`)
)

// testedState returns the state that a locator tests for, such as "checked" in input:checked, or "". Such a locator
// is never healed, since finding nothing may be its right answer.
func testedState(l Locator) string {
	if l = l.likeSelenium(); l.Using != source.ByCSS && l.Using != source.ByXPath {
		return ""
	}
	return strings.Trim(stateTest.FindString(literal.ReplaceAllString(l.Value, "''")), ":[@(")
}

// conditions lists the words by which a locator checks its element as well as finding it, such as "success" in
// .alert-success, or the text in //p[text()="Saved"]. A new locator must have them too. A control's text is not one:
// it is the control's name, which the matcher has compared.
func conditions(l Locator, control bool) (words []string) {
	named := l.Using == playwright.Using && playwright.Parse(l.Value).Named()
	l = l.likeSelenium()
	plain := l.Plain()
	if named || plain.Using == source.ByLinkText || plain.Using == source.ByPartialLinkText {
		return nil
	}
	for _, word := range strings.Fields(match.SpellOut(textLiteral.ReplaceAllString(plain.Value, " "))) {
		// On a control, only a class gives a state. In the id "open-menu", "open" is part of a name.
		isClass := regexp.MustCompile(`(?i)(\.|class[^\]]*['" ])(is-|has-)?` + regexp.QuoteMeta(word) + `($|[^\w-])`).MatchString(l.Value)
		state := outcomeWord.FindString(word)
		if slices.Contains(stateWords, word) {
			state = word
		}
		if state != "" && (!control || isClass) && !slices.Contains(words, state) {
			words = append(words, state)
		}
	}
	if _, last := splitLast(plain); !control && plain.Using == source.ByXPath {
		words = append(words, quotedIn(textLiteral, last)...)
	}
	return words
}

func quotedIn(pattern *regexp.Regexp, text string) (found []string) {
	for _, m := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, m[1]+m[2])
	}
	return found
}

// splitLast splits a selector before its last step, which describes the element itself: "form .row > a" gives "form
// .row > " and "a".
func splitLast(l Locator) (outer, last string) {
	separators := map[string]string{source.ByCSS: " >+~", source.ByXPath: "/"}[l.Using]
	cut, depth := 0, 0
	var quote rune
	for i, r := range l.Value {
		switch {
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case r == '"' || r == '\'':
			quote = r
		case r == '[':
			depth++
		case r == ']':
			depth--
		case depth == 0 && strings.ContainsRune(separators, r):
			cut = i + 1
		}
	}
	return l.Value[:cut], l.Value[cut:]
}

// cluesOf gathers what a locator and its description say of the element.
func cluesOf(wire Locator, description string) match.Clues {
	var clues match.Clues
	for part := range strings.FieldsFuncSeq(description, func(r rune) bool { return r == ';' || r == '\n' }) {
		if quoted := quotedIn(literal, part); len(quoted) > 0 {
			clues.Names = append(clues.Names, quoted...)
		}
		head := afterName.ReplaceAllString(part, "$1")
		for name := range strings.SplitSeq(head, "/") {
			clues.Names = append(clues.Names, match.SpellOut(name))
		}
	}
	switch l := wire.likeSelenium().Plain(); l.Using {
	case source.ByLinkText, source.ByPartialLinkText:
		clues.Tag, clues.Names = "a", append(clues.Names, l.Value)
	case source.ByTagName:
		clues.Tag = l.Value
	case source.ByCSS, source.ByXPath:
		_, last := splitLast(l)
		if tag := leadingTag.FindStringSubmatch(last); tag != nil {
			clues.Tag = tag[1]
		}
		last = typeTest.ReplaceAllString(last, "")
		for _, text := range quotedIn(literal, last) {
			clues.Names = append(clues.Names, match.SpellOut(text))
		}
		for _, m := range idOrClass.FindAllStringSubmatch(literal.ReplaceAllString(last, ""), -1) {
			clues.Names = append(clues.Names, match.SpellOut(m[1]))
		}
	default:
		clues.Names = append(clues.Names, match.SpellOut(l.Value))
	}
	return clues
}

// inPlace reports whether an element is where a description and the outer steps of a locator say that it is: in a
// dialog, or in a row or section with the text that they quote. It is false for a row that the locator picks by
// number, as tr:nth-child(2) does, since nothing says which row that was.
func inPlace(wire Locator, description string, traits plan.Traits) bool {
	if traits.Row != "" && rowWord.MatchString(description) && !strings.Contains(" "+match.SpellOut(description)+" ", " "+match.SpellOut(traits.Row)+" ") {
		return false
	}
	wire = wire.likeSelenium()
	outer, _ := splitLast(wire)
	if traits.Row != "" && (position.MatchString(wire.Value) || digits.MatchString(literal.ReplaceAllString(outer, ""))) {
		return false
	}
	if dialogWord.MatchString(outer) && traits.Dialog == "" && traits.Landmark != "dialog" {
		return false
	}
	around := []string{traits.Row, traits.Section, traits.Dialog, traits.Name}
	quoted := textLiteral
	if traits.Row != "" {
		quoted = literal
	}
	return !slices.ContainsFunc(quotedIn(quoted, outer), func(text string) bool {
		return !slices.ContainsFunc(around, func(place string) bool { return match.SpellOut(place) == match.SpellOut(text) })
	})
}

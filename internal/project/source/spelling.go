package source

import (
	"regexp"
	"strings"
)

// spelling is how one form of source writes each strategy.
type spelling map[string]string

func spell(id, name, class, css, link, partial, tag, xpath string) spelling {
	return spelling{ByID: id, ByName: name, ByClassName: class, ByCSS: css, ByLinkText: link, ByPartialLinkText: partial, ByTagName: tag, ByXPath: xpath}
}

func (s spelling) prefixed(prefix string) spelling {
	out := spelling{}
	for using, word := range s {
		out[using] = prefix + word
	}
	return out
}

func (s spelling) strategy(word string) string {
	for using, spelt := range s {
		if spelt == word {
			return using
		}
	}
	return ""
}

var (
	wireWords    = spell(ByID, ByName, ByClassName, ByCSS, ByLinkText, ByPartialLinkText, ByTagName, ByXPath)
	pythonBy     = spell("ID", "NAME", "CLASS_NAME", "CSS_SELECTOR", "LINK_TEXT", "PARTIAL_LINK_TEXT", "TAG_NAME", "XPATH")
	pythonSuffix = spell("id", "name", "class_name", "css_selector", "link_text", "partial_link_text", "tag_name", "xpath")
	pythonFinds  = []spelling{pythonSuffix.prefixed("find_element_by_"), pythonSuffix.prefixed("find_elements_by_")}
	javaBy       = spell("id", "name", "className", "cssSelector", "linkText", "partialLinkText", "tagName", "xpath")
	javaHow      = spell("ID", "NAME", "CLASS_NAME", "CSS", "LINK_TEXT", "PARTIAL_LINK_TEXT", "TAG_NAME", "XPATH")
	// shortWords serve JavaScript's By, its {css: …} objects, and Java's @FindBy.
	shortWords = spell("id", "name", "className", "css", "linkText", "partialLinkText", "tagName", "xpath")
	robotWords = spell("id", "name", "class", "css", "link", "partial link", "tag", "xpath")

	identifier    = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
	attributeOnly = regexp.MustCompile(`^([a-z]\w*)?\[([\w-]+)=("[^"\\]*"|'[^'\\]*')\]$`)
)

// positional matches a locator that picks an element by its position, such as :nth-child(2) or [3].
var positional = regexp.MustCompile(`:(?:nth|first|last)-|\[(?:\d+|last\(\))\]`)

// Preferring puts first the choices that can be restated in a strategy, so that an id is replaced by an id. A choice
// that uses a position gets no such preference.
func Preferring(using string, choices []Locator) []Locator {
	var kept []Locator
	for _, choice := range choices {
		if same, ok := Restate(choice, using); ok && !positional.MatchString(same.Value) {
			kept = append(kept, same)
		}
	}
	return append(kept, choices...)
}

// Restate writes a locator under another strategy, where that finds exactly the same elements.
func Restate(l Locator, using string) (Locator, bool) {
	quotable := !strings.ContainsAny(l.Value, "'\\\n")
	attribute := l.Using == ByID || l.Using == ByName
	switch {
	case l.Using == using:
		return l, true
	case using == ByCSS && l.Using == ByID && identifier.MatchString(l.Value):
		return Locator{using, "#" + l.Value}, true
	case using == ByCSS && l.Using == ByClassName && identifier.MatchString(l.Value):
		return Locator{using, "." + l.Value}, true
	case using == ByCSS && l.Using == ByTagName:
		return Locator{using, l.Value}, true
	case using == ByCSS && attribute && quotable:
		return Locator{using, "[" + l.Using + "='" + l.Value + "']"}, true
	case using == ByXPath && attribute && quotable:
		return Locator{using, ".//*[@" + l.Using + "='" + l.Value + "']"}, true
	case using == ByXPath && l.Using == ByCSS:
		if found := attributeOnly.FindStringSubmatch(l.Value); found != nil {
			if found[1] == "" {
				found[1] = "*"
			}
			return Locator{using, ".//" + found[1] + "[@" + found[2] + "=" + found[3] + "]"}, true
		}
	}
	return Locator{}, false
}

// Package phrase matches steps against a pattern such as "the warehouse {name} exists".
package phrase

import (
	"regexp"
	"strings"
)

// Pattern is a sentence with places for values.
type Pattern struct {
	// Names are the places, in order, as they are written between braces or angle brackets.
	Names []string
	// Weight is the length of the pattern's fixed words. If a step matches two patterns, the
	// one with more weight wins.
	Weight int

	// word is the longest fixed word. A step that lacks it is ruled out without running the expression.
	word       string
	expression *regexp.Regexp
}

const value = `("(?:[^"\\]|\\.)*"|“[^”]*”|„[^“]*“|'[^']*'|‘[^’]*’|` + "`[^`]*`" + `|\*\*[^*]+\*\*|[^\s"“”'‘][^"“”]*?)`

var (
	place = regexp.MustCompile(`["']?(?:\$?\{+([\pL_][\pL\pN_. -]*)\}+|<([\pL_][\pL\pN_. -]*)>)["']?`)
	// lead is what a step may or may not begin with.
	lead   = regexp.MustCompile(`^(?i:(?:\*\*|__|\*|_)?(?:given|when|then|and|but):?(?:\*\*|__|\*|_)?[:,]?\s+(?:that\s+)?)?(?i:I\s+)?`)
	word   = regexp.MustCompile(`[\pL\pN]+`)
	spaces = regexp.MustCompile(`\s+`)
	marks  = strings.NewReplacer(`"`, `["“”]`, `'`, `['‘’]`)
	// grammar matches words that show an unquoted value to be a part of the sentence. Without it,
	// "the warehouse Leeds no longer exists" would match with the name "Leeds no longer".
	grammar = regexp.MustCompile(`(?:^|\s)(?:(?i:not|never|cannot)|and|or|but|then|no|if|unless|with|without|to|in|into|from|on|for|as|at|by|is|are|should)(?:\s|$)|n['’]t\b|[,;.]\s`)
	quoted  = regexp.MustCompile("^(?:[\"“„'‘`]|\\*\\*)")
)

func bare(text string) string {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\u00a0", " "))
	return text[len(lead.FindString(text)):]
}

// New compiles a pattern. It returns nil for a text with no fixed word, which would match every step.
func New(text string) *Pattern {
	text = strings.TrimRight(bare(text), ".:")
	p := &Pattern{}
	var source strings.Builder
	literal := func(part string) {
		for _, w := range word.FindAllString(strings.ToLower(part), -1) {
			if p.Weight += len(w); len(w) > len(p.word) {
				p.word = w
			}
		}
		source.WriteString(marks.Replace(spaces.ReplaceAllLiteralString(regexp.QuoteMeta(part), `\s+`)))
	}
	at := 0
	for _, m := range place.FindAllStringSubmatchIndex(text, -1) {
		found := text[m[0]:m[1]]
		if strings.Contains(found, "${") || strings.Contains(found, "{{") {
			continue
		}
		if found[0] != found[len(found)-1] { // the apostrophe of {user}'s is no quotation mark
			m[0], m[1] = m[0]+strings.IndexAny(found, "{<"), m[0]+strings.LastIndexAny(found, "}>")+1
		}
		literal(text[at:m[0]])
		source.WriteString(value)
		p.Names, at = append(p.Names, strings.Trim(found, `"'{}<>`)), m[1]
	}
	literal(text[at:])
	var err error
	if p.expression, err = regexp.Compile(`(?is)^` + source.String() + `\s*[.:]?$`); err != nil || p.Weight == 0 {
		return nil
	}
	return p
}

// Step is a step's text, normalised once so that it can be matched against many patterns.
type Step struct{ text, lower string }

// Of prepares a step.
func Of(text string) Step {
	text = bare(text)
	return Step{text, strings.ToLower(text)}
}

// Match returns the values that a step gives, with any quotation marks. near is true if the step does not match, but
// would if a value were quoted.
func (p *Pattern) Match(step Step) (values []string, ok, near bool) {
	if !strings.Contains(step.lower, p.word) {
		return nil, false, false
	}
	m := p.expression.FindStringSubmatch(step.text)
	if m == nil {
		return nil, false, false
	}
	for _, found := range m[1:] {
		if !quoted.MatchString(found) && strings.Contains(found, " ") && grammar.MatchString(found) {
			return nil, false, true
		}
	}
	return m[1:], true, false
}

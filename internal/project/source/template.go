package source

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// template is a locator with holes that are filled at run time.
type template struct {
	// pieces are the texts before, between and after the holes, and holes are as the source writes them.
	pieces, holes []string
	// at spans the string, or the concatenation, in the source.
	at      span
	literal *literal
	// sum is true if it is joined with plus signs, and format if a format call fills its holes.
	sum, format bool
}

// firstHole is the character that marks the first hole in a pattern, and the next characters mark the others. They
// are in Unicode's private use area, so no locator has them.
const firstHole = 0xF0000

func hole(n int) string { return string(rune(firstHole + n)) }

func hasHole(value string) bool { return strings.Contains(value, hole(0)) }

// formatTemplate reads a string with placeholders such as %s and {}. It returns nil if there are none.
func formatTemplate(value string, at span, quoted *literal) *template {
	t := &template{pieces: placeholder.Split(value, -1), holes: placeholder.FindAllString(value, -1), at: at, literal: quoted, format: true}
	if len(t.holes) == 0 {
		return nil
	}
	return t
}

// template reads a value as an interpolated string, a format string or a sum.
func (s *scanner) template(from, end int) *template {
	first := s.at(from)
	for _, call := range []int{from, from + 2} {
		if strings.EqualFold(s.at(call).word, "format") && s.is(call+1, "(") && s.at(from).kind == word && s.is(call+3, ",") && s.at(end-1).open == call+1 {
			first, end = s.at(call+2), from+1
		}
	}
	switch whole := end == from+1; {
	case first.kind == text && first.literal.unparsed:
		return nil
	case first.kind == text && whole && len(first.literal.holes) > 0:
		return &template{pieces: first.literal.parts, holes: first.literal.holes, at: first.span, literal: first.literal}
	case first.kind == text && len(first.literal.holes) == 0 && (whole || s.is(from+1, "%") || s.is(from+1, ".") && strings.HasPrefix(s.at(from+2).word, "format")):
		return formatTemplate(first.literal.parts[0], first.span, first.literal)
	}
	return s.sum(from, end)
}

func (s *scanner) sum(from, end int) *template {
	t := &template{pieces: []string{""}, at: span{s.at(from).start, s.at(end - 1).end}, sum: true}
	for start, i := from, from; i <= end; i++ {
		switch now, term := s.at(i), s.at(start); {
		case i < end && now.open != s.at(from).open:
		case i < end && now.word != "+":
			if now.kind == mark && !strings.Contains(".([", now.word) || s.comments[now.line].text != "" && now.line < s.at(end-1).line {
				return nil
			}
		case i == start:
			return nil
		case i == start+1 && term.kind == text && len(term.literal.holes) == 0 && !term.literal.unparsed:
			t.pieces[len(t.pieces)-1] += term.literal.parts[0]
			t.literal, start = term.literal, i+1
		default:
			t.holes, t.pieces = append(t.holes, s.file.Text.String()[term.start:s.at(i-1).end]), append(t.pieces, "")
			start = i + 1
		}
	}
	if t.literal == nil || len(t.holes) == 0 {
		return nil
	}
	return t
}

// fills returns what stands in each hole when the template builds a value.
func (t *template) fills(value string) []string {
	if t == nil || t.known() < 2 || slices.Contains(t.pieces[1:len(t.pieces)-1], "") {
		return nil
	}
	quoted := make([]string, len(t.pieces))
	for i, piece := range t.pieces {
		quoted[i] = regexp.QuoteMeta(piece)
	}
	pattern, err := regexp.Compile(`^` + strings.Join(quoted, `(.+?)`) + `$`)
	if err != nil || !pattern.MatchString(value) {
		return nil
	}
	return pattern.FindStringSubmatch(value)[1:]
}

func (t *template) known() int { return len(strings.Join(t.pieces, "")) }

// Builds returns the one of a locator's forms that the site's template builds, and how many
// of its characters the template spells out. That is 0 if it builds none.
func (s *Site) Builds(forms ...Locator) (Locator, int) {
	for _, form := range forms {
		if (s.Using == "" || s.Using == form.Using) && s.template.fills(form.Value) != nil {
			return form, s.template.known()
		}
	}
	return Locator{}, 0
}

// patternOf turns a locator into a pattern, by replacing each fill with a hole. Each must occur as whole words,
// once, and in order.
func patternOf(l Locator, fills []string) (Locator, bool) {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	rest, pattern := l.Value, ""
	for i, fill := range fills {
		before, after, found := strings.Cut(rest, fill)
		runsOn := strings.TrimRightFunc(before, inWord) != before || strings.TrimLeftFunc(after, inWord) != after
		if !found || runsOn || strings.Count(l.Value, fill) != strings.Count(strings.Join(fills, "\n"), fill) {
			return l, false
		}
		pattern, rest = pattern+before+hole(i), after
	}
	return Locator{l.Using, pattern + rest}, pattern+rest != hole(0)
}

// Instance is one locator that a template built, and those that could take its place.
type Instance struct {
	Old     Locator
	Choices []Locator
}

// RewriteTemplate changes the text around a template's holes, so that it builds one of the choices
// of every instance. It returns the choice of each.
func (s *Site) RewriteTemplate(instances []Instance) (Edits, []Locator, error) {
	var common []Locator
	for i, instance := range instances {
		var patterns []Locator
		for _, choice := range instance.Choices {
			pattern, ok := patternOf(choice, s.template.fills(instance.Old.Value))
			// A position such as [2] may equal the hole's value by chance.
			ok = ok && (!positional.MatchString(choice.Value) || positional.MatchString(instance.Old.Value))
			if ok && (i == 0 || slices.Contains(common, pattern)) && (!s.template.format || !strings.ContainsAny(pattern.Value, "{}%")) {
				patterns = append(patterns, pattern)
			}
		}
		common = patterns
	}
	if len(common) == 0 {
		return nil, nil, errors.New("it is built at run time, and no one pattern builds the new locators")
	}
	edits, pattern, err := s.rewrite(instances[0].Old, common)
	chosen := make([]Locator, len(instances))
	for i, instance := range instances {
		chosen[i] = Locator{pattern.Using, filled(pattern.Value, s.template.fills(instance.Old.Value))}
	}
	return edits, chosen, err
}

func filled(pattern string, fills []string) string {
	var pairs []string
	for i, fill := range fills {
		pairs = append(pairs, hole(i), fill)
	}
	return strings.NewReplacer(pairs...).Replace(pattern)
}

// write returns source code for a pattern, in the template's own style.
func (t *template) write(pattern Locator) string {
	if !t.sum {
		return filled(t.literal.write(pattern), t.holes)
	}
	var terms []string
	rest := pattern.Value
	for i := 0; i <= len(t.holes); i++ {
		var piece string
		if piece, rest, _ = strings.Cut(rest, hole(i)); piece != "" {
			terms = append(terms, t.literal.write(Locator{pattern.Using, piece}))
		}
		if i < len(t.holes) {
			terms = append(terms, t.holes[i])
		}
	}
	return strings.Join(terms, " + ")
}

package proxy

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/playwright"
	"github.com/darn/darn/internal/project/source"
)

// mostPhrased bounds the new locators that Playwright is asked to try for one heal.
const mostPhrased = 24

var (
	textPseudo   = regexp.MustCompile(`:(?:has-text|text|text-is|text-matches)\(\s*("[^"]*"|'[^']*')[^)]*\)`)
	textEngine   = regexp.MustCompile(`(?:^|>>\s*)(?:text\s*=\s*(.+)|("[^"]+"|'[^']+'))$`)
	namedEngine  = regexp.MustCompile(`^(id|data-testid|data-test-id|data-test)=(.+)$`)
	impliedXPath = regexp.MustCompile(`^\(*//|^\.\.`)
	testIDForm   = regexp.MustCompile(`^\[data-[\w-]+='([^'\\]+)'\]$`)
	trailingPart = regexp.MustCompile(`[\s(#]*\d.*$`)
	roleTags     = map[string]string{"link": "a", "button": "button"}
)

// likeSelenium turns a Playwright link into a CSS or XPath locator that mentions the same things, so that one set of
// rules can analyse both. The result is only for analysis: it may not find the same elements.
func (l Locator) likeSelenium() Locator {
	if l.Using != playwright.Using {
		return l
	}
	call := playwright.Parse(l.Value)
	value := call.Args[playwright.Value].Text()
	quoted := `"` + strings.ReplaceAll(wordsIn(call), `"`, " ") + `"`
	switch {
	case call.Method == playwright.ByTestID:
		return Locator{source.ByCSS, `[data-testid="` + value + `"]`}
	case call.Method != playwright.Locator || textEngine.MatchString(value):
		path := "//" + cmp.Or(roleTags[value], "*")
		if quoted != `""` {
			path += "[@aria-label=" + quoted + "]"
		}
		for _, key := range call.Without(playwright.Value, "name", "exact", "hasText").Keys() {
			path += "[@aria-" + key + "]"
		}
		return Locator{source.ByXPath, strings.ReplaceAll(path, "@aria-disabled", "@disabled")}
	case impliedXPath.MatchString(value) || strings.HasPrefix(value, "xpath="):
		return Locator{source.ByXPath, strings.TrimPrefix(value, "xpath=")}
	}
	value = namedEngine.ReplaceAllString(strings.TrimPrefix(value, "css="), `[$1="$2"]`)
	return Locator{source.ByCSS, textPseudo.ReplaceAllString(value, "[text=$1]")}
}

// wordsIn returns the text that a link asks its element to show, if it asks for any.
func wordsIn(call playwright.Call) string {
	if call.Named() {
		return call.Args[call.Subject()].Text()
	}
	if call.Method != playwright.Locator {
		return ""
	}
	value := call.Args[playwright.Value].Text()
	if m := textEngine.FindStringSubmatch(value); m != nil {
		return strings.Trim(m[1]+m[2], `"'`)
	}
	var texts []string
	if found := textPseudo.FindAllStringSubmatchIndex(value, -1); found != nil {
		last := found[len(found)-1]
		if outer, _ := splitLast(Locator{source.ByCSS, value[last[1]:]}); outer == "" {
			texts = quotedIn(literal, value[last[2]:last[3]])
		}
	}
	return strings.Join(texts, "")
}

// expectedText returns the text that a Playwright locator checks for, and that a heal must therefore keep. A
// control's text is its name, and may change, unless the suite finds it by text and does not act on it, as in
// expect(page.getByText("Saved")).
func expectedText(l Locator, control bool, how use) []string {
	if l.Using != playwright.Using {
		return nil
	}
	call := playwright.Parse(l.Value)
	asText := call.Method == playwright.ByText || call.Method == playwright.Filter || call.Method == playwright.Locator
	if words := wordsIn(call); words != "" && (!control || asText && how != acted) {
		return []string{words}
	}
	return nil
}

// withoutWords writes a link without the text that it searches for, which may be data that differs from run to run.
// The text of getByRole, getByText and their like is dropped only if nameless is set.
func withoutWords(call playwright.Call, nameless bool) string {
	switch {
	case call.Method == playwright.Locator:
		call = playwright.New(call.Method, textPseudo.ReplaceAllString(call.Args[playwright.Value].Text(), ""))
	case call.Named() && nameless:
		call = call.Without(call.Subject(), "exact")
	}
	return call.String()
}

// phrase writes Playwright locators for a draft, and keeps those that find its elements on the page. Those that use
// the same method as the old locator come first.
func (p *playwrightPage) phrase(d draft) ([]Locator, error) {
	plain, positional := p.selectorCalls(d)
	calls := slices.Concat(p.namedCalls(d), plain)
	if p.several || p.old.Method == playwright.Filter {
		calls, positional = slices.DeleteFunc(calls, func(c playwright.Call) bool { return !c.Named() }), nil
	}
	slices.SortStableFunc(calls, func(a, b playwright.Call) int {
		return cmp.Compare(pointsIf(a.Method != p.old.Method, 1), pointsIf(b.Method != p.old.Method, 1))
	})
	var locators []Locator
	for _, call := range slices.Concat(calls[:min(len(calls), mostPhrased)], positional) {
		l := Locator{playwright.Using, call.String()}
		if !slices.Contains(locators, l) && p.allows(call, d) {
			locators = append(locators, l)
		}
	}
	seen, err := p.sightEach(locators)
	if err != nil {
		return nil, err
	}
	var exact, leading []Locator
	for i, each := range seen {
		switch {
		case slices.EqualFunc(each.Elements, d.members, func(a, b reference) bool { return a.id() == b.id() }):
			exact = append(exact, locators[i])
		case (d.many || p.several) && len(each.Elements) > 0 && each.Elements[0].id() == d.members[0].id():
			leading = append(leading, locators[i])
		}
	}
	if p.several {
		// The suite may be counting the matches, so prefer a locator that finds every element of that name.
		return append(leading, exact...), nil
	}
	return append(exact, leading...), nil
}

func (p *playwrightPage) allows(call playwright.Call, d draft) bool {
	says := strings.ToLower(call.Args[playwright.Value].Text() + " " + call.Args[call.Subject()].Text())
	return call.String() != p.old.String() && (!p.selectorsOnly || call.Method == playwright.Locator) &&
		!slices.ContainsFunc(d.keep, func(word string) bool { return !strings.Contains(says, strings.ToLower(word)) })
}

// namedCalls proposes getByRole, getByText and their like.
func (p *playwrightPage) namedCalls(d draft) (calls []playwright.Call) {
	role := playwright.New(playwright.ByRole, d.traits.Role)
	if _, had := p.old.Args["level"]; had && len(d.traits.Tag) == 2 && d.traits.Tag[0] == 'h' {
		level, _ := playwright.Constant(d.traits.Tag[1:])
		role = role.With("level", level)
	}
	if p.old.Method == playwright.ByTestID && d.traits.TestID != "" {
		calls = append(calls, playwright.New(playwright.ByTestID, d.traits.TestID))
	}
	for _, call := range p.byWords(d, role) {
		exact := call.With("exact", playwright.Arg{Is: true})
		switch {
		case call.Method == playwright.Filter || call.Args[call.Subject()].Regex != "":
			calls = append(calls, call)
		case p.old.Args["exact"].Is == true:
			calls = append(calls, exact)
		default:
			calls = append(calls, call, exact)
		}
	}
	for _, l := range d.locators {
		if m := testIDForm.FindStringSubmatch(l.Value); m != nil && l.Using == source.ByCSS {
			calls = append(calls, playwright.New(playwright.ByTestID, m[1]))
		}
	}
	// A role alone would take any control of that kind, where the old locator asked for one name.
	if d.traits.Role != "" && p.old.Method == playwright.ByRole && !p.old.Named() {
		calls = append(calls, role)
	}
	return calls
}

// byWords proposes the calls that search by text: first by the old locator's text, and then by the element's text
// now.
func (p *playwrightPage) byWords(d draft, role playwright.Call) (calls []playwright.Call) {
	var names []playwright.Arg
	if p.old.Named() {
		names = append(names, p.old.Args[p.old.Subject()])
	}
	t, free := d.traits, len(d.keep) == 0 && !d.reads && (d.control || wordsIn(p.old) != "")
	for _, name := range []string{t.Name, t.Text} {
		// If the old text had no number, offer the new one without its count: "Cart" for "Cart (2)".
		if short := trailingPart.ReplaceAllString(name, ""); free && short != "" && !digits.MatchString(wordsIn(p.old)) {
			names = append(names, playwright.Arg{Is: short})
		}
		if free && name != "" {
			names = append(names, playwright.Arg{Is: name})
		}
	}
	add := func(holds bool, call playwright.Call, words playwright.Arg) {
		if holds && words.Text() != "" {
			calls = append(calls, call.With(call.Subject(), words))
		}
	}
	if p.old.Method == playwright.Filter {
		for _, name := range names {
			add(true, playwright.Call{Method: playwright.Filter}, name)
		}
		return calls
	}
	field := slices.Contains([]string{"input", "select", "textarea"}, t.Tag)
	for _, name := range names {
		add(t.Role != "", role, name)
		add(field || p.old.Method == playwright.ByLabel, playwright.Call{Method: playwright.ByLabel}, name)
		add(!field || p.old.Method == playwright.ByText, playwright.Call{Method: playwright.ByText}, name)
	}
	add(free, playwright.Call{Method: playwright.ByPlaceholder}, playwright.Arg{Is: t.Placeholder})
	add(free, playwright.Call{Method: playwright.ByAltText}, playwright.Arg{Is: t.Alt})
	add(free, playwright.Call{Method: playwright.ByTitle}, playwright.Arg{Is: t.Title})
	return calls
}

// selectorCalls proposes CSS and XPath. last holds those to try last: the ones that use a position or XPath where
// the old locator did not.
func (p *playwrightPage) selectorCalls(d draft) (plain, last []playwright.Call) {
	old := Locator{playwright.Using, p.old.String()}.likeSelenium()
	var choices []source.Locator
	for _, l := range slices.Concat(p.renamed(d), d.locators) {
		choices = append(choices, source.Locator(l))
	}
	for _, l := range source.Preferring(old.Plain().Using, choices) {
		if css, ok := source.Restate(l, source.ByCSS); ok {
			l = css
		}
		if l.Using == source.ByXPath && len(p.scope) == p.frame {
			l.Value = strings.TrimPrefix(l.Value, ".")
		}
		if l.Using == source.ByXPath && !impliedXPath.MatchString(l.Value) {
			l.Value = "xpath=" + l.Value
		}
		switch call := playwright.New(playwright.Locator, l.Value); {
		case l.Using != source.ByCSS && l.Using != source.ByXPath:
		case position.MatchString(l.Value) && !position.MatchString(old.Value) || l.Using == source.ByXPath && (old.Using != source.ByXPath || p.old.Method != playwright.Locator):
			last = append(last, call)
		default:
			plain = append(plain, call)
		}
	}
	return plain, last
}

// renamed proposes small edits of a selector that searches by text, such as tr:has-text("Ann") .edit. Only the part
// for the element itself changes. Other proposals would lose the text.
func (p *playwrightPage) renamed(d draft) (locators []Locator) {
	value := p.old.Args[playwright.Value].Text()
	if p.old.Method != playwright.Locator {
		return nil
	}
	if m := textEngine.FindStringSubmatchIndex(value); m != nil && len(d.keep) == 0 && d.traits.Name != "" {
		return []Locator{{source.ByCSS, value[:m[0]] + strings.Replace(value[m[0]:], wordsIn(p.old), cmp.Or(d.traits.Text, d.traits.Name), 1)}}
	}
	if !textPseudo.MatchString(value) {
		return nil
	}
	words, cut := wordsIn(p.old), textPseudo.FindAllStringIndex(value, -1)
	outer, own := value[:cut[len(cut)-1][1]]+" ", ""
	if words != "" {
		outer, _ = splitLast(Locator{source.ByCSS, value[:cut[len(cut)-1][0]]})
		own = value[cut[len(cut)-1][0]:]
	}
	if words != "" && len(d.keep) == 0 && d.traits.Name != "" {
		locators = append(locators, Locator{source.ByCSS, strings.TrimSuffix(value, own) + strings.Replace(own, words, cmp.Or(d.traits.Text, d.traits.Name), 1)})
	}
	for _, mark := range ownMarks(d.traits) {
		locators = append(locators, Locator{source.ByCSS, outer + mark + own})
	}
	return locators
}

func ownMarks(t plan.Traits) (marks []string) {
	for _, class := range t.Classes {
		if classForm.MatchString("." + class) {
			marks = append(marks, "."+class)
		}
	}
	return append(marks, t.Tag)
}

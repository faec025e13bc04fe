package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	cucumber "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"
)

// gherkinText feeds lines to Cucumber's parser, and records details that the parser's tree leaves out.
type gherkinText struct {
	cucumber.AstBuilder
	lines    []line
	byNumber map[int]line
	next     int

	dialect *cucumber.Dialect
	// descriptions are the lines of free text, by the line of the heading above them.
	descriptions map[int][]line
	heading      int
	inDocString  bool
	// unclosed are the rows that do not end with a bar, whose last cell the parser drops.
	unclosed []int
}

var (
	parserFault = regexp.MustCompile(`(?m)^\((\d+):\d+\): (.*)$`)
	closedRow   = regexp.MustCompile(`\|\s*(?:#[^|]*)?$`)
	// afterKeyword matches leading words that are followed by no-break spaces. Word processors insert those, and the
	// parser would then not recognise the keyword.
	afterKeyword = regexp.MustCompile(`^(?:\pL+\x{00A0})+`)
)

func (d *document) parseGherkin(lines []line) (*messages.Feature, *gherkinText) {
	text := &gherkinText{
		AstBuilder: cucumber.NewAstBuilder(func() string { return "" }), lines: lines, byNumber: map[int]line{},
		dialect: cucumber.DialectsBuiltin().GetDialect(cucumber.DefaultDialect), descriptions: map[int][]line{},
	}
	for _, l := range lines {
		text.byNumber[l.number] = l
	}
	err := cucumber.NewParser(text).Parse(text, cucumber.NewMatcher(cucumber.DialectsBuiltin()))
	for _, number := range text.unclosed {
		d.fault(number, "the row does not end with a bar, so its last cell would be lost", "")
	}
	if err == nil && len(text.unclosed) > 0 {
		return nil, text
	}
	if err == nil {
		return text.GetGherkinDocument().Feature, text
	}
	for _, m := range parserFault.FindAllStringSubmatch(err.Error(), -1) {
		number, _ := strconv.Atoi(m[1]) // the pattern admits only digits
		switch {
		case strings.HasPrefix(m[2], "expected:"):
			d.notGherkin(number, "Gherkin does not allow this line here", text)
		case strings.HasPrefix(m[2], "unexpected end"):
			d.fault(lines[len(lines)-1].number, "the file ends too soon", `Close each doc string with """, and put a scenario under each tag.`)
		case strings.HasPrefix(m[2], "inconsistent cell"):
			d.fault(number, "the row has another number of cells than the table's first", `Start and end it with a bar, and write \| for one inside a cell.`)
		default:
			d.fault(number, strings.ToLower(m[2][:1])+m[2][1:], "")
		}
	}
	if len(*d.faults) == 0 {
		d.fault(0, err.Error(), "")
	}
	return nil, text
}

// Scan gives the parser the next line, under its number in the file.
func (t *gherkinText) Scan() (*cucumber.Line, bool, error) {
	if t.next == len(t.lines) {
		return &cucumber.Line{LineNumber: t.lines[t.next-1].number + 1, AtEof: true}, true, nil
	}
	l := t.lines[t.next]
	t.next++
	trimmed := afterKeyword.ReplaceAllStringFunc(strings.TrimLeftFunc(l.text, isSpace), func(found string) string { return strings.ReplaceAll(found, "\u00a0", " ") })
	return &cucumber.Line{LineText: l.text, LineNumber: l.number, TrimmedLineText: trimmed}, false, nil
}

// Build notes a token on its way into the tree.
func (t *gherkinText) Build(token *cucumber.Token) (bool, error) {
	l := t.byNumber[token.Location.Line]
	switch token.Type {
	case cucumber.TokenTypeLanguage:
		t.dialect = cmp.Or(cucumber.DialectsBuiltin().GetDialect(token.Text), t.dialect)
	case cucumber.TokenTypeFeatureLine, cucumber.TokenTypeRuleLine, cucumber.TokenTypeBackgroundLine, cucumber.TokenTypeScenarioLine, cucumber.TokenTypeExamplesLine:
		t.heading = l.number
	case cucumber.TokenTypeDocStringSeparator:
		t.inDocString = !t.inDocString
	case cucumber.TokenTypeTableRow:
		if !closedRow.MatchString(trim(l.text)) || len(token.Items) == 0 {
			t.unclosed = append(t.unclosed, l.number)
		}
	case cucumber.TokenTypeOther:
		if !t.inDocString && trim(l.text) != "" {
			t.descriptions[t.heading] = append(t.descriptions[t.heading], l)
		}
	default:
	}
	return t.AstBuilder.Build(token)
}

func (t *gherkinText) line(at *messages.Location) line { return t.byNumber[int(at.Line)] }

// stepKeyword reports whether a text starts with one, in any letter case.
func (t *gherkinText) stepKeyword(text string) bool {
	return slices.ContainsFunc(t.dialect.StepKeywords(), func(keyword string) bool {
		return strings.HasPrefix(strings.ToLower(text), strings.ToLower(keyword)) || len(keyword) > 4 && withinOneTypo(firstWord(text), trim(keyword)) && t.dialect.Language != "en"
	})
}

// meantHeading returns the heading keyword that a line seems to misspell, such as "Scenario" for "Senario:", or "".
func (t *gherkinText) meantHeading(text string) string {
	name, _, colon := strings.Cut(text, ":")
	for _, keyword := range slices.Concat(t.dialect.ScenarioOutlineKeywords(), t.dialect.ScenarioKeywords(), t.dialect.BackgroundKeywords(), t.dialect.ExamplesKeywords()) {
		if colon && withinOneTypo(strings.TrimRight(name, " 0123456789#"), keyword) || text == keyword {
			return keyword
		}
	}
	return ""
}

func (d *document) notGherkin(number int, message string, t *gherkinText) {
	text := trim(t.byNumber[number].text)
	hint := "A step is one line that starts with a keyword such as Given, When or Then. Start a remark with #."
	switch keyword := misspeltKeyword(text); {
	case t.meantHeading(text) != "":
		hint = fmt.Sprintf("If it is a heading, write %q. It stands after the steps above it.", t.meantHeading(text)+":")
	case keyword != "":
		hint = fmt.Sprintf("Did you mean %q?", keyword)
	case strings.Contains(text, "|") && !strings.HasPrefix(text, "|"):
		hint = "A table's row starts with a bar."
	}
	d.fault(number, message, hint)
}

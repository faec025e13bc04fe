package playwright

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
	"github.com/darn/darn/internal/plan"
)

// calls is a locator as a chain of Playwright calls, such as [["getByRole", "button", {"name": "Save"}], ["first"]]. An
// argument is a text with slots, a number, options or other calls. The chain is written as code, and is also stored
// with the fingerprint.
type (
	calls   [][]any
	options []option
	option  struct {
		name  string
		value any
	}
)

// MarshalJSON keeps the options in their order, since that is the order of the code.
func (o options) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for _, one := range o {
		members = append(members, slices.Concat(model.CompactJSON(one.name), []byte(":"), model.CompactJSON(one.value)))
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// locators chooses how each element of a suite is found.
type locators struct {
	// testID is the attribute that getByTestId reads.
	testID string
	// needWords are the elements that tests use for more than a check of absence. A Named one among them must be found by
	// the engine, through getByWords.
	needWords map[*model.Element]bool
}

const usualTestID = "data-testid"

func newLocators(suite *model.Suite) *locators {
	l, counts := &locators{needWords: map[*model.Element]bool{}}, map[string]int{}
	for _, page := range suite.Pages {
		for _, element := range page.Elements {
			for _, query := range element.Queries() {
				if query.IsTestID() {
					counts[query.By]++
				}
			}
		}
		for _, method := range page.Methods {
			l.noteUses(page, method.Uses())
		}
	}
	l.testID = usualTestID
	for _, attribute := range slices.Sorted(maps.Keys(counts)) {
		if counts[attribute] > counts[l.testID] {
			l.testID = attribute
		}
	}
	for _, s := range statementsOf(suite) {
		for _, part := range s.Parts() {
			if part.Check != nil && (part.Check.Of != plan.OfState || !part.Check.Not || part.Check.Each || !part.Value.Is(plan.Visible)) {
				l.noteUses(suite.Page(cmp.Or(part.Page, s.Page)), model.Statement{Element: part.Element, Other: part.Other}.Reads())
			}
		}
	}
	return l
}

func (l *locators) noteUses(page *model.Page, uses []*model.Use) {
	for _, use := range uses {
		l.needWords[page.Element(use.Name)] = true
	}
}

// of returns the calls that find an element, or nil if only getByWords can.
func (l *locators) of(element *model.Element) (all calls) {
	if element.Named != nil {
		if l.needWords[element] {
			return nil
		}
		return l.chain(element.Named.Queries(slotter(element)))
	}
	inClosedRoot := false
	for _, hop := range element.Via {
		all, inClosedRoot = append(all, hopCalls(hop, inClosedRoot)...), hop.Into == "closed-shadow"
	}
	if inClosedRoot {
		bare := *element
		bare.Identity = nil
		query := bare.Queries()[0]
		query.Text = "closed-shadow=" + query.Text
		return append(all, l.chain([]model.Query{query})...)
	}
	return append(all, l.chain(element.Queries())...)
}

// hopCalls returns the calls that enter a frame or find a shadow root's host. A selector that is only a tag may match
// several elements, so it always gets an index.
func hopCalls(hop plan.Hop, inClosedRoot bool) calls {
	css := strings.ReplaceAll(hop.CSS, "{", "{{")
	if inClosedRoot {
		css = "closed-shadow=" + css
	}
	all := calls{{"locator", css}}
	if hop.Index > 0 || !strings.ContainsAny(hop.CSS, "#[.") {
		all = append(all, nth(hop.Index+1))
	}
	switch {
	case hop.Into != "frame":
		return all
	case len(all) == 1:
		return calls{{"frameLocator", css}}
	}
	return append(all, []any{"contentFrame"})
}

func nth(place int) []any {
	switch place {
	case 1:
		return []any{"first"}
	case -1:
		return []any{"last"}
	}
	return []any{"nth", place - 1}
}

func (l *locators) chain(queries []model.Query) (all calls) {
	for _, query := range queries {
		all = append(all, l.call(query))
		if query.HasExactly {
			all = append(all, []any{"filter", options{{"has", calls{{"getByText", query.Has, options{{"exact", true}}}}}}})
		} else if query.Has != "" {
			all = append(all, []any{"filter", options{{"hasText", query.Has}}})
		}
		if query.Nth != 0 {
			all = append(all, nth(query.Nth))
		}
	}
	return all
}

var (
	getters = map[string]string{
		"label": "getByLabel", "placeholder": "getByPlaceholder", "text": "getByText", "alt": "getByAltText", "title": "getByTitle",
	}
	wholeSlot = regexp.MustCompile(`^\{(\d+)\}$`)
)

func (l *locators) call(query model.Query) []any {
	var settings options
	made := []any{getters[query.By], query.Text}
	switch {
	case query.By == l.testID:
		return []any{"getByTestId", query.Text}
	case query.IsTestID() && wholeSlot.MatchString(query.Text):
		return []any{"locator", "[" + query.By + "={css:" + query.Text[1:] + "]"}
	case query.IsTestID():
		return []any{"locator", "[" + query.By + "='" + query.Text + "']"}
	case query.By == "css" && strings.HasPrefix(query.Text, ":host >"):
		// Playwright looks into an open shadow root from its host.
		return []any{"locator", strings.Replace(query.Text, ":host", ":scope", 1)}
	case query.By == "css":
		return []any{"locator", query.Text}
	case query.By == "xpath":
		return []any{"locator", "xpath=" + query.Text}
	case query.By == "role":
		if made = []any{"getByRole", query.Role}; query.Text != "" {
			settings = options{{"name", query.Text}}
		}
	}
	if query.Level > 0 {
		settings = append(settings, option{"level", query.Level})
	}
	if query.Exact {
		settings = append(settings, option{"exact", true})
	}
	if settings != nil {
		made = append(made, settings)
	}
	return made
}

var dollarSlot = regexp.MustCompile(`^\$(\d+)$`)

// slotter returns a function that rewrites a Named element's texts in the form that fingerprints use: $1 becomes {1}.
func slotter(element *model.Element) func(string) string {
	return func(text string) string {
		if len(element.Params) > 0 && dollarSlot.MatchString(text) {
			return "{" + text[1:] + "}"
		}
		return strings.ReplaceAll(text, "{", "{{")
	}
}

// description is the argument of getByWords.
func description(named *model.Named, slotted func(string) string) (fields options) {
	for _, word := range slices.Concat([]model.Word{{Field: "name", Text: named.Name}}, named.Words(), []model.Word{{Field: "relation", Text: string(named.Relation)}}) {
		if word.Text != "" {
			fields = append(fields, option{word.Field, slotted(word.Text)})
		}
	}
	if named.Ordinal != 0 {
		fields = append(fields, option{"ordinal", named.Ordinal})
	}
	if named.Unquoted {
		fields = append(fields, option{"unquoted", true})
	}
	if named.Anchor != nil {
		fields = append(fields, option{"anchor", description(named.Anchor, slotted)})
	}
	return fields
}

// locatorWriter writes one element's locator, and notes which of the element's parameters it uses.
type locatorWriter struct {
	*module
	page   ts.Expr
	params []string
	taken  map[int]bool
}

func (w locatorWriter) value(value any) ts.Expr {
	switch value := value.(type) {
	case string:
		return w.slotted(value)
	case options:
		var object ts.Object
		for _, one := range value {
			object = append(object, ts.Field{Key: one.name, Value: w.value(one.value)})
		}
		return object
	case calls:
		chain := w.page
		for _, call := range value {
			var args []ts.Expr
			for _, arg := range call[1:] {
				args = append(args, w.value(arg))
			}
			method, _ := call[0].(string)
			chain = ts.Method(chain, method, args...)
		}
		return chain
	}
	return ts.Name(model.CompactJSON(value))
}

var anySlot = regexp.MustCompile(`\{\{|\{(?:(css|xpath):)?(\d+)\}`)

func (w locatorWriter) slotted(text string) ts.Expr {
	var parts []ts.Expr
	from := 0
	for _, at := range anySlot.FindAllStringSubmatchIndex(text, -1) {
		parts, from = append(parts, ts.String(text[from:at[0]])), at[1]
		if at[4] < 0 {
			parts = append(parts, ts.String("{"))
			continue
		}
		n, _ := strconv.Atoi(text[at[4]:at[5]])
		if n < 1 || n > len(w.params) {
			parts = append(parts, ts.String(text[at[0]:at[1]]))
			continue
		}
		var value ts.Expr = ts.Name(model.Camel(w.params[n-1]))
		if w.taken[n-1] = true; at[2] >= 0 {
			value = ts.Call(w.use(map[string]string{"css": "inCss", "xpath": "inXPath"}[text[at[2]:at[3]]]), value)
		}
		parts = append(parts, value)
	}
	return ts.Concat(append(parts, ts.String(text[from:]))...)
}

// fingerprints is the file that support/fingerprints.ts reads, with an element a line.
func (l *locators) fingerprints(suite *model.Suite) []byte {
	var lines [][]byte
	for _, page := range suite.Pages {
		for _, element := range page.Elements {
			entry := struct {
				Calls calls   `json:"calls"`
				Text  string  `json:"text,omitempty"`
				Words options `json:"words,omitempty"`
				*model.Identity
			}{Calls: l.of(element), Identity: element.Identity}
			if element.Named != nil {
				entry.Words = description(element.Named, slotter(element))
			} else if queries := element.Queries(); queries[0].By == element.By && queries[0].Has == element.WholeText() {
				entry.Text = element.WholeText()
			}
			if entry.Calls != nil {
				lines = append(lines, slices.Concat([]byte("\n  "), model.CompactJSON(className(page)+"."+model.Camel(element.Name)), []byte(": "), model.CompactJSON(entry)))
			}
		}
	}
	return slices.Concat([]byte("{\n \"version\": 2,\n \"elements\": {"), bytes.Join(lines, []byte(",")), []byte("\n }\n}\n"))
}

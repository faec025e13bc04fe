package playwright

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// matcherNames are the exceptions to the usual name, which is "toHave" and the reader's name. That would read badly for
// these, or clash with one of Playwright's own matchers.
var matcherNames = map[plan.Subject]string{
	plan.OfText: "toRead", plan.OfValue: "toHoldValue", plan.OfNumber: "toShowNumber", plan.OfCount: "toShowCount",
	plan.OfAttribute: "toCarryAttribute", plan.OfPosition: "toHavePositionFrom", plan.OfOnly: "toListOnly", plan.OfTimes: "toRepeat",
	plan.OfOptions: "toOfferOption", plan.OfError: "toShowError", plan.OfPage: "toBeOnPage", plan.OfLoad: "toHaveLoaded",
	plan.OfContent: "toShowSome", plan.OfSession: "toBeLoggedIn", plan.OfTitle: "toBeTitled", plan.OfURL: "toBeAtURL",
	plan.OfPicture: "toLookLike", plan.OfOverlap: "toOverlap",
}

const (
	toShow     = "toShow"
	toBeSorted = "toBeSorted"
)

func matcherName(reader steps.Reader) string {
	return cmp.Or(matcherNames[reader.Of], "toHave"+model.Pascal(reader.Export))
}

func stateMatcher(state string) string {
	if state == plan.Visible {
		return "toBeShown"
	}
	return "toAppear" + model.Pascal(state)
}

// comparisonName is a comparison's key in { atLeast: 3 }.
func comparisonName(op plan.Op) string {
	comparison, _ := steps.ComparisonOf(op)
	return model.Camel(strings.TrimPrefix(comparison.Export.Plain, "is_"))
}

func takesName(of plan.Subject) bool {
	return of == plan.OfAttribute || steps.IsKept(of) && of != plan.OfClipboard
}

// entry is a line of an object in the support code.
type entry struct{ Name, Value, Does string }

// catalogue is the data from which the templates generate matchers, so that a new check needs no change here.
type catalogue struct {
	Readers                        []steps.Reader
	States                         []steps.State
	Comparisons, Options, Matchers []entry
	MaxRounds                      int
	Pictures                       bool
}

// newCatalogue leaves out the readers that need files which the project does not have.
func newCatalogue(suite *model.Suite, hasWorld bool) catalogue {
	c := catalogue{States: steps.States, MaxRounds: plan.MaxRounds}
	c.Matchers = []entry{
		{toShow, `matcher("text", "contains")`, "Whole words that a person can read, anywhere on the page or in an element."},
		{toBeSorted, "orderMatcher", "The matches are in order, as numbers, dates or words."},
	}
	for _, state := range steps.States {
		c.Matchers = append(c.Matchers, entry{stateMatcher(state.Name), `stateMatcher("` + state.Name + `")`, state.Does})
	}
	for _, reader := range steps.Readers {
		lacking := reader.AddOn != "" && suite.EngineFiles("")["/"+reader.AddOn+".js"] == nil ||
			steps.IsKept(reader.Of) && !hasWorld || strings.HasPrefix(string(reader.Of), "email") && !suite.ReadsEmails()
		if reader.Export == "" || !reader.Only.HasExport(Target) || lacking {
			continue
		}
		if c.Readers = append(c.Readers, reader); reader.Of != plan.OfState {
			c.Matchers, c.Pictures = append(c.Matchers, matcherOf(reader)), c.Pictures || reader.AddOn == "pictures"
		}
	}
	for _, comparison := range steps.Comparisons {
		c.Comparisons = append(c.Comparisons, entry{comparisonName(comparison.Op), string(comparison.Op), comparison.Does})
	}
	for _, option := range steps.Options {
		c.Options = append(c.Options, entry{model.Camel(vocabulary.OptionName(option.Name)), string(option.Name), option.Does})
	}
	return c
}

var manualLink = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)

func matcherOf(reader steps.Reader) entry {
	maker, args := "matcher", ts.Quote(string(reader.Of))+", "+ts.Quote(string(reader.Ops[0]))
	switch {
	case takesName(reader.Of):
		maker = "namedMatcher"
	case reader.To != steps.Never:
		maker = "pairMatcher"
	case reader.AddOn == "pictures":
		args += ", comparePicture"
	}
	return entry{matcherName(reader), maker + "(" + args + ")", manualLink.ReplaceAllString(reader.Does, "$1")}
}

func (m *module) object(page string) ts.Expr {
	return m.need(model.Camel(m.suite.Page(page).Object()))
}

// subject writes what a statement reads: one of its page's elements, or the whole page.
func (m *module) subject(page string, s model.Statement) ts.Expr {
	if steps.IsKept(s.Check.Of) {
		m.need("world")
	}
	if s.Element == nil {
		return m.need("page")
	}
	return m.element(m.object(page), s.Element)
}

// assertion writes a check, with its alternatives.
func (m *module) assertion(page string, s model.Statement) ts.Expr {
	if others := s.Or; len(others) > 0 {
		s.Or, s.TimeoutMS = nil, 0
		args := []ts.Expr{m.need("page")}
		for _, one := range append([]model.Statement{s}, others...) {
			args = append(args, m.deferred(page, one))
		}
		return ts.Call(m.use("either"), args...)
	}
	callee := m.expect(m.subject(page, s), s.Check.Not)
	name, args := m.matcher(page, s)
	if details := m.details(page, s, name != toBeSorted); details != nil {
		args = append(args, details)
	}
	return ts.Method(callee, name, args...)
}

func (m *module) expect(subject ts.Expr, not bool) ts.Expr {
	m.checks = true
	if not {
		return ts.Get(ts.Call(m.use("expect"), subject), "not")
	}
	return ts.Call(m.use("expect"), subject)
}

// deferred writes an assertion as a function, to be tried as often as is needed.
func (m *module) deferred(page string, s model.Statement) ts.Expr {
	return ts.Arrow{Result: m.assertion(page, s)}
}

var plainInteger = regexp.MustCompile(`^(0|[1-9][0-9]{0,8})$`)

// matcher returns the name of the matcher for a check, and its arguments apart from the options.
func (m *module) matcher(page string, s model.Statement) (name string, args []ts.Expr) {
	reader, _ := steps.ReaderOf(s.Check.Of)
	constant, _ := s.Value.Constant()
	op, value := s.Check.Op, m.text(s.Value)
	if reader.Value.Type == steps.Number && plainInteger.MatchString(constant) {
		value = ts.Name(constant)
	}
	switch {
	case s.Check.Of == plan.OfState:
		return stateMatcher(constant), nil
	case s.Check.Of == plan.OfText && op == plan.Contains:
		return toShow, []ts.Expr{value}
	case s.Check.Of == plan.OfText && s.Check.Each && (op == plan.Ascending || op == plan.Descending):
		return toBeSorted, []ts.Expr{ts.String(op)}
	case s.Check.Of == plan.OfAttribute:
		args = []ts.Expr{ts.String(s.Check.Attribute)}
	case s.Other != nil:
		args = []ts.Expr{m.element(m.object(page), s.Other)}
	case takesName(s.Check.Of):
		args = m.texts(s.Args)
	}
	predicate, takesValue := vocabulary.Predicate(s)
	if exists, _ := steps.ComparisonOf(plan.Exists); predicate == exists.Export.Pick(s.Check.Not) {
		op = plan.Exists
	}
	switch {
	case !takesValue && op == plan.Exists && m.details(page, s, true) == nil:
	case !takesValue:
		args = append(args, ts.Object{{Key: comparisonName(op), Value: ts.Name("true")}})
	case op == reader.Ops[0]:
		args = append(args, value)
	default:
		args = append(args, ts.Object{{Key: comparisonName(op), Value: value}})
	}
	return matcherName(reader), args
}

// details are the options of a matcher.
func (m *module) details(page string, s model.Statement, saysEach bool) (details ts.Object) {
	add := func(key string, value ts.Expr) { details = append(details, ts.Field{Key: key, Value: value}) }
	if s.Check.Each && saysEach {
		add("each", ts.Name("true"))
	}
	if s.Label != "" {
		add("label", ts.String(s.Label))
	}
	for _, option := range s.Check.Options {
		add(model.Camel(vocabulary.OptionName(option)), ts.Name("true"))
	}
	var ignored ts.Array
	for _, use := range s.Ignoring {
		ignored = append(ignored, m.element(m.object(page), &use))
	}
	if ignored != nil {
		add("ignoring", ignored)
	}
	if s.Before != nil {
		add("since", m.text(s.Before))
	}
	if s.TimeoutMS > 0 && s.Kind == model.Assert {
		add("timeout", ts.Name(strconv.Itoa(s.TimeoutMS)))
	}
	return details
}

// reading writes the call that gives a Let its value.
func (m *module) reading(s model.Statement) ts.Expr {
	if s.Check.Of == model.ScriptResult {
		return ts.Method(m.need("world"), "resultOf", m.texts(s.Args)...)
	}
	args, details := []ts.Expr{m.subject(s.Page, s), ts.String(s.Check.Of)}, ts.Object(nil)
	switch {
	case s.Check.Of == plan.OfAttribute:
		details = ts.Object{{Key: "name", Value: ts.String(s.Check.Attribute)}}
	case len(s.Args) > 0:
		details = ts.Object{{Key: "name", Value: m.text(s.Args[0])}}
	case s.Other != nil:
		details = ts.Object{{Key: "other", Value: m.element(m.object(s.Page), s.Other)}}
	}
	plain := model.Statement{Check: &plan.Check{Each: s.Check.Each}, Label: s.Label}
	if details = append(details, m.details(s.Page, plain, true)...); details != nil {
		args = append(args, details)
	}
	return ts.Call(m.use(vocabulary.Fetch(s)), args...)
}

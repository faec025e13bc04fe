package vocabulary

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// slot is where a step's pattern takes a quoted text.
var slot = regexp.MustCompile(`"\{[^{}]+\}"|'\{[^{}]+\}'`)

// Sentence is a statement as a step of a Given/When/Then scenario.
type Sentence struct {
	// Pattern has "{name}" for each of Params, and Values are this step's arguments for them.
	Pattern string
	Params  []string
	Values  []model.Text
	// Body is the statement with Params for its values, which makes it the step's definition.
	Body model.Statement
}

// Say words a statement.
func Say(suite *model.Suite, statement model.Statement) Sentence {
	w := &wording{suite: suite}
	body, pattern := w.statement(statement)
	return Sentence{Pattern: pattern, Params: w.params, Values: w.values, Body: body}
}

// Fill writes each slot of a pattern, counted from 0, between its quotes.
func Fill(pattern string, write func(slot int, mark string) string) string {
	next := -1
	return slot.ReplaceAllStringFunc(pattern, func(found string) string {
		next++
		return found[:1] + write(next, found[:1]) + found[:1]
	})
}

// Shape is equal for patterns that would match the same steps.
func Shape(pattern string) string { return slot.ReplaceAllString(pattern, `""`) }

// wording turns a statement into a sentence pattern, moving its values out into
// parameters in the order that the sentence mentions them.
type wording struct {
	suite  *model.Suite
	params []string
	values []model.Text
}

// take replaces a value with a parameter, and returns the slot for it.
func (w *wording) take(name string, value *model.Text) string {
	for base, n := name, 2; slices.Contains(w.params, name); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	w.params, w.values = append(w.params, name), append(w.values, *value)
	*value = model.Text{{Variable: name}}
	return `"{` + name + `}"`
}

// statement returns the statement with parameters for values, and its pattern.
func (w *wording) statement(s model.Statement) (model.Statement, string) {
	var pattern string
	switch {
	case s.HTTP != nil:
		pattern = w.http(&s)
	case s.Kind == model.Call:
		pattern = w.call(&s)
	case s.Kind == model.Do:
		pattern = w.general(&s)
	case s.Kind == model.Let:
		pattern = w.let(&s)
	case s.Kind == model.Assert:
		pattern = w.assertion(&s)
	}
	if s.Until != nil {
		s.Until = new(*s.Until)
		pattern += " until " + w.assertion(s.Until)
	}
	if s.TimeoutMS > 0 {
		pattern += " within " + Seconds(s.TimeoutMS) + " seconds"
	}
	if s.If != nil {
		s.If = new(*s.If)
		pattern += w.guard(s.Page, s.If)
	}
	if s.Kind == model.Call || len(s.Reads()) > 0 {
		return s, pattern + " on the " + model.Words(s.Page) + " page"
	}
	s.Page = "" // Every page can do it, so one step serves them all.
	return s, pattern
}

func (w *wording) guard(page string, guard *model.Guard) string {
	word := steps.Pair{Plain: " if ", Negated: " unless "}.Pick(guard.Not)
	switch {
	case guard.Again:
		return word + "that was so"
	case guard.Claim != nil:
		guard.Claim = new(*guard.Claim)
		return word + w.assertion(guard.Claim)
	}
	return word + w.element(page, &guard.Element) + " is showing"
}

func (w *wording) assertion(s *model.Statement) string {
	name, takesExpected := Predicate(*s)
	pattern := w.subject(s) + " " + model.Words(name)
	if takesExpected {
		pattern += " " + w.take("expected", &s.Value)
	}
	if s.Before != nil {
		pattern += " from " + w.take("before", &s.Before)
	}
	for _, option := range s.Check.Options {
		pattern += " " + model.Words(OptionName(option))
	}
	s.Ignoring = slices.Clone(s.Ignoring)
	for i := range s.Ignoring {
		pattern += " ignoring " + w.element(s.Page, &s.Ignoring[i])
	}
	s.Or = slices.Clone(s.Or)
	for i := range s.Or {
		pattern += ", or " + w.assertion(&s.Or[i])
	}
	return pattern
}

func (w *wording) call(s *model.Statement) string {
	method := w.suite.Page(s.Page).Method(s.Method)
	pattern := "I " + model.Words(method.Name)
	s.Args = slices.Clone(s.Args)
	for i, param := range method.Params {
		switch {
		case len(s.Args) == 1 && strings.HasSuffix(method.Name, "_"+param.Name):
			pattern += " "
		case i == 0:
			pattern += " with " + model.Words(param.Name) + " "
		case i == len(s.Args)-1:
			pattern += " and " + model.Words(param.Name) + " "
		default:
			pattern += ", " + model.Words(param.Name) + " "
		}
		pattern += w.take(param.Name, &s.Args[i])
	}
	return pattern
}

func (w *wording) general(s *model.Statement) string {
	constant, _ := s.Value.Constant()
	name, _ := General(*s)
	sentences, worded := generalSentences[s.Verb]
	if !worded {
		sentences = [2]string{"I " + model.Words(name), "I " + model.Words(name) + " %s"}
	}
	switch {
	case name == Pause:
		return "I let " + constant + " seconds pass"
	case !takesValue(*s):
		return sentences[0]
	}
	return fmt.Sprintf(sentences[1], w.take("text", &s.Value))
}

func (w *wording) let(s *model.Statement) string {
	var pattern string
	switch {
	case s.Unique != "":
		pattern = "I make up a new " + model.Words(s.Unique)
	case s.Day != "":
		pattern = "I look up the date " + model.Words(s.Day)
	case s.Code:
		pattern = "I work out the one-time code for " + w.take("key", &s.Value)
	case s.Past:
		pattern = "I note " + w.subject(s)
	case s.Check == nil:
		pattern = "I remember " + w.take("text", &s.Value)
	default:
		pattern = "I remember " + w.subject(s)
	}
	return pattern + w.destination(s)
}

// destination words the variable that takes a value, if there is one.
func (w *wording) destination(s *model.Statement) string {
	if s.Variable == "" {
		return ""
	}
	name := model.Literal(s.Variable)
	pattern := " as " + w.take("name", &name)
	s.Variable = name[0].Variable
	return pattern
}

// subjectWords stand where a reader's name in the catalogue would read badly.
var subjectWords = map[plan.Subject]string{plan.OfText: "page", plan.OfURL: "URL", plan.OfDownload: "download", plan.OfDialog: "dialog"}

var unsafeInPattern = regexp.MustCompile(`[^\w:-]+`)

func (w *wording) subject(s *model.Statement) string {
	reader, _ := steps.ReaderOf(s.Check.Of)
	what := model.Words(reader.Export)
	if s.Element == nil {
		return "the " + cmp.Or(subjectWords[s.Check.Of], what)
	}
	s.Element = new(*s.Element)
	element := w.element(s.Page, s.Element)
	if s.Check.Each {
		element = "each" + strings.TrimPrefix(element, "the")
	}
	if s.Other != nil {
		s.Other = new(*s.Other)
		element += " with " + w.element(s.Page, s.Other)
	}
	switch s.Check.Of {
	case plan.OfState:
		return element
	case plan.OfAttribute:
		what = unsafeInPattern.ReplaceAllString(s.Check.Attribute, " ")
	}
	return "the " + what + " of " + element
}

func (w *wording) element(page string, use *model.Use) string {
	pattern := "the " + model.Words(use.Name)
	use.Args = slices.Clone(use.Args)
	for i, name := range w.suite.Page(page).Element(use.Name).Params {
		pattern += " for " + w.take(name, &use.Args[i])
	}
	return pattern
}

// generalSentences word the actions with no element. A %s takes the value.
var generalSentences = map[plan.Verb][2]string{
	plan.Open: {"I open the app", "I open %s"}, plan.Reload: {"I reload the page"}, plan.Back: {"I go back"}, plan.Forward: {"I go forward"},
	plan.Press: {"I press a key", "I press %s"}, plan.Submit: {"I submit the form"}, plan.Scroll: {"I scroll", "I scroll %s"},
	plan.SwitchTab: {"I switch to the new tab", "I switch to the %s tab"}, plan.CloseTab: {"I close the tab"},
	plan.Accept: {"I accept the dialog", "I answer the prompt with %s"}, plan.Dismiss: {"I dismiss the dialog"},
	plan.Screenshot: {"I take a screenshot", "I take a screenshot called %s"}, plan.Wait: {"I wait for the page"},
	plan.OpenEmailLink: {"I open the link in that email", "I open the link %s in that email"},
	model.Finish:       {"the app has not failed"},
}

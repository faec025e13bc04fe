package vocabulary

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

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
	// Fields are values that are too many for a sentence, and follow it as a table.
	Fields []Field
	// Body is the statement with Params and Fields for its values, which makes it the step's definition.
	Body model.Statement
	// place, such as " on the login page", is added to the pattern if another step has the same words.
	place string
}

// Field is a value that a step gives by name.
type Field struct {
	Name  string
	Value model.Text
}

// Say words a statement.
func Say(suite *model.Suite, statement model.Statement) Sentence {
	w := &wording{suite: suite}
	w.Body, w.Pattern = w.statement(statement)
	if suite.Upgraded {
		w.Pattern, w.place = w.Pattern+w.place, ""
	}
	return w.Sentence
}

// FreePattern returns the shortest form of the pattern that fits: the pattern alone, then with its page, then with a
// number. A pattern should fit if it is unused or already defines this same step.
func (s Sentence) FreePattern(fits func(pattern string) bool) string {
	if fits(s.Pattern) {
		return s.Pattern
	}
	pattern := s.Pattern + s.place
	for n := 2; !fits(pattern); n++ {
		pattern = fmt.Sprintf("%s%s (%d)", s.Pattern, s.place, n)
	}
	return pattern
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
	Sentence
	suite *model.Suite
}

// take replaces a value with a parameter, and returns the slot for it.
func (w *wording) take(name string, value *model.Text) string {
	for base, n := name, 2; slices.Contains(w.Params, name); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	w.Params, w.Values = append(w.Params, name), append(w.Values, *value)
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
	case s.Kind == model.Run:
		pattern = w.run(&s)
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
		page := w.suite.Page(s.Page)
		w.place = steps.Pair{Plain: " on the ", Negated: " in the "}.Pick(page.Component) + model.Words(page.Object())
		return s, pattern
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
	pattern, after := w.claim(s, name)
	if takesExpected {
		pattern += " " + w.take("expected", &s.Value) + after
	}
	if !takesExpected && !w.suite.Upgraded {
		pattern = strings.TrimSuffix(pattern, " by")
	}
	if s.Before != nil && s.Before[0].Variable != Noted {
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

var (
	plainerVerbs = map[string]string{"equals": "is", "does_not_equal": "is not"}
	verbsOfText  = map[string]string{"equals": "reads", "does_not_equal": "does not read", "contains": "shows", "does_not_contain": "does not show"}
)

// claim words an assertion up to its expected value, and gives what follows that.
func (w *wording) claim(s *model.Statement, predicate string) (before, after string) {
	switch of := s.Check.Of; {
	case w.suite.Upgraded:
		return w.subject(s) + " " + model.Words(predicate), ""
	case of == plan.OfPage && plainerVerbs[predicate] != "":
		return steps.Pair{Plain: "I am on the", Negated: "I am not on the"}.Pick(s.Check.Not), " page"
	case of == plan.OfText && s.Element != nil && verbsOfText[predicate] != "":
		return w.elements(s) + " " + verbsOfText[predicate], ""
	}
	return w.subject(s) + " " + cmp.Or(plainerVerbs[predicate], model.Words(predicate)), ""
}

func (w *wording) general(s *model.Statement) string {
	constant, _ := s.Value.Constant()
	name, args := General(*s)
	sentences, worded := generalSentences[s.Verb]
	if !worded {
		sentences = [2]string{"I " + model.Words(name), "I " + model.Words(name) + " %s"}
	}
	switch {
	case name == Pause:
		return "I let " + constant + " seconds pass"
	case !takesValue(*s):
		return sentences[0]
	case args == nil && !w.suite.Upgraded && s.Verb == plan.Scroll:
		return "I scroll to the " + constant
	case args == nil && !w.suite.Upgraded:
		return sentences[0]
	}
	return fmt.Sprintf(sentences[1], w.take(cmp.Or(generalParams[s.Verb], "text"), &s.Value))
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
	if s.Variable == "" || s.Variable == Noted {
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
	if s.Check.Of == plan.OfCount && !s.Check.Each && !w.suite.Upgraded {
		s.Element = new(*s.Element)
		return "the number of " + plural(w.noun(s.Element.Name)) + w.arguments(s.Page, s.Element)
	}
	element := w.elements(s)
	switch s.Check.Of {
	case plan.OfState:
		return element
	case plan.OfAttribute:
		what = unsafeInPattern.ReplaceAllString(s.Check.Attribute, " ")
	}
	return "the " + what + " of " + element
}

var singular = regexp.MustCompile(`[a-rt-z]$`)

func plural(noun string) string {
	switch {
	case !singular.MatchString(noun):
		return noun
	case strings.HasSuffix(noun, "ry"):
		return strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "ch"):
		return noun + "es"
	}
	return noun + "s"
}

// elements words what a statement reads.
func (w *wording) elements(s *model.Statement) string {
	s.Element = new(*s.Element)
	element := w.element(s.Page, s.Element)
	if s.Check.Each {
		element = "each " + strings.TrimPrefix(element, "the ")
	}
	if s.Other != nil {
		s.Other = new(*s.Other)
		element += " with " + w.element(s.Page, s.Other)
	}
	return element
}

func (w *wording) element(page string, use *model.Use) string {
	return w.called(page, use.Name) + w.arguments(page, use)
}

var (
	// plainLabel has nothing that Gherkin or Robot would read as syntax. It is slow to compile, so that waits for its first use.
	plainLabel = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\pL(?: ?[\pL\pM\pN,.'’!?&()/+-]){0,39}$`)
	})
	roleNouns = map[string]string{
		"button": "button", "link": "link", "checkbox": "checkbox", "radio": "option", "option": "option", "tab": "tab",
		"menuitem": "menu item", "switch": "switch", "textbox": "field", "searchbox": "field",
	}
)

// called words an element: a control by the label that a person sees on it, and anything else by its name in the code.
func (w *wording) called(page, name string) string {
	if element := w.suite.Page(page).Element(name); element != nil && element.Identity != nil && !w.suite.Upgraded {
		is, words := element.Identity.Is, element.Identity.Target
		switch {
		case is.Reads, isByPosition(words):
		case roleNouns[is.Role] != "" && plainLabel().MatchString(is.Name):
			return `the "` + is.Name + `" ` + roleNouns[is.Role]
		case words != nil && words.Quoted && words.Kind == "" && plainLabel().MatchString(words.Name):
			return `"` + words.Name + `"`
		}
	}
	return "the " + w.noun(name)
}

// isByPosition reports whether a step finds an element by its position, as in "the second link". Its label is then
// irrelevant.
func isByPosition(target *plan.Target) bool {
	return target != nil && (target.Ordinal != 0 || target.Scope != nil && isByPosition(&target.Scope.Target))
}

// noun words an element's name. It drops the "any_" that a Named element gets when a recorded one has its name.
func (w *wording) noun(name string) string {
	if !w.suite.Upgraded {
		name = strings.TrimPrefix(name, "any_")
	}
	return model.Words(name)
}

func (w *wording) arguments(page string, use *model.Use) (pattern string) {
	use.Args = slices.Clone(use.Args)
	for i, name := range w.suite.Page(page).Element(use.Name).Params {
		pattern += " for " + w.take(name, &use.Args[i])
	}
	return pattern
}

var generalParams = map[plan.Verb]string{plan.Open: "url", plan.Press: "key", plan.Scroll: "where", plan.SwitchTab: "which"}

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

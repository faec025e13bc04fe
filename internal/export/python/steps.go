package python

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
)

// stepDefinitions gathers the step definitions that a suite's scenarios need, each once.
type stepDefinitions struct {
	*module
	definitions []*definition
	// byShape has each definition by the shape of its pattern, and names counts the functions' names.
	byShape map[string]*definition
	names   map[string]int
}

type definition struct {
	// keyword is "step" for one that may follow any keyword.
	keyword, pattern, name string
	fixtures, params       []string
	body                   string
}

// whenOver begins a clean-up step.
const whenOver = "when it is over, "

func newSteps(suite *model.Suite) *stepDefinitions {
	s := &stepDefinitions{module: newModule(suite), byShape: map[string]*definition{}, names: map[string]int{}}
	s.inSteps = true
	return s
}

// define returns the sentence for a statement, with its final pattern, and defines the step unless an equal one exists.
func (s *stepDefinitions) define(statement model.Statement, keyword string, afterwards bool) vocabulary.Sentence {
	said := vocabulary.Say(s.suite, statement)
	body := s.definitionOf(said)
	if afterwards {
		said.Pattern = whenOver + said.Pattern
		body = slices.Concat([]string{signature("clean_up")}, indented(body), []string{"", "story.clean_ups.append(clean_up)"})
	}
	// In a project with HTTP steps the story fixture does not depend on the browser, so tell it to clean up before that
	// closes.
	if statement.Shares() || afterwards && (statement.Page != "" || statement.Kind == model.Run) && s.suite.SendsRequests() {
		body = append(body, call("story.end_before", s.browser()))
	}
	wanted := &definition{keyword: strings.ToLower(keyword), fixtures: s.fixtures(), body: block(1, body)}
	if !afterwards && statement.Verb != model.Finish && (statement.Kind == model.Do || statement.Kind == model.Let) {
		wanted.keyword = "step"
	}
	end := ""
	if said.Fields != nil {
		end, wanted.params = ":", []string{"datatable: list[list[str]]"}
	}
	for _, name := range said.Params {
		wanted.params = append(wanted.params, name+": str")
	}
	said.Pattern = said.FreePattern(func(pattern string) bool {
		known := s.byShape[vocabulary.Shape(pattern+end)]
		return known == nil || known.body == wanted.body
	}) + end
	if known := s.byShape[vocabulary.Shape(said.Pattern)]; known == nil {
		wanted.pattern, wanted.name = said.Pattern, s.functionName(said)
		s.byShape[vocabulary.Shape(said.Pattern)], s.definitions = wanted, append(s.definitions, wanted)
	} else if known.keyword != wanted.keyword {
		known.keyword = "step"
	}
	return said
}

// retain defines steps that no generated scenario has. They may follow any keyword.
func (s *stepDefinitions) retain(test *model.Test) {
	for i, statement := range slices.Concat(test.Cleanup, test.Steps) {
		s.define(statement, "step", i < len(test.Cleanup))
	}
}

// definitionOf writes the body of a step. The story keeps the answer to a condition for the steps that share it.
func (s *stepDefinitions) definitionOf(said vocabulary.Sentence) (lines []string) {
	s.variable = func(name string) string {
		if slices.Contains(said.Params, name) {
			return call("story.fill", name)
		}
		if name == vocabulary.Noted {
			return "story[" + quote(name) + "]"
		}
		return "details[" + quote(model.Words(name)) + "]"
	}
	if said.Fields != nil {
		lines = []string{"details = story.table(datatable)"}
	}
	statement := said.Body
	if statement.If == nil {
		return append(lines, s.statement(statement)...)
	}
	if !statement.If.Again {
		lines = append(lines, "story.answer = "+s.question(statement))
	}
	return slices.Concat(lines, []string{branch(statement.If, "story.answer")}, indented(s.statement(statement)))
}

func (s *stepDefinitions) functionName(said vocabulary.Sentence) string {
	pattern := said.Pattern
	if method := said.Body.Method; method != "" && !s.suite.Upgraded && !strings.HasPrefix(pattern, whenOver) {
		pattern = method
	}
	words := strings.FieldsFunc(strings.ToLower(vocabulary.Shape(pattern)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "i" || word == "the" })
	base := strings.Join(words[:min(len(words), 8)], "_") + "_step"
	if strings.HasPrefix(base, "pytest_") || !unicode.IsLetter([]rune(base)[0]) {
		base = "the_" + base
	}
	if s.names[base]++; s.names[base] > 1 {
		return base + "_" + strconv.Itoa(s.names[base])
	}
	return base
}

type stepsView struct {
	Imports     string
	Definitions []string
	Requests    bool
}

func (s *stepDefinitions) view() stepsView {
	view := stepsView{Requests: s.suite.SendsRequests()}
	// The story fixture needs these.
	s.imports.add("pytest", "")
	s.imports.add("support.story", "Story")
	if view.Requests {
		s.imports.add("collections.abc", "Iterator")
	} else {
		s.imports.add("selenium.webdriver.remote.webdriver", "WebDriver")
	}
	for _, d := range s.definitions {
		var story []string
		if strings.Contains(d.body, "story.") || strings.Contains(d.body, "story[") {
			story = []string{"story: Story"}
		}
		matcher := quote(d.pattern)
		if vocabulary.Shape(d.pattern) != d.pattern {
			matcher = call(s.imports.add("support.story", "sentence"), matcher)
		}
		decorator := call("@"+s.imports.add("pytest_bdd", d.keyword), matcher)
		view.Definitions = append(view.Definitions, block(0, []string{decorator, signature(d.name, d.fixtures, story, d.params), d.body}))
	}
	view.Imports = s.imports.String()
	return view
}

func viewScenarios(suite *model.Suite, feature *model.Feature) featureView {
	m := newModule(suite)
	m.imports.add("pytest_bdd", "scenarios")
	view := featureView{Doc: docstring(feature.Title), Profile: m.profile(feature.Profile, 1)}
	if view.Profile != "" {
		m.imports.add("pytest", "")
	}
	view.File, view.Imports = quote("../features/"+feature.Name+".feature"), m.imports.String()
	return view
}

package python

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
)

// stepBook gathers the step definitions that a suite's scenarios need, each once.
type stepBook struct {
	*module
	definitions []definition
	// bodies has each definition's body by the shape of its pattern, and names the functions' names.
	bodies map[string]string
	names  map[string]int
}

type definition struct {
	keyword, pattern, name string
	params                 []string
	body                   string
	api                    bool
}

type gherkinView struct {
	Title     string
	Scenarios []scenarioView
}

type scenarioView struct {
	Title, Skip string
	Tags, Steps []string
}

func newSteps(suite *model.Suite) *stepBook {
	s := &stepBook{module: newModule(suite), bodies: map[string]string{}, names: map[string]int{}}
	s.inSteps = true
	s.receiver = func(page string) string {
		if page == "" {
			return s.imports.add("pages.base_page", "BasePage") + "(driver)"
		}
		return s.pageClass(page) + "(driver)"
	}
	s.variable = func(name string) string { return "story.fill(" + name + ")" }
	s.assigned = func(name string) string { return "story[" + name + "]" }
	return s
}

func oneLine(prose string) string { return strings.Join(strings.Fields(prose), " ") }

func (s *stepBook) feature(feature *model.Feature) gherkinView {
	view := gherkinView{Title: oneLine(feature.Title)}
	for _, test := range feature.Tests {
		scenario := scenarioView{Title: oneLine(test.Title), Skip: oneLine(test.Skip)}
		// pytest-bdd keeps one scenario of each title, and drops the rest unheard.
		for n := 2; slices.ContainsFunc(view.Scenarios, func(other scenarioView) bool { return other.Title == scenario.Title }); n++ {
			scenario.Title = oneLine(test.Title) + " " + strconv.Itoa(n)
		}
		for _, tag := range test.Tags {
			scenario.Tags = append(scenario.Tags, "@"+marker(tag))
		}
		if test.Skip != "" {
			scenario.Tags = append(scenario.Tags, "@skip")
		}
		previous := ""
		add := func(statements []model.Statement, afterwards bool) {
			for _, statement := range statements {
				keyword, text := s.step(statement, afterwards)
				if keyword == "Step" && (previous == "" || previous == "Given") {
					keyword = "Given"
				} else if keyword == "Step" {
					keyword = "When"
				}
				if keyword == previous {
					text = "And " + text
				} else {
					text = keyword + " " + text
				}
				scenario.Steps, previous = append(scenario.Steps, text), keyword
			}
		}
		// A scenario stands alone, so it repeats those that it starts from.
		flat := feature.Flattened(test)
		add(flat.Cleanup, true)
		add(slices.Concat(flat.Data, flat.Steps), false)
		view.Scenarios = append(view.Scenarios, scenario)
	}
	return view
}

// step words a statement, and defines the step unless an equal one exists.
func (s *stepBook) step(statement model.Statement, afterwards bool) (keyword, text string) {
	said := vocabulary.Say(s.suite, statement)
	general, pattern := said.Body, said.Pattern
	keyword = map[model.Kind]string{model.Assert: "Then", model.Call: "When", model.Do: "Step", model.Let: "Step"}[statement.Kind]
	if statement.HTTP != nil && statement.HTTP.Verb == plan.Send {
		keyword = "When"
	} else if statement.Verb == model.Finish {
		keyword = "Then"
	}
	body := s.definitionOf(general, 1)
	if afterwards {
		keyword, pattern = "Given", "when it is over, "+pattern
		body = slices.Concat([]string{"def clean_up() -> None:"}, indented(s.definitionOf(general, 2)), []string{"", "story.clean_ups.append(clean_up)"})
	}
	// Where some scenarios have no browser, the story does not know of one until it is told.
	if statement.Shares() || afterwards && statement.Page != "" && s.suite.SendsRequests() {
		body = append(body, "story.end_before(driver)")
	}
	wanted := definition{api: statement.HTTP != nil, keyword: strings.ToLower(keyword), params: said.Params, body: block(1, body)}
	for n := 1; wanted.pattern == ""; n++ {
		candidate := pattern
		if n > 1 {
			candidate += fmt.Sprintf(" (%d)", n)
		}
		shape := vocabulary.Shape(candidate)
		body, defined := s.bodies[shape]
		if defined && body != wanted.body {
			continue
		}
		if wanted.pattern = candidate; !defined {
			wanted.name, s.bodies[shape] = s.functionName(candidate), wanted.body
			s.definitions = append(s.definitions, wanted)
		}
	}
	return keyword, vocabulary.Fill(wanted.pattern, func(slot int, mark string) string { return gherkinText(said.Values[slot], mark) })
}

// definitionOf writes the body of a step. The story keeps the answer to a condition for the steps that share it.
func (s *stepBook) definitionOf(statement model.Statement, indent int) (lines []string) {
	if statement.If == nil {
		return s.statement(statement, indent)
	}
	if !statement.If.Again {
		lines = []string{"story.answer = " + s.question(statement)}
	}
	return slices.Concat(lines, []string{branch(statement.If, "story.answer")}, indented(s.statement(statement, indent+1)))
}

func (s *stepBook) functionName(pattern string) string {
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

// gherkinText writes a text as Story.fill reads it, to stand between two of the mark.
func gherkinText(text model.Text, mark string) string {
	var out strings.Builder
	for i, part := range text {
		switch {
		case part.Secret != "":
			out.WriteString("${" + part.Secret + "}")
		case part.Variable != "":
			out.WriteString("{" + part.Variable + "}")
		}
		for at, r := range part.Literal {
			switch escaped := strings.IndexRune("\n\r\t", r); {
			case escaped >= 0:
				out.WriteString(`\` + "nrt"[escaped:escaped+1])
			case r == '\\' || string(r) == mark || r == '{' && !strings.HasPrefix(part.Literal[at:], `{"`) || r == '$' && at == len(part.Literal)-1 && i < len(text)-1:
				out.WriteString(`\` + string(r))
			case !unicode.IsPrint(r) && r <= 0xffff:
				fmt.Fprintf(&out, `\u%04x`, r)
			default:
				out.WriteRune(r)
			}
		}
	}
	return out.String()
}

type stepsView struct {
	Imports     string
	Definitions []string
	Requests    bool
}

func (s *stepBook) view() stepsView {
	view := stepsView{Requests: s.suite.SendsRequests()}
	s.imports.add("pytest", "")
	driver := func() string { return "driver: " + s.imports.add("selenium.webdriver.remote.webdriver", "WebDriver") }
	if !view.Requests {
		driver() // The story fixture takes it.
		s.imports.add("support.session", "afterwards")
	}
	s.imports.add("support.story", "Story")
	for _, d := range s.definitions {
		var params []string
		if strings.Contains(d.body, "(driver)") {
			params = append(params, driver())
		}
		if d.api {
			params = append(params, "api: "+s.imports.add("support.api", "Api"))
		}
		if len(d.params) > 0 || strings.Contains(d.body, "story.") {
			params = append(params, "story: Story")
		}
		for _, name := range d.params {
			params = append(params, name+": str")
		}
		matcher := quote(d.pattern)
		if len(d.params) > 0 {
			matcher = s.imports.add("support.story", "sentence") + "(" + matcher + ")"
		}
		head := append(wrap(0, "@"+s.imports.add("pytest_bdd", d.keyword), []string{matcher}, ""), wrap(0, "def "+d.name, params, " -> None:")...)
		view.Definitions = append(view.Definitions, block(0, head)+"\n"+d.body)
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

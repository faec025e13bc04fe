package adopt

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/syntax"
)

// sharedSteps is the file of darn's steps in a behave project, where each wording can be defined only once.
const sharedSteps = "browser_steps.py"

// definition is a step definition.
type definition struct {
	keyword, pattern string
	// code is its function from the parameters on. It is set only for definitions that darn wrote.
	code string
	// takes matches the steps that it would be run for.
	takes []*regexp.Regexp
}

// stepFile writes the steps of one feature, for behave or pytest-bdd.
type stepFile struct {
	pythonDialect
	feature *model.Feature
	file    *file
	behave  bool
	driver  string
	// known are all the definitions that a new step could collide with. lines is the new code, and names are its
	// functions.
	known []definition
	lines []string
	names []string
	// madeUp has the kind of each unique value in the current scenario, such as "email", by its variable.
	madeUp map[string]string
}

func (p pythonDialect) writeGherkin(feature *model.Feature) {
	b := &stepFile{pythonDialect: p, feature: feature, behave: p.project.Framework == conventions.Behave}
	if b.behave {
		b.openShared()
	} else {
		b.openModule()
	}
	lines := []string{"Feature: " + strings.Join(strings.Fields(feature.Title), " ")}
	for _, test := range feature.Tests {
		lines = append(append(lines, ""), b.scenario(feature.Flattened(test))...)
	}
	if p.Files[b.featureFile()] = []byte(joinLines(lines)); !b.behave {
		p.write(b.file, feature.Title, b.lines)
	} else if len(b.lines) > 0 {
		b.file.insert(len(b.file.source.Text.String()), rankMethod, indented(laidOut(0, b.lines), "", p.indent))
	}
}

// featureFile is the test file under behave. Under pytest-bdd it is the one that the test file names.
func (b *stepFile) featureFile() string {
	if b.behave {
		return b.feature.File
	}
	for n := 1; ; n++ {
		name := path.Join(b.project.Features, b.feature.Name+map[bool]string{true: fmt.Sprint("_", n)}[n > 1]+".feature")
		if b.Ours(name) || !b.project.Has(name) {
			return name
		}
	}
}

func (b *stepFile) openModule() {
	b.place(b.feature, b.project.Steps, b.project.StepsFile)
	b.file, b.driver = &file{path: b.feature.File, isTests: true}, "driver"
	// The path is relative to this module, so that the project's bdd_features_base_dir cannot change it.
	from := b.need(b.file, syntax.Import{From: "pathlib", Name: "Path"}) + "(__file__).parent / " + b.quote(strings.TrimPrefix(relativeTo(b.file.path, b.featureFile()), "./"))
	b.lines = []string{"", b.need(b.file, syntax.Import{From: "pytest_bdd", Name: "scenarios"}) + "(str(" + from + "))"}
	fixture := []string{"", "", "@" + b.pytest(b.file) + ".fixture"}
	if theirs := b.project.Fixture; theirs != nil && theirs.Attribute == "" {
		b.driver = theirs.Name
	} else {
		b.lines = slices.Concat(b.lines, fixture, []string{"def driver():", "\twith " + b.ownBrowser(b.file) + " as browser:", "\t\tyield browser"})
	}
	w := b.writer()
	head := callOf(b.support(b.file, "scenario"), b.driver, w.url(), "finish=False")
	b.lines = slices.Concat(b.lines, fixture, []string{callOf("def page", append([]string{b.driver}, w.fixtures...)...) + ":", "\twith " + head + " as started:", "\t\tyield started"})
}

func (b *stepFile) openShared() {
	if b.project.Driver == nil {
		b.fail("no hook in environment.py puts a browser on the context, as in context.driver = webdriver.Chrome()")
	}
	b.place(b.feature, b.project.Features, "{name}.feature")
	b.driver = cmp.Or(b.project.Driver, &conventions.Held{}).Code
	name := path.Join(b.project.Steps, sharedSteps)
	if theirs := b.project.Program.File(name); theirs != nil {
		b.file = b.open(theirs)
	} else {
		b.file = b.create(name, func(*file) string { return docstring("Steps that darn wrote") + "\n" })
	}
	b.file.isTests = true
	for _, f := range b.project.Program.Files {
		for _, d := range f.Decls {
			b.learn(d)
		}
	}
	b.known, b.names = append(b.known, b.definitions...), append(b.names, b.stepNames...)
	if b.file.source.Decl("page_of") != nil || len(b.definitions) > 0 {
		return
	}
	if strings.Contains(b.project.Text(path.Join(path.Dir(b.project.Steps), "environment.py")).String(), "step_matcher") {
		b.lines = []string{"", b.need(b.file, syntax.Import{From: "behave", Name: "use_step_matcher"}) + "(" + b.quote("parse") + ")"}
	}
	start := callOf(b.support(b.file, "behave_scenario"), "context", b.driver, b.writer().url())
	b.lines = append(b.lines, "", "", "def page_of(context):", "\treturn "+start)
}

// learn notes the wordings of one of the project's step definitions.
func (b *stepFile) learn(d *syntax.Decl) {
	for _, mark := range d.Marks {
		keyword := strings.ToLower(mark.LastName())
		if !slices.Contains([]string{"given", "when", "then", "step"}, keyword) || len(mark.Kids) < 2 || mark.Kids[1].Kind != syntax.String {
			continue
		}
		known := define(keyword, mark.Kids[1].Text)
		if expression, err := regexp.Compile("(?i)^(?:" + known.pattern + ")$"); err == nil && strings.Contains(known.pattern, "(") {
			known.takes = append(known.takes, expression)
		}
		if d.File == b.file.source {
			_, known.code, _ = strings.Cut(d.Source(), "def "+d.Name)
			b.names = append(b.names, d.Name)
		}
		b.known = append(b.known, known)
	}
}

var (
	field       = regexp.MustCompile(`\{[^{}]*\}`)
	quotedField = regexp.MustCompile(`\\\{[^{}]*\\\}`)
)

func define(keyword, pattern string) definition {
	return definition{keyword: keyword, pattern: pattern, takes: []*regexp.Regexp{
		regexp.MustCompile("(?i)^" + quotedField.ReplaceAllString(regexp.QuoteMeta(pattern), ".*") + "$"),
	}}
}

// overlaps reports whether one step could match both definitions.
func (d definition) overlaps(other definition, step string) bool {
	takes := func(d definition, step string) bool {
		return slices.ContainsFunc(d.takes, func(pattern *regexp.Regexp) bool { return pattern.MatchString(step) })
	}
	return (d.keyword == other.keyword || other.keyword == "step") &&
		(takes(other, step) || takes(other, d.pattern) || takes(d, field.ReplaceAllString(other.pattern, "x")))
}

func (b *stepFile) writer() *writer {
	w := b.newWriter(b.pythonDialect, b.file, b.feature, b.driver)
	w.made = nil
	w.variable = func(name string) string {
		if sort := b.madeUp[name]; sort != "" {
			return callOf("page.made_up", b.quote(name), b.quote(sort))
		}
		return "page.values[" + b.quote(name) + "]"
	}
	if b.behave {
		// Only pytest explains a failed assert.
		w.assertion = "assert (outcome := %s), outcome"
	}
	return w
}

func (b *stepFile) scenario(test *model.Test) (lines []string) {
	tags := test.Tags
	if !b.behave {
		tags = b.markers(test)
	}
	if test.Skip != "" {
		if tags = append(slices.Clone(tags), "skip"); b.behave {
			test = &model.Test{Title: test.Title}
		}
	}
	if len(tags) > 0 {
		lines = append(lines, "  @"+strings.Join(tags, " @"))
	}
	lines = append(lines, "  Scenario: "+strings.Join(strings.Fields(test.Title), " "))
	last := ""
	add := func(keyword, step string) {
		word := map[bool]string{true: "And", false: conventions.Fill("{Name}", keyword)}[keyword == last]
		lines, last = append(lines, "    "+word+" "+step), keyword
	}
	if test.Skip != "" && b.behave {
		add("given", b.step("given", "this scenario is skipped", nil, nil, func(*writer) []string { return []string{"context.scenario.skip()"} }))
	}
	all := b.needingSteps(test)
	if len(test.Cleanup) > 0 {
		add("given", b.step("given", "I will clean up after "+prose(test.Title), nil, nil, func(w *writer) []string { return b.cleanUp(w, test) }))
	}
	for len(all) > 0 {
		s, count, keyword := all[0], 1, "when"
		if s.If != nil {
			then, otherwise := model.Branches(all)
			count = len(then) + len(otherwise)
		}
		switch {
		case s.Kind == model.Assert || s.Verb == model.Finish:
			keyword = "then"
		case (last == "" || last == "given") && (s.Kind == model.Let || b.opens(s)):
			keyword = "given"
		}
		add(keyword, b.say(keyword, all[:count]))
		all = all[count:]
	}
	return lines
}

// needingSteps returns the statements that need a Gherkin step. A unique value needs none, as it is made on first use.
// Nor does Finish under behave, where the runtime performs it when the scenario ends.
func (b *stepFile) needingSteps(test *model.Test) []model.Statement {
	all, set := slices.Concat(test.Data, test.Steps), map[string]int{}
	for _, s := range test.Statements() {
		set[s.Variable]++
	}
	b.madeUp = map[string]string{}
	for _, s := range all {
		if s.Unique != "" && set[s.Variable] == 1 {
			b.madeUp[s.Variable] = s.Unique
		}
	}
	return slices.DeleteFunc(all, func(s model.Statement) bool { return b.madeUp[s.Variable] != "" || b.behave && s.Verb == model.Finish })
}

func (b *stepFile) opens(s model.Statement) bool {
	if s.Kind != model.Call {
		return s.Verb == plan.Open
	}
	theirs := b.classNamed(s.Page).theirs[s.Method]
	return theirs != nil && theirs.Effects[0].Verb == plan.Open
}

var unsafeInStep = regexp.MustCompile(`[\s\pC"{}<>\\]+`)

// prose makes a text safe in a step that takes no parameter.
func prose(text string) string { return strings.TrimSpace(unsafeInStep.ReplaceAllString(text, " ")) }

// say returns the Gherkin step for some statements. If all their values are plain constants, they become the step's
// parameters. Otherwise the step has none, and the values are written into its definition.
func (b *stepFile) say(keyword string, statements []model.Statement) string {
	s := statements[0]
	sentence := vocabulary.Say(b.fitted, s)
	pattern := strings.NewReplacer("I open on the ", "I open the ", "I load on the ", "I load the ").Replace(sentence.Pattern)
	var values []string
	for _, value := range sentence.Values {
		if text, constant := value.Constant(); constant && text != "" && text == prose(text) {
			values = append(values, text)
		}
	}
	hasFlag := s.Kind == model.Call && slices.ContainsFunc(b.fitted.Page(s.Page).Method(s.Method).Params, func(p model.Param) bool { return p.Flag })
	if len(values) == len(sentence.Values) && s.Kind != model.Let && s.If == nil && !hasFlag {
		return b.step(keyword, pattern, sentence.Params, values, func(w *writer) []string {
			w.variable, sentence.Body.Page = b.spell, s.Page
			return w.statements([]model.Statement{sentence.Body})
		})
	}
	stored := func(value model.Text) bool { return len(value) == 1 && value[0].Secret != "" }
	if s.Kind == model.Call && s.If == nil && !slices.ContainsFunc(s.Args, func(arg model.Text) bool { return !stored(arg) }) {
		pattern = "I " + model.Words(s.Method) + " on the " + model.Words(s.Page) + " page"
	}
	// Remove double quotes, so that no definition with quoted parameters matches this step.
	pattern = strings.ReplaceAll(vocabulary.Fill(pattern, func(slot int, _ string) string { return b.describe(sentence.Values[slot]) }), `"`, "")
	return b.step(keyword, pattern, nil, nil, func(w *writer) []string { return w.statements(statements) })
}

func (b *stepFile) describe(value model.Text) string {
	if text, constant := value.Constant(); constant {
		return "'" + prose(text) + "'"
	}
	var parts []string
	for _, part := range value {
		named := words(part.Variable + part.Secret)
		if held := b.held[part.Secret]; held != nil {
			named = words(held.Code)
			named = named[max(len(named)-1, 0):]
		}
		if part.Literal != "" {
			parts = append(parts, prose(part.Literal))
		} else {
			parts = append(parts, "["+strings.Join(named[max(len(named)-2, 0):], " ")+"]")
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// step returns the text of a step, and defines it unless darn already has. If the wording would collide with another
// definition, "in the browser" is added to it.
func (b *stepFile) step(keyword, pattern string, params, values []string, write func(*writer) []string) string {
	code := b.function(params, write)
	for n := range 100 {
		worded := []string{pattern, pattern + " in the browser", "in the browser, " + pattern, fmt.Sprintf("in the browser (%d), %s", n-1, pattern)}[min(n, 3)]
		ours, step := define(keyword, worded), vocabulary.Fill(worded, func(slot int, _ string) string { return values[slot] })
		if slices.ContainsFunc(b.known, func(d definition) bool {
			return d.keyword == keyword && d.pattern == worded && alike(sharedSteps, d.code, joinLines(code))
		}) {
			return step
		}
		if !slices.ContainsFunc(b.known, func(other definition) bool { return ours.overlaps(other, step) }) {
			ours.code = joinLines(code)
			b.add(ours, len(params) > 0, code)
			return step
		}
	}
	b.fail("one of the project's step definitions takes any step, and so would take “%s”", pattern)
	return pattern
}

// function writes a step's function without the "def name" at its start.
func (b *stepFile) function(params []string, write func(*writer) []string) []string {
	w := b.writer()
	body, first := write(w), []string{"context"}
	switch {
	case !b.behave && has(strings.Join(body, "\n"), b.driver):
		first = slices.Concat([]string{"page", b.driver}, w.fixtures)
	case !b.behave:
		first = append([]string{"page"}, w.fixtures...)
	case len(body) == 1 && len(usesPage.FindAllString(body[0], -1)) == 1 && strings.Count(body[0], "page.") == 1:
		body[0] = strings.Replace(body[0], "page.", "page_of(context).", 1)
	case slices.ContainsFunc(body, usesPage.MatchString):
		body = slices.Insert(body, 0, "page = page_of(context)")
	}
	return append([]string{callOf("", append(first, params...)...) + ":"}, nested(body)...)
}

func (b *stepFile) add(d definition, hasParams bool, code []string) {
	named := words(field.ReplaceAllString(d.pattern, ""))
	named = slices.DeleteFunc(named, func(word string) bool { return word == "i" || word == "the" })
	name := unused(func(name string) bool { return slices.Contains(b.names, name) }, "step_"+strings.Join(named[:min(len(named), 5)], "_"))
	from, wording := "behave", b.quote(d.pattern)
	if !b.behave {
		if from = "pytest_bdd"; hasParams {
			wording = callOf(b.need(b.file, syntax.Import{From: from, Name: "parsers"})+".parse", wording)
		}
	}
	code[0] = "def " + name + code[0]
	b.lines = slices.Concat(b.lines, []string{"", "", callOf("@"+b.need(b.file, syntax.Import{From: from, Name: d.keyword}), wording)}, code)
	if b.known, b.names = append(b.known, d), append(b.names, name); b.behave {
		b.definitions, b.stepNames = append(b.definitions, d), append(b.stepNames, name)
	}
}

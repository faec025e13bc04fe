package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"
)

// featureReader puts what Cucumber's parser found into sections.
type featureReader struct {
	*document
	*gherkinText
}

var (
	featureLine = regexp.MustCompile(`(?m)^[\s\p{Zs}]*(?:(?:Feature|Business Need|Ability):|#\s*language\s*:)`)
	// pureGherkin matches a file that starts with a Feature line. markdownOnly matches lines that Gherkin would read
	// differently from Markdown, such as a ## heading.
	pureGherkin  = regexp.MustCompile(`^\s*(?:#\s*language\s*:|(?:@.*\s+)*Feature:)`)
	markdownOnly = regexp.MustCompile(`(?im)^\s*(?:##|\|.*\\)|^\W*flow\W*:`)
)

// readFeature reads a file of Gherkin.
func readFeature(path, text string, known grammar) *document {
	d := newDocument(path, known)
	if raw := d.rawLines(text); raw != nil && !slices.ContainsFunc(raw, d.conflicted) {
		d.sections = append(d.sections, d.readGherkin(raw, d.sections[0])...)
		d.readFlows()
	}
	return d
}

// readGherkin returns the scenarios in some lines, and gives the feature's name and settings to a title.
func (d *document) readGherkin(raw []line, title *section) []*section {
	feature, text := d.parseGherkin(raw)
	if feature == nil {
		return nil
	}
	r := featureReader{d, text}
	title.name, title.line = cmp.Or(title.name, tidyName(feature.Name)), cmp.Or(title.line, int(feature.Location.Line))
	r.describe(title, feature.Location, feature.Tags)
	var all []*section
	var background []*source
	for _, child := range feature.Children {
		switch {
		case child.Background != nil:
			background = r.background(child.Background)
		case child.Scenario != nil:
			all = append(all, r.scenario(child.Scenario, background))
		default:
			all = append(all, r.rule(child.Rule, background)...)
		}
	}
	return all
}

func (r featureReader) rule(rule *messages.Rule, background []*source) (all []*section) {
	shared := &section{role: titleRole}
	r.describe(shared, rule.Location, rule.Tags)
	for _, child := range rule.Children {
		if child.Background != nil {
			background = slices.Concat(background, r.background(child.Background))
			continue
		}
		s := r.scenario(child.Scenario, background)
		s.inherit(shared)
		all = append(all, s)
	}
	return all
}

func (r featureReader) background(background *messages.Background) []*source {
	s := &section{role: setupRole}
	if r.describe(s, background.Location, nil); len(s.labels) > 0 {
		r.fault(s.labels[0].line, `"`+s.labels[0].name+`:" has no effect here`, "Move it under the feature or a scenario.")
	}
	return r.steps(background.Steps)
}

func (r featureReader) scenario(scenario *messages.Scenario, background []*source) *section {
	s := &section{role: scenarioRole, name: tidyName(scenario.Name), line: int(scenario.Location.Line), renamable: true, background: background}
	r.describe(s, scenario.Location, scenario.Tags)
	s.steps = r.steps(scenario.Steps)
	for _, examples := range scenario.Examples {
		table := &exampleTable{name: tidyName(examples.Name), line: int(examples.Location.Line), tags: tagLabels(examples.Tags)}
		r.describe(&section{role: scenarioRole}, examples.Location, nil)
		if examples.TableHeader != nil {
			table.rows = rowsOf(slices.Insert(slices.Clone(examples.TableBody), 0, examples.TableHeader))
		}
		s.examples = append(s.examples, table)
	}
	outline := slices.Contains(r.dialect.ScenarioOutlineKeywords(), scenario.Keyword) && !slices.Contains(r.dialect.ScenarioKeywords(), scenario.Keyword)
	switch {
	case len(s.steps) == 0:
		s.steps = []*source{refusedAt(s.line, s.name, "the scenario has no steps", "Write them, or turn the scenario into a comment with #.")}
	case outline && len(s.examples) == 0:
		for _, step := range s.steps {
			if angledName.MatchString(step.text) {
				step.refusal = &refusal{"the outline has no examples to fill this step in", `Put a table under its steps, after a line "Examples:".`}
			}
		}
	}
	return s
}

var angledName = regexp.MustCompile(`<[^<>]+>`)

func tagLabels(tags []*messages.Tag) (labels []labelAt) {
	for _, tag := range tags {
		labels = append(labels, labelAt{label{"Tags", tag.Name}, int(tag.Location.Line)})
	}
	return labels
}

func rowsOf(rows []*messages.TableRow) (all []row) {
	for i, from := range rows {
		one := row{line: int(from.Location.Line)}
		for _, cell := range from.Cells {
			one.cells = append(one.cells, cell.Value)
		}
		if i != 1 || !isSeparatorRow(one.cells) {
			all = append(all, one)
		}
	}
	return all
}

// englishKeywords replace the keywords of other languages, so that the grammar can read the step.
var englishKeywords = map[messages.StepKeywordType]string{
	messages.StepKeywordType_CONTEXT: "Given ", messages.StepKeywordType_ACTION: "When ",
	messages.StepKeywordType_OUTCOME: "Then ", messages.StepKeywordType_CONJUNCTION: "And ",
}

func (r featureReader) steps(steps []*messages.Step) (all []*source) {
	for _, step := range steps {
		l := r.line(step.Location)
		l.skip(0)
		src := &source{kind: proseLine}
		if step.Keyword == "* " {
			l.skip(1)
		} else if r.dialect.Language != "en" {
			l.text, src.synthetic = englishKeywords[step.KeywordType]+step.Text, true
		}
		src.text, src.lines = l.text, []line{l}
		if step.DocString != nil {
			src.doc = &docString{step.DocString.Content, step.DocString.MediaType}
		}
		if step.DataTable != nil {
			src.table = cellsOf(rowsOf(step.DataTable.Rows))
		}
		all = append(all, src)
	}
	return all
}

// describe reads the tags above a heading and the free text below it. Gherkin accepts any line there as a
// description, even a misspelt step or scenario, so such lines are reported.
func (r featureReader) describe(s *section, at *messages.Location, tags []*messages.Tag) {
	s.labels = append(s.labels, tagLabels(tags)...)
	free := &section{role: s.role}
	for _, l := range r.descriptions[int(at.Line)] {
		l.skip(0)
		l.classify()
		free.lines = append(free.lines, l)
	}
	r.takeRules(free)
	s.interrupts = append(s.interrupts, free.interrupts...)
	for _, l := range free.lines {
		switch found := labelOf(l.text); {
		case note.MatchString(l.text):
		case r.isMisplacedLine(l, s.role == titleRole):
			r.notGherkin(l.number, "this line is read as a description, so it would not run", r.gherkinText)
		case slices.Contains([]string{"Tags", "Skip", "Start from"}, found.name) || settings[found.name].apply != nil:
			s.labels = append(s.labels, labelAt{found, l.number})
		}
	}
}

// isMisplacedLine reports whether a line of a description was probably meant as a step, table row or heading. above
// is true for a feature's or rule's description, where ordinary prose may well begin with "When".
func (r featureReader) isMisplacedLine(l line, above bool) bool {
	found := labelOf(l.text)
	keyworded := gherkin.MatchString(l.text) || misspeltKeyword(l.text) != "" || r.stepKeyword(l.text)
	switch {
	case r.meantHeading(l.text) != "", found.name == "Cleanup" && !nothing.MatchString(found.value):
		return true
	case above:
		return keyworded && (concrete.MatchString(l.text) || firstPerson.MatchString(l.text)) && !story.MatchString(l.text) || plainlyStep(l.text) && r.grammar.understands(l.text)
	case keyworded:
		return concrete.MatchString(l.text) || !strings.HasSuffix(l.text, ".") || r.grammar.understands(l.text)
	}
	return strings.Contains(l.text, "|") || plainlyStep(l.text) && !story.MatchString(l.text) || expected.MatchString(l.text) || l.marked() && command.MatchString(l.text)
}

var (
	firstPerson = regexp.MustCompile(`^\S+\s+I\s`)
	story       = regexp.MustCompile(`(?i)\bI (?:want|need|would like|can|am able|should be able)\b`)
)

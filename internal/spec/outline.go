package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec/rules"
)

type role int

const (
	titleRole role = iota
	scenarioRole
	setupRole
	cleanupRole
	flowRole
)

// section is a heading and what stands under it.
type section struct {
	role  role
	name  string
	line  int
	level int
	lines []line
	// listed is true once a line has a step's marker or keyword.
	listed bool

	steps, cleanup []*source
	// labels are the lines that say something of the section, such as its tags.
	labels   []labelAt
	examples []*exampleTable
	// background runs before its steps, after the spec's set-up.
	background []*source
	// commentary holds the lines that were not taken for steps.
	commentary []*source
	// children are the scenarios in its tables and code fences.
	children []*section
	// renamable is true where the format lets scenarios share a name.
	renamable bool
	// keyword is true when a Gherkin line, and no Markdown heading, began it.
	keyword    bool
	rules      []*rules.Draft
	interrupts []plan.Target
}

// inherit gives a scenario the labels and interrupts of the section that contains it.
func (s *section) inherit(from *section) {
	s.labels, s.interrupts = slices.Concat(from.labels, s.labels), slices.Concat(from.interrupts, s.interrupts)
}

type labelAt struct {
	label
	line int
}

// document is a test file in sections, the first of which is the title's.
type document struct {
	path     string
	sections []*section
	faults   *faults
	grammar  grammar
	// id is the same for all paths to a file of flows.
	id    string
	flows []*flow
	// called holds the names after "Run the flow".
	called map[string]bool
	// strayColumns are the headings of the tables that were taken for commentary.
	strayColumns []string
}

func newDocument(path string, known grammar) *document {
	return &document{path: path, sections: []*section{{level: 1}}, faults: &faults{}, grammar: known, called: map[string]bool{}}
}

func (d *document) fault(line int, message, hint string) {
	d.faults.add(plan.InputError{File: d.path, Line: line, Message: message, Hint: hint})
}

// readDocument reads Markdown.
func readDocument(path, text string, known grammar) *document {
	d := newDocument(path, known)
	d.split(d.readLines(text))
	if !d.withinLimits() {
		d.sections = []*section{{}}
		return d
	}
	headed := false
	for _, s := range d.sections[1:] {
		d.readSection(s, false)
		headed = headed || s.role == scenarioRole && len(s.steps)+len(s.children) > 0 || s.role == flowRole
	}
	d.readSection(d.sections[0], headed)
	var all []*section
	for _, s := range d.sections {
		for _, child := range s.children {
			if s.role != titleRole {
				child.name = cmp.Or(child.name, s.name)
				child.inherit(s)
			}
		}
		if s.keyword && s.role == scenarioRole && len(s.steps)+len(s.children) == 0 && len(*d.faults) == 0 {
			s.steps = []*source{refusedAt(s.line, s.name, "the scenario has no steps", "Write them, or put the scenario in <!-- and -->.")}
		}
		all = append(append(all, s), s.children...)
	}
	d.sections = all
	d.readFlows()
	return d
}

// withinLimits refuses a huge file before any of its steps is parsed.
func (d *document) withinLimits() bool {
	total := 0
	for _, s := range d.sections {
		count := 0
		for _, l := range s.lines {
			if !l.marked() {
				continue
			}
			if count, total = count+1, total+1; !d.fits(d.path, l.number, count, total) {
				return false
			}
		}
	}
	return true
}

// fits checks the number of steps in a scenario and in the whole spec.
func (d *document) fits(file string, line, count, total int) bool {
	var message string
	switch {
	case count > MaxScenarioSteps:
		message = fmt.Sprintf("the scenario has more steps than the limit of %d", MaxScenarioSteps)
	case total > MaxSteps:
		message = fmt.Sprintf("the spec has more steps than the limit of %d", MaxSteps)
	default:
		return true
	}
	d.faults.add(plan.InputError{File: file, Line: line, Message: message, Hint: "Split it."})
	return false
}

var (
	// groupHeading has scenarios, and not the parts of one, as its sub-headings.
	groupHeading = regexp.MustCompile(`(?i)^(?:(?:test )?(?:scenarios|cases)|tests|flows)$`)
	caseHeading  = regexp.MustCompile(`(?i)^(?:TC[-_ ]?\d|test case\b)`)
	tagLine      = regexp.MustCompile(`^(?:@[^\s@]+\s*)+$`)
)

// split gives each line to its section.
func (d *document) split(lines []line) {
	title := d.sections[0]
	current, listed := title, false
	for i, l := range lines {
		listed = listed || l.kind == numberedLine || gherkin.MatchString(l.text)
		if l.kind == proseLine && tagLine.MatchString(l.text) {
			l.text = "Tags: " + l.text
			if i+1 < len(lines) && opens(lines[i+1], current) != nil {
				continue
			}
		}
		if isComment(lines, i, current) {
			continue
		}
		next := opens(l, current)
		if next == nil || isPart(lines, i, current) {
			current.lines, current.listed = append(current.lines, l), current.listed || l.marked()
			continue
		}
		if next.role == scenarioRole && next.level == 1 && title.line == 0 && !listed {
			title.name, title.line, next = next.name, next.line, title
		} else {
			d.sections = append(d.sections, next)
		}
		if i > 0 && lines[i-1].kind == proseLine && tagLine.MatchString(lines[i-1].text) {
			next.labels = append(next.labels, labelAt{label{"Tags", lines[i-1].text}, i})
		}
		current = next
	}
}

// isComment tells Gherkin's "# comment" from a heading, by the lines around it.
func isComment(lines []line, i int, current *section) bool {
	if l := lines[i]; l.kind != headingLine || l.level != 1 || headingLabel(l.text).name != "" && !current.keyword || headingLabel(l.text).name == "Flow" {
		return false
	}
	next := following(lines, i)
	above := lines[max(i-1, 0)]
	inGherkin := above.kind == proseLine && gherkin.MatchString(above.text) && gherkin.MatchString(next.text) && next.number == i+2
	inTable := (next.kind == tableLine || strings.HasPrefix(lines[i].text, "|")) && (above.kind == tableLine || current.listed && slices.ContainsFunc(current.lines, line.opensExamples))
	overList := !lines[i].indented && (next.kind == numberedLine || next.kind == bulletLine)
	return current.keyword && current.role != titleRole && !overList || inGherkin || inTable
}

func (l line) mayBeStep() bool {
	return l.marked() || l.kind == tableLine || l.kind == blockLine || plainlyStep(l.text)
}

func (l line) opensExamples() bool { return headingLabel(l.text).name == "Examples" }

// following returns the next line with anything on it but a comment.
func following(lines []line, i int) line {
	for _, l := range lines[i+1 : min(len(lines), i+MaxWrappedLines)] {
		if l.kind != blankLine && (l.kind != headingLine || l.level != 1) {
			return l
		}
	}
	return line{}
}

// isPart reports whether a heading introduces the expected results or examples of the steps
// above it, and so starts no new section.
func isPart(lines []line, i int, current *section) bool {
	part := expectedHeading.MatchString(lines[i].text) || lines[i].opensExamples() && following(lines, i).kind == tableLine
	return part && (current.role == scenarioRole || current.role == titleRole) && slices.ContainsFunc(current.lines, line.mayBeStep)
}

// opens returns the section that a line begins, or nil.
func opens(l line, current *section) *section {
	if l.kind != headingLine && l.kind != proseLine {
		return nil
	}
	s := &section{role: scenarioRole, name: tidyName(l.text), line: l.number, level: l.level}
	found := headingLabel(s.name)
	outside := current.role == titleRole || groupHeading.MatchString(current.name)
	if l.kind == proseLine {
		// Gherkin's headings are plain lines. As the first line under a heading,
		// "Scenario: …" only describes it.
		found, s.level, s.keyword = labelOf(l.text), 2, true
		described := !outside && current.role == scenarioRole && !current.listed
		switch {
		case found.name == "Feature" && current.role == titleRole && current.line == 0:
			s.level = 1
		case found.name == "Scenario" && found.value != "" && !described:
		case found.name == "Setup" && found.value == "" && current.role == titleRole:
		default:
			return nil
		}
	}
	beside := outside || s.level <= max(current.level, 2)
	switch {
	case found.name == "Flow" && found.value != "":
		s.role, s.name = flowRole, tidyName(found.value)
	case (found.name == "Scenario" || found.name == "Feature") && found.value != "":
		s.name = tidyName(found.value)
	case found.name == "Examples" && current.role == scenarioRole && s.level > 2:
		return nil
	case s.level > 2 && ruleHeading.MatchString(s.name):
		return nil
	case !beside && !caseHeading.MatchString(s.name):
		return nil
	case s.level > 2 && current.role == titleRole && (partHeading.MatchString(s.name) || found.name == "Examples"):
		return nil
	case s.level == 1:
	case found.name == "Setup" && found.value == "":
		s.role = setupRole
	case found.name == "Cleanup" && found.value == "":
		s.role = cleanupRole
	}
	return s
}

// partHeading names a part of a scenario.
var partHeading = regexp.MustCompile(`(?i)^(?:(?:test )?steps|expected(?: results?)?|given|when|then|arrange|act|assert):?$`)

// marked reports whether a line starts as a step does: with a number, a bullet or a Gherkin keyword.
func (l line) marked() bool {
	return l.kind == numberedLine || l.kind == bulletLine || l.kind == proseLine && gherkin.MatchString(l.text)
}

func (d *document) holdsTest() bool {
	hasSteps := func(s *section) bool { return s.role != flowRole && len(s.steps)+len(s.cleanup) > 0 }
	return slices.ContainsFunc(d.sections, hasSteps) || len(*d.faults) > 0 && len(d.flows) == 0
}

func (s *section) isEmptyScenario() bool { return len(s.steps) == 1 && s.steps[0].refusal != nil }

func (s *section) isScenario() bool {
	return (s.role == scenarioRole || s.role == titleRole) && len(s.steps) > 0
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || isSpace(r) })
}

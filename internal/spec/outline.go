package spec

import (
	"fmt"
	"regexp"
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
	labels       []labelAt
	examples     []line
	examplesLine int
	rules        []*rules.Draft
	interrupts   []plan.Target
}

type labelAt struct {
	label
	line int
}

// document is a Markdown file in sections, the first of which is the title's.
type document struct {
	path     string
	sections []*section
	faults   *faults
	grammar  grammar
}

func (d *document) fault(line int, message, hint string) {
	d.faults.add(plan.InputError{File: d.path, Line: line, Message: message, Hint: hint})
}

func readDocument(path, text string, found *faults, known grammar) *document {
	d := &document{path: path, faults: found, grammar: known}
	d.split(d.readLines(text))
	if !d.withinLimits() {
		d.sections = []*section{{}}
		return d
	}
	headed := false
	for _, s := range d.sections[1:] {
		d.readSection(s, false)
		headed = headed || s.role == scenarioRole && len(s.steps) > 0 || s.role == flowRole
	}
	d.readSection(d.sections[0], headed)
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
			if count, total = count+1, total+1; !d.fits(l.number, count, total) {
				return false
			}
		}
	}
	return true
}

// fits checks the number of steps in a scenario and in the whole spec.
func (d *document) fits(line, count, total int) bool {
	switch {
	case count > MaxScenarioSteps:
		d.fault(line, fmt.Sprintf("the scenario has more steps than the limit of %d", MaxScenarioSteps), "Split it.")
	case total > MaxSteps:
		d.fault(line, fmt.Sprintf("the spec has more steps than the limit of %d", MaxSteps), "Split it.")
	default:
		return true
	}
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
	title := &section{level: 1}
	d.sections = []*section{title}
	current, listed := title, false
	for i, l := range lines {
		listed = listed || l.kind == numberedLine || gherkin.MatchString(l.text)
		if l.kind == proseLine && tagLine.MatchString(l.text) {
			l.text = "Tags: " + l.text
			if i+1 < len(lines) && opens(lines[i+1], current) != nil {
				continue
			}
		}
		next := opens(l, current)
		if next == nil {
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
		found, s.level = labelOf(l.text), 2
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

func (l line) marked() bool {
	return l.kind == numberedLine || l.kind == bulletLine || l.kind == proseLine && gherkin.MatchString(l.text)
}

func markdownHoldsTest(path, text string) bool {
	var found faults
	d := readDocument(path, text, &found, grammar{})
	flows := false
	for _, s := range d.sections {
		flows = flows || s.role == flowRole
		if s.role != flowRole && len(s.steps)+len(s.cleanup) > 0 {
			return true
		}
	}
	return len(found) > 0 && !flows
}

func (s *section) isScenario() bool {
	return (s.role == scenarioRole || s.role == titleRole) && len(s.steps) > 0
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || isSpace(r) })
}

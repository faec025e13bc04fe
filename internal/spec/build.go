package spec

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// builder turns a document into a plan.Spec.
type builder struct {
	*document
	spec           *plan.Spec
	setup, cleanup *section
	// byName holds the scenarios' sections.
	byName map[string]*section
	loader *Loader
	// own holds each scenario's own settings, and screens the devices that each section names.
	own     map[*section]*plan.Settings
	screens map[*section][]screen
	// flowSets caches the flows of other files, by the depth of the search.
	flowSets map[int]*flowSet
	readings map[stepKey]reading
	// unused are the columns of the scenario's examples that none of its steps names.
	unused []string
	// count and total are the steps and flow calls so far, in the scenario and in the spec.
	count, total int
	overLimit    bool
}

func (l *Loader) build(d *document) (*plan.Spec, error) {
	path, found, title := d.path, d.faults, d.sections[0]
	title.name = cmp.Or(title.name, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	b := builder{
		document: d, loader: l, spec: &plan.Spec{Path: path, Title: title.name},
		byName: map[string]*section{}, flowSets: map[int]*flowSet{}, readings: map[stepKey]reading{},
		own: map[*section]*plan.Settings{}, screens: map[*section][]screen{},
	}
	b.survey()
	for _, s := range d.sections {
		if s.isScenario() && !b.overLimit && !found.full() {
			b.addScenario(s)
		}
	}
	if len(*found) == 0 && len(b.spec.Scenarios) == 0 {
		return nil, noScenario(path)
	}
	if err := found.err(); err != nil {
		return nil, err
	}
	return b.spec, nil
}

// survey reads the settings, finds the set-up and clean-up sections, and reports sections that
// are in the wrong place.
func (b *builder) survey() {
	b.setup, b.cleanup = &section{}, &section{}
	title := b.sections[0]
	for _, s := range b.sections {
		b.readSettings(s)
		b.checkCommentary(s)
		switch {
		case s.role == setupRole && len(s.steps) > 0:
			b.setOnce(&b.setup, s)
		case s.role == cleanupRole && len(s.steps)+len(s.cleanup) > 0:
			b.setOnce(&b.cleanup, s)
		case s.role == scenarioRole && len(s.steps) > 0 && len(title.steps) > 0:
			b.fault(title.steps[0].line(), "these steps stand above the first scenario, and could be a test or its set-up",
				`Put "## Setup" or a "## name" heading above them.`)
		case s.role == scenarioRole && len(s.steps) == 0 && len(s.cleanup) > 0:
			b.fault(s.line, "the scenario has clean-up steps but no others", "")
		}
		if s.role == flowRole && len(s.cleanup) > 0 {
			b.fault(s.cleanup[0].line(), "a flow cannot have clean-up steps", "Move them to the scenario that runs it.")
		}
		if s.isScenario() {
			b.name(s)
		} else if len(s.examples) > 0 {
			b.fault(s.examples[0].line, "these examples belong to no scenario", "Put them under the steps that use them.")
		}
	}
}

// name registers a scenario by its name. A duplicate is an error in Markdown. Gherkin and tables allow duplicate or
// missing names, so those are numbered.
func (b *builder) name(s *section) {
	if s.renamable {
		wanted := cmp.Or(s.name, b.spec.Title)
		s.name = wanted
		for n := 2; b.byName[nameKey(s.name)] != nil && n <= MaxScenarios+1; n++ {
			s.name = fmt.Sprintf("%s %d", wanted, n)
		}
	}
	if first := b.byName[nameKey(s.name)]; first != nil {
		b.fault(s.line, fmt.Sprintf("the scenario %q has the same name as the one on line %d", s.name, first.line), "Rename one of them.")
	} else {
		b.byName[nameKey(s.name)] = s
	}
}

func (b *builder) setOnce(place **section, s *section) {
	if first := *place; first.line > 0 {
		b.fault(s.line, fmt.Sprintf("the spec already has %q, on line %d", first.name, first.line),
			`"##" applies to every scenario. Use "###" for the steps of one.`)
	}
	*place = s
}

func (b *builder) addScenario(s *section) {
	if s.name == "" {
		b.fault(s.line, "the scenario has no name", "")
	}
	examples := b.readExamples(s)
	if len(b.spec.Scenarios)+len(examples)*max(len(b.screensOf(s)), 1) > MaxScenarios {
		b.fault(s.line, fmt.Sprintf("the spec has more scenarios than the limit of %d", MaxScenarios), "Split it.")
		b.overLimit = true
	}
	for _, e := range examples {
		if b.overLimit {
			return
		}
		if other := b.byName[nameKey(e.name)]; other != nil && other != s {
			b.fault(other.line, fmt.Sprintf("the scenario %q has the same name as the example on line %d", other.name, e.line), "Rename it.")
		}
		b.spec.Scenarios = append(b.spec.Scenarios, b.onScreens(s, b.scenario(s, e))...)
	}
}

// scenario builds the scenario for one example row of a section.
func (b *builder) scenario(s *section, e example) plan.Scenario {
	scenario := plan.Scenario{Name: e.name, Line: max(e.line, 1), Vars: e.vars}
	steps := b.readLabels(s, &scenario, e.tags)
	in := frame{document: b.document, angled: keys(e.vars), row: e.vars}
	b.count, b.unused = 0, e.unused
	if scenario.StartFrom == "" {
		scenario.Steps = b.expand(slices.Concat(b.setup.steps, s.background), in)
	}
	for i := range scenario.Steps {
		scenario.Steps[i].SetUp = true
	}
	if e.vars != nil {
		scenario.Outline = s.name
	}
	b.addSteps(&scenario, s, steps, in)
	cleanup := slices.Concat(s.cleanup, b.setup.cleanup, b.cleanup.steps, b.cleanup.cleanup)
	if s.role != titleRole {
		cleanup = append(cleanup, b.sections[0].cleanup...)
	}
	scenario.Cleanup = b.expand(cleanup, in)
	b.readInContext(&scenario)
	return scenario
}

var startStep = regexp.MustCompile(`(?i)^(?:I\s+)?(?:start|continue)s?\s+(?:from|after)\s+(?:the\s+)?(scenario\s+)?(.+?)(\s+scenario)?\.?$`)

// startsFrom returns the scenario that a step such as `Start from "Log in"` names.
func (b *builder) startsFrom(text string) (name string, ok bool) {
	m := startStep.FindStringSubmatch(tidyName(undecorated(text)))
	if m == nil {
		return "", false
	}
	name = unwrap(m[2])
	address := strings.HasPrefix(name, "/") || strings.Contains(name, "://")
	return name, b.byName[nameKey(name)] != nil || m[1]+m[3] != "" || name != m[2] && !address
}

// readLabels applies the spec's and the scenario's labels, and returns the steps that are left.
func (b *builder) readLabels(s *section, scenario *plan.Scenario, more []labelAt) []*source {
	labels, steps := slices.Concat(s.labels, more), s.steps
	if s.role != titleRole {
		labels = slices.Concat(b.sections[0].labels, labels)
	}
	if name, ok := b.startsFrom(steps[0].text); ok {
		labels = append(slices.Clone(labels), labelAt{label{"Start from", name}, steps[0].line()})
		if steps = steps[1:]; len(steps) == 0 {
			b.fault(s.line, "the scenario has no steps of its own", "")
		}
	}
	for _, l := range labels {
		switch l.name {
		case "Tags":
			b.addTags(scenario, l)
		case "Skip":
			scenario.Skip = cmp.Or(tidyName(l.value), "no reason given")
			if on, ok := truth(l.value); ok && !on {
				scenario.Skip = ""
			}
		case "Start from":
			b.startFrom(s, scenario, l)
		}
	}
	return steps
}

func (b *builder) addTags(scenario *plan.Scenario, l labelAt) {
	for _, tag := range words(l.value) {
		if len(scenario.Tags) > MaxTags {
			return
		}
		if tag = strings.TrimLeft(unwrap(tag), "@#"); tag != "" && !slices.Contains(scenario.Tags, tag) {
			scenario.Tags = append(scenario.Tags, tag)
		}
		if len(scenario.Tags) > MaxTags {
			b.fault(l.line, fmt.Sprintf("the scenario has more tags than the limit of %d", MaxTags), "")
		}
	}
}

func (b *builder) startFrom(s *section, scenario *plan.Scenario, l labelAt) {
	parent := cmp.Or(b.byName[nameKey(l.value)], b.byName[nameKey(strings.TrimSuffix(l.value, "."))])
	switch {
	case scenario.StartFrom != "":
		b.fault(l.line, fmt.Sprintf("the scenario already starts from %q", scenario.StartFrom), "")
	case parent == nil:
		b.fault(l.line, fmt.Sprintf("there is no scenario %q to start from", tidyName(l.value)), "Name one that stands above it in this spec.")
	case parent.line >= s.line:
		b.fault(l.line, fmt.Sprintf("the scenario %q must stand above the one that starts from it", parent.name), "")
	case len(parent.examples) > 0:
		b.fault(l.line, fmt.Sprintf("the scenario %q has examples, so it has no one state to start from", parent.name), "")
	default:
		scenario.StartFrom = parent.name
	}
}

package spec

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

// builder writes a document out into scenarios.
type builder struct {
	*document
	spec           *plan.Spec
	setup, cleanup *section
	// byName holds the scenarios' sections.
	byName map[string]*section
	flows  library
	// count and total are the steps and flow calls so far, in the scenario and in the spec.
	count, total int
	overLimit    bool
}

func parseMarkdown(path, text string) (*plan.Spec, error) {
	var found faults
	d := readDocument(path, text, &found, grammar{})
	title := d.sections[0]
	title.name = cmp.Or(title.name, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	b := builder{document: d, spec: &plan.Spec{Path: path, Title: title.name}, byName: map[string]*section{}}
	b.survey()
	for _, s := range d.sections {
		if s.isScenario() && !b.overLimit && !found.full() {
			b.addScenario(s)
		}
	}
	if len(found) == 0 && len(b.spec.Scenarios) == 0 {
		return nil, noScenario(path)
	}
	if err := found.err(); err != nil {
		return nil, err
	}
	return b.spec, nil
}

// survey finds the sections that others depend on, and what is in the wrong place.
func (b *builder) survey() {
	b.setup, b.cleanup = &section{}, &section{}
	b.ownFlows(b.document)
	title := b.sections[0]
	for _, s := range b.sections {
		b.readSettings(s)
		switch {
		case s.role == setupRole && len(s.steps) > 0:
			b.once(&b.setup, s)
		case s.role == cleanupRole && len(s.steps)+len(s.cleanup) > 0:
			b.once(&b.cleanup, s)
		case s.role == scenarioRole && len(s.steps) > 0 && len(title.steps) > 0:
			b.fault(title.steps[0].line(), "these steps stand above the first scenario, and could be a test or its set-up",
				`Put "## Setup" or a "## name" heading above them.`)
		case s.role == scenarioRole && len(s.steps) == 0 && len(s.cleanup) > 0:
			b.fault(s.line, "the scenario has clean-up steps but no others", "")
		}
		if s.role == flowRole && len(s.cleanup) > 0 {
			b.fault(s.cleanup[0].line(), "a flow cannot have clean-up steps", "Move them to the scenario that runs it.")
		}
		if !s.isScenario() {
			if len(s.examples) > 0 {
				b.fault(s.examplesLine, "these examples belong to no scenario", "Put them under the steps that use them.")
			}
			continue
		}
		if first := b.byName[nameKey(s.name)]; first != nil {
			b.fault(s.line, fmt.Sprintf("the scenario %q has the same name as the one on line %d", s.name, first.line), "Rename one of them.")
		} else {
			b.byName[nameKey(s.name)] = s
		}
	}
}

func (b *builder) once(place **section, s *section) {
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
	scenario := plan.Scenario{Name: s.name, Line: max(s.line, 1)}
	steps := b.readLabels(s, &scenario)
	columns, rows := b.readExamples(s)
	in := frame{document: b.document, angled: columns}
	b.count = 0
	if scenario.StartFrom == "" {
		scenario.Steps = b.expand(b.setup.steps, in)
	}
	b.addSteps(&scenario, s, steps, in)
	cleanup := slices.Concat(s.cleanup, b.setup.cleanup, b.cleanup.steps, b.cleanup.cleanup)
	if s.role != titleRole {
		cleanup = append(cleanup, b.sections[0].cleanup...)
	}
	scenario.Cleanup = b.expand(cleanup, in)
	english.InContext(scenario.Steps, scenario.Cleanup)
	if len(b.spec.Scenarios)+max(len(rows), 1) > MaxScenarios {
		b.fault(s.line, fmt.Sprintf("the spec has more scenarios than the limit of %d", MaxScenarios), "Split it.")
		b.overLimit = true
	}
	if len(rows) == 0 {
		b.spec.Scenarios = append(b.spec.Scenarios, scenario)
		return
	}
	b.total += b.count * (len(rows) - 1)
	if b.overLimit = b.overLimit || !b.fits(s.line, b.count, b.total); b.overLimit {
		return
	}
	for i, row := range rows {
		example := scenario.Clone()
		// The row's values stay out of the name, since one may be a password.
		example.Name, example.Line, example.Vars = fmt.Sprintf("%s (example %d)", s.name, i+1), row.line, row.vars
		if other := b.byName[nameKey(example.Name)]; other != nil {
			b.fault(other.line, fmt.Sprintf("the scenario %q has the same name as the example on line %d", other.name, row.line), "Rename it.")
		}
		b.spec.Scenarios = append(b.spec.Scenarios, example)
	}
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
func (b *builder) readLabels(s *section, scenario *plan.Scenario) []*source {
	labels, steps := s.labels, s.steps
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
			for _, tag := range words(l.value) {
				if tag = strings.TrimLeft(unwrap(tag), "@#"); tag != "" && !slices.Contains(scenario.Tags, tag) {
					scenario.Tags = append(scenario.Tags, tag)
				}
				if len(scenario.Tags) > MaxTags {
					b.fault(l.line, fmt.Sprintf("the scenario has more tags than the limit of %d", MaxTags), "")
					return steps
				}
			}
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

// frame is where steps are being read: in the spec, or in a call of a flow.
type frame struct {
	*document
	// angled are the names that may be written <name>.
	angled []string
	args   map[string]string
	calls  []*flow
}

// expand parses steps, and puts the steps of each flow in place of its call.
func (b *builder) expand(sources []*source, in frame) []plan.Step {
	var steps []plan.Step
	for _, src := range sources {
		b.count, b.total = b.count+1, b.total+1
		if b.overLimit = b.overLimit || b.faults.full() || !in.fits(src.line(), b.count, b.total); b.overLimit {
			return nil
		}
		text := withBraces(src.text, in.angled)
		if call, ok := readCall(text); ok {
			steps = append(steps, b.call(call, src.line(), in)...)
			continue
		}
		if _, ok := b.startsFrom(text); ok {
			in.fault(src.line(), "only the first step of a scenario can start from another", "")
			continue
		}
		result := b.grammar.parse(text)
		if result.err != nil {
			in.notUnderstood(src, result.err)
			continue
		}
		step := plan.Step{Text: src.text, Line: src.line(), Actions: slices.Clone(result.actions)}
		if in.document != b.document {
			step.File = in.path
		}
		if len(in.args) > 0 {
			step.Text = fill(withBraces(src.text, keys(in.args)), in.args)
			for i, action := range step.Actions {
				step.Actions[i] = action.Map(func(template string) string { return fill(template, in.args) })
			}
		}
		steps = append(steps, step)
	}
	return steps
}

func (d *document) notUnderstood(step *source, err error) {
	message, hint := err.Error(), ""
	if unknown := (*english.Error)(nil); errors.As(err, &unknown) {
		message = "step not understood: " + cmp.Or(unknown.Clause, step.text)
		if unknown.Reason != "" {
			message += " (" + unknown.Reason + ")"
		}
		if unknown.Closest != "" {
			hint = "The closest form is: " + unknown.Closest
		}
	}
	d.fault(step.line(), message, hint)
}

package app

import (
	"cmp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// Explained is how one step is read. It has a Reading or an Error.
type Explained struct {
	// Step is as it was written. It is empty for a fault in the layout of a file.
	Step     string `json:"step"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Scenario string `json:"scenario,omitempty"`
	// Examples is the number of the scenario's example rows. Only its first listed step has it.
	Examples int `json:"examples,omitempty"`
	// Reading has one sentence for each action, each on its own line.
	Reading string `json:"reading,omitempty"`
	Error   string `json:"error,omitempty"`
	Hint    string `json:"hint,omitempty"`
}

// ExplainSteps reads steps as one scenario of a spec under specs/, with no browser.
func (a *Workspace) ExplainSteps(lines []string) ([]Explained, error) {
	folder := a.path(specsDir)
	steps, err := (&spec.Loader{KeepRefused: true}).Steps(folder, lines)
	if err != nil {
		return nil, err
	}
	a.hidePasswords(&plan.Spec{Scenarios: []plan.Scenario{{Steps: steps}}})
	all := explain("", steps)
	for i := range all {
		all[i].Line = 0
	}
	return all, nil
}

// ExplainFiles reads the specs under paths, or under specs/. A step that several
// scenarios share and read alike is listed once.
func (a *Workspace) ExplainFiles(paths []string) (all []Explained, err error) {
	files, err := a.discover(paths)
	loader := &spec.Loader{KeepRefused: true}
	seen := map[Explained]bool{}
	for _, file := range files {
		loaded, fault := loader.Load(file)
		if fault != nil {
			loaded = unreadable(file, fault)
		}
		a.hidePasswords(loaded)
		examples := countExamples(loaded)
		for _, scenario := range loaded.Scenarios {
			for _, one := range explain(file, slices.Concat(scenario.Steps, scenario.Cleanup)) {
				if seen[one] {
					continue
				}
				if seen[one] = true; fault == nil {
					one.Scenario, one.Examples = scenario.Name, examples[scenario.Outline]
					delete(examples, scenario.Outline)
				} else {
					one.Step = ""
				}
				all = append(all, one)
			}
		}
	}
	return all, err
}

// explain gives one entry for each step as it is written. The steps that a flow expands to are joined under the
// step that calls it.
func explain(file string, steps []plan.Step) (all []Explained) {
	for i, step := range steps {
		if step.Origin == nil {
			all = append(all, Explained{Step: step.Text, File: file, Line: step.Line})
			if file != "" {
				all[len(all)-1].File = cmp.Or(step.File, file)
			}
		} else if i == 0 || steps[i-1].Origin != step.Origin {
			all = append(all, Explained{Step: step.Origin.Text, File: file, Line: step.Origin.Line})
		}
		all[len(all)-1].add(step)
	}
	return all
}

// add appends a step's reading, or replaces the readings by its refusal. Only the first refusal is kept, and one
// from inside a flow says where it is.
func (e *Explained) add(step plan.Step) {
	switch refusal := step.Refusal; {
	case e.Error != "":
	case refusal == nil:
		e.Reading = strings.TrimSpace(e.Reading + "\n" + strings.Join(english.Explain(step.Actions), "\n"))
	case step.Origin != nil && (step.File != "" || step.Line != e.Line):
		e.Reading, e.Error, e.Hint = "", (&plan.InputError{File: refusal.File, Line: refusal.Line, Message: refusal.Message}).Error(), refusal.Hint
	default:
		e.Reading, e.Error, e.Hint = "", refusal.Message, refusal.Hint
	}
}

// Refused counts the steps that are not understood.
func Refused(steps []Explained) (count int) {
	for _, step := range steps {
		if step.Error != "" {
			count++
		}
	}
	return count
}

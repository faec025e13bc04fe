package app

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// A mending is the repairs of one spec, which have passed the guard and are not yet written.
type mending struct {
	before, after *plan.Spec
	// repairs are by reference. broken tells which elements of before they replace.
	repairs map[string]*plan.Element
	broken  map[*plan.Element]*plan.Element
	// affected names the scenarios that use a repaired element.
	affected []string
	// source and mended are the spec's file, before and after.
	source, mended []byte
	notes          []string
}

// mend works out what a spec would be with the heals of its tests made permanent.
func mend(loaded *plan.Spec, tests []plan.Test) (*mending, error) {
	m := &mending{repairs: map[string]*plan.Element{}, broken: map[*plan.Element]*plan.Element{}}
	for _, test := range tests {
		for _, heal := range test.Heals() {
			m.collect(loaded, heal)
		}
	}
	if len(m.repairs) == 0 {
		return nil, errors.New("the healed elements have no locator that could be recorded")
	}
	m.before = withGrounded(loaded, tests)
	var err error
	if m.source, err = os.ReadFile(loaded.Path); err != nil {
		return nil, err
	}
	// Each new name is tried by itself, so that one which would change the test costs no other.
	renames := map[int]string{}
	if err := m.apply(renames); err != nil {
		return nil, err
	}
	written, err := spec.StepTexts(loaded.Path)
	if err != nil {
		return nil, err
	}
	for _, rename := range m.renames(written) {
		// A flow in another file may serve specs that this proof does not cover.
		if rename.step.File == "" && rename.text != written[rename.step.Line] {
			if renames[rename.step.Line] = rename.text; m.apply(renames) == nil {
				continue
			}
			delete(renames, rename.step.Line)
		}
		m.notes = append(m.notes, fmt.Sprintf("The step %q keeps its wording, although its element is now called %q.", rename.step.Text, rename.name))
	}
	m.noteStaleAbsences()
	return m, m.apply(renames)
}

// collect notes a heal's repair for every use of its element. The first heal of an element serves all.
func (m *mending) collect(loaded *plan.Spec, heal plan.Heal) {
	for i := range loaded.Scenarios {
		for _, action := range loaded.Scenarios[i].Actions() {
			for _, slot := range action.Elements() {
				old := *slot
				if old == nil || heal.Repair == nil || heal.Element != old.Ref() {
					continue
				}
				if m.repairs[old.Ref()] == nil {
					repair := *heal.Repair
					repair.Page, repair.Name = old.Page, old.Name
					m.repairs[old.Ref()] = &repair
				}
				m.broken[old] = m.repairs[old.Ref()]
			}
		}
	}
}

// withGrounded returns a copy of a spec in which the steps that tests grounded are recorded.
func withGrounded(s *plan.Spec, tests []plan.Test) *plan.Spec {
	out := *s
	out.Scenarios = slices.Clone(s.Scenarios)
	for i := range out.Scenarios {
		out.Scenarios[i] = out.Scenarios[i].Clone()
		for _, test := range tests {
			if test.Grounded == nil || test.Grounded.Name != out.Scenarios[i].Name {
				continue
			}
			fresh := stepsOf(test.Grounded)
			for j, step := range stepsOf(&out.Scenarios[i]) {
				if !step.Recorded {
					*step = *fresh[j]
				}
			}
		}
	}
	return &out
}

func stepsOf(scenario *plan.Scenario) []*plan.Step {
	var all []*plan.Step
	for _, steps := range [][]plan.Step{scenario.Steps, scenario.Cleanup} {
		for i := range steps {
			all = append(all, &steps[i])
		}
	}
	return all
}

// carry gives the steps of a spec that was read again what is known of their elements.
func carry(from, to *plan.Spec) error {
	differs := errors.New("the spec no longer has the same steps")
	if len(from.Scenarios) != len(to.Scenarios) {
		return differs
	}
	for i := range to.Scenarios {
		to.Scenarios[i] = to.Scenarios[i].Clone()
		known, steps := stepsOf(&from.Scenarios[i]), stepsOf(&to.Scenarios[i])
		if len(known) != len(steps) {
			return differs
		}
		for j, step := range steps {
			if len(step.Actions) != len(known[j].Actions) {
				return differs
			}
			step.Recorded = known[j].Recorded
			for k, action := range known[j].Actions {
				step.Actions[k].Grounding = action.Grounding
				step.Actions[k].Fields = slices.Clone(action.Fields)
			}
		}
	}
	return nil
}

// apply rewrites steps by line, reads the result as any run would, puts the repairs in, and guards it.
func (m *mending) apply(renames map[int]string) (err error) {
	if m.mended, err = spec.Rewrite(m.before.Path, renames); err != nil {
		return err
	}
	text, err := disk.Decode(m.before.Path, m.mended)
	if err != nil {
		return err
	}
	if m.after, err = spec.Parse(m.before.Path, text.String()); err != nil {
		return err
	}
	if err := carry(m.before, m.after); err != nil {
		return err
	}
	m.affected = nil
	for i := range m.after.Scenarios {
		scenario := &m.after.Scenarios[i]
		for _, action := range scenario.Actions() {
			for _, slot := range action.Elements() {
				if repair := m.broken[*slot]; repair != nil {
					*slot = repair
					m.affected = append(m.affected, scenario.Name)
				}
			}
		}
	}
	m.affected = slices.Compact(m.affected)
	return Guard(m.before, m.after)
}

// recorded lists the scenarios that can stand in the plan as they are now.
func recorded(s *plan.Spec) []plan.Scenario {
	return slices.DeleteFunc(slices.Clone(s.Scenarios), func(scenario plan.Scenario) bool { return !scenario.Recorded() })
}

func (m *mending) changes() ([]Change, error) {
	planPath := plan.PathFor(m.after.Path)
	stored, err := os.ReadFile(planPath)
	if err != nil {
		return nil, err
	}
	repaired, err := plan.EncodeRepairs(m.after, recorded(m.after), m.repairs)
	if err != nil {
		return nil, err
	}
	return slices.Concat(change(m.after.Path, m.source, m.mended), change(planPath, stored, repaired)), nil
}

// change describes the difference between two readable versions of a file, if there is one.
func change(path string, before, after []byte) []Change {
	if bytes.Equal(before, after) {
		return nil
	}
	was, _ := disk.Decode(path, before)
	is, _ := disk.Decode(path, after)
	return []Change{{Path: path, Before: was.String(), After: is.String(), Diff: udiff.Unified(path, path, was.String(), is.String())}}
}

// write saves the spec and its plan, both or neither.
func (m *mending) write() error {
	path := m.after.Path
	unlock, err := disk.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	if current, err := os.ReadFile(path); err != nil || !bytes.Equal(current, m.source) {
		return &plan.InputError{File: path, Message: "the spec changed while it was being healed, so nothing was written to it", Hint: "Heal it again."}
	}
	if bytes.Equal(m.source, m.mended) {
		return plan.SaveRepairs(m.after, recorded(m.after), m.repairs)
	}
	if err := disk.Write(path, m.mended, 0o644); err != nil {
		return err
	}
	if err := plan.SaveRepairs(m.after, recorded(m.after), m.repairs); err != nil {
		return errors.Join(err, disk.Write(path, m.source, 0o644))
	}
	return nil
}

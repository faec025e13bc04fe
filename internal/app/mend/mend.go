// Package mend rewrites specs and their plans. It makes heals permanent, and for --pin it replaces Explore steps
// by the steps that the model chose. A repair is written only if the test stays the same.
package mend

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

// A Mending is the repairs of one spec, which have passed the guard and are not yet written.
type Mending struct {
	before *plan.Spec
	// After is the spec with the repairs in it.
	After *plan.Spec
	// repairs holds each repaired element by its Ref, such as "login.submit". broken maps each element of before
	// to its repair.
	repairs map[string]*plan.Element
	broken  map[*plan.Element]*plan.Element
	// openings are the clicks to add that open a menu or tab, by the line of the step that needs them.
	openings map[int][]plan.Step
	// Affected names the scenarios that use a repaired element.
	Affected []string
	// source and mended are the spec's file, before and after.
	source, mended []byte
	// Notes tell the user what was left as it is.
	Notes []string
}

// New works out what a spec would be with the heals of its tests made permanent.
func New(loaded *plan.Spec, tests []plan.Test) (*Mending, error) {
	m := &Mending{repairs: map[string]*plan.Element{}, broken: map[*plan.Element]*plan.Element{}, openings: map[int][]plan.Step{}}
	for _, test := range tests {
		for _, heal := range test.Heals() {
			m.collect(loaded, heal)
		}
	}
	if len(m.repairs) == 0 {
		return nil, errors.New("the healed elements have no locator that could be recorded")
	}
	m.before = loaded.WithGrounded(tests)
	var err error
	if m.source, err = os.ReadFile(loaded.Path); err != nil {
		return nil, err
	}
	written, err := spec.StepTexts(loaded.Path)
	if err != nil {
		return nil, err
	}
	if err := m.collectOpenings(tests, written); err != nil {
		return nil, err
	}
	// Renames are tried one at a time, so that one which the guard refuses does not stop the others.
	renames := map[int]string{}
	if err := m.apply(renames); err != nil {
		return nil, err
	}
	for _, rename := range m.renames(written) {
		// A step in another file is not renamed: specs that the proof does not run may use it too.
		if rename.step.File == "" && rename.text != written[rename.step.Line] {
			if renames[rename.step.Line] = rename.text; m.apply(renames) == nil {
				continue
			}
			delete(renames, rename.step.Line)
		}
		m.Notes = append(m.Notes, fmt.Sprintf("The step %q keeps its wording, although its element is now called %q.", rename.step.Text, rename.name))
	}
	m.noteStaleAbsences()
	return m, m.apply(renames)
}

// collect records a heal's repair for every use of its element. If an element was healed several times, the first
// heal wins.
func (m *Mending) collect(loaded *plan.Spec, heal plan.Heal) {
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

// apply rewrites the steps on some lines in memory, parses the result into After, gives it the repaired elements,
// and checks it with Guard.
func (m *Mending) apply(renames map[int]string) (err error) {
	if m.mended, err = m.rewritten(renames); err != nil {
		return err
	}
	text, err := disk.Decode(m.before.Path, m.mended)
	if err != nil {
		return err
	}
	if m.After, err = spec.Parse(m.before.Path, text.String()); err != nil {
		return err
	}
	expected := m.withOpenings()
	if err := plan.Carry(expected, m.After); err != nil {
		return err
	}
	m.Affected = nil
	for i := range m.After.Scenarios {
		scenario := &m.After.Scenarios[i]
		for _, action := range scenario.Actions() {
			for _, slot := range action.Elements() {
				if repair := m.broken[*slot]; repair != nil {
					*slot = repair
					m.Affected = append(m.Affected, scenario.Name)
				}
			}
		}
	}
	m.Affected = slices.Compact(m.Affected)
	return Guard(expected, m.After)
}

// Changes are what Write would do to the files.
func (m *Mending) Changes() ([]plan.Change, error) {
	planPath := plan.PathFor(m.After.Path)
	stored, err := os.ReadFile(planPath)
	if err != nil {
		return nil, err
	}
	repaired, err := plan.EncodeRepairs(m.After, m.After.Recorded(), m.repairs)
	if err != nil {
		return nil, err
	}
	return slices.Concat(change(m.After.Path, m.source, m.mended), change(planPath, stored, repaired)), nil
}

// change returns the diff between two versions of a file, or nothing if they are equal. Both have been decoded
// before, so that cannot fail.
func change(path string, before, after []byte) []plan.Change {
	if bytes.Equal(before, after) {
		return nil
	}
	was, _ := disk.Decode(path, before)
	is, _ := disk.Decode(path, after)
	return []plan.Change{{Path: path, Before: was.String(), After: is.String(), Diff: udiff.Unified(path, path, was.String(), is.String())}}
}

// Write saves the spec and its plan, both or neither.
func (m *Mending) Write() error {
	path := m.After.Path
	unlock, err := disk.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	if current, err := os.ReadFile(path); err != nil || !bytes.Equal(current, m.source) {
		return &plan.InputError{File: path, Message: "the spec changed while it was being healed, so nothing was written to it", Hint: "Heal it again."}
	}
	if bytes.Equal(m.source, m.mended) {
		return plan.SaveRepairs(m.After, m.After.Recorded(), m.repairs)
	}
	if err := disk.Write(path, m.mended, 0o644); err != nil {
		return err
	}
	if err := plan.SaveRepairs(m.After, m.After.Recorded(), m.repairs); err != nil {
		return errors.Join(err, disk.Write(path, m.source, 0o644))
	}
	return nil
}

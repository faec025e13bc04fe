// Package mend rewrites specs and their plans: it makes heals permanent, and pins what Explore
// steps came to. A repair is written only if it leaves the test the same.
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
	// repairs are by reference. broken tells which elements of before they replace.
	repairs map[string]*plan.Element
	broken  map[*plan.Element]*plan.Element
	// openings are the steps to add, by the line that they go before.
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
	// Each new name is tried by itself, so that one which would change the test costs no other.
	renames := map[int]string{}
	if err := m.apply(renames); err != nil {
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
		m.Notes = append(m.Notes, fmt.Sprintf("The step %q keeps its wording, although its element is now called %q.", rename.step.Text, rename.name))
	}
	m.noteStaleAbsences()
	return m, m.apply(renames)
}

// collect notes a heal's repair for every use of its element. The first heal of an element serves all.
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

// apply rewrites steps by line, reads the result as any run would, puts the repairs in, and guards it.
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

// change describes the difference between two readable versions of a file, if there is one.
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

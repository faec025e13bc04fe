package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/darn/darn/internal/disk"
)

// Save merges scenarios that passed into the plan on disk. Pass the whole spec, because the entries of scenarios that
// it lacks are dropped. Save changes none of its arguments, and writes nothing if the plan would not change.
func Save(spec *Spec, grounded []Scenario) error { return SaveRepairs(spec, grounded, nil) }

// SaveRepairs is Save that also replaces the table entries with the given
// references, for every scenario that uses them. An entry keeps its name.
func SaveRepairs(spec *Spec, grounded []Scenario, repairs map[string]*Element) error {
	// Check before taking the lock, so that a run which changes nothing works in a read-only folder.
	if _, changed, err := merge(spec, grounded, repairs); err != nil || !changed {
		return err
	}
	path := PathFor(spec.Path)
	unlock, err := disk.Lock(path)
	if err != nil {
		return fmt.Errorf("cannot save the plan: %w", err)
	}
	defer unlock()
	data, changed, err := merge(spec, grounded, repairs)
	if err != nil || !changed {
		return err
	}
	if err := disk.Write(path, data, 0o644); err != nil {
		return fmt.Errorf("cannot save the plan: %w", err)
	}
	return nil
}

// Encode returns the bytes that the plan would have after Save. They are empty
// when there is no plan and nothing to put in one.
func Encode(spec *Spec, grounded []Scenario) ([]byte, error) {
	return EncodeRepairs(spec, grounded, nil)
}

// EncodeRepairs returns the bytes that the plan would have after SaveRepairs.
func EncodeRepairs(spec *Spec, grounded []Scenario, repairs map[string]*Element) ([]byte, error) {
	data, _, err := merge(spec, grounded, repairs)
	return data, err
}

func merge(spec *Spec, grounded []Scenario, repairs map[string]*Element) (data []byte, changed bool, err error) {
	path := PathFor(spec.Path)
	old, err := readFile(path)
	if err != nil {
		return nil, false, err
	}
	found := old.compare(spec)
	known := found.passwords
	passed := map[string]Scenario{}
	for _, scenario := range grounded {
		if !slices.ContainsFunc(spec.Scenarios, func(s Scenario) bool { return s.Name == scenario.Name }) {
			return nil, false, fmt.Errorf("cannot save the plan: %s has no scenario %q", spec.Path, scenario.Name)
		}
		passed[scenario.Name] = scenario
		for _, step := range scenario.AllSteps() {
			for _, action := range step.Actions {
				if typesPassword(action) {
					known.add(action, scenario.Vars)
				}
			}
		}
	}

	next := &file{Format: Format, Scenarios: []storedScenario{}}
	for i, scenario := range spec.Scenarios {
		var entry storedScenario
		if fresh, ok := passed[scenario.Name]; ok {
			entry = storedScenario{Steps: storeSteps(fresh.Steps, fresh.Vars), Cleanup: storeSteps(fresh.Cleanup, fresh.Vars)}
		} else if j := found.scenarios[i]; j >= 0 {
			entry = old.Scenarios[j]
		} else {
			continue
		}
		next.Scenarios = append(next.Scenarios, storedScenario{
			Name:    known.hide(scenario.Name, passwordMark),
			Steps:   known.maskSteps(entry.Steps),
			Cleanup: known.maskSteps(entry.Cleanup),
		})
	}
	if err := next.fillTable(old.table, repairs, known); err != nil {
		return nil, false, fmt.Errorf("cannot save %s: %w", path, err)
	}
	return next.replace(old, path)
}

// replace returns the bytes of f, in the text encoding of the old plan. If the content is the same, it returns the
// old bytes, so that a plan which a code formatter has reformatted is left alone.
func (f *file) replace(old *file, path string) (data []byte, changed bool, err error) {
	if old.Format == 0 && len(f.Scenarios) == 0 {
		return nil, false, nil
	}
	before, err := old.layOut()
	if err != nil {
		return nil, false, err
	}
	after, err := f.layOut()
	if err != nil {
		return nil, false, err
	}
	if before == after {
		data, err = old.text.Apply()
		return data, false, err
	}
	data, err = old.text.Apply(disk.Edit{End: len(old.text.String()), Text: after})
	if len(data) > MaxPlanBytes {
		return nil, false, &InputError{File: path, Message: fmt.Sprintf("the plan would be larger than the limit of %d MB", MaxPlanBytes>>20), Hint: "Split the spec."}
	}
	return data, true, err
}

func storeSteps(steps []Step, vars map[string]string) []storedStep {
	stored := make([]storedStep, len(steps))
	for i, step := range steps {
		stored[i] = store(step, vars)
	}
	return stored
}

func (p passwords) maskSteps(steps []storedStep) []storedStep {
	masked := make([]storedStep, len(steps))
	for i, step := range steps {
		masked[i] = p.mask(step, func(j int) bool { return typesPassword(step.Actions[j].Action) })
	}
	return masked
}

// fillTable builds f's table from the elements of its actions, and gives each action their references.
func (f *file) fillTable(old, repairs map[string]*Element, known passwords) error {
	table := newTable(old, repairs, known)
	type use struct {
		element *Element
		ref     *string
	}
	var fresh []use
	for _, action := range f.actions() {
		for i, slot := range action.Elements() {
			if *slot == nil {
				continue
			}
			element, ref := table.masked(*slot), action.refs()[i]
			if len(element.Locators) == 0 {
				return fmt.Errorf("the element %s has no locator", cmp.Or(element.Name, element.Fingerprint.Describe()))
			}
			if *ref = table.reuse(element); *ref == "" {
				fresh = append(fresh, use{element, ref})
			}
		}
	}
	// New elements come last, when it is known which names are still in use.
	for _, use := range fresh {
		*use.ref = table.add(use.element)
	}
	f.Pages = map[string]map[string]*Element{}
	for _, element := range table.used {
		if f.Pages[element.Page] == nil {
			f.Pages[element.Page] = map[string]*Element{}
		}
		f.Pages[element.Page][element.Name] = element
	}
	return nil
}

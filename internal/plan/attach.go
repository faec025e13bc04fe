package plan

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// Attach reads a spec's plan, if it has one, and gives each step that is
// unchanged since it was recorded its elements. Verbs and values stay the spec's.
// A plan that cannot be used is an *InputError.
func Attach(spec *Spec) error {
	f, err := readFile(PathFor(spec.Path))
	if err != nil {
		return err
	}
	found := f.compare(spec)
	restored := map[[2]string]*Element{}
	for i := range spec.Scenarios {
		// Scenarios may share the slices of their set-up steps.
		spec.Scenarios[i] = spec.Scenarios[i].Clone()
		scenario := &spec.Scenarios[i]
		echo := passwordRestorer{restored: restored}
		if len(found.passwords) > 0 {
			echo.password = found.passwords[0]
		}
		for j, step := range scenario.AllSteps() {
			stored := found.steps[i][j]
			if stored == nil {
				continue
			}
			current := store(*step, scenario.Vars)
			if !unchanged(current, *stored, found.passwords) {
				continue
			}
			echo.follow(current, found.passwords)
			step.Recorded = true
			for k := range step.Actions {
				step.Actions[k].Grounding = echo.groundingFor(step.Actions[k], stored.Actions[k])
			}
		}
	}
	return nil
}

// comparison is how a spec lines up with its plan.
type comparison struct {
	// scenarios holds the index of each scenario's stored one, or -1.
	scenarios []int
	// steps holds, for each step of each scenario, the stored step that it lines up with, or nil.
	steps     [][]*storedStep
	passwords passwords
}

// numberer returns a function that numbers steps, so that equal steps get the same number. The plan stores steps with
// their passwords masked, so the spec's steps must be masked too before they are compared. Which values are passwords
// is not yet known here, so it masks every value that goes into a field that the plan has as a password field.
func (f *file) numberer(spec *Spec) func(storedStep) int {
	field := func(action Action) string {
		data, _ := json.Marshal(groundingKey(action)) // strings and numbers always encode
		return string(data)
	}
	fields := map[string]bool{}
	for _, action := range f.actions() {
		if action.Password {
			fields[field(action.Action)] = true
		}
	}
	suspect := func(action Action) bool {
		return typesPassword(action) || len(fields) > 0 && action.Value != "" && fields[field(action)]
	}
	var suspects passwords
	for i := range spec.Scenarios {
		for _, action := range spec.Scenarios[i].Actions() {
			suspects.addCredentials(*action, spec.Scenarios[i].Vars)
			if suspect(*action) {
				suspects.add(*action, spec.Scenarios[i].Vars)
			}
		}
	}
	numbers := map[string]int{}
	return func(step storedStep) int {
		key := suspects.mask(step, func(i int) bool { return suspect(step.Actions[i].Action) }).key()
		if numbers[key] == 0 {
			numbers[key] = len(numbers) + 1
		}
		return numbers[key]
	}
}

// compare lines a spec up with the plan.
func (f *file) compare(spec *Spec) comparison {
	number := f.numberer(spec)
	current, stored := make([]numberedScenario, len(spec.Scenarios)), make([]numberedScenario, len(f.Scenarios))
	for i, scenario := range spec.Scenarios {
		current[i].name = scenario.Name
		for _, step := range scenario.AllSteps() {
			current[i].steps = append(current[i].steps, number(store(*step, scenario.Vars)))
		}
	}
	for i, scenario := range f.Scenarios {
		stored[i].name = scenario.Name
		for _, step := range scenario.steps() {
			stored[i].steps = append(stored[i].steps, number(*step))
		}
	}
	found := comparison{scenarios: pair(current, stored), steps: make([][]*storedStep, len(current))}
	for i, j := range found.scenarios {
		found.steps[i] = make([]*storedStep, len(current[i].steps))
		if j >= 0 {
			steps := f.Scenarios[j].steps()
			for at, storedAt := range align(current[i].steps, stored[j].steps) {
				if storedAt >= 0 {
					found.steps[i][at] = steps[storedAt]
				}
			}
		}
		found.notePasswords(&spec.Scenarios[i], found.steps[i])
	}
	return found
}

func (c *comparison) notePasswords(scenario *Scenario, stored []*storedStep) {
	for i, step := range scenario.AllSteps() {
		for j, action := range step.Actions {
			c.passwords.addCredentials(action, scenario.Vars)
			if typesPassword(action) || stored[i] != nil && stored[i].Actions[j].Password {
				c.passwords.add(action, scenario.Vars)
			}
		}
	}
}

func typesPassword(a Action) bool {
	return a.Password || (a.Verb == Type || a.Verb == Append) && a.Target != nil && a.Target.Kind == KindPassword
}

// unchanged reports whether a step still equals its stored form. It is stricter than numberer, and masks only the
// values known to be passwords. It also compares without masking the passwords of other steps, since this step may
// have been stored before those were known.
func unchanged(current, stored storedStep, known passwords) bool {
	isPassword := func(i int) bool { return typesPassword(stored.Actions[i].Action) }
	key := stored.key()
	return known.mask(current, isPassword).key() == key || passwords{}.mask(current, isPassword).key() == key
}

// passwordRestorer undoes the masking of recorded page text. Where the page showed a password, the plan has
// shownPasswordMark, and the password must be put back for the element to be recognised.
type passwordRestorer struct {
	// password is the one that the scenario mentioned most recently.
	password string
	// restored holds each table entry by its reference and password.
	restored map[[2]string]*Element
}

// follow makes a password the current one if the step mentions it.
func (e *passwordRestorer) follow(step storedStep, known passwords) {
	for _, password := range slices.Backward(known) {
		mentioned := strings.Contains(step.Text, password)
		for _, value := range step.Vars {
			mentioned = mentioned || strings.Contains(value, password)
		}
		if mentioned {
			e.password = password
		}
	}
}

func (e *passwordRestorer) restore(text string) string {
	if e.password == "" {
		return text
	}
	return strings.ReplaceAll(text, shownPasswordMark, e.password)
}

// groundingFor returns what the plan recorded for an action. The grammar may have changed since then. If the stored
// action is explicit and the step now reads as an intent, the stored action becomes the intent's one field. If a
// check now reads something else, its element is dropped.
func (e *passwordRestorer) groundingFor(current Action, stored storedAction) Grounding {
	found := e.grounding(stored)
	if current.Check != nil && stored.Check != nil && current.Check.Of != stored.Check.Of {
		return Grounding{Page: found.Page}
	}
	if !current.IsIntent() || stored.IsIntent() {
		return found
	}
	explicit := stored.Action
	explicit.If, explicit.Grounding = nil, found
	return Grounding{Page: found.Page, Fields: []Action{explicit}}
}

func (e *passwordRestorer) grounding(stored storedAction) Grounding {
	action := stored.Action
	action.Option = e.restore(action.Option)
	for _, slot := range action.Elements() {
		if *slot == nil {
			continue
		}
		key := [2]string{(*slot).Ref(), e.password}
		if e.restored[key] == nil {
			e.restored[key] = *slot
			if element := mapElement(*slot, e.restore); !reflect.DeepEqual(element, *slot) {
				e.restored[key] = element
			}
		}
		*slot = e.restored[key]
	}
	for _, field := range stored.StoredFields {
		field.Value, field.Grounding = e.restore(field.Value), e.grounding(field)
		action.Fields = append(action.Fields, field.Action)
	}
	return action.Grounding
}

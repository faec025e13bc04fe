package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Spec is a test file, whatever its format, read into scenarios.
type Spec struct {
	Path      string
	Title     string
	Settings  Settings
	Scenarios []Scenario
	// Notes are warnings about things that the file asks for and that darn ignores.
	Notes []string
}

// Settings are what a spec says about how to run it. Zero values leave the
// choice to the command line.
type Settings struct {
	// URL is used when no flag, variable or settings file gives one.
	URL string
	// Defaults are the values of the ${NAME}s that the environment does not set.
	Defaults map[string]string
	// Parallel lets the spec's scenarios run side by side.
	Parallel bool
	Browser  Profile
}

// Profile holds the settings of a scenario's browser context, such as its size and locale. The
// credentials and header values are templates.
type Profile struct {
	Width, Height int
	Locale        string
	TimeZone      string
	UserAgent     string
	// BasicAuth is "user:password". It and Headers go to the app's origin only.
	BasicAuth string
	Headers   map[string]string
	Proxy     string
	// Insecure accepts self-signed certificates.
	Insecure bool
	// Device names one of Devices, and then sets the size and user agent. ColorScheme is Dark or Light.
	Device, ColorScheme string
}

// Over merges two profiles: p's settings win, and under supplies those that p leaves unset.
func (p Profile) Over(under Profile) Profile {
	headers := map[string]string{}
	maps.Copy(headers, under.Headers)
	maps.Copy(headers, p.Headers)
	return Profile{
		Width: cmp.Or(p.Width, under.Width), Height: cmp.Or(p.Height, under.Height),
		Locale: cmp.Or(p.Locale, under.Locale), TimeZone: cmp.Or(p.TimeZone, under.TimeZone),
		UserAgent: cmp.Or(p.UserAgent, under.UserAgent), BasicAuth: cmp.Or(p.BasicAuth, under.BasicAuth),
		Proxy: cmp.Or(p.Proxy, under.Proxy), Insecure: p.Insecure || under.Insecure, Headers: headers,
		Device: cmp.Or(p.Device, under.Device), ColorScheme: cmp.Or(p.ColorScheme, under.ColorScheme),
	}
}

// Emulations returns the actions that switch the browser to the profile's device and colour scheme.
func (p Profile) Emulations() (actions []Action) {
	if p.Device != "" {
		actions = append(actions, Action{Verb: EmulateDevice, Value: p.Device})
	}
	if p.ColorScheme != "" {
		actions = append(actions, Action{Verb: EmulateMedia, Value: p.ColorScheme})
	}
	return actions
}

// Scenario is one test. Set-up steps and flows are already written out in Steps,
// and each row of an example table is a scenario of its own.
type Scenario struct {
	// Name is unique in its spec.
	Name string
	Line int
	Tags []string
	// Skip is the author's reason for not running it.
	Skip string
	// Vars are the values of its example row, as templates.
	Vars map[string]string
	// Outline is the name that it shares with the other rows of its example table.
	Outline string
	// Browser holds the scenario's own settings and device. They override the spec's and the run's.
	Browser Profile
	// StartFrom names an earlier scenario of the spec. This one begins with the
	// cookies, storage and variables that it ended with, on its last page.
	StartFrom string
	Steps     []Step
	// Cleanup runs after Steps, whether they passed or failed.
	Cleanup []Step
	// Rules are listed in the order that they run. Steps that belong to no rule run first.
	Rules []Rule
	// Interrupts are elements that the runner clicks whenever they appear, such as a cookie banner's button.
	Interrupts []Target
	// Alias, if set, is its name in the logs.
	Alias string
}

// Clone returns a copy whose steps can be changed.
func (s Scenario) Clone() Scenario {
	s.Steps, s.Cleanup = CloneSteps(s.Steps), CloneSteps(s.Cleanup)
	return s
}

// Actions returns every action in order, clean-up and form fields included.
func (s *Scenario) Actions() []*Action {
	var all []*Action
	for _, steps := range [][]Step{s.Steps, s.Cleanup} {
		for i := range steps {
			for j := range steps[i].Actions {
				action := &steps[i].Actions[j]
				all = append(all, action)
				for k := range action.Fields {
					all = append(all, &action.Fields[k])
				}
			}
		}
	}
	return all
}

// Recorded reports whether every step has been grounded.
func (s Scenario) Recorded() bool {
	fresh := func(step Step) bool { return !step.Recorded }
	return !slices.ContainsFunc(s.Steps, fresh) && !slices.ContainsFunc(s.Cleanup, fresh)
}

// Elements returns pointers to the action's element fields, so that a caller can read or replace each one.
func (a *Action) Elements() []**Element {
	return []**Element{&a.Element, &a.ToElement, &a.OptionElement}
}

// InputError is a fault in what the user wrote. It ends a command with exit 2.
type InputError struct {
	File    string
	Line    int
	Message string
	// Hint says what to write or do instead.
	Hint string
}

func (e *InputError) Error() string {
	text := e.Message
	switch {
	case e.File != "" && e.Line > 0:
		text = fmt.Sprintf("%s:%d: %s", e.File, e.Line, text)
	case e.File != "":
		text = e.File + ": " + text
	}
	if e.Hint != "" {
		text += "\n  " + e.Hint
	}
	return text
}

// NeedsModel reports whether the action cannot be performed without a model.
func (a Action) NeedsModel() bool {
	return a.Verb == Explore || a.Verb == Judge || a.Verb == Translate && len(a.Fields) == 0
}

// ChecksPresence reports whether the action checks that its element is visible, or that it is not.
func (a Action) ChecksPresence() bool {
	return a.Check != nil && a.Check.Of == OfState && a.Value == Visible
}

// SameWords reports whether two names differ only in letter case and spacing.
func SameWords(a, b string) bool {
	return slices.EqualFunc(strings.Fields(a), strings.Fields(b), strings.EqualFold)
}

package steps

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Support says which back ends and exports can perform an entry. The others refuse a
// spec that uses it before anything starts. A nil list stands for all of them.
type Support struct {
	// Backends are values of --backend, and Exports are values of --to.
	Backends, Exports []string
}

// Lists that several entries share.
var (
	// DevTools are the back ends that speak the DevTools protocol.
	DevTools = []string{"cdp", "agent-browser"}
	// PythonExports are the exports that share the Python base page.
	PythonExports = []string{"pytest", "bdd", "unittest"}
)

// SupportOf says where an action can be performed, leaving aside the actions inside it.
func SupportOf(action plan.Action) Support {
	if action.Check != nil && action.API == nil {
		reader, _ := ReaderOf(action.Check.Of)
		return reader.Only
	}
	verb, _ := VerbOf(action.Verb)
	return verb.Only
}

// HasBackend reports whether a back end can perform the entry.
func (s Support) HasBackend(name string) bool {
	return s.Backends == nil || slices.Contains(s.Backends, name)
}

// HasExport reports whether an export can perform the entry.
func (s Support) HasExport(target string) bool {
	return s.Exports == nil || slices.Contains(s.Exports, target)
}

// note describes the limits for the manual, where it follows the entry's own sentence.
func (s Support) note() (text string) {
	if s.Backends != nil {
		text += fmt.Sprintf(" Only on these back ends: %s.", strings.Join(s.Backends, ", "))
	}
	switch {
	case len(s.Exports) > 0:
		text += fmt.Sprintf(" Exports only to: %s.", strings.Join(s.Exports, ", "))
	case s.Exports != nil:
		text += " Not exported."
	}
	return text
}

func (v Verb) help() Help { return Help{v.Does + v.Only.note(), v.Example} }

func (r Reader) help() Help { return Help{r.Does + r.Only.note(), r.Example} }

package mend

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// longestName is the length at which a fingerprint cuts a name. A name this long may be incomplete, so it is not
// written into a step.
const longestName = 80

// A rename is a step whose element has a new name. text is the step with that name, or the old text if the name
// cannot be written into it.
type rename struct {
	step       *plan.Step
	text, name string
}

func (m *Mending) renames(written map[int]string) []rename {
	var all []rename
	for i := range m.before.Scenarios {
		for _, step := range m.before.Scenarios[i].AllSteps() {
			next := rename{step: step, text: written[step.Line]}
			for _, action := range step.Actions {
				next.follow(action.Target, action.Element, m.broken[action.Element])
				next.follow(action.To, action.ToElement, m.broken[action.ToElement])
			}
			shared := func(other rename) bool { return other.step.File == step.File && other.step.Line == step.Line }
			if next.name != "" && !slices.ContainsFunc(all, shared) {
				all = append(all, next)
			}
		}
	}
	return all
}

// follow puts a repaired element's new name into the text, if the step used its old name: Click "Log in" becomes
// Click "Sign in".
func (r *rename) follow(target *plan.Target, old, repair *plan.Element) {
	if target == nil || target.Name == "" || repair == nil {
		return
	}
	was, is := old.Fingerprint.Name, repair.Fingerprint.Name
	called := target.Name
	if target.Phrase != "" && plan.SameWords(target.Phrase, was) {
		called = target.Phrase
	}
	if is == "" || plan.SameWords(was, is) || plan.SameWords(called, is) || !strings.Contains(strings.ToLower(was), strings.ToLower(called)) {
		return
	}
	r.name = is
	if utf8.RuneCountInString(is) >= longestName || strings.Contains(is, secret.Mask) {
		return
	}
	if text, ok := english.Rename(r.text, called, is); ok {
		r.text = text
	}
}

// noteStaleAbsences warns of each check that an old name is absent. After "Log in" becomes "Sign in", a check that
// "Log in" is not shown always passes, and darn may not change it.
func (m *Mending) noteStaleAbsences() {
	for i := range m.before.Scenarios {
		for _, step := range m.before.Scenarios[i].AllSteps() {
			for _, action := range step.Actions {
				absent := action.Value
				if action.Check == nil || !action.Check.Not {
					continue
				}
				if expectsName(action) {
					absent = action.Target.Name
				}
				for old, repair := range m.broken {
					was, is := old.Fingerprint.Name, repair.Fingerprint.Name
					note := fmt.Sprintf("Review the step on line %d: it checks that %q is absent, and that element is now called %q.", step.Line, was, is)
					if was != "" && plan.SameWords(absent, was) && !plan.SameWords(was, is) && !slices.Contains(m.Notes, note) {
						m.Notes = append(m.Notes, note)
					}
				}
			}
		}
	}
}

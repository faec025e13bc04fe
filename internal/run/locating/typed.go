package locating

import (
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/vars"
)

// rememberStep notes the words of a step and the value that it typed. Later elements may show that value, as a new row
// shows its name.
func (f *Finder) rememberStep(n *Need, el *Element) {
	f.Memory.words += " " + wordsOf(n.Target.Map(f.Vars.Expand))
	value := f.ExpandedValue()
	if f.Verb == plan.Type && el.Traits.Type != "password" && len(value) >= vars.ShortestVariable && f.Vars.HidePasswords(value) == value {
		f.Memory.typed[strings.ToLower(strings.TrimSpace(wordsOf(n.Target)))] = f.Value
	}
}

// typedVariables returns the templates typed so far, so that a record holds their names in place of their values.
func (f *Finder) typedVariables() string {
	var all strings.Builder
	for _, template := range f.Memory.typed {
		if !vars.IsLiteral(template) {
			all.WriteString(" " + template)
		}
	}
	return all.String()
}

// typedIn returns the literal values that earlier steps typed and that this element's texts show, by field. They go
// into the fingerprint, so that editing a typed value does not break a later step. Values that this step names are left
// out.
func (f *Finder) typedIn(n *Need, t plan.Traits) map[string]string {
	shown, said := strings.Join([]string{t.Name, t.Row, t.Section, t.Dialog, t.Asks}, "\n"), wordsOf(n.Target.Map(f.Vars.Expand))
	found := map[string]string{}
	for field, template := range f.Memory.typed {
		value := f.Vars.Expand(template)
		if vars.IsLiteral(template) && strings.Contains(shown, value) && !strings.Contains(strings.ToLower(said), strings.ToLower(value)) {
			found[field] = value
		}
	}
	return found
}

// fingerprint returns an element's fingerprint as it must be on this run, with today's variables and typed values.
func (f *Finder) fingerprint(element *plan.Element) plan.Fingerprint {
	expanded := element.Fingerprint.Map(f.Vars.Expand)
	for field, was := range expanded.Typed {
		if is := f.Vars.Expand(f.Memory.typed[field]); is != "" && is != was {
			for _, text := range []*string{&expanded.Name, &expanded.Row, &expanded.Section, &expanded.Dialog, &expanded.Asks} {
				*text = strings.ReplaceAll(*text, was, is)
			}
		}
	}
	return expanded
}

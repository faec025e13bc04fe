// Package vars holds a scenario's variables and secrets. It fills them into the steps'
// templates, and turns page text back into templates.
package vars

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// Store holds the variables and secrets of one attempt at a scenario.
type Store struct {
	// Given come from the settings and the example row. Found are remembered or generated.
	Given, Found map[string]string
	// Today is the day that {date.…} values are counted from.
	Today time.Time

	env      func(string) (string, bool)
	redactor *secret.Redactor
	// secrets are the ${NAME}s that this scenario has used, and passwords what else it typed as one.
	secrets   map[string]string
	passwords secret.Redactor
}

// New returns a store that starts with the given variables, and looks up ${NAME} with env.
// The redactor learns each secret that is used.
func New(given map[string]string, env func(string) (string, bool), redactor *secret.Redactor) *Store {
	return &Store{Given: given, Found: map[string]string{}, Today: time.Now(), env: env, redactor: redactor, secrets: map[string]string{}}
}

// Inherit takes over what an earlier scenario remembered, generated and kept secret.
func (v *Store) Inherit(earlier *Store) {
	maps.Copy(v.Found, earlier.Found)
	maps.Copy(v.secrets, earlier.secrets)
	for _, password := range earlier.passwords.Values() {
		v.passwords.Add(password)
	}
}

// Load adds a scenario's example row, and its secrets: a page may show one before the step that types it.
func (v *Store) Load(scenario *plan.Scenario) {
	for name, template := range scenario.Vars {
		v.Given[name] = v.Expand(template)
	}
	for _, action := range scenario.Actions() {
		for _, part := range plan.Parts(strings.Join(action.Templates(), " ")) {
			if part.Kind == plan.Secret {
				v.ValueOf(part)
			}
		}
		if TypesPassword(*action) && IsLiteral(action.Value) {
			v.AddPassword(action.Value)
		}
	}
}

// Expand fills in the variables and secrets of a template.
func (v *Store) Expand(template string) string { return plan.Expand(template, v.ValueOf) }

// ValueOf returns the value of one variable or secret. A {unique.…} value is made on first use.
func (v *Store) ValueOf(part plan.Part) string {
	if part.Kind == plan.Secret {
		value, _ := v.env(part.Text)
		v.secrets[part.Text] = value
		v.redactor.Add(value)
		return value
	}
	if value, ok := v.Found[part.Text]; ok {
		return value
	}
	if value, ok := v.Given[part.Text]; ok {
		return value
	}
	if day, ok := plan.Date(part.Text, v.Today); ok {
		v.Found[part.Text] = day.Format(time.DateOnly)
		return v.Found[part.Text]
	}
	sort := UniqueSort(part.Text)
	if sort == "" {
		return "{" + part.Text + "}"
	}
	v.Found[part.Text] = UniqueValue(sort)
	if sort == "password" {
		v.redactor.Add(v.Found[part.Text])
	}
	return v.Found[part.Text]
}

// MoveToday has {date.…} values count from another day, as the page's clock now does.
func (v *Store) MoveToday(now time.Time) {
	v.Today = now.In(v.Today.Location())
	maps.DeleteFunc(v.Found, func(name, _ string) bool { return strings.HasPrefix(name, plan.DatePrefix) })
}

// AddPassword makes a value secret because it goes into a password field.
func (v *Store) AddPassword(template string) {
	value := v.Expand(template)
	v.redactor.Add(value)
	if secret.Distinctive(value) && !slices.Contains(slices.Collect(maps.Values(v.secrets)), value) {
		v.passwords.Add(value)
	}
}

// HidePasswords masks, in page text, the passwords that have no ${NAME} to replace them. Recorded and live text both
// pass through it, so that they still compare equal.
func (v *Store) HidePasswords(text string) string {
	return v.passwords.Redact(v.redactor.RedactCut(text, shortestCut))
}

// shortestCut is the shortest length at which the page script truncates an element's trait. A truncated text may end in
// part of a secret.
const shortestCut = 30

// ShortestVariable is the shortest value that is recognised in page text. A shorter one would match by chance.
const ShortestVariable = 4

// Templater returns the inverse of Expand: it turns page text into a template, so
// that a plan holds {order} and ${USER} where the page showed their values.
// written is what the tester wrote in the step.
func (v *Store) Templater(written string) func(string) string {
	type standIn struct{ value, pattern, template string }
	var all []standIn
	for name, value := range v.secrets {
		if len(value) >= 3 {
			all = append(all, standIn{value, secret.Pattern(value), "${" + name + "}"})
		}
	}
	variables := maps.Clone(v.Given)
	maps.Copy(variables, v.Found)
	for name, value := range variables {
		_, found := v.Found[name]
		named := strings.Contains(written, "{"+name+"}")
		if UniqueSort(name) != "" {
			// A generated value cannot appear by chance, so it is replaced inside a word too.
			all = append(all, standIn{value, regexp.QuoteMeta(value), "{" + name + "}"})
		} else if value != "" && (named || found && len(value) >= ShortestVariable && !strings.Contains(written, value)) {
			all = append(all, standIn{value, atWordEdges(value), "{" + name + "}"})
		}
	}
	if len(all) == 0 {
		return func(text string) string { return plan.Escape(v.HidePasswords(text)) }
	}
	slices.SortFunc(all, func(a, b standIn) int {
		return cmp.Or(cmp.Compare(len(b.value), len(a.value)), cmp.Compare(a.template, b.template))
	})
	patterns := make([]string, len(all))
	for i, s := range all {
		patterns[i] = "(" + s.pattern + ")"
	}
	pattern := regexp.MustCompile(strings.Join(patterns, "|"))
	return func(text string) string {
		text = v.HidePasswords(text)
		var out strings.Builder
		at := 0
		for _, m := range pattern.FindAllStringSubmatchIndex(text, -1) {
			which := slices.IndexFunc(m[2:], func(start int) bool { return start >= 0 }) / 2
			out.WriteString(plan.Escape(text[at:m[0]]) + all[which].template)
			at = m[1]
		}
		return out.String() + plan.Escape(text[at:])
	}
}

var wordStart, wordEnd = regexp.MustCompile(`^\w`), regexp.MustCompile(`\w$`)

func atWordEdges(value string) string {
	pattern := regexp.QuoteMeta(strings.ToValidUTF8(value, ""))
	if wordStart.MatchString(value) {
		pattern = `\b` + pattern
	}
	if wordEnd.MatchString(value) {
		pattern += `\b`
	}
	return pattern
}

// IsLiteral reports whether a template holds no variable and no secret.
func IsLiteral(template string) bool {
	return !slices.ContainsFunc(plan.Parts(template), func(part plan.Part) bool { return part.Kind != plan.Literal })
}

var passwordName = regexp.MustCompile(`(?i)pass(word|code|phrase)`)

// TypesPassword reports whether an action is known to type into a password field.
func TypesPassword(action plan.Action) bool {
	if action.Verb != plan.Type && action.Verb != plan.Append {
		return false
	}
	return action.Password || action.Target != nil && (action.Target.Kind == plan.KindPassword || passwordName.MatchString(action.Target.Name))
}

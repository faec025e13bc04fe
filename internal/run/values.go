package run

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// values are the variables and secrets of one run of a scenario.
type values struct {
	env      func(string) (string, bool)
	redactor *secret.Redactor
	// given come from the settings and the example row; found are remembered or generated.
	given, found map[string]string
	// secrets are the ${NAME}s that this scenario has used, and passwords what else it typed as one.
	secrets   map[string]string
	passwords secret.Redactor
}

func (r *runner) newValues(j *job) *values {
	v := &values{env: r.envOf(j), redactor: r.Redactor, given: r.builtIn(j), found: map[string]string{}, secrets: map[string]string{}}
	maps.Copy(v.given, r.Vars)
	if j.parent != nil {
		earlier := j.parent.state.values
		maps.Copy(v.found, earlier.found)
		maps.Copy(v.secrets, earlier.secrets)
		for _, password := range earlier.passwords.Values() {
			v.passwords.Add(password)
		}
	}
	for name, template := range j.scenario.Vars {
		v.given[name] = v.expand(template)
	}
	// A page may show a secret before the step that types it.
	for _, action := range j.scenario.Actions() {
		for _, part := range plan.Parts(strings.Join(action.Templates(), " ")) {
			if part.Kind == plan.Secret {
				v.valueOf(part)
			}
		}
		if typesPassword(*action) && isLiteral(action.Value) {
			v.typedPassword(action.Value)
		}
	}
	return v
}

func (v *values) expand(template string) string { return plan.Expand(template, v.valueOf) }

func (v *values) valueOf(part plan.Part) string {
	if part.Kind == plan.Secret {
		value, _ := v.env(part.Text)
		v.secrets[part.Text] = value
		v.redactor.Add(value)
		return value
	}
	if value, ok := v.found[part.Text]; ok {
		return value
	}
	if value, ok := v.given[part.Text]; ok {
		return value
	}
	sort := uniqueSort(part.Text)
	if sort == "" {
		return "{" + part.Text + "}"
	}
	v.found[part.Text] = uniqueValue(sort)
	if sort == "password" {
		v.redactor.Add(v.found[part.Text])
	}
	return v.found[part.Text]
}

// typedPassword makes a value secret because it goes into a password field.
func (v *values) typedPassword(template string) {
	value := v.expand(template)
	v.redactor.Add(value)
	if secret.Distinctive(value) && !slices.Contains(slices.Collect(maps.Values(v.secrets)), value) {
		v.passwords.Add(value)
	}
}

// hide removes from page text the passwords that have no name to stand for them.
// Recorded and live text both pass through it, so that they still compare equal.
func (v *values) hide(text string) string { return v.passwords.Redact(text) }

// shortestVariable is the length below which a value turns up in other text by chance.
const shortestVariable = 4

// templater returns the inverse of expand: it turns page text into a template, so
// that a plan holds {order} and ${USER} where the page showed their values.
// written is what the tester wrote in the step.
func (v *values) templater(written string) func(string) string {
	type standIn struct{ value, pattern, template string }
	var all []standIn
	for name, value := range v.secrets {
		if len(value) >= 3 {
			all = append(all, standIn{value, secret.Pattern(value), "${" + name + "}"})
		}
	}
	variables := maps.Clone(v.given)
	maps.Copy(variables, v.found)
	for name, value := range variables {
		_, found := v.found[name]
		named := strings.Contains(written, "{"+name+"}")
		if uniqueSort(name) != "" {
			// Nothing else reads like a generated value, so it is known inside a word too.
			all = append(all, standIn{value, regexp.QuoteMeta(value), "{" + name + "}"})
		} else if value != "" && (named || found && len(value) >= shortestVariable && !strings.Contains(written, value)) {
			all = append(all, standIn{value, atWordEdges(value), "{" + name + "}"})
		}
	}
	if len(all) == 0 {
		return func(text string) string { return plan.Escape(v.hide(text)) }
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
		text = v.hide(text)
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

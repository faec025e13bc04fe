package model

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

var (
	credentialHeader = regexp.MustCompile(`(?i)auth|token|key|secret|cookie|password`)
	notEnvName       = regexp.MustCompile(`[^A-Z0-9]+`)
)

// passwords holds the passwords that a spec writes out, rather than as ${NAME}, so that they can be kept out of the
// code.
type passwords struct {
	// variables are typed as passwords, so their values are passwords too.
	variables map[string]bool
	// distinctive are unusual enough to be replaced wherever they occur. The longest come first.
	distinctive []string
	prose       *secret.Redactor
}

func findPasswords(spec *plan.Spec, vars map[string]string, env func(string) (string, bool), wrongPasswords map[string]bool) passwords {
	found := passwords{variables: map[string]bool{}, prose: &secret.Redactor{}}
	values, open := typedValues(spec, vars, found.variables)
	for _, value := range slices.DeleteFunc(values, func(value string) bool { return wrongPasswords[value] }) {
		if secret.Distinctive(value) {
			found.distinctive = append(found.distinctive, value)
		}
		if secret.Distinctive(value) || !open[value] {
			found.prose.Add(value)
		}
	}
	slices.SortStableFunc(found.distinctive, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, name := range secretsOf(spec) {
		if value, ok := env(name); ok && secret.Distinctive(value) {
			found.prose.Add(value)
		}
	}
	return found
}

// typedValues returns the texts that a spec uses as passwords, and those that it types into ordinary fields. It adds
// the variables that hold a password to variables.
func typedValues(spec *plan.Spec, vars map[string]string, variables map[string]bool) (values []string, open map[string]bool) {
	// A common word that is also typed into an ordinary field is not redacted from titles. Nor is "password" itself.
	open = map[string]bool{"password": true}
	var follow func(template string)
	follow = func(template string) {
		for _, part := range plan.Parts(template) {
			if part.Kind == plan.Literal {
				values = append(values, part.Text)
			} else if part.Kind == plan.Variable && !variables[part.Text] {
				variables[part.Text] = true
				for _, definition := range definitions(spec, vars, part.Text) {
					follow(definition)
				}
			}
		}
	}
	for action := range eachAction(spec) {
		for _, credential := range action.Credentials() {
			follow(credentialIn(credential))
		}
		if action.Password {
			follow(action.Value)
		} else if action.Verb == plan.Type {
			open[action.Value] = true
		}
	}
	return values, open
}

// credentialIn returns the secret part of a credential: all of it if it is literal, and otherwise only its variables.
// For "id={session}; lang=en" that is "{session}".
func credentialIn(template string) (values string) {
	if !hasPlaceholder(template) {
		return template
	}
	for _, part := range plan.Parts(template) {
		if part.Kind == plan.Variable {
			values += "{" + part.Text + "}"
		}
	}
	return values
}

// definitions lists every template that a variable is given anywhere in a spec.
func definitions(spec *plan.Spec, vars map[string]string, name string) []string {
	all := []string{plan.Escape(vars[name])}
	for scenario := range eachScenario(spec) {
		all = append(all, scenario.Vars[name])
		for _, action := range scenario.Actions() {
			if action.Verb == plan.Remember && action.Check == nil && action.Variable == name {
				all = append(all, action.Value)
			}
		}
	}
	return all
}

// redact makes a title or a step safe to write down.
func (p passwords) redact(prose string) string { return p.prose.Redact(prose) }

func secretsOf(spec *plan.Spec) []string {
	templates := slices.AppendSeq([]string{spec.Settings.Browser.BasicAuth}, maps.Values(spec.Settings.Browser.Headers))
	for scenario := range eachScenario(spec) {
		templates = slices.AppendSeq(templates, maps.Values(scenario.Vars))
		for _, action := range scenario.Actions() {
			templates = append(templates, action.Templates()...)
		}
	}
	var names []string
	for _, template := range templates {
		for _, part := range plan.Parts(template) {
			if part.Kind == plan.Secret {
				names = append(names, part.Text)
			}
		}
	}
	slices.Sort(names)
	return names
}

func (f *featureBuilder) secret(name string) Part {
	f.feature.Secrets = append(f.feature.Secrets, name)
	return Part{Secret: name}
}

// store moves a literal to an environment variable named after the hint. It skips a name that already has another
// value, so that nothing in .env is ever replaced.
func (f *featureBuilder) store(value, hint string) Part {
	for _, name := range sortedKeys(f.Passwords) {
		if f.Passwords[name] == value {
			return f.secret(name)
		}
	}
	base := strings.Trim(notEnvName.ReplaceAllString(strings.ToUpper(hint), "_"), "_0123456789")
	if !strings.Contains(base, "_") {
		// A bare PASSWORD is too likely to be set for something else.
		base = "APP_" + cmp.Or(base, "SECRET")
	}
	name := pick(func(name string) bool {
		if _, used := f.Passwords[name]; used {
			return true
		}
		set, same := f.Stored(name, value)
		_, outside := f.Env(name)
		return !same && (set || outside || f.secretNames[name])
	}, base)
	f.Passwords[name] = value
	return f.secret(name)
}

// literal returns a text in which each of the spec's distinctive passwords is replaced by a secret.
func (f *featureBuilder) literal(text, hint string) Text {
	for _, password := range f.passwords.distinctive {
		if before, after, found := strings.Cut(text, password); found {
			return slices.Concat(f.literal(before, hint), Text{f.store(password, hint)}, f.literal(after, hint))
		}
	}
	return Literal(text)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

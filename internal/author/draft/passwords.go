package draft

import (
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

var notInName = regexp.MustCompile(`[^A-Z0-9]+`)

// Hide replaces a password in a step with a ${NAME}, and adds it to the draft's secrets.
func (d *Draft) Hide(step int, password string) error {
	line, ok := english.ReplaceValue(d.Steps[step], password, d.Refer(d.variableFor(step), password))
	if !ok {
		return &plan.InputError{Message: fmt.Sprintf("the password in step %d could not be moved to .env", step+1), Hint: "Put it in double quotes, or write ${NAME} and set NAME in .env."}
	}
	d.Steps[step] = line
	return nil
}

// literal returns the text of a template that has no variable or secret in it.
func literal(template string) (string, bool) {
	plain := true
	text := plan.Expand(template, func(plan.Part) string { plain = false; return "" })
	return text, plain
}

// HideTyped hides the values that turned out to go into password fields.
func (d *Draft) HideTyped(performed *plan.Spec) error {
	for i, step := range performed.Scenarios[0].Steps {
		for _, action := range step.Actions {
			stillThere := slices.ContainsFunc(ActionsOf(d.Steps[i]), func(now plan.Action) bool { return now.Value == action.Value })
			password, written := literal(action.Value)
			if !action.Password || !stillThere || !written || password == "" {
				continue
			}
			if err := d.Hide(i, password); err != nil {
				return err
			}
		}
	}
	d.hideEchoes()
	return nil
}

func (d *Draft) hideEchoes() {
	for i, line := range d.Steps {
		d.Steps[i] = d.WithoutEchoes(line)
	}
}

// WithoutEchoes replaces each known password in a line with its ${NAME}. It leaves alone a password that is an ordinary
// word, such as "admin", which may mean something else there.
func (d *Draft) WithoutEchoes(line string) string {
	for _, value := range d.Project.Redactor.Values() {
		for name, kept := range d.known() {
			if kept != value || !secret.Distinctive(value) || !strings.Contains(line, plan.Escape(value)) {
				continue
			}
			if hidden := strings.ReplaceAll(line, plan.Escape(value), "${"+name+"}"); sameVerbs(line, hidden) {
				line = hidden
			}
		}
	}
	return line
}

// known yields the names that a step may refer to, with their values: the draft's own, and then those of .env.
func (d *Draft) known() iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		env := d.Env()
		for _, name := range slices.Concat(slices.Sorted(maps.Keys(d.Secrets)), slices.Sorted(maps.Keys(d.stored))) {
			if !yield(name, env[name]) {
				return
			}
		}
	}
}

// ReferToPassword returns the ${NAME} of a user's password, which .env may have already. The user may be unknown.
func (d *Draft) ReferToPassword(user, password string) string {
	for name, kept := range d.known() {
		if kept == password && plan.NamesCredential(name) {
			d.Project.Redactor.Add(password)
			return "${" + name + "}"
		}
	}
	return d.Refer(passwordVariable(user, []string{password}), password)
}

func sameVerbs(line, other string) bool {
	return slices.EqualFunc(ActionsOf(line), ActionsOf(other), func(a, b plan.Action) bool { return a.Verb == b.Verb })
}

// variableFor names a password after the user that was last named.
func (d *Draft) variableFor(step int) string {
	last := ""
	var typed []string
	for _, line := range d.Steps[:step+1] {
		typed = append(typed, english.Passwords(line)...)
		for _, action := range ActionsOf(line) {
			if user, written := literal(action.Value); action.Target != nil && action.Target.Kind == plan.KindUsername && written {
				last = user
			}
		}
	}
	return passwordVariable(last, typed)
}

// passwordVariable is the name for a user's password.
func passwordVariable(user string, passwords []string) string {
	user, _, _ = strings.Cut(user, "@")
	word := strings.Trim(notInName.ReplaceAllString(strings.ToUpper(user), "_"), "_")
	// The name would give away a password that is the username.
	sameAsPassword := slices.ContainsFunc(passwords, func(password string) bool { return strings.Contains(word, strings.ToUpper(password)) })
	if word == "" || word[0] < 'A' || strings.HasPrefix(word, "DARN") || sameAsPassword {
		word = "APP"
	}
	return word + "_PASSWORD"
}

// Refer returns the ${NAME} for a password, and tells the redactor of it. A new name is made from base.
func (d *Draft) Refer(base, value string) string {
	d.Project.Redactor.Add(value)
	for name, kept := range d.Secrets {
		if kept == value && strings.Contains(name, "_PASSWORD") {
			return "${" + name + "}"
		}
	}
	return d.name(base, value)
}

// name stores a secret under base, or under base_2 and so on if that name already has another value.
func (d *Draft) name(base, value string) string {
	free := func(name string) bool {
		for _, env := range []settings.Env{d.Secrets, d.Project.Env, d.stored} {
			if old, taken := env[name]; taken && old != value {
				return false
			}
		}
		return true
	}
	name := base
	for n := 2; !free(name); n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	d.Secrets[name] = value
	return "${" + name + "}"
}

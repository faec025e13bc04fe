package agent

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

var (
	likelyPassword = regexp.MustCompile(`(?i)\b(?:password|passcode|passphrase|pwd)(?:\s+(?:is|of))?[\s:=]+["'“‘]?([^\s"'”’]+)`)
	notInName      = regexp.MustCompile(`[^A-Z0-9]+`)
	ignoresEnv     = regexp.MustCompile(`(?m)^(?:/|\*\*/)?\*?\.env\*?[ \t]*$`)
)

// hideLikely keeps what looks like a password out of the error for an instruction that cannot be read.
func (d *draft) hideLikely(instruction string) {
	if _, err := english.Split(instruction); err == nil {
		return
	}
	for _, m := range likelyPassword.FindAllStringSubmatch(instruction, -1) {
		if value := strings.TrimRight(m[1], ",;."); secret.Distinctive(value) && !strings.Contains(value, "{") {
			d.redactor.Add(value)
		}
	}
}

// hide takes a password out of a step, which then refers to it.
func (d *draft) hide(step int, password string) error {
	line, ok := english.ReplaceValue(d.steps[step], password, d.refer(d.variableFor(step), password))
	if !ok {
		return &plan.InputError{Message: fmt.Sprintf("the password in step %d could not be moved to .env", step+1), Hint: "Put it in double quotes, or write ${NAME} and set NAME in .env."}
	}
	d.steps[step] = line
	return nil
}

// literal returns the text of a template that has no variable or secret in it.
func literal(template string) (string, bool) {
	plain := true
	text := plan.Expand(template, func(plan.Part) string { plain = false; return "" })
	return text, plain
}

// hideTyped hides the values that turned out to go into password fields.
func (d *draft) hideTyped(performed *plan.Spec) error {
	for i, step := range performed.Scenarios[0].Steps {
		for _, action := range step.Actions {
			stillThere := slices.ContainsFunc(actionsOf(d.steps[i]), func(now plan.Action) bool { return now.Value == action.Value })
			password, written := literal(action.Value)
			if !action.Password || !stillThere || !written || password == "" {
				continue
			}
			if err := d.hide(i, password); err != nil {
				return err
			}
		}
	}
	d.hideEchoes()
	return nil
}

// hideEchoes replaces a password wherever else the steps spell it out, unless it
// is so plain a word that it may mean something else there.
func (d *draft) hideEchoes() {
	for _, value := range d.redactor.Values() {
		for name, kept := range d.secrets {
			if kept != value || !secret.Distinctive(value) {
				continue
			}
			for i, line := range d.steps {
				if hidden := strings.ReplaceAll(line, plan.Escape(value), "${"+name+"}"); sameVerbs(line, hidden) {
					d.steps[i] = hidden
				}
			}
		}
	}
}

func sameVerbs(line, other string) bool {
	return slices.EqualFunc(actionsOf(line), actionsOf(other), func(a, b plan.Action) bool { return a.Verb == b.Verb })
}

// variableFor names a password after the user that was last named.
func (d *draft) variableFor(step int) string {
	name := "APP"
	var typed []string
	for _, line := range d.steps[:step+1] {
		typed = append(typed, english.Passwords(line)...)
		for _, action := range actionsOf(line) {
			user, written := literal(action.Value)
			if action.Target == nil || action.Target.Kind != plan.KindUsername || !written {
				continue
			}
			user, _, _ = strings.Cut(user, "@")
			word := strings.Trim(notInName.ReplaceAllString(strings.ToUpper(user), "_"), "_")
			// The name would give away a password that is the username.
			sameAsPassword := slices.ContainsFunc(typed, func(password string) bool { return strings.Contains(word, strings.ToUpper(password)) })
			if word != "" && word[0] >= 'A' && !strings.HasPrefix(word, "DARN") && !sameAsPassword {
				name = word
			}
		}
	}
	return name + "_PASSWORD"
}

// refer returns the ${NAME} of a value. A name that stands for another value is never taken.
func (d *draft) refer(base, value string) string {
	d.redactor.Add(value)
	for name, kept := range d.secrets {
		if kept == value {
			return "${" + name + "}"
		}
	}
	free := func(name string) bool {
		for _, env := range []settings.Env{d.secrets, d.known, d.stored} {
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
	d.secrets[name] = value
	return "${" + name + "}"
}

// keepSecrets adds secrets to .env, having first made sure that git ignores it.
func (a *Agent) keepSecrets(secrets settings.Env, result *Result) error {
	if len(secrets) == 0 {
		return nil
	}
	path := a.path(".gitignore")
	rules, err := disk.ReadText(path, 1<<20)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if text := rules.String(); !ignoresEnv.MatchString(text) {
		rule := settings.EnvFile + "\n"
		if text != "" && !strings.HasSuffix(text, "\n") {
			rule = "\n" + rule
		}
		data, err := rules.Apply(disk.Edit{Start: len(text), End: len(text), Text: rule})
		if err != nil {
			return err
		}
		if err := disk.Write(path, data, 0o644); err != nil {
			return err
		}
	}
	if err := settings.AddEnv(a.Dir, secrets); err != nil {
		return err
	}
	a.Env = a.Env.Over(secrets)
	result.Written = append(result.Written, a.path(settings.EnvFile))
	return nil
}

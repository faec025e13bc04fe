// Package draft turns an instruction into the text of a spec: its steps or its goal, its
// title and its place, with every password moved to a secret. It calls no model.
package draft

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/spec"
)

// Project is what a draft must know of the project that it will join.
type Project struct {
	// Dir holds the .env, and SpecsDir the specs.
	Dir, SpecsDir string
	// URL is the app's, as the settings give it.
	URL      string
	Env      settings.Env
	Redactor *secret.Redactor
}

// A Draft holds an instruction while it is being turned into a spec.
type Draft struct {
	Project  Project
	Title    string
	Steps    []string
	Settings plan.Settings
	// Unclear are the Explore steps that stand for clauses which the grammar could not read.
	Unclear []string
	// Goal is set in place of Steps. Its scenarios begin at the path Start, and stay within Origins.
	Goal, Start string
	Origins     []string
	Scenarios   []spec.Draft
	// URL is where it is performed.
	URL string
	// Secrets are the values that were taken out of the steps, by name. stored is what the project's .env already
	// holds.
	Secrets, stored settings.Env
}

// New begins an empty draft.
func New(project Project) (*Draft, error) {
	stored, err := settings.ReadEnv(project.Dir)
	return &Draft{Project: project, Secrets: settings.Env{}, stored: stored}, err
}

// Request is an instruction, and how to take it.
type Request struct {
	Instruction string
	// URL, if set, wins over one in the instruction, which wins over the project's.
	URL string
	// Goal has the instruction taken as a goal, even if the grammar reads it as steps.
	Goal bool
	// HasModel is true when a model can work out what the grammar cannot read.
	HasModel bool
}

// Env is the project's environment, with the draft's own secrets.
func (d *Draft) Env() settings.Env { return d.Secrets.Over(d.Project.Env) }

// Text is the spec's Markdown.
func (d *Draft) Text() string {
	scenarios := d.Scenarios
	if d.Goal == "" {
		scenarios = []spec.Draft{{Name: d.Title, Steps: d.Steps}}
	}
	text := string(spec.Render(d.Title, d.Settings.URL, scenarios))
	if auth := d.Settings.Browser.BasicAuth; auth != "" {
		text = strings.Replace(text, "\n\n## ", "\nBasic auth: "+auth+"\n\n## ", 1)
	}
	return text
}

// Read makes a draft of an instruction.
func Read(project Project, request Request) (*Draft, error) {
	if strings.TrimSpace(request.Instruction) == "" {
		return nil, &plan.InputError{Message: "the instruction is empty"}
	}
	d, err := New(project)
	if err != nil {
		return nil, err
	}
	if err := d.readInstruction(request); err != nil {
		return nil, err
	}
	if d.Goal != "" {
		return d, d.locateGoal(request.URL)
	}
	for i, line := range d.Steps {
		if _, err := english.Parse(line); err != nil {
			return nil, NotUnderstood(err)
		}
		for _, password := range english.Passwords(line) {
			if err := d.Hide(i, password); err != nil {
				return nil, err
			}
		}
	}
	d.hideEchoes()
	d.LiftOrigin()
	address, err := d.locate(request.URL)
	if err != nil {
		return nil, err
	}
	if len(d.Steps) == 0 || ActionsOf(d.Steps[0])[0].Verb != plan.Open {
		d.Steps = slices.Insert(d.Steps, 0, english.Format(plan.Action{Verb: plan.Open, Value: PathOf(address)}))
	}
	return d, nil
}

// locate decides the app's URL: the one given for this command, else the instruction's, else the configured one.
func (d *Draft) locate(given string) (*url.URL, error) {
	d.URL = cmp.Or(given, d.Settings.URL, d.Project.URL)
	address, err := url.Parse(d.URL)
	if d.URL == "" || err != nil {
		return nil, &plan.InputError{
			Message: "the instruction does not say where the app is",
			Hint:    `Begin it with "Go to http://…", give --url, or save the address with darn config --base-url.`,
		}
	}
	if given != "" {
		d.LiftCredentials(address)
		d.Settings.URL = address.String()
	}
	return address, nil
}

// NotUnderstood turns an error from the grammar into an InputError for the user.
func NotUnderstood(err error) *plan.InputError {
	var unclear *english.Error
	if !errors.As(err, &unclear) {
		return &plan.InputError{Message: err.Error()}
	}
	// Do not use %q: escaping would change a password in the clause, and the redactor would miss it.
	problem := &plan.InputError{Message: "could not understand “" + unclear.Clause + "”"}
	if unclear.Reason != "" {
		problem.Message += ": " + unclear.Reason
	}
	if unclear.Closest != "" {
		problem.Hint = "The closest form is: " + unclear.Closest
	}
	return problem
}

// ActionsOf parses a step. It always returns at least one action, which is empty if the step is not understood.
func ActionsOf(line string) []plan.Action {
	if actions, _ := english.Parse(line); len(actions) > 0 {
		return actions
	}
	return []plan.Action{{}}
}

// LiftOrigin moves the first origin that the steps open into the spec's URL
// setting, so that --url can point the spec at another copy of the app.
func (d *Draft) LiftOrigin() {
	for i, line := range d.Steps {
		actions := ActionsOf(line)
		address, err := url.Parse(actions[0].Value)
		if len(actions) > 1 || actions[0].Verb != plan.Open || actions[0].If != nil || err != nil || address.Host == "" || address.Scheme == "" {
			continue
		}
		origin := address.Scheme + "://" + address.Host
		if d.Settings.URL = cmp.Or(d.Settings.URL, origin); d.Settings.URL != origin {
			continue
		}
		d.LiftCredentials(address)
		// The path is cut from the text, since parsing would escape a {variable} in it.
		_, rest, _ := strings.Cut(actions[0].Value, "://")
		path := "/"
		if at := strings.IndexAny(rest, "/?#"); at >= 0 {
			path += strings.TrimPrefix(rest[at:], "/")
		}
		if !strings.HasPrefix(path, "//") {
			d.Steps[i] = english.Format(plan.Action{Verb: plan.Open, Value: path, TimeoutMS: actions[0].TimeoutMS})
		}
	}
}

// LiftCredentials turns the user:password of an address into the spec's basic authentication.
func (d *Draft) LiftCredentials(address *url.URL) {
	if password, ok := address.User.Password(); ok {
		d.Settings.Browser.BasicAuth = address.User.Username() + ":" + d.Refer("BASIC_AUTH_PASSWORD", password)
	}
	address.User = nil
}

// PathOf is an address without its origin.
func PathOf(address *url.URL) string {
	path := address.RequestURI()
	if address.Fragment != "" {
		path += "#" + address.EscapedFragment()
	}
	return path
}

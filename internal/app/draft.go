package app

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

// A draft is an instruction on its way to being a spec.
type draft struct {
	title    string
	steps    []string
	settings plan.Settings
	// unclear are the Explore steps that stand for clauses which the grammar could not read.
	unclear []string
	// goal is set in place of steps. Its scenarios begin at the path start, and stay within origins.
	goal, start string
	origins     []string
	scenarios   []spec.Draft
	// url is where it is performed.
	url string
	// secrets were taken out of the steps. They join the environment that is
	// known, and the .env that is stored.
	secrets, known, stored settings.Env
	redactor               *secret.Redactor
}

func (d *draft) env() settings.Env { return d.secrets.Over(d.known) }

func (d *draft) text() string {
	scenarios := d.scenarios
	if d.goal == "" {
		scenarios = []spec.Draft{{Name: d.title, Steps: d.steps}}
	}
	text := string(spec.Render(d.title, d.settings.URL, scenarios))
	if auth := d.settings.Browser.BasicAuth; auth != "" {
		text = strings.Replace(text, "\n\n## ", "\nBasic auth: "+auth+"\n\n## ", 1)
	}
	return text
}

func (a *Workspace) newDraft(request PlanRequest) (*draft, error) {
	d := &draft{secrets: settings.Env{}, known: a.Env, redactor: a.Options.Redactor}
	if strings.TrimSpace(request.Instruction) == "" {
		return nil, &plan.InputError{Message: "the instruction is empty"}
	}
	var err error
	if d.stored, err = settings.ReadEnv(a.Dir); err != nil {
		return nil, err
	}
	if err := a.readInstruction(d, request); err != nil {
		return nil, err
	}
	if d.goal != "" {
		return d, d.aim(request.URL, a.Options.URL)
	}
	for i, line := range d.steps {
		if _, err := english.Parse(line); err != nil {
			return nil, notUnderstood(err)
		}
		for _, password := range english.Passwords(line) {
			if err := d.hide(i, password); err != nil {
				return nil, err
			}
		}
	}
	d.hideEchoes()
	d.liftOrigin()
	address, err := d.locate(request.URL, a.Options.URL)
	if err != nil {
		return nil, err
	}
	if len(d.steps) == 0 || actionsOf(d.steps[0])[0].Verb != plan.Open {
		d.steps = slices.Insert(d.steps, 0, english.Format(plan.Action{Verb: plan.Open, Value: pathOf(address)}))
	}
	return d, nil
}

// locate decides the app's URL: the one given for this command, else the instruction's, else the configured one.
func (d *draft) locate(given, configured string) (*url.URL, error) {
	d.url = cmp.Or(given, d.settings.URL, configured)
	address, err := url.Parse(d.url)
	if d.url == "" || err != nil {
		return nil, &plan.InputError{
			Message: "the instruction does not say where the app is",
			Hint:    `Begin it with "Go to http://…", give --url, or save the address with darn config --base-url.`,
		}
	}
	if given != "" {
		d.liftCredentials(address)
		d.settings.URL = address.String()
	}
	return address, nil
}

func notUnderstood(err error) *plan.InputError {
	var unclear *english.Error
	if !errors.As(err, &unclear) {
		return &plan.InputError{Message: err.Error()}
	}
	// The clause is quoted without escapes, which would disguise a password in it.
	problem := &plan.InputError{Message: "could not understand “" + unclear.Clause + "”"}
	if unclear.Reason != "" {
		problem.Message += ": " + unclear.Reason
	}
	if unclear.Closest != "" {
		problem.Hint = "The closest form is: " + unclear.Closest
	}
	return problem
}

// actionsOf reads a step that is known to be understood.
func actionsOf(line string) []plan.Action {
	if actions, _ := english.Parse(line); len(actions) > 0 {
		return actions
	}
	return []plan.Action{{}}
}

// liftOrigin moves the first origin that the steps open into the spec's URL
// setting, so that --url can point the spec at another copy of the app.
func (d *draft) liftOrigin() {
	for i, line := range d.steps {
		actions := actionsOf(line)
		address, err := url.Parse(actions[0].Value)
		if len(actions) > 1 || actions[0].Verb != plan.Open || actions[0].If != nil || err != nil || address.Host == "" || address.Scheme == "" {
			continue
		}
		origin := address.Scheme + "://" + address.Host
		if d.settings.URL = cmp.Or(d.settings.URL, origin); d.settings.URL != origin {
			continue
		}
		d.liftCredentials(address)
		// The path is cut from the text, since parsing would escape a {variable} in it.
		_, rest, _ := strings.Cut(actions[0].Value, "://")
		path := "/"
		if at := strings.IndexAny(rest, "/?#"); at >= 0 {
			path += strings.TrimPrefix(rest[at:], "/")
		}
		if !strings.HasPrefix(path, "//") {
			d.steps[i] = english.Format(plan.Action{Verb: plan.Open, Value: path, TimeoutMS: actions[0].TimeoutMS})
		}
	}
}

// liftCredentials turns the user:password of an address into the spec's basic authentication.
func (d *draft) liftCredentials(address *url.URL) {
	if password, ok := address.User.Password(); ok {
		d.settings.Browser.BasicAuth = address.User.Username() + ":" + d.refer("BASIC_AUTH_PASSWORD", password)
	}
	address.User = nil
}

func pathOf(address *url.URL) string {
	path := address.RequestURI()
	if address.Fragment != "" {
		path += "#" + address.EscapedFragment()
	}
	return path
}

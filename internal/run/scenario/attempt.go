package scenario

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/checking"
	"github.com/darn/darn/internal/run/httpsteps"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/trace"
	"github.com/darn/darn/internal/run/vars"
)

// startLimit bounds the start of a browser and of a context in it, which a busy
// machine can make far slower than a step.
const startLimit = 60 * time.Second

// Attempt is one run of one scenario, in a browser context of its own.
type Attempt struct {
	*Runner
	Job *Job
	// Scenario is the attempt's own copy, into which elements are recorded.
	Scenario plan.Scenario
	Vars     *vars.Store
	Tabs     *page.Tabs
	Origins  Origins
	Checked  checking.Memory
	// Hasty ends each wait once the page has settled, for a person who is waiting for the answer.
	Hasty bool

	// frozen is Options.Frozen, except while a guide explores.
	frozen  bool
	hooks   []Hook
	located *locating.Memory
	http    httpsteps.Conversation
	decided decision
	// tookBranch says whether the latest "if" applied, for the "otherwise" that may follow.
	tookBranch *bool
	past       past
	// done are the actions that have been performed, the latest last.
	done       []plan.Action
	rules      ruleState
	checkTally checkTally
	trace      trace.Recorder
	// justActed is true when the last action sent input or navigated.
	justActed bool

	// people each have a browser context, opened with browserOptions. cast says whose turn it is, and Tabs are that
	// person's.
	people         []*person
	cast           plan.Cast
	browserOptions browser.Options
	sharedWorld
}

// NewAttempt prepares an attempt. It starts no browser.
func (r *Runner) NewAttempt(j *Job) *Attempt {
	s := &Attempt{
		Runner: r, Job: j, Scenario: j.Scenario.Clone(), Vars: r.newVars(j), Tabs: &page.Tabs{Timeout: r.Timeout},
		frozen: r.Frozen, located: locating.NewMemory(), past: past{}, cast: plan.Cast{Accounts: r.Accounts},
	}
	s.Checked.Mail = checking.Mail{Inbox: r.Inbox, Began: time.Now()}
	s.hooks = s.chooseHooks()
	return s
}

// startIfNeeded calls Start, unless the scenario has only HTTP steps and so needs no browser.
func (s *Attempt) startIfNeeded(ctx context.Context) (func(), error) {
	if !slices.ContainsFunc(s.Scenario.Actions(), (*plan.Action).NeedsPage) {
		return func() {}, nil
	}
	return s.Start(ctx)
}

// Start opens the scenario's context. The function that it returns closes it.
func (s *Attempt) Start(ctx context.Context) (func(), error) {
	options := browser.Options{Profile: s.profileOf(s.Job), Origin: s.Origin(), MayVisit: s.gate(), MoreFollow: s.Job.MoreFollow}
	options.BasicAuth = s.Vars.Expand(options.BasicAuth)
	if _, password, ok := strings.Cut(options.BasicAuth, ":"); ok {
		s.Redactor.Add(password)
	}
	for name, template := range options.Headers {
		options.Headers[name] = s.Vars.Expand(template)
	}
	if slices.ContainsFunc(s.Scenario.Actions(), func(a *plan.Action) bool { return a.Reads(plan.OfDownload, plan.OfDownloadText) }) {
		var err error
		if options.DownloadDir, err = os.MkdirTemp("", "darn-downloads-"); err != nil {
			return func() {}, err
		}
	}
	s.browserOptions = options
	err := s.join(ctx, s.Tabs)
	if err == nil && s.Scenario.Has(readsClipboard) {
		err = s.openClipboard(ctx, true)
	}
	return func() { s.leave(ctx) }, err
}

// Origin is the app's: that of the run's URL, or else of the first page that the scenario opens.
func (s *Attempt) Origin() string {
	address := s.Job.URL
	for _, action := range s.Scenario.Actions() {
		if address == "" && action.Verb == plan.Open {
			address = s.Vars.Expand(action.Value)
		}
	}
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		return u.Scheme + "://" + u.Host
	}
	return ""
}

// httpClient returns the client of the HTTP steps, which it makes on first use.
func (s *Attempt) httpClient() (*api.Client, error) {
	if s.http.Client != nil {
		return s.http.Client, nil
	}
	profile := s.profileOf(s.Job)
	profile.BasicAuth = s.Vars.Expand(profile.BasicAuth)
	if _, password, ok := strings.Cut(profile.BasicAuth, ":"); ok {
		s.Redactor.Add(password)
	}
	for name, template := range profile.Headers {
		if profile.Headers[name] = s.Vars.Expand(template); plan.NamesCredential(name) {
			s.Redactor.Add(plan.WithoutScheme(profile.Headers[name]))
		}
	}
	transport, err := s.shared.Transport(profile)
	if err != nil {
		return nil, err
	}
	client := &api.Client{Transport: transport, Profile: profile, Values: api.Values{Lookup: s.Vars.ValueOf, Captured: map[string]any{}}}
	if address := cmp.Or(s.Job.URL, s.Origin()); address != "" {
		client.Base, _ = url.Parse(address) // Validate has read it
	}
	if s.Job.Parent != nil {
		state := s.Job.Parent.state
		client.Jar.Load(httpsteps.ToJar(state.cookies))
		if earlier := state.client; earlier != nil {
			client.Base, client.Headers, client.Auth = earlier.Base, earlier.Headers.Clone(), earlier.Auth
			maps.Copy(client.Values.Captured, earlier.Values.Captured)
		}
	}
	s.http.Client = client
	return client, nil
}

// Package run performs scenarios. Callers use only this package: Specs runs whole specs, and Live performs steps one by
// one. The work is done in the subpackages, which docs/architecture.md maps.
package run

import (
	"cmp"
	"context"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/mail"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/scenario"
	"github.com/darn/darn/internal/run/scheduling"
	"github.com/darn/darn/internal/secret"
)

// DefaultTimeout bounds a step when nothing else does.
const DefaultTimeout = 10 * time.Second

type (
	// Shard is one machine's part of a suite.
	Shard = scheduling.Shard
	// Hook takes part in each action and step.
	Hook = scenario.Hook
	// Chooser gives a second opinion where the matcher has refused to heal.
	Chooser = locating.Chooser
	// Choice is the question that a Chooser is asked.
	Choice = locating.Choice
	// Opinion is its answer.
	Opinion = locating.Opinion
)

// Options say how to run. Driver, Env and Redactor are required.
type Options struct {
	// Driver stays open after the run, so that several passes share one browser.
	Driver browser.Driver
	// URL is the app's. If it is empty, each spec's own is used.
	URL string
	// Timeout bounds each action. RunTimeout, if set, bounds the whole run.
	Timeout    time.Duration
	RunTimeout time.Duration
	// Workers is how many scenarios may run at once; 0 picks by the machine.
	Workers int
	// Parallel lets the scenarios of one spec run side by side too.
	Parallel bool
	// Shard limits the run to this machine's part of the suite.
	Shard Shard
	// Retries is how often a failed scenario is run again.
	Retries int
	// KeepGoing runs the other scenarios when one has a step that is not understood or a value that is missing. That
	// scenario fails. Without it, nothing runs.
	KeepGoing bool
	// AllowShell lets a suite run its shell commands.
	AllowShell bool
	// ReadableDir, if set, is the only folder whose files a step may read.
	ReadableDir string
	// Frozen forbids grounding and healing.
	Frozen bool
	// KeepBaselines fails a picture that has no baseline, as Frozen does. Otherwise the run writes it.
	KeepBaselines bool
	// Profile's fields, where set, override those of each spec.
	Profile plan.Profile
	// Vars are the values of {name}, and Env looks up those of ${NAME}.
	Vars map[string]string
	Env  func(name string) (string, bool)
	// Accounts are those who can log in to the app.
	Accounts plan.Accounts
	// Inbox, if set, is where the app's emails arrive.
	Inbox mail.Inbox
	// Redactor learns each secret that the run uses.
	Redactor *secret.Redactor
	// Select, if set, chooses the scenarios to run. A scenario that a chosen one starts from runs too.
	Select func(*plan.Spec, *plan.Scenario) bool
	// Reset, if set, is called once before the first scenario.
	Reset func(context.Context) error
	// Chooser, if set, is asked when the matcher refuses to heal.
	Chooser Chooser
	// Accept are the codes given to darn heal --accept. Each names a candidate that a refused heal listed, which is now
	// taken as the element.
	Accept []string
	// KeepPageText keeps the page's text with each failure.
	KeepPageText bool
	// ReportDir receives screenshots and downloads.
	ReportDir string
	// Trace saves a picture and the DOM after every step.
	Trace bool
	// Expect, if set, tells how long a scenario is likely to take, so that the slowest start first.
	Expect func(spec, scenario string) time.Duration
	// Guide decides Explore and Judge steps. Without one they are an error.
	Guide Guide
	// Observe, if set, is told how the run goes.
	Observe func(plan.Event)
	// LogRules sends Observe the finer events too: those of each rule, action and check.
	LogRules bool
	// Hooks take part in each action and step, the first outermost.
	Hooks []Hook
}

// Specs runs the scenarios of specs, which must have their plans attached. It
// writes no plan. An error is a *plan.InputError found before any browser
// started, or the failure of Reset.
func Specs(ctx context.Context, specs []*plan.Spec, o Options) (plan.Report, error) {
	runner := o.runner()
	defer runner.Close()
	release, err := runner.OpenInbox()
	if err != nil {
		return plan.NewReport(nil), err
	}
	defer release()
	return scheduling.Run(ctx, runner, specs, scheduling.Options{
		URL: o.URL, RunTimeout: o.RunTimeout, Workers: o.Workers, Parallel: o.Parallel, Shard: o.Shard,
		Retries: o.Retries, KeepGoing: o.KeepGoing, Select: o.Select, Reset: o.Reset, Expect: o.Expect,
	})
}

// Verbs lists the verbs that can be performed, in alphabetical order.
func Verbs() []plan.Verb { return scenario.Verbs() }

func (o Options) runner() *scenario.Runner {
	r := &scenario.Runner{Options: scenario.Options{
		Driver: o.Driver, Timeout: cmp.Or(o.Timeout, DefaultTimeout), AllowShell: o.AllowShell, ReadableDir: o.ReadableDir,
		Frozen: o.Frozen, Profile: o.Profile, Vars: o.Vars, Env: o.Env, Accounts: o.Accounts, Redactor: o.Redactor, Chooser: o.Chooser, Accept: o.Accept,
		KeepPageText: o.KeepPageText, ReportDir: o.ReportDir, Trace: o.Trace, Observe: o.Observe, LogRules: o.LogRules, Hooks: o.Hooks,
		Inbox:         o.Inbox,
		KeepBaselines: o.KeepBaselines,
	}}
	if o.Guide != nil {
		r.Guide = liveGuide{o.Guide}
	}
	return r
}

// Package run performs scenarios: it finds elements, acts, checks, waits, heals
// in memory, and schedules the work over one browser.
package run

import (
	"context"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// DefaultTimeout bounds a step when nothing else does.
const DefaultTimeout = 10 * time.Second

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
	// AllowShell lets a suite run its shell commands.
	AllowShell bool
	// Confine, if set, is the only folder whose files a step may read.
	Confine string
	// Frozen forbids grounding and healing.
	Frozen bool
	// Profile's fields, where set, override those of each spec.
	Profile plan.Profile
	// Vars are the values of {name}, and Env looks up those of ${NAME}.
	Vars map[string]string
	Env  func(name string) (string, bool)
	// Redactor learns each secret that the run uses.
	Redactor *secret.Redactor
	// Select, if set, chooses the scenarios. Those that they start from run too.
	Select func(*plan.Spec, *plan.Scenario) bool
	// Reset, if set, is called once before the first scenario.
	Reset func(context.Context) error
	// Chooser, if set, is asked when the matcher refuses to heal.
	Chooser Chooser
	// KeepPageText keeps the page's text with each failure.
	KeepPageText bool
	// ReportDir receives screenshots and downloads.
	ReportDir string
	// Trace saves a picture after every step.
	Trace bool
	// Expect, if set, tells how long a scenario is likely to take, so that the slowest start first.
	Expect func(spec, scenario string) time.Duration
	// Guide decides Explore and Judge steps. Without one they are an error.
	Guide Guide
	// Observe, if set, is told how the run goes.
	Observe func(plan.Event)
}

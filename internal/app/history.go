package app

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/darn/darn/internal/history"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/report/ci"
	"github.com/darn/darn/internal/report/html"
	"github.com/darn/darn/internal/run"
)

// recordHistory adds a run to the history, and returns the trends for its report.
func (a *Workspace) recordHistory(ctx context.Context, done ci.Run, result *Result) (trends html.Trends) {
	if done.PassedTests+done.FailedTests == 0 {
		return trends
	}
	done.Tests = slices.Clone(done.Tests)
	for i := range done.Tests {
		done.Tests[i].Spec = a.State().SpecName(done.Tests[i].Spec)
	}
	// If the folder cannot be made, recording fails too, and says why.
	_ = a.State().Make()
	past, setAside, err := a.State().History().Record(ctx, done.Report, done.FinishedAt, a.Options.Redactor.Redact)
	if setAside != "" {
		result.note("Warning: the history was damaged, so it begins again. The old file is %s.", setAside)
	}
	if err != nil {
		result.note("Warning: this run is not in the history: %v", err)
		return trends
	}
	for _, r := range past.Runs {
		trends.Runs = append(trends.Runs, html.PastRun{At: r.At, DurationMS: r.DurationMS, PassRate: r.PassRate})
	}
	redact := a.Options.Redactor.Redact
	for _, test := range past.Flaky {
		detail := fmt.Sprintf("failed or retried in %d of %s", test.Failed+test.Retried, report.Count(test.Runs, "run"))
		trends.Flaky = append(trends.Flaky, html.Trouble{Name: redact(test.Name), Spec: redact(test.Spec), Detail: detail})
	}
	for _, element := range past.Healed {
		trends.Healed = append(trends.Healed, html.Trouble{Name: redact(element.Element), Spec: redact(element.Spec), Detail: "in " + report.Count(element.Runs, "run")})
	}
	return trends
}

// optionsFromHistory returns the workspace's options, with each scenario's last duration so that slow specs start
// first. With lastFailed, they select only the scenarios that failed last time.
func (a *Workspace) optionsFromHistory(ctx context.Context, specs []*plan.Spec, lastFailed bool, result *Result) (run.Options, error) {
	options := a.Options
	// An unreadable history is reported when the run is added to it.
	latest := sync.OnceValue(func() map[string]history.Last {
		all, _ := a.State().History().Latest(ctx)
		return all
	})
	lastOf := func(spec, scenario string) (history.Last, bool) {
		last, known := latest()[history.Key(a.State().SpecName(spec), scenario)]
		return last, known
	}
	options.Expect = func(spec, scenario string) time.Duration {
		if last, known := lastOf(spec, scenario); known || len(latest()) == 0 {
			return last.Duration
		}
		// A new scenario has its steps to ground, so it is taken to be slow.
		return run.DefaultTimeout
	}
	if !lastFailed {
		return options, nil
	}
	if options.Shard.Count > 1 {
		return options, &plan.InputError{Message: "--last-failed cannot be split by --shard, since each machine has its own history", Hint: "Leave one of them out."}
	}
	failed := map[*plan.Scenario]bool{}
	for _, s := range specs {
		for i := range s.Scenarios {
			if last, _ := lastOf(s.Path, s.Scenarios[i].Name); last.Failed && selected(options, s, &s.Scenarios[i]) {
				failed[&s.Scenarios[i]] = true
			}
		}
	}
	if len(failed) == 0 {
		result.note("None of these scenarios is known to have failed last time, so --last-failed ran them all.")
	} else {
		options.Select = func(_ *plan.Spec, scenario *plan.Scenario) bool { return failed[scenario] }
	}
	return options, nil
}

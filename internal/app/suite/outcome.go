package suite

import (
	"slices"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/failure"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/proxy"
)

// Outcome is what became of a suite, beyond the results of its tests.
type Outcome struct {
	// Status is passed, healed, failed or blocked.
	Status plan.Status `json:"status"`
	Runs   int         `json:"runs"`
	// Sessions counts the browsers that came through the proxy in the last run.
	Sessions int `json:"sessions"`
	// Learned counts the locators that matched in a green run, and so are now in the history.
	Learned int      `json:"learned"`
	Repairs []Repair `json:"repairs,omitempty"`
	// Refusals and Failures are those of the last run.
	Refusals []proxy.Refusal `json:"refusals,omitempty"`
	Failures []failure.Kind  `json:"failures,omitempty"`
	Attempts []Attempt       `json:"attempts,omitempty"`
}

// Repair is a healed locator at one place in the source.
type Repair struct {
	// File is empty if the locator was not found in the source.
	File       string   `json:"file,omitempty"`
	Line       int      `json:"line,omitempty"`
	Name       string   `json:"name,omitempty"`
	Old        string   `json:"old_locator"`
	New        string   `json:"new_locator"`
	Element    string   `json:"element"`
	Confidence float64  `json:"confidence"`
	Reasons    []string `json:"reasons"`
	// MovedTo is the page object's constant that now holds it.
	MovedTo string `json:"moved_to,omitempty"`
	// Unpatched says why New is only a suggestion.
	Unpatched string `json:"unpatched,omitempty"`
	// Code is what --accept takes to have a suggestion written. It is empty if darn cannot write it.
	Code string `json:"code,omitempty"`

	// tried is true once the repair has been written for a proof. optional is true if it was left out, and the suite
	// may pass without it.
	tried, optional bool
	site            *source.Site
	// from and to are the old and new locators, in the form that key gives.
	from, to proxy.Locator
	// sent is the old one as it was on the wire.
	sent proxy.Locator
	// chosen is the new locator as the source spells it.
	chosen source.Locator
}

// Attempt is one edit that the model proposed.
type Attempt struct {
	Problem string   `json:"problem"`
	Fix     string   `json:"fix"`
	Files   []string `json:"files,omitempty"`
	// Objections say why it was not tried.
	Objections []string `json:"objections,omitempty"`
}

func change(path string, before, after []byte) plan.Change {
	readable := func(data []byte) string {
		if text, err := disk.Decode(path, data); err == nil && (!utf8.Valid(data) || slices.Contains(data, 0)) {
			return text.String()
		}
		return string(data)
	}
	was, is := readable(before), readable(after)
	return plan.Change{Path: path, Before: was, After: is, Diff: udiff.Unified(path, path, was, is)}
}

func (j *job) showChanges() {
	for _, entry := range j.journal.Changed() {
		j.result.Changes = append(j.result.Changes, change(entry.Path, entry.Original, entry.Current))
	}
}

// conclude fills in the report from the last run.
func (j *job) conclude() {
	last := j.last
	if last == nil {
		return
	}
	j.outcome.Sessions, j.outcome.Refusals = last.sessions, last.refusals
	if last.green {
		// With no history, a miss in a green run was a check that something is absent.
		j.outcome.Refusals = slices.DeleteFunc(slices.Clone(last.refusals), func(r proxy.Refusal) bool { return r.Was == "" })
	}
	for i := range last.tests {
		test := &last.tests[i]
		switch {
		case test.Status == plan.Failed:
			j.outcome.Failures = appendKinds(j.outcome.Failures, last.kinds[i])
			if test.Cause = last.cause(last.kinds[i]); test.Cause == plan.CauseBlocked {
				test.Status = plan.Blocked
			}
			test.Failure.Cause = test.Cause
		case test.Status == plan.Passed && j.outcome.Status == plan.Healed:
			test.Status = plan.Healed
		}
	}
	j.result.Report = plan.NewReport(last.tests)
	j.result.DurationMS = last.duration.Milliseconds()
	if j.result.ExitCode() == plan.ExitBlocked {
		j.outcome.Status = plan.Blocked
	}
	j.result.Refused = j.outcome.Status == plan.Failed && j.result.FailedTests == 0
	if !j.outcome.Status.Green() {
		j.result.OverallStatus = "FAIL"
	}
}

func appendKinds(all, more []failure.Kind) []failure.Kind {
	for _, kind := range more {
		if !slices.ContainsFunc(all, func(known failure.Kind) bool { return known.Line == kind.Line }) {
			all = append(all, kind)
		}
	}
	return all
}

// cause sums up why a test with these kinds of error failed.
func (r *run) cause(kinds []failure.Kind) plan.Cause {
	shows := func(remedy failure.Remedy) bool {
		return slices.ContainsFunc(kinds, func(kind failure.Kind) bool { return kind.Remedy == remedy })
	}
	refused := func(cause plan.Cause) bool {
		return slices.ContainsFunc(r.refusals, func(refusal proxy.Refusal) bool { return refusal.Cause == string(cause) })
	}
	missed := len(kinds) == 0 || slices.ContainsFunc(kinds, isMiss)
	switch {
	case shows(failure.Blocked), missed && refused(plan.CauseBlocked):
		return plan.CauseBlocked
	case shows(failure.Environment) && !shows(failure.None):
		return plan.CauseEnvironment
	case missed && refused(plan.CauseAmbiguous):
		return plan.CauseAmbiguous
	case missed && refused(plan.CauseGone):
		return plan.CauseGone
	}
	return plan.CauseApp
}

// isMiss reports whether an error is what a locator that finds nothing would cause.
func isMiss(kind failure.Kind) bool {
	return kind.Name == failure.NoSuchElement || kind.Name == failure.Timeout
}

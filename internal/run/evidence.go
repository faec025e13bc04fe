package run

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// evidenceLimit bounds the gathering of evidence from a page that may be in a bad way.
const evidenceLimit = 5 * time.Second

func asFailure(err error) *plan.Failure {
	if failure, ok := errors.AsType[*plan.Failure](err); ok {
		copied := *failure
		return &copied
	}
	switch {
	case errors.Is(err, errHung), errors.Is(err, browser.ErrClosed):
		return fail(plan.CauseApp, "%v", err)
	case errors.Is(err, browser.ErrStale):
		return fail(plan.CauseApp, "the page kept loading anew")
	case errors.Is(err, browser.ErrUnreachable):
		failure := fail(plan.CauseEnvironment, "%v", err)
		if failure.Hint = "Is the app running at that address?"; strings.Contains(err.Error(), "CERT") {
			failure.Hint = "To accept a self-signed certificate, pass --insecure."
		}
		return failure
	}
	return fail(plan.CauseEnvironment, "%v", err)
}

// explain turns an action's error into a failure, with what the page shows of its cause.
func (a *act) explain(ctx context.Context, err error) *plan.Failure {
	if a.page == nil || a.API != nil && (a.Check == nil || a.ReadsResponse()) {
		return a.explainHTTP(err)
	}
	failure := asFailure(err)
	activity := a.page.tab.Activity()
	for _, request := range activity.Failed[max(len(activity.Failed)-5, 0):] {
		failure.Requests = append(failure.Requests, fmt.Sprintf("%s %s: %s", request.Method, request.URL, cmp.Or(request.Error, fmt.Sprint(request.Status))))
	}
	failure.Console = activity.Console[max(len(activity.Console)-5, 0):]
	if ctx.Err() != nil || activity.Navigating || errors.Is(err, errHung) || errors.Is(err, browser.ErrCrashed) || errors.Is(err, browser.ErrUnreachable) {
		return failure
	}
	ctx, cancel := context.WithTimeout(ctx, evidenceLimit)
	defer cancel()
	// Evidence that cannot be had is left out: the failure stands without it.
	where, _ := a.page.where(ctx)
	failure.URL, failure.PageText = where.URL, a.pageText(ctx)
	_ = askAll(ctx, a.page, "messages", nil, func(_ view, found []string) { failure.Messages = append(failure.Messages, found...) })
	if failure.Cause == plan.CauseGone {
		a.addNearest(ctx, failure)
	}
	failure.Mark = a.markFailure(ctx, failure.Cause)
	a.triage(ctx, failure)
	failure.Screenshot, _ = a.screenshot(ctx, "failed")
	return failure
}

// triage corrects a failure's cause where the evidence shows a deeper one.
func (a *act) triage(ctx context.Context, failure *plan.Failure) {
	if failure.Cause != plan.CauseGone && failure.Cause != plan.CauseApp {
		return
	}
	deeper, _ := errors.AsType[*plan.Failure](a.serverError())
	if sign, _ := a.challenge(ctx); sign != "" {
		deeper = blocked(sign)
	}
	if deeper != nil && deeper.Message != failure.Message {
		failure.Cause, failure.Message, failure.Hint = deeper.Cause, failure.Message+": "+deeper.Message, deeper.Hint
	}
}

func (a *act) addNearest(ctx context.Context, failure *plan.Failure) {
	if a.wanted == nil {
		return
	}
	var nearest struct {
		Traits []plan.Traits
		Hidden bool
	}
	if a.page.callMain(ctx, "nearest", inpage.Query{Target: a.wanted.target.Map(a.values.expand), Use: a.wanted.use}, &nearest) != nil {
		return
	}
	if len(failure.Candidates) == 0 {
		for _, traits := range nearest.Traits {
			failure.Candidates = append(failure.Candidates, traits.Describe())
		}
	}
	if nearest.Hidden {
		failure.Hint = "An element of that name is on the page but hidden. A menu may have to be opened or hovered over first."
	} else if a.Frozen {
		failure.Hint = "--frozen forbids healing. Run darn heal to repair the plan."
	}
}

func (a *act) challenge(ctx context.Context) (sign string, wall bool) {
	var found struct {
		Sign string
		Wall bool
	}
	_ = a.page.callMain(ctx, "challenge", nil, &found)
	return found.Sign, found.Wall
}

func blocked(sign string) *plan.Failure {
	failure := fail(plan.CauseBlocked, "%s", sign)
	failure.Hint = "darn does not solve challenges. Turn this one off for the test environment, or use its test keys."
	return failure
}

// wall fails on a page that offers nothing but a challenge. Some pass by themselves, so it asks to wait.
func (a *act) wall(ctx context.Context) error {
	if sign, wall := a.challenge(ctx); wall {
		return notYet{blocked(sign)}
	}
	return nil
}

func (a *act) takeScreenshot(ctx context.Context) error {
	err := a.until(ctx, func() (err error) {
		_, _, err = a.area(ctx, nil)
		return err
	})
	if err == nil {
		a.result.Screenshot, err = a.screenshot(ctx, "step")
	}
	return err
}

// picture is a PNG of the window with the secrets covered.
func (a *act) picture(ctx context.Context) ([]byte, error) {
	if secrets := a.Redactor.Values(); len(secrets) > 0 {
		defer func() { _ = askAll(ctx, a.page, "mask", []string{}, func(view, any) {}) }()
		if err := askAll(ctx, a.page, "mask", secrets, func(view, any) {}); err != nil {
			return nil, err
		}
	}
	var picture []byte
	err := a.page.do(ctx, func(ctx context.Context) (err error) {
		picture, err = a.page.tab.Screenshot(ctx)
		return err
	})
	return picture, err
}

// screenshot saves a picture in the report's folder.
func (a *act) screenshot(ctx context.Context, label string) (string, error) {
	if a.ReportDir == "" {
		return "", nil
	}
	picture, err := a.picture(ctx)
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256([]byte(a.job.spec.Path + "\n" + a.scenario.Name))
	title := strings.ReplaceAll(snake(a.Redactor.Redact(a.scenario.Name), 6), "_", "-")
	name := fmt.Sprintf("%.50s-%x-%s-%d.png", title, digest[:3], label, a.step.Line)
	if label == "step" && a.Value != "" {
		name = strings.TrimSuffix(filepath.Base(a.Redactor.Redact(a.value())), ".png") + ".png"
	}
	path := filepath.Join(a.ReportDir, "screenshots", name)
	return path, disk.Write(path, picture, 0o644)
}

func lines(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		if line = tidy(line); line != "" {
			all = append(all, line)
		}
	}
	return all
}

// longestExcerpt is the most characters of page text that a failure quotes.
const longestExcerpt = 300

// excerpt returns the part of a long text that shares most with what was wanted.
// It is redacted before it is cut, since half a secret would not be recognised.
func (a *act) excerpt(text, wanted string) string {
	all := lines(text[:min(len(text), 1<<20)])
	if len(text) > longestExcerpt {
		words := strings.Fields(foldName(wanted))
		best, most := 0, 0
		for i, line := range all {
			line = strings.ToLower(line)
			shared := len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return len(word) < 3 || !strings.Contains(line, word) }))
			if shared > most {
				best, most = i, shared
			}
		}
		all = all[best:min(best+40, len(all))]
	}
	runes := []rune(a.Redactor.Redact(strings.Join(all, " | ")))
	if len(runes) > longestExcerpt {
		return string(runes[:longestExcerpt]) + "…"
	}
	return string(runes)
}

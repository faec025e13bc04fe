// Package evidence gathers what a person needs to understand a result: the page's messages,
// its failed requests and pictures. It also takes the secrets out of results.
package evidence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/act"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/settling"
)

// Collector gathers evidence about one action.
type Collector struct {
	*act.Act
	Tabs *page.Tabs
	Wait *settling.Waiter
	Find *locating.Finder
	// ReportDir receives the pictures. Without one, none is saved.
	ReportDir string
	// KeepPageText keeps the page's text with a failure.
	KeepPageText bool
	// SpecPath and ScenarioName keep the pictures of different scenarios apart.
	SpecPath, ScenarioName string
}

func (c *Collector) page() *page.Page { return c.Tabs.Current }

// evidenceLimit bounds the gathering of evidence, since the page of a failed step may be hung.
const evidenceLimit = 5 * time.Second

// Explain turns an action's error into a failure, with what the page shows of its cause.
func (c *Collector) Explain(ctx context.Context, err error) *plan.Failure {
	failure := fault.From(err)
	activity := c.Tabs.Activity()
	for _, request := range activity.Failed[max(len(activity.Failed)-5, 0):] {
		failure.Requests = append(failure.Requests, fmt.Sprintf("%s %s: %s", request.Method, request.URL, cmp.Or(request.Error, fmt.Sprint(request.Status))))
	}
	failure.Console = activity.Console[max(len(activity.Console)-5, 0):]
	if ctx.Err() != nil || activity.Navigating || errors.Is(err, fault.ErrHung) || errors.Is(err, browser.ErrCrashed) || errors.Is(err, browser.ErrUnreachable) {
		return failure
	}
	ctx, cancel := context.WithTimeout(ctx, evidenceLimit)
	defer cancel()
	// Evidence that cannot be had is left out: the failure stands without it.
	where, _ := c.page().Where(ctx)
	failure.URL, failure.PageText = where.URL, c.pageText(ctx)
	_ = page.AskAll(ctx, c.page(), "messages", nil, func(_ page.View, found []string) { failure.Messages = append(failure.Messages, found...) })
	c.addCandidates(ctx, failure)
	failure.Mark = c.markFailure(ctx, failure.Cause)
	for _, alert := range c.Tabs.Dialogs.Alerts() {
		failure.Messages = append(failure.Messages, "an alert: "+alert)
	}
	c.triage(ctx, failure)
	failure.Screenshot, _ = c.screenshot(ctx, "failed")
	return failure
}

// triage replaces the cause of a failure when the page shows why it really happened: a server error or a bot wall.
func (c *Collector) triage(ctx context.Context, failure *plan.Failure) {
	if failure.Cause != plan.CauseGone && failure.Cause != plan.CauseApp {
		return
	}
	deeper := c.Wait.ServerError(ctx)
	if sign, _ := c.page().Challenge(ctx); sign != "" {
		deeper = fault.Blocked(sign)
	}
	if deeper != nil && !strings.Contains(failure.Message, deeper.Message) {
		failure.Cause, failure.Message, failure.Hint = deeper.Cause, failure.Message+": "+deeper.Message, deeper.Hint
	}
}

// longestPageText is the most characters of a page that a failure keeps.
const longestPageText = 4000

// pageText returns the visible text, for a diagnosis. It is redacted before it is
// cut, since half a secret would not be recognised.
func (c *Collector) pageText(ctx context.Context) string {
	if !c.KeepPageText {
		return ""
	}
	var all []string
	_ = page.AskAll(ctx, c.page(), "text", nil, func(_ page.View, text inpage.Text) { all = append(all, compare.Lines(c.Redactor.Redact(text.Text))...) })
	text := []rune(strings.Join(all, "\n"))
	if len(text) <= longestPageText {
		return string(text)
	}
	// Dialogs and messages are often added at the end.
	const head, tail = longestPageText * 3 / 4, longestPageText / 4
	return fmt.Sprintf("%s\n[%d characters left out]\n%s", string(text[:head]), len(text)-longestPageText, string(text[len(text)-tail:]))
}

package settling

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// revealGap is the least time between two searches for closed shadow roots, which are slow.
const revealGap = time.Second

// ShortWait is how long an action waits for what may never happen, such as a popup.
func (w *Waiter) ShortWait() time.Duration { return min(2*time.Second, w.Limit/2) }

func (w *Waiter) ask(ctx context.Context, ask inpage.Ask) error {
	_, err := w.AskForInput(ctx, inpage.Question{Ask: ask})
	return err
}

// AskForInput is Ask for a question that input may follow. If a check comes after that input, the engine takes a
// snapshot of the page for it to compare with.
func (w *Waiter) AskForInput(ctx context.Context, question inpage.Question) (inpage.Answer, error) {
	question.Unwatched = !w.checkMayFollow()
	return w.Ask(ctx, question)
}

// onlyInput are the verbs that only send input, and so need no snapshot of the page from before the previous action.
var onlyInput = []plan.Verb{plan.Open, plan.Click, plan.Type, plan.Append, plan.Select, plan.Tick, plan.Untick, plan.Press, plan.Submit}

// checkMayFollow says whether the page should be noted before this action, for a check to compare with.
func (w *Waiter) checkMayFollow() bool {
	return len(w.Later) == 0 || w.Action.Until != nil || w.Later[0].If != nil || w.Later[0].Until != nil || !slices.Contains(onlyInput, w.Later[0].Verb)
}

// Loaded says whether the document has loaded, its scripts have come, and what the last
// step asked the server for has arrived.
func (w *Waiter) Loaded(ctx context.Context) error { return w.ask(ctx, inpage.AskLoaded) }

// Ready is Loaded for an action that is about to send input, so the engine may also take its snapshot of the page. used
// is the element, if there is one, and frameState the readyState of its frame.
func (w *Waiter) Ready(ctx context.Context, used *inpage.Sought, frameState string) error {
	question := inpage.Question{Ask: inpage.AskReady, Subject: used, Unwatched: !w.checkMayFollow(), World: inpage.World{FrameState: frameState}}
	if w.Verb == plan.Screenshot {
		question.Ask = inpage.AskLoaded
	}
	_, err := w.Ask(ctx, question)
	return err
}

// Settled says whether the page has shown all that it is going to, so that what is
// not there now can be called absent.
func (w *Waiter) Settled(ctx context.Context) error {
	if err := w.ask(ctx, inpage.AskSettled); err != nil {
		return err
	}
	return w.OpenShadowRoots(ctx)
}

// Lull waits for the page to settle, but only a short while.
func (w *Waiter) Lull(ctx context.Context) error {
	return w.Until(ctx, func() error { return w.ask(ctx, inpage.AskLull) })
}

// OpenShadowRoots lets the page script into closed shadow roots.
func (w *Waiter) OpenShadowRoots(ctx context.Context) error {
	if time.Since(w.revealed) < revealGap {
		return nil
	}
	frames, err := w.page().Frames(ctx)
	for _, frame := range frames {
		switch failed := w.page().Do(ctx, frame.RevealClosedRoots); {
		case errors.Is(failed, browser.ErrUnsupported):
			w.Tabs.Blind = true
		case !errors.Is(failed, browser.ErrStale):
			err = cmp.Or(err, failed)
		}
	}
	w.revealed = time.Now()
	return err
}

// AwaitRequests gives the requests that the last input started their time to end, since
// leaving the page would cancel them.
func (w *Waiter) AwaitRequests(ctx context.Context) error {
	if w.page().ActedAt.IsZero() {
		return nil
	}
	defer w.Restart()
	return w.Until(ctx, func() error { return w.ask(ctx, inpage.AskLeave) })
}

// Finish waits, after a scenario's last step, for the page to finish answering the last action. It fails if the page
// then undoes what a check saw, or the server errs.
func (w *Waiter) Finish(ctx context.Context) error {
	w.Restart()
	return fault.AfterInput(w.Until(ctx, func() error { return w.ask(ctx, inpage.AskFinish) }))
}

// ServerError fails if the page, or a request to the app since the last action, met an error of the server's.
func (w *Waiter) ServerError(ctx context.Context) *plan.Failure {
	if reason := w.page().Tab.Activity().LoadError; reason != "" {
		cause := plan.CauseEnvironment
		if w.Tabs.PageWasStaged() {
			cause = plan.CauseApp
		}
		return fault.New(cause, "the page could not be loaded: %s", reason)
	}
	if answer, err := w.Ask(ctx, inpage.Question{Ask: inpage.AskFault}); answer.Outcome == "fail" {
		return fault.From(err)
	}
	return nil
}

package settling

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// Ask puts a question to the engine in the page, once. An answer other than a pass is
// also returned as an error, which is temporary if the engine says to wait.
func (w *Waiter) Ask(ctx context.Context, question inpage.Question) (inpage.Answer, error) {
	asked := time.Now()
	answer, err := w.askOnce(ctx, question)
	if err == nil && answer.Exhaustive && w.revealed.IsZero() {
		// What was not found may be in a closed shadow root.
		if err = w.OpenShadowRoots(ctx); err == nil && (question.Ask != inpage.AskSettled || answer.Outcome != "pass") {
			answer, err = w.askOnce(ctx, question)
		}
	}
	if err != nil {
		return answer, err
	}
	if answer.Outcome == "pass" {
		// If a navigation or request began while the engine was answering, the answer is out of date.
		if err := w.page().CheckNotNavigating(); err != nil {
			return answer, err
		}
		if answer.Rested && w.page().Tab.Activity().LastTraffic.After(asked) && w.Elapsed() < w.ShortWait() {
			return answer, browser.ErrStale
		}
	}
	w.Tabs.Memory = answer.Memory
	return answer, failureOf(answer)
}

func failureOf(answer inpage.Answer) error {
	failure := &plan.Failure{Cause: answer.Cause, Message: answer.Message, Observed: answer.Observed, Details: answer.Details, Hint: answer.Hint}
	if answer.Cause == plan.CauseBlocked {
		failure = fault.Blocked(answer.Message)
	}
	if answer.Expected != nil {
		failure.Expected = *answer.Expected
	}
	switch answer.Outcome {
	case "pass":
		return nil
	case "wait":
		return fault.Temporary{Failure: failure}
	}
	return failure
}

func (w *Waiter) askOnce(ctx context.Context, question inpage.Question) (answer inpage.Answer, err error) {
	p := w.page()
	main, err := p.Main(ctx)
	if err != nil {
		return answer, err
	}
	w.describeWorld(&question.World)
	look, err := lookIn(ctx, p, main, question)
	if err != nil {
		return answer, err
	}
	if look.Answer != nil {
		return *look.Answer, nil
	}
	children, err := p.Children(ctx)
	if err != nil {
		return answer, err
	}
	found, err := gather(ctx, p, children, main, look)
	if err == nil {
		err = p.Call(ctx, main, "decide", page.Args{"question": question, "found": found}, &answer)
	}
	return answer, err
}

// lookIn looks at one frame, and first gives it any add-on that the question needs there.
func lookIn(ctx context.Context, p *page.Page, frame browser.Frame, question any) (look inpage.Look, err error) {
	if err = p.Call(ctx, frame, "look", question, &look); err != nil || look.Needs == "" {
		return look, err
	}
	source, err := inpage.AddOn(look.Needs)
	if err == nil {
		err = p.Call(ctx, frame, "load", source, nil)
	}
	if look = (inpage.Look{}); err == nil {
		err = p.Call(ctx, frame, "look", question, &look)
	}
	if err == nil && look.Needs != "" {
		err = browser.ErrStale
	}
	return look, err
}

// gather returns what a frame found, followed by the findings of the frames in it. One that is between two documents is
// skipped.
func gather(ctx context.Context, p *page.Page, children map[page.Holder]browser.Frame, frame browser.Frame, look inpage.Look) ([]json.RawMessage, error) {
	found := []json.RawMessage{look.Found}
	for _, inner := range look.Inner {
		child, known := children[page.Holder{Frame: frame, Ref: inner.Ref}]
		if !known {
			continue
		}
		innerLook, err := lookIn(ctx, p, child, inner.Question)
		if errors.Is(err, browser.ErrStale) {
			continue
		} else if err != nil {
			return nil, err
		}
		more, err := gather(ctx, p, children, child, innerLook)
		if err != nil {
			return nil, err
		}
		found = append(found, more...)
	}
	return found, nil
}

func (w *Waiter) describeWorld(world *inpage.World) {
	p, activity := w.page(), w.Tabs.Activity()
	now := time.Now()
	world.WaitedMS, world.LimitMS = w.Elapsed().Milliseconds(), w.Limit.Milliseconds()
	world.SinceActionMS, world.ByInput = now.Sub(p.ActedAt).Milliseconds(), p.AfterInput
	world.Memory, world.Blind, world.Alerts = w.Tabs.Memory, w.Tabs.Blind, w.Tabs.Dialogs.Alerts()
	if dialog := w.Tabs.Dialogs.Latest(); dialog != nil {
		world.Dialog = &dialog.Message
	}
	world.Traffic = &inpage.Traffic{
		Status: activity.Status, LoadError: activity.LoadError, IdleMS: now.Sub(activity.LastTraffic).Milliseconds(),
		Pending: requestsAt(now, activity.Pending), Failed: requestsAt(now, activity.Failed), Console: append([]string{}, activity.Console...),
	}
}

var requestKinds = map[browser.RequestKind]string{
	browser.OtherRequest: "other", browser.DocumentRequest: "document", browser.ScriptRequest: "script", browser.DataRequest: "data",
}

func requestsAt(now time.Time, requests []browser.Request) []inpage.Request {
	all := make([]inpage.Request, len(requests))
	for i, r := range requests {
		all[i] = inpage.Request{Kind: requestKinds[r.Kind], Method: r.Method, URL: r.URL, AgeMS: now.Sub(r.Started).Milliseconds(), Status: r.Status}
	}
	return all
}

package input

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// stretch caps an action that keeps making progress, such as scrolling an endless feed, at this many timeouts.
const stretch = 6

// A follower carries out the engine's orders for one action. inpage/src/acting/orders.ts describes them.
type follower struct {
	*Actor
	action inpage.Action
	needs  map[inpage.Slot]*locating.Need
	began  time.Time

	notes json.RawMessage
	reply any
	// answered is the error from the last question. The engine gets only its cause and message, so the full error is
	// kept here for when the engine reports it back.
	answered error
	// final is true after what may be the action's last input. If the page then goes away, the action succeeded.
	final bool
	// begun is true once any input has been sent.
	begun   bool
	learned inpage.Learned
}

func (in *Actor) follow(action inpage.Action, subject *locating.Need) *follower {
	return &follower{Actor: in, action: action, needs: map[inpage.Slot]*locating.Need{inpage.SubjectSlot: subject}, began: time.Now()}
}

// attempt obeys orders until the action is done, has failed, or must wait. Called again, it goes on from there.
func (f *follower) attempt(ctx context.Context) error {
	for {
		var order inpage.Order
		err := f.page().CallMain(ctx, "act", page.Args{"action": f.action, "notes": f.notes, "reply": f.reply}, &order)
		if err == nil {
			f.notes = order.Notes
			f.learn(order.Learned)
			if order.Do == "done" || order.Do == "wait" || order.Do == "fail" {
				f.reply, f.final = nil, false
				return f.outcome(order)
			}
			f.reply, err = f.obey(ctx, order)
			if errors.Is(err, browser.ErrStale) && !f.final {
				f.reply, f.answered, err = nil, err, nil
			}
		}
		if err = cmp.Or(err, f.page().CheckNotNavigating()); err == nil {
			continue
		}
		if f.final && (fault.IsTemporary(err) || errors.Is(err, browser.ErrClosed)) {
			return nil
		}
		return err
	}
}

func (f *follower) outcome(order inpage.Order) error {
	if order.Do == "done" {
		return nil
	}
	if order.Progress && time.Since(f.began) < stretch*f.Limit {
		f.Restart()
	}
	failure := &plan.Failure{Cause: cmp.Or(order.Cause, plan.CauseApp), Message: order.Message, Candidates: order.Candidates}
	if order.Relayed && f.answered != nil {
		if order.Do == "wait" {
			return f.answered
		}
		failure = fault.From(f.answered)
	}
	if order.Do == "wait" {
		return fault.Temporary{Failure: failure}
	}
	return failure
}

func (f *follower) learn(learned inpage.Learned) {
	if learned == f.learned {
		return
	}
	if f.learned = learned; learned.Secret {
		f.Password = f.Value != ""
		f.Vars.AddPassword(f.Value)
	}
	if learned.Option != "" && f.Recording {
		f.Option = f.Find.Templater(plan.Target{Name: f.Value})(learned.Option)
	}
	if learned.Remark != "" {
		f.Note("%s", learned.Remark)
	}
}

var mouseActions = map[string]browser.MouseAction{"move": browser.Move, "down": browser.Down, "up": browser.Up}

func (f *follower) obey(ctx context.Context, order inpage.Order) (reply any, err error) {
	p := f.page()
	switch {
	case order.Do == "ask":
		return f.answer(ctx, order.Question)
	case order.Do == "pause":
		return nil, page.Pause(ctx, time.Duration(order.MS)*time.Millisecond)
	case order.Do != "call" || order.Input:
		f.final, f.begun = order.Final, true
		p.MarkAction(true)
	}
	switch order.Do {
	case "mouse":
		events := make([]browser.Mouse, len(order.Events))
		for i, e := range order.Events {
			events[i] = browser.Mouse{Action: mouseActions[e.Type], X: e.X, Y: e.Y, Right: e.Right, Clicks: e.Clicks}
		}
		return nil, p.Mouse(ctx, events...)
	case "keys":
		chords := make([]string, len(order.Keys))
		for i, keys := range order.Keys {
			chords[i] = strings.Join(keys, "+")
		}
		return nil, p.Keys(ctx, chords...)
	case "insert":
		return nil, p.Do(ctx, func(ctx context.Context) error { return p.Tab.Insert(ctx, order.Text) })
	case "call", "files":
		return f.obeyInFrame(ctx, order)
	}
	return nil, fmt.Errorf("the page script gave the unknown order %q", order.Do)
}

func (f *follower) obeyInFrame(ctx context.Context, order inpage.Order) (reply json.RawMessage, err error) {
	p := f.page()
	frame, err := p.FrameAt(ctx, order.Frames)
	if err != nil {
		// The frame went away before the input was sent, so that must not count as the input's effect.
		f.final = f.final && !order.Final
		return nil, err
	}
	if order.Do == "files" {
		return nil, p.Do(ctx, func(ctx context.Context) error {
			return frame.SetFiles(ctx, order.Ref, UploadPaths(f.ExpandedValue(), f.File))
		})
	}
	err = p.Call(ctx, frame, order.Name, order.Argument, &reply)
	return reply, err
}

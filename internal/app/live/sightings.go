package live

import (
	"context"
	"encoding/json"
	"net/url"
	"time"

	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/page"
)

// see handles one thing that the person did: an input, a navigation or the answer to a dialog.
func (r *Recording) see(ctx context.Context, sighting browser.Sighting) {
	var deed inpage.Deed
	if sighting.Message != "" && json.Unmarshal([]byte(sighting.Message), &deed) != nil {
		return
	}
	if deed.Verb == inpage.Traversed {
		r.traversing = true
		return
	}
	r.numberTab(sighting)
	r.session.page.Follow(sighting.Tab)
	if r.now.Tab, r.actedAt = sighting.Tab, time.Now(); deed.Verb != plan.Verify && !deed.Doubtful {
		r.now.Offers, r.stale = nil, true
	}
	switch {
	case sighting.Dialog != nil:
		r.answered(*sighting.Dialog, sighting.Answer)
	case sighting.Move != 0:
		r.moved(sighting.Move, sighting.URL)
	default:
		r.did(ctx, sighting.Frame, deed)
	}
}

// numberTab gives a tab that is seen for the first time the number that it will have in a replay.
func (r *Recording) numberTab(sighting browser.Sighting) {
	switch {
	case r.tabs[sighting.Tab] != 0:
	case sighting.Detached:
		// No step can open an empty tab. So if the person opens one, its steps are recorded as part of the tab that was
		// in use.
		r.tabs[sighting.Tab] = r.tabs[r.now.Tab]
	default:
		last := 0
		for _, number := range r.tabs {
			last = max(last, number)
		}
		r.tabs[sighting.Tab] = last + 1
	}
}

func (r *Recording) did(ctx context.Context, frame browser.Frame, deed inpage.Deed) {
	e := entry{Deed: deed, tab: r.tabs[r.now.Tab]}
	earlier := r.find(deed.ID)
	if earlier != nil {
		e.action = earlier.action
		e.action.Value = plan.Escape(deed.Value)
	} else {
		e.action = r.session.page.ActionOf(ctx, frame, deed)
	}
	if target := e.action.Target; target != nil && target.Selector != "" && deed.Verb != plan.Press && !deed.Doubtful && (earlier == nil || earlier.Doubtful) {
		r.note("No words tell that element from the others, so its step has a selector.")
	}
	if deed.Verb == plan.Upload {
		e.action.Value = r.keepFiles(deed.Files)
		e.Files = nil
	}
	r.add(e)
	if deed.Verb == plan.Verify && r.now.Pointing {
		r.point(ctx, false)
	}
}

func (r *Recording) answered(dialog browser.Dialog, answer browser.Answer) {
	if dialog.Type == "beforeunload" {
		return
	}
	r.confirmLast()
	action := plan.Action{Verb: plan.Dismiss}
	switch {
	case dialog.Type == "alert":
		// A run closes an alert by itself.
		r.offerBaseline.alert = dialog.Message
		return
	case answer.Accept && dialog.Type == "prompt":
		action = plan.Action{Verb: plan.Accept, Value: plan.Escape(answer.Text)}
	case answer.Accept:
		action.Verb = plan.Accept
	}
	r.add(entry{action: action, tab: r.tabs[r.now.Tab]})
}

var travels = map[browser.Travel]plan.Verb{browser.TypedAddress: plan.Open, browser.Reloaded: plan.Reload, browser.WentBack: plan.Back, browser.WentForward: plan.Forward}

func (r *Recording) moved(move browser.Travel, to string) {
	action, byPage := plan.Action{Verb: travels[move]}, r.traversing
	if r.traversing = false; byPage && (move == browser.WentBack || move == browser.WentForward) {
		return
	}
	if move == browser.TypedAddress {
		address, err := url.Parse(to)
		if err != nil || !page.IsWebURL(to) {
			return
		}
		r.session.draft.LiftCredentials(address)
		action.Value = plan.Escape(address.String())
		if app, err := url.Parse(r.session.draft.URL); err == nil && app.Scheme == address.Scheme && app.Host == address.Host {
			action.Value = plan.Escape(draft.PathOf(address))
		}
	}
	r.add(entry{action: action, tab: r.tabs[r.now.Tab]})
}

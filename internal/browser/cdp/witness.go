package cdp

import (
	"context"
	"slices"
	"strings"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/darn/darn/internal/browser"
)

// binding is the function through which the page script reports what a person does. Only darn's isolated world has it.
const binding = "darnHears"

// watching is the state of a session in which a person's actions are being recorded.
type watching struct {
	browser.Watcher
	scripts map[*host]page.ScriptIdentifier
	trails  map[*tab]*trail
	// opening counts the tabs that pages have asked for, and that have not come yet.
	opening int
}

// trail follows a tab's navigations, to tell those that a person made in the browser's toolbar from those that the page
// made.
type trail struct {
	// detached is true for a tab that the person opened, rather than a page.
	detached bool
	address  string
	// ahead are the addresses that Forward leads to, the nearest last.
	ahead []string
	// asked is where the page wants to go, and started the navigation under way.
	asked   string
	started navigationEvent
	dialog  browser.Dialog
	// fresh is true until a popup has its first page.
	fresh bool
}

// witnessHandlers run before the others, and only in a session that is being watched.
var witnessHandlers = map[string]handler{
	"Runtime.bindingCalled":         on((*host).onHeard),
	"Page.windowOpen":               func(h *host, _ []byte) { h.tab.session.witness.opening++ },
	"Page.frameRequestedNavigation": on((*host).onTrailAsked),
	"Page.frameStartedNavigating":   on((*host).onTrailStarted),
	"Page.navigatedWithinDocument":  on(func(h *host, e *navigationEvent) { h.arrive(e.Frame, e.URL) }),
	"Page.frameNavigated":           on((*host).onTrailNavigated),
	"Page.javascriptDialogOpening":  on((*host).onDialogShown),
	"Page.javascriptDialogClosed":   on((*host).onDialogAnswered),
}

var _ browser.Witness = (*session)(nil)

// Watch implements browser.Witness.
func (s *session) Watch(ctx context.Context, watcher browser.Watcher) (func(), error) {
	w := &watching{Watcher: watcher, scripts: map[*host]page.ScriptIdentifier{}, trails: map[*tab]*trail{}}
	var replies []*reply
	s.client.mu.Lock()
	s.witness = w
	for _, t := range s.tabs {
		w.trails[t] = &trail{address: t.main.document.url}
		for _, h := range t.hosts {
			replies = append(replies, h.watch()...)
		}
	}
	s.client.mu.Unlock()
	stop := func() {
		s.client.mu.Lock()
		defer s.client.mu.Unlock()
		s.witness = nil
		for h, script := range w.scripts {
			send(h, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams{Identifier: script})
			for _, each := range h.worlds {
				send(h, runtime.Evaluate, runtime.EvaluateParams{Expression: "darn.witness({on: false})", UniqueContextID: each.unique})
			}
		}
	}
	if err := waitAll(ctx, replies); err != nil {
		stop()
		return nil, err
	}
	return stop, nil
}

// watch has a host's documents listen, if its session is being watched. It needs the lock.
func (h *host) watch() []*reply {
	w := h.tab.session.witness
	if w == nil {
		return nil
	}
	if w.trails[h.tab] == nil {
		w.trails[h.tab] = &trail{detached: w.opening == 0, fresh: w.opening > 0}
		w.opening = max(w.opening-1, 0)
	}
	bound := send(h, runtime.AddBinding, runtime.AddBindingParams{Name: binding, ExecutionContextName: worldName})
	sendThen(h, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: installScript() + "; darn.witness({on: true})", WorldName: worldName, RunImmediately: new(true),
	}, func(r *reply) {
		var added page.AddScriptToEvaluateOnNewDocumentResult
		if r.decode(&added) == nil {
			w.scripts[h] = added.Identifier
		}
	})
	// Commands are answered in order, so this one's reply says that the script has run.
	return []*reply{bound, send(h, runtime.Enable, proto.Empty{})}
}

func (h *host) trail() *trail { return h.tab.session.witness.trails[h.tab] }

func (h *host) see(sighting browser.Sighting) {
	sighting.Tab, sighting.Detached = h.tab, h.trail().detached
	h.tab.session.witness.See(sighting)
}

func (h *host) onHeard(e *struct {
	Name    string                     `json:"name"`
	Payload string                     `json:"payload"`
	World   runtime.ExecutionContextID `json:"executionContextId"`
}) {
	for id, w := range h.worlds {
		if f := h.tab.frames[id]; e.Name == binding && w.id == e.World && f != nil {
			h.see(browser.Sighting{Frame: f, Message: e.Payload})
		}
	}
}

func (h *host) onTrailAsked(e *navigationEvent) {
	if e.Frame == h.tab.main.id && e.Disposition == "currentTab" {
		h.trail().asked = e.URL
	}
}

func (h *host) onTrailStarted(e *navigationEvent) {
	if e.Frame == h.tab.main.id {
		h.trail().started = *e
	}
}

func (h *host) onTrailNavigated(e *struct {
	Frame struct {
		ID       proto.FrameID `json:"id"`
		URL      string        `json:"url"`
		Fragment string        `json:"urlFragment"`
	} `json:"frame"`
}) {
	h.arrive(e.Frame.ID, e.Frame.URL+e.Frame.Fragment)
}

// arrive reports a navigation that the page did not ask for: Back, Forward, Reload or a typed address. It decides when
// the new page arrives, since the page's request and the navigation's start may be reported in either order.
func (h *host) arrive(id proto.FrameID, address string) {
	if id != h.tab.main.id {
		return
	}
	t := h.trail()
	var move browser.Travel
	switch kind := t.started.Type; {
	case strings.HasPrefix(kind, "history") && len(t.ahead) > 0 && t.ahead[len(t.ahead)-1] == address:
		move, t.ahead = browser.WentForward, t.ahead[:len(t.ahead)-1]
	case strings.HasPrefix(kind, "history"):
		move, t.ahead = browser.WentBack, append(t.ahead, t.address)
	case kind == "":
	case t.fresh || t.asked != "" && samePath(t.asked, t.started.URL):
		t.ahead = nil
	case strings.HasPrefix(kind, "reload"):
		move = browser.Reloaded
	default:
		move, t.ahead = browser.TypedAddress, nil
	}
	if move != 0 {
		h.see(browser.Sighting{Move: move, URL: t.started.URL})
	}
	if t.started.Type != "" {
		t.asked = ""
	}
	t.address, t.started, t.fresh = address, navigationEvent{}, t.fresh && address == "about:blank"
}

func samePath(a, b string) bool {
	parts := func(address string) []string {
		return strings.FieldsFunc(address, func(r rune) bool { return r == '?' || r == '#' })
	}
	p, q := parts(a), parts(b)
	return slices.Equal(p[:min(len(p), 1)], q[:min(len(q), 1)])
}

func (h *host) onDialogShown(e *page.EventJavascriptDialogOpening) {
	h.trail().dialog = browser.Dialog{Type: string(e.Type), Message: e.Message, Default: e.DefaultPrompt}
}

func (h *host) onDialogAnswered(e *struct {
	Accepted bool   `json:"result"`
	Text     string `json:"userInput"`
}) {
	if h.trail().dialog.Type == "beforeunload" && !e.Accepted {
		h.tab.main.stayPut()
		h.tab.main.finish()
	}
	h.see(browser.Sighting{Dialog: new(h.trail().dialog), Answer: browser.Answer{Accept: e.Accepted, Text: e.Text}})
}

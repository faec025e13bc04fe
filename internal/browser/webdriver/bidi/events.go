package bidi

import (
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
)

// event has the fields that are read from any of the events.
type event struct {
	Context, Parent, UserContext string
	Navigation, URL              string

	Type, Message, DefaultValue string

	SuggestedFilename, Status, Filepath string

	Level, Text string
	Source      struct{ Context string }

	IsBlocked     bool
	RedirectCount int
	ErrorText     string
	Request       struct {
		ID                         string `json:"request"`
		URL, Method                string
		Destination, InitiatorType string
		Headers                    []header
	}
	Response struct {
		Status   int
		MimeType string
	}
}

// handle applies an event to the session's tabs and frames. It runs on the reading goroutine, and must not block.
func (s *session) handle(method string, params []byte) {
	var e event
	if json.Unmarshal(params, &e) != nil {
		return
	}
	module, name, _ := strings.Cut(method, ".")
	if e.IsBlocked {
		s.route(name, &e)
	}
	switch name {
	case "contextCreated":
		s.onCreated(&e)
		return
	case "downloadWillBegin", "downloadEnd":
		s.onDownload(&e)
	}
	t := s.tabOf(cmp.Or(e.Context, e.Source.Context))
	switch {
	case t == nil:
	case module == "network":
		t.onNetwork(name, &e)
	case name == "entryAdded":
		t.Log(e.Level, e.Text)
	case name == "userPromptOpened":
		go t.answer(&e)
	case name == "contextDestroyed" && e.Context == t.id:
		s.removeTab(t)
	case name == "contextDestroyed":
		t.Detach(e.Context)
	case module == "browsingContext":
		t.onNavigation(name, &e)
	}
}

func (s *session) onCreated(e *event) {
	if e.Parent == "" {
		if e.UserContext == s.id {
			s.addTab(e.Context)
		}
	} else if t := s.tabOf(e.Parent); t != nil {
		parent, _ := t.Frame(e.Parent).(*frame)
		t.Attach(e.Parent, e.Context, &frame{tab: t, id: e.Context, parent: parent})
	}
}

// tabOf returns the tab that has a frame, or nil.
func (s *session) tabOf(id string) *tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := slices.IndexFunc(s.tabs, func(t *tab) bool { return t.Frame(id) != nil }); at >= 0 {
		return s.tabs[at]
	}
	return nil
}

func (t *tab) onNavigation(name string, e *event) {
	f, ok := t.Frame(e.Context).(*frame)
	if !ok {
		return
	}
	switch name {
	case "navigationStarted":
		// The browser's own pages, blank or for errors, do not all report their end.
		if f.navigation = e.Navigation; strings.HasPrefix(e.URL, "http") && f.requested != e.Navigation {
			t.Begin(e.Context, e.URL)
		}
	case "navigationCommitted", "domContentLoaded", "load":
		if name == "navigationCommitted" {
			t.mute.Store(false)
		}
		// Older browsers tell of no commit.
		if e.Navigation == f.navigation {
			t.Commit(e.Context)
			t.MovedWithin(e.Context)
		}
	case "downloadWillBegin":
		t.Drop(e.Context)
	case "navigationFailed", "navigationAborted":
		// Once there is a request, its own end says more, and may come later.
		if e.Navigation == f.navigation && (f.requested != e.Navigation || t.Answered(e.Context)) {
			t.Drop(e.Context)
		}
	case "fragmentNavigated", "historyUpdated":
		if f.navigation != "" && f.requested != f.navigation && (e.Navigation == f.navigation || name == "historyUpdated" && t.travelling.Load()) {
			t.Drop(e.Context)
		}
		t.MovedWithin(e.Context)
	}
}

// requestKinds goes by a request's destination. It leaves out media, workers and manifests.
var requestKinds = map[string]browser.RequestKind{
	"script": browser.ScriptRequest, "style": browser.ScriptRequest, "": browser.DataRequest,
	"image": browser.OtherRequest, "font": browser.OtherRequest,
}

func (t *tab) onNetwork(name string, e *event) {
	// A redirect keeps the id, and its events may overlap with those of the hop before.
	id := struct {
		id  string
		hop int
	}{e.Request.ID, e.RedirectCount}
	switch name {
	case "beforeRequestSent":
		kind, wanted := requestKinds[e.Request.Destination]
		if f, ok := t.Frame(e.Context).(*frame); ok && e.Navigation != "" && slices.Contains([]string{"document", "iframe", "frame", ""}, e.Request.Destination) && e.Request.InitiatorType != "fetch" && e.Request.InitiatorType != "xmlhttprequest" {
			kind, wanted = browser.DocumentRequest, true
			f.navigation, f.requested = e.Navigation, e.Navigation
		}
		if wanted && e.Request.InitiatorType != "beacon" && e.Request.InitiatorType != "ping" {
			t.Request(id, e.Context, kind, e.Request.Method, e.Request.URL)
		}
	case "responseStarted":
		t.Response(id, e.Response.Status, e.Response.MimeType)
	case "responseCompleted":
		t.Response(id, e.Response.Status, e.Response.MimeType)
		t.End(id, "")
	case "fetchError":
		t.End(id, cmp.Or(e.ErrorText, "failed"))
	}
}

func (s *session) onDownload(e *event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e.Status == "" {
		s.downloading[e.URL] = browser.Download{Name: e.SuggestedFilename, Began: time.Now()}
	} else if e.Status == "complete" && e.Filepath != "" {
		download := s.downloading[e.URL]
		download.Name, download.Path = cmp.Or(download.Name, filepath.Base(e.Filepath)), e.Filepath
		s.downloads = append(s.downloads, download)
	}
}

func (t *tab) answer(e *event) {
	answer := t.session.options.Answer(browser.Dialog{Type: e.Type, Message: e.Message, Default: e.DefaultValue})
	if e.Type == "beforeunload" && !answer.Accept {
		t.Drop(e.Context)
	}
	params := object{"context": e.Context, "accept": answer.Accept}
	if e.Type == "prompt" {
		params["userText"] = answer.Text
	}
	t.session.sendAndForget("browsingContext.handleUserPrompt", params)
}

// sendAndForget sends a command and ignores its error. It is for commands that fail only if their request or dialog has
// gone.
func (s *session) sendAndForget(method string, params object) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	_ = s.browser.call(ctx, method, params, nil)
}

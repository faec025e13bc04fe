package playwright

import (
	"fmt"
	"slices"
	"time"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/track"
)

// requestKinds leaves out sockets, streams, media and beacons.
var requestKinds = map[string]browser.RequestKind{
	"document": browser.DocumentRequest,
	"script":   browser.ScriptRequest, "stylesheet": browser.ScriptRequest,
	"fetch": browser.DataRequest, "xhr": browser.DataRequest,
	"image": browser.OtherRequest, "font": browser.OtherRequest,
}

// listen keeps the session's tabs up to date. The handlers run on the library's reading goroutine, and must not block.
func (s *session) listen() {
	c := s.context
	c.OnPage(s.addTab)
	c.OnClose(func(pw.BrowserContext) { s.end(fmt.Errorf("%w: its process ended", browser.ErrCrashed)) })
	c.OnDialog(func(dialog pw.Dialog) { go s.answer(dialog) })
	// Playwright sends only the events that have a listener. A new page's listeners would be added too late for its
	// first requests, so subscribe here with empty ones.
	c.OnRequest(func(pw.Request) {})
	c.OnRequestFinished(func(pw.Request) {})
	c.OnRequestFailed(func(pw.Request) {})
	c.OnConsole(func(pw.ConsoleMessage) {})
	c.OnResponse(func(response pw.Response) {
		if response.Request().IsNavigationRequest() {
			s.landing = response
		}
	})
}

func (s *session) addTab(page pw.Page) {
	t := &tab{page: page}
	main := page.MainFrame()
	t.Tab = track.New(main, &frame{tab: t, frame: main})
	if s.landing != nil && s.landing.URL() == page.URL() {
		t.Landed(main, s.landing.Status())
	}
	for _, f := range page.Frames() {
		t.attach(f)
	}
	t.listen()
	page.OnDownload(func(download pw.Download) {
		t.Drop(main)
		go s.save(download, time.Now())
	})
	page.OnClose(func(pw.Page) {
		s.mu.Lock()
		defer s.mu.Unlock()
		t.Fail(browser.ErrClosed)
		s.tabs = slices.DeleteFunc(s.tabs, func(other *tab) bool { return other == t })
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tabs = append(s.tabs, t)
	if emulation := s.emulation; emulation != s.options.Emulation() {
		go func() { _ = emulateIn(page, emulation) }() // It fails only with its page.
	}
}

func (t *tab) attach(f pw.Frame) {
	if parent, ok := t.Frame(f.ParentFrame()).(*frame); ok {
		t.Attach(parent.frame, f, &frame{tab: t, frame: f, parent: parent})
	}
}

func (t *tab) listen() {
	page := t.page
	page.OnFrameAttached(t.attach)
	page.OnFrameDetached(func(f pw.Frame) { t.Detach(f) })
	page.OnFrameNavigated(func(f pw.Frame) {
		// The same event tells of a move within the document.
		if t.Answered(f) {
			t.Commit(f)
		}
		t.MovedWithin(f)
	})
	page.OnCrash(func(pw.Page) { t.Fail(fmt.Errorf("%w: the tab's process ended", browser.ErrCrashed)) })
	page.OnPageError(func(err error) { t.Log("error", err.Error()) })
	page.OnConsole(func(message pw.ConsoleMessage) { t.Log(message.Type(), message.Text()) })
	page.OnRequest(func(request pw.Request) {
		if kind, wanted := requestKinds[request.ResourceType()]; wanted {
			t.Request(request, request.Frame(), kind, request.Method(), request.URL())
		}
	})
	page.OnResponse(func(response pw.Response) {
		t.Response(response.Request(), response.Status(), response.Headers()["content-type"])
	})
	page.OnRequestFinished(func(request pw.Request) { t.End(request, "") })
	page.OnRequestFailed(func(request pw.Request) { t.End(request, fmt.Sprint(request.Failure())) })
}

// answer closes a dialog, which fails only if it has gone with its page.
func (s *session) answer(dialog pw.Dialog) {
	answer := s.options.Answer(browser.Dialog{Type: dialog.Type(), Message: dialog.Message(), Default: dialog.DefaultValue()})
	if answer.Accept {
		_ = dialog.Accept(answer.Text)
	} else {
		_ = dialog.Dismiss()
	}
}

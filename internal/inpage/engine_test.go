package inpage_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/inpage"
)

// engine is the page script in a real browser, with no runner around it.
type engine struct {
	tab  browser.Tab
	site string
}

// startEngine starts a browser, and a server that gives back the pages which show puts on it. Any other address is a 404.
func startEngine(t *testing.T) *engine {
	t.Helper()
	var pages sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if r.Method == http.MethodPut {
			page, _ := io.ReadAll(r.Body)
			pages.Store(r.URL.Path, string(page))
		} else if page, ok := pages.Load(r.URL.Path); ok {
			_, _ = io.WriteString(w, "<!doctype html>"+page.(string))
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	driver := cdp.New(cdp.Config{})
	t.Cleanup(func() { _ = driver.Close() })
	session, err := driver.NewSession(t.Context(), browser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	tabs, err := session.Tabs(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return &engine{tab: tabs[0], site: server.URL}
}

// show opens a page at an address such as /cart?x=1.
func (e *engine) show(t *testing.T, address, page string) {
	t.Helper()
	parsed, err := url.Parse(e.site + address)
	if err != nil {
		t.Fatal(err)
	}
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPut, e.site+parsed.Path, strings.NewReader(page))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	for _, to := range []string{"about:blank", e.site + address} {
		if err := e.tab.Navigate(t.Context(), to); err != nil {
			t.Fatal(err)
		}
	}
	for where := (inpage.Where{}); where.Ready != "complete"; {
		e.call(t, "changed", nil, nil)
		e.call(t, "where", nil, &where)
	}
}

func (e *engine) call(t *testing.T, function string, argument, result any) {
	t.Helper()
	frames, err := e.tab.Frames(t.Context())
	if err == nil {
		err = frames[0].Call(t.Context(), function, argument, result)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// ask puts a question as if the step's time were up, so that nothing is waited for.
func (e *engine) ask(t *testing.T, question inpage.Question, memory json.RawMessage) inpage.Answer {
	t.Helper()
	world := &question.World
	world.WaitedMS, world.LimitMS, world.SinceActionMS, world.ByInput, world.Memory = 9000, 9000, 9000, true, memory
	if world.Traffic == nil {
		world.Traffic = traffic(200)
	}
	var look inpage.Look
	e.call(t, "look", question, &look)
	if look.Needs != "" {
		source, err := inpage.AddOn(look.Needs)
		if err != nil {
			t.Fatal(err)
		}
		e.call(t, "load", source, nil)
		e.call(t, "look", question, &look)
	}
	if look.Answer == nil {
		t.Fatal("the top frame did not answer")
	}
	return *look.Answer
}

func traffic(status int) *inpage.Traffic {
	return &inpage.Traffic{Status: status, IdleMS: 9000, Pending: []inpage.Request{}, Failed: []inpage.Request{}, Console: []string{}}
}

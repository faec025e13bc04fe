package proxy

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"testing"

	"github.com/darn/darn/internal/browser/browsertest"
	"github.com/darn/darn/internal/llm/llmtest"
	"github.com/darn/darn/internal/project/source"
)

// remote is a bare WebDriver client of one session.
type remote struct {
	t      *testing.T
	server *Server
	path   string
}

func (r remote) do(method, path string, body, value any) error {
	address, _ := url.Parse(r.server.URL() + "/wd/hub")
	var data []byte
	if body != nil {
		data, _ = json.Marshal(body)
	}
	return r.server.send(r.t.Context(), address, method, r.path+path, nil, data).decode(value)
}

func connect(t *testing.T, server *Server) remote {
	t.Helper()
	options := map[string]any{"binary": browsertest.Chromium(), "args": []string{"--headless=new", "--no-sandbox", "--disable-dev-shm-usage"}}
	var opened struct{ SessionID string }
	capabilities := map[string]any{"capabilities": map[string]any{"alwaysMatch": map[string]any{"goog:chromeOptions": options}}}
	if err := (remote{t, server, ""}).do(http.MethodPost, "/session", capabilities, &opened); err != nil {
		t.Fatal(err)
	}
	return remote{t, server, "/session/" + opened.SessionID}
}

// read opens a page, and returns the text of what a selector finds there, or the error's code.
func (r remote) read(html, css string) (text string) {
	r.t.Helper()
	var found reference
	err := r.do(http.MethodPost, "/url", map[string]string{"url": "data:text/html,<!doctype html>" + url.PathEscape(html)}, nil)
	if err == nil {
		err = r.do(http.MethodPost, "/element", Locator{source.ByCSS, css}, &found)
	}
	if err == nil {
		err = r.do(http.MethodGet, "/element/"+found.id()+"/text", nil, &text)
	}
	if fault, ok := errors.AsType[*driverError](err); ok {
		return fault.Code
	}
	return text
}

func TestStandingProxyLearnsAsItGoes(t *testing.T) {
	model := llmtest.Script(map[string]any{"reason": "in its place", "candidate": 1}, errors.New("out of tokens"))
	warnings := make(chan string, 10)
	server := start(t, Config{StoreDir: t.TempDir(), Continuous: true, Chooser: ModelChooser(model), Warn: func(message string) { warnings <- message }})
	cases := []struct{ name, css, before, after, want string }{
		{"the expected value does not choose", "#sum",
			"<p>Total: <b id=sum>$30</b><p>Budget: <b id=cap>$50</b>", "<p>Total: <b id=total>$40</b><p>Budget: <b id=cap>$30</b>", "$40"},
		{"a neighbour does not stand in", "#due", "<p>Due: <b id=due>$5</b><p>Paid: <b id=paid>$5</b>", "<p>Paid: <b id=paid>$5</b>", "no such element"},
		{"no model is offered an opposite", "#keep", "<button id=keep>Save</button>", "<button>Delete</button>", "no such element"},
		{"a model settles a new name", "#b1", "<button id=b1>Zorble</button>", "<button>Quux</button>", "Quux"},
		{"a failed model heals nothing", "#b2", "<button id=b2>Frobnicate</button>", "<button>Wibble</button>", "no such element"},
	}
	first := connect(t, server)
	for _, c := range cases {
		first.read(c.before, c.css)
	}
	if err := first.do(http.MethodDelete, "", nil, nil); err != nil {
		t.Fatal(err)
	}
	if records, err := readStore(server.ledger.path()); len(records) != len(cases) {
		t.Errorf("%d records were saved with the session, %v", len(records), err)
	}
	second := connect(t, server)
	for _, c := range cases {
		if got := second.read(c.after, c.css); got != c.want {
			t.Errorf("%s: read %q, want %q; refusals: %+v", c.name, got, c.want, server.Refusals())
		}
	}
	if len(model.Requests()) != 2 || len(warnings) != 1 {
		t.Errorf("%d questions to the model, and %d warnings", len(model.Requests()), len(warnings))
	}
}

package cdp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
)

// The tests bring a page script of their own, which can evaluate anything.
const (
	testScript = `var darn = { refs: [], roots: [], early: !document.querySelector("script"),
		adopt: e => darn.refs.push(e), element: ref => darn.refs[ref - 1],
		reveal: root => { darn.roots.push(root) }, eval: source => (0, eval)(source), echo: value => value };`
	testProbe = `window.probed = (window.probed ?? 0) + 1`
)

// The shell keeps cross-site frames in the page's process, and full Chromium does not.
var (
	shell = New(Config{Path: "chromium-headless-shell"})
	full  = New(Config{Path: "chromium"})
)

func TestMain(m *testing.M) {
	inpage.Script, inpage.Probe = testScript, testProbe
	if address := os.Getenv(ownerVariable); address != "" {
		ownBrowser(address)
	}
	code := m.Run()
	_ = errors.Join(shell.Close(), full.Close())
	os.Exit(code)
}

func onBoth(t *testing.T, test func(*testing.T, *Driver)) {
	t.Run("shell", func(t *testing.T) { test(t, shell) })
	t.Run("full", func(t *testing.T) { test(t, full) })
}

// site serves HTML or handlers by path. In HTML, OTHER is the same server as another site.
type site map[string]any

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch page := s[r.URL.Path].(type) {
	case string:
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprint(w, "<!doctype html>", strings.ReplaceAll(page, "OTHER", otherSite("http://"+r.Host)))
	case func(http.ResponseWriter, *http.Request):
		page(w, r)
	default:
		http.NotFound(w, r)
	}
}

func otherSite(url string) string {
	return strings.NewReplacer("127.0.0.1", "localhost", "localhost", "127.0.0.1").Replace(url)
}

func serve(t testing.TB, h http.Handler) string {
	server := httptest.NewServer(h)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func silent(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// visit is a session under test.
type visit struct {
	testing.TB
	ctx     context.Context
	session browser.Session
	tab     browser.Tab
	main    browser.Frame
	url     string
}

func begin(t testing.TB, d *Driver, options browser.Options) *visit {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	v := &visit{TB: t, ctx: ctx}
	var err error
	v.session, err = d.NewSession(ctx, options)
	t.Cleanup(cancel)
	v.ok(err)
	t.Cleanup(func() {
		if err := v.session.Close(ctx); err != nil && !t.Failed() {
			t.Errorf("close the session: %v", err)
		}
	})
	v.use(v.tabs(1)[0])
	return v
}

// open visits the root of a site and waits for it to load.
func open(t testing.TB, d *Driver, s site) *visit {
	t.Helper()
	url := serve(t, s)
	v := begin(t, d, browser.Options{})
	v.url = url
	v.load(url)
	return v
}

func (v *visit) use(tab browser.Tab) {
	frames, err := tab.Frames(v.ctx)
	v.ok(err)
	v.tab, v.main = tab, frames[0]
}

func (v *visit) load(url string) {
	v.Helper()
	v.ok(v.tab.Navigate(v.ctx, url))
	v.expect(v.main, `document.readyState`, "complete")
}

func (v *visit) ok(err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

func (v *visit) fails(err, want error) {
	v.Helper()
	if !errors.Is(err, want) {
		v.Fatalf("got error %v, want %v", err, want)
	}
}

func (v *visit) equal(got, want any) {
	v.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		v.Fatalf("got  %v\nwant %v", got, want)
	}
}

func (v *visit) eval(f browser.Frame, source string) any {
	v.Helper()
	var value any
	v.ok(f.Call(v.ctx, "eval", source, &value))
	return value
}

// until polls for a value to print as want.
func (v *visit) until(get func() any, want any) {
	v.Helper()
	for last := "nothing"; ; time.Sleep(5 * time.Millisecond) {
		got := fmt.Sprint(get())
		if got == fmt.Sprint(want) {
			return
		}
		if v.ctx.Err() != nil {
			v.Fatalf("got  %v\nwant %v", last, want)
		}
		last = got
	}
}

func (v *visit) expect(f browser.Frame, source string, want any) {
	v.Helper()
	v.until(func() (value any) {
		if err := f.Call(v.ctx, "eval", source, &value); err != nil {
			if !errors.Is(err, browser.ErrStale) && v.ctx.Err() == nil {
				v.Fatal(err)
			}
			return err
		}
		return value
	}, want)
}

func (v *visit) tabs(n int) (tabs []browser.Tab) {
	v.Helper()
	v.until(func() any {
		var err error
		tabs, err = v.session.Tabs(v.ctx)
		v.ok(err)
		return len(tabs)
	}, n)
	return tabs
}

func (v *visit) frames(n int) (frames []browser.Frame) {
	v.Helper()
	v.until(func() any {
		var err error
		frames, err = v.tab.Frames(v.ctx)
		v.ok(err)
		return len(frames)
	}, n)
	return frames
}

// pending waits until exactly these paths are being fetched.
func (v *visit) pending(paths ...string) {
	v.Helper()
	v.until(func() any {
		var got []string
		for _, r := range v.tab.Activity().Pending {
			got = append(got, strings.TrimPrefix(r.URL, v.url))
		}
		return got
	}, paths)
}

func (v *visit) at(action browser.MouseAction, selector string) browser.Mouse {
	v.Helper()
	e := browser.Mouse{Action: action}
	v.ok(v.main.Call(v.ctx, "eval", fmt.Sprintf(`{ const r = document.querySelector(%q).getBoundingClientRect();
		({X: r.x + r.width / 2, Y: r.y + r.height / 2}) }`, selector), &e))
	return e
}

func (v *visit) click(selector string) {
	v.Helper()
	v.ok(v.tab.Mouse(v.ctx, v.at(browser.Move, selector), v.at(browser.Down, selector), v.at(browser.Up, selector)))
}

// briefly is for calls that are expected never to finish.
func (v *visit) briefly() context.Context {
	ctx, cancel := context.WithTimeout(v.ctx, 300*time.Millisecond)
	v.Cleanup(cancel)
	return ctx
}

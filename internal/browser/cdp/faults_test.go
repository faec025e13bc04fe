package cdp

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/darn/darn/internal/browser"
)

// hang starts a call that the page never answers.
func (v *visit) hang() <-chan error {
	done := make(chan error, 1)
	go func() { done <- v.main.Call(v.ctx, "eval", `new Promise(() => window.hanging = true)`, nil) }()
	v.expect(v.main, `window.hanging`, true)
	return done
}

func TestCrashedTab(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v, bystander := open(t, d, site{"/": ``}), begin(t, d, browser.Options{})
		pending := v.hang()
		send(v.tab.(*tab).host, page.Crash, proto.Empty{})
		v.fails(<-pending, browser.ErrCrashed)
		v.fails(v.tab.Navigate(v.ctx, v.url), browser.ErrCrashed)
		v.fails(v.tab.Press(v.ctx, "a"), browser.ErrCrashed)
		v.equal(v.eval(bystander.main, `1 + 1`), 2)
	})
}

func TestKilledBrowser(t *testing.T) {
	d := New(shell.config)
	t.Cleanup(func() { _ = d.Close() })
	v := open(t, d, site{"/": ``})
	pending := v.hang()
	first := d.current.process
	v.ok(first.cmd.Process.Kill())
	v.fails(<-pending, browser.ErrCrashed)
	_, err := v.session.Tabs(v.ctx)
	v.fails(err, browser.ErrCrashed)

	v = open(t, d, site{"/": `again`})
	v.equal(v.eval(v.main, `document.body.innerText`), "again")
	v.ok(d.Close())
	for _, p := range []*process{first, d.current.process} {
		_, err = os.Stat(p.profile.dir)
		v.fails(err, os.ErrNotExist)
	}
	_, err = d.NewSession(v.ctx, browser.Options{})
	v.fails(err, errDriverClosed)
}

func TestEndlessLoop(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{"/": `<button onclick="console.error('looping'); for (;;);">spin</button>`})
		down, up := v.at(browser.Down, "button"), v.at(browser.Up, "button")
		v.fails(v.tab.Mouse(v.briefly(), down, up), context.DeadlineExceeded)
		v.until(func() any { return v.tab.Activity().Console }, "[looping]")
		v.fails(v.main.Call(v.briefly(), "echo", 1, nil), context.DeadlineExceeded)
		v.ok(v.session.Close(v.ctx))
		v.fails(v.main.Call(v.ctx, "echo", 1, nil), browser.ErrClosed)
	})
}

func TestSilentServer(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{"/": `still here`, "/silent": silent})
		ctx, cancel := context.WithCancel(v.ctx)
		done := make(chan error, 1)
		go func() { done <- v.tab.Navigate(ctx, v.url+"/silent") }()
		v.pending("/silent")
		cancel()
		err := <-done
		v.fails(err, context.Canceled)
		v.fails(err, browser.ErrUnreachable)
		v.expect(v.main, `document.body.innerText`, "still here")
		v.pending()
	})
}

func TestRefusedConnection(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := begin(t, d, browser.Options{})
		server := httptest.NewServer(site{})
		server.Close()
		err := v.tab.Navigate(v.ctx, server.URL)
		v.fails(err, browser.ErrUnreachable)
		v.equal(strings.Contains(err.Error(), "refused"), true)
		a := v.tab.Activity()
		v.equal(a.LoadError, "the connection was refused (net::ERR_CONNECTION_REFUSED)")
		v.equal(fmt.Sprint(a.Status, a.Navigating, len(a.Failed)), "0 false 1")
		v.fails(v.tab.Go(v.ctx, 0), browser.ErrUnreachable)
	})
}

func fakeProgram(t *testing.T, dir, name, script string) string {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBrowserThatDoesNotStart(t *testing.T) {
	v := &visit{TB: t, ctx: t.Context()}
	path := fakeProgram(t, t.TempDir(), "broken", "echo libfoo is missing >&2; exit 3")
	d := New(Config{Path: path})
	_, err := d.NewSession(v.ctx, browser.Options{})
	v.equal(err, path+" did not start: exit status 3\n  libfoo is missing")
	v.ok(d.Close())

	d = New(Config{Path: fakeProgram(t, t.TempDir(), "mute", "sleep 600")})
	_, err = d.NewSession(v.briefly(), browser.Options{})
	v.fails(err, context.DeadlineExceeded)
	v.ok(d.Close())
}

func TestFind(t *testing.T) {
	v, dir := &visit{TB: t}, t.TempDir()
	for _, name := range []string{"chromium", "chromium-headless-shell", "microsoft-edge"} {
		fakeProgram(t, dir, name, "echo a warning; echo Chromium 1.2.3.4 built on Debian")
	}
	t.Setenv("PATH", dir)
	for config, want := range map[*Config]string{
		{}: "chromium-headless-shell", {Headed: true}: "chromium", {Browser: "Edge"}: "microsoft-edge",
		{Path: "chromium", Browser: "edge"}: "chromium",
	} {
		path, err := Find(*config)
		v.ok(err)
		v.equal(path, filepath.Join(dir, want))
	}
	_, err := Find(Config{Browser: "lynx"})
	v.equal(err, `unknown browser "lynx": choose chromium, chrome or edge`)
	_, err = Find(Config{Path: filepath.Join(dir, "none")})
	v.fails(err, os.ErrNotExist)
	version, err := Version(t.Context(), filepath.Join(dir, "chromium"))
	v.ok(err)
	v.equal(version, "Chromium 1.2.3.4")
}

const ownerVariable = "CDP_TEST_OWNER"

// ownBrowser plays a darn that hangs its page, says where its profile is, and waits to be killed.
func ownBrowser(path string) {
	d, ctx := New(Config{Path: path}), context.Background()
	s, err := d.NewSession(ctx, browser.Options{})
	if err != nil {
		panic(err)
	}
	main := s.(*session).tabs[0].main
	go func() { _ = main.Call(ctx, "eval", `console.error("looping"); for (;;);`, nil) }()
	for len(main.tab.Activity().Console) == 0 {
		time.Sleep(5 * time.Millisecond)
	}
	fmt.Println(d.current.process.cmd.Process.Pid, d.current.process.profile.dir)
	time.Sleep(time.Minute)
	os.Exit(1)
}

func TestBrowserThatCrashesOnceAsItStarts(t *testing.T) {
	installed, err := Find(Config{})
	if err != nil {
		t.Fatal(err)
	}
	d := New(Config{Path: fakeProgram(t, t.TempDir(), "shaky", `mkdir "$0.crashed" 2>/dev/null && exit 139; exec '`+installed+`' "$@"`)})
	defer d.Close()
	if _, err := d.NewSession(t.Context(), browser.Options{}); err != nil {
		t.Fatal(err)
	}
}

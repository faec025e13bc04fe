package cdp

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

func echoHeaders(names ...string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, r *http.Request) {
		for _, name := range names {
			_, _ = fmt.Fprint(w, r.Header.Get(name), "|")
		}
	}
}

func TestProfile(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		url := serve(t, site{"/": `<iframe src=OTHER/echo></iframe>`, "/echo": echoHeaders("User-Agent", "Accept-Language")})
		v := begin(t, d, browser.Options{Profile: plan.Profile{Width: 400, Height: 300, Locale: "de-DE", TimeZone: "Asia/Tokyo", UserAgent: "agent"}})
		v.load(url)
		frames := v.frames(2)
		for _, f := range frames {
			v.equal(v.eval(f, `[navigator.language, 1.5.toLocaleString(), new Date(0).getHours(), navigator.userAgent]`), "[de-DE 1,5 9 agent]")
		}
		v.equal(v.eval(frames[1], `document.body.innerText.slice(0, 11)`), "agent|de-DE")
		shot, err := v.tab.Screenshot(v.ctx)
		v.ok(err)
		size, err := png.DecodeConfig(bytes.NewReader(shot))
		v.ok(err)
		v.equal([]int{size.Width, size.Height}, "[400 300]")

		v = begin(t, d, browser.Options{Profile: plan.Profile{Locale: "fr"}})
		v.load(url + "/echo")
		v.equal(v.eval(v.main, `[innerWidth, innerHeight, navigator.language, /^Mozilla.*\|fr/.test(document.body.innerText)]`), "[1280 720 fr true]")
	})
}

func TestBadOptions(t *testing.T) {
	for want, profile := range map[string]plan.Profile{
		"unknown time zone": {TimeZone: "Mars/Olympus"},
		"user:password":     {BasicAuth: "hunter2"},
		"need its URL":      {BasicAuth: "ann:hunter2"},
		"does not allow":    {Headers: map[string]string{"X-Key": "hunter2\n"}},
		"proxy must be":     {Proxy: "ftp://ann:hunter2@localhost"},
	} {
		_, err := shell.NewSession(t.Context(), browser.Options{Profile: profile})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q and no secret", err, want)
		}
	}
}

func TestCredentialsStayWithTheirOrigin(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		echo := echoHeaders("Authorization", "X-Key")
		guarded := func(w http.ResponseWriter, r *http.Request) {
			if _, password, _ := r.BasicAuth(); password != "p:w" {
				w.Header().Set("WWW-Authenticate", `Basic realm="r"`)
				w.WriteHeader(http.StatusUnauthorized)
			}
			echo(w, r)
		}
		elsewhere := serve(t, site{"/echo": echo, "/guarded": guarded})
		url := serve(t, site{"/": `<iframe src=OTHER/echo></iframe>`, "/echo": echo, "/guarded": guarded,
			"/install":   `<script>navigator.serviceWorker.register("/worker.js"); navigator.serviceWorker.ready.then(() => document.title = "ready")</script>`,
			"/worker.js": respond(`onfetch = e => e.respondWith(fetch("/guarded"))`, "Content-Type", "text/javascript"),
			"/to":        func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.RawQuery, http.StatusFound) }})
		v := begin(t, d, browser.Options{Origin: url, Profile: plan.Profile{BasicAuth: "ann:p:w", Headers: map[string]string{"x-key": "k"}}})
		for _, c := range [][2]string{
			{url + "/guarded", "Basic YW5uOnA6dw==|k|"}, {url + "/to?/echo", "Basic YW5uOnA6dw==|k|"},
			{url + "/to?" + elsewhere + "/echo", "||"},
		} {
			v.load(c[0])
			v.equal(v.eval(v.main, `document.body.innerText`), c[1])
		}
		v.load(elsewhere + "/guarded")
		v.equal(v.tab.Activity().Status, 401)
		v.load(url)
		v.equal(v.eval(v.frames(2)[1], `document.body.innerText`), "||")
		v.load(url + "/install")
		v.expect(v.main, `document.title`, "ready")
		v.load(url + "/relayed")
		v.equal(v.eval(v.main, `document.body.innerText`), "Basic YW5uOnA6dw==|k|")

		for _, login := range []string{"ann:wrong", ""} {
			v = begin(t, d, browser.Options{Origin: url, Profile: plan.Profile{BasicAuth: login}})
			v.load(url + "/guarded")
			v.equal(v.tab.Activity().Status, 401)
		}
	})
}

func TestProxy(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		url := serve(t, site{"/": "direct"})
		proxy := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Proxy-Authorization") != "Basic dTpw" {
				w.Header().Set("Proxy-Authenticate", `Basic realm="r"`)
				w.WriteHeader(http.StatusProxyAuthRequired)
			}
			_, _ = fmt.Fprint(w, "proxied")
		}))
		for address, want := range map[string]string{strings.Replace(proxy, "//", "//u:p@", 1): "proxied", "": "direct"} {
			v := begin(t, d, browser.Options{Profile: plan.Profile{Proxy: address}})
			v.load(url)
			v.equal(v.eval(v.main, `document.body.innerText`), want)
		}
	})
}

func TestSelfSignedCertificate(t *testing.T) {
	server := httptest.NewUnstartedServer(site{"/": "private"})
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	onBoth(t, func(t *testing.T, d *Driver) {
		v := begin(t, d, browser.Options{Profile: plan.Profile{Insecure: true}})
		v.load(server.URL)
		v.equal(v.eval(v.main, `document.body.innerText`), "private")
		v = begin(t, d, browser.Options{})
		v.fails(v.tab.Navigate(v.ctx, server.URL), browser.ErrUnreachable)
	})
}

func TestCookies(t *testing.T) {
	v := open(t, shell, site{"/": `<script>document.cookie = "own=1"</script>`, "/echo": echoHeaders("Cookie")})
	cookies, err := v.session.Cookies(v.ctx)
	v.ok(err)
	v.equal(cookies, []browser.Cookie{{Name: "own", Value: "1", Domain: "127.0.0.1", Path: "/"}})

	other := begin(t, shell, browser.Options{})
	want := []browser.Cookie{{Name: "id", Value: "2", Domain: "localhost", Path: "/", HTTPOnly: true, SameSite: "Lax",
		Expires: time.Unix(time.Now().Unix()+3600, 0)}}
	v.ok(other.session.SetCookies(v.ctx, want))
	cookies, err = other.session.Cookies(v.ctx)
	v.ok(err)
	v.equal(len(cookies), 1)
	cookies[0].Expires = cookies[0].Expires.Round(time.Second)
	v.equal(cookies, want)
	other.load(otherSite(v.url) + "/echo")
	v.equal(v.eval(other.main, `document.body.innerText`), "id=2|")
}

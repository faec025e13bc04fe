package cdp

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/darn/darn/internal/browser"
)

func status(code int) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func respond(body string, headers ...string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		_, _ = fmt.Fprint(w, body)
	}
}

func TestNavigateAndGo(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{"/": `<iframe src=/two></iframe>`, "/two": ``, "/empty": status(204), "/broken": status(500)})
		where := func(want string) {
			t.Helper()
			v.equal(v.eval(v.main, `location.pathname + location.hash`), want)
			v.equal(v.tab.Activity().Navigating, false)
		}
		inner := v.frames(2)[1]
		v.eval(v.main, `document.querySelector("iframe").src = "/two?next"`)
		v.expect(inner, `location.search + document.readyState`, "?nextcomplete")
		v.ok(v.tab.Go(v.ctx, -1))
		v.expect(inner, `location.search`, "")

		v.ok(v.tab.Navigate(v.ctx, otherSite(v.url)+"/two"))
		where("/two")
		v.ok(v.tab.Navigate(v.ctx, otherSite(v.url)+"/two#x"))
		where("/two#x")
		v.ok(v.tab.Navigate(v.ctx, v.url+"/empty"))
		where("/two#x")
		v.equal(v.tab.Activity().Status, 200)
		for _, step := range []struct {
			delta int
			want  string
		}{{-1, "/two"}, {-1, "/"}, {2, "/two#x"}, {0, "/two#x"}} {
			v.eval(v.main, `window.old = true`)
			v.ok(v.tab.Go(v.ctx, step.delta))
			where(step.want)
		}
		v.equal(v.eval(v.main, `window.old`), nil)
		v.equal(v.tab.Go(v.ctx, 1), "go forward: the history has no page 1 away")

		v.ok(v.tab.Navigate(v.ctx, v.url+"/missing"))
		v.equal(v.tab.Activity().Status, 404)
		v.equal(v.tab.Activity().LoadError, "")
		v.ok(v.tab.Navigate(v.ctx, v.url+"/broken"))
		v.equal(v.tab.Activity().Status, 500)
	})
}

func TestNavigatingEnds(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		release := make(chan struct{})
		v := open(t, d, site{
			"/": `<a id=empty href=/empty>a</a> <a id=hash href=#x>b</a> <a id=file href=/file>c</a> <a id=push href=/pushed>d</a>
				<a id=blob download=made.txt>e</a> <a id=tab href=/file target=_blank>f</a> <form action=/slow><button>go</button></form>
				<script>blob.href = URL.createObjectURL(new Blob(["made"]));
				navigation.onnavigate = e => { if (e.destination.url.endsWith("pushed")) e.intercept() }</script>`,
			"/empty": status(204),
			"/file":  respond("served", "Content-Disposition", `attachment; filename="report.csv"`),
			"/slow": func(w http.ResponseWriter, r *http.Request) {
				select {
				case <-release:
					_, _ = fmt.Fprint(w, "arrived")
				case <-r.Context().Done():
				}
			},
		})
		other := begin(t, d, browser.Options{DownloadDir: t.TempDir()})
		for _, link := range []string{"#empty", "#hash", "#file", "#push", "#blob", "#tab"} {
			v.click(link)
			v.expect(v.main, `1`, 1)
			v.until(func() any { return v.tab.Activity().Navigating }, false)
			v.pending()
		}
		v.ok(v.tab.Navigate(v.ctx, v.url+"/file"))
		v.until(func() any {
			downloads, err := v.session.Downloads(v.ctx)
			v.ok(err)
			got := map[string]int{}
			for _, d := range downloads {
				content, err := os.ReadFile(d.Path)
				v.ok(err)
				got[d.Name+"="+string(content)]++
			}
			return got
		}, "map[made.txt=made:1 report.csv=served:3]")
		v.tabs(1)
		downloads, _ := other.session.Downloads(v.ctx)
		v.equal(len(downloads), 0)
		v.equal(v.tab.Activity().Failed, "[]")

		v.click("button")
		_ = v.main.Call(v.ctx, "echo", 1, nil) // Answered or stale, it brings Activity up to date.
		v.equal(v.tab.Activity().Navigating, true)
		v.pending("/slow?")
		v.fails(v.main.Call(v.ctx, "echo", 1, nil), browser.ErrStale)
		close(release)
		v.expect(v.main, `document.body?.innerText`, "arrived")
		v.equal(v.tab.Activity().Navigating, false)
	})
}

func TestTraffic(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{
			"/": `<script>
				const worker = new Worker("/worker.js");
				Promise.all([new Promise(r => worker.onmessage = r), navigator.serviceWorker.register("/worker.js", {scope: "/none/"}),
					fetch("/unread").then(r => window.kept = r), fetch("/big").then(r => window.kept2 = r),
					fetch("/stream").then(r => window.kept3 = r), fetch("/short"), fetch("/missing")]).then(() => document.title = "ready");
				new EventSource("/stream"); navigator.sendBeacon("/silent?beacon"); fetch("/silent", {keepalive: true});
				const stop = new AbortController(); fetch("/silent?stopped", {signal: stop.signal}).catch(() => {}); stop.abort();
				console.log("quiet"); console.error("bad", 7); null.x</script>`,
			"/worker.js": respond(`self.postMessage?.(1)`, "Content-Type", "text/javascript"),
			"/unread":    respond(strings.Repeat("x", 1<<20), "Cache-Control", "no-store"),
			"/short":     respond("ok", "Cache-Control", "no-store"),
			"/big":       respond(strings.Repeat("x", 1<<20)),
			"/stream": func(w http.ResponseWriter, r *http.Request) {
				respond("data: 1\n\n", "Content-Type", "text/event-stream")(w, r)
				_ = http.NewResponseController(w).Flush()
				silent(w, r)
			},
			"/silent": silent,
			"/noisy":  `<script>for (let i = 0; i < 100; i++) console.error(i)</script>`,
		})
		v.expect(v.main, `document.title`, "ready")
		v.pending("/silent")
		a := v.tab.Activity()
		v.equal(a.Pending[0].Kind, browser.DataRequest)
		v.equal(a.LastTraffic.IsZero(), false)
		v.equal(len(a.Failed), 1)
		v.equal(fmt.Sprint(a.Failed[0].Method, a.Failed[0].URL, a.Failed[0].Status), "GET"+v.url+"/missing404")
		v.equal(a.Console, "[bad 7 Uncaught TypeError: Cannot read properties of null (reading 'x')]")
		v.load(v.url + "/noisy")
		v.pending()
		v.equal(len(v.tab.Activity().Console), maxRecent)
		v.equal(v.tab.Activity().Console[maxRecent-1], "99")
	})
}

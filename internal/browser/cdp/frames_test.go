package cdp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/darn/darn/internal/browser"
)

// witness shows whether the probe ran once before the page's script, and whether the page can see darn.
const witness = `<script>document.title = window.probed + " " + typeof darn</script>`

func TestCall(t *testing.T) {
	v := begin(t, shell, browser.Options{})
	var got map[string]any
	v.ok(v.main.Call(v.ctx, "echo", map[string]any{"a": "\"'`${x}\u2028\x00日本"}, &got))
	v.equal(got["a"], "\"'`${x}\u2028\x00日本")
	v.equal(v.eval(v.main, `new Promise(r => setTimeout(r, 1, "half \ud83d"))`), "half \ufffd")
	v.equal(v.eval(v.main, `undefined`), nil)
	v.equal(v.eval(v.main, `"x".repeat(3e6)`) == strings.Repeat("x", 3e6), true)
	v.equal(v.main.Call(v.ctx, "eval", `throw new Error("no context")`, nil), "darn.eval: Error: no context")

	v.load(serve(t, site{"/": `<p id=darn>`}))
	v.fails(v.main.Call(v.ctx, "eval", `new Promise(() => location.reload())`, nil), browser.ErrStale)
	v.expect(v.main, `darn.refs.length`, 0)
}

func TestFramesOfEveryKind(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{
			"/": witness + `<iframe id=a src=/leaf></iframe><iframe id=b src=OTHER/nest></iframe>
				<iframe id=d srcdoc='` + witness + `'></iframe><iframe id=e sandbox=allow-scripts srcdoc='<iframe id=f></iframe>'></iframe>
				<iframe id=g></iframe><iframe id=h sandbox src=/leaf></iframe><iframe id=i src="javascript:'hi'"></iframe>`,
			"/nest": witness + `<iframe id=c src=OTHER/leaf></iframe>`,
			"/leaf": witness,
		})
		frames := v.frames(10)
		for _, i := range []int{0, 1, 2, 3, 4} {
			v.equal(v.eval(frames[i], `document.title + " " + darn.early`), "1 undefined true")
		}
		owners := ""
		for _, f := range frames[1:] {
			v.expect(f, `document.readyState`, "complete")
			parent, ref, err := f.Owner(v.ctx)
			v.ok(err)
			owners += v.eval(parent, fmt.Sprintf(`darn.element(%d).id`, ref)).(string)
		}
		v.equal(owners, "abcdefghi")
		v.pending()

		v.eval(v.main, `b.remove(), a.remove()`)
		v.frames(7)
		v.fails(frames[3].Call(v.ctx, "echo", 1, nil), browser.ErrStale)
		v.load(otherSite(v.url) + "/leaf")
		v.equal(v.frames(1)[0] == frames[0], true)
	})
}

func TestFrameMovesBetweenProcesses(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{"/": `<iframe src=/leaf></iframe>`, "/leaf": witness + `<iframe></iframe>`})
		f := v.frames(3)[1]
		for i, origin := range []string{otherSite(v.url), v.url, otherSite(v.url), otherSite(v.url), v.url} {
			url := fmt.Sprint(origin, "/leaf?", i)
			v.eval(v.main, `document.querySelector("iframe").src = "`+url+`"`)
			v.expect(f, `location + " " + document.title`, url+" 1 undefined")
			v.equal(v.frames(3)[1] == f, true)
			v.pending()
		}
	})
}

func TestFrameWithNoDocumentYet(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{"/": `<body>`, "/silent": silent})
		v.eval(v.main, `document.body.innerHTML = "<iframe src=/silent></iframe>"`)
		v.pending("/silent")
		v.fails(v.frames(2)[1].Call(v.ctx, "echo", 1, nil), browser.ErrStale)
		v.equal(v.tab.Activity().Navigating, false)
		v.eval(v.main, `document.body.innerHTML = ""`)
		v.pending()
	})
}

func TestFramesThatDoNotLoad(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{
			"/": `<iframe src=OTHER/denied></iframe><iframe src=OTHER/empty></iframe><iframe src="data:text/html,hi"></iframe>
				<iframe src=/file></iframe><p style="height: 50000px"></p><iframe loading=lazy src=OTHER/denied></iframe>`,
			"/denied": respond("no", "X-Frame-Options", "DENY"),
			"/empty":  status(204),
			"/file":   respond("a", "Content-Disposition", "attachment"),
		})
		for _, f := range v.frames(6) {
			v.expect(f, `1`, 1)
		}
		v.pending()
		v.equal(v.tab.Activity().LoadError, "")
	})
}

func TestPopups(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{
			"/": `<a href=OTHER/popup target=_blank>link</a> <button onclick="window.open('/popup', '', 'width=400')">open</button>
				<i onclick="window.open().document.write('<title>written</title>')">write</i>`,
			"/popup": witness + `<button onclick="window.close()">done</button>`,
		})
		first := v.tab
		for _, opener := range []string{"a", "button"} {
			v.click(opener)
			v.use(v.tabs(2)[1])
			v.expect(v.main, `document.title + " " + document.readyState`, "1 undefined complete")
			v.equal(v.tab.Activity().Status, 200)
			v.equal(v.tab.Activity().Navigating, false)
			v.pending()
			v.click("button")
			v.equal(v.tabs(1)[0] == first, true)
			v.fails(v.main.Call(v.ctx, "echo", 1, nil), browser.ErrClosed)
			v.use(first)
		}
		v.click("i")
		v.use(v.tabs(2)[1])
		v.expect(v.main, `document.title`, "written")
		v.ok(v.tab.Activate(v.ctx))
		behind := v.tab
		v.use(first)
		v.equal(v.eval(v.main, `new Promise(requestAnimationFrame).then(() => document.visibilityState)`), "visible")
		_, err := v.tab.Screenshot(v.ctx)
		v.ok(err)
		v.ok(behind.Close(v.ctx))
		v.tabs(1)
	})
}

func TestDialogs(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		url := serve(t, site{
			"/": `<script>document.title = prompt("name", "x") + confirm("no"); onbeforeunload = e => e.preventDefault()</script>
				<iframe src=OTHER/ask></iframe><button onclick="window.open('/ask')">open</button><a href=/ask>leave</a>`,
			"/ask": `<script>alert("hi"); document.title = confirm("yes")</script>`,
		})
		asked := make(chan string, 20)
		v := begin(t, d, browser.Options{OnDialog: func(d browser.Dialog) browser.Answer {
			asked <- d.Type
			return browser.Answer{Accept: d.Message != "no" && d.Type != "beforeunload", Text: d.Message + d.Default}
		}})
		v.load(url)
		v.equal(v.eval(v.main, `document.title`), "namexfalse")
		v.equal(v.eval(v.frames(2)[1], `document.title`), "true")
		v.click("a")
		v.equal([]string{<-asked, <-asked, <-asked, <-asked, <-asked}, "[prompt confirm alert confirm beforeunload]")
		v.until(func() any { return v.tab.Activity().Navigating }, false)
		v.fails(v.tab.Navigate(v.ctx, url+"/ask"), browser.ErrStale)
		v.ok(v.tab.Go(v.ctx, 0))
		v.expect(v.main, `document.title`, "namexfalse")
		v.click("button")
		v.use(v.tabs(2)[1])
		v.expect(v.main, `document.title`, "true")
	})
}

func TestRevealClosedRoots(t *testing.T) {
	v := open(t, shell, site{"/": `<input><iframe src=/inner></iframe>`,
		"/inner": `<div><template shadowrootmode=closed>in a frame</template></div>`})
	v.ok(v.main.RevealClosedRoots(v.ctx))
	v.equal(v.eval(v.main, `darn.roots.length`), 0)
	inner := v.frames(2)[1]
	v.ok(inner.RevealClosedRoots(v.ctx))
	v.equal(v.eval(inner, `darn.roots.map(r => r.textContent)`), "[in a frame]")

	v.eval(v.main, `let at = document.body;
		for (let i = 1; i <= 400; i++) {
			at = at.appendChild(document.createElement("div"));
			if (i > 300) at = at.attachShadow({mode: i % 2 ? "open" : "closed"});
		}`)
	v.ok(v.main.RevealClosedRoots(v.ctx))
	v.equal(v.eval(v.main, `darn.roots.length + " " + new Set(darn.roots).size`), "50 50")
}

func TestUploads(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a b.txt")
	if err := os.WriteFile(file, []byte("content"), 0o600); err != nil {
		t.Fatal(err)
	}
	const show = `e => e.target.files[0].text().then(text => document.title = e.target.files[0].name + text)`
	onBoth(t, func(t *testing.T, d *Driver) {
		v := open(t, d, site{
			"/":      `<iframe src=OTHER/field></iframe>`,
			"/field": `<input type=file hidden><script>onchange = ` + show + `</script>`,
		})
		inner := v.frames(2)[1]
		v.eval(inner, `darn.adopt(document.querySelector("input"))`)
		v.fails(inner.SetFiles(v.ctx, 1, []string{file + "x"}), os.ErrNotExist)
		v.fails(inner.SetFiles(v.ctx, 1, []string{file, file}), browser.ErrOneFile)
		v.fails(inner.SetFiles(v.ctx, 2, []string{file}), browser.ErrStale)
		v.ok(inner.SetFiles(v.ctx, 1, []string{file}))
		v.expect(inner, `document.title`, "a b.txtcontent")
	})
}

package cdp

import (
	"testing"

	"github.com/darn/darn/internal/browser"
)

// BenchmarkScenario opens a session, loads a page, clicks, types and closes the session.
func BenchmarkScenario(b *testing.B) {
	url := serve(b, site{"/": `<input>`})
	for _, d := range []*Driver{shell, full} {
		b.Run(d.config.Path, func(b *testing.B) {
			begin(b, d, browser.Options{})
			for b.Loop() {
				v := begin(b, d, browser.Options{})
				v.load(url)
				v.click("input")
				v.ok(v.tab.Press(v.ctx, "h", "e", "l", "l", "o"))
				v.ok(v.session.Close(v.ctx))
			}
		})
	}
}

func BenchmarkCall(b *testing.B) {
	v := begin(b, shell, browser.Options{})
	for b.Loop() {
		v.ok(v.main.Call(v.ctx, "echo", 1, nil))
	}
}

func BenchmarkStartAndClose(b *testing.B) {
	for b.Loop() {
		d := New(shell.config)
		begin(b, d, browser.Options{}).ok(d.Close())
	}
}

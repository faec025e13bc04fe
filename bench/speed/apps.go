//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"

	"github.com/darn/darn/internal/demo"
)

// scenario is one test: a story, which is a list of steps in the suite folder, played on an app. The Playwright and
// Selenium suites read a list of them as JSON.
type scenario struct {
	App   string `json:"app"`
	Story string `json:"story"`
	URL   string `json:"url"`
}

// serve starts an app outside the process tree that is measured.
func (b *bench) serve(ctx context.Context, app string) error {
	var handler http.Handler
	switch app {
	case "shop":
		handler = demo.NewShop()
	case "todomvc":
		handler = http.FileServer(http.Dir(".tools/todomvc/examples/backbone"))
	case "django":
		return b.serveDjango(ctx)
	default:
		return errors.New("the apps are shop, todomvc and django")
	}
	server := httptest.NewServer(handler)
	b.apps, b.closers = append(b.apps, scenario{app, app, server.URL}), append(b.closers, server.Close)
	return nil
}

// withShortStories returns a bench whose apps are TodoMVC in three frameworks, each with the short story.
func (b *bench) withShortStories() *bench {
	short := *b
	short.apps = nil
	for _, framework := range []string{"backbone", "vue", "vanillajs"} {
		server := httptest.NewServer(http.FileServer(http.Dir(".tools/todomvc/examples/" + framework)))
		short.apps, b.closers = append(short.apps, scenario{framework, "short", server.URL}), append(b.closers, server.Close)
	}
	return &short
}

func (b *bench) serveDjango(ctx context.Context) error {
	server := exec.CommandContext(ctx, "python3", "internal/export/testdata/django_admin.py", b.dir)
	out, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := b.startAside(server); err != nil {
		return err
	}
	var port int
	if _, err := fmt.Fscan(out, &port); err != nil {
		return fmt.Errorf("it printed no port: %w", err)
	}
	b.apps = append(b.apps, scenario{"django", "django", fmt.Sprintf("http://127.0.0.1:%d", port)})
	return nil
}

// scenarios spreads n scenarios evenly over the apps.
func (b *bench) scenarios(n int) []scenario {
	all := make([]scenario, n)
	for i := range all {
		all[i] = b.apps[i%len(b.apps)]
	}
	return all
}

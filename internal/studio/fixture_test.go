package studio_test

import (
	"html/template"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/studio"
)

// driver shows both the studio and the pages in it, each in a context of its own.
var driver = cdp.New(cdp.Config{})

func TestMain(m *testing.M) {
	defer func() { _ = driver.Close() }()
	m.Run()
}

// project is a copy of testdata/project, with a studio on it and the app that it tests.
type project struct {
	dir, studioURL, appURL string

	changes atomic.Pointer[url.Values]
	opened  atomic.Int32
	cleaned atomic.Bool
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newProject(t *testing.T) *project {
	p := &project{dir: t.TempDir()}
	p.changes.Store(&url.Values{})
	check(t, os.CopyFS(p.dir, os.DirFS("testdata/project")))
	parcels := httptest.NewServer(p.app(t))
	t.Cleanup(parcels.Close)
	redactor := &secret.Redactor{}
	served, err := studio.New(t.Context(), studio.Config{Dir: p.dir, Redactor: redactor, Workspace: func() (*app.Workspace, error) {
		env, err := settings.ReadEnv(p.dir)
		return &app.Workspace{Dir: p.dir, Env: env, Options: run.Options{Driver: driver, URL: parcels.URL, Redactor: redactor, Timeout: stepTimeout}}, err
	}})
	check(t, err)
	server := httptest.NewServer(served)
	t.Cleanup(server.Close)
	t.Cleanup(served.Close)
	p.studioURL, p.appURL = served.URL(server.Listener.Addr()), parcels.URL
	return p
}

// stepTimeout is that of the project's own steps, some of which are meant to wait it out.
const stepTimeout = 5 * time.Second

func (p *project) app(t *testing.T) http.Handler {
	mux, page := http.NewServeMux(), template.Must(template.ParseFiles("testdata/parcels.html"))
	mux.HandleFunc("GET /{page...}", func(w http.ResponseWriter, r *http.Request) {
		values := map[string]string{"path": r.URL.Path}
		for name := range *p.changes.Load() {
			values[name] = "yes"
		}
		if r.URL.Path == "/" {
			p.opened.Add(1)
		}
		_ = page.Execute(w, values)
	})
	released := make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	for pattern, holds := range map[string]func(*http.Request) bool{
		"POST /outside/change":     func(r *http.Request) bool { p.changes.Store(new(r.URL.Query())); return true },
		"POST /outside/clean":      func(*http.Request) bool { p.cleaned.Store(true); return true },
		"GET /outside/cleaned":     func(*http.Request) bool { return p.cleaned.Load() },
		"GET /outside/opened-once": func(*http.Request) bool { return p.opened.Load() == 1 },
		"POST /outside/release":    func(*http.Request) bool { release(); return true },
		"GET /outside/held": func(r *http.Request) bool {
			select {
			case <-released:
			case <-r.Context().Done():
			}
			return true
		},
		"POST /outside/append/{name...}": func(r *http.Request) bool {
			return os.WriteFile(filepath.Join(p.dir, r.PathValue("name")), []byte(p.read(r.PathValue("name"))+"\n"+r.FormValue("text")+"\n"), 0o644) == nil
		},
		"DELETE /outside/{name...}": func(r *http.Request) bool { return os.Remove(filepath.Join(p.dir, r.PathValue("name"))) == nil },
		"GET /outside/await/{name...}": func(r *http.Request) bool {
			for !strings.Contains(p.read(r.PathValue("name")), r.FormValue("for")) {
				if time.Sleep(50 * time.Millisecond); r.Context().Err() != nil {
					t.Logf("%s holds:\n%s", r.PathValue("name"), p.read(r.PathValue("name")))
					return false
				}
			}
			return true
		},
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if !holds(r) {
				http.NotFound(w, r)
			}
		})
	}
	return mux
}

// read gives the text of a file, or of all the files in a folder.
func (p *project) read(name string) (text string) {
	_ = fs.WalkDir(os.DirFS(p.dir), name, func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(filepath.Join(p.dir, path))
		text += string(data)
		return nil
	})
	return text
}

package export_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/darn/darn/internal/api"
)

const (
	apiToken    = "tok-93f1c07d"
	apiDocument = `{"id": 9007199254740993, "code": "7", "seven": 7, "name": "a/b \"c\" & \u00e9'?", "none": null, "token": "` + apiToken + `",
		"line": "end\n", "yes": true, "a.b": {"first-name": "Ann"}, "word": "a.c", "empty": [], "price": 0.30,
		"items": [{"id": 9007199254740992, "n": 1.0, "tag": "red"}, {"id": 9007199254740993, "n": 2, "tag": "a/b \"c\" & \u00e9'?"}]}`
	apiPage = `<!doctype html><title>Cart</title><p id="seen"></p><p>caf&eacute; &lt;b&gt;</p>
		<script>seen.textContent = "Has " + document.cookie; document.cookie = "page=yes"</script>`
)

// service is an API whose /away and /link lead to another origin, and whose /answer/STATUS returns the body that it gets.
type service struct {
	url string

	mu   sync.Mutex
	hits map[string]int
}

func echo(w http.ResponseWriter, r *http.Request) {
	user, pass, _ := r.BasicAuth()
	seen := map[string]any{"method": r.Method, "path": r.URL.EscapedPath(), "header": r.Header, "basic": user + ":" + pass}
	if r.ParseMultipartForm(1<<20) == nil {
		for name, files := range r.MultipartForm.File {
			seen[name] = fmt.Sprint(files[0].Filename, " ", files[0].Size)
		}
	}
	body, _ := io.ReadAll(r.Body)
	if seen["text"], seen["form"] = string(body), r.Form; json.Valid(body) {
		seen["json"] = json.RawMessage(body)
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	_ = json.NewEncoder(w).Encode(seen)
}

// hit counts a request to its path.
func (s *service) hit(r *http.Request) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hits[r.URL.Path]++
	return s.hits[r.URL.Path]
}

func (s *service) count(path string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hits[path]
}

func newService(t *testing.T) *service {
	t.Helper()
	s, mux, elsewhere := &service{hits: map[string]int{}}, http.NewServeMux(), http.NewServeMux()
	other := httptest.NewServer(elsewhere)
	mux.HandleFunc("/echo/", echo)
	mux.HandleFunc("/echo", echo)
	mux.Handle("/here", http.RedirectHandler("/echo", http.StatusFound))
	mux.Handle("/away", http.RedirectHandler(other.URL, http.StatusTemporaryRedirect))
	mux.Handle("/round", http.RedirectHandler(other.URL+"/back", http.StatusFound))
	elsewhere.HandleFunc("/", echo)
	elsewhere.HandleFunc("/back", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, s.url+"/echo", http.StatusFound) })
	mux.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	mux.HandleFunc("/answer/{status}", func(w http.ResponseWriter, r *http.Request) {
		status, _ := strconv.Atoi(r.PathValue("status"))
		w.WriteHeader(status)
		_, _ = io.Copy(w, r.Body)
	})
	mux.HandleFunc("/login", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Set-Cookie", "session=abc; Path=/; Max-Age=600; HttpOnly; SameSite=Lax")
		http.Redirect(w, r, "/echo", http.StatusSeeOther)
	})
	for path, text := range map[string]string{"/doc": apiDocument, "/page": apiPage, "/link": `{"next": "` + other.URL + `"}`, "/trailing": `{"a": 1,}`} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) })
	}
	for path, cookie := range map[string]string{"/set": "api=yes", "/unset": "api=; Max-Age=0", "/echo/in/set": "inner=yes",
		"/secure": "safe=yes; Secure", "/domain": "named=yes; Domain=localhost",
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Set-Cookie", cookie) })
	}
	mux.HandleFunc("/zipped", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		zipped := gzip.NewWriter(w)
		_, _ = io.WriteString(zipped, strings.Repeat("card number ", 50))
		_ = zipped.Close()
	})
	mux.HandleFunc("/crash", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	mux.HandleFunc("/slow", func(http.ResponseWriter, *http.Request) { time.Sleep(20 * time.Millisecond) })
	mux.HandleFunc("/huge", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, api.MaxBody+1)) })
	mux.HandleFunc("/hang", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	mux.HandleFunc("/cut", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "99")
		_, _ = io.WriteString(w, "{}")
	})
	mux.HandleFunc("/count/", func(w http.ResponseWriter, r *http.Request) { _, _ = fmt.Fprintf(w, `{"n": %d}`, s.hit(r)) })
	mux.HandleFunc("/drop", func(_ http.ResponseWriter, r *http.Request) { s.hit(r); panic(http.ErrAbortHandler) })
	app := httptest.NewServer(mux)
	t.Cleanup(app.Close)
	t.Cleanup(other.Close)
	s.url = app.URL
	return s
}

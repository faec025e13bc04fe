package studio_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

func TestOnlyTheStudiosOwnPageWithItsTokenIsServed(t *testing.T) {
	address, err := url.Parse(newProject(t).studioURL)
	check(t, err)
	own, token := "http://"+address.Host, "?"+address.RawQuery
	for name, c := range map[string]struct {
		path, host, origin string
		want               int
	}{
		"the printed address":      {"/" + token, "", "", http.StatusOK},
		"a forwarded port":         {"/" + token, "localhost:9", "http://localhost:9", http.StatusOK},
		"no token":                 {"/", "", "", http.StatusForbidden},
		"another token":            {"/?token=x", "", "", http.StatusForbidden},
		"another host name":        {"/" + token, "shop.example", "", http.StatusForbidden},
		"a socket with no token":   {"/socket", "", own, http.StatusForbidden},
		"a socket with no origin":  {"/socket" + token, "", "", http.StatusForbidden},
		"a socket from other port": {"/socket" + token, "", "http://127.0.0.1:9", http.StatusForbidden},
		"a file of the project":    {"/specs/send.md" + token, "", "", http.StatusNotFound},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, own+c.path, nil)
		check(t, err)
		if request.Host = c.host; c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		if _ = response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("%s: got %d, want %d", name, response.StatusCode, c.want)
		}
	}
}

type object = map[string]any

// dial returns a function that makes a call as the studio's page would, and gives its result or its error's message.
func dial(t *testing.T, p *project) func(call string, with any) (object, string) {
	origin, _, _ := strings.Cut(p.studioURL, "/?")
	conn, _, err := websocket.Dial(t.Context(), strings.Replace(p.studioURL, "/?", "/socket?", 1), &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}) //nolint:bodyclose // The library closes it.
	check(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return func(call string, with any) (object, string) {
		t.Helper()
		check(t, wsjson.Write(t.Context(), conn, object{"id": 1, "call": call, "with": with}))
		for {
			var reply struct {
				ID     int
				Result any
				Error  struct{ Message string }
			}
			if check(t, wsjson.Read(t.Context(), conn, &reply)); reply.ID == 1 {
				result, _ := reply.Result.(object)
				return result, reply.Error.Message
			}
		}
	}
}

func TestOnlyTheProjectsSpecsAreReadOrWritten(t *testing.T) {
	p, outside := newProject(t), filepath.Join(t.TempDir(), "notes.md")
	for _, path := range []string{outside, filepath.Join(p.dir, ".env"), filepath.Join(p.dir, "README.md")} {
		check(t, os.WriteFile(path, []byte("PRIVATE=1"), 0o600))
	}
	check(t, os.Symlink(outside, filepath.Join(p.dir, "specs", "away.md")))
	check(t, os.Symlink("../.env", filepath.Join(p.dir, "specs", "env.md")))
	call := dial(t, p)
	for _, name := range []string{outside, ".env", "README.md", "specs/../README.md", "specs/away.md", "specs/env.md", "specs/send.json", ""} {
		file := object{"name": name, "text": "changed"}
		for asked, with := range map[string]any{"open": name, "save": file, "read": file, "play": file, "record": file} {
			if result, problem := call(asked, with); !strings.Contains(problem, "is not a spec of this project") {
				t.Errorf("%s %q: got %v, %q", asked, name, result, problem)
			}
		}
	}
}

func TestASaveKeepsTheFilesFormAndNeverReplacesAnotherEdit(t *testing.T) {
	p := newProject(t)
	path, call := filepath.Join(p.dir, "specs", "windows.md"), dial(t, p)
	check(t, os.WriteFile(path, []byte("\ufeff## Café\r\n1. Open /\r\n"), 0o644))
	opened, _ := call("open", "specs/windows.md")
	saved, problem := call("save", object{"name": "specs/windows.md", "text": "## Cafè\n1. Open /\n2. Reload\n", "replaces": opened["digest"]})
	if got := p.read("specs/windows.md"); got != "\ufeff## Cafè\r\n1. Open /\r\n2. Reload\r\n" {
		t.Fatalf("the file holds %q: %s", got, problem)
	}
	check(t, os.WriteFile(path, []byte("theirs"), 0o644))
	refused, _ := call("save", object{"name": "specs/windows.md", "text": "mine", "replaces": saved["digest"]})
	if copied, _ := refused["copy"].(string); p.read("specs/windows.md") != "theirs" || copied == "" || p.read(copied) != "mine" {
		t.Errorf("a side of the conflict was lost: %v", refused)
	}
}

func TestFlowsAreReadAndPasswordsHiddenAsTheyAreTyped(t *testing.T) {
	call := dial(t, newProject(t))
	read := func(text string) (lines []object) {
		result, problem := call("read", object{"name": "flows/new.md", "text": text})
		found, _ := result["lines"].([]any)
		for _, line := range found {
			one, _ := line.(object)
			lines = append(lines, one)
		}
		if len(lines) == 0 {
			t.Fatalf("nothing was read: %s", problem)
		}
		return lines
	}
	lines := read("## Flow: sign in\n1. Type \"Sav\" into Password\n2. Frobnicate thoroughly\n")
	if len(lines) != 2 || lines[0]["reading"] == nil || strings.Contains(lines[0]["reading"].(string), "Sav") || lines[1]["error"] == nil {
		t.Errorf("got %v", lines)
	}
	if lines = read("## Saving\n1. Click \"Save\"\n"); lines[0]["reading"] != `Click "Save"` {
		t.Errorf("a password that was half typed is still hidden: %v", lines)
	}
}

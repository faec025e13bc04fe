package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

const notesPage = `<!doctype html><title>Notes</title><h1>Notes</h1>
<label>Username <input id=user></label> <label>Password <input type=password id=password></label>
<label>Title <input id=title></label> <label>Attachment <input type=file></label>
<button id=%s onclick="said.textContent = '%s ' + document.querySelector('#title').value">Save note</button><p id=said></p>`

// host is a client with a server, a project and an app of its own.
type host struct {
	*testing.T
	*sdk.ClientSession
	dir, url string
	// button and reply are the id of the app's button and the word that it answers with.
	button, reply atomic.Value
	// timeout is how long a step may take, as a time.Duration.
	timeout atomic.Int64
	// hanging is told when a request begins that never ends.
	hanging  chan struct{}
	progress chan string
	hangUp   func() error
	served   chan error
}

func newHost(t *testing.T) *host {
	h := &host{T: t, dir: t.TempDir(), hanging: make(chan struct{}, 9), progress: make(chan string, 999), served: make(chan error, 1)}
	h.button.Store("save")
	h.reply.Store("Saved")
	h.timeout.Store(int64(time.Minute))
	var taken atomic.Bool
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/large":
			fmt.Fprint(w, "<!doctype html><h1>Orders</h1><table>")
			for i := range 1500 {
				fmt.Fprintf(w, `<tr><td>Order %d<td>"Paid" & sent<td><a href="/orders/%[1]d">Edit</a>`, i)
			}
		case "/once":
			fmt.Fprint(w, "<!doctype html><p>", map[bool]string{false: "Created", true: "Taken"}[taken.Swap(true)])
		case "/json":
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, `{"id": 7}`)
		case "/hang":
			h.hanging <- struct{}{}
			<-r.Context().Done()
		default:
			fmt.Fprintf(w, notesPage, h.button.Load(), h.reply.Load())
		}
	}))
	h.url = site.URL
	driver, redactor := cdp.New(cdp.Config{}), &secret.Redactor{}
	config := Config{Version: "test", Dir: h.dir, Redactor: redactor, Workspace: func() (*app.Workspace, error) {
		env, err := settings.ReadEnv(h.dir)
		return &app.Workspace{Dir: h.dir, Env: env, Options: run.Options{Driver: driver, Redactor: redactor, ReadableDir: h.dir, Timeout: time.Duration(h.timeout.Load())}}, err
	}}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() {
		h.served <- Serve(context.Background(), config, serverIn, serverOut)
		close(h.served)
		_ = serverOut.Close()
	}()
	h.hangUp = clientOut.Close
	t.Cleanup(func() {
		_ = h.hangUp()
		if err := <-h.served; err != nil {
			t.Errorf("the server ended with %v", err)
		}
		_ = driver.Close()
		site.CloseClientConnections()
		site.Close()
	})
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, note *sdk.ProgressNotificationClientRequest) {
			h.progress <- note.Params.Message
		},
	})
	var err error
	if h.ClientSession, err = client.Connect(t.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil); err != nil {
		t.Fatal(err)
	}
	return h
}

type args = map[string]any

func stepArgs(lines ...string) args { return args{"steps": lines} }

// call uses a tool, and returns the whole result as JSON, and its text.
func (h *host) call(wantError bool, tool string, arguments args, wanted ...string) (whole, text string) {
	h.Helper()
	result, err := h.CallTool(h.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		h.Fatalf("%s: %v", tool, err)
	}
	text = result.Content[0].(*sdk.TextContent).Text
	if result.IsError != wantError {
		h.Fatalf("%s %v: IsError is %v: %s", tool, arguments, result.IsError, text)
	}
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			h.Fatalf("%s %v: no %q in %s", tool, arguments, want, text)
		}
	}
	data, _ := json.Marshal(result)
	return string(data), text
}

func (h *host) ok(tool string, arguments args, wanted ...string) string {
	h.Helper()
	_, text := h.call(false, tool, arguments, wanted...)
	return text
}

func (h *host) refused(tool string, arguments args, wanted ...string) {
	h.Helper()
	h.call(true, tool, arguments, wanted...)
}

func (h *host) read(name string) string {
	h.Helper()
	data, err := os.ReadFile(filepath.Join(h.dir, name))
	if err != nil {
		h.Fatal(err)
	}
	return string(data)
}

func put(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

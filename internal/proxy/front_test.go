package proxy

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/darn/darn/internal/project/source"
)

// newGrid answers with what it was asked, and echoes on a WebSocket.
func newGrid(t *testing.T) string {
	grid := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Upgrade") != "" {
			connection, buffered, _ := http.NewResponseController(w).Hijack()
			defer connection.Close()
			fmt.Fprint(connection, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
			_, _ = io.Copy(connection, buffered)
			return
		}
		body, _ := io.ReadAll(r.Body)
		user, _, _ := r.BasicAuth()
		w.WriteHeader(http.StatusTeapot)
		fmt.Fprintf(w, "%s %s %s", user, r.URL.RequestURI(), body)
	}))
	t.Cleanup(grid.Close)
	return strings.Replace(grid.URL, "//", "//ann:grid-key-1@", 1) + "/wd/hub/"
}

func TestCommandsPassAndPagesAreRefused(t *testing.T) {
	server := start(t, Config{Upstream: newGrid(t)})
	for _, c := range []struct{ path, header, value, want string }{
		{"/session/a/url", "Accept", "*/*", "ann /wd/hub/session/a/url {}"},
		{"/wd/hub/session/a/se/log?x=1", "Sec-Fetch-Mode", "cors", "ann /wd/hub/session/a/se/log?x=1 {}"},
		{"/session/a/element", "Accept", "*/*", "ann /wd/hub/session/a/element {}"},
		{"/session", "Origin", server.URL(), "darn refuses"},
		{"/session", "Sec-Fetch-Site", "none", "darn refuses"},
		{"/session", "Host", "shop.example", "darn refuses"},
	} {
		request, _ := http.NewRequest(http.MethodPost, server.URL()+c.path, strings.NewReader("{}"))
		request.Header.Set(c.header, c.value)
		request.Host = request.Header.Get("Host")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if passed := strings.HasPrefix(c.want, "ann"); !strings.Contains(string(body), c.want) || passed != (response.StatusCode == http.StatusTeapot) {
			t.Errorf("%s with %s: %s %s", c.path, c.header, response.Status, body)
		}
	}
}

func TestWebSocketsPass(t *testing.T) {
	host := strings.TrimPrefix(start(t, Config{Upstream: newGrid(t)}).URL(), "http://")
	connection, err := net.Dial("tcp", host)
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	fmt.Fprintf(connection, "GET /session/a/se/bidi HTTP/1.1\r\nHost: %s\r\nOrigin: http://%[1]s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n", host)
	reader := bufio.NewReader(connection)
	response, err := http.ReadResponse(reader, nil)
	if err != nil || response.StatusCode != http.StatusSwitchingProtocols {
		t.Fatal(response, err)
	}
	defer response.Body.Close()
	fmt.Fprintln(connection, "ping")
	if line, err := reader.ReadString('\n'); line != "ping\n" {
		t.Errorf("got %q, %v", line, err)
	}
}

func TestParallelRunsAllReachTheStore(t *testing.T) {
	store := t.TempDir()
	var runs sync.WaitGroup
	for i := range 8 {
		server := start(t, Config{StoreDir: store})
		server.ledger.absent(spot{Page: "/", Locator: Locator{source.ByID, fmt.Sprint(i)}}, "url")
		runs.Go(func() {
			if err := server.Commit(i > 0); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if records, err := readStore(filepath.Join(store, StoreFile)); len(records) != 7 {
		t.Errorf("%d records of seven green runs, %v", len(records), err)
	}
}

func TestUnreadableStoreIsLeftAloneAndHealsNothing(t *testing.T) {
	for content, want := range map[string]string{"<<<<<<< HEAD": "cannot be read", `{"version": 9}`: "newer darn", `{"version": 1, "locators": [null]}`: "not a history"} {
		path, warning := filepath.Join(t.TempDir(), StoreFile), ""
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		server := start(t, Config{StoreDir: filepath.Dir(path), Warn: func(message string) { warning = message }})
		server.ledger.absent(spot{Page: "/"}, "url")
		err := server.Commit(true)
		if now, _ := os.ReadFile(path); err == nil || string(now) != content || !strings.Contains(warning, want) || !server.ledger.recall(spot{}, "", "").absent {
			t.Errorf("%s: warned %q, committed with %v, and left %s", content, warning, err, now)
		}
	}
}

func TestEveryClientsSpellingIsOneLocator(t *testing.T) {
	for css, want := range map[string]string{
		`[id="a-b"]`: "id=a-b", `*[id="a-b"]`: "id=a-b", `#a\-b`: "id=a-b", `#\31 x`: "id=1x", `*[name='q']`: "name=q", `.go`: "class=go", `.a.b`: "css=.a.b", `#a b`: "css=#a b",
		// As the clients for C# and Ruby write a name.
		`*[name ="user\[e\ mail\]"]`: "name=user[e mail]", `*[name='it\'s']`: "name=it's",
	} {
		if plain := (Locator{source.ByCSS, css}).Plain(); plain.String() != want || plain.onWire().Plain() != plain {
			t.Errorf("%s is %s, want %s", css, plain, want)
		}
	}
}

func TestLocatorsThatCheckKeepTheirConditions(t *testing.T) {
	for _, c := range []struct {
		locator Locator
		control bool
		want    string
	}{
		{Locator{source.ByCSS, "ul.messages li.success"}, false, "success"},
		{Locator{source.ByXPath, "//div/p[contains(text(), 'Saved')]"}, false, "Saved"},
		{Locator{source.ByXPath, "//h1[normalize-space()='Thanks']"}, false, "Thanks"},
		{Locator{source.ByCSS, "a.tab.active"}, true, "active"},
		{Locator{source.ByCSS, "#agree:checked"}, true, "checked"},
		{Locator{source.ByXPath, "//button[@aria-pressed='true']"}, true, "aria-pressed"},
		{Locator{source.ByCSS, "#open-menu"}, true, ""},
		{Locator{source.ByXPath, "//button[text()='Save']"}, true, ""},
	} {
		if got := testedState(c.locator) + strings.Join(conditions(c.locator, c.control), " "); got != c.want {
			t.Errorf("%s checks for %q, want %q", c.locator, got, c.want)
		}
	}
}

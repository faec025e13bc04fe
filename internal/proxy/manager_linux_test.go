package proxy

import (
	"archive/zip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/darn/darn/internal/browser/browsertest"
	"github.com/darn/darn/internal/disk"
)

// machine has a browser, Selenium's own Manager, a mirror for it to fetch from, and no driver that fits.
type machine struct {
	env             []string
	python, version string
	path            string
	downloads       atomic.Int32
}

func newMachine(t *testing.T) *machine {
	t.Helper()
	find := func(name string) string {
		path, err := exec.LookPath(name)
		if err != nil {
			t.Fatal(err)
		}
		return path
	}
	m, home := &machine{python: find("python3"), path: t.TempDir()}, t.TempDir()
	said, _ := exec.Command(browsertest.Chromium(), "--version").Output()
	m.version = string(regexp.MustCompile(`\d+(\.\d+){3}`).Find(said))
	driver := find("chromedriver")
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		address := "http://" + r.Host + "/chromedriver-linux64.zip"
		switch {
		case strings.HasSuffix(r.URL.Path, ".zip"):
			m.downloads.Add(1)
			archive := zip.NewWriter(w)
			header := &zip.FileHeader{Name: "chromedriver-linux64/chromedriver"}
			header.SetMode(0o755)
			file, _ := archive.CreateHeader(header)
			fmt.Fprintf(file, "#!/bin/sh\nexec %s \"$@\"\n", driver)
			_ = archive.Close()
		case strings.HasSuffix(r.URL.Path, ".json"):
			files := fmt.Sprintf(`[{"platform": "linux64", "url": %q}, {"platform": "linux-arm64", "url": %[1]q}]`, address)
			fmt.Fprintf(w, `{"timestamp": "", "versions": [{"version": %q, "revision": "1", "downloads": {"chrome": [], "chromedriver": %s}}]}`, m.version, files)
		default:
			t.Errorf("Selenium Manager asked for %s %s", r.Method, r.URL)
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(mirror.Close)
	// The newest driver in the cache is for a browser that is not there.
	if err := disk.Write(filepath.Join(home, ".cache/selenium/chromedriver/linux64/999.0.0.1/chromedriver"), []byte("#!/bin/sh\nexit 1\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"sh", "uname"} {
		if err := os.Symlink(find(name), filepath.Join(m.path, name)); err != nil {
			t.Fatal(err)
		}
	}
	// With the mirror as its proxy too, Selenium Manager can reach nothing else.
	m.env = []string{
		"PATH=" + m.path, "HOME=" + home, "SE_CACHE_PATH=" + filepath.Join(home, ".cache/selenium"),
		"SE_DRIVER_MIRROR_URL=" + mirror.URL + "/", "SE_PROXY=" + mirror.URL, "SE_AVOID_BROWSER_DOWNLOAD=true",
	}
	return m
}

// Python is on no PATH here, as when a suite is run by .venv/bin/pytest.
func (m *machine) run(t *testing.T, server *Server, version string) {
	t.Helper()
	const suite = `import sys
from selenium import webdriver
options = webdriver.ChromeOptions()
options.binary_location, options.browser_version = sys.argv[1], sys.argv[2] or None
options.arguments.extend(["--headless", "--no-sandbox", "--disable-dev-shm-usage"])
with webdriver.Chrome(options) as driver:
    driver.get("data:text/html,<p id=a>here")
    print(driver.find_element("id", "a").text)`
	before := server.Sessions()
	command := exec.CommandContext(t.Context(), m.python, "-c", suite, browsertest.Chromium(), version)
	command.Env = slices.Concat(m.env, server.Env())
	if output, err := command.CombinedOutput(); err != nil || string(output) != "here\n" || server.Sessions() != before+1 {
		t.Fatalf("%v, with %d sessions through the proxy\n%s", err, server.Sessions()-before, output)
	}
}

func TestSeleniumManagerChoosesAndFetchesTheDriver(t *testing.T) {
	m := newMachine(t)
	server := start(t, Config{Environ: m.env})
	m.run(t, server, "")
	m.run(t, server, "")
	if n := m.downloads.Load(); n != 1 {
		t.Errorf("the driver was fetched %d times", n)
	}
}

func TestAVersionOfTheBrowserStillWinsOverTheDriverOnPath(t *testing.T) {
	m := newMachine(t)
	// It starts, but gives no browser.
	const stale = `#!%s
import http.server, sys
class Refusing(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200); self.end_headers(); self.wfile.write(b'{"value": {"ready": true}}')
        if self.path == "/shutdown": import os; os._exit(0)
if "--version" in sys.argv: print("ChromeDriver 99.0.0.1")
else: http.server.HTTPServer(("127.0.0.1", int(sys.argv[1].split("=")[1])), Refusing).serve_forever()`
	if err := os.WriteFile(filepath.Join(m.path, "chromedriver"), fmt.Appendf(nil, stale, m.python), 0o755); err != nil {
		t.Fatal(err)
	}
	m.env[0] += ":" + filepath.Dir(m.python)
	major, _, _ := strings.Cut(m.version, ".")
	m.run(t, start(t, Config{Environ: m.env}), major)
}

func TestAStandingProxyAsksSeleniumManager(t *testing.T) {
	m := newMachine(t)
	m.env[0] += ":" + filepath.Dir(m.python)
	if text := connect(t, start(t, Config{Environ: m.env})).read("<p id=a>here", "#a"); text != "here" || m.downloads.Load() != 1 {
		t.Errorf("read %q after %d downloads", text, m.downloads.Load())
	}
}

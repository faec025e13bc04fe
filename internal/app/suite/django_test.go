//go:build django

package suite_test

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"testing"
)

// TestDjangoAdmin needs the admin of Django 2.2 at OLD_ADMIN and that of 5.2 at NEW_ADMIN. See docs/suites.md.
func TestDjangoAdmin(t *testing.T) {
	oldAdmin, newAdmin := os.Getenv("OLD_ADMIN"), os.Getenv("NEW_ADMIN")
	if oldAdmin == "" || newAdmin == "" {
		t.Fatal("set OLD_ADMIN and NEW_ADMIN to the URLs of the two apps")
	}
	for language, command := range map[string][]string{"python": {"pytest", "tests"}, "java": {"mvn", "-q", "-B", "test"}, "javascript": {"npm", "test"}} {
		t.Run(language, func(t *testing.T) {
			p := newProject(t, nil)
			if err := os.CopyFS(p.dir, os.DirFS("testdata/django/"+language)); err != nil {
				t.Fatal(err)
			}
			if language == "javascript" {
				p.run(0, "npm", "install", "--no-audit", "--no-fund")
			}
			on := func(app string, code int, prefix ...string) string {
				t.Helper()
				p.env = append(p.env, "ADMIN_URL="+app)
				return p.run(code, append(prefix, command...)...)
			}
			before := p.sources()
			on(oldAdmin, 0, "darn", "heal", "--")
			on(newAdmin, 1)
			t.Log(on(withoutSearchButton(t, newAdmin), 1, "darn", "heal", "--"))
			p.holds(before)
			t.Log(on(newAdmin, 0, "darn", "heal", "--"))
			on(newAdmin, 0)
			for name, after := range p.sources() {
				if was, is := withoutLocators(before[name]), withoutLocators(after); was != is {
					t.Errorf("more than locators changed in %s:\n%s\n%s", name, was, is)
				}
			}
		})
	}
}

// withoutSearchButton serves the app with that button really removed.
func withoutSearchButton(t *testing.T, app string) string {
	target, err := url.Parse(app)
	if err != nil {
		t.Fatal(err)
	}
	front := httputil.NewSingleHostReverseProxy(target)
	front.ModifyResponse = func(response *http.Response) error {
		page, err := io.ReadAll(response.Body)
		page = bytes.ReplaceAll(page, []byte(`<input type="submit" value="Search">`), nil)
		response.Header.Set("Content-Length", fmt.Sprint(len(page)))
		closed := response.Body.Close()
		response.Body = io.NopCloser(bytes.NewReader(page))
		return cmp.Or(err, closed)
	}
	server := httptest.NewServer(front)
	t.Cleanup(server.Close)
	return server.URL
}

var anyLocator = regexp.MustCompile("(?:By\\.\\w+[(,] ?|How\\.\\w+, using = |(?:@FindBy\\(|\\{ )\\w+(?: =|:) |String \\w+ = )(?:\"(?:[^\"\\\\]|\\\\.)*\"|'[^']*'|`[^`]*`|[A-Z]{2,})")

// withoutLocators blanks the locators by a pattern of its own, so that the scanners do not judge their own work.
func withoutLocators(content string) string {
	return anyLocator.ReplaceAllString(content, "LOCATOR")
}

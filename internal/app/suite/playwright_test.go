package suite_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/darn/darn/internal/browser/browsertest"
)

// redesign breaks every locator of the Playwright suites but those of an expected text and of the help link.
var redesign = strings.NewReplacer(
	`"login"`, `"sign-in"`, "E-mail", "Email", `"pw"`, `"password"`, "Log in", "Sign in", "Log out", "Sign out", `"line"`, `"cart-line"`, `"what"`, `"product"`,
	">Delete", ">Remove", `"count"`, `"item-count"`, `"clear"`, `"empty"`, `"add-`, `"buy-`, "'card'", "'card-number'",
)

// patched is what that changes in their source, in either language.
var patched = []string{
	"#login", "#sign-in", "E-mail", "Email", "#pw", "#password", "Log in", "Sign in", "Log out", "Sign out", `.line'`, `.cart-line'`, `.line"`, `.cart-line"`,
	".what", ".product", "/delete/i", "'Remove'", `re.compile("delete", re.I)`, `"Remove"`, "'count'", "'item-count'", `"count"`, `"item-count"`,
	"#clear", "#empty", "add-", "buy-", "#card", "#card-number",
}

// tool returns the path of something that `make test` installs.
func tool(t *testing.T, name string) string {
	t.Helper()
	path, _ := filepath.Abs("../../../.tools/" + name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v: run scripts/need playwright-suites", err)
	}
	return path
}

// shopProject is one of the suites in testdata/playwright, with its app.
func shopProject(t *testing.T, language, modules string) (p *project, files map[string]string, shop string, page *atomic.Value) {
	t.Helper()
	files, root := map[string]string{}, os.DirFS("testdata/playwright/"+language)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, readErr := fs.ReadFile(root, name)
			files[name], err = string(data), readErr
		}
		return err
	})
	html, readErr := os.ReadFile("testdata/playwright/shop.html")
	if err != nil || readErr != nil {
		t.Fatal(err, readErr)
	}
	p = newProject(t, files)
	if modules != "" {
		if err := os.Symlink(tool(t, modules), filepath.Join(p.dir, "node_modules")); err != nil {
			t.Fatal(err)
		}
	}
	p.env = append(p.env, "CHROMIUM="+browsertest.Chromium())
	page = serve(p)
	page.Store(string(html))
	return p, files, string(html), page
}

func TestPlaywrightSuitesArePatchedInTheirOwnIdiom(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		language, modules string
		command           []string
	}{
		"node":     {"node", "playwright/node_modules", []string{"npx", "playwright", "test"}},
		"old node": {"node", "playwright-suites/node_modules", []string{"npx", "playwright", "test"}},
		"python":   {"python", "", []string{tool(t, "playwright-suites/venv/bin/python"), "-m", "pytest"}},
	} {
		t.Run(name, func(t *testing.T) {
			p, files, shop, page := shopProject(t, c.language, c.modules)
			heal := append([]string{"darn", "heal", "--"}, c.command...)
			says(t, p.run(0, heal...), "Locators learned")
			page.Store(redesign.Replace(shop))
			says(t, p.run(0, heal...), "passes with no healing")
			p.holds(files, patched...)
		})
	}
}

func TestPlaywrightHealsHideNoBug(t *testing.T) {
	t.Parallel()
	p, files, shop, page := shopProject(t, "node", "playwright/node_modules")
	heal := func(code int, tests ...string) string {
		t.Helper()
		return p.run(code, append([]string{"darn", "heal", "--", "npx", "playwright", "test"}, tests...)...)
	}
	heal(0)

	// The text is reworded, and Clear clears nothing while its check looks for rows that have been renamed.
	bugs := strings.NewReplacer("Welcome,", "Hello,", "li.remove()", "li", `"line"`, `"cart-line"`)
	page.Store(bugs.Replace(shop))
	says(t, heal(1), "getByText('Welcome, ann') on / was not healed", "tests/shop.spec.ts:29")
	p.holds(files)
	says(t, heal(1, "-g", "clears"), "locator('.line') on / was not healed", "a check with it cannot fail")
	p.holds(files)
}

package source

import (
	"strings"
	"testing"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/project/playwright"
)

// The call is on the first line of each source that has one, and its caller on the last.
func TestCallsAreRewritten(t *testing.T) {
	const save, store = "getByRole('button', { name: 'Save' })", "getByRole('button', { name: 'Store' })"
	for _, c := range []struct{ name, file, src, old, choices, from, to, doubt string }{
		{"layout stays", "a.ts", "page.getByRole(\"button\", {\n  name: \"Save\", // why\n})", save, store, `"Save"`, `"Store"`, ""},
		{"another method", "a.py", "page.locator('#s').click()", "locator('#s')", "getByRole('button', { name: 'It\\'s', exact: true })",
			"locator('#s')", `get_by_role('button', name='It\'s', exact=True)`, ""},
		{"options become a filter", "a.ts", "page.locator('.r', { hasText: who })", "locator('.r')", "getByTestId('row')", "locator('.r', ", "getByTestId('row').filter(", ""},
		{"a filter's text", "a.py", `page.locator("a", has_text="Log in")`, "filter({ hasText: 'Log in' })", "filter({ hasText: 'Sign in' })", "Log", "Sign", ""},
		{"a variable moves along", "a.ts", "page.getByPlaceholder(name)", "getByPlaceholder('Town')", "locator('#t');getByRole('textbox', { name: 'Town' })",
			"getByPlaceholder(name)", "getByRole('textbox', { name })", ""},
		{"a template", "a.ts", "page.getByLabel(`Delete ${who}`)", "getByLabel('Delete Ann')", "getByTestId('x');getByLabel('Remove Ann')", "Delete", "Remove", ""},
		{"a shorthand takes a selector", "a.ts", "page.fill('#a', '#a')", "locator('#a')", "getByLabel('A');locator('#b')", "fill('#a'", "fill('#b'", ""},
		{"a caller's name", "a.ts", "function press(name: string): Locator { return page.getByRole('button', { name }) }\npress('Save')", save, store, "Save", "Store", ""},
		{"a name that is also expected", "a.ts", "function press(name) { page.getByRole('button', { name }); expect(h).toHaveText(name) }\npress('Save')", save, store,
			"Save", "Store", "name is used for more"},
		{"a constant that is also expected", "page.py", "page.get_by_role('button', name=SAVE)\nSAVE = 'Save'\nassert title == SAVE", save, store, "Save", "Store", "SAVE is used for more"},
		{"a variable is never dropped", "a.ts", "page.getByRole('button', { name: labels.next() })", save, store + ";getByTestId('save')", "", "", ""},
	} {
		text, _ := disk.Decode(c.file, []byte(c.src))
		file := Scan(c.file, text)
		made := BuiltLink{Old: playwright.Parse(c.old), Callers: []playwright.Place{{File: c.file, Line: 1 + strings.Count(c.src, "\n")}}}
		for choice := range strings.SplitSeq(c.choices, ";") {
			if made.Choices = append(made.Choices, playwright.Parse(choice)); playwright.Parse(choice).String() != choice {
				t.Errorf("%s is read as %s", choice, playwright.Parse(choice))
			}
		}
		sites := file.CallsAt(1, made.Old)
		if len(sites) != 1 {
			t.Errorf("%s: %d calls", c.name, len(sites))
			continue
		}
		changes, err := NewTree(file).RewriteCall(sites[0], []BuiltLink{made})
		if (err != nil) != (c.from == "") {
			t.Errorf("%s: %v", c.name, err)
		}
		for _, change := range changes {
			got, _ := text.Apply(append(change.Own[file], change.Argument[file]...)...)
			if string(got) != strings.Replace(c.src, c.from, c.to, 1) || !strings.HasPrefix(change.Doubt, c.doubt) || c.doubt == "" && change.Doubt != "" {
				t.Errorf("%s: got %s, with the doubt %q", c.name, got, change.Doubt)
			}
		}
	}
}

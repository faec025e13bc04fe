package source

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/darn/darn/internal/disk"
)

// FuzzScan holds that any text can be scanned, and that every rewrite or move of it can be applied.
func FuzzScan(f *testing.F) {
	for _, c := range rewrites {
		f.Add(c.source)
	}
	f.Add("from a import By, b\nclass APage:\n  x = 1\ndef test_a(a_page):\n  a_page.f((By.ID, 'x'))\n")
	f.Fuzz(func(t *testing.T, content string) {
		text, err := disk.Decode("", []byte(content))
		if err != nil || !utf8.ValidString(content) || len(content) > 2000 {
			return
		}
		for _, name := range []string{"test_a.py", "Page.java", "page.ts", "page.robot"} {
			file, home := Scan(name, text), Scan("pages/a.py", text)
			tree := NewTree(file, home)
			tree.Reachable(tree.Files)
			for _, site := range file.Sites {
				if edits, chosen, err := site.Rewrite([]Locator{toCSS, toID}); err == nil {
					applied(t, file, edits)
					mover := NewMover(tree)
					moved, _ := mover.Move(site, chosen)
					applied(t, file, moved)
					applied(t, file, mover.Finish())
					applied(t, home, moved)
				}
			}
		}
	})
}

// FuzzValue holds that any value, written into any form of string, reads back as itself and stays inside it.
func FuzzValue(f *testing.F) {
	for _, value := range []string{`a"b'c`, `\`, "${x} {y}", "a  b\tc\n", "\u2028é😀", `\u0022`, "`", "# | x"} {
		f.Add(value)
	}
	forms := map[string][]string{
		"page.py":    {`(By.ID, "old")`, `(By.ID, r'old')`, `(By.ID, f"""old""")`},
		"Page.java":  {`By.id("old")`},
		"page.js":    {`By.id('old')`, "By.id(`old`)"},
		"page.robot": {"*** Keywords ***\nA\n  Click Element  id:old  x\n", "*** Keywords ***\n| A | Click Element | id:old | x |\n"},
	}
	f.Fuzz(func(t *testing.T, value string) {
		if !utf8.ValidString(value) || strings.ContainsRune(value, 0) {
			return
		}
		want := Locator{ByLinkText, value}
		for name, sources := range forms {
			for _, source := range sources {
				file := scanText(t, name, source)
				edits, _, err := file.Sites[0].Rewrite([]Locator{want})
				if err != nil {
					continue
				}
				after := applied(t, file, edits)
				if sites := scanText(t, name, after).Sites; len(sites) != 1 || !slices.Equal(sites[0].Readings(), []Locator{want}) {
					t.Errorf("%q was written as %q, which reads differently", value, after)
				}
			}
		}
	})
}

package suite

import (
	"strings"
	"testing"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/proxy"
)

func TestWhichPlacesArePatched(t *testing.T) {
	const inline = "def test_a(d):\n  d.find_element(By.ID, 'x')\n  d.find_element(By.CSS_SELECTOR, '#x')\n"
	for name, c := range map[string]struct {
		command, conflict string
		files             map[string]string
		edits             int
		unpatched         string
	}{
		"each use":         {"pytest", "", map[string]string{"test_a.py": inline}, 2, ""},
		"still matches":    {"pytest", "it matched on /b", map[string]string{"test_a.py": inline}, 0, "it matched on /b"},
		"two names":        {"pytest", "", map[string]string{"page.py": "SAVE = (By.ID, 'x')\nDELETE = (By.ID, 'x')"}, 2, ""},
		"opted out":        {"pytest", "", map[string]string{"page.py": "A = (By.ID, 'x')  # darn: no-heal"}, 0, "opts it out"},
		"another language": {"mvn test", "", map[string]string{"test_a.py": inline, "A.java": `By a = By.id("x");`}, 1, ""},
		"unknown language": {"make", "", map[string]string{"test_a.py": inline, "A.java": `By a = By.id("x");`}, 0, "which was run"},
		"nowhere":          {"pytest", "", map[string]string{"test_a.py": ""}, 0, "not written out"},
	} {
		var files []*source.File
		for path, content := range c.files {
			text, _ := disk.Decode(path, []byte(content))
			files = append(files, source.Scan(path, text))
		}
		argv := strings.Fields(c.command)
		j := &job{Request: Request{Command: argv}, tree: source.NewTree(files...), runner: &command{t.TempDir(), argv}}
		j.files = j.runner.sources(j.tree)
		p := j.plan([]proxy.Heal{{Using: source.ByCSS, Value: `*[id="x"]`, Conflict: c.conflict, Locators: []proxy.Locator{{Using: source.ByID, Value: "y"}}}}, nil)
		edits := 0
		for _, list := range p.edits {
			edits += len(list)
		}
		if why := p.repairs[0].Unpatched; edits != c.edits || !strings.Contains(why, c.unpatched) || (why == "") != (c.unpatched == "") {
			t.Errorf("%s: %d edits, and %q", name, edits, why)
		}
	}
}

func TestTooManyEqualTemplatesAreLeftAlone(t *testing.T) {
	for count, patched := range map[int]bool{maxDuplicates: true, maxDuplicates + 1: false} {
		text, _ := disk.Decode("page.py", []byte(strings.Repeat("def row(d, n):\n  return d.find_element(By.ID, f'row-{n}')\n", count)))
		argv := []string{"pytest"}
		j := &job{Request: Request{Command: argv}, tree: source.NewTree(source.Scan("page.py", text)), runner: &command{t.TempDir(), argv}}
		j.files = j.runner.sources(j.tree)
		p := j.plan([]proxy.Heal{{Using: source.ByCSS, Value: `*[id="row-7"]`, Locators: []proxy.Locator{{Using: source.ByID, Value: "line-7"}}}}, nil)
		if len(p.repairs) != count || len(p.duplicates) > maxDuplicates || p.incomplete() == patched {
			t.Errorf("%d templates: %d repairs, %d runs to check them, and the reason %q", count, len(p.repairs), len(p.duplicates), p.repairs[0].Unpatched)
		}
	}
}

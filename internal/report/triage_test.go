package report

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

func triaged(t *testing.T, dir string, test plan.Test) (path, text string) {
	t.Helper()
	path, err := Triage(dir, test)
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, string(data)
}

func TestTriage(t *testing.T) {
	root, test := t.TempDir(), failedTest()
	test.Failure.Screenshot = filepath.Join(root, "reports", "a shot.png")
	if err := disk.Write(test.Failure.Screenshot, []byte("picture"), 0o644); err != nil {
		t.Fatal(err)
	}
	path, text := triaged(t, filepath.Join(root, "triage"), test)
	golden(t, "triage.md", text)
	link := regexp.MustCompile(`!\[.*\]\((.*)\)`).FindStringSubmatch(text)
	if link == nil {
		t.Fatal("no screenshot is linked")
	}
	if picture, err := os.ReadFile(filepath.Join(filepath.Dir(path), link[1])); string(picture) != "picture" {
		t.Errorf("the link leads to %q, %v", picture, err)
	}
}

func TestTriageGivesEachScenarioItsOwnFile(t *testing.T) {
	dir := t.TempDir()
	long := strings.Repeat("𠮷", 300)
	scenarios := [][2]string{
		{"a/b.md", "Buy"}, {"c/b.md", "Buy"}, {"a-b.md", "Buy"}, {"a/b.md", "buy!"},
		{"a/b.md", "../.."}, {"a/b.md", long + "1"}, {"a/b.md", long + "2"},
	}
	for _, scenario := range slices.Repeat(scenarios, 2) {
		test := failedTest()
		test.Spec, test.Name = scenario[0], scenario[1]
		triaged(t, dir, test)
	}
	if files, err := os.ReadDir(dir); len(files) != len(scenarios) {
		t.Errorf("got %v, %v; want %d files", files, err, len(scenarios))
	}
}

func TestPageTextIsInertInMarkdown(t *testing.T) {
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	tags := func(text string) []string {
		_, source := triaged(t, t.TempDir(), withText(text))
		var page strings.Builder
		if err := renderer.Convert([]byte(source), &page); err != nil {
			t.Fatal(err)
		}
		return regexp.MustCompile(`<[^>]*>`).FindAllString(page.String(), -1)
	}
	want := tags("$5") // Harmless, but set as code in the title as the others are.
	for _, text := range []string{
		"<b>bold</b> ![picture](x.png) [link](x) *em* ~~gone~~",
		"`` ` <b>", "x\n```\n# Heading\n````\n<hr>", "`", "x\r\r* item",
		"http://shop.test www.shop.test ann@shop.test",
	} {
		if got := tags(text); !slices.Equal(got, want) {
			t.Errorf("%q became markup:\n%v\nwant\n%v", text, got, want)
		}
	}
}

func TestTriageErrors(t *testing.T) {
	if _, err := Triage(t.TempDir(), healedTest()); err == nil || !strings.Contains(err.Error(), "did not fail") {
		t.Errorf("for a pass, got %v", err)
	}
	file, _ := triaged(t, t.TempDir(), failedTest())
	if _, err := Triage(file, failedTest()); err == nil || !strings.Contains(err.Error(), file) {
		t.Errorf("for a file in place of the folder, got %v", err)
	}
}

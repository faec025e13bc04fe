package spec_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

func TestDiscover(t *testing.T) {
	inFolder(t, map[string]string{
		"specs/b.md": clean, "specs/b.json": "{}", "specs/a/deep.MD": clean, "specs/broken.md": "cr\xe8me",
		"specs/README.md": clean, "specs/flows.md": "## Flow: x\n" + list, "specs/prose.md": "# Hello", "specs/.old/c.md": clean,
		"empty/README.md": clean, "reports/r.md": clean,
	})
	must(t, os.Symlink("..", "specs/a/loop"))
	const all = "[specs/a/deep.MD specs/b.md specs/broken.md]"
	for paths, want := range map[string]string{
		"": all, ".": all, "specs/ ./specs/b.md": all,
		"specs/README.md": "[specs/README.md]",
		"specs/flows.md":  "specs/flows.md: no scenario found",
		"empty":           "empty: no test found",
		"specs nowhere":   "nowhere: no such file",
	} {
		found, err := spec.Discover(strings.Fields(paths))
		got := filepath.ToSlash(fmt.Sprint(found))
		if err != nil {
			got = filepath.ToSlash(err.Error())
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", paths, got, want)
		}
	}
}

func TestFlowsOfOtherFiles(t *testing.T) {
	inFolder(t, map[string]string{
		"specs/a/ok.md":      "## A\n1. Run the flow \"log in\" with user 'Ann \"A\" in row 2'\n2. Run the flow \"near\"",
		"specs/a/twice.md":   "## A\n1. Run the flow \"twice\"",
		"specs/a/broken.md":  "## A\n1. Run the flow \"broken\"",
		"specs/a/lib/one.md": "## Flow: near\n1. Click Near\n## Flow: twice\n1. Click A",
		"flows/login.md":     "# Flows\n## Flow: Log in\n1. Click {user}\n## Flow: twice\n1. Click B",
		"flows/bad.md":       "## Flow: broken\n1. Frobnicate wildly",
	})
	got, err := spec.Load("specs/a/ok.md")
	must(t, err)
	steps := got.Scenarios[0].Steps
	if target := steps[0].Actions[0].Target; steps[0].File != filepath.Join("flows", "login.md") || steps[0].Line != 3 ||
		target.Name != `Ann "A" in row 2` || target.Scope != nil || steps[1].Text != "Click Near" {
		t.Errorf("got %+v", steps)
	}
	if written, err := spec.StepTexts(steps[0].File); err != nil || written[3] != "Click {user}" {
		t.Errorf("StepTexts gave %v, %v", written, err)
	}
	for path, want := range map[string]string{"specs/a/twice.md": "is defined in both", "specs/a/broken.md": "bad.md:2: step not understood"} {
		if _, err := spec.Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func awkward(random *rand.Rand, pieces ...string) string {
	pieces = append(pieces, "a", "Zed", " ", "*", "**", "_", "<b>", "&amp;", "#", "|", "1. ", "- ", "é語", "<!--", "-->", "[ ]", "Tags:")
	var out strings.Builder
	for range random.IntN(8) {
		out.WriteString(pieces[random.IntN(len(pieces))])
	}
	return out.String()
}

func TestRenderedStepsReadBackAsGiven(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	inFolder(t, nil)
	for range 500 {
		step := strings.TrimSpace("Type " + awkward(random, `"`, "`", `\`, "'"))
		rendered := spec.Render("T", "", []spec.Draft{{Name: "A", Steps: []string{step, last}}})
		must(t, os.WriteFile("s.md", rendered, 0o644))
		if got, err := spec.StepTexts("s.md"); err != nil || got[5] != step || got[6] != last {
			t.Fatalf("%s came back as %v, %v", rendered, got, err)
		}
	}
}

func TestRender(t *testing.T) {
	rendered := spec.Render("Flow: C #", "http://localhost:1/", []spec.Draft{
		{Name: "Setup", Tags: []string{"smoke"}, Steps: []string{first}, Cleanup: []string{second}},
		{Name: "setup", Steps: []string{"Click\n## B"}},
	})
	got, err := spec.Parse("s.md", string(rendered))
	must(t, err)
	if got.Title != "Flow: C #" || got.Settings.URL != "http://localhost:1/" || got.Scenarios[0].Tags[0] != "smoke" ||
		texts(got) != "Setup: "+first+"; | "+second+"\nsetup 2: Click ## B;" {
		t.Errorf("%s\ncame back as %+v", rendered, got)
	}
}

func TestSlug(t *testing.T) {
	for text, want := range map[string]string{
		" Log in, as Admin! ": "log-in-as-admin", "../a/b": "a-b", "日本語": "test-plan", strings.Repeat("abc ", 20): strings.Repeat("abc-", 14) + "abc",
	} {
		if got := spec.Slug(text); got != want {
			t.Errorf("Slug(%q) = %q", text, got)
		}
	}
}

func asWindowsSavesIt(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestRewriteChangesOnlyWhatDiffers(t *testing.T) {
	const before = "# Shöp\n## A\n- [ ] Click **Edit** in the \n      row for “Ann” <!-- why -->\n- Click **Edit**\n"
	inFolder(t, map[string]string{"s.md": asWindowsSavesIt(before)})
	got, err := spec.Rewrite("s.md", map[int]string{3: "Click **Ändern** in the row for “Bo”"})
	must(t, err)
	if want := strings.Replace(strings.Replace(before, "Edit", "Ändern", 1), "Ann", "Bo", 1); string(got) != asWindowsSavesIt(want) {
		t.Errorf("got %q", got)
	}
	for _, edits := range []map[int]string{{4: "Click A"}, {3: "Click A\n2. Click B"}, {3: ""}} {
		if _, err := spec.Rewrite("s.md", edits); err == nil {
			t.Errorf("%v was accepted", edits)
		}
	}
}

func TestAnyRewriteReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	inFolder(t, nil)
	for range 200 {
		must(t, os.WriteFile("s.md", []byte("## A\n1. Click \"Add\n   to a\n   cart\" now\n2. "+last), 0o644))
		step := `Click "` + awkward(random, "to", "cart") + `" now`
		data, err := spec.Rewrite("s.md", map[int]string{2: step})
		must(t, err)
		must(t, os.WriteFile("s.md", data, 0o644))
		if got, err := spec.StepTexts("s.md"); err != nil || got[2] != step || len(got) != 2 || !strings.HasSuffix(string(data), "\n2. "+last) {
			t.Fatalf("%s gave %q, %v", step, data, err)
		}
	}
}

func TestTheManualsExamples(t *testing.T) {
	manual, err := os.ReadFile("../../docs/specs.md")
	must(t, err)
	format, err := os.ReadFile("../../docs/spec-format.md")
	must(t, err)
	manual = append(manual, format...)
	inFolder(t, nil)
	var previous *plan.Spec
	var counts []int
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(manual), -1) {
		if block[1] == "sh" || block[1] == "text" {
			continue
		}
		if block[1] == "markdown" {
			previous, err = spec.Parse("s.md", block[2])
			must(t, err)
			for _, scenario := range previous.Scenarios {
				counts = append(counts, len(scenario.Steps)+len(scenario.Cleanup))
			}
			continue
		}
		must(t, os.WriteFile("s.json", []byte(block[2]), 0o644))
		must(t, plan.Attach(previous))
		must(t, os.Remove("s.json"))
		if data, err := plan.Encode(previous, previous.Scenarios); err != nil || string(data) != block[2] {
			t.Errorf("the plan would be written as\n%s%v", data, err)
		}
	}
	if got := fmt.Sprint(counts); got != "[3 6 4 4 3 2 2 2 2 2 1 4 1]" {
		t.Errorf("the scenarios have %s steps", got)
	}
}

func TestTheExamplesOfEachFormat(t *testing.T) {
	var manual []byte
	for _, page := range []string{"flows", "gherkin", "test-cases"} {
		text, err := os.ReadFile("../../docs/" + page + ".md")
		must(t, err)
		manual = append(manual, text...)
	}
	blocks := regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(manual), -1)
	inFolder(t, map[string]string{"flows/stock.md": blocks[0][2]})
	var counts []int
	for _, block := range blocks[1:] {
		got, err := spec.Parse("specs/s."+strings.Replace(block[1], "gherkin", "feature", 1), block[2])
		must(t, err)
		for _, scenario := range got.Scenarios {
			counts = append(counts, len(scenario.Steps))
		}
	}
	if got := fmt.Sprint(counts); got != "[4 4 3 4 4 3 3 2 4]" {
		t.Errorf("the scenarios have %s steps", got)
	}
}

func TestTheManualGivesTheLimits(t *testing.T) {
	manual, err := os.ReadFile("../../docs/limits.md")
	must(t, err)
	for _, limit := range []string{
		fmt.Sprint(spec.MaxBytes>>20, " MB"), fmt.Sprint(spec.MaxLineBytes>>10, " KB"), fmt.Sprint(plan.MaxPlanBytes>>20, " MB"),
		fmt.Sprint(spec.MaxLines), fmt.Sprint(spec.MaxWrappedLines), fmt.Sprint(spec.MaxTags),
		fmt.Sprint(spec.MaxScenarios), fmt.Sprint(spec.MaxScenarioSteps), fmt.Sprint(spec.MaxSteps), fmt.Sprint(spec.MaxFlowDepth),
	} {
		if !strings.Contains(string(manual), "| "+limit+" |") {
			t.Errorf("the limit %s is not in the manual", limit)
		}
	}
}

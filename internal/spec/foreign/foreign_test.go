package foreign_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

const pytestPlan = `{"mode": "pytest", "url": "http://shop.test/join",
"locators": [{"page_object": "JoinPage", "element": "EMAIL_INPUT", "css": "#mail"},
  {"page_object": "JoinPage", "element": "Join button", "css": "#join", "xpath": "//button", "preferred": "xpath"},
  {"page_object": "JoinPage", "element": "Error message", "css": ".error"}],
"test_scenarios": [{"id": "TC001", "name": "Join", "steps": [
  "open JoinPage.URL",
  "type EMAIL_INPUT on JoinPage",
  "Enter a valid nickname in the Alias field",
  "type 'on HomePage' into Motto on JoinPage",
  "click Join on JoinPage",
  "wait_for_url('/welcome')",
  "Verify that the error message is not visible"],
  "expected_result": "The page shows \"Hello <nickname>\"",
  "test_data": {"email": "GENERATE_UNIQUE_AT_RUNTIME", "nickname": "a{b}"}}]}`

const agentMarkdown = "# Test Plan — join\n\n- **Mode**: bdd\n- **Target URL**: http://shop.test\n\n## Page Objects\n\n- `JoinPage`\n\n## Scenarios\n\n" +
	"### TC001 — Join\n\nChecks joining.\n\n**Steps:**\n1. **Given** I am on the join page\n1. **When** I enter my city\n1. **Then** I should see \"Edited\"\n\n" +
	"**Test data:** `{\"city\": \"Leeds\"}`\n\n## Locators (from live DOM scan)\n\n| Page Object | Element | Selector | Wait |\n|---|---|---|---|\n| JoinPage | City input | `#city` | visible |\n"

const playwrightPlan = `# Shop

## Application Overview

- Click "Buy" to buy

## Test Scenarios

### 1. Cart

**Seed:** ` + "`tests/seed.spec.ts`" + `

#### 1.1. Add

**File:** ` + "`tests/add.spec.ts`" + `

**Steps:**
  1. Click "Add"
    - expect: "1 item" is shown
    - expect: The "Pay" button is enabled
  2. -
    - expect: The title is "Cart"
`

func TestPlansAreRead(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"pytest.json": {pytestPlan, `Open /join
Type {unique.email} into css=#mail
Type "a{{b}}" into the Alias field
Type "on HomePage" into Motto
Click xpath=//button
The URL contains "/welcome"
The error message is not visible
The page shows "Hello a{{b}}"`},
		"bdd.json": {`{"mode": "bdd", "url": "http://shop.test", "scenarios": [{"name": "See", "steps": [
			{"type": "When", "text": "I click \"Cart\""}, {"type": "Then", "text": "I should see \"Empty\""}]}]}`, "Open /\nClick \"Cart\"\nI should see \"Empty\""},
		"join.md":      {agentMarkdown, "Open /\nType \"Leeds\" into css=#city\nI should see \"Edited\""},
		"shop.plan.md": {playwrightPlan, "Open /\nClick \"Add\"\n\"1 item\" is shown\nThe \"Pay\" button is enabled\nThe title is \"Cart\""},
		"nine.json": {`{"test_name": "Nine", "steps": [{"action": "navigate", "url": "http://shop.test/a?b=1"}, {"action": "click", "selector": "#a"},
			{"action": "click_text", "text": "Go"}, {"action": "type", "selector": "//input", "text": "{x}"}, {"action": "submit", "selector": "form"},
			{"action": "verify_title", "expected": "T"}, {"action": "verify_url", "expected": "http://shop.test/b"},
			{"action": "screenshot", "path": "../../shots/end.png"}, {"action": "verify_text", "expected": "Hi"}]}`, `Open /a?b=1
Click css=#a
Click "Go"
Type "{{x}}" into xpath=//input
Submit css=form
The title is "T"
The URL is "http://shop.test/b"
Take a screenshot named "end.png"
The page shows "Hi"`},
	} {
		t.Run(name, func(t *testing.T) {
			read, err := spec.Parse(name, c.text)
			if err != nil {
				t.Fatal(err)
			}
			var got, want []string
			for _, step := range read.Scenarios[0].Steps {
				got = append(got, english.Format(step.Actions[0]))
			}
			for line := range strings.SplitSeq(c.want, "\n") {
				actions, err := english.Parse(line)
				if err != nil {
					t.Fatal(err)
				}
				want = append(want, english.Format(actions[0]))
			}
			if len(read.Scenarios) != 1 || !slices.Equal(got, want) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		})
	}
}

func TestNothingIsDropped(t *testing.T) {
	outcome := func(text string) string {
		return strings.Replace(pytestPlan, `The page shows \"Hello <nickname>\"`, text, 1)
	}
	for _, c := range []struct{ name, text, want string }{
		{"a.json", outcome("The layout looks right"), "a.json:13: expected result not understood: The layout looks right"},
		{"a.json", outcome("Click Save"), "expected result not understood: Click Save"},
		{"a.json", pytestPlan[:400], "the plan cannot be read"},
		{"a.json", `{"test_name": "x", "steps": [{"action": "hover"}]}`, `there is no action "hover"`},
		{"a.json", `{"test_name": "x", "steps": [{"action": "verify_text", "expected": ""}]}`, `needs a text for "expected"`},
		{"a.json", `{"format": 1, "scenarios": []}`, "this is a JSON file, not a spec"},
		{"a.md", playwrightPlan + "    - expect: The layout looks right\n", "a.md:23: expected result not understood"},
		{"a.md", playwrightPlan + "\nThen pay.\n", "is not in their list"},
	} {
		if _, err := spec.Parse(c.name, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestTwinsRunOnceAndKeepTheirFiles(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	for name, text := range map[string]string{"a.json": pytestPlan, "a.md": agentMarkdown, "b.json": pytestPlan, "b.json.plan.json": `{"format": 1, "scenarios": []}`} {
		if err := os.WriteFile(at(name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if found, err := spec.Discover([]string{dir}); err != nil || !slices.Equal(found, []string{at("a.md"), at("b.json")}) {
		t.Errorf("found %q, %v", found, err)
	}
	for _, name := range []string{"a.md", "a.json", "c.plan.md"} {
		if got := plan.PathFor(at(name)); got != at(name)+".plan.json" {
			t.Errorf("the plan of %s is %s", name, got)
		}
		if texts, _ := spec.StepTexts(at(name)); len(texts) > 0 {
			t.Errorf("healing could reword %s", name)
		}
	}
}

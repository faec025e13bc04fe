package robot_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
	"github.com/darn/darn/internal/spec/robot"
)

const whole = `Text above the first section is a comment.
*** Settings ***
Documentation     Two
...               lines
Library           aitester_bdd.AITester
Suite Setup       Run Keywords    Given I start verification "${NAME}"    AND    I configure interrupts    dismiss=.x
Test Tags         smoke

*** Variables ***
${NAME}           shop    # a comment
${BASE_URL}       http://localhost:1/
${Page Path}=     ${BASE_URL}a\ b
${PASSWORD}       %{SHOP_PASSWORD=none}

*** Test Cases ***
First
	[Teardown]	Then I finalize verification
	I define rule "r"
		when i OPEN "${page_path}"
		Sign in    ann
| Second | Then url contains "\${x}" |

*** Keywords ***
Sign in
    [Arguments]    ${user}    ${field}=#user
    When I type "${user}:${PASSWORD}" into locator "${field}"
`

func TestParse(t *testing.T) {
	parsed, err := robot.Parse("a.robot", whole)
	if err != nil {
		t.Fatal(err)
	}
	first, second := parsed.Scenarios[0], parsed.Scenarios[1]
	typing := first.Steps[1].Actions[0]
	got := []string{
		parsed.Title, parsed.Settings.URL, parsed.Settings.Defaults["SHOP_PASSWORD"], first.Tags[0], first.Steps[0].Actions[0].Value,
		typing.Value, typing.Target.Selector, second.Name, second.Interrupts[0].Selector, plan.Expand(second.Steps[0].Actions[0].Value, nil),
	}
	if want := "shop|http://localhost:1/|none|smoke|{BASE_URL}/a b|ann:${SHOP_PASSWORD}|selector=#user|Second|selector=.x|${x}"; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestFaults(t *testing.T) {
	rule := `I define rule "a"`
	for want, lines := range map[string][]string{
		`:4: unknown keyword: When I tipe "…" into "…"`:           {`When I tipe "hunter22" into "#p"`},
		`:4: the keyword I call keyword "…" is not supported`:     {`And I call keyword "x"`},
		`:4: the keyword I browser step "…" is not supported`:     {`And I browser step "x"`},
		`:4: the keyword I emit to artifact "…" is not supported`: {`And I emit to artifact "x"`},
		`:4: the keyword I extract fields is not supported`:       {`Then I extract fields`},
		`:4: the variable ${LOST} is not defined`:                 {`When I open "${LOST}"`},
		`:4: the rule "a" has an unknown parent, "b"`:             {rule, `And I declare parents "b"`},
		`form a cycle: a → b → a`:                                 {rule, `And I declare parents "b"`, `I define rule "b"`, `And I declare parents "a"`},
		`:5: the rule "a" has the same name`:                      {rule, rule},
		`have different scopes`:                                   {rule, `set child scope "p"`, `I define rule "b"`, `set child scope "q"`, `I define rule "c"`, `I declare parents "a, b"`},
		`has no action and no check`:                              {rule},
		`:4: this keyword belongs to a rule`:                      {`And I pause interrupts`},
		`:4: a cell after this keyword is not understood`:         {`When I click locator "a"    wait=b`},
		`:4: no I run shell comes before`:                         {`Then last shell exit equals 0`},
		`:4: no API call comes before`:                            {`Then last response status equals 200`},
		`:6: no I ask LLM comes before`:                           {`I ask LLM "q"`, `I reload`, `last LLM response contains "a"`},
		`:4: the setting [Template] is not supported`:             {`[Template]    x`},
		`past the limit`:                                          {"Loop\n*** Keywords ***\nLoop", "Loop", "Loop"},
	} {
		if _, err := robot.Parse("a.robot", suite(lines...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEveryResourceIsReadUpToALimit(t *testing.T) {
	dir := t.TempDir()
	parse := func(count int) error {
		text := "*** Settings ***\n"
		for i := range count {
			name := fmt.Sprintf("%d.resource", i)
			if err := os.WriteFile(filepath.Join(dir, name), fmt.Appendf(nil, "*** Keywords ***\nStep %d\n    I reload\n", i), 0o600); err != nil {
				t.Fatal(err)
			}
			text += "Resource    " + name + "\n"
		}
		_, err := robot.Parse(filepath.Join(dir, "a.robot"), fmt.Sprintf("%s*** Test Cases ***\nLast\n    Step %d\n", text, count-1))
		return err
	}
	if err := parse(150); err != nil {
		t.Error(err)
	}
	if err := parse(1001); err == nil || !strings.Contains(err.Error(), "limit of 1000 resource files") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestExportRefusesWhatItWouldDrop(t *testing.T) {
	for want, file := range map[string][2]string{
		`the rule "a"`:         {"a.md", "## S\n### Rule: a\n1. Reload the page\n"},
		`interrupt`:            {"a.md", "## S\nDismiss: \"Close\"\n\n1. Reload the page\n"},
		`action "emit"`:        {"a.md", "## S\n1. Emit \"x\"\n"},
		`action "shell"`:       {"a.robot", suite(`I run shell "true"`)},
		`action "js"`:          {"a.robot", suite(`I evaluate js "1"`)},
		`Playwright's dialect`: {"a.robot", suite(`selector "p" does not exist`)},
	} {
		parsed, err := spec.Parse(file[0], file[1])
		if err != nil {
			t.Fatal(err)
		}
		for _, target := range export.Targets() {
			if _, err := export.Generate([]*plan.Spec{parsed}, export.Options{Target: target, BaseURL: "http://localhost:1"}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", target, err, want)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(whole)
	for _, pair := range checks {
		f.Add(suite(`I define rule "a"`, `I scope children to "a | b"`, `I define rule "b"`, `I declare parents "a"`, `I emit "x"    field=a locator=b`, pair[0]))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ToLower(strings.NewReplacer(" ", "", "_", "").Replace(text)), "resource") {
			return // it would read whatever file the input names
		}
		parsed, err := robot.Parse("a.robot", text)
		if _, isInput := errors.AsType[*plan.InputError](err); err != nil && !isInput || err == nil && len(parsed.Scenarios) == 0 {
			t.Fatalf("%v, %v", parsed, err)
		}
	})
}

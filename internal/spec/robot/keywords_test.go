package robot_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
)

// checks holds each check in a form that is true of the page, and one that is not.
var checks = [][2]string{
	{`url contains "/start"`, `url contains "/end"`},
	{`url matches "/st\\w+$"`, `url matches "^/start"`},
	{`url does not contain "/end"`, `url does not contain "tar"`},
	{`selector "#secret" exists`, `selector "#none" exists`},
	{`locator "li" exists`, `locator "li.gone" exists`},
	{`selector exists "h1"`, `selector exists "h6"`},
	{`selector "#none" does not exist`, `selector "#secret" does not exist`},
	{`count of locator "#fruit li" equals 3`, `count of locator "#fruit li" equals 2`},
	{`count of locator "li" is at least 3`, `count of locator "li" is at least 4`},
	{`count at least "li" 1`, `count at least "#none" 1`},
	{`count of locator "#none" is at most 0`, `count of locator "li" is at most 2`},
	{`locator "h1" has text "Hello world"`, `locator "h1" has text "Hello"`},
	{`locator "h1" contains "lo wor"`, `locator "#secret" contains "Hidden"`},
	{`contains "title" "Key"`, `contains "h1" "hello"`},
	{`locator "h1" matches "^Hello \\w+$"`, `locator "h1" matches "^world"`},
	{`locator "h1" does not contain "Bye"`, `locator "#none" does not contain "Bye"`},
	{`locator "li" does not contain "Fig"`, `locator "li" does not contain "Pea"`},
	{`page contains text "Hello wo"`, `page contains text "Hidden words"`},
	{`page does not contain text "Hidden words"`, `page does not contain text "ello"`},
	{`locator "h1" is visible`, `locator "#secret" is visible`},
	{`locator "#secret" is hidden`, `locator "li" is hidden`},
	{`locator "#go" is enabled`, `locator "#off" is enabled`},
	{`locator "#off" is disabled`, `locator "#none" is disabled`},
	{`locator "#on" is checked`, `locator "#box" is checked`},
	{`locator "h1" has class "bold"`, `locator "h1" has class "bol"`},
	{`has class "h1" "big"`, `has class "#out" "big"`},
	{`locator "h1" does not have class "bol"`, `locator "h1" does not have class "big"`},
	{`locator "h1" has attribute "data-kind" equal to "main heading"`, `locator "h1" has attribute "data-kind" equal to "main"`},
	{`locator "h1" has attribute "data-kind" containing "ain"`, `locator "h1" has attribute "data-none" containing "ain"`},
	{`input "#name" has value "old"`, `input "#name" has value "ol"`},
	{`select "#size" has selected "s"`, `select "#size" has selected "Large"`},
	{`table headers are "Item | Price"`, `table headers are "Item"`},
	{`last shell exit equals 3`, `last shell exit equals 0`},
	{`last shell exit "3"`, `last shell exit "30"`},
	{`last shell stdout contains "out"`, `last shell stdout contains "err"`},
	{`last shell stdout matches "^ou.$"`, `last shell stdout matches "^ut"`},
	{`last shell stderr contains "err"`, `last shell stderr contains "out"`},
	{`page semantically matches "a greeting"`, `page semantically matches "untrue"`},
	{`screenshot semantically matches "a greeting"`, `screenshot semantically matches "untrue"`},
	{`content of locator "h1" semantically matches "a greeting"`, `locator "h1" semantically matches "untrue"`},
	{`last LLM response contains "hello"`, `last LLM response contains "untrue"`},
	{`last LLM response semantically matches "a greeting"`, `last LLM response semantically matches "untrue"`},
}

var apiChecks = [][2]string{
	{`api "/api/me" returns "known" equal to "true"`, `api "/api/me" returns "id" equal to "8"`},
	{`last response status equals 200`, `last response status equals 201`},
	{`last response body contains "known"`, `last response body contains "unknown"`},
}

func TestChecks(t *testing.T) {
	tryChecks(t, checks, `When I run shell "echo out; echo err >&2; exit 3"`, `And I ask LLM "What does it say?"`)
}

func TestAPIChecks(t *testing.T) {
	tryChecks(t, apiChecks, `And api "/api/me" returns "id" equal to "7"`)
}

// tryChecks makes each check a rule of its own, so that one page serves them all.
func tryChecks(t *testing.T, checks [][2]string, before ...string) {
	t.Parallel()
	for column, holds := range []bool{true, false} {
		t.Run(fmt.Sprint(holds), func(t *testing.T) {
			t.Parallel()
			lines := slices.Clone(before)
			for i, pair := range checks {
				if lines = append(lines, fmt.Sprintf(`I define rule "%d"`, i)); !holds {
					lines = append(lines, "And I set rule timeout 20 ms")
				}
				lines = append(lines, "Then "+pair[column])
			}
			a := newApp(t, "")
			test := a.robot(t, lines...)
			ended := a.walks(plan.RuleEnded)
			if len(ended) != len(checks) {
				t.Fatalf("%d rules ended: %+v", len(ended), test.Failure)
			}
			for i, rule := range ended {
				if rule.OK != holds || !holds && rule.FailureKind != "guard" {
					t.Errorf("%s: %+v", checks[i][column], rule)
				}
			}
		})
	}
}

func TestActions(t *testing.T) {
	t.Parallel()
	a := newApp(t, "")
	if err := os.WriteFile(filepath.Join(a.dir, "note.txt"), []byte("x"), 0o644); err != nil {
		t.Fatal(err)
	}
	says := func(text string) string { return `Then locator "#out" has text "` + text + `"` }
	lines := []string{
		`I define rule "all"`, `And I screenshot on enter`, `And I screenshot on fail`,
		`When I hover locator "#go"`, `Then selector "#go[data-over]" exists`,
		`When I click locator "#go"`, says("clicked"),
		`When I double click locator "#go"`, says("twice"),
		`When I click text "Go on"`, says("clicked"),
		`When I click locator "#slow"    await=#late`,
		`When I focus locator "#name"`, `Then selector "#name[data-focus]" exists`,
		`When I type "a \"b\" {c}" into locator "#name"`, `Then input "#name" has value "a \"b\" {c}"`,
		`When I fill "#name" with "filled"`, `Then input "#name" has value "filled"`,
		`When I type secret "pw-9876-x" into locator "#code"`, `And I type "pw-5432-y" into "#code"    secret`, `Then input "#code" has value "pw-5432-y"`,
		`When I press keys "#name"    s    Enter`, says("enter"), `And input "#name" has value "filleds"`,
		`When I select "l" from locator "#size"`, `Then select "#size" has selected "Large"`,
		`When I check locator "#on"`, `And I check locator "#box"`, `Then count of locator "input:checked" equals 2`,
		`When I uncheck locator "#on"`, `And I uncheck locator "#on"`, `Then count of locator "input:checked" equals 1`,
		`When I upload file "note.txt" to locator "#file"`, says("note.txt"),
		`When I set stepper "#more" to 3`, says("n3"),
		`When I select date "2030-03-15"    max_clicks=2`, says("day 3/15 at 3"),
		`When I evaluate js "say('from' + month)"`, says("from2"),
		`When I scroll down`, `Then selector "body[data-scrolled]" exists`,
		`When I wait for idle`, `And I take screenshot    filename=shot.png`,
		`When I reload`, `Then selector "body[data-loads='2']" exists`,
		`When I open "${BASE_URL}/next?a=1"`, `And I add url params "b=2"`, `Then url matches "/next\\?a=1&b=2$"`,
		`When I go back`, `Then url matches "a=1$"`,
		`When I explore    look around    notes=slowly`, `When I explore "look again"`,
	}
	// The second run replays what the first recorded.
	for range 2 {
		expect(t, a.robot(t, lines...), plan.Passed)
	}
	for _, name := range []string{"shot.png", "on_enter_all.png"} {
		if _, err := os.Stat(filepath.Join(a.dir, "screenshots", name)); err != nil {
			t.Error(err)
		}
	}
	stored, err := os.ReadFile(filepath.Join(a.dir, "suite.robot.plan.json"))
	if err != nil || strings.Contains(string(stored), "pw-") || strings.Contains(string(stored), a.url) {
		t.Errorf("the plan holds a password or a host, or is missing: %v", err)
	}
}

func TestActionsThatCannotBeDoneFail(t *testing.T) {
	t.Parallel()
	steps := []string{
		`I click text "Nowhere"`, `I click locator "#off"`, `I click locator "li button"`, `I click locator "#go"    await=#never`, `I select "xl" from locator "#size"`,
		`I evaluate js "missing()"`, `I run shell "exec sleep 30" with timeout 50 ms`, `I select date "2031-01-15"    max_clicks=1`, `I click locator "li:has-text("`,
	}
	var lines []string
	for i, step := range steps {
		lines = append(lines, fmt.Sprintf(`I define rule "%d"`, i), step)
	}
	a := newApp(t, "")
	a.hasty = true
	a.robot(t, lines...)
	if ended := a.walks(plan.RuleEnded); len(ended) != len(steps) {
		t.Fatalf("%d rules ended", len(ended))
	}
	for i, rule := range a.walks(plan.RuleEnded) {
		if rule.OK {
			t.Errorf("%s passed", steps[i])
		}
	}
}

func TestDialect(t *testing.T) {
	t.Parallel()
	counts := map[string]int{
		`text=hello`: 1, `text=\"Hello\"`: 1, `text=\"hello\"`: 0, `text=/^Go o/`: 1, `text=Pear's`: 1, `text=Pear's >> button`: 1, `\"Go on\"`: 1,
		`li:has-text(\"PICK\")`: 2, `li:text-is('Apple') > button`: 1, `button:text('o o')`: 1, `li:text-matches('^P[el]')`: 2,
		`li:visible`: 2, `li >> visible=false`: 1, `li:not(:has-text('Pick'))`: 1, `ul:has(> li:has-text('Plum'))`: 1, `li:has(+ li)`: 2,
		`#fruit >> li >> nth=-1`: 1, `li >> nth=3`: 0, `li.done ~ li`: 2, `li:nth-child(2n + 1)`: 2, `h1, h2`: 2, `#fruit >> .`: 1,
		`#none | li | h1`: 3, `#host .inner`: 1, `text=In shadow`: 1, `//li`: 3, `#fruit >> xpath=//button`: 2, `li.done >> ..`: 1, `id=go`: 1,
		`role=button[name=\"Pick\"]`: 2, `role=heading[level=1]`: 1, `role=checkbox[checked]`: 1, `[data-kind='a >> b']`: 0,
	}
	lines := []string{`I define rule "counts"`, `And I emit "counts"`}
	for selector := range counts {
		lines = append(lines, "...    field="+selector+"    source=count    locator="+selector)
	}
	a := newApp(t, "")
	expect(t, a.robot(t, lines...), plan.Passed)
	got := a.walks(plan.Emitted)[0].Data
	for selector, want := range counts {
		if name := strings.ReplaceAll(selector, `\"`, `"`); got[name] != want {
			t.Errorf("%s matches %v, want %d", selector, got[name], want)
		}
	}
}

func TestEmit(t *testing.T) {
	t.Parallel()
	a := newApp(t, "")
	expect(t, a.robot(t, `I define rule "r"`, `When I type secret "pw-9876-x" into locator "#code"`, `And I emit "state"`,
		`...    field=text source=text locator=#fruit li.done button    field=attr    source=attr    locator=h1    attr=data-kind`,
		`...    field=html source=html locator=h1    field=value source=value locator=#size    field=class source=class locator=li`,
		`...    field=shown source=is_visible locator=#secret    field=enabled source=is_enabled locator=#go    field=checked source=is_checked locator=#on`,
		`...    field=js source=js expr=[month + 1, code.value]    field=lost source=text locator=#none`), plan.Passed)
	got := a.walks(plan.Emitted)[0].Data
	list, _ := got["js"].([]any)
	if len(list) != 2 || list[0] != 1.0 || list[1] == "pw-9876-x" {
		t.Errorf("js is %v", got["js"])
	}
	delete(got, "js")
	want := map[string]any{"text": "Pick", "attr": "main heading", "html": "Hello <b>world</b>", "value": "s", "class": "done", "shown": false, "enabled": true, "checked": true, "lost": nil}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

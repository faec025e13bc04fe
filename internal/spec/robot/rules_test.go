package robot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
)

func outcomes(a *app) string {
	var all []string
	for _, rule := range a.walks(plan.RuleEnded) {
		all = append(all, rule.Rule+":"+rule.FailureKind)
	}
	return strings.Join(all, " ")
}

func TestRulesRunInOrderAndStopOnlyTheirChildren(t *testing.T) {
	t.Parallel()
	a := newApp(t, "")
	test := a.robot(t,
		`I define rule "child"`, `And I declare parents "good, bad"`, `When I click locator "#go"`,
		`I define rule "bad"`, `And set rule timeout 20`, `Given selector "#none" exists`, `When I click locator "#go"`,
		`I define rule "good"`, `Then locator "#out" has text "idle"`,
		`I define rule "late"`, `And I set rule timeout 20 ms`, `When I run shell "sleep 0.1"`, `Then selector "h1" exists`,
		`I define rule "other"`, `Then locator "#out" has text "idle"`)
	expect(t, test, plan.Failed)
	if got := outcomes(a); got != "good: bad:guard child:parent_failed late:rule_timeout other:" {
		t.Error(got)
	}
	if !slices.Contains(test.Warnings, `the rule "child" did not run: its parent "bad" did not pass`) {
		t.Error(test.Warnings)
	}
}

func TestRedoDoesNotRepeatABodyThatHeld(t *testing.T) {
	t.Parallel()
	a := newApp(t, "")
	expect(t, a.robot(t,
		`I define rule "until"`, `And I set retry 5 times with 1 ms delay`, `And I set rule timeout 20 ms`, `Given locator "#out" has text "n2"`, `When I click locator "#more"`,
		`I define rule "after"`, `When I wait for idle`, `Then locator "#out" has text "n2"`), plan.Passed)
	expect(t, a.robot(t,
		`I define rule "never"`, `And I set retry 1 delay 1`, `And I set rule timeout 20 ms`, `Given locator "#out" has text "n2"`, `When I click locator "#more"`), plan.Failed)
	if n := len(a.walks(plan.Retried)); n != 1 {
		t.Errorf("%d retries", n)
	}
}

func TestAbortEndsTheSuite(t *testing.T) {
	t.Parallel()
	a := newApp(t, "")
	tests := a.run(t, "suite.robot", suite(`I define rule "gate"`, `And I set guard policy "abort"`, `And I set rule timeout 20`, `Given selector "#none" exists`,
		`I define rule "other"`, `Then selector "h1" exists`)+"Second\n    Then selector \"h1\" exists\n")
	if got := fmt.Sprint(tests[0].Status, " ", tests[1].Status, " ", outcomes(a)); got != "failed skipped gate:guard other:parent_failed" {
		t.Error(got)
	}
}

func TestScopeIsInherited(t *testing.T) {
	t.Parallel()
	a := newApp(t, "")
	expect(t, a.robot(t,
		`I define rule "list"`, `And I scope children to "#none | #fruit"`, `Then selector "h1" exists`,
		`I define rule "row"`, `And I declare parents "list"`, `And set child scope "li:has-text('Pear')"`, `Then selector "h1" does not exist`,
		`I define rule "pick"`, `And I declare parents "list, row"`, `Given locator "." contains "Pear"`, `When I click locator "button"`, `And I click text "Pick"`, `Then page contains text "pear"`), plan.Passed)
}

const banner = `<!doctype html><p id=out>idle</p><button id=go onclick="out.textContent = 'clicked'">Go</button>
<div id=veil style="position:fixed;inset:0;background:#eee"><button class=close onclick="veil.remove()">Accept cookies</button></div>`

func TestInterrupts(t *testing.T) {
	t.Parallel()
	a := newApp(t, banner)
	expect(t, a.robot(t, `Given I configure interrupts    dismiss=#veil .close`,
		`I define rule "paused"`, `And I pause interrupts`, `When I wait for idle`, `Then selector "#veil" exists`,
		`I define rule "others"`, `And I scope interrupts to ".a, .b"`, `When I wait for idle`, `Then selector "#veil" exists`,
		`I define rule "usual"`, `When I click locator "#go"`, `Then locator "#out" has text "clicked"`), plan.Passed)
	if got := a.walks(plan.Dismissed); len(got) != 1 || got[0].Rule != "usual" || got[0].Target != "#veil .close" {
		t.Errorf("%+v", got)
	}
}

func TestStateSetUp(t *testing.T) {
	t.Parallel()
	a := newApp(t, `<!doctype html><input id=u aria-label=User><input id=p type=password aria-label=Code><button onclick="localStorage.who = u.value + p.value.length">In</button>
<script>if (localStorage.who) document.write('<p id=who>' + localStorage.who)</script>`)
	setUp := `And I configure state setup    action=open url="/login"    action=input    css=#u    value=ann    action=password    css=#p    value=pw-9876-x    action=click    css=button`
	expect(t, a.robot(t, setUp, `And I configure state setup    skip_when=#who`, `Then locator "#who" has text "ann9"`, `And url contains "/start"`), plan.Passed)
	expect(t, a.robot(t, setUp, `And I configure state setup    skip_when=button`, `Then selector "#who" does not exist`), plan.Passed)
}

func TestRulesInMarkdown(t *testing.T) {
	t.Parallel()
	a := newApp(t, banner+`<section><h2 id=cart-title>Cart</h2><button onclick="out.textContent = 'cart'">Go</button></section>`)
	test := a.run(t, "spec.md", `# Shop
Dismiss: "Accept cookies"

## Rules
1. Open /

### Rule: go
Parents: cart
Retry: 2 times, 10ms apart

1. Click Go
2. Verify that the page shows "cart"
3. Remember the text of css=#cart-title as title
4. Emit "seen" with title

### Rule: cart
Scope: the "Cart" section

1. Verify that the page shows "idle"
`)[0]
	expect(t, test, plan.Passed)
	if got := fmt.Sprint(outcomes(a), a.walks(plan.Emitted)[0].Data); got != "cart: go:map[title:Cart]" {
		t.Error(got)
	}
}

func TestSelectorsHealOnlyOnEvidence(t *testing.T) {
	const save = `<button id=save onclick="out.textContent = 'saved'">Save</button>`
	const before = `<!doctype html><h1 id=title>Notes</h1><p id=out>idle</p><ul><li class=done>Milk</ul>` + save
	for name, c := range map[string]struct {
		step, old, now string
		want           plan.Status
	}{
		"a selector that still matches": {`I click locator "button"`, `id=save`, `id=other class=new`, plan.Passed},
		"a new id":                      {`I click locator "#save"`, `id=save`, `id=store`, plan.Healed},
		"an id that moved":              {`I click locator "#save"`, `>Save<`, `>Delete account<`, plan.Failed},
		"a button that went":            {`I click locator "#save"`, save, `<button>Export</button>`, plan.Failed},
		"a check of a new id":           {`locator "#title" has text "Notes"`, `id=title`, `id=name class=x`, plan.Healed},
		"presence under a new id":       {`selector "#title" exists`, `id=title`, `id=name`, plan.Healed},
		"presence of something else":    {`selector "#title" exists`, `id=title>Notes`, `id=error>Failed`, plan.Failed},
		"a state that was lost":         {`locator "li.done" has text "Milk"`, `class=done`, ``, plan.Failed},
		"an absence":                    {`locator "#title" does not contain "Error"`, `id=title`, `id=name`, plan.Failed},
		"a count":                       {`count of locator "#title" equals 1`, `id=title`, `id=name`, plan.Failed},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := newApp(t, before)
			expect(t, a.robot(t, `I define rule "r"`, c.step), plan.Passed)
			a.serve(strings.Replace(before, c.old, c.now, 1))
			a.hasty = c.want == plan.Failed
			expect(t, a.robot(t, `I define rule "r"`, c.step), c.want)
		})
	}
}

package english

import (
	"errors"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
)

type example struct{ step, want string }

func corpus(tb testing.TB) []example {
	tb.Helper()
	var data []byte
	for _, file := range []string{"testdata/steps.txt", "testdata/everyday.txt", "testdata/delivered.txt", "testdata/looks.txt", "testdata/world.txt"} {
		text, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		data = append(data, text...)
	}
	var all []example
	for line := range strings.Lines(string(data)) {
		if step, want, ok := strings.Cut(line, "  ⇒  "); ok {
			all = append(all, example{step, strings.TrimSpace(want)})
		}
	}
	if len(all) < 500 {
		tb.Fatalf("only %d steps were read", len(all))
	}
	return all
}

func mustParse(tb testing.TB, line string) []plan.Action {
	tb.Helper()
	actions, err := Parse(line)
	if err != nil {
		tb.Fatalf("%s: %v", line, err)
	}
	return actions
}

func TestReadings(t *testing.T) {
	for _, r := range corpus(t) {
		actions, err := Parse(r.step)
		got := show(actions)
		if e, ok := errors.AsType[*Error](err); ok {
			got = "refused"
			if !strings.Contains(r.step, e.Clause) || e.Reason == "" {
				t.Errorf("%s: the error does not quote it or has no reason: %v", r.step, e)
			}
			if _, err := Parse(e.Closest); e.Closest != "" && err != nil {
				t.Errorf("%s: the suggestion is not a step: %v", r.step, err)
			}
		}
		if got != r.want {
			t.Errorf("%s\n got %s\nwant %s", r.step, got, r.want)
		}
	}
}

func TestAnOpeningTimeLimitStaysWithItsClause(t *testing.T) {
	for step, want := range map[string]string{
		"Within 5 seconds, click Save":                                    "click [Save] 5000ms",
		`Within 5 seconds, verify that the page shows "Saved"`:            "text contains «Saved» 5000ms",
		"Click Edit, then within 2 minutes, click Save, then click Close": "click [Edit]; click [Save] 120000ms; click [Close]",
		"Within the dialog, click Save":                                   show(mustParse(t, "Click Save in the dialog")),
	} {
		if got := show(mustParse(t, step)); got != want {
			t.Errorf("%s\n got %s\nwant %s", step, got, want)
		}
	}
}

func TestTargets(t *testing.T) {
	in := func(t plan.Target) *plan.Scope { return &plan.Scope{Relation: plan.In, Target: t} }
	for words, want := range map[string]plan.Target{
		`Log in`:               {Name: "Log in"},
		`First name`:           {Name: "First name"},
		`Password`:             {Name: "Password"},
		`the order number`:     {Name: "order number"},
		`New tab`:              {Name: "New", Kind: plan.KindTab, Noun: "tab", Phrase: "New tab"},
		`the Active filter`:    {Name: "Active", Noun: "filter", Phrase: "Active filter"},
		`the "reports" folder`: {Name: "reports", Quoted: true, Noun: "folder"},
		`the search box`:       {Kind: plan.KindSearch, Noun: "box", Phrase: "search box"},
		`the first cell`:       {Kind: plan.KindCell, Noun: "cell", Ordinal: 1, Phrase: "first cell"},
		`Save again`:           {Name: "Save", Phrase: "Save again"},
		`Edit in the Mug row`: {Name: "Edit", Phrase: "Edit in the Mug row",
			Scope: in(plan.Target{Name: "Mug", Kind: plan.KindRow, Noun: "row", Phrase: "Mug row"})},
		// A phrase is looked for with no scope, so it must never be only a part of the words.
		`the Edit link in the row for "bob"`: {Name: "Edit", Kind: plan.KindLink, Noun: "link",
			Scope: in(plan.Target{Name: "bob", Quoted: true, Kind: plan.KindRow, Noun: "row"})},
	} {
		if got := *mustParse(t, "Click "+words)[0].Target; !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %#v\nwant %#v", words, got, want)
		}
	}
}

func TestValuesAreExact(t *testing.T) {
	for written, want := range map[string]string{
		`"  two  spaces "`:   "  two  spaces ",
		"\"no\u00a0break\"":  "no\u00a0break",
		`"say \"hi\" now"`:   `say "hi" now`,
		`"C:\dir\\"`:         `C:\dir\`,
		`'{"a": "b"}'`:       `{"a": "b"}`,
		`"${A} {b} {{c}}"`:   "${A} {b} {{c}}",
		`"a, then click b."`: "a, then click b.",
	} {
		if got := mustParse(t, "Type "+written+" into Notes")[0].Value; got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
	if got := mustParse(t, `Upload "a b.txt" and c.txt`)[0].Value; got != "a b.txt\nc.txt" {
		t.Errorf("got paths %q", got)
	}
}

func TestOnlyTheLoginsMiddleClickIsImplied(t *testing.T) {
	for i, a := range mustParse(t, "Log in as ann with password x") {
		if a.Implied != (i == 1) {
			t.Errorf("action %d: Implied is %v", i, a.Implied)
		}
	}
}

func TestErrors(t *testing.T) {
	for line, want := range map[string]Error{
		`Clcik "Save"`:                     {`Clcik "Save"`, unknownForm, `Click "Save"`},
		`Click Save, then verify it works`: {"verify it works", noGoals, ""},
		`Open /, zoom in, click Shop`:      {"zoom in", unknownForm, `Click "Zoom in"`},
		`Click "Pay" as it blinks`:         {`Click "Pay" as it blinks`, unknownForm, `Click "Pay"`},
		`Type "a" into "Name`:              {`Type "a" into "Name`, `a quotation mark has no partner; write \" for one inside quotes`, `Type "a" into "Name"`},
		` `:                                {Reason: "the step is empty"},
	} {
		_, err := Parse(line)
		if got, ok := errors.AsType[*Error](err); !ok || *got != want {
			t.Errorf("%s\n got %#v\nwant %#v", line, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for line, want := range map[string]string{
		"Type " + strings.Repeat("x", maxBytes):                        "bytes long",
		"Click " + strings.Repeat("x ", maxTokens):                     "words",
		"Log in as " + strings.Repeat("a and b is in c to with ", 120): "too many ways",
	} {
		if _, err := Parse(line); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 400 {
			t.Errorf("%.30s…: got %.400v, want %q", line, err, want)
		}
	}
	long := strings.Repeat(`type "a" into the Name field in the dialog, check that the list shows "a" and click Save, `, 40)
	if got := len(mustParse(t, long)); got != 120 {
		t.Errorf("a long run-on line gave %d actions", got)
	}
}

// The manual's examples are the lines of its "steps" and "refused" blocks, and
// the code in table rows that begins with a capital.
func TestManual(t *testing.T) {
	data, err := os.ReadFile("../../docs/steps.md")
	if err != nil {
		t.Fatal(err)
	}
	inTable := regexp.MustCompile("`([A-Z][^`]*)`")
	block, count := "", 0
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		var steps []string
		switch {
		case strings.HasPrefix(line, "```"):
			block = line[3:]
		case block == "refused":
			if actions, err := Parse(line); err == nil {
				t.Errorf("%s: read as %s", line, show(actions))
			}
		case block == "steps" && line != "":
			steps = []string{line}
		case strings.HasPrefix(line, "|"):
			for _, m := range inTable.FindAllStringSubmatch(line, -1) {
				steps = append(steps, m[1])
			}
		}
		for _, step := range steps {
			count++
			if _, err := Parse(step); err != nil {
				t.Error(err)
			}
		}
	}
	if count < 100 {
		t.Errorf("only %d examples were found", count)
	}
}

// A refusal offers the user's own words, mended, and never an example of darn's.
func TestSuggestionsAreTheUsersOwnWords(t *testing.T) {
	for line, want := range map[string]string{
		`I should not see bob or alice`:        `I should not see "bob" or "alice"`,
		`Private information is not displayed`: `"Private information" is not displayed`,
		`The Save button is dizabled`:          `The Save button is disabled`,
		`The "Help" link`:                      `The "Help" link is visible`,
		`"A" is shown after the reload`:        `"A" is shown`,
		`The page should look as expected`:     ``,
	} {
		_, err := Parse(line)
		if got, ok := errors.AsType[*Error](err); !ok || got.Closest != want {
			t.Errorf("%s\n got %#v\nwant %s", line, err, want)
		}
	}
}

// Each round reads 50,000 steps, refused ones among them.
func BenchmarkFiftyThousandSteps(b *testing.B) {
	steps := corpus(b)
	for b.Loop() {
		for i := range 50_000 {
			step := steps[i%len(steps)]
			if _, err := Parse(step.step); (err != nil) != (step.want == "refused") {
				b.Fatalf("%s: %v", step.step, err)
			}
		}
	}
}

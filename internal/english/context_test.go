package english

import (
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestInContext(t *testing.T) {
	for _, c := range [][3]string{
		{"Click Execute", "The response code should be 200", "text equals «200» [response code]"},
		{"Open /docs", `The response body contains "Emma"`, "text contains «Emma» [response body]"},
		{"Open /", `Verify that the body does not contain "x"`, "NOT text contains «x»"},
		{"GET /", `Verify that the body does not contain "x"`, "NOT body contains «x»"},
		{"GET /", `Verify that the header Location is "/a"`, "header equals «/a» Location"},
		{"GET /", `Verify that the page shows "x"`, "text contains «x»"},
		{"GET /", `Verify that the status is 200`, "status equals «200»"},
		{"Open /", `Verify that GET /x returns 200 and $.a is "b"`, "send GET /x; status equals «200»; json equals «b» $.a"},
		{`Look for the "Help" link in the footer`, "Click it", "click [Help:link in [:footer]]"},
		{`Hover over the row for "Ann"`, "Click its Edit button", "click [Edit:button in [Ann:row]]"},
		{"Locate the Email field", `Type "a"`, "type «a» [Email:field]"},
		{"Open /a", "The response status code is 404", "page_status equals «404»"},
		{`Type "a" into Email`, `The field contains "a"`, "text contains «a» [Email:field]"},
		{`Click Email`, `The field contains "a"`, "text contains «a» [:field]"},
		{`The row for "Ann" shows "Away"`, "Click Edit in that row", "click [Edit in [Ann:row]]"},
		{`"Ann" is listed`, "Click Edit in that row", "click [Edit in [Ann:row]]"},
		{`The bar at the bottom says "1 chosen"`, "Click Delete in that bar", "click [Delete in [bar @bottom]]"},
		{"Open /", "Click it", "click [IT]"},
		{"Given I have logged in", "And I am on the Orders page", "go_to [Orders]"},
		{`Then I see "Hi"`, "And I am on the Orders page", "page equals «Orders»"},
	} {
		steps := []plan.Step{{Text: c[0], Actions: mustParse(t, c[0])}, {Text: c[1], Actions: mustParse(t, c[1])}}
		if InContext(steps); show(steps[1].Actions) != c[2] {
			t.Errorf("%s; %s\n got %s\nwant %s", c[0], c[1], show(steps[1].Actions), c[2])
		}
	}
}

func TestExplainNamesTheEvidenceOfAnIntent(t *testing.T) {
	for line, want := range map[string]string{
		`Click Save`:                       `Click "Save"`,
		`I am on the Orders page`:          "main heading",
		`The booking is saved`:             "a new message or page",
		`Add "Mug" to the cart`:            "in its row or card",
		`Sign in as an admin`:              "account of that name",
		`A booking reference is displayed`: "a value with that label",
	} {
		if got := Explain(mustParse(t, line))[0]; !strings.Contains(got, want) {
			t.Errorf("%s: got %s", line, got)
		}
	}
}

func TestAGivenThatNeedsDataIsRefused(t *testing.T) {
	for first, refused := range map[string]bool{"Given I open /": true, "When I click Save": false} {
		steps := []plan.Step{{Text: first}, {Text: "And the account is created"}}
		for i := range steps {
			steps[i].Actions = mustParse(t, steps[i].Text)
		}
		if InContext(steps); (steps[1].Refusal != nil) != refused {
			t.Errorf("after %s: got %v", first, steps[1].Refusal)
		}
	}
}

func TestTheEmailIsTheOneThatWasFoundOnlyAfterOneWas(t *testing.T) {
	const arrives = "Verify that an email to ann@shop.test arrives"
	for _, c := range []struct {
		lines   []string
		ofEmail bool
	}{
		{[]string{arrives, `The email contains "Ann"`}, true},
		{[]string{arrives, "Open /login", "Type the code from the email into Code"}, true},
		{[]string{arrives, `The email field contains "Ann"`}, false},
		{[]string{arrives, "Open /profile", `The email contains "Ann"`}, false},
		{[]string{"Open /inbox", `Click "Reply" in the email`}, false},
	} {
		var all []plan.Step
		for _, line := range c.lines {
			all = append(all, plan.Step{Text: line, Actions: mustParse(t, line)})
		}
		InContext(all)
		if last := all[len(all)-1].Actions; last[0].UsesEmail() != c.ofEmail {
			t.Errorf("%q: got %s", c.lines, show(last))
		}
	}
}

package robot_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
	"github.com/darn/darn/internal/spec/robot"
)

func TestWriteRefusesAComparisonWithEarlier(t *testing.T) {
	for _, step := range []string{"Verify that the URL changes", "Verify that the number of rows goes up by 1"} {
		read, err := spec.Parse("shop.md", "## Buy\n1. Open /\n2. "+step+"\n")
		if err != nil {
			t.Fatal(err)
		}
		read.Scenarios[0].Steps[1].Actions[0].Element = &plan.Element{Locators: []plan.Locator{{By: "css", Value: "tr"}}}
		text, err := robot.Write(read, "http://localhost:8000", "shop.robot")
		if err == nil || !strings.Contains(err.Error(), "no such check") {
			t.Errorf("%s: got the error %v and the suite:\n%s", step, err, text)
		}
	}
}

func TestWriteDropsNoPartOfAStep(t *testing.T) {
	element := func(css string) *plan.Element {
		return &plan.Element{Locators: []plan.Locator{{By: "css", Value: css}}}
	}
	for step, want := range map[string]string{
		`Verify that the page shows "Paid" or the page shows "Sent"`: "has no check with alternatives",
		`Click More until the page shows "Done"`:                     "cannot repeat a step",
		`Verify that the URL does not contain "error" ignoring case`: "has no check ignoring case",
		`Verify that every row shows "Paid"`:                         "has no check of every element",
		`Verify that the page shows "Paid" within 2 seconds`:         "would miss a shorter time limit",
		`Verify that the page shows "Paid" within 30 seconds`:        `Then page contains text "Paid"`,
		`Click Save or click Submit`:                                 `When I click locator "#done"`,
		`Tick the first 2 checkboxes`:                                `When I click locator "#done"`,
	} {
		read, err := spec.Parse("shop.md", "## Buy\n1. Open /\n2. "+step+"\n")
		if err != nil {
			t.Fatal(err)
		}
		if action := &read.Scenarios[0].Steps[1].Actions[0]; action.IsIntent() {
			action.Fields = []plan.Action{{Verb: plan.Click, Grounding: plan.Grounding{Element: element("#done")}}}
		} else {
			action.Element = element("tr")
		}
		text, err := robot.Write(read, "http://localhost:8000", "shop.robot")
		if got := fmt.Sprint(err, string(text)); !strings.Contains(got, want) {
			t.Errorf("%s: want %q, got %s", step, want, got)
		}
	}
}

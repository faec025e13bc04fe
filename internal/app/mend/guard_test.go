package mend

import (
	"fmt"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

const guarded = `## Orders
1. Type "3" into "Quantity"
2. Click "Remove" in the row for "Lamp"
3. If "Got it" is visible, click it
4. Select "Express" from "Delivery"
5. Verify that the "Thanks" heading is visible
6. Verify that the "Total" field has the value "12"
7. Verify that there are 2 rows
`

// recordedSpec reads a spec and gives each action the element of its name.
func recordedSpec(t *testing.T, text string, table map[string]*plan.Element) *plan.Spec {
	t.Helper()
	s, err := spec.Parse("orders.md", text)
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range s.Scenarios[0].Actions() {
		name := action.Target.Name
		if table[name] == nil {
			table[name] = element(name, fmt.Sprint("#", len(table)))
		}
		action.Element = table[name]
	}
	return s
}

func element(name, css string) *plan.Element {
	return &plan.Element{Locators: []plan.Locator{{By: "css", Value: css}}, Fingerprint: plan.Fingerprint{Traits: plan.Traits{Name: name}}}
}

func TestGuardAllowsOnlyNamesAndLocators(t *testing.T) {
	step := func(s *plan.Spec, n int) *plan.Action { return &s.Scenarios[0].Steps[n-1].Actions[0] }
	for name, c := range map[string]struct {
		old, now string
		change   func(*plan.Spec)
		allowed  bool
	}{
		"nothing":                    {allowed: true},
		"a locator":                  {change: func(s *plan.Spec) { step(s, 5).Element = element("Thanks", "h2") }, allowed: true},
		"a field's name":             {old: "Quantity", now: "Amount", allowed: true},
		"a name inside a scope":      {old: "Remove", now: "Delete", allowed: true},
		"an optional element's name": {old: "Got it", now: "Understood", allowed: true},
		"the name of what is read":   {old: "Total", now: "Sum", allowed: true},
		"a value":                    {old: `"3"`, now: `"4"`},
		"a verb":                     {old: "Click", now: "Double click"},
		"a scope":                    {old: "Lamp", now: "Desk"},
		"an option":                  {old: "Express", now: "Standard"},
		"an expected value":          {old: `"12"`, now: `"13"`},
		"an expected name":           {old: "Thanks", now: "Sorry"},
		"a negation":                 {old: "heading is visible", now: "heading is not visible"},
		"a step less":                {old: "7. Verify that there are 2 rows\n", now: ""},
		"a step made optional":       {old: `Type "3"`, now: `If "Quantity" is visible, type "3"`},
		"a skip":                     {change: func(s *plan.Spec) { s.Scenarios[0].Skip = "flaky" }},
		"a longer timeout":           {change: func(s *plan.Spec) { step(s, 6).TimeoutMS = 60_000 }},
		"an element that says more":  {change: func(s *plan.Spec) { step(s, 5).Element = element("No thanks", "h2") }},
		"what is counted":            {change: func(s *plan.Spec) { step(s, 7).Element = element("", "*") }},
		"a dropped element":          {change: func(s *plan.Spec) { step(s, 1).Element = nil }},
		"the order": {change: func(s *plan.Spec) {
			steps := s.Scenarios[0].Steps
			steps[0], steps[1] = steps[1], steps[0]
		}},
	} {
		table := map[string]*plan.Element{}
		before, after := recordedSpec(t, guarded, table), recordedSpec(t, strings.Replace(guarded, c.old, c.now, 1), table)
		if c.change != nil {
			c.change(after)
		}
		if err := Guard(before, after); (err == nil) != c.allowed {
			t.Errorf("changing %s: %v", name, err)
		}
	}
}

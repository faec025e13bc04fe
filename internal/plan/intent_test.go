package plan_test

import (
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestThePlanKeepsWhatAnIntentCameTo(t *testing.T) {
	add := func(place string) plan.Scenario {
		return scenario("s", step("Add it", plan.Action{Verb: plan.Achieve, Intent: &plan.Intent{Goal: plan.Add, Place: place}}))
	}
	p, passed := newProject(t), add("cart")
	passed.Steps[0].Actions[0].Fields = click("Buy").Actions
	must(t, plan.Save(p.spec(add("cart")), []plan.Scenario{ground(passed)}))
	if got := p.attach(add("cart")).Scenarios[0].Steps[0].Actions[0].Fields; len(got) != 1 || got[0].Element.Locators[0].Value != "#Buy" {
		t.Errorf("got %+v", got)
	}
	if p.attach(add("wishlist")).Scenarios[0].Recorded() {
		t.Error("another goal took over the recorded actions")
	}
}

func TestARecordedClickServesTheIntentThatItsStepIsReadAs(t *testing.T) {
	as := func(verb plan.Verb) plan.Scenario {
		return scenario("s", step("Go to the Orders page", plan.Action{Verb: verb, Target: &plan.Target{Name: "Orders"}}))
	}
	p := newProject(t)
	must(t, plan.Save(p.spec(as(plan.Click)), []plan.Scenario{ground(as(plan.Click))}))
	got := p.attach(as(plan.GoTo)).Scenarios[0].Steps[0].Actions[0]
	if len(got.Fields) != 1 || got.Fields[0].Verb != plan.Click || got.Fields[0].Element == nil {
		t.Errorf("got %+v", got)
	}
	if p.attach(as(plan.Unfold)).Scenarios[0].Steps[0].Actions[0].Element == nil {
		t.Error("expanding lost the element that was recorded for the click")
	}
}

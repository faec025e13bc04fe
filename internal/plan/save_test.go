package plan_test

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestPathFor(t *testing.T) {
	for spec, want := range map[string]string{"specs/a.md": "specs/a.json", "A.MD": "A.json", "a.robot": "a.robot.plan.json", "a.json": "a.json.plan.json"} {
		if got := plan.PathFor(spec); got != want {
			t.Errorf("PathFor(%s) = %s", spec, got)
		}
	}
}

func TestSaveMergesWithWhatIsOnDisk(t *testing.T) {
	p := newProject(t)
	p.record(clicks("kept", "ab"), clicks("removed", "z"), clicks("edited", "ac"))
	spec := p.attach(clicks("renamed", "ab"), clicks("edited", "ad"), clicks("failed", "f"))
	passed := []plan.Scenario{ground(spec.Scenarios[1])}
	preview, err := plan.Encode(spec, passed)
	must(t, err)
	if !strings.Contains(p.plan(), "removed") {
		t.Error("Encode wrote the plan")
	}
	must(t, plan.Save(spec, passed))
	if want := newProject(t).record(clicks("renamed", "ab"), clicks("edited", "ad")); p.plan() != want || string(preview) != want {
		t.Errorf("saved\n%s\npreviewed\n%s\nwant\n%s", p.plan(), preview, want)
	}
}

func TestAnUnchangedPlanIsNotWritten(t *testing.T) {
	p := newProject(t)
	must(t, plan.Save(p.spec(clicks("s", "a")), nil))
	if _, err := os.Stat(plan.PathFor(p.path)); err == nil {
		t.Error("a plan was written though nothing passed")
	}
	p.write(strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace(p.record(clicks("s", "a"))))
	before, _ := os.Stat(plan.PathFor(p.path))
	p.record(clicks("s", "a"))
	if after, _ := os.Stat(plan.PathFor(p.path)); !os.SameFile(before, after) {
		t.Error("the plan was replaced")
	}
}

func TestElementsAreReusedOrGivenASuffix(t *testing.T) {
	p := newProject(t)
	p.record(clicks("old", "a"))
	spec := p.attach(clicks("new", "xyz"), clicks("old", "a"))
	passed, same, other := spec.Scenarios[0].Clone(), element("a", "#a"), element("a", "#elsewhere")
	same.Name, same.Fingerprint.Near = "suggested", "changed"
	for i, e := range []*plan.Element{other, same, other} {
		passed.Steps[i].Actions[0].Element = e
	}
	must(t, plan.Save(spec, []plan.Scenario{passed}))
	got := p.attach(clicks("new", "xyz"), clicks("old", "a")).Scenarios
	fresh, old := got[0].Actions(), got[1].Actions()[0].Element
	if fresh[0].Element.Ref() != "home.a_2" || fresh[0].Element != fresh[2].Element || fresh[1].Element != old {
		t.Errorf("saved as\n%s", p.plan())
	}
	if !reflect.DeepEqual(old, element("a", "#a")) || other.Name != "a" {
		t.Errorf("an element was changed: %+v, %+v", old, other)
	}
}

func TestOneRepairServesEveryScenario(t *testing.T) {
	for _, holdsRepair := range []bool{true, false} {
		p := newProject(t)
		before := p.record(clicks("one", "ab"), clicks("two", "a"))
		spec := p.attach(clicks("one", "ab"), clicks("two", "a"))
		repair, healed := element("a", "#moved"), spec.Scenarios[0].Clone()
		if holdsRepair {
			healed.Steps[0].Actions[0].Element = repair
		}
		must(t, plan.SaveRepairs(spec, []plan.Scenario{healed}, map[string]*plan.Element{"home.a": repair}))
		if want := strings.Replace(before, `"#a"`, `"#moved"`, 1); p.plan() != want {
			t.Errorf("got\n%s\nwant\n%s", p.plan(), want)
		}
	}
}

func TestSavesAtOnceLoseNothing(t *testing.T) {
	p := newProject(t)
	var all []plan.Scenario
	for _, letter := range strings.Split("abcdefgh", "") {
		all = append(all, clicks(letter, letter))
	}
	var group sync.WaitGroup
	for _, s := range all {
		group.Go(func() {
			if err := plan.Save(p.spec(all...), []plan.Scenario{ground(s)}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if want := newProject(t).record(all...); p.plan() != want {
		t.Errorf("got\n%s\nwant\n%s", p.plan(), want)
	}
}

func TestAnUnusablePlanIsReportedAndKept(t *testing.T) {
	good := newProject(t).record(clicks("s", "a"))
	for _, c := range []struct{ content, want string }{
		{"\n", "is empty"},
		{good[:len(good)/2], "is truncated"},
		{strings.Replace(good, "\n", "\n<<<<<<< HEAD\n", 1), "shop.json:2: the plan holds merge-conflict markers"},
		{strings.Replace(good, `"home.a"`, `"home.b"`, 1), `shop.json:10: a step refers to the element "home.b"`},
		{strings.Replace(good, `"name": "s"`, `"name": 7`, 1), "shop.json:5: the plan is damaged"},
		{good + "}", "is damaged"},
		{`{"format": 2, "scenarios": "of another shape"}`, "format 2, which is newer"},
		{`{"name": "shop", "version": "1.0.0"}`, "not a darn plan"},
		{`{"format": 1, "rows": []}`, "not a darn plan"},
		{`[1]`, "not a darn plan"},
	} {
		p := newProject(t)
		p.write(c.content)
		spec := p.spec(clicks("s", "a"))
		for _, err := range []error{plan.Attach(spec), plan.Save(spec, []plan.Scenario{ground(spec.Scenarios[0])})} {
			var input *plan.InputError
			if !errors.As(err, &input) || !strings.Contains(err.Error(), c.want) || errors.Is(err, plan.ErrForeign) != (c.want == "not a darn plan") {
				t.Errorf("got %v, want %q", err, c.want)
			}
		}
		if p.plan() != c.content {
			t.Errorf("%s: the file was overwritten", c.want)
		}
	}
}

// everything is a scenario that uses each part of the plan's format, before and after grounding.
func everything() (written, grounded plan.Scenario) {
	row := &plan.Scope{Relation: plan.In, Target: plan.Target{Name: "{item}", Kind: plan.KindRow}}
	written = scenario("Buy <one> & pay",
		step("Open http://localhost:8000/shop", plan.Action{Verb: plan.Open, Value: "http://localhost:8000/shop"}),
		step(`Type "tulip-42" into Secret`, typing("tulip-42", "Secret")),
		step("Drag Grip in the row for {item} to Cart", plan.Action{Verb: plan.Drag, Target: &plan.Target{Name: "Grip", Scope: row}, To: &plan.Target{Name: "Cart"}}),
		step(`Select "Peru"`, plan.Action{Verb: plan.Select, Value: "Peru"}),
		step("Fill the form", plan.Action{Verb: plan.FillForm}),
		step(`Verify that Total shows "9"`, plan.Action{Verb: plan.Verify, Value: "9", Target: &plan.Target{Name: "Total"}, Check: &plan.Check{Of: plan.OfText, Op: plan.Contains}}))
	written.Vars, written.Cleanup = map[string]string{"item": "Tent"}, []plan.Step{click("Cart")}
	grounded = ground(written)
	actions := grounded.Actions()
	grip := actions[2].Element
	grip.Via = []plan.Hop{{Into: "frame", CSS: "iframe", Index: 1}}
	grip.Locators = append(grip.Locators, plan.Locator{By: "xpath", Value: "//tr[td=$1]//b", Args: []string{"{item}"}})
	grip.Fingerprint.Classes, grip.Fingerprint.Box = []string{"grip", "small"}, [4]int{1, 2, 30, 40}
	grip.Fingerprint.LookAlikes = []plan.Traits{{Tag: "button", Name: "Grip", Row: `Stove, 2": big`}}
	actions[2].ToElement, actions[2].Page = element("Cart", "#Cart"), "home"
	actions[3].Option, actions[3].OptionElement = "Peru (PE)", element("Peru", "ul > li.pe")
	actions[4].Fields = []plan.Action{typing("{unique.email}", "Email")}
	actions[4].Fields[0].Element = element("Email", "#email")
	actions[5].Element.Fingerprint.Reads = true
	for _, steps := range [][]plan.Step{grounded.Steps, grounded.Cleanup} {
		for i := range steps {
			steps[i].Recorded = true
		}
	}
	return written, grounded
}

// Users have format 1 in version control, so testdata/format-1.json never changes.
func TestFormat1OpensAndIsWhatIsWritten(t *testing.T) {
	golden, err := os.ReadFile("testdata/format-1.json")
	must(t, err)
	written, grounded := everything()
	p := newProject(t)
	if data, err := plan.Encode(p.spec(written), []plan.Scenario{grounded}); err != nil || string(data) != string(golden) {
		t.Errorf("wrote\n%s\n%v", data, err)
	}
	p.write(string(golden))
	if got := p.attach(written).Scenarios[0]; !reflect.DeepEqual(got, grounded) {
		t.Errorf("opened as\n%+v\nwant\n%+v", got, grounded)
	}
}

package plan_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
)

// origins records one scenario and attaches another. It returns, for each step,
// the place of the recorded step whose element it got, or "-".
func origins(t *testing.T, before, after plan.Scenario) string {
	p := newProject(t)
	passed := before.Clone()
	for i := range passed.Steps {
		passed.Steps[i].Actions[0].Element = element("e", strconv.Itoa(i))
	}
	must(t, plan.Save(p.spec(before), []plan.Scenario{passed}))
	var got strings.Builder
	for _, s := range p.attach(after).Scenarios[0].Steps {
		if s.Recorded {
			got.WriteString(s.Actions[0].Element.Locators[0].Value)
		} else {
			got.WriteString("-")
		}
	}
	return got.String()
}

func TestAnEditRegroundsOnlyItsLine(t *testing.T) {
	for _, c := range []struct{ name, before, after, renamed, want string }{
		{"unchanged", "abcd", "abcd", "s", "0123"},
		{"inserted", "abcd", "abxcd", "s", "01-23"},
		{"deleted", "abcd", "acd", "s", "023"},
		{"edited", "abcd", "axcd", "s", "0-23"},
		{"moved", "abcd", "bcda", "s", "123-"},
		{"twins stay apart", "anbn", "anbn", "s", "0123"},
		{"first twin deleted", "anbn", "abn", "s", "023"},
		{"first of adjacent twins edited", "annb", "xynz", "s", "--2-"},
		{"renamed", "abcd", "abcd", "other", "0123"},
		{"renamed and edited", "abcd", "abxd", "other", "01-3"},
		{"another scenario", "abcd", "axyz", "other", "----"},
	} {
		if got := origins(t, clicks("s", c.before), clicks(c.renamed, c.after)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAnySingleEditKeepsTheOtherSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		before := make([]byte, 1+random.IntN(9))
		for i := range before {
			before[i] = "abc"[random.IntN(3)]
		}
		at, replaced := random.IntN(len(before)), random.IntN(2)
		after := slices.Replace(slices.Clone(before), at, at+replaced, 'x')
		want := slices.Replace([]byte("012345678"[:len(before)]), at, at+replaced, '-')
		if got := origins(t, clicks("s", string(before)), clicks("s", string(after))); got != string(want) {
			t.Fatalf("%s to %s: got %s, want %s", before, after, got, want)
		}
	}
}

func TestWhatCountsAsAnEdit(t *testing.T) {
	save := click("Save").Actions[0]
	hover := plan.Action{Verb: plan.Hover, Target: save.Target}
	choose := func(option string) plan.Step {
		return step("Select "+option, plan.Action{Verb: plan.Select, Value: option})
	}
	for name, c := range map[string]struct {
		before, after plan.Step
		want          string
	}{
		"curly quotes and spacing": {click("Save"), step("Click\u00a0 “Save”", save), "0"},
		"single quotes":            {click("Save"), step("Click 'Save'", save), "0"},
		"bold":                     {click("Save"), step("Click **Save**", save), "0"},
		"parsed to another verb":   {click("Save"), step(`Click "Save"`, hover), "-"},
		"parsed to another target": {click("Save"), step(`Click "Save"`, click("Undo").Actions[0]), "-"},
		"a link to another host":   {click("https://a.example"), click("https://b.example"), "-"},
		"an option's host":         {choose("https://a.example"), choose("https://b.example"), "-"},
	} {
		if got := origins(t, scenario("s", c.before), scenario("s", c.after)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestExampleRowsKeepTheirOwnEntries(t *testing.T) {
	row := func(name, country string) plan.Scenario {
		s := scenario(name, step("Select {country}", plan.Action{Verb: plan.Select, Value: "{country}"}))
		s.Vars = map[string]string{"country": country}
		return s
	}
	p := newProject(t)
	passed := row("1", "Peru")
	passed.Steps[0].Actions[0].Option = "Peru (PE)"
	must(t, plan.Save(p.spec(row("1", "Peru")), []plan.Scenario{passed}))
	if p.attach(row("1", "Chile")).Scenarios[0].Recorded() {
		t.Error("an edited row kept the old row's option")
	}
	got := p.attach(row("1", "Chile"), row("2", "Peru")).Scenarios
	if got[0].Recorded() || got[1].Steps[0].Actions[0].Option != "Peru (PE)" {
		t.Errorf("after inserting a row: %+v", got)
	}
}

func TestPasswordsAndHostsStayOutOfThePlan(t *testing.T) {
	login := func(text string) plan.Step { return step(text, typing("admin", "User"), typing("admin", "Secret")) }
	open := func(text, url string) plan.Step { return step(text, plan.Action{Verb: plan.Open, Value: url}) }
	for _, c := range []struct {
		step         plan.Step
		want, hidden string
	}{
		{login(`Log in as admin with password admin`), `Log in as admin with password <password>`, ""},
		{login(`Log in with password admin as admin`), `Log in with password <password> as admin`, ""},
		{login(`Log in to admin as "admin" / "admin"`), `Log in to admin as \"admin\" / \"<password>\"`, ""},
		{step(`Type "Secret" into Secret`, typing("Secret", "Secret")), `Type \"<password>\" into Secret`, ""},
		{step(`Type "qx\"zz" into Secret`, typing(`qx"zz`, "Secret")), `"value": "<password>"`, "qx"},
		{step(`Type ${PW} into Secret`, typing("${PW}", "Secret")), `"value": "${PW}"`, "<password>"},
		{open(`Go to https://ann:pw@shop.example:8443/a?b=1, quickly`, "https://ann:pw@shop.example:8443/a?b=1"), `Go to <origin>/a?b=1, quickly`, "shop.example"},
		{open(`Go to localhost:8000/a`, "http://localhost:8000/a"), `Go to <origin>/a`, "localhost"},
	} {
		p := newProject(t)
		stored := p.record(scenario("s", c.step))
		if !strings.Contains(stored, c.want) || c.hidden != "" && strings.Contains(stored, c.hidden) {
			t.Errorf("%s: want %s and no %q in\n%s", c.step.Text, c.want, c.hidden, stored)
		}
		got := p.attach(scenario("s", c.step)).Scenarios[0].Steps[0]
		if last := len(got.Actions) - 1; !got.Recorded || got.Actions[last].Value != c.step.Actions[last].Value {
			t.Errorf("%s: attached as %+v", c.step.Text, got)
		}
		if again := p.record(scenario("s", c.step)); again != stored {
			t.Errorf("%s: a second run changed the plan to\n%s", c.step.Text, again)
		}
	}
}

func TestADistinctivePasswordIsHiddenEverywhereAndPutBack(t *testing.T) {
	both := func(password string) []plan.Scenario {
		return []plan.Scenario{
			scenario("echo", click(password)),
			scenario("type", step("Type "+password+" into Secret", typing(password, "Secret"))),
		}
	}
	p := newProject(t)
	p.record(both("tulip-42")[0])
	if stored := p.record(both("tulip-42")...); strings.Contains(stored, "tulip") {
		t.Errorf("the password is in\n%s", stored)
	}
	for _, password := range []string{"tulip-42", "changed-43"} {
		got := p.attach(both(password)...).Scenarios
		if !got[0].Recorded() || !got[1].Recorded() || got[0].Steps[0].Actions[0].Element.Locators[0].Value != "#"+password {
			t.Errorf("%s: attached as %+v", password, got)
		}
	}
	if p.attach(scenario("echo", click("Delete-all")), both("tulip-42")[1]).Scenarios[0].Recorded() {
		t.Error("another name took the password's element")
	}
}

func TestAPasswordInAnExampleRowIsHidden(t *testing.T) {
	s := scenario("s", step("Type {pw} into Secret", typing("{pw}", "Secret")))
	s.Vars = map[string]string{"pw": "tulip"}
	p := newProject(t)
	if stored := p.record(s); strings.Contains(stored, "tulip") || !p.attach(s).Scenarios[0].Recorded() {
		t.Errorf("stored as\n%s", stored)
	}
}

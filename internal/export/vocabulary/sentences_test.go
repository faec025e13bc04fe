package vocabulary_test

import (
	"strings"
	"testing"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
)

// calling returns the call of a method that types each parameter and clicks an element. The parameter "name" picks that element.
func calling(signature, clicked string) (*model.Suite, model.Statement) {
	words := strings.Fields(signature)
	method, click := &model.Method{Name: words[0]}, model.Op{Verb: plan.Click, Element: &model.Use{Name: clicked}}
	call := model.Statement{Kind: model.Call, Page: "shop", Method: method.Name}
	for _, param := range words[1:] {
		method.Params, call.Args = append(method.Params, model.Param{Name: param}), append(call.Args, model.Literal("x"))
		if value := (model.Text{{Variable: param}}); param == "name" {
			click.Element.Args = []model.Text{value}
		} else {
			method.Ops = append(method.Ops, model.Op{Verb: plan.Type, Element: &model.Use{Name: param + "_field"}, Value: value})
		}
	}
	if clicked != "" {
		method.Ops = append(method.Ops, click)
	}
	return &model.Suite{Pages: []*model.Page{{Name: "shop", Methods: []*model.Method{method}}}}, call
}

func TestACallReadsAsASentence(t *testing.T) {
	for _, c := range []struct{ signature, clicked, want string }{
		{"search search", "go_button", `I search for "{search}"`},
		{"login username password", "go_button", `I log in as "{username}" with password "{password}"`},
		{"log_out", "log_out_link", `I log out`},
		{"place_order", "place_order_button", `I click the place order button`},
		{"open_users", "users_link", `I click the users link`},
		{"close", "close_button", `I click the close button`},
		{"create_issue title leave_a_comment", "go_button", `I create the issue with these details`},
		{"enter_email email", "", `I enter "{email}" in the email field`},
		{"add_to_cart name", "add_button", `I add "{name}" to the cart`},
		{"remove name", "remove_button", `I remove "{name}"`},
		{"open_item name", "item_link", `I open the item "{name}"`},
		{"double_click_item name", "item", `I double click the item "{name}"`},
		{"click_destroy name", "destroy_button", `I click the destroy button for "{name}"`},
		{"update name quantity", "update_button", `I update with quantity "{quantity}" for "{name}"`},
		{"submit_new_todo new_todo", "go_button", `I submit the new todo "{new_todo}"`},
		{"update_profile city job", "go_button", `I update the profile with city "{city}" and job "{job}"`},
		{"fill_in_form a b c d", "", `I fill in the form with these details`},
	} {
		if got := vocabulary.Say(calling(c.signature, c.clicked)).Pattern; got != c.want {
			t.Errorf("%s: got %s, want %s", c.signature, got, c.want)
		}
	}
}

func TestAControlGoesByItsLabelUnlessThatCouldBeSyntax(t *testing.T) {
	for label, want := range map[string]string{
		"Yes, I'm sure": `I click the "Yes, I'm sure" button`, `Say "yes"`: "I click the go button", "Pay ${sum}": "I click the go button",
		"Go  on": "I click the go button", "Go <on>": "I click the go button", "3": "I click the go button",
	} {
		suite, call := calling("confirm", "go_button")
		identity := &model.Identity{Is: plan.Fingerprint{Traits: plan.Traits{Role: "button", Name: label}}}
		suite.Pages[0].Elements = []*model.Element{{Name: "go_button", Identity: identity}}
		if got := vocabulary.Say(suite, call).Pattern; got != want {
			t.Errorf("%s: got %s, want %s", label, got, want)
		}
	}
}

func TestANoteNeedsANameOnlyWhileAnotherIsTaken(t *testing.T) {
	note := func(name string) model.Statement { return model.Statement{Kind: model.Let, Past: true, Variable: name} }
	since := func(name string) model.Statement {
		return model.Statement{Kind: model.Assert, Before: model.Text{{Variable: name}}}
	}
	var got []string
	for _, s := range vocabulary.Scenario(&model.Suite{}, &model.Test{Steps: []model.Statement{note("b"), since("b"), note("b"), note("c"), since("b"), since("c")}}) {
		got = append(got, append(s.Before, model.Part{Variable: s.Variable})[0].Variable)
	}
	if want := "last-noted last-noted b last-noted b last-noted"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestAStepNamesItsPageOnlyWhenItMust(t *testing.T) {
	suite, call := calling("search search", "go_button")
	taken := map[string]bool{}
	for _, want := range []string{`I search for "{search}"`, `I search for "{search}" on the shop page`, `I search for "{search}" on the shop page (2)`} {
		got := vocabulary.Say(suite, call).FreePattern(func(pattern string) bool { return !taken[pattern] })
		if taken[got] = true; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	suite.Upgraded = true
	if got, want := vocabulary.Say(suite, call).Pattern, `I search with search "{search}" on the shop page`; got != want {
		t.Errorf("an upgraded project has %s, want %s", got, want)
	}
}

package export_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/export/java"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/python"
	"github.com/darn/darn/internal/export/robot"
	"github.com/darn/darn/internal/plan"
)

var seleniumTargets = []string{"pytest", "bdd", "unittest", "robot", "java"}

func variable(name string) model.Text { return model.Text{{Variable: name}} }

func opens(page, address string) model.Statement {
	return model.Statement{Kind: model.Do, Page: page, Verb: plan.Open, Value: model.Literal(address)}
}

func showing(page string, text model.Text) model.Statement {
	return model.Statement{Kind: model.Assert, Page: page, Check: &plan.Check{Of: plan.OfText, Op: plan.Contains}, Value: text}
}

// sharingSuite has a flow, a component, a table of fields and examples. Its last row and its last test must fail.
func sharingSuite(target, url string) *model.Suite {
	css := func(name, selector string) *model.Element {
		return &model.Element{Name: name, By: "css", Value: selector}
	}
	on := func(verb plan.Verb, element string, value model.Text) model.Op {
		return model.Op{Verb: verb, Element: &model.Use{Name: element}, Value: value}
	}
	credentials := []model.Param{{Name: "username"}, {Name: "password"}, {Name: "keep", Flag: true}}
	login := &model.Page{
		Name:     "login",
		Elements: []*model.Element{css("username_field", "[name='user']"), css("password_field", "[name='pass']"), css("keep_checkbox", "[name=keep]"), css("go_button", "form button")},
		Methods: []*model.Method{{Name: "log_in", Params: credentials, Ops: []model.Op{
			on(plan.Type, "username_field", variable("username")), on(plan.Type, "password_field", variable("password")),
			on(plan.Tick, "keep_checkbox", variable("keep")), on(plan.Click, "go_button", nil),
		}}},
	}
	form := &model.Page{Name: "fields", Methods: []*model.Method{{Name: "fill_in_form"}}}
	for _, name := range []string{"bio", "mail", "todo", "rich"} {
		fill := form.Methods[0]
		form.Elements = append(form.Elements, css(name+"_field", "#"+name))
		fill.Params, fill.Ops = append(fill.Params, model.Param{Name: name}), append(fill.Ops, on(plan.Type, name+"_field", variable(name)))
	}
	form.Elements[0].Read, form.Elements = true, append(form.Elements, css("broken_link", "#broken"))
	form.Methods = append(form.Methods, &model.Method{Name: "click_broken", Ops: []model.Op{on(plan.Click, "broken_link", nil)}})
	header := &model.Page{Name: "site_header", Component: true, Elements: []*model.Element{{Name: "order", By: "css", Value: "#order", Read: true}}}

	secret, finish := model.Text{{Secret: "SHOP_PASSWORD"}}, model.Statement{Kind: model.Do, Page: "login", Verb: model.Finish}
	hasOrder := showing("site_header", model.Literal("Order"))
	hasOrder.Element = &model.Use{Name: "order"}
	welcome := showing("login", model.Literal("Welcome"))
	welcome.TimeoutMS = 5000
	row := func(title string, values ...model.Text) model.Example {
		return model.Example{Title: title, Values: values}
	}
	return &model.Suite{
		Pages: []*model.Page{form, login, header},
		Flows: []*model.Flow{{Name: "log_in", LogsIn: true, Params: credentials, Steps: []model.Statement{
			opens("login", "/login.html"),
			{Kind: model.Call, Page: "login", Method: "log_in", Args: []model.Text{variable("username"), variable("password"), variable("keep")}},
			welcome,
		}}},
		Features: []*model.Feature{{Target: target, Name: "shop", Title: "Shop", Profile: model.Profile{URL: url}, Secrets: []string{"SHOP_PASSWORD"}, Tests: []*model.Test{
			{
				Name: "a_user_logs_in", Title: "A user logs in", Tags: []string{"smoke"},
				Examples: &model.Examples{Columns: []string{"user", "pass_word", "note"}, Rows: []model.Example{
					row("ann", model.Literal("ann"), secret, model.Literal(awkward+" | <user>")),
					row("bob", model.Literal("bob"), secret, nil),
					row("wrong password", model.Literal("eve"), model.Literal("${wrong} $5"), model.Literal("no")),
				}},
				Steps: []model.Statement{
					opens("login", "/visitor"), showing("login", model.Literal("0 cookies")),
					{Kind: model.Run, Method: "log_in", Args: []model.Text{variable("user"), variable("pass_word"), model.Literal(model.Yes)}},
					showing("login", model.Text{{Literal: "Welcome, "}, {Variable: "user"}}), hasOrder,
					opens("fields", "/fields.html"),
					{Kind: model.Call, Page: "fields", Method: "fill_in_form", Args: []model.Text{{{Literal: `\|`}, {Variable: "note"}}, model.Literal("a@b.c"), variable("user"), model.Literal("x")}},
					{Kind: model.Assert, Page: "fields", Element: &model.Use{Name: "bio_field"}, Check: &plan.Check{Of: plan.OfValue, Op: plan.Equals}, Value: model.Text{{Literal: `\|`}, {Variable: "note"}}},
					finish,
				},
				Cleanup: []model.Statement{{Kind: model.Do, Page: "login", Verb: plan.Open, Value: model.Text{{Literal: "/clean?"}, {Variable: "user"}}}},
			},
			{Name: "ends_on_an_error", Title: "Ends on an error", Steps: []model.Statement{opens("fields", "/fields.html"), {Kind: model.Call, Page: "fields", Method: "click_broken"}, finish}},
		}}},
	}
}

// rendered writes a suite to a new folder.
func rendered(t *testing.T, target string, suite *model.Suite) string {
	t.Helper()
	render := map[string]func(*model.Suite) (map[string][]byte, error){"robot": robot.Render, "java": java.Render}[target]
	if render == nil {
		render = python.Render
	}
	files, err := render(suite)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for path, data := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o755); err != nil {
			t.Fatal(err)
		}
		write(t, dir, path, string(data))
	}
	keep(t, dir)
	return dir
}

func TestFlowsExamplesAndComponentsRun(t *testing.T) {
	t.Parallel()
	for target, c := range map[string]struct{ command, want string }{
		"pytest":   {"python3 -m pytest", "2 failed, 2 passed"},
		"bdd":      {"python3 -m pytest", "2 failed, 2 passed"},
		"unittest": {"python3 -m unittest", "FAILED (failures=2)"},
		"robot":    {"python3 -m robot --loglevel TRACE tests", "4 tests, 2 passed, 2 failed"},
		"java":     {"mvn --batch-mode --offline test", "Tests run: 4, Failures: 2, Errors: 0"},
	} {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			url, cleanUps := site(t)
			dir, words := rendered(t, target, sharingSuite(target, url)), strings.Fields(c.command)
			cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
			cmd.Dir, cmd.Env = dir, slices.Concat(os.Environ(), patient, []string{"SHOP_PASSWORD=" + password})
			output, _ := cmd.CombinedOutput() // Two tests fail.
			requireAll(t, string(output), c.want, "No such user", "status 500", "FAILURE_URL: "+url+"/broken")
			if target == "robot" && strings.Contains(read(t, dir, "output.xml"), "W0RD") {
				t.Errorf("the log has the password: %q", regexp.MustCompile(`.*W0RD.*`).FindAllString(read(t, dir, "output.xml"), 3))
			}
			if n := cleanUps.Load(); n != 3 || strings.Contains(string(output), "W0RD") {
				t.Errorf("clean-up ran %d times, want once for each row, and no password in:\n%s", n, output)
			}
			if requireStyle(t, target, dir); target == "pytest" {
				run(t, dir, nil, "mypy", "--strict", ".")
			}
		})
	}
}

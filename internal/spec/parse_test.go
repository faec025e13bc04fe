package spec_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inFolder makes a working folder with these files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for path, content := range files {
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
}

// gist is what a spec does, whatever its layout and wording.
func gist(s *plan.Spec) string {
	var out strings.Builder
	for _, scenario := range s.Scenarios {
		out.WriteString(scenario.Name + ":")
		for _, action := range scenario.Actions() {
			if fmt.Fprintf(&out, " %s(%s", action.Verb, action.Value); action.Target != nil {
				out.WriteString("@" + action.Target.Name)
			}
			out.WriteString(")")
		}
		out.WriteString("\n")
	}
	return out.String()
}

// texts lists each scenario's steps as written, with clean-up after a bar.
func texts(s *plan.Spec) string {
	var all []string
	for _, scenario := range s.Scenarios {
		text := scenario.Name + ":"
		for _, step := range scenario.Steps {
			text += " " + step.Text + ";"
		}
		for _, step := range scenario.Cleanup {
			text += " | " + step.Text
		}
		all = append(all, text)
	}
	return strings.Join(all, "\n")
}

const (
	head                = "# Shop\n\n## Buy\n\n"
	first, second, last = `Open /shop`, `Click "Add to cart"`, `Verify that the page shows "1 item"`
	list                = "1. " + first + "\n2. " + second + "\n3. " + last + "\n"
	clean               = head + list
)

func marked(markers ...string) string {
	return head + markers[0] + first + "\n" + markers[1%len(markers)] + second + "\n" + markers[2%len(markers)] + last
}

func between(text string) string { return strings.Replace(clean, "\n3. ", "\n"+text+"\n3. ", 1) }

var untidy = map[string]string{
	"BOM and CRLF":        "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
	"no-break spaces":     strings.NewReplacer(". ", ".\u00a0", "# ", "#\u00a0", "Click ", "Click\u00a0").Replace(clean),
	"curly quotes":        strings.Replace(clean, `"Add to cart"`, "“Add to cart”", 1),
	"bold name":           strings.Replace(clean, `"Add to cart"`, "**Add to cart**", 1),
	"backticked name":     strings.Replace(clean, `"Add to cart"`, "`Add to cart`", 1),
	"bold verb":           strings.Replace(clean, "Click", "**Click**", 1),
	"bold step":           strings.Replace(clean, second, "**"+second+"**", 1),
	"dashes":              marked("- "),
	"word bullets":        marked("•\t"),
	"mixed markers":       marked("1. ", "* ", "+ "),
	"brackets":            marked("1) ", "(2) ", "c) "),
	"no space":            marked("1.", "2.", "3)"),
	"step numbers":        marked("Step 1: ", "**Step 2.** ", "Step 3 - "),
	"any numbers":         marked("7. ", "7. ", "1\\. "),
	"task boxes":          marked("- [ ] ", "- [x] ", "1. [X] "),
	"indented as code":    marked("    1. ", "\t2. "),
	"nested":              marked("1. ", "   - ", "      - "),
	"no markers":          marked(""),
	"gherkin":             marked("Given ", "When ", "Then "),
	"gherkin in a list":   marked("- **Given** ", "- *When* ", "- And "),
	"gherkin over a rule": marked("given ", "when ", "then ") + "\n---\n",
	"expected line":       strings.Replace(clean, "3. Verify that", "\n**Expected:**", 1),
	"wrapped":             strings.NewReplacer("Add to", "Add\n   to", "the page", "the\npage").Replace(clean),
	"wrapped in quotes":   strings.Replace(clean, `1 item`, "1\nitem", 1),
	"text under a number": strings.Replace(clean, "2. ", "2.\n   ", 1),
	"prose above":         head + "Check that a guest can buy.\nWhen the cart is empty, this is the way.\n" + list,
	"prose above gherkin": strings.Replace(marked("Given ", "When ", "Then "), "Given", "When stock is low this may be slow.\n\nGiven", 1),
	"prose between":       between("\nThe cart is kept in a cookie.\n"),
	"prose straight on":   between("This adds one backpack."),
	"remarks":             "# Shop\n\n- Owner: payments\n- Runs nightly\n\n## Buy\n- needs stock\n\n" + list + "   - Note: slow\n\n## Notes\n1. Prices are in euros\n",
	"sub-headings":        strings.Replace(between("\n### Expected result\n"), "1. ", "### Steps\n1. ", 1),
	"code fence":          between("```\n## Not a scenario\n1. Click \"No\"\n```"),
	"comments":            strings.Replace(between("<!--\n1. Click \"No\"\n-->"), `cart"`, `cart" <!-- why -->`, 1),
	"inside details":      head + "<details>\n" + list + "</details>\n",
	"underlined":          "Shop\n====\n\nBuy\n---\n\n" + list,
	"untidy heading":      "---\ntitle: x\n---\n# Shop\n##**Buy** ##\n" + list,
	"under the title":     "# Buy\n" + list,
	"in a group":          "# Shop\n## Scenarios\n### Buy\n" + list,
	"feature file":        "Feature: Shop\n\n  Scenario: Buy\n    Given " + first + "\n    When " + second + "\n    Then " + last,
}

func TestUntidyFilesReadAsCleanOnes(t *testing.T) {
	want, err := spec.Parse("shop.md", clean)
	must(t, err)
	if n := len(want.Scenarios[0].Steps); n != 3 || want.Scenarios[0].Steps[2].Line != 7 || want.Title != "Shop" {
		t.Fatalf("read %+v", want)
	}
	for name, text := range untidy {
		if got, err := spec.Parse("shop.md", text); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if gist(got) != gist(want) {
			t.Errorf("%s: got %swant %s", name, gist(got), gist(want))
		}
	}
}

func TestMarkdownEatsNothingOfAValue(t *testing.T) {
	for _, value := range []string{`a*b*c`, `__init__`, `<b>x</b>`, `C:\dir\*`, `&amp; &`, `<!-- x -->`, `[a](b)`, `a  b`, `# 1. |`} {
		got, err := spec.Parse("s.md", head+`1. Set Title to "`+value+`"`)
		must(t, err)
		if typed := got.Scenarios[0].Steps[0].Actions[0].Value; typed != value {
			t.Errorf("%s became %s", value, typed)
		}
	}
}

func TestSectionsAreWrittenOut(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{
			"## After each\n1. Click Z\n## Background\n1. Open /\n## A\n1. Click A\n### Clean up\n1. Click Y\n## B\n- Click B\n\n**Cleanup:** Click \"X\"",
			"A: Open /; Click A; | Click Y | Click Z\nB: Open /; Click B; | Click \"X\" | Click Z",
		},
		{"# T\n1. Click A\n\nCleanup:\n1. Click Z", "T: Click A; | Click Z"},
		{"## A\nCleanup: none\n1. Click A\n## B\nCleanup: Click Z\n1. Click B", "A: Click A;\nB: Click B; | Click Z"},
		{"1. Click A\n## Teardown\n1. Click Z", "s: Click A; | Click Z"},
		{"## Setup\n1. Open /\n## A\n1. Click A\n## B\n1. Start from \"a\"\n2. Click B", "A: Open /; Click A;\nB: Click B;"},
		{
			"## A\n1. Run the flow \"Outer\" with who \"ann\"\n## Flow: outer\n1. Use the 'inner' flow with first name: <who>, n 2\n## Flow: inner (first name)\n1. Type \"{first name} {n} {{n}} {other}\" into Name",
			"A: Type \"ann 2 {{n}} {other}\" into Name;",
		},
	} {
		if got, err := spec.Parse("s.md", c.text); err != nil {
			t.Errorf("%s: %v", c.text, err)
		} else if texts(got) != c.want {
			t.Errorf("got\n%s\nwant\n%s", texts(got), c.want)
		}
	}
}

func TestLabelsSettingsAndExamples(t *testing.T) {
	got, err := spec.Parse("s.md", "# T\n- **URL:** <http://localhost:1/app>\n- Viewport: 390 × 844\nTimezone: `Asia/Tokyo`\nLocale: de_DE\nParallel: Yes\n"+
		"Header: X-A: ${A}\nHeader: X-B: b\nTags: all\n## A\nSkip: no stock\n1. Click A\n\n@smoke @slow\n## B\nStart from: A\n1. Type <First name> into Name\n"+
		"### Examples\nFirst name | n\n--- | ---\n`a\\|b` | 1\n\" c\" | ${N}\n")
	must(t, err)
	settings := plan.Settings{URL: "http://localhost:1/app", Parallel: true, Browser: plan.Profile{
		Width: 390, Height: 844, TimeZone: "Asia/Tokyo", Locale: "de-DE", Headers: map[string]string{"X-A": "${A}", "X-B": "b"},
	}}
	if !reflect.DeepEqual(got.Settings, settings) {
		t.Errorf("settings are %+v", got.Settings)
	}
	var summary string
	for _, s := range got.Scenarios {
		summary += fmt.Sprintf("%s %v %q %q %q %s\n", s.Name, s.Tags, s.Skip, s.StartFrom, s.Vars, s.Steps[0].Actions[0].Value)
	}
	if want := `A [all] "no stock" "" map[] 
B (example 1) [all smoke slow] "" "A" map["First_name":"a|b" "n":"1"] {First_name}
B (example 2) [all smoke slow] "" "A" map["First_name":" c" "n":"${N}"] {First_name}
`; summary != want {
		t.Errorf("got\n%s", summary)
	}
}

func TestFaultsHaveFileLineAndCause(t *testing.T) {
	inFolder(t, nil)
	var doubling, manyScenarios string
	for i := range 19 {
		doubling += fmt.Sprintf("## Flow: f%d\n1. Run the flow f%d\n2. Run the flow f%d\n", i, i+1, i+1)
	}
	for i := range spec.MaxScenarios + 1 {
		manyScenarios += fmt.Sprintf("## S%d\n1. Click A\n", i)
	}
	for _, c := range []struct{ text, want string }{
		{"# Only prose\n\nNothing here.", "s.md: no scenario found"},
		{"## A\n- Frobnicate wildly", "s.md:2: step not understood"},
		{"## A\nGiven I open /\nWhen frobnicating wildly", "s.md:3: step not understood"},
		{clean + "   - wildly frobnicated", "s.md:8: step not understood"},
		{between("\nClick \"Pay\"\n"), "s.md:8: this line looks like a step"},
		{between("Click \"Pay\""), "s.md:7: this line looks like a step"},
		{head + "Open /login\n" + list, "s.md:5: this line looks like a step"},
		{"## A\n1. Click Save\nThis saves the form.", "s.md:3: this line may be the rest of the step above"},
		{clean + "\n| 4 | Click \"Pay\" |", "s.md:9: this row looks like a step"},
		{clean + "> 4. Click \"Pay\"", "s.md:8: this looks like a step"},
		{between("```"), "s.md:7: this code fence is never closed"},
		{between("<!-- later"), "s.md:7: this comment is never closed"},
		{between("<<<<<<< HEAD"), "s.md:7: the file holds merge-conflict markers"},
		{between("cr\xe8me"), "s.md:7: the byte 0xE8"},
		{clean + "## buy\n" + list, `s.md:8: the scenario "buy" has the same name as the one on line 3`},
		{"# T\n1. Open /\n## A\n1. Click A", "s.md:2: these steps stand above the first scenario"},
		{clean + "## Cleanup\n1. Click A\n## Cleanup\n1. Click B", "s.md:10: the spec already has"},
		{"Viewport: large\n" + clean, `s.md:1: the value of "Viewport:"`},
		{"Locale: de\nLocale: fr\n" + clean, "s.md:2: Locale is already set"},
		{clean + "Parallel: yes", `s.md:8: "Parallel:" is a setting of the whole spec`},
		{"Devices: iPhone 15, Nokia\n" + clean, `s.md:1: darn knows no device "Nokia"`},
		{clean + "Start from: Pay", `s.md:8: there is no scenario "Pay"`},
		{clean + "Start from: Buy", "s.md:8: the scenario \"Buy\" must stand above"},
		{clean + "## B\n1. Click A\n2. Start from \"Buy\"", "s.md:10: only the first step"},
		{clean + "Examples:\n| a |\n|---|", "s.md:8: the examples have no rows"},
		{clean + "Examples:\n| a |\n| 1 | 2 |", "s.md:10: the row has 2 cells"},
		{clean + "Examples:\n| a | A |\n| 1 | 2 |", "s.md:9: two columns are named"},
		{"## A\n1. Run the flow \"x\"", `s.md:2: there is no flow "x"`},
		{"## A\n1. Run the flow x\n## Flow: x\n1. Run the flow y\n## Flow: y\n1. Run the flow x", "s.md:6: the flow runs itself: x → y → x"},
		{"## A\n1. Run the flow x\n## Flow: x (who)\n1. Click {who}", `s.md:2: the flow "x" needs a value for "who"`},
		{"## A\n1. Run the flow x with whom \"a\"\n## Flow: x\n1. Click {who}", `s.md:2: the flow "x" has no parameter "whom"`},
		{"## A\n1. Run the flow f0\n" + doubling + "## Flow: f19\n1. Click A", "more steps than the limit of 2000"},
		{head + strings.Repeat("1. Click A\n", spec.MaxScenarioSteps+1), "s.md:2005: the scenario has more steps"},
		{clean + strings.Repeat("   and\n", spec.MaxWrappedLines), "s.md:7: the step is longer"},
		{strings.Repeat("\n", spec.MaxLines+1), "more lines than the limit"},
		{"\x1b[1m" + clean, "s.md:1: the line holds a terminal's colour codes"},
		{clean + "Cleanup: frobnicate wildly", "s.md:8: step not understood"},
		{manyScenarios, "more scenarios than the limit"},
		{strings.Repeat("a", spec.MaxLineBytes+1), "s.md:1: the line is longer"},
		{strings.Repeat("> ", 5000), "s.md:1: lists and quotations are nested"},
		{strings.Repeat("\n", spec.MaxBytes+1), "larger than the limit of 4 MB"},
	} {
		_, err := spec.Parse("s.md", c.text)
		if input := (*plan.InputError)(nil); !errors.As(err, &input) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestEveryStepThatIsNotUnderstoodIsReportedOnce(t *testing.T) {
	_, err := spec.Parse("s.md", "## A\n1. Clik \"Save\"\n## B\n1. Click B\n## Setup\n1. Frobnicate wildly")
	if err == nil {
		t.Fatal("no error")
	}
	got := err.Error()
	if strings.Count(got, "not understood") != 2 || !strings.HasPrefix(got, "s.md:2:") || !strings.Contains(got, "\ns.md:6:") || !strings.Contains(got, "closest form is: Click") {
		t.Errorf("got %s", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range untidy {
		f.Add(text)
	}
	f.Add("URL: a\n## A\n1. Run the flow x with a \"<b>\"\nExamples:\n|b|\n|1|\n## Flow: x (a)\n1. Click {a}")
	f.Add(outline + "| a | b |\nThen I see:\n\"\"\"\nx\n\"\"\"\n@a\nExamples: b\n| item |\n| 1 |\nRule: r\nBackground:\n* x")
	f.Add("ID,Title,Steps,Data,Expected\n1,A,\"1. Enter a\n2. Click B\",a: b,I see 'c'\n")
	folder := filepath.Join(f.TempDir(), "specs")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"s.md", "s.feature", "s.csv"} {
			readsWholeOrSaysWhy(t, filepath.Join(folder, name), text)
		}
	})
}

func readsWholeOrSaysWhy(t *testing.T, path, text string) {
	got, err := spec.Parse(path, text)
	if input := (*plan.InputError)(nil); err != nil {
		if !errors.As(err, &input) || input.File != path {
			t.Fatalf("the error names no file: %v", err)
		}
		return
	}
	names := map[string]bool{}
	for _, scenario := range got.Scenarios {
		if names[scenario.Name] || len(scenario.Steps) == 0 {
			t.Fatalf("repeated or empty: %+v", scenario)
		}
		names[scenario.Name] = true
		for _, step := range scenario.Steps {
			if step.Line < 1 || len(step.Actions) == 0 {
				t.Fatalf("incomplete: %+v", step)
			}
		}
	}
}

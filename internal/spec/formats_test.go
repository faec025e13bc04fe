package spec_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// reads compares what a file does with what a plain spec does.
func reads(t *testing.T, path, text, plain string) {
	t.Helper()
	want, err := spec.Parse("plain/plain.md", plain)
	must(t, err)
	if got, err := spec.Parse(path, text); err != nil {
		t.Errorf("%s\n%v", text, err)
	} else if gist(got) != gist(want) {
		t.Errorf("%s\ngot\n%swant\n%s", text, gist(got), gist(want))
	}
}

func refuses(t *testing.T, path string, faults map[string]string) {
	t.Helper()
	for text, want := range faults {
		if got, err := spec.Parse(path, text); err == nil {
			t.Errorf("%s\nwas read as\n%s", text, gist(got))
		} else if !strings.Contains(err.Error(), path+":"+want) {
			t.Errorf("%s\ngot %v, want %s", text, err, want)
		}
	}
}

const (
	feature = "Feature: Shop\n  Scenario: Buy\n"
	story   = "    Given " + first + "\n    When " + second + "\n    Then " + last + "\n"
	outline = "Feature: Shop\n  Scenario Outline: Buy\n    When I click \"<item>\"\n"
)

func TestFeatureFile(t *testing.T) {
	inFolder(t, nil)
	got, err := spec.Parse("s.feature", `# A remark
@shop
Feature: Shop
  As a guest I want to buy.
  When stock is low, some things cannot be bought.
  URL: http://localhost:1

  Background:
    Given I open /

  Example: Buy
    * Click A

  @stock
  Rule: Stock is kept
    Background:
      Given I click B

    # Not the same scenario
    Scenario: Buy
      When I click C

    Scenario Outline: Find
      When I type "<price (€)>" into Price

      @cheap
      Examples: low
        | price (€) |
        # later
        | 1\|2      |

      Examples:
        | price (€) |
        | 3         |
`)
	must(t, err)
	summary := got.Title + " " + got.Settings.URL + "\n"
	for _, s := range got.Scenarios {
		summary += fmt.Sprintln(s.Line, s.Name, s.Tags, s.Vars, len(s.Steps), s.Steps[len(s.Steps)-1].Actions[0].Value)
	}
	if want := `Shop http://localhost:1
11 Buy [shop] map[] 2 
20 Buy 2 [shop stock] map[] 3 
30 Find (low, example 1) [shop stock cheap] map[price:1|2] 3 {price}
34 Find (example 1) [shop stock] map[price:3] 3 {price}
`; summary != want {
		t.Errorf("got\n%s", summary)
	}
	reads(t, "s.feature", "# language: de\nFunktionalität: Shop\n  Szenario: Buy\n    Angenommen "+first+"\n    Wenn "+second+"\n    Dann "+last, clean)
	reads(t, "s.feature", "# language: ja\n機能: Shop\n  シナリオ: Buy\n    前提"+first+"\n    もし"+second+"\n    ならば"+last, clean)
	reads(t, "s.feature", feature+strings.NewReplacer("    ", "\u00a0\u00a0", "When ", "When\u00a0").Replace(story), clean)
	reads(t, "s.feature", "Scenario: Buy\n"+story, clean)
}

func TestAFeatureFileLosesNothing(t *testing.T) {
	inFolder(t, nil)
	refuses(t, "s.feature", map[string]string{
		feature + strings.Replace(story, "Then", "Than", 1):                        "5: Gherkin does not allow this line here\n  Did you mean \"Then\"?",
		feature + strings.Replace(story, "Given", "Givn", 1):                       "3: this line is read as a description",
		feature + strings.Replace(story, "Given", "given", 1):                      "3: this line is read as a description",
		feature + "    " + first + "\n" + story:                                    "3: this line is read as a description",
		"Feature: Shop\n  Scenaro: A\n    When I click A\n  Scenario: B\n" + story: "2: this line is read as a description",
		feature + "  Scenario: B\n" + story:                                        "2: the scenario has no steps",
		feature + story + "<<<<<<< HEAD":                                           "6: the file holds merge-conflict",
		feature + story + "    \"\"\"\n    text":                                   "7: the file ends too soon",
		"# language: xx\n" + feature + story:                                       "1: language not supported",
		outline:                                                                    "3: the outline has no examples",
		outline + "Examples:\n| item |":                                            "4: the examples have no rows",
		outline + "Examples:\n| item |\n| a |\nb |":                                "7: Gherkin does not allow this line here\n  A table's row starts",
		outline + "Examples:\nitem |\n| a |\n| b |":                                "5: this line is read as a description",
		outline + "Examples:\n| item | n\n| a | 1":                                 "5: the row does not end with a bar",
		feature + "Then I see:\n|":                                                 "4: the row does not end with a bar",
		outline + "Examples:\n| item |\n| a | b |":                                 "6: the row has another number of cells",
		outline + "Examples:\n| iten |\n| a |":                                     "3: the examples have no column for <item>",
	})
}

func TestDataUnderAStep(t *testing.T) {
	inFolder(t, nil)
	const town = "1. Set \"Town\" to \"Leeds\"\n2. Set \"Postcode\" to \"LS1 4AP\""
	for step, plain := range map[string]string{
		"When I fill in these details:\n| Town | Leeds |\n| Postcode | LS1 4AP |":                   town,
		"When I type below in required fields\n| Town | Postcode |\n| Leeds | LS1 4AP |":            town,
		"When I enter:\n| field | value |\n| Town | Leeds |\n| Postcode | LS1 4AP |":                town,
		"When I submit the form with:\n| Town | Leeds |\n| Postcode | LS1 4AP |":                    town + "\n3. Submit the form",
		"When I fill in the form and click Save:\n| Town | Leeds |\n| Postcode | LS1 4AP |":         town + "\n3. Click Save",
		"When I set \"<name>\" to \"<v>\":\n| name | v |\n| Town | Leeds |\n| Postcode | LS1 4AP |": town,
		"Then I should not see the following items:\n| Mug |\n| Tent |":                             "1. I should not see \"Mug\"\n2. I should not see \"Tent\"",
		"Then I should see:\n| Item | Price |\n| Mug | $4 |":                                        "1. I should see \"Item\"\n2. I should see \"Price\"\n3. I should see \"Mug\"\n4. The row for \"Mug\" contains \"$4\"",
		"When I type the following into Notes:\n\"\"\"\nSay \"hi\"\n\"\"\"":                         `1. Type "Say \"hi\"" into Notes`,
		"Then only the following orders are listed:\n| Mug |\n| Tent |":                             `1. Only "Mug" and "Tent" are listed`,
		"Then I should see the following in this order:\n| Mug |\n| Tent |":                         `1. "Mug" is above "Tent"`,
		"Then the orders should be listed in this order:\n| Mug |\n| Tent |":                        `1. "Mug" is above "Tent"`,
		"Then the details should be:\n| Town | Leeds |\n| Postcode | LS1 4AP |":                     "1. \"Town\" shows \"Leeds\"\n2. \"Postcode\" shows \"LS1 4AP\"",
		"Then I should see:\n```\nSaved\n```":                                                       `1. I should see "Saved"`,
	} {
		reads(t, "s.feature", feature+step, "## Buy\n"+plain)
		reads(t, "s.md", "## Buy\n1. "+step, "## Buy\n"+plain)
	}
	refuses(t, "s.feature", map[string]string{
		feature + "When I click Save\n| a | 1 |":                                         "3: it is not clear what the step does with the table",
		feature + "When I click Save\n\"\"\"\nx\n\"\"\"":                                 "3: it is not clear what the step does with the text",
		feature + "Given the following users exist:\n| name | role |\n| ann | admin |":   "3: it is not clear what the step does",
		feature + "Then I should see the following in this order:\n| a | c |\n| b | d |": "3: it is not clear what the step does",
		feature + "When I enter:\n| Breed | Colour |\n| Rex | Brown |":                   "3: it is not clear whether the table's first row",
		feature + "When I enter:\n| a | b | c |\n| 1 | 2 | 3 |\n| 4 | 5 | 6 |":           "3: the step takes one value for each name",
	})
}

func TestRequestsTakeTheirBodyFromBelow(t *testing.T) {
	for data, want := range map[string]string{
		"with the following body:\n\"\"\"json\n{\n  \"n\": <n>\n}\n\"\"\"": `json { "n": {n} } []`,
		"with:\n\"\"\"xml\n<a>\n  <n>\n</a>\n\"\"\"":                       "application/xml <a>\n  {n}\n</a> []",
		"with the JSON:\n| id | 7 |\n| name | a \"b\" |\n| n | <n> |":      `json {"id": 7, "name": "a \"b\"", "n": "{n}"} []`,
		"with the form:\n| user | ann |":                                   "  [{user ann}]",
	} {
		got, err := spec.Parse("s.feature", feature+"When I POST /orders "+data+"\nThen the status is <n>\nExamples:\n| n |\n| 201 |")
		must(t, err)
		steps := got.Scenarios[0].Steps
		if r := steps[0].Actions[0].API.Request; fmt.Sprint(r.BodyType, " ", r.Body, " ", r.Form) != want {
			t.Errorf("%s: got %+v", data, r)
		}
	}
}

func TestAngledAndBracedNamesMeanTheSame(t *testing.T) {
	for before, want := range map[string]plan.Subject{"GET /a": plan.OfStatus, "Open /a": plan.OfText} {
		for _, name := range []string{"<code>", "{code}"} {
			got, err := spec.Parse("s.md", "## A\n1. "+before+"\n2. the status is "+name+"\n\nExamples:\n| code |\n| 200 |")
			must(t, err)
			if check := got.Scenarios[0].Steps[1].Actions[0]; check.Check.Of != want || check.Value != "{code}" {
				t.Errorf("%s after %s is a check of the %s", name, before, check.Check.Of)
			}
		}
	}
	reads(t, "s.feature", feature+"When I <act> Save\nThen the Save button is <state>\nExamples:\n| act | state |\n| click | disabled |",
		"## Buy (example 1)\n1. Click Save\n2. The Save button is disabled")
}

func TestMarkdownLosesNothing(t *testing.T) {
	inFolder(t, nil)
	const two, shown = head + "1. " + first + "\n2. " + second + "\n", `The page shows "1 item"`
	for _, text := range []string{
		two + "\nExpected result\n\n" + shown,
		two + "\n**Expected result:**\n\n" + shown + "\n\nThe cart is a cookie.",
		two + "**Expected outcome**\n- " + shown,
		two + "\nExpected behaviour: " + shown,
		two + "\n### Expected result\n\n" + shown,
		two + "\n## Expected results\n\n1. " + shown,
		"# Buy\n" + two[len(head):] + "## Expected result\n" + shown,
		head + "| Step |\n|--|\n| " + first + " |\n| " + second + " |\n## Pass criteria\n" + shown,
		head + "| Steps to run | What should happen |\n|--|--|\n| " + first + "<br>" + second + " | " + shown + " |",
		clean + "\n| Product | Price |\n|--|--|\n| Open sandwich | 4 |",
		marked("o\t"), marked("1. ", "o ", "§ "), marked("i. ", "ii. ", "➢ "),
		head + "Given " + first + "\n# why\nWhen " + second + "\nThen " + last,
		head + "```gherkin\n" + story + "```",
		"# Shop\n```\nScenario: Buy\n" + story + "```",
		head + "| # | Action | Expected result |\n|--|--|--|\n| 1 | " + first + " | |\n| 2 | " + second + " | " + shown + " |",
		head + "| Field | Value |\n|--|--|\n| Steps | 1. " + first + "<br>2. " + second + " |\n| Expected | " + shown + " |",
	} {
		reads(t, "s.md", text, clean)
	}
	other := strings.Replace(clean, head, "## Pay\n", 1)
	reads(t, "s.md", feature+story+"\n# Pay\n"+list, clean+other)
	reads(t, "s.md", clean+"## More\n```gherkin\nScenario: Pay\n"+story+"```", clean+other)
	reads(t, "s.md", clean+"## More\nTitle | Steps | Expected\n--|--|--\nPay | 1. "+first+" 2. "+second+" | "+shown, clean+other)

	const steps = "## A\n1. Click \"<item>\"\n\n"
	for _, examples := range []string{
		"Examples:\n| item |\n| a |\n# b is new\n| b |",
		"Examples:\n| item |\n| a |\n<!-- b is new -->\n| b |",
		"Examples:\n| item | n |\n| a | 1 |\nb | 2 |",
		"Examples:\nitem | n\na | 1\nb | 2",
		"Examples: one\n| item |\n| a |\n\nExamples: two\n| item |\n| b |",
		"## Examples\n| item |\n|---|\n| a |\n\n| item |\n|---|\n| b |",
	} {
		got, err := spec.Parse("s.md", steps+examples)
		if err != nil || len(got.Scenarios) != 2 || got.Scenarios[0].Vars["item"] != "a" || got.Scenarios[1].Vars["item"] != "b" {
			t.Errorf("%s\ngave %+v, %v", examples, got, err)
		}
	}
	refuses(t, "s.md", map[string]string{
		head + strings.Replace(story, "Then", "Than", 1):                    "7: this line looks like a step with a misspelt keyword",
		feature + story + "    Ande the cart is full.":                      "6: this line looks like a step with a misspelt keyword",
		two + "\nExpected result\n\nFrobnicated wildly by":                  "10: expected result not understood",
		two + "\nExpected: Click \"Pay\"":                                   "8: expected result not understood",
		head + "Expected: all is well\n\n" + list:                           "5: this expected result stands above the steps",
		clean + "## Pay\n```\n" + list + "```":                              "9: this code fence holds steps",
		clean + "\n| Scenario | Description |\n|--|--|\n| B | Click Save |": "11: this row looks like a step",
		head + "Expected: all is well\n\n" + story:                          "5: this expected result stands above the steps",
		clean + "\n=> Click \"Pay\"":                                        "9: this line looks like a step",
		clean + "\n<table><tr><td>Click \"Pay\"</td></tr>":                  "9: this line looks like a step",
		clean + "\n> Then I should see \"Paid\"":                            "9: this looks like a step",
		steps + "| item |\n|---|\n| a |":                                    "2: <item> is a column of a table",
		steps + "Examples:\n| item |\n| a |\nwildly frobnicate":             "7: this line may be a row",
	})
}

func TestTestCaseExports(t *testing.T) {
	inFolder(t, nil)
	const want = "## C1 Buy\n1. Open /shop\n2. I should see \"Shop\"\n3. Type \"tent\" into Search\n4. I should see \"1 item\"\n## C2 Leave\n1. Click Exit\n2. I should see \"Bye\""
	for _, text := range []string{
		// A spreadsheet, with a title, a banner row and empty rows.
		"Shop tests;;;\n;;;\nID;Title;Test steps;Expected result\nBuying;;;\nC1;Buy;Open /shop;The page shows \"Shop\"\n;;Type \"tent\" into Search;The page shows \"1 item\"\n;;;\nC2;Leave;Click Exit;The page shows \"Bye\"\n",
		// TestRail, with one row for each case.
		"ID,Title,Expected Result,Steps,Steps,Steps (Expected Result),Steps (Step)\n" +
			"C1,Buy,,,\"1. Open /shop\nExpected Result:\n…\",\"1. The page shows \"\"Shop\"\"\n2. The page shows \"\"1 item\"\"\",\"1. Open /shop\n2. Type \"\"tent\"\" into Search\"\n" +
			"C2,Leave,The page shows \"Bye\",Click Exit,,,\n",
		// Zephyr Scale, with HTML and test data.
		"Key,Name,Precondition,Test Script (Step-by-Step) - Step,Test Script (Step-by-Step) - Test Data,Test Script (Step-by-Step) - Expected Result,Test Script (BDD)\n" +
			"C1,Buy,None,Open the shop,/shop,<p>The page shows &quot;Shop&quot;</p>,\nC1,Buy,,Enter a word into Search,tent,The page shows \"1 item\",\n" +
			"C2,Leave,,,,,\"When I click Exit\nThen I should see \"\"Bye\"\"\"\n",
		// Xray, with one row for each step, and with the steps as JSON.
		"TCID\tTest Summary\tAction\tData\tResult\nC1\tBuy\tOpen /shop\t\tThe page shows \"Shop\"\nC1\t\tType \"<word>\" into Search\tword: tent\tThe page shows \"1 item\"\nC2\tLeave\tClick Exit\tN/A\tThe page shows \"Bye\"\n",
		"Issue key,Summary,Custom field (Manual Test Steps)\n" +
			`C1,Buy,"[{""fields"":{""Action"":""Open /shop"",""Expected Result"":""I see 'Shop'""}},{""fields"":{""Action"":""Fill in the form"",""Data"":""Search: tent"",""Expected Result"":""I see '1 item'""}}]"` + "\n" +
			`C2,Leave,"[{""index"":1,""step"":""Click Exit"",""data"":"""",""result"":""I see 'Bye'""}]"`,
	} {
		reads(t, "s.csv", text, want)
	}
	const header = "Title,Steps,Expected result\n"
	reads(t, "s.csv", header+"A,\"1. Click A\n2. Click B\n3. Click C\",\"1. I see 'x'\n2. I see 'y'\"", "## A\n- Click A\n- Click B\n- Click C\n- I see 'x'\n- I see 'y'")
	reads(t, "s.csv", "Step,Action,Expected\n1,Click A,\n2,Click B,\n1,Click C,", "## s\n- Click A\n- Click B\n## s 2\n- Click C")
	refuses(t, "s.csv", map[string]string{
		header + "A,\"Click A\nFrobnicate wildly\",":          "3: step not understood",
		header + "A,Click A,Click \"Pay\"":                    "2: expected result not understood",
		header + "A,,\nB,Click B,":                            "2: the test case has no steps",
		header + "A,Click A,I see 'a', 'b'":                   "2: the row has 4 cells",
		header + "A,Click A,\"Saved\" is shown\nB,Click B,":   "2: a cell starts with a quotation mark",
		header + "A,\"Click A,\nB,Click B,":                   "2: a cell starts with a quotation mark",
		"Title,Steps,What happens\nA,Click A,I see 'a'":       "2: the table has no column of expected results",
		"Title,Steps,Data,Expected\nA,Click A,tent,I see 'a'": "2: it is not clear which step this row's test data is for",
		"a,b\n1,2": "1: the table has no column of steps",
	})
}

func TestFoldersHoldFeaturesAndTablesButNotData(t *testing.T) {
	inFolder(t, map[string]string{
		"specs/a.feature": feature + story, "specs/empty.feature": "Feature: Later\n", "specs/slip.feature": "Feature: A\nScenaro: B\n" + story,
		"specs/cases.csv": "Steps,Expected\nClick A,\n", "specs/odd.csv": "Was,Wie\nA,Click \"A\"\n", "specs/greek.csv": "Steps,Expected\n\xe8\xe8\xe8\xe8,\n",
		"specs/upload.csv": "name,action\nann,delete\n", "specs/latin.csv": "name\n\xe8\xe8\xe8\xe8\n",
	})
	found, err := spec.Discover(nil)
	must(t, err)
	if got := strings.ReplaceAll(fmt.Sprint(found), "specs"+string(os.PathSeparator), ""); got != "[a.feature cases.csv greek.csv odd.csv slip.feature]" {
		t.Errorf("found %s", got)
	}
}

func TestPhrases(t *testing.T) {
	inFolder(t, map[string]string{
		"flows/stock.md": "## Flow: the warehouse {name} exists\n1. Click \"{name}\"\n## Flow: the warehouse {name} of {town} exists\n1. Click \"{town}\"\n" +
			"## Flow: these users exist\n1. Type {role} into \"{name}\"\n## Flow: I search for \"{word}\"\n1. Click Find\n2. Search for {word}\n" +
			"## Flow: I write to {who}\n1. Type {text} into \"{who}\"\n## Flow: {a} is big\n1. Click A\n## Flow: big is {b}\n1. Click B",
	})
	for step, plain := range map[string]string{
		`Given the warehouse "Leeds" exists`:                                 `Click "Leeds"`,
		`And The  Warehouse North Leeds exists.`:                             `Click "North Leeds"`,
		`Given the warehouse "A\" and click B" exists`:                       `Click "A\" and click B"`,
		`Given the warehouse A of York exists`:                               `Click "York"`,
		"Given these users exist:\n| name | role |\n| Ann | a |\n| Bo | b |": "Type \"a\" into \"Ann\"\n- Type \"b\" into \"Bo\"",
		"Given these users exist:\n| name | Ann |\n| role | a |":             `Type "a" into "Ann"`,
		"When I write to Ann:\n\"\"\"\nHi\n\"\"\"":                           `Type "Hi" into "Ann"`,
	} {
		want := "## Buy\n- " + plain
		reads(t, "specs/s.feature", feature+step, want)
		reads(t, "specs/s.md", "## Buy\n- "+step, want)
	}
	reads(t, "specs/s.csv", "Title,Preconditions,Steps,Expected\nBuy,the warehouse A exists,Click B,the warehouse C exists", "## Buy\n- Click \"A\"\n- Click B\n- Click \"C\"")
	reads(t, "specs/s.feature", feature+"Given the warehouse \"<w>\" exists\nExamples:\n|w|\n|A|", "## Buy (example 1)\n- Click \"{w}\"")
	reads(t, "specs/s.md", "## Flow: the warehouse {x} exists\n1. Click Own\n## Buy\n1. the warehouse A exists", "## Buy\n- Click Own")
	reads(t, "specs/s.md", "## Flow: Click Exit\n1. Click Menu\n## Buy\n1. Click Exit", "## Buy\n- Click Menu")
	reads(t, "specs/s.md", "## Flow: Click Exit\n1. Click Menu\n## Buy\n1. Click Exit\n2. Run the flow \"Click Exit\"", "## Buy\n- Click Exit\n- Click Menu")
	if got, err := spec.Parse("specs/s.feature", feature+"When I search for tent"); err != nil || texts(got) != "Buy: Click Find; Search for tent;" {
		t.Errorf("a flow that uses its own words gave %+v, %v", got, err)
	}
	if got, err := spec.Parse("specs/s.md", "## Buy\n1. the warehouse Leeds no longer exists"); err == nil && got.Scenarios[0].Steps[0].File != "" {
		t.Errorf("a denial ran the flow: %s", texts(got))
	}
	refuses(t, "specs/s.md", map[string]string{
		"## A\n1. big is big": "2: the step fits two flows equally",
		"## A\n1. these users exist:\n| name | role | age |\n| Ann | a | 3 |": `2: the flow "these users exist" does not use {age}`,
		"## A\n- the warehouse Leeds exists\n\n1. Click A":                    "2: this line fits the flow",
	})
}

func TestRefusedStepsCanBeKept(t *testing.T) {
	loader := spec.Loader{KeepRefused: true}
	got, err := loader.Parse("s.md", "## A\n1. Frobnicate wildly\n2. Click A\n## B\n1. Click B")
	must(t, err)
	if steps := got.Scenarios[0].Steps; steps[0].Refusal == nil || steps[0].Refusal.Line != 2 || steps[1].Refusal != nil || len(got.Scenarios) != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestAFeatureFileIsRewordedInPlace(t *testing.T) {
	inFolder(t, map[string]string{"s.feature": feature + story})
	got, err := spec.Rewrite("s.feature", map[int]string{4: `When Click "Add"`})
	if want := feature + strings.Replace(story, " to cart", "", 1); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

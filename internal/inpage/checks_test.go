package inpage_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// checkedPage is an entry of testdata/checks.toml: a page, and checks that hold and fail on it.
type checkedPage struct {
	Name, At, HTML string
	// Then is a script that stands for the last action.
	Then string
	// Memory is what the engine kept of earlier steps, as JSON.
	Memory       string
	World        inpage.World
	Status       int
	Console      []string
	Failed       []inpage.Request
	Holds, Fails []checkRow
}

type checkRow struct {
	plan.Check
	Value, Key string
	Target, To *plan.Target
	Before     *string
}

func (row checkRow) question(page checkedPage) inpage.Question {
	question := inpage.Question{Ask: inpage.AskCheck, Check: &row.Check, Expected: row.Value, Key: row.Key, Before: row.Before, World: page.World}
	question.World.Traffic = traffic(cmp.Or(page.Status, 200))
	question.World.Traffic.Console = append(question.World.Traffic.Console, page.Console...)
	question.World.Traffic.Failed = append(question.World.Traffic.Failed, page.Failed...)
	if row.Target != nil {
		use := steps.UseOf(plan.Action{Check: &row.Check, Value: row.Value})
		question.Subject = &inpage.Sought{Name: row.Target.String(), Target: row.Target, Use: use}
	}
	// Here a picture check only shows that there is something to picture. The conformance cases compare.
	if row.TakesPicture() {
		question.Camera = &inpage.Camera{}
	}
	if row.To != nil {
		question.Other = &inpage.Sought{Name: row.To.String(), Target: row.To}
	}
	return question
}

func checkedPages(t *testing.T) []checkedPage {
	t.Helper()
	data, err := os.ReadFile("testdata/checks.toml")
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Page []checkedPage }
	if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&file); err != nil {
		t.Fatal(err)
	}
	return file.Page
}

func TestChecks(t *testing.T) {
	e := startEngine(t)
	for _, page := range checkedPages(t) {
		t.Run(page.Name, func(t *testing.T) {
			e.show(t, cmp.Or(page.At, "/"), page.HTML)
			memory := json.RawMessage(page.Memory)
			if page.Then != "" {
				memory = e.ask(t, inpage.Question{Ask: inpage.AskReady}, nil).Memory
				e.call(t, "evaluateScript", page.Then, nil)
			}
			for i, row := range slices.Concat(page.Holds, page.Fails) {
				answer := e.ask(t, row.question(page), memory)
				// Links are tried in the background.
				for row.Of == plan.OfLinks && answer.Cause == plan.CauseAmbiguous {
					e.call(t, "changed", nil, nil)
					answer = e.ask(t, row.question(page), memory)
				}
				if holds := i < len(page.Holds); (answer.Outcome == "pass") != holds || answer.Cause == plan.CauseInput {
					written, _ := json.Marshal(row)
					t.Errorf("%s\n\tshould hold: %v, but the answer is %s: %s (%s)", written, holds, answer.Outcome, answer.Message, answer.Observed)
				}
			}
		})
	}
}

func TestEveryEntryOfTheCatalogueIsSeenToHoldAndToFail(t *testing.T) {
	var wanted []string
	for _, reader := range steps.Readers {
		wanted = append(wanted, string(reader.Of))
	}
	for _, comparison := range steps.Comparisons {
		wanted = append(wanted, string(comparison.Op))
	}
	for _, option := range steps.Options {
		wanted = append(wanted, string(option.Name))
	}
	seen := map[bool][]string{}
	for _, page := range checkedPages(t) {
		for i, row := range slices.Concat(page.Holds, page.Fails) {
			holds := i < len(page.Holds)
			seen[holds] = append(seen[holds], string(row.Of), string(row.Op))
			for _, option := range row.Options {
				seen[holds] = append(seen[holds], string(option))
			}
		}
	}
	for _, name := range wanted {
		if !slices.Contains(seen[true], name) || !slices.Contains(seen[false], name) {
			t.Errorf("testdata/checks.toml needs a check with %q that holds, and one that fails", name)
		}
	}
}

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// pairs records each labelled element of an old page and replays a click on the
// new one. The step has no words, so only locators and the fingerprint can find it.
func pairs(ctx context.Context, driver browser.Driver, folder string) error {
	files, _ := filepath.Glob(filepath.Join(folder, "*", "cases.json"))
	var recordings, replays []*trial
	var answers []string
	for _, file := range files {
		var cases []struct {
			Old string `json:"old_xpath"`
			New string `json:"new_xpath"`
		}
		data, _ := os.ReadFile(file)
		if err := json.Unmarshal(data, &cases); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		for _, c := range cases {
			action := plan.Action{Verb: plan.Click, Target: &plan.Target{Selector: "xpath=" + c.Old}}
			recordings = append(recordings, &trial{file: filepath.Join(filepath.Dir(file), "old.html"), query: url.Values{"xpath": {c.Old}}, action: action})
			answers = append(answers, c.New)
		}
	}
	if err := play(ctx, driver, recordings); err != nil {
		return err
	}
	for i, t := range recordings {
		action, ok := t.recorded()
		if !ok {
			continue
		}
		if action.Target = (&plan.Target{}); len(action.Element.Locators) > 1 {
			action.Element.Locators = action.Element.Locators[1:]
		}
		replays = append(replays, &trial{file: filepath.Join(filepath.Dir(t.file), "new.html"), query: url.Values{"xpath": {answers[i]}}, action: action})
	}
	fmt.Printf("%d pairs; %d of %d labelled elements could be clicked on the old page\n", len(files), len(replays), len(recordings))
	if err := play(ctx, driver, replays); err != nil {
		return err
	}
	score(replays, func(t *trial) string {
		if t.query.Get("xpath") == "" {
			return "deleted"
		}
		return "kept"
	}, []string{"deleted"})
	return nil
}

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strconv"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// perPage is how many controls of each page are tried.
const perPage = 14

var (
	harmless  = []string{"regenerate", "wrap", "reorder", "retag", "redesign"}
	deletions = []string{"remove", "usurp", "remove-row", "remove-redesign"}
)

type control struct {
	Index                       int
	Name, Row, Mark             string
	Field, Checkbox, Rewordable bool
}

func (c control) nameable() bool {
	return (c.Name != "" || c.Checkbox && c.Row != "") && len(c.Name) <= 80
}

// action is the step that a tester would write for the control.
func (c control) action() plan.Action {
	target := plan.Target{Name: plan.Escape(c.Name), Quoted: true}
	if c.Row != "" {
		target.Scope = &plan.Scope{Relation: plan.In, Target: plan.Target{Name: plan.Escape(c.Row), Quoted: true, Kind: plan.KindRow}}
	}
	if c.Checkbox {
		target.Kind = plan.KindCheckbox
	}
	if c.Field {
		return plan.Action{Verb: plan.Type, Target: &target, Value: "7"}
	}
	return plan.Action{Verb: plan.Click, Target: &target}
}

// seeded records a step for a sample of each page's controls, and replays it after
// two harmless changes, a deletion and, where there is one, a rewording. SEED picks the sample.
func seeded(ctx context.Context, driver browser.Driver, folder string) error {
	files, _ := filepath.Glob(filepath.Join(folder, "*.html"))
	var listings, recordings, replays []*trial
	for _, file := range files {
		listings = append(listings, &trial{file: file, query: url.Values{"list": {""}}, action: plan.Action{Verb: plan.Wait}})
	}
	if err := play(ctx, driver, listings); err != nil {
		return err
	}
	seed, _ := strconv.ParseUint(os.Getenv("SEED"), 10, 64)
	random := rand.New(rand.NewPCG(seed, 0))
	rewordable := map[*trial]bool{}
	for _, listing := range listings {
		var controls []control
		if err := json.Unmarshal([]byte(listing.said), &controls); err != nil {
			return fmt.Errorf("%s: %w", listing.file, err)
		}
		random.Shuffle(len(controls), func(i, j int) { controls[i], controls[j] = controls[j], controls[i] })
		taken := 0
		for _, c := range controls {
			if c.nameable() && taken < perPage {
				t := &trial{file: listing.file, query: url.Values{"index": {strconv.Itoa(c.Index)}}, action: c.action()}
				recordings, rewordable[t], taken = append(recordings, t), c.Rewordable, taken+1
			}
		}
	}
	if err := play(ctx, driver, recordings); err != nil {
		return err
	}
	grounded := 0
	for _, t := range recordings {
		action, ok := t.recorded()
		if !ok {
			continue
		}
		grounded++
		order := random.Perm(len(harmless))
		changes := []string{harmless[order[0]], harmless[order[1]], deletions[random.IntN(len(deletions))]}
		if rewordable[t] {
			changes = append(changes, "reword")
		}
		for _, change := range changes {
			query := url.Values{"index": t.query["index"], "change": {change}, "seed": {strconv.Itoa(random.IntN(1 << 30))}}
			replays = append(replays, &trial{file: t.file, query: query, action: action})
		}
	}
	fmt.Printf("%d pages; %d of %d sampled controls could be named and used\n", len(files), grounded, len(recordings))
	if err := play(ctx, driver, replays); err != nil {
		return err
	}
	score(replays, func(t *trial) string { return t.query.Get("change") }, deletions)
	return nil
}

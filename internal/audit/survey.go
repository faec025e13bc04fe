package audit

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/scenario"
)

// place is where an action stands in its scenario.
type place struct{ step, action int }

// placeOf finds an action among the steps of the scenario with this name. It reports false for clean-up steps, and
// for those of a scenario that this one starts from.
func placeOf(a *scenario.Action, name string) (place, bool) {
	own := &a.Attempt.Scenario
	for i := range own.Steps {
		if &own.Steps[i] == a.Step && own.Name == name {
			return place{i, len(a.Step.Actions) - 1 - a.LeftInStep}, true
		}
	}
	return place{}, false
}

// view is the settled page at one moment. Its page is nil where there is none to read.
type view struct {
	page *run.Snapshot
	// lists has the text of each entry of each list.
	lists [][]string
}

func look(ctx context.Context, s *scenario.Attempt) (v view) {
	if s.Tabs.Current == nil {
		return v
	}
	// A page that cannot be read only costs the sabotages and the advice that would come from it.
	v.page, _ = run.SnapshotOf(ctx, s)
	_ = s.Tabs.Current.CallMain(ctx, "lists", nil, &v.lists)
	template := s.Vars.Templater("")
	for _, entries := range v.lists {
		for i := range entries {
			entries[i] = template(entries[i])
		}
	}
	return v
}

// effect is what one action did to the healthy app.
type effect struct {
	at            place
	action        plan.Action
	before, after view
	// writes are the page's requests that change data, and reply is the answer to an HTTP step.
	writes []write
	reply  *reply
	// took is the time from the start of the action until the page had settled.
	took time.Duration
}

// survey watches one replay against the healthy app.
type survey struct {
	scenario string
	effects  []effect
	// end is the page as it was last seen.
	end view
}

func (s *survey) hook() run.Hook { return run.Hook{AroundAction: s.watch} }

func (s *survey) watch(ctx context.Context, a *scenario.Action, perform func() error) error {
	at, own := placeOf(a, s.scenario)
	if !own {
		return perform()
	}
	e := effect{at: at, action: *a.Action, before: s.end}
	started := time.Now()
	if a.Verb == plan.Send {
		defer routeThrough(a, func(request *http.Request, server http.RoundTripper) (*http.Response, error) {
			return e.noteReply(server.RoundTrip(request))
		})()
	}
	if err := perform(); err != nil {
		return err
	}
	// The page is read after a check too, since that may have waited for more than settling does.
	if a.NeedsPage() {
		s.end = look(ctx, a.Attempt)
	}
	e.after, e.writes, e.took = s.end, writesSince(a, started), time.Since(started)
	s.effects = append(s.effects, e)
	return nil
}

// baseline is two surveys of one scenario.
type baseline [2]*survey

// secondAt returns the effect that the second survey saw at a place.
func (b baseline) secondAt(at place) effect {
	if i := slices.IndexFunc(b[1].effects, func(e effect) bool { return e.at == at }); i >= 0 {
		return b[1].effects[i]
	}
	return effect{}
}

// stepLimit is how long a step may wait after a sabotage. What it waits for will
// often never come, so it gets a few times what the slowest healthy step needed.
func (b baseline) stepLimit() time.Duration {
	var slowest time.Duration
	for _, e := range slices.Concat(b[0].effects, b[1].effects) {
		slowest = max(slowest, e.took)
	}
	return 2*time.Second + 3*slowest
}

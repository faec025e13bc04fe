package locating

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/page"
)

// maxOpeningClicks is how many clicks healing may add before an action. Two reach a menu inside a tab.
const maxOpeningClicks = 2

// openHolder clicks the menu, tab or disclosure that a lost control has moved into, and reports
// whether it did. A check opens nothing: what it expects to see must be there to be seen.
func (f *Finder) openHolder(ctx context.Context, n *Need, recorded plan.Fingerprint, target plan.Target) (bool, error) {
	if f.Open == nil || f.Check != nil || recorded.Reads || n.Use == inpage.ForOption || target.Ordinal != 0 || len(n.opened) == maxOpeningClicks {
		return false, nil
	}
	views, _, err := f.ViewsFor(ctx, n.Target.Map(f.Vars.Expand))
	if err != nil {
		return false, err
	}
	var ways []plan.Target
	err = page.Ask(ctx, f.page(), views, "wayTo", page.Args{"was": recorded, "target": target}, func(_ page.View, names []plan.Target) {
		ways = append(ways, names[:min(len(names), 1)]...)
	})
	if err != nil || len(ways) != 1 {
		return false, err
	}
	// Format the click and parse it again, so that what is performed is exactly the step that darn heal would add.
	text := english.Format(plan.Action{Verb: plan.Click, Target: new(ways[0].Map(f.Templater(n.Target)))})
	actions, unread := english.Parse(text)
	if unread != nil || len(actions) != 1 || slices.Contains(plan.Texts(n.opened), text) {
		return false, nil
	}
	if err := f.Open(ctx, &actions[0]); err != nil {
		return false, err
	}
	n.opened = append(n.opened, plan.Step{Text: text, Actions: actions, Recorded: true})
	return true, nil
}

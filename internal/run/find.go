package run

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
)

// need is an element that an action wants.
type need struct {
	target plan.Target
	use    inpage.Use
	// slot holds the recorded element, and receives it at grounding.
	slot    **plan.Element
	gesture inpage.Gesture
	// within is the dropdown, when the element is one of its options.
	within *live
	// strict takes only an exact name or the first locator.
	strict bool
	// byName ignores what was recorded.
	byName bool
	// fixed is set when the element was found by other means than its description.
	fixed *live
	// last is what the latest look found, to mark it on a failure's screenshot.
	last *live

	// kept is the element last recorded, and refused the last refusal to heal.
	kept      int
	refused   error
	refusedAt time.Time
	// consulted is set once the Chooser has had its turn. opinions holds its choice, by the candidates offered.
	consulted bool
	opinions  map[string]Opinion
}

func (a *act) need(use inpage.Use) *need {
	n := &need{use: use, slot: &a.Element, strict: a.neverHeals()}
	if a.Target != nil {
		n.target = *a.Target
	}
	return n
}

// live is an element in the page as it is now.
type live struct {
	inpage.Match
	frame browser.Frame
	// ready and aim are set if they came with it, in the same round trip.
	ready string
	aim   *inpage.Aim
	// verdict is set when healing found it, and fresh when its description did.
	verdict *match.Verdict
	fresh   bool
}

// name describes what is needed, for a message.
func (a *act) name(n *need) string {
	if n.target == (plan.Target{}) && n.slot != nil && *n.slot != nil {
		return "the " + (*n.slot).Fingerprint.Describe()
	}
	return n.target.Map(a.values.expand).String()
}

// look makes one attempt to find an element: by its record if it has one, else by its description.
func (a *act) look(ctx context.Context, n *need) (found *live, err error) {
	a.wanted = n
	defer func() { n.last = found }()
	switch {
	case n.fixed != nil:
		return n.fixed, nil
	case !a.grounding && !n.byName && *n.slot != nil:
		return a.replay(ctx, n)
	case a.grounding && a.Frozen:
		failure := fail(plan.CauseInput, "the plan has no element for this step, and --frozen forbids grounding it")
		failure.Hint = "Run once without --frozen, and commit the plan."
		return nil, failure
	}
	return a.ground(ctx, n)
}

// ground finds an element by its description.
func (a *act) ground(ctx context.Context, n *need) (*live, error) {
	exactOnly := n.strict || !a.grounding && n.target.Name != "" && (n.byName || n.target.Quoted)
	matches, err := a.describe(ctx, n)
	if err != nil {
		return nil, err
	}
	// What a check reads may be a toast, which would not outlast the wait.
	sure := func(m *live) bool {
		return m.Fit == inpage.Exact && !m.Doubtful || m.Fit == inpage.Hint && n.gesture == "" && m.Score >= 6
	}
	var unsettled error
	if len(matches) != 1 || !sure(matches[0]) {
		if unsettled = a.settled(ctx); unsettled != nil && !isWaiting(unsettled) {
			return nil, unsettled
		}
		if unsettled == nil {
			if matches, err = a.describe(ctx, n); err != nil {
				return nil, err
			}
		}
	}
	switch {
	case len(matches) == 0 || exactOnly && matches[0].Fit != inpage.Exact:
		return nil, a.gone(ctx, n, unsettled)
	case len(matches) > 1:
		failure := fail(plan.CauseAmbiguous, "%d elements fit %s equally", len(matches), a.name(n))
		failure.Candidates, failure.Hint = describeAll(matches), `Say which: by its row, its section or a neighbour, or as "the first".`
		if n.target.InDialect() {
			failure.Hint = "Narrow the selector, or end it with >> nth=0 for the first."
		}
		return nil, notYet{failure}
	case unsettled != nil:
		return nil, unsettled
	}
	matches[0].fresh = true
	return matches[0], nil
}

// gone is the failure of a search that found nothing.
func (a *act) gone(ctx context.Context, n *need, unsettled error) error {
	if failure, ok := errors.AsType[*plan.Failure](unsettled); ok && failure.Cause == plan.CauseEnvironment {
		return waiting(failure.Cause, "%s was not found, and %s", a.name(n), failure.Message)
	}
	if unsettled == nil {
		if err := a.wall(ctx); err != nil {
			return err
		}
	}
	return waiting(plan.CauseGone, "%s is not on the page", a.name(n))
}

// describe returns the elements that best fit a description, across the visible frames.
func (a *act) describe(ctx context.Context, n *need) ([]*live, error) {
	views, target, err := a.viewsFor(ctx, n.target.Map(a.values.expand))
	if err != nil {
		return nil, err
	}
	query := inpage.Query{Target: target, Use: n.use}
	if n.within != nil {
		views, query.Within = []view{{frame: n.within.frame, usable: true}}, n.within.Ref
	}
	var all []*live
	err = ask(ctx, a.page, views, "find", query, func(v view, found inpage.Found) { all = append(all, liveIn(v, found.Matches)...) })
	return best(all), err
}

func liveIn(v view, matches []inpage.Match) []*live {
	all := make([]*live, len(matches))
	for i, m := range matches {
		m.Usable = m.Usable && v.usable
		all[i] = &live{Match: m, frame: v.frame}
	}
	return all
}

func best(all []*live) []*live {
	claims := make([]match.Claim, len(all))
	for i, m := range all {
		aside := m.Traits.Landmark != "" && m.Traits.Landmark != "main" && m.Traits.Landmark != "dialog"
		claims[i] = match.Claim{Fit: int(m.Fit), Score: m.Score, Usable: m.Usable, Effect: m.Effect, Aside: aside}
	}
	var chosen []*live
	for _, i := range match.Choose(claims) {
		chosen = append(chosen, all[i])
	}
	return chosen
}

func describeAll(matches []*live) []string {
	var all []string
	for _, m := range matches[:min(len(matches), 6)] {
		all = append(all, m.Traits.Describe())
	}
	return all
}

// viewsFor returns the frames in which to look for a target. A scope that names a
// frame chooses among them, and is taken off the target.
func (a *act) viewsFor(ctx context.Context, target plan.Target) ([]view, plan.Target, error) {
	views, err := a.page.views(ctx)
	inner, frame := splitFrame(target)
	if err != nil || frame == nil {
		return views, target, err
	}
	var inside []view
	err = ask(ctx, a.page, views, "find", inpage.Query{Target: *frame, Use: inpage.ForState}, func(parent view, found inpage.Found) {
		for _, v := range views {
			holds := func(m inpage.Match) bool { return v.parent == parent.frame && v.ref == m.Ref }
			if slices.ContainsFunc(found.Matches, holds) || slices.ContainsFunc(inside, func(outer view) bool { return outer.frame == v.parent }) {
				inside = append(inside, v)
			}
		}
	})
	return slices.Compact(inside), inner, err
}

func splitFrame(target plan.Target) (plan.Target, *plan.Target) {
	if target.Scope == nil {
		return target, nil
	}
	scope := *target.Scope
	if scope.Target.Kind == plan.KindFrame {
		target.Scope = nil
		return target, &scope.Target
	}
	var frame *plan.Target
	scope.Target, frame = splitFrame(scope.Target)
	target.Scope = &scope
	return target, frame
}

// replay finds a recorded element by its first locator, and heals when that fails.
func (a *act) replay(ctx context.Context, n *need) (*live, error) {
	recorded := *n.slot
	found, err := a.locate(ctx, n, recorded)
	if found != nil || err != nil {
		return found, err
	}
	if heal, ok := a.repairs[recorded.Ref()]; ok {
		if found, err = a.locate(ctx, n, heal.Repair); found != nil || err != nil {
			a.reportHeal(heal)
			return found, err
		}
	}
	if slices.ContainsFunc(recorded.Via, func(hop plan.Hop) bool { return hop.Into == "closed-shadow" }) {
		if err := a.reveal(ctx); err != nil {
			return nil, err
		}
	}
	// Settling is asked last of a page that is plainly still at work, since it reads the whole page.
	unsettled := cmp.Or(a.ready("complete"), a.justStirred())
	if unsettled == nil {
		unsettled = a.settled(ctx)
	}
	if unsettled != nil && !isWaiting(unsettled) {
		return nil, unsettled
	}
	if unsettled != nil || a.Frozen || n.strict {
		return nil, a.gone(ctx, n, unsettled)
	}
	if found, err = a.locate(ctx, n, recorded); found != nil || err != nil {
		return found, err
	}
	return a.heal(ctx, n)
}

func (a *act) justStirred() error {
	if time.Since(a.page.stirred) < quiet {
		return browser.ErrStale
	}
	return nil
}

// locate returns the element that the first locator finds, if it is the recorded one.
func (a *act) locate(ctx context.Context, n *need, element *plan.Element) (*live, error) {
	frame, err := a.page.main(ctx)
	if err != nil || len(element.Locators) == 0 {
		return nil, err
	}
	locator := element.Locators[0].Bind(a.values.expand)
	target, _ := splitFrame(n.target.Map(a.values.expand))
	query := inpage.Query{Target: target, Use: n.use, Via: element.Via, Locator: &locator, Naming: namingOf(element), Gesture: n.gesture}
	var located inpage.Located
	for {
		located = inpage.Located{}
		if err := a.page.call(ctx, frame, "locate", query, &located); err != nil {
			return nil, err
		}
		if located.Frame == 0 {
			break
		}
		views, err := a.page.views(ctx)
		i := slices.IndexFunc(views, func(v view) bool { return v.parent == frame && v.ref == located.Frame })
		if i < 0 {
			return nil, err
		}
		frame, query.Via = views[i].frame, query.Via[located.Used:]
	}
	same := slices.DeleteFunc(liveIn(view{frame: frame, usable: true}, located.Matches), func(m *live) bool { return !a.isRecorded(n, element, m) })
	if same = best(same); len(same) != 1 {
		return nil, nil
	}
	same[0].ready, same[0].aim = located.Ready, located.Aim
	return same[0], nil
}

// isRecorded confirms that a live element is the recorded one.
func (a *act) isRecorded(n *need, element *plan.Element, m *live) bool {
	recorded, traits := element.Fingerprint.Map(a.values.expand), m.Traits.Map(a.values.hide)
	if isPlaced(n.target) && !m.LooseScope {
		// The page script has checked the place that the step names, whatever stands there today.
		recorded.Row, recorded.Section, recorded.LookAlikes = traits.Row, traits.Section, nil
	}
	if isCounted(n.target) && n.target.Name == "" || byPosition(n.target) {
		return true
	}
	return match.Same(recorded, traits)
}

// isPlaced reports whether the step says where the element is.
func isPlaced(target plan.Target) bool {
	target, _ = splitFrame(target)
	return target.Scope != nil || target.Ordinal != 0 || target.Name != "" && (target.Kind == plan.KindRow || target.Kind == plan.KindItem)
}

// isCounted reports whether the step picks the element, or its row, by its place in the order.
func isCounted(target plan.Target) bool {
	return target.Ordinal != 0 || target.Scope != nil && isCounted(target.Scope.Target)
}

func namingOf(element *plan.Element) inpage.Naming {
	switch {
	case !element.Fingerprint.Reads:
		return inpage.OwnText
	case strings.TrimSpace(element.Fingerprint.Name) != "":
		return inpage.ByLabel
	}
	return inpage.NoText
}

func (a *act) read(ctx context.Context, el *live) (reading inpage.Reading, err error) {
	attribute := ""
	if a.Check != nil {
		attribute = a.Check.Attribute
	}
	err = a.page.call(ctx, el.frame, "read", args{"ref": el.Ref, "attribute": attribute}, &reading)
	return reading, err
}

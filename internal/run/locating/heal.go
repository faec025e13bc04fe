package locating

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// healGap is the pause between attempts to heal. After a refusal, the step keeps waiting for the real element.
const healGap = 400 * time.Millisecond

// heal asks the matcher which element of the settled page, if any, the recorded one has become.
func (f *Finder) heal(ctx context.Context, n *Need) (*Element, error) {
	if time.Since(n.refusedAt) < healGap && !f.mayConsult(n) {
		return nil, n.refused
	}
	recorded := f.fingerprint(*n.Slot)
	views, target, err := f.ViewsFor(ctx, n.Target.Map(f.Vars.Expand))
	if err != nil {
		return nil, err
	}
	var described, others []*Element
	query := inpage.Query{Target: target, Use: n.Use, Like: &recorded, Naming: namingOf(*n.Slot), Nearby: match.Nearby}
	err = page.Ask(ctx, f.page(), views, "candidates", query, func(v page.View, found inpage.Found) {
		described, others = append(described, ElementsIn(v, found.Described)...), append(others, ElementsIn(v, found.Matches)...)
	})
	if err != nil {
		return nil, err
	}
	all := slices.Concat(described, others)
	// If a usable element matches the description, drop those that cannot be used, such as its twin behind a modal.
	if slices.ContainsFunc(described, func(m *Element) bool { return m.Usable }) {
		all = slices.DeleteFunc(all, func(m *Element) bool { return !m.Usable })
	}
	loose := slices.ContainsFunc(all, func(m *Element) bool { return m.LooseScope })
	question := match.Question{Target: recorded, Scoped: isPlaced(target) && !loose, Words: wordsOf(target)}
	named, err := f.best(ctx, described)
	if err != nil {
		return nil, err
	}
	question.Scoped = question.Scoped || len(named) == 1 && named[0].Editing
	for i, m := range all {
		question.Candidates = append(question.Candidates, m.Traits.Map(f.Vars.HidePasswords))
		if slices.Contains(named, m) && stillDescribes(target, recorded, m) {
			question.Described = append(question.Described, i)
		}
	}
	verdict := match.Heal(question)
	if verdict.Accept {
		all[verdict.Best].Verdict = &verdict
		return all[verdict.Best], nil
	}
	if chosen := f.accepted(n, verdict, all); chosen != nil {
		return chosen, nil
	}
	if !verdict.Ambiguous {
		if opened, err := f.openHolder(ctx, n, recorded, target); opened || err != nil {
			f.Started = time.Now()
			return nil, cmp.Or(err, fault.NotYet(plan.CauseGone, "%s is not on the page", f.Name(n)))
		}
	}
	if err := f.page().CheckNoBotWall(ctx); err != nil {
		return nil, err
	}
	if chosen, err := f.consult(ctx, n, question, all); chosen != nil || err != nil {
		return chosen, err
	}
	n.refused, n.refusedAt = f.refusal(n, verdict, all), time.Now()
	return nil, n.refused
}

// stillDescribes reports whether the step's words match an element as well as they did when the step was recorded. They
// do not if the name is now only part of a longer one ("Delete" in "Delete all"), or matches only an id.
func stillDescribes(target plan.Target, recorded plan.Fingerprint, m *Element) bool {
	switch {
	case target == plan.Target{}, target.Selector != "":
		// A selector is only a locator, and one that now hits another element is broken.
		return false
	case m.Fit == inpage.Exact:
		return true
	case m.Fit == inpage.Partial:
		return compare.Fold(m.Traits.Name) == compare.Fold(recorded.Name)
	}
	general := !target.Quoted && !strings.ContainsFunc(target.Name, unicode.IsUpper)
	return general && (m.Traits.Name == "" || recorded.Reads || compare.Fold(m.Traits.Name) == compare.Fold(recorded.Name) || !compare.ContainsWords(compare.Fold(recorded.Name), compare.Fold(target.Name)))
}

// repair records the element that healing found, and reports the heal.
func (f *Finder) repair(ctx context.Context, n *Need, el *Element) error {
	old := *n.Slot
	repaired, err := f.capture(ctx, n, el, namingOf(old))
	if err != nil {
		return err
	}
	repaired.Page, repaired.Name = old.Page, old.Name
	heal := plan.Heal{
		Element: old.Ref(), NewLocator: repaired.Locators[0].String(), OldName: old.Fingerprint.Name, NewName: repaired.Fingerprint.Name,
		Confidence: el.Verdict.Confidence, Reasons: el.Verdict.Reasons, Repair: repaired, Accepted: el.code,
	}
	if len(old.Locators) > 0 {
		heal.OldLocator = old.Locators[0].String()
	}
	f.Memory.repairs[old.Ref()] = heal
	// The clicks that opened a menu are added to this step's heal only, and not to the remembered one. A later step
	// that needs the menu opened will find that out itself.
	heal.Opened = n.opened
	for _, step := range slices.Backward(n.opened) {
		heal.Reasons = slices.Insert(slices.Clone(heal.Reasons), 0, "it has moved, and takes the added step "+step.Text)
	}
	f.reportHeal(heal)
	return nil
}

func (f *Finder) reportHeal(heal plan.Heal) {
	others := slices.DeleteFunc(f.Result.Heals, func(h plan.Heal) bool { return h.Element == heal.Element })
	f.Result.Heals = append(others, heal)
}

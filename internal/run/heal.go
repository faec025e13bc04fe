package run

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
)

// healGap spaces the attempts to heal while a refusal waits for the real element.
const healGap = 400 * time.Millisecond

// heal asks the matcher which element of the settled page, if any, the recorded one has become.
func (a *act) heal(ctx context.Context, n *need) (*live, error) {
	if time.Since(n.refusedAt) < healGap && !a.mayConsult(n) {
		return nil, n.refused
	}
	recorded := (*n.slot).Fingerprint.Map(a.values.expand)
	views, target, err := a.viewsFor(ctx, n.target.Map(a.values.expand))
	if err != nil {
		return nil, err
	}
	var described, others []*live
	query := inpage.Query{Target: target, Use: n.use, Like: &recorded.Traits, Naming: namingOf(*n.slot)}
	err = ask(ctx, a.page, views, "candidates", query, func(v view, found inpage.Found) {
		described, others = append(described, liveIn(v, found.Described)...), append(others, liveIn(v, found.Matches)...)
	})
	if err != nil {
		return nil, err
	}
	all := slices.Concat(described, others)
	// Behind a modal, a twin of what is wanted is no candidate.
	if slices.ContainsFunc(described, func(m *live) bool { return m.Usable }) {
		all = slices.DeleteFunc(all, func(m *live) bool { return !m.Usable })
	}
	loose := slices.ContainsFunc(all, func(m *live) bool { return m.LooseScope })
	question := match.Question{Target: recorded, Scoped: isPlaced(target) && !loose}
	named := best(described)
	question.Scoped = question.Scoped || len(named) == 1 && named[0].Editing
	for i, m := range all {
		question.Candidates = append(question.Candidates, m.Traits.Map(a.values.hide))
		if slices.Contains(named, m) && stillDescribes(target, recorded, m) {
			question.Described = append(question.Described, i)
		}
	}
	verdict := match.Heal(question)
	if verdict.Accept {
		all[verdict.Best].verdict = &verdict
		return all[verdict.Best], nil
	}
	if err := a.wall(ctx); err != nil {
		return nil, err
	}
	if chosen, err := a.consult(ctx, n, question, all); chosen != nil || err != nil {
		return chosen, err
	}
	n.refused, n.refusedAt = a.refusal(n, verdict, all), time.Now()
	return nil, n.refused
}

// stillDescribes reports whether a description is as good evidence today as it was
// at grounding. A name that is now only a part of another, or only an id, is not.
func stillDescribes(target plan.Target, recorded plan.Fingerprint, m *live) bool {
	switch {
	case target == plan.Target{}, target.Selector != "":
		// A selector is only a locator, and one that now hits another element is broken.
		return false
	case m.Fit == inpage.Exact:
		return true
	case m.Fit == inpage.Partial:
		return foldName(m.Traits.Name) == foldName(recorded.Name)
	}
	general := !target.Quoted && !strings.ContainsFunc(target.Name, unicode.IsUpper)
	return general && (m.Traits.Name == "" || recorded.Reads || foldName(m.Traits.Name) == foldName(recorded.Name) || !containsWords(foldName(recorded.Name), foldName(target.Name)))
}

func (a *act) refusal(n *need, verdict match.Verdict, all []*live) error {
	failure := fail(plan.CauseGone, "%s is not on the page", a.name(n))
	if verdict.Ambiguous {
		failure = fail(plan.CauseAmbiguous, "several elements could be %s", a.name(n))
	}
	failure.Expected = (*n.slot).Fingerprint.Describe()
	for _, i := range verdict.Shortlist {
		text := all[i].Traits.Describe()
		if i == verdict.Best && len(verdict.Reasons) > 0 {
			text += ": " + strings.TrimPrefix(strings.Join(verdict.Reasons, "; "), text+" ")
		}
		failure.Candidates = append(failure.Candidates, text)
	}
	failure.Hint = "If the app changed on purpose, edit this step, and the next run will ground it again."
	return notYet{failure}
}

// repair records the element that healing found, and reports the heal.
func (a *act) repair(ctx context.Context, n *need, el *live) error {
	old := *n.slot
	repaired, err := a.record(ctx, n, el, namingOf(old))
	if err != nil {
		return err
	}
	repaired.Page, repaired.Name = old.Page, old.Name
	heal := plan.Heal{
		Element: old.Ref(), NewLocator: repaired.Locators[0].String(), OldName: old.Fingerprint.Name, NewName: repaired.Fingerprint.Name,
		Confidence: el.verdict.Confidence, Reasons: el.verdict.Reasons, Repair: repaired,
	}
	if len(old.Locators) > 0 {
		heal.OldLocator = old.Locators[0].String()
	}
	a.repairs[old.Ref()] = heal
	a.reportHeal(heal)
	return nil
}

func (a *act) reportHeal(heal plan.Heal) {
	others := slices.DeleteFunc(a.result.Heals, func(h plan.Heal) bool { return h.Element == heal.Element })
	a.result.Heals = append(others, heal)
}

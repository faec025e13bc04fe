package proxy

import (
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
)

// candidate is an element of the live page.
type candidate struct {
	Ref             int
	Traits          plan.Traits
	Usable, Control bool
	// Label is the text that labels the element if it shows a value, such as "Total" beside "$12".
	Label string
	// Found is true for the element that the locator finds today.
	Found bool
}

// verdict is a match.Verdict with candidates in place of its indexes.
type verdict struct {
	match.Verdict
	// recorded is nil if there is no history.
	recorded  *element
	accepted  *candidate
	shortlist []candidate
	// open are the candidates among which a model may choose.
	open []candidate
	// counts is true if the element's whole text is a count, which a new locator must not rely on.
	counts bool
}

func refused(reason string) verdict {
	return verdict{Verdict: match.Verdict{Reasons: []string{reason}}}
}

func resolve(v match.Verdict, all []candidate) verdict {
	resolved := verdict{Verdict: v, shortlist: pick(all, v.Shortlist)}
	if v.Accept {
		resolved.accepted = &all[v.Best]
	}
	return resolved
}

func pick(all []candidate, indexes []int) (picked []candidate) {
	for _, i := range indexes {
		picked = append(picked, all[i])
	}
	return picked
}

func (v verdict) was() string {
	if v.recorded == nil {
		return ""
	}
	return v.recorded.traits().Describe()
}

func (v verdict) use() use {
	if v.recorded == nil {
		return ""
	}
	return v.recorded.Use
}

func (v verdict) sign() string {
	if v.recorded == nil {
		return ""
	}
	return v.recorded.Sign
}

// judge asks the matcher what the locator means on the page as it is.
func (f *find) judge(ctx context.Context, past memory, found reference) (verdict, error) {
	if state := testedState(f.wire); state != "" {
		v := refused("the locator checks for " + state + ", so finding nothing is its answer")
		if len(past.elements) > 0 {
			v.recorded = &past.elements[0]
		}
		return v, nil
	}
	if len(past.elements) == 0 {
		return f.judgeByClues(ctx, past)
	}
	// A locator may have found different elements at different times. Those that can be healed must lead to one
	// candidate.
	var best verdict
	for i := range past.elements {
		v, err := f.judgeRecorded(ctx, &past.elements[i], found)
		switch {
		case err != nil:
			return v, err
		case v.accepted != nil && best.accepted != nil && v.accepted.Ref != best.accepted.Ref:
			v.shortlist, v.accepted, v.Ambiguous = []candidate{*best.accepted, *v.accepted}, nil, true
			v.Reasons = []string{"the locator has stood for several elements, and more than one is on the page"}
			return v, nil
		case i == 0 || v.accepted != nil:
			best = v
		}
	}
	if len(past.elements) > 1 {
		best.open = nil
	}
	return best, nil
}

func (f *find) code(c candidate) string { return codeOf(f.spot, c.Traits.Describe()+c.Traits.Path) }

// overrule accepts a refused candidate if a person has chosen it, through Config.Accept.
func (f *find) overrule(v verdict) verdict {
	for i, c := range v.shortlist {
		if v.accepted == nil && slices.Contains(f.server.config.Accept, f.code(c)) {
			v.accepted, v.Confidence, v.Reasons = &v.shortlist[i], 1, []string{"you accepted it"}
			f.server.ledger.taken(f.code(c))
		}
	}
	return v
}

func (f *find) candidates(ctx context.Context, like plan.Traits, control bool, found reference) ([]candidate, error) {
	var all []candidate
	if err := f.call(ctx, "candidates", map[string]any{"like": like, "control": control, "found": found}, &all); err != nil {
		return nil, err
	}
	for i := range all {
		all[i].Traits = all[i].Traits.Map(f.hostless).Map(f.server.ledger.hide)
		all[i].Label = f.server.ledger.hide(all[i].Label)
	}
	return all, nil
}

func traitsOf(all []candidate) (traits []plan.Traits) {
	for _, c := range all {
		traits = append(traits, c.Traits)
	}
	return traits
}

func (f *find) judgeRecorded(ctx context.Context, recorded *element, found reference) (verdict, error) {
	all, err := f.candidates(ctx, recorded.traits(), recorded.WithoutText == nil, found)
	if err != nil {
		return verdict{}, err
	}
	recorded, counts := withoutBadge(recorded, all)
	question := func(fingerprint *plan.Fingerprint) match.Question {
		// A search inside one row has chosen its row already.
		scoped := f.context != nil && !slices.ContainsFunc(all, func(c candidate) bool { return c.Traits.Row != all[0].Traits.Row })
		if fingerprint.Reads {
			return match.Question{Target: *fingerprint, Candidates: textless(all, fingerprint.Name != ""), Scoped: scoped}
		}
		return match.Question{Target: *fingerprint, Candidates: traitsOf(all), Scoped: scoped}
	}
	var v verdict
	if recorded.Named != nil {
		v = resolve(match.Heal(question(recorded.Named)), all)
	}
	if recorded.WithoutText == nil && !v.Accept && !v.Ambiguous {
		v.open = pick(all, match.Allowed(question(recorded.Named)))
	}
	if recorded.WithoutText != nil && recorded.Use != acted {
		blind := f.bySlot(ctx, *recorded.WithoutText, all, resolve(match.Heal(question(recorded.WithoutText)), all))
		v = withoutText(v, blind, all, recorded)
	}
	v.recorded, v.counts = recorded, counts
	return v, nil
}

// withoutText chooses between the verdicts reached with and without an element's text, for an element that the suite
// checks and does not act on. The text is an expected value, so it may confirm the choice but never make it. It may
// have changed only if the suite reads it, and so will notice, or if the element is a container.
func withoutText(named, blind verdict, all []candidate, recorded *element) verdict {
	switch {
	case named.Accept && blind.Best >= 0 && !blind.Ambiguous && nested(all[blind.Best].Traits, named.accepted.Traits):
		return named
	case named.Accept:
		named.Accept, named.accepted = false, nil
		named.Reasons = []string{"only its text, which the test may be checking, points to " + all[named.Best].Traits.Describe()}
		return named
	case recorded.Use == read || recorded.Container || recorded.Named == nil:
		return blind
	}
	return named
}

func nested(a, b plan.Traits) bool {
	return a.Path == b.Path || a.Name == b.Name && (strings.HasPrefix(a.Path, b.Path+"/") || strings.HasPrefix(b.Path, a.Path+"/"))
}

// judgeByClues works from the words of the locator and its description. That is weaker than a fingerprint, so it is
// only for locators that have never been seen to work.
func (f *find) judgeByClues(ctx context.Context, past memory) (verdict, error) {
	if past.worked != "" {
		return refused("it has worked " + past.worked + ", and no element is recorded for it here"), nil
	}
	description := f.describe()
	clues := cluesOf(f.wire, description)
	// A search for text is more likely a check than a step, so only controls are healed, unless the Java library
	// asks.
	controls := !f.asked || clues.Tag == "a" || clues.Tag == "button" || clues.Tag == "input"
	like := plan.Traits{Tag: "button", Name: strings.Join(clues.Names, " ")}
	all, err := f.candidates(ctx, like, true, nil)
	if err != nil {
		return verdict{}, err
	}
	all = slices.DeleteFunc(all, func(c candidate) bool { return !c.Control || !c.Usable || !inPlace(f.wire, description, c.Traits) })
	v := resolve(match.ByClues(clues, traitsOf(all)), all)
	if !v.Accept && !v.Ambiguous {
		v.open, v.shortlist = v.shortlist, v.shortlist[:min(len(v.shortlist), 3)]
		if description == "" {
			v.open = nil
		}
		if !controls {
			if v, err = f.judgeText(ctx, description, v); err != nil {
				return v, err
			}
		}
	}
	return v, nil
}

// judgeText finds an element that is not a control by its attributes alone. Its text is for the suite to check.
func (f *find) judgeText(ctx context.Context, description string, otherwise verdict) (verdict, error) {
	all, err := f.candidates(ctx, plan.Traits{Tag: "div"}, false, nil)
	all = slices.DeleteFunc(all, func(c candidate) bool { return c.Control || !inPlace(f.wire, description, c.Traits) })
	if v := match.ByClues(cluesOf(f.wire, description), textless(all, false)); v.Accept {
		return resolve(v, all), err
	}
	return otherwise, err
}

func (f *find) describe() string {
	if f.description == "" && f.server.config.Describe != nil {
		return f.server.config.Describe(f.wire.Using, f.wire.Value)
	}
	return f.description
}

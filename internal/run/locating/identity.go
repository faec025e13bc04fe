package locating

import (
	"cmp"
	"context"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// isPlaced reports whether the step says where the element is.
func isPlaced(target plan.Target) bool {
	target, _ = splitFrame(target)
	return target.Scope != nil || target.Ordinal != 0 || target.Name != "" && (target.Kind == plan.KindRow || target.Kind == plan.KindItem)
}

// wordsOf returns the step's words for an element and its place.
func wordsOf(target plan.Target) string {
	words := strings.Join([]string{target.Phrase, target.Name, target.Selector}, " ")
	if target.Scope != nil {
		words += " " + wordsOf(target.Scope.Target)
	}
	return words
}

// namingOf says which text may identify a recorded element. One that a check reads is never identified by its own text,
// since that is the value under test.
func namingOf(element *plan.Element) inpage.Naming {
	switch {
	case !element.Fingerprint.Reads:
		return inpage.OwnText
	case strings.TrimSpace(element.Fingerprint.Name) != "":
		return inpage.ByLabel
	}
	return inpage.NoText
}

// FindFocused sets n.Fixed to the field that has the focus. On replay, that must be the recorded field.
func (f *Finder) FindFocused(ctx context.Context, n *Need) error {
	n.Fixed = nil
	err := page.AskAll(ctx, f.page(), "focusedField", nil, func(v page.View, m *inpage.Match) {
		if m != nil {
			n.Fixed = &Element{Match: *m, Frame: v.Frame, Described: true}
		}
	})
	if err != nil || n.Fixed == nil {
		return cmp.Or(err, fault.NotYet(plan.CauseGone, "no field has the focus"))
	}
	recorded := *n.Slot
	if f.Recording || recorded == nil {
		return nil
	}
	// The step names no field, so the row that is being edited may differ from run to run.
	fingerprint, traits := recorded.Fingerprint.Map(f.Vars.Expand), n.Fixed.Traits.Map(f.Vars.HidePasswords)
	fingerprint.Row, fingerprint.LookAlikes = traits.Row, nil
	var same bool
	if err := f.page().CallMain(ctx, "same", page.Args{"was": fingerprint, "now": traits}, &same); same || err != nil {
		return err
	}
	verdict := match.Heal(match.Question{Target: recorded.Fingerprint.Map(f.Vars.Expand), Candidates: []plan.Traits{traits}, Described: []int{0}})
	if unsettled := f.Wait.Settled(ctx); unsettled != nil || f.Frozen || !verdict.Accept {
		return fault.NotYet(plan.CauseGone, "the focus is on the %s, not on %s", traits.Describe(), f.Name(n))
	}
	n.Fixed.Verdict = &verdict
	return nil
}

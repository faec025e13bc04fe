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

// isRecorded confirms that a live element is the recorded one.
func (f *Finder) isRecorded(n *Need, element *plan.Element, m *Element) bool {
	recorded, traits := element.Fingerprint.Map(f.Vars.Expand), m.Traits.Map(f.Vars.HidePasswords)
	if isPlaced(n.Target) && !m.LooseScope {
		// The page script has checked the place that the step names, whatever stands there today.
		recorded.Row, recorded.Section, recorded.LookAlikes = traits.Row, traits.Section, nil
	}
	if isCounted(n.Target) && n.Target.Name == "" || byPosition(n.Target) {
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

// FindFocused fixes the need on the field that has the focus, which on replay must be the recorded one.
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
	if match.Same(fingerprint, traits) {
		return nil
	}
	verdict := match.Heal(match.Question{Target: recorded.Fingerprint.Map(f.Vars.Expand), Candidates: []plan.Traits{traits}, Described: []int{0}})
	if unsettled := f.Wait.Settled(ctx); unsettled != nil || f.Frozen || !verdict.Accept {
		return fault.NotYet(plan.CauseGone, "the focus is on the %s, not on %s", traits.Describe(), f.Name(n))
	}
	n.Fixed.Verdict = &verdict
	return nil
}

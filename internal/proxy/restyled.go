package proxy

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/source"
)

// slack is by how many pixels a box may differ and be the same.
const slack = 3

// renamedClass returns the old and new names of an element's class, if exactly one was renamed. The style sheets
// show that: a renamed class no longer has a rule, while a state that the element has merely left still has one.
func (f *find) renamedClass(ctx context.Context, was, now plan.Traits) (lost, gained string) {
	old, fresh := without(was.Classes, now.Classes), without(now.Classes, was.Classes)
	var styled []string
	if len(old) != 1 || len(fresh) != 1 || f.call(ctx, "styled", slices.Concat(old, fresh), &styled) != nil || !slices.Equal(styled, fresh) {
		return "", ""
	}
	return old[0], fresh[0]
}

// restyled updates the words that a new locator must keep, for a class that was renamed. If .msg-success has become
// .toast, the locator must have "toast" in place of "success".
func (f *find) restyled(ctx context.Context, keep []string, v verdict) []string {
	if len(keep) == 0 || v.recorded == nil {
		return keep
	}
	states := func(class string) []string { return conditions(Locator{source.ByCSS, "." + class}, false) }
	lost, gained := f.renamedClass(ctx, v.recorded.traits(), v.accepted.Traits)
	rest := without(keep, states(lost))
	// A class with no rule of its own, as in .msg.red, is a variant. It may stand for another state.
	var alone bool
	if gained == "" || len(states(gained)) > 0 || len(rest) == len(keep) || f.call(ctx, "styledAlone", gained, &alone) != nil || !alone {
		return keep
	}
	return append(rest, gained)
}

// bySlot identifies a text element by where it is drawn, when the matcher has refused. Exactly one element must be
// at the recorded position, or have the same height and parent, and have the recorded classes or their new names.
func (f *find) bySlot(ctx context.Context, was plan.Fingerprint, all []candidate, otherwise verdict) verdict {
	if otherwise.Accept || otherwise.Ambiguous || len(was.Classes) == 0 || was.Row != "" {
		return otherwise
	}
	var fitting []int
	for i, c := range all {
		known := func(other plan.Traits) bool {
			return len(other.Classes) > 0 && slices.Equal(other.Classes, c.Traits.Classes)
		}
		wrapped := func(other candidate) bool {
			return other.Traits.Name == c.Traits.Name && strings.HasPrefix(other.Traits.Path, c.Traits.Path+"/")
		}
		if c.Control || !inSlot(was.Traits, c.Traits) || slices.ContainsFunc(was.LookAlikes, known) || slices.ContainsFunc(all, wrapped) {
			continue
		}
		if _, gained := f.renamedClass(ctx, was.Traits, c.Traits); gained != "" || len(without(was.Classes, c.Traits.Classes)) == 0 {
			fitting = append(fitting, i)
		}
	}
	if len(fitting) != 1 {
		return otherwise
	}
	reasons := []string{"it is drawn in the same place, with the same classes or their new names"}
	return resolve(match.Verdict{Best: fitting[0], Accept: true, Confidence: unscored, Reasons: reasons, Shortlist: fitting}, all)
}

func inSlot(was, now plan.Traits) bool {
	same := func(i int) bool { return max(was.Box[i]-now.Box[i], now.Box[i]-was.Box[i]) <= slack }
	return was.Dialog == now.Dialog && (same(0) && same(1) || same(3) && path.Dir(was.Path) == path.Dir(now.Path))
}

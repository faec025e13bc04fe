package match

import (
	"cmp"
	"slices"

	"github.com/darn/darn/internal/plan"
)

const (
	maxLookAlikes = 6
	// maxTwins leaves room for neighbours when a table is full of twins.
	maxTwins = 4
)

// LookAlikes picks the few elements most easily mistaken for the target: those of
// the same or a similar name or destination, and the neighbours that would slide
// into its place. They are cut down to the traits that matching needs. For an
// element that a check reads, pass the target without its own text.
func LookAlikes(target plan.Traits, others []plan.Traits) []plan.Traits {
	type alike struct {
		profile
		risk float64
		twin bool
	}
	t := profileOf(&target, false)
	classes := t.classes()
	var ranked []alike
	for i := range others {
		o := profileOf(&others[i], false)
		itself := agree(t.Path, o.Path) && t.Box == o.Box && t.Tag == o.Tag
		if itself || t.nests(&o) || !t.family.becomes(o.family) {
			continue
		}
		a := alike{profile: o, twin: t.name.plain == o.name.plain || !t.named() && t.family <= contentFamily}
		a.risk = truth(t.family == o.family) + 2*closeness(t.Box, o.Box, 200) + pathLikeness(t.Path, o.Path) +
			classes.overlap(o.classes()) + 3*truth(t.sharesMark(&o)) + truth(agree(t.Row, o.Row))/2
		if t.named() && o.named() {
			// An opposed name is refused even if it was not recorded, so it earns no bonus here.
			w := compareNames(t.name, o.name)
			a.risk += 3*w.overlap + 3*truth(w.relation >= extended) + 2*truth(a.twin)
		} else if a.twin {
			a.risk += 2 + 2*truth(agree(t.Icon, o.Icon))
		}
		ranked = append(ranked, a)
	}
	slices.SortStableFunc(ranked, func(a, b alike) int { return cmp.Compare(b.risk, a.risk) })

	// Past maxTwins, a twin is kept only if it is the first with its landmark, dialog and role.
	type area struct{ landmark, dialog, role string }
	seen, twins := map[area]bool{}, 0
	var kept []plan.Traits
	for _, a := range ranked {
		if where := (area{a.Landmark, a.Dialog, a.Role}); a.twin {
			if twins >= maxTwins && seen[where] {
				continue
			}
			seen[where], twins = true, twins+1
		}
		if kept = append(kept, trimmed(*a.Traits, a.twin)); len(kept) == maxLookAlikes {
			break
		}
	}
	return kept
}

// trimmed keeps an element's name and marks, and for a twin its surroundings too.
func trimmed(t plan.Traits, twin bool) plan.Traits {
	kept := plan.Traits{
		Tag: t.Tag, Role: t.Role, Name: cmp.Or(t.Name, t.Alt, t.Title), Type: t.Type, Value: t.Value,
		ID: stable(t.ID), Field: stable(t.Field), TestID: stable(t.TestID), Href: t.Href, Icon: t.Icon,
	}
	if twin {
		kept.Classes, kept.Box, kept.Near = t.Classes, t.Box, t.Near
		kept.Row, kept.Section, kept.Landmark, kept.Dialog, kept.Form = t.Row, t.Section, t.Landmark, t.Dialog, t.Form
	}
	return kept
}

// lean says which of two recorded elements a live one resembles more.
type lean int8

const (
	towardsOther lean = iota - 1
	towardsNeither
	towardsTarget
)

func leanOf(lead, margin float64) lean {
	switch {
	case lead >= margin:
		return towardsTarget
	case lead <= -margin:
		return towardsOther
	}
	return towardsNeither
}

// favour is 1 if the live element's trait equals only the target's, -1 if it equals only the other's, and otherwise
// 0.
func favour(target, other, live string) float64 { return truth(live == target) - truth(live == other) }

// favourPresent is favour for a trait whose absence says nothing.
func favourPresent(target, other, live string) float64 {
	return truth(live != "") * favour(target, other, live)
}

// markLead is positive if c's marks are those of the target, and negative if they are those of other. Marks with a
// digit are left out, since the next element takes over "item-2" when that one is deleted.
func (r *recorded) markLead(other, c *profile) float64 {
	return 4*favourPresent(stable(r.ID), stable(other.ID), c.ID) +
		4*favourPresent(stable(r.TestID), stable(other.TestID), c.TestID) +
		4*favourPresent(stable(r.Field), stable(other.Field), c.Field) +
		4*favourPresent(stable(r.Value), stable(other.Value), c.Value) +
		4*favourPresent(r.Icon, other.Icon, c.Icon) +
		3*favourPresent(r.page+r.query, other.page+other.query, c.page+c.query)
}

// leaning says whether a live element is more like the target or one of its twins. It ignores position, which a twin
// takes over when the target is deleted.
func (r *recorded) leaning(twin, c *profile) lean {
	// The row and the dialog outweigh any mark, since a mark may belong to a position.
	place := favourPresent(r.Row, twin.Row, c.Row) + favourPresent(r.Dialog, twin.Dialog, c.Dialog)
	place += truth(c.inDialog() == r.inDialog()) - truth(c.inDialog() == twin.inDialog())
	around := favourPresent(r.Section, twin.Section, c.Section) + favourPresent(r.Landmark, twin.Landmark, c.Landmark)
	// Elements with no name count as twins even when they are of different kinds. The tag then tells them apart.
	otherKind := !r.named() && c.Tag == r.Tag && c.Tag != twin.Tag && c.Role != twin.Role
	if place < 0 || place == 0 && around < 0 && !r.hasOwnMark(c) && !otherKind {
		return towardsOther
	}
	classes := c.classes()
	lead := 8*place + 3*around + r.markLead(twin, c) + 2*favourPresent(stable(r.Form), stable(twin.Form), c.Form) +
		3*favour(r.Role, twin.Role, c.Role) + favour(r.Tag, twin.Tag, c.Tag) + favourPresent(r.Type, twin.Type, c.Type) +
		2*(r.classes().overlap(classes)-twin.classes().overlap(classes))
	if !r.named() && !r.hideName && c.Icon+c.Name != "" && r.Icon != twin.Icon {
		says := func(p *profile) float64 { return truth(compareNames(p.icon(), c.label()).relation >= equivalent) }
		lead += 4 * (says(&r.profile) - says(twin))
	}
	if l := leanOf(lead, 1); l != towardsNeither {
		return l
	}
	// When the target is deleted, the next twin gets half of its nearby text. So that text points to the target only
	// if nearly all of it matches.
	near := bagOf(c.Near)
	own := bagOf(r.Near).overlap(near)
	if l := leanOf(own-bagOf(twin.Near).overlap(near), 0.15); l == towardsOther || own >= 0.9 {
		return l
	}
	return towardsNeither
}

// neighbourLike returns a recorded neighbour that c resembles more than it does the target, or nil.
func (r *recorded) neighbourLike(c *profile, w wording) *profile {
	if w.relation == identical && r.named() && c.named() {
		return nil
	}
	for i := range r.neighbours {
		other := &r.neighbours[i]
		theirs := wording{relation: unrelated}
		if other.named() && c.named() {
			theirs = compareNames(other.name, c.name)
		}
		marks := r.markLead(other, c)
		switch {
		case theirs.relation >= equivalent && theirs.relation > w.relation:
			return other
		case marks < 0 && (w.relation < equivalent || theirs.relation >= w.relation):
			return other
		case marks == 0 && theirs.relation >= extended && theirs.relation >= w.relation && theirs.overlap >= w.overlap:
			return other
		}
	}
	return nil
}

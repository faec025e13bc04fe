package match

import (
	"cmp"
	"regexp"
)

// objectionTo says why a candidate cannot be the recorded element, or returns "".
// No score outweighs an objection.
func (in *inquiry) objectionTo(c *candidate) string {
	p, relation := &c.profile, c.wording.relation
	sole := c.described && in.described == 1
	// A checkbox may become a toggle button, but only if the step's words name that button and nothing else.
	clicked := func(f family) bool { return f != contentFamily && f != typeFamily }
	vouched := sole && relation >= equivalent && clicked(in.family) && clicked(c.family)
	if !in.family.becomes(c.family) && !in.reads && !vouched {
		return "is another kind of control"
	}
	if (in.Type == "password") != (c.Type == "password") && relation < equivalent {
		return "is another kind of field"
	}
	// A step such as "the search box" does not give a field's name, so the name may have changed to anything. The
	// same goes for an element that a check reads, but not for a button.
	anyName := sole && (in.reads || c.family == typeFamily || c.family == pickFamily)
	if relation == opposed && !anyName || relation == renumbered && (!sole || in.losesSpokenNumber(p)) {
		return "does not mean the same as " + in.title()
	}
	if fault := in.labelFault(p); fault != "" {
		return fault
	}
	// On a translated page the texts of the row and the dialog have changed too, so the element's marks decide.
	carriedOver := in.translated && in.hasOwnMark(p)
	if !carriedOver && in.otherQuestion(p) {
		return "answers " + quoted(cmp.Or(c.Asks, c.Dialog)) + ", and not " + quoted(cmp.Or(in.Asks, in.Dialog))
	}
	if elsewhere := in.placeObjection(p, sole, carriedOver); elsewhere != "" {
		return elsewhere
	}
	if in.neighbourLike(p, c.wording) != nil {
		return wasThere
	}
	return in.twinObjection(c)
}

// leakedCode matches what a page shows when a label's value or translation is missing: "undefined", a template such
// as {{name}}, or a key such as cart.checkout.label.
var leakedCode = regexp.MustCompile(`\b(undefined|null|NaN)\b|\[object |(?i:translation missing|missing translation)|\{\{|\{\w*\}|%[sd]\b|\x{FFFD}` +
	`|^\W*([A-Za-z][\w-]+([._:][A-Za-z][\w-]+)+|[a-z]{2,}([A-Z][a-z]+)+)\W*$`)

// labelFault says what is wrong with the element's label, if nothing was with the recorded one's.
func (in *inquiry) labelFault(p *profile) string {
	switch {
	case in.named() && !p.named() && p.Blank:
		return "has lost its label " + in.title()
	case p.named() && leakedCode.MatchString(p.Name) && !leakedCode.MatchString(in.Name) && p.name.plain != in.name.plain:
		return "has a broken label"
	}
	return ""
}

// placeObjection objects to an element in another row, dialog or section than the recorded one, unless the step
// names its own scope. sole is true if the step's words name this element alone, and carriedOver if it has kept its
// marks on a translated page.
func (in *inquiry) placeObjection(p *profile, sole, carriedOver bool) string {
	switch {
	case in.scoped:
	case in.otherRow(p) && !carriedOver:
		return "is not in the row " + quoted(in.Row)
	case in.Row != "" && p.Row == "" && !outerLandmarks[in.Landmark] && outerLandmarks[p.Landmark]:
		// The header may well repeat a name from the content, such as that of the user.
		return "is in the " + p.Landmark + ", and not in the row " + quoted(in.Row)
	case in.otherDialog(p, sole) && !carriedOver:
		if in.Dialog == "" {
			return "is not where the element was: one of them is in a dialog"
		}
		return "is not in the dialog " + quoted(in.Dialog)
	case !sole && clash(in.Landmark, p.Landmark) && (in.Landmark == "footer" || p.Landmark == "footer") && in.page != "" && distance(in.Box, p.Box) > Nearby:
		// A footer repeats the links of a page. The copy may not be among the recorded look-alikes.
		return "is a link in another part of the page"
	case in.otherSection(p):
		return "is not under " + quoted(in.Section)
	}
	return ""
}

// outerLandmarks are the landmarks around a page's content.
var outerLandmarks = setOf("header footer nav sidebar")

const wasThere = "was on the page beside the recorded element, so it is not that element"

// twinObjection objects to a candidate that is one of the recorded twins, or cannot be told from one.
func (in *inquiry) twinObjection(c *candidate) string {
	for i := range in.twins {
		twin := &in.twins[i]
		if in.scoped {
			// The step's scope has already chosen among twins that have a name or are in other places. That leaves
			// nameless ones in the same place, such as two icons in one row.
			samePlace := twin.Row == in.Row && twin.Section == in.Section && twin.Landmark == in.Landmark && twin.Dialog == in.Dialog
			if samePlace && !in.named() && in.markLead(twin, &c.profile) < 0 {
				return wasThere
			}
			continue
		}
		switch in.leaning(twin, &c.profile) {
		case towardsOther:
			return wasThere
		case towardsNeither:
			if clash(in.Row, twin.Row) && c.Row != "" {
				continue // otherRow has found this to be the target's row.
			}
			if in.reads && c.described && in.described == 1 {
				continue // After a rewrite that left nothing of either, the step's words decide what it reads.
			}
			// Position may decide only if every twin is still there. If one has gone, the next has moved into its
			// place.
			if distance(in.Box, c.Box) >= distance(twin.Box, c.Box) || in.countSameName(c) <= len(in.twins) || len(in.twins) >= maxTwins {
				return "cannot be told from a twin that was beside the recorded element"
			}
		}
	}
	return ""
}

// countSameName counts the controls that have c's name, c included. It stops once there are more than the recorded
// twins.
func (in *inquiry) countSameName(c *candidate) int {
	found := []*candidate{c}
next:
	for i := range in.candidates {
		other := &in.candidates[i]
		if other.name.plain != c.name.plain || !in.family.becomes(other.family) || !c.named() && (other.Tag != c.Tag || other.Icon != c.Icon) {
			continue
		}
		for _, known := range found {
			if known == other || known.nests(&other.profile) {
				continue next
			}
		}
		if found = append(found, other); len(found) > len(in.twins) {
			break
		}
	}
	return len(found)
}

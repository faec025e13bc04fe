package match

import (
	"cmp"
	"slices"
	"strings"
)

// identity returns the evidence that the candidate is the recorded element, as a phrase for people, or "" if there
// is none. The same position, class and id are never enough for an element with an unrelated name.
func (in *inquiry) identity(c *candidate) string {
	p, relation := &c.profile, c.wording.relation
	switch {
	case in.named() && c.named() && relation == identical:
		return in.sameNameReason(c)
	case c.described && in.described == 1:
		return "the only element that the step describes"
	case !in.named() || !c.named():
		return in.namelessIdentity(c)
	case relation == equivalent, relation >= extended && in.fitsRewording(c):
		return quoted(c.Name) + " is a rewording of " + quoted(in.Name)
	case relation <= renumbered:
		return ""
	case in.translated && relation != contrasting && (relation == unrelated || !c.name.english() || c.name.foreign()) && in.hasOwnMark(p) && in.family == c.family:
		return "the page is translated and the element keeps its attributes"
	case in.family.takesValue() && in.sameField(p) && in.hasOwnMark(p) && in.family == c.family && (relation == unrelated || in.name.searches() && c.name.searches()):
		return "the form sends it under the same name"
	case in.sameDestination(p) && in.hasOwnMark(p) && (!in.name.commands() || !c.name.commands()):
		return "leads to the same address"
	}
	return ""
}

// sameNameReason says how two names that count as the same differ, since a heal shows both.
func (in *inquiry) sameNameReason(c *candidate) string {
	switch {
	case c.Name == in.Name:
		return "same name"
	case c.name.plain == in.name.plain:
		return "its name differs only in spacing, letter case or punctuation"
	}
	return "its name differs only in a count"
}

// fitsRewording reports whether a name that is akin to the old one, or has more or fewer words, has enough other
// evidence to count as a rewording.
func (in *inquiry) fitsRewording(c *candidate) bool {
	p := &c.profile
	if c.wording.relation == akin {
		// A near synonym needs a shared mark, position, form or address. Neutral extra words, as in "Save changes",
		// need none.
		return in.sharesMark(p) || in.sameSlot(p) || agree(in.Form, c.Form) || agree(in.page, c.page) ||
			len(in.name.terms) != len(c.name.terms) && in.family == c.family && !in.name.hasClass(graveAction)
	}
	switch {
	case in.contextExplains(c):
		return true
	case len(c.wording.lost) == 0 && in.name.hasClass(graveAction):
		// A button that pays may come to show the price.
		priced := !slices.ContainsFunc(c.wording.gained, func(t term) bool { return t.class != numberWord && !strings.ContainsFunc(t.concept, isCurrency) })
		return priced && strings.ContainsFunc(c.Name, isCurrency) && in.sharesMark(p)
	case in.name.commands() || in.reads:
		return false
	case listsTopics(in.Name, c.Name) && !in.family.takesValue() && (in.sharesMark(p) || in.sameSlot(p)):
		return true
	case in.page != "":
		// A link whose name is no action is identified by its address.
		return (agree(in.page, c.page) || moved(in.page, c.page)) && !clash(in.query, c.query)
	}
	// "Username or email" still takes a username.
	return len(c.wording.lost) == 0 && slices.Contains(c.name.words, "or") && (in.sharesMark(p) || in.sameSlot(p))
}

// contextExplains reports whether the surroundings account for a change of name: the words that it gained were
// around the element before, and those that it lost are around it now. "Save" under the heading Profile may become
// "Save profile".
func (in *inquiry) contextExplains(c *candidate) bool {
	shown := func(p *profile) string {
		return strings.Join([]string{p.Section, p.Topic, p.Dialog, p.Asks, p.Row, p.Title, p.Placeholder}, " ")
	}
	before := readPhrase(shown(&in.profile) + " " + SpellOut(strings.Join([]string{in.Form, in.ID, in.TestID, in.Field}, " ")))
	// Nearby text counts only for a button, and without the words of neighbouring controls. Beside a field or a
	// value it is often the label of the next one.
	if in.family == pressFamily && !in.name.hasClass(graveAction) {
		for _, t := range readPhrase(in.Near).terms {
			if !slices.ContainsFunc(in.neighbours, func(other profile) bool { return other.name.has(t) }) {
				before.terms = append(before.terms, t)
			}
		}
	}
	return len(termsNotIn(phrase{terms: c.wording.gained}, before)) == 0 &&
		len(termsNotIn(phrase{terms: c.wording.lost}, readPhrase(shown(&c.profile)))) == 0
}

// listsTopics reports whether a name is a list, as "Returns & orders" is.
func listsTopics(names ...string) bool {
	text := strings.ToLower(strings.Join(names, " "))
	return strings.Contains(text, "&") || strings.Contains(text, " and ")
}

// namelessIdentity is identity for when the recorded element, the candidate or both have no name.
func (in *inquiry) namelessIdentity(c *candidate) string {
	p, f := &c.profile, &c.features
	switch {
	case c.wording.relation >= akin:
		return "its icon says the same"
	case in.sharesMark(p) && !clash(in.Icon, c.Icon) || in.reads && in.sharesMark(p):
		return "same lasting attributes"
	case in.named() || c.named() || in.family != c.family && !in.reads || in.Icon != c.Icon && !in.reads:
		return ""
	case agree(in.Row, c.Row) && in.Tag == c.Tag && (in.family.takesValue() || f[ClassOverlap] > 0.5 || len(in.Classes)+len(c.Classes) == 0):
		return "same kind of element in the same row"
	case agree(in.page, c.page) && f[HrefOverlap] > 0.6:
		return "leads to the same page"
	case clash(in.page, c.page):
		return ""
	case f[NearOverlap] >= 0.9 && in.Tag == c.Tag:
		return "same kind of element among the same words"
	case f[ClassOverlap] == 1 && in.Tag == c.Tag && (in.sameSlot(p) || agree(in.ID, c.ID)):
		return "same classes in the same place"
	}
	return ""
}

// agreements lists, for people, the lesser traits that the candidate has kept.
func (in *inquiry) agreements(c *candidate) []string {
	var kept []string
	for _, trait := range []struct {
		same bool
		text string
	}{
		{agree(in.Role, c.Role), "role"},
		{agree(in.ID, c.ID), "id"},
		{agree(in.TestID, c.TestID), "test id"},
		{agree(in.Field, c.Field), "name attribute"},
		{in.sameDestination(&c.profile), "link target"},
		{agree(in.Row, c.Row), "row"},
		{agree(in.Dialog, c.Dialog), "dialog"},
		{agree(in.Section, c.Section), "section"},
		{distance(in.Box, c.Box) < 40, "position"},
	} {
		if trait.same {
			kept = append(kept, "same "+trait.text)
		}
	}
	return kept
}

func quoted(name string) string { return `"` + name + `"` }

func (p *profile) title() string { return quoted(cmp.Or(p.Name, p.Alt, p.Title, p.Icon)) }

// pageTranslated reports whether the page has changed language: most of the names recorded around the target are
// gone, and the page is not in English both then and now. One control with a strange new name among unchanged ones
// is not a translation.
func (in *inquiry) pageTranslated() bool {
	if !in.named() {
		return false
	}
	// An unknown word in ASCII letters may be English that the lexicon lacks. So there must be a sign of another
	// language: a foreign word or letter, or attributes that still spell the element's old name.
	spelt := readPhrase(strings.Join([]string{in.ID, in.TestID, in.Field}, " "))
	foreign := slices.ContainsFunc(in.name.terms, spelt.has) || in.name.foreign()
	named, english := 0, 0
	for i := range in.candidates {
		if c := &in.candidates[i]; c.named() {
			named++
			english += int(truth(c.name.english()))
			foreign = foreign || c.name.foreign()
		}
	}
	wasEnglish := in.name.english()
	witnesses, survivors := 0, 0
	witness := func(survives func(c *candidate) bool) {
		witnesses++
		for i := range in.candidates {
			if survives(&in.candidates[i]) {
				survivors++
				return
			}
		}
	}
	for _, other := range in.neighbours {
		if other.named() {
			wasEnglish = wasEnglish || other.name.english()
			witness(func(c *candidate) bool { return c.name.plain == other.name.plain })
		}
	}
	if in.Section != "" {
		witness(func(c *candidate) bool { return c.Section == in.Section })
	}
	isEnglish := 4*english > named
	return foreign && witnesses > 0 && 3*survivors <= witnesses && (!wasEnglish || !isEnglish)
}

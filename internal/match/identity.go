package match

import (
	"cmp"
	"slices"
	"strings"
)

// identity says what shows that the candidate is the recorded element, or returns
// "" if nothing does. Place, class and id never suffice for a name that is unrelated.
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
	case in.translated && relation != contrasting && (relation == unrelated || !c.name.english() || c.name.foreign()) && in.marked(p) && in.family == c.family:
		return "the page is translated and the element keeps its attributes"
	case in.family.takesValue() && in.sameField(p) && in.marked(p) && in.family == c.family && (relation == unrelated || in.name.searches() && c.name.searches()):
		return "the form sends it under the same name"
	case in.sameDestination(p) && in.marked(p) && (!in.name.commands() || !c.name.commands()):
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

// fitsRewording reports whether enough bears out a name that is close to the old one.
func (in *inquiry) fitsRewording(c *candidate) bool {
	p := &c.profile
	if c.wording.relation == akin {
		// "Save changes" says no more than "Save", wherever it stands.
		return in.anchored(p) || in.sameSlot(p) || agree(in.Form, c.Form) || agree(in.page, c.page) ||
			len(in.name.terms) != len(c.name.terms) && in.family == c.family && !in.name.hasClass(graveAction)
	}
	switch {
	case in.stoodAround(c):
		return true
	case len(c.wording.lost) == 0 && in.name.hasClass(graveAction):
		// A button that pays may come to show the price.
		priced := !slices.ContainsFunc(c.wording.gained, func(t term) bool { return t.class != numberWord && !strings.ContainsFunc(t.concept, isCurrency) })
		return priced && strings.ContainsFunc(c.Name, isCurrency) && in.anchored(p)
	case in.name.commands() || in.reads:
		return false
	case listsTopics(in.Name, c.Name) && !in.family.takesValue() && (in.anchored(p) || in.sameSlot(p)):
		return true
	case in.page != "":
		// A link that only leads somewhere is known by where it leads.
		return (agree(in.page, c.page) || moved(in.page, c.page)) && !clash(in.query, c.query)
	}
	// "Username or email" still takes a username.
	return len(c.wording.lost) == 0 && slices.Contains(c.name.words, "or") && (in.anchored(p) || in.sameSlot(p))
}

// stoodAround reports whether the words that a name gained were around the element before, and those that
// it lost are around it still. "Save" under the heading Profile was always "Save profile".
func (in *inquiry) stoodAround(c *candidate) bool {
	shown := func(p *profile) string {
		return strings.Join([]string{p.Section, p.Topic, p.Dialog, p.Asks, p.Row, p.Title, p.Placeholder}, " ")
	}
	before := readPhrase(shown(&in.profile) + " " + SpellOut(strings.Join([]string{in.Form, in.ID, in.TestID, in.Field}, " ")))
	// The text beside a field or a value is often the next label, and that beside a button the next button.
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

func (in *inquiry) namelessIdentity(c *candidate) string {
	p, f := &c.profile, &c.features
	switch {
	case c.wording.relation >= akin:
		return "its icon says the same"
	case in.anchored(p) && !clash(in.Icon, c.Icon) || in.reads && in.anchored(p):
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

// pageTranslated reports whether the page has changed its language: the words
// recorded around the target are gone, and English has come or gone with them.
// One control with a strange new name among unchanged ones is no translation.
func (in *inquiry) pageTranslated() bool {
	if !in.named() {
		return false
	}
	// Unknown words in plain letters may be English too, unless the element's
	// own attributes still spell its old name.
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

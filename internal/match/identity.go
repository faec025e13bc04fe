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
		return "same name"
	case c.described && in.described == 1:
		return "the only element that the step describes"
	case !in.named() || !c.named():
		return in.namelessIdentity(c)
	case relation == equivalent, relation >= extended && in.fitsRewording(c):
		return quoted(c.Name) + " is a rewording of " + quoted(in.Name)
	case relation <= renumbered:
		return ""
	case in.translated && relation != contrasting && in.marked(p) && in.family == c.family:
		return "the page is translated and the element keeps its attributes"
	case in.family.takesValue() && in.sameField(p) && in.marked(p) && relation != contrasting && in.family == c.family:
		return "the form sends it under the same name"
	case in.sameDestination(p) && in.marked(p) && (!in.name.commands() || !c.name.commands()):
		return "leads to the same address"
	}
	return ""
}

// fitsRewording reports whether enough bears out a name that is close to the old one.
func (in *inquiry) fitsRewording(c *candidate) bool {
	p := &c.profile
	if c.wording.relation == akin {
		// "Save changes" says no more than "Save", wherever it stands.
		return in.anchored(p) || in.sameSlot(p) || agree(in.Form, c.Form) || agree(in.page, c.page) ||
			len(in.name.terms) != len(c.name.terms) && in.family == c.family && !in.name.hasClass(graveAction)
	}
	// "Save" under the heading Profile was always "Save profile".
	context := readPhrase(strings.Join([]string{in.Section, in.Dialog, in.Row, in.Form, in.ID, in.TestID, in.Field, in.Title}, " "))
	if !slices.ContainsFunc(c.wording.extra, func(t term) bool { return !context.has(t) }) {
		return true
	}
	// A grave action may gain its price or say where it acts, but not on what.
	saysWhere := len(c.name.words) > 1 && c.name.words[1] == "from"
	if in.name.hasClass(graveAction) && !saysWhere && !anyOfClass(c.wording.extra, numberWord) {
		return false
	}
	if in.anchored(p) || (agree(in.page, c.page) || moved(in.page, c.page)) && !clash(in.query, c.query) {
		return true
	}
	// A bare verb may gain its object, or lose it.
	if min(len(in.name.terms), len(c.name.terms)) == 1 && len(c.wording.extra) == 1 && in.name.commands() && !in.name.hasClass(graveAction) {
		return in.sameSlot(p) && !clash(in.page, c.page)
	}
	// A label may grow, and a list of topics; "Blue mug XL" is another product.
	grows := in.family == typeFamily || in.family == pickFamily || listsTopics(in.Name) || listsTopics(c.Name)
	return grows && in.sameSlot(p) && !in.name.commands() && !in.reads && c.wording.overlap >= 0.7
}

func listsTopics(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "&") || strings.Contains(name, " and ") || strings.Contains(name, " or ")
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

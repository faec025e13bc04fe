package match

import (
	"cmp"
	"slices"
	"strings"
)

// candidate is an element of today's page, with what is known for and against it.
type candidate struct {
	profile
	index     int
	wording   wording
	features  Vector
	score     float64
	described bool
	// objection says why the element cannot be the target. It is then no rival either.
	objection string
}

// inquiry is the work on one question.
type inquiry struct {
	*recorded
	scoped     bool
	candidates []candidate
	// described is how many candidates the step's words name.
	described  int
	translated bool
}

func inquire(q *Question) *inquiry {
	in := &inquiry{recorded: recordedOf(&q.Target), scoped: q.Scoped, candidates: make([]candidate, len(q.Candidates))}
	marks, href, classes, near := markWords(&in.profile), bagOf(in.page, in.query), in.classes(), bagOf(in.Near)
	for i := range q.Candidates {
		c := &in.candidates[i]
		c.profile, c.index = profileOf(&q.Candidates[i], in.blind), i
		c.wording = in.wordingOf(&c.profile)
		f := &c.features
		f[SameName] = nameCredit[c.wording.relation]
		f[NameOverlap] = c.wording.overlap
		f[OtherName] = truth(in.named() && c.named() && c.wording.relation <= unrelated)
		f[SameID] = max(idCredit(in.ID, c.ID), idCredit(in.TestID, c.TestID))
		f[SameField] = truth(in.sameField(&c.profile))
		f[SameKind] = (truth(in.family == c.family) + truth(in.Tag == c.Tag)) / 2
		f[PathOverlap] = max(pathLikeness(in.Path, c.Path), pathLikeness(in.IDPath, c.IDPath))
		f[SameSpot] = closeness(in.Box, c.Box, 100)
		f[SameArea] = closeness(in.Box, c.Box, 800)
		f[SameSize] = sizeLikeness(in.Box, c.Box)
		f[SameLandmark] = truth(agree(in.Landmark, c.Landmark)) - truth(clash(in.Landmark, c.Landmark))
		if len(marks) > 0 {
			f[MarkOverlap] = marks.overlap(markWords(&c.profile))
		}
		if agree(in.page, c.page) {
			f[SameHref] = (1 + truth(in.query == c.query)) / 2
		}
		if len(href) > 0 {
			f[HrefOverlap] = href.overlap(bagOf(c.page, c.query))
		}
		if len(classes) > 0 {
			f[ClassOverlap] = classes.overlap(c.classes())
		}
		if len(near) > 0 {
			f[NearOverlap] = near.overlap(bagOf(c.Near))
		}
	}
	for _, i := range q.Described {
		if 0 <= i && i < len(in.candidates) && !in.candidates[i].described {
			in.candidates[i].described = true
			in.described++
		}
	}
	in.translated = in.pageTranslated()
	return in
}

var nameCredit = [identical + 1]float64{akin: 0.4, equivalent: 0.8, identical: 1}

// idCredit gives a numbered id half the credit, as it may only count places.
func idCredit(was, is string) float64 { return truth(agree(was, is)) / (1 + truth(hasDigit(was))) }

func markWords(p *profile) bag {
	return bagOf(p.ID, p.TestID, p.Field, p.Placeholder, p.Title, p.Alt, p.Icon)
}

// Evidence returns each candidate's features, for fitting weights.
func Evidence(q Question) []Vector {
	var vectors []Vector
	for _, c := range inquire(&q).candidates {
		vectors = append(vectors, c.features)
	}
	return vectors
}

// pageTranslated reports whether the page has changed its language: the words
// recorded around the target are gone, and English has come or gone with them.
// One control with a strange new name among unchanged ones is no translation.
func (in *inquiry) pageTranslated() bool {
	if !in.named() {
		return false
	}
	named, english := 0, 0
	for i := range in.candidates {
		if c := &in.candidates[i]; c.named() {
			named++
			english += int(truth(c.name.english()))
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
	return witnesses > 0 && 3*survivors <= witnesses && !(wasEnglish && isEnglish)
}

// bonus is the log odds from what the fitted features do not cover.
func (in *inquiry) bonus(c *candidate) float64 {
	bonus := sectionBonus * (truth(agree(in.Section, c.Section)) + truth(agree(in.Dialog, c.Dialog)) + truth(agree(in.Form, c.Form)))
	if agree(in.Row, c.Row) && !in.scoped {
		bonus += rowBonus
	}
	if c.described {
		bonus += describedBonus
	}
	if in.translated && c.wording.relation < akin && in.marked(&c.profile) {
		bonus += translatedBonus
	}
	return bonus
}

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
	case in.sameDestination(p) && in.marked(p) && !(in.name.commands() && c.name.commands()):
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
			len(in.name.terms) != len(c.name.terms) && c.features[SameKind] > 0
	}
	// "Save" under the heading Profile was always "Save profile".
	context := readPhrase(strings.Join([]string{in.Section, in.Dialog, in.Row, in.Form, in.ID, in.TestID, in.Field, in.Title}, " "))
	if !slices.ContainsFunc(c.wording.extra, func(t term) bool { return !context.has(t) }) {
		return true
	}
	if in.name.hasClass(graveAction) && !slices.ContainsFunc(c.wording.extra, func(t term) bool { return t.class == numberWord }) {
		return false
	}
	return in.anchored(p) || agree(in.page, c.page) || in.sameSlot(p) && !in.name.commands() && c.wording.overlap >= 0.7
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

package match

// candidate is an element of the live page, with the evidence for and against its being the target.
type candidate struct {
	profile
	index    int
	wording  wording
	features Vector
	score    float64
	// described is true if the step's words name this element exactly.
	described bool
	// examined is true if it was checked for objections. See maxExamined.
	examined bool
	// objection says why the element cannot be the target. Such an element does not count against the others either.
	objection string
}

// inquiry holds the recorded element and its candidates while one Question is answered.
type inquiry struct {
	*recorded
	scoped     bool
	candidates []candidate
	// described is how many candidates the step's words name.
	described int
	// translated is true if the page has changed language since the recording.
	translated bool
}

// inquire computes the features of every candidate.
func inquire(q *Question) *inquiry {
	in := &inquiry{recorded: recordedOf(&q.Target), scoped: q.Scoped, candidates: make([]candidate, len(q.Candidates))}
	marks, href, classes, near := markWords(&in.profile), bagOf(in.page, in.query), in.classes(), bagOf(in.Near)
	in.spoken = plainName(q.Words + " " + q.Target.Spoken)
	live := q.Candidates
	if q.Words != "" {
		live = in.withRecordedIDs(&q.Target, live)
	}
	for i := range live {
		c := &in.candidates[i]
		c.profile, c.index = profileOf(&live[i], in.hideName), i
		c.wording = in.wordingOf(&c.profile)
		f := &c.features
		f[SameName] = nameCredit[c.wording.relation]
		f[NameOverlap] = c.wording.overlap
		f[OtherName] = truth(in.named() && c.named() && c.wording.relation <= unrelated)
		f[NoNames] = truth(!in.named() && !c.named())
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
	if in.translated = in.pageTranslated(); in.translated {
		for i := range in.candidates {
			// A translated name has words that the lexicon lacks, so it only seems to contradict the old one.
			if c := &in.candidates[i]; c.wording.unread && in.hasOwnMark(&c.profile) {
				c.wording.relation = max(c.wording.relation, unrelated)
			}
		}
	}
	return in
}

var nameCredit = [identical + 1]float64{akin: 0.4, equivalent: 0.8, identical: 1}

// idCredit scores a matching id. One with a digit, such as row-3, gets half, as it may only give a position.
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

// bonus is the part of a candidate's score, in log odds, that comes from evidence with no fitted weight.
func (in *inquiry) bonus(c *candidate) float64 {
	bonus := sectionBonus * (truth(agree(in.Section, c.Section)) + truth(agree(in.Dialog, c.Dialog)) + truth(agree(in.Form, c.Form)))
	if agree(in.Row, c.Row) && !in.scoped {
		bonus += rowBonus
	}
	if c.described {
		bonus += describedBonus
	}
	if in.translated && c.wording.relation < akin && in.hasOwnMark(&c.profile) {
		bonus += translatedBonus
	}
	return bonus
}

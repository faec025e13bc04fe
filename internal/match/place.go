package match

import (
	"regexp"
	"slices"
	"strings"
)

// moments matches the times and dates in a row's text, such as "3 minutes ago". They change while the row stays the
// same.
var moments = regexp.MustCompile(`\b((\d+|an?|a few|less than an?) ?(sec(ond)?|min(ute)?|hour|day|week|month|year|[smhdwy])s? ago` +
	`|(just )?now|seconds ago|today|yesterday|last (week|month|year)` +
	`|\d{1,2}:\d\d(:\d\d)?( ?[ap]\.?m\b)?|\d{4}-\d\d-\d\d|\d{1,2}/\d{1,2}/\d{2,4}` +
	`|` + month + ` \d{1,2}(, \d{4})?\b|\d{1,2} ` + month + `\b( \d{4})?)`)

const month = `(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\.?`

func rowWords(row string) []string {
	row = plainName(row)
	if timeless := splitWords(strings.TrimSpace(moments.ReplaceAllString(row, " "))); len(timeless) > 0 {
		return timeless
	}
	return splitWords(row)
}

// pageActions are done to the page as a whole, whatever row their control sits in.
var pageActions = map[string]bool{"log in": true, "log out": true, "sign up": true, "search": true, "checkout": true}

// knownByRow reports whether the element's row is part of its identity. It is for a "Delete" button or a "Quantity"
// field, even in a table of one row. It is not for a link "Blue mug", or where the row's text is only the element's
// own label.
func (r *recorded) knownByRow() bool {
	switch {
	case r.Row == "" || r.named() && plainName(r.Row) == plainName(r.Name):
		return false
	case !r.named() || len(r.twins) > 0:
		return true
	case r.name.hasClass(numberWord) || slices.ContainsFunc(r.name.terms, func(t term) bool { return pageActions[t.concept] }):
		return false
	}
	return r.Tag != "a" && r.family >= pressFamily || slices.ContainsFunc(r.name.terms, term.acts)
}

// keepsRow reports whether the candidate's row has the recorded text, apart from times and dates. It is also true
// where the row does not matter.
func (r *recorded) keepsRow(c *profile) bool {
	if r.Row == c.Row || !r.knownByRow() {
		return true
	}
	// The row of a value that a check reads is often made of other values, which change too.
	if r.reads && r.hasOwnMark(c) {
		return true
	}
	words := rowWords(r.Row)
	// A time may not be ignored if it was all that told the row from a twin's.
	return slices.Equal(words, rowWords(c.Row)) && !slices.ContainsFunc(r.twins, func(twin profile) bool {
		return twin.Row != r.Row && slices.Equal(words, rowWords(twin.Row))
	})
}

// otherRow reports whether the candidate is in a row other than the recorded one. A row is still the same after its
// status or a count has changed, but "Mug" is not "Mug XL".
func (r *recorded) otherRow(c *profile) bool {
	if r.keepsRow(c) {
		return false
	}
	if c.Row == "" {
		return len(r.twins) > 0 && bagOf(r.Row).common(bagOf(c.Near, c.Section, c.Name)) == 0
	}
	if len(r.twins) == 0 && compareNames(readPhrase(r.Row), readPhrase(c.Row)).relation == equivalent {
		return false
	}
	key := func(row string) []string {
		return slices.DeleteFunc(rowWords(withoutCounter(plainName(row))), isStatus)
	}
	was := key(r.Row)
	return len(was) == 0 || !slices.Equal(was, key(c.Row)) ||
		slices.ContainsFunc(r.twins, func(twin profile) bool { return twin.Row != r.Row && slices.Equal(was, key(twin.Row)) })
}

func isStatus(word string) bool {
	class := lexicon().word(word).class
	return class == stateWord || statuses[word]
}

var statuses = setOf("active inactive pending expired draft open paid unpaid shipped sent online offline failed")

// otherSection reports whether the candidate is under another heading, where headings are what told the target from
// its twins. Only a few twins are recorded, and this rules out the rest.
func (r *recorded) otherSection(c *profile) bool {
	if !clash(r.Section, c.Section) || agree(r.Row, c.Row) || r.hasOwnMark(c) {
		return false
	}
	byHeading := slices.ContainsFunc(r.twins, func(twin profile) bool {
		return clash(twin.Section, r.Section) && twin.Role == r.Role && twin.Landmark == r.Landmark && !r.hideName
	})
	return byHeading && compareNames(readPhrase(r.Section), readPhrase(c.Section)).relation < akin
}

// hasOwnMark reports whether the candidate has a mark of the target's that no recorded look-alike had.
func (r *recorded) hasOwnMark(c *profile) bool {
	own := func(same func(a, b *profile) bool) bool {
		shares := func(other profile) bool { return same(&r.profile, &other) }
		return same(&r.profile, c) && !slices.ContainsFunc(r.twins, shares) && !slices.ContainsFunc(r.neighbours, shares)
	}
	return own((*profile).sameField) || own((*profile).sameDestination) ||
		own(func(a, b *profile) bool { return agree(stable(a.ID), b.ID) }) ||
		own(func(a, b *profile) bool { return agree(stable(a.TestID), b.TestID) })
}

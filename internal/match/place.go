package match

import (
	"regexp"
	"slices"
	"strings"
)

// moments are the times and dates in a row, which change while the row stays.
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

// knownByRow reports whether it takes the row to say which element this is. It
// does for "Delete" or "Quantity", even in a table of one row. It does not for a
// link "Blue mug", or where the row's text is only the element's own label.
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

// keepsRow reports whether the element's row reads as recorded, times aside.
func (r *recorded) keepsRow(c *profile) bool {
	if r.Row == c.Row || !r.knownByRow() {
		return true
	}
	// What stands beside a value is often another value, and changes as freely.
	if r.reads && r.marked(c) {
		return true
	}
	words := rowWords(r.Row)
	// Where only a time told two rows apart, the time is not to be set aside.
	return slices.Equal(words, rowWords(c.Row)) && !slices.ContainsFunc(r.twins, func(twin profile) bool {
		return twin.Row != r.Row && slices.Equal(words, rowWords(twin.Row))
	})
}

// otherRow reports whether the element is in a row other than the recorded one.
// A row may change its state or a count and still be itself, but "Mug" is not "Mug XL".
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

// otherSection reports whether the heading told the element from its twins and
// is now another. Only a few twins are recorded, so this covers the rest.
func (r *recorded) otherSection(c *profile) bool {
	if !clash(r.Section, c.Section) || agree(r.Row, c.Row) || r.marked(c) {
		return false
	}
	byHeading := slices.ContainsFunc(r.twins, func(twin profile) bool {
		return clash(twin.Section, r.Section) && twin.Role == r.Role && twin.Landmark == r.Landmark && !r.blind
	})
	return byHeading && compareNames(readPhrase(r.Section), readPhrase(c.Section)).relation < akin
}

// marked reports whether the element bears a lasting mark that no look-alike shared.
func (r *recorded) marked(c *profile) bool {
	own := func(same func(a, b *profile) bool) bool {
		shares := func(other profile) bool { return same(&r.profile, &other) }
		return same(&r.profile, c) && !slices.ContainsFunc(r.twins, shares) && !slices.ContainsFunc(r.neighbours, shares)
	}
	return own((*profile).sameField) || own((*profile).sameDestination) ||
		own(func(a, b *profile) bool { return agree(stable(a.ID), b.ID) }) ||
		own(func(a, b *profile) bool { return agree(stable(a.TestID), b.TestID) })
}

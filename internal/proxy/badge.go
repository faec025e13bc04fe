package proxy

import (
	"regexp"
	"slices"

	"github.com/darn/darn/internal/plan"
)

var bareCount = regexp.MustCompile(`^\(?\d{1,3}\+?\)?$`)

// withoutBadge handles a control whose whole text is a count, such as a cart icon that shows "3". The count changes,
// so it is removed from a copy of the recorded element and, in place, from the candidates. The result is true if
// there was such a count.
//
// A number is kept as a name in a row, or among other numbers of its kind, such as pages, days or sizes.
func withoutBadge(recorded *element, all []candidate) (*element, bool) {
	was := recorded.Named
	if was == nil || recorded.Use != acted || was.Row != "" || was.Href != "" && digits.MatchString(was.Href) || was.Name != "" && !bareCount.MatchString(was.Name) {
		return recorded, false
	}
	numbered := func(t plan.Traits) bool { return t.Tag == was.Tag && bareCount.MatchString(t.Name) }
	if slices.ContainsFunc(was.LookAlikes, numbered) {
		return recorded, false
	}
	live := slices.DeleteFunc(traitsOf(all), func(t plan.Traits) bool { return !numbered(t) })
	if slices.ContainsFunc(live, func(t plan.Traits) bool { return !nested(t, live[0]) }) {
		return recorded, false
	}
	for i, c := range all {
		if bareCount.MatchString(c.Traits.Name) {
			all[i].Traits.Name, all[i].Traits.Text = "", ""
		}
	}
	unnamed, fingerprint := *recorded, *was
	fingerprint.Name, fingerprint.Text, unnamed.Named = "", "", &fingerprint
	return &unnamed, was.Name != "" || len(live) > 0
}

package proxy

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// uniqueWord is a random number, a time stamp or the like.
var uniqueWord = regexp.MustCompile(`\b(?:[0-9a-f]{6,}|[[:alnum:]]*\d[[:alnum:]]{5,}|[[:alnum:]]{5,}\d[[:alnum:]]*)\b`)

// generatedPair returns the two texts if two locators differ in just one quoted text, and there only in a generated
// value, as //a[.="Post 83a1f2"] and //a[.="Post 90bc4e"] do.
func generatedPair(was, now string) (old, fresh string, ok bool) {
	if literal.ReplaceAllString(was, "''") != literal.ReplaceAllString(now, "''") {
		return "", "", false
	}
	olds, news := quotedIn(literal, was), quotedIn(literal, now)
	for i := range olds {
		if olds[i] == news[i] {
			continue
		}
		if ok || !uniqueWord.MatchString(olds[i]) || uniqueWord.ReplaceAllString(olds[i], "*") != uniqueWord.ReplaceAllString(news[i], "*") {
			return "", "", false
		}
		old, fresh, ok = olds[i], news[i], true
	}
	return old, fresh, ok
}

// sibling returns the history of a locator that differs from this one only in a generated value, with this run's
// value put into its fingerprints. The caller holds the lock.
func (l *ledger) sibling(where spot) *record {
	if !uniqueWord.MatchString(where.Value) {
		return nil
	}
	for _, at := range slices.SortedFunc(maps.Keys(l.past), spot.compare) {
		other, like := l.past[at], where
		if like.Value = at.Value; like != at || len(other.Elements) == 0 || len(other.Absent) > 0 {
			continue
		}
		old, fresh, ok := generatedPair(at.Value, where.Value)
		if !ok {
			continue
		}
		updated := func(f *plan.Fingerprint) *plan.Fingerprint {
			if f == nil {
				return nil
			}
			return new(f.Map(func(text string) string { return strings.ReplaceAll(text, old, fresh) }))
		}
		r := &record{Wait: other.Wait}
		for _, e := range other.Elements {
			r.Elements = append(r.Elements, &element{Sign: e.Sign, Use: e.Use, Container: e.Container, Named: updated(e.Named), WithoutText: updated(e.WithoutText)})
		}
		return r
	}
	return nil
}

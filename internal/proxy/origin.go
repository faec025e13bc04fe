package proxy

import (
	"cmp"
	"maps"
	"slices"

	"github.com/darn/darn/internal/project/playwright"
)

// origin is a locator as one line of a Playwright suite builds it. The same locator from another line may mean another element.
type origin struct {
	at playwright.Place
	Locator
}

func (a origin) compare(b origin) int {
	return cmp.Or(cmp.Compare(a.at.File, b.at.File), a.at.Line-b.at.Line, cmp.Compare(a.Value, b.Value))
}

// originUse is how an origin fared in this run.
type originUse struct {
	// worked says where it matched without healing.
	worked  string
	callers []playwright.Place
	// allowedMisses holds the spots at which it found nothing, and the suite did not require an element.
	allowedMisses []spot
}

// used notes the outcome of a link's find.
func (l *ledger) used(f *find, matched bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	from := origin{f.at, f.spot.Locator}
	c := l.origins[from]
	if c == nil {
		c = &originUse{}
		l.origins[from] = c
	}
	if !slices.Contains(c.callers, f.caller) {
		c.callers = append(c.callers, f.caller)
	}
	switch {
	case matched:
		c.worked = cmp.Or(c.worked, "on "+f.spot.Page)
	case f.expectation != present && !slices.Contains(c.allowedMisses, f.spot):
		c.allowedMisses = append(c.allowedMisses, f.spot)
	}
}

// followers returns heals for the lines that only check that a locator finds nothing, where that
// locator has healed from another line. Left as they are, those checks could never fail.
func (l *ledger) followers() (more []*repair) {
	for _, from := range slices.SortedFunc(maps.Keys(l.origins), origin.compare) {
		c := l.origins[from]
		if c.worked != "" || slices.ContainsFunc(l.heals, func(r *repair) bool { return r.origin() == from }) {
			continue
		}
		for _, where := range c.allowedMisses {
			if r := l.leader(where, true); r != nil {
				follower := *r
				follower.At = from.at
				more = append(more, &follower)
				break
			}
		}
	}
	return more
}

func (r *repair) origin() origin { return origin{r.At, r.spots[0].Locator} }

// trace adds to a heal what is known of the line that built its Playwright locator. A match from another line goes
// in Elsewhere and not in Conflict, since it matters only if the two lines share a constant.
func (l *ledger) trace(r *repair, heal *Heal) {
	c, hide := l.origins[r.origin()], l.config.Redactor.Redact
	if c == nil {
		return
	}
	heal.Callers, heal.Elsewhere, heal.Conflict = c.callers, hide(stillMatches(l.worked[r.origin().Locator])), hide(l.conflict(r, c.worked))
	for from, other := range l.origins {
		if from.at == r.At && other.worked != "" {
			heal.Beside = append(heal.Beside, from.Value)
		}
	}
	slices.Sort(heal.Beside)
}

package proxy

import (
	"cmp"
	"maps"
	"slices"
)

// repair is a Heal with the spots at which it was made.
type repair struct {
	Heal
	spots []spot
}

// healed notes a heal, and reports whether it is news. Heals of one locator are one
// heal for as long as some new locator serves them all.
func (l *ledger) healed(where spot, heal Heal) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.refusals, where)
	for _, known := range l.heals {
		common := slices.DeleteFunc(slices.Clone(known.Locators), func(other Locator) bool { return !slices.Contains(heal.Locators, other) })
		if known.spots[0].Locator == where.Locator && len(common) > 0 {
			known.Locators, known.Confidence = common, min(known.Confidence, heal.Confidence)
			if !slices.Contains(known.spots, where) {
				known.spots = append(known.spots, where)
			}
			return false
		}
	}
	l.heals = append(l.heals, &repair{heal, []spot{where}})
	return true
}

func (l *ledger) refuse(where spot, refusal Refusal) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.refusals[where] = refusal
}

func (l *ledger) listHeals() []Heal {
	l.mu.Lock()
	defer l.mu.Unlock()
	var heals []Heal
	for _, r := range l.heals {
		heal := r.Heal
		heal.Conflict = l.config.Redactor.Redact(l.conflict(r))
		heals = append(heals, heal)
	}
	slices.SortFunc(heals, func(a, b Heal) int {
		return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Using, b.Using), cmp.Compare(a.Value, b.Value), cmp.Compare(a.Now, b.Now))
	})
	return heals
}

func (l *ledger) conflict(r *repair) string {
	locator := r.spots[0].Locator
	if where := l.worked[locator]; where != "" {
		return "it still matches " + where
	}
	for _, other := range l.heals {
		if other != r && other.spots[0].Locator == locator {
			return "it is " + other.Now + " on " + other.Page
		}
	}
	if l.past[spot{Locator: locator}] != nil {
		return "it also stands for a list of elements"
	}
	return ""
}

func (l *ledger) listRefusals() []Refusal {
	l.mu.Lock()
	defer l.mu.Unlock()
	var refusals []Refusal
	for _, where := range slices.SortedFunc(maps.Keys(l.refusals), spot.compare) {
		refusals = append(refusals, l.refusals[where])
	}
	return refusals
}

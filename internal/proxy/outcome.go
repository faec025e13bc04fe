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
	// many is true once it has been made for a list.
	many bool
	// signs are those of the elements that it has led to.
	signs []string
}

// healed notes a heal, and reports whether it is a new one. Heals of the same locator are merged as long as one new
// locator works for them all.
func (l *ledger) healed(where spot, heal Heal, many bool, signs ...string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.refusals, where)
	for _, known := range l.heals {
		common := slices.DeleteFunc(slices.Clone(known.Locators), func(other Locator) bool { return !slices.Contains(heal.Locators, other) })
		if known.origin() == (origin{heal.At, where.Locator}) && len(common) > 0 {
			known.signs = union(known.signs, signs...)
			known.Locators, known.Confidence, known.many = common, min(known.Confidence, heal.Confidence), known.many || many
			if !slices.Contains(known.spots, where) {
				known.spots = append(known.spots, where)
			}
			return false
		}
	}
	l.heals = append(l.heals, &repair{heal, []spot{where}, many, signs})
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
	for _, r := range slices.Concat(l.heals, l.followers()) {
		heal, locator := r.Heal, r.spots[0].Locator
		heal.Conflict, heal.Listed = l.config.Redactor.Redact(l.conflict(r, l.worked[locator])), l.lists[locator]
		l.trace(r, &heal)
		heals = append(heals, heal)
	}
	slices.SortStableFunc(heals, func(a, b Heal) int {
		return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Using, b.Using), cmp.Compare(a.Value, b.Value), cmp.Compare(a.Now, b.Now))
	})
	return heals
}

// precedent returns a heal that this run has made at a spot, and the signs of its elements.
func (l *ledger) precedent(where spot) (*Heal, []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.heals {
		if len(r.signs) > 0 && slices.Contains(r.spots, where) {
			return new(r.Heal), r.signs
		}
	}
	return nil, nil
}

func stillMatches(where string) string {
	if where == "" {
		return ""
	}
	return "it still matches " + where
}

// conflict says why no one edit is right for a repair. worked says where its locator has matched.
func (l *ledger) conflict(r *repair, worked string) string {
	locator := r.spots[0].Locator
	if worked != "" {
		return stillMatches(worked)
	}
	for _, other := range l.heals {
		if other != r && other.origin() == r.origin() {
			return "it is " + other.Now + " on " + other.Page
		}
	}
	if l.past[spot{Locator: locator}] != nil && !r.many {
		return "it also stands for a list of elements"
	}
	return ""
}

func (l *ledger) listRefusals() []Refusal {
	l.mu.Lock()
	defer l.mu.Unlock()
	var refusals []Refusal
	all := maps.Clone(l.refusals)
	if l.config.Mode != Learn && !l.config.Continuous {
		maps.Copy(all, l.stale())
	}
	for _, where := range slices.SortedFunc(maps.Keys(all), spot.compare) {
		refusals = append(refusals, all[where])
	}
	return refusals
}

// listSearches says of each locator that was searched for whether it ever matched without healing.
func (l *ledger) listSearches() map[Locator]bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	all := map[Locator]bool{}
	for where := range l.seen {
		all[where.Locator] = false
	}
	for _, r := range l.heals {
		all[r.spots[0].Locator] = false
	}
	for locator := range l.worked {
		all[locator] = true
	}
	return all
}

// codeOf names a candidate for a locator, in the same way on every run.
func codeOf(where spot, candidate string) string {
	return digest(where.Page + "\n" + where.String() + "\n" + candidate)[:6]
}

func (l *ledger) taken(code string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.accepted = union(l.accepted, code)
}

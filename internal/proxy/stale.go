package proxy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/darn/darn/internal/plan"
)

// unproven reports whether a locator matched in a green run, and has not in this one.
func (l *ledger) unproven(locator Locator) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.worked[locator] == "" && l.onceFound(locator) != nil
}

// onceFound returns a record of a green run in which a locator matched.
func (l *ledger) onceFound(locator Locator) (found *record) {
	for at, r := range l.past {
		if at.Locator == locator && (len(r.Found) > 0 || at.Page == "") && (found == nil || at.compare(found.spot) > 0) {
			found = r
		}
	}
	return found
}

// missesMore reports whether this run missed after an action where no green run did, or missed more often than any
// did. That tells a broken locator from a run of only those tests that check for its absence.
func (r *record) missesMore(green *record) bool {
	for after, count := range r.Misses {
		if green == nil || !slices.Contains(green.Absent, after) || green.Misses[after] > 0 && count > green.Misses[after] {
			return true
		}
	}
	return false
}

// noteStillShown notes when a recorded element is on the page although its locator has missed. It is used where a
// miss is expected, since a broken locator would there make an absence check pass falsely.
func (f *find) noteStillShown(ctx context.Context, past memory) {
	named := slices.DeleteFunc(past.elements, func(e element) bool { return e.Named == nil || e.Named.Name == "" })
	if len(named) == 0 || !past.both && f.expectation != absent || past.working {
		return
	}
	for i := range named {
		// Require the same text: another message in the same place does not show that this one has stayed.
		named[i].Use, named[i].Container = "", false
	}
	if v, err := f.judge(ctx, memory{elements: named}, nil); err == nil && v.accepted != nil {
		f.server.ledger.markStillShown(f.spot, v.accepted.Traits.Describe())
	}
}

// noteListStillShown is noteStillShown for a list that the suite expects to be empty.
func (f *find) noteListStillShown(ctx context.Context, past memory) {
	if len(past.groups) == 0 || f.expectation != absent || past.working {
		return
	}
	if v, err := f.judgeList(ctx, past.groups); err == nil && v.accepted() {
		f.server.ledger.markStillShown(f.spot, v.best.describe())
	}
}

func (l *ledger) markStillShown(where spot, shown string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stillShown[where] = shown
}

// stale returns the locators that matched in a green run, and were neither found nor healed in this one.
// The caller holds the lock.
func (l *ledger) stale() map[spot]Refusal {
	all, named, hide := map[spot]Refusal{}, map[Locator]bool{}, l.config.Redactor.Redact
	for _, r := range l.heals {
		named[r.spots[0].Locator] = true
	}
	for _, where := range slices.SortedFunc(maps.Keys(l.seen), spot.compare) {
		ignored := slices.ContainsFunc(l.config.Ignore, func(other Locator) bool { return other.covers(where.onWire()) })
		if ignored || named[where.Locator] || l.worked[where.Locator] != "" {
			continue
		}
		green, now := l.onceFound(where.Locator), l.seen[where].portable(l.hide)
		if green == nil || now == nil || !now.missesMore(l.past[where]) && l.stillShown[where] == "" {
			continue
		}
		wire, reason := where.onWire(), "it matched in a green run, and never in this one"
		if shown := l.stillShown[where]; shown != "" {
			reason = fmt.Sprintf("it finds nothing, although %s is on the page", hide(shown))
		}
		refusal, refused := l.refusals[where]
		if !refused {
			refusal = Refusal{Using: wire.Using, Value: wire.Value, Page: hide(where.Page), Cause: string(plan.CauseGone), Reason: reason}
		}
		refusal.Was, refusal.Stale = cmp.Or(refusal.Was, hide(green.describe())), true
		all[where], named[where.Locator] = refusal, true
	}
	return all
}

func (r *record) describe() string {
	switch {
	case len(r.Elements) > 0:
		return r.Elements[0].traits().Describe()
	case len(r.Groups) > 0:
		return r.Groups[0].describe()
	}
	return "a list"
}

package proxy

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/playwright"
	"github.com/darn/darn/internal/project/source"
)

// mostRecorded bounds the members that are sent back to the page to be described.
const mostRecorded = 2000

// all answers Find Elements.
func (f *find) all(ctx context.Context) reply {
	f.listed, f.spot.List = true, !f.loose
	f.server.ledger.askedAsList(f.spot.Locator)
	answer, found := f.askDriver(ctx, func(early *find) []reference { return early.missList(ctx) })
	if found == nil {
		if answer.status != http.StatusOK || answer.decode(&found) != nil {
			return answer
		}
		switch {
		case len(found) > 0:
			f.server.ledger.listed(f.spot.Locator, len(found))
			if f.glance(ctx, found[0]) == nil && f.view.Element != nil {
				found = f.hitList(ctx, found)
			}
		case f.glance(ctx, nil) == nil:
			if found = f.missList(ctx); len(found) == 0 || f.server.config.Mode != Healing {
				return answer
			}
		}
	}
	for _, each := range found {
		f.handle(each.id()).source = f.spot.String()
	}
	return success(append([]reference{}, found...))
}

// hitList records a list whose first member is in the current view, and returns the list that the suite meant.
func (f *find) hitList(ctx context.Context, found []reference) []reference {
	book := f.server.ledger
	if len(found) == 1 {
		if meant := f.hit(ctx); meant.id() != found[0].id() {
			return []reference{meant}
		}
		if !f.asList(1) {
			return found
		}
	} else {
		f.visit().matched[f.search()] = true
		book.matched(f.spot)
		book.found(f.spot, f.view.Title, f.after, nil, f.waited())
		delete(f.waiting, f.spot)
	}
	sign := digest(fmt.Sprint(f.view.Sign, len(found)))
	if book.wantsGroup(f.spot, sign) && len(found) <= mostRecorded {
		var seen group
		if f.call(ctx, "recordList", found, &seen) == nil {
			seen.Sign = sign
			book.foundGroup(f.spot, seen.mapped(f.hostless))
		}
	}
	return found
}

// asList reports whether a locator is healed as a list, given the most elements that it has found. One that has only
// ever found one is healed as a single element if it is an id, or if the search is loose.
func (f *find) asList(most int) bool {
	return most > 1 || f.server.ledger.plural(f.spot.Locator) || !f.loose && f.wire.likeSelenium().Plain().Using != source.ByID
}

// missList decides whether a locator that found an empty list is broken, and if so tries to heal it.
func (f *find) missList(ctx context.Context) []reference {
	f.await()
	if !f.mayHeal() || f.visit().matched[f.search()] {
		return nil
	}
	if found := f.follow(ctx); len(found) > 0 {
		return found
	}
	past := f.past()
	// A list that was healed in this document and is now empty has been emptied.
	if len(past.groups) > 0 && f.asList(1) && !f.tentative && !f.visit().followed[f.search()] && (!past.absent || past.both && !past.working) {
		if found := f.mendList(ctx, past); len(found) > 0 {
			return found
		}
	}
	f.noteListStillShown(ctx, past)
	// Healing one member of a list would leave the others out. But a locator that has only ever found one control is
	// healed as that control.
	lone := !f.server.ledger.plural(f.spot.Locator) && !slices.ContainsFunc(past.elements, func(e element) bool { return e.WithoutText != nil })
	if !f.asList(1) || lone || f.loose && !f.visit().followed[f.search()] && len(past.groups) == 0 {
		if one := f.miss(ctx); one != nil {
			return []reference{f.give(one)}
		}
	}
	return nil
}

// follow returns what an earlier heal of this locator finds now, which is what the patched suite would find.
func (f *find) follow(ctx context.Context) []reference {
	// Usually only a heal of a list is followed. An absence check, or a search for all elements of one name, also
	// follows a heal of a single element.
	named := f.wire.Using == playwright.Using && playwright.Parse(f.wire.Value).Named()
	r := f.server.ledger.lead(f.spot, f.expectation == absent || f.listed && !f.loose && named)
	if r == nil || f.server.config.Mode != Healing {
		return nil
	}
	return f.fetchList(ctx, r.Heal, r.many)
}

// fetch returns the elements that the first locator finds, and those of the locators that find the same elements.
func (f *find) fetch(ctx context.Context, locators []Locator) ([]reference, []Locator) {
	var now struct {
		Members  []reference
		Locators []Locator
	}
	selectors, err := f.pageAccess.selectors(locators...)
	if err != nil || f.call(ctx, "followList", selectors, &now) != nil {
		return nil, nil
	}
	return now.Members, now.Locators
}

// fetchList finds the members of a healed list, and narrows the heal to the locators that work here too.
func (f *find) fetchList(ctx context.Context, heal Heal, many bool) (members []reference) {
	if members, heal.Locators = f.fetch(ctx, heal.Locators); len(members) > 0 {
		f.visit().followed[f.search()] = f.visit().followed[f.search()] || many
		delete(f.waiting, f.spot)
		f.note(heal, many)
	}
	return members
}

func (f *find) mendList(ctx context.Context, past memory) []reference {
	v, err := f.judgeList(ctx, past.groups)
	if err == nil && v.accepted() {
		if err = f.settle(ctx, past.wait, false); err == nil {
			v, err = f.judgeList(ctx, past.groups)
		}
	}
	hide := f.server.config.Redactor.Redact
	refusal := Refusal{Using: f.wire.Using, Value: f.wire.Value, Page: hide(f.spot.Page), Was: hide(v.recorded.describe()), Cause: string(plan.CauseGone)}
	refusal.Reason = "nothing on the page is like " + refusal.Was
	if v.best != nil && len(v.best.Locators) > 0 {
		code := codeOf(f.spot, v.best.Locators[0].String())
		if refusal.Candidates, refusal.Codes = []string{hide(v.best.describe())}, []string{code}; slices.Contains(f.server.config.Accept, code) {
			v.objection = ""
			f.server.ledger.taken(code)
		}
	}
	switch {
	case err != nil:
	case v.accepted():
		first := plan.Traits{Tag: v.best.Tag, Role: v.best.Role}
		locators, err := f.phrase(draft{locators: v.best.Locators, members: v.best.Members, traits: first, keep: conditions(f.wire, false), reads: true})
		if err == nil && len(locators) > 0 {
			return f.fetchList(ctx, Heal{
				Using: f.wire.Using, Value: f.wire.Value, Page: refusal.Page, Within: hide(f.spot.Within), Locators: locators, Was: refusal.Was, Now: hide(v.best.describe()),
				Confidence: v.score / max(v.recorded.likeness(v.recorded), v.score), Reasons: []string{"it is like the list that the green run found"},
			}, true)
		}
	case !past.absent:
		if v.best != nil {
			refusal.Reason = hide(v.best.describe() + " " + v.objection)
		}
		if v.ambiguous {
			refusal.Cause = string(plan.CauseAmbiguous)
		}
		f.server.ledger.refuse(f.spot, refusal)
	}
	return nil
}

func (f *find) judgeList(ctx context.Context, recorded []group) (listVerdict, error) {
	if state := testedState(f.wire); state != "" {
		return listVerdict{recorded: recorded[0]}, nil
	}
	texts, words, marks := []string{}, []string{}, []string{}
	for _, g := range recorded {
		texts, words, marks = append(texts, g.Texts...), append(words, wordsOf(g.Marks...)...), append(marks, g.Marks...)
	}
	var live []liveGroup
	err := f.call(ctx, "candidateLists", map[string]any{"texts": texts, "words": words, "holder": holderOf(f.wire.likeSelenium())}, &live)
	var styled []string
	if err == nil && len(live) > 0 {
		err = f.call(ctx, "styled", marks, &styled)
	}
	for i := range live {
		live[i].Styled = styled
		live[i].group = live[i].mapped(f.hostless).mapped(f.server.ledger.hide)
	}
	return chooseList(f.wire, recorded, live), err
}

// holderOf returns the part of a locator that finds its elements' container, such as "#cart" of "#cart > li", or
// nil.
func holderOf(wire Locator) *Locator {
	outer, last := splitLast(wire)
	outer = strings.TrimRight(outer, " >/")
	if strings.Trim(outer, ".(") == "" || strings.Contains(last, "::") || strings.ContainsAny(outer[len(outer)-1:], "+~,") {
		return nil
	}
	return &Locator{wire.Using, outer}
}

// askedAsList notes that the suite has asked for all that a locator finds.
func (l *ledger) askedAsList(locator Locator) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lists[locator] = true
}

// plural reports whether a locator has ever found several elements.
func (l *ledger) plural(locator Locator) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.past[spot{Locator: locator}] != nil || l.seen[spot{Locator: locator}] != nil
}

// wantsGroup reports whether a list has yet to be fingerprinted. If history has it, that is copied to this run's
// record.
func (l *ledger) wantsGroup(where spot, sign string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := entry(l.seen, where)
	if r.group(sign) != nil || len(r.Groups) >= mostElements || l.config.StoreDir == "" && !l.config.Continuous {
		return false
	}
	known := l.past[where].group(sign)
	if known != nil {
		r.Groups = append(r.Groups, *known)
	}
	return known == nil
}

func (l *ledger) foundGroup(where spot, g group) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r := entry(l.seen, where); r.group(g.Sign) == nil {
		r.Groups = append(r.Groups, g)
	}
}

// lead is leader for a caller that does not hold the lock.
func (l *ledger) lead(where spot, single bool) *repair {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.leader(where, single)
}

// leader returns this run's heal of a locator as a list or, with single set, any heal of it. If the locator still
// works somewhere, a heal applies only on the pages where it was made.
func (l *ledger) leader(where spot, single bool) (found *repair) {
	for _, r := range l.heals {
		here := slices.ContainsFunc(r.spots, func(s spot) bool { return s.Page == where.Page })
		if first := r.spots[0]; (r.many || single) && first.Locator == where.Locator && first.Within == where.Within && (here || found == nil && l.worked[where.Locator] == "") {
			found = new(*r)
		}
	}
	return found
}

package proxy

import (
	"context"
	"slices"
)

// reuseInDocument repeats a heal that was already made in this document, without judging the page again.
func (f *find) reuseInDocument(ctx context.Context) reference {
	if f.view.Document == "" || !f.mayHeal() || f.server.config.Mode != Healing || f.asked || f.visit().matched[f.search()] {
		return nil
	}
	for _, known := range f.visit().healed[f.search()] {
		now := *f
		if now.glance(ctx, nil, known.heal.Locators[0]) == nil && now.view.Element != nil && now.view.Sign == known.sign {
			f.note(known.heal, false)
			return now.view.Element
		}
	}
	return nil
}

// reuseFromRun repeats a heal that another test has made at this spot, if its locator finds one element with the
// same sign. That saves each test the wait for a settled page.
func (f *find) reuseFromRun(ctx context.Context, past memory) reference {
	heal, signs := f.server.ledger.precedent(f.spot)
	if heal == nil || len(past.elements) != 1 || f.asked || f.server.config.Mode != Healing {
		return nil
	}
	members, locators := f.fetch(ctx, heal.Locators)
	now := *f
	if len(members) != 1 || now.glance(ctx, members[0]) != nil || !now.view.Shown || !slices.Contains(signs, now.view.Sign) {
		return nil
	}
	heal.Locators = locators
	f.adopt(*heal, now.view, past.elements[0].Sign)
	return members[0]
}

// adopt notes a heal to the element in a view. recorded is the sign of the element in history that it replaces.
func (f *find) adopt(heal Heal, healed view, recorded string) {
	held := f.handle(healed.Element.id())
	held.checked, held.password = true, healed.Password
	f.visit().healed[f.search()] = append(f.visit().healed[f.search()], cachedHeal{heal: heal, sign: healed.Sign, recorded: recorded})
	f.heal = &heal
	f.note(heal, false, healed.Sign)
}

// note enters a heal in the ledger. A heal to a single element comes with that element's sign.
func (f *find) note(heal Heal, many bool, signs ...string) {
	heal.At, f.instead = f.at, &heal.Locators[0]
	if f.server.ledger.healed(f.spot, heal, many, signs...) && f.server.config.Healed != nil {
		f.server.config.Healed(heal)
	}
}

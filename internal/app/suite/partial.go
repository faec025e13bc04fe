package suite

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/proxy"
)

// provePartly keeps the repairs whose new locators find their elements without healing, in a suite that still fails.
// During the proof the unpatched locators are still healed, so that the tests get as far as they did before.
func (j *job) provePartly(ctx context.Context, healed *run, p *patch) error {
	var olds, news []proxy.Locator
	for _, r := range p.repairs {
		if r.Unpatched == "" {
			olds, news = append(olds, r.from), append(news, r.to)
		}
	}
	// A locator that stays unpatched in one place must still be healed.
	olds = slices.DeleteFunc(olds, func(old proxy.Locator) bool {
		return slices.ContainsFunc(p.repairs, func(r Repair) bool { return r.from == old && r.Unpatched != "" && !r.optional })
	})
	try := func(title string, edits source.Edits) (bool, error) {
		if err := j.write(edits); err != nil {
			return false, err
		}
		err := j.run(ctx, title, proxy.Healing, slices.Concat(olds, news)...)
		return err == nil && !j.last.timedOut && j.last.passes() >= healed.passes(), err
	}
	defer func() { j.last = healed }()
	if proved, err := try("Proving each repair, with its locator unhealed", p.edits); !proved {
		if err == nil {
			j.note("No repair was kept: with the patch, fewer tests passed than when the suite was healed.")
		}
		return err
	}
	proof, out := j.last, unproved(p, j.last)
	written := p.edits
	p = j.plan(healed.heals, out)
	p.duplicates = slices.DeleteFunc(p.duplicates, func(duplicate *source.Site) bool { return out[duplicate] != "" })
	if err := j.write(withUndo(p.edits, written)); err != nil {
		return err
	}
	kept := p.repairs
	p, err := j.dropUnused(healed, p, out, func(title string, edits source.Edits) (bool, error) {
		passed, err := try(title, edits)
		return passed && !slices.ContainsFunc(kept, func(r Repair) bool { return r.Unpatched == "" && j.last.missed(r.from) && !proof.missed(r.from) }), err
	})
	if err != nil {
		return err
	}
	j.outcome.Repairs = p.repairs
	if err := j.keep(); err != nil {
		return err
	}
	j.carryHistory(p)
	return nil
}

// unproved returns the sites of a patch whose new locator found nothing in a run.
func unproved(p *patch, r *run) skipped {
	out := skipped{}
	for _, repair := range p.repairs {
		if repair.Unpatched == "" && !r.searches[repair.to] {
			out[repair.site] = "no test found an element with the new locator"
		}
	}
	return out
}

// carryHistory copies the history of the old locators to the new ones, since there is no green run to record them.
func (j *job) carryHistory(p *patch) {
	renamed := map[proxy.Locator]proxy.Locator{}
	for _, r := range p.repairs {
		if r.Unpatched == "" {
			renamed[r.sent.Plain()] = r.to
		}
	}
	if err := proxy.Rename(j.Proxy.StoreDir, renamed); err != nil {
		j.note("Warning: the history was not brought up to date: %v", err)
	}
}

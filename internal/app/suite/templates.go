package suite

import (
	"cmp"
	"slices"

	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/proxy"
)

// formsOf lists the ways in which the source may spell a locator that was sent.
func formsOf(using, value string) []source.Locator {
	plain := source.Locator(key(using, value))
	forms := []source.Locator{plain, {Using: using, Value: value}}
	if css, ok := source.Restate(plain, source.ByCSS); ok {
		forms = append(forms, css)
	}
	return forms
}

// builders returns the templates that could have built a locator. Of several, it takes those with the most fixed
// text.
func (j *job) builders(using, value string) (best []*source.Site) {
	most := 1
	for _, file := range j.files {
		for _, site := range file.Sites {
			switch _, known := site.Builds(formsOf(using, value)...); {
			case known > most:
				best, most = []*source.Site{site}, known
			case known == most:
				best = append(best, site)
			}
		}
	}
	return j.editable(best)
}

// planTemplates adds to a patch the heals of locators that are built at run time, such as f"#row-{n}".
func (j *job) planTemplates(p *patch, heals []proxy.Heal, places sites, out skipped) {
	var order []*source.Site
	bySite, doubts := map[*source.Site][]proxy.Heal{}, map[*source.Site]string{}
	for _, heal := range heals {
		found := j.builders(heal.Using, heal.Value)
		if len(found) == 0 {
			p.repairs = append(p.repairs, j.unfound(heal, key(heal.Using, heal.Value)))
		}
		tooMany := len(found) > 1 && !p.addDuplicates(found)
		for _, site := range found {
			if bySite[site] == nil {
				order = append(order, site)
			}
			if tooMany {
				doubts[site] = "several templates build it, perhaps with different meanings"
			}
			if bySite[site] = append(bySite[site], heal); heal.Conflict != "" {
				doubts[site] = "it has different meanings: " + heal.Conflict
			}
		}
	}
	for _, site := range order {
		j.planTemplate(p, site, bySite[site], cmp.Or(doubts[site], j.stillBuilds(site, places)), out)
	}
}

// stillBuilds says so if a template also built a locator that still works, since changing the template would break
// that one.
func (j *job) stillBuilds(site *source.Site, places sites) (doubt string) {
	for l, matched := range j.working {
		if _, known := site.Builds(formsOf(l.Using, l.Value)...); known > 0 && matched && places[l] == nil && slices.Contains(j.builders(l.Using, l.Value), site) {
			doubt = max(doubt, "it is built at run time, and so is "+l.String()+", which still works")
		}
	}
	return doubt
}

func (j *job) planTemplate(p *patch, site *source.Site, heals []proxy.Heal, doubt string, out skipped) {
	instances := make([]source.Instance, len(heals))
	for i, heal := range heals {
		old, _ := site.Builds(formsOf(heal.Using, heal.Value)...)
		instances[i] = source.Instance{Old: old, Choices: choicesFor(heal, old)}
	}
	edits, chosen, err := site.RewriteTemplate(instances)
	if err != nil {
		chosen = make([]source.Locator, len(heals))
	}
	var first Repair
	for i, heal := range heals {
		r := repair(heal, key(heal.Using, heal.Value), site)
		j.noteRewrite(&r, edits, chosen[i], err)
		// These heals share one edit of the template, so the first decides whether it is written.
		if i > 0 {
			r.Unpatched, r.Code, r.optional = first.Unpatched, first.Code, first.optional
		} else if j.allows(&r, doubt, out) {
			p.edits.Add(edits)
		}
		first, p.repairs = r, append(p.repairs, r)
	}
}

package suite

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/project/playwright"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/proxy"
)

var (
	playwrightWords = regexp.MustCompile(`playwright|\bpage\.(?:goto|locator|get_by_\w+|getBy\w+)\(`)
	seleniumWords   = regexp.MustCompile(`(?i)selenium|webdriver`)
)

// mentions reports whether the command or any of the suite's sources matches a pattern.
func (j *job) mentions(words *regexp.Regexp) bool {
	return words.MatchString(strings.Join(j.Command, " ")) ||
		slices.ContainsFunc(j.files, func(file *source.File) bool { return words.MatchString(file.Text.String()) })
}

// local returns a place with its file's path made relative to the project, as source.Tree has it.
func (j *job) local(at playwright.Place) playwright.Place {
	if name, ok := inProject(j.workspace.Dir, filepath.FromSlash(at.File)); ok {
		at.File = name
	}
	return at
}

// planCalls adds the heals of Playwright's locators to a patch. Each heal says which line built its locator.
func (j *job) planCalls(p *patch, heals []proxy.Heal, out skipped) {
	var order []*source.Site
	bySite := map[*source.Site][]proxy.Heal{}
	for _, heal := range heals {
		var found []*source.Site
		at := j.local(heal.At)
		if file := j.tree.File(at.File); file != nil {
			found = j.editable(file.CallsAt(at.Line, playwright.Parse(heal.Value)))
		}
		if len(found) == 0 {
			r := repair(heal, key(heal.Using, heal.Value), nil)
			r.File, r.Line, r.Unpatched = at.File, at.Line, "the call that builds it is not written out here"
			p.repairs = append(p.repairs, r)
		}
		for _, site := range found {
			if bySite[site] == nil {
				order = append(order, site)
			}
			bySite[site] = append(bySite[site], heal)
		}
	}
	for _, site := range order {
		j.planCall(p, site, bySite[site], out)
	}
}

// planCall rewrites one call in the source for all the heals of the locators that it built.
func (j *job) planCall(p *patch, site *source.Site, heals []proxy.Heal, out skipped) {
	all, conflict := make([]source.BuiltLink, len(heals)), ""
	for i, heal := range heals {
		all[i].Old = playwright.Parse(heal.Value)
		for _, l := range heal.Locators {
			all[i].Choices = append(all[i].Choices, playwright.Parse(l.Value))
		}
		for _, caller := range heal.Callers {
			all[i].Callers = append(all[i].Callers, j.local(caller))
		}
		conflict = cmp.Or(conflict, heal.Conflict)
	}
	changes, err := j.tree.RewriteCall(site, all)
	var first Repair
	for i, heal := range heals {
		r, change := repair(heal, key(heal.Using, heal.Value), site), source.CallEdit{}
		if err == nil {
			change = changes[i]
		}
		edits := source.Edits{}
		edits.Add(change.Own)
		edits.Add(change.Argument)
		j.noteRewrite(&r, edits, source.Locator{Using: playwright.Using, Value: change.Chosen.String()}, err)
		if p.edits.Clashes(edits) {
			r.Unpatched = "it has different meanings: another repair changes the same text"
		}
		// These heals share one edit of the call, so if the first was not written, none is.
		if i > 0 && len(change.Own) > 0 && first.Unpatched != "" {
			r.Unpatched, r.Code, r.optional = first.Unpatched, first.Code, first.optional
		} else if j.allows(&r, callDoubt(site, heal, change, conflict), out) {
			p.edits.Add(edits)
		}
		if p.repairs = append(p.repairs, r); i == 0 {
			first = r
		}
	}
}

// callDoubt says why an edit may break another use of the code that it changes, or returns "". conflict is the first
// Conflict among the heals of the call.
func callDoubt(site *source.Site, heal proxy.Heal, change source.CallEdit, conflict string) string {
	if len(change.Own) == 0 {
		conflict = cmp.Or(heal.Conflict, heal.Elsewhere)
	}
	if conflict != "" {
		return "it has different meanings: " + conflict
	}
	for _, other := range heal.Beside {
		if len(change.Own) > 0 && slices.Contains(site.File.CallsAt(heal.At.Line, playwright.Parse(other)), site) {
			return "it is built at run time, and so is " + other + ", which still works"
		}
	}
	return change.Doubt
}

package suite

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/project/playwright"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/proxy"
)

// maxDuplicates bounds patch.duplicates, since each of them costs a run of the suite.
const maxDuplicates = 12

// patch is the edits that make a run's heals permanent.
type patch struct {
	edits   source.Edits
	repairs []Repair
	// duplicates are constants or templates that hold the same locator. The suite may not use them all, and an
	// unused one may stand for another element. See dropUnused.
	duplicates []*source.Site
}

// skipped holds the sites that a patch leaves alone, each with the reason.
type skipped map[*source.Site]string

// incomplete reports whether the suite needs a repair that the patch lacks.
func (p *patch) incomplete() bool {
	return slices.ContainsFunc(p.repairs, func(r Repair) bool { return r.Unpatched != "" && !r.optional })
}

// plan works out the patch for some heals.
func (j *job) plan(heals []proxy.Heal, out skipped) *patch {
	p, places, mover := &patch{edits: source.Edits{}}, index(j.files), source.NewMover(j.tree)
	var built, calls []proxy.Heal
	for _, heal := range heals {
		if heal.Using == playwright.Using {
			calls = append(calls, heal)
			continue
		}
		found := j.editable(places[key(heal.Using, heal.Value)])
		if len(found) == 0 {
			built = append(built, heal)
			continue
		}
		doubt := p.doubt(heal, found)
		for _, site := range found {
			r := repair(heal, key(heal.Using, heal.Value), site)
			reason := doubt
			if reason == "" && site.Plural && !heal.Listed && r.from.Using != source.ByID && len(found) > 1 {
				reason, r.optional = "here it finds a list, which the new locator might not", true
			}
			edits := j.rewrite(site, heal, &r)
			if j.allows(&r, reason, out) {
				p.edits.Add(j.moved(mover, edits, &r))
			}
			p.repairs = append(p.repairs, r)
		}
	}
	j.planTemplates(p, built, places, out)
	j.planCalls(p, calls, out)
	p.edits.Add(mover.Finish())
	slices.SortStableFunc(p.repairs, func(a, b Repair) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return p
}

func (j *job) editable(all []*source.Site) []*source.Site {
	return slices.DeleteFunc(slices.Clone(all), func(site *source.Site) bool { return j.runner.unselected(site.File, site.Offset()) })
}

// doubt says why the sites of one locator may not all mean the element that it healed to, or returns "". It adds any
// duplicates among them to the patch.
func (p *patch) doubt(heal proxy.Heal, found []*source.Site) string {
	doubt, duplicates := compareSites(found)
	switch {
	case heal.Conflict != "":
		return "it has different meanings: " + heal.Conflict
	case !p.addDuplicates(duplicates):
		return "several constants have it, perhaps with different meanings"
	}
	return doubt
}

// addDuplicates adds the sites that the patch does not have yet. If that would exceed maxDuplicates, it adds none and
// returns false.
func (p *patch) addDuplicates(found []*source.Site) bool {
	fresh := slices.DeleteFunc(slices.Clone(found), func(site *source.Site) bool { return slices.Contains(p.duplicates, site) })
	if len(p.duplicates)+len(fresh) > maxDuplicates {
		return false
	}
	p.duplicates = append(p.duplicates, fresh...)
	return true
}

// allows reports whether a repair is to be written, and otherwise notes why not. A repair that could be written but
// is in doubt gets a code, with which --accept writes it anyway.
func (j *job) allows(r *Repair, doubt string, out skipped) bool {
	sum := sha256.Sum256(fmt.Append(nil, r.File, r.Line, r.Old, r.New))
	code := hex.EncodeToString(sum[:3])
	switch {
	case r.site.OptOut:
		r.Unpatched = "a comment opts it out"
	case r.Unpatched != "":
		r.Unpatched = cmp.Or(doubt, r.Unpatched)
	case slices.Contains(j.Proxy.Accept, code):
		j.accepted, r.optional = append(j.accepted, code), false
	case doubt != "":
		r.Unpatched, r.Code = doubt, code
	case out[r.site] != "":
		r.Unpatched, r.Code, r.optional = out[r.site], code, true
	}
	return r.Unpatched == ""
}

// choicesFor lists a heal's new locators, with those first that keep the old one's strategy.
func choicesFor(heal proxy.Heal, old source.Locator) []source.Locator {
	choices := make([]source.Locator, len(heal.Locators))
	for i, l := range heal.Locators {
		choices[i] = source.Locator(l)
	}
	choices = source.Preferring(old.Using, choices)
	for i, choice := range choices {
		// In a search of the whole document, .//a is the same as //a.
		if choice.Using == source.ByXPath && heal.Within == "" && strings.HasPrefix(choice.Value, ".//") && !strings.HasPrefix(old.Value, ".") {
			choices[i].Value = choice.Value[1:]
		}
	}
	return choices
}

// rewrite returns the edits of one repair, or notes in it why there are none.
func (j *job) rewrite(site *source.Site, heal proxy.Heal, r *Repair) source.Edits {
	edits, chosen, err := site.Rewrite(choicesFor(heal, site.Readings()[0]))
	j.noteRewrite(r, edits, chosen, err)
	return edits
}

// noteRewrite records in a repair the result of rewriting its site.
func (j *job) noteRewrite(r *Repair, edits source.Edits, chosen source.Locator, err error) {
	if err != nil {
		r.Unpatched = err.Error()
		return
	}
	r.New, r.chosen, r.to = proxy.Locator(chosen).String(), chosen, key(chosen.Using, chosen.Value)
	for file, changes := range edits {
		if slices.ContainsFunc(changes, func(edit disk.Edit) bool { return j.runner.unselected(file, edit.Start) }) {
			r.Unpatched = "its strategy would have to change in a test outside the selection"
		}
	}
}

// moved returns the edits that put a repaired locator in its test's page object, if it has one. That is done only
// for pytest files: the patch for a command changes locators and nothing else.
func (j *job) moved(mover *source.Mover, edits source.Edits, r *Repair) source.Edits {
	if len(j.Command) == 0 && !r.site.File.IsData() {
		if moved, reference := mover.Move(r.site, r.chosen); reference != "" {
			edits, r.MovedTo = moved, reference
		}
	}
	return edits
}

// compareSites looks at the sites of one locator. If they are in several languages, doubt says so, since only one of
// those was run. Otherwise it returns the constants and data entries among them that may be unused.
func compareSites(found []*source.Site) (doubt string, duplicates []*source.Site) {
	var first *source.File
	for _, site := range found {
		// A Robot suite may include Python, and any suite may read data files, so those two do not count.
		if file := site.File; file.Language() != "robot" && !file.IsData() {
			if first = cmp.Or(first, file); file.Language() != first.Language() {
				return fmt.Sprintf("it stands in both %s and %s, and the command does not show which was run", first.Path, file.Path), nil
			}
		}
		if site.Name != "" || site.File.IsData() {
			duplicates = append(duplicates, site)
		}
	}
	if len(found) == 1 || len(duplicates) == 1 && !duplicates[0].File.IsData() {
		return "", nil
	}
	return "", duplicates
}

func repair(heal proxy.Heal, old proxy.Locator, site *source.Site) Repair {
	r := Repair{Old: old.String(), Element: heal.Now, Confidence: heal.Confidence, Reasons: heal.Reasons, site: site, from: old}
	r.sent = proxy.Locator{Using: heal.Using, Value: heal.Value}
	if old.Using == source.ByDefault {
		r.Old = old.Value
	}
	if len(heal.Locators) > 0 {
		r.New = heal.Locators[0].String()
	}
	if site != nil {
		r.File, r.Line, r.Name = site.File.Path, site.Line, site.Name
	}
	return r
}

// unfound returns a repair that is only a suggestion, for a locator that is not written out in the source.
func (j *job) unfound(heal proxy.Heal, old proxy.Locator) Repair {
	for _, file := range j.files {
		for _, site := range file.Sites {
			if site.CouldBuild(old.Value) || site.CouldBuild(heal.Value) {
				r := repair(heal, old, site)
				r.Unpatched = "it is built at run time"
				return r
			}
		}
	}
	r := repair(heal, old, nil)
	r.Unpatched = "it is not written out in this project's source: it is built at run time, or comes from elsewhere"
	for _, err := range j.tree.Unread {
		j.note("Not searched: %v", err)
	}
	return r
}

package suite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/proxy"
)

// maxTwins bounds the constants that each cost a run to tell apart.
const maxTwins = 12

// patch is the edits that make a run's heals permanent.
type patch struct {
	edits   source.Edits
	repairs []Repair
	// twins are constants of one name and locator in several classes. Only leaving
	// one out shows whether the suite used it, and so whether its new locator is proved.
	twins []*source.Site
}

// plan works out the patch for some heals, leaving the unused sites alone.
func (j *job) plan(heals []proxy.Heal, unused []*source.Site) *patch {
	p, places, mover := &patch{edits: source.Edits{}}, index(j.files), source.NewMover(j.tree)
	for _, heal := range heals {
		old := key(heal.Using, heal.Value)
		found := slices.DeleteFunc(slices.Clone(places[old]), func(site *source.Site) bool { return j.runner.frozen(site.File, site.Offset()) })
		if len(found) == 0 {
			p.repairs = append(p.repairs, j.unfound(heal, old))
			continue
		}
		doubt, twins := meanings(found)
		if heal.Conflict != "" {
			doubt = "it has different meanings: " + heal.Conflict
		} else if len(p.twins)+len(twins) > maxTwins {
			doubt = "several classes have it, perhaps with different meanings"
		} else if doubt == "" {
			p.twins = append(p.twins, twins...)
		}
		for _, site := range found {
			r := repair(heal, old, site)
			switch {
			case doubt != "":
				r.Unpatched = doubt
			case site.OptOut:
				r.Unpatched = "a comment opts it out"
			case slices.Contains(unused, site):
				r.Unpatched, r.aside = "the suite did not use it, so it may mean something else here", true
			case site.Plural && old.Using != proxy.ByID && len(found) > 1:
				r.Unpatched, r.aside = "here it finds a list, which the new locator might not", true
			default:
				j.rewrite(p, mover, site, heal, &r)
			}
			p.repairs = append(p.repairs, r)
		}
	}
	p.edits.Add(mover.Finish())
	slices.SortStableFunc(p.repairs, func(a, b Repair) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return p
}

func (j *job) rewrite(p *patch, mover *source.Mover, site *source.Site, heal proxy.Heal, r *Repair) {
	choices := make([]source.Locator, len(heal.Locators))
	for i, l := range heal.Locators {
		choices[i] = source.Locator(l)
	}
	edits, chosen, err := site.Rewrite(choices)
	if err != nil {
		r.Unpatched = err.Error()
		return
	}
	for file, changes := range edits {
		if slices.ContainsFunc(changes, func(edit disk.Edit) bool { return j.runner.frozen(file, edit.Start) }) {
			r.Unpatched = "its strategy would have to change in a test outside the selection"
			return
		}
	}
	r.New = proxy.Locator(chosen).String()
	// A command's diff holds locators alone.
	if len(j.Command) == 0 {
		if moved, reference := mover.Move(site, chosen); reference != "" {
			edits, r.MovedTo = moved, reference
		}
	}
	p.edits.Add(edits)
}

// meanings says why the sites of one locator may not all mean one element, or else lists its twins.
func meanings(found []*source.Site) (doubt string, twins []*source.Site) {
	plainName := strings.NewReplacer("_", "", " ", "")
	for _, site := range found {
		if (site.File.Language() == "robot") == (found[0].File.Language() == "robot") && site.File.Language() != found[0].File.Language() {
			return fmt.Sprintf("it stands in both %s and %s, and the command does not show which was run", found[0].File.Path, site.File.Path), nil
		}
		if site.Name == "" {
			continue
		}
		if len(twins) > 0 && !strings.EqualFold(plainName.Replace(site.Name), plainName.Replace(twins[0].Name)) {
			return fmt.Sprintf("it has different meanings, as %s in %s and %s in %s", twins[0].Name, twins[0].File.Path, site.Name, site.File.Path), nil
		}
		twins = append(twins, site)
	}
	if len(twins) == 1 {
		return "", nil
	}
	return "", twins
}

func repair(heal proxy.Heal, old proxy.Locator, site *source.Site) Repair {
	r := Repair{Old: old.String(), Element: heal.Now, Confidence: heal.Confidence, Reasons: heal.Reasons}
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

// unfound is the suggestion for a locator that no literal holds.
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

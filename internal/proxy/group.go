package proxy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/project/source"
)

// group is the fingerprint of a list: what its members have in common.
type group struct {
	// Sign is a digest of the first member's sign and the count. It shows cheaply that a list is already recorded.
	Sign  string `json:"sign,omitempty"`
	Tag   string `json:"tag"`
	Count int    `json:"count"`
	// Size counts the elements inside the first member.
	Size int `json:"size,omitempty"`
	// Texts are digests of what the members say, without their numbers.
	Texts []string `json:"texts,omitempty"`
	// Marks are the classes, ids and test ids that all members have.
	Marks []string `json:"marks,omitempty"`
	// Filtered is true if the locator left out elements of the same kind, as li.done does. Filter holds the marks
	// that those elements lack.
	Filtered bool     `json:"filtered,omitempty"`
	Filter   []string `json:"filter,omitempty"`
	Section  string   `json:"section,omitempty"`
	Landmark string   `json:"landmark,omitempty"`
	Dialog   string   `json:"dialog,omitempty"`
	// Rivals are the other lists on the page that had some of the same texts.
	Rivals []group `json:"rivals,omitempty"`
}

// liveGroup is a list on the page as it is.
type liveGroup struct {
	group
	Locators []Locator
	Members  []reference
	Role     string
	// Styled holds the recorded classes that still have a rule in the page's style sheets.
	Styled []string
	// First is the text of its first member.
	First string
	// Overlaps indexes the lists that hold some of its members, or lie inside them.
	Overlaps []int
}

const (
	// leastShared is the share of their texts that makes two lists the same one.
	leastShared = 0.5
	// listLead is how far the best list must be ahead of one elsewhere on the page.
	listLead = 0.5
)

func (g group) mapped(change func(string) string) group {
	all := func(texts []string) (changed []string) {
		for _, text := range texts {
			changed = append(changed, change(text))
		}
		return changed
	}
	g.Marks, g.Filter, g.Section, g.Dialog, g.Rivals = all(g.Marks), all(g.Filter), change(g.Section), change(g.Dialog), slices.Clone(g.Rivals)
	for i, rival := range g.Rivals {
		g.Rivals[i] = rival.mapped(change)
	}
	return g
}

func (g group) describe() string {
	text := fmt.Sprintf("a list of %d %s", g.Count, g.Tag)
	if place := cmp.Or(g.Dialog, g.Section); place != "" {
		text += fmt.Sprintf(" under %q", place)
	}
	return text
}

func (g liveGroup) describe() string {
	if g.First == "" {
		return g.group.describe()
	}
	return fmt.Sprintf("%s, from %q", g.group.describe(), g.First)
}

func wordsOf(texts ...string) []string {
	return union(strings.Fields(match.SpellOut(digits.ReplaceAllString(strings.Join(texts, " "), " "))))
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(item string) bool { return slices.Contains(some, item) })
}

// shared is the size of the intersection of two sets, as a share of their union.
func shared(a, b []string) float64 {
	all := len(union(a, b...))
	return float64(len(a)-len(without(a, b))) / float64(max(all, 1))
}

func pointsIf(holds bool, points float64) float64 {
	if holds {
		return points
	}
	return 0
}

// likeness scores how alike two lists are. It ignores the number of members, which is for the suite to check.
func (g group) likeness(now group) float64 {
	return 2*shared(g.Texts, now.Texts) + shared(wordsOf(g.Marks...), wordsOf(now.Marks...)) + shared(wordsOf(g.Section), wordsOf(now.Section)) +
		pointsIf(g.Tag == now.Tag, 0.5) + pointsIf(g.Size == now.Size, 0.5) + pointsIf(g.Landmark == now.Landmark, 0.25)
}

// objection says why a list cannot be the recorded one, or returns "".
func (g group) objection(now group) string {
	differ := func(a, b string) bool { return a != "" && b != "" && shared(wordsOf(a), wordsOf(b)) == 0 }
	// The texts may be data that changes from run to run. The same marks and structure are then enough.
	sameBuild := g.Tag == now.Tag && g.Size == now.Size && len(g.Marks) > 0 && len(without(wordsOf(g.Marks...), wordsOf(now.Marks...))) == 0 &&
		(g.Section == "") == (now.Section == "") && g.Landmark == now.Landmark && g.Count > 1
	switch {
	case shared(g.Texts, now.Texts) < leastShared && !sameBuild:
		return "holds other things"
	case differ(g.Section, now.Section) || differ(g.Dialog, now.Dialog) || (g.Dialog == "") != (now.Dialog == ""):
		return "is in another part of the page"
	case !g.Filtered && now.Filtered:
		return "leaves out others of its kind, which the recorded list did not"
	case len(g.Filter)+len(now.Filter) > 0 && shared(wordsOf(g.Filter...), wordsOf(now.Filter...)) == 0:
		return "is picked from among its kind in another way"
	case slices.ContainsFunc(g.Rivals, func(rival group) bool { return rival.likeness(now) >= g.likeness(now) }):
		return "is as like another list that was on the page"
	}
	return ""
}

// successors returns the list's new marks that may replace those which the old locator tested for. needed is true if
// any of those was lost. A lost mark with no successor may be a state that the app no longer sets, which is a bug.
func (g group) successors(wire Locator, now liveGroup) (gained []string, needed bool) {
	_, last := splitLast(wire.likeSelenium())
	names := strings.FieldsFunc(unescapeCSS(last), func(r rune) bool { return strings.ContainsRune(` .#[]='"(),@^*~$:`, r) })
	tested := without(g.Marks, without(g.Marks, names))
	lost := without(tested, now.Marks)
	gained = without(now.Marks, g.Marks)
	if len(lost) < len(tested) || len(without(lost, now.Styled)) < len(lost) {
		// The lost mark may be a state, if it is one of several, as in .row.overdue, or if the page still has a
		// style for it. Its successor must then share a word with it: .on-time is not a new name for .overdue.
		gained = slices.DeleteFunc(gained, func(mark string) bool { return shared(wordsOf(mark), wordsOf(lost...)) == 0 })
	}
	return gained, len(lost) > 0
}

// locatorsFor returns those of a list's locators that check for everything that the old one did.
func (g group) locatorsFor(wire Locator, now liveGroup) []Locator {
	gained, needed := g.successors(wire, now)
	keep := append(conditions(wire, false), expectedText(wire, false, "")...)
	wire = wire.likeSelenium()
	if wire.Using == source.ByXPath {
		keep = append(keep, quotedIn(textLiteral, wire.Value)...)
	}
	// If the old locator had no id, those with one come last. The old one may also be used for other lists, on other
	// pages.
	narrower := func(l Locator) float64 {
		return pointsIf(strings.Contains(l.Value, "#") && !strings.Contains(wire.Value, "#"), 1)
	}
	sorted := slices.SortedStableFunc(slices.Values(now.Locators), func(a, b Locator) int { return cmp.Compare(narrower(a), narrower(b)) })
	return slices.DeleteFunc(sorted, func(l Locator) bool {
		has := func(word string) bool { return strings.Contains(strings.ToLower(l.Value), strings.ToLower(word)) }
		return needed && !slices.ContainsFunc(gained, has) || slices.ContainsFunc(keep, func(word string) bool { return !has(word) })
	})
}

// listVerdict is the list that a locator now means, or why there is none.
type listVerdict struct {
	recorded group
	// best is nil if nothing on the page is like the recorded list.
	best      *liveGroup
	score     float64
	objection string
	ambiguous bool
}

func (v listVerdict) accepted() bool { return v.best != nil && v.objection == "" }

// chooseList picks the live list that is one of those recorded.
func chooseList(wire Locator, recorded []group, live []liveGroup) listVerdict {
	verdicts := make([]listVerdict, len(live))
	better := func(a, b listVerdict) int {
		return cmp.Or(cmp.Compare(pointsIf(a.accepted(), 1), pointsIf(b.accepted(), 1)), cmp.Compare(a.score, b.score))
	}
	best, at := listVerdict{recorded: recorded[0]}, -1
	for i, now := range live {
		for _, was := range recorded {
			v := listVerdict{recorded: was, best: new(now), score: was.likeness(now.group), objection: was.objection(now.group)}
			if v.best.Locators = was.locatorsFor(wire, now); len(v.best.Locators) == 0 {
				v.objection = cmp.Or(v.objection, "lacks something that the locator checks for")
			}
			if verdicts[i].best == nil || better(v, verdicts[i]) > 0 {
				verdicts[i] = v
			}
		}
		if at < 0 || better(verdicts[i], best) > 0 {
			best, at = verdicts[i], i
		}
	}
	for i, other := range verdicts {
		if best.accepted() && other.accepted() && !slices.Contains(live[at].Overlaps, i) && best.score-other.score < listLead {
			best.objection, best.ambiguous = "fits no better than "+other.best.describe(), true
		}
	}
	return best
}

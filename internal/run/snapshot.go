package run

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/outline"
	"github.com/darn/darn/internal/run/page"
)

// Snapshot is a page at one moment. It is kept after the page has changed, so that
// one can ask whether a check held before a step.
type Snapshot struct {
	outline.Page
	where  inpage.Where
	texts  []string
	dialog string
	expand func(string) string
}

// Held reports whether a check would have held at an earlier moment. For a check of an element,
// part is that element in the later snapshot now. Doubt says yes.
func (l *Live) Held(ctx context.Context, then *Snapshot, action plan.Action, now *Snapshot, part *outline.Part) bool {
	check, want := *action.Check, then.expand(action.Value)
	holds := func(forms ...string) bool {
		var matches bool
		err := l.attempt.Tabs.Current.CallMain(ctx, "compares", page.Args{"check": check, "expected": want, "forms": forms}, &matches)
		return err != nil || matches != check.Not
	}
	switch {
	case check.Of == plan.OfURL:
		return holds(cmp.Or(then.where.URL, "about:blank"))
	case check.Of == plan.OfTitle:
		return holds(then.where.Title)
	case check.Of == plan.OfDialog:
		return then.dialog != "" && holds(then.dialog)
	case check.Of == plan.OfDownload:
		return check.Not
	case part == nil:
		return holds(then.texts...)
	}
	return slices.ContainsFunc(then.twins(action, now, part), func(twin *outline.Part) bool {
		switch check.Of {
		case plan.OfState:
			return twin.Is(want) != check.Not
		case plan.OfValue:
			return holds(then.expand(twin.Value))
		}
		text := then.expand(twin.Text())
		_, unlabelled, _ := strings.Cut(text, ":")
		return holds(text, unlabelled)
	})
}

// rowKey tells a row from its neighbours.
func rowKey(part *outline.Part) string {
	for _, child := range part.Children {
		if part.IsRow() && child.Name != "" {
			return child.Name
		}
	}
	return ""
}

// Blank is the page that a context starts on.
func Blank() *Snapshot {
	return &Snapshot{texts: []string{""}, expand: func(template string) string { return template }}
}

// twins are what a check of an element would have read at this moment. If the page has been drawn
// anew since, anything of the same role and name stands for the element, so doubt says yes.
func (s *Snapshot) twins(action plan.Action, now *Snapshot, part *outline.Part) (twins []*outline.Part) {
	lineage := now.Lineage(part.Ref)
	framesEveryPage := slices.ContainsFunc(lineage, func(above *outline.Part) bool {
		return slices.Contains([]string{"header", "nav", "footer", "sidebar"}, above.Role)
	})
	same := s.Find(part.Ref)
	switch {
	case same == nil && !framesEveryPage && !s.SamePage(now):
		// What another page lists is another element, whatever it is called.
		return nil
	case action.Target != nil && action.Target.Ordinal != 0 && part.IsRow():
		return s.inPlaceOf(now.Parts, lineage)
	case same != nil:
		return []*outline.Part{same}
	}
	for other := range s.All() {
		if other.Role == part.Role && s.expand(other.Name) == s.expand(part.Name) && s.expand(rowKey(other)) == s.expand(rowKey(part)) {
			twins = append(twins, other)
		}
	}
	return twins
}

// inPlaceOf returns what stood where the last of a lineage stands in a later page.
func (s *Snapshot) inPlaceOf(later, lineage []*outline.Part) (found []*outline.Part) {
	earlier := s.Parts
	for _, part := range lineage {
		alike := func(parts []*outline.Part) []*outline.Part {
			return slices.DeleteFunc(slices.Clone(parts), func(other *outline.Part) bool { return other.Role != part.Role })
		}
		at, there := slices.Index(alike(later), part), alike(earlier)
		if at >= len(there) {
			return nil
		}
		found, earlier, later = there[at:at+1], there[at].Children, part.Children
	}
	return found
}

// SamePage reports whether two snapshots have one address, but for its query.
func (s *Snapshot) SamePage(other *Snapshot) bool {
	return query.ReplaceAllString(s.URL, "") == query.ReplaceAllString(other.URL, "")
}

var query = regexp.MustCompile(`\?[^#]*`)

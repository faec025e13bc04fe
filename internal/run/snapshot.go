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

// Held reports whether a check would have passed on the earlier snapshot then. For a check of an element, part is that
// element in the later snapshot now. When unsure it returns true, so that the check is not taken as proof that a step
// had an effect.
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
	return slices.ContainsFunc(then.counterparts(action, now, part), func(twin *outline.Part) bool {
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

// rowKey returns the name of a row's first named cell, which tells it from other rows. It is "" for any other part.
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

// counterparts returns the parts of this snapshot that correspond to a part of the later snapshot now. If the page has
// been re-rendered in between, every part with the same role and name is returned.
func (s *Snapshot) counterparts(action plan.Action, now *Snapshot, part *outline.Part) (counterparts []*outline.Part) {
	lineage := now.Lineage(part.Ref)
	framesEveryPage := slices.ContainsFunc(lineage, func(above *outline.Part) bool {
		return slices.Contains([]string{"header", "nav", "footer", "sidebar"}, above.Role)
	})
	same := s.Find(part.Ref)
	switch {
	case same == nil && !framesEveryPage && !s.SamePage(now):
		// This snapshot is of another page, whose content is not the same element even if it has the same name.
		return nil
	case action.Target != nil && action.Target.Ordinal != 0 && part.IsRow():
		return s.inPlaceOf(now.Parts, lineage)
	case same != nil:
		return []*outline.Part{same}
	}
	for other := range s.All() {
		if other.Role == part.Role && s.expand(other.Name) == s.expand(part.Name) && s.expand(rowKey(other)) == s.expand(rowKey(part)) {
			counterparts = append(counterparts, other)
		}
	}
	return counterparts
}

// inPlaceOf returns the part of this snapshot that is at the same position as a part of a later one, such as the first
// row of the second table. lineage leads from the top of the later page down to that part.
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

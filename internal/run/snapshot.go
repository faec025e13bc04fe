package run

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/outline"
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

// Held reports whether a check would have held at this moment. For a check of an
// element, part is that element in a later snapshot. If the page has been drawn
// anew since, anything of the same role and name stands for it, so doubt says yes.
func (s *Snapshot) Held(action plan.Action, part *outline.Part) bool {
	check, want := *action.Check, s.expand(action.Value)
	switch {
	case check.Of == plan.OfURL:
		return compare.URLHolds(check.Op, s.where.URL, want) != check.Not
	case check.Of == plan.OfTitle:
		return compare.TextHolds(check, want, s.where.Title)
	case check.Of == plan.OfDialog:
		return s.dialog != "" && compare.TextHolds(check, want, s.dialog)
	case check.Of == plan.OfDownload:
		return check.Not
	case part == nil:
		return compare.TextHolds(check, want, s.texts...)
	}
	var twins []*outline.Part
	if same := s.Find(part.Ref); same != nil {
		twins = append(twins, same)
	} else {
		for other := range s.All() {
			if other.Role == part.Role && s.expand(other.Name) == s.expand(part.Name) && s.expand(rowKey(other)) == s.expand(rowKey(part)) {
				twins = append(twins, other)
			}
		}
	}
	return slices.ContainsFunc(twins, func(twin *outline.Part) bool {
		switch check.Of {
		case plan.OfState:
			return twin.Is(want) != check.Not
		case plan.OfValue:
			return compare.TextHolds(check, want, s.expand(twin.Value))
		}
		text := s.expand(twin.Text())
		_, unlabelled, _ := strings.Cut(text, ":")
		return compare.TextHolds(check, want, text, unlabelled)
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

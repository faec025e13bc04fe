package english

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// looksParts adds what the claims about looks need to those of checkParts.
func looksParts(a plan.Action, parts map[string]string) {
	switch a.Check.Of {
	case plan.OfLayout, plan.OfScrollbar:
		parts["value"] = a.Value
	case plan.OfAccessibility:
		var level []string
		for part := range strings.SplitSeq(a.Value, ", ") {
			switch {
			case slices.Contains(impacts, part):
				parts["impact"] = part + pick(part == "critical", "", " or worse")
			case part == "best practices":
				level = append(level, "including "+part)
			case strings.HasPrefix(part, "WCAG"):
				level = append(level, "under "+part)
			}
		}
		parts["value"] = strings.Join(level, " ")
	case plan.OfPicture:
	default:
		return
	}
	if a.Target == nil {
		parts["target"] = "the page"
	}
}

// leftOut writes the rules and the elements that a check leaves out.
func (w writer) leftOut(a plan.Action) string {
	var all []string
	if _, rules, ok := strings.Cut(a.Value, "except "); ok && a.Check.Of == plan.OfAccessibility {
		for rule := range strings.FieldsSeq(rules) {
			all = append(all, "the rule "+quote(rule))
		}
	}
	for _, t := range a.Check.Ignoring {
		// Quotes would turn a description, such as "the clock", into a text.
		all = append(all, writer{ownWords: true, article: w.article || !t.Quoted}.target(t))
	}
	return pick(len(all) == 0, "", ", ignoring "+strings.Join(all, " and "))
}

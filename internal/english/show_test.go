package english

import (
	"fmt"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// show writes actions in a notation that owes nothing to Format.
func show(actions []plan.Action) string {
	var all []string
	for _, a := range actions {
		parts := []string{string(a.Verb)}
		if c := a.Check; c != nil {
			if a.Verb == plan.Verify {
				parts = nil
			}
			if c.Not {
				parts = append(parts, "NOT")
			}
			parts = append(parts, string(c.Of), c.Attribute)
			if c.Of != plan.OfState {
				parts = append(parts, string(c.Op))
			}
		}
		if a.Value != "" {
			parts = append(parts, "«"+a.Value+"»")
		}
		parts = append(parts, showAPI(a.API))
		for _, t := range []*plan.Target{a.Target, a.To} {
			if t != nil {
				parts = append(parts, showTarget(*t))
			}
		}
		if a.Variable != "" {
			parts = append(parts, "as", a.Variable)
		}
		if a.If != nil {
			parts = append(parts, pick(a.If.Not, "UNLESS", "IF"), showTarget(a.If.Target))
		}
		if a.TimeoutMS != 0 {
			parts = append(parts, fmt.Sprint(a.TimeoutMS, "ms"))
		}
		all = append(all, strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
	}
	return strings.Join(all, "; ")
}

func showTarget(t plan.Target) string {
	text := t.Name + t.Selector
	if t.Kind != "" {
		text += ":" + string(t.Kind)
	} else if t.Noun != "" {
		text += "~" + t.Noun
	}
	if t.Ordinal != 0 {
		text += fmt.Sprint("#", t.Ordinal)
	}
	if t.Scope != nil {
		text += " " + string(t.Scope.Relation) + " " + showTarget(t.Scope.Target)
	}
	return "[" + text + "]"
}

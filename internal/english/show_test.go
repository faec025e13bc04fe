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
		parts := append(showVerb(a), showIntent(a.Intent))
		if a.Value != "" {
			parts = append(parts, "«"+a.Value+"»")
		}
		parts = append(parts, showAPI(a.API))
		if w := a.World; w != nil {
			parts = append(parts, "<"+spaced(w.Name, w.Method, w.URL, pick(w.Status == 0, "", fmt.Sprint(w.Status)), w.File)+">")
		}
		for _, t := range []*plan.Target{a.Target, a.To} {
			if t != nil {
				parts = append(parts, showTarget(*t))
			}
		}
		parts = append(parts, showAdjuncts(a)...)
		all = append(all, strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
	}
	return strings.Join(all, "; ")
}

func showVerb(a plan.Action) []string {
	c := a.Check
	if c == nil {
		return []string{string(a.Verb), pick(a.Many == 0, "", fmt.Sprint("×", a.Many))}
	}
	parts := []string{pick(a.Verb == plan.Verify, "", string(a.Verb)), pick(c.Each, "EACH", ""), pick(c.Not, "NOT", ""), string(c.Of), c.Attribute}
	for _, option := range c.Options {
		parts = append(parts, string(option))
	}
	return append(parts, pick(c.Of == plan.OfState, "", string(c.Op)))
}

func showIntent(i *plan.Intent) string {
	if i == nil {
		return ""
	}
	parts := []string{string(i.Goal), i.Way, i.Place, i.By, string(i.Direction), string(i.Fit), i.Sort, string(i.Only), pick(i.Try, "TRY", ""), pick(i.Length == 0, "", fmt.Sprint(i.Length))}
	for _, t := range i.Except {
		parts = append(parts, "EXCEPT", showTarget(t))
	}
	return "(" + spaced(parts...) + ")"
}

func showAdjuncts(a plan.Action) (parts []string) {
	if a.Variable != "" {
		parts = append(parts, "as", a.Variable)
	}
	if a.Check != nil {
		for _, t := range a.Check.Ignoring {
			parts = append(parts, "IGNORING", showTarget(t))
		}
	}
	for _, other := range a.Or {
		parts = append(parts, "OR", show(one(other)))
	}
	if a.Until != nil {
		parts = append(parts, "UNTIL", show(one(*a.Until)))
	}
	if when := a.If; when != nil {
		parts = append(parts, pick(when.Otherwise, "ELSE", ""), pick(when.Not, "UNLESS", "IF"), showTarget(when.Target))
		if when.Claim != nil {
			parts[len(parts)-1] = show(one(*when.Claim))
		}
	}
	if a.TimeoutMS != 0 {
		parts = append(parts, fmt.Sprint(a.TimeoutMS, "ms"))
	}
	return parts
}

func showTarget(t plan.Target) string {
	text := t.Name + t.Selector + pick(t.Earlier, "IT", "")
	if t.Kind != "" {
		text += ":" + string(t.Kind)
	} else if t.Noun != "" {
		text += "~" + t.Noun
	}
	if t.Ordinal != 0 {
		text += fmt.Sprint("#", t.Ordinal)
	}
	for i, extra := range []string{t.Hint, t.Side, t.Having, t.Lacking} {
		text += pick(extra == "", "", " "+"?@+-"[i:i+1]+extra)
	}
	if t.Scope != nil {
		text += " " + string(t.Scope.Relation) + " " + showTarget(t.Scope.Target)
	}
	return "[" + text + "]"
}

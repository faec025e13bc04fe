package english

import (
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// onlySeen reads `only "Mug" and "Cap"`: a list has those entries and no others.
func (p *parser) onlySeen(s presence) []plan.Action {
	things, ok := s.things.drop("only", "just")
	if !ok {
		things, ok = s.things.dropEnd("only", "alone")
	}
	if _, isCount := quantityIn(things); !ok || isCount || s.not || s.container != nil && s.container.each {
		return nil
	}
	// `Only "Paid" orders` means that every row shows "Paid".
	if things = things.opt("the"); len(things) == 2 && things[0].kind == quoted && singular(things.at(1)) != "" {
		things = joined(things[1:], wordsOf("with"), things[:1])
	}
	if end := len(things) - 1; end > 1 && singular(things.at(0)) != "" && things[end].kind == quoted && oneOf(things.at(1), "with", "containing", "from") && things[:end].unquoted() {
		return p.claim(joined(wordsOf("every row contains"), things[end:])).actions
	}
	if things.at(0) == "message" && len(things) > 1 {
		things = things[1:]
	}
	var names []string
	var details []plan.Action
	for _, name := range entryNames(things) {
		if name.kind == quoted {
			names = append(names, name.text)
		}
		if detail := (words{name}).aside(); len(detail) == 1 { // Emma (1815)
			details = append(details, verify(plan.OfText, plan.Contains, false, &plan.Target{Name: name.text, Quoted: true, Kind: plan.KindRow, Noun: "row"}, detail.String()))
		}
	}
	if len(names) == 0 {
		return nil
	}
	return append(one(verify(plan.OfOnly, plan.Equals, false, listOf(s), strings.Join(names, "\n"))), details...)
}

// listOf returns the element that the things are said to be in, or nil for the page's main list.
func listOf(s presence) *plan.Target {
	var t *plan.Target
	if s.container != nil {
		t = s.container.target
	} else if s.scope != nil {
		t = &s.scope.Target
	}
	if t != nil && !t.Quoted && t.Scope == nil && t.Ordinal == 0 && t.Selector == "" && (oneOf(t.Kind, plan.KindList, plan.KindTable) || t.Kind == "" && t.Name == strings.ToLower(t.Name)) {
		return nil
	}
	return t
}

// inOrder reads `"Cap", "Mug" and "Tent"` as the order of things from the top.
func (p *parser) inOrder(c claim) []plan.Action {
	_, names, _ := c.rest.take("in-order")
	list := pieces(names.opt(":"), "and", "then")
	if len(names) == len(c.rest) || len(list) < 2 || c.not || !c.subject.ordinary() {
		return nil
	}
	var checks []plan.Action
	for i := range list[1:] {
		upper, lower := entryName(list[i]), entryName(list[i+1])
		if upper == nil || lower == nil {
			return nil
		}
		checks = append(checks, p.claim(joined(upper, wordsOf("is above"), lower)).actions...)
	}
	return checks
}

// appearsTimes reads `"Mug" appears only once in the list`.
func (p *parser) appearsTimes(c claim, rest words) []plan.Action {
	text, isText := quotedText(c.subject)
	if name := entryName(c.subject); !isText && name != nil {
		text, isText = name[0].text, true
	}
	times, place := timesIn(rest)
	for end := 2; times == 0 && end < len(rest); end++ {
		if n, after := timesIn(rest[end:]); n > 0 && len(after) == 0 {
			times, place = n, rest[:end]
		}
	}
	if !isText || text == "" || times == 0 || c.not {
		return nil
	}
	a := verify(plan.OfTimes, plan.Equals, false, nil, strconv.Itoa(times))
	a.To = &plan.Target{Name: text, Quoted: true}
	if len(place) == 0 {
		return one(a)
	}
	scope, ok := p.place(place)
	switch {
	case !ok || scope != nil && scope.Relation != plan.In:
		return nil
	case scope == nil:
		return p.onNamedPage(place[1:], one(a))
	}
	a.Target = &scope.Target
	return one(a)
}

// timesIn takes "only once" or "3 times" off the front, or gives 0.
func timesIn(ts words) (int, words) {
	ts = ts.opt("exactly", "only", "just")
	if n, ok := number(ts.at(0)); ok && oneOf(ts.at(1), "time", "times") {
		return n, ts[2:].opt("only")
	}
	if n := slices.Index([]string{"once", "twice"}, ts.at(0)) + 1; n > 0 {
		return n, ts[1:].opt("only")
	}
	return 0, nil
}

package english

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// withAsides adds the checks that a check's asides (its words in brackets) ask for. A plain remark is ignored. An
// aside with a quotation, an address, a list or a verb must be readable as a check, or the step is refused.
func (p *parser) withAsides(ts words, checks []plan.Action) []plan.Action {
	for i := range ts {
		aside := ts[i : i+1].aside()
		if len(aside) == 0 || exampleOpening.MatchString(ts[i].aside) || !claimsSomething(aside) || isUsed(aside, checks) {
			continue
		}
		more := p.asideClaim(aside)
		if len(more) == 0 {
			return p.refuse(fmt.Sprintf("the words in brackets, “%s”, cannot be checked; give them a step of their own, or leave them out", ts[i].aside))
		}
		checks = both(checks, more)
	}
	return checks
}

func claimsSomething(aside words) bool {
	return !aside.unquoted() || aside.uses("finite") || aside.has(0, "condition") || len(pieces(aside, "and")) > 2 ||
		slices.ContainsFunc(aside, func(t token) bool { return strings.Contains(t.text, "/") && addressLike.MatchString(t.text) })
}

// isUsed reports whether an aside has already been read as the checks' condition or value.
func isUsed(aside words, checks []plan.Action) bool {
	return slices.ContainsFunc(checks, func(a plan.Action) bool { return a.If != nil || a.Value == aside.last().text })
}

func (p *parser) asideClaim(aside words) []plan.Action {
	if aside.has(0, "condition") || aside.uses("negation") && !aside.uses("finite") {
		return nil
	}
	if r := p.claim(aside); r.ok() {
		return r.actions
	}
	if names := pieces(aside, "and"); len(names) > 2 && !slices.ContainsFunc(names, func(name words) bool { return !name[0].capitalised() }) {
		return each(names, func(name words) []plan.Action { return p.textSeen(presence{}, name.String()) })
	}
	if list := aside.opt("including", "with", "showing"); !list.uses("finite") && (!list.unquoted() || !list.ordinary()) {
		return p.seen(list, false)
	}
	return nil
}

// withExpectation adds the result that an action has in brackets: `Click Save (expected: "Saved" is shown)`.
func (p *parser) withExpectation(ts words, actions []plan.Action) []plan.Action {
	aside := ts.aside()
	marked := len(aside) > 1 && (hasCommand(aside, "verify") && !oneOf(aside.at(0), "see", "note", "test", "control") || aside.has(0, "caption") && aside.at(1) == ":")
	if !marked && !aside.mentions("should", "must") {
		return actions
	}
	outer := p.referent
	p.referent = referent(actions[len(actions)-1])
	result := p.step(aside).actions
	if p.referent = outer; len(result) > 0 && isCheck(result[0]) {
		return both(actions, result)
	}
	if marked {
		return p.refuse(fmt.Sprintf("the words in brackets, “%s”, cannot be checked; give them a step of their own, or leave them out", ts.asideText()))
	}
	return actions
}

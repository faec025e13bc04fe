package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// stateOf reads a word such as "disabled" as a state and whether it is the opposite of that.
func stateOf(ts words) (state string, not, ok bool) {
	meaning, ok := ts.whole("state")
	state, not = strings.CutPrefix(meaning, "not ")
	return state, not, ok
}

// inState reads a claim that one or more elements are in a state: "The Save and Cancel buttons are disabled".
func (p *parser) inState(c claim) []plan.Action {
	said := c.rest.opt("marked").opt("as").skipEnd("afterthought")
	if rest, ok := said.dropEnd("state", "mode"); ok {
		said = rest.opt("in").skip("article")
	}
	if c.modal == "can" && said.key() == "clicked" {
		said = wordsOf("clickable")
	}
	if said.at(0) == "the" && said.mentions("selected") && oneOf(said.last().word, "value", "option") && len(said) <= 4 {
		said = wordsOf("selected")
	}
	state, not, ok := stateOf(said)
	activity, isActivity := said.whole("activity")
	if !ok && (!isActivity || !said[0].lower()) || isStatus(c.subject) && state != plan.Empty {
		return nil
	}
	subjects := c.subject.optPhrase("the value of", "the value in", "value of")
	list := items(subjects.opt("both"), "and")
	if names := pieces(subjects.opt("both"), "and"); len(list) == 1 && len(names) > 1 && (c.copula == "are" && !pluralNoun(subjects) && c.whole.mentions("both", "all") || subjects.at(0) == "both") {
		list = names
	}
	return each(list, func(item words) []plan.Action {
		if c.copula == "is" && item.unquoted() && item[0].capitalised() && !item.has(0, "article") && !item.has(0, "quantifier") && pluralNoun(item) {
			item = words{{kind: quoted, text: item.String()}} // "Email alerts is ticked"
		}
		s := p.element(item)
		if s == nil || isPerson(item) && !item.last().proper() {
			return nil
		}
		if isActivity {
			state, not = activityOf(*s.target, said.key()), activity == "not"
		}
		return p.hasState(*s, item, state, not != c.not)
	})
}

// activityOf returns the state that "active" means for an element: selected for a tab, enabled for a button. For
// other elements it returns "", since "active" may be their text.
func activityOf(t plan.Target, word string) string {
	switch {
	case oneOf(t.Kind, plan.KindTab, plan.KindLink, plan.KindOption) || t.Noun == "filter":
		return plan.Selected
	case t.Kind == plan.KindButton && oneOf(word, "active", "inactive"):
		return plan.Enabled
	}
	return ""
}

func (p *parser) hasState(s subject, ts words, state string, not bool) []plan.Action {
	head := ts[:countedNoun(ts)+1]
	if head.last().lower() && pluralNoun(head) && !s.each && (state != plan.Empty || kindOf(singular(head.last().word)) == plan.KindField) || head.opt("the").key() == "fields" {
		if s.target, s.each = p.oneOfEach(ts.opt("the")), true; s.target == nil {
			return nil
		}
	}
	if state == "" || state == plan.Invalid && !s.target.Quoted && isRegion(s.target.Kind) && s.target.Kind != plan.KindForm {
		return nil
	}
	if state == plan.Checked {
		s.target = new(tickable(*s.target))
	}
	s.of = plan.OfState
	return one(s.check(plan.Equals, not, state))
}

// isFocus reads "The focus is on Email".
func (p *parser) isFocus(c claim) []plan.Action {
	element, ok := c.rest.drop("on", "in")
	if !ok || !oneOf(c.subject.opt("the").key(), "focus", "cursor") {
		return nil
	}
	return p.inState(claim{subject: element, rest: wordsOf("focused"), verbGroup: c.verbGroup})
}

package english

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// longestPerson is the most words that name a person.
const longestPerson = 4

// asSomeone reads a line that opens with who does it: `As admin: click "Approve"`.
func (p *parser) asSomeone(whole words, s inherited) *sentence {
	ts, _ := trimLeads(whole)
	end := slices.IndexFunc(ts, func(t token) bool { return t.word == ":" || t.word == "," })
	if ts.at(0) != "as" || end < 2 || end > longestPerson+1 || s.when != nil || s.place != nil {
		return nil
	}
	who, rest := ts[1:end], ts[end+1:]
	// "As expected, …" names nobody. With a comma, only a word for a person or a name does.
	if ts.at(end) == "," && !isPerson(who) && !who.isQuotation() && (len(who) > 1 || !who[0].proper()) {
		return nil
	}
	head := clause{reading: reading{actions: actingAs(who)}, tokens: whole[:len(whole)-len(rest)], start: whole[0].start}
	if !head.ok() {
		return nil
	}
	read := p.sentence(rest, inherited{given: s.given})
	if read == nil || len(read.clauses) == 0 {
		return head.before(read)
	}
	clauses := slices.Clone(read.clauses)
	clauses[0].dependent = true
	return head.before(&sentence{clauses, read.doubt})
}

func actingAs(who words) []plan.Action {
	who = who.opt("a", "an", "the")
	if len(who) == 2 && oneOf(who.at(0), "user", "account") {
		who = who[1:]
	}
	if oneOf(who.key(), "me", "myself", "first user", "first person") && who.unquoted() {
		return actionIf(true, plan.ActAs, plan.FirstPerson)
	}
	plain := who.isQuotation() || len(who) > 0 && len(who) <= longestPerson && who.unquoted() && !who.holds("negation") && !who.holds("join")
	return actionIf(plain && who.String() != "", plan.ActAs, who.String())
}

func peopleTopics() []topic {
	return []topic{newTopic("act switch", newWording(`act as <who…>|switch [back] to <whose> (browser|session)`, func(_ *parser, s slots) []plan.Action {
		if whose := s["whose"]; whose != nil {
			for _, mark := range []string{"'s", "’s"} {
				if name, ok := strings.CutSuffix(whose[0].text, mark); ok {
					return actionIf(name != "", plan.ActAs, name)
				}
			}
			return nil
		}
		return actingAs(s["who"])
	}))}
}

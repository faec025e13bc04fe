package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// sessionRules are the steps that stand for several actions: logging in and searching.
func sessionRules() []rule {
	return []rule{
		form(`($login [to the (site|website|app|application)]|(log|sign) into the (site|website|app|application)) <credentials>`, logIn),
		form(`$login (to|at|on) <.address> <credentials>`, func(m *match) []plan.Action { return append(open(m), logIn(m)...) }),
		form(`{name (log|sign) (in|out|off|up)|login|logout|signout|log-out|sign-out} [of the (site|website|app|application)]`, clickName),
		form(`continue to the password page when asked`, func(*match) []plan.Action { return one(nextPage()) }),

		form(`(search [$page] [for]|look up|do a search for|perform a search for) <value> (in|using|with|from|via) <target>`, func(m *match) []plan.Action {
			m.need(!m.get("value").unquoted() || m.get("target").at(0) == "the" && nounAtEnd(m.get("target")) > 0 || m.get("target").last().word == "bar")
			return search(m)
		}),
		form(`(search [$page] for|look up|do a search for|perform a search for) <value>|search <"value>`, search),
		form(`use <target> to (search for|find|look for|look up) <value>`, search),
		form(`search <.value>`, search),
	}
}

func search(m *match) []plan.Action {
	m.need(m.get("value").at(0) != "for")
	box := purposeTarget(plan.KindSearch)
	if t := m.target("target"); t != nil && (t.Kind == "" || holdsValue(*t)) {
		box = t
	} else if t != nil {
		box = new(within(*box, &plan.Scope{Relation: plan.In, Target: *t}))
	}
	return []plan.Action{{Verb: plan.Type, Target: box, Value: m.value("value")}, {Verb: plan.Press, Value: "Enter"}}
}

var credentialForms = []*pattern{
	newPattern(`(with|using) $pass [:|=] <password> [,] (and|as|for) [$user] [:|=] <user>`),
	newPattern(`(with|using) ($pass|[the] token) [:|=] <password>`),
	newPattern(`(as|with|using) [[the] credentials] [$user [:|=]] <user> [,] [with|and|using] $pass [:|=|of] <password>`),
	newPattern(`(as|with|using) [[the] credentials] [$user] <user> (/|and|with|,) <password>`),
	newPattern(`(as|with|using) [[the] credentials] <.both>`),
}

func logIn(m *match) []plan.Action {
	var actions []plan.Action
	for _, credentials := range credentialForms {
		if m.fit(credentials, m.get("credentials"), func(c *match) bool {
			user, password := c.credential("user"), c.credential("password")
			if c.has("both") {
				user, password, _ = strings.Cut(c.get("both").String(), "/")
				c.need(user != "" && password != "")
			}
			actions = nil
			if c.has("user") || c.has("both") {
				actions = append(actions, plan.Action{Verb: plan.Type, Target: purposeTarget(plan.KindUsername), Value: user}, nextPage())
			}
			actions = append(actions,
				plan.Action{Verb: plan.Type, Target: purposeTarget(plan.KindPassword), Value: password},
				plan.Action{Verb: plan.Click, Target: purposeTarget(plan.KindSubmit)})
			return true
		}) {
			return actions
		}
	}
	return m.refuse("logging in needs a password, and a username if the page asks for one")
}

// credential reads one word or a marked value, so that "valid credentials" is never typed.
func (m *match) credential(slot string) string {
	ts := m.get(slot)
	if len(ts) == 0 {
		return ""
	}
	if text, ok := m.markedValue(ts); ok {
		return text
	}
	// "With username and password" gives neither, but in "password password" one is given.
	before := m.tokens.at(m.find(slot).start - 1)
	word := ts[0].word
	unnamed := oneOf(word, "username", "email", "password") && oneOf(before, "with", "and", "using") ||
		before != "password" && ts[0].lower() && (describers[word] || slot == "password" && (stepVerbs[word] || otherVerbs[word]))
	m.need(len(ts) == 1 && ts[0].kind == plain && !unnamed)
	return ts.String()
}

// nextPage is the click between the pages of a login that asks for the password separately.
func nextPage() plan.Action {
	return plan.Action{
		Verb: plan.Click, Target: purposeTarget(plan.KindSubmit), Implied: true,
		If: &plan.Condition{Target: *purposeTarget(plan.KindPassword), Not: true},
	}
}

// clickName clicks the control that is named by the step's own verb.
func clickName(m *match) []plan.Action {
	var name []string
	for _, t := range m.get("name") {
		name = append(name, t.word)
	}
	return one(plan.Action{Verb: plan.Click, Target: &plan.Target{Name: capitalise(strings.Join(name, " "))}})
}

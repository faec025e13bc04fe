package english

import (
	"regexp"

	"github.com/darn/darn/internal/plan"
)

var thePage = newPattern(`$page`)

// checkRules are the verbs that introduce a claim.
func checkRules() []rule {
	const wait = `wait [[for] (up to|at most) $time]`
	return []rule{
		form(`wait (for|until|till) ($page (to (load|settle|finish loading|be ready|reload)|[is|has] [fully] (loaded|loads|load|ready|settled|finished loading))|`+
			`[the] network (idle|is idle|to be idle)|loading to finish)`, fixed(plan.Wait, "")),
		form(wait+` (until|till|for) <claim>`, waitFor(claimed)),
		form(wait+` for <things>`, waitFor(func(m *match) []plan.Action {
			ts := m.get("things")
			_, isNumber := number(ts.at(0))
			m.need(ts.index(set{"to": true}) < 0 && !ts.uses(linkingVerbs) && !isNumber && !oneOf(ts.last().word, "seconds", "while", "moment", "bit", "second", "minute", "minutes"))
			m.need(!m.is(thePage, ts) && amountAndUnit.FindString(ts.at(0)) == "")
			return sees(m)
		})),
		form(`($verify|(check|test) to see|expected [result]) [that|if|whether] [:|,] <claim>`, claimed),
		form(`check $page for <things>`, sees),
		form(`(verify|assert|ensure|validate|expect|observe|check for|look for) [[the] (presence of|{not absence of})] <things> [<place>]`, func(m *match) []plan.Action {
			// With no predicate, only something in quotes or a kind of element is clearly meant.
			ts := m.get("things")
			_, isCount := m.quantity(ts)
			m.need(!ts.uses(linkingVerbs) && (!ts.unquoted() || isCount || m.tokens[0].word == "expect" && (nounAtEnd(ts) > 0 || ts[0].capitalised()) || m.find("things").start > 2))
			return sees(m)
		}),
	}
}

func claimed(m *match) []plan.Action {
	m.need(!oneOf(m.get("claim").at(0), "that", "if", "whether", ":", ","))
	// In "Check in is disabled" the first two words are a name.
	m.need(!oneOf(m.get("claim").at(0), "in", "out") || !linkingVerbs[m.get("claim").at(1)])
	if m.failed {
		return nil
	}
	c, _ := m.first(m.grammar.claims, m.get("claim"))
	return c.actions
}

func waitFor(build builder) builder {
	return func(m *match) []plan.Action {
		m.waiting = true
		actions := build(m)
		m.waiting = false
		if m.has("amount") {
			return withTimeout(actions, m.duration())
		}
		return actions
	}
}

func verify(of plan.Subject, op plan.Op, not bool, target *plan.Target, value string) plan.Action {
	return plan.Action{Verb: plan.Verify, Target: target, Value: value, Check: &plan.Check{Of: of, Op: op, Not: not}}
}

func stateCheck(target plan.Target, state string, not bool) plan.Action {
	return verify(plan.OfState, plan.Equals, not, &target, state)
}

// op reads the captures of the $compare phrase.
func (m *match) op() plan.Op {
	switch {
	case m.has("contains"):
		return plan.Contains
	case m.has("starts"):
		return plan.StartsWith
	case m.has("ends"):
		return plan.EndsWith
	case m.has("matches"):
		return plan.Matches
	}
	return plan.Equals
}

// compared builds a check for each of the expected values.
func (m *match) compared(of plan.Subject, op plan.Op, target *plan.Target) []plan.Action {
	var actions []plan.Action
	for _, item := range m.signedItems(m.get("value"), m.has("not")) {
		text, ok := m.expected(item.words, item.not)
		m.need(ok)
		if text == "" && op != plan.Equals {
			return m.refuse("every text contains the empty text, so this check says nothing")
		}
		if op == plan.Matches {
			if _, err := regexp.Compile(plan.Expand(text, func(plan.Part) string { return "x" })); err != nil {
				return m.refuse("the pattern is not a valid regular expression: " + err.Error())
			}
		}
		actions = append(actions, verify(of, op, item.not, target, text))
	}
	return actions
}

// pageClaims are about the page as a whole: its address, title, downloads and dialogs.
func pageClaims() []rule {
	const arrive = `($who|$page|it) ($be [back] (on|at)|$be (redirected|taken|sent|returned|brought|navigated) [back] to|` +
		`$do ((land|lands|end up|ends up|arrive|arrives|stay|stays|remain|remains) (on|at)|(redirect|redirects) to))`
	comparison := func(of plan.Subject) builder {
		return func(m *match) []plan.Action {
			// "The Title" is an element of that name, and "has the value" is said of fields.
			m.need(!m.has("bare") || !m.get("bare")[0].proper() && m.get("value").index(set{"value": true}) < 0)
			m.need(m.op() != plan.Equals || !m.isAdjective(m.get("value")))
			return m.compared(of, m.op(), nil)
		}
	}
	download := func(m *match) []plan.Action {
		name := m.get("file")
		m.need(!name.unquoted() || len(name) == 0 || fileName.MatchString(name.String()))
		return one(verify(plan.OfDownload, plan.Equals, m.has("not"), nil, name.String()))
	}
	return []rule{
		form(`$url $compare [:] <value>`, comparison(plan.OfURL)),
		form(arrive+` [the [page|url]] <.address> [page]`, func(m *match) []plan.Action {
			return one(verify(plan.OfURL, plan.Equals, m.has("not"), nil, m.address("address")))
		}),
		form(arrive+` [the] (home page|homepage)`, func(m *match) []plan.Action {
			return one(verify(plan.OfURL, plan.Equals, m.has("not"), nil, "/"))
		}),
		form(arrive+` <somewhere>`, refusal("a page cannot be told by its name; check its URL, its title or some text on it")),
		form(`($title $compare|$page ($be titled|$have [the|a] title [of])) [:] <value>`, comparison(plan.OfTitle)),

		form(`([$a] file [[named|called] <.file>]|[$a] <.file> [file]) ($be downloaded|$do (downloads|download)) [successfully]`, download),
		form(`$a download $do (starts|start|begins|begin|completes|complete|finishes|finish)|$a download $be (complete|finished|started)`, download),
		form(`[the] (download|downloaded file) [name] $compare [named|called] <value>`, comparison(plan.OfDownload)),

		form(`$native [text|message] ($do {contains says|say|reads|read|asks|ask}|$be {contains $shown} (saying|with [the] [text|message])|`+
			`$do {contains appears|appear|opens|open} (saying|with [the] [text|message])) [:] <value>`, comparison(plan.OfDialog)),
		form(`($native (text|message)|[the|an] [browser|native] alert|the (browser|native) dialog) $compare [:] <"value>`, comparison(plan.OfDialog)),
	}
}

var fileName = regexp.MustCompile(`\.\w+$|\}$`)

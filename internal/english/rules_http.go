package english

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/darn/darn/internal/plan"
)

const unknownRequest = `no HTTP step has this form; a sentence with a condition, such as "if name is missing", is for darn plan`

// httpSequence reads a line that opens with an HTTP step. A request's own parts are
// joined by "and" and commas, so here the longest clause is the right one. With
// handled, no rule about pages may try the words.
func (p *parser) httpSequence(whole words, s setting) (clauses []clause, handled bool) {
	if p.pageOnly {
		return nil, false
	}
	p.reason, p.afterRequest = "", s.afterRequest
	all := cuts(whole)
	for _, c := range slices.Backward(all) {
		ts, _ := trimLeads(whole[:c.at])
		head, ok := p.httpStep(ts)
		if !ok {
			continue
		}
		head.tokens, head.start, head.leans = whole[:c.at], whole[0].start, s.when != nil || s.afterRequest && (!checkVerbs[ts.at(0)] || ts.at(0) == "expect") && isCheck(head.actions[0])
		if s.polling && head.leans {
			polled(head.actions)
		}
		if s.place != nil || !p.inherit(&head, s) {
			break
		}
		last := head.actions[len(head.actions)-1]
		next := setting{join: c.join, afterRequest: !last.NeedsPage() || last.If != nil, polling: last.API.Poll && c.join < joinThen}
		if c.join != joinStop {
			next.when = s.when
		}
		if rest, ok := p.sequence(whole[c.next:], next); ok {
			return append([]clause{head}, rest...), true
		}
		return nil, true
	}
	ts, _ := trimLeads(whole)
	first := ts[:len(ts)-len(whole)+all[0].at]
	// In "…returns 200 and no error is shown" the second claim is not about a page.
	dangling := s.afterRequest && oneOf(s.join, joinAnd, joinComma) && !stepVerbs[imperative(ts).at(0)]
	aboutJSON := slices.ContainsFunc(first[:min(len(first), 4)], func(t token) bool { return t.kind == plain && pathStart.MatchString(t.text) }) &&
		!oneOf(imperative(first).at(0), "type", "enter", "set", "fill", "click", "search")
	if !dangling && !aboutJSON && !p.plainlyRequest(ts) {
		return nil, false
	}
	if p.stuck == nil || whole[0].start > p.stuck[0].start {
		p.stuck, p.stuckReason = whole[:all[len(all)-1].at], pick(p.reason == "", unknownRequest, p.reason)
	}
	return nil, true
}

var httpCues = newSet("response response's reply request requests status header credentials token bearer key basic content-type content api server call sent sends made makes")

func (p *parser) httpStep(ts words) (clause, bool) {
	cued := p.afterRequest || slices.ContainsFunc(ts, func(t token) bool { return httpCues[t.word] || isMethod(t) || isJSONPath(t) })
	if !cued || p.depth >= maxDepth {
		return clause{}, false
	}
	p.depth++
	defer func() { p.depth-- }()
	return p.first(p.grammar.http, ts)
}

// polled makes checks send their request again until they hold.
func polled(actions []plan.Action) []plan.Action {
	for i, a := range actions {
		if !a.NeedsPage() && (a.Verb == plan.Send || a.Verb == plan.Verify) {
			actions[i].API.Poll = true
		}
	}
	return actions
}

func (m *match) httpClaim() []plan.Action {
	if m.failed {
		return nil
	}
	c, ok := m.first(m.grammar.httpClaims, m.get("claim"))
	m.need(ok)
	return c.actions
}

func (m *match) sent() plan.Action {
	r, ok := m.request(m.get("request"))
	m.need(ok)
	return send(r)
}

// thenClaim reads a request and a claim about its response.
func (m *match) thenClaim() []plan.Action {
	request := m.sent()
	outer := m.afterRequest
	m.afterRequest = true
	defer func() { m.afterRequest = outer }()
	return append(one(request), m.httpClaim()...)
}

func httpRules() []rule {
	const keep = `(remember|save|store|note [down]|capture|record|keep|read|extract) `
	const as = ` [(from|of|in) the response] (as|in [the|a] variable|into [[the|a] variable]) [variable] <variable>`
	remember := func(of plan.Subject, name func(*match) string) builder {
		return func(m *match) []plan.Action {
			m.need(!m.has("bare") || m.afterRequest || m.has("name") && headerOfResponse(m.get("name")[0]))
			return one(plan.Action{Verb: plan.Remember, Variable: m.variable("variable"), Check: &plan.Check{Of: of}, API: &plan.API{Name: name(m)}})
		}
	}
	unnamed := func(*match) string { return "" }
	return slices.Concat(requestRules(), []rule{
		form(`[$who] wait [[for] (up to|at most) $time] (until|till|for) <claim>`, func(m *match) []plan.Action {
			actions := polled(m.httpClaim())
			if m.has("amount") {
				return withTimeout(actions, m.duration())
			}
			return actions
		}),
		form(`[poll|repeat|retry] <request> (until|till) <claim>`, func(m *match) []plan.Action { return polled(m.thenClaim()) }),
		form(`(poll|repeat|retry) <request>`, func(m *match) []plan.Action { return polled(one(m.sent())) }),
		form(`<step> [,] (within|in under|in less than|in at most|{patient for up to|for at most|waiting up to|with a timeout of}) $time`, httpTimed),
		form(`[[$who] ($verify|(check|test) to see|expected [result])] [that|if|whether] [:|,] <claim>`, func(m *match) []plan.Action {
			actions := m.httpClaim()
			if m.tokens.index(set{"eventually": true}) >= 0 {
				return polled(actions)
			}
			return actions
		}),
		form(`(expect|expects) <status>`, func(m *match) []plan.Action {
			m.need(m.afterRequest || m.get("status").at(0) == "status")
			return one(responseCheck(plan.OfStatus, plan.Equals, false, "", m.statuses()))
		}),
		form(keep+`[the] (response [status] code|response status|status code|{bare status})`+as, remember(plan.OfStatus, unnamed)),
		form(keep+`[the] (response [body|text]|{bare body})`+as, remember(plan.OfBody, unnamed)),
		form(keep+`[the] (response header <.name>|<.name> response header|{bare header <.name>|<.name> header})`+as, remember(plan.OfHeader, (*match).header)),
		form(keep+`[the] (length|size|number|count) of $jsonpath`+as, remember(plan.OfLength, (*match).path)),
		form(keep+`$jsonpath`+as, remember(plan.OfJSON, (*match).path)),
	})
}

func headerOfResponse(t token) bool {
	return t.kind == plain && (oneOf(t.word, "location", "etag") || slices.Contains([]byte(t.text), '-'))
}

// httpTimed reads a time after a step. A request must be answered in it; a check
// on its own may poll for that long.
func httpTimed(m *match) []plan.Action {
	limit := m.duration()
	if m.failed {
		return nil
	}
	c, ok := m.httpStep(m.get("step"))
	if m.need(ok); !ok {
		return nil
	}
	first := c.actions[0]
	switch {
	case first.Verb == plan.Send && len(c.actions) > 1 && !first.API.Poll && !m.has("patient"):
		return append(c.actions, responseCheck(plan.OfDuration, plan.AtMost, false, "", strconv.FormatInt(limit.Milliseconds(), 10)))
	case first.Verb == plan.Verify:
		polled(c.actions)
	}
	return withTimeout(c.actions, limit)
}

func httpClaims() []rule {
	const page = `[the|this|that] (page|app|browser|click|form|ui|it)`
	const got = ` [[,] [and|which|that] ((got|gets|received|receives)|$answers|with [the] status) <status>]`
	made := func(m *match) []plan.Action {
		r, ok := m.request(m.get("request"))
		m.need(ok && r.Auth == nil && !r.Anonymous && !r.NoRedirects && len(r.Headers)+len(r.Files) == 0 && !r.Multipart)
		a := responseCheck(plan.OfRequest, plan.Exists, m.has("not") != m.has("none"), "", m.statuses())
		a.API.Request = r
		return one(a)
	}
	return slices.Concat([]rule{
		form(page+` ($do|$have) (sent|sends|send|made|makes|make|called|calls|call|requested) [$a|{none no}] [request] <request>`+got, made),
		form(`[$a|{none no}] [request] <request> [request] $be (sent|made|called|requested)`+got, made),
		form(`[$a] <request> $answers <status> [(with|containing) <.value>]`, func(m *match) []plan.Action {
			actions := []plan.Action{m.sent(), responseCheck(plan.OfStatus, plan.Equals, m.has("not"), "", m.statuses())}
			if !m.has("value") {
				return actions
			}
			m.need(!m.has("not"))
			more := responseCheck(plan.OfBody, plan.Contains, false, "", m.marked("value"))
			if value, as := m.datum(m.get("value")[0]); as == plan.AsJSON && jsonStart.MatchString(value) {
				more.Check.Of, more.Value, more.API = plan.OfJSON, value, &plan.API{Name: "$", As: as}
			}
			return append(actions, more)
		}),
		form(`[$a] <request> {claim $do (contains|contain|includes|include) <values>}`, (*match).thenClaim),
	}, responseClaims())
}

// InContext settles the steps that can be about a response or a page, such as
// "the status is 200" and "the body contains…". They are about the response when
// a request is the last thing done, and about the page when none has been sent.
func InContext(lists ...[]plan.Step) {
	requested, afterRequest, onPage := false, false, false
	for _, steps := range lists {
		for i := range steps {
			step := &steps[i]
			switch first := step.Actions[0]; {
			case !requested && slices.ContainsFunc(step.Actions, plan.Action.ReadsResponse) && (onPage || first.NeedsPage()):
				reread(step, parser{pageOnly: true})
			case afterRequest && first.API == nil && first.Check != nil:
				reread(step, parser{afterRequest: true})
			}
			for _, a := range step.Actions {
				requested, onPage = requested || a.Verb == plan.Send, onPage || a.NeedsPage()
				afterRequest = a.Verb == plan.Send || afterRequest && !a.NeedsPage()
			}
		}
	}
}

func reread(step *plan.Step, context parser) {
	// A step whose actions do not come from its text alone stays as it is.
	if alone, _ := parse(step.Text); !reflect.DeepEqual(alone, step.Actions) {
		return
	}
	if clauses, err := context.line(step.Text); err == nil {
		step.Actions = actionsIn(clauses)
	}
}

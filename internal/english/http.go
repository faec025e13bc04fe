package english

import (
	"slices"
	"strconv"
	"time"

	"github.com/darn/darn/internal/plan"
)

const unknownRequest = `no HTTP step has this form; a sentence with a condition, such as "if name is missing", is for darn plan`

// httpSentence reads a line that starts with an HTTP step. It tries the longest clause first, because a request's own
// parts are joined by "and" and commas. If handled is true, the caller must not read the words as a step about a
// page, even if read is nil.
func (p *parser) httpSentence(whole words, s inherited) (read *sentence, handled bool) {
	if p.pageOnly || !s.afterRequest && !hasHTTPCue(whole) {
		return nil, false
	}
	p.reason, p.afterRequest = "", s.afterRequest
	all := cuts(whole)
	for _, c := range slices.Backward(all) {
		ts, _ := trimLeads(whole[:c.at])
		head := clause{reading: reading{actions: p.httpStep(ts)}, tokens: whole[:c.at], start: whole[0].start}
		if !head.ok() {
			continue
		}
		head.dependent = s.when != nil || s.afterRequest && (!hasCommand(ts, "verify", "wait") || ts.at(0) == "expect") && isCheck(head.actions[0])
		if s.polling && head.dependent {
			polled(head.actions)
		}
		if s.place != nil || !p.inherit(&head, s) {
			break
		}
		return head.before(p.sentence(whole[c.next:], afterHTTP(s, head, c.join))), true
	}
	ts, _ := trimLeads(whole)
	if !isPlainlyHTTP(ts, ts[:max(0, len(ts)-len(whole)+all[0].at)], s) {
		return nil, false
	}
	p.noteUnread(whole[:all[len(all)-1].at], pick(p.reason == "", unknownRequest, p.reason))
	return nil, true
}

func afterHTTP(s inherited, c clause, j join) inherited {
	last := c.actions[len(c.actions)-1]
	next := inherited{join: j, afterRequest: !last.NeedsPage() || last.If != nil, polling: last.API.Poll && j < joinThen}
	if j != joinStop {
		next.when = s.when
	}
	return next
}

// isPlainlyHTTP reports whether words that could not be read as an HTTP step were still meant
// as one. first is their first clause.
func isPlainlyHTTP(ts, first words, s inherited) bool {
	// In "…returns 200 and no error is shown" the second claim is not about a page.
	dangling := s.afterRequest && oneOf(s.join, joinAnd, joinComma) && !imperative(ts).has(0, "command")
	aboutJSON := slices.ContainsFunc(first[:min(len(first), 4)], func(t token) bool { return t.kind == plain && isJSONPath(t) && t.text != "$" }) &&
		!oneOf(imperative(first).at(0), "type", "enter", "set", "fill", "click", "search")
	opening := withoutVerify(ts).optPhrase("wait until", "poll").skip("sending", "article")
	shouted := len(opening) > 1 && isMethod(opening[0]) && isUpperCase(opening[0]) && rootedURL.MatchString(opening[1:].opt("request").opt("to").first().text)
	aboutResponse := s.afterRequest && oneOf(opening.at(0), "response", "reply")
	staged := first.mentions("mocked", "stubbed", "blocked", "delayed")
	return dangling || aboutJSON || shouted && !staged || aboutResponse
}

func hasHTTPCue(ts words) bool {
	return ts.holds("http-cue") || slices.ContainsFunc(ts, func(t token) bool { return isMethod(t) || isJSONPath(t) })
}

// withoutVerify takes "Verify that" off the front of a claim.
func withoutVerify(ts words) words {
	command := imperative(ts)
	for verb := range command.tagsAt(0, "command") {
		if verb.meaning == "verify" && (verb.form < pastForm || verb.lemma == "expected") {
			ts = command[verb.size():]
			break
		}
	}
	return ts.opt("that", "if", "whether").opt(":", ",")
}

func (p *parser) httpStep(ts words) []plan.Action {
	if len(ts) == 0 || !p.afterRequest && !hasHTTPCue(ts) || p.depth >= maxDepth || !p.spend(len(ts)) {
		return nil
	}
	p.depth++
	defer func() { p.depth-- }()
	return firstOf(
		func() []plan.Action { return p.send(ts) },
		func() []plan.Action { return p.forLaterRequests(imperative(ts)) },
		func() []plan.Action { return p.httpWait(imperative(ts)) },
		func() []plan.Action { return p.httpPoll(ts) },
		func() []plan.Action { return p.httpTimed(ts) },
		func() []plan.Action {
			if ts.mentions("eventually") {
				return polled(p.httpClaim(withoutVerify(ts)))
			}
			return p.httpClaim(withoutVerify(ts))
		},
		func() []plan.Action {
			status, ok := ts.drop("expect", "expects")
			if !ok || !p.afterRequest && status.at(0) != "status" {
				return nil
			}
			return statusIs(status, false)
		},
		func() []plan.Action { return p.httpRemember(imperative(ts)) },
	)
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

func (p *parser) httpWait(ts words) []plan.Action {
	ts, ok := ts.drop("wait", "waits")
	var limit time.Duration
	if rest, limited := ts.opt("for").dropPhrase("up to", "at most"); limited {
		limit, ts, _ = p.takeDuration(rest)
	}
	claim, until := ts.drop("until", "till", "for")
	if !ok || !until {
		return nil
	}
	return withTimeout(polled(p.httpClaim(claim)), limit)
}

func (p *parser) httpPoll(ts words) []plan.Action {
	request, polls := ts.drop("poll", "repeat", "retry")
	for cut := range request.around("until") {
		return polled(both(p.send(cut.before), p.aboutResponse(cut.after)))
	}
	if !polls {
		return nil
	}
	return polled(p.send(request))
}

// aboutResponse reads a claim that follows a request in the same clause.
func (p *parser) aboutResponse(ts words) []plan.Action {
	outer := p.afterRequest
	p.afterRequest = true
	defer func() { p.afterRequest = outer }()
	return p.httpClaim(ts)
}

// httpTimed reads a time after a step. A request must be answered in it; a check
// on its own may poll for that long.
func (p *parser) httpTimed(ts words) []plan.Action {
	for cut := range ts.around("time-limit") {
		limit, ok := p.duration(cut.after)
		if !ok {
			continue
		}
		actions := p.httpStep(cut.before.optEnd(","))
		switch {
		case len(actions) == 0:
			return nil
		case actions[0].Verb == plan.Send && len(actions) > 1 && !actions[0].API.Poll && cut.meaning != "patient":
			return append(actions, tookAtMost(limit))
		case actions[0].Verb == plan.Verify:
			polled(actions)
		}
		return withTimeout(actions, limit)
	}
	return nil
}

func tookAtMost(limit time.Duration) plan.Action {
	return responseCheck(plan.OfDuration, plan.AtMost, false, "", strconv.FormatInt(limit.Milliseconds(), 10))
}

func (p *parser) httpRemember(ts words) []plan.Action {
	if !hasCommand(ts, "remember") {
		return nil
	}
	ts = ts[1:].opt("down")
	for i := 1; i < len(ts)-1; i++ {
		name, ok := ts[i:].optPhrase("from the response", "of the response", "in the response").dropPhrase("as", "in the variable", "in a variable", "in variable", "into")
		variable := variableIn(name.optPhrase("the variable", "a variable", "variable"))
		if !ok || variable == "" {
			continue
		}
		part := p.responsePart(ts[:i])
		if part == nil || !oneOf(part.of, plan.OfStatus, plan.OfBody, plan.OfHeader, plan.OfLength, plan.OfJSON) ||
			part.bare && !p.afterRequest && (part.of != plan.OfHeader || !isHeaderOfResponse(part.name, ts[:i])) {
			continue
		}
		return one(plan.Action{Verb: plan.Remember, Variable: variable, Check: &plan.Check{Of: part.of}, API: &plan.API{Name: part.name}})
	}
	return nil
}

package english

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

func networkTopics() []topic {
	const (
		answers = `(with|[and|to] (return|respond with|reply with|answer with|answer|fail with)|returning|as|so [that] it (returns|fails with|responds with))`
		network = `(the|my) (network|internet|connection) [connection]`
		browser = `[the] (browser|device|network)`
	)
	return []topic{
		newTopic("mock stub intercept fake make respond answer mocked stubbed",
			newWording(`<requests…> (is|are) (mocked|stubbed) `+answers+` <answer…>`, (*parser).mock),
			newWording(`(mock|stub|intercept|fake) <requests…> `+answers+` <answer…>`, (*parser).mock),
			newWording(`make <requests…> (return|respond with|answer with|fail with) <answer…>`, (*parser).mock),
			newWording(`(respond to|answer) <requests…> with <answer…>`, (*parser).mock),
			newWording(`make <requests…> fail`, routing(plan.Block)),
			newWording(`(mock|stub|intercept) <requests…>`, func(p *parser, s slots) []plan.Action {
				if requestsIn(s["requests"]) != nil {
					p.noteReason(unknownAnswer)
				}
				return nil
			}),
		),
		newTopic("delay slow", newWording(`(delay|slow down|slow) <requests…> (by|for) <time…>|add a (delay of <time…>|<time…> delay) to <requests…>`, (*parser).delay)),
		newTopic("block abort", newWording(`(block|abort) <requests…>`, routing(plan.Block))),
		newTopic("mocking stubbing blocking delaying intercepting unmock unblock mock mocks stub stubs",
			newWording(`stop (mocking|stubbing|intercepting) [[all] requests|everything]|(remove|clear|reset) [all] [the] (mocks|stubs)`, fixedAction(plan.Unmock, "")),
			newWording(`(stop (mocking|stubbing|blocking|delaying|intercepting)|unmock|unblock|(remove|clear) the (mock|stub) (of|for|on)) <requests…>`, routing(plan.Unmock)),
		),
		newTopic("offline online network internet connection",
			newWording(`(go|work) offline|(take|set|put) `+browser+` [to] offline|`+browser+` goes offline|(simulate|emulate) [being|going] offline [mode]`+
				`|(disconnect [from]|lose|cut|turn off) `+network+`|`+network+` (goes down|drops)`, fixedAction(plan.GoOffline, "")),
			newWording(`(go|come) [back] online [again]|(bring|set|put) `+browser+` [back|to] online [again]|`+browser+` (goes|comes) [back] online [again]`+
				`|(reconnect [to]|restore) `+network, fixedAction(plan.GoOnline, "")),
		),
	}
}

var requestsShape = newShape(`[network|api] [request|requests|call|calls] [to|for|from|matching] <address> [request|requests|call|calls|endpoint]`)

// requestsIn reads which requests are meant: "GET /api/orders", "requests to *.png".
func requestsIn(ts words) *plan.World {
	ts = ts.opt("the", "all", "any", "every").optPhrase("response of", "response to", "response from", "response for").opt("the")
	method := ""
	if len(ts) > 1 && isMethod(ts[0]) {
		method, ts = strings.ToUpper(ts[0].text), ts[1:]
	}
	found, _ := requestsShape.fit(ts)
	address, ok := literalToken(found["address"])
	// `Block "Ann"` and "Block ann.lee" are about something on the page.
	called := method != "" || ts.mentions("request", "requests", "call", "calls")
	evident := strings.ContainsAny(address, "/*") || called && strings.ContainsAny(address, ".{")
	if !ok || !evident || strings.ContainsFunc(address, isSpace) {
		return nil
	}
	return &plan.World{Method: method, URL: address}
}

func routing(verb plan.Verb) func(*parser, slots) []plan.Action {
	return func(_ *parser, s slots) []plan.Action {
		if requests := requestsIn(s["requests"]); requests != nil {
			return one(plan.Action{Verb: verb, World: requests})
		}
		return nil
	}
}

func (p *parser) delay(s slots) []plan.Action {
	requests := requestsIn(s["requests"])
	if requests == nil {
		return nil
	}
	length, ok := p.duration(s["time"])
	if !ok {
		return nil
	}
	return one(plan.Action{Verb: plan.Delay, World: requests, Value: length.String()})
}

const unknownAnswer = `a mock needs an answer: with status 500, with {"some": "JSON"}, with the text "…" or with the file "…"`

var (
	statusShape = newShape(`[a|an|the] [http] [status|error] [code] [of] <status> [status [code]|error|response]`)
	fileShape   = newShape(`[the] [(content|contents) of [the]] (file|fixture) <file>`)
	bodyShape   = newShape(`[a|the] [json|text] [body|response] [:] <body>`)
	noAnswer    = newShape(`[a] (network|connection) (error|failure)`)
)

func (p *parser) mock(s slots) []plan.Action {
	a, ts := plan.Action{Verb: plan.Mock, World: requestsIn(s["requests"])}, s["answer"]
	if a.World == nil {
		return nil
	}
	if _, ok := noAnswer.fit(ts); ok {
		return one(plan.Action{Verb: plan.Block, World: a.World})
	}
	if a.World.Status = statusIn(ts); a.World.Status != 0 {
		return one(a)
	}
	body := ts
	a.World.Status = http.StatusOK
	for cut := range ts.aroundWord("and", "with", ",") {
		if status := statusIn(cut.before); status != 0 {
			a.World.Status, body = status, cut.after
		} else if status := statusIn(cut.after); status != 0 {
			a.World.Status, body = status, cut.before
		}
	}
	if !p.mockedBody(&a, body) {
		return p.refuse(unknownAnswer)
	}
	return one(a)
}

// statusIn reads "status 500" or "a 404 error", and gives 0 for other words.
func statusIn(ts words) int {
	if oneOf(ts.opt("a", "an").key(), "error", "server error", "internal server error") && ts.unquoted() {
		return http.StatusInternalServerError
	}
	found, _ := statusShape.fit(ts)
	if status, _ := strconv.Atoi(found["status"].String()); status >= 200 && status < 600 {
		return status
	}
	return 0
}

func (p *parser) mockedBody(a *plan.Action, ts words) bool {
	if found, ok := fileShape.fit(ts); ok {
		a.World.File, ok = literalToken(found["file"])
		return ok && a.World.File != ""
	}
	if oneOf(ts.opt("an").key(), "empty response", "empty body") {
		return true
	}
	if oneOf(ts.opt("an").key(), "empty list", "empty array") {
		a.Value = "[]"
		return true
	}
	found, ok := bodyShape.fit(ts)
	if !ok {
		return false
	}
	t := found["body"][0]
	if t.kind == quoted {
		// A bare "orders.json" is the name of a file, unless the step calls it a text.
		if len(ts) == 1 && strings.HasSuffix(t.text, ".json") {
			a.World.File = t.text
		} else {
			a.Value = t.text
		}
		return true
	}
	text, ok, fault := jsonIn(t)
	if fault != "" {
		reason, _, _ := strings.Cut(fault, "; ")
		p.noteReason(reason + `; to answer with it all the same, write with the text "…"`)
	}
	a.Value = text
	return ok
}

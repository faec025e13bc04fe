package model

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// usualTimeoutMS is how long exported code lets a step take, unless it is told otherwise.
const usualTimeoutMS = 10_000

// noteNeeds notes whether a test needs a browser, an HTTP client or both, counting the tests that it starts from.
func (t *testBuilder) noteNeeds() {
	actions := t.scenario.Actions()
	requests := slices.ContainsFunc(actions, func(a *plan.Action) bool { return a.API != nil })
	browser := slices.ContainsFunc(actions, (*plan.Action).NeedsPage)
	shared := false
	if t.parent != nil {
		earlier := t.parent.test
		requests, browser, shared = requests || earlier.Requests, browser || !earlier.NoBrowser, earlier.Requests && !earlier.NoBrowser
	}
	t.test.Requests, t.test.NoBrowser = requests, requests && !browser
	if requests && browser && !shared {
		t.test.Data = append(t.test.Data, Statement{Kind: Do, HTTP: &HTTP{Verb: Share}})
	}
}

// httpStatements returns the statements for the leading HTTP move, and how many moves it used: more than one only for
// checks that poll together. The status check that darn makes implicitly becomes a statement of its own.
func (t *testBuilder) httpStatements(moves []move) (out []Statement, taken int) {
	m, following := moves[0], actionsOf(moves[1:])
	readers := plan.ReadersOf(following)
	if end := slices.IndexFunc(following, func(a plan.Action) bool { return !a.ReadsResponse() }); end >= 0 {
		following = following[:end]
	}
	t.step = m.step
	switch m.Verb {
	case plan.Send:
		out = []Statement{{Kind: Do, HTTP: t.request(m.Action, following)}}
		t.statusChecked, t.failing = slices.ContainsFunc(readers, plan.Action.ChecksStatus), plan.FailingStatus(readers, t.cleaning)
		if t.failing > 0 && !slices.ContainsFunc(readers, polls) {
			out, t.statusChecked = append(out, verify(statusBelow(t.failing))), t.failing == http.StatusBadRequest
		}
	case plan.SetHeader:
		clause := Clause{Name: "set_header", Args: t.field(plan.Field{Name: m.API.Name, Value: m.Value}, true)}
		if m.Value == "" {
			clause = Clause{Name: "remove_header", Args: clause.Args[:1]}
		}
		out = []Statement{{Kind: Do, HTTP: &HTTP{Verb: m.Verb, Clauses: []Clause{clause}}}}
	case plan.Authorize:
		out = []Statement{{Kind: Do, HTTP: &HTTP{Verb: m.Verb, Clauses: t.auth(m.API.Auth)}}}
	case plan.Remember:
		read := &HTTP{Verb: m.Verb, Claims: []Claim{t.claim(m.Action)}, Secret: plan.NamesCredential(m.Variable) || plan.NamesCredential(m.API.Name)}
		out, t.defined[m.Variable] = []Statement{{Kind: Let, HTTP: read, Variable: t.identifier(m.Variable)}}, true
	default:
		if m.API.Poll {
			// The checks of one step hold together, and a later step waits for a later response.
			own := slices.DeleteFunc(slices.Clone(moves[:1+len(following)]), func(other move) bool { return other.step != m.step })
			return t.poll(actionsOf(own))
		}
		for _, claim := range t.claims(m.Action) {
			out = append(out, verify(claim))
		}
	}
	return out, 1
}

func actionsOf(moves []move) (actions []plan.Action) {
	for _, m := range moves {
		actions = append(actions, m.Action)
	}
	return actions
}

func statusBelow(limit int) Claim {
	return Claim{Check: plan.Check{Of: plan.OfStatus, Op: plan.LessThan}, Value: Literal(strconv.Itoa(limit))}
}

func polls(a plan.Action) bool { return a.API.Poll }

func verify(claims ...Claim) Statement {
	return Statement{Kind: Assert, HTTP: &HTTP{Verb: plan.Verify, Claims: claims}}
}

func (t *testBuilder) poll(checks []plan.Action) (out []Statement, taken int) {
	statement := verify()
	for statement.HTTP.Poll = true; taken < len(checks) && polls(checks[taken]); taken++ {
		statement.HTTP.Claims = append(statement.HTTP.Claims, t.claims(checks[taken])...)
		statement.TimeoutMS = max(statement.TimeoutMS, checks[taken].TimeoutMS)
	}
	return []Statement{statement}, taken
}

func (t *testBuilder) claim(action plan.Action) Claim {
	return Claim{Check: *action.Check, Name: t.text(action.API.Name), As: action.API.As, Value: t.text(action.Value)}
}

// claims returns a check's claim, after a check of the status where one is needed. An absence check needs one because
// an error response lacks nearly everything. A polling check needs one because each try gets a new response.
func (t *testBuilder) claims(action plan.Action) []Claim {
	switch {
	case action.Check.Not && !t.statusChecked:
		return []Claim{statusBelow(http.StatusBadRequest), t.claim(action)}
	case action.API.Poll && t.failing > 0:
		return []Claim{statusBelow(t.failing), t.claim(action)}
	}
	return []Claim{t.claim(action)}
}

func (t *testBuilder) request(action plan.Action, following []plan.Action) *HTTP {
	r := action.API.Request
	if t.feature.Profile.URL == "" && !strings.Contains(r.URL, "://") && !strings.HasPrefix(r.URL, "{") && !strings.HasPrefix(r.URL, "${") {
		t.fail("no base URL is known: pass --url")
	}
	h := &HTTP{Verb: plan.Send, Method: r.Method, URL: t.text(t.concealInURL(t.local(r.URL), action.Credentials()))}
	add := func(name string, wanted bool, args ...Text) {
		if wanted {
			h.Clauses = append(h.Clauses, Clause{Name: name, Args: args})
		}
	}
	for _, field := range r.Query {
		add("query", true, t.field(field, false)...)
	}
	for _, field := range r.Headers {
		add("header", true, t.field(field, true)...)
	}
	for _, field := range r.Form {
		add("form", true, t.field(field, false)...)
	}
	for _, field := range r.Files {
		add("file", true, t.text(field.Name), t.uploads(field.Value))
	}
	if r.BodyType == plan.BodyJSON {
		add("json", true, t.text(t.concealInJSON(r.Body)))
	} else if r.BodyType != "" {
		add("text", true, t.text(r.Body), Literal(r.BodyType))
	}
	h.Clauses = append(h.Clauses, t.auth(r.Auth)...)
	add("multipart", r.Multipart && len(r.Files) == 0)
	add("anonymous", r.Anonymous)
	add("no_redirects", r.NoRedirects || plan.ExpectsRedirect(following))
	add("repeatable", action.API.Poll)
	limit := timeLimit(action, following)
	add("timeout", limit > 0, Literal(strconv.FormatFloat(float64(limit)/1000, 'f', -1, 64)))
	return h
}

// timeLimit returns a request's timeout in milliseconds, or 0 for the default. It is raised if a check of the response
// allows more time.
func timeLimit(send plan.Action, following []plan.Action) int {
	limit := send.TimeoutMS
	for _, next := range following {
		wanted := 0
		if allowed, err := strconv.Atoi(next.Value); next.Check.Of == plan.OfDuration && err == nil {
			wanted = allowed + 1000
		} else if send.API.Poll {
			wanted = next.TimeoutMS
		}
		if wanted > cmp.Or(limit, usualTimeoutMS) {
			limit = wanted
		}
	}
	return limit
}

func (t *testBuilder) auth(auth *plan.Auth) []Clause {
	if auth == nil {
		return nil
	}
	name := map[plan.AuthKind]string{plan.Basic: "basic", plan.Bearer: "bearer", plan.HeaderKey: "header_key", plan.QueryKey: "query_key"}[auth.Kind]
	args := []Text{t.text(auth.Name), t.text(t.conceal(auth.Secret, asWritten))}
	if auth.Kind == plan.Bearer {
		args = args[1:]
	}
	return []Clause{{Name: name, Args: args}}
}

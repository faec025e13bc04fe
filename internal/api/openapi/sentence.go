package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

// Sentence is a test of one request: "Check that PUT /stock answers 422 if count is negative".
type Sentence struct {
	// Request is as much of it as the sentence spells out.
	Request    plan.Request
	Conditions []Condition
	// Checks are the sentence's own. Outcome is set if it leaves the status to the description.
	Checks  []plan.Action
	Outcome Outcome
}

// Outcome is an expectation with no status in it.
type Outcome string

// The outcomes.
const (
	Accepted Outcome = "accepted"
	Rejected Outcome = "rejected"
)

var (
	requestAt = regexp.MustCompile("(?i)\\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)`?\\s+(?:(?:requests?|calls?)\\s+)?(?:(?:to|on)\\s+)?[\"`]?((?:https?://|/)[^\\s\"`]*)[\"`]?")
	preamble  = regexp.MustCompile(`(?i)^\s*(?:please\s+)?(?:(?:verify|check|test|assert|ensure|confirm|expect|make sure)\s+)?(?:(?:that|whether)\s+)?|\b(?:(?:send|sending|call|calling)\s+)?(?:(?:an?|the)\s+)?$`)
	verbAt    = regexp.MustCompile(`(?i)(?:^|\s)(?:(?:should|must|will|does|to)\s+(?:not\s+)?)?(?:returns?|answers?|responds?|repl(?:y|ies)|gives?|yields?|fails?|succeeds?|works?|` +
		`rejects?|refuses?|accepts?|requires?|needs?|(?:is|be|gets?) (?:rejected|refused|accepted))\b`)
	conditionAt = regexp.MustCompile(`(?i),?\s(?:if|when|whenever|where|with|without|for|given|on)\s`)
	outcomeForm = regexp.MustCompile(`(?i)^(?:(?:should|must|will|to)\s+)?(?:(fails?|(?:is|be|gets?) (?:rejected|refused))|succeeds?|works?|(?:is|be|gets?) accepted)$`)
	transitive  = regexp.MustCompile(`(?i)^(?:(?:should|must|will|to)\s+)?(?:(accepts?)|(requires?|needs?)|rejects?|refuses?)\s+(.+?)(\s+with (?:an? )?(?:status )?\d{3})?$`)
	andAt       = regexp.MustCompile(`(?i),?\sand\s|$`)
	opaque      = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|“[^”]*”`)
)

// NamesRequest reports whether a text has a method and a path in it.
func NamesRequest(text string) bool {
	return slices.ContainsFunc(requestAt.FindAllStringSubmatch(text, -1), func(m []string) bool { return m[1] == strings.ToUpper(m[1]) })
}

// maskQuotes replaces quoted text with underscores of the same length, so that words inside it are not matched.
func maskQuotes(text string) string {
	return opaque.ReplaceAllStringFunc(text, func(quoted string) string { return strings.Repeat("_", len(quoted)) })
}

// ReadSentence reads a sentence about one request. It accounts for every word, or reports false.
func ReadSentence(text string) (Sentence, bool) {
	text = strings.TrimRight(strings.Join(strings.Fields(text), " "), ".")
	m := requestAt.FindStringSubmatchIndex(text)
	if m == nil {
		return Sentence{}, false
	}
	head, rest := strings.ToUpper(text[m[2]:m[3]])+" "+strings.TrimRight(text[m[4]:m[5]], ",;"), text[m[1]:]
	verb := verbAt.FindStringIndex(maskQuotes(rest))
	fronted, ok := readConditions(preamble.ReplaceAllString(preamble.ReplaceAllString(text[:m[0]], ""), ""))
	if verb == nil || !ok {
		return Sentence{}, false
	}
	between, claim := rest[:verb[0]], strings.TrimSpace(rest[verb[0]:])
	if _, err := english.Parse(head + between); err == nil {
		head += between
	} else if more, ok := readConditions(between); ok {
		fronted = append(fronted, more...)
	} else {
		return Sentence{}, false
	}
	if t := transitive.FindStringSubmatch(claim); t != nil {
		claim = map[bool]string{true: "is accepted", false: "is rejected"}[t[1] != ""] + t[4] + map[bool]string{true: " without ", false: " with "}[t[2] != ""] + t[3]
	}
	if s, ok := readClaim(head, claim, fronted); ok {
		return s, true
	}
	for _, start := range conditionAt.FindAllStringIndex(maskQuotes(claim), -1) {
		for _, end := range slices.Backward(andAt.FindAllStringIndex(maskQuotes(claim), -1)) {
			if end[0] <= start[0] {
				continue
			}
			if more, ok := readConditions(claim[start[0]:end[0]]); ok {
				if s, ok := readClaim(head, claim[:start[0]]+claim[end[0]:], slices.Concat(fronted, more)); ok {
					return s, true
				}
			}
		}
	}
	return Sentence{}, false
}

func readClaim(head, claim string, conditions []Condition) (Sentence, bool) {
	s, line := Sentence{Conditions: conditions}, "Verify that "+head+" "+claim
	if m := outcomeForm.FindStringSubmatch(claim); m != nil {
		s.Outcome, line = map[bool]Outcome{true: Rejected, false: Accepted}[m[1] != ""], head
	}
	actions, err := english.Parse(line)
	if err != nil || actions[0].Verb != plan.Send || slices.ContainsFunc(actions[1:], func(a plan.Action) bool { return !a.ReadsResponse() }) {
		return s, false
	}
	s.Request, s.Checks = *actions[0].API.Request, actions[1:]
	return s, true
}

// Locate finds the operation that a path means, which may leave out the server's own
// path. It gives the values that the path has for the parameters.
func (d *Description) Locate(method, address string) (*Operation, map[string]any) {
	path, _, _ := strings.Cut(address, "?")
	if _, rest, absolute := strings.Cut(path, "://"); absolute {
		path = rest[max(strings.Index(rest, "/"), 0):]
	}
	for _, prefix := range slices.Concat([]string{""}, d.prefixes(), []string{d.sharedPrefix()}) {
		o := d.Find(method, prefix+path)
		if o == nil {
			continue
		}
		values, given := map[string]any{}, o.pattern.FindStringSubmatch(prefix + path)[1:]
		for i, name := range parameter.FindAllString(o.Path, -1) {
			value, err := url.PathUnescape(given[i])
			if err == nil && !strings.HasPrefix(value, ":") && (parameter.FindString(value) != value || strings.HasPrefix(value, "{"+plan.UniquePrefix)) {
				values[name[1:len(name)-1]] = value
			}
		}
		return o, values
	}
	return nil, nil
}

// sharedPrefix is a prefix such as /api/v1 that the paths seem to share. It is taken from the middle one.
func (d *Description) sharedPrefix() string {
	return usualPrefix.FindString(d.Operations[len(d.Operations)/2].Path)
}

var usualPrefix = regexp.MustCompile(`^(?:/(?:api|rest|v\d+)\b)+`)

// NoSuchOperation is the error for a request that the description lacks. It names the nearest.
func (d *Description) NoSuchOperation(method, path string) error {
	var near []string
	for _, o := range d.Operations {
		if len(near) < 5 && slices.ContainsFunc(strings.Split(path, "/"), func(s string) bool {
			return len(s) > 3 && strings.Contains(strings.TrimPrefix(o.Path, o.prefix), s[:len(s)-1])
		}) {
			near = append(near, o.String())
		}
	}
	problem := &plan.InputError{Message: fmt.Sprintf("the description has no operation for %s %s", method, path)}
	if len(near) > 0 {
		problem.Hint = "It has " + strings.Join(near, ", ") + "."
	}
	return problem
}

// Write builds a valid request for a sentence and applies its conditions. The steps include any login.
func (d *Description) Write(s Sentence, options Options) (Scenario, error) {
	o, path := d.Locate(s.Request.Method, s.Request.URL)
	if o == nil {
		return Scenario{}, d.NoSuchOperation(s.Request.Method, s.Request.URL)
	}
	b := d.builder(o, options)
	c, err := b.conditioned(s, path)
	if err != nil {
		return Scenario{}, &plan.InputError{Message: fmt.Sprintf("cannot write a request for %s: %v", o, err)}
	}
	statuses, checks := b.expected(s, c)
	// A sentence that expects 401 and gives no reason means a request with no credentials.
	c.anonymous = c.anonymous || s.Request.Anonymous || len(s.Conditions) == 0 && strings.HasPrefix(statuses, "401") && s.Request.Auth == nil && s.Request.BodyType == ""
	if err := b.guard(c, path, statuses); err != nil {
		return Scenario{}, err
	}
	b.Subject, b.needsLogin = len(b.Steps), b.needsLogin || o.secured && !c.anonymous && c.auth == nil && s.Request.Auth == nil
	request := merged(c.request(), s.Request)
	if statuses == "" {
		b.add(plan.Action{Verb: plan.Send, API: &plan.API{Request: &request}})
	} else {
		b.Steps = append(b.Steps, english.FormatCall(request, statuses))
	}
	if strings.HasPrefix(statuses, "2") {
		b.keepMade(c)
	}
	for _, check := range checks {
		b.add(check)
	}
	if login, ok := d.Login(options); ok && b.needsLogin {
		b.Steps, b.Subject = slices.Concat(login, b.Steps), b.Subject+len(login)
	} else if b.needsLogin && (o.Writes() || len(s.Conditions) > 0 || b.Subject > 0) {
		return Scenario{}, &plan.InputError{Message: o.String() + " needs credentials", Hint: NoCredentials}
	}
	return b.Scenario, nil
}

// conditioned builds the valid request for a sentence, and applies the sentence's conditions to it.
func (b *builder) conditioned(s Sentence, path map[string]any) (*call, error) {
	o := b.Operation
	for _, condition := range s.Conditions {
		// A path parameter that the sentence gives, or calls unknown, needs no resource to be made for it.
		if in, err := o.inputNamed(condition); err == nil && in.in == "path" {
			if path[in.name], err = b.valueFor(in, condition.State); err != nil || path[in.name] == nil {
				return nil, cmp.Or(err, errors.New("a part of the path cannot be left out"))
			}
		}
	}
	if s.Request.BodyType != "" || len(s.Request.Form)+len(s.Request.Files) > 0 {
		bodiless := *o
		bodiless.body, o = nil, &bodiless
	}
	c := b.loginCall(o)
	if c == nil {
		var err error
		if c, err = b.valid(o, path); err != nil {
			return nil, fmt.Errorf("%w%s", err, map[bool]string{false: ", write it in the path, or let darn make one with --allow-writes"}[b.AllowWrites])
		}
	}
	for _, condition := range s.Conditions {
		if err := b.applyCondition(c, condition); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// expected takes the status from the sentence, or else from the description.
func (b *builder) expected(s Sentence, c *call) (statuses string, checks []plan.Action) {
	switch {
	case s.Outcome == Accepted:
		return c.op.success(), s.Checks
	case s.Outcome == Rejected && (c.anonymous || c.auth != nil || s.Request.Anonymous):
		return c.op.denial(), s.Checks
	case s.Outcome == Rejected && slices.ContainsFunc(s.Conditions, func(c Condition) bool { return c.State == "unknown" || c.State == "wrong" }):
		return c.op.among("400", "401", "404", "422"), s.Checks
	case s.Outcome == Rejected:
		return c.op.rejection(), s.Checks
	case len(s.Checks) > 0 && s.Checks[0].Check.Of == plan.OfStatus && !s.Checks[0].Check.Not:
		return s.Checks[0].Value, s.Checks[1:]
	}
	return "", s.Checks
}

// guard refuses a request that would change a resource which darn picked but did not make.
func (b *builder) guard(c *call, named map[string]any, statuses string) error {
	paths := resourcePaths(c.op.Path)
	if len(paths) == 0 || !b.touchesOthers(c.op) {
		return nil
	}
	last := paths[len(paths)-1].names[0]
	if _, given := b.Vars[last]; given || named[last] != nil || c.op.Method != http.MethodDelete && strings.HasPrefix(statuses, "4") {
		return nil
	}
	return &plan.InputError{
		Message: fmt.Sprintf("%s would change data that the test did not make", c.op),
		Hint:    fmt.Sprintf("Write the %s in the path, or let darn make one with --allow-writes.", last),
	}
}

// merged lays what the user spelled out over a request that darn built.
func merged(built, own plan.Request) plan.Request {
	if _, query, ok := strings.Cut(own.URL, "?"); ok {
		built.URL += "?" + query
		built.Query = slices.DeleteFunc(built.Query, func(f plan.Field) bool { return strings.Contains("&"+query, "&"+f.Name+"=") })
	}
	built.Query = slices.DeleteFunc(built.Query, func(f plan.Field) bool {
		return slices.ContainsFunc(own.Query, func(g plan.Field) bool { return f.Name == g.Name })
	})
	built.Query, built.Headers = append(built.Query, own.Query...), append(built.Headers, own.Headers...)
	built.Auth, built.NoRedirects = cmp.Or(own.Auth, built.Auth), own.NoRedirects
	if own.BodyType != "" || len(own.Form)+len(own.Files) > 0 {
		built.Body, built.BodyType, built.Form, built.Files, built.Multipart = own.Body, own.BodyType, own.Form, own.Files, own.Multipart
	}
	return built
}

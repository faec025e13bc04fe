package english

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var (
	statusCode = regexp.MustCompile(`^[1-5](?:\d\d|xx)$`)
	jsonNumber = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$`)
	statusForm = newPattern(`[$a] [http] [status] [code] [of] (<.code> [$reason]|{class success|successful|successfully|ok|client error|server error|redirect}) ` +
		`[status [code]|response|error] [(,|or|, or) <rest>]`)
	classes = map[string]string{"client error": "4xx", "server error": "5xx", "redirect": "3xx"}
)

func responseCheck(of plan.Subject, op plan.Op, not bool, name, value string) plan.Action {
	a := verify(of, op, not, nil, value)
	a.API = &plan.API{Name: name}
	return a
}

// statuses reads "200", "404 Not Found", "400 or 422" and "a client error".
func (m *match) statuses() string {
	var codes []string
	for ts := m.get("status"); len(ts) > 0 && !m.failed; {
		m.need(m.fit(statusForm, ts, func(s *match) bool {
			code := s.get("code").key()
			if s.has("class") {
				code = pick(classes[s.get("class").key()] == "", "2xx", classes[s.get("class").key()])
			} else if isPlaceholder(code) {
				code = s.get("code").String()
			} else if !statusCode.MatchString(code) {
				return false
			}
			codes, ts = append(codes, code), s.get("rest")
			return true
		}))
	}
	return strings.Join(codes, ",")
}

func isPlaceholder(text string) bool {
	parts := plan.Parts(text)
	return len(parts) == 1 && parts[0].Kind != plan.Literal
}

func isJSONPath(t token) bool { return t.text == "$" || pathStart.MatchString(t.text) }

// path reads the captures of the $jsonpath phrase.
func (m *match) path() string {
	t := m.get("path")
	switch {
	case len(t) == 0:
		m.need(!m.has("vague") || m.afterRequest)
		return "$"
	case isJSONPath(t[0]):
		return t[0].text
	}
	m.need(m.has("member") && headerName.MatchString(t[0].text))
	return "$." + t[0].text
}

// datum reads what a check on JSON expects.
func (m *match) datum(t token) (string, plan.Reading) {
	if t.kind == quoted {
		return t.text, plan.AsString
	}
	text, isJSON, reason := jsonIn(t)
	switch {
	case isJSON:
		return text, plan.AsJSON
	case reason != "":
		m.refuse(strings.Split(reason, ";")[0])
	case jsonNumber.MatchString(t.text) || oneOf(t.text, "true", "false", "null"):
		return t.text, plan.AsJSON
	case m.has("not") && !strings.ContainsAny(t.text, "{0123456789"):
		// "is not blank" must not pass for want of the text "blank".
		m.refuse("put the expected text in quotes")
	}
	return t.text, plan.AsEither
}

func (m *match) bound() plan.Op {
	for name, op := range map[string]plan.Op{"least": plan.AtLeast, "most": plan.AtMost, "more": plan.MoreThan, "less": plan.LessThan} {
		if m.has(name) {
			return op
		}
	}
	return plan.Equals
}

func (m *match) figure() string {
	text := m.get("n").String()
	if n, ok := number(m.get("n").key()); ok {
		return strconv.Itoa(n)
	}
	m.need(jsonNumber.MatchString(text) || isPlaceholder(text))
	return text
}

// comparisons builds a check for each value of a list: "a", "b" and "c".
func (m *match) comparisons(of plan.Subject, name string) []plan.Action {
	var actions []plan.Action
	op, ts := m.op(), m.get("values")
	for i, t := range ts {
		if t.word == "," || t.word == "and" || m.has("not") && (t.word == "or" || t.word == "nor") {
			m.need(i > 0 && i < len(ts)-1 && (op == plan.Contains || m.has("not")))
			continue
		}
		m.need(i == 0 || ts[i-1].kind != quoted && oneOf(ts.at(i-1), ",", "and", "or", "nor"))
		m.need(t.kind != punctuation && (t.kind == quoted || len(ts) == 1 && of != plan.OfBody || strings.ContainsAny(t.text, "{[0123456789")))
		a := responseCheck(of, op, m.has("not"), name, t.text)
		if value, as := m.datum(t); of == plan.OfJSON && (op == plan.Equals || op == plan.Contains) {
			a.Value, a.API.As = value, as
		} else if _, isJSON, _ := jsonIn(t); of == plan.OfBody && isJSON && t.kind != quoted {
			a.Check.Of, a.Check.Op, a.Value, a.API = plan.OfJSON, map[bool]plan.Op{true: plan.Equals, false: plan.Contains}[op == plan.Equals], value, &plan.API{Name: "$", As: as}
		}
		if a.Value == "" && op != plan.Equals {
			return m.refuse("every text contains the empty text, so this check says nothing")
		}
		if a.Check.Op == plan.Matches {
			if _, err := regexp.Compile(plan.Expand(a.Value, func(plan.Part) string { return "x" })); err != nil {
				return m.refuse("the pattern is not a valid regular expression: " + err.Error())
			}
		}
		actions = append(actions, a)
	}
	return actions
}

var typeNames = map[string]string{"list": "array", "text": "string", "bool": "boolean"}

// responseClaims are about the last response.
func responseClaims() []rule {
	const (
		header   = `[the] ([response] header <.name>|<.name> [response] header)`
		present  = `($do (exists|exist)|$be (present|set|there|sent|returned|{absent absent|missing}))`
		response = `([the] (response|reply) [body|text|json]|[the] body of the response|{vague [the] (body|json [body]|result)|it})`
	)
	status := func(m *match) []plan.Action {
		// A page too may show a status of "OK".
		m.need(m.afterRequest || !m.has("bare") || statusCode.MatchString(m.get("status").at(0)))
		return one(responseCheck(plan.OfStatus, plan.Equals, m.has("not"), "", m.statuses()))
	}
	// A page has headers too: "the Orders header is visible".
	named := func(m *match) string {
		name := m.header()
		m.need(m.afterRequest || m.tokens.index(set{"response": true}) >= 0 || strings.Contains(name, "-") && m.get("name").unquoted())
		return name
	}
	exists := func(of plan.Subject, name func(*match) string) builder {
		return func(m *match) []plan.Action {
			return one(responseCheck(of, plan.Exists, m.has("not") != m.has("absent"), name(m), ""))
		}
	}
	length := func(m *match) []plan.Action {
		return one(responseCheck(plan.OfLength, m.bound(), m.has("not"), m.path(), m.figure()))
	}
	duration := func(m *match) []plan.Action {
		m.need(!m.has("not"))
		return one(responseCheck(plan.OfDuration, plan.AtMost, false, "", strconv.FormatInt(m.duration().Milliseconds(), 10)))
	}
	return []rule{
		form(`[the] ((response|response's|http) (status [code]|code)|status [code] of the response|status code|{bare status}|response) ($be|$do (equals|equal)) [one of] <status>`, status),
		form(`([the] (response|request|api|server|call)|{bare it}) $answers <status>`, status),
		form(`[the] (response|request|call) ($do (takes|take|took)|time $be) (less than|under|below|at most|no more than) $time`, duration),
		form(`[the] response (arrives|arrived|comes|came) (within|in under|in less than) $time`, duration),
		form(`$jsonpath $do (matches|match|conforms to|conform to|follows|follow|fits|fit) (the|its) [api|api's|openapi|swagger] `+
			`(description|spec|specification|schema|contract) [(in|at) <.file>]`, func(m *match) []plan.Action {
			m.need(m.path() == "$" && !m.has("not") && (!m.has("file") || m.tokens.index(set{"schema": true}) < 0 || m.tokens.index(newSet("api openapi swagger")) >= 0))
			return one(responseCheck(plan.OfDescription, plan.Matches, false, "", m.get("file").String()))
		}),
		form(`$jsonpath $do (matches|match|conforms to|conform to|follows|follow|fits|fit) [the] [json] schema [in|at] <.file>`, func(m *match) []plan.Action {
			m.need(!m.has("not"))
			a := responseCheck(plan.OfSchema, plan.Matches, false, m.path(), m.get("file").String())
			if t := m.get("file")[0]; t.kind != quoted && jsonStart.MatchString(t.text) {
				a.Value, a.API.As = m.datum(t)
			}
			return one(a)
		}),
		form(header+` `+present, exists(plan.OfHeader, named)),
		form(`[the] response $do (has|have|includes|include|contains|contain) [$a|{absent no}] (header <.name>|<.name> header)`, exists(plan.OfHeader, named)),
		form(header+` $compare <values>`, func(m *match) []plan.Action {
			m.need(m.get("values")[0].kind == quoted || states[m.get("values").key()].name == "" && !claimEndings[m.get("values").key()])
			return m.comparisons(plan.OfHeader, named(m))
		}),
		form(`[the] [response] (content type|content-type) $compare <values>`, func(m *match) []plan.Action {
			m.need(m.afterRequest || strings.Contains(m.get("values").String(), "/"))
			return m.comparisons(plan.OfHeader, "Content-Type")
		}),
		form(response+` $be empty`, func(m *match) []plan.Action {
			m.need(!m.has("vague") || m.afterRequest)
			return one(responseCheck(plan.OfBody, plan.Exists, !m.has("not"), "", ""))
		}),
		form(`[the] (response|reply) [body] $do (has|have|contains|contain|reports|report) [$a|any|{absent no}] (error|errors)`,
			exists(plan.OfErrors, func(*match) string { return "" })),
		form(`[the] (response|reply) [body] $do (contains|contain|includes|include) ($a|{absent no}) <.name>`,
			exists(plan.OfMember, func(m *match) string { m.need(m.get("name").unquoted()); return m.get("name").String() })),
		form(response+` $be [valid] json`, exists(plan.OfJSON, (*match).path)),
		form(`$jsonpath `+present, func(m *match) []plan.Action {
			m.need(m.has("path"))
			return exists(plan.OfJSON, (*match).path)(m)
		}),
		form(`([the] response $have|there $be) [$a|{absent no}] [{member field|property|key}] <.path>`, exists(plan.OfJSON, (*match).path)),
		form(`$jsonpath ($be (empty|blank|an empty (list|array))|$have no $items)`, func(m *match) []plan.Action {
			return one(responseCheck(plan.OfLength, plan.Equals, m.has("not"), m.path(), "0"))
		}),
		form(`$jsonpath $do (has|have|contains|contain|lists|list) [$bound] <.n> $items`, func(m *match) []plan.Action {
			return one(responseCheck(plan.OfItems, m.bound(), m.has("not"), m.path(), m.figure()))
		}),
		form(`$jsonpath $have [a] length [of] [$bound] <.n>`, length),
		form(`[the] (length|size|number|count) of $jsonpath $be [$bound] <.n>`, length),
		form(`$jsonpath $be (a|an|of type) [json] {type string|text|number|integer|boolean|bool|array|list|object|null}`, func(m *match) []plan.Action {
			name := m.get("type").key()
			return one(responseCheck(plan.OfType, plan.Equals, m.has("not"), m.path(), pick(typeNames[name] == "", name, typeNames[name])))
		}),
		form(`$jsonpath $be $bound <.n>`, func(m *match) []plan.Action {
			a := responseCheck(plan.OfJSON, m.bound(), m.has("not"), m.path(), m.figure())
			a.API.As = plan.AsJSON
			return one(a)
		}),
		form(`(`+response+`|{vague}) $compare [the text] <values>`, func(m *match) []plan.Action {
			m.need(m.afterRequest || m.tokens.index(newSet("response reply")) >= 0 && !m.has("vague"))
			m.need(m.tokens.index(newSet("shows show displays display")) < 0 || m.tokens.index(set{"response": true}) >= 0)
			return m.comparisons(plan.OfBody, "")
		}),
		form(`$jsonpath $compare <values>`, func(m *match) []plan.Action {
			m.need(m.has("path"))
			if path := m.path(); !m.failed {
				return m.comparisons(plan.OfJSON, path)
			}
			return nil
		}),
	}
}

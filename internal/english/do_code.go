package english

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// oneTimeCode reads "Type the one-time code for ${KEY} into Code", and the same for filling in and remembering.
func (p *parser) oneTimeCode(ts words) []plan.Action {
	verb, isCommand := ts.tag(0, "command")
	rest := ts[verb.size():]
	if field, key, ok := keyAtEnd(rest); ok && hasCommand(ts, "type") {
		rest = joined(key, field)
	}
	for start := range rest {
		key, after, ok := p.codeFor(rest[start:])
		if !isCommand || !ok {
			continue
		}
		remember := plan.Action{Verb: plan.Remember, Value: key, Variable: "one_time_code", Check: &plan.Check{Of: plan.OfOneTimeCode}}
		field, named := rest[:start].dropEnd("with", "to")
		switch {
		case start == 0 && hasCommand(ts, "remember"):
			remember.Variable = variableIn(after.opt("as"))
			return slices.DeleteFunc(one(remember), func(plan.Action) bool { return after.at(0) != "as" || remember.Variable == "" })
		case start == 0 && hasCommand(ts, "type", "fill"):
			return p.rememberAndType(remember, after)
		case named && len(after) == 0 && hasCommand(ts, "fill", "set"):
			return p.rememberAndType(remember, joined(wordsOf("into"), field))
		}
		return nil
	}
	return nil
}

// keyAtEnd cuts "the code into Passcode using ${KEY}" into "into Passcode" and "the code using ${KEY}".
func keyAtEnd(ts words) (field, code words, ok bool) {
	from := slices.IndexFunc(ts, func(t token) bool { return oneOf(t.word, "into", "in") })
	to := slices.IndexFunc(ts, func(t token) bool { return t.word == "using" })
	if from < 0 || to < from {
		return nil, nil, false
	}
	return ts[from:to], joined(ts[:from], ts[to:]), true
}

// codeFor reads "the current 2FA code from ${KEY}" off the front.
func (p *parser) codeFor(ts words) (key string, rest words, ok bool) {
	_, rest, isCode := ts.skip("article").opt("current", "valid", "new", "fresh", "next").take("authenticator-code")
	_, rest, hasKey := rest.take("authenticator-key")
	if rest = rest.optPhrase("the secret key", "the secret", "the key", "secret", "key"); !isCode || !hasKey {
		return "", nil, false
	}
	// A key must stay out of the spec and its plan.
	if !isPlaceholder(rest.first().text) {
		if !ts.holds("email-noun") {
			p.noteReason("put the key in .env, and name it as in: Type the one-time code for ${TOTP_SECRET} into Code")
		}
		return "", nil, false
	}
	return rest[0].text, rest[1:], true
}

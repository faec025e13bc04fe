package english

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

const noRecipient = `say whom the email is to, as in: Verify that an email to {unique.email} arrives`

// emailContext says whether "the email" means one that the app sent. Otherwise it may be a
// field, or something on the page.
type emailContext int

const (
	noEmail emailContext = iota
	// emailFound holds once a step has found an email. Later steps can use its link and its code.
	emailFound
	// emailCurrent holds from then until the next action that is not about the email. Checks of
	// "the email" mean it too.
	emailCurrent
)

func (c emailContext) after(actions []plan.Action) emailContext {
	for _, a := range actions {
		if c = min(c, emailFound); a.UsesEmail() && a.Verb != plan.OpenEmailLink {
			c = emailCurrent
		}
	}
	return c
}

// emailOrFileStep reads a step about an email, a one-time code or what a downloaded file holds.
func (p *parser) emailOrFileStep(ts words, email emailContext) []plan.Action {
	if ts.holds("downloaded-file") || ts.mentions("downloaded") {
		if actions := p.fileClaim(withoutVerify(ts)); len(actions) > 0 {
			return actions
		}
	}
	if ts.holds("authenticator-code") {
		if actions := p.oneTimeCode(imperative(ts)); len(actions) > 0 {
			return actions
		}
	}
	if !ts.holds("email-noun") && !ts.mentions("email's") {
		return nil
	}
	return firstOf(
		func() []plan.Action { return emailFrame{p, email >= emailFound}.command(imperative(ts)) },
		func() []plan.Action { return emailFrame{p, email == emailCurrent}.claim(ts) },
	)
}

// pointsAtEmail reports whether the "that" which begins a clause belongs to "that email".
func (p *parser) pointsAtEmail(ts words) bool {
	return ts.has(1, "email-noun") && (p.email != noEmail || !ts[0].lower())
}

// continuesEmailOrFile reports whether the words after a cut still describe the email or file
// of the clause before it.
func (p *parser) continuesEmailOrFile(head clause, c cut, ts words) bool {
	last := head.actions[len(head.actions)-1]
	if c.forced || !isCheck(last) || !last.UsesEmail() && !last.Reads(plan.OfDownload, plan.OfDownloadText) {
		return false
	}
	longer := p.step(ts[:c.next+cuts(ts[c.next:])[0].at])
	return longer.ok() && len(longer.actions) > len(head.actions)
}

// emailFrame reads the steps about an email.
type emailFrame struct {
	*parser
	// acceptsThe is true when "the email" means the same as "that email".
	acceptsThe bool
}

func emailCheck(of plan.Subject, op plan.Op, value string) plan.Action {
	return verify(of, op, false, nil, value)
}

// mailAddress reads an address, or a variable that holds one, off the front.
func mailAddress(ts words) (string, words, bool) {
	text := ts.first().text
	if strings.Contains(text, "@") || isPlaceholder(text) {
		return text, ts[1:], true
	}
	return "", ts, false
}

// that reads "that email" off the front.
func (e emailFrame) that(ts words) (rest words, ok bool) {
	rest, ok = ts.dropPhrase("that same", "that", "this", "the same", "the received")
	if !ok && e.acceptsThe {
		rest, ok = ts.drop("the")
	}
	if after, owns := rest.drop("email's"); ok && owns {
		return after, true
	}
	if _, after, isEmail := rest.take("email-noun"); ok && isEmail && rest.at(0) != "message" && !rest[0].proper() {
		return after, true
	}
	return ts, false
}

func (e emailFrame) claim(whole words) []plan.Action {
	ts, awaited := imperative(whole).dropPhrase("wait for", "wait until", "waits for", "check for", "look for", "expect", "open", "read", "find")
	if !awaited {
		ts = withoutVerify(whole)
	}
	if checks := e.aboutThat(whole, ts); len(checks) > 0 {
		return checks
	}
	if to, rest, ok := inboxOf(imperative(whole).opt("check", "search"), ts); ok {
		return e.arrival(rest, details{to: to, arrives: true})
	}
	if to, rest, ok := mailAddress(ts); ok && rest.skip("email-glue").has(0, "email-arrives") {
		return e.arrival(rest.skip("email-glue").skip("email-arrives"), details{to: to, arrives: true})
	}
	if rest, ok := person(ts); ok && rest.skip("email-glue").has(0, "email-arrives") && !hasCommand(rest, "submit") && !rest.mentions("send", "sends") {
		return e.arrival(rest.skip("email-glue").skip("email-arrives"), details{arrives: true})
	}
	ts, exists := ts.dropPhrase("there is", "there should be")
	return e.arrival(ts, details{arrives: exists && ts.mentions("inbox", "mailbox") || awaited && !whole.mentions("open", "read", "find") || awaited && e.acceptsThe})
}

// aboutThat reads `that email contains "A"` and `the subject of that email is "B"`. ts is whole without its "verify that".
func (e emailFrame) aboutThat(whole, ts words) []plan.Action {
	// In "Verify that email contains…", the one "that" also belongs to "that email".
	if at := len(whole) - len(ts) - 1; whole.at(at) == "that" && (e.acceptsThe || at == 0) && ts.at(0) != "that" && ts.at(0) != "the" {
		ts = whole[at:]
	}
	if rest, ok := e.that(ts); ok {
		if d, ok := readDetails(rest); ok && d.to == "" && !d.arrives {
			return d.checks
		}
	}
	for cut := range ts.aroundWord("of", "in") {
		if rest, ok := e.that(cut.after); ok && len(rest) > 0 && cut.before.opt("the").is("email-detail") {
			d, _ := readDetails(joined(cut.before, rest))
			return d.checks
		}
	}
	return nil
}

// inboxOf reads "the inbox of X has" or "the inbox of X for" off the front. It tries each list of words in turn.
func inboxOf(runs ...words) (to string, rest words, ok bool) {
	for _, ts := range runs {
		after, isInbox := ts.opt("the").dropPhrase("inbox of", "inbox for", "mailbox of", "mailbox for")
		to, after, isAddress := mailAddress(after)
		if rest, has := after.opt("should").drop("has", "have", "contains", "contain", "for"); isInbox && isAddress && has {
			return to, rest, true
		}
	}
	return "", nil, false
}

// arrival reads `a welcome email to X arrives with the subject "Hi"`. known is what the words before it said.
func (e emailFrame) arrival(ts words, known details) []plan.Action {
	denied := ts.at(0) == "no"
	ts = ts.opt("a", "an", "the", "another", "no").opt("new", "second")
	at := ts.find("email-noun")
	if at < 0 || at > 3 || at > 0 && !ts[:at].isQuotation() && (!ts[:at].ordinary() || ts[:at].holds("email-glue") || ts.has(0, "command") && !ts.has(1, "email-noun") && at == 1) {
		return nil
	}
	_, rest, _ := ts[at:].take("email-noun")
	d, ok := readDetails(rest)
	switch {
	case !ok || !d.arrives && !known.arrives || d.to != "" && known.to != "" || ts.at(at) == "message" && !strings.Contains(d.to+known.to, "@"):
		return nil
	case denied || ts[:at].holds("negation"):
		return e.refuse("darn cannot tell that no email will arrive; check what the page says instead")
	case d.to+known.to == "":
		return e.refuse(noRecipient)
	}
	actions := one(emailCheck(plan.OfEmail, plan.Equals, d.to+known.to))
	// A subject says which email is meant better than a word such as "confirmation" does.
	switch named := slices.ContainsFunc(d.checks, func(a plan.Action) bool { return a.Reads(plan.OfEmailSubject) && !a.Check.Not }); {
	case ts[:at].isQuotation():
		actions = append(actions, emailCheck(plan.OfEmailSubject, plan.Contains, ts[0].text))
	case at > 0 && !named:
		actions = append(actions, emailCheck(plan.OfEmailTopic, plan.Equals, ts[:at].key()))
	}
	return append(actions, d.checks...)
}

// source reads which email is meant: "that email", or "the email to X". For the second it returns the checks that
// find it. The description runs to the first of the words in ends, or to the end.
func (e emailFrame) source(ts words, ends ...string) (finding []plan.Action, rest words, ok bool) {
	end := slices.IndexFunc(ts, func(t token) bool { return slices.Contains(ends, t.word) })
	if end < 0 {
		end = len(ts)
	}
	if after, ok := e.that(ts[:end]); ok && len(after) == 0 {
		return nil, ts[end:], true
	}
	if !slices.ContainsFunc(ts[:end], func(t token) bool { return strings.ContainsAny(t.text, "@{") }) || !e.acceptsThe && !ts.mentions("sent") {
		return nil, nil, false
	}
	finding = e.arrival(ts[:end], details{arrives: true})
	return finding, ts[end:], len(finding) > 0
}

// command reads the steps that take a link, the code or the subject from an email.
func (e emailFrame) command(ts words) []plan.Action {
	verb, ok := ts.tag(0, "command")
	if !ok {
		return nil
	}
	for cut := range ts[verb.size():].aroundWord("with") {
		if hasCommand(ts, "fill") && cut.after.holds("email-code") {
			return e.command(joined(wordsOf("type"), cut.after, wordsOf("into"), cut.before))
		}
	}
	for cut := range ts[verb.size():].opt("on", "to").aroundWord("in", "from", "of", "inside") {
		var use func(part, rest words) []plan.Action
		var ends []string
		switch {
		case hasCommand(ts, "remember") || oneOf(verb.lemma, "copy", "extract", "read", "take"):
			use, ends = rememberFromEmail, []string{"as", "into"}
		case hasCommand(ts, "type"):
			use, ends = e.typeFromEmail, []string{"into", "in"}
		case hasCommand(ts, "open", "click", "follow", "go", "press", "use"):
			use = openFromEmail
		default:
			return nil
		}
		if finding, rest, ok := e.source(cut.after, ends...); ok {
			if actions := use(cut.before, rest); len(actions) > 0 {
				return append(finding, actions...)
			}
		}
	}
	return nil
}

// linkName reads `the link "Confirm"`, `the "Confirm" button`, "the confirmation link" and "the link".
func linkName(ts words) (string, bool) {
	ts = ts.skip("article")
	if _, rest, ok := ts.take("email-link"); ok {
		rest = rest.opt("named", "called", "labelled", "labeled").optPhrase("that says", "with the text")
		return rest.String(), len(rest) == 0 || rest.isQuotation() || rest.unquoted() && rest[0].proper()
	}
	_, name, ok := ts.takeEnd("email-link")
	return name.String(), ok && (name.isQuotation() || name.unquoted() && len(name) <= 3 && !name.mentions("first", "second", "third", "last", "not", "no"))
}

// isCode reports whether the words are "the code" or "the six-digit verification code".
func isCode(ts words) bool {
	_, kind, ok := ts.skip("article").takeEnd("email-code")
	return ok && kind.unquoted() && len(kind) <= 3 && !kind.mentions("promo", "discount", "coupon", "zip", "postal", "wrong", "invalid", "incorrect", "not", "no")
}

func openFromEmail(part, _ words) []plan.Action {
	name, ok := linkName(part)
	if part.isQuotation() {
		name, ok = part[0].text, true
	}
	return actionIf(ok, plan.OpenEmailLink, name)
}

func rememberFromEmail(part, rest words) []plan.Action {
	variable := variableIn(rest.opt("as", "into").optPhrase("the variable", "variable"))
	keep := func(of plan.Subject, otherwise string) plan.Action {
		return plan.Action{Verb: plan.Remember, Variable: pick(len(rest) == 0, otherwise, variable), Check: &plan.Check{Of: of}}
	}
	switch name, isLink := linkName(part); {
	case len(rest) > 0 && variable == "":
	case isCode(part):
		return one(keep(plan.OfEmailCode, "code"))
	case part.opt("the").key() == "subject":
		return one(keep(plan.OfEmailSubject, "subject"))
	case isLink && name != "":
		return []plan.Action{emailCheck(plan.OfEmailLink, plan.Equals, name), keep(plan.OfEmailLink, "link")}
	case isLink:
		return one(keep(plan.OfEmailLink, "link"))
	}
	return nil
}

func (e emailFrame) typeFromEmail(part, rest words) []plan.Action {
	if !isCode(part) {
		return nil
	}
	return e.rememberAndType(plan.Action{Verb: plan.Remember, Variable: "emailed_code", Check: &plan.Check{Of: plan.OfEmailCode}}, rest)
}

// rememberAndType returns a Remember, and an action that types its value. where is "into Code",
// or empty for the focused field.
func (p *parser) rememberAndType(remember plan.Action, where words) []plan.Action {
	typing := plan.Action{Verb: plan.Type, Value: "{" + remember.Variable + "}"}
	if len(where) > 0 {
		field, ok := where.drop("into", "in")
		if !ok || len(field) == 0 {
			return nil
		}
		if typing.Target = p.target(field); typing.Target == nil {
			return nil
		}
	}
	return []plan.Action{remember, typing}
}

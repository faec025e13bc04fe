package english

import "github.com/darn/darn/internal/plan"

// details are what a step says of an email, after naming it.
type details struct {
	to      string
	arrives bool
	checks  []plan.Action
}

// readDetails reads `to X arrives with the subject "Hi" and contains "Ann"`, in any order.
func readDetails(ts words) (d details, ok bool) {
	// `The email is "ann@shop.test"` is about an address on the page.
	if rest, is := ts.opt("should").drop("is", "be", "was"); is && rest.opt("not").first().kind == quoted {
		return details{}, false
	}
	for ts = withoutGlue(ts); len(ts) > 0; ts = withoutGlue(ts) {
		if _, rest, arrives := ts.optPhrase("to").take("email-arrives"); arrives {
			d.arrives, ts = true, rest
			continue
		}
		if ts, ok = d.read(ts); !ok {
			return details{}, false
		}
	}
	return d, true
}

func withoutGlue(ts words) words {
	for ts.at(0) == "," || ts.has(0, "email-glue") && !ts.has(0, "email-detail") {
		glue, _ := ts.tag(0, "email-glue")
		if ts.at(0) == "," {
			glue.phrase = []string{","}
		}
		ts = ts[glue.size():]
	}
	return ts
}

// read takes one detail off the front.
func (d *details) read(ts words) (words, bool) {
	detail, rest, _ := ts.take("email-detail")
	address, after, isAddress := mailAddress(rest)
	switch {
	case detail == "to" && isAddress && d.to == "":
		d.to = address
		return after, true
	case detail == "to":
		return nil, false
	case detail == "from" && (isAddress || rest.first().kind == quoted):
		return d.add(emailCheck(plan.OfEmailSender, plan.Equals, rest[0].text), rest[1:])
	case detail == "about" && rest.first().kind == quoted:
		return d.add(emailCheck(plan.OfEmailTopic, plan.Equals, rest[0].text), rest[1:])
	case detail == "subject":
		return d.compare(plan.OfEmailSubject, plan.Equals, rest)
	case detail == "" || detail == "text":
		if after, ok := d.part(rest); ok {
			return after, true
		}
		return d.compare(plan.OfEmailText, plan.Contains, rest)
	}
	return nil, false
}

func (d *details) add(check plan.Action, rest words) (words, bool) {
	d.checks = append(d.checks, check)
	return rest, true
}

// part reads `contains the link "Confirm"` and "a code".
func (d *details) part(ts words) (words, bool) {
	if op, rest, ok := ts.take("delivered-comparison"); ok && plan.Op(op) == plan.Contains {
		ts = rest
	}
	end := 0
	for end < len(ts) && !oneOf(ts[end].word, "and", ",") && !ts.has(end, "email-arrives") {
		end++
	}
	switch name, isLink := linkName(ts[:end]); {
	case isLink && name == "":
		return d.add(emailCheck(plan.OfEmailLink, plan.Exists, ""), ts[end:])
	case isLink && !ts[:end].holds("negation"):
		return d.add(emailCheck(plan.OfEmailLink, plan.Equals, name), ts[end:])
	case isCode(ts[:end]) && !ts[:end].holds("negation"):
		return d.add(emailCheck(plan.OfEmailCode, plan.Exists, ""), ts[end:])
	}
	return nil, false
}

func (d *details) compare(of plan.Subject, usual plan.Op, ts words) (words, bool) {
	check, rest, ok := comparedText(of, usual, ts)
	// In "does not contain A and B" it is unclear whether B is negated too.
	afterDenial := len(d.checks) > 0 && d.checks[len(d.checks)-1].Check.Not && ts.first().kind == quoted && of == plan.OfEmailText
	if !ok || afterDenial {
		return nil, false
	}
	if after, inSubject := rest.dropPhrase("in the subject line", "in the subject", "in its subject"); inSubject {
		check.Check.Of, rest = plan.OfEmailSubject, after
	}
	if check.Reads(plan.OfEmailText) && !oneOf(check.Check.Op, plan.Contains, plan.Matches) {
		return nil, false
	}
	return d.add(check, rest.optPhrase("in the body", "in its body"))
}

// comparedText reads `does not contain the text "A"` off the front. usual is meant when the words name no comparison.
func comparedText(of plan.Subject, usual plan.Op, ts words) (check plan.Action, rest words, ok bool) {
	rest, not := ts.opt("that", "which").dropPhrase("does not", "should not", "must not", "is not", "not")
	op := usual
	if meaning, after, named := rest.opt("should", "must").take("delivered-comparison"); named {
		op, rest = plan.Op(meaning), after
	} else {
		rest = rest.opt("should", "must").opt("has", "have")
	}
	rest = rest.optPhrase("the text", "the words", "the word", "the line", "the row", "the value", "a line", "a row", "text").opt("with")
	if rest.first().kind != quoted && !isPlaceholder(rest.first().text) || rest[0].text == "" {
		return check, nil, false
	}
	return verify(of, op, not, nil, rest[0].text), rest[1:], true
}

// emailClaim writes the checks of an email that the catalogue's phrases do not fit, or gives "".
func emailClaim(a plan.Action) string {
	switch {
	case a.Reads(plan.OfEmailCode):
		return "that email has a code"
	case a.Reads(plan.OfEmailLink):
		return "that email has " + pick(a.Value == "", "a link", "the link "+quote(a.Value))
	}
	return ""
}

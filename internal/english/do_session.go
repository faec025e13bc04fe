package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// controlNamed returns the target whose name is the step's verb, such as "Log in".
func controlNamed(verb string) *plan.Target { return &plan.Target{Name: capitalise(verb)} }

// reportsSession tells the claim "You have logged in" from the command "Given I have logged in".
func (p *parser) reportsSession(o commandWords) bool {
	verb, _ := o.said.tag(0, "command")
	return verb.form == pastForm && !p.given && !o.rest.mentions("as", "with", "using")
}

func (p *parser) logIn(o commandWords) []plan.Action {
	ts := o.rest
	if len(ts) > 1 {
		ts = ts.opt("again")
	}
	if p.reportsSession(o) {
		return nil
	}
	// Brackets may hold the credentials: Log in as ann (password: x).
	if aside := joined(o.said, ts).aside(); aside.holds("password-label") || aside.holds("user-label") || strings.Contains(aside.String(), "/") && addressOf(aside[0], false) != aside.String() {
		ts = joined(ts, wordsOf("with"), aside)
	}
	if len(ts) == 0 {
		a := plan.Action{Verb: plan.LogIn}
		if verb, _ := o.said.tag(0, "command"); verb.form != pastForm {
			a.Target = controlNamed(o.verb)
		}
		return one(a)
	}
	if len(ts) == 1 && !strings.HasSuffix(o.verb, "to") && !addressLike.MatchString(ts[0].text) && len(typedLogin(ts, "with")) > 0 {
		return typedLogin(ts, "with") // login ann/secret
	}
	if end := len(ts) - 2; end > 1 && oneOf(ts.at(end), "on", "at") && addressOf(ts.last(), false) != "" {
		ts = joined(ts[end:], ts[:end])
	}
	// The site may be named before the credentials.
	end := 0
	for end < len(ts) && !oneOf(ts[end].word, "as", "with", "using", "by", "providing") {
		end++
	}
	site, login := ts[:end].opt("to", "at", "on", "into", "in"), p.withCredentials(ts[end:])
	if address := addressIn(site, false); address != "" {
		return both(actionIf(true, plan.Open, address), login)
	}
	named := len(site) < end || strings.HasSuffix(o.verb, "to")
	if _, isPage := pageName(site); end > 0 && (!named || !isHome(site) && !isPage && !site.endsIn("account") && (len(site.opt("the")) > 2 || site.holds("join"))) || site.holds("negation") {
		return nil
	}
	return login
}

func (p *parser) withCredentials(ts words) []plan.Action {
	if len(ts) == 0 {
		return actionIf(true, plan.LogIn, "")
	}
	if blank, ok := ts[1:].drop("empty", "blank", "no"); ok && (blank.is("credentials") || blank.is("data") || blank.key() == "username and password") {
		return loginActions(new(""), "")
	}
	given := ts[1:].optPhrase("the credentials", "credentials", "valid credentials").opt(":")
	if actions := typedLogin(given, ts.at(0)); len(actions) > 0 {
		return actions
	}
	if actions := accountLogin(ts); len(actions) > 0 {
		return actions
	}
	return p.refuse("logging in needs an account from darn.toml, or a username and password")
}

// typedLogin reads credentials that are written out, in either order.
func typedLogin(ts words, preposition string) []plan.Action {
	if password, rest, ok := labelledCredential(ts, "password-label"); ok && preposition != "as" {
		if len(rest) == 0 {
			return loginActions(nil, password)
		}
		rest, joined := rest.opt(",").drop("and", "as", "for")
		if user, rest, ok := credential(withoutCredentialLabel(rest, "user-label"), "user"); ok && joined && len(rest) == 0 {
			return loginActions(&user, password)
		}
	}
	if len(ts) > 4 && ts.at(1) == "as" {
		return labelledAfter(ts)
	}
	if token, ok := ts.opt("the").drop("token"); ok {
		if password, rest, ok := credential(token.opt(":", "="), "password"); ok && len(rest) == 0 {
			return loginActions(nil, password)
		}
	}
	if user, password, ok := strings.Cut(ts.String(), "/"); len(ts) == 1 && ok && user != "" && password != "" && !strings.Contains(ts.key(), "username/") {
		return loginActions(&user, password)
	}
	if user, password, ok := strings.Cut(ts.String(), ":"); len(ts) == 1 && ts[0].kind == plain && ok && user != "" && password != "" && !inClass("user-label", user) && !inClass("password-label", user) {
		return loginActions(&user, password)
	}
	for _, start := range []words{withoutCredentialLabel(ts, "user-label"), ts} {
		if actions := userThenPassword(start); len(actions) > 0 {
			return actions
		}
	}
	return nil
}

// labelledAfter reads `"ann" as the username and "x" as the password`.
func labelledAfter(ts words) []plan.Action {
	pair := pieces(ts, "and")
	if len(pair) != 2 || len(pair[0]) < 3 || len(pair[1]) < 3 || !pair[0][2:].opt("the").is("user-label") || !pair[1][2:].opt("the").is("password-label") {
		return nil
	}
	return loginActions(&pair[0][0].text, pair[1][0].text)
}

func userThenPassword(ts words) []plan.Action {
	user, rest, ok := credential(ts, "user")
	if !ok {
		return nil
	}
	after := rest.opt(",").opt("with", "and", "using", "/")
	password, end, ok := labelledCredential(after, "password-label")
	if !ok && len(after) < len(rest) {
		password, end, ok = credential(after, "bare")
	}
	if !ok || len(end) > 0 {
		return nil
	}
	return loginActions(&user, password)
}

func withoutCredentialLabel(ts words, label class) words {
	if _, rest, ok := ts.skip("article", "possessive").skip("fit").take(label); ok && len(rest) > 0 {
		return rest.opt(":", "=", "of", "as")
	}
	return ts
}

func labelledCredential(ts words, label class) (text string, rest words, ok bool) {
	if value := withoutCredentialLabel(ts, label); len(value) < len(ts) {
		return credential(value, "password")
	}
	return "", nil, false
}

// credential takes a username or password off the front. It accepts a quoted value or a single
// word, but not one such as "valid", which only describes a credential. role is "user",
// "password" after that label, or "bare" for a password with no label.
func credential(ts words, role string) (text string, rest words, ok bool) {
	for end := min(len(ts), 4); end > 0; end-- {
		if text, ok := markedValue(ts[:end]); ok {
			return text, ts[end:], true
		}
	}
	if len(ts) == 0 || ts[0].kind != plain {
		return "", nil, false
	}
	// "With username and password" gives no values, but in "password password" the second word is one.
	word := ts[:1]
	unnamed := oneOf(ts[0].word, "username", "email", "password", "and", "credentials") || ts[0].lower() && (word.is("describer") || role == "bare" && startsVerb(ts))
	return ts[0].text, ts[1:], role == "password" && ts[0].word != "and" || !unnamed
}

func loginActions(user *string, password string) []plan.Action {
	var actions []plan.Action
	if user != nil {
		actions = append(actions, plan.Action{Verb: plan.Type, Target: purposeTarget(plan.KindUsername), Value: *user}, nextPage())
	}
	return append(actions,
		plan.Action{Verb: plan.Type, Target: purposeTarget(plan.KindPassword), Value: password},
		plan.Action{Verb: plan.Click, Target: purposeTarget(plan.KindSubmit)})
}

// nextPage is the click between the pages of a login that asks for the password separately.
func nextPage() plan.Action {
	return plan.Action{
		Verb: plan.Click, Target: purposeTarget(plan.KindSubmit), Implied: true,
		If: &plan.Condition{Target: *purposeTarget(plan.KindPassword), Not: true},
	}
}

// accountLogin reads a login with an account from darn.toml: "as an admin", "with valid credentials".
func accountLogin(ts words) []plan.Action {
	a := plan.Action{Verb: plan.LogIn}
	who, means := words(nil), ts[1:]
	if ts.at(0) == "as" {
		who, means = ts[1:], nil
		for cut := range who.aroundWord("with", "using") {
			who, means = cut.before, cut.after
		}
	}
	if role, ok := means.opt("the").dropEnd("role"); ok {
		who, means = role, nil // a user with the "editor" role
	}
	if len(means) > 0 {
		var wrong, ok bool
		var owner words
		if owner, wrong, ok = describedCredentials(means); !ok {
			return nil
		}
		if wrong {
			a.Intent = &plan.Intent{Fit: plan.Wrong}
		}
		who = joined(who, owner)
	}
	var ok bool
	a.Value, ok = accountName(who)
	if !ok || len(ts) < 2 {
		return nil
	}
	return one(a)
}

// describedCredentials reads "valid admin credentials" and "a valid username and a wrong password".
func describedCredentials(ts words) (owner words, wrong, ok bool) {
	list := pieces(ts, "and", "&")
	for _, item := range list {
		rest := item.skip("article", "possessive")
		for rest.has(0, "fit") {
			fit, after, _ := rest.take("fit")
			rest, wrong = after, wrong || !oneOf(fit, "fitting", "unique")
		}
		_, name, isCredential := rest.takeEnd("credentials")
		if !isCredential {
			_, name, isCredential = rest.takeEnd("account")
		}
		label := rest.is("user-label") || rest.is("password-label") || rest.key() == "username/password"
		// Refuse "a wrong username" alone: the runner can only get the password wrong.
		if !isCredential && !label || wrong && label && len(list) == 1 && !rest.is("password-label") {
			return nil, false, false
		}
		if !label {
			owner = name
		}
	}
	return owner, wrong, len(list) > 0
}

// accountName reads "an admin user" as admin. Words that name no one in particular give "", for the default account.
func accountName(ts words) (string, bool) {
	ts = ts.skip("article")
	for len(ts) > 0 && ts[0].lower() && (oneOf(ts[0].word, "valid", "registered", "existing", "regular", "normal", "test", "default")) {
		ts = ts[1:]
	}
	if at := ts.quotationAt(); at >= 0 {
		return ts[at].text, len(ts) <= 3 && !ts.holds("join") && ts[at].text != ""
	}
	ts = ts.optEnd("user", "account", "role").opt("user")
	return ts.String(), len(ts) <= 2 && !ts.holds("join") && !ts.holds("fit") && !ts.holds("negation") && !ts.mentions("empty", "blank", "no", "previous", "old", "same", "another")
}

func (p *parser) logOut(o commandWords) []plan.Action {
	site, ok := o.rest.drop("of", "from")
	if p.reportsSession(o) || len(o.rest) > 0 && (!ok || !isHome(site) && !site.endsIn("account") && (len(site) > 1 || !site.first().proper())) {
		return nil
	}
	return actionOn(plan.LogOut, controlNamed(o.verb))
}

func (p *parser) register(o commandWords) []plan.Action {
	if len(o.rest) == 0 && o.verb == "sign up" {
		return actionOn(plan.Click, controlNamed(o.verb))
	}
	who := o.rest
	for cut := range joined(o.said, who).aroundWord("with", "using") {
		if d := describe(cut.after); d != nil && d.Fit == plan.Fitting && (d.noun.endsIn("data") || d.noun.endsIn("credentials") || d.Sort == "email") {
			who = cut.before[len(o.said):]
		}
	}
	noun := who.opt("for", "as").skip("article").opt("new")
	if len(who) == 0 && o.verb != "create" || noun.is("account") && noun.ordinary() && (o.verb != "create" || noun.mentions("account")) {
		return one(plan.Action{Verb: plan.Achieve, Intent: &plan.Intent{Goal: plan.Register}})
	}
	return nil
}

func (p *parser) search(o commandWords) []plan.Action {
	ts := o.rest
	for cut := range ts.aroundWord("for") {
		if isPage(cut.before) || cut.after.isQuotation() && cut.before.ordinary() && !cut.before.holds("relation") {
			ts = ts[len(cut.before):]
		}
		break
	}
	ts, marked := ts.drop("for", "with", "by", "using")
	for cut := range ts.aroundWord("in", "using", "with", "from", "via", "on") {
		box := cut.after
		if _, named := pageName(box); cut.before.last().kind == quoted && (named || isHome(box) || cut.word.word == "on" && len(box) == 1) {
			return p.searchIn(cut.before, nil)
		}
		if !cut.before.unquoted() || box.at(0) == "the" && nounAtEnd(box) > 0 || box.last().word == "bar" || kindOf(box.last().word) == plan.KindField {
			if t := p.target(box); t != nil {
				return p.searchIn(cut.before, t)
			}
		}
	}
	if !marked && o.verb != "look up" && len(ts) > 1 && ts.last().kind != quoted {
		return nil
	}
	return p.searchIn(ts, nil)
}

// searchIn types into a search box, or the one inside an element, and presses Enter.
func (p *parser) searchIn(query words, t *plan.Target) []plan.Action {
	box := purposeTarget(plan.KindSearch)
	if t != nil && (t.Kind == "" || holdsValue(*t)) {
		box = t
	} else if t != nil {
		box = new(within(*box, inside(t)))
	}
	if example := query.aside(); example.isQuotation() && query.unquoted() {
		query = example
	}
	if len(query) == 1 && query[0].lower() && (query.is("content") || query.is("listed") || query.is("field-name") || inClass("listed", singular(query.key()))) {
		return p.refuse("it does not say what to search for; put the text in quotes")
	}
	text, ok := p.value(withoutLabel(query))
	if !ok {
		return nil
	}
	return []plan.Action{{Verb: plan.Type, Target: box, Value: text}, {Verb: plan.Press, Value: "Enter"}}
}

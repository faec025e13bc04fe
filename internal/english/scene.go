package english

import (
	"github.com/darn/darn/internal/plan"
)

// scene reads a claim after Given as a command to make it true: "Given I am on the Orders page" goes there.
func (p *parser) scene(ts words) reading {
	if !p.given {
		return reading{}
	}
	for cut := range ts.opt("that").aroundWord("is") {
		if oneOf(cut.after.key(), "open", "opened", "launched", "running", "up and running") && (isHome(cut.before) || cut.before.endsIn("page") || cut.before.endsIn("page-name") || cut.before.endsIn("browser")) {
			return weigh(p.open(commandWords{verb: "open", rest: cut.before}), certain)
		}
	}
	rest, ok := person(ts.opt("that"))
	rest, is := rest.skip("adverb").drop("am", "is", "are")
	if !ok || !is {
		return reading{}
	}
	return p.personIs(ts, rest.skip("adverb"))
}

// personIs reads where or who the person is at the start. rest is what follows "I am" in the clause ts.
func (p *parser) personIs(ts, rest words) reading {
	if state, who, _ := rest.skip("article").take("complement"); state == "signed-in" && rest.has(0, "article") && isPerson(who) {
		return weigh(accountLogin(joined(wordsOf("as"), who)), certain) // a logged in user
	}
	if where, ok := rest.drop("on", "at", "in", "viewing"); ok {
		if where.endsIn("site") && where.unquoted() && len(where) <= 4 {
			where = wordsOf("the site")
		}
		if _, named := pageName(where); named || isHome(where) || addressIn(where, true) != "" {
			return weigh(p.goTo(commandWords{verb: "go to", rest: where}), certain)
		}
	}
	if verb := map[string]string{"viewing": "open", "editing": "edit"}[rest.at(0)]; verb != "" && !rest.unquoted() {
		return p.step(joined(wordsOf(verb), rest[1:]))
	}
	if state, after, _ := rest.take("complement"); state == "signed-in" && len(after) == 0 {
		return weigh(actionIf(true, plan.LogIn, roleOf(ts.opt("that"))), certain)
	}
	if who := rest.skip("article"); oneOf(who.at(0), "anonymous", "unauthenticated") && (len(who) == 1 || isPerson(who)) {
		return weigh(actionIf(true, plan.Wait, ""), certain) // every scenario starts so
	}
	if hasCommand(rest, "log-in") && rest[0].word != "login" {
		return p.commandOf(rest, true).asFullLogin()
	}
	if role := roleOf(rest); role != "" && isPerson(rest) {
		return weigh(actionIf(true, plan.LogIn, role), certain) // Given I am an admin
	}
	return reading{}
}

// accountOf gives the account that the subject of a login names: `user "ann" logs in`, "the admin has logged in".
func accountOf(ts words) string {
	if named := ts.opt("the"); named.has(0, "person") && named[1:].first().kind == quoted {
		return named[1].text
	}
	return pick(ts.mentions("has"), roleOf(ts), "")
}

// roleOf gives the account that the person at the start of the words stands for, or "" for the default one.
func roleOf(ts words) string {
	word := ts.skip("article").at(0)
	return pick(oneOf(word, "admin", "administrator", "manager", "editor", "owner"), word, "")
}

// asFullLogin removes the Target from a LogIn, so that "Given I am logged in" always logs in and never only clicks.
func (r reading) asFullLogin() reading {
	if r.ok() && r.actions[0].Verb == plan.LogIn {
		r.actions[0].Target = nil
	}
	return r
}

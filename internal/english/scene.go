package english

import (
	"github.com/darn/darn/internal/plan"
)

// scene reads a claim after Given as an order to make it so.
func (p *parser) scene(ts words) reading {
	if !p.given {
		return reading{}
	}
	for cut := range ts.opt("that").aroundWord("is") {
		if oneOf(cut.after.key(), "open", "opened", "launched", "running", "up and running") && (isHome(cut.before) || cut.before.endsIn("page") || cut.before.endsIn("page-name") || cut.before.endsIn("browser")) {
			return weigh(p.open(order{verb: "open", rest: cut.before}), certain)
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
		return weigh(accountLogin(joined(say("as"), who)), certain) // a logged in user
	}
	if where, ok := rest.drop("on", "at", "in", "viewing"); ok {
		if where.endsIn("site") && where.unquoted() && len(where) <= 4 {
			where = say("the site")
		}
		if _, named := pageName(where); named || isHome(where) || addressIn(where, true) != "" {
			return weigh(p.goTo(order{verb: "go to", rest: where}), certain)
		}
	}
	if verb := map[string]string{"viewing": "open", "editing": "edit"}[rest.at(0)]; verb != "" && !rest.unquoted() {
		return p.step(joined(say(verb), rest[1:]))
	}
	if state, after, _ := rest.take("complement"); state == "signed-in" && len(after) == 0 {
		return weigh(when(true, plan.LogIn, roleOf(ts.opt("that"))), certain)
	}
	if who := rest.skip("article"); oneOf(who.at(0), "anonymous", "unauthenticated") && (len(who) == 1 || isPerson(who)) {
		return weigh(when(true, plan.Wait, ""), certain) // every scenario starts so
	}
	if hasCommand(rest, "log-in") && rest[0].word != "login" {
		return p.commandOf(rest, true).asDone()
	}
	if role := roleOf(rest); role != "" && isPerson(rest) {
		return weigh(when(true, plan.LogIn, role), certain) // Given I am an admin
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

// asDone keeps "Given I am logged in" from ever being taken for a click alone.
func (r reading) asDone() reading {
	if r.ok() && r.actions[0].Verb == plan.LogIn {
		r.actions[0].Target = nil
	}
	return r
}

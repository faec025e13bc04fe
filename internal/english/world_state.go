package english

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// A store is somewhere that the browser keeps values by name.
type store struct {
	// whole is the store, and entry one value in it, as parts of shapes.
	whole, entry string
	set, clear   plan.Verb
	of           plan.Subject
}

func storageOf(sort string, set, empty plan.Verb, of plan.Subject) store {
	whole := `(` + sort + ` storage|` + sort + `storage|` + sort + `-storage)`
	return store{whole, `(` + whole + ` [key|item|entry|value] <name>|[key|item|entry] <name> (in|from) [the] ` + whole + `)`, set, empty, of}
}

func stateTopics() []topic {
	var wordings []wording
	for _, s := range []store{
		{`[browser|browser's] cookies`, `(cookie [named|called] <name>|<name> cookie)`, plan.SetCookie, plan.ClearCookies, plan.OfCookie},
		storageOf("local", plan.SetLocalStorage, plan.ClearLocalStorage, plan.OfLocalStorage),
		storageOf("session", plan.SetSessionStorage, plan.ClearSessionStorage, plan.OfSessionStorage),
	} {
		wordings = append(wordings, s.wordings()...)
	}
	return []topic{
		cued("cookie cookies storage localstorage sessionstorage local-storage session-storage", wordings...),
		cued("cookies", saying(`(clear|delete|remove) [all] [the] cookies (and|,) <rest…>`, func(p *parser, s slots) []plan.Action {
			return both(when(true, plan.ClearCookies, ""), p.world(joined(say("clear"), s["rest"])).actions)
		})),
		cued("clipboard",
			saying(checkLead+` [the] (clipboard [text|content|contents]|(text|content|contents) (of|on|in) the clipboard) <said…>`, func(p *parser, s slots) []plan.Action {
				return p.keptIs(plan.OfClipboard, nil, s["said"])
			}),
			saying(checkLead+` <value> (is|was|has been|should be|gets) [<not>] (copied to|on|in) the clipboard`, func(_ *parser, s slots) []plan.Action {
				if !s["value"].isQuotation() || s["value"][0].text == "" || s["not"] != nil && s["not"].key() != "not" {
					return nil
				}
				return one(verify(plan.OfClipboard, plan.Contains, s["not"] != nil, nil, s["value"][0].text))
			}),
			saying(rememberLead+` [the] (clipboard [text|content|contents]|(text|content|contents) (of|on|in) the clipboard) as <variable…>`, func(_ *parser, s slots) []plan.Action {
				return rememberKept(plan.OfClipboard, nil, s["variable"])
			}),
		),
	}
}

const (
	checkLead    = `[(verify|check|assert|ensure|confirm|expect|validate|make sure|wait until) [that]]`
	rememberLead = `(remember|save|store|keep)`
)

func (s store) wordings() []wording {
	entry := `[the value of] [the|a] ` + s.entry
	named := func(read func(*parser, slots, *plan.World) []plan.Action) func(*parser, slots) []plan.Action {
		return func(p *parser, found slots) []plan.Action {
			name, ok := exact(found["name"])
			if !ok || name == "" || found["name"].unquoted() && !s.plainName(found) {
				return nil
			}
			return read(p, found, &plan.World{Name: name})
		}
	}
	absent := func(not bool) func(*parser, slots) []plan.Action {
		return named(func(p *parser, _ slots, key *plan.World) []plan.Action {
			return p.keptIs(s.of, key, say(pick(not, "is gone", "exists")))
		})
	}
	return []wording{
		saying(`(clear|delete|remove|empty|wipe) [all] [of] [the|my] `+s.whole, meaning(s.clear, "")),
		saying(`(clear|delete|remove|unset) [the] `+s.entry, named(func(_ *parser, _ slots, key *plan.World) []plan.Action {
			return one(plan.Action{Verb: s.clear, World: key})
		})),
		saying(`(set|add|create|change) (`+entry+` (to|=|as|with [the] value) <value>|[the] <name> to <value> in [the] `+s.whole+`)`,
			named(func(_ *parser, found slots, key *plan.World) []plan.Action {
				value, ok := exact(found["value"])
				if !ok {
					return nil
				}
				return one(plan.Action{Verb: s.set, World: key, Value: value})
			})),
		saying(rememberLead+` `+entry+` as <variable…>`, named(func(_ *parser, found slots, key *plan.World) []plan.Action {
			return rememberKept(s.of, key, found["variable"])
		})),
		saying(checkLead+` ((there is|the (browser|user) has) no `+s.entry+`|no `+s.entry+` (exists|remains|is (set|present|stored|left))`+
			`|[the] `+s.whole+` (has no|(does not have [a|the]|does not contain (a|the))) [key|item] <name>)`, absent(true)),
		saying(checkLead+` ((there is|the (browser|user) has) a `+s.entry+`|[the] `+s.whole+` (has|contains) (a|the) (key|item) <name>)`, absent(false)),
		saying(checkLead+` `+entry+` <said…>`, named(func(p *parser, found slots, key *plan.World) []plan.Action {
			return p.keptIs(s.of, key, found["said"])
		})),
	}
}

// plainName reports whether a name needs no quotes. "The cookie banner is gone" and "Remove the oatmeal cookie" are about the page.
func (s store) plainName(found slots) bool {
	name := found["name"]
	return s.of != plan.OfCookie || found["value"] != nil && !name.is("noun") || strings.ContainsAny(name[0].text, "_.{") || oneOf(name.key(), "session", "auth")
}

func rememberKept(of plan.Subject, key *plan.World, name words) []plan.Action {
	if variable := variableIn(name); variable != "" {
		return one(plan.Action{Verb: plan.Remember, Check: &plan.Check{Of: of}, World: key, Variable: variable})
	}
	return nil
}

const (
	isShape    = `(is|was|has been|should be|to be)`
	isNotShape = `(is not|was not|is no longer|has not been|should not be|not to be)`
	thereShape = `(set|present|there|stored|saved|created)`
	goneShape  = `(gone|absent|missing|deleted|removed|cleared|unset)`
)

var (
	keptShape = shaped(`[still] (exists|should exist|to exist)|` + isShape + ` [still] ` + thereShape + `|` + isNotShape + ` ` + goneShape)
	lostShape = shaped(`(does not|should not) exist|no longer exists|` + isShape + ` ` + goneShape + `|` + isNotShape + ` ` + thereShape)
	noneShape = shaped(isShape + ` empty`)
	someShape = shaped(isNotShape + ` empty`)
	hasShape  = shaped(`((has|should have) [the] value|` + isShape + ` set to) <value>`)
)

// keptIs reads what is said of a kept value: that it is there, or anything that can be said of the page's title.
func (p *parser) keptIs(of plan.Subject, key *plan.World, said words) []plan.Action {
	fits := func(s shape) bool { _, ok := s.fit(said); return ok }
	if found, ok := hasShape.fit(said); ok {
		said = joined(say("is"), found["value"])
	}
	var actions []plan.Action
	switch {
	case key != nil && (fits(keptShape) || fits(lostShape)):
		actions = one(verify(of, plan.Exists, fits(lostShape), nil, ""))
	case fits(noneShape) || fits(someShape):
		actions = one(verify(of, plan.Equals, fits(someShape), nil, ""))
	case said.unquoted() && !isPlaceholder(said.last().text) && !validJSON(said.last().text):
		return nil
	default:
		actions = p.claim(joined(say("the page title"), said)).actions
		if len(actions) != 1 || actions[0].Check.Of != plan.OfTitle || len(actions[0].Or) > 0 {
			return nil
		}
		actions[0].Check.Of = of
	}
	actions[0].World = key
	return actions
}

// seeksKeptOnPage reports whether a check of a cookie or of storage was read as one of the page, where its absence would always pass.
func (p *parser) seeksKeptOnPage(ts words, actions []plan.Action) bool {
	names := func(t *plan.Target) bool {
		return t != nil && (oneOf(t.Noun, "cookie", "cookies") && t.Quoted ||
			!t.Quoted && oneOf(t.Name, "local storage", "session storage", "localStorage", "sessionStorage", "clipboard"))
	}
	if ts.mentions("visible", "shown", "displayed", "listed", "see") || !slices.ContainsFunc(actions, func(a plan.Action) bool { return isCheck(a) && names(a.Target) }) {
		return false
	}
	p.reason = `say it like: the cookie "session" is gone, local storage "tour" is "done", or the clipboard contains "…"`
	return true
}

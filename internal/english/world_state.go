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
		newTopic("cookie cookies storage localstorage sessionstorage local-storage session-storage", wordings...),
		newTopic("cookies", newWording(`(clear|delete|remove) [all] [the] cookies (and|,) <rest…>`, func(p *parser, s slots) []plan.Action {
			return both(actionIf(true, plan.ClearCookies, ""), p.world(joined(wordsOf("clear"), s["rest"])).actions)
		})),
		newTopic("clipboard",
			newWording(checkLead+` [the] (clipboard [text|content|contents]|(text|content|contents) (of|on|in) the clipboard) <said…>`, func(p *parser, s slots) []plan.Action {
				return p.storedValueIs(plan.OfClipboard, nil, s["said"])
			}),
			newWording(checkLead+` <value> (is|was|has been|should be|gets) [<not>] (copied to|on|in) the clipboard`, func(_ *parser, s slots) []plan.Action {
				if !s["value"].isQuotation() || s["value"][0].text == "" || s["not"] != nil && s["not"].key() != "not" {
					return nil
				}
				return one(verify(plan.OfClipboard, plan.Contains, s["not"] != nil, nil, s["value"][0].text))
			}),
			newWording(rememberLead+` [the] (clipboard [text|content|contents]|(text|content|contents) (of|on|in) the clipboard) as <variable…>`, func(_ *parser, s slots) []plan.Action {
				return rememberStored(plan.OfClipboard, nil, s["variable"])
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
			name, ok := literalToken(found["name"])
			if !ok || name == "" || found["name"].unquoted() && !s.plainName(found) {
				return nil
			}
			return read(p, found, &plan.World{Name: name})
		}
	}
	absent := func(not bool) func(*parser, slots) []plan.Action {
		return named(func(p *parser, _ slots, key *plan.World) []plan.Action {
			return p.storedValueIs(s.of, key, wordsOf(pick(not, "is gone", "exists")))
		})
	}
	return []wording{
		newWording(`(clear|delete|remove|empty|wipe) [all] [of] [the|my] `+s.whole, fixedAction(s.clear, "")),
		newWording(`(clear|delete|remove|unset) [the] `+s.entry, named(func(_ *parser, _ slots, key *plan.World) []plan.Action {
			return one(plan.Action{Verb: s.clear, World: key})
		})),
		newWording(`(set|add|create|change) (`+entry+` (to|=|as|with [the] value) <value>|[the] <name> to <value> in [the] `+s.whole+`)`,
			named(func(_ *parser, found slots, key *plan.World) []plan.Action {
				value, ok := literalToken(found["value"])
				if !ok {
					return nil
				}
				return one(plan.Action{Verb: s.set, World: key, Value: value})
			})),
		newWording(rememberLead+` `+entry+` as <variable…>`, named(func(_ *parser, found slots, key *plan.World) []plan.Action {
			return rememberStored(s.of, key, found["variable"])
		})),
		newWording(checkLead+` ((there is|the (browser|user) has) no `+s.entry+`|no `+s.entry+` (exists|remains|is (set|present|stored|left))`+
			`|[the] `+s.whole+` (has no|(does not have [a|the]|does not contain (a|the))) [key|item] <name>)`, absent(true)),
		newWording(checkLead+` ((there is|the (browser|user) has) a `+s.entry+`|[the] `+s.whole+` (has|contains) (a|the) (key|item) <name>)`, absent(false)),
		newWording(checkLead+` `+entry+` <said…>`, named(func(p *parser, found slots, key *plan.World) []plan.Action {
			return p.storedValueIs(s.of, key, found["said"])
		})),
	}
}

// plainName reports whether a name needs no quotes. "The cookie banner is gone" and "Remove the oatmeal cookie" are about the page.
func (s store) plainName(found slots) bool {
	name := found["name"]
	return s.of != plan.OfCookie || found["value"] != nil && !name.is("noun") || strings.ContainsAny(name[0].text, "_.{") || oneOf(name.key(), "session", "auth")
}

func rememberStored(of plan.Subject, key *plan.World, name words) []plan.Action {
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
	presentShape  = newShape(`[still] (exists|should exist|to exist)|` + isShape + ` [still] ` + thereShape + `|` + isNotShape + ` ` + goneShape)
	absentShape   = newShape(`(does not|should not) exist|no longer exists|` + isShape + ` ` + goneShape + `|` + isNotShape + ` ` + thereShape)
	emptyShape    = newShape(isShape + ` empty`)
	notEmptyShape = newShape(isNotShape + ` empty`)
	hasShape      = newShape(`((has|should have) [the] value|` + isShape + ` set to) <value>`)
)

// storedValueIs reads a claim about a cookie, a value in storage or the clipboard. Apart from "exists" and
// "is empty", it reads the words as a claim about the page's title, and then swaps the subject.
func (p *parser) storedValueIs(of plan.Subject, key *plan.World, said words) []plan.Action {
	fits := func(s shape) bool { _, ok := s.fit(said); return ok }
	if found, ok := hasShape.fit(said); ok {
		said = joined(wordsOf("is"), found["value"])
	}
	var actions []plan.Action
	switch {
	case key != nil && (fits(presentShape) || fits(absentShape)):
		actions = one(verify(of, plan.Exists, fits(absentShape), nil, ""))
	case fits(emptyShape) || fits(notEmptyShape):
		actions = one(verify(of, plan.Equals, fits(notEmptyShape), nil, ""))
	case said.unquoted() && !isPlaceholder(said.last().text) && !validJSON(said.last().text):
		return nil
	default:
		actions = p.claim(joined(wordsOf("the page title"), said)).actions
		if len(actions) != 1 || actions[0].Check.Of != plan.OfTitle || len(actions[0].Or) > 0 {
			return nil
		}
		actions[0].Check.Of = of
	}
	actions[0].World = key
	return actions
}

// mistakesStorageForPage reports whether a check of a cookie, storage or the clipboard was read as a check of an
// element. It must be refused, since a check that such an element is absent would always pass.
func (p *parser) mistakesStorageForPage(ts words, actions []plan.Action) bool {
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

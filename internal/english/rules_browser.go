package english

import (
	"strconv"

	"github.com/darn/darn/internal/plan"
)

func one(a plan.Action) []plan.Action { return []plan.Action{a} }

// fixed builds an action that has no slots.
func fixed(verb plan.Verb, value string) builder {
	return func(*match) []plan.Action { return one(plan.Action{Verb: verb, Value: value}) }
}

// simple builds an action from the target and value slots, where the pattern has
// them. A place slot narrows the target.
func simple(verb plan.Verb) builder {
	return func(m *match) []plan.Action {
		return m.placed(one(plan.Action{Verb: verb, Target: m.target("target"), Value: m.value("value")}))
	}
}

func (m *match) placed(actions []plan.Action) []plan.Action {
	if m.failed || !m.has("place") {
		return actions
	}
	// After an unquoted value, only "in the…" is sure not to be more of it.
	place := m.get("place")
	_, n := relationAt(place, 0)
	m.need(n > 0 && (m.tokens[m.find("place").start-1].kind == quoted || place.at(n) == "the" && nounAtEnd(place) > 0 || !place.unquoted()))
	if m.failed {
		return nil
	}
	scope, ok := m.place(place)
	m.need(ok)
	for i := range actions {
		m.need(scope == nil || placeAction(&actions[i], *scope))
	}
	return actions
}

// refusal turns away a form that a later rule would misread.
func refusal(reason string) builder {
	return func(m *match) []plan.Action {
		m.final = true
		return m.refuse(reason)
	}
}

func open(m *match) []plan.Action {
	return one(plan.Action{Verb: plan.Open, Value: m.address("address")})
}

// browserRules move between pages and tabs, answer dialogs, and wait.
func browserRules() []rule {
	const (
		goTo     = `(open [up]|visit|load|launch|access|browse [to]|(go|navigate|head|return) [back|over|directly|straight] to|start (at|on|from)|open [the|a] browser (at|to|on))`
		switchTo = `(switch|go|change|move|return) [back|over] to [the]`
	)
	return []rule{
		form(goTo+` [[the] ({called url|address|path}|page|site|website|app|application) [at|:]|the <.kind> page (at|:)|the] <.address> [page|url] [in the browser]`, open),
		form(goTo+` $home`, fixed(plan.Open, "/")),
		form(`(reload|refresh) [$page|the tab|the window]`, fixed(plan.Reload, "")),
		form(`(go|navigate) back [a page|one page|to the previous page|in the browser|in history]|(go|return|navigate) to the previous page|`+
			`(click|press|hit|use) [on] [the] (browser|browser's) back [button]`, fixed(plan.Back, "")),
		form(`(go|navigate) (forward|forwards) [a page|one page|in the browser|in history]|`+
			`(click|press|hit|use) [on] [the] (browser|browser's) forward [button]`, fixed(plan.Forward, "")),

		form(switchTo+` ({new new|newly opened|newest|latest|last|other|opened} $window|[new] (popup|pop-up) [window])`, func(m *match) []plan.Action {
			m.need(!m.has("new") || !m.get("new")[0].proper() || m.tokens.last().capitalised())
			return fixed(plan.SwitchTab, "new")(m)
		}),
		form(switchTo+` (previous|old) $window|switch back`, fixed(plan.SwitchTab, "previous")),
		form(switchTo+` (first|original|main|initial|parent) $window`, fixed(plan.SwitchTab, "first")),
		form(switchTo+` (<.ordinal> $window|$window [number] <.number>)`, switchByNumber),
		form(switchTo+` ($window (titled|named|called|at|containing|with [the] (title|url)|whose (title|url) (is|contains)) <value>|<"value> (window|browser tab))`, simple(plan.SwitchTab)),
		form(switchTo+` [<name>] (frame|iframe|default content)`, refusal("there is no need to switch: elements are found inside frames")),
		form(`close [the|this] [current|new] $window`, fixed(plan.CloseTab, "")),

		form(`(accept|confirm|ok|approve|acknowledge) $native [with <value>]|answer $native with <value>|`+
			`$type <value> (in|into|at) the prompt [dialog|box] [and (accept|confirm) [it]]`, simple(plan.Accept)),
		form(`(dismiss|cancel|decline|reject) $native|close the alert`, fixed(plan.Dismiss, "")),
		form(`($click|press|hit) (ok|{cancel cancel}) (in|on) the (alert|prompt|confirm|(browser|native) (dialog|alert|prompt)) [box|dialog]`, func(m *match) []plan.Action {
			if m.has("cancel") {
				return one(plan.Action{Verb: plan.Dismiss})
			}
			return one(plan.Action{Verb: plan.Accept})
		}),

		form(`[take|capture|grab|save|make] [a] (screenshot|screen shot|snapshot) [of $page] [(named|called|as|to) <value>|<"value>]`, simple(plan.Screenshot)),
		form(`(wait|pause|sleep) [for] $time`, func(m *match) []plan.Action {
			return one(plan.Action{Verb: plan.Wait, Value: m.duration().String()})
		}),
		form(`wait [a moment|a bit|for a moment]`, fixed(plan.Wait, "")),

		form(`scroll [back] [up|down|all the way [up|down]] to [the] [very] {edge top|bottom|end} [of $page|(of|in|inside) <target>]`, scrollBy),
		form(`scroll [$page] {edge up|down} [$page|a bit|a little|a page|$in <target>]`, scrollBy),
		form(`scroll [up|down] [$page] (to|until (i|you) see) <target>|scroll <target> into view`, simple(plan.Scroll)),
		form(`scroll [up|down] [[$in] <container>] [up|down] (until|till) <target> (is $shown|appears|shows [up]|comes into view)`, scrollUntil),
		form(`scroll [$in] <target> (to the {edge top|bottom|end}|{edge up|down})`, scrollBy),
		form(`scroll [up|down] [$in] <container> [up|down] to <target>`, scrollUntil),
	}
}

func switchByNumber(m *match) []plan.Action {
	n, _ := number(m.get("number").key())
	n = max(n, ordinal(m.get("ordinal").key()))
	m.need(n > 0)
	return one(plan.Action{Verb: plan.SwitchTab, Value: strconv.Itoa(n)})
}

func scrollBy(m *match) []plan.Action {
	edge := m.get("edge").key()
	if edge == "end" {
		edge = "bottom"
	}
	if m.is(thePage, m.get("target")) {
		return one(plan.Action{Verb: plan.Scroll, Value: edge})
	}
	return one(plan.Action{Verb: plan.Scroll, Value: edge, Target: m.target("target")})
}

func scrollUntil(m *match) []plan.Action {
	target := m.target("target")
	if m.has("container") && !m.is(thePage, m.get("container")) {
		if container := m.target("container"); !m.failed {
			target = new(within(*target, &plan.Scope{Relation: plan.In, Target: *container}))
		}
	}
	return one(plan.Action{Verb: plan.Scroll, Target: target})
}

// givenRules apply after Given, where a description of the scene asks for it to be set.
func givenRules() []rule {
	return []rule{
		form(`[that] $who (am|is|are) (on|at) [the [page|url]] <.address> [page]`, open),
		form(`[that] $who (am|is|are) (on|at) $home`, fixed(plan.Open, "/")),
		form(`[that] $who (am|is|are) (logged|signed) in <credentials>`, logIn),
	}
}

// memoryRules keep a value for later steps.
func memoryRules() []rule {
	const (
		keep = `(remember|save|store|note [down]|capture|record|keep|read|get)`
		as   = ` (as|in [the|a] variable|into [[the|a] variable]) [variable] <name>`
	)
	reading := func(of plan.Subject) builder {
		return func(m *match) []plan.Action {
			m.need(!m.has("bare") || m.get("bare")[0].lower())
			check := &plan.Check{Of: of, Attribute: m.get("attribute").String()}
			return one(plan.Action{Verb: plan.Remember, Target: m.target("target"), Check: check, Variable: m.variable("name")})
		}
	}
	return []rule{
		form(keep+` $url`+as, reading(plan.OfURL)),
		form(keep+` $title`+as, reading(plan.OfTitle)),
		form(keep+` [the] (text|content|contents) (of|in|from) <target>`+as, reading(plan.OfText)),
		form(keep+` [the] value (of|in|from) <target>`+as, reading(plan.OfValue)),
		form(`store [the] value of <target> in <.name>`, reading(plan.OfValue)),
		form(`store [the] text of <target> in <.name>`, reading(plan.OfText)),
		form(keep+` [the] (<.attribute> attribute|{attribute href|src}) (of|from) <target>`+as, reading(plan.OfAttribute)),
		form(keep+` [the] (number|count) of <things>`+as, func(m *match) []plan.Action {
			t, ok := m.counted(m.get("things"), false)
			m.need(ok)
			return one(plan.Action{Verb: plan.Remember, Target: &t, Check: &plan.Check{Of: plan.OfCount}, Variable: m.variable("name")})
		}),
		form(`(remember|store) <value>`+as, func(m *match) []plan.Action {
			text, ok := m.markedValue(m.get("value"))
			m.need(ok)
			return one(plan.Action{Verb: plan.Remember, Value: text, Variable: m.variable("name")})
		}),
		form(`(remember|store|note [down]|capture|record|read) <target>`+as, reading(plan.OfText)),
		form(`save {target the <words>} as <.name>`, func(m *match) []plan.Action {
			// "Save the file as notes.txt" asks the app to save, not the test.
			m.need(!oneOf(m.get("target").last().word, "file", "document", "page", "form", "draft") && m.get("name").key() != "draft")
			return reading(plan.OfText)(m)
		}),
	}
}

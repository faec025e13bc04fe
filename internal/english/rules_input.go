package english

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// inputRules put values into forms.
func inputRules() []rule {
	const content = `[the|its] [existing|current|old] (text|content|contents|value)`
	typed := simple(plan.Type)
	return []rule{
		form(`$fill (all [the] fields|every field|[the] (whole|entire) form|[the] form) [with [some] (valid|random|test|sample|dummy|fake|made-up) (data|values|details)]`, fixed(plan.FillForm, "")),
		form(`$fill ([the] form|the following|<form>) (with [:]|:) <pairs>`, fillPairs),
		form(`$fill <target> [with [some] (valid|random|test|sample|dummy|fake|made-up) (data|values|details)]`, func(m *match) []plan.Action {
			t := m.target("target")
			m.need(t != nil && (oneOf(t.Kind, plan.KindForm, plan.KindSection, plan.KindDialog) || t.Selector != ""))
			return one(plan.Action{Verb: plan.FillForm, Target: t})
		}),

		form(`(append|add) <value> (to the end of|at the end of) <target>|append <value> [(to|in|into) <target>]|$type <value> at the end of <target>`, simple(plan.Append)),
		form(`(replace|overwrite) `+content+` with <value>|change `+content+` to <value>`, typed),
		repeating(`(replace|overwrite) [`+content+` (of|in)] <target> with <value> [<place>]`, replace),
		form(`(clear|empty|erase) [out] (`+content+`|the field)`, typed),
		repeating(`(clear|empty|erase) [out] [`+content+` (of|in|from)] <target>`, clearField),
		form(`(delete|remove) `+content+` (of|in|from) <target>|leave <target> (blank|empty)`, typed),

		repeating(`($type|fill) [in] <value> (into|in to|onto) <target>`, typed),
		repeating(`($fill|update) <target> (with|:|=) <value> [<place>]`, typed),
		form(`(change|update) <target> from <.old> to <value>`, typed),
		repeating(`(set|change|update|edit) [the value of] <target> (to|=) <value> [<place>]`, typed),
		repeating(`($type|fill) [in] <value> (in|inside|on|to|for|under) <target>`, typeIn),
		repeating(`($type|fill|set|use) [in] <first> as <second>`, typeAs),
		repeating(`($type|fill|set) [in] <target> [:|=] <"value>`, typeLabelled),
		form(`$type (in|into) <target> [:|,] [the (text|value)] <"value>`, typed),
		form(`(type|enter|write|input|paste) [in] <value>`, typeFocused),
		repeating(`($type|fill) [in] <target> <.value>`, func(m *match) []plan.Action {
			m.need(fieldWords[m.get("target").last().word] && len(trimArticle(m.get("target"))) <= 2 && !fieldWords[m.get("value").at(0)] && nounAtEnd(m.get("value")) == 0)
			return typeLabelled(m)
		}),

		form(`(upload|attach) [[the|a] (file|files|image|photo|document)] <files> [(to|into|in|as|using|via|with|through|for|on) <target>]`, upload),
		form(`$choose [the] (file|files) <files> (in|for) <target>`, upload),

		form(`select all [of] [the] (text|content|contents) [(in|of) <target>]`, func(m *match) []plan.Action {
			return m.refuse("typing replaces a field's text, so it need not be selected; for anything else, press Ctrl+A")
		}),
		repeating(`$choose [the] [option|value] <value> [option] (from|in|for|as|on|under|within) <target>`, selectFrom),
		repeating(`$choose <target>`, selectAlone),
		repeating(`(untick|uncheck|un-tick|un-check|deselect|unselect|(turn|switch|toggle) off|disable) <target>`, ticking(plan.Untick)),
		form(`(turn|switch|toggle) <target> off|mark <target> as (unchecked|unticked)`, ticking(plan.Untick)),
		repeating(`(tick [off]|check off|(turn|switch|toggle) on|enable) <target>`, ticking(plan.Tick)),
		form(`(turn|switch|toggle) <target> on|mark <target> as (checked|ticked)`, ticking(plan.Tick)),
		form(`mark <"target> as (done|complete|completed|finished)`, ticking(plan.Tick)),
		repeating(`check <target>`, checkBox),

		form(`submit [it|[the|this] form]|send the form`, fixed(plan.Submit, "")),
		form(`submit <target>`, func(m *match) []plan.Action {
			t := m.target("target")
			if t != nil && t.Kind == "" && !t.Quoted && t.Selector == "" && m.get("target").key() != "it" && m.get("target").last().lower() {
				return m.refuse("it does not say which form to submit or which button to click")
			}
			return one(plan.Action{Verb: plan.Submit, Target: t})
		}),
	}
}

// fieldWords end the names of common fields, and are unlikely values.
var fieldWords = newSet("username password email e-mail name address phone title description code quantity amount city comment")

func replace(m *match) []plan.Action {
	// In `Replace "old" with "new"` the first may be the field's text, of which only part should go.
	if m.get("target").isQuotation() && m.find("target").start == 1 {
		return m.refuse(`it is unclear whether this names a field or its text; say which field`)
	}
	return simple(plan.Type)(m)
}

func clearField(m *match) []plan.Action {
	if ts := m.get("target"); oneOf(ts.last().word, "cookies", "cache", "storage", "session", "cart", "basket", "filters", "form", "completed", "all") {
		return m.refuse("only a field can be cleared; for anything else, click what clears it")
	}
	return simple(plan.Type)(m)
}

func typeIn(m *match) []plan.Action {
	value, target := m.get("value"), m.get("target")
	if _, marked := m.markedValue(value); !marked {
		// "Type Back to school in Title" turns on "in", not on "to".
		m.need(oneOf(m.tokens.at(m.find("target").start-1), "in", "inside") || target.index(newSet("in inside")) < 0 && (len(value) == 1 || target.at(0) == "the"))
		m.need(value.at(0) != "in" && (!fieldWords[value.last().word] || !value[0].lower() || len(value) != 1 || target.index(set{value[0].word: true}) < 0))
	}
	return simple(plan.Type)(m)
}

// typeAs reads both `Enter "ann" as the username` and `Enter username as "ann"`.
func typeAs(m *match) []plan.Action {
	first, second := m.get("first"), m.get("second")
	_, firstMarked := m.markedValue(first)
	_, secondMarked := m.markedValue(second)
	isField := func(ts words) bool {
		return ts[0].word == "the" || fieldWords[ts.last().word] || nouns[ts.last().word] == plan.KindField
	}
	value, target := "first", "second"
	switch {
	case firstMarked && !secondMarked, !firstMarked && !secondMarked && isField(second) && !isField(first):
	case secondMarked && !firstMarked, !firstMarked && isField(first) && !isField(second):
		value, target = target, value
	default:
		return m.refuse("it is unclear which is the field and which the value")
	}
	return one(plan.Action{Verb: plan.Type, Target: m.target(target), Value: m.value(value)})
}

// typeLabelled reads `Enter the password "secret"`.
func typeLabelled(m *match) []plan.Action {
	_, isValue := m.markedValue(m.tokens[m.find("target").start:])
	target := m.get("target")
	_, n := relationAt(target, len(target)-1)
	m.need(!isValue && n == 0 && !oneOf(target.last().word, "to", "as") && !oneOf(target.at(0), "in", "into") && target.index(set{"into": true}) < 0 &&
		(target.unquoted() || len(target) > 1) && (!target[0].lower() || !describers[target[0].word] || oneOf(target[0].word, "the", "your", "my")))
	if oneOf(target.at(0), "your", "my") && target[0].lower() {
		t, ok := m.readTarget(target[1:])
		m.need(ok)
		return one(plan.Action{Verb: plan.Type, Target: &t, Value: m.value("value")})
	}
	return simple(plan.Type)(m)
}

func typeFocused(m *match) []plan.Action {
	ts := m.get("value")
	if _, marked := m.markedValue(ts); !marked {
		_, isKey := key(ts, false)
		if m.tokens[0].word != "type" && ts[0].lower() || ts.index(fieldWords) >= 0 || ts.index(newSet("in into credentials details data")) >= 0 || isKey && len(ts.String()) > 1 {
			return m.refuse("it needs both a value and a field, or a value in quotes for the field that has the focus")
		}
	}
	return simple(plan.Type)(m)
}

var pairForm = newPattern(`<target> (:|=|as|is|set to|of) <value>|<target> <"value>|<"value> (as|for|in|into) <target>`)

// fillPairs reads `Name "Ann", City: Leeds and Email = a@b.c`.
func fillPairs(m *match) []plan.Action {
	var scope *plan.Scope
	if form := m.target("form"); form != nil {
		m.need(oneOf(form.Kind, plan.KindForm, plan.KindSection, plan.KindDialog))
		scope = &plan.Scope{Relation: plan.In, Target: *form}
	}
	var actions []plan.Action
	for rest := m.get("pairs"); len(rest) > 0 && !m.failed; {
		c := cuts(rest)[0]
		m.need(m.fit(pairForm, rest[:c.at], func(pair *match) bool {
			t, value := pair.target("target"), pair.value("value")
			verb := pair.get("target")
			if pair.failed || oneOf(verb.last().word, "as", "for", "in", "is", ":", "=") || verb[0].lower() && stepVerbs[verb[0].word] ||
				verb.isQuotation() && pair.get("value").unquoted() && pair.tokens.at(1) == "as" {
				return false
			}
			actions = append(actions, plan.Action{Verb: plan.Type, Target: new(within(*t, scope)), Value: value})
			return true
		}))
		rest = rest[c.next:]
	}
	return actions
}

func upload(m *match) []plan.Action {
	var paths []string
	for i, t := range m.get("files") {
		switch {
		case i > 0 && (t.word == "and" || t.word == ","):
		case t.kind == quoted && t.text != "", t.kind == plain && strings.ContainsAny(t.text, "./{"):
			m.need(i == 0 || joins[m.get("files").at(i-1)] != joinNone)
			paths = append(paths, t.text)
		default:
			return m.refuse("it needs the path of a file")
		}
	}
	return one(plan.Action{Verb: plan.Upload, Value: strings.Join(paths, "\n"), Target: m.target("target")})
}

var isoDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)

func selectFrom(m *match) []plan.Action {
	value := m.get("value")
	if value.unquoted() {
		// "Select Made in Italy from Origin" turns on "from".
		m.need(m.tokens.at(m.find("target").start-1) == "from" || m.get("target").index(set{"from": true}) < 0)
		m.need(m.tokens.at(1) != "the" || m.find("value").start > 2 || value[0].capitalised() || m.tokens.at(m.find("value").end) == "option")
		m.need(ordinal(value.at(0)) == 0 || value[0].capitalised())
		m.need(!oneOf(nouns[value.last().word], plan.KindCheckbox, plan.KindButton, plan.KindRadio))
	}
	target := m.target("target")
	if m.failed {
		return nil
	}
	if m.tokens.at(m.find("target").start-1) == "as" && m.get("target").isQuotation() && value.unquoted() {
		field, ok := m.readTarget(value) // Select Country as "Chad"
		m.need(ok)
		return one(plan.Action{Verb: plan.Select, Target: &field, Value: target.Name})
	}
	var actions []plan.Action
	for _, option := range m.values("value") {
		verb := plan.Select
		if isoDate.MatchString(option) && (target.Noun == "picker" || target.Kind == plan.KindField) {
			verb = plan.Type
		}
		actions = append(actions, plan.Action{Verb: verb, Target: target, Value: option})
	}
	return actions
}

// selectAlone reads a choice that names no dropdown.
func selectAlone(m *match) []plan.Action {
	ts, t := m.get("target"), m.target("target")
	switch {
	case m.failed:
		return nil
	case oneOf(ts.at(0), "a", "an", "any", "some") && ts[0].lower():
		return m.refuse("it does not say which one to choose")
	case ts.index(arrows) > 0:
		return nil
	case ts.isQuotation() && t.Selector == "", ts.unquoted() && len(trimArticle(ts)) == len(ts) && t.Scope == nil && !isControl(t.Kind) && t.Ordinal == 0:
		return one(plan.Action{Verb: plan.Select, Value: ts.String()})
	case oneOf(t.Kind, plan.KindCheckbox, plan.KindRadio):
		return one(plan.Action{Verb: plan.Tick, Target: t})
	case oneOf(t.Noun, "option", "choice") && t.Name != "" && t.Ordinal == 0 && t.Scope == nil:
		return one(plan.Action{Verb: plan.Select, Value: t.Name})
	}
	return one(plan.Action{Verb: plan.Click, Target: t})
}

var notLabels = newSet("that if whether can cannot works work working logged signed loads loaded looks correct properly")

// checkBox reads "Check X" as ticking, once it has failed to be a claim.
func checkBox(m *match) []plan.Action {
	ts, t := m.get("target"), m.target("target")
	if m.failed {
		return nil
	}
	sentence := ts.uses(linkingVerbs) && ts.at(0) != "i" || ts.uses(notLabels) || oneOf(ts.at(0), "for", "out", "no") && ts[0].lower() ||
		ts.last().lower() && (claimEndings[ts.last().word] || pageNouns[ts.last().word] || oneOf(ts.last().word, "title", "url", "results"))
	box := oneOf(t.Kind, plan.KindCheckbox, plan.KindRadio) || t.Noun == "box"
	m.need(box && t.Scope == nil && nounAtEnd(ts) > 0 && ts.at(0) != "that" || !sentence)
	m.need(box || !t.Quoted && !articles[ts.at(0)] || slices.Contains([]plan.Kind{"", plan.KindOption, plan.KindItem, plan.KindRow}, t.Kind))
	return ticking(plan.Tick)(m)
}

func ticking(verb plan.Verb) builder {
	return func(m *match) []plan.Action {
		t := m.target("target")
		if m.failed {
			return nil
		}
		return one(plan.Action{Verb: verb, Target: new(tickable(*t))})
	}
}

// tickable takes a box that is ticked to be a checkbox.
func tickable(t plan.Target) plan.Target {
	if t.Noun == "box" {
		t.Kind = plan.KindCheckbox
	}
	return t
}

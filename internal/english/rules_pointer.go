package english

import "github.com/darn/darn/internal/plan"

// pointerRules click, press, hover and drag. They come last: their verbs are the most general.
func pointerRules() []rule {
	click := simple(plan.Click)
	return []rule{
		repeating(`(press|hit|push|tap|send) [on] [the] [{called key|keys}] <key> [{called key|keys}] [on the keyboard|(in|on|inside|within) <target>]`, press),
		form(`(double-click|double click|doubleclick|dblclick|double-tap|double tap) [on] <target>`, simple(plan.DoubleClick)),
		form(`(right-click|right click|rightclick|context-click|context click) [on] <target>|open the context menu (of|on|for) <target>`, simple(plan.RightClick)),
		form(`(hover [the (mouse|pointer|cursor)] [over|on|above]|mouse over|mouseover|move [the] (mouse|pointer|cursor) (over|to|onto)|point (at|to)) <target>`, simple(plan.Hover)),
		form(`(focus [on]|(put|place) the (cursor|focus) (in|on)|(set|move) [the] focus (to|on)) <target>`, simple(plan.Focus)),
		form(`(drag and drop|drag & drop|drag-and-drop|drag) <target> (onto|on to|and drop [it] (on|onto|in|into|to)) <to>`, drag),
		form(`(drag and drop|drag & drop|drag-and-drop|drag|drop) <target> (to|into|over|on) <to>`, drag),

		form(`($click [on]|$choose|open|go to|navigate to) {path <first> $arrow <rest>}`, clickPath),
		repeating(`($click|press|hit|push) [on|at|{into in|into|inside}] <target>`, func(m *match) []plan.Action {
			// "Click In stock" and "Click On hold" keep their first word.
			before := m.tokens[m.find("target").start-1]
			m.need(m.find("target").start == 1 || !before.proper() || m.get("target")[0].capitalised() || m.get("target")[0].kind != plain || articles[m.get("target").at(0)])
			m.need(!oneOf(m.get("target").at(0), "on", "outside", "away", "and") || m.get("target")[0].proper())
			return click(m)
		}),
		form(`(open [up]|expand|collapse|unfold|follow|toggle|activate|(go|navigate|switch|move|return) [back] to|visit) <target>`, clickThrough),
		form(`(close|dismiss) <target>`, func(m *match) []plan.Action {
			t := m.target("target")
			if m.failed || !oneOf(t.Kind, plan.KindDialog, plan.KindMessage, plan.KindSection, plan.KindSidebar) {
				return nil
			}
			return one(plan.Action{Verb: plan.Click, Target: &plan.Target{Name: "Close", Scope: &plan.Scope{Relation: plan.In, Target: *t}}})
		}),
		form(`(confirm|save|submit|continue|finish) [it|the <.object>] (with|using|via) <target>`, func(m *match) []plan.Action {
			if name, ok := key(m.get("target"), false); ok && !labelKeys[m.get("target").key()] {
				return one(plan.Action{Verb: plan.Press, Value: name})
			}
			t := m.target("target")
			m.need(t != nil && (t.Quoted && m.tokens.at(0) == "confirm" || t.Kind == plan.KindButton))
			return click(m)
		}),
		form(`{name save} [it|[the|my|your] (changes|form)]`, clickName),
	}
}

func press(m *match) []plan.Action {
	name, ok := key(m.get("key"), m.has("called"))
	target := m.target("target")
	// "Press Delete in the Mug row" is a button in that row.
	if ok && target != nil && !m.has("called") && labelKeys[m.get("key").key()] && !holdsValue(*target) {
		return nil
	}
	if !ok && m.has("called") && m.get("called")[0].lower() && m.tokens.at(0) != "send" && len(m.get("key")) == 1 && m.tokens.at(1) == "the" {
		m.refuse("it does not name a key")
	}
	m.need(ok)
	return one(plan.Action{Verb: plan.Press, Value: name, Target: target})
}

func drag(m *match) []plan.Action {
	m.need(m.get("target").at(0) != "and")
	return one(plan.Action{Verb: plan.Drag, Target: m.target("target"), To: m.target("to")})
}

var arrows = newSet("> -> → »")

// clickPath reads "File > Save as".
func clickPath(m *match) []plan.Action {
	var actions []plan.Action
	for rest := m.get("path"); len(rest) > 0; {
		end := rest.index(arrows)
		if end < 0 {
			end = len(rest)
		}
		t, ok := m.readTarget(rest[:end])
		m.need(ok)
		actions = append(actions, plan.Action{Verb: plan.Click, Target: &t})
		rest = rest[min(end+1, len(rest)):]
	}
	return actions
}

var pageNamed = newPattern(`[the] <target> (page|screen)`)

// clickThrough reads the verbs that reach something by clicking it. A page is reached by its link.
func clickThrough(m *match) []plan.Action {
	ts := m.get("target")
	if oneOf(ts.at(0), "a", "an") && ts[0].lower() || oneOf(ts.last().word, "browser", "window") && ts.last().lower() ||
		ts[0].kind == plain && addressLike.MatchString(ts[0].text) ||
		ts.at(len(ts)-2) == "new" && ts.last().word == "tab" && ts.index(set{"in": true}) >= 0 {
		return m.refuse("it needs a URL, or the name of something to click")
	}
	var actions []plan.Action
	if pageNouns[ts.last().word] && ts.last().lower() && m.fit(pageNamed, ts, func(page *match) bool {
		actions = simple(plan.Click)(page)
		return true
	}) {
		return actions
	}
	return simple(plan.Click)(m)
}

// passiveRules read an action told from the element's side.
func passiveRules() []rule {
	return []rule{
		form(`[the] <key> [{called key}] is (pressed|hit)`, press),
		form(`<target> is (clicked [on]|pressed|tapped)`, simple(plan.Click)),
		form(`<target> is (double-clicked|double clicked)`, simple(plan.DoubleClick)),
		form(`<target> is hovered [over]`, simple(plan.Hover)),
		form(`<value> is (typed|entered) (in|into) <target>`, simple(plan.Type)),
		form(`<value> is chosen from <target>`, simple(plan.Select)),
		form(`$page is (reloaded|refreshed)`, fixed(plan.Reload, "")),
	}
}

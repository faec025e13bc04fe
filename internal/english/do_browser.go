package english

import (
	"github.com/darn/darn/internal/plan"
)

// nativeDialog takes the browser's own alert, confirm or prompt off the front of the words.
func nativeDialog(ts words) (rest words, ok bool) {
	_, rest, ok = ts.opt("the", "a", "an", "that").opt("browser", "native", "javascript", "js").take("native")
	return rest.opt("dialog", "dialogue", "box", "popup", "prompt", "alert"), ok
}

func (p *parser) accept(o commandWords) []plan.Action {
	rest, ok := nativeDialog(o.rest)
	if answer, with := rest.drop("with"); ok && with {
		text, ok := p.value(answer)
		return actionIf(ok, plan.Accept, text)
	}
	return actionIf(ok && len(rest) == 0 && o.verb != "answer", plan.Accept, "")
}

func (p *parser) dismiss(o commandWords) []plan.Action {
	rest, ok := nativeDialog(o.rest)
	if ok && len(rest) == 0 && (o.verb != "close" || o.rest.mentions("alert")) {
		return actionIf(true, plan.Dismiss, "")
	}
	if o.verb == "dismiss" {
		return p.closeByButton(o.rest)
	}
	return nil
}

// answerNative reads "OK in the alert".
func answerNative(ts words) []plan.Action {
	where, ok := ts[min(1, len(ts)):].opt("button").dropPhrase("in the", "on the")
	where, native := where.drop("browser", "native")
	rest, named := where.drop("alert", "prompt", "confirm", pick(native, "dialog", "alert"))
	if !ok || !named || len(rest.opt("box", "dialog")) > 0 {
		return nil
	}
	return firstOf(
		func() []plan.Action { return actionIf(ts.at(0) == "ok", plan.Accept, "") },
		func() []plan.Action { return actionIf(ts.at(0) == "cancel", plan.Dismiss, "") },
	)
}

func (p *parser) screenshot(o commandWords) []plan.Action {
	rest, ok := o.rest.opt("a", "the").opt("full-page", "final").dropPhrase("screenshot", "screen shot", "snapshot")
	if !ok {
		return nil
	}
	if subject, of := rest.drop("of"); of {
		// The picture is of the whole page, whatever part of it the step is after.
		rest = nil
		for cut := range subject.aroundWord("named", "called", "as", "to") {
			rest = subject[len(cut.before):]
		}
		if len(rest) == 0 && (subject.holds("join") || subject.uses("finite")) {
			return nil
		}
	}
	name, named := rest.drop("named", "called", "as", "to")
	if len(rest) == 0 {
		return actionIf(true, plan.Screenshot, "")
	}
	text, ok := p.value(name)
	return actionIf(ok && (named || name.isQuotation()), plan.Screenshot, text)
}

func (p *parser) wait(o commandWords) []plan.Action {
	ts := o.rest
	if len(ts) == 0 || ts.opt("for").is("short-while") {
		return actionIf(o.verb == "wait", plan.Wait, "")
	}
	if length, ok := p.duration(ts.opt("for")); ok {
		return actionIf(true, plan.Wait, length.String())
	}
	limit, rest, limited := p.takeDuration(ts.opt("for").optPhrase("up to", "at most"))
	if limited {
		ts = rest
	}
	ts, ok := ts.drop("for", "until", "till")
	if !ok && o.verb != "await" {
		return nil
	}
	if settles(ts) {
		return actionIf(true, plan.Wait, "")
	}
	p.waiting = true
	actions := p.awaited(ts)
	if p.waiting = false; limited {
		return withTimeout(actions, limit)
	}
	return actions
}

// settles reports whether the words after "wait for" only ask for the page to be ready, as "the page to load" does.
func settles(ts words) bool {
	ts = ts.skipEnd("afterthought")
	if oneOf(ts.opt("the").key(), "network idle", "network is idle", "network to be idle", "loading to finish", "loading to complete",
		"load", "loading", "page load", "it to load", "reload", "navigation", "redirect", "redirection", "response", "page navigation") {
		return true
	}
	for end := 1; end < len(ts); end++ {
		rest := ts[end:].opt("to", "is", "has").opt("be").opt("fully", "completely")
		if isPage(ts[:end]) && oneOf(rest.key(), "load", "loads", "loaded", "settle", "settled", "finish loading", "finished loading", "ready", "reload", "refresh", "render") {
			return true
		}
	}
	return false
}

func (p *parser) awaited(ts words) []plan.Action {
	if r := p.claim(ts); r.ok() {
		return r.actions
	}
	_, isNumber := number(ts.at(0))
	if isNumber || ts.mentions("to") || ts.uses("finite") || ts.endsIn("unit") || ts.endsIn("short-while") || isPage(ts) || amountAndUnit.MatchString(ts.at(0)) {
		return nil
	}
	return p.seen(ts, false)
}

func (p *parser) scroll(o commandWords) []plan.Action {
	ts := o.rest.opt("back").optPhrase("all the way")
	way, ts := scrollWay(ts)
	for cut := range ts.around("until") {
		return p.scrollUntil(cut.before, cut.after)
	}
	if goal, ok := ts.dropPhrase("until", "till"); ok {
		return p.scrollUntil(nil, goal)
	}
	if end := len(ts) - 2; end > 0 && ts[end:].key() == "into view" {
		return actionOn(plan.Scroll, p.target(ts[:end]))
	}
	if goal, ok := ts.drop("to"); ok {
		return p.scrollTo(nil, goal)
	}
	for cut := range ts.aroundWord("to") {
		if actions := p.scrollTo(cut.before, cut.after); len(actions) > 0 && !ts.has(len(cut.before), "relation") {
			return actions
		}
	}
	ts = withoutDistance(ts)
	if way == "" && oneOf(ts.last().word, "up", "down") {
		way, ts = ts.last().word, ts[:len(ts)-1]
	}
	pane, ok := p.pane(ts)
	if !ok || way == "" && len(o.rest) > 0 && !isPage(o.rest) && o.rest.at(0) != "through" {
		return nil
	}
	return one(plan.Action{Verb: plan.Scroll, Value: pick(way == "", "down", way), Target: pane})
}

func scrollWay(ts words) (string, words) {
	if rest, ok := ts.drop("up", "down"); ok {
		return ts[0].word, rest
	}
	return "", ts
}

// withoutDistance drops a vague distance such as "a bit". An exact one stays and is refused,
// since darn scrolls by about a screen.
func withoutDistance(ts words) words {
	for _, vague := range []string{"a bit", "a little", "a page", "one page", "slightly", "further", "more"} {
		for end := max(0, len(ts)-2); end < len(ts); end++ {
			if ts[end:].key() == vague {
				return ts[:end]
			}
		}
	}
	return ts
}

// pane reads the element to scroll in. For the page itself it returns nil and true.
func (p *parser) pane(ts words) (*plan.Target, bool) {
	ts = ts.optPhrase("inside of", "in", "inside", "within", "on", "of", "through").optEnd("up", "down")
	if _, named := pageName(ts); len(ts) == 0 || isPage(ts) || named {
		return nil, true
	}
	if ts.mentions("pixels", "px", "by") {
		p.noteReason("darn scrolls by a screen, or until something shows, and not by pixels")
		return nil, false
	}
	t := p.target(ts)
	return t, t != nil
}

func (p *parser) scrollTo(container, goal words) []plan.Action {
	edge := goal.opt("the").opt("very", "page")
	if rest, ok := edge.drop("top", "bottom", "end"); ok && (len(rest) == 0 || len(container) == 0 && oneOf(rest.at(0), "of", "in", "inside")) {
		pane, ok := p.pane(joined(container, rest))
		if !ok {
			return nil
		}
		return one(plan.Action{Verb: plan.Scroll, Value: pick(edge.at(0) == "top", "top", "bottom"), Target: pane})
	}
	pane, ok := p.pane(container)
	t := p.target(goal.opt("see", "view", "find", "reveal"))
	if !ok || t == nil {
		return nil
	}
	return actionOn(plan.Scroll, new(within(*t, inside(pane))))
}

func (p *parser) scrollUntil(container, goal words) []plan.Action {
	if rest, ok := person(goal); ok && oneOf(rest.opt("can").at(0), "see", "sees", "find", "reach") {
		return p.scrollTo(container, rest.opt("can")[1:])
	}
	for end := 1; end < len(goal); end++ {
		predicate := goal[end:].opt("is", "are", "becomes")
		said, _ := predicate.whole("complement")
		if does, _ := predicate.whole("predicate"); said == "appear" || does == "appear" || predicate.key() == "shows" {
			return p.scrollTo(container, goal[:end])
		}
	}
	return nil
}

package english

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// commandWords is a command, split into its verb and the rest.
type commandWords struct {
	// verb is the verb in its base form, with any particle: "fill in".
	verb string
	// said is the verb as it was written, and rest the words after it.
	said, rest words
}

// frame reads the words after a verb. It gives nil if they are not what that verb takes.
type frame func(*parser, commandWords) []plan.Action

// commandFrames holds the frame for each meaning in the lexicon's list of commands.
// It is filled in init, since frames in turn read commands.
var commandFrames map[string]frame

func init() {
	commandFrames = map[string]frame{
		"go": (*parser).goTo, "open": (*parser).open, "back": historyFrame(plan.Back), "forward": historyFrame(plan.Forward), "reload": (*parser).reload,
		"switch": (*parser).switchTo, "switch-back": (*parser).switchBack, "close": (*parser).close, "scroll": (*parser).scroll,
		"accept": (*parser).accept, "dismiss": (*parser).dismiss, "screenshot": (*parser).screenshot, "wait": (*parser).wait,

		"click": (*parser).click, "press": (*parser).press, "double-click": elementFrame(plan.DoubleClick), "right-click": elementFrame(plan.RightClick),
		"hover": (*parser).hover, "move": (*parser).move, "focus": elementFrame(plan.Focus), "drag": (*parser).drag,
		"expand": elementFrame(plan.Unfold), "collapse": elementFrame(plan.Fold), "follow": (*parser).follow, "finish": (*parser).finish,

		"type": (*parser).typeIn, "fill": (*parser).fill, "set": (*parser).set, "append": (*parser).appendTo, "replace": (*parser).replace,
		"clear": (*parser).clear, "leave": (*parser).leave, "upload": (*parser).upload, "submit": (*parser).submit, "use": (*parser).use,

		"choose": (*parser).choose, "tick": ticking(plan.Tick), "untick": ticking(plan.Untick), "turn": (*parser).turn,
		"mark": (*parser).mark, "check": (*parser).checkBox, "agree": (*parser).agree,

		"verify": (*parser).verify, "locate": (*parser).locate, "remember": (*parser).remember, "count": (*parser).count,

		"log-in": (*parser).logIn, "log-out": (*parser).logOut, "register": (*parser).register, "search": (*parser).search,
		"add": (*parser).add, "remove": (*parser).remove, "sort": (*parser).sort, "filter": (*parser).filter,
		"check-out": (*parser).checkOut, "proceed": (*parser).proceed, "test": (*parser).test, "try": (*parser).try, "repeat": (*parser).keepDoing,
	}
}

// lendsVerb reports whether a verb of this meaning can carry over to the next clause, as in `Tick "A" and "B"`.
func lendsVerb(meaning string) bool {
	return oneOf(meaning, "click", "press", "type", "fill", "set", "replace", "clear", "choose", "tick", "untick", "check", "go")
}

// command reads a command, with or without a subject: "Click Save", "The user has clicked Save".
func (p *parser) command(ts words) reading {
	command := imperative(ts)
	if len(ts) > 1 && ts.is("noun") || len(command) == len(ts) && readsAsClaim(ts) && !hasCommand(ts, "verify", "wait", "scroll") {
		return reading{}
	}
	// With no subject, a past form is more likely an adjective: "Selected items".
	// After When or And, a step may also be put as "clicking the link".
	verb, _ := verbAt(command)
	r := p.commandOf(command, len(command) < len(ts) || verb.form == gerundForm && ts[0].lower() && !hasVerb(ts) && hasCommand(ts, "click", "fill", "type", "choose", "go"))
	if verb.form == pastForm && !ts.has(0, "pronoun") && !p.given && len(command.skipEnd("afterthought")) == 1 {
		r.doubt += strained // "Employee added" reports a result
	}
	if r.ok() && r.actions[0].Verb == plan.LogIn && r.actions[0].Value == "" && len(command) < len(ts) && accountOf(ts) != "" {
		r.actions[0].Value, r.actions[0].Target = accountOf(ts), nil
	}
	return r
}

// commandOf tries each verb that the words can begin with. With anyForm, that may be "clicked" or "clicking".
func (p *parser) commandOf(ts words, anyForm bool) reading {
	var best reading
	claims := len(ts) > 0 && readsAsClaim(ts)
	for verb := range ts.tagsAt(0, "command") {
		if verb.form >= pastForm && !anyForm || claims && !oneOf(verb.meaning, "verify", "wait", "scroll", "locate", "check") {
			continue
		}
		o := commandWords{verb.lemma, ts[:verb.size()], ts[verb.size():]}
		r := weigh(commandFrames[verb.meaning](p, o), certain)
		if lendsVerb(verb.meaning) {
			r.verb = wordsOf(verb.lemma)
		}
		if best.prefer(r) {
			return best
		}
	}
	if verb, ok := ts.tag(0, "goal"); ok && !best.ok() && !claims && (verb.form == baseForm || anyForm) {
		return weigh(p.useControl(commandWords{verb.lemma, ts[:1], ts[1:]}), unusual)
	}
	return best
}

// imperative takes the subject off "the user clicks" and "I have clicked". Other words come back as they are.
func imperative(ts words) words {
	rest, ok := person(ts)
	if !ok {
		// Whoever clicks or types is the user: "Alice clicks Save".
		rest = ts.opt("the")
		verb, isVerb := rest.tag(1, "command")
		if !isVerb || verb.form != thirdForm || !rest[1].lower() || rest[0].kind == selector || startsVerb(rest) || len(rest) < 3 ||
			!oneOf(verb.lemma, "click", "tap", "press", "enter", "select", "choose", "fill", "fill in", "hover", "log in", "sign in", "visit") {
			return ts
		}
		rest = rest[1:]
	}
	if rest.first().kind == quoted && hasCommand(rest[1:].opt("has"), "log-in") {
		rest = rest[1:]
	}
	rest, perfect := rest.skip("adverb", "weak-lead").drop("have", "has", "had")
	rest = rest.opt("will", "please").skip("adverb", "lead")
	if rest = rest.optPhrase("need to", "needs to"); oneOf(rest.at(0), "should", "must") && oneOf(rest.at(1), "click", "enter", "select") {
		rest = rest[1:]
	}
	verb, isVerb := verbAt(rest)
	if !isVerb || verb.form == gerundForm || perfect && verb.form != pastForm && !rest.has(0, "strong") {
		return ts
	}
	return rest
}

// verbAt gives the command, goal or purpose that the words begin with.
func verbAt(ts words) (tag, bool) {
	for _, c := range []class{"command", "goal", "purpose"} {
		if verb, ok := ts.tag(0, c); ok {
			return verb, true
		}
	}
	return tag{}, false
}

// startsVerb reports whether the words begin with a command that needs no subject.
func startsVerb(ts words) bool {
	for _, c := range []class{"command", "goal"} {
		for verb := range ts.tagsAt(0, c) {
			if verb.form < pastForm {
				return true
			}
		}
	}
	return false
}

// hasCommand reports whether the words begin with a verb that can have one of these meanings.
func hasCommand(ts words, meanings ...string) bool {
	for verb := range ts.tagsAt(0, "command") {
		if slices.Contains(meanings, verb.meaning) {
			return true
		}
	}
	return false
}

// readsAsClaim tells "Search results are shown" from a command to search.
func readsAsClaim(ts words) bool {
	if startsWithNoun(ts) {
		return true
	}
	for i := 1; i < len(ts); i++ {
		if !ts.has(i, "finite") || ts[i].proper() || oneOf(ts.at(i-1), "that", "which", "whichever", "if", "until", "when", "unless") {
			continue
		}
		next := ts[i+1:].skip("negation", "adverb")
		_, isNumber := number(next.at(0))
		said, _ := next.tag(0, "complement")
		stated := next.has(0, "state") || isNumber || next.has(0, "bound") || said.form == baseForm && said.class != "" && !oneOf(said.lemma, "available", "in", "on", "at")
		if i == 1 || stated || oneOf(ts[i].word, "should", "must", "does", "appears", "disappears", "exists") ||
			!next.unquoted() && ts[:i].unquoted() && !ts[:i].mentions("into", "in", "with", "to") {
			return true
		}
	}
	return false
}

// startsWithNoun reports whether a verb is only the first word of a name, as in "Clear button visible" and "Search results contain…".
func startsWithNoun(ts words) bool {
	if len(ts) < 3 || !ts[1].lower() || !ts[2].lower() || hasCommand(ts, "verify", "wait") || ts.has(0, "strong") {
		return false
	}
	verb, isVerb := ts.tag(2, "predicate")
	said, _ := ts[2:].skip("negation").whole("complement")
	many := singular(ts.at(1)) != ""
	return (many || ts.has(1, "noun")) && (isVerb && verb.form == thirdForm || isVerb && many && verb.form == baseForm && !ts.has(2, "noun") ||
		oneOf(said, "appear", "disappear", "change") || ts[2:].is("state") && !ts.has(2, "relation") && !hasCommand(ts, "leave", "turn", "mark"))
}

// passive reads a command in the passive voice: `"Save" is clicked`.
func (p *parser) passive(ts words) reading {
	for cut := range ts.aroundWord("is", "are") {
		verb, ok := cut.after.tag(0, "command")
		if !ok || verb.form != pastForm {
			continue
		}
		rest := cut.after[verb.size():]
		switch {
		case oneOf(verb.lemma, "click", "press", "hit", "tap", "double-click", "double click", "hover") && len(rest.opt("on", "over")) == 0,
			verb.meaning == "reload" && len(rest) == 0 && isPage(cut.before),
			oneOf(verb.lemma, "type", "enter") && oneOf(rest.at(0), "in", "into"), verb.lemma == "choose" && rest.at(0) == "from":
			if len(rest) == 1 {
				rest = nil
			}
			return p.commandOf(joined(wordsOf(verb.lemma), cut.before, rest), false)
		}
	}
	return reading{}
}

// try reads "Try to log in": the attempt is the action, and later steps judge the result.
func (p *parser) try(o commandWords) []plan.Action {
	actions := p.commandOf(o.rest.opt("to", "and"), true).actions
	for i, a := range actions {
		if isCheck(a) {
			return nil
		}
		if oneOf(a.Verb, plan.LogIn, plan.Achieve) {
			aim := a.Aim()
			aim.Try, actions[i].Intent = true, &aim
		}
	}
	return actions
}

// keepDoing refuses "Keep clicking Next" when it has no "until".
func (p *parser) keepDoing(o commandWords) []plan.Action {
	if verb, ok := o.rest.tag(0, "strong"); ok && verb.form == gerundForm {
		return p.refuse(`it does not say when to stop; add "until" and what the page will show`)
	}
	return nil
}

// actionOn returns an action on an element, or nil if t is nil.
func actionOn(verb plan.Verb, t *plan.Target) []plan.Action {
	if t == nil {
		return nil
	}
	return one(plan.Action{Verb: verb, Target: t})
}

// actionIf returns an action with a value and no element, or nil if ok is false.
func actionIf(ok bool, verb plan.Verb, value string) []plan.Action {
	if !ok {
		return nil
	}
	return one(plan.Action{Verb: verb, Value: value})
}

// firstOf calls the readers in turn, and returns the first result that is not empty.
func firstOf(readers ...func() []plan.Action) []plan.Action {
	for _, read := range readers {
		if actions := read(); len(actions) > 0 {
			return actions
		}
	}
	return nil
}

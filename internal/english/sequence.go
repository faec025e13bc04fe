package english

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

type parser struct {
	grammar *grammar
	runOn   bool
	work    int
	depth   int
	// dead holds the ends of the line that could not be read, by their length and
	// that of the clause before, so that none is tried twice.
	dead map[[2]int]bool

	// it is what the pronoun refers to, and usedIt whether the clause had one.
	it     *plan.Target
	usedIt bool
	// waiting is true inside "wait until…".
	waiting bool

	reason string
	// stuck is the furthest clause that could not be read.
	stuck       words
	stuckReason string
}

// explain keeps the first reason given for refusing the clause in hand.
func (p *parser) explain(reason string) {
	if p.reason == "" {
		p.reason = reason
	}
}

type clause struct {
	tokens  words
	actions []plan.Action
	// start is where the clause begins in the line, with any "if…" before it.
	start int
	// leans is true when the clause cannot be read without the one before.
	leans bool
	// rule and verb are set when the next clause may leave the verb out.
	rule []rule
	verb words
}

// setting is what a clause inherits from those before it.
type setting struct {
	previous *clause
	join     join
	it       *plan.Target
	when     *plan.Condition
	place    *plan.Scope
}

// join is how two clauses are connected, weakest first.
type join int

const (
	joinNone join = iota
	joinAnd
	joinComma
	joinThen
	joinStop
)

var joins = map[string]join{
	"and": joinAnd, "but": joinAnd, "&": joinAnd, ",": joinComma, "then": joinThen, "afterwards": joinThen,
	";": joinStop, ".": joinStop,
}

func separatorLength(ts words) int {
	n := 0
	for {
		switch {
		case joins[ts.at(n)] != joinNone:
			n++
		case ts.at(n) == "after" && ts.at(n+1) == "that", ts.at(n) == "followed" && ts.at(n+1) == "by":
			n += 2
		default:
			return n
		}
	}
}

// cut is a place where a clause may end, and where the next then starts.
type cut struct {
	at, next int
	join     join
	// forced is true when no clause may run on past it.
	forced bool
}

// cuts lists the places where the first clause may end, through the first forced one.
func cuts(ts words) []cut {
	var all []cut
	for i := 1; i < len(ts); i++ {
		n := separatorLength(ts[i:])
		if n == 0 {
			continue
		}
		c := cut{at: i, next: i + n}
		for _, t := range ts[i:c.next] {
			strength, ok := joins[t.word]
			if !ok {
				strength = joinThen
			}
			c.join = max(c.join, strength)
		}
		if c.join == joinComma && ts.at(c.next-1) == "and" {
			c.join = joinAnd
		}
		c.forced = c.join >= joinThen || c.next == len(ts) || startsCommand(ts[c.next:])
		if all = append(all, c); c.forced {
			return all
		}
		i = c.next
	}
	return append(all, cut{at: len(ts), next: len(ts), forced: true})
}

// startsCommand reports whether the words can only be the start of a step.
func startsCommand(ts words) bool {
	ts = imperative(ts)
	if len(ts) < 2 {
		return false
	}
	verb, next := ts[0].word, ts[1]
	return strongVerbs[verb] && ts[0].lower() ||
		stepVerbs[verb] && verb != "drop" && ts[0].lower() && (next.word == "that" || next.word == "sure")
}

// sequence reads all the clauses in ts, preferring the shortest first one.
func (p *parser) sequence(ts words, s setting) ([]clause, bool) {
	if len(ts) == 0 {
		return nil, true
	}
	key := [2]int{len(ts)}
	if s.previous != nil {
		key[1] = len(s.previous.tokens)
	}
	if p.dead[key] || p.work > maxWork {
		return nil, false
	}
	if clauses, ok := p.fronted(ts, s); ok {
		return clauses, true
	}
	var reason string
	var end int
	for _, c := range cuts(ts) {
		p.reason, end = "", c.at
		head, ok := p.clause(ts[:c.at], s)
		reason = p.reason
		if !ok || namesOneThing(head, c, ts) {
			continue
		}
		if rest, ok := p.sequence(ts[c.next:], p.after(s, &head, c.join)); ok {
			return append([]clause{head}, rest...), true
		}
	}
	p.dead[key] = true
	if p.stuck == nil || ts[0].start > p.stuck[0].start {
		if reason == "" {
			reason = unknownForm
		}
		p.stuck, p.stuckReason = ts[:end], reason
	}
	return nil, false
}

// namesOneThing keeps "Click Review and submit" and "Click Save and Go Back" whole.
func namesOneThing(head clause, c cut, ts words) bool {
	last := head.actions[len(head.actions)-1]
	if c.forced || c.join != joinAnd || last.Verb != plan.Click || last.Target.Quoted || last.Target.Noun != "" ||
		last.Target.Scope != nil || head.tokens.last().kind != plain {
		return false
	}
	tail := ts[c.next:]
	tail = tail[:cuts(tail)[0].at]
	if strongVerbs[tail.at(0)] {
		return false
	}
	if nouns[tail.last().word] == plan.KindButton && len(tail) == 2 {
		return true
	}
	return len(tail) == 1 && tail[0].word != "reload" && tail[0].word != "refresh" && tail[0].word != "logout" ||
		len(tail) == 2 && tail[0].capitalised() && tail[1].capitalised()
}

func (p *parser) after(s setting, c *clause, j join) setting {
	next := setting{previous: c, join: j, it: s.it}
	for _, action := range c.actions {
		if t := referent(action); t != nil {
			next.it = t
		}
	}
	if j == joinAnd || !p.runOn && j != joinStop {
		next.when = s.when
		if s.place != nil && !holdsValue(s.place.Target) {
			next.place = s.place
		}
	}
	return next
}

// referent is what "it" means after the action.
func referent(a plan.Action) *plan.Target {
	if a.Target == nil && a.Verb == plan.Verify && a.Check.Of == plan.OfText {
		return &plan.Target{Name: a.Value, Quoted: true}
	}
	return a.Target
}

// fronted reads a line that opens with a condition or a place.
func (p *parser) fronted(whole words, s setting) ([]clause, bool) {
	ts, _ := trimLeads(whole)
	conditional := ts.at(0) == "if" || ts.at(0) == "unless"
	if _, n := relationAt(ts, 0); !conditional && n == 0 {
		return nil, false
	}
	for end := 2; end < min(len(ts), 40); end++ {
		n := separatorLength(ts[end:])
		if ts.at(end) == ":" {
			n = 1
		}
		rest := ts[end+n:]
		if len(rest) == 0 || n == 0 && !stepVerbs[imperative(rest).at(0)] || n == 0 && rest[0].capitalised() && rest[0].word != "i" {
			continue
		}
		inner := setting{it: s.it, when: s.when, place: s.place}
		p.it, p.usedIt = s.it, false
		var ok bool
		if conditional {
			if inner.when, ok = p.condition(ts[1:end], ts.at(0) == "unless"); ok && s.when == nil {
				inner.it = &inner.when.Target
			} else {
				continue
			}
		} else if inner.place, ok = p.place(ts[:end]); !ok || s.place != nil {
			continue
		}
		leans := p.usedIt || s.when != nil || s.place != nil
		if clauses, ok := p.sequence(rest, inner); ok {
			clauses[0].start, clauses[0].leans = whole[0].start, leans
			return clauses, true
		}
	}
	return nil, false
}

// condition reads a claim that something is visible, or is not.
func (p *parser) condition(ts words, opposite bool) (*plan.Condition, bool) {
	c, ok := p.first(p.grammar.claims, ts)
	if !ok || len(c.actions) != 1 {
		return nil, false
	}
	a := c.actions[0]
	when := &plan.Condition{Not: a.Check.Not != opposite}
	switch {
	case a.Check.Of == plan.OfState && a.Value == plan.Visible:
		when.Target = *a.Target
	case a.Check.Of == plan.OfText && a.Check.Op == plan.Contains:
		when.Target = plan.Target{Name: a.Value, Quoted: true}
		if a.Target != nil {
			when.Target.Scope = &plan.Scope{Relation: plan.In, Target: *a.Target}
		}
	default:
		p.explain("a condition can only ask whether something is visible")
		return nil, false
	}
	return when, true
}

// inherit applies the condition and place that the line opened with.
func (p *parser) inherit(c *clause, s setting) bool {
	if s.place != nil {
		for i := range c.actions {
			if !placeAction(&c.actions[i], *s.place) && s.previous == nil {
				p.explain("this step cannot be limited to a part of the page")
				return false
			}
		}
	}
	if s.when == nil {
		return true
	}
	if s.join > joinAnd && slices.ContainsFunc(c.actions, isCheck) {
		p.explain(`it is unclear whether the "if" covers this check; make it a step of its own`)
		return false
	}
	var ok bool
	c.actions, ok = conditioned(c.actions, s.when)
	return ok
}

// conditioned puts the condition on each action. An action has room for one, so
// the implied step of a two-page login is left out.
func conditioned(actions []plan.Action, when *plan.Condition) ([]plan.Action, bool) {
	var out []plan.Action
	for _, a := range actions {
		if a.Implied {
			continue
		}
		if a.If != nil {
			return nil, false
		}
		a.If = when
		out = append(out, a)
	}
	return out, len(out) > 0
}

// placeAction narrows an action to a part of the page, if it is one that can be.
func placeAction(a *plan.Action, place plan.Scope) bool {
	inside := place.Relation == plan.In
	switch {
	case a.Target != nil:
		a.Target = new(within(*a.Target, &place))
	case a.Verb == plan.Verify && a.Check.Of == plan.OfText && inside,
		inside && slices.Contains([]plan.Verb{plan.Type, plan.Append, plan.Select, plan.Upload, plan.FillForm, plan.Submit, plan.Scroll}, a.Verb):
		a.Target = &place.Target
	case a.Verb == plan.Verify && a.Check.Of == plan.OfText:
		*a = stateCheck(plan.Target{Name: a.Value, Quoted: true, Scope: &place}, plan.Visible, a.Check.Not)
	default:
		return false
	}
	return true
}

func isCheck(a plan.Action) bool { return a.Verb == plan.Verify }

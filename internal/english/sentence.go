package english

import (
	"github.com/darn/darn/internal/plan"
)

// sentence is a reading of a line, or of the rest of one.
type sentence struct {
	clauses []clause
	doubt   doubt
}

type clause struct {
	reading
	tokens words
	// start is where the clause begins in the line, with any "if…" before it.
	start int
	// leans is true when the clause cannot be read without the one before.
	leans bool
}

// before puts a clause in front of the rest of its line.
func (c clause) before(rest *sentence) *sentence {
	if rest == nil {
		return nil
	}
	return &sentence{append([]clause{c}, rest.clauses...), c.doubt + rest.doubt}
}

// setting is what a clause inherits from those before it.
type setting struct {
	previous *clause
	join     join
	it       *plan.Target
	when     *plan.Condition
	place    *plan.Scope
	given    bool
	// afterRequest and polling carry on from an HTTP step.
	afterRequest, polling bool
}

// ending identifies the rest of a line, and what it is read after.
type ending struct {
	start, length, previous int
	when                    *plan.Condition
	place                   *plan.Scope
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

var joins = map[string]join{"and": joinAnd, "comma": joinComma, "then": joinThen, "stop": joinStop}

func joinAt(ts words, i int) join {
	t, _ := ts.tag(i, "join")
	return joins[t.meaning]
}

func separatorLength(ts words) int { return len(ts) - len(ts.skip("join")) }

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
	rest, _ := trimLeads(ts)
	for i := len(ts) - len(rest) + 1; i < len(ts); i++ {
		n := separatorLength(ts[i:])
		if n == 0 || ts.at(i-1) == "drag" && ts.at(i) == "and" && ts.at(i+1) == "drop" {
			continue
		}
		c := cut{at: i, next: i + n}
		for j := i; j < c.next; j++ {
			c.join = max(c.join, joinAt(ts, j))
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
	if len(ts) < 2 || !ts[0].lower() {
		return false
	}
	verb, strong := ts.tag(0, "strong")
	return strong && verb.form < pastForm || ts.has(0, "command") && ts[0].word != "drop" && oneOf(ts[1].word, "that", "sure")
}

// sentence reads all the clauses in ts. Of equal readings, it takes the one with the shortest first clause.
func (p *parser) sentence(ts words, s setting) *sentence {
	if len(ts) == 0 {
		return &sentence{}
	}
	if s.previous == nil {
		return p.clauses(ts, s)
	}
	key := ending{ts[0].start, len(ts), len(s.previous.tokens), s.when, s.place}
	read, known := p.known[key]
	if !known {
		if read = p.clauses(ts, s); p.known == nil {
			p.known = map[ending]*sentence{}
		}
		p.known[key] = read
	}
	return read
}

func (p *parser) clauses(ts words, s setting) *sentence {
	if !p.spend(1) {
		return nil
	}
	if read := p.asSomeone(ts, s); read != nil {
		return read
	}
	if read, handled := p.httpSentence(ts, s); handled {
		return read
	}
	if read := p.fronted(ts, s); read != nil {
		return read
	}
	var best *sentence
	var reason string
	var end int
	for _, c := range cuts(ts) {
		p.reason, end = "", c.at
		p.listing = c.join == joinComma && (ts.has(c.next, "field-name") || ts.has(c.next, "password-label")) && s.previous == nil ||
			s.join == joinComma && s.previous.actions[0].Verb == plan.Type
		head := p.clause(ts[:c.at], s)
		if reason = p.reason; !head.ok() || namesOneThing(head, c, ts) || p.goesOn(head, c, ts) || !c.forced && leavesOutMore(head, ts[c.next:]) {
			continue
		}
		read := head.before(p.sentence(ts[c.next:], p.after(s, &head, c.join)))
		if read != nil && (best == nil || read.doubt < best.doubt) {
			best = read
		}
		if best != nil && best.doubt == certain {
			break
		}
	}
	if best == nil {
		p.getStuck(ts[:end], pick(reason == "", unknownForm, reason))
	}
	return best
}

func (p *parser) getStuck(ts words, reason string) {
	if p.stuck == nil || ts[0].start > p.stuck[0].start {
		p.stuck, p.stuckReason = ts, reason
	}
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
	if tail.has(0, "strong") {
		return false
	}
	if kindOf(tail.last().word) == plan.KindButton && len(tail) == 2 {
		return true
	}
	return len(tail) == 1 && !oneOf(tail[0].word, "reload", "refresh", "logout") || len(tail) == 2 && tail[0].capitalised() && tail[1].capitalised()
}

func (p *parser) after(s setting, c *clause, j join) setting {
	next := setting{previous: c, join: j, it: s.it}
	for _, action := range c.actions {
		if t := referent(action); t != nil || isCheck(action) && action.Check.Of == plan.OfPage {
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
	if a.Target == nil && isCheck(a) && a.Check.Of == plan.OfText && a.Value != "" {
		return &plan.Target{Name: a.Value, Quoted: true}
	}
	if oneOf(a.Verb, plan.GoTo, plan.LogIn, plan.LogOut, plan.TestPage) {
		return nil
	}
	return a.Target
}

func isCheck(a plan.Action) bool { return a.Verb == plan.Verify }

func one(a plan.Action) []plan.Action { return []plan.Action{a} }

// both gives two runs of actions as one, or nothing if either is missing.
func both(first, second []plan.Action) []plan.Action {
	if len(first) == 0 || len(second) == 0 {
		return nil
	}
	return append(first[:len(first):len(first)], second...)
}

// each reads every item of a list, and gives nothing unless all can be read.
func each[T any](list []T, read func(T) []plan.Action) []plan.Action {
	var all []plan.Action
	for _, item := range list {
		actions := read(item)
		if len(actions) == 0 {
			return nil
		}
		all = append(all, actions...)
	}
	return all
}

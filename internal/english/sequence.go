package english

import (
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
	// pageOnly leaves out the HTTP steps. afterRequest takes "the body" and "it" for the response.
	pageOnly, afterRequest bool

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
	// afterRequest and polling carry on from an HTTP step.
	afterRequest, polling bool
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
	rest, _ := trimLeads(ts)
	for i := len(ts) - len(rest) + 1; i < len(ts); i++ {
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
	if clauses, handled := p.httpSequence(ts, s); handled {
		p.dead[key] = clauses == nil
		return clauses, clauses != nil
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

package english

import (
	"github.com/darn/darn/internal/plan"
)

// sentence is a reading of a line, or of the rest of one, as clauses.
type sentence struct {
	clauses []clause
	doubt   doubt
}

// clause is one part of a line, with its reading.
type clause struct {
	reading
	tokens words
	// start is where the clause begins in the line, with any "if…" before it.
	start int
	// dependent is true when the clause cannot be read without the one before, so Split must keep them on one line.
	dependent bool
}

// before puts a clause in front of the rest of its line.
func (c clause) before(rest *sentence) *sentence {
	if rest == nil {
		return nil
	}
	return &sentence{append([]clause{c}, rest.clauses...), c.doubt + rest.doubt}
}

// inherited is what a clause takes from those before it in its line: the element that "it" means, and any condition
// or place that the line opened with.
type inherited struct {
	previous *clause
	join     join
	it       *plan.Target
	when     *plan.Condition
	place    *plan.Scope
	given    bool
	// afterRequest and polling carry on from an HTTP step.
	afterRequest, polling bool
}

// restKey is the key of parser.known. It identifies the rest of a line and the context in which it is read.
type restKey struct {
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

// cut is a place where a clause may end. at is the index of the separator, and next that of the following clause.
type cut struct {
	at, next int
	join     join
	// forced is true when the clause must end here at the latest, as before "then" or a new command.
	forced bool
}

// cuts lists the places where the first clause may end, up to and including the first forced one.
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

// clauseCuts is cuts, but it keeps an opening time limit with its clause: "Within 5 seconds, click Save".
func (p *parser) clauseCuts(ts words) []cut {
	opening, _ := trimLeads(ts)
	limit, timed := opening.drop("within")
	if !timed {
		return cuts(ts)
	}
	_, rest, timed := p.takeDuration(limit)
	if rest = rest.opt(","); !timed || len(rest) == 0 {
		return cuts(ts)
	}
	all, skipped := cuts(rest), len(ts)-len(rest)
	for i := range all {
		all[i].at, all[i].next = all[i].at+skipped, all[i].next+skipped
	}
	return all
}

// startsCommand reports whether the words must be the start of a new command, and cannot be the rest of a name.
func startsCommand(ts words) bool {
	ts = imperative(ts)
	if len(ts) < 2 || !ts[0].lower() {
		return false
	}
	verb, strong := ts.tag(0, "strong")
	return strong && verb.form < pastForm || ts.has(0, "command") && ts[0].word != "drop" && oneOf(ts[1].word, "that", "sure")
}

// sentence reads all the clauses in ts. Of equal readings, it takes the one with the shortest first clause.
func (p *parser) sentence(ts words, s inherited) *sentence {
	if len(ts) == 0 {
		return &sentence{}
	}
	if s.previous == nil {
		return p.clauses(ts, s)
	}
	key := restKey{ts[0].start, len(ts), len(s.previous.tokens), s.when, s.place}
	read, known := p.known[key]
	if !known {
		if read = p.clauses(ts, s); p.known == nil {
			p.known = map[restKey]*sentence{}
		}
		p.known[key] = read
	}
	return read
}

// clauses does the work of sentence. It tries each cut, reads the clause before it and then the rest of the line.
func (p *parser) clauses(ts words, s inherited) *sentence {
	if !p.spend(1) {
		return nil
	}
	if read := p.asSomeone(ts, s); read != nil {
		return read
	}
	if read, handled := p.httpSentence(ts, s); handled {
		return read
	}
	if read := p.conditionOrPlaceFirst(ts, s); read != nil {
		return read
	}
	var best *sentence
	var reason string
	var end int
	for _, c := range p.clauseCuts(ts) {
		p.reason, end = "", c.at
		p.listing = c.join == joinComma && (ts.has(c.next, "field-name") || ts.has(c.next, "password-label")) && s.previous == nil ||
			s.join == joinComma && s.previous.actions[0].Verb == plan.Type
		head := p.clause(ts[:c.at], s)
		if reason = p.reason; !head.ok() || namesOneThing(head, c, ts) || p.continuesEmailOrFile(head, c, ts) || !c.forced && leavesOutMore(head, ts[c.next:]) {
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
		p.noteUnread(ts[:end], pick(reason == "", unknownForm, reason))
	}
	return best
}

// noteUnread records a clause that could not be read, if it starts later than the one recorded so far.
func (p *parser) noteUnread(ts words, reason string) {
	if p.stuck == nil || ts[0].start > p.stuck[0].start {
		p.stuck, p.stuckReason = ts, reason
	}
}

// namesOneThing reports whether a cut at "and" would split a button's name, as in "Click Review and submit".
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

// after returns what the next clause inherits from the clause c, to which it is joined by j.
func (p *parser) after(s inherited, c *clause, j join) inherited {
	next := inherited{previous: c, join: j, it: s.it}
	for _, action := range c.actions {
		if t := referent(action); t != nil || isCheck(action) && action.Check.Of == plan.OfPage {
			next.it = t
		}
	}
	if j == joinAnd || !p.wholeTest && j != joinStop {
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

// both concatenates two lists of actions. If either is empty, that part was not understood, so it returns nil.
func both(first, second []plan.Action) []plan.Action {
	if len(first) == 0 || len(second) == 0 {
		return nil
	}
	return append(first[:len(first):len(first)], second...)
}

// each reads every item of a list and concatenates the actions. It returns nil unless all the items can be read.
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

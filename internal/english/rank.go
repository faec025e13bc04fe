package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// doubt ranks the readings of some words. The least doubtful one is taken, and of
// equals the one that was found first. The doubts of a line's clauses add up.
type doubt int

const (
	// certain is a reading in which each word does its usual job.
	certain doubt = 0
	// unusual takes a word for a verb though it is often a noun, or lets a name hold
	// what may be a short command: "Save and add another".
	unusual doubt = 1
	// inferred needs the page to say what is meant, as a goal does.
	inferred doubt = 2
	// strained lets a name hold what is very likely a command, or leaves out a remark that nothing marks as one.
	strained doubt = 5
)

// reading is one way to take a clause.
type reading struct {
	actions []plan.Action
	doubt   doubt
	// verb is set when the next clause may leave it out: Set A to 1 and B to 2.
	verb words
}

func (r reading) ok() bool { return len(r.actions) > 0 }

// weigh makes a reading of actions, with the doubt that they carry in themselves.
func weigh(actions []plan.Action, more doubt) reading {
	worst := certain
	for _, a := range actions {
		worst = max(worst, doubtOf(a))
	}
	return reading{actions: actions, doubt: worst + more}
}

// prefer keeps the better of two readings, and reports whether none could be better still.
func (r *reading) prefer(other reading) (settled bool) {
	if other.ok() && (!r.ok() || other.doubt < r.doubt) {
		*r = other
	}
	return r.ok() && r.doubt == certain
}

func doubtOf(a plan.Action) doubt {
	worst := certain
	if a.Verb == plan.Achieve || isCheck(a) && oneOf(a.Check.Of, plan.OfContent, plan.OfOutcome) {
		worst = inferred
	}
	for t := a.Target; t != nil; t = scopeOf(t) {
		if !t.Quoted {
			worst = max(worst, doubtOfName(t.Name))
		}
	}
	return worst
}

func scopeOf(t *plan.Target) *plan.Target {
	if t.Scope == nil {
		return nil
	}
	return &t.Scope.Target
}

// doubtOfName weighs the chance that a name has swallowed the next clause.
func doubtOfName(name string) doubt {
	if !strings.Contains(name, " and ") && !strings.Contains(name, ", ") {
		return certain
	}
	ts, _ := lex(name)
	for cut := range ts.around("join") {
		next := cut.after.opt("and")
		switch {
		case !next.first().lower() || !startsVerb(next):
		case len(next) > 2 || next.has(1, "collection") || ts[0].lower() && next.has(0, "command"):
			return strained
		default:
			return unusual
		}
	}
	return certain
}

package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// doubt ranks the readings of some words. The one with the least doubt wins, and of equals the one that was found
// first. The doubts of a line's clauses add up.
type doubt int

const (
	// certain is for a reading in which each word has its usual role.
	certain doubt = 0
	// unusual is for a reading that takes a common noun for a verb, or that lets a name include what may be a short
	// command: "Save and add another".
	unusual doubt = 1
	// inferred is for a reading that the runner must work out on the page, such as a goal.
	inferred doubt = 2
	// strained is for a reading that is probably wrong, such as a name that includes what is very likely a command.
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

// weigh makes a reading from actions. Its doubt is that of the most doubtful action, plus more.
func weigh(actions []plan.Action, more doubt) reading {
	worst := certain
	for _, a := range actions {
		worst = max(worst, doubtOf(a))
	}
	return reading{actions: actions, doubt: worst + more}
}

// prefer replaces r with other if that has less doubt. It reports whether r is now certain, so
// that the search can stop.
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

// doubtOfName rates how likely it is that an unquoted name includes the next clause.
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

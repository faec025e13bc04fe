package spec

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

// mostUnread is how many clauses of one step may be left to a model.
const mostUnread = 5

var claiming = regexp.MustCompile(`(?i)^(then|verify|assert|ensure|expect|make sure|(check|confirm) (that|if|whether))\b|\b(should|must)\b`)

// standIn returns a placeholder for a step's nth unread clause. It is a screenshot with a special name, which the
// grammar can parse along with the rest of the step. withUnread swaps the clause back in.
func standIn(n int) plan.Action {
	return plan.Action{Verb: plan.Screenshot, Value: fmt.Sprintf("unread clause %d", n)}
}

// replaceUnread replaces the clauses that the grammar cannot read with stand-ins, so that it can read the rest of the
// step. It returns the new text, and a Translate action for each clause. It returns no actions unless the loader
// allows translation or the plan already has one for each clause.
func (b *builder) replaceUnread(text string, expected bool) (string, []plan.Action) {
	rest, clauses := b.cutUnread(text, expected)
	if clauses == nil {
		rest, clauses = english.Format(standIn(0)), []plan.Action{translation(text, expected)}
	}
	for _, clause := range clauses {
		if !b.loader.Translate && !plan.HasTranslation(b.path, clause.Value) {
			return "", nil
		}
	}
	return rest, clauses
}

func (b *builder) cutUnread(text string, expected bool) (rest string, clauses []plan.Action) {
	// An expected result is one claim, and no part of it may be read as an action.
	for !expected && len(clauses) <= mostUnread {
		result := b.grammar.parse(text)
		if result.err == nil {
			kept := slices.DeleteFunc(withUnread(result.actions, clauses), func(a plan.Action) bool { return a.Verb != plan.Translate })
			if len(kept) != len(clauses) {
				break
			}
			return text, clauses
		}
		fault, ok := errors.AsType[*english.Error](result.err)
		if !ok || fault.Clause == "" || !strings.Contains(text, fault.Clause) {
			break
		}
		text = strings.Replace(text, fault.Clause, english.Format(standIn(len(clauses))), 1)
		clauses = append(clauses, translation(fault.Clause, false))
	}
	return "", nil
}

func translation(clause string, expected bool) plan.Action {
	action := plan.Action{Verb: plan.Translate, Value: clause}
	if expected || claiming.MatchString(clause) {
		action.Intent = &plan.Intent{Expected: true}
	}
	return action
}

// withUnread returns a copy of some actions with the unread clauses in place of their stand-ins.
func withUnread(actions, clauses []plan.Action) []plan.Action {
	actions = slices.Clone(actions)
	for n, clause := range clauses {
		for i, action := range actions {
			if action.Verb == plan.Screenshot && action.Value == standIn(n).Value {
				clause.If, clause.TimeoutMS = action.If, action.TimeoutMS
				actions[i] = clause
			}
		}
	}
	return actions
}

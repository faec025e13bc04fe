// Package english reads test steps written in plain English, and writes them.
//
// A line is cut into tokens (lex.go) and clauses (sequence.go). Each clause is
// matched against tables of patterns (pattern.go), whose slots are read as
// targets, values, keys and so on. A slot's reader refuses words that it cannot
// account for, so a clause is understood whole or not at all. A new family of
// steps is one more table, listed in newGrammar.
package english

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/plan"
)

// The limits on one line, far above what a person writes.
const (
	maxBytes  = 20_000
	maxTokens = 1_000
	// maxWork bounds the pattern nodes visited, and so the time that any line takes.
	maxWork = 5_000_000
)

// Error is a clause that was not understood.
type Error struct {
	// Clause is the user's own text.
	Clause string
	Reason string
	// Closest is a step that is understood and resembles the clause. It may be empty.
	Closest string
}

func (e *Error) Error() string {
	text := fmt.Sprintf("cannot read “%s”: %s", e.Clause, e.Reason)
	if e.Closest != "" {
		text += ". The closest form is: " + e.Closest
	}
	return text
}

// Parse reads one step, which may hold several clauses. Its error is an *Error.
func Parse(line string) ([]plan.Action, error) {
	actions, err := parse(line)
	if err != nil {
		return nil, withClosest(err)
	}
	return actions, nil
}

// parse is Parse without the search for a suggestion, which itself parses.
func parse(line string) ([]plan.Action, *Error) {
	clauses, err := readClauses(line, false)
	return actionsIn(clauses), err
}

func actionsIn(clauses []clause) []plan.Action {
	var actions []plan.Action
	for _, c := range clauses {
		actions = append(actions, c.actions...)
	}
	return actions
}

// rule is one row of a table. Its build returns nil, or calls refuse, to leave
// the words to a later row.
type rule struct {
	pattern *pattern
	build   builder
	// repeats lets the next clause leave out the verb: Set A to 1 and B to 2.
	repeats bool
}

type builder func(*match) []plan.Action

func form(source string, build builder) rule {
	return rule{pattern: newPattern(source), build: build}
}

func repeating(source string, build builder) rule {
	return rule{pattern: newPattern(source), build: build, repeats: true}
}

// grammar holds the tables in the order that they are tried.
type grammar struct {
	modifiers, checks, actions, givens, passives, claims []rule
	// The HTTP steps are tried before them all, by httpSequence.
	http, httpClaims []rule
	options          []option
}

var sharedGrammar = sync.OnceValue(newGrammar)

func newGrammar() *grammar {
	return &grammar{
		modifiers: modifierRules(),
		checks:    checkRules(),
		actions:   slices.Concat(browserRules(), sessionRules(), memoryRules(), inputRules(), pointerRules()),
		givens:    givenRules(),
		passives:  passiveRules(),
		claims:    slices.Concat(pageClaims(), presenceClaims(), elementClaims()),

		http: httpRules(), httpClaims: httpClaims(), options: requestOptions(),
	}
}

// readClauses reads a line. In a runOn line, which holds a whole test, an "if"
// reaches only the clauses that are joined to it by "and".
func readClauses(line string, runOn bool) ([]clause, *Error) {
	if len(line) > maxBytes {
		return nil, &Error{Clause: excerpt(line), Reason: fmt.Sprintf("a step may be at most %d bytes long", maxBytes)}
	}
	if clauses, err, guided := guidedClauses(line, runOn); guided {
		return clauses, err
	}
	clauses, err := readLine(line, runOn)
	if err != nil && strings.Contains(line, "**") {
		// Bold may stress a verb instead of marking a name. Blanks keep the offsets.
		if clauses, plainErr := readLine(unbold(line), runOn); plainErr == nil {
			return clauses, nil
		}
	}
	return clauses, err
}

func readLine(line string, runOn bool) ([]clause, *Error) {
	return (&parser{runOn: runOn}).line(line)
}

func (p *parser) line(line string) ([]clause, *Error) {
	tokens, err := lex(line)
	if err != nil {
		return nil, err
	}
	if len(tokens) > maxTokens {
		return nil, &Error{Clause: excerpt(line), Reason: fmt.Sprintf("a step may have at most %d words", maxTokens)}
	}
	p.grammar, p.dead = sharedGrammar(), map[[2]int]bool{}
	tokens = tokens[separatorLength(tokens):]
	if len(tokens) == 0 {
		return nil, &Error{Clause: strings.TrimSpace(line), Reason: "the step is empty"}
	}
	clauses, ok := p.sequence(tokens, setting{afterRequest: p.afterRequest})
	switch {
	case p.work > maxWork:
		return nil, &Error{Clause: excerpt(line), Reason: "it can be read in too many ways; put names and values in quotes, or use several steps"}
	case !ok:
		return nil, &Error{Clause: line[p.stuck[0].start:p.stuck[len(p.stuck)-1].end], Reason: p.stuckReason}
	}
	return clauses, nil
}

func excerpt(line string) string {
	const length = 60
	if runes := []rune(strings.TrimSpace(line)); len(runes) > length {
		return string(runes[:length]) + "…"
	}
	return strings.TrimSpace(line)
}

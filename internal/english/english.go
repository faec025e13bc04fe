// Package english reads test steps written in plain English into actions, and writes actions back as English.
//
// Reading a line has three stages:
//
//   - lex.go cuts it into tokens, and lexicon.go tags each with its classes from the word lists in lexicon/.
//   - sentence.go cuts the tokens into clauses, trying each comma, "and" and "then".
//   - clause.go reads each clause as a command, such as `Click "Save"` (command.go), or as a claim, which is a
//     statement to check, such as `The total is 5` (claim.go).
//
// Each verb has a frame: a function that reads the words after the verb as elements (target.go) and values
// (value.go). The frames of commands are in do_*.go, and those of claims in claim_*.go. A frame returns nil unless it
// can account for every word, so a clause is understood whole or not at all. Most other functions here follow the
// same convention: nil, "" or false means "these words are not mine", and the caller tries something else.
//
// Where the words can be read in several ways, the reading with the least doubt wins (rank.go). A sentence that means
// the same as a simpler one is rewritten as that one (rewordings.txt). words.go has the methods with which all of
// this takes tokens apart, so read it first. format*.go write actions as English.
//
// To teach darn another word for something that it does, add the word to the lexicon.
package english

import (
	"fmt"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// The limits on one line, far above what a person writes.
const (
	maxBytes  = 20_000
	maxTokens = 1_000
	// maxWork limits how many words the parser may read, counting each time that it backtracks over one. This bounds
	// the time that any line takes.
	maxWork = 400_000
)

// Error is a clause that was not understood.
type Error struct {
	// Clause is the user's own text.
	Clause string
	Reason string
	// Closest is the clause with a small change that makes it readable, or empty if none was found.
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
	clauses, err := readClauses(line, mode{})
	return actionsIn(clauses), err
}

func actionsIn(clauses []clause) []plan.Action {
	var actions []plan.Action
	for _, c := range clauses {
		actions = append(actions, c.actions...)
	}
	return actions
}

// mode is what is known of a line before it is read.
type mode struct {
	// wholeTest is true for a line that holds a whole test. An "if" then covers only the
	// clauses joined to it by "and".
	wholeTest bool
	// given is true for a line that states a precondition, as after Gherkin's Given. "I am on the Orders page" is
	// then an instruction to go there, and not a check.
	given bool
	// pageOnly turns off the reading of HTTP steps. afterRequest makes "the body" and "it" mean the last response.
	pageOnly, afterRequest bool
	email                  emailContext
}

// parser holds the state of reading one line.
type parser struct {
	mode
	work, depth, rewordings int
	// known caches the readings of the rest of the line after each cut, so that backtracking does not repeat them.
	known map[restKey]*sentence

	// referent is the element that "it" means. usedIt is true if the current clause has referred to it.
	referent *plan.Target
	usedIt   bool
	// waiting is true inside "wait until…".
	waiting bool
	// checking is true just after a check. A clause with no verb is then not taken for a field to fill in.
	checking bool
	// listing is true inside a list of fields and values with no verb, such as "name Ann, city Leeds".
	listing bool

	// refusedOutright is true once refuseOutright has been called for the current clause.
	refusedOutright bool

	// reason says why the current clause cannot be read.
	reason string
	// stuck is the unreadable clause that starts furthest into the line. It is the one that the error quotes.
	stuck       words
	stuckReason string
}

// spend adds to the work done, and reports whether it is still within maxWork.
func (p *parser) spend(work int) bool {
	p.work += work
	return p.work <= maxWork
}

// noteReason records why the current clause cannot be read, unless a reason is recorded already.
func (p *parser) noteReason(reason string) {
	if p.reason == "" {
		p.reason = reason
	}
}

// refuse returns no actions, and records a reason to show if no other reading succeeds.
func (p *parser) refuse(reason string) []plan.Action {
	p.noteReason(reason)
	return nil
}

func readClauses(line string, m mode) ([]clause, *Error) {
	if len(line) > maxBytes {
		return nil, &Error{Clause: excerpt(line), Reason: fmt.Sprintf("a step may be at most %d bytes long", maxBytes)}
	}
	if clauses, err, guided := guidedClauses(line, m); guided {
		return clauses, err
	}
	clauses, err := readLine(line, m, isAside)
	if err != nil && strings.ContainsAny(line, "*(") {
		// Try again with looser rules: bold may be emphasis on the verb and not a name, and any
		// brackets may hold a remark.
		if clauses, plainErr := readLine(unbold(line), m, alwaysAside); plainErr == nil {
			return clauses, nil
		}
	}
	return clauses, err
}

func readLine(line string, m mode, apart func(words, string) bool) ([]clause, *Error) {
	tokens, err := lexWith(line, apart)
	if err != nil {
		return nil, err
	}
	if len(tokens) > maxTokens {
		return nil, &Error{Clause: excerpt(line), Reason: fmt.Sprintf("a step may have at most %d words", maxTokens)}
	}
	tokens = withoutTitle(tokens[separatorLength(tokens):].opt("*", "-"))
	if len(tokens) == 0 {
		return nil, &Error{Clause: strings.TrimSpace(line), Reason: "the step is empty"}
	}
	p := &parser{mode: m}
	read := p.sentence(tokens, inherited{afterRequest: m.afterRequest, given: m.given})
	switch {
	case p.work > maxWork:
		return nil, &Error{Clause: excerpt(line), Reason: "it can be read in too many ways; put names and values in quotes, or use several steps"}
	case read == nil:
		return nil, &Error{Clause: line[p.stuck[0].start:p.stuck.end()], Reason: p.stuckReason}
	}
	return read.clauses, nil
}

// end is the byte offset in the line at which the words end, including any aside after them.
func (ws words) end() int { return max(ws.last().end, ws.last().through) }

func excerpt(line string) string {
	const length = 60
	if runes := []rune(strings.TrimSpace(line)); len(runes) > length {
		return string(runes[:length]) + "…"
	}
	return strings.TrimSpace(line)
}

// IsCommand reports whether a text begins with a verb that tells someone to act, as the label "Place order" does.
func IsCommand(text string) bool {
	ts, err := lex(text)
	return err == nil && ts.has(0, "command")
}

package english

import (
	"slices"
	"strings"
)

const (
	unknownForm = "no step has this form"
	noFixtures  = "it is about the app's data, which darn cannot set up by itself; define a flow that does"
	noGoals     = "it states a goal, not something to do or to look for; say what to click and what the page should show"
)

// withClosest adds a suggestion to an error: the user's own clause, changed so that it can be read. If the clause
// sounds like a goal, it also says so in the reason.
func withClosest(err *Error) *Error {
	ts, lexErr := lex(err.Clause)
	if lexErr != nil {
		if _, still := parse(err.Clause + `"`); still == nil {
			err.Closest = err.Clause + `"`
		}
		return err
	}
	// Where the clause is a step by itself, the fault is in what surrounds it.
	if _, alone := parse(err.Clause); len(ts) == 0 || len(ts) > maxTargetWords || alone == nil {
		return err
	}
	if err.Reason == unknownForm && ts.mentions("can", "able", "works", "work", "working", "look", "looks", "correctly", "properly", "test", "explore", "flow") {
		err.Reason = noGoals
	}
	for _, mended := range suggestions(err, ts) {
		if _, still := parse(mended); still == nil {
			err.Closest = mended
			break
		}
	}
	return err
}

// suggestions lists changes to a clause that may make it a step, the smallest first.
func suggestions(err *Error, ts words) []string {
	all := respellings(err.Clause, ts)
	if err.Reason != noGoals && !isProhibition(ts) {
		if strings.Contains(err.Reason, "quotes") && ts.unquoted() {
			all = append(all, quotings(err.Clause, ts)...)
		}
		all = slices.Concat(all, shortenings(err.Clause, ts), completions(err.Clause, ts), quotings(err.Clause, ts))
	}
	return all
}

// respellings lists versions of the clause with one typo corrected, in a word that is not in the lexicon.
func respellings(clause string, ts words) (all []string) {
	const most = 8
	l := sharedLexicon()
	for _, t := range ts {
		if len(t.word) < 4 || len(l.byFirstWord[t.word]) > 0 {
			continue
		}
		for _, c := range []class{"command", "finite", "complement", "state", "noun"} {
			for _, entry := range l.byClass[c] {
				if word := entry.phrase[0]; len(all) < most && len(entry.phrase) == 1 && oneTypoApart(t.word, word) {
					all = append(all, clause[:t.start]+pick(t.capitalised(), capitalise(word), word)+clause[t.end:])
				}
			}
		}
	}
	return all
}

// oneTypoApart reports whether a letter was added, dropped, changed or swapped with the next.
func oneTypoApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) == 1
	}
	return a[1:] == b || a == b[1:] || a[1:] == b[1:] ||
		len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}

// quotings lists versions of the clause with quotes added: around each run of words that are not grammar, and then
// around all such runs at once.
func quotings(clause string, ts words) (all []string) {
	isGrammar := func(i int) bool {
		return ts[i].kind != plain || i == 0 && startsVerb(ts) || slices.ContainsFunc([]class{
			"article", "pronoun", "lead", "join", "modal", "copula", "negation", "finite", "relation", "complement", "state", "quantifier", "adverb",
		}, func(c class) bool { return ts.has(i, c) }) || oneOf(ts[i].word, "see", "that", "or", "into", "with", "as", "longer", "no", "show", "contain", "display")
	}
	everyRun := clause
	for end := len(ts); end > 0; end-- {
		start := end
		for start > 0 && !isGrammar(start-1) {
			start--
		}
		if start == end {
			continue
		}
		from := start
		if ts.has(start-1, "article") {
			from--
		}
		text := quote(clause[ts[start].start:ts[end-1].end])
		all = append(all, clause[:ts[from].start]+text+clause[ts[end-1].end:])
		everyRun = everyRun[:ts[from].start] + text + everyRun[ts[end-1].end:]
		end = start + 1
	}
	return append(all, everyRun)
}

// shortenings lists versions of the clause that end early, at a place where a remark may begin.
func shortenings(clause string, ts words) (all []string) {
	for end := len(ts) - 1; end > 1 && end >= len(ts)/3; end-- {
		if ts[end-1].kind == quoted || nounAtEnd(ts[:end]) > 0 || ts.has(end-1, "complement") || ts.has(end, "join") || oneOf(ts[end].word, "after", "when", "with", "without", "if") {
			all = append(all, clause[:ts[end-1].end])
		}
	}
	return all
}

// completions adds a verb to a few words that have none: "Click" if they may be a label, or "is visible".
func completions(clause string, ts words) []string {
	const longestLabel = 4
	name, _ := trimLeads(ts)
	if name = imperative(name); len(name) > longestLabel || hasVerb(name) || len(name) == 0 {
		return nil
	}
	if !name.unquoted() || name.has(0, "article") || nounAtEnd(name) > 0 && !startsVerb(name) || hasCommand(name, "verify") {
		return []string{clause + " is visible"}
	}
	if hasCommand(name, "click", "type", "fill", "choose", "upload", "wait", "go", "open", "switch", "scroll", "drag", "search", "log-in") {
		return nil
	}
	return []string{"Click " + quote(capitalise(name.String()))}
}

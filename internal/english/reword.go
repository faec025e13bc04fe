package english

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/plan"
)

// rewordings.txt says which sentences mean the same as plainer ones, and describes its own format.
//
//go:embed rewordings.txt
var rewordingsFile string

// maxRewordings limits how many rewordings may be applied one inside another.
const maxRewordings = 3

// rewording is one rule of rewordings.txt: a pattern, and the simpler clauses that mean the same.
type rewording struct {
	pattern []piece
	clauses [][]string
}

// piece is one part of a pattern: a slot, or a choice of phrases.
type piece struct {
	// name is how the plainer clauses refer to the words, if they do.
	name     string
	slot     slot
	phrases  [][]string
	classes  []class
	optional bool
	// kept is true when the simpler clauses use the words that it matched.
	kept bool
}

// rewordings holds the rules by their section of the file.
var rewordings = sync.OnceValue(func() map[string][]rewording {
	all, section := map[string][]rewording{}, ""
	for line := range strings.Lines(rewordingsFile) {
		line = strings.TrimSpace(line)
		if pattern, plainer, ok := strings.Cut(line, "  ⇒  "); ok && line[0] != '#' {
			all[section] = append(all[section], newRewording(pattern, plainer))
		} else if strings.HasPrefix(line, "[") {
			section = strings.Trim(line, "[]")
		}
	}
	return all
})

func newRewording(pattern, plainer string) (r rewording) {
	for clause := range strings.SplitSeq(plainer, " ; ") {
		r.clauses = append(r.clauses, strings.Fields(clause))
	}
	used := strings.Fields(strings.ReplaceAll(plainer, `"`, ""))
	for text := range strings.FieldsSeq(pattern) {
		part := newPiece(text)
		part.kept = slices.Contains(used, part.name)
		r.pattern = append(r.pattern, part)
	}
	return r
}

func newPiece(text string) (part piece) {
	text, part.optional = strings.CutSuffix(text, "?")
	if part.slot = slotCalled(strings.TrimRight(text, "123456789")); part.slot != nil {
		part.name = text
		return part
	}
	if name, choices, ok := strings.Cut(text, ":"); ok && name != "" && name == strings.ToUpper(name) && name != strings.ToLower(name) {
		part.name, text = name, choices
	}
	for choice := range strings.SplitSeq(text, "|") {
		phrase := strings.Split(strings.TrimPrefix(choice, "~"), "_")
		switch {
		case len(choice) > 2 && choice[0] == '<':
			part.classes = append(part.classes, class(strings.Trim(choice, "<>")))
			continue
		case choice[0] == '~':
			endings := sharedLexicon().endings(phrase[0])
			for _, verb := range slices.Concat(endings[:]...) {
				part.phrases = append(part.phrases, append([]string{verb}, phrase[1:]...))
			}
		}
		part.phrases = append(part.phrases, phrase)
	}
	return part
}

// lengths lists each number of leading words that the piece could match.
func (part *piece) lengths(ts words) (all []int) {
	for n := 1; part.slot != nil && n <= min(len(ts), maxTargetWords); n++ {
		all = append(all, n)
	}
	for _, phrase := range part.phrases {
		if ts.beginsWith(phrase) {
			all = append(all, len(phrase))
		}
	}
	for _, c := range part.classes {
		for t := range ts.tagsAt(0, c) {
			all = append(all, t.size())
		}
	}
	if part.optional {
		all = append(all, 0)
	}
	return all
}

// mayFit is a cheap test that rules most sentences out: each required phrase of the pattern must occur somewhere.
func (r *rewording) mayFit(ts words) bool {
	for i := range r.pattern {
		part := &r.pattern[i]
		found := part.slot != nil || part.optional
		for at := 0; !found && at < len(ts) && (i > 0 || at == 0); at++ {
			found = len(part.lengths(ts[at:])) > 0
		}
		if !found {
			return false
		}
	}
	return true
}

// fit matches words against a pattern, with backtracking. For each match it fills found and
// calls take, until take returns true.
func (p *parser) fit(pattern []piece, ts words, found map[string]words, take func() bool) bool {
	if len(pattern) == 0 {
		return len(ts) == 0 && take()
	}
	part := &pattern[0]
	for _, n := range part.lengths(ts) {
		said := ts[:n]
		if part.slot != nil && n > 0 {
			if len(pattern) == 1 && n < len(ts) || !p.spend(1) {
				continue
			}
			// A slot that the rule drops must not hold a quotation or a negation, since that
			// would change the meaning.
			if said = part.slot(said); said == nil || !part.kept && (!said.unquoted() || said.holds("negation")) {
				continue
			}
		}
		if found[part.name] = said; p.fit(pattern[1:], ts[n:], found, take) {
			return true
		}
	}
	return false
}

// filledIn puts the tester's words into one of the plainer clauses.
func filledIn(clause []string, found map[string]words) words {
	var runs []words
	for _, word := range clause {
		name := strings.Trim(word, `"`)
		run, isSlot := found[name]
		if !isSlot {
			run = words{{text: name, word: strings.ToLower(name)}}
		}
		if name != word && !run.isQuotation() {
			run = words{{kind: quoted, text: run.String()}}
		}
		if run = slices.Clone(run); len(run) > 0 {
			run[0].glued = false
			if run[0].initial && len(run) > 1 && len(runs) > 0 && (run.has(0, "relation") || run.has(0, "article")) {
				run[0].text = run[0].word // its capital only began the sentence
			}
		}
		runs = append(runs, run)
	}
	return joined(runs...)
}

// reworded reads words by the first rule of a section whose plainer clauses can all be read.
func (p *parser) reworded(section string, ts words, read func(words) reading) (whole reading) {
	if p.rewordings >= maxRewordings || len(ts) == 0 {
		return whole
	}
	reason, depth := p.reason, p.depth
	p.rewordings, p.depth = p.rewordings+1, max(0, depth-1)
	defer func() { p.rewordings, p.depth, p.reason = p.rewordings-1, depth, reason }()
	rules := rewordings()[section]
	for i := range rules {
		if !rules[i].mayFit(ts) {
			continue
		}
		found := map[string]words{}
		if p.fit(rules[i].pattern, ts, found, func() bool {
			if whole = (reading{}); !countAgrees(found) {
				return false
			}
			whole.actions = each(rules[i].clauses, func(clause []string) []plan.Action {
				r := read(filledIn(clause, found))
				whole.doubt, whole.verb = max(whole.doubt, r.doubt), r.verb
				return r.actions
			})
			return whole.ok()
		}) {
			break
		}
	}
	return whole
}

// countAgrees reports whether as many entries are named as are said to be there: `2 rows: "Mug" and "Cap"`.
func countAgrees(found map[string]words) bool {
	n, counted := number(found["NUMBER"].key())
	return !counted || found["ENTRIES"] == nil || n == len(pieces(found["ENTRIES"], "and"))
}

// rewordedCommand is reworded for a command, which may have a subject such as "the user".
func (p *parser) rewordedCommand(section string, ts words) reading {
	if rest, ok := person(ts); ok && len(rest) > 1 {
		if r := p.reworded(section, rest.skip("adverb", "weak-lead").opt("have", "has"), p.step); r.ok() {
			return r
		}
	}
	return p.reworded(section, ts, p.step)
}

// statement reads words that must be a claim. Unlike claim, it also tries the looser readings.
func (p *parser) statement(ts words) reading {
	if r := p.withOption(ts); r.ok() {
		return r
	}
	if r := p.claim(ts); r.ok() {
		return r
	}
	r := p.withoutLooseWords(ts, p.statement)
	if !r.ok() {
		r = p.reworded("other claims", ts, p.statement)
	}
	r.doubt += unusual
	return r
}

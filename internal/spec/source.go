package spec

import (
	"fmt"
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/darn/darn/internal/spec/cases"
)

// source is a step, or a run of prose, as it stands in its file.
type source struct {
	kind lineKind
	text string
	// lines are joined by one space each to make text.
	lines []line
	// attached is true when no blank line stands before it.
	attached bool
	// synthetic is true when text differs from what is in the file, as for a CSV cell. Rewrite
	// cannot edit such a step.
	synthetic bool
	// check is true for an expected result, and precondition for a test case's precondition.
	check, precondition bool
	// table, doc and data go with the step. It has at most one of them.
	table [][]string
	doc   *docString
	data  []cases.Datum
	// refusal is set when the file's layout already shows that the step cannot run.
	refusal *refusal
}

func refusedAt(number int, text, message, hint string) *source {
	return &source{text: text, lines: []line{{number: number}}, synthetic: true, refusal: &refusal{message, hint}}
}

func (s *source) line() int { return s.lines[0].number }

// join puts wrapped lines together.
func (d *document) join(lines []line) []*source {
	var all []*source
	var last *source
	for _, l := range lines {
		switch {
		case l.kind == blankLine:
			last = nil
		case last != nil && d.continues(last, l):
			if len(last.text)+len(l.text) > MaxLineBytes || len(last.lines) == MaxWrappedLines {
				if last.kind != proseLine || gherkin.MatchString(last.text) || plainlyStep(last.text) {
					d.fault(last.line(), fmt.Sprintf("the step is longer than the limit of %d KB or %d lines", MaxLineBytes>>10, MaxWrappedLines), "")
				}
				last = &source{kind: proseLine, text: l.text, lines: []line{l}}
				all = append(all, last)
			} else if last.text == "" {
				last.text, l.number = l.text, last.line()
				last.lines[0] = l
			} else {
				last.text, last.lines = last.text+" "+l.text, append(last.lines, l)
			}
		default:
			last = &source{kind: l.kind, text: l.text, lines: []line{l}, attached: last != nil}
			all = append(all, last)
		}
	}
	return all
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

// continues reports whether a line is the rest of the one above.
func (d *document) continues(last *source, l line) bool {
	listed := last.kind == numberedLine || last.kind == bulletLine
	switch {
	case l.kind != proseLine || !listed && last.kind != proseLine:
		return false
	case last.text == "":
		return true
	case labelOf(last.text).name != "" && last.kind != numberedLine:
		return false
	case inQuotes(last.text) && (listed || gherkin.MatchString(last.text) || plainlyStep(last.text)):
		return true
	case labelOf(l.text).name != "" || note.MatchString(l.text) || expected.MatchString(l.text) || expectedHeading.MatchString(l.text) || htmlTag.MatchString(l.text):
		return false
	case expectedHeading.MatchString(last.text) && !expected.MatchString(last.text), misspeltKeyword(l.text) != "" && !gherkin.MatchString(l.text) && startsLower(l.text) == startsLower(last.text):
		return false
	case gherkin.MatchString(l.text):
		return startsLower(l.text) && !startsLower(last.text)
	case listed && l.indented:
		return true
	case plainlyStep(l.text) && (!startsLower(l.text) || startsLower(last.text)):
		return false
	case !listed && !gherkin.MatchString(last.text):
		return !unicode.IsUpper([]rune(l.text)[0]) || l.indented && !last.lines[0].indented
	case !sentence.MatchString(l.text) && !d.grammar.probablyStep(l.text) || startsLower(l.text) || !d.grammar.understands(last.text):
		return true
	}
	if !closed.MatchString(last.text) && !d.grammar.probablyStep(l.text) {
		d.fault(l.number, "this line may be the rest of the step above, or a remark", "Indent it to continue the step, or put a blank line before it.")
	}
	return false
}

var (
	sentence = regexp.MustCompile(`^\p{Lu}\S*(?:\s+\S+){2,}[.:!?]$`)
	closed   = regexp.MustCompile("(?:[.\"”`]|\\*\\*|\\s/\\S*)$")
	anyTag   = regexp.MustCompile(`</?\w+[^<>]*>`)
	htmlTag  = regexp.MustCompile(`^</?(?:details|summary|div|p|br|hr|table|tr|td|ol|ul|li)\b[^>]*>`)
)

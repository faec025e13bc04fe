package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// source is a step, or a run of prose, as it stands in its file.
type source struct {
	kind lineKind
	text string
	// lines are joined by one space each to make text.
	lines []line
	// attached is true when no blank line stands before it.
	attached bool
}

func (s *source) line() int { return s.lines[0].number }

const proseHint = `Number it if it is a step. If it is a remark, start it with "Note:".`

// remarksHeading is above text that tells of the tests and is not one.
var remarksHeading = regexp.MustCompile(`(?i)^(?:notes?|remarks|comments|about|description|summary|overview|introduction|purpose|goals?|context|scope|out of scope|assumptions|prerequisites|preconditions|requirements|environment|test data|references|links|see also|known (?:issues|problems|bugs)|open questions|to ?do|history|changelog|(?:table of )?contents):?$`)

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
	case labelOf(l.text).name != "" || note.MatchString(l.text) || expected.MatchString(l.text) || htmlTag.MatchString(l.text):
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
	htmlTag  = regexp.MustCompile(`^</?(?:details|summary|div|p|br|hr)\b[^>]*>`)
)

// sectionReader sorts a section's lines into steps, labels and remarks.
type sectionReader struct {
	*document
	section *section
	all     []*source
	// remarks is true where a list need not be one of steps.
	remarks, inCleanup, inExamples bool
	numbered, listed, bare         bool
}

// readSection fills in a section. An introduction is the text above other sections.
func (d *document) readSection(s *section, introduction bool) {
	d.takeRules(s)
	r := sectionReader{document: d, section: s, all: d.join(s.lines)}
	remarks := introduction || remarksHeading.MatchString(s.name)
	keyworded := false
	for _, item := range r.all {
		r.numbered = r.numbered || item.kind == numberedLine
		r.listed = r.listed || r.numbered || item.kind == bulletLine && labelOf(item.text).name == ""
		r.bare = r.bare || item.kind == proseLine && plainlyStep(item.text)
		keyworded = keyworded || gherkin.MatchString(item.text)
	}
	r.bare = r.bare && !r.listed && !keyworded && !remarks
	r.remarks = remarks
	for i := 0; i < len(r.all) && !d.faults.full(); i++ {
		switch item := r.all[i]; {
		case item.kind == headingLine:
			r.remarks = remarks || remarksHeading.MatchString(tidyName(item.text))
			r.readHeading(item)
		case item.kind == tableLine:
			r.readRow(item)
		case item.kind == quotedLine:
			r.readQuoted(item)
		case item.text == "" || note.MatchString(item.text) || r.readLabel(item):
		case item.kind == proseLine:
			r.readProse(i)
		default:
			i = r.readList(i) - 1
		}
	}
}

func (r *sectionReader) add(step *source) {
	r.inExamples = false
	if r.inCleanup {
		r.section.cleanup = append(r.section.cleanup, step)
	} else {
		r.section.steps = append(r.section.steps, step)
	}
}

func (r *sectionReader) begun() bool { return len(r.section.steps)+len(r.section.cleanup) > 0 }

func (r *sectionReader) readHeading(item *source) {
	name := headingLabel(tidyName(item.text)).name
	r.inCleanup, r.inExamples = name == "Cleanup", false
	if name == "Examples" {
		r.beginExamples(item)
	}
	if found := number.FindString(item.text); found != "" && plainlyStep(item.text[len(found):]) {
		r.fault(item.line(), "this heading looks like a step", "Write steps as a numbered list.")
	}
}

func (r *sectionReader) beginExamples(item *source) {
	if r.section.examplesLine > 0 {
		r.fault(item.line(), fmt.Sprintf("the scenario already has examples, on line %d", r.section.examplesLine), "Put all the rows in one table.")
	}
	r.inExamples, r.section.examplesLine = true, item.line()
}

var nothing = regexp.MustCompile(`(?i)^(?:(?:none|nothing|not needed|n/a)\b.*|[-–—])$`)

func (r *sectionReader) readLabel(item *source) bool {
	found := labelOf(item.text)
	if found.name == "" || item.kind == numberedLine && found.name != "Start from" && found.value != "" {
		return false
	}
	switch found.name {
	case "Cleanup", "Setup", "Steps":
		if nothing.MatchString(found.value) {
			break
		}
		wasInCleanup, begun := r.inCleanup, r.begun()
		r.inCleanup = found.name == "Cleanup"
		if r.inCleanup && found.value != "" || plainlyStep(found.value) || r.grammar.probablyStep(found.value) {
			l := item.lines[0]
			l.skip(len(l.text) - len(found.value))
			r.add(&source{kind: item.kind, text: l.text, lines: []line{l}})
			if !begun {
				r.inCleanup = wasInCleanup // the scenario's own steps are still to come
			}
		}
	case "Examples":
		if found.value == "" && !r.remarks {
			r.beginExamples(item)
		}
	case "Flow", "Feature", "Scenario":
	default:
		r.section.labels = append(r.section.labels, labelAt{found, item.line()})
	}
	return true
}

func (r *sectionReader) readRow(item *source) {
	switch {
	case r.inExamples:
		r.section.examples = append(r.section.examples, item.lines[0])
	case slices.ContainsFunc(cells(item.text), plainlyStep):
		r.fault(item.line(), "this row looks like a step, and steps are not read from tables", "Write steps as a numbered list.")
	}
}

func (r *sectionReader) readQuoted(item *source) {
	l := item.lines[0]
	if l.classify(); (l.kind == numberedLine || l.kind == bulletLine) && plainlyStep(l.text) {
		r.fault(item.line(), "this looks like a step, but it is inside a quotation", `Remove the ">", or put the line in <!-- and --> to leave it out.`)
	}
}

// readList reads the list that starts at an index, and returns the index after it.
// A list is remarks only where steps are not expected and none of it reads as one.
func (r *sectionReader) readList(from int) int {
	to := from + 1
	for to < len(r.all) && r.all[to].kind == r.all[from].kind && labelOf(r.all[to].text).name == "" {
		to++
	}
	list := r.all[from:to]
	optional := r.remarks || list[0].kind == bulletLine && r.numbered && !r.begun()
	if optional && !slices.ContainsFunc(list, func(item *source) bool {
		return plainlyStep(item.text) || command.MatchString(item.text) && r.grammar.understands(item.text) ||
			gherkin.MatchString(item.text) && r.grammar.understands(item.text)
	}) {
		return to
	}
	for _, item := range list {
		if item.text != "" && !note.MatchString(item.text) {
			r.add(item)
		}
	}
	return to
}

func (r *sectionReader) readProse(i int) {
	item := r.all[i]
	switch {
	case gherkin.MatchString(item.text) && r.keywordStep(i):
		r.add(item)
	case expected.MatchString(item.text):
		if r.begun() && (concrete.MatchString(item.text) || r.grammar.understands(item.text)) {
			r.add(item)
		}
	case r.bare && (plainlyStep(item.text) || r.begun() && (item.attached || r.grammar.understands(item.text)) || r.leadsToStep(i)):
		r.add(item)
	case r.remarks && !r.begun():
		if plainlyStep(item.text) && r.grammar.understands(item.text) {
			r.fault(item.line(), "this line looks like a step, but it is in no scenario's list", proseHint)
		}
	case plainlyStep(item.text) && (r.begun() || r.grammar.understands(item.text)),
		(r.begun() || !r.listed && r.section.role != titleRole && len(r.all) == 1) && r.grammar.probablyStep(item.text):
		r.fault(item.line(), "this line looks like a step, but it is not in the list", proseHint)
	}
}

// leadsToStep reports whether an unmarked line is an instruction in a run of them.
func (r *sectionReader) leadsToStep(i int) bool {
	return i+1 < len(r.all) && r.all[i+1].attached && r.grammar.probablyStep(r.all[i].text)
}

// keywordStep tells a Given, When or Then step from a sentence that starts alike.
func (r *sectionReader) keywordStep(i int) bool {
	item := r.all[i]
	keyworded := func(j int) bool {
		return j >= 0 && j < len(r.all) && r.all[j].kind == proseLine && gherkin.MatchString(r.all[j].text)
	}
	specific := concrete.MatchString(item.text)
	switch {
	case r.begun():
		return !r.listed || specific || item.attached || r.grammar.understands(item.text)
	case r.remarks || r.listed:
		return specific && r.grammar.understands(item.text)
	}
	// A description ends in a full stop and stands apart.
	apart := i+1 < len(r.all) && !r.all[i+1].attached && strings.HasSuffix(item.text, ".")
	return !apart || specific || keyworded(i+1) && r.grammar.understands(item.text)
}

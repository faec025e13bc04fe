package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const proseHint = `Number it if it is a step. If it is a remark, start it with "Note:".`

// remarksHeading matches headings such as "Notes", whose text describes the tests and holds no steps.
var remarksHeading = regexp.MustCompile(`(?i)^(?:notes?|remarks|comments|about|description|summary|overview|introduction|purpose|goals?|context|scope|out of scope|assumptions|prerequisites|preconditions|requirements|environment|test data|references|links|see also|known (?:issues|problems|bugs)|open questions|to ?do|history|changelog|(?:table of )?contents):?$`)

// sectionReader sorts a section's lines into steps, labels and remarks.
type sectionReader struct {
	*document
	section *section
	all     []*source
	// remarks is true where a list may be commentary.
	remarks, inCleanup, inExamples bool
	// These describe the whole section: whether it has numbered items, any list, or Gherkin keywords. bare is true if
	// its steps are plain lines with none of those.
	numbered, listed, keyworded, bare bool
	// underRemarks is true below a sub-heading such as "Notes".
	underRemarks bool
	// last is the latest step.
	last *source
	// expecting is set under "Expected result". expectedRead is true once one such result has been read.
	expecting    resultsExtent
	expectedRead bool
}

// resultsExtent says where the expected results that follow "Expected result" end.
type resultsExtent int

const (
	nowhere resultsExtent = iota
	toBlankLine
	toHeading
)

// readSection reads a section's lines into its steps, labels and examples. introduction is true for the text under
// the title of a file that has other sections.
func (d *document) readSection(s *section, introduction bool) {
	d.takeRules(s)
	r := sectionReader{document: d, section: s, all: d.join(s.lines)}
	remarks := introduction || remarksHeading.MatchString(s.name)
	for _, item := range r.all {
		r.numbered = r.numbered || item.kind == numberedLine
		r.listed = r.listed || r.numbered || item.kind == bulletLine && labelOf(item.text).name == ""
		r.bare = r.bare || item.kind == proseLine && plainlyStep(item.text)
		r.keyworded = r.keyworded || gherkin.MatchString(item.text)
	}
	r.bare = r.bare && !r.listed && !r.keyworded && !remarks
	r.remarks = remarks
	for i := 0; i < len(r.all) && !d.faults.full(); i++ {
		i = r.readItem(i, remarks)
	}
}

// readItem reads what starts at an index, and returns the index of its last part.
func (r *sectionReader) readItem(i int, remarks bool) int {
	item := r.all[i]
	if r.expecting == toBlankLine && r.expectedRead && (!item.attached || item.kind != r.last.kind) {
		r.expecting = nowhere
	}
	switch {
	case item.kind == headingLine:
		r.underRemarks = remarksHeading.MatchString(tidyName(item.text))
		r.remarks = remarks || r.underRemarks
		r.readHeading(item)
	case item.kind == tableLine:
		return r.readTable(i) - 1
	case item.kind == blockLine:
		r.readBlock(i)
	case item.kind == quotedLine:
		r.readQuoted(item)
	case item.text == "" || note.MatchString(item.text) || r.readLabel(i):
	case expectedHeading.MatchString(item.text):
		r.expect(item, toBlankLine)
	case item.kind == proseLine:
		r.readProse(i)
	default:
		return r.readList(i) - 1
	}
	return i
}

// expect begins the expected results, which are checks of the steps above them.
func (r *sectionReader) expect(item *source, until resultsExtent) {
	switch {
	case r.begun():
		r.expecting, r.expectedRead = until, false
	case len(r.section.children) > 0:
		r.fault(item.line(), "it is not clear which of the scenarios above this expected result belongs to", "Move it into one of them.")
	case !r.remarks && (r.listed || r.keyworded) && !expectedHeading.MatchString(item.text):
		r.fault(item.line(), "this expected result stands above the steps, so nothing would check it", `Move it below them. If it is a remark, start it with "Note:".`)
	}
}

func (r *sectionReader) add(step *source) {
	r.inExamples, r.last = false, step
	if step.check = step.check || expected.MatchString(step.text); r.expecting != nowhere {
		// A list of results may go on with things to do.
		action := command.MatchString(undecorated(step.text)) || step.kind == numberedLine && r.grammar.understands(step.text)
		step.check, r.expectedRead = step.check || step.kind == proseLine && !gherkin.MatchString(step.text) || !action, true
	}
	if r.inCleanup {
		r.section.cleanup = append(r.section.cleanup, step)
	} else {
		r.section.steps = append(r.section.steps, step)
	}
}

func (r *sectionReader) begun() bool { return len(r.section.steps)+len(r.section.cleanup) > 0 }

func (r *sectionReader) readHeading(item *source) {
	found := headingLabel(tidyName(item.text))
	r.inCleanup, r.inExamples, r.expecting = found.name == "Cleanup", false, nowhere
	switch {
	case found.name == "Examples":
		r.beginExamples(item, found.value)
	case expectedHeading.MatchString(item.text):
		r.expect(item, toHeading)
	}
	if found := number.FindString(item.text); found != "" && plainlyStep(item.text[len(found):]) {
		r.fault(item.line(), "this heading looks like a step", "Write steps as a numbered list.")
	}
}

func (r *sectionReader) beginExamples(item *source, name string) {
	table := &exampleTable{name: tidyName(name), line: item.line()}
	if last := len(r.section.labels) - 1; last >= 0 && r.section.labels[last].name == "Tags" && r.section.labels[last].line == item.line()-1 && r.begun() {
		table.tags, r.section.labels = []labelAt{r.section.labels[last]}, r.section.labels[:last]
	}
	r.inExamples, r.section.examples = true, append(r.section.examples, table)
}

// addExamples takes rows for the last "Examples:". Those with a header of their own are another table.
func (r *sectionReader) addExamples(rows []row, headed bool) {
	table := r.section.examples[len(r.section.examples)-1]
	if headed && len(table.rows) > 0 {
		table = &exampleTable{name: table.name, line: rows[0].line, tags: table.tags}
		r.section.examples = append(r.section.examples, table)
	}
	table.rows = append(table.rows, rows...)
}

var nothing = regexp.MustCompile(`(?i)^(?:(?:none|nothing|not needed|n/a)\b.*|[-–—])$`)

func (r *sectionReader) readLabel(i int) bool {
	item := r.all[i]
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
		if r.expecting = nowhere; begun && strings.HasPrefix(item.text, "Background:") {
			r.fault(item.line(), "a background cannot follow a scenario in Markdown", "Move it above the scenarios, or write a .feature file, where each Rule may have one.")
		}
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
		if (found.value == "" || i+1 < len(r.all) && r.all[i+1].kind == tableLine) && !r.remarks {
			r.beginExamples(item, found.value)
		}
	case "Flow", "Feature", "Scenario":
	default:
		r.section.labels = append(r.section.labels, labelAt{found, item.line()})
	}
	return true
}

func (r *sectionReader) readQuoted(item *source) {
	l := item.lines[0]
	l.classify()
	if l.marked() && (plainlyStep(l.text) || plainlyStep(undecorated(l.text))) || r.begun() && expected.MatchString(l.text) || r.expecting != nowhere && !r.expectedRead {
		r.fault(item.line(), "this looks like a step, but it is inside a quotation", `Remove the ">", or put the line in <!-- and --> to leave it out.`)
	}
}

// readList reads the list that starts at an index, and returns the index after it. The items are steps, unless the
// list stands where commentary is allowed and none of them reads as a step.
func (r *sectionReader) readList(from int) int {
	to := from + 1
	for to < len(r.all) && r.all[to].kind == r.all[from].kind && labelOf(r.all[to].text).name == "" && !expectedHeading.MatchString(r.all[to].text) {
		to++
	}
	list := r.all[from:to]
	optional := r.remarks || list[0].kind == bulletLine && r.numbered && !r.begun()
	if optional && !slices.ContainsFunc(list, func(item *source) bool {
		return plainlyStep(item.text) || command.MatchString(item.text) && r.grammar.understands(item.text) ||
			gherkin.MatchString(item.text) && r.grammar.understands(item.text)
	}) {
		r.section.commentary = append(r.section.commentary, list...)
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
		if r.expect(item, max(r.expecting, toBlankLine)); r.begun() && !noResult.MatchString(withoutExpected(item.text)) {
			r.add(item)
		}
	case r.expecting != nowhere && !htmlTag.MatchString(item.text) && (!r.expectedRead || r.last.kind == proseLine || should.MatchString(item.text)):
		r.add(item)
	case r.misplaced(i):
	case r.bare && (plainlyStep(item.text) || r.begun() && (item.attached || r.grammar.understands(item.text)) || r.leadsToStep(i)):
		r.add(item)
	case r.remarks && !r.begun():
		if plainlyStep(item.text) && r.grammar.understands(item.text) {
			r.fault(item.line(), "this line looks like a step, but it is in no scenario's list", proseHint)
		}
	case plainlyStep(item.text) && (r.begun() || r.grammar.understands(item.text)),
		(r.begun() || !r.listed && r.section.role != titleRole && len(r.all) == 1) && r.grammar.probablyStep(item.text):
		r.fault(item.line(), "this line looks like a step, but it is not in the list", proseHint)
	default:
		r.section.commentary = append(r.section.commentary, item)
	}
}

// misplaced refuses a step whose keyword or marker is not one that darn knows.
func (r *sectionReader) misplaced(i int) bool {
	item := r.all[i]
	keyworded := func(j int) bool { return j >= 0 && j < len(r.all) && gherkin.MatchString(r.all[j].text) }
	amongKeywords := keyworded(i-1) && item.attached || keyworded(i+1) && r.all[i+1].attached
	rest := trim(item.text[len(firstWord(item.text)):])
	switch keyword := misspeltKeyword(item.text); {
	case r.remarks && !r.begun():
		return false
	case keyword != "" && !gherkin.MatchString(item.text) && (amongKeywords || keyworded(i-1) || plainlyStep(rest)):
		r.fault(item.line(), "this line looks like a step with a misspelt keyword", fmt.Sprintf(`Did you mean %q? If it is a remark, start it with "Note:".`, keyword))
	case htmlTag.MatchString(item.text) && slices.ContainsFunc(anyTag.Split(item.text, -1), func(text string) bool { return plainlyStep(trim(text)) }):
		r.fault(item.line(), "this line looks like a step, and steps are not read from HTML", "Write steps as a numbered list or a Markdown table.")
	case r.begun() && amongKeywords && !r.listed && (concrete.MatchString(item.text) || should.MatchString(item.text)),
		plainlyStep(rest) && !plainlyStep(item.text) && unknownMarker.MatchString(item.text):
		r.fault(item.line(), "this line looks like a step, but it is not in the list", proseHint)
	default:
		return false
	}
	return true
}

var noResult = regexp.MustCompile(`(?i)^(?:none|n/a|[-–—])\.?$`)

var unknownMarker = regexp.MustCompile(`^(?:[^\pL\s]+|\S{1,4}[.):]|\pL)` + space)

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
		return !r.listed || specific || item.attached || should.MatchString(item.text) && strings.HasPrefix(item.text, "Then") || r.grammar.understands(item.text)
	case r.remarks || r.listed:
		return specific && r.grammar.understands(item.text)
	}
	// A description ends in a full stop and stands apart.
	apart := i+1 < len(r.all) && !r.all[i+1].attached && strings.HasSuffix(item.text, ".")
	return !apart || specific || keyworded(i+1) && r.grammar.understands(item.text)
}

package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

type lineKind int

const (
	blankLine lineKind = iota // and comments and rules
	proseLine
	numberedLine
	bulletLine
	headingLine
	tableLine
	quotedLine
	blockLine // opens a code fence or doc string
)

// line is a line of the source without its marker. Its text is never read as
// inline Markdown, which would eat the *, _, < and \ of values.
type line struct {
	kind     lineKind
	number   int
	text     string
	offset   int // of text in the source
	indented bool
	level    int // of a heading
	block    *block
	// whole is the text with its marker.
	whole string
}

const space = `[\s\p{Zs}\x{200B}\x{FEFF}]`

var (
	conflictMarker = regexp.MustCompile(`^(?:<{7}|>{7}|\|{7})(?: |$)`)
	// deepNesting would take the Markdown parser quadratic time.
	deepNesting    = regexp.MustCompile(`^(?:\s*(?:>|[-*+]\s|\d+[.)]\s)){100}`)
	fence          = regexp.MustCompile("^(?:```+[^`]*|~~~.*)$")
	horizontalRule = regexp.MustCompile(`^(?:[-*_=]` + space + `*){3,}$`)
	hashes         = regexp.MustCompile(`^(#{1,6})(?:` + space + `+|$)|^(#{2,6})`)
	closingHash    = regexp.MustCompile(space + `+#+$`)
	number         = regexp.MustCompile(`^(?:\*\*)?(?:(?i:step)` + space + `*\d+[.):]?(?:` + space + `+[-–—])?|\(\d+\)|\d+(?:\.\d+)*[a-z]?\\?[.)]|\d+\.\d+|\d+:|\d+` + space + `[-–—]|[a-z][.)]|[ivx]{2,4}[.)])(?:\*\*)?(?:` + space + `+|$)|^\d+[、．）]` + space + `*`)
	tightNumber    = regexp.MustCompile(`^(\d+[.)])[\pL*]`)
	// Word's bullets are letters in a symbol font, and come out as o, §, Ø and ü.
	bullet       = regexp.MustCompile(`^(?:[-*+–—](?:` + space + `+|$)|[•◦▪▫‣⁃●○■□·☐☑✓✔➢➤►▶❖◆\x{F000}-\x{F0FF}]` + space + `*|[o§Øü](?:\t|` + space + `{2})` + space + `*)`)
	letterBullet = regexp.MustCompile(`^([o§Øü])` + space + `\p{Lu}`)
	taskBox      = regexp.MustCompile(`^\[(?:` + space + `|[xX])?\]` + space + `+`)
	tableRule    = regexp.MustCompile(`^\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?$`)
)

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

func trim(s string) string { return strings.TrimFunc(s, isSpace) }

// rawLines numbers the lines of a source, or returns nil if it cannot be read at all.
func (d *document) rawLines(source string) (lines []line) {
	if strings.Count(source, "\n") > MaxLines {
		d.fault(0, fmt.Sprintf("the file has more lines than the limit of %d", MaxLines), "Split it.")
		return nil
	}
	offset := 0
	for i, content := range strings.Split(source, "\n") {
		switch {
		case len(content) > MaxLineBytes:
			d.fault(i+1, fmt.Sprintf("the line is longer than the limit of %d KB", MaxLineBytes>>10), "")
			return nil
		case strings.Contains(content, "\x1b["):
			d.fault(i+1, "the line holds a terminal's colour codes", "Save the text without them.")
			return nil
		case len(content) >= 100 && !horizontalRule.MatchString(content) && deepNesting.MatchString(content):
			d.fault(i+1, "lists and quotations are nested 100 deep, which is past the limit", "")
			return nil
		}
		lines = append(lines, line{number: i + 1, text: content, offset: offset})
		offset += len(content) + 1
	}
	return lines
}

// conflicted refuses a line that marks a merge conflict.
func (d *document) conflicted(l line) bool {
	found := conflictMarker.MatchString(l.text)
	if found {
		d.fault(l.number, "the file holds merge-conflict markers", "Resolve the conflict first.")
	}
	return found
}

// readLines classifies the lines of Markdown, or returns nil if it cannot be read at all.
func (d *document) readLines(source string) []line {
	raw := d.rawLines(source)
	blocks, underlined := d.readBlocks(raw)
	lines := make([]line, len(raw))
	commentFrom, blockEnd := 0, -1
	for i, l := range raw {
		if lines[i].number = l.number; i <= blockEnd {
			continue
		}
		if commentFrom == 0 {
			l.block = cmp.Or(blocks[i], d.docStringAt(raw, i))
		}
		if l.block != nil {
			lines[i].kind, lines[i].block, blockEnd = blockLine, l.block, i+len(l.block.lines)+1
			continue
		}
		if d.conflicted(l) {
			return nil
		}
		l.indented = strings.TrimLeftFunc(l.text, isSpace) != l.text
		commentFrom = l.dropComments(commentFrom)
		l.whole = l.text
		l.classify()
		// A "---" directly under a step would make it a heading in Markdown. Keep it a step.
		if level := underlined[i]; level > 0 && l.kind == proseLine && !plainlyStep(l.text) && !gherkin.MatchString(l.text) && labelOf(l.text).name == "" {
			l.kind, l.level = headingLine, level
		}
		lines[i] = l
	}
	if commentFrom > 0 {
		d.fault(commentFrom, "this comment is never closed, so it hides the rest of the file", "End it with -->.")
	}
	markTables(lines)
	return lines
}

func (l *line) skip(n int) {
	rest := strings.TrimLeftFunc(l.text[n:], isSpace)
	l.offset += len(l.text) - len(rest)
	l.text = strings.TrimRightFunc(rest, isSpace)
}

// emptyComment is appended to a line whose own text ends like an HTML comment. Only the last comment on a line is
// dropped, so the text is kept.
const emptyComment = " <!-- -->"

// dropComments removes comments from the start and the end of a line. It takes
// and returns the number of the line on which an open comment began, or 0.
func (l *line) dropComments(openFrom int) int {
	for l.skip(0); openFrom > 0 || strings.HasPrefix(l.text, "<!--"); openFrom = 0 {
		if openFrom == 0 {
			openFrom = l.number
		}
		end := strings.Index(l.text, "-->")
		if end < 0 {
			l.text = ""
			return openFrom
		}
		l.skip(end + len("-->"))
	}
	start := strings.LastIndex(l.text, "<!--")
	if start < 0 || inQuotes(l.text[:start]) && !strings.HasSuffix(l.text, emptyComment) {
		return 0
	}
	switch end := strings.Index(l.text[start:], "-->"); {
	case end < 0 && !strings.ContainsAny(l.text[start:], "\"”'’`"):
		openFrom = l.number
	case start+end+len("-->") != len(l.text):
		return 0
	}
	l.text = trim(l.text[:start])
	return openFrom
}

// inQuotes reports whether text ends inside double quotes or backticks.
func inQuotes(text string) bool {
	var closers string
	escaped := false
	for _, r := range text {
		switch {
		case escaped:
		case closers != "":
			if strings.ContainsRune(closers, r) {
				closers = ""
			}
		case r == '`':
			closers = "`"
		case strings.ContainsRune(`"“„`, r):
			closers = `"”“`
		}
		escaped = r == '\\' && !escaped
	}
	return closers != ""
}

// classify sets the line's kind, and removes its marker, such as "##", "1." or "-".
func (l *line) classify() {
	marker := func(pattern *regexp.Regexp) bool {
		found := pattern.FindString(l.text)
		l.skip(len(found))
		return found != ""
	}
	switch m := hashes.FindStringSubmatch(l.text); {
	case l.text == "" || fence.MatchString(l.text) || horizontalRule.MatchString(l.text):
		l.text = ""
	case m != nil:
		l.skip(len(m[0]))
		l.kind, l.level, l.text = headingLine, len(m[1]+m[2]), closingHash.ReplaceAllString(l.text, "")
	case l.text[0] == '>':
		l.skip(len(l.text) - len(strings.TrimLeft(l.text, "> ")))
		l.kind = quotedLine
	case l.text[0] == '|':
		l.kind = tableLine
	case marker(number):
		l.kind = numberedLine
		marker(taskBox)
	case tightNumber.MatchString(l.text):
		l.skip(len(tightNumber.FindStringSubmatch(l.text)[1]))
		l.kind = numberedLine
	case marker(bullet):
		l.kind = bulletLine
		if marker(taskBox); marker(number) {
			l.kind = numberedLine
		}
	case letterBullet.MatchString(l.text):
		l.skip(len(letterBullet.FindStringSubmatch(l.text)[1]))
		l.kind = bulletLine
	case marker(taskBox):
		l.kind = bulletLine
	default:
		l.kind = proseLine
	}
}

// markTables finds the rows that do not start with a bar: those beside a table's
// rule or another row, and the one after "Examples:".
func markTables(lines []line) {
	mark := func(i int) bool {
		if i < 0 || i >= len(lines) || !lines[i].hasBar() {
			return false
		}
		lines[i].kind, lines[i].text = tableLine, lines[i].whole
		return true
	}
	inTable := false
	for i, l := range lines {
		if l.kind == tableLine || l.hasBar() && tableRule.MatchString(l.whole) {
			mark(i - 1)
			inTable = mark(i) || l.kind == tableLine
		}
		if l.kind != blankLine {
			// After a blank line, a row continues the table only if it is prose that ends with a bar.
			apart := i > 0 && lines[i-1].kind == blankLine && (l.kind != proseLine || !strings.HasSuffix(l.text, "|"))
			inTable = l.kind == tableLine || inTable && !apart && mark(i) || l.opensExamples() || inTable && l.kind == headingLine && l.level == 1
		}
	}
}

// hasBar reports whether a line could be a table's row, and not a step that quotes a bar.
func (l line) hasBar() bool {
	before, _, found := strings.Cut(strings.ReplaceAll(l.whole, `\|`, ""), "|")
	return found && l.kind != headingLine && l.kind != quotedLine && (!inQuotes(before) && !strings.Contains(before, "xpath=") || l.kind == tableLine)
}

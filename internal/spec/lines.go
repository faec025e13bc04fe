package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

type lineKind int

const (
	blankLine lineKind = iota // and code, comments and rules
	proseLine
	numberedLine
	bulletLine
	headingLine
	tableLine
	quotedLine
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
}

const space = `[\s\p{Zs}\x{200B}\x{FEFF}]`

var (
	conflictMarker = regexp.MustCompile(`^(?:<{7}|>{7}|\|{7})(?: |$)`)
	// deepNesting would take the Markdown parser quadratic time.
	deepNesting = regexp.MustCompile(`^(?:\s*(?:>|[-*+]\s|\d+[.)]\s)){100}`)
	fence       = regexp.MustCompile("^(?:```+[^`]*|~~~.*)$")
	rule        = regexp.MustCompile(`^(?:[-*_=]` + space + `*){3,}$`)
	hashes      = regexp.MustCompile(`^(#{1,6})(?:` + space + `+|$)|^(#{2,6})`)
	closingHash = regexp.MustCompile(space + `+#+$`)
	number      = regexp.MustCompile(`^(?:\*\*)?(?:(?i:step)` + space + `*\d+[.):]?(?:` + space + `+[-–—])?|\(\d+\)|\d+(?:\.\d+)*[a-z]?\\?[.)]|\d+\.\d+|\d+:|\d+` + space + `[-–—]|[a-z][.)])(?:\*\*)?(?:` + space + `+|$)|^\d+[、．）]` + space + `*`)
	tightNumber = regexp.MustCompile(`^(\d+[.)])[\pL*]`)
	bullet      = regexp.MustCompile(`^(?:[-*+–—](?:` + space + `+|$)|[•◦▪▫‣⁃●○■·☐☑✓\x{F0B7}]` + space + `*)`)
	taskBox     = regexp.MustCompile(`^\[(?:` + space + `|[xX])?\]` + space + `+`)
	tableRule   = regexp.MustCompile(`^\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?$`)
)

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

func trim(s string) string { return strings.TrimFunc(s, isSpace) }

// readLines classifies the lines of a source, or returns nil if it cannot be read at all.
func (d *document) readLines(source string) []line {
	if strings.Count(source, "\n") > MaxLines {
		d.fault(0, fmt.Sprintf("the file has more lines than the limit of %d", MaxLines), "Split it.")
		return nil
	}
	raw := strings.Split(source, "\n")
	for i, content := range raw {
		switch {
		case len(content) > MaxLineBytes:
			d.fault(i+1, fmt.Sprintf("the line is longer than the limit of %d KB", MaxLineBytes>>10), "")
			return nil
		case strings.Contains(content, "\x1b["):
			d.fault(i+1, "the line holds a terminal's colour codes", "Save the text without them.")
			return nil
		case len(content) >= 100 && !rule.MatchString(content) && deepNesting.MatchString(content):
			d.fault(i+1, "lists and quotations are nested 100 deep, which is past the limit", "")
			return nil
		}
	}
	code, underlined := d.readBlocks(raw)
	lines := make([]line, len(raw))
	offset, commentFrom := 0, 0
	for i, content := range raw {
		l := line{number: i + 1, offset: offset}
		offset += len(content) + 1
		if !code[i] {
			if conflictMarker.MatchString(content) {
				d.fault(i+1, "the file holds merge-conflict markers", "Resolve the conflict first.")
				return nil
			}
			l.text, l.indented = content, strings.TrimLeftFunc(content, isSpace) != content
			commentFrom = l.dropComments(commentFrom)
			l.classify()
		}
		// A rule straight under steps would make a heading of them.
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

// readBlocks asks goldmark which lines are fenced code, and which are headings
// by an underline. Both depend on the blocks around them.
func (d *document) readBlocks(raw []string) (code map[int]bool, underlined map[int]int) {
	var source []byte
	starts := make([]int, len(raw))
	for i, content := range raw {
		starts[i] = len(source)
		source = append(append(source, strings.ReplaceAll(content, "\u00a0", " ")...), '\n')
	}
	index := func(segment text.Segment) int {
		i, _ := slices.BinarySearch(starts, segment.Start+1)
		return i - 1
	}
	code, underlined = map[int]bool{}, map[int]int{}
	root := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker returns no error
		if !entering || node.Type() != ast.TypeBlock || node.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		first, last := index(node.Lines().At(0)), index(node.Lines().At(node.Lines().Len()-1))
		switch node := node.(type) {
		case *ast.Heading:
			if first == last {
				underlined[first] = node.Level
			}
		case *ast.FencedCodeBlock:
			for i := first; i <= last; i++ {
				code[i] = true
			}
			if last+1 == len(raw) || !fence.MatchString(trim(strings.TrimLeft(raw[last+1], "> "))) {
				d.fault(first, "this code fence is never closed, so it hides what follows", "")
			}
		}
		return ast.WalkContinue, nil
	})
	return code, underlined
}

func (l *line) skip(n int) {
	rest := strings.TrimLeftFunc(l.text[n:], isSpace)
	l.offset += len(l.text) - len(rest)
	l.text = strings.TrimRightFunc(rest, isSpace)
}

// emptyComment ends a line whose own text would otherwise be taken for a comment.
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

func (l *line) classify() {
	marker := func(pattern *regexp.Regexp) bool {
		found := pattern.FindString(l.text)
		l.skip(len(found))
		return found != ""
	}
	switch m := hashes.FindStringSubmatch(l.text); {
	case l.text == "" || fence.MatchString(l.text) || rule.MatchString(l.text):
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
	case marker(taskBox):
		l.kind = bulletLine
	default:
		l.kind = proseLine
	}
}

// markTables finds the tables whose rows do not start with a bar.
func markTables(lines []line) {
	for i := 1; i < len(lines); i++ {
		if !strings.Contains(lines[i].text, "|") || lines[i].kind != proseLine || !tableRule.MatchString(lines[i].text) {
			continue
		}
		for j := i - 1; j < len(lines) && lines[j].kind == proseLine && strings.Contains(lines[j].text, "|"); j++ {
			lines[j].kind = tableLine
		}
	}
}

package spec

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// block is what stands inside a code fence or between triple quotes.
type block struct {
	// info is the language or media type after the opening mark.
	info   string
	quoted bool
	indent int
	lines  []line
}

// text is the content without the indentation of the opening mark.
func (b *block) text() string {
	var all []string
	for _, l := range b.lines {
		all = append(all, l.text[min(b.indent, indentOf(l.text)):])
	}
	return strings.Join(all, "\n")
}

func indentOf(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }

var opensBlock = regexp.MustCompile("^(```+|~~~+|\"\"\")\\s*([\\w/+.-]*)")

// newBlock takes the lines between two indexes, which are those of its marks.
func newBlock(raw []line, open, end int) *block {
	b := &block{indent: indentOf(raw[open].text), lines: slices.Clone(raw[open+1 : end])}
	if m := opensBlock.FindStringSubmatch(trim(raw[open].text)); m != nil {
		b.info, b.quoted = strings.ToLower(m[2]), m[1] == `"""`
	}
	return b
}

// readBlocks uses goldmark to find code fences and underlined headings, which cannot be recognised from one line
// alone. Both results are keyed by the index of the first line. underlined gives the heading's level.
func (d *document) readBlocks(raw []line) (blocks map[int]*block, underlined map[int]int) {
	var source []byte
	starts := make([]int, len(raw))
	for i, l := range raw {
		starts[i] = len(source)
		source = append(append(source, strings.ReplaceAll(l.text, "\u00a0", " ")...), '\n')
	}
	index := func(segment text.Segment) int {
		i, _ := slices.BinarySearch(starts, segment.Start+1)
		return i - 1
	}
	blocks, underlined = map[int]*block{}, map[int]int{}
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
			blocks[first-1] = newBlock(raw, first-1, last+1)
			if last+1 == len(raw) || !fence.MatchString(trim(strings.TrimLeft(raw[last+1].text, "> "))) {
				d.fault(first, "this code fence is never closed, so it hides what follows", "")
			}
		}
		return ast.WalkContinue, nil
	})
	return blocks, underlined
}

// docStringAt returns the doc string that opens at an index, if one does. Under a Gherkin
// step a fence is one too, though it is indented further than Markdown allows.
func (d *document) docStringAt(raw []line, i int) *block {
	m := opensBlock.FindStringSubmatch(trim(raw[i].text))
	if m == nil || m[0] != trim(raw[i].text) || m[1] != `"""` && (i == 0 || indentOf(raw[i].text) < 4 || !gherkin.MatchString(trim(raw[i-1].text))) {
		return nil
	}
	length := slices.IndexFunc(raw[i+1:], func(l line) bool { return trim(l.text) == m[1] })
	if length < 0 {
		d.fault(i+1, "this doc string is never closed", "End it with "+m[1]+".")
		return newBlock(raw, i, len(raw))
	}
	return newBlock(raw, i, i+1+length)
}

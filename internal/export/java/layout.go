package java

import (
	"strings"
	"unicode/utf16"
)

// lineWidth is where google-java-format wraps, and continuation is how far it moves the rest of a statement in.
const (
	lineWidth    = 100
	continuation = 4
)

// A part of a layout is some text, a place where a line may break, a group of parts, or the block of a lambda.
type part struct {
	text string
	// A break is written as its text unless the line is broken there. A group breaks at all its breaks or at none, except
	// that one that fills is used only when the line is full.
	isBreak, fills bool
	taken          *bool
	// A group that does not fit indents its lines by indent. If after points to the taken flag of an earlier break, and
	// that was taken, they are indented further.
	parts   []*part
	isGroup bool
	indent  int
	after   *bool
	block   []string
}

// width counts UTF-16 units, as google-java-format does.
func width(text string) int { return len(utf16.Encode([]rune(text))) }

func widthOf(parts ...*part) (n int) {
	for _, p := range parts {
		if n += width(p.text) + widthOf(p.parts...); p.block != nil {
			n += lineWidth
		}
	}
	return n
}

// layout builds the groups of a statement. Text is added to the group of the last break, so that a closing bracket
// counts towards that group's width.
type layout struct {
	open []*part
	last *part
}

func newLayout() *layout {
	root := &part{isGroup: true}
	return &layout{open: []*part{root}, last: root}
}

func (l *layout) text(text string) { l.last.parts = append(l.last.parts, &part{text: text}) }

func (l *layout) gap(flat string, fills bool) *part {
	gap := &part{text: flat, isBreak: true, fills: fills, taken: new(bool)}
	l.add(gap)
	return gap
}

// add puts a break or a block in the group that is open.
func (l *layout) add(one *part) {
	l.last = l.open[len(l.open)-1]
	l.last.parts = append(l.last.parts, one)
}

func (l *layout) begin(indent int, after *bool) {
	l.open = append(l.open, &part{isGroup: true, indent: indent, after: after})
}

func (l *layout) end() {
	n := len(l.open) - 1
	l.open[n-1].parts = append(l.open[n-1].parts, l.open[n])
	l.open = l.open[:n]
}

type printer struct {
	strings.Builder
	column int
}

func (p *printer) write(text string) {
	p.WriteString(text)
	p.column += width(text)
}

func (p *printer) line(indent int) {
	p.WriteString("\n" + strings.Repeat(" ", indent))
	p.column = indent
}

func (p *printer) flat(one *part) {
	p.write(one.text)
	for _, inner := range one.parts {
		p.flat(inner)
	}
}

func (p *printer) print(one *part, indent int) {
	switch {
	case one.block != nil:
		p.WriteString("{\n" + Format(strings.Join(moved(one.block, indent), "\n")))
		p.line(indent)
		p.write("}")
	case !one.isGroup || p.column+widthOf(one) <= lineWidth:
		p.flat(one)
	case one.after != nil && *one.after:
		p.broken(one.parts, indent+one.indent+continuation)
	default:
		p.broken(one.parts, indent+one.indent)
	}
}

func (p *printer) broken(parts []*part, indent int) {
	overflowed := false
	for len(parts) > 0 {
		n := 1
		for n < len(parts) && !parts[n].isBreak {
			n++
		}
		run := parts[:n]
		if gap := run[0]; gap.isBreak {
			if !gap.fills || overflowed || p.column+widthOf(run...) > lineWidth {
				*gap.taken = true
				p.line(indent)
			} else {
				p.write(gap.text)
			}
			run = run[1:]
		}
		overflowed = p.column+widthOf(run...) > lineWidth
		for _, one := range run {
			p.print(one, indent)
		}
		parts = parts[n:]
	}
}

func moved(lines []string, indent int) (out []string) {
	for _, line := range lines {
		if line != "" {
			line = strings.Repeat(" ", indent) + line
		}
		out = append(out, line)
	}
	return out
}

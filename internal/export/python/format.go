package python

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// lineWidth is where Ruff and Black wrap.
const lineWidth = 88

// Format lays out each long line as `ruff format` does. A line holds one statement or, inside
// brackets that span lines, one item with its comma. It knows the forms that darn writes.
func Format(source string) string {
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		code := strings.TrimLeft(line, " ")
		if columns(line) > lineWidth && !unbreakable.MatchString(code) {
			lines[i] = layOut(code, len(line)-len(code))
		}
	}
	return strings.Join(lines, "\n")
}

var (
	unbreakable = regexp.MustCompile(`^(r?"""|#|from |import )`)
	// opening is the start of a statement whose expression may be put in parentheses.
	opening = regexp.MustCompile(`^(?:assert |return |if |for \S+ in |[^\s"'(]+(?:: [^="']+)? = )`)
	lexeme  = regexp.MustCompile(`^(?s:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|, |  #.*|.[^"'()\[\]{}, .]*)`)
)

// piece is some text or, if it has a closer, brackets that hold items.
type piece struct {
	text   string
	items  []expression
	closer string
	// applies is true for the brackets of a call or a subscript, and false for those of a collection.
	applies bool
}

type expression []piece

// parse reads the items up to a closing bracket, and returns what follows that.
func parse(code string) (items []expression, rest string) {
	var item expression
	for code != "" && !strings.ContainsAny(code[:1], ")]}") {
		switch at := strings.Index("([{", code[:1]); {
		case at >= 0:
			brackets := piece{text: code[:1], closer: ")]}"[at : at+1]}
			if n := len(item); n > 0 {
				brackets.applies = !strings.ContainsAny(item[n-1].text[len(item[n-1].text)-1:], " =") || item[n-1].closer != ""
			}
			brackets.items, code = parse(code[1:])
			item = append(item, brackets)
		case strings.HasPrefix(code, ", "):
			items, item, code = append(items, item), nil, code[2:]
		default:
			text := lexeme.FindString(code)
			item, code = append(item, piece{text: text}), code[len(text):]
		}
	}
	if item != nil {
		items = append(items, item)
	}
	return items, code[min(len(code), 1):]
}

func joined(items []expression) string {
	var all []string
	for _, item := range items {
		all = append(all, item.String())
	}
	return strings.Join(all, ", ")
}

// String returns the expression on one line.
func (e expression) String() string {
	var out strings.Builder
	for _, p := range e {
		out.WriteString(p.text + joined(p.items) + p.closer)
	}
	return out.String()
}

// head returns the text up to the first place where the expression can break, or else all of it with the tail.
func (e expression) head(tail string) string {
	if at := slices.IndexFunc(e, func(p piece) bool { return p.items != nil }); at >= 0 {
		return e[:at].String() + e[at].text
	}
	return e.String() + tail
}

// links splits a chain of calls after each call that a member follows.
func (e expression) links() (links []expression) {
	start := 0
	for i := 1; i < len(e); i++ {
		if e[i-1].applies && strings.HasPrefix(e[i].text, ".") {
			links, start = append(links, e[start:i]), i
		}
	}
	return append(links, e[start:])
}

// fluent is the number of links at which a chain of calls is broken into one link a line.
const fluent = 3

type printer struct {
	strings.Builder
	column int
}

func (p *printer) write(text string) {
	p.WriteString(text)
	p.column += columns(text)
}

func (p *printer) line(indent int) {
	p.WriteString("\n" + strings.Repeat(" ", indent))
	p.column = indent
}

func (p *printer) fits(text string) bool { return p.column+columns(text) <= lineWidth }

func layOut(code string, indent int) string {
	p := &printer{}
	p.write(strings.Repeat(" ", indent))
	head, tail := opening.FindString(code), ""
	if strings.HasSuffix(code, ":") || strings.HasSuffix(code, ",") {
		tail = code[len(code)-1:]
	}
	items, _ := parse(code[len(head) : len(code)-len(tail)])
	switch {
	case len(items) != 1 || joined(items) != code[len(head):len(code)-len(tail)]:
		p.write(code)
	case strings.HasPrefix(code, "def "):
		p.definition(items[0], indent)
	case tail == ",":
		p.item(items[0], indent, tail)
	case head != "":
		p.write(head)
		p.value(items[0], indent, tail)
	default:
		p.expression(items[0], indent, tail)
	}
	return p.String()
}

func (p *printer) definition(e expression, indent int) {
	at := slices.IndexFunc(e, func(one piece) bool { return one.closer != "" })
	params, result := e[at].items, strings.TrimPrefix(e[at+1:].String(), " -> ")
	p.write(e[:at].String() + "(")
	if params == nil {
		p.write(") -> (")
		p.line(indent + 4)
		p.write(result)
		p.line(indent)
		p.write("):")
		return
	}
	p.items(params, indent, true, len(params) > 1)
	p.write(") -> " + result + ":")
}

// value writes an expression that may get parentheses of its own.
func (p *printer) value(e expression, indent int, tail string) {
	breaksItself := e.head(tail) != e.String()+tail && p.fits(e.head(tail))
	trial := &printer{}
	trial.parenthesised(e, indent, tail)
	overruns := slices.ContainsFunc(strings.Split(trial.String(), "\n"), func(line string) bool { return columns(line) > lineWidth })
	if len(e.links()) < fluent && (breaksItself || e[0].closer != "" || overruns) {
		p.expression(e, indent, tail)
	} else {
		p.parenthesised(e, indent, tail)
	}
}

func (p *printer) parenthesised(e expression, indent int, tail string) {
	p.write("(")
	p.line(indent + 4)
	p.item(e, indent+4, "")
	p.line(indent)
	p.write(")" + tail)
}

// item writes an expression that stands inside brackets.
func (p *printer) item(e expression, indent int, tail string) {
	links := e.links()
	switch {
	case p.fits(e.String() + tail):
		p.write(e.String() + tail)
	case e[0].text == "lambda:":
		p.write("lambda: ")
		body := slices.Concat(expression{{text: e[1].text[1:]}}, e[2:])
		if len(links) < fluent && p.fits(body.head(tail)) {
			p.expression(body, indent, tail)
		} else {
			p.parenthesised(body, indent, tail)
		}
	case len(links) >= fluent:
		for _, link := range links[:len(links)-1] {
			p.expression(link, indent, "")
			p.line(indent)
		}
		p.expression(links[len(links)-1], indent, tail)
	default:
		p.expression(e, indent, tail)
	}
}

// expression breaks each pair of brackets that does not fit with what must follow it on the line.
func (p *printer) expression(e expression, indent int, tail string) {
	for i, one := range e {
		if flat := e[i : i+1].String(); one.items == nil || p.fits(flat+e[i+1:].head(tail)) {
			p.write(flat)
			continue
		}
		p.write(one.text)
		p.items(one.items, indent, len(one.items) > 1 || !one.applies, one.applies)
		p.write(one.closer)
	}
	p.write(tail)
}

// items writes the contents of brackets that did not fit on their line. They go on one new line if together is true and
// they fit, and otherwise one item a line.
func (p *printer) items(items []expression, indent int, commas, together bool) {
	if together && indent+4+columns(joined(items)) <= lineWidth {
		p.line(indent + 4)
		p.write(joined(items))
		p.line(indent)
		return
	}
	for _, item := range items {
		p.line(indent + 4)
		// A tuple of one has its comma already.
		if commas && !strings.HasSuffix(item.String(), ",") {
			p.item(item, indent+4, ",")
		} else {
			p.item(item, indent+4, "")
		}
	}
	p.line(indent)
}

// columns is a line's width on the screen, which is what Ruff measures.
func columns(line string) int {
	n := 0
	for _, r := range line {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

package java

import (
	"regexp"
	"slices"
	"strings"
)

// Format lays out source as google-java-format does, for the forms of code that darn writes. The source must have one
// statement or declaration on each line, indented by two spaces for each block.
func Format(source string) string {
	var out []string
	lines := strings.Split(emptyBlock.ReplaceAllString(source, "{}"), "\n")
	for i := 0; i < len(lines); i++ {
		code := strings.TrimLeft(lines[i], " ")
		margin := lines[i][:len(lines[i])-len(code)]
		var block []string
		if strings.HasSuffix(code, "() -> {") {
			for i++; !strings.HasPrefix(lines[i], margin+"}"); i++ {
				block = append(block, strings.TrimPrefix(lines[i], margin))
			}
			code += lines[i][len(margin):]
		}
		switch {
		case block == nil && width(lines[i]) <= lineWidth:
			out = append(out, lines[i])
		case strings.HasPrefix(code, "/** "):
			out = append(out, javadoc(code, margin)...)
		default:
			out = append(out, layOut(code, block, len(margin)))
		}
	}
	return strings.Join(out, "\n")
}

const name = `[\pL\pM\pN_$<>]+`

var (
	emptyBlock = regexp.MustCompile(`(?m)\{\n *\}$`)
	classHead  = regexp.MustCompile(`^(.*class ` + name + `) (extends .*)$`)
	methodHead = regexp.MustCompile(`^((?:` + name + ` )+` + name + `\()(.*)(\) \{\}?)$`)
	statement  = regexp.MustCompile(`^(?:(return |if \(|@)|((?:` + name + ` )*)(` + name + `) = )?(.*?)(;|\) \{)?$`)
	field      = regexp.MustCompile(`^(private ` + name + `) (` + name + `;)$`)
)

func javadoc(code, margin string) []string {
	lines := []string{margin + "/**", margin + " *"}
	for _, word := range strings.Fields(strings.TrimSuffix(strings.TrimPrefix(code, "/**"), "*/")) {
		if width(lines[len(lines)-1]+" "+word) > lineWidth {
			lines = append(lines, margin+" *")
		}
		lines[len(lines)-1] += " " + word
	}
	return append(lines, margin+" */")
}

// layOut wraps a long statement. If a string is still too long for its line, it tries again with strings cut into
// shorter pieces.
func layOut(code string, block []string, indent int) (text string) {
	for _, longest := range []int{0, 80, 72, 64, 56, 48} {
		l := newLayout()
		if !l.statement(code, &parser{block: block, longest: longest}) {
			return strings.Repeat(" ", indent) + code
		}
		p := &printer{}
		p.write(strings.Repeat(" ", indent))
		p.print(l.open[0], indent)
		if text = p.String(); !slices.ContainsFunc(strings.Split(text, "\n"), overruns) {
			break
		}
	}
	return text
}

var spacedString = regexp.MustCompile(`"(?:\\.|[^"\\])*"`)

func overruns(line string) bool {
	return width(line) > lineWidth && slices.ContainsFunc(spacedString.FindAllString(line, -1), func(text string) bool {
		return strings.Contains(text, " ") || strings.Contains(text, `\n`) || strings.HasPrefix(strings.TrimSpace(line), "+ ")
	})
}

// statement adds a statement to the layout, and reports whether it could parse it.
func (l *layout) statement(code string, p *parser) bool {
	l.begin(continuation, nil)
	defer l.end()
	for _, pattern := range []*regexp.Regexp{classHead, field} {
		if found := pattern.FindStringSubmatch(code); found != nil && !strings.Contains(code, `"`) {
			l.text(found[1])
			l.gap(" ", false)
			l.text(found[2])
			return true
		}
	}
	if found := methodHead.FindStringSubmatch(code); found != nil {
		l.signature(found[1], strings.Split(found[2], ", "), found[3])
		return true
	}
	found := statement.FindStringSubmatch(code)
	keyword, kind, variable, end := found[1], found[2], found[3], found[5]
	p.rest = found[4]
	value := p.expression()
	if p.failed || p.rest != "" {
		return false
	}
	if l.text(keyword); variable == "" {
		l.begin(-continuation, nil)
	} else {
		l.assignment(kind, variable)
	}
	l.expression(value)
	l.text(end)
	l.end()
	return true
}

func (l *layout) signature(head string, params []string, tail string) {
	l.text(head)
	l.gap("", false)
	l.begin(0, nil)
	for i, param := range params {
		if i > 0 {
			l.text(",")
			l.gap(" ", false)
		}
		l.text(param)
	}
	l.text(tail)
	l.end()
}

// assignment adds everything up to the "=", and begins the group for the value.
func (l *layout) assignment(kind, variable string) {
	var broke *bool
	if kind != "" {
		l.text(strings.TrimSpace(kind))
		l.begin(0, nil)
		broke = l.gap(" ", true).taken
		l.end()
	}
	l.text(variable + " =")
	l.begin(0, broke)
	l.gap(" ", false)
}

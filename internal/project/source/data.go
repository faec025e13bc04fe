package source

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

var (
	// locatorFile is the name of a file in which any value may be a locator.
	locatorFile = regexp.MustCompile(`(?i)locator|selector|element|object.?(?:repo|map)|ui.?map|page|(?:^|/)or\.`)
	strategyKey = regexp.MustCompile(`(?i)^(?:by|using|how|strategy|method|(?:locator|selector|find)?[_-]?(?:type|by))$`)
	valueKey    = regexp.MustCompile(`(?i)^(?:(?:locator|selector)?[_-]?value|locator|selector|path|query)$`)
	prefixed    = regexp.MustCompile(`^([A-Za-z][A-Za-z_ ]*?)(\s*(?:=>?|::?|\|)\s*)(\S.*)$`)
	property    = regexp.MustCompile(`^\s*([^#!=:\s][^=:\s]*)\s*[=:][ \t]*(.*[^\\\s])\s*$`)
	yamlQuoted  = regexp.MustCompile(`^(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*')`)
	yamlPlain   = regexp.MustCompile(`^[A-Za-z_./][\w./=\x{F0000}-\x{F00FF}-]*$`)
)

// scalar is a string in a data file.
type scalar struct {
	span
	text  string
	line  int
	quote func(string) string
}

// dataScanner finds the locators in YAML, JSON or a properties file.
type dataScanner struct {
	file *File
	// lines holds the offset of each line.
	lines []int
	// words are the strategies as this file spells them. The code that reads it may know no others.
	words spelling
}

func scanData(f *File) {
	d, src := &dataScanner{file: f, lines: []int{0}, words: spelling{}}, f.Text.String()
	for line := range strings.Lines(src) {
		d.lines = append(d.lines, d.lines[len(d.lines)-1]+len(line))
	}
	if path.Ext(f.Path) == ".properties" {
		d.properties()
		return
	}
	var root yaml.Node
	// The suite could not read such a file either, so it holds none of its locators.
	if yaml.Unmarshal([]byte(src), &root) == nil {
		d.walk(&root, "")
	}
}

// anyStrategy reads a strategy in the spelling of any language.
func anyStrategy(word string) string {
	for _, words := range []spelling{wireWords, shortWords, robotWords, javaBy, pythonSuffix, javaHow} {
		for using, spelt := range words {
			if strings.EqualFold(spelt, strings.TrimPrefix(word, "By.")) {
				return using
			}
		}
	}
	return ""
}

func (d *dataScanner) properties() {
	src := d.file.Text.String()
	for i, start := range d.lines[:len(d.lines)-1] {
		line := src[start:d.lines[i+1]]
		if at := property.FindStringSubmatchIndex(line); at != nil && !strings.Contains(line, `\u`) {
			text := robotEscape.ReplaceAllStringFunc(line[at[4]:at[5]], func(escape string) string { return escape[1:] })
			d.lone(line[at[2]:at[3]], &scalar{span{start + at[4], start + at[5]}, text, i + 1, propertyValue})
		}
	}
}

func propertyValue(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, `\`, `\\`) {
		if r < ' ' || r > '~' && r <= 0xffff {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (d *dataScanner) walk(node *yaml.Node, name string) {
	parts := node.Content
	switch {
	case node.Kind == yaml.ScalarNode:
		d.lone(name, d.scalar(node))
	// Both [id, save] and {id: save}.
	case len(parts) == 2 && d.pair(name, parts[0], parts[1]):
	case node.Kind == yaml.MappingNode:
		field := func(key *regexp.Regexp) int {
			return slices.IndexFunc(parts, func(part *yaml.Node) bool { return slices.Index(parts, part)%2 == 0 && key.MatchString(part.Value) })
		}
		if len(parts) <= 16 && field(strategyKey) >= 0 && field(valueKey) >= 0 && d.pair(name, parts[field(strategyKey)+1], parts[field(valueKey)+1]) {
			return
		}
		for i := 0; i+1 < len(parts); i += 2 {
			d.walk(parts[i+1], parts[i].Value)
		}
	default:
		for _, part := range parts {
			d.walk(part, name)
		}
	}
}

// scalar finds a node in the file's text. It returns nil for all but a string on one line.
func (d *dataScanner) scalar(node *yaml.Node) *scalar {
	if node.Kind != yaml.ScalarNode || node.Value == "" || node.Line < 1 || node.Line >= len(d.lines) {
		return nil
	}
	src, start := d.file.Text.String(), d.lines[node.Line-1]
	for range node.Column - 1 {
		_, width := utf8.DecodeRuneInString(src[start:])
		start += width
	}
	rest := src[start:]
	written := yamlQuoted.FindString(rest)
	if written == "" && strings.HasPrefix(rest, node.Value) {
		written = node.Value
	} else if written == "" {
		return nil
	}
	quote := func(text string) string {
		switch {
		case written[0] == '\'':
			return "'" + strings.ReplaceAll(text, "'", "''") + "'"
		case written[0] != '"' && yamlPlain.MatchString(text) && !hasHole(text) && readsAsText(text):
			return text
		}
		return (&literal{quote: `"`}).write(Locator{Value: text})
	}
	return &scalar{span{start, start + len(written)}, node.Value, node.Line, quote}
}

// readsAsText reports whether YAML takes an unquoted word for a string, and not for a truth value or a number.
func readsAsText(word string) bool {
	_, err := strconv.ParseFloat(word, 64)
	return err != nil && !slices.Contains(strings.Fields("y n yes no on off true false null .inf .nan"), strings.ToLower(word))
}

func (d *dataScanner) add(name string, value *scalar, l Locator) *Site {
	site := &Site{File: d.file, Line: value.line, Name: name, Locator: l, value: value.span, template: formatTemplate(l.Value, value.span, nil)}
	site.write = func(to Locator) string { return value.quote(to.Value) }
	src := d.file.Text.String()
	site.OptOut = optOut.MatchString(src[value.end:d.lines[value.line]])
	if value.line > 1 {
		above := strings.TrimSpace(src[d.lines[value.line-2]:d.lines[value.line-1]])
		site.OptOut = site.OptOut || strings.HasPrefix(above, "#") && optOut.MatchString(above)
	}
	d.file.Sites = append(d.file.Sites, site)
	return site
}

// pair reads a strategy and a value that are two strings.
func (d *dataScanner) pair(name string, first, second *yaml.Node) bool {
	strategy, value := d.scalar(first), d.scalar(second)
	if strategy == nil || value == nil || anyStrategy(strategy.text) == "" {
		return false
	}
	site := d.add(name, value, Locator{anyStrategy(strategy.text), value.text})
	at := strings.Index(d.file.Text.String()[strategy.start:strategy.end], strategy.text)
	if at >= 0 {
		site.strategy, site.spelling = span{strategy.start + at, strategy.start + at + len(strategy.text)}, d.words
		d.words[site.Using] = strategy.text
	}
	return true
}

// lone reads a string that is a whole locator: id=save, a selector, or a bare word whose strategy is in the code.
func (d *dataScanner) lone(name string, value *scalar) {
	if value == nil {
		return
	}
	parts := prefixed.FindStringSubmatch(value.text)
	switch {
	case parts != nil && anyStrategy(parts[1]) != "":
		site := d.add(name, value, Locator{anyStrategy(parts[1]), parts[3]})
		site.spelling, d.words[site.Using] = d.words, parts[1]
		site.write = func(to Locator) string { return value.quote(d.words[to.Using] + parts[2] + to.Value) }
	case xpathStart.MatchString(value.text) || cssLike.MatchString(value.text):
		d.add(name, value, Locator{Value: value.text})
	case locatorFile.MatchString(d.file.Path) && !strings.Contains(value.text, " "):
		// A bare word is not taken for link text, since it could as well be a text that a test expects.
		for _, using := range []string{ByID, ByName, ByClassName, ByDefault} {
			d.add(name, value, Locator{using, value.text})
		}
	}
}

package source

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

const byImport = "from selenium.webdriver.common.by import By"

var (
	pageClass  = regexp.MustCompile(`(?:Page|Screen|PageObject)$`)
	pageFolder = regexp.MustCompile(`(?:^|/)(?:pages|page_?objects?|pom|page_models|screens)/`)
	baseClass  = regexp.MustCompile(`^(?:Base|Abstract|Test|_)|Base$|^(?:Page|WebPage|PageObject)$`)
	camelHump  = regexp.MustCompile(`([a-z\d])([A-Z])`)
	nonLetters = regexp.MustCompile(`[^A-Za-z\d]+`)
)

// page is a Python page object.
type page struct {
	file *File
	block
}

func (t *Tree) pages() []page {
	var all []page
	for _, f := range t.Files {
		for _, b := range f.blocks {
			if f.language == python && !f.IsTest() && b.class && !baseClass.MatchString(b.name) && (pageClass.MatchString(b.name) || pageFolder.MatchString(f.Path)) {
				all = append(all, page{f, b})
			}
		}
	}
	return all
}

// HasPageObjects reports whether the project has page objects in Python.
func (t *Tree) HasPageObjects() bool { return len(t.pages()) > 0 }

// InTest reports whether the site is inside a Python test function.
func (s *Site) InTest() bool { return strings.HasPrefix(s.Function, "test") }

// Mover moves repaired locators out of Python tests, into their page objects.
type Mover struct {
	tree *Tree
	// named holds the constants added so far.
	named map[page]map[Locator]string
	// freed counts the mentions of By that each test file has lost.
	freed map[*File]int
}

// NewMover returns a Mover for one set of edits.
func NewMover(tree *Tree) *Mover {
	return &Mover{tree, map[page]map[Locator]string{}, map[*File]int{}}
}

// Move makes the locator a constant of the test's page object, and has the test refer to it. It returns that
// reference, or "" if it is not clear which page object the test uses.
func (m *Mover) Move(s *Site, to Locator) (Edits, string) {
	if s.pair == (span{}) || !s.InTest() || s.literal == nil {
		return nil, ""
	}
	edits := Edits{}
	home, receiver, importing := m.home(s)
	indent, at, ok := home.slot()
	if !ok {
		return nil, ""
	}
	if importing != "" {
		s.File.addImport(edits, importing)
	}
	if m.named[home] == nil {
		m.named[home] = map[Locator]string{}
	}
	name := m.named[home][to]
	if name == "" {
		name = m.name(home, s, to)
		m.named[home][to] = name
		edits.put(home.file, span{at, at}, fmt.Sprintf("\n%s%s = (By.%s, %s)", indent, name, pythonBy[to.Using], s.literal.write(to)))
		if home.file.imported("By") == 0 {
			home.file.addImport(edits, byImport)
		}
	}
	src, reference := s.File.Text.String(), receiver+"."+name
	if before := strings.TrimRight(src[:s.pair.start], " \t\n"); wordByte(before[max(len(before)-2, 0)]) {
		edits.put(s.File, s.pair, "*"+reference)
	} else {
		edits.put(s.File, span{len(before) - 1, s.pair.end + strings.IndexByte(src[s.pair.end:], ')') + 1}, reference)
	}
	m.freed[s.File] += strings.Count(src[s.pair.start:s.strategy.start], "By.")
	return edits, reference
}

// Finish removes each import of By that the moves have left unused.
func (m *Mover) Finish() Edits {
	edits := Edits{}
	for f, freed := range m.freed {
		if freed == 0 || f.mentions["By"]-freed > f.imported("By") {
			continue
		}
		src := f.Text.String()
		for _, line := range f.imports() {
			switch at := slices.IndexFunc(line.names, func(n importedName) bool { return n.name == "By" && n.as == "" }); {
			case at < 0 || column(src, line.start) > 0:
			case len(line.names) == 1:
				edits.put(f, span{line.start, lineEnd(src, line.end)}, "")
			case at+1 < len(line.names):
				edits.put(f, span{line.names[at].start, line.names[at+1].start}, "")
			default:
				edits.put(f, span{strings.LastIndexByte(src[:line.names[at].start], ','), line.names[at].end}, "")
			}
		}
	}
	return edits
}

// home picks the page object for a site: the one that the test used last before it, or else next after it, or else
// the only one that the file imports or is named after. importing is an import line that the test's file then needs.
func (m *Mover) home(s *Site) (home page, receiver, importing string) {
	pages := m.tree.pages()
	for _, t := range s.File.tokens {
		if t.start > s.value.start && receiver != "" {
			break
		}
		at := slices.IndexFunc(pages, func(p page) bool {
			return t.word == p.name || t.word == strings.ToLower(camelHump.ReplaceAllString(p.name, "${1}_$2")) && t.start < s.value.start
		})
		if at < 0 {
			continue
		}
		if class, function := s.File.Enclosing(t.start); class == s.Class && function == s.Function && s.File.Text.String()[t.start-1] != '.' {
			if home, receiver = pages[at], t.word; s.File.imported(home.name) > 0 {
				receiver = home.name
			}
		}
	}
	if receiver != "" {
		return home, receiver, ""
	}
	if known := slices.DeleteFunc(slices.Clone(pages), func(p page) bool { return s.File.imported(p.name) == 0 }); len(known) == 1 {
		return known[0], known[0].name, ""
	}
	if len(pages) > 1 {
		subject := strings.TrimPrefix(strings.TrimSuffix(path.Base(s.File.Path), ".py"), "test_")
		pages = slices.DeleteFunc(pages, func(p page) bool {
			return !strings.EqualFold(pageClass.ReplaceAllString(p.name, ""), strings.ReplaceAll(subject, "_", ""))
		})
	}
	if len(pages) != 1 {
		return page{}, "", ""
	}
	module := strings.ReplaceAll(strings.TrimSuffix(pages[0].file.Path, ".py"), "/", ".")
	// The way that the project already imports it is known to work.
	for _, f := range m.tree.Files {
		for _, line := range f.imports() {
			if !strings.HasPrefix(line.from, ".") && m.tree.module(f, line.from) == pages[0].file {
				module = line.from
			}
		}
	}
	return pages[0], pages[0].name, "from " + module + " import " + pages[0].name
}

// slot is where a new constant goes: at the end of the last line before the class's first method.
func (p page) slot() (indent string, at int, ok bool) {
	if p.file == nil {
		return "", 0, false
	}
	src, tokens := p.file.Text.String(), p.file.tokens
	last := p.first
	for i := p.first + 1; i < len(tokens) && tokens[i].start < p.end; i++ {
		if t := tokens[i]; t.statement == i {
			if indent == "" {
				indent = src[lineStart(src, t.start):t.start]
			}
			if slices.Contains([]string{"def", "async", "@", "class"}, t.word) {
				break
			}
		}
		last = i
	}
	rest, _, _ := strings.Cut(src[tokens[last].end:], "\n")
	return indent, tokens[last].end + len(rest), indent != ""
}

// name makes a constant's name that the page object's file does not use yet.
func (m *Mover) name(home page, s *Site, to Locator) string {
	words := to.Value
	if quoted := strings.FieldsFunc(words, func(r rune) bool { return r == '"' || r == '\'' }); len(quoted) > 2 {
		words = quoted[len(quoted)-2]
	}
	if len(s.Variable) > 2 && !slices.Contains([]string{"elem", "element", "locator"}, s.Variable) {
		words = s.Variable
	}
	stem := strings.Trim(nonLetters.ReplaceAllString(camelHump.ReplaceAllString(words, "${1}_$2"), "_"), "_")
	stem = cmp.Or(strings.ToUpper(strings.TrimLeft(stem[:min(len(stem), 40)], "0123456789_")), "ELEMENT")
	taken := func(name string) bool {
		for _, other := range m.named[home] {
			if other == name {
				return true
			}
		}
		// A base class in another file may have it too.
		return slices.ContainsFunc(m.tree.Reachable([]*File{home.file}), func(f *File) bool { return f.mentions[name] > 0 })
	}
	name := stem
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s_%d", stem, n)
	}
	return name
}

// addImport puts a line after the file's leading imports, or else after its docstring.
func (f *File) addImport(edits Edits, line string) {
	src := f.Text.String()
	last := -1
	for i, t := range f.tokens {
		if t.statement == i && t.word != "import" && t.word != "from" && (i > 0 || t.kind != text) {
			break
		}
		last = i
	}
	if last < 0 {
		at := lineStart(src, f.tokens[0].start)
		edits.put(f, span{at, at}, line+"\n\n\n")
		return
	}
	at := lineEnd(src, f.tokens[last].end)
	edits.put(f, span{at, at}, line+"\n")
}

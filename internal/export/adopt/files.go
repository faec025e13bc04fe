package adopt

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/project/syntax"
)

// file is a source file that is being written or added to.
type file struct {
	path string
	// source is what it holds so far. It is nil for a test file, which is written whole.
	source *syntax.File
	// isNew is true for a file that this export starts, and isTests for one with tests or steps.
	isNew, isTests bool
	wanted         []syntax.Import
	edits          []edit
}

// edit is a change to a file. Of those at one offset, the lowest rank comes first.
type edit struct {
	disk.Edit
	rank int
}

// The ranks of what is inserted.
const (
	rankImport = iota
	rankLocator
	rankGap
	rankMethod
	rankClass
)

func (a *adoption) open(theirs *syntax.File) *file {
	if a.files[theirs.Path] == nil {
		a.files[theirs.Path] = &file{path: theirs.Path, source: theirs}
	}
	return a.files[theirs.Path]
}

// create starts a file that will belong to the user. The function write gives its text, and may call need for imports.
func (a *adoption) create(name string, write func(*file) string) *file {
	f := &file{path: name, isNew: true}
	f.source, a.files[name] = parse(name, write(f)), f
	// The imports are inserted only on saving, but the base class has to be resolved through them now.
	f.source.Imports = slices.Clone(f.wanted)
	a.project.Program.Add(f.source)
	return f
}

func parse(name, code string) *syntax.File {
	text, _ := disk.Decode(name, []byte(code)) // Generated code is UTF-8 with no zero byte.
	return syntax.Parse(name, text)
}

func (f *file) insert(at, rank int, code string) {
	f.edits = append(f.edits, edit{disk.Edit{Start: at, End: at, Text: code}, rank})
}

// need makes sure that a file imports a name, and returns the name. It fails if the name means something else there.
func (a *adoption) need(f *file, one syntax.Import) string {
	one.As = cmp.Or(one.As, one.Name)
	has, clashes := f.wanted, false
	if f.source != nil {
		has, clashes = slices.Concat(f.source.Imports, f.wanted), f.source.Decl(one.As) != nil
	}
	for _, other := range has {
		if other.As == one.As && other.Name == one.Name && lastName(other.From) == lastName(one.From) || other.As == "*" && other.From == one.From && !clashes {
			return one.As
		}
		// A class may be imported from its package or from its module.
		clashes = clashes || other.As == one.As && (other.Name != one.Name || strings.ToLower(one.As) == one.As)
		if other.As == one.As && !clashes {
			return one.As
		}
	}
	if clashes {
		a.fail("%s has a %s of its own, and the added code needs that name: rename it, or export with --output-dir", f.path, one.As)
	}
	f.wanted = append(f.wanted, one)
	return one.As
}

func lastName(module string) string { return module[strings.LastIndexAny(module, "./")+1:] }

// refer has a file import one of the project's declarations, and returns its name.
func (a *adoption) refer(f *file, d *syntax.Decl) string {
	if d.Owner != nil {
		return a.refer(f, d.Owner) + "." + d.Name
	}
	if one := a.importOf(f, d); one.Name != "" && d.File.Path != f.path {
		return a.need(f, one)
	}
	return d.Name
}

// use has a file import what a held value needs, and returns its code.
func (a *adoption) use(f *file, held *conventions.Held) string {
	switch {
	case held.Import != nil:
		one := *held.Import
		if strings.HasPrefix(one.From, ".") {
			one.From = a.moved(f, held.From, one.From)
		}
		a.need(f, one)
	case held.Decl != nil:
		a.refer(f, held.Decl)
	}
	return held.Code
}

// moved rewrites a relative import of one file so that it works in another.
func (a *adoption) moved(into *file, from *syntax.File, module string) string {
	if from.Language == syntax.JavaScript {
		return relativeTo(into.path, path.Join(path.Dir(from.Path), module))
	}
	bare := strings.TrimLeft(module, ".")
	target := path.Join(path.Dir(from.Path), strings.Repeat("../", len(module)-len(bare)-1), strings.ReplaceAll(bare, ".", "/"))
	return pythonDialect{a}.module(into, target+".py")
}

// relativeTo is the path from one file to another, as JavaScript writes it.
func relativeTo(from, to string) string {
	relative, _ := filepath.Rel(path.Dir(from), to) // Both are inside the project.
	if relative = filepath.ToSlash(relative); !strings.HasPrefix(relative, "../") {
		return "./" + relative
	}
	return relative
}

// save applies a file's edits.
func (a *adoption) save(f *file) {
	lines := a.importLines(f, f.wanted)
	if len(lines) > 0 && (f.isNew || len(f.source.Imports) == 0) {
		f.insert(f.source.Preamble, rankImport, "\n"[:min(f.source.Preamble, 1)]+joinLines(lines))
		lines = nil
	}
	for _, line := range slices.DeleteFunc(lines, func(line string) bool { return line == "" }) {
		f.insert(importPlace(f, line), rankImport, line+"\n")
	}
	if len(f.edits) == 0 && !f.isNew {
		return
	}
	slices.SortStableFunc(f.edits, func(a, b edit) int { return cmp.Or(a.Start-b.Start, a.rank-b.rank) })
	src := f.source.Text.String()
	var edits []disk.Edit
	for _, one := range f.edits {
		switch n := len(edits) - 1; {
		case n >= 0 && edits[n].End == one.Start:
			edits[n].Text, edits[n].End = edits[n].Text+one.Text, one.End
		case one.Start == len(src) && src != "" && !strings.HasSuffix(src, "\n"):
			one.Text = "\n" + one.Text
			fallthrough
		default:
			edits = append(edits, one.Edit)
		}
	}
	data, err := f.source.Text.Apply(edits...)
	if err != nil {
		a.fail("%s cannot be added to: %w", f.path, err)
	}
	a.Amended[f.path] = data
}

// importPlace returns the offset for a new import: beside the existing one that starts most like it, or else after them
// all.
func importPlace(f *file, line string) int {
	keyword, _, _ := strings.Cut(line, " ")
	place, most, at := f.source.Preamble, len(keyword)+len(" { x"), 0
	for other := range strings.Lines(f.source.Text.String()[:f.source.Preamble]) {
		shared := 0
		for shared < min(len(line), len(other)) && line[shared] == other[shared] {
			shared++
		}
		switch ends := !strings.ContainsAny(other, "({\\") || strings.ContainsAny(other, ")}"); {
		case f.source.Language == syntax.JavaScript:
		case other < line && ends && shared >= most:
			place, most = at+len(other), shared
		case shared > most:
			place, most = at, shared
		}
		at += len(other)
	}
	return place
}

// indented puts a margin before each line of code, and replaces each leading tab with a unit of indentation.
func indented(code, margin, unit string) string {
	var out strings.Builder
	for line := range strings.Lines(code) {
		if bare := strings.TrimLeft(line, "\t"); bare != "\n" {
			line = margin + strings.Repeat(unit, len(line)-len(bare)) + bare
		}
		out.WriteString(line)
	}
	return out.String()
}

// nested indents lines by one level.
func nested(lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		if line != "" {
			out[i] = "\t" + line
		}
	}
	return out
}

func joinLines(lines ...[]string) string { return strings.Join(slices.Concat(lines...), "\n") + "\n" }

// unit is the project's indentation.
func (a *adoption) unit() string {
	var all []string
	for _, f := range a.project.Program.Files {
		syntax.Walk(f.Body, nil, func(node *syntax.Node, within *syntax.Decl) {
			if within != nil && node.Source != "" && len(all) < 200 && slices.Contains(within.Body, node) {
				if own, outer := f.Indent(node.Start), f.Indent(within.Start); len(own) > len(outer) {
					all = append(all, own[len(outer):])
				}
			}
		})
	}
	return conventions.Commonest(all, "    ")
}

// prefersSingleQuotes reports whether most of the strings in the project's code are in single quotes.
func (a *adoption) prefersSingleQuotes() bool {
	lead := 0
	for _, f := range a.project.Program.Files {
		syntax.Walk(f.Body, nil, func(node *syntax.Node, _ *syntax.Decl) {
			if node.Kind == syntax.String && node.Source != "" && !strings.HasPrefix(node.Source, `"""`) {
				lead += map[byte]int{'\'': 1, '"': -1}[node.Source[0]]
			}
		})
	}
	return lead > 0
}

// alike reports whether two pieces of code differ only in formatting. The file name gives their language.
func alike(name, a, b string) bool { return slices.Equal(codeTokens(name, a), codeTokens(name, b)) }

func codeTokens(name, code string) (words []string) {
	for _, token := range source.Tokens(name, code) {
		if token.Text != "," && token.Text != ";" {
			words = append(words, token.Text+strings.Join(slices.Concat(token.Parts, token.Holes), "\x00"))
		}
	}
	return words
}

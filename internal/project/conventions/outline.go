package conventions

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/project/source"
)

// Module is the outline of a Python file. Offsets are into Text.String().
type Module struct {
	// Path is from the project's folder, with forward slashes.
	Path    string
	Text    disk.Text
	Imports []Import
	Blocks  []*Block
	// Preamble is where the docstring and the imports at the top end.
	Preamble int
}

// Import is one name that a module imports.
type Import struct {
	// From is empty for a plain import. As is the name that it is given.
	From, Name, As string
}

// Block is a class, a function or an assignment, with its decorators.
type Block struct {
	// Kind is "class", "def" or "=".
	Kind, Name string
	// Args are a class's bases, or a function's parameters.
	Args []string
	// Source is the block as written, and Code is its skeleton.
	Source, Code string
	// End is after its last line. Indent stands before each of its members.
	End     int
	Indent  string
	Members []*Block
	Module  *Module
}

// statement is one logical line.
type statement struct {
	indent, code string
	start, end   int
}

var (
	definition = regexp.MustCompile(`^(?:async\s+)?(class|def)\s+([\pL\pM\pN_]+)\s*(\(.*)?`)
	assignment = regexp.MustCompile(`^([\pL\pM\pN_]+)\s*(?::[^=]*)?=[^=]`)
	importing  = regexp.MustCompile(`^(?:from\s+(\S+)\s+)?import\s+(.*)`)
)

// Outline reads a file's imports, classes and functions. It accepts any text.
func Outline(path string, text disk.Text) *Module {
	m := &Module{Path: path, Text: text}
	skeleton := source.Skeleton(text.String())
	var all []statement
	at, top := 0, true
	for line := range strings.Lines(skeleton) {
		s := statement{code: strings.TrimSpace(line), start: at, end: at + len(line)}
		if at = s.end; s.code == "" {
			continue
		}
		s.indent = line[:strings.Index(line, s.code)]
		all = append(all, s)
		if s.indent != "" {
			continue
		}
		found := importing.FindStringSubmatch(s.code)
		if found != nil {
			for name := range strings.SplitSeq(strings.Trim(found[2], "() "), ",") {
				if words := strings.Fields(name); len(words) > 0 {
					m.Imports = append(m.Imports, Import{From: found[1], Name: words[0], As: words[len(words)-1]})
				}
			}
		}
		top = top && !definition.MatchString(s.code) && s.code[0] != '@'
		if top && (found != nil || len(all) == 1 && s.code[0] == '"') {
			m.Preamble = s.end
		}
	}
	m.Blocks = m.blocks(all, skeleton)
	return m
}

func (m *Module) blocks(all []statement, skeleton string) (blocks []*Block) {
	start := -1
	for i := 0; i < len(all); {
		head, next := all[i], i+1
		for next < len(all) && len(all[next].indent) > len(head.indent) {
			next++
		}
		if start < 0 {
			start = head.start
		}
		body, end := all[i+1:next], all[next-1].end
		if i = next; head.code[0] == '@' {
			continue
		}
		block := &Block{Source: m.Text.String()[start:end], Code: skeleton[start:end], End: end, Module: m}
		start = -1
		if found := definition.FindStringSubmatch(head.code); found != nil {
			block.Kind, block.Name, block.Args = found[1], found[2], arguments(found[3])
		} else if found := assignment.FindStringSubmatch(head.code); found != nil {
			block.Kind, block.Name = "=", found[1]
		} else {
			continue
		}
		if block.Kind == "class" && len(body) > 0 {
			block.Indent, block.Members = body[0].indent, m.blocks(body, skeleton)
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// arguments splits the bracket that a text starts with at its own commas.
func arguments(text string) (all []string) {
	depth, from := 0, 1
	for i, r := range text {
		if strings.ContainsRune("([{", r) {
			depth++
		} else if strings.ContainsRune(")]}", r) {
			depth--
		}
		if depth == 0 || depth == 1 && r == ',' {
			if arg := strings.TrimSpace(text[from:max(from, i)]); arg != "" {
				all = append(all, arg)
			}
			if from = i + 1; depth == 0 {
				break
			}
		}
	}
	return all
}

// Member returns the last member of that name, which is the one that counts, or nil.
func (b *Block) Member(name string) *Block {
	for _, member := range slices.Backward(b.Members) {
		if member.Name == name {
			return member
		}
	}
	return nil
}

// Required lists a function's parameters that have no default.
func (b *Block) Required() (names []string) {
	for _, arg := range b.Args {
		if name, _, _ := strings.Cut(arg, ":"); !strings.Contains(arg, "=") && !strings.ContainsAny(name, "*/") {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}

// Package syntax reads Python, Java, JavaScript and TypeScript into one small tree, which is
// enough to follow what a page object does. It accepts any text: what it has no form for is Other.
package syntax

import (
	"path"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
)

// Language is that of a file. JavaScript includes TypeScript.
type Language string

// The languages.
const (
	Python     Language = "python"
	Java       Language = "java"
	JavaScript Language = "javascript"
)

// LanguageOf tells a file's language by its name, or returns "".
func LanguageOf(file string) Language {
	switch path.Ext(file) {
	case ".py":
		return Python
	case ".java":
		return Java
	case ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs":
		return JavaScript
	}
	return ""
}

// File is a source file. Offsets are into Text.String().
type File struct {
	// Path is from the project's folder, with forward slashes.
	Path     string
	Language Language
	Text     disk.Text
	// Package is set in Java.
	Package string
	Imports []Import
	// Preamble is the offset after the docstring, the package and the imports at the top. A new import goes there.
	Preamble int
	Body     []*Node
	// Decls are the classes, functions and variables of Body.
	Decls []*Decl
}

// Import is one name that a file imports.
type Import struct {
	// From is a module, package or class. It is empty for Python's plain import.
	From string
	// Name is "*" for all that From has, and "default" for JavaScript's default export. As is the name that it is given.
	Name, As string
	// Static marks Java's static import, and Required JavaScript's require.
	Static, Required bool
}

// Kind says what a node is.
type Kind int

// The kinds. Each comment says what Text and Kids hold.
const (
	Other    Kind = iota // whatever could be read inside it
	Name                 // Text is a name or a number
	String               // Text is its value
	Template             // the pieces, in order
	Regexp               // Text is its source, with slashes and flags
	Attr                 // the owner; Text is the name
	Call                 // what is called or constructed, then the arguments
	Index                // the owner and the key
	List                 // the items of a list or a tuple
	Map                  // a Keyword for each entry
	Keyword              // the value; Text is the name
	Spread               // the value; Text is the mark
	Unary                // the operand; Text is the operator
	Binary               // both operands; Text is the operator
	Choice               // the condition and both values
	Declare              // Decl is a class or a function, which may have no name
	Assign               // the target and the value; Decl is set where it declares a variable
	Return               // the value, if there is one
	Yield                // the value, if there is one
	Raise                // nothing
	Block                // statements
	If                   // the condition, a Block, and the statement or Block for otherwise
	Try                  // the Block that is tried, the one that always runs, and one for each handler
	With                 // the context and a Block
)

// Node is an expression or a statement.
type Node struct {
	Kind Kind
	Text string
	Kids []*Node
	Decl *Decl
	// Source is the node as written, from Start to End.
	Source     string
	Start, End int
}

// Sort says what a declaration declares.
type Sort int

// The sorts.
const (
	Class Sort = iota + 1
	Func
	Var
)

// Decl is a class, a function or a variable.
type Decl struct {
	Sort Sort
	Name string
	// Type is that of a variable or of a function's result, as written.
	Type string
	// Modifiers are words such as private, static, get and export. Marks are decorators or annotations.
	Modifiers []string
	Marks     []*Node
	Bases     []string
	Members   []*Decl
	Params    []Param
	Body      []*Node
	Value     *Node
	// Throws is true for a Java method that declares exceptions.
	Throws bool
	Owner  *Decl
	File   *File
	// Start is at its first mark or modifier, and End after its last token.
	Start, End int
}

// Param is a parameter of a function.
type Param struct {
	Name, Type string
	Default    *Node
	// Optional is true with a default too. Rest gathers the other arguments, and ByName must be given as a keyword.
	Optional, Rest, ByName bool
	// Fields are the names that a pattern such as {page, baseURL} takes from its argument.
	Fields []Param
	// Kept is true for a parameter of a TypeScript constructor that becomes a field.
	Kept bool
}

// Parse reads a file whose language LanguageOf knows.
func Parse(name string, text disk.Text) *File {
	f := &File{Path: name, Language: LanguageOf(name), Text: text}
	p := newParser(f, text.String())
	if f.Language == Python {
		f.Body = p.suite(-1)
	} else {
		f.Body = p.statements()
	}
	f.Decls = declarations(f.Body, nil)
	return f
}

func declarations(body []*Node, owner *Decl) (all []*Decl) {
	for _, node := range body {
		if node.Decl != nil {
			node.Decl.Owner, all = owner, append(all, node.Decl)
		}
	}
	return all
}

// Decl returns the last declaration of that name, which is the one that counts, or nil.
func (f *File) Decl(name string) *Decl { return last(f.Decls, name) }

// Member returns the last member of that name, or nil.
func (d *Decl) Member(name string) *Decl { return last(d.Members, name) }

func last(all []*Decl, name string) *Decl {
	for _, one := range slices.Backward(all) {
		if one.Name == name {
			return one
		}
	}
	return nil
}

// Source is the declaration as written.
func (d *Decl) Source() string { return d.File.Text.String()[d.Start:d.End] }

// Is reports whether it has a modifier.
func (d *Decl) Is(modifier string) bool { return slices.Contains(d.Modifiers, modifier) }

// IsConstructor reports whether it is its class's constructor.
func (d *Decl) IsConstructor() bool {
	return d.Sort == Func && d.Owner != nil && (d.Name == "__init__" || d.Name == "constructor" || d.Name == d.Owner.Name)
}

// Mark returns the decorator or annotation whose last word is one of these, or nil.
func (d *Decl) Mark(names ...string) *Node {
	for _, mark := range d.Marks {
		if slices.Contains(names, mark.LastName()) {
			return mark
		}
	}
	return nil
}

// Required lists a function's parameters that have no default.
func (d *Decl) Required() (names []string) {
	for _, param := range d.Params {
		if !param.Optional && !param.Rest {
			names = append(names, param.Name)
		}
	}
	return names
}

// LastName is the name of what a node refers to or calls: fixture for pytest.fixture(scope="class").
func (n *Node) LastName() string {
	switch n.Kind {
	case Name, Attr:
		return n.Text
	case Call:
		return n.Kids[0].LastName()
	}
	return ""
}

// Root is the node at the far left of a chain of members, calls and keys.
func (n *Node) Root() *Node {
	for n.Kind == Attr || n.Kind == Call || n.Kind == Index {
		n = n.Kids[0]
	}
	return n
}

// Option returns the value of a call's keyword argument or of a map's entry, or nil.
func (n *Node) Option(name string) *Node {
	for _, kid := range n.Kids {
		if kid.Kind == Keyword && kid.Text == name {
			return kid.Kids[0]
		}
	}
	return nil
}

// Walk visits the nodes and all under them, parents first. It gives visit the innermost function or class around
// each.
func Walk(nodes []*Node, within *Decl, visit func(node *Node, within *Decl)) {
	for _, node := range nodes {
		visit(node, within)
		Walk(node.Kids, within, visit)
		if node.Kind == Declare {
			Walk(node.Decl.Body, node.Decl, visit)
		}
	}
}

// LineStart is the offset at which the line around an offset starts.
func (f *File) LineStart(at int) int { return strings.LastIndexByte(f.Text.String()[:at], '\n') + 1 }

// LineEnd is the offset after the line around an offset.
func (f *File) LineEnd(at int) int {
	src := f.Text.String()
	line, _, _ := strings.Cut(src[at:], "\n")
	return min(at+len(line)+1, len(src))
}

// Indent is the blank space that starts the line around an offset.
func (f *File) Indent(at int) string {
	line := f.Text.String()[f.LineStart(at):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

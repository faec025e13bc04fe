package ts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/braces"
)

// Expr is an expression.
type Expr interface{ doc() doc }

// Name is an identifier, a number, or other code that is never broken.
type Name string

func (n Name) doc() doc { return string(n) }

// String is a string literal.
type String string

func (s String) doc() doc { return Quote(string(s)) }

// Quote returns a string literal, in the quotes that need fewer escapes.
func Quote(text string) string {
	mark := `"`
	if strings.Count(text, `"`) > strings.Count(text, `'`) {
		mark = `'`
	}
	return mark + braces.Escape(text, mark) + mark
}

type template []Expr

// Concat joins Strings and other expressions into one string.
func Concat(parts ...Expr) Expr {
	var all template
	for _, part := range parts {
		text, isText := part.(String)
		if last := len(all) - 1; isText && last >= 0 {
			if before, ok := all[last].(String); ok {
				all[last] = before + text
				continue
			}
		}
		if !isText || text != "" {
			all = append(all, part)
		}
	}
	switch len(all) {
	case 0:
		return String("")
	case 1:
		return all[0]
	}
	return all
}

func (t template) doc() doc {
	var out strings.Builder
	for _, part := range t {
		if text, ok := part.(String); ok {
			out.WriteString(strings.ReplaceAll(braces.Escape(string(text), "`"), "${", `\${`))
		} else {
			out.WriteString("${" + Line(part) + "}")
		}
	}
	return "`" + out.String() + "`"
}

// Line writes an expression on one line, however long.
func Line(e Expr) string { return render(e.doc(), true) }

// Field is a member of an Object. If its Value is a Name equal to its Key, it is written in shorthand.
type Field struct {
	Key   string
	Value Expr
}

// Object is an object literal, or a pattern that takes one apart.
type Object []Field

// Shorthand returns { a, b }.
func Shorthand(names ...string) (o Object) {
	for _, name := range names {
		o = append(o, Field{name, Name(name)})
	}
	return o
}

var identifier = regexp.MustCompile(`^[\pL_$][\pL\pM\pN_$]*$`)

func (o Object) doc() doc {
	if len(o) == 0 {
		return "{}"
	}
	var fields []doc
	for _, field := range o {
		key := field.Key
		if !identifier.MatchString(key) {
			key = Quote(key)
		}
		if name, ok := field.Value.(Name); ok && string(name) == key {
			fields = append(fields, key)
		} else {
			fields = append(fields, assignment(key+":", field.Value, len(key) < len("title")))
		}
	}
	return listed("{", fields, "}", space)
}

// Open is an Object with a line for each field.
type Open Object

func (o Open) doc() doc {
	d := Object(o).doc()
	if g, ok := d.(*group); ok {
		g.broken = true
	}
	return d
}

// Rows is an array of Objects.
type Rows []Object

func (r Rows) doc() doc {
	var rows []doc
	for _, row := range r {
		rows = append(rows, row.doc())
	}
	g := listed("[", rows, "]", soft)
	g.broken = g.broken || len(r) > 1 && len(r[0]) > 1
	return g
}

// Array is an array of anything else.
type Array []Expr

func (a Array) doc() doc { return listed("[", docs(a), "]", soft) }

func listed(opening string, items []doc, closing string, inner gap) *group {
	return grouped(opening, indented{seq{inner, joined(seq{",", space}, items)}}, whenBroken(","), inner, closing)
}

func docs[E Expr](all []E) (out []doc) {
	for _, e := range all {
		out = append(out, e.doc())
	}
	return out
}

type prefixed struct {
	word string
	Expr
}

func (p prefixed) doc() doc {
	if _, waits := p.Expr.(prefixed); waits {
		return seq{p.word, "(", p.Expr.doc(), ")"}
	}
	return seq{p.word, p.Expr.doc()}
}

// Await waits for a promise.
func Await(e Expr) Expr { return prefixed{"await ", e} }

// Not negates a condition.
func Not(e Expr) Expr { return prefixed{"!", e} }

// Arrow is a function whose body is Result or, where that is nil, Body.
type Arrow struct {
	Async  bool
	Params []Expr
	Result Expr
	Body   []Statement
}

func (a Arrow) doc() doc { return a.laidOut(false) }

// laidOut writes the function. As the last argument of a call, it keeps its parameters on one line.
func (a Arrow) laidOut(hugged bool) doc {
	head := parameters(a.Params)
	if hugged {
		head = render(head, true)
	}
	if a.Async {
		head = seq{"async ", head}
	}
	switch {
	case a.Result == nil:
		return grouped(grouped(head), " => ", block(a.Body))
	case hugged:
		return grouped(head, " =>", grouped(indented{seq{space, a.Result.doc()}}, whenBroken(","), soft))
	}
	return grouped(grouped(head), " =>", grouped(indented{seq{space, a.Result.doc()}}))
}

func parameters(params []Expr) doc {
	if len(params) == 0 {
		return "()"
	}
	if _, isPattern := params[0].(Object); isPattern && len(params) == 1 {
		return seq{"(", params[0].doc(), ")"}
	}
	return listed("(", docs(params), ")", soft)
}

// isSimple reports whether an argument is plain enough to leave a long chain of calls on one line.
func isSimple(e Expr, depth int) bool {
	inner := func(e Expr) bool { return isSimple(e, depth-1) }
	all := func(list []Expr) bool { return !slices.ContainsFunc(list, func(e Expr) bool { return !inner(e) }) }
	if depth <= 0 {
		return false
	}
	switch e := e.(type) {
	case Name, String:
		return true
	case template:
		return all(slices.DeleteFunc(slices.Clone(e), func(part Expr) bool { _, ok := part.(String); return ok }))
	case Array:
		return all(e)
	case Object:
		return !slices.ContainsFunc(e, func(f Field) bool { name, _ := f.Value.(Name); return string(name) != f.Key && !inner(f.Value) })
	case member:
		return isSimple(e.of, depth)
	case call:
		return isSimple(e.callee, depth) && len(e.args) <= depth && all(e.args)
	}
	return false
}

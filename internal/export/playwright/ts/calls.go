package ts

import (
	"regexp"
	"slices"
	"strings"
)

type member struct {
	of   Expr
	name string
}

// Get reads members, one from the other: Get(a, "b", "c") is a.b.c.
func Get(of Expr, names ...string) Expr {
	for _, name := range names {
		of = member{of, name}
	}
	return of
}

func (m member) doc() doc {
	if _, plain := m.of.(Name); plain {
		return seq{m.of.doc(), "." + m.name}
	}
	return seq{m.of.doc(), grouped(indented{seq{soft, "." + m.name}})}
}

type call struct {
	callee Expr
	args   []Expr
}

// Call calls a function.
func Call(callee Expr, args ...Expr) Expr { return call{callee, args} }

// Method calls a member of an object.
func Method(of Expr, name string, args ...Expr) Expr { return call{member{of, name}, args} }

// New makes an object.
func New(class Name, args ...Expr) Expr { return call{"new " + class, args} }

var testCallee = regexp.MustCompile(`^test(\.(skip|step|describe))?$`)

func (c call) doc() doc {
	if c.declaresTest() {
		return seq{Line(c.callee), "(", joined(", ", docs(c.args)), ")"}
	}
	if _, ok := c.callee.(member); ok {
		return c.chain()
	}
	return seq{c.callee.doc(), arguments(c.args)}
}

// declaresTest reports whether a call has the form test("title", () => …). Prettier keeps its arguments on one line.
func (c call) declaresTest() bool {
	if len(c.args) != 2 || !isText(c.args[0]) {
		return false
	}
	_, isFunction := c.args[1].(Arrow)
	return isFunction && testCallee.MatchString(Line(c.callee))
}

func isText(e Expr) bool {
	switch e.(type) {
	case String, template:
		return true
	}
	return false
}

func isArrow(e Expr) bool { _, ok := e.(Arrow); return ok }

func isObject(e Expr) bool {
	switch e.(type) {
	case Object, Open:
		return true
	}
	return false
}

func arguments(args []Expr) doc {
	if len(args) == 0 {
		return "()"
	}
	each, last := docs(args), len(args)-1
	apart := listed("(", each, ")", soft)
	functions := len(slices.DeleteFunc(slices.Clone(args), func(e Expr) bool { return !isArrow(e) }))
	hugged := each[last]
	switch function, ends := args[last].(Arrow); {
	case functions > 1:
		apart.broken = true
		return apart
	case len(args) == 2 && functions == 1 && !ends && breaks(each[0]):
		return seq{"(", joined(", ", each), ")"}
	case ends:
		hugged = function.laidOut(true)
	case !isObject(args[last]) || last > 0 && isObject(args[last-1]):
		return apart
	}
	apart.broken = true
	with := func(end doc) doc { return seq{"(", joined(", ", append(slices.Clone(each[:last]), end)), ")"} }
	if breaks(hugged) {
		return firstFitting(with(&group{doc: hugged, broken: true}), apart)
	}
	return firstFitting(with(hugged), with(opened(hugged)), apart)
}

// opened breaks the braces of an object, or the line after a function's arrow.
func opened(d doc) doc {
	if g, ok := d.(*group); ok {
		return &group{doc: g.doc, broken: true}
	}
	return d
}

// links splits a chain into its start and each member or call that follows.
func (c call) links() (start Expr, links []Expr) {
	for start = c; ; {
		switch e := start.(type) {
		case member:
			start, links = e.of, slices.Insert(links, 0, Expr(e))
			continue
		case call:
			if _, chained := e.callee.(member); chained {
				start, links = e.callee, slices.Insert(links, 0, Expr(e))
				continue
			}
		}
		return start, links
	}
}

func isMember(e Expr) bool { _, ok := e.(member); return ok }

var factory = regexp.MustCompile(`^([A-Z]|this$)`)

// pieces are the lines of a broken chain: its start, and then each call with the members before it.
func (c call) pieces() (pieces []doc, merged bool) {
	start, links := c.links()
	head, name := seq{start.doc()}, Line(start)
	_, startsWithCall := start.(call)
	for ; !startsWithCall && len(links) > 1 && isMember(links[0]) && isMember(links[1]); links = links[1:] {
		name = links[0].(member).name
		head = append(head, "."+name)
	}
	pieces = []doc{head}
	var piece seq
	for _, link := range links {
		if m, ok := link.(member); ok {
			piece = append(piece, "."+m.name)
		} else {
			pieces, piece = append(pieces, append(piece, arguments(link.(call).args))), nil
		}
	}
	return pieces, !startsWithCall && factory.MatchString(name)
}

func (c call) calls() (all []call) {
	start, links := c.links()
	for _, e := range append([]Expr{start}, links...) {
		if one, ok := e.(call); ok {
			all = append(all, one)
		}
	}
	return all
}

// isLong reports whether a chain has so many calls that each may get a line.
func (c call) isLong() bool {
	pieces, merged := c.pieces()
	return len(pieces) > 3 || len(pieces) == 3 && !merged
}

func (c call) chain() doc {
	pieces, merged := c.pieces()
	if !c.isLong() {
		return grouped(pieces...)
	}
	first := 1
	if merged {
		first = 2
	}
	expanded := seq{seq(pieces[:first]), indented{seq{newline{}, joined(newline{}, pieces[first:])}}}
	calls := c.calls()
	involved := func(one call) bool {
		return slices.ContainsFunc(one.args, func(e Expr) bool { return !isSimple(e, 2) })
	}
	if len(calls) > 2 && slices.ContainsFunc(calls, involved) {
		return grouped(expanded)
	}
	return firstFitting(seq(pieces), expanded)
}

// hasNowhereToBreak reports whether a value is better moved to the next line whole.
func hasNowhereToBreak(e Expr) bool {
	switch e := e.(type) {
	case prefixed:
		return hasNowhereToBreak(e.Expr)
	case String:
		return true
	case member:
		_, plain := e.of.(Name)
		return plain || hasNowhereToBreak(e.of)
	case call:
		roomy := func(one call) bool { return len(one.args) > 1 || len(one.args) == 1 && !isShort(one.args[0]) }
		return !strings.HasPrefix(Line(e), "new ") && !e.isLong() && !slices.ContainsFunc(e.calls(), roomy)
	}
	return false
}

func isShort(e Expr) bool {
	switch e.(type) {
	case Name, String:
		return len(Line(e)) <= width/4
	}
	return false
}

// assignment writes a value after "const a =" or "key:". After a short key it stays on the line.
func assignment(left doc, value Expr, shortKey bool) doc {
	_, isTemplate := value.(template)
	switch {
	case shortKey || isTemplate:
		return grouped(left, " ", value.doc())
	case hasNowhereToBreak(value):
		return grouped(left, grouped(indented{seq{space, value.doc()}}))
	}
	return grouped(left, hanging{value.doc()})
}

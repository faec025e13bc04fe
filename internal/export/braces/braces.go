// Package braces writes the expressions and statements that TypeScript and Java
// have in common. Their runtimes have the same members, so only a Dialect differs.
package braces

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
)

// Dialect is how one language writes what the two share.
type Dialect struct {
	Quote func(string) string
	// State writes one of an element's states.
	State func(string) string
	// Await goes before a call that waits, Self before a member of the page at
	// hand, and Getter after a member that takes no argument.
	Await, Self, Getter string
	// Arrow stands between a function's parameters and its body.
	Arrow string
	// Qualified puts a constant's class before it.
	Qualified bool
	Indent    string
	// Width is where a call is wrapped.
	Width int
}

// Writer writes the code of one file.
type Writer struct {
	Dialect
	Suite *model.Suite
	// Captured are the variables that are no strings, since they keep the JSON type of a part of a response.
	Captured []string
	used     map[string]bool
}

// Use notes that the file needs a name imported, and returns it.
func (w *Writer) Use(name string) string {
	if w.used == nil {
		w.used = map[string]bool{}
	}
	w.used[name] = true
	return name
}

// Used lists those names in order.
func (w *Writer) Used() []string { return slices.Sorted(maps.Keys(w.used)) }

// Text writes a string expression.
func (w *Writer) Text(text model.Text) string {
	if constant, ok := text.Constant(); ok {
		return w.Quote(constant)
	}
	var parts []string
	for _, part := range text {
		switch {
		case part.Secret != "":
			parts = append(parts, w.Use("secret")+"("+w.Quote(part.Secret)+")")
		case slices.Contains(w.Captured, part.Variable):
			parts = append(parts, w.member(Camel(part.Variable), "text", nil))
		case part.Variable != "":
			parts = append(parts, Camel(part.Variable))
		default:
			parts = append(parts, w.Quote(part.Literal))
		}
	}
	return strings.Join(parts, " + ")
}

func (w *Writer) texts(texts []model.Text) []string {
	var out []string
	for _, text := range texts {
		out = append(out, w.Text(text))
	}
	return out
}

// Indented moves lines in by some levels.
func (w *Writer) Indented(levels int, lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		if line != "" {
			out[i] = strings.Repeat(w.Indent, levels) + line
		}
	}
	return out
}

// Block writes head { lines } tail.
func (w *Writer) Block(head string, lines []string, tail string) []string {
	return slices.Concat([]string{head + " {"}, w.Indented(1, lines), []string{"}" + tail})
}

// Call writes head(args)tail, one argument a line if it is long.
func (w *Writer) Call(head string, args []string, tail string) []string {
	line := head + "(" + strings.Join(args, ", ") + ")" + tail
	if len(args) < 2 || len(line) <= w.Width {
		return []string{line}
	}
	return slices.Concat([]string{head + "("}, w.Indented(1, strings.Split(strings.Join(args, ",\n"), "\n")), []string{")" + tail})
}

// Selector writes the constant for an element that has a locator.
func (w *Writer) Selector(element *model.Element, hop func(into, css string, index int) string) string {
	expression := w.Use(element.By) + "(" + w.Quote(element.Value) + ")"
	if element.Text != "" {
		expression += ".withText(" + w.Quote(element.Text) + ")"
	}
	var hops []string
	for _, one := range element.Via {
		hops = append(hops, hop(w.Use(strings.TrimPrefix(one.Into, "closed-")), w.Quote(one.CSS), one.Index))
	}
	if len(hops) > 0 {
		expression += ".via(" + strings.Join(hops, ", ") + ")"
	}
	return expression
}

func (w *Writer) locator(page *model.Page, element *model.Element, args []string) string {
	expression, text := Constant(element.Name), ""
	if w.Qualified {
		expression = Pascal(page.Name) + "Page." + expression
	}
	if element.TextParam {
		args, text = args[:len(args)-1], ".withText("+args[len(args)-1]+")"
	}
	if len(args) > 0 {
		expression += ".bind(" + strings.Join(args, ", ") + ")"
	}
	return expression + text
}

// Accessor writes the body of the member that gives tests an element.
func (w *Writer) Accessor(page *model.Page, element *model.Element) []string {
	var args []string
	for _, param := range element.Params {
		args = append(args, Camel(param))
	}
	return w.Call("return "+w.Self+"element", []string{w.locator(page, element, args)}, ";")
}

// Method writes the body of a page object's method.
func (w *Writer) Method(page *model.Page, method *model.Method) (lines []string) {
	for _, op := range method.Ops {
		name, arguments := vocabulary.Operation(op)
		var args []string
		for _, argument := range arguments {
			if use := argument.Element; use != nil {
				args = append(args, w.locator(page, page.Element(use.Name), w.texts(use.Args)))
			} else {
				args = append(args, w.Text(argument.Text))
			}
		}
		lines = append(lines, w.Call(w.Await+w.Self+Camel(name), args, ";")...)
	}
	return lines
}

func (w *Writer) member(owner, name string, args []string) string {
	if len(args) == 0 {
		return owner + "." + Camel(name) + w.Getter
	}
	return owner + "." + Camel(name) + "(" + strings.Join(args, ", ") + ")"
}

// statement writes one step. The function assign gives what goes before a variable's new value.
func (w *Writer) statement(s model.Statement, assign func(variable string) string) []string {
	if s.HTTP != nil {
		return w.http(s, assign)
	}
	page := Camel(s.Page) + "Page"
	if guard := s.If; guard != nil {
		s.If = nil
		condition := w.Await + w.member(page, guard.Element.Name, w.texts(guard.Element.Args)) + ".isShowing()"
		if guard.Not && w.Await != "" {
			condition = "!(" + condition + ")"
		} else if guard.Not {
			condition = "!" + condition
		}
		return w.Block("if ("+condition+")", w.statement(s, assign), "")
	}
	if s.TimeoutMS > 0 {
		page += ".within(" + vocabulary.Seconds(s.TimeoutMS) + ")"
	}
	switch s.Kind {
	case model.Let:
		return w.let(page, s, assign)
	case model.Assert:
		name, args := w.check(s)
		return w.Call(w.Await+w.subject(page, s)+"."+name, args, ";")
	case model.Do:
		name, values := vocabulary.General(s)
		args := w.texts(values)
		if name == vocabulary.Pause {
			args[0] = values[0][0].Literal
		}
		return w.Call(w.Await+page+"."+Camel(name), args, ";")
	}
	args := w.texts(s.Args)
	for i, param := range w.Suite.Page(s.Page).Method(s.Method).Params {
		if param.Flag {
			args[i] = map[bool]string{true: "true", false: "false"}[s.Args[i].Is(model.Yes)]
		}
	}
	return w.Call(w.Await+page+"."+Camel(s.Method), args, ";")
}

func (w *Writer) let(page string, s model.Statement, assign func(string) string) []string {
	target, end := "", ";"
	if s.Variable != "" {
		target = assign(s.Variable)
	}
	if slices.Contains(w.Captured, s.Variable) {
		target, end = target+"new "+w.Use("Value")+"(", ");"
	}
	switch {
	case s.Check != nil:
		return []string{target + w.Await + w.subject(page, s) + ".read()" + end}
	case target == "":
		return nil // Nothing needs the value, and making it does nothing.
	case s.Unique != "":
		return []string{target + w.Use("unique") + "(" + w.Quote(s.Unique) + ")" + end}
	}
	return []string{target + w.Text(s.Value) + end}
}

func (w *Writer) subject(page string, s model.Statement) string {
	owner := page
	for _, member := range vocabulary.Chain(s) {
		var args []string
		for _, argument := range member.Args {
			if use := argument.Element; use != nil {
				args = append(args, w.member(owner, use.Name, w.texts(use.Args)))
			} else {
				args = append(args, w.Text(argument.Text))
			}
		}
		page = w.member(page, member.Name, args)
	}
	return page
}

var (
	// imperative turns a predicate into what follows "should".
	imperative = strings.NewReplacer("does_not_", "not_", "is_", "be_", "equals", "equal", "contains", "contain", "starts", "start",
		"ends", "end", "matches", "match", "shows", "show", "exists", "exist")
	plainInteger = regexp.MustCompile(`^(0|[1-9][0-9]{0,8})$`)
)

func (w *Writer) check(s model.Statement) (string, []string) {
	constant, _ := s.Value.Constant()
	if s.Check.Of == plan.OfState {
		return map[bool]string{false: "shouldBe", true: "shouldNotBe"}[s.Check.Not], []string{w.State(constant)}
	}
	name, takesExpected := vocabulary.Predicate(s)
	name = "should" + Pascal(imperative.Replace(name))
	switch {
	case !takesExpected:
		return name, nil
	case s.Check.Of == plan.OfCount && plainInteger.MatchString(constant):
		return name, []string{constant}
	}
	return name, []string{w.Text(s.Value)}
}

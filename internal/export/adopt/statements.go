package adopt

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/python"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/meaning"
	"github.com/darn/darn/internal/project/syntax"
	"github.com/darn/darn/internal/steps"
)

// grammar is what differs between Python and Java in a test's statements.
type grammar interface {
	// support has a file import a function of the vendored code, and returns its name.
	support(into *file, name string) string
	// reading writes the expression for what a statement reads. judge gives the method that ends an assertion, such as
	// equals.
	reading(w *writer, s model.Statement) string
	judge(w *writer, s model.Statement) (name string, args []string)
	// These write a whole statement.
	asserted(w *writer, call string) string
	timed(w *writer, s model.Statement, write func(model.Statement) []string) []string
	branch(condition string, negated bool, then, otherwise []string) []string
	repeated(w *writer, until string, body []string) []string
}

// writer writes the statements of a Selenium test.
type writer struct {
	*adoption
	grammar
	file *file
	// driver is the code for the browser, and url that for the app's address.
	driver string
	url    func() string
	// variable writes the expression that reads a variable, and assign the code that goes before its new value.
	variable, assign func(name string) string
	// made has the page objects that are already in variables. If it is nil, each use constructs a new one.
	made map[*pageClass]bool
	// fixtures are those of pytest that the statements need.
	fixtures []string
	// assertion is the format of a Python check, such as "assert %s". within is the current statement's timeout in
	// seconds.
	assertion, within string
}

func (a *adoption) newWriter(g grammar, into *file, feature *model.Feature, driver string) *writer {
	w := &writer{adoption: a, grammar: g, file: into, driver: driver, variable: a.spell, made: map[*pageClass]bool{}, assertion: "assert %s"}
	w.assign = func(name string) string { return w.variable(name) + " = " }
	w.url = func() string {
		if held := a.project.BaseURL; held != nil {
			return w.holds(held)
		}
		return a.quote(feature.Profile.URL)
	}
	return w
}

func (w *writer) python() bool { return w.project.Language == syntax.Python }

// holds returns the code for a value that the project keeps, and notes any fixture that it needs.
func (w *writer) holds(held *conventions.Held) string {
	if held.Fixture != "" && !slices.Contains(w.fixtures, held.Fixture) {
		w.fixtures = append(w.fixtures, held.Fixture)
	}
	return w.use(w.file, held)
}

// quote returns a string literal, in the project's quotes unless the others save escapes.
func (a *adoption) quote(text string) string {
	mark, other := '"', '\''
	if a.singleQuotes {
		mark, other = other, mark
	}
	if strings.Count(text, string(mark)) > strings.Count(text, string(other)) {
		mark = other
	}
	switch a.project.Language {
	case syntax.Java:
		return `"` + inASCII(braces.Escape(text, `"`)) + `"`
	case syntax.Python:
		return string(mark) + python.Escape(text, mark) + string(mark)
	}
	return string(mark) + braces.Escape(text, string(mark)) + string(mark)
}

func (w *writer) text(text model.Text) string {
	if constant, ok := text.Constant(); ok {
		return w.quote(constant)
	}
	var parts []string
	for _, part := range text {
		switch {
		case w.held[part.Secret] != nil:
			parts = append(parts, w.holds(w.held[part.Secret]))
		case part.Secret != "":
			w.Result.Secrets = append(w.Result.Secrets, part.Secret)
			parts = append(parts, w.support(w.file, "secret")+"("+w.quote(part.Secret)+")")
		case part.Variable != "":
			parts = append(parts, w.variable(part.Variable))
		default:
			parts = append(parts, w.quote(part.Literal))
		}
	}
	if !w.python() || len(parts) == 1 || slices.ContainsFunc(text, func(p model.Part) bool {
		return p.Secret != "" || p.Variable != "" && w.variable(p.Variable) != p.Variable
	}) {
		return strings.Join(parts, " + ")
	}
	var template strings.Builder
	for _, part := range text {
		if template.WriteString(strings.NewReplacer("{", "{{", "}", "}}").Replace(part.Literal)); part.Variable != "" {
			template.WriteString("{" + part.Variable + "}")
		}
	}
	return "f" + w.quote(template.String())
}

func (w *writer) texts(texts []model.Text) (all []string) {
	for _, text := range texts {
		all = append(all, w.text(text))
	}
	return all
}

func callOf(callee string, args ...string) string {
	return callee + "(" + strings.Join(args, ", ") + ")"
}

// end closes a statement.
func (w *writer) end(code string) []string {
	if w.python() {
		return []string{code}
	}
	return []string{code + ";"}
}

// construct is the code that makes a page object.
func (a *adoption) construct(into *file, pc *pageClass, driver string, address func() string) string {
	var args []string
	for i, param := range a.project.Program.Constructor(pc.class) {
		name := ""
		if a.project.Language == syntax.Python && (len(args) < i || param.ByName) {
			name = param.Name + "="
		}
		switch {
		case param.Rest && i > 0:
		case i == 0:
			args = append(args, driver)
		// A URL parameter with a default is left out, since the default is the project's own.
		case meaning.IsAddress(param) && !param.Optional:
			args = append(args, name+address())
		case !param.Optional:
			args = append(args, name+"10")
		}
	}
	if a.project.Language == syntax.Java && !a.canConstruct(into, pc.class) {
		return callOf("page.make", append([]string{a.refer(into, pc.class) + ".class"}, args...)...)
	}
	if a.project.Language != syntax.Python {
		return "new " + callOf(a.refer(into, pc.class), args...)
	}
	if len(args) == 0 {
		args = []string{driver} // Its constructor is a library's.
	}
	return callOf(a.refer(into, pc.class), args...)
}

// object is the code for a statement's page object.
func (w *writer) object(s model.Statement) string {
	pc := w.classNamed(s.Page)
	code := w.spell(pc.fitted.Object())
	if w.made == nil {
		code = w.construct(w.file, pc, w.driver, w.url)
	}
	if w.within != "" {
		return callOf(w.support(w.file, "within"), code, w.within)
	}
	return code
}

// whole is the code for the page as a whole.
func (w *writer) whole() string {
	if w.within != "" {
		return callOf("page.within", w.within)
	}
	return "page"
}

func (w *writer) view(s model.Statement, use *model.Use) string {
	code := w.object(s) + "." + w.classNamed(s.Page).spelt[use.Name]
	if w.python() && len(use.Args) == 0 {
		return code
	}
	return callOf(code, w.texts(use.Args)...)
}

// chain writes the members that lead from a page or a page object to what a statement reads.
func (w *writer) chain(code string, s model.Statement) string {
	members := vocabulary.Chain(s)
	if s.Element != nil {
		code, members = w.view(s, s.Element), members[1:]
	}
	for _, member := range members {
		var args []string
		for _, argument := range member.Args {
			if argument.Element != nil {
				args = append(args, w.view(s, argument.Element))
			} else {
				args = append(args, w.text(argument.Text))
			}
		}
		if code += "." + w.spell(member.Name); len(args) > 0 || !w.python() {
			code = callOf(code, args...)
		}
	}
	return code
}

var plainInteger = regexp.MustCompile(`^(0|[1-9][0-9]{0,8})$`)

// expected writes the argument of an assertion, if it takes one.
func (w *writer) expected(s model.Statement) []string {
	_, takes := vocabulary.Predicate(s)
	reader, _ := steps.ReaderOf(s.Check.Of)
	switch constant, _ := s.Value.Constant(); {
	case !takes:
		return nil
	case plainInteger.MatchString(constant) && (s.Check.Of == plan.OfCount || w.python() && reader.Value.Type == steps.Number):
		return []string{constant}
	}
	return []string{w.text(s.Value)}
}

// asked is the code for the object that has either() and holds().
func (w *writer) asked() string {
	return w.whole() + map[bool]string{false: ".wholePage()"}[w.python()]
}

func (w *writer) claim(s model.Statement) string {
	if others := s.Or; len(others) > 0 {
		s.Or = nil
		var claims []string
		for _, one := range append([]model.Statement{s}, others...) {
			claims = append(claims, w.deferred(one))
		}
		return callOf(w.asked()+".either", claims...)
	}
	name, args := w.judge(w, s)
	return callOf(w.reading(w, s)+"."+name, args...)
}

func (w *writer) deferred(s model.Statement) string {
	return map[bool]string{true: "lambda: ", false: "() -> "}[w.python()] + w.claim(s)
}

// statements writes a run of steps. A page object is made just before its first use, since its constructor may expect its page.
func (w *writer) statements(all []model.Statement) (lines []string) {
	for i := 0; i < len(all); {
		s, count := all[i], 1
		if i > 0 && all[i-1].Kind == model.Assert && s.Kind != model.Assert {
			lines = append(lines, "")
		}
		var then, otherwise []model.Statement
		if s.If != nil {
			then, otherwise = model.Branches(all[i:])
			count = len(then) + len(otherwise)
		}
		for _, one := range all[i : i+count] {
			lines = append(lines, w.make(one)...)
		}
		if i += count; s.If == nil {
			lines = append(lines, w.statement(s)...)
			continue
		}
		question := ""
		if s.If.Claim != nil {
			question = callOf(w.asked()+".holds", w.deferred(*s.If.Claim))
		} else {
			question = w.view(s, &s.If.Element) + "." + w.spell("is_showing") + "()"
		}
		lines = append(lines, w.branch(question, s.If.Not, w.statements(then), w.statements(otherwise))...)
	}
	return lines
}

// make declares a statement's page object, if that is still to do.
func (w *writer) make(s model.Statement) (lines []string) {
	if s.Page == "" {
		return nil
	}
	pc := w.classNamed(s.Page)
	if pc.Eager && !w.made[pc] {
		lines = w.end("page." + w.spell("wait_until_quiet") + "()")
	}
	if w.made == nil || w.made[pc] {
		return lines
	}
	w.made[pc] = true
	declared := w.object(s) + " = " + w.construct(w.file, pc, w.driver, w.url)
	if !w.python() {
		declared = pc.class.Name + " " + declared
	}
	return append(lines, w.end(declared)...)
}

func (w *writer) statement(s model.Statement) []string {
	if until := s.Until; until != nil {
		s.Until = nil
		return w.repeated(w, w.deferred(*until), w.statement(s))
	}
	if s.TimeoutMS > 0 {
		return w.timed(w, s, w.statement)
	}
	switch s.Kind {
	case model.Assert:
		return w.end(w.asserted(w, w.claim(s)))
	case model.Let:
		return w.let(s)
	case model.Call:
		return w.end(w.call(s))
	}
	name, values := vocabulary.General(s)
	args := w.texts(values)
	if name == vocabulary.Pause {
		args[0] = values[0][0].Literal
	}
	return w.end(callOf(w.whole()+"."+w.spell(name), args...))
}

func (w *writer) let(s model.Statement) []string {
	target := ""
	if s.Variable != "" {
		target = w.assign(s.Variable)
	}
	switch maker, sort := vocabulary.Maker(s); {
	case s.Check != nil:
		return w.end(target + w.reading(w, s) + "." + vocabulary.Fetch(s) + "()")
	case target == "":
		return w.end(w.whole() + "." + w.spell("wait_until_quiet") + "()")
	case maker != "":
		return w.end(target + callOf(w.support(w.file, w.spell(maker)), w.quote(sort)))
	}
	return w.end(target + w.text(s.Value))
}

func (w *writer) call(s model.Statement) string {
	pc := w.classNamed(s.Page)
	receiver, args, theirs := w.object(s), w.texts(s.Args), pc.theirs[s.Method]
	for i, param := range pc.fitted.Method(s.Method).Params {
		if param.Flag {
			args[i] = fmt.Sprint(s.Args[i].Is(model.Yes))
			if w.python() {
				args[i] = strings.ToUpper(args[i][:1]) + args[i][1:]
			}
		}
		switch {
		case !w.python():
		case theirs == nil && (len(args) > 1 || param.Flag):
			args[i] = param.Name + "=" + args[i]
		case theirs != nil && theirs.Params[i].ByName:
			args[i] = theirs.Params[i].Name + "=" + args[i]
		}
	}
	if theirs != nil {
		receiver = callOf("page.on", receiver)
	}
	return callOf(receiver+"."+pc.spelt[s.Method], args...)
}

// operations writes the actions of a new method, each as a name and its arguments.
func (w *writer) operations(page *model.Page, method *model.Method, locator func(*model.Element, []string) string, each func(name string, op model.Op, args []string)) {
	for _, op := range method.Ops {
		name, arguments := vocabulary.Operation(op)
		var args []string
		for _, argument := range arguments {
			if use := argument.Element; use != nil {
				args = append(args, locator(page.Element(use.Name), w.texts(use.Args)))
			} else {
				args = append(args, w.text(argument.Text))
			}
		}
		each(name, op, args)
	}
}

// bound writes a rich locator with the values of its parameters.
func (a *adoption) bound(code string, element *model.Element, args []string) string {
	text := ""
	if element.TextParam && len(args) > 0 {
		args, text = args[:len(args)-1], callOf("."+a.spell("with_text"), args[len(args)-1])
	}
	if len(args) > 0 {
		code = callOf(code+".bind", args...)
	}
	return code + text
}

// withoutFinish leaves out a test's Finish, which the runtime's scenario() performs.
func withoutFinish(statements []model.Statement) []model.Statement {
	return slices.DeleteFunc(slices.Clone(statements), func(s model.Statement) bool { return s.Verb == model.Finish })
}

package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// withFlows returns the statements for a scenario's moves. Each run of moves that other tests may share becomes a call
// of a flow: a login at the start, the spec's set-up steps, or a flow that the spec itself defines.
func (t *testBuilder) withFlows(moves []move) (out []Statement) {
	if t.Plain || t.test.Requests || slices.ContainsFunc(moves, func(m move) bool { return m.Verb == plan.ActAs }) {
		return t.statements(moves)
	}
	for done := 0; done < len(moves); {
		n, flow, values := t.nextFlow(moves, done)
		if flow == nil {
			for n = 1; done+n < len(moves); n++ {
				if _, ahead, _ := t.nextFlow(moves, done+n); ahead != nil {
					break
				}
			}
			out = append(out, t.statements(moves[done:done+n])...)
		} else {
			out = append(out, t.share(flow, t.statements(moves[done:done+n]), values)...)
		}
		done += n
	}
	return out
}

// argument is a value that a flow takes, with the name for its parameter.
type argument struct{ name, value string }

// nextFlow looks for a flow that starts at moves[at]. It returns the number of moves, the flow with no steps yet, and
// its arguments. The flow is nil if none starts there.
func (t *testBuilder) nextFlow(moves []move, at int) (n int, flow *Flow, values []argument) {
	logIn, lead := 0, moves[at].step
	if at == 0 && t.parent == nil {
		logIn, values = loginAtStart(moves)
	}
	length := func(belongs func(*plan.Step) bool) int {
		if n := slices.IndexFunc(moves[at:], func(m move) bool { return !belongs(m.step) }); n >= 0 {
			return n
		}
		return len(moves) - at
	}
	switch {
	case lead.Origin != nil && lead.Origin.Flow != "" && (at == 0 || moves[at-1].step.Origin != lead.Origin):
		n = length(func(step *plan.Step) bool { return step.Origin == lead.Origin })
		flow, values = &Flow{Name: firstWords(t.passwords.redact(plainWords(lead.Origin.Flow)), 6), LogsIn: n == logIn}, nil
		for _, name := range sortedKeys(lead.Origin.Args) {
			values = append(values, argument{snake(name, "value"), lead.Origin.Args[name]})
		}
	case logIn > 0:
		n, flow = logIn, &Flow{Name: "log_in", LogsIn: true}
	case lead.SetUp && len(t.spec.Scenarios) > 1:
		n, flow = length(func(step *plan.Step) bool { return step.SetUp }), &Flow{Name: "set_up_" + t.feature.Name}
	}
	if end := at + n; flow == nil || moves[at].decided || end < len(moves) && moves[end].decided || slices.ContainsFunc(moves[at:end], unshareable) {
		return 0, nil, nil
	}
	return n, flow, values
}

// unshareable reports whether a move cannot be in a flow, because it needs more than a browser and the flow's
// parameters.
func unshareable(m move) bool {
	return m.Verb == plan.Remember || m.Verb == plan.Upload || m.before != "" || ofWorld(m.Action) || m.UsesEmail() ||
		m.Check != nil && (steps.IsKept(m.Check.Of) || m.Check.TakesPicture() || m.Reads(plan.OfAccessibility))
}

var loginWords = regexp.MustCompile(`(?i)(log|sign)[ _-]?(in|on)`)

// isLogin reports whether a form's moves log in: they type one password and at most one other value, and then send the
// form, and the name of the page or button says "log in" or "sign in".
func isLogin(group []move) bool {
	var typed, passwords int
	words := group[0].on
	for _, m := range group {
		if m.Verb == plan.Type {
			typed++
		}
		if m.Password {
			passwords++
		}
		if m.Element != nil && sendsForm(m) {
			words += " " + m.Element.Fingerprint.Name
		}
	}
	return passwords == 1 && typed <= 2 && sendsForm(group[len(group)-1]) && loginWords.MatchString(words)
}

// loginAtStart returns how many of a test's first moves open a page and log in there, with the path, username and
// password. It returns 0 unless the login is known to succeed and another action follows it.
func loginAtStart(moves []move) (n int, values []argument) {
	for n < len(moves) && (moves[n].Verb == plan.Open || moves[n].Verb == plan.Click) && moves[n].If == nil && n < 2 {
		n++
	}
	if n == 0 || n == len(moves) || moves[0].Verb != plan.Open {
		return 0, nil
	}
	form := moves[n : n+formLength(moves[n:])]
	if !isLogin(form) {
		return 0, nil
	}
	proved := false
	for n += len(form); n < len(moves) && moves[n].ofIntent && !moves[n].first && !moves[n].acts(); n++ {
		proved = proved || moves[n].Reads(plan.OfSession) && !moves[n].Check.Not
	}
	next := slices.IndexFunc(moves[n:], move.acts)
	if next < 0 || !proved && moves[n+next].on == form[0].on {
		return 0, nil
	}
	values = []argument{{"path", moves[0].Value}}
	for _, m := range form {
		if m.Verb == plan.Type {
			values = append(values, argument{map[bool]string{true: "password", false: "username"}[m.Password], m.Value})
		}
	}
	return n, values
}

// share makes statements the steps of a flow, and returns the statement that runs it. A single statement is not worth a
// flow, and is returned as it is.
func (t *testBuilder) share(flow *Flow, statements []Statement, values []argument) []Statement {
	if len(statements) < 2 || t.err != nil {
		return statements
	}
	f := &flowBuilder{testBuilder: t, flow: flow}
	for _, given := range values {
		f.given = append(f.given, givenText{given.name, t.read(given.value, given.name == "password" && flow.LogsIn)})
	}
	for _, step := range statements {
		syntax := syntaxOf(step)
		flow.Steps = append(flow.Steps, step.mapped(func(text Text) Text {
			if slices.ContainsFunc(syntax, text.Is) {
				return text
			}
			return f.abstract(text)
		}))
	}
	return []Statement{{Kind: Run, Method: t.addFlow(flow).Name, Args: f.args}}
}

// syntaxOf returns the values of a statement that renderers write as code, such as the "visible" in is_visible(). They
// must not become parameters.
func syntaxOf(statement Statement) []string {
	words := []string{Yes, No}
	for _, part := range statement.Parts() {
		named := part.Check != nil && slices.Contains([]plan.Subject{plan.OfState, plan.OfOutcome, plan.OfPosition, plan.OfCount}, part.Check.Of)
		if word, _ := part.Value.Constant(); named || part.Kind == Do && part.Verb != plan.Open {
			words = append(words, word)
		}
	}
	return words
}

// flowBuilder gathers a flow's parameters together with the arguments of one run of it.
type flowBuilder struct {
	*testBuilder
	flow  *Flow
	given []givenText
	args  []Text
	// names has the name that was wanted for each parameter, before it was made unique.
	names []string
}

type givenText struct {
	name string
	text Text
}

// abstract puts parameters in place of the flow's arguments and of the test's variables.
func (f *flowBuilder) abstract(text Text) (out Text) {
	if at := slices.IndexFunc(f.given, func(given givenText) bool { return len(text) > 0 && slices.Equal(given.text, text) }); at >= 0 {
		return Text{f.param(f.given[at].name, text)}
	}
	for _, part := range text {
		switch {
		case part.Variable != "":
			out = append(out, f.param(part.Variable, Text{part}))
		case part.Literal != "" && !f.flow.LogsIn:
			out = append(out, f.withinLiteral(part.Literal, f.given)...)
		default:
			out = append(out, part)
		}
	}
	return out
}

// withinLiteral replaces arguments that occur inside a longer text with their parameters, such as "Ann" in "Welcome,
// Ann".
func (f *flowBuilder) withinLiteral(text string, given []givenText) (out Text) {
	if len(given) == 0 {
		return Literal(text)
	}
	value, _ := given[0].text.Constant()
	for i, piece := range aroundWords(text, value) {
		if i > 0 {
			out = append(out, f.param(given[0].name, given[0].text))
		}
		out = append(out, f.withinLiteral(piece, given[1:])...)
	}
	return out
}

func (f *flowBuilder) param(name string, value Text) Part {
	var taken []string
	for i, param := range f.flow.Params {
		if f.names[i] == name && slices.Equal(f.args[i], value) {
			return Part{Variable: param.Name}
		}
		taken = append(taken, param.Name)
	}
	own := name
	if isObjectName(own) {
		own += "_value"
	}
	own = f.paramName(taken, own)
	f.flow.Params, f.args, f.names = append(f.flow.Params, Param{Name: own}), append(f.args, value), append(f.names, name)
	return Part{Variable: own}
}

// addFlow returns the suite's flow that has the same steps. If there is none, it names the given flow and adds it.
func (t *testBuilder) addFlow(flow *Flow) *Flow {
	same := func(other *Flow) bool { return other.key() == flow.key() }
	if known := first(t.Suite.Flows, same); known != nil {
		return known
	}
	names := []string{flow.Name, flow.Name + "_flow"}
	if flow.LogsIn {
		names = []string{flow.Name, flow.Name + "_from_" + flow.Steps[0].Page}
	}
	if former := first(t.Earlier.Flows, same); former != nil {
		names = slices.Insert(names, 0, former.Name)
	}
	flow.Name = pick(func(name string) bool {
		return t.ReservedLocal(name) || t.hasLocal(name)
	}, slices.DeleteFunc(append(names, "shared_steps"), isObjectName)...)
	t.Suite.Flows = append(t.Suite.Flows, flow)
	return flow
}

// key is equal for flows that do the same thing.
func (f Flow) key() string {
	f.Name = ""
	return string(CompactJSON(f))
}

// isObjectName reports whether a name could clash with that of a page object or a test.
func isObjectName(name string) bool {
	return strings.HasSuffix(name, "_page") || strings.HasPrefix(name, "test_") || isComponentName(name)
}

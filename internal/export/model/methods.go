package model

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// methodBuilder gathers a method together with the arguments of one call to it.
type methodBuilder struct {
	*testBuilder
	method Method
	args   []Text
}

// call returns a statement that calls the page's method for some moves, and adds that method if it is new.
func (t *testBuilder) call(group []move) Statement {
	m := &methodBuilder{testBuilder: t}
	for _, one := range group {
		t.step = one.step
		m.method.Ops = append(m.method.Ops, m.op(one, len(group) > 1))
	}
	if t.err != nil {
		return Statement{}
	}
	names := actionNames(group[0], m.method.Ops[0])
	if len(group) > 1 {
		names = formNames(group, &m.method)
	}
	return Statement{Kind: Call, Method: t.ensurePage(t.page).addMethod(&m.method, names).Name, Args: m.args}
}

func (m *methodBuilder) op(one move, grouped bool) Op {
	op := Op{Verb: one.Verb}
	optional := one.Verb == plan.Press || one.Verb == plan.Submit || one.OptionElement != nil
	if one.Element != nil || one.Target != nil && one.OptionElement == nil || !optional {
		op.Element = m.bound(m.use(one.Element, one.words()))
	}
	switch one.Verb {
	case plan.Type, plan.Append:
		op.Value = m.param(Param{Name: fieldParam(op.Element)}, m.read(one.Value, one.Password))
		op.Lenient = one.lenient
	case plan.Select:
		m.choice(one, &op)
	case plan.Tick, plan.Untick:
		if grouped {
			state := map[plan.Verb]string{plan.Tick: Yes, plan.Untick: No}[one.Verb]
			op.Verb, op.Value = plan.Tick, m.param(Param{Name: flagParam(op.Element), Flag: true}, Literal(state))
		}
	case plan.Press, plan.Scroll:
		op.Value = m.paramIfVaries("key", m.text(one.Value))
	case plan.Upload:
		op.Value = m.param(Param{Name: "files"}, m.uploads(one.Value))
	case plan.Drag:
		op.Other = m.bound(m.use(one.ToElement, one.To))
	case plan.Submit:
		if one.Element != nil && isButton(one.Element) {
			op.Verb = plan.Click
		}
	}
	return op
}

// words returns the target that describes a move's Element. It is nil for "Submit the form", where the target is the
// form and the recorded element may be its button.
func (m move) words() *plan.Target {
	if m.Verb == plan.Submit && m.Element != nil {
		return nil
	}
	return m.Target
}

func (m *methodBuilder) choice(one move, op *Op) {
	if one.OptionElement != nil {
		op.Other = m.bound(m.use(one.OptionElement, nil))
		if one.Element != nil && one.Element.Fingerprint.Tag == "input" {
			op.Value = m.paramIfVaries("search", m.text(one.Value))
		}
		return
	}
	// Prefer the option's full text as it was recorded, unless the step's value is a variable.
	option := one.Option
	if option == "" || hasPlaceholder(one.Value) && !hasPlaceholder(option) {
		option = one.Value
	}
	op.Value = m.param(Param{Name: fieldParam(op.Element)}, m.text(option))
}

func hasPlaceholder(template string) bool {
	return slices.ContainsFunc(plan.Parts(template), func(part plan.Part) bool { return part.Kind != plan.Literal })
}

// flagParam names the parameter for a checkbox by the start of its label: accept_the_terms.
func flagParam(checkbox *Use) string {
	return firstWords(strings.TrimPrefix(stem(checkbox.Name), "i_"), 4)
}

// fieldParam names the parameter for a field, unless its label is a sentence.
func fieldParam(field *Use) string {
	if name, _, _ := strings.Cut(stem(field.Name), "_or_"); strings.HasPrefix(name, "search") {
		return "query"
	} else if strings.Count(name, "_") < 3 {
		return name
	}
	return "text"
}

// param adds a parameter to the method and its value to this call, and returns a reference to the parameter.
func (m *methodBuilder) param(param Param, value Text) Text {
	var taken []string
	for _, other := range m.method.Params {
		taken = append(taken, other.Name)
	}
	param.Name = m.paramName(taken, param.Name)
	m.method.Params, m.args = append(m.method.Params, param), append(m.args, value)
	return Text{{Variable: param.Name}}
}

// paramIfVaries keeps a constant in the method, and makes a parameter of anything else.
func (m *methodBuilder) paramIfVaries(name string, value Text) Text {
	if varies(value) {
		return m.param(Param{Name: name}, value)
	}
	return value
}

// bound passes an element's arguments through the method's parameters.
func (m *methodBuilder) bound(use *Use) *Use {
	for i, arg := range use.Args {
		if name := m.ensurePage(m.page).Element(use.Name).Params[i]; m.Suite.Upgraded {
			use.Args[i] = m.paramIfVaries(name, arg)
		} else {
			use.Args[i] = m.param(Param{Name: name}, arg)
		}
	}
	return use
}

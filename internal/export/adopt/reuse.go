package adopt

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/meaning"
	"github.com/darn/darn/internal/project/syntax"
)

// move is one action of a test, with its values.
type move struct {
	verb    plan.Verb
	page    *model.Page
	element *model.Element
	// args fill the element's parameters.
	args  []model.Text
	value model.Text
	// ends is the number of statements that are complete after this move, or 0 if it is in the middle of one.
	ends int
	// leaves is true when the next action or check is on another page.
	leaves bool
	// fresh is true for a field that can be assumed empty: its form has a password, and the test has not yet typed into
	// it. A method that types without clearing is then good enough.
	fresh bool
}

// call is a use of one of the project's methods.
type call struct {
	pageClass *pageClass
	method    *meaning.Method
	args      []model.Text
	// moves is the number of moves that it performs.
	moves int
	// elements are the recorded elements that its locators find.
	elements []reached
}

type reached struct {
	at      *meaning.Locator
	element *model.Element
}

// moves lists the actions of the leading statements, up to the first that is not an action or has a condition, a repeat
// or a timeout.
func (t *fitter) moves(statements []model.Statement) (all []move) {
	for i, s := range statements {
		page := t.suite.Page(s.Page)
		if s.If != nil || s.Until != nil || s.TimeoutMS > 0 || s.Kind != model.Call && s.Kind != model.Do || page == nil {
			break
		}
		if s.Kind == model.Do {
			all = append(all, move{verb: s.Verb, page: page, value: s.Value})
		} else {
			all = append(all, t.movesOf(page, s)...)
		}
		last := &all[len(all)-1]
		last.ends, last.leaves = i+1, s.Verb == plan.Open || i+1 < len(statements) && statements[i+1].Page != s.Page
	}
	return all
}

func (t *fitter) movesOf(page *model.Page, s model.Statement) (all []move) {
	method := page.Method(s.Method)
	bind := func(text model.Text) (bound model.Text) {
		for _, part := range text {
			if at := slices.IndexFunc(method.Params, func(p model.Param) bool { return p.Name == part.Variable }); at >= 0 {
				bound = append(bound, s.Args[at]...)
			} else {
				bound = append(bound, part)
			}
		}
		return bound
	}
	for _, op := range method.Ops {
		m := move{verb: op.Verb, page: page, value: bind(op.Value)}
		if op.Element != nil {
			m.element = page.Element(op.Element.Name)
			m.fresh = asksPassword(page, method) && !t.typed[m.element]
			for _, arg := range op.Element.Args {
				m.args = append(m.args, bind(arg))
			}
			m.element = withValues(m.element, m.args)
		}
		if m.verb == plan.Tick && m.value != nil {
			m.verb, m.value = map[bool]plan.Verb{true: plan.Tick, false: plan.Untick}[m.value.Is(model.Yes)], nil
		}
		if op.Other != nil || op.Lenient {
			m.verb = ""
		}
		all = append(all, m)
	}
	return all
}

// withValues returns an element whose fingerprint has the values that are known in place of its parameters.
func withValues(element *model.Element, args []model.Text) *model.Element {
	if element.Identity == nil || len(args) == 0 {
		return element
	}
	pairs := []string{"{{", "{"}
	for i, arg := range args {
		if value, constant := arg.Constant(); constant {
			pairs = append(pairs, "{"+strconv.Itoa(i+1)+"}", value)
		}
	}
	own := *element
	own.Identity = &model.Identity{Is: element.Identity.Is.Map(strings.NewReplacer(pairs...).Replace)}
	return &own
}

func asksPassword(page *model.Page, method *model.Method) bool {
	return slices.ContainsFunc(method.Uses(), func(use *model.Use) bool { return isPassword(page.Element(use.Name)) })
}

func isPassword(element *model.Element) bool {
	return element.Identity != nil && element.Identity.Is.Type == "password"
}

// cover returns calls of the project's methods that together perform the leading moves and end at the end of a
// statement. It also returns the number of statements, which is 0 if no calls fit.
func (t *fitter) cover(moves []move) (calls []call, statements int) {
	if len(moves) == 0 {
		return nil, 0
	}
	tried := map[int]bool{}
	for _, c := range t.calls(moves) {
		if ends := moves[c.moves-1].ends; ends > 0 {
			return []call{c}, ends
		}
		if !tried[c.moves] {
			if rest, ends := t.cover(moves[c.moves:]); ends > 0 {
				return append([]call{c}, rest...), ends
			}
		}
		tried[c.moves] = true
	}
	return nil, 0
}

// calls lists the project's methods that do exactly what some leading moves do, best first.
func (t *fitter) calls(moves []move) (all []call) {
	for _, pc := range t.pageClasses {
		for i := range pc.Methods {
			m := &matcher{fitter: t, pageClass: pc, method: &pc.Methods[i], bound: map[meaning.Part]model.Text{}}
			if c, ok := m.match(moves); ok && pc.lacks == "" && !pc.Acts {
				all = append(all, c)
			}
		}
	}
	rank := func(c call) int {
		return map[bool]int{true: 2}[t.existing(moves[c.moves-1].page) == c.pageClass] + map[bool]int{true: 1}[c.method.Decl.Owner == c.pageClass.class]
	}
	slices.SortStableFunc(all, func(a, b call) int {
		return cmp.Or(b.moves-a.moves, rank(b)-rank(a), len(a.method.Effects)-len(b.method.Effects), len(a.args)-len(b.args))
	})
	return all
}

// matcher compares what one of the project's methods does with a test's moves.
type matcher struct {
	*fitter
	pageClass *pageClass
	method    *meaning.Method
	// bound has the value of each parameter, or of each of its fields.
	bound map[meaning.Part]model.Text
	// surely counts the elements that the method is sure to find.
	surely int
}

func (m *matcher) match(moves []move) (call, bool) {
	c, effects, expects := call{pageClass: m.pageClass, method: m.method}, m.method.Effects, false
	for _, effect := range effects {
		if effect.Verb == plan.Wait {
			actsOnIt := func(other meaning.Effect) bool {
				return other.Verb != plan.Wait && reflect.DeepEqual(other.At, effect.At)
			}
			expects = expects || effect.At == nil || !slices.ContainsFunc(effects, actsOnIt)
			continue
		}
		if c.moves == len(moves) || !m.performs(effect, moves[c.moves]) {
			return c, false
		}
		if element := moves[c.moves].element; element != nil && len(element.Params) == 0 {
			c.elements = append(c.elements, reached{effect.At, element})
		}
		c.moves, expects = c.moves+1, false
	}
	for i := range m.method.Params {
		c.args = append(c.args, m.argument(i))
	}
	// A method that ends by waiting for something else, such as the next page, fits only if the test goes on to another
	// page. It would hang on a form that is refused.
	complete := c.moves > 0 && !slices.ContainsFunc(c.args, func(arg model.Text) bool { return len(arg) == 0 })
	return c, complete && (!expects || moves[c.moves-1].leaves) && m.belongs(moves[:c.moves])
}

// argument returns the value for a parameter, or nil if there is none. If the method reads fields of it, as in
// user.name, the value is an object that the project keeps or, in JavaScript, a new object literal.
func (m *matcher) argument(i int) model.Text {
	fields, values, plain := map[string]model.Text{}, map[string]string{}, m.method.Params[i].Type != "string"
	for part, text := range m.bound {
		if part.Param == i+1 && part.Field != "" {
			fields[part.Field], plain = text, plain && plainField.MatchString(part.Field)
			if value, known := m.actual(text); known {
				values[part.Field] = value
			}
		}
	}
	whole := m.bound[meaning.Part{Param: i + 1}]
	switch {
	case len(fields) == 0:
		return whole
	case whole != nil:
		return nil
	}
	if held := m.project.Record(values); held != nil && len(values) == len(fields) {
		return model.Text{{Secret: m.standIn(held)}}
	}
	if m.project.Language != syntax.JavaScript || !plain {
		return nil
	}
	object := &conventions.Held{}
	m.objects[object] = fields
	return model.Text{{Secret: m.standIn(object)}}
}

var plainField = regexp.MustCompile(`^\.\w+$`)

// belongs reports whether the class is one that a person would use for these moves.
func (m *matcher) belongs(moves []move) bool {
	last := moves[len(moves)-1]
	switch {
	case m.existing(last.page) == m.pageClass:
		return true
	case m.method.Decl.Owner != m.pageClass.class && last.element != nil:
		return false
	case last.element == nil:
		return moves[0].verb == plan.Open || m.surely > 0
	}
	// A header or a menu is the same on every page.
	shared := last.element.Identity != nil && !slices.Contains([]string{"", "main"}, last.element.Identity.Is.Landmark)
	return m.surely > 1 || m.surely > 0 && (shared && !m.evidence(m.pageClass, last.page).elsewhere || !strings.HasSuffix(m.pageClass.class.Name, "Page"))
}

func (m *matcher) performs(effect meaning.Effect, to move) bool {
	verb := effect.Verb
	if verb == plan.Append && to.fresh {
		verb = plan.Type
	}
	switch {
	case effect.Verb == plan.Tick && len(effect.Text) > 0:
		flag := map[plan.Verb]string{plan.Tick: model.Yes, plan.Untick: model.No}[to.verb]
		return flag != "" && len(effect.Text) == 1 && effect.Text[0].Param > 0 && m.gives(effect.Text, model.Literal(flag)) && m.reaches(effect.At, to)
	case verb != to.verb:
		return false
	case verb == plan.Open:
		return m.opens(effect, to.value)
	case to.element == nil && verb == plan.Press:
		// The key goes to the field that the method has just typed into.
		return m.gives(effect.Text, to.value) && (effect.At == nil || m.typesInto(effect.At))
	}
	return m.reaches(effect.At, to) && m.gives(effect.Text, to.value)
}

func (m *matcher) typesInto(at *meaning.Locator) bool {
	effects := slices.DeleteFunc(slices.Clone(m.method.Effects), func(e meaning.Effect) bool { return e.Verb == plan.Wait })
	press := slices.IndexFunc(effects, func(e meaning.Effect) bool { return e.Verb == plan.Press })
	return press > 0 && effects[press-1].Verb != plan.Click && reflect.DeepEqual(effects[press-1].At, at)
}

func (m *matcher) opens(effect meaning.Effect, address model.Text) bool {
	text, constant := address.Constant()
	theirs, known := m.address(effect, origin(m.feature.Profile.URL))
	ours, err := resolve(m.feature.Profile.URL, text)
	return constant && known && err == nil && !strings.Contains(text, "//") && *ours == *theirs
}

var originPart = regexp.MustCompile(`^\w+://[^/?#]*`)

func origin(address string) string { return originPart.FindString(address) }

// gives reports whether a text in the method equals a value of the test. If the text is a parameter with no value yet,
// it is bound to that value.
func (m *matcher) gives(theirs meaning.Text, ours model.Text) bool {
	if len(theirs) == 1 && theirs[0].Param > 0 {
		if m.bound[theirs[0]] == nil {
			m.bound[theirs[0]] = ours
		}
		return slices.Equal(m.bound[theirs[0]], ours)
	}
	text, known := m.project.Program.Resolve(theirs)
	wanted, settled := m.actual(ours)
	return known && settled && text == wanted
}

var identitySlot = regexp.MustCompile(`^\{(\d+)\}$`)

// reaches reports whether a locator finds a move's element. A parameter in it takes the element's name.
func (m *matcher) reaches(at *meaning.Locator, to move) bool {
	if at == nil || to.element == nil {
		return false
	}
	names := []string{""}
	if _, constant := at.Value.Constant(); !constant && to.element.Identity != nil {
		names = []string{to.element.Identity.Is.Text, to.element.Identity.Is.Name, to.element.Identity.Is.Field}
	}
	for _, name := range names {
		before := maps.Clone(m.bound)
		if value, ok := m.fill(at.Value, name, to); ok {
			if found := finds(at, value, to.element); found != not {
				m.surely += map[certainty]int{sure: 1}[found]
				return true
			}
		}
		m.bound = before
	}
	return false
}

// fill puts one of an element's recorded texts in place of the parameters in a locator.
func (m *matcher) fill(value meaning.Text, name string, to move) (filled string, ok bool) {
	arg := model.Literal(name)
	if slot := identitySlot.FindStringSubmatch(name); slot != nil && len(to.args) > 0 {
		n, _ := strconv.Atoi(slot[1]) // It is digits.
		arg = to.args[min(max(n, 1), len(to.args))-1]
	} else if strings.ContainsAny(name, `{'"\`) {
		return "", false
	}
	for _, part := range value {
		if part.Setting != nil || part.Param > 0 && (name == "" || !m.gives(meaning.Text{part}, arg)) {
			return "", false
		}
		filled += cmp.Or(part.Literal, name)
	}
	return filled, true
}

// actual returns a text's value, and false if that is not known until the test runs.
func (a *adoption) actual(text model.Text) (string, bool) {
	var out strings.Builder
	for _, part := range text {
		value, known := a.Options.Secrets[part.Secret]
		if held := a.held[part.Secret]; held != nil {
			value, known = held.Value, true
		}
		if !known && part.Literal == "" {
			return "", false
		}
		out.WriteString(part.Literal + value)
	}
	return out.String(), true
}

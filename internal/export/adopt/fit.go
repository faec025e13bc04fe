package adopt

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/meaning"
	"github.com/darn/darn/internal/project/syntax"
)

// fitter rewrites one test's statements to use the project's page objects.
type fitter struct {
	*adoption
	feature *model.Feature
	// typed has the elements that the test has acted on so far.
	typed map[*model.Element]bool
	// opened has the words of the last address.
	opened []string
}

// fit returns a feature whose statements name the pages and members of the fitted suite.
func (a *adoption) fit(feature *model.Feature) *model.Feature {
	fitted := *feature
	fitted.Tests = nil
	for _, test := range feature.Tests {
		t, own := &fitter{adoption: a, feature: feature, typed: map[*model.Element]bool{}}, *test
		own.Data, own.Steps, own.Cleanup = t.statements(test.Data), t.statements(test.Steps), t.statements(test.Cleanup)
		fitted.Tests = append(fitted.Tests, &own)
	}
	return &fitted
}

func (t *fitter) statements(all []model.Statement) (fitted []model.Statement) {
	all = slices.Clone(all)
	for i := range all {
		all[i] = t.withCredentials(all[i])
	}
	for len(all) > 0 {
		calls, done := t.cover(t.moves(all))
		for _, c := range calls {
			fitted = append(fitted, t.reuse(c))
		}
		// A method such as login() is taken to lead to its usual page, unless the test first opened another page's address.
		if n := len(calls) - 1; n >= 0 && done < len(all) && all[done].Page != all[done-1].Page && !t.askedFor(all[done].Page) {
			t.follows(calls[n], t.suite.Page(all[done].Page))
		}
		if done == 0 {
			fitted, done = append(fitted, t.statement(all[0])), 1
		}
		for _, s := range all[:done] {
			t.note(s)
		}
		all = all[done:]
	}
	return fitted
}

// note remembers what a statement has opened or acted on.
func (t *fitter) note(s model.Statement) {
	if address, _ := s.Value.Constant(); s.Verb == plan.Open {
		t.opened = words(address)
	}
	if page := t.suite.Page(s.Page); s.Kind == model.Call {
		for _, use := range page.Method(s.Method).Uses() {
			t.typed[page.Element(use.Name)] = true
		}
	}
}

// askedFor reports whether the last address that the test opened has several words and ends in a word of a page's name,
// as /account/orders does for orders.
func (t *fitter) askedFor(page string) bool {
	return len(t.opened) > 1 && hasWord(words(page), t.opened[len(t.opened)-1])
}

// withCredentials replaces a call's password, and the username before it, with the project's own settings if those have
// the same values.
func (t *fitter) withCredentials(s model.Statement) model.Statement {
	if s.Kind != model.Call {
		return s
	}
	s.Args = slices.Clone(s.Args)
	hold := func(i int, password bool) bool {
		value, known := t.actual(s.Args[i])
		held := t.project.Credential(value, password)
		if known && held != nil {
			s.Args[i] = model.Text{{Secret: t.standIn(held)}}
		}
		return known && held != nil
	}
	password := slices.IndexFunc(s.Args, func(arg model.Text) bool { return len(arg) == 1 && arg[0].Secret != "" })
	for i := len(s.Args) - 1; password >= 0 && i >= password; i-- {
		if len(s.Args[i]) == 1 && s.Args[i][0].Secret != "" && hold(i, true) && i > 0 {
			hold(i-1, false)
			break
		}
	}
	return s
}

// standIn returns a made-up secret name, such as "=0", by which a model.Text can refer to a value that the project
// keeps. No environment variable can have such a name.
func (a *adoption) standIn(held *conventions.Held) string {
	for name, other := range a.held {
		if other == held {
			return name
		}
	}
	name := "=" + strconv.Itoa(len(a.held))
	a.held[name] = held
	return name
}

// reuse is the statement for a call of one of the project's methods.
func (t *fitter) reuse(c call) model.Statement {
	pc, d := c.pageClass, c.method.Decl
	if name := pc.class.Name + "." + d.Name; !slices.Contains(t.Reused, name) {
		t.Reused = append(t.Reused, name)
	}
	// The runtime wraps Playwright's locators, so it can check fingerprints inside the project's own methods too.
	for _, known := range pc.Locators {
		for _, one := range c.elements {
			if t.project.Language == syntax.JavaScript && reflect.DeepEqual(known.Locator, one.at) {
				t.ledger.share(t.keyOf(pc, known), one.element)
			}
		}
	}
	name := unused(func(name string) bool { return pc.spelt[name] != "" && pc.theirs[name] != c.method }, strings.Join(words(d.Name), "_"))
	if pc.theirs[name] == nil {
		method := &model.Method{Name: name}
		for i, param := range c.method.Params {
			isFlag := func(e meaning.Effect) bool { return e.Verb == plan.Tick && len(e.Text) == 1 && e.Text[0].Param == i+1 }
			method.Params = append(method.Params, model.Param{Name: strings.Join(words(param.Name), "_"), Flag: slices.ContainsFunc(c.method.Effects, isFlag)})
		}
		pc.theirs[name], pc.spelt[name], pc.fitted.Methods = c.method, d.Name, append(pc.fitted.Methods, method)
	}
	return model.Statement{Kind: model.Call, Page: pc.fitted.Name, Method: name, Args: c.args}
}

// statement adds the members that a statement needs to the project's page objects, and returns it with their names.
func (t *fitter) statement(s model.Statement) model.Statement {
	page := t.suite.Page(s.Page)
	if s.Verb == plan.Open {
		s.Value = t.fromOrigin(s.Value)
	}
	if s.Kind != model.Call && len(s.Reads()) == 0 {
		s.Page = ""
		return s
	}
	pc := t.classFor(page)
	if s.Kind == model.Call {
		s.Method = t.addMethod(pc, page, page.Method(s.Method))
	}
	return t.reading(pc, page, s)
}

// fromOrigin turns a relative address into an absolute path, since the project's base URL may have a different path
// from the spec's.
func (t *fitter) fromOrigin(address model.Text) model.Text {
	text, constant := address.Constant()
	if t.project.BaseURL == nil || !constant || strings.HasPrefix(text, "/") || strings.Contains(text, ":") {
		return address
	}
	if full, err := resolve(t.feature.Profile.URL, text); err == nil {
		return model.Literal(full.String())
	}
	return address
}

// reading adds an accessor for each element that a statement looks at, and returns the statement with their names.
func (t *fitter) reading(pc *pageClass, page *model.Page, s model.Statement) model.Statement {
	use := func(use *model.Use) *model.Use {
		if use == nil || use.Name == "" {
			return use
		}
		return &model.Use{Name: t.addAccessor(pc, page, page.Element(use.Name)), Args: use.Args}
	}
	inner := func(claim *model.Statement) *model.Statement {
		if claim == nil {
			return nil
		}
		return new(t.reading(pc, page, *claim))
	}
	s.Page, s.Element, s.Other, s.Until = pc.fitted.Name, use(s.Element), use(s.Other), inner(s.Until)
	if s.If != nil {
		s.If = &model.Guard{Element: *use(&s.If.Element), Claim: inner(s.If.Claim), Again: s.If.Again, Not: s.If.Not}
	}
	s.Ignoring, s.Or = slices.Clone(s.Ignoring), slices.Clone(s.Or)
	for i := range s.Ignoring {
		s.Ignoring[i] = *use(&s.Ignoring[i])
	}
	for i := range s.Or {
		s.Or[i] = *inner(&s.Or[i])
	}
	return s
}

// unused returns the first of some names that is not taken, or else the last with a number.
func unused(taken func(string) bool, names ...string) string {
	for n := 2; ; n++ {
		if at := slices.IndexFunc(names, func(name string) bool { return !taken(name) }); at >= 0 {
			return names[at]
		}
		last := names[len(names)-1]
		if n > 2 {
			last = last[:strings.LastIndex(last, "_")]
		}
		names = []string{last + "_" + strconv.Itoa(n)}
	}
}

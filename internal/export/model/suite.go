package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/darn/darn/internal/plan"
)

// narrowed returns a suite of these features, with only the page members that they use.
func (s *Suite) narrowed(features []*Feature) *Suite {
	out := &Suite{Features: features, Upgraded: s.Upgraded}
	for _, feature := range features {
		for _, test := range feature.Tests {
			out.copyUsed(s, test.Statements())
		}
	}
	return out
}

// copyUsed copies from another suite the flows and page members that statements use.
func (s *Suite) copyUsed(from *Suite, statements []Statement) {
	for _, statement := range statements {
		if flow := from.Flow(statement.Method); statement.Kind == Run && s.Flow(flow.Name) == nil {
			s.Flows = append(s.Flows, flow)
			s.copyUsed(from, flow.Steps)
		} else if page := from.Page(statement.Page); page != nil {
			kept := s.pageLike(page)
			kept.copyMethod(page, statement.Method)
			for _, use := range statement.Reads() {
				kept.copyElement(page, use.Name, true)
			}
		}
	}
}

// Retain brings back the members of an earlier suite that no generated test uses
// any more but that code written by a person still mentions. An upgraded project keeps them all.
func (s *Suite) Retain(earlier *Suite, mentioned func(name string) bool) {
	s.Mentioned = mentioned
	if s.Upgraded {
		mentioned = func(string) bool { return true }
	}
	for _, flow := range earlier.Flows {
		if mentioned(flow.Name) {
			s.copyUsed(earlier, []Statement{{Kind: Run, Method: flow.Name}})
		}
	}
	for _, page := range earlier.Pages {
		s.retainPage(page, mentioned)
	}
	s.dropBroken()
}

func (s *Suite) retainPage(page *Page, mentioned func(name string) bool) {
	named := mentioned(page.Object())
	if named {
		s.pageLike(page)
	}
	for _, method := range page.Methods {
		if named && mentioned(method.Name) {
			s.pageLike(page).copyMethod(page, method.Name)
		}
	}
	for _, element := range page.Elements {
		// Robot has one name for both, such as ${CART_PAGE_SAVE_BUTTON}.
		if named && mentioned(element.Name) || mentioned(page.Object()+"_"+element.Name) {
			s.pageLike(page).copyElement(page, element.Name, element.Read)
		}
	}
}

// RetainSteps adds a retained feature, and brings back the members of an earlier suite that its steps use.
func (s *Suite) RetainSteps(earlier *Suite, feature *Feature) {
	test := feature.Tests[0]
	s.copyUsed(earlier, test.Statements())
	s.dropBroken()
	broken := func(statement Statement) bool { return s.check(statement) != nil }
	test.Steps, test.Cleanup = slices.DeleteFunc(test.Steps, broken), slices.DeleteFunc(test.Cleanup, broken)
	s.Features = append(s.Features, feature)
}

// dropBroken removes the restored methods and flows that refer to a name which now means something else.
func (s *Suite) dropBroken() {
	for _, page := range s.Pages {
		page.Methods = slices.DeleteFunc(page.Methods, func(method *Method) bool { return page.check(method.Uses()) != nil })
	}
	s.Flows = slices.DeleteFunc(s.Flows, func(flow *Flow) bool { return s.checkFlow(flow) != nil })
	s.sort()
}

// pageLike returns this suite's page of the same name as another suite's, and adds it if need be.
func (s *Suite) pageLike(other *Page) *Page {
	page := s.ensurePage(other.Name)
	page.Component = other.Component
	return page
}

func (s *Suite) ensurePage(name string) *Page {
	page := s.Page(name)
	if page == nil {
		page = &Page{Name: name}
		s.Pages = append(s.Pages, page)
	}
	return page
}

func (p *Page) has(name string) bool { return p.Element(name) != nil || p.Method(name) != nil }

func (p *Page) copyMethod(from *Page, name string) {
	if method := from.Method(name); method != nil && !p.has(name) {
		p.Methods = append(p.Methods, method)
		for _, use := range method.Uses() {
			p.copyElement(from, use.Name, false)
		}
	}
}

func (p *Page) copyElement(from *Page, name string, read bool) {
	if element := from.Element(name); element != nil && !p.has(name) {
		own := *element
		own.Read = false
		p.Elements = append(p.Elements, &own)
	}
	if element := p.Element(name); element != nil && read {
		element.Read = true
	}
}

// sort makes the code independent of the order in which specs were exported.
func (s *Suite) sort() {
	slices.SortFunc(s.Pages, func(a, b *Page) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(s.Flows, func(a, b *Flow) int { return cmp.Compare(a.Name, b.Name) })
	for _, page := range s.Pages {
		slices.SortFunc(page.Elements, func(a, b *Element) int { return cmp.Compare(a.Name, b.Name) })
		slices.SortFunc(page.Methods, func(a, b *Method) int { return cmp.Compare(a.Name, b.Name) })
	}
}

// Check returns an error for the first reference to a page, member or flow that does not exist. A renderer may rely on
// a suite that passes.
func (s *Suite) Check() error {
	if slices.Contains(s.Pages, nil) || slices.Contains(s.Flows, nil) || slices.Contains(s.Features, nil) {
		return fmt.Errorf("a page, flow or feature is empty")
	}
	for _, page := range s.Pages {
		if slices.Contains(page.Elements, nil) || slices.Contains(page.Methods, nil) {
			return fmt.Errorf("page %s has an empty member", page.Name)
		}
		for _, method := range page.Methods {
			if err := page.check(method.Uses()); err != nil {
				return err
			}
		}
	}
	for _, flow := range s.Flows {
		if err := s.checkFlow(flow); err != nil {
			return fmt.Errorf("flow %s: %w", flow.Name, err)
		}
	}
	for _, feature := range s.Features {
		if slices.Contains(feature.Tests, nil) {
			return fmt.Errorf("feature %s has an empty test", feature.Name)
		}
		for _, test := range feature.Tests {
			if err := s.checkTest(test); err != nil {
				return fmt.Errorf("test %s: %w", test.Name, err)
			}
		}
	}
	return nil
}

func (s *Suite) checkFlow(flow *Flow) error {
	if slices.ContainsFunc(flow.Steps, func(step Statement) bool { return step.Kind == Run }) {
		return fmt.Errorf("it runs a flow")
	}
	return s.checkTest(&Test{Steps: flow.Steps})
}

func (s *Suite) checkTest(test *Test) error {
	if table := test.Examples; table != nil && slices.ContainsFunc(table.Rows, func(row Example) bool { return len(row.Values) != len(table.Columns) }) {
		return fmt.Errorf("an example does not have a value for each column")
	}
	for _, statement := range test.Statements() {
		if err := s.check(statement); err != nil {
			return err
		}
	}
	return nil
}

func (s *Suite) check(statement Statement) error {
	if flow := s.Flow(statement.Method); statement.Kind == Run {
		if flow == nil || len(flow.Params) != len(statement.Args) {
			return fmt.Errorf("there is no flow %s with %d parameters", statement.Method, len(statement.Args))
		}
		return nil
	}
	if h := statement.HTTP; h != nil && (h.Verb == plan.Verify || h.Verb == plan.Remember) && len(h.Claims) == 0 {
		return fmt.Errorf("a statement reads nothing of the response")
	}
	if statement.HTTP != nil || statement.Verb == WatchEmails || statement.Kind == Let && statement.Check == nil && statement.If == nil {
		return nil
	}
	page := s.Page(statement.Page)
	if page == nil {
		return fmt.Errorf("there is no page %q", statement.Page)
	}
	if slices.ContainsFunc(statement.Parts(), func(part Statement) bool { return part.Kind == Assert && part.Check == nil }) {
		return fmt.Errorf("an assertion on page %s checks nothing", page.Name)
	}
	if method := page.Method(statement.Method); statement.Kind == Call && (method == nil || len(method.Params) != len(statement.Args)) {
		return fmt.Errorf("page %s has no method %s with %d parameters", page.Name, statement.Method, len(statement.Args))
	}
	return page.check(statement.Reads())
}

func (p *Page) check(uses []*Use) error {
	for _, use := range uses {
		if element := p.Element(use.Name); element == nil || len(element.Params) != len(use.Args) {
			return fmt.Errorf("page %s has no element %s with %d parameters", p.Name, use.Name, len(use.Args))
		}
	}
	return nil
}

package model

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// open returns the page object for a page of the plan.
func (b *builder) open(name string) *Page {
	name = strings.TrimSuffix(snake(name, "page"), "_page")
	if name == "base" {
		name = "base_view" // BasePage is taken.
	}
	if page := first(b.Suite.Pages, func(p *Page) bool { return alike(p.Name, name) }); page != nil {
		return page
	}
	return b.Suite.open(name)
}

// use returns the current page's constant for a recorded element or, where there
// is none, for the target as the tester described it.
func (t *testBuilder) use(recorded *plan.Element, target *plan.Target) *Use {
	var element Element
	var args []Text
	switch {
	case recorded != nil && len(recorded.Locators) > 0:
		element, args = t.located(recorded)
	case target != nil:
		element, args = t.described(*target)
	default:
		t.fail("no element was recorded for it")
		return &Use{}
	}
	return t.constantFor(element, args)
}

// absent returns the constant for a target that must not show. It goes by name and
// never by locator, so that a changed id cannot pass for an element that has gone.
// Part of a name counts, unless an earlier step found an element of exactly that name.
func (t *testBuilder) absent(target plan.Target) *Use {
	element, args := t.described(target)
	if target.Name != "" && !t.exact[target.String()] {
		element.Name, element.Named.Partial = "any_"+element.Name, true
	}
	return t.constantFor(element, args)
}

func (t *testBuilder) constantFor(element Element, args []Text) *Use {
	for _, arg := range args {
		element.Params = append(element.Params, t.paramName(element.Params, argName(arg)))
	}
	page := t.open(t.page)
	same := func(other *Element) bool { return element.key() == other.key() }
	known := first(page.Elements, same)
	if known == nil {
		known = &element
		former := ""
		if earlier := t.Earlier.Page(page.Name); earlier != nil {
			former = cmp.Or(first(earlier.Elements, same), &Element{}).Name
		}
		names := []string{former, element.Name}
		if t.ReservedMember(element.Name) {
			names = append(names, element.Name+"_element")
		}
		element.Name = pick(t.takenOn(page), names...)
		page.Elements = append(page.Elements, known)
	}
	return &Use{Name: known.Name, Args: args}
}

func (b *builder) takenOn(page *Page) func(string) bool {
	return func(name string) bool {
		return b.ReservedMember(name) || slices.ContainsFunc(page.Elements, func(e *Element) bool { return alike(e.Name, name) }) ||
			slices.ContainsFunc(page.Methods, func(m *Method) bool { return alike(m.Name, name) })
	}
}

// exposed marks an element as one that tests look at.
func (t *testBuilder) exposed(use *Use) *Use {
	if element := t.open(t.page).Element(use.Name); element != nil {
		element.Read = true
	}
	return use
}

// key is equal for elements that find the same thing.
func (e Element) key() string {
	e.Name, e.Read, e.Params = "", false, make([]string, len(e.Params))
	key, _ := json.Marshal(e) // Plain data cannot fail to marshal.
	return string(key)
}

func (t *testBuilder) located(recorded *plan.Element) (Element, []Text) {
	locator := recorded.Locators[0]
	if locator.By != "css" && locator.By != "xpath" {
		t.fail("its locator is by %q, not by css or xpath", locator.By)
	}
	element := Element{Name: snake(recorded.Name, "element"), Via: recorded.Via, By: locator.By, Value: locator.Value}
	var args []Text
	for _, arg := range locator.Args {
		args = append(args, t.text(arg))
	}
	if !slices.ContainsFunc(args, varies) {
		element.Value, args = locator.Bind(func(template string) string { return plan.Expand(template, partName) }).Value, nil
	}
	if text := t.text(locator.Text); varies(text) {
		element.TextParam, args = true, append(args, text)
	} else {
		element.Text, _ = text.Constant()
	}
	return element, args
}

func (t *testBuilder) described(target plan.Target) (Element, []Text) {
	dynamic := false
	target.Map(func(template string) string {
		dynamic = varies(t.text(template)) || dynamic
		return template
	})
	var args []Text
	bound := target.Map(func(template string) string {
		text := t.text(template)
		if !dynamic || template == "" {
			constant, _ := text.Constant()
			return constant
		}
		args = append(args, text)
		return "$" + strconv.Itoa(len(args))
	})
	label := plan.Expand(target.Name, partName) + " " + cmp.Or(target.Noun, string(target.Kind))
	return Element{Name: snake(t.passwords.redact(label), "element"), Named: t.named(bound)}, args
}

func (t *testBuilder) named(target plan.Target) *Named {
	named := &Named{Name: target.Name, Selector: target.Selector, Kind: string(target.Kind), Ordinal: target.Ordinal}
	if target.Phrase != target.Name {
		named.Phrase = target.Phrase
	}
	if target.Name == "" && target.Selector == "" {
		if named.Kind = cmp.Or(named.Kind, target.Noun); named.Kind == "" {
			t.fail("it describes an element that was not recorded and has no name")
		}
	}
	if target.Scope != nil {
		named.Relation, named.Anchor = target.Scope.Relation, t.named(target.Scope.Target)
	}
	return named
}

func (b *builder) paramName(taken []string, name string) string {
	return pick(func(candidate string) bool {
		return slices.ContainsFunc(taken, func(other string) bool { return alike(other, candidate) }) || b.ReservedLocal(candidate)
	}, name, name+"_text")
}

// argName names a parameter after the variable that it is first given.
func argName(arg Text) string {
	for _, part := range arg {
		if part.Variable != "" {
			return snake(strings.TrimPrefix(part.Variable, "unique_"), "text")
		}
	}
	return "text"
}

func varies(text Text) bool {
	_, constant := text.Constant()
	return !constant
}

func partName(part plan.Part) string { return part.Text }

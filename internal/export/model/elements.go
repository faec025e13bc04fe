package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// use adds an element to the current page, unless it is there already, and returns a reference to it. The element is
// the recorded one or, if there is none, the target as the step describes it.
func (t *testBuilder) use(recorded *plan.Element, target *plan.Target) *Use {
	var element Element
	var args []Text
	var name string
	switch {
	case recorded != nil && len(recorded.Locators) > 0:
		general, words, given := t.forAnyName(t.withBestLocator(recorded), target)
		element, args = t.located(general, words)
		element.Name, name = purposeOf(recorded, target, given != "" || len(args) > 0 && rowNamed(target) != nil), given
	case target != nil:
		if row := rowNamed(target); row != nil && !t.Suite.Upgraded && !hasPlaceholder(row.Name) {
			name, target = plainWords(row.Name), slottedTarget(target, true)
		}
		element, args = t.described(*target)
	default:
		t.fail("no element was recorded for it")
		return &Use{}
	}
	for _, arg := range args {
		element.Params = append(element.Params, t.paramName(element.Params, argName(arg)))
	}
	t.giveName(args, name)
	return &Use{Name: t.ensurePage(t.page).addElement(&element).Name, Args: args}
}

// exposed marks an element as one that tests read, so that its page gets an accessor for it.
func (t *testBuilder) exposed(use *Use) *Use {
	if element := t.ensurePage(t.page).Element(use.Name); element != nil {
		element.Read = true
	}
	return use
}

// located returns the element for a recorded locator, and the arguments for its parameters.
func (t *testBuilder) located(recorded *plan.Element, target *plan.Target) (Element, []Text) {
	locator := recorded.Locators[0]
	if locator.By != "css" && locator.By != "xpath" {
		t.fail("its locator is by %q, not by css or xpath", locator.By)
	}
	element := Element{Via: recorded.Via, By: locator.By, Value: locator.Value}
	var args []Text
	for _, arg := range locator.Args {
		args = append(args, t.text(arg))
	}
	if element.Identity = t.identity(recorded, target, &args); !slices.ContainsFunc(args, varies) {
		element.Value, args = locator.Bind(func(template string) string { return plan.Expand(template, partName) }).Value, nil
	}
	for n := range args {
		if mark := "$" + strconv.Itoa(n+1); len(locator.Args) == 0 && strings.Contains(locator.Value, mark) {
			t.fail("its locator has the text %s, which would be taken for a parameter", mark)
		}
	}
	if text := t.text(locator.Text); varies(text) {
		element.TextParam, args = true, append(args, text)
	} else {
		element.Text, _ = text.Constant()
	}
	return element, args
}

func (b *builder) paramName(taken []string, name string) string {
	return pick(func(candidate string) bool {
		return slices.ContainsFunc(taken, func(other string) bool { return alike(other, candidate) }) || b.ReservedLocal(candidate)
	}, name, name+"_text")
}

// argName names a parameter after the variable that it is first given.
func argName(arg Text) string {
	for _, part := range arg {
		if part.Variable == nameSlot {
			return "name"
		} else if part.Variable != "" {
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

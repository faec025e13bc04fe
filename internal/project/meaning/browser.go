package meaning

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/project/syntax"
)

// The values that Selenium and Playwright return. Their methods are matched by name in lower case with no
// underscores, so that send_keys and sendKeys are the same.
type (
	// driver is a WebDriver, or Playwright's page.
	driver   struct{}
	element  struct{ at *Locator }
	dropdown struct{ at *Locator }
	waiter   struct{}
	// condition is one of Selenium's expected conditions, and expectation is Playwright's expect(…).
	condition struct {
		name string
		at   *Locator
	}
	expectation struct{ at *Locator }
	// ticked is a test of a checkbox: that it is ticked, that it is not (not), or that its state differs from
	// wanted.
	ticked struct {
		at     *Locator
		not    bool
		wanted value
	}
)

var strategies = map[string]string{
	"id": source.ByID, "name": source.ByName, "classname": source.ByClassName, "css": source.ByCSS, "cssselector": source.ByCSS,
	"linktext": source.ByLinkText, "partiallinktext": source.ByPartialLinkText, "tagname": source.ByTagName, "xpath": source.ByXPath,
}

// lastWord is the last part of a dotted name, normalised: By.CSS_SELECTOR gives "cssselector".
func lastWord(name string) string { return normalised(name[strings.LastIndex(name, ".")+1:]) }

// pair is the locator of a strategy and a value, or nil.
func pair(by, what value) *Locator {
	word, _ := constantOf(by)
	if setting, ok := by.(*Setting); ok {
		word = setting.name
	}
	if using := strategies[lastWord(strings.ReplaceAll(word, " ", ""))]; using != "" && what != nil {
		return &Locator{Using: using, Value: textOf(what)}
	}
	return nil
}

// locatorOf returns the locator that a value is or was found by, or nil.
func locatorOf(v value) *Locator {
	switch v := v.(type) {
	case *Locator:
		return v
	case element:
		return v.at
	case list:
		if len(v) == 2 {
			return pair(v[0], v[1])
		}
	}
	return nil
}

// annotated is the element of a field with @FindBy.
func (m *interpreter) annotated(field *syntax.Decl, s *scope) value {
	options := m.arguments(field.Mark("FindBy").Kids[min(1, len(field.Mark("FindBy").Kids)):], s).named
	at := pair(options["how"], options["using"])
	for name, v := range options {
		if found := pair(literal(name), v); found != nil {
			at = found
		}
	}
	if at == nil || field.Type != "WebElement" {
		return &Setting{}
	}
	return element{at}
}

// libraryCall follows a call of something that the project does not define.
func (m *interpreter) libraryCall(callee *Setting, given arguments) value {
	name, first := lastWord(callee.name), given.at(0, "driver")
	switch at := locatorOf(first); {
	case strings.Contains(callee.name, "By.") && strategies[name] != "":
		return &Locator{Using: strategies[name], Value: textOf(first)}
	case name == "webdriverwait" || name == "fluentwait":
		return waiter{}
	case name == "select" && at != nil:
		return dropdown{at}
	case callee.name == "expect":
		return expectation{at}
	case callee.name == "Promise.all", name == "init", callee.name == "Object.freeze", name == "requirenonnull":
		return cmp.Or[value](first, none{})
	case callee.name == "test.step":
		if step, ok := given.at(1).(function); ok {
			return m.call(step, arguments{})
		}
	case name == "isinstance":
		_, isPair := first.(list)
		if kind, ok := given.at(1).(*Setting); ok && at != nil && (kind.name == "tuple" || kind.name == "WebElement") {
			return isPair == (kind.name == "tuple")
		}
	case conditions.MatchString(name):
		return condition{name, at}
	}
	return m.plainCall(callee, given)
}

var (
	conditions = regexp.MustCompile(`^(?:(?:in)?visibilityof|presenceof|stalenessof|elementtobe|elementlocated|texttobe|url(?:contains|tobe|matches|changes)|title(?:is|contains)|numberof|anyof$|allof$|or$|and$|not$)`)
	// neutralConditions are those that say nothing about which page is shown, so a wait for one is not an effect.
	neutralConditions = regexp.MustCompile(`^(?:stalenessof|urlchanges)`)
)

// plainCall follows a call that has nothing to do with the browser.
func (m *interpreter) plainCall(callee *Setting, given arguments) value {
	name, first := lastWord(callee.name), given.at(0)
	second, _ := constantOf(given.at(1))
	switch {
	case slices.ContainsFunc(given.list, reachesBrowser):
		return m.giveUp()
	case callee.name == "String.format" && first != nil:
		return format(first, arguments{list: given.list[1:]})
	case callee.name == "str" || callee.name == "String" || callee.name == "String.valueOf":
		return textOf(first)
	case name == "urljoin" && strings.HasPrefix(second, "/"):
		return literal(second)
	case name == "urljoin":
		return join(join(textOf(first), literal("/")), textOf(given.at(1)))
	}
	if callee.owner != nil {
		if result := stringMethod(callee.owner, name, given); result != nil {
			return result
		}
	}
	return m.lookedUp(callee, given)
}

func (m *interpreter) builtin(b builtin, given arguments) value {
	name := normalised(b.name)
	var result value
	switch owner := b.owner.(type) {
	case driver:
		result = m.onDriver(name, given)
	case element:
		result = m.onElement(owner.at, name, given)
	case dropdown:
		if name == "selectbyvisibletext" {
			result = m.do(plan.Select, owner.at, textOf(given.at(0, "text")))
		}
	case waiter:
		if result = owner; strings.HasPrefix(name, "until") {
			result = m.until(given.at(0, "method"), name == "until")
		}
	case expectation:
		result = m.do(plan.Wait, owner.at, nil)
	case builtin:
		result = m.nestedCall(owner, name, given)
	case Text:
		result = onText(owner, b.name, given)
	}
	if result == nil {
		return m.giveUp()
	}
	return result
}

func onText(owner Text, name string, given arguments) value {
	if result := stringMethod(owner, normalised(name), given); result != nil {
		return result
	}
	if part := fieldOf(owner, "."+name+"()"); part != nil && len(given.list) == 0 {
		return part
	}
	return &Setting{}
}

// nestedCall follows a call on a member of a member, such as expect(x).not.toBeVisible() or page.keyboard.press().
func (m *interpreter) nestedCall(owner builtin, name string, given arguments) value {
	if _, expects := owner.owner.(expectation); expects {
		return m.do(plan.Wait, nil, nil)
	}
	switch owner.name + "." + name {
	case "navigate.to":
		return m.do(plan.Open, nil, textOf(given.at(0)))
	case "keyboard.press":
		return m.do(plan.Press, nil, textOf(given.at(0)))
	}
	return nil
}

var scrolls = regexp.MustCompile(`^\s*arguments\[0\]\.scrollIntoView\([^()]*\);?\s*$`)

func (m *interpreter) onDriver(name string, given arguments) value {
	first, _ := constantOf(given.at(0))
	switch name {
	case "get", "goto":
		return m.do(plan.Open, nil, textOf(given.at(0, "url")))
	case "navigate":
		return builtin{driver{}, name}
	case "executescript":
		if scrolls.MatchString(first) {
			return none{}
		}
	case "waitforloadstate", "waitfortimeout", "waitfornavigation":
		return none{}
	case "waitforurl":
		return m.do(plan.Wait, nil, nil)
	case "waitforselector":
		return m.do(plan.Wait, selector(given.at(0), nil), nil)
	case "click", "dblclick", "hover", "fill", "type", "press", "check", "uncheck", "setchecked", "selectoption":
		if at := selector(given.at(0), nil); at != nil {
			return m.onElement(at, name, arguments{list: given.list[1:]})
		}
	case "getcurrenturl", "gettitle", "url", "title":
		return &Setting{}
	}
	return find(nil, name, given)
}

// selector reads one of Playwright's selectors, or returns nil.
func selector(v value, within *Locator) *Locator {
	text, ok := v.(Text)
	if !ok || len(text) == 0 {
		return nil
	}
	at := &Locator{Using: source.ByCSS, Value: text, Within: within}
	if strings.HasPrefix(strings.TrimLeft(text[0].Literal, "("), "//") {
		at.Using = source.ByXPath
	}
	for prefix, using := range map[string]string{"css=": source.ByCSS, "xpath=": source.ByXPath, "id=": source.ByID, "text=": ByText} {
		if rest, found := strings.CutPrefix(text[0].Literal, prefix); found {
			at.Using, at.Value = using, join(literal(rest), text[1:])
		}
	}
	return at
}

// find follows a call that looks for an element, and returns nil for any other.
func find(within *Locator, name string, given arguments) value {
	var at *Locator
	options, _ := given.at(1).(table)
	switch by, old := strings.CutPrefix(name, "findelementby"); {
	case old:
		at = pair(literal(by), given.at(0))
	case name == "findelement":
		if at = locatorOf(given.at(0)); at == nil {
			at = pair(given.at(0, "by"), given.at(1, "value"))
		}
	case name == "locator" && len(options) == 0:
		at = selector(given.at(0), nil)
	case strings.HasPrefix(name, "getby"):
		at = described(name[len("getby"):], given.at(0), options)
	}
	if at == nil {
		return nil
	}
	inner := *at
	inner.Within = within
	return element{&inner}
}

// described is the locator of one of Playwright's getBy methods, or nil if it has options that are not understood.
func described(using string, words value, options table) *Locator {
	at := &Locator{Using: using, Exact: options["exact"] == true}
	for option := range options {
		if option != "exact" && option != "name" {
			return nil
		}
	}
	if using == ByRole {
		at.Role, _ = constantOf(words)
		words = options["name"]
	}
	if expression, ok := words.(pattern); ok {
		at.Pattern = string(expression)
	} else if words != nil {
		at.Value = textOf(words)
	}
	return at
}

var gestures = map[string]plan.Verb{
	"click": plan.Click, "dblclick": plan.DoubleClick, "hover": plan.Hover, "check": plan.Tick, "uncheck": plan.Untick, "submit": plan.Submit,
}

func (m *interpreter) onElement(at *Locator, name string, given arguments) value {
	options, _ := given.at(0).(table)
	if verb, ok := gestures[name]; ok && (len(options) == 0 || len(options) == 1 && options["timeout"] != nil) {
		return m.do(verb, at, nil)
	}
	switch name {
	case "clear":
		return m.do(plan.Type, at, nil)
	case "fill":
		return m.do(plan.Type, at, textOf(given.at(0)))
	case "sendkeys", "type", "presssequentially":
		return m.sendKeys(at, given.list)
	case "press":
		return m.do(plan.Press, at, textOf(given.at(0)))
	case "setchecked":
		return m.tick(at, given.at(0))
	case "selectoption":
		if options["label"] != nil {
			return m.do(plan.Select, at, textOf(options["label"]))
		}
		return m.do(plan.Select, at, textOf(given.at(0)))
	case "isselected", "ischecked":
		return ticked{at: at}
	case "first":
		return element{at}
	case "waitfor":
		return m.do(plan.Wait, at, nil)
	case "scrollintoviewifneeded":
		return none{}
	case "isdisplayed", "isenabled", "isvisible", "gettext", "getattribute", "textcontent", "innertext":
		return &Setting{}
	}
	return find(at, name, given)
}

// sendKeys records typing. An Enter key at the end of the text is a separate press.
func (m *interpreter) sendKeys(at *Locator, keys list) value {
	var text Text
	for _, one := range keys {
		if _, options := one.(table); !options {
			text = join(text, textOf(one))
		}
	}
	n := len(text) - 1
	enters := n >= 0 && text[n].Setting != nil && slices.Contains([]string{"Keys.ENTER", "Keys.RETURN"}, text[n].Setting.name)
	if enters {
		text = text[:n]
	}
	if len(text) > 0 {
		m.do(plan.Append, at, text)
	}
	if enters {
		m.do(plan.Press, at, literal("Enter"))
	}
	return none{}
}

// do records an effect. A click on a field, clearing it and typing into it are merged into one.
func (m *interpreter) do(verb plan.Verb, at *Locator, text Text) value {
	for i := len(m.effects) - 1; i >= 0 && (verb == plan.Type || verb == plan.Append); i-- {
		last := m.effects[i]
		clears := last.Verb == plan.Type && len(last.Text) == 0
		if !reflect.DeepEqual(last.At, at) || !clears && last.Verb != plan.Click && last.Verb != plan.Wait {
			break
		}
		if m.effects = m.effects[:i]; clears {
			verb = plan.Type
		}
	}
	m.effects = append(m.effects, Effect{Verb: verb, At: at, Text: text})
	return none{}
}

func (m *interpreter) tick(at *Locator, wanted value) value {
	switch wanted := wanted.(type) {
	case bool:
		return m.do(map[bool]plan.Verb{true: plan.Tick, false: plan.Untick}[wanted], at, nil)
	case Text:
		return m.do(plan.Tick, at, wanted)
	}
	return m.giveUp()
}

// toggle follows `if not box.is_selected(): box.click()` and its like, which tick or untick a checkbox.
func (m *interpreter) toggle(box ticked, n *syntax.Node, s *scope) {
	done := len(m.effects)
	m.statement(n.Kids[1], s)
	clicks := slices.DeleteFunc(slices.Clone(m.effects[min(done, len(m.effects)):]), func(e Effect) bool { return e.Verb == plan.Wait })
	if len(n.Kids[2].Kids) > 0 || !reflect.DeepEqual(clicks, []Effect{{Verb: plan.Click, At: box.at}}) {
		m.giveUp()
		return
	}
	if m.effects = m.effects[:done]; box.wanted == nil {
		box.wanted = box.not
	}
	m.tick(box.at, box.wanted)
}

// until follows a wait, and gives the element that it was for, if any.
func (m *interpreter) until(what value, holds bool) value {
	var at *Locator
	switch what := what.(type) {
	case condition:
		if neutralConditions.MatchString(what.name) {
			return true
		}
		if holds && !strings.HasPrefix(what.name, "invisib") && !strings.Contains(what.name, "all") {
			at = what.at
		}
	case function:
		if strings.Contains(what.decls[0].Source(), "document.readyState") {
			return true
		}
		// A custom condition may read anything from the page, but must not act on it.
		inner := m.interpreter()
		inner.depth = m.depth
		found, _ := inner.call(what, arguments{list: list{driver{}}}).(element)
		if at = found.at; slices.ContainsFunc(inner.effects, func(e Effect) bool { return e.Verb != plan.Wait }) || inner.unsure && acting.MatchString(what.decls[0].Source()) {
			return m.giveUp()
		}
	default:
		return m.giveUp()
	}
	if m.do(plan.Wait, at, nil); at == nil {
		return &Setting{}
	}
	return element{at}
}

var acting = regexp.MustCompile(`(?i)click|send_?keys|clear|submit|select_?by|perform|script`)

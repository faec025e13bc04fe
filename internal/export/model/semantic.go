package model

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Query is one link in a chain that finds an element by its role, label or text, as Playwright's getBy methods do. Each
// link searches inside what the previous one found. Its texts have {1}, {2} and so on for parameters, as in an
// Identity. In a selector, {css:1} or {xpath:1} is a parameter to be quoted for that language.
type Query struct {
	// By is "role", "label", "placeholder", "text", "alt", "title", "css", "xpath", or a test id's attribute.
	By   string
	Role string
	// Text is the name, the test id or the selector. With Exact it must be all of the element's.
	Text  string
	Exact bool
	// Level is that of a heading.
	Level int
	// Has keeps only the matches that contain a text. With HasExactly, it must be the whole text of a descendant.
	Has        string
	HasExactly bool
	// Nth picks among the matches, from 1; -1 is the last.
	Nth int
}

// IsTestID reports whether the query goes by a test id.
func (q Query) IsTestID() bool { return strings.HasPrefix(q.By, "data-") }

var braceEscaper = strings.NewReplacer("{", "{{")

// Queries returns the best chain that is known to find a recorded element, in its frame or shadow root.
// The last resort is its own selector.
func (e *Element) Queries() []Query {
	if e.Identity == nil {
		return []Query{e.selector()}
	}
	inShadow := len(e.Via) > 0 && e.Via[len(e.Via)-1].Into != "frame"
	if markup := e.Identity.Is.Markup; markup == nil {
		if query, ok := e.Identity.likelyRole(); ok {
			return []Query{query}
		}
	} else if chain, ok := e.Identity.byMarkup(*markup); ok && (!inShadow || markup.Within == "") {
		return chain
	}
	return e.Identity.simplified(e.selector())
}

var dollarSlot = regexp.MustCompile(`\$(\d+)`)

// selector is the recorded locator, as it is.
func (e *Element) selector() Query {
	query := Query{By: e.By, Has: e.WholeText()}
	query.Text = dollarSlot.ReplaceAllStringFunc(braceEscaper.Replace(e.Value), func(mark string) string {
		if n, _ := strconv.Atoi(mark[1:]); n < 1 || n > len(e.Params) {
			return mark
		}
		return "{" + e.By + ":" + mark[1:] + "}"
	})
	return query
}

// WholeText is the text that a match of the element's locator must have, with slots, or "".
func (e *Element) WholeText() string {
	if e.TextParam {
		return "{" + strconv.Itoa(len(e.Params)) + "}"
	}
	return braceEscaper.Replace(e.Text)
}

var anySlot = regexp.MustCompile(`\{\{|\{\d+\}`)

func hasSlot(text string) bool { return strings.Contains(strings.ReplaceAll(text, "{{", ""), "{") }

func includes(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

// steadyName returns the name to search by, and whether it is the element's whole name. A number in a name may change,
// as in "Cart (3)", so unless the step spells it out, only the step's own words are used. The engine's markup.ts has
// the same rule.
func (i *Identity) steadyName() (name string, whole bool) {
	name, said := i.Is.Name, cmp.Or(i.Target, &plan.Target{}).Name
	switch {
	case strings.Contains(name, "•••") || strings.Contains(name, "password>"):
		return "", false
	case !digits.MatchString(anySlot.ReplaceAllString(name, "")) || includes(said, name):
		return name, true
	case includes(name, said):
		return said, false
	}
	return "", false
}

func (i *Identity) byMarkup(m plan.Markup) (chain []Query, ok bool) {
	target := cmp.Or(i.Target, &plan.Target{})
	if m.Within != "" {
		place := fromCSS(m.Within)
		if m.Keyed != "" {
			place.Has, place.HasExactly = i.rowKey(m), m.Keyed == "whole"
			if place.Has == "" || strings.Contains(place.Has, "•••") {
				return nil, false
			}
		}
		chain = append(chain, place)
	}
	name, whole := i.steadyName()
	switch {
	case m.By == "":
		return chain, m.Keyed != ""
	case m.By == "css":
		return append(chain, i.fromOwnCSS(m.CSS)), m.CSS != ""
	case name == "" || m.Nth != 0 && target.Ordinal == 0:
		return nil, false
	}
	query := Query{By: m.By, Text: name, Nth: m.Nth, Exact: whole && m.Whole && (m.Shared || hasSlot(name))}
	if m.By == "role" {
		query.Role = i.Is.Role
	}
	return append(chain, query), m.By != "role" || slices.Contains(roles, query.Role)
}

func (i *Identity) rowKey(m plan.Markup) string {
	switch t := i.Target; {
	case !m.Said:
		return i.Is.Row
	case t != nil && m.By == "":
		return t.Name
	case t != nil && t.Scope != nil:
		return t.Scope.Target.Name
	}
	return ""
}

// likelyRole guesses a query by role for a fingerprint that has no Markup. It does so only for a plain button or link
// that its text alone identifies.
func (i *Identity) likelyRole() (Query, bool) {
	was := i.Is
	name, whole := i.steadyName()
	plain := was.Tag == "button" && was.Role == "button" || was.Tag == "a" && was.Role == "link"
	placed := i.Target != nil && (i.Target.Ordinal != 0 || i.Target.Scope != nil || i.Target.Selector != "")
	rivalled := slices.ContainsFunc(was.LookAlikes, func(other plan.Traits) bool { return includes(other.Name, name) })
	ok := plain && whole && name != "" && !placed && !rivalled && !was.Reads && was.Title+was.Text+was.Icon+was.Row == ""
	return Query{By: "role", Role: was.Role, Text: name}, ok
}

// roles are those that are worth asking for. Playwright's types refuse one that it does not know.
var roles = strings.Fields(`alert alertdialog article button cell checkbox columnheader combobox dialog grid gridcell group heading
	img link list listbox listitem main menu menuitem menuitemcheckbox menuitemradio navigation option progressbar radio radiogroup
	region row searchbox slider spinbutton status switch tab table tabpanel textbox tooltip tree treeitem`)

var (
	byAttribute = regexp.MustCompile(`^(\w*)\[([\w-]+)=(?:'([^'\\]*)'|\{css:(\d+)\})\]$`)
	toggleInput = regexp.MustCompile(`^input\[type='(checkbox|radio)'\]$`)
	testID      = regexp.MustCompile(`^data-(testid|test-id|test|cy|qa)$`)
)

// fromCSS reads a selector, or "role=" and a role.
func fromCSS(css string) Query {
	if role, ok := strings.CutPrefix(css, "role="); ok {
		return Query{By: "role", Role: role}
	}
	if parts := byAttribute.FindStringSubmatch(css); parts != nil && parts[1] == "" && testID.MatchString(parts[2]) {
		return Query{By: parts[2], Text: attributeValue(parts)}
	}
	return Query{By: "css", Text: css}
}

func attributeValue(parts []string) string {
	if parts[4] != "" {
		return "{" + parts[4] + "}"
	}
	return parts[3]
}

var (
	cssStep = regexp.MustCompile(`^([\w#.-]*(?:\[[^\]]*\])?) ([\w#.-]*(?:\[[^\]]*\])?)$`)
	heading = regexp.MustCompile(`^h([1-6])$`)
	// xpathStep is a step of the XPaths that darn records: a tag, an attribute or a class, and perhaps a place.
	xpathStep = regexp.MustCompile(`^//(\*|[\w-]+)(?:\[@([\w-]+)='([^'\\]*)'\]|\[contains\(concat\(' ', normalize-space\(@class\), ' '\), ' ([\w-]+) '\)\])?`)
	counted   = regexp.MustCompile(`^\((.*)\)\[(\d+|last\(\))\](.*)$`)
)

// simplified rewrites a CSS selector or an XPath as queries by role, label or test id, as far as it can.
func (i *Identity) simplified(selector Query) []Query {
	if selector.Has != "" {
		return []Query{selector}
	}
	if selector.By == "xpath" {
		if chain := fromXPath(selector.Text); chain != nil {
			return chain
		}
		return []Query{selector}
	}
	if parts := cssStep.FindStringSubmatch(selector.Text); parts != nil {
		if outer, inner := fromCSS(parts[1]), i.fromOwnCSS(parts[2]); outer.By != "css" || inner.By != "css" {
			return []Query{outer, inner}
		}
	}
	return []Query{i.fromOwnCSS(selector.Text)}
}

// fromOwnCSS returns the query for a simple selector of the element itself: "h1" becomes a heading of level 1.
func (i *Identity) fromOwnCSS(css string) Query {
	exposed := i.Is.Markup != nil && !i.Is.Markup.Unexposed && slices.Contains(roles, i.Is.Role)
	parts := byAttribute.FindStringSubmatch(css)
	switch {
	case exposed && heading.MatchString(css) && i.Is.Role == "heading":
		return Query{By: "role", Role: i.Is.Role, Level: int(css[1] - '0')}
	case exposed && (css == "table" || css == "dialog" || toggleInput.MatchString(css) || parts != nil && parts[2] == "role"):
		return Query{By: "role", Role: i.Is.Role}
	case parts != nil && attributeValue(parts) != "":
		if by := map[string]string{"placeholder": "placeholder", "aria-label": "label", "alt": "alt", "title": "title"}[parts[2]]; by != "" {
			return Query{By: by, Text: attributeValue(parts), Exact: true}
		}
	}
	return fromCSS(css)
}

// fromXPath returns the queries for an XPath made only of descendant steps and positions, or nil for any other.
func fromXPath(xpath string) (chain []Query) {
	if parts := counted.FindStringSubmatch(xpath); parts != nil {
		if chain = fromXPath(parts[1]); chain == nil {
			return nil
		}
		chain[len(chain)-1].Nth, _ = strconv.Atoi(strings.Replace(parts[2], "last()", "-1", 1))
		xpath = parts[3]
	}
	for xpath != "" {
		parts := xpathStep.FindStringSubmatch(xpath)
		if parts == nil {
			return nil
		}
		css := strings.TrimPrefix(parts[1], "*")
		switch {
		case parts[2] != "":
			css += "[" + parts[2] + "='" + parts[3] + "']"
		case parts[4] != "":
			css += "." + parts[4]
		}
		chain, xpath = append(chain, fromCSS(cmp.Or(css, "*"))), xpath[len(parts[0]):]
	}
	return chain
}

var kindRoles = map[plan.Kind]string{
	plan.KindButton: "button", plan.KindLink: "link", plan.KindHeading: "heading", plan.KindCheckbox: "checkbox",
	plan.KindRadio: "radio", plan.KindTab: "tab", plan.KindOption: "option", plan.KindDialog: "dialog", plan.KindRow: "row",
}

// Queries returns the chain that comes closest to a description, or nil if there is none. The engine may find elements
// for the description that the chain does not.
func (n *Named) Queries(slotted func(string) string) (chain []Query) {
	if n.Selector+n.Hint+n.Side+n.Having+n.Lacking != "" || n.Ordinal != 0 || n.Anchor != nil && n.Relation != plan.In {
		return nil
	}
	if n.Anchor != nil {
		if chain = n.Anchor.Queries(slotted); chain == nil || chain[len(chain)-1].Role == "" {
			return nil
		}
	}
	name, role := slotted(n.Name), kindRoles[plan.Kind(n.Kind)]
	switch {
	case role == "dialog" && name == "":
		return append(chain, Query{By: "role", Role: role})
	case name == "":
		return nil
	case role == "row" || role == "dialog":
		return append(chain, Query{By: "role", Role: role, Has: name, HasExactly: true})
	case role != "":
		return append(chain, Query{By: "role", Role: role, Text: name, Exact: true})
	case n.Kind == string(plan.KindField):
		return append(chain, Query{By: "label", Text: name, Exact: true})
	case !n.Unquoted && n.Kind != string(plan.KindItem):
		return append(chain, Query{By: "text", Text: name, Exact: true})
	}
	return nil
}

package robot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var (
	startsNumber = regexp.MustCompile(`^\p{Sc}?\d`)
	endsNumber   = regexp.MustCompile(`\d$`)
)

// pattern writes a quoted regular expression: before, the template as literal text, and after.
func (w *writer) pattern(before, template, after string) string {
	return `"` + escape(before) + w.text(template, regexp.QuoteMeta) + escape(after) + `"`
}

// wholeNumbers returns a pattern for a text that starts or ends in a number, since
// the vocabulary's "contains" would find $30 in $30.50.
func (w *writer) wholeNumbers(template string) string {
	before, after := "", ""
	if startsNumber.MatchString(template) {
		before = `(^|[^\w.,-])`
	}
	if endsNumber.MatchString(template) {
		after = `[.,]?($|[^\w.,])`
	}
	if before+after == "" || strings.Contains(template, "${") {
		return ""
	}
	return w.pattern(before, template, after)
}

func (w *writer) check(a plan.Action) []string {
	check := *a.Check
	line := func(words ...string) []string { return []string{strings.Join(words, " ")} }
	element := func() string { return w.selector(a.Element, "") }
	switch {
	case len(a.Or) > 0:
		return w.refuse("the vocabulary has no check with alternatives")
	case a.TimeoutMS > 0 && a.TimeoutMS < resourceTimeoutMS:
		return w.refuse("the suite's checks wait %d seconds, so it would miss a shorter time limit", resourceTimeoutMS/1000)
	case check.Each:
		return w.refuse("the vocabulary has no check of every element")
	case len(check.Options) > 0:
		return w.refuse("the vocabulary has no check %s", strings.ReplaceAll(string(check.Options[0]), "_", " "))
	case check.Op == plan.Changes || check.Op == plan.Rises || check.Op == plan.Falls:
		// No keyword compares a value with an earlier one.
	case check.Of == plan.OfURL:
		return w.checkURL(a)
	case check.Of == plan.OfTitle:
		return w.checkText(a, `"title"`)
	case check.Of == plan.OfText && a.Element == nil && check.Not && check.Op == plan.Contains:
		return line("page does not contain text", w.quoted(a.Value))
	case check.Of == plan.OfText && a.Target == nil && check.Op == plan.Contains && w.wholeNumbers(a.Value) == "":
		return line("page contains text", w.quoted(a.Value))
	case check.Of == plan.OfText && a.Target == nil:
		return w.checkText(a, `"body"`)
	case check.Of == plan.OfText:
		return w.checkText(a, element())
	case check.Of == plan.OfState && a.Value == plan.Visible && check.Not:
		if a.Target.Name == "" || a.Target.Scope != nil || a.Target.Ordinal != 0 || strings.Contains(a.Target.Name, "{") {
			return w.refuse("an absent element needs a plain name")
		}
		named := fmt.Sprintf("[aria-label*=%[1]s i], [title*=%[1]s i], [alt*=%[1]s i], [placeholder*=%[1]s i], [type=submit][value*=%[1]s i]", plan.CSSLiteral(a.Target.Name))
		return append(line("page does not contain text", w.quoted(a.Target.Name)), line("locator", w.quoted(named), "is hidden")...)
	case check.Of == plan.OfState && a.Value == plan.Enabled && check.Not:
		return line("locator", element(), "is disabled")
	case check.Not:
	case check.Of == plan.OfState && a.Value == plan.Visible && a.Target.Name != "" && showsName(a.Element):
		// Also check the element's name, since a locator such as an id would match whatever text it has.
		return append(line("locator", element(), "is visible"), line("locator", element(), "contains", w.quoted(a.Element.Fingerprint.Name))...)
	case check.Of == plan.OfState && (a.Value == plan.Visible || a.Value == plan.Enabled || a.Value == plan.Checked):
		return line("locator", element(), "is", a.Value)
	case check.Of == plan.OfValue && check.Op == plan.Equals && a.Element != nil && a.Element.Fingerprint.Tag == "select":
		return line("select", element(), "has selected", w.quoted(a.Value))
	case check.Of == plan.OfValue && check.Op == plan.Equals:
		return line("input", element(), "has value", w.quoted(a.Value))
	case check.Of == plan.OfCount:
		how := map[plan.Op]string{"": "equals", plan.Equals: "equals", plan.AtLeast: "is at least", plan.AtMost: "is at most"}[check.Op]
		return line("count of locator", w.selector(a.Element, " >> visible=true"), how, w.text(a.Value, same))
	case check.Of == plan.OfAttribute && (check.Op == plan.Equals || check.Op == plan.Contains):
		how := map[plan.Op]string{plan.Equals: "equal to", plan.Contains: "containing"}[check.Op]
		return line("locator", element(), "has attribute", w.quoted(check.Attribute), how, w.quoted(a.Value))
	}
	return w.refuse("the vocabulary has no such check")
}

func (w *writer) checkText(a plan.Action, selector string) []string {
	line := func(how, value string) []string { return []string{"locator " + selector + " " + how + " " + value} }
	switch op := a.Check.Op; {
	case a.Check.Not && op == plan.Contains:
		return line("does not contain", w.quoted(a.Value))
	case a.Check.Not:
	case op == plan.Contains && w.wholeNumbers(a.Value) != "":
		return line("matches", w.wholeNumbers(a.Value))
	case op == plan.Contains:
		return line("contains", w.quoted(a.Value))
	case op == plan.Equals && a.Element != nil && a.Element.Fingerprint.Reads && a.Element.Fingerprint.Name != "" && !strings.Contains(a.Value+a.Element.Fingerprint.Name, "{"):
		// The element may hold its own label, as in "Total: $30".
		return line("matches", w.pattern("^("+regexp.QuoteMeta(a.Element.Fingerprint.Name)+"[: ]*)?", a.Value, "$"))
	case op == plan.Equals:
		return line("has text", w.quoted(a.Value))
	case op == plan.StartsWith:
		return line("matches", w.pattern("^", a.Value, ""))
	case op == plan.EndsWith:
		return line("matches", w.pattern("", a.Value, "$"))
	case op == plan.Matches:
		return line("matches", w.quoted(a.Value))
	}
	return w.refuse("the vocabulary has no such check")
}

func (w *writer) checkURL(a plan.Action) []string {
	path := strings.TrimSuffix(strings.TrimPrefix(a.Value, w.app.Scheme+"://"+w.app.Host), "/")
	origin := `^\w+://[^/]+`
	if strings.Contains(path, "://") {
		origin = "^"
	} else if path != "" && path[0] != '/' {
		origin += "/"
	}
	switch op := a.Check.Op; {
	case op == plan.Contains:
		return []string{map[bool]string{true: "url does not contain ", false: "url contains "}[a.Check.Not] + w.quoted(a.Value)}
	case a.Check.Not:
		return w.refuse("the vocabulary has no such check")
	case op == plan.Matches:
		return []string{"url matches " + w.quoted(a.Value)}
	case op == plan.EndsWith:
		return []string{"url matches " + w.pattern("", strings.TrimSuffix(a.Value, "/"), "/?$")}
	case op == plan.StartsWith:
		return []string{"url matches " + w.pattern(origin, path, "")}
	}
	return []string{"url matches " + w.pattern(origin, path, `/?([?#].*)?$`)}
}

// showsName reports whether an element's name is its own text, and not a label or a picture's.
func showsName(element *plan.Element) bool {
	if element == nil {
		return false
	}
	traits := element.Fingerprint
	return traits.Name != "" && traits.Text+traits.Icon+traits.Field+traits.Alt == "" && !slices.Contains([]string{"input", "select", "textarea"}, traits.Tag)
}

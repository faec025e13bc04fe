package robot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
)

// flows is the key in byPage for the keywords of flows. No page can have this name.
const flows = "shared flows"

// keywords gathers the keywords that a suite's steps need, each once.
type keywords struct {
	suite *model.Suite
	// byPage has the keywords by their page's name. Those that need no particular page are under "".
	byPage map[string][]block
	// bodies has each keyword's lines, by the shape of its name.
	bodies map[string]string
}

// step words a statement, and defines its keyword unless an equal one exists. It returns the keyword and its arguments.
func (k *keywords) step(statement model.Statement) []string {
	if statement.HTTP != nil {
		return request(statement)
	}
	said := vocabulary.Say(k.suite, statement)
	b := &body{keywords: k, page: k.suite.Page(said.Body.Page)}
	home, names, arguments := said.Body.Page, []string{"[Arguments]"}, []string{}
	for _, field := range said.Fields {
		names, arguments = append(names, "${"+field.Name+"}"), append(arguments, named(field.Name, field.Value))
	}
	if said.Fields != nil {
		b.add(names...)
	}
	if statement.Kind == model.Run {
		home = flows
	}
	lines := b.statement(said.Body)
	joined := strings.Join(lines, "\n")
	pattern := said.FreePattern(func(pattern string) bool {
		known := k.bodies[normal(vocabulary.Shape(pattern))]
		return known == "" || known == joined
	})
	if shape := normal(vocabulary.Shape(pattern)); k.bodies[shape] == "" {
		name := vocabulary.Fill(pattern, func(slot int, _ string) string { return "${" + said.Params[slot] + "}" })
		k.bodies[shape] = joined
		k.byPage[home] = append(k.byPage[home], block{capitalised(name), lines})
	}
	return slices.Insert(arguments, 0, vocabulary.Fill(pattern, func(slot int, mark string) string { return interpolate(said.Values[slot], mark) }))
}

// plain writes steps with no Given, When or Then, as a keyword has them.
func (k *keywords) plain(statements []model.Statement) (lines []string) {
	for _, statement := range statements {
		step := k.step(statement)
		step[0] = capitalised(step[0])
		lines = append(lines, rows(step...)...)
	}
	return lines
}

// body writes the lines of one keyword.
type body struct {
	*keywords
	page  *model.Page
	lines []string
	// bound and claims count the variables that it has made.
	bound, claims int
}

func (b *body) add(cells ...string) { b.lines = append(b.lines, rows(cells...)...) }

func (b *body) statement(s model.Statement) []string {
	if s.If != nil {
		b.question(s.If)
		b.add("IF", map[bool]string{false: "not $showing", true: "$showing"}[s.If.Not], "RETURN")
	}
	if s.TimeoutMS > 0 {
		b.add("Page.Set Timeout", vocabulary.Seconds(s.TimeoutMS))
	}
	var repeat []string
	if s.Until != nil {
		repeat = []string{"Page.Repeat Until", b.claim(*s.Until)}
	}
	switch s.Kind {
	case model.Call:
		for _, op := range b.page.Method(s.Method).Ops {
			b.add(slices.Concat(repeat, b.operation(op))...)
		}
	case model.Run:
		// The keyword's arguments have the names of the flow's parameters.
		b.lines = append(b.lines, b.plain(b.suite.Flow(s.Method).Steps)...)
	case model.Do:
		name, values := vocabulary.General(s)
		b.add(slices.Concat(repeat, []string{keyword(name)}, cells(values))...)
	case model.Let:
		b.let(s)
	case model.Assert:
		b.assertion(s)
	}
	if s.TimeoutMS > 0 {
		b.add("[Teardown]", "Page.Set Timeout")
	}
	return b.lines
}

func (b *body) assertion(s model.Statement) {
	switch {
	case len(s.Or) > 0:
		b.add("Page.Expect Claim", b.claim(s))
	case vocabulary.ReadsWholePage(s):
		b.add(map[bool]string{false: "Page.Should Show", true: "Page.Should Not Show"}[s.Check.Not], cell(s.Value))
	default:
		b.add(append([]string{"Page.Expect"}, b.check(s)...)...)
	}
}

func (b *body) question(guard *model.Guard) {
	switch {
	case guard.Again:
		b.add("${showing} =", "Page.Last Answer")
	case guard.Claim != nil:
		b.add("${showing} =", "Page.Holds", b.claim(*guard.Claim))
	default:
		b.add("${showing} =", "Page.Is Showing", b.locator(&guard.Element))
	}
}

// check returns the arguments of Expect or Claim.
func (b *body) check(s model.Statement) []string {
	what, named := b.subject(s)
	predicate, takesExpected := vocabulary.Predicate(s)
	args := []string{what, model.Words(predicate)}
	if takesExpected {
		args = append(args, cell(s.Value))
	}
	return append(args, named...)
}

// claim adds the lines that put a check and its alternatives in a variable, to be evaluated later, and returns the
// variable.
func (b *body) claim(s model.Statement) string {
	var call []string
	if others := s.Or; len(others) == 0 {
		call = append([]string{"Page.Claim"}, b.check(s)...)
	} else {
		s.Or = nil
		call = []string{"Page.Either", b.claim(s)}
		for _, other := range others {
			call = append(call, b.claim(other))
		}
	}
	b.claims++
	variable := numbered("claim", b.claims)
	b.add(append([]string{variable + " ="}, call...)...)
	return variable
}

// numbered returns a keyword's own variable. The first of a kind has no number.
func numbered(name string, n int) string {
	if n > 1 {
		name += strconv.Itoa(n)
	}
	return "${" + name + "}"
}

func cells(texts []model.Text) (out []string) {
	for _, text := range texts {
		out = append(out, cell(text))
	}
	return out
}

func (b *body) operation(op model.Op) []string {
	name, arguments := vocabulary.Operation(op)
	call := []string{keyword(name)}
	for _, argument := range arguments {
		if argument.Element != nil {
			call = append(call, b.locator(argument.Element))
		} else {
			call = append(call, cell(argument.Text))
		}
	}
	return call
}

func (b *body) let(s model.Statement) {
	value, target := "${value}", []string{"${value} ="}
	if s.Variable == "" {
		target = nil
	}
	switch {
	case s.Unique != "":
		b.add(append(target, "Page.Make Up", s.Unique)...)
	case s.Day != "":
		b.add(append(target, "Page.Date Of", s.Day)...)
	case s.Check != nil:
		what, named := b.subject(s)
		b.add(slices.Concat(target, []string{keyword(vocabulary.Fetch(s)), what}, named)...)
	case s.Variable == "":
		b.add("Log", cell(s.Value))
	default:
		value = cell(s.Value)
	}
	if s.Variable == vocabulary.Noted {
		b.add("Page.Remember", s.Variable, value)
	} else if s.Variable != "" {
		b.add("Page.Remember", "${"+s.Variable+"}", value)
	}
}

// subject returns the first argument of Expect or Read, and the named ones.
func (b *body) subject(s model.Statement) (what string, named []string) {
	what = "page"
	chain := vocabulary.Chain(s)
	if s.Element != nil {
		what, named, chain = "element", []string{"of=" + b.locator(s.Element)}, chain[1:]
	}
	var words []string
	for _, member := range chain {
		for _, argument := range member.Args {
			switch {
			case argument.Element != nil:
				named = append(named, "other="+b.locator(argument.Element))
			case member.Name == "since":
				named = append(named, "since="+cell(argument.Text))
			default:
				named = append(named, "argument="+cell(argument.Text))
			}
		}
		if member.Name != "since" {
			words = append(words, model.Words(member.Name))
		}
	}
	return cmp.Or(strings.Join(words, ", "), what), named
}

// locator returns the variable for an element, after any line that gives it its arguments.
func (b *body) locator(use *model.Use) string {
	constant := "${" + constantName(b.page, use.Name) + "}"
	if len(use.Args) == 0 {
		return constant
	}
	args := cells(use.Args)
	if last := len(args) - 1; b.page.Element(use.Name).TextParam {
		args[last] = "text=" + args[last]
	}
	b.bound++
	bound := numbered("locator", b.bound)
	b.add(append([]string{bound + " =", "Page.Bind", constant}, args...)...)
	return bound
}

func constantName(page *model.Page, element string) string {
	return strings.ToUpper(page.Object() + "_" + element)
}

// variables declares a page's locators, in columns.
func variables(suite *model.Suite, page *model.Page) (lines []string) {
	width := 0
	for _, element := range page.Elements {
		width = max(width, utf8.RuneCountInString(constantName(page, element.Name))+len("${}"))
	}
	for _, element := range page.Elements {
		parts, sigil := locatorParts(suite, element), "$"
		if len(parts) > 1 {
			sigil = "@"
		}
		name, pad := sigil+"{"+constantName(page, element.Name)+"}", width+len(separator)
		for i, part := range parts {
			parts[i] = escape(part, "")
		}
		// Robocop wants values that are too long to begin on the next line.
		if slices.ContainsFunc(parts, func(part string) bool { return pad+utf8.RuneCountInString(part) >= lineWidth }) {
			lines, name = append(lines, name), "..."
		}
		for _, part := range parts {
			lines, name = append(lines, fmt.Sprintf("%-*s%s", pad, name, part)), "..."
		}
	}
	return lines
}

func locatorParts(suite *model.Suite, element *model.Element) (parts []string) {
	if element.Named != nil {
		return namedParts(element.Named)
	}
	for _, hop := range element.Via {
		into := strings.TrimPrefix(hop.Into, "closed-")
		if hop.Index > 0 {
			into += fmt.Sprintf("[%d]", hop.Index)
		}
		parts = append(parts, into+":"+hop.CSS)
	}
	by, value := vocabulary.Strategy(suite, element)
	if by != "id" {
		// Only id: is used. In these locators name: means an element's label, and SeleniumLibrary's link: matches
		// differently.
		by, value = element.By, element.Value
	}
	if parts = append(parts, by+":"+value); element.Text != "" {
		parts = append(parts, "text:"+element.Text)
	}
	return parts
}

func namedParts(named *model.Named) (parts []string) {
	if named.Name != "" {
		parts = append(parts, "name:"+named.Name)
	}
	if named.Unquoted {
		parts = append(parts, "quoted:no")
	}
	for _, word := range named.Words() {
		parts = append(parts, word.Field+":"+word.Text)
	}
	if named.Ordinal != 0 {
		parts = append(parts, "ordinal:"+strconv.Itoa(named.Ordinal))
	}
	if named.Anchor != nil {
		parts = slices.Concat(parts, []string{"relation:" + string(named.Relation)}, namedParts(named.Anchor))
	}
	return parts
}

package conventions

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/project/syntax"
)

// Held is an expression by which the project's code gets a value, such as config.PASSWORD or os.environ["BASE_URL"].
// New tests use it in place of the value itself.
type Held struct {
	// Code is the expression as a new test would write it. The test may have to import a name first, or ask for
	// Fixture.
	Code    string `json:"code"`
	Fixture string `json:"fixture,omitempty"`
	// From is the file in which it was found. That file either imports its first name, as Import, or the name is
	// declared as Decl.
	Import *syntax.Import `json:"-"`
	From   *syntax.File   `json:"-"`
	Decl   *syntax.Decl   `json:"-"`
	// Value is what it evaluates to when the tests are run by Project.Command. It is set only if Known is true.
	Value string `json:"-"`
	Known bool   `json:"-"`

	// uses counts its occurrences, and given those in which it is passed to a page object's constructor.
	uses, given int
	// part returns the value of one of its fields, written as .name, ["name"] or .name().
	part func(field string) (string, bool)
}

var (
	baseURLName = regexp.MustCompile(`(?i)base[_. -]?ur[li]`)
	address     = regexp.MustCompile(`^https?://[^/?#\s]+(/[^?#\s]*)?$`)
)

// findHeld collects the expressions that refer to values, and picks the app's address among them.
func (p *Project) findHeld() {
	fixtures := p.providers()
	seen := map[string]*Held{}
	for _, file := range p.Program.Files {
		inner, given := map[*syntax.Node]bool{}, map[*syntax.Node]bool{}
		syntax.Walk(file.Body, nil, func(node *syntax.Node, within *syntax.Decl) {
			p.markChildren(node, inner, given)
			if inner[node] || node.Source == "" || !isReference(node) {
				return
			}
			node = unaliased(node, within)
			held := p.portable(node, file, within, fixtures)
			if held == nil {
				return
			}
			if seen[held.Code] == nil {
				held.Value, held.Known = p.Program.Value(node, file, within, fixtures)
				held.part = func(field string) (string, bool) {
					return p.Program.Value(withField(node, field), file, within, fixtures)
				}
				seen[held.Code], p.held = held, append(p.held, held)
			}
			if seen[held.Code].uses++; given[node] {
				seen[held.Code].given++
			}
		})
	}
	p.findBaseURL()
}

// providers returns the fixtures and hooks that give values to a Python project's tests, by name.
func (p *Project) providers() map[string]*syntax.Decl {
	fixtures := map[string]*syntax.Decl{}
	if p.Language == syntax.Python {
		for _, d := range p.fixtures() {
			fixtures[fixtureOption(d, "name", d.Name)] = d
		}
		for _, name := range matching(p.Paths, "environment.py") {
			for _, hook := range cmp.Or(p.Program.File(name), &syntax.File{}).Decls {
				fixtures[hook.Name] = hook
			}
		}
	}
	return fixtures
}

func (p *Project) findBaseURL() {
	p.BaseURL = cmp.Or(p.configuredURL(), p.best(func(held *Held) int {
		switch found, named := address.FindStringSubmatch(held.Value), baseURLName.MatchString(held.Code); {
		case found != nil && held.given > 0:
			return 1000 + held.given
		case found != nil && named:
			return 900
		case found != nil && len(found[1]) < 2 && strings.Contains(strings.ToLower(held.Code), "url"):
			return 800
		case !held.Known && named:
			return 1
		}
		return 0
	}))
}

// markChildren adds to inner the children that are no reference by themselves, such as config in config.URL, and to
// given the arguments of a page object's constructor.
func (p *Project) markChildren(node *syntax.Node, inner, given map[*syntax.Node]bool) {
	if len(node.Kids) > 0 && (isReference(node) || node.Kind == syntax.Assign || node.Kind == syntax.Call) {
		inner[node.Kids[0]] = true
	}
	// The default in getenv("URL", DEFAULT) or `url or DEFAULT` is only a part of the expression.
	isLookUp := node.Kind == syntax.Call && len(node.Kids) == 3 && node.Kids[1].Kind == syntax.String && strings.HasPrefix(node.LastName(), "get")
	if isLookUp || node.Kind == syntax.Binary && slices.Contains([]string{"or", "||", "??"}, node.Text) {
		inner[node.Kids[len(node.Kids)-1]] = true
	}
	if node.Kind == syntax.Attr && slices.Contains([]string{"rstrip", "replace", "replaceAll"}, node.Text) {
		delete(inner, node.Kids[0])
	}
	if node.Kind == syntax.Keyword && given[node] || node.Kind == syntax.Call && slices.ContainsFunc(p.PageObjects, func(c *Class) bool { return c.Name == node.LastName() }) {
		for _, argument := range node.Kids {
			given[argument] = true
		}
	}
}

// isReference reports whether a node is a name, followed by any members, and by keys and calls whose arguments are
// all string literals.
func isReference(node *syntax.Node) bool {
	switch node.Kind {
	case syntax.Name:
		return true
	case syntax.Attr, syntax.Index, syntax.Call:
		return isReference(node.Kids[0]) && !strings.HasPrefix(node.Source, "new ") &&
			!slices.ContainsFunc(node.Kids[1:], func(argument *syntax.Node) bool { return argument.Kind != syntax.String })
	}
	return false
}

// portable returns a reference as a new test would write it, or nil if one could not.
func (p *Project) portable(node *syntax.Node, file *syntax.File, within *syntax.Decl, fixtures map[string]*syntax.Decl) *Held {
	held, root := &Held{Code: node.Source, From: file}, node.Root().Text
	inCase := within != nil && within.Owner != nil && p.Case != nil && slices.Contains(p.Program.Lineage(within.Owner), p.Case.Decl)
	isParam := within != nil && slices.ContainsFunc(within.Params, func(param syntax.Param) bool { return param.Name == root })
	switch {
	case root == "context" && p.Framework == Behave:
		return held
	case isParam && p.Language == syntax.Python && (fixtures[root] != nil || root == "base_url" && (isTest(within) || fixtureMark(within) != nil)):
		held.Fixture = root
		return held
	case root == "self" && inCase:
		name, _, _ := strings.Cut(strings.TrimPrefix(node.Source, "self."), ".")
		return keepIf(held, p.caseHas(name))
	case isParam || declaredIn(within, root) != nil:
		return nil
	case p.Language == syntax.Java && within != nil && within.Owner != nil:
		if member := p.javaMember(within.Owner, root); member != nil {
			return p.memberOf(held, member, inCase)
		}
	}
	return p.imported(held, root)
}

func keepIf(held *Held, fits bool) *Held {
	if !fits {
		return nil
	}
	return held
}

// declaredIn returns a function's local variable of a name, or nil.
func declaredIn(function *syntax.Decl, name string) (found *syntax.Decl) {
	if function != nil && function.Sort == syntax.Func {
		syntax.Walk(function.Body, nil, func(node *syntax.Node, _ *syntax.Decl) {
			if node.Decl != nil && node.Decl.Name == name {
				found = node.Decl
			}
		})
	}
	return found
}

// unaliased replaces a local variable at the start of a reference with its value. After `user = USERS["ann"]`,
// user.name gives USERS["ann"].name.
func unaliased(node *syntax.Node, within *syntax.Decl) *syntax.Node {
	if node.Kind == syntax.Name {
		if local := declaredIn(within, node.Text); local != nil && local.Value != nil && isReference(local.Value) {
			return local.Value
		}
		return node
	}
	own, owner := *node, unaliased(node.Kids[0], within)
	if owner == node.Kids[0] {
		return node
	}
	own.Source, own.Kids = owner.Source+strings.TrimPrefix(node.Source, node.Kids[0].Source), append([]*syntax.Node{owner}, node.Kids[1:]...)
	return &own
}

func withField(owner *syntax.Node, field string) *syntax.Node {
	name := strings.Trim(field, `.[]"()`)
	member := &syntax.Node{Kind: syntax.Attr, Text: name, Kids: []*syntax.Node{owner}}
	switch field[len(field)-1] {
	case ']':
		return &syntax.Node{Kind: syntax.Index, Kids: []*syntax.Node{owner, {Kind: syntax.String, Text: name}}}
	case ')':
		return &syntax.Node{Kind: syntax.Call, Kids: []*syntax.Node{member}}
	}
	return member
}

// Record returns where the project keeps an object, such as a user, whose fields have these values. It may be nil.
func (p *Project) Record(fields map[string]string) *Held {
	return p.best(func(held *Held) int {
		for field, wanted := range fields {
			if value, known := held.part(field); !known || value != wanted || held.Known {
				return 0
			}
		}
		return 1
	})
}

// caseHas reports whether the base of the Python test cases gives them an attribute.
func (p *Project) caseHas(name string) bool {
	return slices.ContainsFunc(p.Program.Lineage(p.Case.Decl), func(class *syntax.Decl) bool {
		return class.Member(name) != nil || strings.Contains(class.Source(), "."+name+" =")
	})
}

func (p *Project) javaMember(class *syntax.Decl, name string) *syntax.Decl {
	for _, one := range p.Program.Lineage(class) {
		if member := one.Member(name); member != nil {
			return member
		}
	}
	return nil
}

// memberOf completes a reference that starts at a member of a Java class. A new test either inherits the member, or
// must put the class's name in front. It returns nil if the member is not accessible.
func (p *Project) memberOf(held *Held, member *syntax.Decl, inCase bool) *Held {
	if inCase && slices.Contains(p.Program.Lineage(p.Case.Decl), member.Owner) {
		return keepIf(held, member.Is("public") || member.Is("protected") || !member.Is("private") && path.Dir(member.File.Path) == p.Tests)
	}
	held.Code, held.Decl = member.Owner.Name+"."+held.Code, member.Owner
	return keepIf(held, member.Is("public") && member.Is("static") && member.Owner.Is("public") && !isTest(member.Owner))
}

// imported completes a reference that starts at a name which a file imports or declares.
func (p *Project) imported(held *Held, root string) *Held {
	file := held.From
	for _, one := range file.Imports {
		if top, _, _ := strings.Cut(one.As, "."); top == root {
			held.Import = &one
			return keepIf(held, !isSupport(one.From))
		}
	}
	if root == "process" || root == "System" {
		return held
	}
	if held.Decl, _ = p.Program.Find(file, root); held.Decl == nil {
		return nil
	}
	home := held.Decl.File
	private := hasTests(home) || slices.Contains([]string{"conftest.py", "environment.py"}, path.Base(home.Path)) || strings.HasPrefix(root, "_")
	return keepIf(held, !private && (p.Language != syntax.JavaScript || held.Decl.Is("export")))
}

// best returns the reference with the highest rank above zero and, of equals, the most used and then the shortest. It may be nil.
func (p *Project) best(rank func(*Held) int) (best *Held) {
	most := 0
	for _, held := range p.held {
		// Prefer the expression that the tests themselves use.
		inTests := map[bool]int{true: 50}[slices.Contains(p.Examples, held.From)]
		score := rank(held)
		if total := score*100 + inTests + min(held.uses, 49); score > 0 && (total > most || total == most && len(held.Code) < len(best.Code)) {
			best, most = held, total
		}
	}
	return best
}

var (
	passwordName = regexp.MustCompile(`(?i)pass|pwd|secret`)
	userName     = regexp.MustCompile(`(?i)user|login|mail|name|account`)
)

// Credential returns where the project keeps a password, or else a user's name, that has this value. It may be nil.
func (p *Project) Credential(value string, password bool) *Held {
	return p.best(func(held *Held) int {
		words := identifier.FindAllString(held.Code, -1)
		isPassword := passwordName.MatchString(held.Code)
		switch {
		case !held.Known || held.Value != value || value == "" || isPassword != password:
			return 0
		case password && passwordName.MatchString(words[len(words)-1]), !password && userName.MatchString(words[len(words)-1]):
			return 2
		}
		return 1
	})
}

var identifier = regexp.MustCompile(`[\pL\pN_$]+`)

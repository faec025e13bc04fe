package adopt

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/meaning"
	"github.com/darn/darn/internal/project/syntax"
)

// pageClass is the class of a page object in the user's project: an existing one, or one that this export adds.
type pageClass struct {
	*meaning.Page
	class *syntax.Decl
	// fitted has the members that the tests use. spelt maps the name of each to its name in the code.
	fitted *model.Page
	spelt  map[string]string
	// theirs has the fitted methods that are the project's own.
	theirs map[string]*meaning.Method
	// added has the code of the members that this export adds, by their names.
	added map[string]string
	// holder is where its new locators go, if the project keeps locators outside its page objects.
	holder *holder
	// spaced is true once a locator has been added to its body, with any blank line that has to come first.
	spaced bool
	// lacks is a parameter of its constructor for which there is no value.
	lacks string
}

var (
	wordInName   = regexp.MustCompile(`\p{Lu}+\p{Ll}*|\p{Ll}+|\p{Lo}+|\pN+`)
	pageWords    = []string{"page", "object", "screen"}
	sortsOfPage  = strings.Fields("add new create edit change delete form list detail details")
	timeoutParam = regexp.MustCompile(`(?i)timeout|wait|seconds`)
)

// words splits a name or a path.
func words(name string) []string {
	return strings.Fields(strings.ToLower(strings.Join(wordInName.FindAllString(name, -1), " ")))
}

// baseName is a class's name in snake case, without words such as "page": LoginPage gives login.
func baseName(class string) string {
	return cmp.Or(strings.Join(slices.DeleteFunc(words(class), func(word string) bool { return slices.Contains(pageWords, word) }), "_"), "main")
}

func hasWord(all []string, word string) bool {
	return slices.ContainsFunc(all, func(other string) bool { return strings.TrimSuffix(other, "s") == strings.TrimSuffix(word, "s") })
}

func (a *adoption) readPageClasses() {
	for _, class := range a.project.PageObjects {
		a.newPageClass(class.Decl)
	}
}

func (a *adoption) newPageClass(class *syntax.Decl) *pageClass {
	pc := &pageClass{Page: a.project.Program.Page(class), class: class, spelt: map[string]string{}, theirs: map[string]*meaning.Method{}, added: map[string]string{}}
	pc.fitted = &model.Page{Name: unused(func(name string) bool { return a.fitted.Page(name) != nil }, baseName(class.Name))}
	pc.lacks = a.lacking(class)
	a.fitted.Pages, a.pageClasses = append(a.fitted.Pages, pc.fitted), append(a.pageClasses, pc)
	return pc
}

// lacking names a parameter of a class's constructor for which a test has no value, or returns "".
func (a *adoption) lacking(class *syntax.Decl) string {
	for i, param := range a.project.Program.Constructor(class) {
		if i > 0 && !param.Optional && !param.Rest && !meaning.IsAddress(param) && (!timeoutParam.MatchString(param.Name) || !slices.Contains([]string{"", "int", "long", "float", "number"}, param.Type)) {
			return param.Name
		}
	}
	return ""
}

func (a *adoption) classNamed(name string) *pageClass {
	return a.pageClasses[slices.IndexFunc(a.pageClasses, func(pc *pageClass) bool { return pc.fitted.Name == name })]
}

// evidence is what shows that a class is the page object for a page.
type evidence struct {
	// finds counts the page's elements that the class has a locator for.
	finds int
	// sharesWord is true when the two names have a word in common, and isNamed when they match as a whole. at is true
	// when the class opens the page's address. elsewhere is true when it opens only other addresses, or is named for
	// something else.
	sharesWord, isNamed, at, elsewhere bool
}

func (a *adoption) evidence(pc *pageClass, page *model.Page) (e evidence) {
	for _, element := range page.Elements {
		if slices.ContainsFunc(pc.own(), func(at *meaning.Locator) bool { return findsIfConstant(at, element) == sure }) {
			e.finds++
		}
	}
	ours, theirs := words(page.Name), words(baseName(pc.class.Name))
	shared := slices.DeleteFunc(slices.Clone(theirs), func(word string) bool { return !hasWord(ours, word) })
	namesThing := func(word string) bool { return !slices.Contains(sortsOfPage, word) }
	// AddUserPage and add_group share "add", and probably their buttons too, but they are about different things.
	otherThing := len(shared) > 0 && !slices.ContainsFunc(shared, namesThing) && slices.ContainsFunc(theirs, namesThing)
	e.sharesWord = len(shared) > 0 && !otherThing
	e.isNamed = strings.HasSuffix(strings.Join(ours, ""), strings.Join(theirs, "")) && e.sharesWord ||
		len(ours) == len(theirs) && !slices.ContainsFunc(theirs, func(word string) bool { return !hasWord(ours, word) })
	for _, method := range pc.Methods {
		if address, known := a.address(method.Effects[0], ""); known {
			path := words(address.Path)
			// A page is named after the end of its path.
			fits := len(path) == 0 && page.Name == "home" || len(path) > 0 && hasWord(ours, path[len(path)-1]) &&
				!slices.ContainsFunc(ours, func(word string) bool { return !hasWord(path, word) })
			e.at, e.elsewhere = e.at || fits, true
		}
	}
	if e.elsewhere = (e.elsewhere || otherThing) && !e.at; otherThing && !e.at {
		e.finds = 0
	}
	return e
}

// own lists the locators of the class itself, and not those that every page inherits.
func (pc *pageClass) own() (all []*meaning.Locator) {
	for _, known := range pc.Locators {
		if pc.declares(known) || known.Holder != "" {
			all = append(all, known.Locator)
		}
	}
	for _, method := range pc.Methods {
		for _, effect := range method.Effects {
			if effect.At != nil && method.Decl.Owner == pc.class {
				all = append(all, effect.At)
			}
		}
	}
	return all
}

// declares reports whether a locator stands in the class's own body.
func (pc *pageClass) declares(known meaning.Known) bool {
	if known.Decl != nil {
		return known.Decl.Owner == pc.class
	}
	found := false
	syntax.Walk(pc.class.Body, nil, func(node *syntax.Node, _ *syntax.Decl) { found = found || node == known.Assigned })
	return found
}

func findsIfConstant(at *meaning.Locator, element *model.Element) certainty {
	if value, constant := at.Value.Constant(); constant {
		return finds(at, value, element)
	}
	return not
}

// score is above zero for a class that is the page object for a page.
func (e evidence) score(page *model.Page) int {
	count := func(is bool, points int) int { return map[bool]int{true: points}[is] }
	most := 2*e.finds > len(page.Elements)
	enough := e.at || e.isNamed && (!e.elsewhere || e.finds > 0) || e.finds > 2 || e.finds > 1 && most ||
		!e.elsewhere && (e.finds > 1 || e.finds > 0 && (most || e.sharesWord))
	return count(enough, 2*e.finds+count(e.sharesWord, 2)+count(e.isNamed, 3)+count(e.at, 5)+count(!e.elsewhere, 1))
}

// existing returns the project's page object for a page, or nil.
func (a *adoption) existing(page *model.Page) *pageClass {
	if best, decided := a.placed[page.Name]; decided {
		return best
	}
	var best *pageClass
	most := 0
	for _, pc := range a.pageClasses {
		score := a.evidence(pc, page).score(page)
		if a.ledger.Pages[page.Name] == pc.class.Name {
			score += 1000
		}
		if score > most && !pc.Acts {
			best, most = pc, score
		}
	}
	a.placed[page.Name] = best
	return best
}

// follows chooses a class for a page that has none yet. It takes the one that the project's own code uses after a call,
// as when login() returns a HomePage.
func (a *adoption) follows(c call, page *model.Page) {
	if page == nil || a.existing(page) != nil {
		return
	}
	class := c.method.Gives.Name
	if class == c.pageClass.class.Name {
		class = a.madeAfter(c.method.Decl.Name, class)
	}
	for _, pc := range a.pageClasses {
		if pc.class.Name == class && !pc.Acts && !a.evidence(pc, page).elsewhere && !slices.Contains(slices.Collect(maps.Values(a.placed)), pc) {
			a.placed[page.Name] = pc
		}
	}
}

// madeAfter names the page object that the project's code most often constructs next after calling a method of a class.
func (a *adoption) madeAfter(method, class string) string {
	var next []string
	for _, f := range a.project.Program.Files {
		var after *syntax.Decl
		syntax.Walk(f.Body, nil, func(node *syntax.Node, within *syntax.Decl) {
			switch name := node.LastName(); {
			case node.Kind != syntax.Call:
			case name == method:
				after = within
			case after != nil && after == within && name != class && slices.ContainsFunc(a.pageClasses, func(pc *pageClass) bool { return pc.class.Name == name }):
				next, after = append(next, name), nil
			}
		})
	}
	return conventions.Commonest(next, "")
}

// classFor returns the class that takes a page's new members. It creates one if the project has none.
func (a *adoption) classFor(page *model.Page) *pageClass {
	pc := a.existing(page)
	if pc == nil {
		name, path := a.free(a.project.Pages, a.project.PageFile, page.Name)
		class := unused(func(class string) bool {
			return slices.ContainsFunc(a.pageClasses, func(pc *pageClass) bool { return pc.class.Name == conventions.Fill("{Name}Page", class) })
		}, name)
		f := a.create(path, func(f *file) string {
			return indented(a.newPage(f, conventions.Fill("{Name}Page", class), a.basePage()), "", a.indent)
		})
		pc = a.newPageClass(f.source.Decl(conventions.Fill("{Name}Page", class)))
		a.placed[page.Name] = pc
	}
	if a.ledger.Pages[page.Name] = pc.class.Name; pc.lacks != "" {
		a.fail("%s in %s needs the argument %q, for which there is no value: give it a default", pc.class.Name, pc.class.File.Path, pc.lacks)
	}
	return pc
}

// basePage is the class that a new page object extends. It is nil if there is none, or if it has abstract members or a
// constructor argument that darn cannot supply.
func (a *adoption) basePage() *syntax.Decl {
	if a.project.Base == nil || a.lacking(a.project.Base.Decl) != "" {
		return nil
	}
	for _, class := range a.project.Program.Lineage(a.project.Base.Decl) {
		if slices.ContainsFunc(class.Members, func(d *syntax.Decl) bool { return d.Is("abstract") || d.Mark("abstractmethod") != nil }) {
			return nil
		}
	}
	return a.project.Base.Decl
}

var slashes = regexp.MustCompile(`//+`)

// address returns where an effect goes, if it opens a page. The app is at the project's base URL, or else at the one given.
func (a *adoption) address(effect meaning.Effect, recorded string) (*url.URL, bool) {
	if effect.Verb != plan.Open {
		return nil, false
	}
	if held := a.project.BaseURL; held != nil && held.Known {
		recorded = held.Value
	}
	text, known := a.project.Program.Resolve(effect.Text)
	if !known && len(effect.Text) > 0 && effect.Text[0].Setting != nil {
		text, known = a.project.Program.Resolve(effect.Text[1:])
		text = recorded + map[bool]string{true: "/"}[text != ""] + text
	}
	address, err := resolve(recorded, text)
	return address, known && err == nil
}

// resolve returns the path, the query and the fragment that an address comes to.
func resolve(base, address string) (*url.URL, error) {
	from, err := url.Parse(base)
	if err != nil {
		return nil, err
	}
	to, err := from.Parse(address)
	if err != nil {
		return nil, err
	}
	return &url.URL{Path: slashes.ReplaceAllString("/"+to.Path, "/"), RawQuery: to.RawQuery, Fragment: to.Fragment}, nil
}

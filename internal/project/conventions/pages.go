package conventions

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/meaning"
	"github.com/darn/darn/internal/project/syntax"
)

var (
	baseName    = regexp.MustCompile(`^(?:Base(?:Page|PageObject|UI|Driver|Screen|View)|(?:Page|Driver|Selenium|Screen)Base|WebPage|AbstractPage|PageObject|Page)$`)
	pageName    = regexp.MustCompile(`(?:Page|PageObject|Screen|Component)$`)
	usesBrowser = regexp.MustCompile(`(?i)driver|browser|find_?element|\bBy\.|\bpage\b`)
	notPage     = regexp.MustCompile(`^Test|Tests?$|TestCase|(?:Locators?|Selectors|Factory|Error|Exception)$`)
	pageAffixes = regexp.MustCompile(`^(page_|Page)?.+?([._-]page[_-]object|[._-]page|[._-]screen|\.po|PageObject|Page|Screen|page)?$`)
	testAffixes = regexp.MustCompile(`^(test_|tests_|Test_?|test)?.+?(_steps_test|_steps|_tests?|[._]spec|\.test|\.e2e|TestCase|Tests?|IT|Steps)?$`)
)

// findPages works out the base class, the page objects, and their folder, naming and imports.
func (p *Project) findPages() {
	var pages, bases []*syntax.Decl
	children := map[*syntax.Decl]int{}
	for _, file := range p.Program.Files {
		for _, d := range file.Decls {
			if !p.isPage(d) {
				continue
			}
			line := p.Program.Lineage(d)
			if pages = append(pages, d); len(line) > 1 {
				children[line[1]]++
				bases = append(bases, line[1])
			}
			if baseName.MatchString(d.Name) {
				bases = append(bases, d)
			}
		}
	}
	home := p.named(pageFolders, "pages")
	if len(bases) > 0 {
		if p.Base = p.describe(slices.MaxFunc(bases, func(a, b *syntax.Decl) int { return children[a] - children[b] })); !p.Has(home) {
			home = path.Dir(p.Base.File)
		}
	}
	var files []*syntax.File
	for _, d := range pages {
		if !baseName.MatchString(d.Name) && !d.Is("abstract") && (p.Base == nil || !slices.Contains(p.Program.Lineage(p.Base.Decl), d)) {
			p.PageObjects, files = append(p.PageObjects, p.describePage(d)), append(files, d.File)
		}
	}
	usual := map[syntax.Language]string{syntax.Python: "{name}_page.py", syntax.Java: "{Name}Page.java", syntax.JavaScript: "{name-with-dashes}.page" + p.extension()}
	p.Pages, p.PageFile = placeOf(files, pageAffixes, home, usual[p.Language])
	p.PageImports = importStyle(files, []*Class{p.Base})
}

func (p *Project) describePage(d *syntax.Decl) *Class {
	class := p.describe(d)
	for _, method := range p.Program.Page(d).Methods {
		acts := slices.ContainsFunc(method.Effects, func(effect meaning.Effect) bool { return effect.Verb != plan.Wait })
		if acts && method.Decl.Owner == d && !slices.Contains(class.Understood, method.Decl.Name) {
			class.Understood = append(class.Understood, method.Decl.Name)
		}
	}
	return class
}

// extension is that of most of the project's source files.
func (p *Project) extension() string {
	var all []string
	for _, file := range p.Program.Files {
		all = append(all, path.Ext(file.Path))
	}
	return Commonest(all, ".py")
}

// placeOf returns the folder that most of some files are in, and the pattern of their names.
func placeOf(files []*syntax.File, affixes *regexp.Regexp, usualFolder, usualFile string) (folder, file string) {
	var folders, names []string
	for _, one := range files {
		extension := path.Ext(one.Path)
		folders = append(folders, path.Dir(one.Path))
		names = append(names, pattern(affixes, strings.TrimSuffix(path.Base(one.Path), extension), one.Language)+extension)
	}
	return Commonest(folders, usualFolder), Commonest(names, usualFile)
}

// pattern turns a name into a pattern for Fill that keeps its prefix, suffix and letter case: login_page gives
// {name}_page.
func pattern(affixes *regexp.Regexp, name string, language syntax.Language) string {
	found := affixes.FindStringSubmatch(name)
	if found == nil {
		return "{name}"
	}
	core, slot := name[len(found[1]):len(name)-len(found[2])], "{name}"
	switch {
	case unicode.IsUpper([]rune(core)[0]):
		slot = "{Name}"
	case language != syntax.JavaScript || strings.Contains(name, "_"):
	case name != strings.ToLower(name):
		slot = "{nameInCamel}"
	default:
		slot = "{name-with-dashes}"
	}
	return found[1] + slot + found[2]
}

// Fill puts a snake-case name into one of a Project's patterns. The slot gives the letter case: {Name}Page and
// "my_cart" give MyCartPage.
func Fill(pattern, name string) string {
	var words []string
	for word := range strings.SplitSeq(name, "_") {
		if runes := []rune(word); len(runes) > 0 {
			words = append(words, strings.ToUpper(string(runes[0]))+string(runes[1:]))
		}
	}
	head, _, _ := strings.Cut(name, "_")
	return strings.NewReplacer("{name}", name, "{Name}", strings.Join(words, ""), "{name-with-dashes}", strings.ReplaceAll(name, "_", "-"),
		"{nameInCamel}", head+strings.Join(words[min(1, len(words)):], "")).Replace(pattern)
}

// isPage reports whether a declaration is a class that uses the browser, and is named or placed as a page object is.
func (p *Project) isPage(d *syntax.Decl) bool {
	if d.Sort != syntax.Class || d.Type == "interface" || d.Type == "enum" || notPage.MatchString(d.Name) || p.isCase(d) || isTest(d) {
		return false
	}
	line := p.Program.Lineage(d)
	inFolder := slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(d.File.Path)), "/"), func(name string) bool {
		return slices.Contains(pageFolders, name) || name == "components"
	})
	looksLike := slices.ContainsFunc(line, func(c *syntax.Decl) bool { return pageName.MatchString(c.Name) || baseName.MatchString(c.Name) })
	// A page object needs a constructor to take its browser, unless it inherits one or, in Java, gets the browser
	// elsewhere.
	usable := len(p.Program.Constructor(d)) > 0 || looksLike && (p.Language == syntax.Java || len(d.Bases) > 0)
	return (inFolder || looksLike) && usable && slices.ContainsFunc(line, func(c *syntax.Decl) bool { return usesBrowser.MatchString(c.Source()) })
}

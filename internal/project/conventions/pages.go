package conventions

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	baseName    = regexp.MustCompile(`^(?:Base(?:Page|PageObject|UI|Driver|Screen|View)|(?:Page|Driver|Selenium|Screen)Base|WebPage|AbstractPage|PageObject|Page)$`)
	pageName    = regexp.MustCompile(`(?:Page|PageObject|Screen)$`)
	usesBrowser = regexp.MustCompile(`(?i)driver|browser|find_element|\bBy\.`)
	notPage     = regexp.MustCompile(`^Test|Tests?$|TestCase|(?:Locators?|Factory|Error|Exception)$`)
	pageAffixes = regexp.MustCompile(`^(page_|Page)?.+?(_page_object|_page|_screen|PageObject|Page|Screen|page)?$`)
)

// findPages settles the base class, the page objects, and their folder, naming and imports.
func (p *Project) findPages(folders []string) {
	var pages, bases []*Block
	children := map[*Block]int{}
	for _, module := range p.modules {
		for _, block := range module.Blocks {
			if !p.isPage(block) {
				continue
			}
			line := p.Lineage(block)
			if pages = append(pages, block); len(line) > 1 {
				children[line[1]]++
				bases = append(bases, line[1])
			}
			if baseName.MatchString(block.Name) {
				bases = append(bases, block)
			}
		}
	}
	home := named(folders, pageFolders, "pages")
	if len(bases) > 0 {
		p.Base = p.describe(slices.MaxFunc(bases, func(a, b *Block) int { return children[a] - children[b] }))
		if p.Base.Module = p.importedFrom(p.Base); !p.Has(home) {
			home = path.Dir(p.Base.File)
		}
	}
	var homes, files []string
	var modules []*Module
	for _, block := range pages {
		if baseName.MatchString(block.Name) || p.Base != nil && slices.Contains(p.Lineage(p.Base.Block), block) {
			continue
		}
		p.PageObjects, modules = append(p.PageObjects, p.describe(block)), append(modules, block.Module)
		homes, files = append(homes, path.Dir(block.Module.Path)), append(files, pattern(pageAffixes, stem(block.Module.Path))+".py")
	}
	p.Pages, p.PageFile = commonest(homes, home), commonest(files, "{name}_page.py")
	p.PageImports = importStyle(modules, []*Class{p.Base})
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), ".py") }

// pattern keeps the prefix and the suffix of a name, and the case of what is between them.
func pattern(affixes *regexp.Regexp, name string) string {
	found := affixes.FindStringSubmatch(name)
	if found == nil {
		return "{name}"
	}
	if core := name[len(found[1]) : len(name)-len(found[2])]; core != strings.ToLower(core) {
		return found[1] + "{Name}" + found[2]
	}
	return found[1] + "{name}" + found[2]
}

// Fill puts a name in snake case into one of a Project's patterns.
func Fill(pattern, name string) string {
	var camel strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		if runes := []rune(word); len(runes) > 0 {
			camel.WriteString(strings.ToUpper(string(runes[0])) + string(runes[1:]))
		}
	}
	return strings.NewReplacer("{name}", name, "{Name}", camel.String()).Replace(pattern)
}

// isPage reports whether a block is a class that uses the browser, and is named or placed as a page object is.
func (p *Project) isPage(block *Block) bool {
	if block.Kind != "class" || notPage.MatchString(block.Name) || p.isCase(block) {
		return false
	}
	line := p.Lineage(block)
	inFolder := slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(block.Module.Path)), "/"), func(name string) bool { return slices.Contains(pageFolders, name) })
	looksLike := slices.ContainsFunc(line, func(b *Block) bool { return pageName.MatchString(b.Name) || baseName.MatchString(b.Name) })
	return (inFolder || looksLike) && slices.ContainsFunc(line, func(b *Block) bool { return usesBrowser.MatchString(b.Code) })
}

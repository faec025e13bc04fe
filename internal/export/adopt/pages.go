package adopt

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/project/conventions"
)

// page is a page object, and where it has gone.
type page struct {
	*model.Page
	// generated is its class in a project of its own, and class its name in this one.
	generated, class, file string
	existing               *conventions.Class
	// members has the name in this project of each generated member.
	members map[string]string
	// arguments are what its constructor needs after the driver. In them %[1]s stands for the driver.
	arguments string
}

var (
	onSelf     = regexp.MustCompile(`\bself\.(` + name + `)`)
	ownName    = regexp.MustCompile(`(?m)^    (def )?` + name)
	pageSuffix = regexp.MustCompile(`^page|(?:pageobject|page|screen)$`)
	pair       = regexp.MustCompile(`^[^=]*=\s*\(\s*By\.(\w+),\s*(?:"([^"\\]*)"|'([^'\\]*)'),?\s*\)\s*(?:#.*)?\s*$`)
)

func bare(word string) string { return strings.ToLower(strings.ReplaceAll(word, "_", "")) }

// selector is the same for two constants that find the same elements. It is empty for any but a plain pair.
func selector(constant string) string {
	found := pair.FindStringSubmatch(constant)
	switch {
	case found == nil:
		return ""
	case found[1] == "ID":
		return "CSS_SELECTOR #" + found[2] + found[3]
	}
	return found[1] + " " + found[2] + found[3]
}

// match gives pages the project's classes for them: by name, by the end of the name, then by two shared locators.
func (a *adoption) match() {
	word := func(class *conventions.Class) string { return pageSuffix.ReplaceAllString(bare(class.Name), "") }
	for _, fits := range []func(*page, *conventions.Class) bool{
		func(p *page, class *conventions.Class) bool { return word(class) == bare(p.Name) },
		func(p *page, class *conventions.Class) bool {
			words := strings.Split(p.Name, "_")
			return word(class) == words[len(words)-1]
		},
		func(p *page, class *conventions.Class) bool {
			shared := 0
			for _, member := range a.classOf(p).Members {
				if sameLocator(class.Block, member, nil) != nil {
					shared++
				}
			}
			return shared >= 2
		},
	} {
		for _, p := range a.pages {
			for _, class := range a.project.PageObjects {
				taken := slices.ContainsFunc(a.pages, func(other *page) bool { return other.existing == class })
				if p.existing == nil && !taken && class.Block.Indent != "" && fits(p, class) {
					p.existing = class
				}
			}
		}
	}
}

// sameLocator returns the class's constant with a generated one's selector, by preference the one of its name.
// One that is claimed stands for another element already, and cannot have two fingerprints.
func sameLocator(class, constant *conventions.Block, claimed map[string]bool) *conventions.Block {
	wanted := selector(constant.Source)
	for _, member := range append([]*conventions.Block{class.Member(constant.Name)}, class.Members...) {
		if member != nil && wanted != "" && selector(member.Source) == wanted && class.Member(member.Name) == member && !claimed[member.Name] {
			return member
		}
	}
	return nil
}

func (a *adoption) sourceOf(p *page) string { return string(a.rendered["pages/"+p.Name+"_page.py"]) }

func (a *adoption) classOf(p *page) *conventions.Block { return outline(a.sourceOf(p)).Blocks[0] }

func (a *adoption) writePages() error {
	for _, one := range a.suite.Pages {
		if len(one.Elements) > 0 || len(one.Methods) > 0 {
			p := &page{Page: one, members: map[string]string{}}
			p.generated = a.classOf(p).Name
			a.pages = append(a.pages, p)
		}
	}
	a.match()
	edits := map[*conventions.Module][]disk.Edit{}
	for _, p := range a.pages {
		var line []*conventions.Block
		if p.existing != nil {
			line = a.project.Lineage(p.existing.Block)
		} else if a.project.Base != nil {
			line = a.project.Lineage(a.project.Base.Block)
		}
		if err := p.construct(line); err != nil {
			return err
		}
		constants, methods := p.fit(a.classOf(p), line)
		if p.existing == nil {
			a.create(p, constants, methods)
			continue
		}
		insertions, err := a.amend(p, constants, methods)
		if err != nil {
			return err
		}
		edits[line[0].Module] = append(edits[line[0].Module], insertions...)
	}
	for module, all := range edits {
		if len(all) == 0 {
			continue
		}
		data, err := module.Text.Apply(all...)
		if err != nil {
			return fmt.Errorf("%s cannot be added to: %w", module.Path, err)
		}
		a.Amended[module.Path] = data
	}
	return nil
}

// construct works out the arguments of the nearest constructor.
func (p *page) construct(line []*conventions.Block) error {
	at := slices.IndexFunc(line, func(class *conventions.Block) bool { return class.Member("__init__") != nil })
	if at < 0 {
		return nil
	}
	required := line[at].Member("__init__").Required()
	for _, param := range required[min(2, len(required)):] {
		switch {
		case strings.Contains(param, "url"):
			p.arguments += ", " + param + "=base_url(%[1]s)"
		case strings.Contains(param, "timeout"):
			p.arguments += ", " + param + "=exact(%[1]s).timeout"
		default:
			return fmt.Errorf("%s in %s needs the argument %q, for which there is no value: give it a default", line[at].Name, line[at].Module.Path, param)
		}
	}
	return nil
}

// fit returns the members that the class lacks, under names that neither it nor an ancestor uses.
func (p *page) fit(generated *conventions.Block, line []*conventions.Block) (constants, methods []string) {
	taken := map[string]bool{}
	for _, class := range line {
		for _, member := range class.Members {
			taken[member.Name] = true
		}
		for _, used := range onSelf.FindAllStringSubmatch(class.Code, -1) {
			taken[used[1]] = true
		}
	}
	theirs := &conventions.Block{}
	if p.existing != nil {
		theirs = p.existing.Block
	}
	claimed := map[string]bool{}
	for _, member := range generated.Members {
		if twin := sameLocator(theirs, member, claimed); twin != nil {
			p.members[member.Name], claimed[twin.Name] = twin.Name, true
			continue
		}
		body := rewrite(member.Source, onSelf, func(found []string) string {
			if own, ok := p.members[found[1]]; ok {
				return "self." + own
			}
			return "exact(self)." + found[1]
		})
		for n, word := 2, member.Name; p.members[member.Name] == ""; n, word = n+1, member.Name+"_"+strconv.Itoa(n) {
			code := rewrite(body, ownName, func(found []string) string { return "    " + found[1] + word })
			switch twin := theirs.Member(word); {
			case twin != nil && slices.Equal(lines(twin.Source), lines(code)):
			case taken[word] || word != member.Name && generated.Member(word) != nil:
				continue
			case member.Kind == "def":
				methods = append(methods, code)
			default:
				constants = append(constants, code)
			}
			p.members[member.Name], taken[word] = word, true
		}
	}
	return constants, methods
}

func lines(code string) (all []string) {
	for line := range strings.Lines(code) {
		all = append(all, strings.TrimSpace(line))
	}
	return all
}

func (a *adoption) create(p *page, constants, methods []string) {
	p.class, p.file = p.generated, a.free(a.project.Pages, a.project.PageFile, p.Name)
	relative := a.project.PageImports == conventions.Relative
	d := a.draft(p.file, a.sourceOf(p), relative)
	base := "ExactPage"
	if theirs := a.project.Base; theirs != nil {
		base = theirs.Name
		d.offer(a.classPath(p.file, theirs, relative), base)
	} else {
		d.offer(a.supportPath(p.file, "exact", relative), base)
	}
	head := fmt.Sprintf("\n\nclass %s(%s):\n    \"\"\"The %s page.\"\"\"\n", p.class, base, model.Words(p.Name))
	d.body = strings.Join(append([]string{head, strings.Join(constants, "")}, methods...), "\n")
	a.Files[p.file] = d.bytes()
}

func (a *adoption) classPath(from string, class *conventions.Class, relative bool) string {
	if relative {
		return conventions.RelativePath(from, class.File)
	}
	return class.Module
}

// amend returns the insertions into a class's file.
func (a *adoption) amend(p *page, constants, methods []string) (edits []disk.Edit, err error) {
	class := p.existing.Block
	p.class, p.file = class.Name, class.Module.Path
	insert := func(at int, code string) {
		again := len(edits) > 0 && edits[len(edits)-1].Start == at
		if at > 0 && !again && class.Module.Text.String()[at-1] != '\n' {
			code = "\n" + code
		}
		edits = append(edits, disk.Edit{Start: at, End: at, Text: code})
	}
	d := a.draft(p.file, a.sourceOf(p), a.project.PageImports == conventions.Relative)
	module, added := class.Module, strings.Join(slices.Concat(constants, methods), "")
	var missing []conventions.Import
	for _, wanted := range d.imports {
		if !mentions(added, wanted.As) {
			continue
		}
		at := slices.IndexFunc(module.Imports, func(has conventions.Import) bool { return has.As == wanted.As })
		defined := slices.ContainsFunc(module.Blocks, func(block *conventions.Block) bool { return block.Name == wanted.As })
		if defined || at >= 0 && module.Imports[at].From != wanted.From && !strings.Contains(module.Imports[at].From, supportName) {
			return nil, fmt.Errorf("%s has a %s of its own, and the added code needs that name: rename it, or export with --output-dir", p.file, wanted.As)
		} else if at < 0 {
			missing, module.Imports = append(missing, wanted), append(module.Imports, wanted)
		}
	}
	if code := importLines(missing, added); code != "" {
		insert(class.Module.Preamble, strings.ReplaceAll(code, "\n\n", "\n"))
	}
	if len(constants) > 0 {
		at, gap := class.End, "\n"
		for _, member := range class.Members {
			if member.Kind == "=" {
				at, gap = member.End, ""
			}
		}
		insert(at, gap+reindent(strings.Join(constants, ""), class.Indent))
	}
	if len(methods) > 0 {
		insert(class.End, "\n"+reindent(strings.Join(methods, "\n"), class.Indent))
	}
	return edits, nil
}

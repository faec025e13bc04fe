package adopt

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/meaning"
	"github.com/darn/darn/internal/project/syntax"
)

// declaration is a locator that darn has written.
type declaration struct {
	Name string `json:"name"`
	File string `json:"file"`
	// Code declares it, and Assignment, if there is one, gives it its value in the constructor.
	Code       string `json:"code,omitempty"`
	Assignment string `json:"assignment,omitempty"`
	// Use is the expression for it inside the page's methods. Key is where the ledger keeps its fingerprint.
	Use string `json:"use"`
	Key string `json:"key"`
	// Rich is the same as spot.rich, and Params is the number of its parameters.
	Rich   bool `json:"rich,omitempty"`
	Params int  `json:"params,omitempty"`
	// entry is its fingerprint in Playwright's form. It is nil for Selenium.
	entry []byte
	// isMethod is true where Code is a method or a getter.
	isMethod bool
}

// holder is a separate class or module that keeps a page object's locators, such as LoginLocators.
type holder struct {
	// code refers to it from the page's methods.
	code string
	file *file
	// at is the offset at which a locator is inserted, and rank is that of the edit. margin is its indentation. text is
	// the holder's source, in which names must be unique.
	at, rank     int
	margin, text string
}

// spot is where a new locator goes, and how it is written.
type spot struct {
	// sample is an existing locator whose style the new one copies. Its Locator is nil if there is none.
	sample meaning.Known
	// holder is nil for the page's own class.
	holder *holder
	// rich is true when Selenium's By is not enough, as for a locator with parameters or inside a frame. It is then
	// written with the runtime's own types.
	rich bool
}

// fileOf returns the file in which a new locator is declared.
func (a *adoption) fileOf(pc *pageClass, at spot) *file {
	if at.holder != nil {
		return at.holder.file
	}
	return a.open(pc.class.File)
}

// sample returns the last of the locators in the place where a class keeps most of them.
func (pc *pageClass) sample() (last meaning.Known) {
	var places []string
	own := slices.DeleteFunc(slices.Clone(pc.Locators), func(known meaning.Known) bool { return known.Holder == "" && !pc.declares(known) })
	for _, known := range own {
		places = append(places, known.Holder)
	}
	for _, known := range own {
		if known.Holder == conventions.Commonest(places, "") {
			last = known
		}
	}
	return last
}

// spotFor decides where a class's new locator goes. It copies the class's own locators or, if it has none, those of the
// page object that has most.
func (a *adoption) spotFor(pc *pageClass) spot {
	example := pc
	if pc.sample().Locator == nil {
		example = slices.MaxFunc(a.pageClasses, func(x, y *pageClass) int { return len(x.own()) - len(y.own()) })
	}
	at := spot{sample: example.sample()}
	if at.sample.Holder == "" {
		return at
	}
	if a.project.Language == syntax.JavaScript {
		return spot{}
	}
	if pc.holder == nil {
		pc.holder = a.holderFor(pc, example, at.sample)
	}
	if at.holder = pc.holder; at.holder == nil {
		return spot{}
	}
	return at
}

// holderFor returns the holder for a class's new locators, given a sample from the holder of example, which may be the
// same class. It returns nil if they have to go in the class itself.
func (a *adoption) holderFor(pc, example *pageClass, sample meaning.Known) *holder {
	d, page := sample.Decl, a.open(pc.class.File)
	same := &holder{code: sample.Holder, file: a.open(d.File), at: d.File.LineEnd(d.End), margin: d.File.Indent(d.Start), text: d.File.Text.String()}
	if d.Owner != nil {
		same.text = d.Owner.Source()
	}
	switch theirs := conventions.Fill("{Name}", baseName(example.class.Name)); {
	case pc == example:
		return same
	case d.Owner == nil:
		for _, one := range example.class.File.Imports {
			if one.As == sample.Holder {
				a.use(page, &conventions.Held{Import: &one, From: example.class.File})
				return same
			}
		}
	case !strings.Contains(d.Owner.Name, theirs):
		same.code = a.refer(page, d.Owner)
		return same
	case d.Owner.Owner == nil && d.File.Language == syntax.Python && d.File != example.class.File:
		return a.newHolder(pc, example, strings.Replace(d.Owner.Name, theirs, conventions.Fill("{Name}", baseName(pc.class.Name)), 1), same)
	}
	return nil
}

// newHolder starts a Python class of locators in the same file as the example's. If that file is named after the
// example's page, it starts a new file.
func (a *adoption) newHolder(pc, example *pageClass, name string, other *holder) *holder {
	f, head := other.file, "class "+name+":\n"
	if f.source.Decl(name) != nil {
		return nil
	}
	if pattern := strings.Replace(path.Base(f.path), baseName(example.class.Name), "{name}", 1); pattern != path.Base(f.path) {
		_, own := a.free(path.Dir(f.path), pattern, baseName(pc.class.Name))
		f = a.create(own, func(*file) string { return "" })
	}
	// Each class has a rank of its own, so that its locators follow it.
	made := &holder{code: a.refer(a.open(pc.class.File), &syntax.Decl{Name: name, File: f.source}), file: f, at: len(f.source.Text.String()), margin: other.margin}
	made.rank = rankClass + len(f.edits)
	f.insert(made.at, made.rank, "\n\n"+head)
	return made
}

// has reports whether some code uses a name.
func has(code, name string) bool {
	return regexp.MustCompile(`(?:^|[^\pL\pN_$])` + regexp.QuoteMeta(name) + `(?:$|[^\pL\pN_$])`).MatchString(code)
}

// taken reports whether a class or one of its ancestors uses a name for a member.
func (a *adoption) taken(pc *pageClass, name string) bool {
	return pc.added[name] != "" || slices.ContainsFunc(a.project.Program.Lineage(pc.class), func(class *syntax.Decl) bool {
		return class.Member(name) != nil || has(class.Source(), "self."+name) || has(class.Source(), "this."+name)
	})
}

// spellLike spells a new locator's name in the style of the sample: its case, and any leading underscore.
func (a *adoption) spellLike(at spot, name string) string {
	sample := at.sample.Code[strings.LastIndex(at.sample.Code, ".")+1:]
	bare := strings.TrimLeft(sample, "_#")
	switch {
	case a.project.Language == syntax.JavaScript:
		return a.spell(name)
	case at.rich || bare == strings.ToUpper(bare):
		return sample[:len(sample)-len(bare)] + strings.ToUpper(name)
	}
	return sample[:len(sample)-len(bare)] + a.spell(name)
}

// locate returns the code by which a page's methods refer to an element, and declares a locator if the page has none.
func (a *adoption) locate(pc *pageClass, page *model.Page, element *model.Element) string {
	entry := pc.class.Name + " " + page.Name + "." + element.Name
	if earlier, found := a.ledger.Written[entry]; found && a.renew(pc, entry, earlier, element) {
		return earlier.Use
	}
	for _, known := range pc.Locators {
		if key := a.keyOf(pc, known); a.serves(known, element) && findsIfConstant(known.Locator, element) != not && a.ledger.admits(key, element) {
			a.ledger.share(key, element)
			return known.Code
		}
	}
	_, value := nativeLocator(element)
	at := spot{rich: a.isRich(element) || !a.ledger.admits(pc.class.Name+" "+value, element)}
	if !at.rich {
		at = a.spotFor(pc)
	}
	name := a.spellLike(at, unused(func(name string) bool {
		if at.holder != nil {
			return has(at.holder.text, a.spellLike(at, name))
		}
		return a.taken(pc, a.spellLike(at, name))
	}, element.Name))
	made := a.declare(pc, at, name, element)
	made.Name, made.File, made.Rich, made.Params = name, a.fileOf(pc, at).path, at.rich, len(element.Params)
	a.put(pc, at, made)
	a.ledger.Written[entry] = made
	a.ledger.note(made, element)
	return made.Use
}

// keyOf is where the fingerprint for one of the project's own locators is kept.
func (a *adoption) keyOf(pc *pageClass, known meaning.Known) string {
	if a.project.Language == syntax.JavaScript {
		return pc.class.Name + "." + lastName(known.Code)
	}
	value, _ := known.Locator.Value.Constant()
	return pc.class.Name + " " + value
}

// serves reports whether new code can use one of the project's locators for an element.
func (a *adoption) serves(known meaning.Known, element *model.Element) bool {
	if a.project.Language != syntax.JavaScript {
		// The engine takes a locator, and not an element that a getter has found with one.
		return len(element.Params) == 0 && known.Locator.Within == nil && !known.Found
	}
	hidden := known.Decl != nil && (known.Decl.Is("private") || known.Decl.Is("protected"))
	return len(element.Params) == 0 && known.Holder == "" && !strings.ContainsAny(known.Code, "_#") && (!hidden || !element.Read)
}

// isRich reports whether an element needs more than one of Selenium's locators can say. Playwright's can say it all.
func (a *adoption) isRich(element *model.Element) bool {
	return a.project.Language != syntax.JavaScript && (element.Named != nil || len(element.Params)+len(element.Via) > 0 || element.Text != "")
}

// nativeLocator is an element's locator as Selenium's By has it.
func nativeLocator(element *model.Element) (by, value string) {
	if element.By == "css" && plainID.MatchString(element.Value) {
		return "id", element.Value[1:]
	}
	return element.By, element.Value
}

// renew brings a locator that darn wrote up to date, unless a person has edited it. It reports whether the locator can
// still be used.
func (a *adoption) renew(pc *pageClass, entry string, earlier declaration, element *model.Element) bool {
	source := a.project.Program.File(earlier.File)
	if pc.added[earlier.Use] != "" {
		return true
	}
	if source == nil || !has(source.Text.String(), earlier.Name) || earlier.Params != len(element.Params) || !earlier.Rich && a.isRich(element) {
		return false
	}
	at := spot{rich: earlier.Rich}
	if !at.rich {
		at = a.spotFor(pc)
	}
	made := a.declare(pc, at, earlier.Name, element)
	if made.Use != earlier.Use || made.Key != earlier.Key && !a.ledger.admits(made.Key, element) {
		return false
	}
	was, is := cmp.Or(earlier.Assignment, earlier.Code), cmp.Or(made.Assignment, made.Code)
	start, end := find(source, was)
	if start < 0 {
		return true
	}
	if pc.added[earlier.Use] = is; !alike(source.Path, was, is) {
		code := strings.TrimSpace(indented(is, source.Indent(start), a.indent))
		a.open(source).edits = append(a.open(source).edits, edit{Edit: disk.Edit{Start: start, End: end, Text: code}})
	}
	made.Name, made.File, made.Rich, made.Params = earlier.Name, earlier.File, earlier.Rich, earlier.Params
	delete(a.ledger.Elements, earlier.Key)
	a.ledger.Written[entry] = made
	a.ledger.note(made, element)
	return true
}

// find returns the range of the statement in a file that equals some code, apart from formatting. start is -1 unless
// there is exactly one.
func find(f *syntax.File, code string) (start, end int) {
	start, wanted, count := -1, codeTokens(f.Path, code), 0
	syntax.Walk(f.Body, nil, func(node *syntax.Node, _ *syntax.Decl) {
		if (node.Kind == syntax.Assign || node.Kind == syntax.Declare) && slices.Equal(codeTokens(f.Path, f.Text.String()[node.Start:node.End]), wanted) {
			start, end, count = node.Start, node.End, count+1
		}
	})
	if count != 1 {
		return -1, 0
	}
	return start, end
}

// put inserts a locator after those of its kind.
func (a *adoption) put(pc *pageClass, at spot, made declaration) {
	f, source := a.fileOf(pc, at), pc.class.File
	if pc.added[made.Use] = made.Name; at.holder != nil {
		at.holder.text += " " + made.Name
		f.insert(at.holder.at, max(at.holder.rank, rankLocator), indented(made.Code, at.holder.margin, a.indent))
		return
	}
	pc.added[made.Name] = made.Name
	margin, unit := a.margin(pc)
	if made.Assignment != "" {
		body := pc.class.Member(map[bool]string{true: "__init__", false: "constructor"}[source.Language == syntax.Python]).Body
		after := body[len(body)-1]
		if slices.Contains(body, at.sample.Assigned) {
			after = at.sample.Assigned
		}
		f.insert(source.LineEnd(after.End), rankLocator, indented(made.Assignment, source.Indent(after.Start), unit))
	}
	if made.isMethod {
		f.insert(a.classEnd(pc), rankMethod, indented("\n"+made.Code, margin, unit))
	}
	if made.Code == "" || made.isMethod {
		return
	}
	place, gap := a.locatorPlace(pc, at)
	first := !pc.spaced
	if strings.HasPrefix(made.Code, "@") && (!first || pc.hasVariables()) || gap && first {
		made.Code = "\n" + made.Code
	}
	pc.spaced = true
	f.insert(place, rankLocator, indented(made.Code, margin, unit))
	if next := source.Text.String()[place:source.LineEnd(place)]; first && strings.Contains(next, "(") && !pc.hasVariables() {
		f.insert(place, rankGap, "\n")
	}
}

func (pc *pageClass) hasVariables() bool {
	return slices.ContainsFunc(pc.class.Members, func(d *syntax.Decl) bool { return d.Sort == syntax.Var })
}

// locatorPlace returns the offset for a new locator: after the sample, or after the class's leading variables, or else
// at its top. If gap is true, a blank line has to come first.
func (a *adoption) locatorPlace(pc *pageClass, at spot) (place int, gap bool) {
	source := pc.class.File
	if d := at.sample.Decl; d != nil && d.Owner == pc.class && d.Sort == syntax.Var {
		return source.LineEnd(d.End), false
	}
	for _, node := range pc.class.Body {
		switch {
		case node.Kind == syntax.Declare && place > 0:
			return place, gap
		case node.Kind == syntax.Declare:
			return source.LineEnd(strings.LastIndexAny(source.Text.String()[:node.Start], ":{")), false
		}
		place, gap = source.LineEnd(node.End), node.Decl == nil
	}
	return cmp.Or(place, a.classEnd(pc)), gap
}

// margin returns the indentation of a class's members, and the further indentation of their bodies.
func (a *adoption) margin(pc *pageClass) (margin, unit string) {
	source, outer := pc.class.File, pc.class.File.Indent(pc.class.Start)
	if len(pc.class.Body) == 0 {
		return outer + a.indent, a.indent
	}
	if margin = source.Indent(pc.class.Body[0].Start); len(margin) <= len(outer) {
		a.fail("%s in %s is written on one line, so nothing can be added to it", pc.class.Name, source.Path)
		return margin, a.indent
	}
	return margin, margin[len(outer):]
}

func (a *adoption) classEnd(pc *pageClass) int {
	if pc.class.File.Language == syntax.Python {
		return pc.class.File.LineEnd(pc.class.End)
	}
	return pc.class.File.LineStart(pc.class.End - 1)
}

// addMember adds a member to a class under the first free name, unless the class has one with the same code. It returns
// the member's name in the fitted suite.
func (a *adoption) addMember(pc *pageClass, names []string, write func(name string) string) (fitted string, isNew bool) {
	for _, member := range pc.class.Members {
		if member.Sort == syntax.Func && alike(pc.class.File.Path, member.Source(), write(member.Name)) {
			return pc.fit(strings.Join(words(member.Name), "_"), member.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(pc.added)) {
		if pc.added[name] == write(name) {
			return pc.fit(strings.Join(words(name), "_"), name)
		}
	}
	name := unused(func(name string) bool { return a.taken(pc, a.spellMember(name)) }, names...)
	spelt := a.spellMember(name)
	margin, unit := a.margin(pc)
	pc.added[spelt] = write(spelt)
	a.open(pc.class.File).insert(a.classEnd(pc), rankMethod, indented("\n"+pc.added[spelt], margin, unit))
	return pc.fit(name, spelt)
}

// spellMember writes a method's name in camel case where the project does, whatever its language.
func (a *adoption) spellMember(name string) string {
	lead := 0
	for _, class := range a.project.PageObjects {
		for _, method := range class.Methods {
			if strings.Contains(method, "_") {
				lead--
			} else if method != strings.ToLower(method) {
				lead++
			}
		}
	}
	if lead > 0 {
		return conventions.Fill("{nameInCamel}", name)
	}
	return a.spell(name)
}

// fit returns a member's name in the fitted suite, given its name in the code, and whether it is new there.
func (pc *pageClass) fit(name, spelt string) (fitted string, isNew bool) {
	fitted = unused(func(name string) bool {
		return pc.spelt[name] != "" && (pc.spelt[name] != spelt || pc.theirs[name] != nil)
	}, name)
	isNew = pc.spelt[fitted] == ""
	pc.spelt[fitted] = spelt
	return fitted, isNew
}

func (a *adoption) addMethod(pc *pageClass, page *model.Page, method *model.Method) string {
	locators := map[string]string{}
	for _, use := range method.Uses() {
		locators[use.Name] = a.locate(pc, page, page.Element(use.Name))
	}
	// If the name is taken by a method that does something else, try one such as search_with_query.
	names := []string{method.Name}
	if n := len(method.Params); n > 0 && n < 3 && !strings.Contains(method.Name, method.Params[0].Name) {
		names = append(names, method.Name+"_with_"+method.Params[0].Name)
	}
	name, isNew := a.addMember(pc, names, func(name string) string { return a.method(pc, name, page, method, locators) })
	if isNew {
		pc.fitted.Methods = append(pc.fitted.Methods, &model.Method{Name: name, Params: method.Params})
	}
	return name
}

func (a *adoption) addAccessor(pc *pageClass, page *model.Page, element *model.Element) string {
	locator := a.locate(pc, page, element)
	name, isNew := "", false
	if a.accessor(pc, element.Name, element, locator) == "" {
		name, isNew = pc.fit(element.Name, lastName(locator))
	} else {
		name, isNew = a.addMember(pc, []string{element.Name, element.Name + "_view"}, func(name string) string { return a.accessor(pc, name, element, locator) })
	}
	if isNew {
		pc.fitted.Elements = append(pc.fitted.Elements, &model.Element{Name: name, Params: element.Params, Named: element.Named})
	}
	return name
}

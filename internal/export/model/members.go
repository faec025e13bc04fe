package model

import (
	"slices"
	"strconv"
	"strings"
)

// pageBuilder gives a page each distinct element and method once, under a free name.
// It finds members by key, so that a long scenario takes time in proportion to its length.
type pageBuilder struct {
	*Page
	elements map[string]*Element
	methods  map[string]*Method
	// former has the names of an earlier export, by a method's key and by an element's locator.
	former map[string]string
	// taken has the names in use, without their underscores, and numbered the last number given to each.
	taken    map[string]bool
	numbered map[string]int
	reserved func(string) bool
}

func newPageBuilder(page, earlier *Page, reserved func(string) bool) *pageBuilder {
	p := &pageBuilder{
		Page: page, elements: map[string]*Element{}, methods: map[string]*Method{},
		former: map[string]string{}, taken: map[string]bool{}, numbered: map[string]int{}, reserved: reserved,
	}
	for _, element := range page.Elements {
		p.elements[element.key()], p.taken[joined(element.Name)] = element, true
	}
	for _, method := range page.Methods {
		p.methods[method.key()], p.taken[joined(method.Name)] = method, true
	}
	if earlier != nil {
		for _, element := range earlier.Elements {
			p.former[element.key()] = element.Name
		}
		for _, method := range earlier.Methods {
			p.former[method.key()] = method.Name
		}
	}
	return p
}

// addElement returns the page's element that finds the same thing, which is the given one if it is new.
func (p *pageBuilder) addElement(element *Element) *Element {
	bare := *element
	bare.Identity = nil
	key, locator := element.key(), bare.key()
	if known := p.elements[key]; known != nil {
		return known
	}
	if known := p.elements[locator]; known != nil {
		// An export from before there were fingerprints made it.
		delete(p.elements, locator)
		known.Identity, p.elements[key] = element.Identity, known
		return known
	}
	names := []string{p.former[key], p.former[locator], element.Name}
	if p.reserved(element.Name) {
		names = append(names, element.Name+"_element")
	} else if element.Named != nil {
		names = append(names, "any_"+element.Name)
	}
	element.Name = p.claim(names)
	p.elements[key], p.Elements = element, append(p.Elements, element)
	return element
}

// addMethod returns the page's method that does the same, which is the given one if it is new.
func (p *pageBuilder) addMethod(method *Method, names []string) *Method {
	key := method.key()
	if known := p.methods[key]; known != nil {
		return known
	}
	method.Name = p.claim(slices.Insert(names, 0, p.former[key]))
	p.methods[key], p.Methods = method, append(p.Methods, method)
	return method
}

// claim takes the first of the names that is free, or else the last with a number.
func (p *pageBuilder) claim(names []string) string {
	last := names[len(names)-1]
	for {
		for _, name := range names {
			if name != "" && !p.taken[joined(name)] && !p.reserved(name) {
				p.taken[joined(name)] = true
				return name
			}
		}
		p.numbered[last] = max(p.numbered[last], 1) + 1
		names = []string{last + "_" + strconv.Itoa(p.numbered[last])}
	}
}

func joined(name string) string { return strings.ReplaceAll(name, "_", "") }

// key is equal for elements that find the same thing.
func (e Element) key() string {
	essence := e.Identity.essence()
	e.Name, e.Read, e.Params, e.Identity = "", false, make([]string, len(e.Params)), nil
	return string(CompactJSON([]any{e, essence}))
}

// key is equal for methods that do the same thing.
func (m Method) key() string {
	m.Name = ""
	return string(CompactJSON(m))
}

package model

import (
	"slices"
	"strconv"
	"strings"
)

// pageBuilder adds each distinct element and method to a page once, under an unused name. It keeps them in maps, so
// that a long scenario does not take quadratic time.
type pageBuilder struct {
	*Page
	elements map[string]*Element
	methods  map[string]*Method
	// former has the name that an earlier export gave each member, by the member's key.
	former map[string]string
	// taken has the names in use, without their underscores. numbered has the last number that was appended to each name.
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

// addElement returns the page's element that finds the same thing. If there is none, it names the given one and adds
// it.
func (p *pageBuilder) addElement(element *Element) *Element {
	bare := *element
	bare.Identity = nil
	key, locator := element.key(), bare.key()
	if known := p.elements[key]; known != nil {
		return known
	}
	if known := p.elements[locator]; known != nil {
		// An earlier export made this element with no fingerprint. Give it one.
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

// addMethod returns the page's method that does the same. If there is none, it adds the given one under the first free
// name.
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
	keyTraits := e.Identity.keyTraits()
	e.Name, e.Read, e.Params, e.Identity = "", false, make([]string, len(e.Params)), nil
	return string(CompactJSON([]any{e, keyTraits}))
}

// key is equal for methods that do the same thing.
func (m Method) key() string {
	m.Name = ""
	return string(CompactJSON(m))
}

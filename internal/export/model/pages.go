package model

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// ensurePage returns the page object for a page of the plan, and adds it to the suite if it is new.
func (b *builder) ensurePage(name string) *pageBuilder {
	if known := b.pages[name]; known != nil {
		return known
	}
	own := b.pageName(name)
	for _, known := range b.pages {
		if alike(known.Name, own) {
			b.pages[name] = known
			return known
		}
	}
	page := first(b.Suite.Pages, func(p *Page) bool { return alike(p.Name, own) })
	if page == nil {
		page = b.Suite.ensurePage(own)
	}
	b.pages[name] = newPageBuilder(page, b.Earlier.Page(page.Name), b.ReservedMember)
	return b.pages[name]
}

// dataInPaths returns the values that tests type and that appear in a page's name only afterwards, such as "ann" and
// "webshop" for the address /ann/webshop. Each maps to a word from the name of its field: "user" and "repository".
func dataInPaths(specs []*plan.Spec) map[string]string {
	data, fixed := map[string]string{}, map[string]bool{}
	for scenario := range eachScenario(specs...) {
		typed := map[string]bool{}
		for _, action := range scenario.Actions() {
			for word := range strings.SplitSeq(action.Page, "_") {
				fixed[word] = fixed[word] || !typed[word]
			}
			if value := snake(action.Value, "value"); action.Verb == plan.Type && action.Element != nil && !action.Password && !typed[value] {
				typed[value], data[value] = true, strings.TrimSuffix(firstWords(action.Element.Name, 1), "name")
			}
		}
	}
	for word := range data {
		if fixed[word] || data[word] == "" {
			delete(data, word)
		}
	}
	return data
}

// pageName names a page object, with a general word in place of the test's own data: repository, and not ann_webshop.
func (b *builder) pageName(name string) string {
	words := strings.Split(strings.TrimSuffix(snake(name, "page"), "_page"), "_")
	if isComponentName(name) {
		return name
	}
	if len(words) > 1 && b.inPaths[words[0]] != "" && b.inPaths[words[1]] != "" {
		words = words[1:]
	}
	for i, word := range words {
		if sort := b.inPaths[word]; sort != "" {
			words[i] = sort
		}
	}
	if own := strings.Join(words, "_"); own != "base" {
		return own
	}
	return "base_view" // BasePage is taken.
}

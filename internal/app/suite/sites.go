package suite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/proxy"
)

// sites holds the places in the source that have a locator, by the key of that locator.
type sites map[proxy.Locator][]*source.Site

// key is the same for a locator in the source and for each client's way of sending it.
func key(using, value string) proxy.Locator {
	return proxy.Locator(source.FromWire(source.Locator{Using: using, Value: value})).Plain()
}

func index(files []*source.File) sites {
	all := sites{}
	for _, file := range files {
		for _, site := range slices.Concat(file.Sites, file.Calls) {
			for _, l := range site.Readings() {
				all[key(l.Using, l.Value)] = append(all[key(l.Using, l.Value)], site)
			}
		}
	}
	return all
}

// describe returns what the source calls a locator: its comment, or the name of its constant or variable. It returns
// "" if its sites disagree.
func (s sites) describe(using, value string) string {
	var constants, variables []string
	for _, site := range s[key(using, value)] {
		if words := strings.TrimSpace(cmp.Or(site.Description, site.Name)); words != "" && !slices.Contains(constants, words) {
			constants = append(constants, words)
		}
		if len(site.Variable) > 2 && !slices.Contains(variables, site.Variable) {
			variables = append(variables, site.Variable)
		}
	}
	if len(constants) == 0 {
		constants = variables
	}
	if len(constants) != 1 {
		return ""
	}
	return constants[0]
}

func (s sites) optedOut() (locators []proxy.Locator) {
	for l, places := range s {
		if slices.ContainsFunc(places, func(site *source.Site) bool { return site.OptOut }) {
			locators = append(locators, l)
		}
	}
	return locators
}

package model

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// sharedLocators returns the locators that were recorded for buttons of different names. An example is the id of a
// button whose label changes from "Close" to "Reopen".
func sharedLocators(specs []*plan.Spec) map[string]bool {
	names, shared := map[string]string{}, map[string]bool{}
	for action := range eachAction(specs...) {
		if action.Element == nil || !isButton(action.Element) || action.Element.Fingerprint.Name == "" {
			continue
		}
		for _, locator := range action.Element.Locators {
			key, name := locator.String(), action.Element.Fingerprint.Name
			other, seen := names[key]
			names[key], shared[key] = name, shared[key] || seen && other != name
		}
	}
	return shared
}

// withBestLocator returns a copy of an element with one locator: the first that is neither shared by buttons of
// different names nor an href with the test's own data in it. If there is no such locator, the first is kept, and a
// shared one is narrowed by the button's value where it can be.
func (b *builder) withBestLocator(recorded *plan.Element) *plan.Element {
	best, was := recorded.Locators[0], recorded.Fingerprint
	sound := func(locator plan.Locator) bool {
		byData := strings.Contains(locator.Value, "href=") && slices.ContainsFunc(strings.Split(was.Href, "/"), func(part string) bool { return b.inPaths[part] != "" })
		return !b.shared[locator.String()] && !byData
	}
	if at := slices.IndexFunc(recorded.Locators, sound); at >= 0 {
		best = recorded.Locators[at]
	} else if b.shared[best.String()] && best.By == "css" && ifHasLetters(was.Value) != "" && !hasPlaceholder(was.Value) && len(was.Value) < 40 && !digits.MatchString(was.Value) {
		best.Value += "[value=" + plan.CSSLiteral(was.Value) + "]"
	}
	element := *recorded
	element.Locators = []plan.Locator{best}
	return &element
}

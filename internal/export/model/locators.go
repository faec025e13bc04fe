package model

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// sharedLocators returns the locators that find controls of more than one name, as the id of a button does that turns from Close to Reopen.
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

// telling returns an element whose first locator says which of its names it has, and holds
// none of the test's data in an address, where such a locator was recorded.
func (b *builder) telling(recorded *plan.Element) *plan.Element {
	best, was := recorded.Locators[0], recorded.Fingerprint
	sound := func(locator plan.Locator) bool {
		byData := strings.Contains(locator.Value, "href=") && slices.ContainsFunc(strings.Split(was.Href, "/"), func(part string) bool { return b.inPaths[part] != "" })
		return !b.shared[locator.String()] && !byData
	}
	if at := slices.IndexFunc(recorded.Locators, sound); at >= 0 {
		best = recorded.Locators[at]
	} else if b.shared[best.String()] && best.By == "css" && wording(was.Value) != "" && !hasPlaceholder(was.Value) && len(was.Value) < 40 && !digits.MatchString(was.Value) {
		best.Value += "[value=" + plan.CSSLiteral(was.Value) + "]"
	}
	element := *recorded
	element.Locators = []plan.Locator{best}
	return &element
}

package proxy

import (
	"context"

	"github.com/darn/darn/internal/plan"
)

// pageAccess is how a find gets at its page: through a WebDriver session, or through a hook in a Playwright suite.
type pageAccess interface {
	// execute runs the body of a function in the page, with elements as references.
	execute(ctx context.Context, script string, result any, args ...any) error
	// selectors readies some of the suite's locators for the page script.
	selectors(locators ...Locator) ([]selector, error)
	// phrase turns a draft into locators that the suite can use, best first.
	phrase(d draft) ([]Locator, error)
}

// selector is a locator as the page script takes it. Found holds its elements, if the script could not find them itself.
type selector struct {
	Locator
	Found []reference `json:"found,omitzero"`
}

// draft is a healed element or list, with the CSS and XPath that the page script proposes for it.
type draft struct {
	locators []Locator
	members  []reference
	// traits are those of the element, or of the list's first member.
	traits plan.Traits
	// keep holds the words that a new locator must have.
	keep []string
	// control is true for a control. reads is true if the suite reads the element's text, so a locator must not use
	// it.
	control, reads bool
	// many is true if the old locator also stands for a list.
	many bool
}

func (*session) selectors(locators ...Locator) ([]selector, error) {
	all := make([]selector, len(locators))
	for i, l := range locators {
		all[i].Locator = l
	}
	return all, nil
}

func (*session) phrase(d draft) ([]Locator, error) { return d.locators, nil }

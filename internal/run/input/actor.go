// Package input does what a person does in a browser: it clicks, types, chooses, scrolls,
// opens addresses and switches tabs. Input that was delivered is never sent again.
package input

import (
	"github.com/darn/darn/internal/run/act"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/settling"
)

// Actor gives the input of one action.
type Actor struct {
	*act.Act
	Tabs *page.Tabs
	Wait *settling.Waiter
	Find *locating.Finder
	// AppURL is what a relative address is taken from. Without one, it is the current page.
	AppURL string
}

func (in *Actor) page() *page.Page { return in.Tabs.Current }

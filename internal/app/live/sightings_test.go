package live

import (
	"testing"

	"github.com/darn/darn/internal/browser"
)

func TestATabThatThePersonOpenedIsNotCounted(t *testing.T) {
	type tab struct{ browser.Tab }
	first, own, popup := &tab{}, &tab{}, &tab{}
	r := &Recording{tabs: map[browser.Tab]int{first: 1}, now: Update{Tab: first}}
	r.numberTab(browser.Sighting{Tab: own, Detached: true})
	r.numberTab(browser.Sighting{Tab: popup})
	if r.tabs[own] != 1 || r.tabs[popup] != 2 {
		t.Errorf("the person's tab is number %d and the popup %d, want 1 and 2", r.tabs[own], r.tabs[popup])
	}
}

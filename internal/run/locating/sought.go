package locating

import (
	"context"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// Described tells the engine of an element by the step's words alone.
func (f *Finder) Described(n *Need) *inpage.Sought {
	return &inpage.Sought{Name: f.Name(n), Target: new(n.Target.Map(f.Vars.Expand)), Use: n.Use}
}

// Recorded tells the engine of an element by its record, if it has one.
func (f *Finder) Recorded(n *Need) *inpage.Sought {
	sought := f.Described(n)
	if element := *n.Slot; element != nil && !f.Recording && len(element.Locators) > 0 {
		sought.Via, sought.Locator = element.Via, new(element.Locators[0].Bind(f.Vars.Expand))
		sought.Is = new(f.fingerprint(element))
	}
	return sought
}

// InHand describes to the engine an element that has already been found, by its frame and Ref.
func (f *Finder) InHand(ctx context.Context, n *Need, el *Element) (sought *inpage.Sought, err error) {
	sought = f.Described(n)
	sought.Ref, sought.Is = el.Ref, &plan.Fingerprint{Traits: plan.Traits{Tag: el.Traits.Tag, Name: el.Traits.Name}}
	sought.Frames, err = f.page().PathTo(ctx, el.Frame)
	return sought, err
}

// Package locating finds the element that an action means: by its description the first
// time, by its record after that, and by healing when the record no longer fits.
package locating

import (
	"context"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/act"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/settling"
)

// Finder finds elements for one action.
type Finder struct {
	*act.Act
	Tabs   *page.Tabs
	Wait   *settling.Waiter
	Memory *Memory
	// Chooser, if set, is asked when the matcher refuses to heal.
	Chooser Chooser
	// CheckFollows reports whether the scenario checks anything after this action.
	CheckFollows func() bool
	// Open performs and records a click that healing adds before this action.
	Open func(context.Context, *plan.Action) error
	// Accept are the codes of the candidates that a person has chosen after a refusal.
	Accept []string

	// Wanted is the element that the action last looked for.
	Wanted *Need
}

func (f *Finder) page() *page.Page { return f.Tabs.Current }

// Memory is what the Finders of one scenario share: the heals so far, and what earlier steps named and typed.
type Memory struct {
	// repairs are the elements healed so far, by Ref.
	repairs map[string]plan.Heal
	// words joins the words by which the steps so far have named their elements.
	words string
	// typed is the template last typed into each field, by the words for that field.
	typed map[string]string
}

// NewMemory returns the memory of a scenario that has not begun.
func NewMemory() *Memory {
	return &Memory{repairs: map[string]plan.Heal{}, typed: map[string]string{}}
}

// Need describes an element that an action is looking for, and keeps the state of that search between tries.
type Need struct {
	Target plan.Target
	Use    inpage.Use
	// Slot points at the place in the action where the element's record is kept. Grounding writes it, and replay reads
	// it.
	Slot    **plan.Element
	Gesture inpage.Gesture
	// Within is the dropdown, when the element is one of its options.
	Within *Element
	// Strict takes only an exact name or the first locator.
	Strict bool
	// ByName ignores what was recorded.
	ByName bool
	// Fixed is set when the element was found by other means than its description.
	Fixed *Element
	// Last is what the latest look found, to mark it on a failure's screenshot.
	Last *Element

	// kept is the Ref of the element last recorded, so that a retry does not record it again. refused is the last
	// refusal to heal.
	kept      int
	refused   error
	refusedAt time.Time
	// opened are the clicks that healing has added so far.
	opened []plan.Step
	// consulted is set once the Chooser has had its turn. opinions holds its choice, by the candidates offered.
	consulted bool
	opinions  map[string]Opinion
}

// Element is an element in the page as it is now. Its record is a plan.Element.
type Element struct {
	inpage.Match
	Frame browser.Frame
	// Ready is the document's ready state, and Aim says where to point at the element. They are set if the call that
	// found the element also returned them, which saves a round trip.
	Ready string
	Aim   *inpage.Aim
	// Verdict is set when healing found it, and Described when its description did.
	Verdict   *match.Verdict
	Described bool
	// code is set if a person chose the element with darn heal --accept.
	code string
}

// Need describes the action's own target, for the given use.
func (f *Finder) Need(use inpage.Use) *Need {
	n := &Need{Use: use, Slot: &f.Element, Strict: f.NeverHeals()}
	if f.Target != nil {
		n.Target = *f.Target
	}
	return n
}

// Name describes what is needed, for a message.
func (f *Finder) Name(n *Need) string {
	if n.Target == (plan.Target{}) && n.Slot != nil && *n.Slot != nil {
		return "the " + (*n.Slot).Fingerprint.Describe()
	}
	return n.Target.Map(f.Vars.Expand).String()
}

// Find makes one attempt to find an element: by its record if it has one, else by its description.
func (f *Finder) Find(ctx context.Context, n *Need) (found *Element, err error) {
	f.Wanted = n
	defer func() { n.Last = found }()
	switch {
	case n.Fixed != nil:
		return n.Fixed, nil
	case !f.Recording && !n.ByName && *n.Slot != nil:
		return f.replay(ctx, n)
	case f.Recording && f.Frozen:
		failure := fault.New(plan.CauseInput, "the plan has no element for this step, and --frozen forbids grounding it")
		failure.Hint = "Run once without --frozen, and commit the plan."
		return nil, failure
	}
	return f.ground(ctx, n)
}

// FindAndRecord finds an element on a page that is ready for input, and records it if it is new.
func (f *Finder) FindAndRecord(ctx context.Context, n *Need) (*Element, error) {
	el, err := f.Find(ctx, n)
	if err != nil {
		return nil, err
	}
	if el.Ready == "" {
		var where inpage.Where
		if err := f.page().Call(ctx, el.Frame, "where", nil, &where); err != nil {
			return nil, err
		}
		el.Ready = where.Ready
	}
	ready := el.Ready
	el.Ready = ""
	used := f.Described(n)
	used.Is = &plan.Fingerprint{Traits: plan.Traits{Name: el.Traits.Name}}
	if err := f.Wait.Ready(ctx, used, ready); err != nil {
		return nil, err
	}
	return el, f.Record(ctx, n, el)
}

// Area returns the part of the page that an action names or, if it names none, the main frame once that is ready.
func (f *Finder) Area(ctx context.Context, n *Need) (browser.Frame, int, error) {
	if f.Target != nil {
		el, err := f.FindAndRecord(ctx, n)
		if err != nil {
			return nil, 0, err
		}
		return el.Frame, el.Ref, nil
	}
	if err := f.Wait.Ready(ctx, nil, ""); err != nil {
		return nil, 0, err
	}
	frame, err := f.page().Main(ctx)
	return frame, 0, err
}

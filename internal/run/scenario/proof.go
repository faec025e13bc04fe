package scenario

import "github.com/darn/darn/internal/plan"

const heldBeforeWarning = "every check was already true before the action that it follows, so the scenario would pass if its actions did nothing"

// proof counts the checks that come after an input, by whether they were true before it too.
type proof struct{ heldBefore, others int }

func (p *proof) note(a *Action) {
	switch page := a.Tabs.Current; {
	case a.Verb != plan.Verify && a.Verb != plan.Judge && !a.IsIntent():
	case a.Checks.HeldBefore && page.AfterInput:
		p.heldBefore++
	case page == nil || page.AfterInput || p.heldBefore > 0:
		p.others++
	}
}

func (p *proof) isEmpty() bool { return p.heldBefore > 0 && p.others == 0 }

package scenario

import "github.com/darn/darn/internal/plan"

const heldBeforeWarning = "every check was already true before the action that it follows, so the scenario would pass if its actions did nothing"

// checkTally counts the checks that follow an input. heldBefore were already true before it, and so show nothing of its
// effect. If there are no others, the scenario gets a warning.
type checkTally struct{ heldBefore, others int }

func (p *checkTally) note(a *Action) {
	switch page := a.Tabs.Current; {
	case a.Verb != plan.Verify && a.Verb != plan.Judge && !a.IsIntent():
	case a.Checks.HeldBefore && page.AfterInput:
		p.heldBefore++
	case page == nil || page.AfterInput || p.heldBefore > 0:
		p.others++
	}
}

func (p *checkTally) provesNothing() bool { return p.heldBefore > 0 && p.others == 0 }

package scenario

import (
	"context"
	"time"
)

// hasteGrace gives a page time to start reacting to an action, before a hasty attempt takes it as settled.
const hasteGrace = 300 * time.Millisecond

// betweenTries is called each time that an action has to wait, and dismisses any interruptions. In a hasty attempt, it
// also uses up the action's time once the page has settled, so that the action fails now as it would have at its
// timeout.
func (a *Action) betweenTries(ctx context.Context) error {
	if a.Attempt.Hasty && a.TimeoutMS == 0 && a.Elapsed() > hasteGrace && a.Elapsed() < a.Limit && a.Wait.Settled(ctx) == nil {
		a.Started = time.Now().Add(-a.Limit)
	}
	return a.dismissInterruptions(ctx)
}

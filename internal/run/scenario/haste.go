package scenario

import (
	"context"
	"time"
)

// hasteGrace lets a page begin what it was just asked for, before its calm counts as an answer.
const hasteGrace = 300 * time.Millisecond

// betweenTries is what an action does each time that it has to wait. In a hasty attempt, a
// settled page runs the clock out: the verdict is the one that the timeout would have given.
func (a *Action) betweenTries(ctx context.Context) error {
	if a.Attempt.Hasty && a.TimeoutMS == 0 && a.Elapsed() > hasteGrace && a.Elapsed() < a.Limit && a.Wait.Settled(ctx) == nil {
		a.Started = time.Now().Add(-a.Limit)
	}
	return a.dismissInterruptions(ctx)
}

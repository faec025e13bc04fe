package proxy

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// timeouts is the part of a session's timeouts that delays a find.
type timeouts struct {
	// Implicit is in milliseconds, and nil where a command leaves it as it is.
	Implicit *float64
}

func (s *session) noteTimeouts(t timeouts) {
	if t.Implicit != nil {
		s.implicit = int64(*t.Implicit)
	}
}

// askDriver sends a find to the driver. With an implicit wait, a broken locator would take the whole of that wait.
// So a locator that has history, and has not matched in this run, is first tried with no wait. If it misses and mend
// heals it, the healed elements are returned.
func (f *find) askDriver(ctx context.Context, mend func(early *find) []reference) (answer reply, healed []reference) {
	if f.implicit > 0 && f.mayHeal() && f.server.config.Mode == Healing && f.server.ledger.unproven(f.spot.Locator) {
		if answer = f.unwaited(ctx); !isEmpty(answer) {
			return answer, nil
		}
		early := *f
		if early.early = true; early.glance(ctx, nil) == nil {
			if healed = mend(&early); len(healed) > 0 {
				f.spot = early.spot
				return reply{}, healed
			}
		}
	}
	began := time.Now()
	if answer = f.post(ctx, f.path, f.body); f.implicit > 0 {
		f.held = time.Since(began)
	}
	return answer, nil
}

// unwaited is the driver's answer with no implicit wait.
func (f *find) unwaited(ctx context.Context) reply {
	f.post(ctx, "/timeouts", []byte(`{"implicit":0}`))
	defer f.post(context.WithoutCancel(ctx), "/timeouts", fmt.Appendf(nil, `{"implicit":%d}`, f.implicit))
	return f.post(ctx, f.path, f.body)
}

// isEmpty reports whether the answer to a find is that there is no such element.
func isEmpty(answer reply) bool {
	var value json.RawMessage
	_, missed := hasCode(answer.decode(&value), "no such element")
	return missed || string(value) == "[]"
}

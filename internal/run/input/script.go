package input

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// Evaluate runs a script that is written in a step, once the page is ready for input. It is never retried.
func (in *Actor) Evaluate(ctx context.Context, source string) (any, error) {
	if err := in.Wait.Until(ctx, func() error { return in.Wait.Ready(ctx, nil, "") }); err != nil {
		return nil, err
	}
	var reply struct {
		Value any
		Error string
	}
	in.page().MarkAction(true)
	if err := fault.AfterInput(in.page().CallMain(ctx, "evaluateScript", source, &reply)); err != nil {
		return nil, err
	}
	if reply.Error != "" {
		return nil, fault.New(plan.CauseApp, "the script failed: %s", reply.Error)
	}
	return reply.Value, fault.AfterInput(in.page().CallMain(ctx, "turn", nil, nil))
}

// RunScript runs the source of a user's script file once, and returns its result as JSON, which is null if it has none.
func (in *Actor) RunScript(ctx context.Context, source string) (json.RawMessage, error) {
	if err := in.Wait.Until(ctx, func() error { return in.Wait.Ready(ctx, nil, "") }); err != nil {
		return nil, err
	}
	reply := struct {
		Value json.RawMessage
		Error string
	}{Value: json.RawMessage("null")}
	p := in.page()
	p.MarkAction(true)
	err := p.Do(ctx, func(ctx context.Context) error {
		evaluator, can := p.Tab.(browser.Evaluator)
		if !can {
			return p.CallMain(ctx, "evaluateScript", source, &reply)
		}
		quoted, _ := json.Marshal(source) // a string always encodes
		text, err := evaluator.Evaluate(ctx, inpage.OwnCode+"("+string(quoted)+")")
		if err != nil {
			return err
		}
		return json.Unmarshal([]byte(text), &reply)
	})
	switch {
	case errors.Is(err, fault.ErrHung):
		return nil, fault.New(plan.CauseApp, "the script did not end within %s", in.Tabs.Timeout)
	case reply.Error != "":
		return nil, fault.New(plan.CauseApp, "the script failed: %s", reply.Error)
	}
	// A script may well leave the page.
	return reply.Value, fault.AfterInput(err)
}

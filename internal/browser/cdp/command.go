package cdp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"

	"github.com/darn/darn/internal/browser"
)

// send issues a command without waiting for it.
func send[P, R any](h *host, c proto.Command[P, R], params P) *reply {
	return h.send(c.Method, params, nil)
}

// sendThen issues a command and handles its answer like an event: in order, and
// with the lock held. If the host goes away first, then does not run.
func sendThen[P, R any](h *host, c proto.Command[P, R], params P, then func(*reply)) {
	h.send(c.Method, params, func(r *reply) {
		h.client.mu.Lock()
		defer h.client.mu.Unlock()
		then(r)
	})
}

// call issues a command and waits for its result.
func call[P, R any](ctx context.Context, h *host, c proto.Command[P, R], params P) (R, error) {
	var result R
	if err := ctx.Err(); err != nil {
		return result, err
	}
	err := send(h, c, params).wait(ctx, &result)
	return result, err
}

// wait decodes the reply into result, which may be nil.
func (r *reply) wait(ctx context.Context, result any) error {
	select {
	case <-r.done:
		return r.decode(result)
	case <-ctx.Done():
		return fmt.Errorf("the browser did not answer: %w", ctx.Err())
	}
}

func (r *reply) decode(result any) error {
	if r.err != nil || result == nil {
		return r.err
	}
	if err := jsonv2.Unmarshal(r.result, result, lenient); err != nil {
		return fmt.Errorf("decode the reply to %s: %w", r.method, err)
	}
	return nil
}

func waitAll(ctx context.Context, replies []*reply) error {
	for _, r := range replies {
		if err := r.wait(ctx, nil); err != nil {
			return err
		}
	}
	return nil
}

// refused reports whether err is the browser's refusal of a command. If phrases are given, its message must contain one
// of them: the protocol has no useful error codes.
func refused(err error, phrases ...string) bool {
	refusal, ok := errors.AsType[*protocolError](err)
	if !ok {
		return false
	}
	for _, phrase := range phrases {
		if strings.Contains(strings.ToLower(refusal.Message), phrase) {
			return true
		}
	}
	return len(phrases) == 0
}

// betweenDocuments is the refusal of a command that arrives while a tab changes process.
const betweenDocuments = "not attached to an active page"

// markStale wraps err in browser.ErrStale if it is a refusal which means that the document went away.
func markStale(err error) error {
	if refused(err, "context", "navigated or closed", "promise was collected", "frame with the given id",
		"no frame", "no node", "node with given id", "could not find object", "session with given id",
		"target closed", betweenDocuments) {
		return fmt.Errorf("%w: %w", browser.ErrStale, err)
	}
	return err
}

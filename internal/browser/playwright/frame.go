package playwright

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"sync/atomic"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/script"
)

type frame struct {
	tab    *tab
	frame  pw.Frame
	parent *frame
	// owner is the reference of its element, which lasts as long as the frame does.
	owner atomic.Int64
}

// documentWent matches Playwright's errors for a call whose document went away.
var documentWent = regexp.MustCompile(`(?i)context was destroyed|cannot find context|frame (was|has been) detached|not attached|navigat|garbage collected`)

// inDocument runs a call of the library's about the frame's document.
func inDocument[T any](ctx context.Context, f *frame, call func() (T, error)) (value T, err error) {
	err = f.tab.InDocument(ctx, f.frame, func(ctx context.Context) (err error) {
		value, err = within(ctx, call)
		return err
	})
	// Report a closed target as stale. If the tab has closed, its event follows, and the next call returns ErrClosed.
	if errors.Is(err, pw.ErrTargetClosed) || errors.Is(err, pw.ErrPlaywright) && documentWent.MatchString(err.Error()) {
		err = fmt.Errorf("%w: %w", browser.ErrStale, err)
	}
	return value, err
}

// spread makes a function of several arguments take them as one, as Playwright passes them.
func spread(function string) string { return "args => (" + function + ")(...args)" }

func (f *frame) evaluate(ctx context.Context, function string, args ...any) (string, error) {
	value, err := inDocument(ctx, f, func() (any, error) { return f.frame.Evaluate(spread(function), append([]any{}, args...)) })
	text, _ := value.(string)
	return text, err
}

// Call implements browser.Frame.
func (f *frame) Call(ctx context.Context, function string, argument, result any) error {
	leaving, err := script.Call(ctx, f.evaluate, function, argument, result)
	if leaving {
		f.tab.Leaving(f.frame)
	}
	return err
}

// Owner implements browser.Frame.
func (f *frame) Owner(ctx context.Context) (browser.Frame, int, error) {
	if f.parent == nil {
		return nil, 0, nil
	}
	if f.owner.Load() == 0 {
		if err := f.parent.Call(ctx, "where", nil, nil); err != nil {
			return nil, 0, err
		}
		element, err := inDocument(ctx, f.parent, f.frame.FrameElement)
		if err != nil {
			return nil, 0, err
		}
		text, err := f.parent.evaluate(ctx, `element => String(globalThis.darn.adopt(element))`, element)
		if err != nil {
			return nil, 0, err
		}
		ref, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return nil, 0, fmt.Errorf("decode the result of darn.adopt: %w", err)
		}
		f.owner.Store(ref)
	}
	return f.parent, int(f.owner.Load()), nil
}

// SetFiles implements browser.Frame.
func (f *frame) SetFiles(ctx context.Context, ref int, paths []string) error {
	files, err := browser.Uploads(paths)
	if err != nil {
		return err
	}
	handle, err := inDocument(ctx, f, func() (pw.JSHandle, error) {
		return f.frame.EvaluateHandle(spread(script.FileInput), []any{ref, len(files)})
	})
	if err != nil {
		return err
	}
	input := handle.AsElement()
	if input == nil {
		return browser.ErrOneFile
	}
	return do(ctx, func() error { return input.SetInputFiles(files) }) //nolint:staticcheck // A locator would look for the element a second time.
}

// RevealClosedRoots implements browser.Frame. Each root was revealed as it was attached.
func (f *frame) RevealClosedRoots(context.Context) error { return nil }

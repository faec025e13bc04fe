package bidi

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"sync/atomic"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/script"
	"github.com/darn/darn/internal/browser/webdriver/wire"
)

//go:embed elements.js
var possibleHosts string

// frame is a browsing context.
type frame struct {
	tab    *tab
	id     string
	parent *frame
	// owner is the reference of its element, which lasts as long as the frame does.
	owner atomic.Int64
	// navigation is the id of the frame's latest navigation, and requested that of the latest which fetched a document.
	// Only the reading goroutine uses them.
	navigation, requested string
}

// node stands for an element or a shadow root.
type node struct {
	SharedID string `json:"sharedId"`
}

type remoteValue struct {
	node
	Value json.RawMessage
}

// documentWent matches the many ways in which browsers say that a call's document went away.
var documentWent = regexp.MustCompile(`(?i)context|realm|navigat|destroyed|discarded|abort|unloaded|closed|inactive|no longer`)

func (f *frame) command(ctx context.Context, method string, params object, result any) error {
	err := f.tab.InDocument(ctx, f.id, func(ctx context.Context) error { return f.tab.session.browser.call(ctx, method, params, result) })
	if wire.Refused(err, "no such frame", "no such node", "no such handle") || wire.Refused(err, "unknown error") && documentWent.MatchString(err.Error()) {
		return fmt.Errorf("%w: %w", browser.ErrStale, err)
	}
	return err
}

// run calls a function in the page script's world, with strings, numbers and nodes.
func (f *frame) run(ctx context.Context, function string, args ...any) (remoteValue, error) {
	arguments := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case string:
			arguments[i] = object{"type": "string", "value": arg}
		case int:
			arguments[i] = object{"type": "number", "value": arg}
		default:
			arguments[i] = arg
		}
	}
	var reply struct {
		Result           remoteValue
		ExceptionDetails *struct{ Text string }
	}
	err := f.command(ctx, "script.callFunction", object{
		"functionDeclaration": function, "arguments": arguments, "awaitPromise": true,
		"target": object{"context": f.id, "sandbox": sandbox},
	}, &reply)
	if err == nil && reply.ExceptionDetails != nil {
		err = errors.New(reply.ExceptionDetails.Text)
	}
	return reply.Result, err
}

func (f *frame) evaluate(ctx context.Context, function string, args ...any) (text string, err error) {
	value, err := f.run(ctx, function, args...)
	if err == nil && value.Value != nil {
		err = json.Unmarshal(value.Value, &text)
	}
	return text, err
}

// Call implements browser.Frame.
func (f *frame) Call(ctx context.Context, function string, argument, result any) error {
	if t := f.tab; t.popup && !t.answered.Load() && t.session.browser.wire.Browser != "firefox" {
		if err := f.probePopup(ctx); err != nil {
			return err
		}
	}
	leaving, err := script.Call(ctx, f.evaluate, function, argument, result)
	if leaving {
		f.tab.Leaving(f.id)
	}
	return err
}

// popupLimit is how long a popup may take over its first answer.
const popupLimit = 6 * time.Second

// probePopup checks that a popup answers at all, so that a bug in chromedriver is not reported as a hung page. The
// driver never answers in a popup that window.open made for a page of the same origin.
func (f *frame) probePopup(ctx context.Context) error {
	t := f.tab
	if !t.mute.Load() {
		bounded, cancel := context.WithTimeout(ctx, popupLimit)
		defer cancel()
		if _, err := f.evaluate(bounded, `() => ""`); bounded.Err() == nil || ctx.Err() != nil {
			t.answered.Store(err == nil)
			return err
		}
		t.mute.Store(true)
	}
	return fmt.Errorf("%w: chromedriver does not answer in this popup: use --backend cdp, or turn BiDi off", browser.ErrUnsupported)
}

// installed makes sure that the page script is there, for a function that uses it directly.
func (f *frame) installed(ctx context.Context) error { return f.Call(ctx, "where", nil, nil) }

// Owner implements browser.Frame.
func (f *frame) Owner(ctx context.Context) (browser.Frame, int, error) {
	if f.parent == nil {
		return nil, 0, nil
	}
	if ref := f.owner.Load(); ref != 0 {
		return f.parent, int(ref), nil
	}
	var found struct{ Nodes []node }
	err := f.parent.command(ctx, "browsingContext.locateNodes", object{
		"context": f.parent.id, "locator": object{"type": "context", "value": object{"context": f.id}},
	}, &found)
	if err == nil && len(found.Nodes) == 0 || err != nil && f.tab.Frame(f.id) == nil {
		err = fmt.Errorf("%w: the frame has gone", browser.ErrStale)
	}
	if err == nil {
		err = f.parent.installed(ctx)
	}
	if err != nil {
		return nil, 0, err
	}
	value, err := f.parent.run(ctx, `element => globalThis.darn.adopt(element)`, found.Nodes[0])
	if err != nil {
		return nil, 0, err
	}
	var ref float64
	if err := json.Unmarshal(value.Value, &ref); err != nil {
		return nil, 0, fmt.Errorf("decode the result of darn.adopt: %w", err)
	}
	f.owner.Store(int64(ref))
	return f.parent, int(ref), nil
}

// SetFiles implements browser.Frame.
func (f *frame) SetFiles(ctx context.Context, ref int, paths []string) error {
	input, err := f.run(ctx, script.FileInput, ref, len(paths))
	if err != nil {
		return err
	}
	if input.SharedID == "" {
		return browser.ErrOneFile
	}
	b := f.tab.session.browser
	files, err := b.wire.Files(ctx, paths)
	if err != nil {
		return err
	}
	return b.call(ctx, "input.setFiles", object{"context": f.id, "element": input.node, "files": files}, nil)
}

// RevealClosedRoots implements browser.Frame. BiDi returns an element together with its shadow root, even a closed one.
// Each round searches the roots that the last round found.
func (f *frame) RevealClosedRoots(ctx context.Context) error {
	if err := f.installed(ctx); err != nil {
		return err
	}
	for roots := []any{}; ; {
		list, err := f.run(ctx, possibleHosts, roots...)
		if err != nil {
			return err
		}
		var elements []struct{ Value struct{ ShadowRoot *node } }
		if err := json.Unmarshal(list.Value, &elements); err != nil {
			return fmt.Errorf("decode the page's elements: %w", err)
		}
		roots = nil
		for _, element := range elements {
			if root := element.Value.ShadowRoot; root != nil {
				roots = append(roots, *root)
			}
		}
		if len(roots) == 0 {
			return nil
		}
	}
}

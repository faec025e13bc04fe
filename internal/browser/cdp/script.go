package cdp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
)

// The script is installed once for each document rather than each window, because
// a frame's first real document can inherit the window of its blank one.
const (
	installed    = `globalThis[Symbol.for("darn")] === document`
	notInstalled = "darn is not installed"
)

var installScript = sync.OnceValue(func() string {
	return `if (!(` + installed + `)) { globalThis.darn = (function () {` + inpage.Script +
		"\n" + `;return darn })(); globalThis[Symbol.for("darn")] = document } undefined`
})

type evaluation struct {
	Result    remoteValue `json:"result"`
	Exception *exception  `json:"exceptionDetails"`
}

// Call implements browser.Frame. Values cross as JSON text, which is faster than the
// protocol's own encoding and has no limit on depth.
func (f *frame) Call(ctx context.Context, function string, argument, result any) error {
	encoded, err := json.Marshal(argument)
	if err != nil {
		return fmt.Errorf("encode the argument of darn.%s: %w", function, err)
	}
	w, err := f.world(ctx)
	if err != nil {
		return err
	}
	value, err := f.run(ctx, w, `return JSON.stringify(await darn[args[0]](JSON.parse(args[1])) ?? null)`,
		byValue(function), byValue(string(encoded)))
	if _, ok := errors.AsType[scriptError](err); ok {
		return fmt.Errorf("darn.%s: %w", function, err)
	}
	if err != nil || result == nil {
		return err
	}
	if err := json.Unmarshal([]byte(value.String()), result); err != nil {
		return fmt.Errorf("decode the result of darn.%s: %w", function, err)
	}
	return nil
}

// scriptError is what a script threw.
type scriptError string

func (e scriptError) Error() string { return string(e) }

func byValue[T string | int](value T) *runtime.CallArgument {
	encoded, _ := jsonv2.Marshal(value, lenient) // Strings and numbers always encode.
	return &runtime.CallArgument{Value: encoded}
}

// run runs the body of an async function of args in w, with the page script installed.
func (f *frame) run(ctx context.Context, w world, body string, args ...*runtime.CallArgument) (remoteValue, error) {
	if err := ctx.Err(); err != nil {
		return remoteValue{}, err
	}
	params := runtime.CallFunctionOnParams{
		FunctionDeclaration: `async function (...args) { if (!(` + installed + `)) throw "` + notInstalled + `"; ` + body + ` }`,
		Arguments:           args, UniqueContextID: w.unique, AwaitPromise: new(true),
	}
	value, err := f.evaluated(ctx, w, send(w.host, runtime.CallFunctionOn, params))
	if !errors.Is(err, scriptError(notInstalled)) {
		return value, err
	}
	if _, err := f.evaluated(ctx, w, w.install()); err != nil {
		return remoteValue{}, err
	}
	return f.evaluated(ctx, w, send(w.host, runtime.CallFunctionOn, params))
}

func (w world) install() *reply {
	return send(w.host, runtime.Evaluate, runtime.EvaluateParams{Expression: installScript(), UniqueContextID: w.unique})
}

func (f *frame) evaluated(ctx context.Context, w world, r *reply) (remoteValue, error) {
	var e evaluation
	if err := f.wait(ctx, w, r, &e); err != nil {
		return remoteValue{}, err
	}
	if e.Exception != nil {
		message, _, _ := strings.Cut(e.Exception.Thrown.String(), "\n    at ")
		return remoteValue{}, scriptError(message)
	}
	return e.Result, nil
}

// runOnNodes is run with nodes as the arguments.
func (f *frame) runOnNodes(ctx context.Context, w world, body string, nodes ...proto.BackendNodeID) (remoteValue, error) {
	// A group of its own lets the handles go at once, and spares those of other callers.
	group := fmt.Sprintf("darn-%p", &nodes)
	defer send(w.host, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: group})
	replies := make([]*reply, len(nodes))
	for i, node := range nodes {
		replies[i] = send(w.host, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: w.id, ObjectGroup: group})
	}
	var args []*runtime.CallArgument
	for _, r := range replies {
		var resolved struct {
			Handle remoteValue `json:"object"`
		}
		// A node that has gone since it was listed is left out.
		if err := f.wait(ctx, w, r, &resolved); err != nil && !refused(err) {
			return remoteValue{}, err
		}
		if id := resolved.Handle.Object; id != "" {
			args = append(args, &runtime.CallArgument{ObjectID: runtime.RemoteObjectID(id)})
		}
	}
	if len(args) == 0 {
		return remoteValue{}, fmt.Errorf("%w: the element has gone", browser.ErrStale)
	}
	return f.run(ctx, w, body, args...)
}

func (w world) release(v remoteValue) {
	send(w.host, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: runtime.RemoteObjectID(v.Object)})
}

// Owner implements browser.Frame.
func (f *frame) Owner(ctx context.Context) (browser.Frame, int, error) {
	parent := f.parent
	if parent == nil {
		return nil, 0, nil
	}
	w, err := parent.world(ctx)
	if err != nil {
		return nil, 0, err
	}
	var owner dom.GetFrameOwnerResult
	if err := parent.wait(ctx, w, send(w.host, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: f.id}), &owner); err != nil {
		if refused(err) {
			err = errFrameGone
		}
		return nil, 0, err
	}
	value, err := parent.runOnNodes(ctx, w, `return darn.adopt(args[0])`, owner.BackendNodeID)
	if err != nil {
		return nil, 0, err
	}
	var ref int
	if err := json.Unmarshal(value.Value, &ref); err != nil {
		return nil, 0, fmt.Errorf("decode the result of darn.adopt: %w", err)
	}
	return parent, ref, nil
}

// Package script installs and calls the page script through any back end that can
// run a JavaScript function.
package script

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
)

// The functions that back ends run in the page. Each file says what its own does.
var (
	//go:embed install.js
	install string
	//go:embed call.js
	call string
	//go:embed insert.js
	insert string
	// FileInput returns the input that is to be given files.
	//
	//go:embed file-input.js
	FileInput string
	// ClosedRoots lets a page script that shares the page's world into closed shadow roots.
	//
	//go:embed closed-roots.js
	ClosedRoots string
)

// Install is a function that installs the page script, once in each document.
var Install = sync.OnceValue(func() string {
	return "() => { (" + install + ")((setTimeout, addEventListener) => {" + inpage.Script + "\n}) }"
})

// Evaluator runs a JavaScript function in one document, awaits it, and returns its result, which must be a string.
type Evaluator func(ctx context.Context, function string, args ...any) (string, error)

// Call does the work of browser.Frame.Call. It also reports whether the document
// has begun to unload since the last call.
func Call(ctx context.Context, evaluate Evaluator, function string, argument, result any) (leaving bool, err error) {
	encoded, err := json.Marshal(argument)
	if err != nil {
		return false, fmt.Errorf("encode the argument of darn.%s: %w", function, err)
	}
	reply, err := evaluate(ctx, call, function, string(encoded))
	if err == nil && reply == "missing" {
		if _, err = evaluate(ctx, Install()); err == nil {
			reply, err = evaluate(ctx, call, function, string(encoded))
		}
	}
	if err != nil {
		return false, err
	}
	state, value, _ := strings.Cut(reply, " ")
	switch state {
	case "threw":
		return false, fmt.Errorf("darn.%s: %s", function, value)
	case "staying", "leaving":
		if result != nil {
			if err := json.Unmarshal([]byte(value), result); err != nil {
				return false, fmt.Errorf("decode the result of darn.%s: %w", function, err)
			}
		}
		return state == "leaving", nil
	}
	return false, fmt.Errorf("%w: the document has gone", browser.ErrStale)
}

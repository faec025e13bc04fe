package classic

import (
	"context"
	_ "embed"
	"errors"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/script"
	"github.com/darn/darn/internal/inpage"
)

var (
	//go:embed traffic.js
	watchTraffic string
	//go:embed frames.js
	frameElements string
)

// element is the protocol's reference to one.
type element struct {
	ID string `json:"element-6066-11e4-a52e-4f735466cecf"`
}

type frame struct {
	tab     *tab
	parent  *frame
	element element
	// activity is as of its last reply.
	activity browser.Activity
}

// traffic is what traffic.js returns.
type traffic struct {
	Pending, Failed []sent
	Quiet           float64
	Status          int
	ErrorPage       bool
}

type sent struct {
	browser.Request
	Age float64
}

func ago(ms float64) time.Time { return time.Now().Add(-time.Duration(ms * float64(time.Millisecond))) }

func requests(all []sent) []browser.Request {
	list := make([]browser.Request, len(all))
	for i, s := range all {
		list[i] = s.Request
		list[i].Kind, list[i].Started = browser.DataRequest, ago(s.Age)
	}
	return list
}

// run calls a function in the page, and updates the frame's activity from the same reply.
func (f *frame) run(ctx context.Context, result any, function string, args ...any) error {
	source := "const watch = (" + watchTraffic + "); watch();\n" +
		"return Promise.resolve((" + function + ")(...arguments)).then(result => ({ result, traffic: watch() }))"
	return f.at(ctx, func(s *session) error {
		reply := struct {
			Result  any
			Traffic *traffic
		}{Result: result}
		if err := s.post(ctx, "/execute/sync", object{"script": source, "args": append([]any{}, args...)}, &reply); err != nil {
			return err
		}
		news := reply.Traffic
		if news == nil {
			// A dialog that opens cuts a script short.
			s.answerDialog(ctx)
			return browser.ErrStale
		}
		f.activity = browser.Activity{Status: news.Status, Pending: requests(news.Pending), Failed: requests(news.Failed), LastTraffic: ago(news.Quiet)}
		if news.ErrorPage {
			f.activity.LoadError = "the browser shows its error page"
		}
		return nil
	})
}

func (f *frame) evaluate(ctx context.Context, function string, args ...any) (text string, err error) {
	if function == script.Install() {
		// Coming late, the probe misses the first timers, but sees those that input starts.
		function = "() => { (" + function + ")();" + inpage.Probe + "\n}"
	}
	err = f.run(ctx, &text, function, args...)
	return text, err
}

// Call implements browser.Frame.
func (f *frame) Call(ctx context.Context, function string, argument, result any) error {
	leaving, err := script.Call(ctx, f.evaluate, function, argument, result)
	if leaving && f.parent == nil {
		f.tab.session.mu.Lock()
		defer f.tab.session.mu.Unlock()
		f.tab.leavingUntil = time.Now().Add(leavingDelay)
	}
	return err
}

// Owner implements browser.Frame.
func (f *frame) Owner(ctx context.Context) (browser.Frame, int, error) {
	if f.parent == nil {
		return nil, 0, nil
	}
	var ref int
	err := f.parent.run(ctx, &ref, `element => globalThis.darn.adopt(element)`, f.element)
	if errors.Is(err, browser.ErrStale) {
		// The page script may not be there yet.
		if err = f.parent.Call(ctx, "where", nil, nil); err == nil {
			err = f.parent.run(ctx, &ref, `element => globalThis.darn.adopt(element)`, f.element)
		}
	}
	return f.parent, ref, err
}

// SetFiles implements browser.Frame.
func (f *frame) SetFiles(ctx context.Context, ref int, paths []string) error {
	var input element
	if err := f.run(ctx, &input, script.FileInput, ref, len(paths)); err != nil {
		return err
	}
	if input.ID == "" {
		return browser.ErrOneFile
	}
	// Typing adds to the files that a field has.
	if err := f.run(ctx, nil, `input => { input.value = "" }`, input); err != nil {
		return err
	}
	return f.at(ctx, func(s *session) error {
		files, err := s.wire.Files(ctx, paths)
		if err != nil {
			return err
		}
		return s.post(ctx, "/element/"+input.ID+"/value", object{"text": strings.Join(files, "\n")}, nil)
	})
}

// RevealClosedRoots implements browser.Frame.
func (f *frame) RevealClosedRoots(context.Context) error {
	return unsupported("look into closed shadow roots")
}

package cdp

import (
	"context"
	"fmt"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/darn/darn/internal/browser"
)

// chooser is a file chooser that the page tried to show.
type chooser struct {
	host  *host
	Mode  string              `json:"mode"`
	Input proto.BackendNodeID `json:"backendNodeId"`
}

// SetFiles implements browser.Frame.
func (f *frame) SetFiles(ctx context.Context, ref int, paths []string) error {
	files, err := browser.Uploads(paths)
	if err != nil {
		return err
	}
	w, err := f.world(ctx)
	if err != nil {
		return err
	}
	input, err := f.run(ctx, w, `const input = darn.element(args[0]);
		return input?.type === "file" && args[1] > 1 && !input.multiple || input`, byValue(ref), byValue(len(files)))
	switch {
	case err != nil:
		return err
	case input.Type == "boolean":
		return browser.ErrOneFile
	case input.Object == "":
		return fmt.Errorf("%w: the file input has gone", browser.ErrStale)
	}
	defer w.release(input)
	// A change listener may submit the form. The files have arrived then, so this
	// waits for the answer itself, where frame.wait would report a stale page.
	_, err = call(ctx, w.host, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: files, ObjectID: runtime.RemoteObjectID(input.Object)})
	return markStale(err)
}

// ChooseFiles implements browser.Frame. The chooser may come from any frame of the tab.
func (f *frame) ChooseFiles(ctx context.Context, paths []string, open func() error) error {
	files, err := browser.Uploads(paths)
	if err != nil {
		return err
	}
	t := f.tab
	armed := f.expectChooser(true)
	defer f.expectChooser(false)
	if err := f.wait(ctx, world{}, armed, nil); err != nil {
		return err
	}
	if err := open(); err != nil {
		return err
	}
	var c *chooser
	if err := t.await(ctx, func() bool { c = t.chooser; return c != nil }); err != nil {
		return fmt.Errorf("no file chooser opened: %w", err)
	}
	if c.Input == 0 {
		return fmt.Errorf("%w: the page's file chooser belongs to no file input", browser.ErrUnsupported)
	}
	if len(files) > 1 && c.Mode == "selectSingle" {
		return browser.ErrOneFile
	}
	_, err = call(ctx, c.host, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: files, BackendNodeID: c.Input})
	return markStale(err)
}

// expectChooser switches interception in the whole tab, and returns the reply of the frame's own host.
func (f *frame) expectChooser(on bool) *reply {
	t := f.tab
	t.mu.Lock()
	defer t.mu.Unlock()
	t.choosing, t.chooser = on, nil
	for _, h := range t.hosts {
		if h != f.host {
			h.interceptChooser(on)
		}
	}
	return f.host.interceptChooser(on)
}

func (h *host) interceptChooser(on bool) *reply {
	return send(h, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: on})
}

func (h *host) onFileChooser(c *chooser) {
	c.host = h
	h.tab.chooser = c
	h.tab.notify()
}

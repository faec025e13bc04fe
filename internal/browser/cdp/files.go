package cdp

import (
	"context"
	"fmt"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/darn/darn/internal/browser"
)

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
	// A change listener may submit the form as soon as the files are set. frame.wait would report that as a stale page
	// although the upload worked, so this waits for the reply directly.
	_, err = call(ctx, w.host, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: files, ObjectID: runtime.RemoteObjectID(input.Object)})
	return markStale(err)
}

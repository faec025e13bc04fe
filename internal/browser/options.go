package browser

import "cmp"

// Viewport is the size of the page, in CSS pixels.
func (o Options) Viewport() (width, height int) {
	return cmp.Or(o.Width, 1280), cmp.Or(o.Height, 720)
}

// Answer calls OnDialog. If that is nil, it accepts a beforeunload dialog and dismisses any other.
func (o Options) Answer(dialog Dialog) Answer {
	if o.OnDialog == nil {
		return Answer{Accept: dialog.Type == "beforeunload"}
	}
	return o.OnDialog(dialog)
}

package intents

import (
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/page"
)

// view is the settled page as inpage/src/intents/survey.ts reports it, with its visible frames.
type view struct {
	Controls              []*control
	Form                  []int
	Path, Title, Dialog   string
	Headings, Site        []string
	Lines, Doubts, Errors []string
	// mainForm holds the fields of the page's main form. If several frames have a form, it is the one with most fields.
	mainForm []*control
}

// control is a link, button or field. It mirrors Control in inpage/src/intents/controls.ts, which describes its fields.
type control struct {
	Ref, Opener, Holder, Parent, Form         int
	Kind                                      plan.Kind
	Names                                     []string
	Code, Href, Area, Group, Section, Sorted  string
	Seen, Usable, Disabled, On, Menu, Submits bool
	Field                                     *field

	frame browser.Frame
}

type field struct {
	inpage.Blank
	Empty, Required, Optional, Touched, Multiple bool
	// Value is the option that a dropdown shows. The content of a text field is never sent, since it may be a secret.
	Value   string
	Options []inpage.Option
}

// kindSelect is a native dropdown, whose options are known without opening it.
const kindSelect plan.Kind = "select"

func (c *control) name() string {
	if len(c.Names) == 0 {
		return ""
	}
	return c.Names[0]
}

// called joins the control's visible names with the words of its id, classes and icon.
func (c *control) called() string { return strings.Join(c.Names, " ") + " " + c.Code }

func (c *control) is(other *control) bool { return c.Ref == other.Ref && c.frame == other.frame }

// inSiteLayout reports whether the control is in the site's header, footer or navigation.
func (c *control) inSiteLayout() bool {
	return slices.Contains([]string{"header", "footer", "nav"}, c.Area)
}

func pressable(c *control) bool { return c.Field == nil && c.Kind != plan.KindColumn }

func usable(c *control) bool { return c.Usable }

func inContent(c *control) bool { return !c.inSiteLayout() }

func isTextField(c *control) bool { return c.Kind == plan.KindField }

func isPassword(c *control) bool { return isTextField(c) && c.Field.Type == "password" }

// only keeps the controls that pass every test.
func only(all []*control, tests ...func(*control) bool) (kept []*control) {
	for _, c := range all {
		if !slices.ContainsFunc(tests, func(test func(*control) bool) bool { return !test(c) }) {
			kept = append(kept, c)
		}
	}
	return kept
}

// preferring keeps the controls that pass a test, unless none does.
func preferring(all []*control, test func(*control) bool) []*control {
	if kept := only(all, test); len(kept) > 0 {
		return kept
	}
	return all
}

func first[T any](all []*T) *T {
	if len(all) == 0 {
		return nil
	}
	return all[0]
}

// buttons are the links and buttons that a person could use now.
func (v *view) buttons() []*control { return only(v.Controls, pressable, usable) }

// isTitled reports whether one of the page's main headings has one of some names.
func (v *view) isTitled(names ...string) bool {
	return mentions(strings.Join(v.Headings, " | "), names...)
}

// again returns a control of an earlier view as it is in this one, or nil.
func (v *view) again(c *control) *control { return first(only(v.Controls, c.is)) }

// newSince returns those of some lines that an earlier view did not have.
func newSince(before *view, lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(before.Lines, line) })
}

func (w *Worker) page() *page.Page { return w.Tabs.Current }

// look waits for the page to settle, and surveys it.
func (w *Worker) look(ctx context.Context) (*view, error) { return w.lookAt(ctx, nil) }

// lookAt is look for a step that names the form, which area finds.
func (w *Worker) lookAt(ctx context.Context, area func() (browser.Frame, int, error)) (whole *view, err error) {
	w.Restart()
	err = w.Wait.Until(ctx, func() error {
		if err := w.Wait.Settled(ctx); err != nil {
			return err
		}
		views, err := w.page().Views(ctx)
		ref := 0
		if err == nil && area != nil {
			views = []page.View{{Usable: true}}
			views[0].Frame, ref, err = area()
		}
		if err != nil {
			return err
		}
		whole = nil
		return page.Ask(ctx, w.page(), views, "survey", page.Args{"ref": ref}, func(in page.View, part view) { whole = merged(whole, &part, in) })
	})
	return whole, err
}

func merged(whole, part *view, in page.View) *view {
	for _, c := range part.Controls {
		c.frame, c.Usable = in.Frame, c.Usable && in.Usable
	}
	part.mainForm = only(part.Controls, func(c *control) bool { return slices.Contains(part.Form, c.Ref) })
	if whole == nil {
		return part
	}
	if len(part.mainForm) > len(whole.mainForm) {
		whole.mainForm = part.mainForm
	}
	whole.Controls, whole.Lines, whole.Errors = append(whole.Controls, part.Controls...), append(whole.Lines, part.Lines...), append(whole.Errors, part.Errors...)
	return whole
}

// lookFor looks until the page is as wanted or a short wait is over, since a page may draw itself after it has settled.
func (w *Worker) lookFor(ctx context.Context, wanted func(*view) bool) (v *view, err error) {
	err = w.briefly(ctx, func() (bool, error) {
		v, err = w.look(ctx)
		return err == nil && wanted(v), err
	})
	return v, err
}

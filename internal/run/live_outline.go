package run

import (
	"context"
	"strings"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/outline"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/scenario"
)

// place identifies a live element: its frame, and the number that the page script in that frame gave it.
type place struct {
	Frame browser.Frame
	Ref   int
}

// known is an element that an outline has shown.
type known struct {
	place
	// named is the description that last found it. It finds the element again if the page re-renders it.
	named *naming
}

// number returns the reference by which outlines show an element, and assigns one if it has none.
func (l *Live) number(p place) int {
	if l.numbers[p] == 0 {
		l.known = append(l.known, known{place: p})
		l.numbers[p] = len(l.known)
	}
	return l.numbers[p]
}

// Outline describes the settled page within a budget of tokens.
func (l *Live) Outline(ctx context.Context, options outline.Options) (string, error) {
	snapshot, err := l.Snapshot(ctx)
	if err != nil {
		return "", err
	}
	return snapshot.Render(options), nil
}

// Snapshot reads the settled page. Its texts are templates, with no secret in them.
// An element keeps its reference for as long as it is in the page.
func (l *Live) Snapshot(ctx context.Context) (*Snapshot, error) {
	var snapshot *Snapshot
	err := l.settle(ctx)
	if a := l.looseAction(plan.Action{}); err == nil {
		err = a.Wait.Until(ctx, func() (err error) {
			snapshot, err = l.read(ctx)
			return err
		})
	}
	if err != nil {
		return nil, l.redacted(fault.From(err))
	}
	return snapshot, nil
}

func (l *Live) read(ctx context.Context) (*Snapshot, error) {
	p, shown := l.attempt.Tabs.Current, l.shown()
	views, foreign, err := l.views(ctx)
	if err != nil {
		return nil, err
	}
	where, err := p.Where(ctx)
	if err != nil {
		return nil, err
	}
	snapshot := &Snapshot{Page: outline.Page{URL: shown(where.URL), Title: shown(where.Title)}, where: where, expand: l.attempt.Vars.Expand}
	type reply struct {
		Parts []*outline.Part
		Cut   bool
	}
	frames := map[place]*outline.Part{}
	var adopt func(browser.Frame, []*outline.Part)
	adopt = func(frame browser.Frame, parts []*outline.Part) {
		for _, part := range parts {
			at := place{frame, part.Ref}
			if frames[at] = part; foreign[at] != "" {
				part.States = append(part.States, "from "+foreign[at]+", which is out of bounds")
			}
			if rest, ok := strings.CutPrefix(part.Href, scenario.OriginOf(where.URL)+"/"); ok {
				part.Href = "/" + rest
			}
			part.Ref, part.Name, part.Value, part.Href = l.number(at), shown(part.Name), shown(part.Value), shown(part.Href)
			for _, texts := range [][]string{part.Options, part.States} {
				for i := range texts {
					texts[i] = shown(texts[i])
				}
			}
			adopt(frame, part.Children)
		}
	}
	err = page.Ask(ctx, p, views, "outline", nil, func(v page.View, found reply) {
		if v.Parent == nil {
			snapshot.Parts = found.Parts
		} else if holder := frames[place{v.Parent, v.Ref}]; holder != nil {
			holder.Children = found.Parts
		}
		adopt(v.Frame, found.Parts)
		snapshot.Cut = snapshot.Cut || found.Cut
	})
	if err != nil {
		return nil, err
	}
	if tabs := l.tabs(ctx); tabs != "" {
		snapshot.Notes = append(snapshot.Notes, tabs)
	}
	if dialog := l.attempt.Tabs.Dialogs.Latest(); dialog != nil {
		snapshot.dialog = dialog.Message
		snapshot.Notes = append(snapshot.Notes, "The last action opened a native "+dialog.Type+" dialog: "+outline.Quote(shown(dialog.Message)))
	}
	return snapshot, page.AskAll(ctx, p, "text", nil, func(_ page.View, text inpage.Text) {
		snapshot.texts = append(snapshot.texts, text.Text, text.Displayed)
	})
}

// WasAsked reports whether the last action opened a native dialog that wanted an answer.
func (l *Live) WasAsked() bool {
	dialog := l.attempt.Tabs.Dialogs.Latest()
	return dialog != nil && dialog.Type != "alert"
}

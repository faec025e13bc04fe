package input

import (
	"context"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// scrollStretch is how many timeouts a search may take while the page keeps scrolling.
const scrollStretch = 6

// Scroll scrolls in the direction that the action gives, or until its target shows.
func (in *Actor) Scroll(ctx context.Context) error {
	if in.Value != "" {
		return in.scrollPane(ctx)
	}
	n := in.Find.Need(inpage.ForPoint)
	n.Strict = true
	began, rewound := time.Now(), false
	return in.Wait.Until(ctx, func() error {
		for {
			el, err := in.Find.FindAndRecord(ctx, n)
			if err == nil {
				return in.page().Call(ctx, el.Frame, "show", page.Args{"ref": el.Ref}, nil)
			}
			if !fault.IsGone(err) || !n.Strict || time.Since(began) > scrollStretch*in.Limit {
				return err
			}
			atEnd, err := in.scrollFurther(ctx, err)
			switch {
			case err != nil:
				return err
			case atEnd && rewound:
				n.Strict = false
			case atEnd:
				_, _ = in.scrollAll(ctx, "top")
				rewound = true
			}
			in.Restart()
		}
	})
}

// scrollFurther scrolls down, and reports whether the page has come to its end. While the
// end of a feed may be about to load more, it returns notFound, so that the search waits.
func (in *Actor) scrollFurther(ctx context.Context, notFound error) (atEnd bool, err error) {
	moved, err := in.scrollAll(ctx, "down")
	if err != nil || moved {
		return false, err
	}
	if in.Wait.Settled(ctx) != nil {
		return false, notFound
	}
	moved, _ = in.scrollAll(ctx, "down")
	return !moved, nil
}

func (in *Actor) scrollAll(ctx context.Context, way string) (moved bool, err error) {
	in.page().MarkAction(true)
	err = page.AskAll(ctx, in.page(), "scroll", page.Args{"way": way, "all": true}, func(_ page.View, one bool) { moved = moved || one })
	return moved, err
}

func (in *Actor) scrollPane(ctx context.Context) error {
	n := in.Find.Need(inpage.ForArea)
	return in.Wait.Until(ctx, func() error {
		frame, ref, err := in.Find.Area(ctx, n)
		if err != nil {
			return err
		}
		in.page().MarkAction(true)
		return in.page().Call(ctx, frame, "scroll", page.Args{"way": in.Value, "ref": ref}, nil)
	})
}

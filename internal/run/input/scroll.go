package input

import (
	"context"
	"errors"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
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
			failure, ok := errors.AsType[*plan.Failure](err)
			if !ok || failure.Cause != plan.CauseGone || !n.Strict || time.Since(began) > scrollStretch*in.Limit {
				return err
			}
			moved, scrollErr := in.scrollAll(ctx, "down")
			if scrollErr != nil {
				return scrollErr
			}
			if !moved {
				// The end of a feed may be about to load more.
				if in.Wait.Settled(ctx) != nil {
					return err
				}
				if moved, _ = in.scrollAll(ctx, "down"); !moved && rewound {
					n.Strict = false
				} else if !moved {
					_, _ = in.scrollAll(ctx, "top")
					rewound = true
				}
			}
			in.Restart()
		}
	})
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

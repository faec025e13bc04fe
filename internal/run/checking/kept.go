package checking

import (
	"context"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// Keeper reads what the browser keeps out of a page's reach.
type Keeper interface {
	Cookies(ctx context.Context) ([]browser.Cookie, error)
	Clipboard(ctx context.Context) (string, error)
}

// addKept gives a question about a cookie, storage or the clipboard what the engine cannot read for itself.
func (c *Checker) addKept(ctx context.Context, question *inpage.Question) (err error) {
	question.Key = c.Vars.Expand(c.About().Name)
	switch c.Check.Of {
	case plan.OfClipboard:
		question.World.Clipboard, err = c.Kept.Clipboard(ctx)
	case plan.OfCookie:
		var cookies []browser.Cookie
		cookies, err = c.Kept.Cookies(ctx)
		for _, cookie := range cookies {
			question.World.Cookies = append(question.World.Cookies, inpage.Cookie{Name: cookie.Name, Value: cookie.Value, Hidden: cookie.HTTPOnly})
		}
	default:
	}
	return err
}

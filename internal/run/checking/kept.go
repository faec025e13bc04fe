package checking

import (
	"context"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// BrowserState reads what the page script cannot: all cookies, HttpOnly ones included, and the clipboard.
type BrowserState interface {
	Cookies(ctx context.Context) ([]browser.Cookie, error)
	Clipboard(ctx context.Context) (string, error)
}

// addBrowserState adds to a question the name of the cookie or stored value that it is about, and the cookies or
// clipboard text if it reads those.
func (c *Checker) addBrowserState(ctx context.Context, question *inpage.Question) (err error) {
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

package cdp

import (
	"context"
	"fmt"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"github.com/darn/darn/internal/browser"
)

// quitTimeout is how long a browser gets to save the user's profile.
const quitTimeout = 10 * time.Second

// enterProfile waits until no other session is in the user's own profile, where
// they would share their cookies.
func (s *session) enterProfile(ctx context.Context) error {
	if s.access.Proxy != "" {
		return fmt.Errorf("%w: your own profile keeps its own proxy settings", browser.ErrUnsupported)
	}
	select {
	case s.client.profileTurn <- struct{}{}:
		return nil
	case <-s.client.conn.done:
		return errBrowserGone
	case <-ctx.Done():
		return fmt.Errorf("another scenario is still using your profile: pass --workers 1: %w", ctx.Err())
	}
}

// leaveProfile closes the session's tabs, and none of the user's. It needs the lock.
func (s *session) leaveProfile() *reply {
	root := s.client.root
	for _, t := range s.tabs {
		send(root, target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(t.main.id)})
	}
	if s.stage.permitted {
		send(root, cdpbrowser.ResetPermissions, cdpbrowser.ResetPermissionsParams{})
	}
	s.end(browser.ErrClosed)
	<-s.client.profileTurn
	return send(root, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: cdpbrowser.SetDownloadBehaviorBehaviorDefault})
}

// sessionOf returns the session that a new target belongs to, or nil. In the user's
// own profile, that is the tab which the session asked for and those opened from it.
func (c *client) sessionOf(e *attachedEvent) *session {
	own := c.sessions[""]
	if own != nil && (own.tabIDs[e.Target.Opener] || len(own.tabIDs) == 0 && (e.Target.URL == "about:blank" || e.Target.URL == "")) {
		return own
	}
	if e.Target.Context == "" {
		return nil
	}
	return c.sessions[e.Target.Context]
}

// quit lets the browser exit in good order.
func (l *launch) quit() {
	send(l.client.root, cdpbrowser.Close, proto.Empty{})
	select {
	case <-l.process.exited:
	case <-time.After(quitTimeout):
	}
}

package cdp

import (
	"context"
	"reflect"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/darn/darn/internal/browser"
)

// spare is a session that is opened ahead of need, while another one waits for its page.
type spare struct {
	options browser.Options
	// session is set once ready is closed, and is nil if it could not be opened.
	ready   chan struct{}
	session *session
}

// setUpOf keeps only the options that decide how a session is opened, so that two sets can be compared. It reports
// false if they tie the session to one scenario, as a download folder does, so that no spare can serve.
func setUpOf(options browser.Options) (browser.Options, bool) {
	options.OnDialog, options.MoreFollow = nil, false
	if options.BasicAuth == "" && len(options.Headers) == 0 {
		options.Origin = ""
	}
	return options, options.DownloadDir == "" && options.MayVisit == nil && options.Intercept == nil
}

// openSpare begins to open a session like the one with these options.
func (l *launch) openSpare(ctx context.Context, options browser.Options) {
	options, shareable := setUpOf(options)
	if !shareable {
		return
	}
	s := &spare{options: options, ready: make(chan struct{})}
	select {
	case l.spares <- s:
	default:
		return
	}
	go func() {
		defer close(s.ready)
		opening, cancel := context.WithTimeout(context.WithoutCancel(ctx), startTimeout)
		defer cancel()
		// The error can be dropped: with no spare, newSession opens a session itself and reports any failure.
		s.session, _ = openSession(opening, l.client, options, l.downloads, false)
	}()
}

// takeSpare returns a spare session that was opened with these options, or nil.
func (l *launch) takeSpare(ctx context.Context, options browser.Options) *session {
	wanted, shareable := setUpOf(options)
	if !shareable {
		return nil
	}
	var s *spare
	select {
	case s = <-l.spares:
	default:
		return nil
	}
	select {
	case <-s.ready:
	case <-ctx.Done():
		return nil
	}
	if s.session == nil {
		return nil
	}
	if !reflect.DeepEqual(s.options, wanted) || !s.session.answers(ctx) {
		s.session.dispose()
		return nil
	}
	l.client.mu.Lock()
	defer l.client.mu.Unlock()
	s.session.options.OnDialog = options.OnDialog
	return s.session
}

// answerLimit is how long a blank tab may take to show that it is alive.
const answerLimit = 2 * time.Second

// answers reports whether a spare's tab still works. Its process may have died while it waited.
func (s *session) answers(ctx context.Context) bool {
	tabs, err := s.Tabs(ctx)
	if err != nil || len(tabs) != 1 {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	_, err = callTab(ctx, tabs[0].(*tab), runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
	return err == nil
}

package studio

import (
	"cmp"
	"context"
	"maps"
	"os"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/darn/darn/internal/app/live"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/secret"
)

// pageCallLimit bounds a call into the live page, which may be hung or blocked by a dialog.
const pageCallLimit = 2 * time.Second

// screen shows one tab of the live browser. It calls only methods that are safe while a step is running.
type screen struct {
	board    *board
	redactor *secret.Redactor
	window   atomic.Pointer[[2]int]
	// asked is the question that waits for a reply, and questions counts them.
	asked     atomic.Pointer[waiting]
	questions atomic.Int64

	mu      sync.Mutex
	session browser.Session
	// tab is the one being shown, and stop ends the stream of its picture.
	tab   browser.Tab
	stop  func()
	tabs  []browser.Tab
	where map[browser.Tab]inpage.Where
	// uploads is the folder of the files that a person has given to the page.
	uploads string
}

func newScreen(b *board, redactor *secret.Redactor) *screen {
	return &screen{board: b, redactor: redactor, stop: func() {}}
}

func (s *screen) close() {
	if s.uploads != "" {
		_ = os.RemoveAll(s.uploads)
	}
}

func (s *screen) current() browser.Tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tab
}

// follow shows a tab of a context. Both are nil if there is no page.
func (s *screen) follow(ctx context.Context, opened browser.Session, tab browser.Tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session != opened {
		s.session, s.tabs, s.where = opened, nil, map[browser.Tab]inpage.Where{}
	}
	s.show(ctx, tab)
}

// show starts to stream a tab's picture, in place of the last one's. The caller must hold the lock.
func (s *screen) show(ctx context.Context, tab browser.Tab) {
	if tab == s.tab {
		return
	}
	s.stop()
	s.tab, s.stop = tab, func() {}
	defer s.publish()
	if tab == nil {
		s.board.show(nil)
		return
	}
	cast, can := tab.(browser.Screen)
	if !can {
		s.board.tell("This back end cannot show its page. Use Chrome, Chromium or Edge with --backend cdp.", true)
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 5*pageCallLimit)
	defer cancel()
	_ = tab.Activate(ctx) // A tab that has closed is left at the next look.
	stop, err := cast.Cast(ctx, browser.Audience{Choose: s.askForFiles, See: func(jpeg []byte, window [2]int) {
		s.window.Store(&window)
		s.board.show(jpeg)
	}})
	if err == nil {
		s.stop = stop
	}
}

// publish puts the tabs and the current address on the board, if they have changed. The caller must hold the lock.
func (s *screen) publish() {
	var view *pageView
	if s.tab != nil {
		view = &pageView{URL: s.redactor.Redact(s.where[s.tab].URL), Window: *cmp.Or(s.window.Load(), &[2]int{}), Tabs: []string{}, Tab: slices.Index(s.tabs, s.tab)}
		for _, tab := range s.tabs {
			view.Tabs = append(view.Tabs, s.redactor.Redact(cmp.Or(s.where[tab].Title, s.where[tab].URL)))
		}
	}
	if !reflect.DeepEqual(view, s.board.now().Page) {
		s.board.change(func(state *state) { state.Page = view })
	}
}

// look notes the tabs and their addresses. It goes to a tab that a person has opened, and leaves one that has closed.
func (s *screen) look(ctx context.Context) {
	s.mu.Lock()
	looked := s.session
	s.mu.Unlock()
	if looked == nil {
		return
	}
	tabs, _ := looked.Tabs(ctx) // A browser that has gone has none.
	where := map[browser.Tab]inpage.Where{}
	for _, tab := range tabs {
		if found, err := page.New(tab, pageCallLimit).Where(ctx); err == nil {
			where[tab] = found
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session != looked {
		return
	}
	maps.Copy(s.where, where)
	known := s.tabs
	if s.tabs = tabs; len(tabs) > 0 {
		newest := tabs[len(tabs)-1]
		if opened := len(known) > 0 && !slices.Contains(known, newest) && s.board.now().Mode != playing; opened || !slices.Contains(tabs, s.tab) {
			s.show(ctx, newest)
		}
	}
	s.publish()
}

func (s *screen) choose(ctx context.Context, index int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if index >= 0 && index < len(s.tabs) {
		s.show(ctx, s.tabs[index])
	}
}

// navigate handles the address bar during a recording. It only navigates: the recording learns of that from the
// browser.
func (s *screen) navigate(ctx context.Context, address string) error {
	tab := s.current()
	if tab == nil {
		return browser.ErrClosed
	}
	from, _ := page.New(tab, pageCallLimit).Where(ctx) // Without it, only a whole address will do.
	address, err := live.Address(from.URL, address)
	if err != nil {
		return err
	}
	return tab.Navigate(ctx, address)
}

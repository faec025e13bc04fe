// Package studio serves darn studio: one local web page with the project's specs beside the live
// browser. It performs no step itself. It offers the operations of app, app/live and app/review.
package studio

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/live"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// lookPeriod is how often the files and the browser's tabs are looked at.
const lookPeriod = 400 * time.Millisecond

// Config says which project the studio works on.
type Config struct {
	// Dir is the project's folder. No spec outside it is read or written.
	Dir string
	// Paths are more specs and folders to list, beside specs/ and flows/. The first file is opened at the start.
	Paths    []string
	Redactor *secret.Redactor
	// Workspace gives the project with its settings as they are now. It is called from one goroutine at a time.
	Workspace func() (*app.Workspace, error)
}

// Studio is the server. Every page that is open on it shares one live browser.
type Studio struct {
	Config
	token  string
	board  *board
	files  *files
	screen *screen
	player *live.Player
	inbox  inbox

	// life is cancelled by Close, which then waits for tasks.
	life  context.Context
	end   context.CancelFunc
	tasks sync.WaitGroup
	// turn is held by whatever is using the player or its session, and settings while Workspace is called.
	turn, settings sync.Mutex

	mu sync.Mutex
	// cancel stops the work under way, and is nil if there is none.
	cancel    context.CancelFunc
	recording *live.Recording
}

// New starts a studio, which opens no browser until it is asked to. It must be closed.
func New(ctx context.Context, config Config) (*Studio, error) {
	s := &Studio{Config: config, token: newToken(), board: newBoard()}
	workspace, err := s.workspace()
	if err != nil {
		return nil, err
	}
	if s.files, err = newFiles(workspace, config.Paths); err != nil {
		return nil, err
	}
	s.life, s.end = context.WithCancel(context.WithoutCancel(ctx))
	s.screen = newScreen(s.board, config.Redactor)
	s.player = &live.Player{Workspace: s.workspace, Changed: s.played, Warn: func(text string) { s.board.tell(text, true) }}
	s.board.change(func(state *state) { state.First, state.Address = s.files.first, s.shownAddress(workspace.Options.URL) })
	s.lookAtFiles()
	s.repeat(s.lookAtFiles)
	s.repeat(func() { s.screen.look(s.life) })
	return s, nil
}

// Close stops what is running, performs the scenario's clean-up steps and closes the page.
func (s *Studio) Close() {
	s.mu.Lock()
	s.end()
	s.mu.Unlock()
	s.tasks.Wait()
	s.player.End(s.life)
	s.screen.close()
}

// begin adds one to tasks. It returns false, and adds nothing, if the studio has been closed.
func (s *Studio) begin() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life.Err() == nil {
		s.tasks.Add(1)
	}
	return s.life.Err() == nil
}

func (s *Studio) repeat(look func()) {
	s.tasks.Go(func() {
		for {
			select {
			case <-s.life.Done():
				return
			case <-time.After(lookPeriod):
				look()
			}
		}
	})
}

func (s *Studio) workspace() (*app.Workspace, error) {
	s.settings.Lock()
	defer s.settings.Unlock()
	return s.Workspace()
}

// lookAtFiles shows what has changed on disk, whoever changed it.
func (s *Studio) lookAtFiles() {
	s.inbox.mu.Lock()
	defer s.inbox.mu.Unlock()
	list := s.files.list()
	if !s.inbox.refresh(s.files, list) {
		return
	}
	s.board.change(func(state *state) {
		state.Files, state.Review = s.inbox.withStatuses(s.files, list), s.inbox.view(s.files)
	})
}

// played shows the player's progress, and the tab that its steps act in.
func (s *Studio) played(opened browser.Session, tab browser.Tab) {
	s.screen.follow(s.life, opened, tab)
	s.board.change(func(state *state) { state.Played++ })
}

// work runs a long task, which the Stop button can cancel. It refuses if another is running.
func (s *Studio) work(mode mode, doing string, task func(context.Context) error) error {
	ctx, cancel := context.WithCancel(s.life)
	defer cancel()
	s.mu.Lock()
	if s.cancel != nil {
		s.mu.Unlock()
		return &plan.InputError{Message: "the studio is busy", Hint: "Wait for it, or stop it."}
	}
	s.cancel = cancel
	s.mu.Unlock()
	s.player.Pause(false)
	s.board.change(func(state *state) { state.Mode, state.Doing = mode, doing })
	s.turn.Lock()
	err := task(ctx)
	s.turn.Unlock()
	s.mu.Lock()
	s.cancel = nil
	s.board.change(func(state *state) { state.Mode, state.Doing, state.Played = idle, "", state.Played+1 })
	s.mu.Unlock()
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// askIdlePage calls ask with the live session. It returns nil at once if the studio is busy or has no page.
func (s *Studio) askIdlePage(ctx context.Context, ask func(context.Context, *live.Session) (any, error)) (any, error) {
	const limit = 3 * time.Second
	if s.board.now().Mode != idle {
		return nil, nil
	}
	// The timeout includes the wait for the lock, so that calls do not queue up behind a slow page.
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	s.turn.Lock()
	defer s.turn.Unlock()
	session := s.player.Session()
	if ctx.Err() != nil || session == nil || session.Page().Tab() != s.screen.current() {
		return nil, nil
	}
	return ask(ctx, session)
}

package studio

import (
	"context"
	"errors"
	"strings"

	"github.com/darn/darn/internal/app/live"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// place is a line of a spec, as that is on disk.
type place struct {
	Name string
	Line int
	Goal live.Goal
}

type nothing = struct{}

func (s *Studio) play(_ context.Context, at place) (any, error) {
	if _, err := s.files.allowed(at.Name); err != nil {
		return nil, err
	}
	return nil, s.work(playing, "Running", func(ctx context.Context) error { return s.player.Play(ctx, at.Name, at.Line, at.Goal) })
}

func (s *Studio) pause(context.Context, nothing) (any, error) {
	s.player.Pause(true)
	s.board.change(func(state *state) {
		if state.Mode == playing {
			state.Doing = "Pausing after this step"
		}
	})
	return nil, nil
}

// stop ends the work under way and leaves the page as it is. With no work, it closes the page.
func (s *Studio) stop(context.Context, nothing) (any, error) {
	s.mu.Lock()
	cancel := s.cancel
	s.mu.Unlock()
	if cancel != nil {
		cancel()
		return nil, nil
	}
	return nil, s.work(playing, "Closing the page", func(ctx context.Context) error {
		s.player.End(ctx)
		return nil
	})
}

func (s *Studio) visit(ctx context.Context, address string) (any, error) {
	if address = strings.TrimSpace(address); s.board.now().Mode == recording {
		return nil, s.screen.navigate(ctx, address)
	}
	return nil, s.work(playing, "Opening the page", func(ctx context.Context) error {
		err := s.player.Visit(ctx, address)
		s.board.change(func(state *state) {
			if state.Address == "" {
				state.Address = s.shownAddress(s.player.AppURL())
			}
		})
		return err
	})
}

// record plays up to a line, records until it is stopped or the page that asked has gone, and returns the new lines.
func (s *Studio) record(asker context.Context, at place) (any, error) {
	if _, err := s.files.allowed(at.Name); err != nil {
		return nil, err
	}
	lines := []string{}
	err := s.work(playing, "Running up to the cursor", func(ctx context.Context) error {
		// An unanswered dialog would hold the end of the recording up.
		asking, endAsking := context.WithCancel(ctx)
		defer endAsking()
		defer s.setRecording(nil)
		r, err := s.player.Record(ctx, at.Name, at.Line, live.Listener{
			Update: s.recorded, Ask: func(dialog browser.Dialog) browser.Answer { return s.screen.ask(asking, dialog) },
		})
		if r == nil {
			return err
		}
		s.setRecording(r)
		select {
		case <-ctx.Done():
		case <-asker.Done():
		case <-r.Done():
		}
		endAsking()
		kept, result, err := s.player.Keep(r)
		if lines = append(lines, kept...); err != nil {
			s.board.tell("The passwords could not be saved: "+s.Redactor.Redact(err.Error()), true)
		} else if len(result.Written) > 0 {
			s.board.tell("The password is in .env, which git ignores.", false)
		}
		return nil
	})
	return lines, err
}

func (s *Studio) setRecording(r *live.Recording) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.recording = r
	s.board.change(func(state *state) {
		if r == nil {
			state.Recording = nil
		} else {
			state.Mode, state.Doing = recording, "Recording"
		}
	})
}

func (s *Studio) recorded(update live.Update) {
	s.board.change(func(state *state) {
		state.Recording = &recordingView{append([]string{}, update.Lines...), append([]string{}, update.Offers...), update.Pointing}
	})
	if len(update.Notes) > 0 {
		s.board.tell(s.Redactor.Redact(strings.Join(update.Notes, " ")), false)
	}
}

// whileRecording does something to the recording, if there is one.
func (s *Studio) whileRecording(do func(*live.Recording) *plan.Failure) (any, error) {
	s.mu.Lock()
	r := s.recording
	s.mu.Unlock()
	if r == nil {
		return nil, errors.New("nothing is being recorded")
	}
	if failure := do(r); failure != nil {
		return nil, failure
	}
	return nil, nil
}

func (s *Studio) addCheck(_ context.Context, text string) (any, error) {
	return s.whileRecording(func(r *live.Recording) *plan.Failure { return r.Add(text) })
}

func (s *Studio) point(_ context.Context, on bool) (any, error) {
	return s.whileRecording(func(r *live.Recording) *plan.Failure {
		r.Point(on)
		return nil
	})
}

func (s *Studio) undo(context.Context, nothing) (any, error) {
	return s.whileRecording(func(r *live.Recording) *plan.Failure {
		r.Undo()
		return nil
	})
}

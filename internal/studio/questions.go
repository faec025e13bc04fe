package studio

import (
	"context"
	"os"
	"path/filepath"

	"github.com/darn/darn/internal/browser"
)

// reply answers a question.
type reply struct {
	ID     int
	Accept bool
	Text   string
	Files  []struct {
		Name string
		Data []byte
	}
}

// waiting is a question that the person has not answered yet. take is called with the reply.
type waiting struct {
	id   int
	take func(context.Context, reply) error
}

func (s *screen) put(q question, take func(context.Context, reply) error) *waiting {
	q.ID = int(s.questions.Add(1))
	w := &waiting{q.ID, take}
	s.asked.Store(w)
	s.board.change(func(state *state) { state.Question = &q })
	return w
}

// withdraw removes a question, and reports whether it was still waiting.
func (s *screen) withdraw(w *waiting) bool {
	if !s.asked.CompareAndSwap(w, nil) {
		return false
	}
	s.board.change(func(state *state) {
		if state.Question != nil && state.Question.ID == w.id {
			state.Question = nil
		}
	})
	return true
}

// ask puts a native dialog to the person, and waits. It is dismissed if the context ends first.
func (s *screen) ask(ctx context.Context, dialog browser.Dialog) browser.Answer {
	answers := make(chan browser.Answer, 1)
	q := question{Type: dialog.Type, Message: s.redactor.Redact(dialog.Message), Default: s.redactor.Redact(dialog.Default)}
	defer s.withdraw(s.put(q, func(_ context.Context, r reply) error {
		answers <- browser.Answer{Accept: r.Accept, Text: r.Text}
		return nil
	}))
	select {
	case answer := <-answers:
		return answer
	case <-ctx.Done():
		return browser.Answer{}
	}
}

// askForFiles has the person choose files on their own machine, which may not be this one.
func (s *screen) askForFiles(request browser.FileRequest) {
	if s.board.now().Mode == playing {
		return
	}
	s.put(question{Type: map[bool]string{false: "file", true: "files"}[request.Several]}, func(ctx context.Context, r reply) error {
		if len(r.Files) == 0 {
			return nil
		}
		folder, err := s.uploadFolder()
		if err != nil {
			return err
		}
		paths := make([]string, len(r.Files))
		for i, file := range r.Files {
			paths[i] = filepath.Join(folder, filepath.Base(file.Name))
			if err := os.WriteFile(paths[i], file.Data, 0o600); err != nil {
				return err
			}
		}
		return request.Give(ctx, paths)
	})
}

// uploadFolder makes an empty folder, which lasts as long as the studio.
func (s *screen) uploadFolder() (folder string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.uploads == "" {
		if s.uploads, err = os.MkdirTemp("", "darn-studio-"); err != nil {
			return "", err
		}
	}
	return os.MkdirTemp(s.uploads, "")
}

func (s *Studio) reply(ctx context.Context, r reply) (any, error) {
	if w := s.screen.asked.Load(); w != nil && w.id == r.ID && s.screen.withdraw(w) {
		return nil, w.take(ctx, r)
	}
	return nil, nil
}

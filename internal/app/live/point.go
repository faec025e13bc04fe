package live

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

// Find returns the box of a line's element on the page as it is, without acting or waiting. Several boxes mean that the
// words fit several elements. With show, the first is scrolled into view. The mark is nil if nothing fits. The error is
// a *plan.InputError if the line is not understood.
func (s *Session) Find(ctx context.Context, text string, show bool) (*plan.Mark, error) {
	steps, _, err := s.read(text, nil)
	if err != nil || s.page == nil {
		return nil, err
	}
	for _, action := range (&plan.Scenario{Steps: steps}).Actions() {
		if mark, err := s.page.Find(ctx, *action, show); mark != nil || err != nil {
			return mark, err
		}
	}
	return nil, nil
}

// Words are the steps that the studio suggests for an element.
type Words struct {
	// Mark is where it is.
	Mark *plan.Mark
	// Lines are a step that uses it, and a check that holds of it.
	Lines []string
}

// WordsAt gives the words for the element at a point of the window, in CSS pixels. They are nil if nothing is there.
func (s *Session) WordsAt(ctx context.Context, x, y float64) (*Words, error) {
	if s.page == nil {
		return nil, nil
	}
	mark, actions, err := s.page.At(ctx, x, y)
	if mark == nil {
		return nil, err
	}
	words := &Words{Mark: mark}
	for _, action := range actions {
		words.Lines = append(words.Lines, s.draft.Project.Redactor.Redact(s.draft.WithoutEchoes(english.Format(action))))
	}
	words.Lines = slices.Compact(words.Lines)
	return words, nil
}

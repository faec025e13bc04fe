package script

import (
	"context"
	"errors"
	"fmt"

	"github.com/darn/darn/internal/browser"
)

// InsertText does the work of browser.Tab.Insert where the protocol has no such command.
func InsertText(ctx context.Context, frames []Evaluator, text string) error {
	for _, evaluate := range frames {
		switch outcome, err := evaluate(ctx, insert, text); {
		case err != nil && !errors.Is(err, browser.ErrStale):
			return err
		case outcome == "done":
			return nil
		}
	}
	return fmt.Errorf("%w: WebDriver cannot paste text into this editor", browser.ErrUnsupported)
}

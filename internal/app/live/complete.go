package live

import (
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/run/outline"
)

// longestName keeps paragraphs out of the completions.
const longestName = 80

// beginnings are how the commonest steps start.
var beginnings = []string{
	"Click ", "Type ", "Select ", "Tick ", "Untick ", "Press ", "Open ", "Hover over ", "Upload ", "Drag ",
	"Log in with username ", "Remember the text of ", "Verify that the page shows ",
}

// Names lists what the page's elements are called, those that can be used before those that are only text.
func (s *Session) Names(ctx context.Context) []string {
	if s.page == nil {
		return nil
	}
	snapshot, err := s.page.Snapshot(ctx)
	if err != nil {
		return nil
	}
	var controls, texts []string
	for part := range snapshot.All() {
		if part.Role == "text" {
			texts = append(texts, part.Name)
		} else {
			controls = append(append(controls, strings.TrimRight(part.Name, ":* ")), part.Options...)
		}
	}
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(append(controls, texts...), func(name string) bool {
		drop := seen[name] || len(name) > longestName
		seen[name] = true
		return drop
	})
}

// Complete returns completions for a partly typed step, and the offset in typed from which each replaces it. They are
// the starts of common steps, or else those of names that fit, in quotation marks.
func Complete(typed string, names []string) (from int, options []string) {
	fitting := func(start string, all []string, show func(string) string) (found []string) {
		for _, one := range all {
			if strings.HasPrefix(strings.ToLower(one), strings.ToLower(start)) {
				found = append(found, show(one))
			}
		}
		return found
	}
	if options = fitting(typed, beginnings, func(text string) string { return text }); len(options) > 0 {
		return 0, options
	}
	closed := strings.LastIndex(typed, `"`)
	if strings.Count(typed, `"`)%2 == 1 {
		return closed, fitting(typed[closed+1:], names, outline.Quote)
	}
	// Outside quotation marks, try the longest ending first: in `Click Add to`, "Add to" comes before "to".
	for at := closed + 1; at < len(typed); at++ {
		if typed[at] == ' ' {
			if options = fitting(typed[at+1:], names, outline.Quote); len(options) > 0 {
				return at + 1, options
			}
		}
	}
	return 0, nil
}

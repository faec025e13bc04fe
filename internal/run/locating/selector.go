package locating

import (
	"context"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/page"
)

var (
	// identifying matches a selector that only names an element. Any other, such as
	// li.done or #cart li, also says what state the element is in, or where.
	identifying = regexp.MustCompile(`^(?:css=)?[\w-]*(?:#[\w-]+|\[(?:id|name|data-(?:test(?:-?id)?|qa|cy))=(?:"[^"]*"|'[^']*'|[\w-]+)\])+$|^(?:id|data-test(?:-?id)?)=[\w-]+$`)
	numbered    = regexp.MustCompile(`>>\s*nth=`)
)

// byPosition reports whether a selector picks one of its matches by number, as "li >> nth=2" does.
func byPosition(target plan.Target) bool {
	return target.InDialect() && numbered.MatchString(target.Selector)
}

// NeverHeals reports whether the action's selector is part of what the step tests, so that healing would change its
// meaning. That is so for one that picks by position, and in a check for one such as li.done.
func (f *Finder) NeverHeals() bool {
	return f.Target.InDialect() && (byPosition(*f.Target) || f.Check != nil && !identifying.MatchString(strings.TrimPrefix(f.Target.Selector, plan.Dialect)))
}

// Inspected is what a selector matches.
type Inspected struct {
	Count, Seen int
	First       *inpage.Match
	Readings    []inpage.Reading
	HTML        string
	Headers     []string
}

// Inspect evaluates a selector in Playwright's dialect, in the main frame.
func (f *Finder) Inspect(ctx context.Context, selector string, query page.Args) (found Inspected, err error) {
	query["selector"] = strings.TrimPrefix(f.Vars.Expand(selector), plan.Dialect)
	err = f.page().CallMain(ctx, "inspect", query, &found)
	return found, err
}

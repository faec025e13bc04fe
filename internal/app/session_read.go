package app

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

// A step may name an element by its number in the page's outline, as in Click [12]. The grammar knows no such
// thing, so it is given a quoted name that no page has: Click "⟦12⟧".
var (
	quotedOrReference = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|“[^”]*”|(?:^|\s)\[\d+\]`)
	referenceName     = regexp.MustCompile(`⟦(\d+)⟧`)
)

// read parses a session's lines.
func (s *Session) read(lines []string) (steps []plan.Step, err error) {
	for _, line := range lines {
		marked := quotedOrReference.ReplaceAllStringFunc(strings.TrimSpace(line), func(found string) string {
			if !strings.HasSuffix(found, "]") {
				return found
			}
			return strings.NewReplacer("[", `"⟦`, "]", `⟧"`).Replace(found)
		})
		actions, err := english.Parse(marked)
		switch {
		case err != nil:
			return nil, draft.NotUnderstood(err)
		case len(actions) == 0 || strings.ContainsAny(marked, "\r\n"):
			return nil, &plan.InputError{Message: "a step must be one line, and not an empty one"}
		case slices.ContainsFunc(actions, plan.Action.NeedsModel):
			return nil, &plan.InputError{Message: "Explore and Judge steps need a model of darn's own", Hint: "Read the page, and give the actions and checks themselves."}
		case slices.ContainsFunc(actions, func(action plan.Action) bool { return action.Verb == plan.RunScript }):
			return nil, &plan.InputError{Message: "only a spec that the user wrote can run a script", Hint: "Give the actions and checks themselves."}
		}
		for _, password := range english.Passwords(marked) {
			s.options.Redactor.Add(password)
		}
		steps = append(steps, plan.Step{Text: marked, Actions: actions})
	}
	return steps, nil
}

// name replaces a step's references by words that find the same elements.
func (s *Session) name(ctx context.Context, step plan.Step) (plan.Step, error) {
	written := len(referenceName.FindAllString(step.Text, -1))
	if written == 0 {
		return step, nil
	}
	action := step.Actions[0]
	ref, to := referenceOf(action.Target), referenceOf(action.To)
	if len(step.Actions) > 1 || action.If != nil || min(ref, 1)+min(to, 1) != written {
		return step, &plan.InputError{Message: `a reference can only be the element of a step with one action, as in: Click [12], Type "Ann" into [7], [9] contains "Saved"`}
	}
	return s.Live.Step(ctx, action, ref, to)
}

// referenceOf returns the outline number that a target stands for, or 0.
func referenceOf(target *plan.Target) int {
	if target == nil || target.Scope != nil {
		return 0
	}
	found := referenceName.FindStringSubmatch(target.Name)
	if found == nil {
		return 0
	}
	number, _ := strconv.Atoi(found[1])
	return number
}

package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/outline"
	"github.com/darn/darn/internal/steps"
)

// action is all that a model can ask for. There is none that takes a file, a selector or a script.
type action struct {
	Do        actionName `json:"do"`
	Ref       int        `json:"ref,omitempty"`
	Value     string     `json:"value,omitempty"`
	Unchanged bool       `json:"unchanged,omitempty"`
}

func (a action) String() string {
	text := string(a.Do)
	if a.Ref != 0 {
		text += fmt.Sprintf(" [%d]", a.Ref)
	}
	if a.Value != "" {
		text += " " + outline.Quote(a.Value)
	}
	return text
}

var (
	variableName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
	lineBreak    = regexp.MustCompile(`\s*[\r\n]\s*`)
)

// element returns the reference that an action uses, or 0 if its verb takes no element, whatever the model sent.
func (a action) element() int {
	if offer, _ := offerOf(a.Do); offer.Target == steps.Never {
		return 0
	}
	return a.Ref
}

// plan turns an action into a step's action, still without its element, or says why it may not be done.
func (t *attempt) plan(a action) (plan.Action, error) {
	f, ok := offerOf(a.Do)
	planned := plan.Action{Verb: f.Verb}
	if f.Value.Need != steps.Never {
		// A step is one line of a spec.
		planned.Value = lineBreak.ReplaceAllString(a.Value, " ")
	}
	if f.Check.Of != "" {
		planned.Check = &f.Check
	}
	part := t.shown.Find(a.element())
	switch {
	case !ok:
		return planned, fmt.Errorf("%q is not a step", a.Do)
	case f.Target == steps.Required && a.Ref == 0:
		return planned, errors.New("it needs a ref")
	case a.element() != 0 && part == nil:
		return planned, fmt.Errorf("there is no [%d] in this turn's outline", a.Ref)
	case f.Value.Need == steps.Required && strings.TrimSpace(a.Value) == "":
		return planned, errors.New("it needs a value")
	case f.Verb == plan.Remember:
		planned.Variable, planned.Value = strings.Trim(a.Value, "{}"), ""
		if _, taken := t.live.Variables()[planned.Variable]; taken || !variableName.MatchString(planned.Variable) {
			return planned, errors.New("the value must be a new name, of letters, digits and underscores")
		}
	case f.Check.Of == plan.OfState:
		planned.Value, planned.Check.Not = strings.CutPrefix(strings.ToLower(a.Value), "not ")
		if planned.Value == "disabled" {
			planned.Value, planned.Check.Not = plan.Enabled, !planned.Check.Not
		}
		if states := steps.OfferedStates(); !slices.Contains(states, planned.Value) {
			return planned, fmt.Errorf("the state must be one of %s", strings.Join(states, ", "))
		}
	case f.Verb == plan.Press:
		planned.Value = strings.NewReplacer("Ctrl+", "Control+", "Space", " ").Replace(a.Value)
	}
	return planned, t.allow(planned, part)
}

// perform does one action. rest are those that follow it in the batch.
func (t *attempt) perform(ctx context.Context, a action, rest []action) error {
	switch a.Do {
	case search:
		found, err := t.live.Outline(ctx, outline.Options{Search: cmp.Or(a.Value, " "), Tokens: searchTokens})
		t.memory.found = append(t.memory.found, found)
		return err
	case screenshot:
		if !llm.Sees(ctx, t.Model) {
			t.memory.tell(noPictures)
			return nil
		}
		picture, err := t.live.Screenshot(ctx)
		if err == nil {
			t.memory.images = [][]byte{picture}
		}
		return err
	case reuse:
		return t.reuse(ctx, a.Value)
	}
	planned, err := t.plan(a)
	if err != nil {
		return err
	}
	to := 0
	if offer, _ := offerOf(a.Do); offer.To != steps.Never {
		if to, _ = strconv.Atoi(strings.Trim(a.Value, "[] ")); t.shown.Find(to) == nil {
			return errors.New("the value must be the number of the element to drop it on")
		}
	}
	step, err := t.live.Step(ctx, planned, a.element(), to)
	if err != nil && planned.Verb == plan.Verify && a.Ref != 0 {
		return fmt.Errorf("%w; check the row or area around it, or the whole page with ref 0", err)
	} else if err != nil {
		return err
	}
	if planned.Verb == plan.Verify {
		return t.check(ctx, step, t.shown.Find(a.element()), a.Unchanged)
	}
	return t.act(ctx, step, t.shown.Find(a.element()), t.answers(rest)...)
}

// answers are the steps about a native dialog with which the rest of a batch begins.
func (t *attempt) answers(rest []action) (answers []plan.Step) {
	for _, a := range rest {
		planned, err := t.plan(a)
		if err != nil || !aboutDialog(planned) {
			break
		}
		answers = append(answers, plan.Step{Actions: []plan.Action{planned}})
	}
	return answers
}

func aboutDialog(action plan.Action) bool {
	return action.Verb == plan.Accept || action.Verb == plan.Dismiss || action.Check != nil && action.Check.Of == plan.OfDialog
}

// reuse performs the known scenario's steps up to the one with this number.
func (t *attempt) reuse(ctx context.Context, number string) error {
	known, done := t.task.Known, t.live.Scenario().Steps
	n, err := strconv.Atoi(strings.TrimSpace(number))
	switch {
	case len(done) > len(known) || !slices.EqualFunc(done, known[:len(done)], func(a, b plan.Step) bool { return a.Text == b.Text }):
		return errors.New("the steps so far are not the beginning of a known scenario")
	case err != nil || n <= len(done) || n > len(known):
		return fmt.Errorf("the value must be a step's number, from %d to %d", len(done)+1, len(known))
	}
	for i := len(done); i < n; i++ {
		if known[i].Actions[0].Verb != plan.Verify {
			if err := t.act(ctx, known[i], nil, known[i+1:n]...); err != nil {
				return err
			}
		} else if failure := t.do(ctx, known[i]); failure != nil {
			return failure
		} else {
			// A reused check proves nothing new, so the model must still end this scenario with a check of its own.
			t.proof = proof{}
		}
	}
	return nil
}

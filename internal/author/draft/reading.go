package draft

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/author/ui"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
)

// mostUnclear is how many clauses of an instruction may become Explore steps. With more, the whole instruction is taken
// as a goal.
const mostUnclear = 5

var (
	quotation = regexp.MustCompile(`"[^"]*"|“[^”]*”`)
	// ability matches a goal such as "she can cancel an order", which the grammar might misread as a check of an
	// element.
	ability   = regexp.MustCompile(`\b(?:can|cannot|can't|able to)\s+(?:be\s+)?(\pL+)`)
	bareHost  = regexp.MustCompile(`(^|[\s(])((?:localhost|\d+(?:\.\d+){3}):\d+)`)
	namedPath = regexp.MustCompile(`(?i)\b(?:on|at|to|open|visit)\s+(/(?:[^\s,;]*[^\s,;.])?)`)
)

func statesAbility(instruction string) bool {
	return slices.ContainsFunc(ability.FindAllStringSubmatch(quotation.ReplaceAllString(instruction, ""), -1), func(m []string) bool {
		return !slices.Contains([]string{"see", "seen", "read", "clicked"}, m[1])
	})
}

// readInstruction gives a draft either its steps or its goal.
func (d *Draft) readInstruction(request Request) error {
	steps, unread := english.Split(request.Instruction)
	if unread == nil && !request.Goal && (!request.HasModel || !statesAbility(request.Instruction)) {
		d.Steps = steps
		return d.hideInGuided()
	}
	text := d.hideInText(request.Instruction)
	if request.HasModel && !request.Goal && unread != nil && !statesAbility(request.Instruction) {
		if d.Steps, d.Unclear = withUnclear(text); d.Steps != nil {
			return nil
		}
	}
	if request.HasModel || ui.FormName(text) != "" {
		d.Goal = strings.TrimSpace(text)
		return nil
	}
	problem := &plan.InputError{Message: "a goal needs a model, and none is set up"}
	if unread != nil {
		problem = NotUnderstood(unread)
	}
	problem.Message = d.Project.Redactor.Redact(problem.Message)
	problem.Hint = strings.TrimPrefix(d.Project.Redactor.Redact(problem.Hint)+"\n  A goal, or a step in other words, needs a model: set a provider's API key, or pass --provider and --model.", "\n  ")
	return problem
}

// withUnclear reads an instruction that is mostly plain steps, and makes each other
// clause an Explore step. It returns nothing for one that is better taken as a goal.
func withUnclear(instruction string) (steps, unclear []string) {
	standIn := func(n int) string { return fmt.Sprintf(`Take a screenshot named "unclear %d"`, n) }
	for {
		var err error
		if steps, err = english.Split(instruction); err == nil {
			break
		}
		fault, ok := errors.AsType[*english.Error](err)
		if !ok || len(unclear) == mostUnclear || fault.Clause == "" || !strings.Contains(instruction, fault.Clause) {
			return nil, nil
		}
		instruction = strings.Replace(instruction, fault.Clause, standIn(len(unclear)), 1)
		unclear = append(unclear, english.Format(plan.Action{Verb: plan.Explore, Value: fault.Clause}))
	}
	// Count the plain steps, leaving out opening a page and logging in, since a goal often starts with those too.
	plain := -len(unclear)
	for _, step := range steps {
		if actions := ActionsOf(step); actions[0].Verb != plan.Open && summarise(actions) != "log in" {
			plain++
		}
	}
	for n, step := range unclear {
		at := slices.IndexFunc(steps, func(line string) bool { return strings.TrimRight(line, ".") == standIn(n) })
		if at < 0 || plain < len(unclear) {
			return nil, nil
		}
		steps[at] = step
	}
	return steps, unclear
}

// locateGoal sets a goal's URL, start page and allowed origins. It removes the app's own origin from the goal's text,
// so that the model writes steps with paths.
func (d *Draft) locateGoal(given string) error {
	d.Goal = bareHost.ReplaceAllString(d.Goal, "${1}http://$2")
	var first *url.URL
	for _, text := range run.Addresses(d.Goal) {
		address, err := url.Parse(text)
		if err != nil {
			continue
		}
		if first = cmp.Or(first, address); address.Host != first.Host || address.Scheme != first.Scheme {
			d.Origins = append(d.Origins, text)
			continue
		}
		d.Goal = strings.Replace(d.Goal, text, PathOf(address), 1)
	}
	if first != nil {
		d.Settings.URL = first.Scheme + "://" + first.Host
	}
	address, err := d.locate(given)
	if err != nil {
		return err
	}
	d.Origins, d.Start = append(d.Origins, d.URL), PathOf(cmp.Or(first, address))
	if m := namedPath.FindStringSubmatch(d.Goal); m != nil && first == nil && ui.FormName(d.Goal) != "" {
		d.Start = m[1]
	}
	return nil
}

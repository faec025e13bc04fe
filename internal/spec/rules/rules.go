// Package rules puts a scenario's rules in order and flattens them into steps, for both Markdown and Robot suites.
package rules

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// The limits and defaults of rules.
const (
	MaxRetries          = 100
	DefaultRetryDelayMS = 1000
	// maxSelector bounds a scope, which nested fallbacks multiply.
	maxSelector = 64 << 10
)

// Draft is a rule as it was written.
type Draft struct {
	plan.Rule
	Line int
	// Scope is where the rule's descendants look for their elements.
	Scope *plan.Target
	Steps []plan.Step
}

// Lay appends rules and their steps to a scenario. A rule comes after its parents, and otherwise in the order
// written. Each step is limited to its rule's scope. The error that Lay returns has no File.
func Lay(scenario *plan.Scenario, drafts []*Draft) *plan.InputError {
	l := layout{scenario: scenario, byName: map[string]*Draft{}, childScope: map[*Draft]*plan.Target{}, outerScope: map[*plan.Target]*plan.Target{}}
	for _, draft := range drafts {
		if draft.Name == "" {
			return fault(draft, "", "the rule has no name")
		}
		if first := l.byName[draft.Name]; first != nil {
			return fault(draft, "Rename one of them.", "the rule %q has the same name as the one on line %d", draft.Name, first.Line)
		}
		l.byName[draft.Name] = draft
	}
	for _, draft := range drafts {
		if err := l.place(draft, nil); err != nil {
			return err
		}
	}
	return nil
}

type layout struct {
	scenario *plan.Scenario
	byName   map[string]*Draft
	// childScope holds, for each rule that has been placed, the scope that its children inherit. It may be nil.
	childScope map[*Draft]*plan.Target
	// outerScope maps each scope to the one that contains it.
	outerScope map[*plan.Target]*plan.Target
}

func fault(at *Draft, hint, format string, args ...any) *plan.InputError {
	return &plan.InputError{Line: at.Line, Message: fmt.Sprintf(format, args...), Hint: hint}
}

func (l *layout) place(draft *Draft, waiting []string) *plan.InputError {
	if _, placed := l.childScope[draft]; placed {
		return nil
	}
	if at := slices.Index(waiting, draft.Name); at >= 0 {
		return fault(draft, "", "the rules' parents form a cycle: %s → %s", strings.Join(waiting[at:], " → "), draft.Name)
	}
	var scope *plan.Target
	for _, name := range draft.Parents {
		parent := l.byName[name]
		if parent == nil {
			return fault(draft, "A parent is a rule of the same scenario.", "the rule %q has an unknown parent, %q", draft.Name, name)
		}
		if err := l.place(parent, append(waiting, draft.Name)); err != nil {
			return err
		}
		switch handed := l.childScope[parent]; {
		case handed == nil || l.inside(scope, handed):
		case scope == nil || l.inside(handed, scope):
			scope = handed
		default:
			return fault(draft, "Give them one scope, or scope only one of them.", "the parents of the rule %q have different scopes", draft.Name)
		}
	}
	if l.childScope[draft] = scope; draft.Scope != nil {
		l.childScope[draft] = within(draft.Scope, scope)
		l.outerScope[l.childScope[draft]] = scope
		if len(l.childScope[draft].Selector) > maxSelector {
			return fault(draft, "", "the scope of the rule %q has too many fallbacks", draft.Name)
		}
	}
	l.scenario.Rules = append(l.scenario.Rules, draft.Rule)
	for _, step := range plan.CloneSteps(draft.Steps) {
		step.Rule = draft.Name
		for i := range step.Actions {
			narrow(&step.Actions[i], scope)
		}
		l.scenario.Steps = append(l.scenario.Steps, step)
	}
	return nil
}

// inside reports whether a scope is another, or lies within it.
func (l *layout) inside(inner, outer *plan.Target) bool {
	return inner != nil && (reflect.DeepEqual(inner, outer) || l.inside(l.outerScope[inner], outer))
}

// narrow limits the elements of an action to a scope, including those of its condition, "until" and alternatives.
// It copies whatever it changes, since steps share those.
func narrow(action *plan.Action, scope *plan.Target) {
	if scope == nil {
		return
	}
	action.Target, action.To = within(action.Target, scope), within(action.To, scope)
	if action.If != nil {
		action.If = new(*action.If)
		if action.If.Claim == nil {
			action.If.Target = *within(&action.If.Target, scope)
		} else {
			action.If.Claim = new(*action.If.Claim)
			narrow(action.If.Claim, scope)
		}
	}
	if action.Until != nil {
		action.Until = new(*action.Until)
		narrow(action.Until, scope)
	}
	action.Or = slices.Clone(action.Or)
	for i := range action.Or {
		narrow(&action.Or[i], scope)
	}
	action.Emissions = slices.Clone(action.Emissions)
	for i, field := range action.Emissions {
		if field.Selector != "" {
			action.Emissions[i].Selector = within(&plan.Target{Selector: field.Selector}, scope).Selector
		}
	}
}

func within(target, scope *plan.Target) *plan.Target {
	if target == nil || scope == nil {
		return target
	}
	out := *target
	switch {
	case target.InDialect() && scope.InDialect():
		var chains []string
		size := 0
		for _, outer := range Fallbacks(strings.TrimPrefix(scope.Selector, plan.Dialect)) {
			for _, inner := range Fallbacks(strings.TrimPrefix(target.Selector, plan.Dialect)) {
				if size <= 2*maxSelector {
					chains, size = append(chains, outer+" >> "+inner), size+len(outer)+len(inner)+1
				}
			}
		}
		out.Selector = plan.Dialect + strings.Join(chains, " | ")
	case target.Scope != nil:
		out.Scope = &plan.Scope{Relation: target.Scope.Relation, Target: *within(&target.Scope.Target, scope)}
	default:
		out.Scope = &plan.Scope{Relation: plan.In, Target: *scope}
	}
	return &out
}

// Fallbacks splits a selector in Playwright's dialect into its alternatives.
func Fallbacks(selector string) []string { return Split(selector, " | ") }

// Split cuts a selector at each separator that is outside quotes and brackets.
func Split(selector, separator string) []string {
	var parts []string
	var quote byte
	from, depth := 0, 0
	for i := 0; i < len(selector); i++ {
		switch c := selector[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && i > 0 && strings.IndexByte("=(, ", selector[i-1]) >= 0, c == '"':
			quote = c
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case depth == 0 && i >= from && strings.HasPrefix(selector[i:], separator):
			parts, from = append(parts, strings.TrimSpace(selector[from:i])), i+len(separator)
		}
	}
	return append(parts, strings.TrimSpace(selector[from:]))
}

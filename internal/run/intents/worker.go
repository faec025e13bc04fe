// Package intents works out an intent step, such as `Add "Mug" to the cart`, on the live
// page. It chooses explicit actions and checks, has each performed, and writes them to the
// action's Fields. A replay performs those and never comes here.
//
// It goes by what pages have in common: roles, labels, headings and forms. The synonyms
// are in labels.toml.
package intents

import (
	"context"
	"slices"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/act"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/settling"
	"github.com/darn/darn/internal/steps"
)

// Performer does the explicit actions that an intent comes to.
type Performer interface {
	// Record performs an action and writes its elements into it. next are checks that may be made afterwards, such as
	// "the text changes", for which a "before" value must be read first.
	Record(ctx context.Context, action *plan.Action, next []plan.Action) error
	// Holds asks a check once, on the settled page.
	Holds(ctx context.Context, check plan.Action) (bool, error)
}

// Worker works out one intent.
type Worker struct {
	*act.Act
	Performer
	Tabs     *page.Tabs
	Wait     *settling.Waiter
	Find     *locating.Finder
	Accounts plan.Accounts
	AppURL   string
	// Earlier are the actions that the scenario has performed, the latest last.
	Earlier []plan.Action
}

// Work works the intent out and performs it. The action's Fields hold what was done, even if it fails.
func (w *Worker) Work(ctx context.Context) error {
	w.Fields = nil
	if len(w.Or) > 0 {
		return w.firstPossible(ctx)
	}
	if slices.Contains([]plan.Verb{plan.GoTo, plan.LogIn, plan.TestPage, plan.Achieve}, w.Verb) && w.Aim().Goal != plan.Use {
		if err := w.passCookieWall(ctx); err != nil {
			return err
		}
	}
	switch w.Verb {
	case plan.GoTo:
		return w.goTo(ctx, w.pageName())
	case plan.LogIn:
		return w.logIn(ctx)
	case plan.LogOut:
		return w.logOut(ctx)
	case plan.Provide:
		return w.provide(ctx)
	case plan.FillForm:
		return w.fillForm(ctx)
	case plan.TestPage:
		return w.testPage(ctx)
	case plan.Achieve:
		return w.achieve(ctx)
	}
	return w.toEach(ctx)
}

func (w *Worker) achieve(ctx context.Context) error {
	goals := map[plan.Goal]func(context.Context) error{
		plan.Add: w.add, plan.Remove: w.remove, plan.Sort: w.sort, plan.Filter: w.filter,
		plan.Register: w.register, plan.CheckOut: w.checkOut, plan.Use: w.use, plan.FindEmpty: w.findEmpty,
	}
	if reach, ok := goals[w.Aim().Goal]; ok {
		return reach(ctx)
	}
	return fault.New(plan.CauseInput, "this version of darn does not know the goal %q", w.Aim().Goal)
}

// do performs an explicit action and keeps it. One that fails is kept too, so that the report shows how far the step got.
func (w *Worker) do(ctx context.Context, action plan.Action, next ...plan.Action) error {
	err := w.Record(ctx, &action, next)
	w.Fields = append(w.Fields, action.Explicit()...)
	return err
}

// doTo is do for an action on a control, which it names as a tester would.
func (w *Worker) doTo(ctx context.Context, c *control, action plan.Action, next ...plan.Action) error {
	target, err := w.targetOf(ctx, c, steps.UseOf(action))
	if err != nil {
		return err
	}
	action.Target = target
	return w.do(ctx, action, next...)
}

// press clicks a control, or turns it on if it is a checkbox or a radio button.
func (w *Worker) press(ctx context.Context, c *control, next ...plan.Action) error {
	if c.Kind == plan.KindCheckbox || c.Kind == plan.KindRadio {
		return w.doTo(ctx, c, plan.Action{Verb: plan.Tick}, next...)
	}
	return w.doTo(ctx, c, plan.Action{Verb: plan.Click}, next...)
}

// checkpoint returns a function that drops from the plan every action performed since. It is for a try that led
// nowhere, which a replay should not repeat.
func (w *Worker) checkpoint() (forget func()) {
	fields, notes := len(w.Fields), len(w.Result.Notes)
	return func() { w.Fields, w.Result.Notes = w.Fields[:fields], w.Result.Notes[:notes] }
}

// briefly tries something until it works or a short wait is over.
func (w *Worker) briefly(ctx context.Context, try func() (bool, error)) error {
	for started := time.Now(); ; {
		late := time.Since(started) > w.Wait.ShortWait()
		if done, err := try(); done || late || err != nil {
			return err
		}
		if err := w.page().AwaitChange(ctx); err != nil {
			return err
		}
	}
}

// next is the scenario's next action that does or checks something. Its Verb is empty at the end.
func (w *Worker) next() plan.Action {
	if i := slices.IndexFunc(w.Later, func(a plan.Action) bool { return a.Verb != plan.Wait && a.Verb != plan.Screenshot }); i >= 0 {
		return w.Later[i]
	}
	return plan.Action{}
}

// template turns page text into the form that a plan keeps.
func (w *Worker) template(text string) string { return w.Find.Templater(w.subject())(text) }

// subject is the action's Target, which is empty if it has none.
func (w *Worker) subject() plan.Target {
	if w.Target == nil {
		return plan.Target{}
	}
	return *w.Target
}

// missing is the failure of an intent for which the page offers nothing.
func missing(format string, args ...any) *plan.Failure {
	failure := fault.New(plan.CauseGone, format, args...)
	failure.Hint = `If the page does this in another way, write the steps out, as in: Click "…".`
	return failure
}

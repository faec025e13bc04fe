package scenario

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/world"
)

// route passes each request of a person's context through the scenario's mocks, delays and blocks.
func (s *Attempt) route(ctx context.Context, p *person) error {
	return p.withStage(ctx, func(ctx context.Context, stage browser.Stage) error {
		return stage.Route(ctx, func(request browser.Request) browser.Fate {
			if p.blank.Load() {
				return browser.Fate{Reply: world.Blank}
			}
			return s.network.Decide(request, p.offline.Load())
		})
	})
}

func (s *Attempt) routeAll(ctx context.Context) error {
	return s.installOnce(&s.routed, func(p *person) error { return s.route(ctx, p) })
}

// Mocked reports whether a request got its outcome from the scenario, and not from the server.
func (s *Attempt) Mocked(request browser.Request) bool { return s.network.Staged(request) }

func (a *Action) addRule(ctx context.Context) (err error) {
	rule := world.Rule{Method: a.About().Method, URL: a.Vars.Expand(a.About().URL), Step: a.Step}
	switch a.Verb {
	case plan.Mock:
		rule.Fate.Reply, err = a.reply()
	case plan.Delay:
		rule.Fate.Delay, err = time.ParseDuration(a.Value)
	default:
		rule.Fate.Fail = true
	}
	if err != nil {
		return fault.New(plan.CauseInput, "%v", err)
	}
	a.Attempt.network.Add(rule)
	return a.Attempt.routeAll(ctx)
}

// reply is what a mock answers with. In JSON, the value of a variable stays inside its string.
func (a *Action) reply() (*browser.Reply, error) {
	body, sort := a.ExpandedValue(), ""
	if plan.IsJSON(a.Value) {
		body = api.Values{Lookup: a.Vars.ValueOf}.JSON(a.Value)
	}
	if a.About().File != "" {
		data, err := os.ReadFile(a.worldFile(*a.Action))
		if err != nil {
			return nil, err
		}
		body, sort = string(data), mime.TypeByExtension(filepath.Ext(a.worldFile(*a.Action)))
	}
	if sort == "" && json.Valid([]byte(body)) {
		sort = "application/json"
	}
	headers := map[string]string{"Content-Type": cmp.Or(sort, http.DetectContentType([]byte(body)))}
	return &browser.Reply{Status: a.About().Status, Headers: headers, Body: body}, nil
}

// worldFile is the path of a mock's answer or of a script.
func (a *Action) worldFile(action plan.Action) string {
	return api.Resolve(filepath.Dir(a.File), a.Vars.Expand(action.About().File))
}

func (a *Action) endRules(context.Context) error {
	address := a.Vars.Expand(a.About().URL)
	if a.Attempt.network.End(a.About().Method, address) == 0 && address != "" && !a.Result.Cleanup {
		failure := fault.New(plan.CauseInput, "nothing mocks, delays or blocks %s", address)
		failure.Hint = "Write the address as the step that began it does."
		return failure
	}
	return nil
}

// setOnline performs both GoOffline and GoOnline, for the current person.
func (a *Action) setOnline(ctx context.Context) error {
	p := a.Attempt.person()
	if err := a.Attempt.routeAll(ctx); err != nil {
		return err
	}
	p.offline.Store(a.Verb == plan.GoOffline)
	return p.emulate(ctx, a.Verb, "", "")
}

// requireMocksUsed fails a scenario that passed with a mock or delay that no request matched, since its checks then
// tested something else. A block that matched nothing only gives a warning.
func (s *Attempt) requireMocksUsed(ctx context.Context, test *plan.Test) {
	if !s.routed || test.Failure != nil {
		return
	}
	a := s.NewAction(&plan.Action{}, &plan.Step{}, &plan.StepResult{})
	// The last check may have held before the page made its request. If this wait fails, what was seen until then stands.
	_ = a.Wait.Until(ctx, func() error {
		if _, open := s.network.Unused(); open && a.Elapsed() < a.Wait.ShortWait() {
			return browser.ErrStale
		}
		return nil
	})
	unused, _ := s.network.Unused()
	for _, rule := range unused {
		if rule.Fate.Fail {
			test.Warnings = append(test.Warnings, fmt.Sprintf("line %d blocked nothing: the page made no request to %s", rule.Step.Line, &rule))
		} else if test.Failure == nil {
			s.failUnused(test, rule)
		}
	}
}

func (s *Attempt) failUnused(test *plan.Test, rule world.Rule) {
	step := rule.Step
	test.Failure = &plan.Failure{
		Cause: plan.CauseApp, Message: fmt.Sprintf("the mock was never used: the page did not request %s while it was in force", &rule),
		Expected: rule.String(), Observed: cmp.Or(strings.Join(s.network.Requested(), "\n"), "no request for data"),
		Hint: "Check the method and the address, and put the step before the one that makes the request.",
		Step: step.Text, File: cmp.Or(step.File, s.Job.Spec.Path), Line: step.Line,
	}
	if at := slices.IndexFunc(test.Results, func(r plan.StepResult) bool { return r.Line == step.Line && r.File == step.File && r.Step == step.Text }); at >= 0 {
		test.Results[at].Status, test.Results[at].Error = plan.Failed, test.Failure.Message
	}
}

// resetForCleanup prepares for the clean-up steps, which must reach the real app wherever the scenario stopped. It ends
// all mocks, goes back online, and switches to the first person.
func (s *Attempt) resetForCleanup(ctx context.Context) {
	if len(s.people) == 0 {
		return
	}
	s.network.End("", "")
	for _, p := range s.people {
		if p.offline.Swap(false) {
			_ = p.emulate(ctx, plan.GoOnline, "", "") // If it stays offline, the clean-up says so.
		}
	}
	from := s.person()
	s.cast.Turn(plan.FirstPerson)
	s.handOver(from)
}

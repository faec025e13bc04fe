package requests

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/darn/darn/internal/api/openapi"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// apiSuite is the generated spec for one tag.
type apiSuite struct {
	title     string
	scenarios []openapi.Scenario
	// skips say why an operation's valid call proves nothing.
	skips map[*openapi.Operation]string
	// gaps are the operations whose valid call could not be written, by reason.
	gaps map[string][]string
}

// Runner performs specs once.
type Runner func(context.Context, []*plan.Spec) (plan.Report, error)

// FromDescription writes a spec for each tag of the API's description. It tries a valid call of each operation first.
func (w *Writer) FromDescription(ctx context.Context, try Runner) ([]Written, error) {
	if err := w.describe(ctx); err != nil {
		return nil, err
	}
	if w.description == nil {
		return nil, &plan.InputError{Message: openapi.ErrNotFound.Error(), Hint: "Name it with --openapi."}
	}
	suites, err := w.suites()
	if err != nil {
		return nil, err
	}
	if err := w.tryBaselines(ctx, suites, try); err != nil {
		return nil, err
	}
	return w.readSuites(suites, func(suite *apiSuite, s openapi.Scenario) bool { return s.Baseline || suite.skips[s.Operation] == "" })
}

func (w *Writer) suites() ([]*apiSuite, error) {
	byTag, gaps, tags := map[string]*apiSuite{}, map[string]int{}, map[string]bool{}
	for _, o := range w.description.Operations {
		if tags[o.Tag] = true; len(w.Limits.Tags) > 0 && !o.HasTag(w.Limits.Tags...) {
			continue
		}
		slug := spec.Slug("api " + strings.TrimPrefix(o.Tag, "api"))
		if byTag[slug] == nil {
			byTag[slug] = &apiSuite{title: strings.TrimSuffix("API: "+o.Tag, ": api"), skips: map[*openapi.Operation]string{}, gaps: map[string][]string{}}
		}
		suite := byTag[slug]
		scenarios, err := w.description.Generate(o, w.options)
		if suite.scenarios = append(suite.scenarios, scenarios...); err != nil {
			suite.gaps[err.Error()] = append(suite.gaps[err.Error()], o.String())
			gaps[err.Error()]++
		}
	}
	for _, tag := range w.Limits.Tags {
		if !slices.ContainsFunc(w.description.Operations, func(o *openapi.Operation) bool { return o.HasTag(tag) }) {
			return nil, &plan.InputError{Message: fmt.Sprintf("the description has no tag %q", tag), Hint: "It has " + strings.Join(slices.Sorted(maps.Keys(tags)), ", ") + "."}
		}
	}
	reasons := slices.SortedFunc(maps.Keys(gaps), func(a, b string) int { return cmp.Or(gaps[b]-gaps[a], cmp.Compare(a, b)) })
	for _, reason := range reasons[:min(len(reasons), 3)] {
		w.note("No valid call for %d of the operations: %s.", gaps[reason], strings.TrimSuffix(reason, "."))
	}
	if len(reasons) > 3 {
		w.note("Each spec begins with a list of all the operations that it has no valid call for.")
	}
	var suites []*apiSuite
	for _, slug := range slices.Sorted(maps.Keys(byTag)) {
		if len(byTag[slug].scenarios) > 0 {
			suites = append(suites, byTag[slug])
		}
	}
	if len(suites) == 0 {
		return nil, &plan.InputError{Message: "no scenario could be written for any operation: " + reasons[0]}
	}
	return suites, nil
}

// tryBaselines sends the valid call of each operation once. A description seldom states all that a server demands, so
// the server may refuse that call with a documented status. That is no bug, but the scenarios that expect a refusal
// would then pass for the wrong reason. So the operation is marked as skipped.
func (w *Writer) tryBaselines(ctx context.Context, suites []*apiSuite, try Runner) error {
	written, err := w.readSuites(suites, func(_ *apiSuite, s openapi.Scenario) bool { return s.Baseline })
	if err != nil || len(written) == 0 {
		return err
	}
	report, err := try(ctx, Specs(written))
	if err != nil || report.Interrupted {
		return cmp.Or(err, ctx.Err())
	}
	login, _ := w.description.Login(w.options)
	tests, skipped := report.Tests, 0
	for _, suite := range suites {
		for _, s := range suite.scenarios {
			if !s.Baseline {
				continue
			}
			test := tests[0]
			tests = tests[1:]
			at := slices.IndexFunc(test.Results, func(r plan.StepResult) bool { return r.Status == plan.Failed && !r.Cleanup })
			if at >= 0 && at < len(login) {
				return &plan.InputError{Message: "the login failed: " + test.Failure.Message + ": " + test.Failure.Response, Hint: "Check API_USER and API_PASSWORD."}
			}
			if reason := inconclusive(s, test, at-len(login), at); reason != "" {
				suite.skips[s.Operation], skipped = reason, skipped+1
			}
		}
	}
	if skipped > 0 {
		w.note("%d operations are untested, since the server refused darn's values in a way that the description allows. Mend the values, and remove the Skip lines.", skipped)
	}
	return nil
}

// inconclusive says why the failure of a valid call is no bug in the API, or returns "" if it may be one. step is the
// index of the failed step in the scenario, and result its index in the test's results, which include the login.
func inconclusive(s openapi.Scenario, test plan.Test, step, result int) string {
	if result < 0 || test.Cause != plan.CauseApp {
		return ""
	}
	if step < s.Subject {
		return fmt.Sprintf("step %d, which prepares the call, did not get what it needs", step+1)
	}
	exchanges := test.Results[result].Exchanges
	if step > s.Subject || len(exchanges) == 0 {
		return ""
	}
	// A 401 is never skipped, since the user needs to know that the credentials are wrong.
	if status := exchanges[0].Status; status >= 400 && status < 500 && status != 401 && s.Operation.Describes(status) {
		return fmt.Sprintf("the server refuses these values with %d, which the description allows", status)
	}
	return ""
}

func (w *Writer) readSuites(suites []*apiSuite, wanted func(*apiSuite, openapi.Scenario) bool) (written []Written, err error) {
	for _, suite := range suites {
		scenarios := slices.DeleteFunc(slices.Clone(suite.scenarios), func(s openapi.Scenario) bool { return !wanted(suite, s) })
		if len(scenarios) == 0 {
			continue
		}
		text := w.render(suite, scenarios)
		s, err := w.Draft.Project.Place(suite.title, text)
		if err != nil {
			return nil, err
		}
		written = append(written, Written{s, text})
	}
	return written, nil
}

func (w *Writer) render(suite *apiSuite, scenarios []openapi.Scenario) string {
	var out strings.Builder
	out.Write(spec.Render(suite.title, w.Draft.Settings.URL, nil))
	// Text from the description must not break out of its line, or open a Markdown comment.
	flat := strings.NewReplacer("\n", " ", "\r", " ", "<!--", "")
	for _, reason := range slices.Sorted(maps.Keys(suite.gaps)) {
		for operations := range slices.Chunk(suite.gaps[reason], 20) {
			fmt.Fprintf(&out, "\nNote: no valid call for %s: %s.\n", flat.Replace(strings.Join(operations, ", ")), flat.Replace(strings.TrimSuffix(reason, ".")))
		}
	}
	login, _ := w.description.Login(w.options)
	for i, step := range login {
		fmt.Fprintf(&out, "%s%d. %s\n", map[int]string{0: "\n## Setup\n\n"}[i], i+1, flat.Replace(step))
	}
	for _, s := range scenarios {
		_, text, _ := strings.Cut(string(spec.Render("API", "", []spec.Draft{{Name: s.Name, Steps: s.Steps, Cleanup: s.Cleanup}})), "\n")
		if reason := suite.skips[s.Operation]; reason != "" {
			text = strings.Replace(text, "\n\n1. ", "\n\nSkip: "+reason+"\n\n1. ", 1)
		}
		out.WriteString(text)
	}
	return out.String()
}

package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/spec"
	"github.com/darn/darn/internal/spec/robot"
)

// AuthorRequest says what Robot suite to write. Verify runs the suite before it is saved.
type AuthorRequest struct {
	PlanRequest
	// Out is the suite's path. TriageDir, if set, gets the bug reports as triage/ does.
	Out, TriageDir string
}

// Author plans a story and writes it as a Robot suite, with its resource file and its plan.
func (a *Workspace) Author(ctx context.Context, request AuthorRequest) (*Result, error) {
	out := a.path(request.Out)
	if err := mayAuthor(out); err != nil {
		return NewResult(), err
	}
	// Planning skips its replay, since running the suite below does the same job.
	planning := request.PlanRequest
	planning.Verify, planning.Code = false, nil
	result, err := a.Plan(ctx, planning)
	if err != nil || result.ExitCode() != plan.ExitOK {
		return result, errors.Join(err, a.reportStory(result, request.TriageDir))
	}
	planned, err := a.planned(result)
	if err != nil {
		return result, err
	}
	options := a.Options
	options.URL, options.Retries, options.Select, options.Frozen = result.Tests[0].URL, 0, nil, false
	text, err := robot.Write(planned, options.URL, out)
	if err != nil {
		result.note("The story held and its spec was saved, but no suite was written.")
		return result, err
	}
	// The resource file is not on disk yet, and darn has no use for it.
	suite, err := spec.Parse(out, strings.Replace(string(text), "\nResource ", "\n# Resource ", 1))
	if err != nil {
		return result, err
	}
	var passed []plan.Scenario
	if request.Verify {
		options.URL = ""
		if err := result.setReport(a.pass(ctx, "Running the suite", []*plan.Spec{suite}, options)); err != nil {
			return result, err
		}
		if result.ExitCode() != plan.ExitOK {
			a.explainRepeat([]*plan.Spec{suite}, result)
			result.note("The story held and the suite made from it did not, so the suite was not saved.")
			return result, nil
		}
		passed = suite.WithGrounded(result.Tests).Recorded()
	}
	if err := writeSuite(out, text, result); err != nil || len(passed) == 0 {
		return result, err
	}
	result.Written = append(result.Written, plan.PathFor(out))
	return result, plan.Save(suite, passed)
}

// planned reads back, as one spec, the scenarios that planning saved.
func (a *Workspace) planned(result *Result) (*plan.Spec, error) {
	var all *plan.Spec
	var paths []string
	for _, test := range result.Tests {
		if slices.Contains(paths, test.Spec) {
			continue
		}
		paths = append(paths, test.Spec)
		saved, err := a.read(test.Spec)
		if err != nil {
			return nil, err
		}
		if all == nil {
			all = saved
		} else {
			all.Scenarios = append(all.Scenarios, saved.Scenarios...)
		}
	}
	if all == nil {
		return nil, errors.New("planning saved no scenario")
	}
	return all, nil
}

// mayAuthor returns an error if writing a suite at path would replace a file that a person wrote or edited.
func mayAuthor(path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".robot") {
		return &plan.InputError{File: path, Message: "a suite's name ends in .robot"}
	}
	for _, file := range []string{path, robot.ResourceFor(path)} {
		data, err := os.ReadFile(file)
		if !errors.Is(err, fs.ErrNotExist) && !robot.Untouched(data) {
			return &plan.InputError{File: file, Message: "this file is not one that darn wrote, or has been edited since, so it is not replaced", Hint: "Move it, or choose another name."}
		}
	}
	return nil
}

func writeSuite(path string, text []byte, result *Result) error {
	if err := errors.Join(disk.Write(robot.ResourceFor(path), robot.Sign(robot.Resource), 0o644), disk.Write(path, robot.Sign(text), 0o644)); err != nil {
		return err
	}
	result.Written = append(result.Written, path, robot.ResourceFor(path))
	return nil
}

// reportStory writes a bug report for each failed part of a story. Unlike triage it counts a missing element too,
// since the story says that it should be there.
func (a *Workspace) reportStory(result *Result, dir string) error {
	if dir == "" {
		dir = triageDir
	}
	for _, test := range result.Tests {
		if test.Status != plan.Failed || test.Cause != plan.CauseApp && test.Cause != plan.CauseGone {
			continue
		}
		path, err := report.Triage(a.path(dir), test)
		if err != nil {
			return err
		}
		if !slices.Contains(result.Triage, path) {
			result.Triage = append(result.Triage, path)
		}
	}
	return nil
}

// authorExplored writes a Robot suite for each rule with the keyword "I explore and author", in the scenarios that
// passed.
func (a *Workspace) authorExplored(specs []*plan.Spec, result *Result) {
	for _, s := range specs {
		for _, test := range result.TestsOf(s) {
			at := slices.IndexFunc(s.Scenarios, func(scenario plan.Scenario) bool { return scenario.Name == test.Name })
			if at < 0 || !test.Status.Green() {
				continue
			}
			for _, rule := range s.Scenarios[at].Rules {
				if rule.Author == "" {
					continue
				}
				if err := a.authorRule(s, s.Scenarios[at], test, rule, result); err != nil {
					result.refuse("%s was not written: %v", rule.Author, err)
				}
			}
		}
	}
}

// authorRule writes a scenario, up to the end of one rule, as a suite. Each Explore step is replaced by the steps
// that the model performed.
func (a *Workspace) authorRule(s *plan.Spec, scenario plan.Scenario, test plan.Test, rule plan.Rule, result *Result) error {
	path := a.path(rule.Author)
	if err := mayAuthor(path); err != nil {
		return err
	}
	pinned := plan.Scenario{Name: scenario.Name}
	for i, step := range scenario.Steps {
		if step.Actions[0].Verb != plan.Explore && step.Actions[0].Verb != plan.Open {
			return fmt.Errorf("the step on line %d comes before it, and only explored steps can be written", step.Line)
		}
		if step.Actions[0].Verb == plan.Open {
			pinned.Steps = append(pinned.Steps, step)
		}
		if pinned.Steps = append(pinned.Steps, test.Results[i].Explored...); step.Rule == rule.Name {
			break
		}
	}
	text, err := robot.Write(&plan.Spec{Path: s.Path, Title: s.Title, Scenarios: []plan.Scenario{pinned}}, test.URL, path)
	if err != nil {
		return err
	}
	if a.Options.Redactor.Redact(string(text)) != string(text) {
		return errors.New("it would hold a password; name that as %{NAME} in the story")
	}
	return writeSuite(path, text, result)
}

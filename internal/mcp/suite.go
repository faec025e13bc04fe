package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

const mostScenarios = 200

type listInput struct {
	Paths []string `json:"paths,omitempty" jsonschema:"specs or folders in the project; specs/ unless given"`
}

type runInput struct {
	listInput
	Test string `json:"test,omitempty" jsonschema:"only the scenarios whose name, tags or spec match, as in pytest -k: checkout and not guest"`
	URL  string `json:"url,omitempty" jsonschema:"another copy of the app to run against"`
}

type healInput struct {
	runInput
	DryRun bool     `json:"dry_run,omitempty" jsonschema:"find and prove the repairs, but write nothing"`
	Accept []string `json:"accept,omitempty" jsonschema:"codes, such as 3fa9c1, that a failure showed in brackets after its candidates; give one only if that is the very same control"`
}

type exportInput struct {
	listInput
	Target    string `json:"target,omitempty" jsonschema:"the framework; pytest unless given"`
	OutputDir string `json:"output_dir,omitempty" jsonschema:"a folder in the project; generated_tests unless given"`
	Verify    bool   `json:"verify,omitempty" jsonschema:"also run the generated tests"`
}

type failureInput struct {
	Number     int  `json:"number,omitempty" jsonschema:"the failure's number in the last result; 1 unless given"`
	Screenshot bool `json:"screenshot,omitempty" jsonschema:"also return the picture taken when it failed"`
}

type listed struct {
	Spec  string   `json:"spec"`
	Name  string   `json:"name"`
	URL   string   `json:"url,omitempty"`
	Tags  []string `json:"tags,omitempty"`
	Steps []string `json:"steps,omitempty"`
}

type listOutput struct {
	Total     int      `json:"total"`
	Scenarios []listed `json:"scenarios,omitempty" jsonschema:"the first 200"`
}

func (s *server) addSuiteTools() {
	add(s, &sdk.Tool{Name: "list_specs", Annotations: reads(), Description: `List the project's scenarios. Given a single spec, it lists their steps too.`}, s.listSpecs)
	add(s, &sdk.Tool{Name: "run_specs", Description: `Run saved specs, with no model. Returns the totals, each failure with its cause, and each heal. ` +
		`A heal means that an element changed and was recognised, for this run only: heal_specs makes it permanent. Steps that were added by editing a spec are recorded once they pass.`},
		func(ctx context.Context, c *call, in runInput) (outcome, error) {
			if err := s.choose(c, in); err != nil {
				return outcome{}, err
			}
			result, err := c.Run(ctx, app.RunRequest{Paths: in.Paths})
			return s.publish(ctx, c, result, err)
		})
	add(s, &sdk.Tool{Name: "heal_specs", Description: `Repair specs after the UI has changed: find the moved or renamed elements, prove the repairs by a clean re-run, and write them. ` +
		`It changes only how elements are found. Where it refuses, a failure lists candidates, and accept takes one of them, as darn heal --accept does. ` +
		`A failure that remains with the cause "app" is a bug to report: never weaken or remove a check to get past it.`},
		func(ctx context.Context, c *call, in healInput) (outcome, error) {
			if err := s.choose(c, in.runInput); err != nil {
				return outcome{}, err
			}
			result, err := c.Heal(ctx, app.HealRequest{Paths: in.Paths, Accept: in.Accept, DryRun: in.DryRun, Verify: true})
			return s.publish(ctx, c, result, err)
		})
	add(s, &sdk.Tool{Name: "audit_specs", Description: `Show that passing specs can fail. Each scenario is replayed many times against an app that is broken in one small way, ` +
		`so this is slow, and changes the app's data as often. Returns each sabotage that a scenario survived, with the steps to add that would catch it.`}, s.auditSpecs)
	addPictured(s, &sdk.Tool{Name: "read_failure", Annotations: reads(), Description: `Return the evidence for one failure of the last run_specs, heal_specs or save_spec: ` +
		`the steps before it, the page's messages, failed requests, console errors and, if asked for, the screenshot.`}, s.readFailure)
	add(s, &sdk.Tool{Name: "export_specs", Description: `Write specs that have passed as a test project that runs without darn. Files that a person has edited are kept. ` +
		`The targets are: ` + strings.Join(export.Targets(), ", ") + "."}, s.exportSpecs)
}

// within refuses a path that leads out of the project.
func (s *server) within(path string) (string, error) {
	whole := filepath.Clean(path)
	if !filepath.IsAbs(path) {
		whole = filepath.Join(s.Dir, path)
	}
	if _, inside := disk.Inside(s.Dir, whole); !inside {
		return "", fmt.Errorf("%s is outside the project", path)
	}
	return whole, nil
}

// admit refuses paths that lead out of the project. It also checks the specs under them and their plans, any of which
// may be a symbolic link.
func (s *server) admit(paths []string) error {
	if len(paths) == 0 {
		paths = []string{spec.DefaultFolder}
	}
	for _, path := range paths {
		whole, err := s.within(path)
		if err != nil {
			return err
		}
		// The operation itself says what is wrong with a path that holds no spec.
		files, _ := spec.Discover([]string{whole})
		for _, file := range files {
			for _, own := range []string{file, plan.PathFor(file)} {
				if _, err := s.within(own); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *server) choose(c *call, in runInput) (err error) {
	c.Options.URL = cmp.Or(in.URL, c.Options.URL)
	c.Options.Select, err = app.Filter(in.Test, nil)
	return cmp.Or(err, s.admit(in.Paths))
}

func (s *server) listSpecs(_ context.Context, c *call, in listInput) (out listOutput, err error) {
	if err := s.admit(in.Paths); err != nil {
		return out, err
	}
	specs, err := c.Specs(in.Paths)
	if input, ok := errors.AsType[*plan.InputError](err); ok && len(in.Paths) == 0 && strings.HasPrefix(input.Message, "no test found") {
		return out, nil
	}
	for _, one := range specs {
		for _, scenario := range one.Scenarios {
			if out.Total++; out.Total > mostScenarios {
				continue
			}
			entry := listed{Spec: one.Path, Name: scenario.Name, URL: cmp.Or(c.Options.URL, one.Settings.URL), Tags: scenario.Tags}
			if len(specs) == 1 && len(in.Paths) == 1 {
				entry.Steps = firstFew(s.texts(slices.Concat(scenario.Steps, scenario.Cleanup)), mostSteps)
			}
			out.Scenarios = append(out.Scenarios, entry)
		}
	}
	return out, err
}

// texts returns the words of steps, and tells the redactor of the credentials that they write out.
func (s *server) texts(steps []plan.Step) (texts []string) {
	for _, step := range steps {
		written := english.Passwords(step.Text)
		for _, action := range step.Actions {
			if written = append(written, action.Credentials()...); action.Password {
				written = append(written, action.Value)
			}
		}
		for _, value := range written {
			if parts := plan.Parts(value); len(parts) == 1 && parts[0].Kind == plan.Literal {
				s.Redactor.Add(parts[0].Text)
			}
		}
		texts = append(texts, step.Text)
	}
	return texts
}

func (s *server) exportSpecs(ctx context.Context, c *call, in exportInput) (outcome, error) {
	dir, err := s.within(cmp.Or(in.OutputDir, "generated_tests"))
	if err = cmp.Or(err, s.admit(in.Paths)); err != nil {
		return outcome{}, err
	}
	result, err := c.Export(ctx, app.ExportRequest{Paths: in.Paths, CodeRequest: app.CodeRequest{Target: in.Target, Dir: dir, Verify: in.Verify}})
	return summarise(result), err
}

type evidence struct {
	failed
	URL      string   `json:"url,omitempty"`
	Before   []string `json:"steps_before,omitempty"`
	Proposal string   `json:"similar_text,omitempty" jsonschema:"what looks like a rewording of the expected text; only the user can accept it"`
	Messages []string `json:"page_messages,omitempty"`
	Requests []string `json:"failed_requests,omitempty"`
	Console  []string `json:"console_errors,omitempty"`
	Curl     string   `json:"curl,omitempty"`
	Response string   `json:"response,omitempty"`
	Picture  string   `json:"screenshot,omitempty"`
}

func (s *server) readFailure(_ context.Context, c *call, in failureInput) (out evidence, err error) {
	number := cmp.Or(in.Number, 1)
	if number < 1 || number > len(s.failed) {
		return out, fmt.Errorf("there is no failure %d: the last result had %d", number, len(s.failed))
	}
	test := s.failed[number-1]
	f := test.Failure
	out = evidence{
		failed: failed{number, test.Spec, test.Name, brief(f)}, URL: f.URL, Proposal: f.Proposal, Curl: f.Curl, Response: f.Response, Picture: f.Screenshot,
		Messages: firstFew(f.Messages, longestList), Requests: firstFew(f.Requests, longestList), Console: firstFew(f.Console, longestList),
	}
	for _, result := range test.Results {
		if !result.Status.Green() {
			break
		}
		out.Before = append(out.Before, result.Step)
	}
	out.Before = out.Before[max(0, len(out.Before)-mostSteps):]
	if in.Screenshot && f.Screenshot != "" {
		c.picture, err = os.ReadFile(f.Screenshot)
	}
	return out, err
}

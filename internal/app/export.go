package app

import (
	"context"
	"path/filepath"

	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/settings"
)

// CodeRequest says what code to generate.
type CodeRequest struct {
	// Target is one of export.Targets.
	Target string
	Dir    string
	// Verify runs the code once it is written.
	Verify bool
}

// Code is a generated project.
type Code struct {
	Target string `json:"target"`
	Dir    string `json:"dir"`
	// Tests are the test files for the specs that were asked for.
	Tests []string `json:"tests"`
	// Reused names the methods of the user's own project that the tests call.
	Reused []string `json:"reused,omitempty"`
	// Kept are files that darn did not overwrite because a person has edited them, each with the change that darn
	// would have made.
	Kept []plan.Change `json:"kept,omitempty"`
	// Status is passed, failed or unverified.
	Status  export.Outcome `json:"status"`
	Summary string         `json:"summary,omitempty"`
	Hint    string         `json:"hint,omitempty"`
	// Output is what the test framework printed, if it failed.
	Output string `json:"output,omitempty"`
}

// ExportRequest says what to export.
type ExportRequest struct {
	Paths []string
	// URL, if set, is the generated code's default URL. Otherwise that is the one that the specs were recorded on.
	URL string
	CodeRequest
}

// Export writes recorded specs as a test project.
func (a *Workspace) Export(ctx context.Context, request ExportRequest) (*Result, error) {
	result := NewResult()
	specs, err := a.load(request.Paths)
	if err != nil {
		return result, err
	}
	url := request.URL
	for _, s := range specs {
		if url == "" {
			url = a.State().RecordedURL(s.Path)
		}
	}
	if url == "" && specs[0].Settings.URL == "" {
		url = a.Options.URL
	}
	return result, a.generate(ctx, specs, url, a.Env, request.CodeRequest, result)
}

// generate writes specs as code, runs it if asked, and puts the outcome in result.Code.
func (a *Workspace) generate(ctx context.Context, specs []*plan.Spec, url string, env settings.Env, request CodeRequest, result *Result) error {
	dir := a.path(request.Dir)
	project, err := export.Generate(specs, export.Options{
		Target: request.Target, Dir: dir, Existing: a.Project != "" && dir == a.path(a.Project),
		BaseURL: url, Vars: a.Options.Vars, Accounts: a.Options.Accounts, Env: env.Lookup,
	})
	if err != nil {
		return err
	}
	for _, name := range project.Secrets {
		value, _ := env.Lookup(name)
		a.Options.Redactor.Add(value)
	}
	written, err := export.Write(project, dir)
	if err != nil {
		return err
	}
	code := &Code{Target: project.Target, Dir: dir, Reused: project.Reused, Status: export.Unverified}
	for _, test := range project.Tests {
		code.Tests = append(code.Tests, filepath.Join(dir, test))
	}
	for _, kept := range written.Kept {
		code.Kept = append(code.Kept, plan.Change{Path: filepath.Join(dir, kept.Path), Diff: kept.Diff})
	}
	for _, path := range written.Amended {
		result.Written = append(result.Written, filepath.Join(dir, path))
	}
	result.Code = code
	if !request.Verify {
		return nil
	}
	a.announce("Running the generated " + project.Target + " code")
	if a.Reset != "" {
		if err := a.reset(ctx); err != nil {
			return err
		}
	}
	options := export.VerifyOptions{Timeout: a.Options.RunTimeout, Headed: a.Headed}
	if a.Options.Inbox != nil {
		options.Env = a.Options.Inbox.Environment()
	}
	if value := a.Env[export.NoSandbox]; value != "" {
		options.Env = append(options.Env, export.NoSandbox+"="+value)
	}
	verdict, err := export.Verify(ctx, project, dir, options)
	if err != nil {
		return err
	}
	code.Status, code.Summary, code.Hint = verdict.Outcome, verdict.Summary, verdict.Hint
	if verdict.Outcome == export.Failed {
		code.Output = verdict.Output
		result.Refused, result.OverallStatus = true, "FAIL"
		a.explainRepeat(specs, result)
	}
	return nil
}

// explainRepeat adds a note for steps that passed once and then failed. Where there is no reset command or
// clean-up, the likely cause is data that the first pass left behind.
func (a *Workspace) explainRepeat(specs []*plan.Spec, result *Result) {
	if a.Reset != "" {
		return
	}
	for _, s := range specs {
		for _, scenario := range s.Scenarios {
			if len(scenario.Cleanup) == 0 {
				result.note("The steps held once and failed when repeated. They have no clean-up and no reset, so the earlier pass " +
					"may have left data behind. Put the data back with --reset COMMAND or clean-up steps, or go without the proof with --no-verify.")
				return
			}
		}
	}
}

// FromPlan runs a spec or another tool's plan. If it passes and code is not nil, it generates code too.
func (a *Workspace) FromPlan(ctx context.Context, path string, code *CodeRequest) (*Result, error) {
	result, err := a.Run(ctx, RunRequest{Paths: []string{path}})
	if err != nil || result.ExitCode() != plan.ExitOK || code == nil {
		return result, err
	}
	specs, err := a.load([]string{path})
	if err != nil {
		return result, err
	}
	return result, a.generate(ctx, specs, a.Options.URL, a.Env, *code, result)
}

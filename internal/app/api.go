package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/author/requests"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// PlanAPI turns an instruction about HTTP requests into specs, and runs them with no
// browser. With no instruction it writes specs for the API's whole description.
func (a *Workspace) PlanAPI(ctx context.Context, request PlanRequest) (*Result, error) {
	result := NewResult()
	w, err := requests.NewWriter(a.project(), requests.Task{
		Request: draft.Request{Instruction: request.Instruction, URL: request.URL, Goal: request.Goal},
		Limits:  request.API, Model: a.Model, Profile: a.Options.Profile, Vars: a.Options.Vars, Announce: a.announce,
	})
	if err != nil {
		return result, err
	}
	write := a.sendInstruction
	if strings.TrimSpace(request.Instruction) == "" {
		write = a.sendDescribed
	}
	written, err := write(ctx, w, result)
	if err != nil || len(written) == 0 {
		return result, err
	}
	saved, err := a.keepSpecs(written, w.Draft.URL, result)
	if err != nil || request.Code == nil || result.ExitCode() != plan.ExitOK {
		return result, err
	}
	return result, a.generate(ctx, saved, w.Draft.URL, w.Draft.Env(), *request.Code, result)
}

// sendDescribed writes specs from an OpenAPI description and runs them. It returns them for saving even if they
// fail: they expect what the description promises, so a failure is a bug in the API.
func (a *Workspace) sendDescribed(ctx context.Context, w *requests.Writer, result *Result) ([]requests.Written, error) {
	options := a.draftOptions(w.Draft)
	written, err := w.FromDescription(ctx, func(ctx context.Context, specs []*plan.Spec) (plan.Report, error) {
		return a.pass(ctx, "Trying a valid call of each operation", specs, options)
	})
	if result.Notes = append(result.Notes, w.Notes...); err != nil {
		return nil, err
	}
	if err := result.setReport(a.pass(ctx, "Running the generated specs", requests.Specs(written), options)); err != nil || result.Interrupted {
		return nil, err
	}
	a.triage(result)
	return written, nil
}

// sendInstruction writes the spec for an instruction and runs it, and returns it if it passed. It is not replayed,
// since it has no elements to confirm and its requests may change data.
func (a *Workspace) sendInstruction(ctx context.Context, w *requests.Writer, result *Result) ([]requests.Written, error) {
	written, err := w.FromInstruction(ctx)
	if err != nil {
		return nil, err
	}
	if err := result.setReport(a.pass(ctx, "Sending the requests", []*plan.Spec{written.Spec}, a.draftOptions(w.Draft))); err != nil {
		return nil, draft.Unsaved(err, written.Spec.Path)
	}
	if result.ExitCode() != plan.ExitOK {
		a.triage(result)
		result.note("No spec was saved.")
		return nil, nil
	}
	return []requests.Written{written}, a.keepSecrets(w.Draft.Secrets, result)
}

// keepSpecs writes specs that have run, with the plans of the scenarios that passed, and reads them back.
func (a *Workspace) keepSpecs(written []requests.Written, url string, result *Result) (saved []*plan.Spec, err error) {
	for _, one := range written {
		path := one.Spec.Path
		// Another darn may have taken the name meanwhile.
		if free, err := draft.Vacant(path, one.Text); err != nil || !free {
			return nil, errors.Join(err, fmt.Errorf("%s appeared while its scenarios ran, and was left as it is", path))
		}
		if err := disk.Write(path, []byte(one.Text), 0o644); err != nil {
			return nil, err
		}
		result.Written = append(result.Written, path)
		if err := a.save(one.Spec, result); err != nil {
			return nil, err
		}
		a.State().RememberURL(path, url, true)
		read, err := a.read(path)
		if err != nil {
			return nil, err
		}
		saved = append(saved, read)
	}
	return saved, nil
}

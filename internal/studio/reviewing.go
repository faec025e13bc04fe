package studio

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/review"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/run/pictures"
	"github.com/darn/darn/internal/spec"
)

// inbox is what the last run left to review. Its methods need the lock.
type inbox struct {
	mu sync.Mutex
	// stamp changes when any file that the review depends on does. run is the stamp of the last run's result alone.
	stamp, run string
	tests      []plan.Test
	items      []review.Item
	err        error
	// decided are the items that were accepted or rejected since that run.
	decided map[string]bool
}

// refresh reads the review again if a file that bears on it has changed, and reports whether one has.
func (in *inbox) refresh(f *files, list []fileInfo) bool {
	result := f.project.ResultPath()
	stamps := []any{list, stampOf(result), len(in.decided)}
	for _, file := range list {
		stamps = append(stamps, stampOf(plan.PathFor(f.path(file.Name))))
	}
	if info, err := os.Stat(filepath.Join(filepath.Dir(result), pictures.Folder)); err == nil {
		stamps = append(stamps, info.ModTime())
	}
	if fmt.Sprint(stamps...) == in.stamp {
		return false
	}
	if in.stamp = fmt.Sprint(stamps...); in.decided == nil || in.run != stampOf(result) {
		in.run, in.decided = stampOf(result), map[string]bool{}
	}
	run, items, err := review.List(f.project)
	in.tests, in.err = run.Tests, err
	in.items = slices.DeleteFunc(items, func(item review.Item) bool { return in.decided[item.ID] })
	return true
}

func (in *inbox) withStatuses(f *files, list []fileInfo) []fileInfo {
	order := []plan.Status{"", plan.Skipped, plan.Passed, plan.Healed, plan.Flaky, plan.Blocked, plan.Failed}
	worst := map[string]plan.Status{}
	for _, test := range in.tests {
		if name := f.name(test.Spec); slices.Index(order, test.Status) > slices.Index(order, worst[name]) {
			worst[name] = test.Status
		}
	}
	for i := range list {
		list[i].Status = worst[list[i].Name]
	}
	return list
}

func (in *inbox) view(f *files) reviewView {
	view := reviewView{Items: append([]review.Item{}, in.items...), Failures: []failureView{}}
	if in.err != nil {
		view.Error = in.err.Error()
	}
	if len(in.tests) > 0 {
		view.Totals = report.Totals(in.tests)
	}
	for i := range view.Items {
		view.Items[i].File = f.name(view.Items[i].File)
	}
	for _, test := range in.tests {
		if failure := test.Failure; failure != nil && !test.Status.Green() {
			view.Failures = append(view.Failures, failureView{test.Name, f.name(cmp.Or(failure.File, test.Spec)), cmp.Or(failure.Line, test.Line), failure.Message})
		}
	}
	return view
}

func (s *Studio) item(id string) (review.Item, error) {
	s.inbox.mu.Lock()
	defer s.inbox.mu.Unlock()
	if at := slices.IndexFunc(s.inbox.items, func(item review.Item) bool { return item.ID == id }); at >= 0 {
		return s.inbox.items[at], nil
	}
	return review.Item{}, &plan.InputError{Message: "that is no longer waiting for review"}
}

// check runs a task that uses browsers of its own, such as a whole run or a heal, and shows its progress.
func (s *Studio) check(doing string, task func(context.Context, *app.Workspace) error) error {
	return s.work(checking, doing, func(ctx context.Context) error {
		workspace, err := s.workspace()
		if err != nil {
			return err
		}
		// The clean-up of a scenario that was left half way comes first.
		s.player.End(ctx)
		ended := 0
		workspace.Options.Observe = func(event plan.Event) {
			if event.Kind == plan.TestEnded {
				ended++
				s.board.change(func(state *state) { state.Doing = fmt.Sprintf("%s: %s done", doing, report.Count(ended, "scenario")) })
			}
		}
		defer s.lookAtFiles()
		return task(ctx, workspace)
	})
}

// runAll is darn run, with --keep-going so that a spec that is half written stops no other.
func (s *Studio) runAll(context.Context, nothing) (any, error) {
	return nil, s.check("Running every spec", func(ctx context.Context, workspace *app.Workspace) error {
		workspace.Options.KeepGoing = true
		paths := s.Paths
		if _, err := os.Stat(s.files.path(spec.DefaultFolder)); err == nil {
			paths = append([]string{spec.DefaultFolder}, paths...)
		}
		result, err := workspace.Run(ctx, app.RunRequest{Paths: paths})
		if len(result.Tests) > 0 {
			workspace.Publish(ctx, result, err)
		}
		return err
	})
}

type decision struct {
	ID, Code string
	Accept   bool
}

// decide accepts or rejects an item, and says what came of that.
func (s *Studio) decide(_ context.Context, d decision) (any, error) {
	item, err := s.item(d.ID)
	if err != nil {
		return nil, err
	}
	said := "Rejected. No spec, plan or baseline was changed."
	accept := func(ctx context.Context, workspace *app.Workspace) error {
		result, err := review.Accept(ctx, workspace, item, d.Code)
		if err == nil {
			said = s.outcome(result)
		}
		return err
	}
	switch {
	case !d.Accept:
		err = review.Reject(s.files.project, item)
	case item.Kind == review.Text || item.Kind == review.Picture:
		err = accept(s.life, s.files.project)
	default:
		said = ""
		err = s.check("Proving the repair", accept)
	}
	if err == nil && said != "" {
		s.inbox.mu.Lock()
		s.inbox.decided[item.ID] = true
		s.inbox.mu.Unlock()
	}
	s.lookAtFiles()
	return said, err
}

func (s *Studio) outcome(result *app.Result) string {
	var names, sentences []string
	for _, path := range result.Written {
		names = append(names, s.files.name(path))
	}
	if len(names) > 0 {
		sentences = append(sentences, "Saved "+strings.Join(names, " and ")+".")
	}
	return s.Redactor.Redact(strings.Join(append(sentences, result.Notes...), " "))
}

// image gives one of an item's pictures, which are all among the reports.
func (s *Studio) image(_ context.Context, with struct {
	ID    string
	Index int
}) (any, error) {
	item, err := s.item(with.ID)
	if err != nil {
		return nil, err
	}
	if with.Index >= 0 && with.Index < len(item.Images) {
		path := item.Images[with.Index].Path
		if _, inside := disk.Inside(filepath.Dir(s.files.project.ResultPath()), path); inside {
			if data, err := os.ReadFile(path); err == nil && bytes.HasPrefix(data, []byte("\x89PNG")) {
				return data, nil
			}
		}
	}
	return nil, &plan.InputError{Message: "the picture is no longer among the reports"}
}

// Package suite heals a Selenium or Playwright suite that darn did not write: it runs the suite
// through the proxy, patches the locators that healed, and proves the patch.
package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/journal"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/proxy"
	"github.com/darn/darn/internal/settings"
)

// DefaultStore is the folder of a project that holds what green runs have learned.
const DefaultStore = "fingerprints"

// The limits of one run of a suite.
const (
	filesTimeout   = 15 * time.Minute
	commandTimeout = time.Hour
)

// Request says what to heal. It has either a Command or Files.
type Request struct {
	// Command runs the suite.
	Command []string
	// Files are pytest files or folders, and Test an expression for pytest -k.
	Files []string
	Test  string
	// MaxRetries is how many edits a model may propose.
	MaxRetries int
	// DryRun heals one run and shows the patch, which it neither writes nor proves.
	DryRun bool
	// ReportOnly leaves the run unhealed too.
	ReportOnly bool
	// Partial keeps the repairs that are proved, although the suite still fails.
	Partial bool
	// Proxy is the proxy's set-up. Heal fills in all that depends on the suite, and adds to Ignore.
	// Its Accept also takes the codes of suggested repairs.
	Proxy proxy.Config
	// Env is the suite's environment.
	Env settings.Env
	// Output is given the suite's output, a line at a time.
	Output io.Writer
}

// job is one call of Heal.
type job struct {
	Request
	workspace *app.Workspace
	result    *app.Result
	outcome   *Outcome
	journal   *journal.Journal
	runner    runner
	tree      *source.Tree
	// files are the sources that the run may involve.
	files []*source.File
	// last is the latest run.
	last *run
	// working holds the searches of the run whose heals are being patched.
	working map[proxy.Locator]bool
	// broken are the locators that have needed a heal.
	broken []proxy.Locator
	// accepted are the codes that have named a suggestion.
	accepted []string
}

// Heal runs a suite and mends it. Unless the mended suite passes with no healing,
// or the request is Partial, every file is left as it was.
func Heal(ctx context.Context, a *app.Workspace, request Request) (*app.Result, *Outcome, error) {
	j := &job{Request: request, workspace: a, result: app.NewResult(), outcome: &Outcome{Status: plan.Failed}, journal: journal.New(a.Dir)}
	if j.Output == nil {
		j.Output = io.Discard
	}
	err := j.start(ctx)
	if err == nil {
		err = j.mend(ctx)
	}
	undone := len(j.journal.Changed()) > 0
	if undone {
		j.showChanges()
	}
	if restoreErr := j.journal.Restore(); restoreErr != nil {
		// Report it as a note, since an error would be hidden by an interrupt.
		j.note("%v", restoreErr)
	} else if undone {
		j.note("The changes were not proved, so every file is as it was.")
	}
	if err == nil {
		j.noteUnused()
	}
	j.conclude()
	return j.result, j.outcome, err
}

// noteUnused warns of --accept codes that matched nothing, and of a failed run that had no history to heal from.
func (j *job) noteUnused() {
	for _, code := range j.Proxy.Accept {
		if !slices.Contains(j.accepted, code) {
			j.note("--accept %s names no suggestion of this run.", code)
		}
	}
	if _, err := os.Stat(filepath.Join(j.Proxy.StoreDir, proxy.StoreFile)); err != nil && !j.last.green && j.last.sessions > 0 {
		j.note("Nothing was learned: darn learns only from a green run, and has seen none. Run it once on a version of the app where the suite passes.")
	}
}

// Recover puts back the files of a heal that was killed during its proof, and says so.
func Recover(dir string) (notes []string, err error) {
	restored, err := journal.Recover(dir)
	for _, path := range restored {
		notes = append(notes, "Restored "+path+", which an interrupted heal had left with an unproven patch.")
	}
	return notes, err
}

func (j *job) start(ctx context.Context) (err error) {
	if j.result.Notes, err = Recover(j.workspace.Dir); err != nil {
		return err
	}
	if len(j.Command) > 0 {
		j.runner, err = newCommand(j.workspace.Dir, j.Request)
	} else {
		j.runner, err = newPytest(ctx, j.workspace.Dir, j.Request)
	}
	if err != nil {
		return err
	}
	return j.scan(ctx)
}

func (j *job) scan(ctx context.Context) (err error) {
	if j.tree, err = source.Read(ctx, j.workspace.Dir); err == nil {
		j.files = j.runner.sources(j.tree)
	}
	return err
}

// mend runs and edits the suite until it is proved green, or nothing more can be tried.
func (j *job) mend(ctx context.Context) (err error) {
	mode, title := proxy.Healing, "Running the suite through the proxy"
	if j.ReportOnly {
		mode, title = proxy.ReportOnly, "Running the suite, with heals only reported"
	}
	for title != "" && err == nil {
		if err = j.run(ctx, title, mode); err == nil {
			title, err = j.afterRun(ctx)
		}
	}
	return err
}

// afterRun either patches the locators that the last run healed, or asks the model for one edit. It returns the
// title of the next run, or "" if there is to be none.
func (j *job) afterRun(ctx context.Context) (next string, err error) {
	healed := j.last
	j.working = healed.searches
	patch := j.plan(healed.heals, nil)
	j.outcome.Repairs = append(slices.DeleteFunc(j.outcome.Repairs, func(r Repair) bool { return !r.tried }), patch.repairs...)
	for _, r := range patch.repairs {
		j.broken = append(j.broken, r.from)
	}
	edited := len(j.journal.Changed()) > 0
	switch {
	case j.DryRun || j.ReportOnly:
		return "", j.preview(ctx, patch)
	case healed.green && healed.stale():
		j.note("%s", staleAdvice)
		return "", nil
	case healed.green && len(healed.heals) == 0 && !edited:
		j.outcome.Status = plan.Passed
		return "", nil
	case healed.green && len(patch.edits) == 0 && !edited:
		j.note("The suite passes only while it is healed. Change the locators above by hand.")
		return "", nil
	case j.Partial && !edited && len(patch.edits) > 0 && (patch.incomplete() && healed.green || !healed.green && !j.mayAsk()):
		return "", j.provePartly(ctx, healed, patch)
	case healed.green:
		if proved, err := j.prove(ctx, healed, patch); proved || err != nil {
			return "", err
		}
		if slices.ContainsFunc(patch.repairs, func(r Repair) bool { return r.Unpatched != "" }) {
			j.note("Change the locators marked ! by hand and heal again, or add --partial to keep the other repairs now.")
			return "", nil
		}
		if err := j.scan(ctx); err != nil {
			return "", err
		}
	case len(patch.edits) > 0 && !j.mayAsk():
		j.note("No file was changed, since the healed suite still fails. Add --partial to keep the repairs that can be proved.")
	}
	edits, err := j.propose(ctx)
	if err != nil || edits == nil {
		return "", err
	}
	return "Running the suite with the model's edit", errors.Join(j.write(edits), j.scan(ctx))
}

const staleAdvice = "The tests pass, but a locator marked ✗ worked in a green run and finds nothing now, so a check with it cannot fail.\n" +
	"  Change it by hand. If its element is meant to be gone, add --ignore LOCATOR. If other tests find it, run those too."

// preview shows what a real heal would try first.
func (j *job) preview(ctx context.Context, patch *patch) (err error) {
	edits := patch.edits
	if !j.last.green && len(edits) == 0 && !j.ReportOnly {
		if edits, err = j.propose(ctx); err != nil {
			return err
		}
	}
	for _, file := range j.tree.Files {
		if data, err := file.Text.Apply(edits[file]...); err == nil && len(edits[file]) > 0 {
			j.result.Changes = append(j.result.Changes, change(file.Path, original(file), data))
		}
	}
	if len(edits) > 0 {
		j.note("No file was changed, so this patch is not proved.")
	}
	switch {
	case !j.last.green:
	case j.last.stale():
		j.note("%s", staleAdvice)
	case j.ReportOnly || len(patch.repairs) == 0:
		j.outcome.Status = plan.Passed
	case !patch.incomplete():
		j.outcome.Status = plan.Healed
	}
	return nil
}

func (j *job) timeout() time.Duration {
	if len(j.Command) > 0 {
		return cmp.Or(j.workspace.Options.RunTimeout, commandTimeout)
	}
	return cmp.Or(j.workspace.Options.RunTimeout, filesTimeout)
}

func (j *job) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(j.result.Notes, text) {
		j.result.Notes = append(j.result.Notes, text)
	}
}

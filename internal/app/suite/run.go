package suite

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/failure"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/proxy"
)

// runner is a way of running a suite.
type runner interface {
	// perform runs it once, and fills in the run's verdict and tests.
	perform(ctx context.Context, p process, r *run) error
	// sources picks the files that belong to the suite.
	sources(tree *source.Tree) []*source.File
	// unselected reports whether an offset in a file lies in a test that the user did not select. Those are never
	// edited.
	unselected(file *source.File, at int) bool
}

// run is one run of the suite.
type run struct {
	green, timedOut bool
	tests           []plan.Test
	// kinds holds the errors of each test.
	kinds    [][]failure.Kind
	output   string
	duration time.Duration

	sessions int
	heals    []proxy.Heal
	refusals []proxy.Refusal
	// searches says of each locator that the suite used whether it ever matched without healing.
	searches map[proxy.Locator]bool
}

// stale reports whether a locator that once worked has neither matched nor healed. A pass then proves nothing.
func (r *run) stale() bool {
	return slices.ContainsFunc(r.refusals, func(refusal proxy.Refusal) bool { return refusal.Stale })
}

// missed reports whether the suite used a locator, and it never matched.
func (r *run) missed(l proxy.Locator) bool {
	matched, used := r.searches[l]
	return used && !matched
}

// add notes a test. Evidence is the text that its errors are read from.
func (r *run) add(test plan.Test, message, evidence string) {
	var kinds []failure.Kind
	if test.Results = []plan.StepResult{}; test.Status == plan.Failed {
		kinds, test.Failure = failure.Classify(evidence), &plan.Failure{Message: message}
	}
	r.tests, r.kinds = append(r.tests, test), append(r.kinds, kinds)
}

// run runs the suite once through a new proxy, and leaves the result in j.last. The locators in unhealed are not
// healed.
func (j *job) run(ctx context.Context, title string, mode proxy.Mode, unhealed ...proxy.Locator) error {
	if err := j.workspace.Prepare(ctx, title); err != nil {
		return err
	}
	var mu sync.Mutex
	config, sites := j.Proxy, index(j.files)
	config.Mode, config.Describe, config.Ignore = mode, sites.describe, slices.Concat(config.Ignore, sites.optedOut(), unhealed)
	config.Environ, config.Lists = j.Env.Entries(), j.isRobot()
	if j.workspace.Model != nil {
		config.Chooser = proxy.ModelChooser(j.workspace.Model)
	}
	config.Warn = func(message string) {
		mu.Lock()
		defer mu.Unlock()
		j.note("Warning: %s", message)
	}
	server, err := proxy.Start(ctx, config)
	if err != nil {
		return fmt.Errorf("the proxy did not start: %w", err)
	}
	r, began := &run{}, time.Now()
	err = j.perform(ctx, server, r)
	r.duration, r.sessions, r.heals, r.refusals = time.Since(began), server.Sessions(), server.Heals(), server.Refusals()
	r.searches, j.accepted = map[proxy.Locator]bool{}, append(j.accepted, server.Accepted()...)
	for l, matched := range server.Searches() {
		r.searches[key(l.Using, l.Value)] = r.searches[key(l.Using, l.Value)] || matched
	}
	// Only a run that passed with no healing and no broken locator may become history.
	if err == nil && !j.DryRun && r.green && len(r.heals) == 0 && !r.stale() && !slices.ContainsFunc(j.broken, r.missed) {
		if err := server.Commit(true); err != nil {
			config.Warn("what this run saw was not stored: " + err.Error())
		} else {
			j.noteLearned(r)
		}
	}
	_ = server.Close()
	if err != nil {
		return err
	}
	j.last = r
	j.outcome.Runs++
	switch {
	case r.timedOut:
		j.note("The suite was ended after %s, with every process that it started. --run-timeout sets that limit.", j.timeout())
	case r.sessions == 0 && (r.green || !slices.ContainsFunc(slices.Concat(r.kinds...), beforeBrowser)):
		j.note("%s", j.howToConnect())
	}
	return nil
}

// perform runs the suite in an environment that routes its browsers through the proxy.
func (j *job) perform(ctx context.Context, server *proxy.Server, r *run) error {
	// Python reuses a cached module if its source has the same size and was written in the same second, which would
	// hide a patch.
	env := append(j.Env.Entries(), "PYTHONDONTWRITEBYTECODE=1", "PYTHONUNBUFFERED=1")
	hooked := j.mentions(playwrightWords)
	if hooked {
		hooks, err := server.Hook(ctx)
		if err != nil {
			return fmt.Errorf("darn cannot hook Playwright: %w", err)
		}
		defer func() { _ = hooks.Close() }()
		env = append(env, hooks.Env...)
	}
	if !hooked || j.mentions(seleniumWords) {
		env = append(env, server.Env()...)
	}
	return j.runner.perform(ctx, process{dir: j.workspace.Dir, env: env, timeout: j.timeout(), output: j.Output}, r)
}

func (j *job) noteLearned(r *run) {
	j.outcome.Learned = 0
	for _, matched := range r.searches {
		if matched {
			j.outcome.Learned++
		}
	}
	if j.outcome.Learned == 0 && r.sessions > 0 {
		j.note("Nothing was learned: the suite opened a browser, but found no element with a locator. darn does not see finds that are made in scripts or over BiDi.")
	}
}

// isRobot reports whether the suite is Robot's, whose library finds every element as a list.
func (j *job) isRobot() bool {
	return slices.ContainsFunc(j.Command, func(arg string) bool { return robotLauncher.MatchString(filepath.Base(arg)) }) ||
		slices.ContainsFunc(j.files, func(file *source.File) bool { return file.Language() == "robot" && len(file.Sites) > 0 })
}

// beforeBrowser reports whether an error would stop a suite before it opened a browser.
func beforeBrowser(kind failure.Kind) bool {
	return slices.Contains([]string{"import", "syntax", "missing name", "fixture"}, kind.Name)
}

func (j *job) howToConnect() string {
	if j.mentions(playwrightWords) && !j.mentions(seleniumWords) {
		return howToHook
	}
	return howToDrive
}

const howToHook = "darn saw no Playwright locator in use, so nothing could be learned or healed.\n" +
	"  It follows Playwright for Node.js and Python's sync API, on this machine. The command must pass NODE_OPTIONS, PYTHONPATH and DARN_PLAYWRIGHT on to the tests."

var howToDrive = strings.Join([]string{
	"No browser came through the proxy, so nothing could be learned or healed.",
	"  A plain webdriver.Chrome() or new ChromeDriver() comes through by itself. A driver given by its path, or by a driver manager, does not: leave that out.",
	"  A remote driver must connect to $" + proxy.URLVariable + ", or to http://127.0.0.1:N with --port N. Name your Grid with --upstream URL.",
}, "\n")

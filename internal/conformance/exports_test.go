package conformance_test

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/spec"
	"github.com/darn/darn/internal/steps"
)

const (
	// projectSize keeps a page object, which all the tests of a project share, within what Java can compile.
	projectSize = 150
)

// A trial is one visit of a case, as an exported test.
type trial struct {
	of    *pageCase
	visit visit
	label string
	site  *site
	spec  *plan.Spec
	// failure is what the framework said, or why the step was not exported. It is empty after a pass.
	failure string
	ran     bool
	// beyond is true if the export refused, and the catalogue says that it cannot do one of the steps.
	beyond bool
}

type exception struct {
	Case, Why string
	Targets   []string
}

func TestExports(t *testing.T) {
	var table struct{ Exception []exception }
	if err := readTOML("testdata/exceptions.toml", &table); err != nil {
		t.Fatal(err)
	}
	for _, e := range table.Exception {
		if e.Why == "" || *gallery == 0 && !slices.ContainsFunc(cases, func(c *pageCase) bool { return c.id == e.Case }) {
			t.Errorf("the exception for %q needs a reason and a case of that name", e.Case)
		}
	}
	for _, target := range export.Targets() {
		excused := func(c *pageCase) bool {
			return slices.ContainsFunc(table.Exception, func(e exception) bool { return e.Case == c.id && slices.Contains(e.Targets, target) })
		}
		t.Run(target, func(t *testing.T) {
			forChosen(t, offeredTo(target), func(chosen []*pageCase) map[*pageCase]error { return inExport(t, target, chosen, excused) })
		})
	}
}

// coreFiles are the cases of which pytest and Playwright get one in six.
var coreFiles = []string{"pages", "healing", "healthy", "comparisons"}

// coreCases each stand for a part of those exports that has libraries of its own.
var coreCases = []string{"delivered/link", "delivered/one-time-code", "delivered/file"}

// offeredTo samples by name, so that a new case does not change which others are taken.
func offeredTo(target string) []*pageCase {
	f := frameworks[target]
	return slices.DeleteFunc(slices.Clone(cases), func(c *pageCase) bool {
		file, _, _ := strings.Cut(c.id, "/")
		oneIn := f.oneIn
		if f.core && slices.Contains(coreFiles, file) {
			oneIn = 6
		}
		always := *everything || f.core && slices.Contains(coreCases, c.id)
		return !always && crc32.ChecksumIEEE([]byte(target+c.id))%oneIn != 0
	})
}

func inExport(t *testing.T, target string, chosen []*pageCase, excused func(*pageCase) bool) map[*pageCase]error {
	problems := inDarn(chosen)
	chosen = slices.DeleteFunc(slices.Clone(chosen), func(c *pageCase) bool { return problems[c] != nil || c.darn().first.refused() })
	sideBySide(chosen, (*pageCase).recordUntilFailure)

	trials := map[*pageCase][]*trial{}
	// Tests that take in emails share a port, so they get a project of their own.
	type group struct{ passes, mail bool }
	groups := map[group][]*trial{}
	for _, c := range chosen {
		trials[c], problems[c] = c.trials(target)
		for _, tr := range trials[c] {
			defer tr.site.Close()
			if key := (group{tr.visit.Expect == plan.Passed, c.Mail}); !tr.ran {
				groups[key] = append(groups[key], tr)
			}
		}
	}
	for key, all := range groups {
		for batch := range slices.Chunk(all, projectSize) {
			if err := runProject(t, target, batch, key.passes); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, c := range chosen {
		problems[c] = errors.Join(problems[c], judgeTrials(trials[c], excused(c)))
	}
	return problems
}

var partlyRecorded sync.Map

// recordUntilFailure gives a scenario that failed on its first run a plan for the steps
// that passed, so that its export gets as far as the step that darn failed.
func (c *pageCase) recordUntilFailure() {
	failure := c.darn().first.Tests[0].Failure
	if _, done := partlyRecorded.LoadOrStore(c, true); done || failure == nil || failure.Line == 0 {
		return
	}
	lines := strings.SplitAfter(c.Files[specFile], "\n")
	site := serve(c.visit)
	defer site.Close()
	// If any of this fails there is no plan, and every step goes by name.
	_ = c.write(specFile, strings.Join(lines[:min(failure.Line-1, len(lines))], ""))
	c.run(site, c.visit)
	_ = c.write(specFile, c.Files[specFile])
}

func (c *pageCase) trials(target string) ([]*trial, error) {
	all := []*trial{{of: c, visit: c.visit, label: "the first run"}}
	if c.Later != nil {
		all = append(all, &trial{of: c, visit: *c.Later, label: "the later run"})
	}
	for _, tr := range all {
		var err error
		if tr.spec, err = c.recorded(); err != nil {
			return nil, err
		}
		tr.site = serve(tr.visit)
		tr.spec.Settings.URL = tr.site.URL
		// To refuse a step is to fail it, and must not hold up the project's other tests.
		if _, err := export.Generate([]*plan.Spec{tr.spec}, export.Options{Target: target, Env: secretsOf(all), Accounts: accountsOf(all)}); err != nil {
			tr.failure, tr.ran, tr.beyond = err.Error(), true, isBeyond(target, tr.spec)
		}
	}
	return all, nil
}

func isBeyond(target string, s *plan.Spec) bool {
	return slices.ContainsFunc(s.Scenarios, func(scenario plan.Scenario) bool {
		actions := scenario.Browser.Emulations()
		for _, action := range scenario.Actions() {
			actions = append(actions, *action)
		}
		return slices.ContainsFunc(actions, func(action plan.Action) bool { return !steps.SupportOf(action).HasExport(target) })
	})
}

// recorded reads the spec with its plan. A step that has no record is left to find its element by name.
func (c *pageCase) recorded() (*plan.Spec, error) {
	loaded, err := spec.Load(filepath.Join(c.dir(), specFile))
	if err != nil {
		return nil, err
	}
	if err := plan.Attach(loaded); err != nil {
		return nil, err
	}
	for _, scenario := range loaded.Scenarios {
		for i := range scenario.Steps {
			scenario.Steps[i].Recorded = true
		}
	}
	return loaded, nil
}

func secretsOf(trials []*trial) func(string) (string, bool) {
	return func(name string) (string, bool) {
		for _, tr := range trials {
			if value, ok := tr.of.Secrets[name]; ok {
				return value, true
			}
		}
		return "", false
	}
}

// accountsOf gathers the cases' accounts. They share a project, so one name must mean the same in all.
func accountsOf(trials []*trial) (all plan.Accounts) {
	for _, tr := range trials {
		// darn itself has failed on settings that cannot be read.
		if own, err := settings.Load(tr.of.dir(), settings.Env{}); err == nil {
			all = append(all, own.Accounts...)
		}
	}
	return all
}

// runProject exports the trials as one project, runs it, and notes how each ended.
func runProject(t *testing.T, target string, trials []*trial, mustPass bool) error {
	dir, err := os.MkdirTemp(scratch, target+"-")
	if err != nil {
		return err
	}
	p := project{dir: dir, mustPass: mustPass}
	if trials[0].of.Mail {
		p.smtpPort = freePort()
	}
	var specs []*plan.Spec
	for i, tr := range trials {
		tr.site.mailTo(p.smtpPort)
		// A framework's report names a test by its file or by its title.
		tr.spec.Title = fmt.Sprint("trial", i)
		baselines := os.DirFS(plan.PicturesFor(tr.spec.Path))
		tr.spec.Path = filepath.Join(tr.of.dir(), tr.spec.Title+".md")
		_ = os.CopyFS(plan.PicturesFor(tr.spec.Path), baselines) // Most cases have none, and an earlier project may have copied them.
		specs, p.env = append(specs, tr.spec), append(p.env, tr.of.environment()...)
	}
	code, err := export.Generate(specs, export.Options{Target: target, Dir: dir, Env: secretsOf(trials), Accounts: accountsOf(trials)})
	if err != nil {
		return err
	}
	if _, err := export.Write(code, dir); err != nil {
		return err
	}
	p.tests = code.Tests
	failures, err := frameworks[target].run(t, p)
	for i, tr := range trials {
		tr.failure, tr.ran = failures[i]
		if !tr.ran {
			return fmt.Errorf("%s gave no result for %s: %w", target, tr.of.id, err)
		}
		for _, file := range code.Files {
			if err := tr.of.checkSecrets(file.Path, string(file.Data)); err != nil {
				return err
			}
		}
	}
	return nil
}

func judgeTrials(trials []*trial, excused bool) error {
	var problems []error
	needsExcuse := false
	for _, tr := range trials {
		passed, hits := tr.failure == "", tr.site.reported()
		var problem error
		switch {
		case passed && !tr.visit.Expect.Green():
			problem = fmt.Errorf("the export passes where darn fails (the page reported %q)", hits)
		case !passed && tr.visit.Expect == plan.Passed && !excused && !tr.beyond:
			problem = fmt.Errorf("the export fails where darn passes (the page reported %q)\n%s", hits, tr.failure)
		default:
			problem = errors.Join(tr.visit.checkHits(hits, !passed), tr.of.checkSecrets("the report", tr.failure))
		}
		if problem != nil {
			problems = append(problems, fmt.Errorf("on %s, %w", tr.label, problem))
		}
		needsExcuse = needsExcuse || !passed && tr.visit.Expect == plan.Passed
	}
	if excused && !needsExcuse {
		problems = append(problems, errors.New("the export passes, so take the case out of exceptions.toml"))
	}
	return errors.Join(problems...)
}

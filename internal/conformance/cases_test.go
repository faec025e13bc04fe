// Package conformance_test runs one set of browser cases through darn and through
// every export, and holds them to the same verdicts. README.md describes the cases.
package conformance_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/darn/darn/internal/plan"
)

var (
	everything = flag.Bool("all", false, "run every case through every export, where some would get a sample")
	keep       = flag.String("keep", "", "leave the cases' folders and the exported projects in this `folder`")
)

// atOnce is more than there are cores, because most of a case is waiting.
const atOnce = 4

var (
	cases []*pageCase
	// scratch holds a folder for each case and each exported project.
	scratch string
)

func TestMain(m *testing.M) {
	flag.Parse()
	var err error
	if cases, err = readCases(); err == nil {
		scratch, err = os.MkdirTemp(*keep, "conformance-")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	m.Run()
	if *keep == "" {
		_ = os.RemoveAll(scratch)
	}
}

type pageCase struct {
	Name, Why, Steps string
	Files, Secrets   map[string]string
	// Scene takes the place of a page, in the gallery.
	Scene string
	// Mail is true when the page sends emails, and so needs an inbox.
	Mail bool
	visit
	Later *visit

	// id is the file's name and the case's, such as pages/label-variants.
	id string
	// darn runs the case through darn, once however many tests ask.
	darn func() outcome
}

// A visit is one run: what the site serves, and how the run must end.
type visit struct {
	Page   string
	Routes map[string]route
	Hits   *[]string
	Expect plan.Status
	Causes []plan.Cause
	Flags  []string
	Says   string
}

// caught is the expectation that a step is refused or fails.
const caught plan.Status = "caught"

func readTOML(path string, into any) error {
	data, err := os.ReadFile(path)
	if err == nil {
		err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func readCases() ([]*pageCase, error) {
	folder := "testdata/cases"
	if *gallery > 0 {
		folder = galleryDir
	}
	files, _ := filepath.Glob(folder + "/*.toml") // The pattern is valid.
	var all []*pageCase
	for _, file := range files {
		var table struct{ Case []*pageCase }
		if err := readTOML(file, &table); err != nil {
			return nil, err
		}
		for _, c := range table.Case {
			c.id = strings.TrimSuffix(filepath.Base(file), ".toml") + "/" + c.Name
			if slices.ContainsFunc(all, func(other *pageCase) bool { return other.id == c.id }) {
				return nil, fmt.Errorf("two cases are named %s", c.id)
			}
			c.complete(len(all))
			all = append(all, c)
		}
	}
	if *gallery > 0 {
		return staged(all), nil
	}
	return all, nil
}

// complete fills in what a case may leave out.
func (c *pageCase) complete(number int) {
	c.darn = sync.OnceValue(c.runDarn)
	c.Expect = cmp.Or(c.Expect, plan.Passed)
	if c.Later != nil {
		c.Later.inherit(c.visit)
	}
	if c.Files == nil {
		c.Files = map[string]string{}
	}
	steps := "1. " + strings.ReplaceAll(strings.TrimSpace(c.Steps), "\n", "\n1. ")
	c.Files[specFile] = cmp.Or(c.Files[specFile], "# Case\n\n## "+c.Name+"\n\n"+steps+"\n")

	// Exported cases share one process, so each needs its own names in the environment.
	own := map[string]string{}
	for name, value := range c.Secrets {
		unique := fmt.Sprintf("%s_%d", name, number)
		own[unique] = value
		for file, text := range c.Files {
			c.Files[file] = strings.ReplaceAll(text, "${"+name+"}", "${"+unique+"}")
		}
	}
	c.Secrets = own
}

func (v *visit) inherit(first visit) {
	if v.Page != "" || v.Routes != nil {
		v.Expect = cmp.Or(v.Expect, plan.Healed)
	}
	v.Expect, v.Page, v.Hits = cmp.Or(v.Expect, plan.Passed), cmp.Or(v.Page, first.Page), cmp.Or(v.Hits, first.Hits)
	if v.Routes == nil {
		v.Routes = first.Routes
	}
	if v.Flags == nil {
		v.Flags = first.Flags
	}
	if v.Causes == nil {
		v.Causes = first.Causes
	}
}

// checkHits compares what the page reported with what it must. A run that may stop early needs only the start.
func (v visit) checkHits(hits []string, mayStopEarly bool) error {
	if v.Hits == nil {
		return nil
	}
	want := *v.Hits
	if mayStopEarly {
		want = want[:min(len(want), len(hits))]
	}
	if slices.EqualFunc(hits, want, func(got, want string) bool {
		return got == want || strings.HasPrefix(want, "~") && regexp.MustCompile("^(?:"+want[1:]+")$").MatchString(got)
	}) {
		return nil
	}
	return fmt.Errorf("the page reported %q, want %q", hits, *v.Hits)
}

func (c *pageCase) checkSecrets(place, text string) error {
	for name, value := range c.Secrets {
		for _, form := range []string{value, url.QueryEscape(value), url.PathEscape(value)} {
			if strings.Contains(text, form) {
				return fmt.Errorf("the secret %s is in %s", name, place)
			}
		}
	}
	return nil
}

func (c *pageCase) environment() []string {
	var env []string
	for name, value := range c.Secrets {
		env = append(env, name+"="+value)
	}
	return env
}

// forChosen makes a subtest of each case. It hands those that -run chooses to work
// all at once, so that they can share a project, and then each reports its own problem.
func forChosen(t *testing.T, offered []*pageCase, work func(chosen []*pageCase) map[*pageCase]error) {
	var chosen []*pageCase
	var problems map[*pageCase]error
	for _, c := range offered {
		t.Run(c.id, func(t *testing.T) {
			chosen = append(chosen, c)
			t.Parallel() // It goes on when the parent returns.
			if problem := problems[c]; problem != nil {
				t.Errorf("%v\nThe case: %s", problem, c.Why)
			}
		})
	}
	problems = work(chosen)
}

package robot

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec/rules"
)

// The limits of a suite.
const (
	maxFileBytes = 4 << 20
	maxCalls     = 50_000
	maxDepth     = 20
	maxFaults    = 100
	maxResources = 1000
)

// reader follows a suite's calls, as Robot would, and records what they ask for.
type reader struct {
	spec   *plan.Spec
	faults []plan.InputError
	// at is the row being read, and arguments those of the keyword that it is in.
	at        row
	arguments map[string]string
	depth     int
	calls     int

	variables map[string]row
	values    map[string]string
	pending   []string
	baseURL   string
	keywords  map[string]*block
	imported  map[string]bool

	// These hold for every scenario, wherever they were written.
	interrupts []plan.Target
	setUp      plan.Step
	skipSetUp  *plan.Target

	drafts []*draft
	// test is the test being read, if any, and current its scenario.
	test    *plan.Scenario
	current *draft
	cleanup bool
}

// draft is a scenario before its rules are put in order.
type draft struct {
	plan.Scenario
	entry *plan.Step
	rules []*rules.Draft
	// question is what the model was last asked, until an action changes the page.
	question      string
	shell, called bool
}

func (r *reader) fault(hint, format string, args ...any) {
	fault := plan.InputError{File: r.at.file, Line: r.at.line, Message: fmt.Sprintf(format, args...), Hint: hint}
	if len(r.faults) < maxFaults && !slices.Contains(r.faults, fault) {
		r.faults = append(r.faults, fault)
	}
}

// note tells of something in the row being read that darn passes over.
func (r *reader) note(text string) {
	if text = fmt.Sprintf("%s:%d: %s", r.at.file, r.at.line, text); !slices.Contains(r.spec.Notes, text) {
		r.spec.Notes = append(r.spec.Notes, text)
	}
}

// Parse reads a suite. Its faults are *plan.InputError, joined in the order of their lines.
func Parse(path, text string) (*plan.Spec, error) {
	r := &reader{
		spec:      &plan.Spec{Path: path, Title: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), Settings: plan.Settings{Defaults: map[string]string{}}},
		variables: map[string]row{}, values: map[string]string{}, keywords: map[string]*block{}, imported: map[string]bool{},
		baseURL: "{" + plan.BaseURL + "}",
	}
	t := readTables(path, text)
	settings := r.declare(t)
	r.readBaseURL()
	if engine, ok := r.variables["engine"]; ok {
		r.at = engine
		r.note("${ENGINE} does not choose darn's back end. --backend or AITESTER_BROWSER does.")
	}
	r.call(settings["suitesetup"])
	for _, test := range t.tests {
		r.readTest(test, settings)
	}
	r.test, r.current = nil, nil
	r.call(settings["suiteteardown"])
	r.finish()
	if len(r.faults) == 0 && len(r.spec.Scenarios) == 0 {
		return nil, &plan.InputError{File: path, Message: "the suite has no test with a rule or a step"}
	}
	slices.SortStableFunc(r.faults, func(a, b plan.InputError) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	var all []error
	for i := range r.faults {
		all = append(all, &r.faults[i])
	}
	if len(all) > 0 {
		return nil, errors.Join(all...)
	}
	return r.spec, nil
}

var scalar = regexp.MustCompile(`^\$\{([^{}]+)\} ?=?$`)

// declare takes in a file's variables, keywords and resources, and returns its other settings.
func (r *reader) declare(t *tables) map[string]row {
	for _, r.at = range t.strays {
		r.fault("The sections are Settings, Variables, Test Cases, Keywords and Comments.", "this line starts no known section and belongs to no test")
	}
	for _, definition := range t.variables {
		if m := scalar.FindStringSubmatch(definition.cells[0]); m != nil && r.variables[normal(m[1])].line == 0 {
			r.variables[normal(m[1])] = definition
		}
	}
	for _, keyword := range t.keywords {
		r.keywords[normal(keyword.cells[0])] = cmp.Or(r.keywords[normal(keyword.cells[0])], keyword)
	}
	settings := map[string]row{}
	for _, r.at = range t.settings {
		switch name := strings.Replace(normal(r.at.cells[0]), "task", "test", 1); name {
		case "documentation", "metadata", "library", "name", "keywordtags":
		case "suitesetup", "suiteteardown", "testsetup", "testteardown", "testtags", "forcetags", "defaulttags":
			settings[strings.Replace(name, "force", "test", 1)] = r.at.rest()
		case "resource":
			r.readResource()
		default:
			r.fault("", "the setting %q is not supported", r.at.cells[0])
		}
	}
	return settings
}

func (at row) rest() row { return row{at.file, at.line, at.cells[1:]} }

func (r *reader) readResource() {
	path := r.text(r.template(strings.Join(r.at.cells[1:], " ")))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.at.file), path)
	}
	if r.imported[path] {
		return
	}
	if len(r.imported) == maxResources {
		r.fault("", "the suite is past the limit of %d resource files", maxResources)
		return
	}
	r.imported[path] = true
	text, err := disk.ReadText(path, maxFileBytes)
	if err != nil {
		r.fault("", "cannot read the resource file: %v", err)
		return
	}
	r.declare(readTables(path, text.String()))
}

// readBaseURL makes the suite's ${BASE_URL} the spec's URL, which the command line can replace.
func (r *reader) readBaseURL() {
	definition, ok := r.variables["baseurl"]
	if !ok {
		return
	}
	r.at = definition
	r.spec.Settings.URL = plan.Expand(r.define("baseurl"), func(plan.Part) string {
		r.fault("Write the address out. --url and DARN_URL replace it.", "${BASE_URL} cannot come from the environment")
		return ""
	})
	if strings.HasSuffix(r.spec.Settings.URL, "/") {
		r.baseURL += "/"
	}
}

func (r *reader) readTest(test *block, suite map[string]row) {
	r.at = test.row
	r.test, r.current = &plan.Scenario{Name: test.cells[0], Line: test.line}, nil
	setup, teardown, tags := suite["testsetup"], suite["testteardown"], suite["defaulttags"]
	var body []row
	for _, r.at = range test.body {
		switch name := normal(r.at.cells[0]); {
		case name == "[setup]":
			setup = r.at.rest()
		case name == "[teardown]":
			teardown = r.at.rest()
		case name == "[tags]":
			tags = r.at.rest()
		case name == "[documentation]":
		case strings.HasPrefix(name, "["):
			r.fault("", "the setting %s is not supported", r.at.cells[0])
		default:
			body = append(body, r.at)
		}
	}
	if r.at = test.row; len(body) == 0 {
		r.fault("", "the test is empty")
	}
	for _, tag := range slices.Concat(suite["testtags"].cells, tags.cells) {
		if tag = r.text(r.template(tag)); tag == "robot:skip" || tag == "robot:exclude" {
			r.test.Skip = "it is tagged " + tag
		}
		r.test.Tags = append(r.test.Tags, tag)
	}
	for _, call := range append([]row{setup}, body...) {
		r.call(call)
	}
	r.cleanup = true
	r.call(teardown)
	r.cleanup = false
}

var quotedText = regexp.MustCompile(`"(?:\\.|[^"\\])*"?`)

// call performs a row: a keyword of the vocabulary, or one that the suite defines.
func (r *reader) call(at row) {
	if len(at.cells) == 0 || strings.EqualFold(at.cells[0], "NONE") {
		return
	}
	if r.at, r.calls = at, r.calls+1; r.calls > maxCalls || r.depth > maxDepth {
		r.at, r.calls = row{file: r.spec.Path}, maxCalls
		r.fault("Does a keyword call itself?", "the suite is past the limit of %d calls, nested %d deep", maxCalls, maxDepth)
		return
	}
	name := prefix.ReplaceAllString(at.cells[0], "")
	own := cmp.Or(r.keywords[normal(at.cells[0])], r.keywords[normal(name)])
	switch {
	case r.perform(name, at.cells[1:]):
	case own != nil:
		r.callOwn(own, at.cells[1:])
	case normal(name) == "runkeywords":
		r.callEach(at.rest())
	case refused.MatchString(name):
		r.fault("darn runs tests. It does not extract data or call other libraries.", "the keyword %s is not supported", masked(name))
	default:
		r.fault("docs/robot.md lists the keywords. Two spaces in a row end a keyword's name.", "unknown keyword: %s", masked(at.cells[0]))
	}
}

// masked leaves out a keyword's arguments, since one may be a password.
func masked(name string) string { return quotedText.ReplaceAllString(name, `"…"`) }

func (r *reader) callEach(at row) {
	joined := slices.Contains(at.cells, "AND")
	r.depth++
	defer func() { r.depth-- }()
	for cells := at.cells; len(cells) > 0; {
		n := 1
		if joined {
			n = slices.Index(append(slices.Clone(cells), "AND"), "AND")
		}
		r.call(row{at.file, at.line, cells[:n]})
		if cells = cells[n:]; joined && len(cells) > 0 {
			cells = cells[1:]
		}
	}
}

var parameter = regexp.MustCompile(`^\$\{([^{}]+)\}(?:=(.*))?$`)

func (r *reader) callOwn(keyword *block, given []string) {
	arguments := map[string]string{}
	var body []row
	for _, at := range keyword.body {
		switch normal(at.cells[0]) {
		case "[documentation]", "[tags]":
		case "[arguments]":
			given = r.bind(at.cells[1:], given, arguments)
		default:
			body = append(body, at)
		}
	}
	if len(given) > 0 {
		r.fault("", "the keyword %q is given too many arguments", keyword.cells[0])
	}
	outer := r.arguments
	r.arguments, r.depth = arguments, r.depth+1
	for _, at := range body {
		r.call(at)
	}
	r.arguments, r.depth = outer, r.depth-1
}

// bind gives parameters their values, and returns the cells that are left over.
func (r *reader) bind(parameters, given []string, into map[string]string) []string {
	given = slices.Clone(given)
	var names []string
	for _, cell := range parameters {
		m := parameter.FindStringSubmatch(cell)
		if m == nil {
			r.fault("", "the parameter %s is not supported", cell)
			continue
		}
		if at := slices.IndexFunc(given, func(cell string) bool { return strings.HasPrefix(cell, m[1]+"=") }); at >= 0 {
			into[normal(m[1])] = r.template(given[at][len(m[1])+1:])
			given = slices.Delete(given, at, at+1)
			continue
		}
		if names = append(names, m[1]); strings.Contains(cell, "}=") {
			into[normal(m[1])] = r.template(m[2])
		}
	}
	for _, name := range names {
		if len(given) > 0 {
			into[normal(name)], given = r.template(given[0]), given[1:]
		} else if _, ok := into[normal(name)]; !ok {
			r.fault("", "the argument ${%s} is missing", name)
			into[normal(name)] = ""
		}
	}
	return given
}

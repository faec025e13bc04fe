// Package spec reads test files into scenarios, and writes and edits Markdown ones.
//
// Markdown, Gherkin and CSV are first read into a document: sections of steps that are still text. For Markdown,
// lines.go classifies each line, outline.go gathers the lines into sections, and steps.go tells steps from prose.
// feature.go does the same for Gherkin, and sheet.go for CSV. build.go and expand.go then parse the steps, and expand
// set-up, flows and examples into plain scenarios.
//
// Robot suites and other tools' plans have readers of their own, in the subpackages robot and foreign.
package spec

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec/foreign"
	"github.com/darn/darn/internal/spec/robot"
)

// The limits of a spec. Steps and scenarios are counted after set-up, flows and examples have been expanded.
const (
	MaxBytes         = 4 << 20
	MaxLines         = 100_000
	MaxWrappedLines  = 100
	MaxTags          = 100
	MaxLineBytes     = 64 << 10 // of a line, and of a step that is wrapped over several
	MaxScenarios     = 2_000
	MaxScenarioSteps = 2_000
	MaxSteps         = 50_000
	MaxFlowDepth     = 20

	maxFaults = 100
)

func isMarkdown(path string) bool { return extension(path) == ".md" || extension(path) == ".markdown" }

func isSheet(path string) bool { return extension(path) == ".csv" || extension(path) == ".tsv" }

// isTestFile reports whether a file is of a kind that is looked for in folders.
func isTestFile(path string) bool {
	return isMarkdown(path) || isSheet(path) || extension(path) == ".feature" || extension(path) == ".robot" || isJSONTest(path)
}

// documentOf returns nil for another tool's file, which has a reader of its own.
// A file of an unknown kind is read as Markdown.
func documentOf(path, text string, known grammar) *document {
	switch {
	case extension(path) == ".robot" || extension(path) == ".json":
		return nil
	case isSheet(path):
		return readSheet(path, text, known)
	case extension(path) == ".feature" && featureLine.MatchString(text):
		return readFeature(path, text, known)
	case foreign.IsMarkdown(text):
		return nil
	case pureGherkin.MatchString(text) && !markdownOnly.MatchString(text):
		// Markdown is the looser of the two: it allows wrapped and numbered steps.
		if d := readFeature(path, text, known); len(*d.faults) == 0 && len(d.sections) > 1 && !slices.ContainsFunc(d.sections, (*section).isEmptyScenario) {
			return d
		}
	}
	return readDocument(path, text, known)
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Loader reads the test files of one project, and each file of flows only once. It does
// not see later edits, and serves one goroutine. The zero value is ready to use.
type Loader struct {
	// KeepRefused makes a step that is not understood a plan.Step with a Refusal, and no error.
	KeepRefused bool
	// Translate turns a clause that is not understood into a plan.Translate action, for a model to work out. A clause
	// whose translation is already in the plan is read that way even without it.
	Translate bool

	grammar   grammar
	flowSets  map[searchRoot]*flowSet
	flowFiles map[string]*document
}

// Load reads a test file, without its plan. Its faults are *plan.InputError,
// all of them joined in the order of their lines.
func Load(path string) (*plan.Spec, error) { return new(Loader).Load(path) }

// Parse is Load for text that is not on disk. The path chooses the format, with
// Markdown for an unknown extension, and says where flows are looked for.
func Parse(path, text string) (*plan.Spec, error) { return new(Loader).Parse(path, text) }

// Load is like the function Load, but uses the loader's options and its cache of flows.
func (l *Loader) Load(path string) (*plan.Spec, error) {
	if extension(path) == ".xlsx" || extension(path) == ".xls" || extension(path) == ".ods" {
		return nil, &plan.InputError{File: path, Message: "darn does not read workbooks", Hint: "Save the sheet as CSV UTF-8."}
	}
	text, err := read(path)
	if err != nil {
		return nil, err
	}
	return l.Parse(path, text.String())
}

// Parse is like the function Parse, but uses the loader's options and its cache of flows.
func (l *Loader) Parse(path, text string) (*plan.Spec, error) {
	if len(text) > MaxBytes {
		return nil, &plan.InputError{File: path, Message: fmt.Sprintf("the file is larger than the limit of %d MB", MaxBytes>>20)}
	}
	decoded, err := disk.Decode(path, []byte(text))
	if err != nil {
		return nil, inputError(path, err)
	}
	text = decoded.String()
	switch d := documentOf(path, text, l.ready()); {
	case d != nil:
		return l.build(d)
	case extension(path) == ".robot":
		return robot.Parse(path, text)
	case extension(path) == ".json":
		return parseJSON(path, text)
	}
	return foreign.ParseMarkdown(path, text)
}

// Steps reads lines as one scenario of a spec in a folder, whose flows they may use.
func (l *Loader) Steps(folder string, lines []string) ([]plan.Step, error) {
	d := newDocument(filepath.Join(folder, "steps"), l.ready())
	for i, text := range lines {
		one := line{number: i + 1, text: trim(text)}
		if one.classify(); one.kind != numberedLine && one.kind != bulletLine {
			one.text = trim(text)
		}
		d.sections[0].steps = append(d.sections[0].steps, &source{text: one.text, lines: []line{one}, check: expected.MatchString(one.text)})
	}
	read, err := l.build(d)
	if err != nil {
		return nil, err
	}
	return read.Scenarios[0].Steps, nil
}

// ready creates the loader's caches on first use, and returns the one of parsed steps.
func (l *Loader) ready() grammar {
	if l.grammar == nil {
		l.grammar, l.flowSets, l.flowFiles = grammar{}, map[searchRoot]*flowSet{}, map[string]*document{}
	}
	return l.grammar
}

func read(path string) (disk.Text, error) {
	text, err := disk.ReadText(path, MaxBytes)
	if err != nil {
		return text, inputError(path, err)
	}
	return text, nil
}

func inputError(path string, err error) *plan.InputError {
	var unreadable *disk.TextError
	var system *fs.PathError
	var input *plan.InputError
	switch {
	case errors.As(err, &input):
		return input
	case errors.As(err, &unreadable):
		return &plan.InputError{File: path, Line: unreadable.Line, Message: unreadable.Cause}
	case errors.Is(err, fs.ErrNotExist):
		return &plan.InputError{File: path, Message: "no such file or folder"}
	case errors.As(err, &system):
		err = system.Err
	}
	return &plan.InputError{File: path, Message: err.Error()}
}

// faults collects the errors in a spec, without duplicates, so that they can all be reported at once.
type faults []plan.InputError

func (f *faults) add(fault plan.InputError) {
	if !f.full() && !slices.Contains(*f, fault) {
		*f = append(*f, fault)
	}
}

func (f *faults) full() bool { return len(*f) >= maxFaults }

func (f *faults) err() error {
	slices.SortStableFunc(*f, func(a, b plan.InputError) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	var all []error
	for i := range *f {
		all = append(all, &(*f)[i])
	}
	if f.full() {
		all = append(all, &plan.InputError{File: (*f)[0].File, Message: fmt.Sprintf("stopped after %d faults", maxFaults)})
	}
	return errors.Join(all...)
}

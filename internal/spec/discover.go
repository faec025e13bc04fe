package spec

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec/robot"
)

// DefaultFolder is where specs are looked for when no path is given.
const DefaultFolder = "specs"

// Discover lists the test files that paths name, each once, with the files of a
// folder in name order. A file in a folder that holds no test is passed over; a
// path that leads to none is a *plan.InputError.
func Discover(paths []string) ([]string, error) {
	if len(paths) == 0 {
		if _, err := os.Stat(DefaultFolder); errors.Is(err, fs.ErrNotExist) {
			return nil, &plan.InputError{
				Message: "no test found: there is no " + DefaultFolder + " folder here",
				Hint:    `Name a spec, or write one with: darn plan "INSTRUCTION"`,
			}
		}
		paths = []string{DefaultFolder}
	}
	var all []string
	var problems []error
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := discover(filepath.Clean(path))
		problems = append(problems, err)
		for _, file := range found {
			if id := canonicalPath(file); !seen[id] {
				seen[id], all = true, append(all, file)
			}
		}
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	return all, nil
}

func discover(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, inputError(path, err)
	}
	if !info.IsDir() {
		if info.Mode().IsRegular() && !isSheet(path) && !holdsTest(path) {
			return nil, noScenario(path)
		}
		return []string{path}, nil
	}
	files, err := walk(path, anyDepth, isTestFile)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(file string) bool {
		return strings.HasPrefix(strings.ToLower(filepath.Base(file)), "readme.") || !holdsTest(file)
	})
	if len(files) == 0 {
		return nil, &plan.InputError{File: path, Message: "no test found in this folder", Hint: scenarioHint}
	}
	return files, nil
}

const scenarioHint = `A spec is a Markdown file with a "## name" heading and a numbered list of steps under it, a .feature file, or a CSV file of test cases.`

func noScenario(path string) *plan.InputError {
	return &plan.InputError{File: path, Message: "no scenario found", Hint: scenarioHint}
}

// holdsTest reports whether a file may hold a test. It is false only when that is certain, so that a broken test in a
// folder is reported and not skipped.
func holdsTest(path string) bool {
	if !isTestFile(path) || extension(path) == ".json" {
		return true
	}
	text, err := read(path)
	switch {
	case isSheet(path) && err != nil:
		return sheetHoldsTest(sheetStart(path))
	case isSheet(path):
		return sheetHoldsTest(text.String())
	case err != nil:
		return true
	case extension(path) == ".robot":
		return robot.HoldsTest(path, text.String())
	}
	d := documentOf(path, text.String(), grammar{})
	return d == nil || d.holdsTest()
}

var (
	// neverSpecs are other tools' folders, wherever they stand.
	neverSpecs = []string{"node_modules", "site-packages", "__MACOSX"}
	// outputs are darn's own, in the working folder.
	outputs = []string{"reports", "triage", "generated_tests"}
)

// walk lists the wanted files in some levels of a folder. It follows links, and
// enters each folder once.
func walk(root string, depth int, wanted func(path string) bool) ([]string, error) {
	w := walker{wanted: wanted, entered: map[string]bool{}}
	w.enter(root, depth)
	return w.files, errors.Join(w.problems...)
}

type walker struct {
	wanted   func(path string) bool
	entered  map[string]bool
	files    []string
	problems []error
}

func (w *walker) enter(folder string, depth int) {
	id := canonicalPath(folder)
	if w.entered[id] || depth == 0 {
		return
	}
	w.entered[id] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		w.problems = append(w.problems, inputError(folder, err))
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$") ||
			slices.Contains(neverSpecs, entry.Name()) || slices.Contains(outputs, path) {
			continue
		}
		switch info, err := os.Stat(path); {
		case err == nil && info.IsDir():
			w.enter(path, depth-1)
		case (err != nil || info.Mode().IsRegular()) && w.wanted(path):
			w.files = append(w.files, path)
		}
	}
}

// canonicalPath returns the same path for every way to reach a file, by making it absolute and following links.
func canonicalPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

package spec

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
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
			if id := identify(file); !seen[id] {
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
		if info.Mode().IsRegular() && !holdsTest(path) {
			return nil, noScenario(path)
		}
		return []string{path}, nil
	}
	files, err := walk(path)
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

const scenarioHint = `A spec is a Markdown file with a "## name" heading and a numbered list of steps under it.`

func noScenario(path string) *plan.InputError {
	return &plan.InputError{File: path, Message: "no scenario found", Hint: scenarioHint}
}

// holdsTest is true for a file that cannot be read, so that Load says why.
func holdsTest(path string) bool {
	format, known := kindOf(path)
	if !known {
		return true
	}
	text, err := read(path)
	return err != nil || format.holdsTest(path, text.String())
}

var (
	// neverSpecs are other tools' folders, wherever they stand.
	neverSpecs = []string{"node_modules", "site-packages", "__MACOSX"}
	// outputs are darn's own, in the working folder.
	outputs = []string{"reports", "triage", "generated_tests"}
)

// walk lists the files of known kinds under a folder. It follows links, and
// enters each folder once.
func walk(root string) ([]string, error) {
	var files []string
	var problems []error
	entered := map[string]bool{}
	var enter func(folder string)
	enter = func(folder string) {
		id := identify(folder)
		if entered[id] {
			return
		}
		entered[id] = true
		entries, err := os.ReadDir(folder)
		if err != nil {
			problems = append(problems, inputError(folder, err))
		}
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$") ||
				slices.Contains(neverSpecs, entry.Name()) || slices.Contains(outputs, path) {
				continue
			}
			_, known := kindOf(path)
			switch info, err := os.Stat(path); {
			case err == nil && info.IsDir():
				enter(path)
			case known && (err != nil || info.Mode().IsRegular()), isJSONTest(path):
				files = append(files, path)
			}
		}
	}
	enter(root)
	return files, errors.Join(problems...)
}

// identify is the same for all paths to one file.
func identify(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Package spec reads test files into scenarios, and writes and edits Markdown ones.
//
// Markdown is read in three passes: lines.go says what each line is, outline.go
// and steps.go gather the lines into sections and tell steps from prose, and
// build.go writes set-up, flows and examples out into scenarios.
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
	"github.com/darn/darn/internal/spec/robot"
)

// The limits of a spec. Steps and scenarios are counted with set-up, flows and
// examples written out.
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

// kind is a format of test file.
type kind struct {
	parse func(path, text string) (*plan.Spec, error)
	// holdsTest is false only for a file that surely has none, so that a broken
	// test in a folder is reported and not passed over.
	holdsTest func(path, text string) bool
}

// kindOf returns a file's format, and whether its extension is one that is
// looked for in folders. A file with any other is read as Markdown when named.
func kindOf(path string) (format kind, known bool) {
	markdown := kind{parse: parseAnyMarkdown, holdsTest: anyMarkdownHoldsTest}
	switch extension(path) {
	case ".md", ".markdown":
		return markdown, true
	case ".robot":
		return kind{parse: robot.Parse, holdsTest: robot.HoldsTest}, true
	default:
		return markdown, false
	}
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Load reads a test file, without its plan. Its faults are *plan.InputError,
// all of them joined in the order of their lines.
func Load(path string) (*plan.Spec, error) {
	text, err := read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text.String())
}

// Parse is Load for text that is not on disk. The path chooses the format, with
// Markdown for an unknown extension, and says where flows are looked for.
func Parse(path, text string) (*plan.Spec, error) {
	if len(text) > MaxBytes {
		return nil, &plan.InputError{File: path, Message: fmt.Sprintf("the file is larger than the limit of %d MB", MaxBytes>>20)}
	}
	decoded, err := disk.Decode(path, []byte(text))
	if err != nil {
		return nil, inputError(path, err)
	}
	format, known := kindOf(path)
	if !known && extension(path) == ".json" {
		return parseJSON(path, decoded.String())
	}
	return format.parse(path, decoded.String())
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
	switch {
	case errors.As(err, &unreadable):
		return &plan.InputError{File: path, Line: unreadable.Line, Message: unreadable.Cause}
	case errors.Is(err, fs.ErrNotExist):
		return &plan.InputError{File: path, Message: "no such file or folder"}
	case errors.As(err, &system):
		err = system.Err
	}
	return &plan.InputError{File: path, Message: err.Error()}
}

// faults collects what is wrong with a spec, each fault once.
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

// Package guard decides whether a model's edit to a Python suite may be tried.
// It allows new waits, fresh look-ups, imports and missing locator constants, and nothing else.
package guard

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/project/source"
)

//go:embed guard.py
var script string

const timeout = time.Minute

// Proposal is an edit with its surroundings.
type Proposal struct {
	// Files are all those that the failing tests involve, edited or not.
	Files []*source.File
	Edits source.Edits
	// Unselected reports whether an offset of a file lies in a test that the user did not select, and that may not
	// change.
	Unselected func(file *source.File, at int) bool
	// PageObjects is true if the project keeps its locators in page objects.
	PageObjects bool
}

type versions struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

// Objections lists the reasons to refuse a proposal. python is the interpreter for guard.py, which parses the
// suite's code and does not run it. An error means that the proposal could not be checked.
func Objections(ctx context.Context, python string, p Proposal) ([]string, error) {
	var objections []string
	files := map[string]versions{}
	for _, file := range p.Files {
		data, err := file.Text.Apply(p.Edits[file]...)
		var after disk.Text
		if err == nil {
			after, err = disk.Decode(file.Path, data)
		}
		if err != nil {
			return []string{file.Path + ": " + err.Error()}, nil
		}
		files[file.Path] = versions{file.Text.String(), after.String()}
		if len(p.Edits[file]) > 0 {
			objections = append(objections, p.placement(file, source.Scan(file.Path, after))...)
		}
	}
	input, err := json.Marshal(map[string]any{"files": files})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, python, "-I", "-c", script)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	var parsed []string
	if err == nil {
		err = json.Unmarshal(output, &parsed)
	}
	if err != nil {
		return nil, fmt.Errorf("%s (3.9 or later is needed) could not check the edit: %w\n%s", python, err, stderr.String())
	}
	return append(parsed, objections...), nil
}

// placement objects to an edit of an unselected test, and to a new locator in a test file.
func (p Proposal) placement(before, after *source.File) (objections []string) {
	for _, function := range before.Functions() {
		if p.Unselected != nil && p.Unselected(before, function.Start) && !slices.ContainsFunc(after.Functions(), function.Same) {
			objections = append(objections, fmt.Sprintf("%s: it changes %s, which is outside the selection", before.Path, function.Name))
		}
	}
	for _, site := range after.Sites {
		known := slices.ContainsFunc(before.Sites, func(old *source.Site) bool { return old.Locator == site.Locator })
		if p.PageObjects && after.IsTest() && !known && (site.Using != "" || len(site.Readings()) > 0) {
			objections = append(objections, fmt.Sprintf("%s: it puts the locator %q in a test, where it belongs in a page object", after.Path, site.Value))
		}
	}
	return objections
}

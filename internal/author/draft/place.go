package draft

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// Place chooses the draft's title and path, and parses its text as a spec. It writes no file.
func (d *Draft) Place() (*plan.Spec, error) {
	if d.Goal == "" {
		d.Title = d.TitleFor(d.Steps)
	}
	return d.Project.Place(d.Title, d.Text())
}

// Compose makes scenarios the draft's content, and returns the resulting spec with their recorded elements attached.
func (d *Draft) Compose(scenarios []plan.Scenario) (*plan.Spec, error) {
	d.Scenarios = nil
	for _, scenario := range scenarios {
		d.Scenarios = append(d.Scenarios, spec.Draft{Name: scenario.Name, Steps: plan.Texts(scenario.Steps)})
	}
	composed, err := d.Place()
	if err != nil {
		return nil, err
	}
	return composed, plan.Carry(&plan.Spec{Scenarios: scenarios}, composed)
}

// Place parses a spec's text, with a path made from its title. It adds a number if another spec has that path. It
// writes no file.
func (p Project) Place(title, text string) (*plan.Spec, error) {
	for n := 1; ; n++ {
		name := spec.Slug(title)
		if n > 1 {
			name += fmt.Sprint("-", n)
		}
		path := filepath.Join(p.SpecsDir, name+".md")
		if free, err := Vacant(path, text); err != nil {
			return nil, err
		} else if free {
			parsed, err := spec.Parse(path, text)
			return parsed, Unsaved(err, path)
		}
	}
}

// Vacant reports whether a spec can be written to a path without overwriting anything: neither a different text nor
// another spec's plan is there.
func Vacant(path, text string) (bool, error) {
	existing, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		_, err := os.Lstat(plan.PathFor(path))
		return errors.Is(err, fs.ErrNotExist), nil
	}
	if err != nil {
		return false, err
	}
	decoded, err := disk.Decode(path, existing)
	return err == nil && decoded.String() == text, nil
}

// Unsaved removes a path and line from an error, since the file has not been written and the user could not open it.
func Unsaved(err error, path string) error {
	var input *plan.InputError
	if errors.As(err, &input) && input.File == path {
		return &plan.InputError{Message: input.Message, Hint: input.Hint}
	}
	return err
}

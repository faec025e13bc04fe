package plan

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/disk"
)

// Format is the version of the plan file that this darn writes.
const Format = 1

// MaxPlanBytes is the size of the largest plan that is read or written.
const MaxPlanBytes = 128 << 20

// ErrForeign is wrapped by the error for a JSON file that is at a plan's path but is not a darn plan.
var ErrForeign = errors.New("not a darn plan")

// PathFor returns where the plan of a spec is kept.
func PathFor(specPath string) string {
	if ext := filepath.Ext(specPath); strings.EqualFold(ext, ".md") && !foreignMarkdown(strings.TrimSuffix(specPath, ext), ext) {
		return strings.TrimSuffix(specPath, ext) + ".json"
	}
	return specPath + ".plan.json"
}

// file is a plan as it is stored.
type file struct {
	Format    int                            `json:"format"`
	Scenarios []storedScenario               `json:"scenarios"`
	Pages     map[string]map[string]*Element `json:"pages"`

	// text is what was read, and is empty when there is no plan yet.
	text  disk.Text
	table map[string]*Element
}

type storedScenario struct {
	Name    string       `json:"name"`
	Steps   []storedStep `json:"steps"`
	Cleanup []storedStep `json:"cleanup,omitempty"`
}

type storedStep struct {
	Text string `json:"text"`
	// Vars are the example values that the step uses, so that editing one
	// counts as editing the step.
	Vars    map[string]string `json:"vars,omitempty"`
	Actions []storedAction    `json:"actions"`
}

type storedAction struct {
	Action
	ElementRef       string         `json:"element,omitempty"`
	ToElementRef     string         `json:"to_element,omitempty"`
	OptionElementRef string         `json:"option_element,omitempty"`
	StoredFields     []storedAction `json:"fields,omitempty"`
}

// refs lists the references in the order of Action.Elements.
func (a *storedAction) refs() []*string {
	return []*string{&a.ElementRef, &a.ToElementRef, &a.OptionElementRef}
}

// steps returns every step, clean-up included, in place.
func (s storedScenario) steps() []*storedStep {
	var all []*storedStep
	for _, steps := range [][]storedStep{s.Steps, s.Cleanup} {
		for i := range steps {
			all = append(all, &steps[i])
		}
	}
	return all
}

// actions returns every action, form fields included, in place.
func (f *file) actions() []*storedAction {
	var all []*storedAction
	var add func([]storedAction)
	add = func(actions []storedAction) {
		for i := range actions {
			all = append(all, &actions[i])
			add(actions[i].StoredFields)
		}
	}
	for _, scenario := range f.Scenarios {
		for _, step := range scenario.steps() {
			add(step.Actions)
		}
	}
	return all
}

const restoreHint = "Restore it from version control, or delete it and run the spec to record it again."

var conflictMarker = regexp.MustCompile(`(?m)^(?:<{7}|={7}|>{7}|\|{7})(?: |$)`)

// readFile returns an empty plan when there is none.
func readFile(path string) (*file, error) {
	text, err := disk.ReadText(path, MaxPlanBytes)
	var unreadable *disk.TextError
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &file{}, nil
	case errors.As(err, &unreadable):
		return nil, &InputError{File: path, Line: unreadable.Line, Message: unreadable.Cause, Hint: restoreHint}
	case err != nil:
		return nil, &InputError{Message: "cannot read the plan: " + err.Error()}
	}
	content := text.String()
	if err := checkFormat(path, content); err != nil {
		return nil, err
	}
	f := &file{text: text}
	if err := json.Unmarshal([]byte(content), f); err != nil {
		return nil, damaged(path, content, err)
	}
	return f, f.link(path)
}

func checkFormat(path, content string) error {
	if strings.TrimSpace(content) == "" {
		return &InputError{File: path, Message: "the plan is empty", Hint: restoreHint}
	}
	var head map[string]json.RawMessage
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(content), &head); errors.As(err, &syntax) {
		return damaged(path, content, err)
	}
	var format int
	if err := json.Unmarshal(head["format"], &format); err == nil && format > Format {
		return &InputError{
			File:    path,
			Message: fmt.Sprintf("the plan has format %d, which is newer than the format %d that this darn reads", format, Format),
			Hint:    "Upgrade darn.",
		}
	}
	if format < 1 || head["scenarios"] == nil && head["pages"] == nil {
		return foreignError{&InputError{
			File:    path,
			Message: `the spec's plan belongs here, but this file is not a darn plan: a plan has a whole number as its "format", and "scenarios" or "pages"`,
			Hint:    "Rename the file or the spec. darn will not overwrite it.",
		}}
	}
	return nil
}

type foreignError struct{ input *InputError }

func (e foreignError) Error() string   { return e.input.Error() }
func (e foreignError) Unwrap() []error { return []error{e.input, ErrForeign} }

func damaged(path, content string, err error) error {
	fault := &InputError{File: path, Message: "the plan is damaged: " + err.Error(), Hint: restoreHint}
	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch marker := conflictMarker.FindStringIndex(content); {
	case marker != nil:
		fault.Line, fault.Message = lineAt(content, marker[0]), "the plan holds merge-conflict markers"
		fault.Hint = "Keep either side of the conflict and run the spec: the missing steps are recorded again."
	case errors.As(err, &syntax):
		fault.Line = lineAt(content, int(syntax.Offset)-1)
		if strings.Contains(syntax.Error(), "unexpected end") {
			fault.Message = "the plan is truncated"
		}
	case errors.As(err, &mismatch):
		fault.Line = lineAt(content, int(mismatch.Offset))
		fault.Message = fmt.Sprintf("the plan is damaged: %q cannot be a JSON %s", mismatch.Field, mismatch.Value)
	}
	return fault
}

func lineAt(content string, offset int) int {
	return strings.Count(content[:max(0, min(offset, len(content)))], "\n") + 1
}

// link fills in each element's page and name, and resolves the references that actions hold.
func (f *file) link(path string) error {
	f.table = map[string]*Element{}
	for page, elements := range f.Pages {
		for name, element := range elements {
			if element != nil {
				element.Page, element.Name = page, name
				f.table[element.Ref()] = element
			}
		}
	}
	for _, action := range f.actions() {
		for i, ref := range action.refs() {
			if *ref == "" {
				continue
			}
			element := f.table[*ref]
			if element == nil || len(element.Locators) == 0 {
				fault := &InputError{File: path, Hint: restoreHint}
				fault.Message = fmt.Sprintf("a step refers to the element %q, which is missing from the plan or has no locator", *ref)
				if at := strings.Index(f.text.String(), `"`+*ref+`"`); at >= 0 {
					fault.Line = lineAt(f.text.String(), at)
				}
				return fault
			}
			*action.Elements()[i] = element
		}
	}
	return nil
}

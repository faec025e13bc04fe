// Package review lists what the last run left for a person to accept or reject in the studio: heals, refused
// heals, texts that look reworded, and changed pictures. It also carries out the decision.
package review

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report/ci"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

// Kind says what an Item is about.
type Kind string

// The kinds.
const (
	// Heal holds all the heals of one scenario, since it passes its proof only with all of them.
	Heal    Kind = "heal"
	Refusal Kind = "refusal"
	Text    Kind = "text"
	Picture Kind = "picture"
)

// Item is one thing to accept or reject.
type Item struct {
	// ID stays the same for as long as the run's findings do.
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	// Title is the scenario's name, or the picture's.
	Title string `json:"title"`
	// File and Line are where its first step is. For a picture, File is the baseline.
	File    string   `json:"file"`
	Line    int      `json:"line,omitempty"`
	Changes []Change `json:"changes"`
	// Images are PNG files.
	Images []Image `json:"images"`
	// Notes say why it cannot simply be accepted, or what changed in a picture.
	Notes []string `json:"notes,omitempty"`
	// Acceptable is false if the person must first choose a candidate, or edit the step themselves.
	Acceptable bool        `json:"acceptable"`
	Candidates []Candidate `json:"candidates,omitempty"`

	spec string
	// written is the step as it stands in its file, and reworded what accepting a Text makes of it.
	written, reworded string
}

// Change is something as it was, and as it is.
type Change struct {
	Step    string   `json:"step"`
	Before  string   `json:"before"`
	After   string   `json:"after,omitempty"`
	Reasons []string `json:"reasons,omitempty"`
}

// Candidate is an element that a refused heal could have taken. One with no Code may not be chosen.
type Candidate struct {
	Text string `json:"text"`
	Code string `json:"code,omitempty"`
}

// Image is a picture that goes with an Item.
type Image struct {
	Caption string     `json:"caption"`
	Path    string     `json:"-"`
	Mark    *plan.Mark `json:"mark,omitempty"`
}

// List returns the last run, from whichever command, and its items. It leaves out those that no longer apply
// because a spec or plan has changed. With no run, the report is empty.
func List(workspace *app.Workspace) (run ci.Run, items []Item, err error) {
	path := workspace.ResultPath()
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		if run, err = ci.Merge([]string{path}, filepath.Dir(path)); err != nil {
			return run, nil, err
		}
	}
	// A spec may be half edited. So refused steps are tolerated, and a throwaway redactor takes any half-typed
	// password.
	reader := &app.Workspace{Dir: workspace.Dir}
	reader.Options.Redactor, reader.Options.KeepGoing = &secret.Redactor{}, true
	l := lister{workspace: reader, specs: map[string]*plan.Spec{}}
	for _, test := range run.Tests {
		items = append(items, l.itemsOf(test)...)
	}
	pictures, err := workspace.WaitingPictures()
	for _, picture := range pictures {
		items = append(items, pictureItem(picture))
	}
	for i := range items {
		item := &items[i]
		item.ID = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, item.Kind, item.File, item.Title, item.Changes, item.Candidates, item.stamps())))
	}
	return run, items, err
}

// stamps returns the times of an item's images. Each run uses the same file names, so only these show that an
// image is new.
func (item Item) stamps() (times []int64) {
	for _, image := range item.Images {
		if info, err := os.Stat(image.Path); err == nil {
			times = append(times, info.ModTime().UnixNano())
		}
	}
	return times
}

type lister struct {
	workspace *app.Workspace
	specs     map[string]*plan.Spec
}

// stepsOf gives a test's steps as they are now, with their plan.
func (l lister) stepsOf(test plan.Test) []*plan.Step {
	if _, tried := l.specs[test.Spec]; !tried {
		l.specs[test.Spec] = nil
		// A spec that cannot be read now has nothing that could be accepted.
		if found, _ := l.workspace.Specs([]string{test.Spec}); len(found) == 1 {
			l.specs[test.Spec] = found[0]
		}
	}
	whole := l.specs[test.Spec]
	for i := 0; whole != nil && i < len(whole.Scenarios); i++ {
		if whole.Scenarios[i].Name == test.Name {
			return whole.Scenarios[i].AllSteps()
		}
	}
	return nil
}

// find returns the scenario's current step with a result's text, or nil. Lines may have moved, so the line only
// breaks ties. A mask in the text matches any secret.
func (l lister) find(test plan.Test, text string, line int) (found *plan.Step) {
	before, after, masked := strings.Cut(text, secret.Mask)
	after = after[max(strings.LastIndex(after, secret.Mask), 0):]
	for _, step := range l.stepsOf(test) {
		same := step.Text == text || masked && strings.HasPrefix(step.Text, before) && strings.HasSuffix(step.Text, strings.TrimPrefix(after, secret.Mask))
		if same && (found == nil || step.Line == line) {
			found = step
		}
	}
	return found
}

func (l lister) itemsOf(test plan.Test) (items []Item) {
	if item := l.heals(test); len(item.Changes) > 0 {
		items = append(items, item)
	}
	f := test.Failure
	if test.Status != plan.Failed || f == nil || f.Proposal == "" && len(f.Candidates) == 0 {
		return items
	}
	step := l.find(test, f.Step, f.Line)
	if step == nil {
		return items
	}
	item := l.newItem(test, step)
	if f.Screenshot != "" {
		item.Images = []Image{{Caption: "The page when the step failed", Path: f.Screenshot, Mark: f.Mark}}
	}
	switch {
	case f.Proposal != "":
		return append(items, reworded(item, step, f))
	case uses(step, func(el *plan.Element) bool { return el.Fingerprint.Describe() == f.Expected }):
		return append(items, refused(item, f))
	}
	return items
}

func (l lister) newItem(test plan.Test, step *plan.Step) Item {
	return Item{Title: test.Name, File: cmp.Or(step.File, l.specs[test.Spec].Path), Line: step.Line, Images: []Image{}, spec: test.Spec}
}

func uses(step *plan.Step, wanted func(*plan.Element) bool) bool {
	return slices.ContainsFunc((&plan.Scenario{Steps: []plan.Step{*step}}).Actions(), func(action *plan.Action) bool {
		return slices.ContainsFunc(action.Elements(), func(slot **plan.Element) bool { return *slot != nil && wanted(*slot) })
	})
}

func (l lister) heals(test plan.Test) (item Item) {
	seen := map[string]bool{}
	for _, result := range test.Results {
		for _, heal := range result.Heals {
			step := l.find(test, result.Step, result.Line)
			unrepaired := func(el *plan.Element) bool {
				return el.Ref() == heal.Element && len(el.Locators) > 0 && el.Locators[0].String() == heal.OldLocator
			}
			if step == nil || seen[heal.Element] || !uses(step, unrepaired) {
				continue
			}
			if seen[heal.Element] = true; item.Kind == "" {
				item = l.newItem(test, step)
			}
			item.Kind = Heal
			item.Changes = append(item.Changes, Change{result.Step, called(heal.OldName, heal.OldLocator), called(heal.NewName, heal.NewLocator), heal.Reasons})
		}
	}
	if item.Acceptable = true; !test.Status.Green() {
		item.Notes = []string{"A later step failed. These repairs are saved only if the whole scenario passes now."}
	}
	return item
}

func called(name, locator string) string {
	if name == "" {
		return locator
	}
	return "“" + name + "”, found by " + locator
}

var code = regexp.MustCompile(`^(?s)(.*) \[([0-9a-f]{6})\]$`)

func refused(item Item, f *plan.Failure) Item {
	item.Kind, item.Changes = Refusal, []Change{{Step: f.Step, Before: f.Expected}}
	for _, text := range f.Candidates {
		candidate := Candidate{Text: text}
		if parts := code.FindStringSubmatch(text); parts != nil {
			candidate = Candidate{parts[1], parts[2]}
		}
		item.Candidates = append(item.Candidates, candidate)
	}
	if !slices.ContainsFunc(item.Candidates, func(c Candidate) bool { return c.Code != "" }) {
		item.Notes = []string{"None of these can stand for it. If the app changed on purpose, edit the step."}
	}
	return item
}

// reworded makes the item for an expected text that the page now words differently. It is acceptable only if the
// step holds that text literally, with no variable or secret.
func reworded(item Item, step *plan.Step, f *plan.Failure) Item {
	item.Kind, item.Changes = Text, []Change{{Step: f.Step, Before: f.Expected, After: `"` + f.Proposal + `"`}}
	written, _ := spec.StepTexts(item.File)
	for _, action := range step.Actions {
		parts := plan.Parts(action.Value)
		if len(parts) == 1 && parts[0].Kind == plan.Literal && strings.HasSuffix(f.Expected, `"`+parts[0].Text+`"`) && !strings.Contains(f.Proposal, secret.Mask) {
			item.written = written[step.Line]
			item.reworded, item.Acceptable = english.ReplaceExpected(item.written, action.Value, plan.Escape(f.Proposal))
		}
	}
	if !item.Acceptable {
		item.Notes = []string{"The step does not spell out all of this text. If the new wording is intended, edit the step."}
	}
	return item
}

func pictureItem(picture plan.Picture) Item {
	item := Item{Kind: Picture, Title: picture.Name, File: picture.Baseline, Changes: []Change{}, Notes: picture.Changes, Acceptable: true}
	for _, image := range []Image{{Caption: "Before", Path: picture.Before}, {Caption: "After", Path: picture.After}, {Caption: "Difference", Path: picture.Difference}} {
		if image.Path != "" {
			item.Images = append(item.Images, image)
		}
	}
	return item
}

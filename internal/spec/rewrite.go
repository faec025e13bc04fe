package spec

import (
	"maps"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// StepTexts returns the steps of a Markdown or Gherkin file as they are written, by line.
// They differ from Step.Text only in a flow, whose arguments are not filled in
// here, so these are the texts to edit for Rewrite.
func StepTexts(path string) (map[int]string, error) {
	text, err := read(path)
	if err != nil {
		return nil, err
	}
	steps, err := sources(path, text.String())
	texts := map[int]string{}
	for line, step := range steps {
		texts[line] = step.text
	}
	return texts, err
}

// Rewrite returns the bytes of such a file with new texts for the steps on
// the given lines. Only the characters that differ change: wrapping, marks, the
// encoding and line endings stay. It writes nothing.
func Rewrite(path string, edits map[int]string) ([]byte, error) {
	text, err := read(path)
	if err != nil {
		return nil, err
	}
	steps, err := sources(path, text.String())
	if err != nil {
		return nil, err
	}
	var changes []disk.Edit
	for _, line := range slices.Sorted(maps.Keys(edits)) {
		step := steps[line]
		if step == nil {
			return nil, &plan.InputError{File: path, Line: line, Message: "no step starts on this line", Hint: "If the file has just changed, run again."}
		}
		for _, edit := range udiff.Strings(step.text, edits[line]) {
			changes = append(changes, disk.Edit{Start: step.offset(edit.Start), End: step.offset(edit.End), Text: edit.New})
		}
	}
	data, err := text.Apply(changes...)
	if err != nil {
		return nil, &plan.InputError{File: path, Message: err.Error()}
	}
	if readsBack(path, data, steps, edits) {
		return data, nil
	}
	// The small edits may have put a line break where it changes the meaning. Replace each step whole instead.
	changes = changes[:0]
	for line, wanted := range edits {
		step := steps[line]
		changes = append(changes, disk.Edit{Start: step.offset(0), End: step.offset(len(step.text)), Text: wanted})
	}
	if data, err = text.Apply(changes...); err != nil || !readsBack(path, data, steps, edits) {
		return nil, &plan.InputError{File: path, Line: slices.Min(slices.Collect(maps.Keys(edits))), Message: "the new step would not be read back as it was written"}
	}
	return data, nil
}

func sources(path, text string) (map[int]*source, error) {
	steps := map[int]*source{}
	d := documentOf(path, text, grammar{})
	if d == nil {
		return steps, nil
	}
	for _, s := range d.sections {
		for _, step := range slices.Concat(s.background, s.steps, s.cleanup) {
			// Other steps cannot be edited in the file, so healing changes only their plans.
			if !step.synthetic && !step.hasData() {
				steps[step.line()] = step
			}
		}
	}
	return steps, d.faults.err()
}

// offset converts an index in a step's text to an offset in its file. For a wrapped step, the one space between two
// lines in the text stands for the line break and indentation in the file.
func (s *source) offset(at int) int {
	last := len(s.lines) - 1
	for _, l := range s.lines[:last] {
		if at <= len(l.text) {
			return l.offset + at
		}
		at -= len(l.text) + 1
	}
	return s.lines[last].offset + at
}

// readsBack reports whether data holds the same steps as before, but for the edits.
func readsBack(path string, data []byte, before map[int]*source, edits map[int]string) bool {
	text, err := disk.Decode(path, data)
	if err != nil {
		return false
	}
	after, err := sources(path, text.String())
	return err == nil && slices.EqualFunc(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after)), func(was, is int) bool {
		wanted, edited := edits[was]
		if !edited {
			wanted = before[was].text
		}
		return after[is].text == wanted
	})
}

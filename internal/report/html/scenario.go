package html

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"

	"github.com/darn/darn/internal/plan"
)

// pictureBudget is the most bytes of pictures in a page, which keeps it small enough to open.
const pictureBudget = 40 << 20

type scenario struct {
	plan.Test
	Number         int
	Open, Repaired bool
	// Where is the line that failed, and Shot the page at that moment.
	Where string
	Shot  *picture
	Steps []step
	// Compared are the pictures of the step that failed.
	Compared []comparison
	// Packed is the trace's file, in Base64.
	Packed string
	// Judged is true if a model decided any step.
	Judged bool
}

type step struct {
	plan.StepResult
	span
	Shot     *picture
	Compared []comparison
}

type picture struct {
	Path, Alt, Caption string
	Mark               *plan.Mark
	// Data is empty when the file is gone or the page has no room for it.
	Data template.URL
}

// span is a segment of a bar: it starts at from and has a length, out of a total.
type span struct{ from, length, of int64 }

// X is where the segment begins, in thousandths of the bar.
func (s span) X() int64 { return min(1000*s.from/max(s.of, 1), 1000-s.Width()) }

// Width is in thousandths too, and never too small to see.
func (s span) Width() int64 { return max((1000*s.length+s.of-1)/max(s.of, 1), 6) }

func newScenario(test plan.Test) scenario {
	s := scenario{Test: test}
	if f := test.Failure; f != nil {
		s.Where = fmt.Sprintf("%s:%d", cmp.Or(f.File, test.Spec), cmp.Or(f.Line, test.Line))
		if f.Screenshot != "" {
			s.Shot = &picture{Path: f.Screenshot, Alt: "The page when the step failed", Mark: f.Mark}
		}
	}
	var elapsed, total int64
	for _, result := range test.Results {
		total += result.DurationMS
	}
	for _, result := range test.Results {
		next := step{StepResult: result, span: span{elapsed, result.DurationMS, total}}
		if path := cmp.Or(result.Screenshot, result.Trace); path != "" && (s.Shot == nil || path != s.Shot.Path) {
			next.Shot = &picture{Path: path, Alt: "The page after: " + result.Step}
		}
		s.compare(&next)
		elapsed += result.DurationMS
		s.Steps, s.Judged = append(s.Steps, next), s.Judged || result.ModelJudged
	}
	return s
}

// illustrate reads the pictures into the page, those of failures first.
func illustrate(scenarios []scenario, read func(string) ([]byte, error)) {
	var failures, steps []*picture
	for _, s := range scenarios {
		failures = append(append(failures, s.Shot), viewsOf(s.Compared)...)
		for _, step := range s.Steps {
			steps = append(append(steps, step.Shot), viewsOf(step.Compared)...)
		}
	}
	room := pictureBudget
	for _, p := range slices.Concat(failures, steps) {
		if p == nil || read == nil {
			continue
		}
		data, err := read(p.Path)
		if err != nil || !bytes.HasPrefix(data, []byte("\x89PNG")) {
			continue
		}
		if room -= len(data); room < 0 {
			return
		}
		p.Data = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data))
	}
}

// Legend says what the marks on the picture are.
func (p picture) Legend() string {
	switch {
	case p.Mark == nil:
		return p.Caption
	case p.Mark.Kind == plan.MarkNearest:
		return "Marked: the element most like the one that is gone."
	case p.Mark.Kind == plan.MarkCandidates:
		return "Marked: the elements that fit equally."
	}
	return "Marked: the element that the step is about."
}

// Frames are the marks, with a margin that keeps the line off the element.
func (p picture) Frames() (frames [][4]int) {
	const margin = 5
	for _, box := range p.Mark.Boxes {
		frames = append(frames, [4]int{box[0] - margin, box[1] - margin, box[2] + 2*margin, box[3] + 2*margin})
	}
	return frames
}

// fact is a row of a list of evidence. One with no values is left out.
type fact struct {
	Label, Class string
	Values       []string
}

func newFact(label, class, value string) fact {
	if value == "" {
		return fact{}
	}
	return fact{label, class, []string{value}}
}

func newFacts(label, class string, values []string) fact { return fact{label, class, values} }

package mend

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// Pinned returns the steps with each chosen Explore step replaced by the steps that the model performed for it.
func Pinned(steps []plan.Step, results []plan.StepResult, chosen func(plan.Step) bool) (out []plan.Step) {
	for i, step := range steps {
		if len(results[i].Explored) > 0 && len(step.Actions) == 1 && chosen(step) {
			out = append(out, results[i].Explored...)
		} else {
			out = append(out, step)
		}
	}
	return out
}

// Pinning is what Pin did.
type Pinning struct {
	// Changes has the change to the spec, if there was one.
	Changes []plan.Change
	Notes   []string
}

// Pin replaces the Explore steps of passing scenarios, in the spec and its plan, by the steps that the model
// performed for them.
func Pin(s *plan.Spec, tests []plan.Test) (Pinning, error) {
	var p Pinning
	uses := map[int]int{}
	for i := range s.Scenarios {
		for _, step := range s.Scenarios[i].AllSteps() {
			if step.File == "" {
				uses[step.Line]++
			}
		}
	}
	own := func(step plan.Step) bool { return step.File == "" && uses[step.Line] == 1 && len(step.Actions) == 1 }
	grounded := s.WithGrounded(tests)
	lines, changed := map[int][]string{}, map[int]plan.Scenario{}
	for i, scenario := range grounded.Scenarios {
		at := slices.IndexFunc(tests, func(test plan.Test) bool { return test.Name == scenario.Name && test.Status.Green() })
		if at < 0 {
			continue
		}
		results, before := tests[at].Results, len(lines)
		for j, step := range scenario.AllSteps() {
			if explored := results[j].Explored; len(explored) > 0 && own(*step) {
				lines[step.Line] = plan.Texts(explored)
			} else if len(explored) > 0 {
				p.Notes = append(p.Notes, fmt.Sprintf("%s:%d was not pinned: only a step that stands alone on its line, and serves one scenario, can be.", s.Path, step.Line))
			}
		}
		if len(lines) > before {
			scenario.Steps, scenario.Cleanup = Pinned(scenario.Steps, results, own), Pinned(scenario.Cleanup, results[len(scenario.Steps):], own)
			changed[i] = scenario
		}
	}
	if len(lines) == 0 {
		return p, nil
	}
	err := p.write(s, lines, changed)
	return p, err
}

func (p *Pinning) write(s *plan.Spec, lines map[int][]string, changed map[int]plan.Scenario) error {
	before, err := disk.ReadText(s.Path, spec.MaxBytes)
	if err != nil {
		return err
	}
	info, err := os.Stat(s.Path)
	if err != nil {
		return err
	}
	data, err := spliced(s.Path, lines)
	if err != nil {
		return err
	}
	after, err := disk.Decode(s.Path, data)
	if err != nil {
		return err
	}
	fresh, err := spec.Parse(s.Path, after.String())
	if err != nil {
		return fmt.Errorf("nothing was pinned, since the spec could not be read afterwards: %w", err)
	}
	var scenarios []plan.Scenario
	for _, i := range slices.Sorted(maps.Keys(changed)) {
		one := &plan.Spec{Scenarios: fresh.Scenarios[min(i, len(fresh.Scenarios)):min(i+1, len(fresh.Scenarios))]}
		if err := plan.Carry(&plan.Spec{Scenarios: []plan.Scenario{changed[i]}}, one); err != nil {
			return fmt.Errorf("nothing was pinned in %s: %w", s.Path, err)
		}
		scenarios = append(scenarios, one.Scenarios[0])
	}
	if err := disk.Write(s.Path, data, info.Mode().Perm()); err != nil {
		return err
	}
	p.Changes = append(p.Changes, plan.Change{Path: s.Path, Before: before.String(), After: after.String()})
	return plan.Save(fresh, scenarios)
}

// Rewritten returns the text of a spec with other words for the steps on some lines.
func Rewritten(path string, edits map[int]string) (disk.Text, error) {
	data, err := spec.Rewrite(path, edits)
	if err != nil {
		return disk.Text{}, err
	}
	return disk.Decode(path, data)
}

var (
	listItem = regexp.MustCompile(`^(\s*)(\d+)([.)]\s)`)
	pinMark  = regexp.MustCompile(`⟦(\d+)⟧`)
)

// spliced returns a spec's bytes with the step on each given line replaced by several, and the later steps of a
// numbered list renumbered.
func spliced(path string, lines map[int][]string) ([]byte, error) {
	// Each step is first replaced by a mark such as ⟦12⟧, because a step may be wrapped over several lines and a
	// mark is not.
	marks := map[int]string{}
	for line := range lines {
		marks[line] = fmt.Sprintf("⟦%d⟧", line)
	}
	text, err := Rewritten(path, marks)
	if err != nil {
		return nil, err
	}
	var edits []disk.Edit
	offset, shift := 0, 0
	for line := range strings.Lines(text.String()) {
		item := listItem.FindStringSubmatch(line)
		number := 0
		if strings.HasPrefix(line, "#") {
			shift = 0
		} else if item != nil {
			number, _ = strconv.Atoi(item[2])
			if number += shift; shift > 0 {
				edits = append(edits, disk.Edit{Start: offset + len(item[1]), End: offset + len(item[1]) + len(item[2]), Text: strconv.Itoa(number)})
			}
		}
		if m := pinMark.FindStringSubmatchIndex(line); m != nil {
			at, _ := strconv.Atoi(line[m[2]:m[3]])
			steps := slices.Clone(lines[at])
			for i := 1; i < len(steps); i++ {
				lead := line[:m[0]]
				if item != nil {
					lead, shift = item[1]+strconv.Itoa(number+i)+item[3], shift+1
				}
				steps[i] = lead + steps[i]
			}
			edits = append(edits, disk.Edit{Start: offset + m[0], End: offset + m[1], Text: strings.Join(steps, "\n")})
		}
		offset += len(line)
	}
	return text.Apply(edits...)
}

package suite

import (
	"context"
	"fmt"
	"slices"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/source"
	"github.com/darn/darn/internal/proxy"
)

// prove writes a patch, and keeps all changes if the suite then passes with no healing.
func (j *job) prove(ctx context.Context, healed *run, p *patch) (proved bool, err error) {
	earlier := slices.Clone(j.outcome.Repairs[:len(j.outcome.Repairs)-len(p.repairs)])
	j.markTried()
	if proved, err = j.try(ctx, "Proving the patch, with no healing", healed, p.edits); !proved {
		return false, err
	}
	proof := j.last
	var unused []*source.Site
	for _, twin := range p.twins {
		without := j.plan(healed.heals, append(slices.Clone(unused), twin))
		title := fmt.Sprintf("Checking that the suite uses %s in %s: a failure here means that it does", twin.Name, twin.File.Path)
		passed, err := j.try(ctx, title, healed, covering(without.edits, p.edits))
		if err != nil {
			return false, err
		}
		if passed {
			unused, p, proof = append(unused, twin), without, j.last
		} else if err := j.write(p.edits); err != nil {
			return false, err
		}
	}
	j.last, j.outcome.Repairs = proof, append(earlier, p.repairs...)
	changed := j.journal.Changed()
	j.showChanges()
	if err := j.journal.Keep(); err != nil {
		return false, err
	}
	for _, entry := range changed {
		j.result.Written = append(j.result.Written, entry.Path)
	}
	j.outcome.Status = plan.Healed
	return true, nil
}

// markTried keeps the repairs that are being written on the list through later runs.
func (j *job) markTried() {
	for i, r := range j.outcome.Repairs {
		j.outcome.Repairs[i].tried = r.Unpatched == ""
	}
}

// covering adds to edits the files of an earlier set, so that writing it undoes that set.
func covering(edits, earlier source.Edits) source.Edits {
	all := source.Edits{}
	for file := range earlier {
		all[file] = nil
	}
	all.Add(edits)
	return all
}

// try writes edits, and reports whether the suite then does unaided all that it did when healed.
func (j *job) try(ctx context.Context, title string, healed *run, edits source.Edits) (bool, error) {
	if err := j.write(edits); err != nil {
		return false, err
	}
	if err := j.run(ctx, title, proxy.Learn); err != nil || !j.last.green {
		return false, err
	}
	passes := func(r *run) int { return plan.NewReport(r.tests).PassedTests }
	if passes(j.last) < passes(healed) || j.last.sessions == 0 && healed.sessions > 0 {
		j.note("The second run proves nothing: it ran fewer tests, or opened no browser. Turn off any caching of test results.")
		return false, nil
	}
	return true, nil
}

// write applies edits to the files as they were scanned.
func (j *job) write(edits source.Edits) error {
	for _, file := range j.tree.Files {
		if _, edited := edits[file]; !edited {
			continue
		}
		data, err := file.Text.Apply(edits[file]...)
		if err != nil {
			return fmt.Errorf("cannot patch %s: %w", file.Path, err)
		}
		if err := j.journal.Write(file.Path, original(file), data); err != nil {
			return err
		}
	}
	return nil
}

// original is the file's bytes as they were scanned. Text that was decoded can always be encoded again.
func original(file *source.File) []byte {
	data, _ := file.Text.Apply()
	return data
}

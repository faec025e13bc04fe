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
	check := func(title string, edits source.Edits) (bool, error) { return j.try(ctx, title, healed, edits) }
	if proved, err = check("Proving the patch, with no healing", p.edits); !proved {
		j.noteMissed()
		return false, err
	}
	if p, err = j.dropUnused(healed, p, left{}, check); err != nil {
		return false, err
	}
	j.outcome.Repairs = append(earlier, p.repairs...)
	if err := j.keep(); err != nil {
		return false, err
	}
	j.outcome.Status = plan.Healed
	return true, nil
}

// noteMissed names the broken locators that a suite still uses, although it passes.
func (j *job) noteMissed() {
	for _, l := range j.broken {
		if j.last.green && j.last.missed(l) {
			j.note("The patched suite passes, but it still looks for %s, which finds nothing. A check with it cannot fail.", l)
		}
	}
}

// dropUnused leaves out each twin in turn, and for good if the suite does as well without it. It ends on the last run that did.
func (j *job) dropUnused(healed *run, p *patch, out left, check func(title string, edits source.Edits) (bool, error)) (*patch, error) {
	proof := j.last
	for _, twin := range p.twins {
		out[twin] = "the suite did not use it, so it may mean something else here"
		without := j.plan(healed.heals, out)
		title := fmt.Sprintf("Checking that the suite uses %s:%d: a failure here means that it does", twin.File.Path, twin.Line)
		passed, err := check(title, covering(without.edits, p.edits))
		if err != nil {
			return nil, err
		}
		if passed {
			p, proof = without, j.last
			continue
		}
		delete(out, twin)
		if err := j.write(p.edits); err != nil {
			return nil, err
		}
	}
	j.last = proof
	return p, nil
}

// keep ends the trial of the changes, and leaves them.
func (j *job) keep() error {
	changed := j.journal.Changed()
	j.showChanges()
	if err := j.journal.Keep(); err != nil {
		return err
	}
	for _, entry := range changed {
		j.result.Written = append(j.result.Written, entry.Path)
	}
	return nil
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
	if err := j.run(ctx, title, proxy.Learn); err != nil || !j.last.green || slices.ContainsFunc(j.broken, j.last.missed) {
		return false, err
	}
	if j.last.passes() < healed.passes() || j.last.sessions == 0 && healed.sessions > 0 {
		j.note("The second run proves nothing: it ran fewer tests, or opened no browser. Turn off any caching of test results.")
		return false, nil
	}
	return true, nil
}

func (r *run) passes() int { return plan.NewReport(r.tests).PassedTests }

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

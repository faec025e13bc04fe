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
	if p, err = j.dropUnused(healed, p, skipped{}, check); err != nil {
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

// dropUnused finds out which duplicates the suite uses. It runs the suite with each in turn left unpatched, and
// drops that repair if the suite still passes. j.last is left as the last run that passed.
func (j *job) dropUnused(healed *run, p *patch, out skipped, check func(title string, edits source.Edits) (bool, error)) (*patch, error) {
	proof := j.last
	for _, duplicate := range p.duplicates {
		out[duplicate] = "the suite did not use it, so it may mean something else here"
		without := j.plan(healed.heals, out)
		title := fmt.Sprintf("Checking that the suite uses %s:%d: a failure here means that it does", duplicate.File.Path, duplicate.Line)
		passed, err := check(title, withUndo(without.edits, p.edits))
		if err != nil {
			return nil, err
		}
		if passed {
			p, proof = without, j.last
			continue
		}
		delete(out, duplicate)
		if err := j.write(p.edits); err != nil {
			return nil, err
		}
	}
	j.last = proof
	return p, nil
}

// keep makes the journal's changes permanent, and lists them in the result.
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

// markTried marks the repairs that are about to be written, so that they stay in the outcome after later runs.
func (j *job) markTried() {
	for i, r := range j.outcome.Repairs {
		j.outcome.Repairs[i].tried = r.Unpatched == ""
	}
}

// withUndo returns edits with an empty entry for each file of an earlier set. write starts from the scanned text, so
// writing the result also undoes the earlier set.
func withUndo(edits, earlier source.Edits) source.Edits {
	all := source.Edits{}
	for file := range earlier {
		all[file] = nil
	}
	all.Add(edits)
	return all
}

// try writes edits, and reports whether the suite then passes without healing as many tests as it did with it.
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

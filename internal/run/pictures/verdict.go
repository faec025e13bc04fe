package pictures

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
)

// Compare takes the picture for a check and compares it with the baseline, once. Its error is temporary if the page may
// still come to look like the baseline.
func (c *Camera) Compare(ctx context.Context, question inpage.Question) error {
	if c.SpecPath == "" {
		return fault.New(plan.CauseInput, "a baseline is kept beside its spec, so a picture can be checked only from a spec's file")
	}
	err := c.judge(ctx, question)
	if errors.Is(err, errFirstOfTwo) {
		err = c.judge(ctx, question)
	}
	return err
}

// errFirstOfTwo asks for a second picture at once. A new baseline is written only when two in a row are the same.
var errFirstOfTwo = fmt.Errorf("%w while it was pictured", browser.ErrStale)

func (c *Camera) judge(ctx context.Context, question inpage.Question) error {
	defer c.unfreeze(ctx)
	file, err := c.take(ctx, question)
	if err != nil {
		return err
	}
	picture := plan.Picture{Name: question.Expected, Baseline: filepath.Join(plan.PicturesFor(c.SpecPath), file)}
	baseline, err := os.ReadFile(picture.Baseline)
	missing := errors.Is(err, fs.ErrNotExist)
	if !missing && (err != nil || len(baseline) == 0) {
		return fault.New(plan.CauseInput, "the baseline %s is empty or cannot be read: delete it, and the next run writes it anew", picture.Baseline)
	}
	var result inpage.Comparison
	args := page.Args{"baseline": baseline, "check": question.Check, "keep": c.Elapsed() >= c.Limit}
	if err := c.Tabs.Current.CallMain(ctx, "comparePicture", args, &result); err != nil {
		return err
	}
	c.Result.Pictures = slices.DeleteFunc(c.Result.Pictures, func(earlier plan.Picture) bool { return earlier.Baseline == picture.Baseline })
	switch {
	case missing:
		return c.first(picture, result)
	case result.Same:
		c.withdraw(picture)
		return nil
	}
	return c.changed(picture, baseline, result)
}

func (c *Camera) subject() string {
	if c.Target == nil {
		return "the page"
	}
	return c.Target.Map(c.Vars.Expand).String()
}

const restlessHint = `It does not hold still. Leave out what changes by itself, as in: ignoring the clock.`

// writing keeps two scenarios that share a new picture from each writing its own.
var writing sync.Mutex

// first deals with a picture that has no baseline.
func (c *Camera) first(picture plan.Picture, result inpage.Comparison) error {
	if len(result.Unfound) > 0 {
		failure := fault.New(plan.CauseGone, "there is no %q on the page to ignore", result.Unfound[0])
		failure.Hint = "Quote a text that it shows, or give its selector, as in: ignoring css=.advert."
		return fault.Temporary{Failure: failure}
	}
	if !result.Same && len(result.Changes) == 0 {
		return errFirstOfTwo
	}
	if !result.Same {
		failure := fault.New(plan.CauseAmbiguous, "%s keeps changing, so no baseline was written", c.subject())
		failure.Details, failure.Hint = result.Changes, restlessHint
		return fault.Temporary{Failure: failure}
	}
	if !c.MayWrite {
		failure := fault.New(plan.CauseInput, "there is no baseline %s", picture.Baseline)
		failure.Hint = "An ordinary `darn run` writes it. `darn approve` accepts the picture that this run took."
		c.keep(picture, nil, result)
		return failure
	}
	writing.Lock()
	defer writing.Unlock()
	if _, err := os.Stat(picture.Baseline); err == nil {
		return fault.Temporary{Failure: fault.New(plan.CauseEnvironment, "another scenario has just written %s", picture.Baseline)}
	}
	if err := disk.Write(picture.Baseline, result.Picture, 0o644); err != nil {
		return fault.New(plan.CauseEnvironment, "the baseline cannot be written: %v", err)
	}
	c.Note("there was no baseline, so nothing was compared: look at %s, and commit it", picture.Baseline)
	picture.Written = true
	c.keep(picture, nil, result)
	c.withdraw(picture)
	return nil
}

func (c *Camera) changed(picture plan.Picture, baseline []byte, result inpage.Comparison) error {
	failure := fault.New(plan.CauseApp, "%s does not look like %q", c.subject(), picture.Name)
	failure.Details, failure.Hint = result.Changes, "The HTML report shows the difference. If it is meant, `darn approve` accepts it."
	if !result.Steady {
		failure.Hint = restlessHint
	}
	for _, words := range result.Unfound {
		failure.Details = append(failure.Details, fmt.Sprintf("there is no %q on the page to ignore", words))
	}
	c.keep(picture, baseline, result)
	return fault.Temporary{Failure: failure}
}

// keep puts a comparison's pictures with the report, if it has any, and offers the new one for approval.
func (c *Camera) keep(picture plan.Picture, baseline []byte, result inpage.Comparison) {
	if result.Picture == nil {
		return
	}
	picture.Changes = slices.Clone(result.Changes)
	defer func() { c.Result.Pictures = append(c.Result.Pictures, picture) }()
	if c.ReportDir == "" {
		return
	}
	name, _, _ := strings.Cut(filepath.Base(picture.Baseline), ".")
	digest := sha256.Sum256(fmt.Appendf(nil, "%s\n%s\n%d", picture.Baseline, c.ScenarioName, c.Step.Line))
	var failures []error
	save := func(label string, png []byte) string {
		if png == nil {
			return ""
		}
		path := filepath.Join(c.ReportDir, Folder, fmt.Sprintf("%s-%x.%s.png", name, digest[:4], label))
		failures = append(failures, disk.WriteUnsynced(path, png, 0o644))
		return path
	}
	picture.Before, picture.After, picture.Difference = save("before", baseline), save("after", result.Picture), save("difference", result.Difference)
	if !picture.Written {
		failures = append(failures, offer(c.ReportDir, picture, baseline, c.Redactor.Redact))
	}
	if err := errors.Join(failures...); err != nil {
		c.Note("the pictures could not be kept with the report: %v", err)
	}
}

// withdraw removes any picture that an earlier run left waiting for approval, since the baseline is right as it is.
func (c *Camera) withdraw(picture plan.Picture) {
	if c.ReportDir != "" {
		// Usually there is no such file. One that cannot be removed is harmless: Approve refuses it once the baseline
		// changes.
		_ = os.Remove(offerPath(c.ReportDir, picture.Baseline))
	}
}

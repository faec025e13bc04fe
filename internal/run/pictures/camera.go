// Package pictures compares a page or an element with its baseline, and keeps the pictures that
// wait for approval. The engine in the page holds the page still and compares. This package
// takes the screenshots and keeps the files.
package pictures

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/run/act"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/settling"
)

// Camera performs one picture check.
type Camera struct {
	*act.Act
	Tabs *page.Tabs
	Wait *settling.Waiter
	// Secrets lists the texts to mask before a screenshot is taken.
	Secrets func(context.Context) ([]string, error)
	// SpecPath says where the baselines are, since they are kept beside the spec. Together with ScenarioName, it also
	// gives the report's pictures unique names.
	SpecPath, ScenarioName string
	// ReportDir receives the pictures that did not match. Without one, none is kept.
	ReportDir string
	// MayWrite lets a missing baseline be written.
	MayWrite bool
}

// take makes the screenshots of a question's subject, and returns the file name of its baseline. The page script joins
// them into one picture and keeps that, for the comparison.
func (c *Camera) take(ctx context.Context, question inpage.Question) (file string, err error) {
	question.Ask = inpage.AskPose
	for file == "" && err == nil {
		var png []byte
		if png, err = c.shoot(ctx, question); err == nil {
			err = c.Tabs.Current.CallMain(ctx, "addShot", page.Args{"png": png, "name": question.Expected, "platform": runtime.GOOS}, &file)
		}
	}
	return file, err
}

// shoot takes one screenshot. The engine holds the page still before it, and confirms afterwards that nothing moved.
func (c *Camera) shoot(ctx context.Context, question inpage.Question) (png []byte, err error) {
	// A tall page takes many screenshots, so each gets the step's whole timeout.
	defer func(started time.Time) { c.Started = started }(c.Started)
	c.Restart()
	pose := func() error {
		_, err := c.Wait.Ask(ctx, question)
		return err
	}
	var left error
	err = c.Wait.Until(ctx, func() (err error) {
		if question.Camera.Secrets, err = c.Secrets(ctx); err == nil {
			err = pose()
		}
		// The document or the element has gone, and waiting here cannot help. Return, so that the whole check starts
		// again.
		if errors.Is(err, browser.ErrStale) || fault.IsGone(err) {
			left = err
			return nil
		}
		if err == nil {
			png, err = c.screenshot(ctx)
		}
		if err == nil {
			err = pose()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return png, left
}

func (c *Camera) screenshot(ctx context.Context) (png []byte, err error) {
	p := c.Tabs.Current
	err = p.Do(ctx, func(ctx context.Context) error {
		png, err = p.Tab.Screenshot(ctx)
		return err
	})
	return png, err
}

// unfreeze lets the page's animations run again. An error only means that the page has gone.
func (c *Camera) unfreeze(ctx context.Context) {
	_, _ = c.Wait.Ask(ctx, inpage.Question{Ask: inpage.AskRelax})
}

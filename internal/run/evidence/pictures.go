package evidence

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// TakeScreenshot saves a picture of the page, once it is ready, with the step's result.
func (c *Collector) TakeScreenshot(ctx context.Context) error {
	err := c.Wait.Until(ctx, func() (err error) {
		_, _, err = c.Find.Area(ctx, nil)
		return err
	})
	if err == nil {
		c.Result.Screenshot, err = c.screenshot(ctx, "step")
	}
	return err
}

// Secrets lists the texts to cover in a picture of the page, the longest first.
func (c *Collector) Secrets(ctx context.Context) ([]string, error) {
	secrets := c.Redactor.Values()
	if len(secrets) == 0 {
		return nil, nil
	}
	// The page may show one in Base64 or escaped, which only the redactor knows.
	err := page.AskAll(ctx, c.page(), "paintedText", nil, func(_ page.View, text string) { secrets = append(secrets, c.Redactor.Found(text)...) })
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return slices.Compact(secrets), err
}

// Picture is a PNG of the window with the secrets covered.
func (c *Collector) Picture(ctx context.Context) ([]byte, error) {
	secrets, err := c.Secrets(ctx)
	if err != nil {
		return nil, err
	}
	if len(secrets) > 0 {
		defer func() { _ = page.AskAll(ctx, c.page(), "mask", []string{}, func(page.View, any) {}) }()
		if err := page.AskAll(ctx, c.page(), "mask", secrets, func(page.View, any) {}); err != nil {
			return nil, err
		}
	}
	var picture []byte
	err = c.page().Do(ctx, func(ctx context.Context) (err error) {
		picture, err = c.page().Tab.Screenshot(ctx)
		return err
	})
	return picture, err
}

// screenshot saves a picture in the report's folder.
func (c *Collector) screenshot(ctx context.Context, label string) (string, error) {
	if c.ReportDir == "" {
		return "", nil
	}
	picture, err := c.Picture(ctx)
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256([]byte(c.SpecPath + "\n" + c.ScenarioName))
	title := strings.ReplaceAll(locating.Snake(c.Redactor.Redact(c.ScenarioName), 6), "_", "-")
	name := fmt.Sprintf("%.50s-%x-%s-%d.png", title, digest[:3], label, c.Step.Line)
	if label == "step" && c.Value != "" {
		name = strings.TrimSuffix(filepath.Base(c.Redactor.Redact(c.ExpandedValue())), ".png") + ".png"
	}
	path := filepath.Join(c.ReportDir, "screenshots", name)
	return path, disk.Write(path, picture, 0o644)
}

// Trace saves a picture of the page after the scenario's nth step, and returns its
// path. A picture that cannot be had is left out: it has no bearing on the verdict.
func (c *Collector) Trace(ctx context.Context, n int) string {
	c.Limit = evidenceLimit
	// Masks are lost when the document changes, so wait for any navigation to end, and drop the picture if one began
	// meanwhile.
	if c.Wait.Until(ctx, func() error { _, _, err := c.Find.Area(ctx, nil); return err }) != nil {
		return ""
	}
	before, _ := c.page().Where(ctx)
	picture, err := c.Picture(ctx)
	if after, _ := c.page().Where(ctx); err != nil || after.URL != before.URL || c.page().Tab.Activity().Navigating {
		return ""
	}
	digest := sha256.Sum256([]byte(c.SpecPath + "\n" + c.ScenarioName))
	path := filepath.Join(c.ReportDir, "trace", fmt.Sprintf("%x-%d.png", digest[:6], n))
	if disk.WriteUnsynced(path, picture, 0o644) != nil {
		return ""
	}
	return path
}

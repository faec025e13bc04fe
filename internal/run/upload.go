package run

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

func uploadPaths(value, specFile string) []string {
	var paths []string
	for path := range strings.Lines(value) {
		if path = strings.TrimSpace(path); !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(specFile), path)
		}
		if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
		paths = append(paths, path)
	}
	return paths
}

func (a *act) upload(ctx context.Context, n *need) error {
	paths := uploadPaths(a.value(), cmp.Or(a.step.File, a.job.spec.Path))
	return a.until(ctx, func() error {
		n.gesture = ""
		el, err := a.usable(ctx, n)
		if err != nil {
			return err
		}
		reading, err := a.read(ctx, el)
		if err != nil {
			return err
		}
		if !reading.States[plan.Enabled] {
			return waiting(plan.CauseApp, "%s is disabled", a.name(n))
		}
		err = a.page.input(ctx, func(bounded context.Context) error {
			if reading.Entry == inpage.ByFile {
				return el.frame.SetFiles(bounded, el.Ref, paths)
			}
			return el.frame.ChooseFiles(bounded, paths, func() error {
				_, err := a.clickOnce(ctx, n)
				return err
			})
		})
		if errors.Is(err, errHung) && reading.Entry != inpage.ByFile {
			return fail(plan.CauseApp, "%s did not open a file chooser", a.name(n))
		}
		if err != nil {
			return err
		}
		return a.page.turn(ctx, el.frame)
	})
}

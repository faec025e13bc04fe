package input

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
)

// Upload gives the action's files to its target.
func (in *Actor) Upload(ctx context.Context) error {
	return in.upload(ctx, in.Find.Need(inpage.ForUpload))
}

// UploadPaths returns the files that an Upload names, one on each line, as absolute paths.
func UploadPaths(value, specFile string) []string {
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

func (in *Actor) upload(ctx context.Context, n *locating.Need) error {
	paths := UploadPaths(in.ExpandedValue(), in.File)
	return in.Wait.Until(ctx, func() error {
		n.Gesture = ""
		el, err := in.Find.FindAndRecord(ctx, n)
		if err != nil {
			return err
		}
		reading, err := in.Find.Read(ctx, el)
		if err != nil {
			return err
		}
		if !reading.States[plan.Enabled] {
			return fault.NotYet(plan.CauseApp, "%s is disabled", in.Find.Name(n))
		}
		err = in.page().Input(ctx, func(bounded context.Context) error {
			if reading.Entry == inpage.ByFile {
				return el.Frame.SetFiles(bounded, el.Ref, paths)
			}
			return el.Frame.ChooseFiles(bounded, paths, func() error {
				_, err := in.ClickOnce(ctx, n)
				return err
			})
		})
		if errors.Is(err, fault.ErrHung) && reading.Entry != inpage.ByFile {
			return fault.New(plan.CauseApp, "%s did not open a file chooser", in.Find.Name(n))
		}
		if err != nil {
			return err
		}
		return in.page().Flush(ctx, el.Frame)
	})
}

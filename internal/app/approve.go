package app

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/pictures"
)

// ApproveRequest says which pictures to accept.
type ApproveRequest struct {
	// Which are names of pictures, or paths of baselines, specs or folders. None means all that wait.
	Which []string
	// DryRun only lists them.
	DryRun bool
}

// WaitingPictures lists the new and changed pictures that runs have left for approval.
func (a *Workspace) WaitingPictures() ([]plan.Picture, error) {
	return pictures.Waiting(a.path(reportsDir))
}

// Approve makes waiting pictures the baselines. To accept just one, give its Baseline.
func (a *Workspace) Approve(request ApproveRequest) (*Result, error) {
	result := NewResult()
	waiting, err := a.WaitingPictures()
	if err != nil {
		return result, err
	}
	for _, which := range request.Which {
		if !slices.ContainsFunc(waiting, func(picture plan.Picture) bool { return a.picksPicture(which, picture) }) {
			return result, &plan.InputError{Message: fmt.Sprintf("no picture that waits for approval fits %q", which), Hint: "`darn approve --dry-run` lists them."}
		}
	}
	var failures []error
	for _, picture := range waiting {
		if len(request.Which) > 0 && !slices.ContainsFunc(request.Which, func(which string) bool { return a.picksPicture(which, picture) }) {
			continue
		}
		if !request.DryRun {
			if err := a.approve(picture); err != nil {
				failures = append(failures, err)
				continue
			}
			picture.Written = true
			result.wrote(picture.Baseline)
		}
		result.Pictures = append(result.Pictures, picture)
	}
	return result, errors.Join(failures...)
}

// Decline discards a picture that waits for approval, and leaves its baseline as it is.
func (a *Workspace) Decline(baseline string) error {
	return pictures.Decline(a.path(reportsDir), baseline)
}

// approve refuses a baseline outside the project, because the list of waiting pictures may have been copied from
// another machine.
func (a *Workspace) approve(picture plan.Picture) error {
	if _, inside := disk.Inside(a.Dir, picture.Baseline); !inside {
		return &plan.InputError{File: picture.Baseline, Message: "it is outside this project", Hint: "To accept its picture, copy " + picture.After + " over it."}
	}
	return pictures.Approve(a.path(reportsDir), picture.Baseline)
}

// picksPicture reports whether an argument of darn approve selects a picture: by its name, its baseline, a folder
// above that, or its spec.
func (a *Workspace) picksPicture(which string, picture plan.Picture) bool {
	_, under := disk.Inside(a.path(which), picture.Baseline)
	_, ofSpec := disk.Inside(plan.PicturesFor(a.path(which)), picture.Baseline)
	return under || ofSpec && filepath.Ext(which) != "" || strings.EqualFold(which, picture.Name)
}

// noteBaselines lists the baselines that a pass wrote among the result's files.
func (r *Result) noteBaselines() {
	for _, test := range r.Tests {
		for _, step := range test.Results {
			for _, picture := range step.Pictures {
				if picture.Written {
					r.wrote(picture.Baseline)
				}
			}
		}
	}
}

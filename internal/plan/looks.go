package plan

import (
	"path/filepath"
	"strings"
)

// What a check reads of how a page looks.
const (
	OfPicture       Subject = "picture"        // the whole page or Target, compared with the baseline that Value names
	OfWindowPicture Subject = "window_picture" // the same, of the window as it is scrolled
	OfLayout        Subject = "layout"         // Value is one of the layouts below
	OfOverlap       Subject = "overlap"        // whether Target and To are drawn in the same place
	OfScrollbar     Subject = "scrollbar"      // of the page or Target; Value is horizontal or vertical
	OfAccessibility Subject = "accessibility"  // violations; Value is such as "WCAG 2.2 AA, serious, except color-contrast"
)

// The layouts that OfLayout checks.
const (
	InView      = "in view"
	FullyInView = "fully in view"
	Overlapped  = "overlapped"
	CutOff      = "cut off"
)

// TakesPicture reports whether the check compares a picture with a baseline.
func (c Check) TakesPicture() bool { return c.Of == OfPicture || c.Of == OfWindowPicture }

// Map returns a copy in which change has rewritten every template. It returns nil for nil.
func (c *Check) Map(change func(string) string) *Check {
	if c == nil || len(c.Ignoring) == 0 {
		return c
	}
	out := *c
	out.Ignoring = nil
	for _, target := range c.Ignoring {
		out.Ignoring = append(out.Ignoring, target.Map(change))
	}
	return &out
}

// Picture is what a picture check found, when it did not simply match. Its paths are of PNG files.
type Picture struct {
	Name string `json:"name"`
	// Baseline is the file beside the spec. Written is true if this run made it.
	Baseline string `json:"baseline"`
	Written  bool   `json:"written,omitempty"`
	// Before, After and Difference are kept with the report. A picture with no baseline has only After.
	Before     string `json:"before,omitempty"`
	After      string `json:"after,omitempty"`
	Difference string `json:"difference,omitempty"`
	// Changes say in words which elements moved or changed.
	Changes []string `json:"changes,omitempty"`
}

// PicturesFor is the folder of a spec's baselines: specs/checkout.pictures for specs/checkout.md.
func PicturesFor(specPath string) string {
	return strings.TrimSuffix(specPath, filepath.Ext(specPath)) + PicturesSuffix
}

// PicturesSuffix ends the name of every folder of baselines.
const PicturesSuffix = ".pictures"

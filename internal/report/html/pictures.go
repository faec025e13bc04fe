package html

import "github.com/darn/darn/internal/plan"

// comparison is a picture check that did not simply match.
type comparison struct {
	plan.Picture
	Views []*picture
}

func comparisonsOf(result plan.StepResult) (all []comparison) {
	for _, p := range result.Pictures {
		c, after := comparison{Picture: p}, "After"
		if p.Before == "" {
			after = "New picture"
		}
		for _, view := range [][2]string{{p.Before, "Before"}, {p.After, after}, {p.Difference, "Difference"}} {
			if view[0] != "" {
				c.Views = append(c.Views, &picture{Path: view[0], Alt: view[1] + ": " + p.Name, Caption: view[1]})
			}
		}
		all = append(all, c)
	}
	return all
}

func viewsOf(all []comparison) (views []*picture) {
	for _, c := range all {
		views = append(views, c.Views...)
	}
	return views
}

// compare gives a step its pictures. Those of the step that failed take the place of the failure's screenshot.
func (s *scenario) compare(next *step) {
	next.Compared = comparisonsOf(next.StepResult)
	if len(next.Compared) > 0 && s.Shot != nil && next.Screenshot == s.Shot.Path {
		s.Compared, s.Shot, next.Compared = next.Compared, nil, nil
	}
}

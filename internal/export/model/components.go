package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// landmarkComponents name the component for each landmark that a site repeats on its pages.
var landmarkComponents = map[string]string{"header": "site_header", "footer": "site_footer", "sidebar": "sidebar", "nav": "navigation"}

// headerHeight is how far down a page a header may reach where the markup does not show one, in pixels.
const headerHeight = 160

func isComponentName(name string) bool {
	return strings.HasSuffix(name, "dialog") || slices.Contains(slices.Collect(maps.Values(landmarkComponents)), name)
}

// owner returns the name of the page object that performs a move: a component, or else its page.
func (b *builder) owner(m move) string {
	name := b.componentOf(m.Element)
	if name == "" || b.Plain {
		return m.on
	}
	if b.Suite.Page(name) == nil {
		b.Suite.ensurePage(name).Component = true
	}
	return name
}

func (b *builder) componentOf(element *plan.Element) string {
	if element == nil {
		return ""
	}
	switch was := element.Fingerprint; {
	case was.Landmark == "dialog":
		if title := ifHasLetters(digits.ReplaceAllString(plainWords(was.Dialog), "")); title != "" {
			return strings.TrimSuffix(firstWords(title, 3), "_dialog") + "_dialog"
		}
		return "dialog"
	case loginWords.MatchString(element.Page) && was.Form != "":
		return "" // The form of a login page is that page, whatever frames it.
	case len(b.atTop[placeKey(element)]) > 1:
		return landmarkComponents["header"]
	default:
		return landmarkComponents[was.Landmark]
	}
}

// controlsAtTop returns the pages on which each link or button was seen near the top, outside any landmark. One that
// has the same place on several pages is taken to be in the site's header.
func controlsAtTop(specs []*plan.Spec) map[placeOnPage]map[string]bool {
	pages := map[placeOnPage]map[string]bool{}
	for action := range eachAction(specs...) {
		element := action.Element
		if element == nil {
			continue
		}
		if was := element.Fingerprint; (was.Role == "link" || was.Role == "button") && was.Landmark+was.Form+was.Row == "" && was.Box[3] > 0 && was.Box[1] < headerHeight {
			if pages[placeKey(element)] == nil {
				pages[placeKey(element)] = map[string]bool{}
			}
			pages[placeKey(element)][element.Page] = true
		}
	}
	return pages
}

// placeOnPage identifies a control across pages by its markup and its position.
type placeOnPage struct {
	markup string
	x, y   int
}

func placeKey(element *plan.Element) placeOnPage {
	was := element.Fingerprint
	marks := append([]string{was.Tag, was.ID, was.TestID, was.Href, digits.ReplaceAllString(was.Name, "")}, was.Classes...)
	return placeOnPage{strings.Join(marks, " "), was.Box[0], was.Box[1]}
}

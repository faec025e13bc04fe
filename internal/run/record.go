package run

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
)

// keep records an element that grounding or healing found. It comes just before
// the element is used, since using it may remove it.
func (a *act) keep(ctx context.Context, n *need, el *live) error {
	if n.kept == el.Ref {
		return nil
	}
	switch {
	case el.verdict != nil:
		if err := a.repair(ctx, n, el); err != nil {
			return err
		}
	case el.fresh && a.grounding:
		element, err := a.record(ctx, n, el, "")
		if err != nil {
			return err
		}
		element.Page, element.Name = a.Page, a.elementName(n.target, element.Fingerprint.Traits)
		*n.slot = element
		if el.Fit != inpage.Exact && n.target != (plan.Target{}) {
			a.note("took %s to mean the %s", a.name(n), el.Traits.Describe())
		} else if el.LooseScope {
			a.note("%s matched its row or section only in part", a.name(n))
		}
	}
	if n.target.Name != "" && el.Traits.Name != "" {
		a.fullNames[a.name(n)] = el.Traits.Name
	}
	n.kept = el.Ref
	return nil
}

func (a *act) record(ctx context.Context, n *need, el *live, naming inpage.Naming) (*plan.Element, error) {
	target, _ := splitFrame(n.target.Map(a.values.expand))
	query := inpage.Query{Target: target, Use: n.use, Ref: el.Ref, Naming: naming, Variable: !isLiteral(n.target.Name + n.target.Selector)}
	var recording inpage.Recording
	if err := a.page.call(ctx, el.frame, "record", query, &recording); err != nil {
		return nil, err
	}
	via, err := a.viaOf(ctx, el.frame)
	if err != nil {
		return nil, err
	}
	template := a.templater(n.target)
	fingerprint := plan.Fingerprint{Traits: recording.Traits, Reads: recording.Naming != inpage.OwnText, LookAlikes: match.LookAlikes(recording.Traits, recording.Others)}
	element := &plan.Element{Via: append(via, recording.Via...), Fingerprint: fingerprint.Map(template)}
	for _, locator := range recording.Locators {
		if kept, ok := a.portable(locator, template); ok && !slices.ContainsFunc(element.Locators, func(l plan.Locator) bool { return l.String() == kept.String() }) {
			element.Locators = append(element.Locators, kept)
		}
	}
	if len(element.Locators) == 0 {
		element.Locators = []plan.Locator{{By: "css", Value: recording.Path}}
	}
	return element, nil
}

func (a *act) templater(target plan.Target) func(string) string {
	return a.values.templater(strings.Join(plan.Action{Target: &target}.Templates(), " "))
}

// portable writes a locator's fixed literals into it, and keeps as templates those
// that hold a variable or secret. It refuses one that would not find the same again.
func (a *act) portable(locator plan.Locator, template func(string) string) (plan.Locator, bool) {
	kept := plan.Locator{By: locator.By, Value: locator.Value, Text: template(locator.Text)}
	for _, literal := range locator.Args {
		kept.Args = append(kept.Args, template(literal))
	}
	same := func(text string) string { return text }
	bound := locator.Bind(same)
	if again := kept.Bind(a.values.expand); again.Value != bound.Value || again.Text != bound.Text || a.values.hide(bound.Value) != bound.Value {
		return kept, false
	}
	if isLiteral(strings.Join(kept.Args, " ")) {
		kept.Value, kept.Args = bound.Value, nil
	}
	// A value that stands in the selector's own syntax cannot be swapped for the next run's.
	return kept, isLiteral(template(locator.Value)) || locator.Value == strings.TrimPrefix(a.selector(), locator.By+"=")
}

func (a *act) selector() string {
	if a.Target == nil {
		return ""
	}
	return a.Target.Selector
}

// viaOf returns the hops from the top document to a frame.
func (a *act) viaOf(ctx context.Context, frame browser.Frame) ([]plan.Hop, error) {
	parent, ref, err := a.page.owner(ctx, frame)
	if err != nil || parent == nil {
		return nil, err
	}
	var hops []plan.Hop
	if err := a.page.call(ctx, parent, "frameVia", args{"ref": ref}, &hops); err != nil {
		return nil, err
	}
	outer, err := a.viaOf(ctx, parent)
	return append(outer, hops...), err
}

var roleNouns = map[string]string{
	"textbox": "field", "searchbox": "field", "spinbutton": "field", "combobox": "dropdown", "listbox": "dropdown",
	"menuitem": "item", "listitem": "item", "img": "image", "paragraph": "", "status": "", "cell": "", "definition": "",
}

// elementName names an element as a page object would: username_field, edit_button_ann_lee.
func (a *act) elementName(target plan.Target, traits plan.Traits) string {
	noun, known := roleNouns[traits.Role]
	if !known {
		noun = cmp.Or(traits.Role, target.Noun)
	}
	name := snake(cmp.Or(target.Name, traits.Name, string(target.Kind), target.Noun, traits.Field, traits.ID), 5)
	if target.Name == "" && (target.Kind == plan.KindUsername || target.Kind == plan.KindPassword || target.Kind == plan.KindSearch) {
		name = string(target.Kind)
	}
	if target.Ordinal != 0 {
		name = cmp.Or(map[int]string{-1: "last", 1: "first", 2: "second", 3: "third"}[target.Ordinal], "nth") + "_" + name
	}
	if !strings.HasSuffix(name, noun) {
		name += "_" + snake(noun, 2)
	}
	if target.Scope != nil {
		name += "_" + snake(cmp.Or(target.Scope.Target.Name, string(target.Scope.Target.Kind)), 3)
	}
	return cmp.Or(strings.Trim(name, "_"), traits.Tag)
}

func snake(text string, most int) string {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text))
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(words[:min(len(words), most)], "_")
}

var (
	recordID  = regexp.MustCompile(`\d{2}|^\d|[{•]`)
	extension = regexp.MustCompile(`(^index)?\.\w{2,5}$`)
)

// pageName names the current page by the end of its path, without the ids in it.
func (a *act) pageName(ctx context.Context) string {
	var where inpage.Where
	// A failure here will come again, and be reported, in the action itself.
	_ = a.until(ctx, func() (err error) {
		where, err = a.page.where(ctx)
		return err
	})
	u, err := url.Parse(where.URL)
	if err != nil {
		return "home"
	}
	var parts []string
	for _, part := range strings.Split(a.values.templater("")(u.Path), "/") {
		if name := snake(extension.ReplaceAllString(part, ""), 3); name != "" && !recordID.MatchString(part) {
			parts = append(parts, name)
		}
	}
	return cmp.Or(strings.Join(parts[max(len(parts)-2, 0):], "_"), "home")
}

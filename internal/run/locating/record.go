package locating

import (
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/run/vars"
)

// Record records an element that grounding or healing found. It comes just before
// the element is used, since using it may remove it.
func (f *Finder) Record(ctx context.Context, n *Need, el *Element) error {
	if n.kept == el.Ref {
		return nil
	}
	switch {
	case el.Verdict != nil:
		if err := f.repair(ctx, n, el); err != nil {
			return err
		}
	case el.Described && f.Recording:
		element, err := f.capture(ctx, n, el, "")
		if err != nil {
			return err
		}
		// The action may have begun on the page before, while that was still on its way here.
		element.Page, element.Name = f.PageName(ctx), f.elementName(n.Target, element.Fingerprint.Traits)
		*n.Slot = element
		if el.Fit != inpage.Exact && n.Target != (plan.Target{}) {
			f.Note("took %s to mean the %s", f.Name(n), el.Traits.Describe())
		} else if el.LooseScope {
			f.Note("%s matched its row or section only in part", f.Name(n))
		}
	}
	n.kept = el.Ref
	f.rememberStep(n, el)
	return nil
}

// capture asks the page for an element's locators and fingerprint.
func (f *Finder) capture(ctx context.Context, n *Need, el *Element, naming inpage.Naming) (*plan.Element, error) {
	target, _ := splitFrame(n.Target.Map(f.Vars.Expand))
	query := inpage.Query{Target: target, Use: n.Use, Ref: el.Ref, Naming: naming, Variable: !vars.IsLiteral(n.Target.Name + n.Target.Selector)}
	var recording inpage.Recording
	if err := f.page().Call(ctx, el.Frame, "record", query, &recording); err != nil {
		return nil, err
	}
	via, err := f.viaOf(ctx, el.Frame)
	if err != nil {
		return nil, err
	}
	template := f.Templater(n.Target)
	fingerprint := plan.Fingerprint{Traits: recording.Traits, Reads: recording.Naming != inpage.OwnText, LookAlikes: match.LookAlikes(recording.Traits, recording.Others)}
	fingerprint.Part, fingerprint.Holders, fingerprint.Markup = recording.Part, recording.Holders, recording.Markup
	fingerprint.Spoken, fingerprint.Typed = match.Spoken(recording.Traits, f.Memory.words), f.typedIn(n, recording.Traits)
	element := &plan.Element{Via: append(via, recording.Via...), Fingerprint: fingerprint.Map(template)}
	for _, locator := range recording.Locators {
		if kept, ok := f.portable(locator, template); ok && !slices.ContainsFunc(element.Locators, func(l plan.Locator) bool { return l.String() == kept.String() }) {
			element.Locators = append(element.Locators, kept)
		}
	}
	if len(element.Locators) == 0 {
		element.Locators = []plan.Locator{{By: "css", Value: recording.Path}}
	}
	return element, nil
}

// Templater returns the function that turns page text into a template, for a step that names this target.
func (f *Finder) Templater(target plan.Target) func(string) string {
	return f.Vars.Templater(strings.Join(plan.Action{Target: &target}.Templates(), " ") + f.typedVariables())
}

// portable rewrites a locator for the plan, so that it works on later runs: a value of a variable or secret in it
// becomes {name} or ${NAME}. It reports false if that cannot be done safely.
func (f *Finder) portable(locator plan.Locator, template func(string) string) (plan.Locator, bool) {
	kept := plan.Locator{By: locator.By, Value: locator.Value, Text: template(locator.Text)}
	for _, literal := range locator.Args {
		kept.Args = append(kept.Args, template(literal))
	}
	same := func(text string) string { return text }
	bound := locator.Bind(same)
	if again := kept.Bind(f.Vars.Expand); again.Value != bound.Value || again.Text != bound.Text || f.Vars.HidePasswords(bound.Value) != bound.Value {
		return kept, false
	}
	if vars.IsLiteral(strings.Join(kept.Args, " ")) {
		kept.Value, kept.Args = bound.Value, nil
	}
	// If a variable's value is part of the selector's syntax, such as an id, it cannot be replaced on the next run.
	// Such a selector is kept only if the step itself wrote it.
	return kept, vars.IsLiteral(template(locator.Value)) || locator.Value == strings.TrimPrefix(f.selector(), locator.By+"=")
}

func (f *Finder) selector() string {
	if f.Target == nil {
		return ""
	}
	return f.Target.Selector
}

// viaOf returns the hops from the top document to a frame.
func (f *Finder) viaOf(ctx context.Context, frame browser.Frame) ([]plan.Hop, error) {
	parent, ref, err := f.page().Owner(ctx, frame)
	if err != nil || parent == nil {
		return nil, err
	}
	var hops []plan.Hop
	if err := f.page().Call(ctx, parent, "frameVia", page.Args{"ref": ref}, &hops); err != nil {
		return nil, err
	}
	outer, err := f.viaOf(ctx, parent)
	return append(outer, hops...), err
}

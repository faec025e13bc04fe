package run

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

var (
	// identifying matches a selector that only names an element. Any other, such as
	// li.done or #cart li, also says what state the element is in, or where.
	identifying = regexp.MustCompile(`^(?:css=)?[\w-]*(?:#[\w-]+|\[(?:id|name|data-(?:test(?:-?id)?|qa|cy))=(?:"[^"]*"|'[^']*'|[\w-]+)\])+$|^(?:id|data-test(?:-?id)?)=[\w-]+$`)
	numbered    = regexp.MustCompile(`>>\s*nth=`)
)

// byPosition reports whether a selector picks among its matches by number, whatever stands there today.
func byPosition(target plan.Target) bool {
	return target.InDialect() && numbered.MatchString(target.Selector)
}

// neverHeals reports whether an action's selector says more than which element is meant.
func (a *act) neverHeals() bool {
	return a.Target.InDialect() && (byPosition(*a.Target) || a.Check != nil && !identifying.MatchString(strings.TrimPrefix(a.Target.Selector, plan.Dialect)))
}

type inspected struct {
	Count, Seen int
	First       *inpage.Match
	Readings    []inpage.Reading
	HTML        string
	Headers     []string
}

func (a *act) inspect(ctx context.Context, selector string, query args) (found inspected, err error) {
	query["selector"] = strings.TrimPrefix(a.values.expand(selector), plan.Dialect)
	err = a.page.callMain(ctx, "inspect", query, &found)
	return found, err
}

// checkSelected decides a check on a selector in Playwright's dialect. The selector
// itself is evaluated on every run, since it is part of what is expected.
func (a *act) checkSelected(ctx context.Context, n *need) error {
	check, want := *a.Check, a.value()
	absence := check.Not && (check.Of != plan.OfState || want == plan.Visible || want == plan.Attached)
	found, err := a.inspect(ctx, n.target.Selector, args{"attribute": check.Attribute, "all": absence && check.Of != plan.OfState})
	if err != nil {
		return err
	}
	a.observed = strconv.Itoa(found.Count)
	presence := check.Of == plan.OfState && (want == plan.Visible || want == plan.Attached)
	mayHeal := !absence && !a.neverHeals()
	if presence {
		// With no content to check, only its own text can show that another element is this one.
		n.use = inpage.ForPoint
	}
	switch {
	case check.Of == plan.OfCount:
		return a.checkNumber("the count of "+a.name(n), found.Count)
	case presence && absence && (found.Count == 0 || want == plan.Visible && found.Seen == 0):
		return nil
	case presence && absence:
		return a.mismatch(a.name(n)+" is still on the page", found.First.Traits.Describe())
	case found.Count == 0 && mayHeal && !a.grounding && a.Element != nil:
		return a.checkHealed(ctx, n, presence)
	case found.Count == 0:
		return a.gone(ctx, n, a.page.steady())
	}
	el := &live{Match: inpage.Match{Ref: found.First.Ref, Fit: inpage.Exact}, fresh: true}
	if err := a.checkFound(n, el, found); err != nil || !mayHeal || !a.grounding || a.Frozen || found.Count > 1 || found.Seen == 0 {
		return err
	}
	if el.frame, err = a.page.main(ctx); err != nil {
		return err
	}
	return a.keep(ctx, n, el)
}

// checkFound checks the first match or, for an absence, every one.
func (a *act) checkFound(n *need, el *live, found inspected) error {
	switch {
	case a.Check.Of == plan.OfState && a.Value == plan.Attached:
		return nil
	case a.Check.Of == plan.OfHeaders:
		if a.observed = strings.Join(found.Headers, "|"); tidy(a.observed) != tidy(a.value()) {
			return a.mismatch("the table's headers are not as expected", a.observed)
		}
		return nil
	case a.Check.Of == plan.OfText && !found.Readings[0].Password:
		a.observed = a.excerpt(found.Readings[0].Text.Text, a.value())
	default:
		a.observed = ""
	}
	for _, reading := range found.Readings {
		// An icon's label does not stand for its text here.
		reading.Label = ""
		if err := a.checkReading(n, el, reading); err != nil {
			return err
		}
	}
	return nil
}

// checkHealed checks the element that a selector used to name.
func (a *act) checkHealed(ctx context.Context, n *need, presence bool) error {
	el, err := a.look(ctx, n)
	if err != nil {
		return err
	}
	if presence {
		was := a.values.expand(a.Element.Fingerprint.Name)
		if el.verdict != nil && (was == "" || foldName(was) != foldName(a.values.hide(el.Traits.Name))) {
			return a.gone(ctx, n, nil)
		}
		return a.keep(ctx, n, el)
	}
	reading, err := a.read(ctx, el)
	if err != nil {
		return err
	}
	a.observed = ""
	return cmp.Or(a.keep(ctx, n, el), a.checkReading(n, el, reading))
}

func (a *act) checkNumber(what string, got int) error {
	want, err := strconv.Atoi(strings.TrimSpace(a.value()))
	if err != nil {
		return fail(plan.CauseInput, "%q is not a whole number", a.value())
	}
	if holds := map[plan.Op]bool{plan.Equals: got == want, plan.AtLeast: got >= want, plan.AtMost: got <= want}[a.Check.Op]; !holds {
		return a.mismatch(what+" is not as expected", strconv.Itoa(got))
	}
	return nil
}

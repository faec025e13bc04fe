package checking

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/locating"
	"github.com/darn/darn/internal/run/page"
)

// checkSelected decides a check on a selector in Playwright's dialect. The selector
// itself is evaluated on every run, since it is part of what is expected.
func (c *Checker) checkSelected(ctx context.Context, n *locating.Need) error {
	check, want := *c.Check, c.ExpandedValue()
	absence := check.Not && (check.Of != plan.OfState || want == plan.Visible || want == plan.Attached)
	found, err := c.Find.Inspect(ctx, n.Target.Selector, page.Args{"attribute": check.Attribute, "all": absence && check.Of != plan.OfState})
	if err != nil {
		return err
	}
	c.Observed = strconv.Itoa(found.Count)
	presence := check.Of == plan.OfState && (want == plan.Visible || want == plan.Attached)
	mayHeal := !absence && !c.Find.NeverHeals()
	if presence {
		// With no content to check, only its own text can show that another element is this one.
		n.Use = inpage.ForPoint
	}
	switch {
	case check.Of == plan.OfCount:
		return c.checkNumber("the count of "+c.Find.Name(n), found.Count)
	case presence && absence && (found.Count == 0 || want == plan.Visible && found.Seen == 0):
		return nil
	case presence && absence:
		return c.mismatch(c.Find.Name(n)+" is still on the page", found.First.Traits.Describe())
	case found.Count == 0 && mayHeal && !c.Recording && c.Element != nil:
		return c.checkHealed(ctx, n, presence)
	case found.Count == 0:
		return c.Find.NotFound(ctx, n, c.page().CheckNotNavigating())
	}
	el := &locating.Element{Match: inpage.Match{Ref: found.First.Ref, Fit: inpage.Exact}, Described: true}
	if err := c.checkFound(n, el, found); err != nil || !mayHeal || !c.Recording || c.Frozen || found.Count > 1 || found.Seen == 0 {
		return err
	}
	if el.Frame, err = c.page().Main(ctx); err != nil {
		return err
	}
	return c.Find.Record(ctx, n, el)
}

// checkFound checks the first match or, for an absence, every one.
func (c *Checker) checkFound(n *locating.Need, el *locating.Element, found locating.Inspected) error {
	switch {
	case c.Check.Of == plan.OfState && c.Value == plan.Attached:
		return nil
	case c.Check.Of == plan.OfHeaders:
		if c.Observed = strings.Join(found.Headers, "|"); compare.Tidy(c.Observed) != compare.Tidy(c.ExpandedValue()) {
			return c.mismatch("the table's headers are not as expected", c.Observed)
		}
		return nil
	case c.Check.Of == plan.OfText && !found.Readings[0].Password:
		c.Observed = c.excerpt(found.Readings[0].Text.Text, c.ExpandedValue())
	default:
		c.Observed = ""
	}
	for _, reading := range found.Readings {
		// An icon's label does not stand for its text here.
		reading.Label = ""
		if err := c.checkReading(n, el, reading); err != nil {
			return err
		}
	}
	return nil
}

// checkHealed checks the element that a selector used to name.
func (c *Checker) checkHealed(ctx context.Context, n *locating.Need, presence bool) error {
	el, err := c.Find.Find(ctx, n)
	if err != nil {
		return err
	}
	if presence {
		was := c.Vars.Expand(c.Element.Fingerprint.Name)
		if el.Verdict != nil && (was == "" || compare.Fold(was) != compare.Fold(c.Vars.HidePasswords(el.Traits.Name))) {
			return c.Find.NotFound(ctx, n, nil)
		}
		return c.Find.Record(ctx, n, el)
	}
	reading, err := c.Find.Read(ctx, el)
	if err != nil {
		return err
	}
	c.Observed = ""
	return cmp.Or(c.Find.Record(ctx, n, el), c.checkReading(n, el, reading))
}

func (c *Checker) checkNumber(what string, got int) error {
	want, err := strconv.Atoi(strings.TrimSpace(c.ExpandedValue()))
	if err != nil {
		return fault.New(plan.CauseInput, "%q is not a whole number", c.ExpandedValue())
	}
	if holds := map[plan.Op]bool{plan.Equals: got == want, plan.AtLeast: got >= want, plan.AtMost: got <= want}[c.Check.Op]; !holds {
		return c.mismatch(what+" is not as expected", strconv.Itoa(got))
	}
	return nil
}

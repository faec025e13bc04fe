package live

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/outline"
	"github.com/darn/darn/internal/secret"
)

const (
	mostOffers = 4
	// At most mostTexts of the offered checks are about text, and no such text is longer than longestOffer.
	mostTexts    = 3
	longestOffer = 120
)

// offerBaseline is the state of the page when checks were last offered. The next offers are about what has changed
// since.
type offerBaseline struct {
	before    *run.Snapshot
	downloads int
	// alert is the message of an alert that the person's last action opened.
	alert string
}

// offer updates the checks that are suggested to the person, from what has changed since it last ran. It gives up when
// ctx ends, which happens as soon as the person does something else.
func (r *Recording) offer(ctx context.Context) {
	live, was := r.session.page, r.offerBaseline
	downloads, _ := live.Downloads(ctx)
	if !r.stale && len(downloads) == was.downloads {
		return
	}
	now, err := live.Snapshot(ctx)
	if err != nil {
		r.stale = ctx.Err() != nil
		return
	}
	var checks []plan.Action
	if was.alert != "" {
		checks = append(checks, verify(plan.OfDialog, plan.Contains, plan.Escape(strings.Split(was.alert, "\n")[0])))
	}
	for _, download := range downloads[min(was.downloads, len(downloads)):] {
		checks = append(checks, verify(plan.OfDownload, plan.Equals, plan.Escape(download.Name)))
	}
	if len(r.entries) > 0 {
		checks = append(checks, newlyTrueChecks(ctx, live, was.before, now)...)
	}
	if ctx.Err() != nil {
		return
	}
	r.stale, r.offerBaseline, r.now.Offers = false, offerBaseline{before: now, downloads: len(downloads)}, nil
	for _, check := range checks[:min(len(checks), mostOffers)] {
		r.now.Offers = append(r.now.Offers, r.session.draft.WithoutEchoes(english.Format(check)))
	}
}

func verify(of plan.Subject, op plan.Op, value string) plan.Action {
	return plan.Action{Verb: plan.Verify, Value: value, Check: &plan.Check{Of: of, Op: op}}
}

// newlyTrueChecks returns checks that are true now and were not before, the most useful first.
func newlyTrueChecks(ctx context.Context, live *run.Live, before, now *run.Snapshot) (checks []plan.Action) {
	becameTrue := func(check plan.Action) bool {
		if live.Held(ctx, before, check, now, nil) {
			return false
		}
		holds, _ := live.Holds(ctx, check)
		return holds
	}
	candidates := changesOfText(before, now)
	for _, check := range candidates[:min(len(candidates), 3*mostTexts)] {
		if len(checks) < mostTexts && becameTrue(check) {
			checks = append(checks, check)
		}
	}
	if address, err := url.Parse(now.URL); err == nil && !now.SamePage(before) && !strings.Contains(now.URL, secret.Mask) {
		address.RawQuery = ""
		if check := verify(plan.OfURL, plan.Contains, draft.PathOf(address)); check.Value != "/" && becameTrue(check) {
			checks = append(checks, check)
		}
	}
	return checks
}

// changesOfText lists checks of the texts that have come and, on the same page, of those that have gone.
func changesOfText(before, now *run.Snapshot) (checks []plan.Action) {
	gained, lost := before.Changes(&now.Page)
	for _, text := range mostTelling(&now.Page, gained) {
		checks = append(checks, verify(plan.OfText, plan.Contains, text))
	}
	if gone := mostTelling(&before.Page, lost); len(gone) > 0 && now.SamePage(before) {
		check := verify(plan.OfText, plan.Contains, gone[0])
		check.Check.Not = true
		checks = slices.Insert(checks, min(len(checks), mostTexts-1), check)
	}
	return checks
}

// mostTelling puts messages first, then headings, then other text, and last the names of controls.
func mostTelling(page *outline.Page, texts []string) []string {
	order := []string{"message", "heading", "text", "item"}
	rank := map[string]int{}
	var walk func(parts []*outline.Part, best int)
	walk = func(parts []*outline.Part, best int) {
		for _, part := range parts {
			own := slices.Index(order, part.Role)
			if own < 0 {
				own = len(order)
			}
			if _, seen := rank[part.Name]; !seen {
				rank[part.Name] = min(own, best)
			}
			if own == 0 {
				walk(part.Children, 0)
			} else {
				walk(part.Children, best)
			}
		}
	}
	walk(page.Parts, len(order))
	texts = slices.DeleteFunc(texts, func(text string) bool {
		return len(text) > longestOffer || !strings.ContainsFunc(text, unicode.IsLetter) || strings.Contains(text, secret.Mask)
	})
	slices.SortStableFunc(texts, func(a, b string) int { return rank[a] - rank[b] })
	return texts
}

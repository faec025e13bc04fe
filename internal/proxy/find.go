package proxy

import (
	"context"
	"fmt"
	"hash/fnv"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/project/playwright"
	"github.com/darn/darn/internal/project/source"
)

// find is one search for elements: a Find Element or Find Elements command, or one link of a Playwright locator.
type find struct {
	*session
	pageAccess pageAccess
	// wire is the locator as the suite sent it.
	wire Locator
	// context is the element or shadow root to search in, or nil for the document.
	context reference
	// path and body are the command as the suite sent it.
	path string
	body []byte
	// description is what the Java library was told of the element.
	description string
	// asked is true for a request of the Java library, which asks for a heal outright and does not poll.
	asked bool
	// listed is true when the suite asks for all that the locator finds.
	listed bool
	// loose is true where a search for a list may be meant for one element, as every search of Robot Framework is.
	loose bool
	// These come from Playwright: what the suite expects to find, the line that built the locator, and the line that
	// called that one.
	expectation expectation
	at, caller  playwright.Place
	// watching is true when nothing may be healed. tentative is true when heals that this run has made may be
	// repeated, but no new one may be made.
	watching, tentative bool
	// early is true until the element has had time to appear. Only history may heal then, and not clues or a model.
	early   bool
	started time.Time
	// held is how long the driver took to answer, if the session has an implicit wait.
	held time.Duration

	view view
	spot spot
	// heal and refusal are the outcome, if the locator was broken.
	heal    *Heal
	refusal *Refusal
	// instead is the locator that has found the element in this one's place.
	instead *Locator
}

// view is what the glance script reports of a page and one of its elements. That script is small enough to send with
// every find. Document differs for each load of a page, and Sign is as in element.
type view struct {
	URL, Title, Document string
	Framed               bool
	Element              reference
	Sign                 string
	Shown, Password      bool
}

func (s *session) newFind(wire Locator, kind, id string) *find {
	f := &find{session: s, pageAccess: s, loose: s.server.config.Lists, wire: wire, started: time.Now()}
	f.spot.Locator = wire.Plain()
	if id != "" {
		f.context = reference{map[string]string{"element": elementKey, "shadow": shadowKey}[kind]: id}
		f.spot.Within = s.handle(id).source
	}
	return f
}

// glance looks at the page, and at the given element or else the first that a locator finds.
func (f *find) glance(ctx context.Context, given reference, locators ...Locator) error {
	f.view = view{}
	selectors, err := f.pageAccess.selectors(locators...)
	if err != nil {
		return err
	}
	var seen view
	if err := f.pageAccess.execute(ctx, glanceScript, &seen, f.context, selectors, given); err != nil {
		return err
	}
	f.setView(seen)
	return nil
}

// setView makes a view the current one, and updates the find's spot to its page.
func (f *find) setView(seen view) {
	f.view = seen
	f.view.Sign, f.view.Title = digest(f.view.Sign), digest(digits.ReplaceAllString(f.view.Title, ""))
	f.spot.Page, f.spot.Locator = pageOf(f.view), f.wire.Plain()
	f.spot.Value = f.hostless(f.spot.Value)
}

// scriptFindsSame reports whether the glance script finds exactly what the driver would, so that one request can do
// both jobs. It does not for link text, which each driver matches in its own way.
func (f *find) scriptFindsSame() bool {
	inShadow := f.context[shadowKey] != ""
	return f.wire.Using == source.ByCSS || !inShadow && (f.wire.Using == source.ByXPath || f.wire.Using == source.ByTagName && tagForm.MatchString(f.wire.Value))
}

// one answers Find Element. A hit costs one round trip, as it does without the proxy. Anything else goes to the
// driver, so that the suite gets the driver's own errors.
func (f *find) one(ctx context.Context) reply {
	if f.scriptFindsSame() {
		err := f.glance(ctx, nil, f.wire)
		if fault, ok := hasCode(err, "unexpected alert open"); ok {
			// The driver has dealt with the dialog, and would not report it twice.
			return fault.reply
		}
		if err == nil && f.view.Element != nil {
			return success(f.hit(ctx))
		}
		if healed := f.reuseInDocument(ctx); healed != nil {
			return success(f.give(healed))
		}
	}
	answer, healed := f.askDriver(ctx, func(early *find) []reference {
		if healed := early.miss(ctx); healed != nil {
			return []reference{healed}
		}
		return nil
	})
	if healed != nil {
		return success(f.give(healed[0]))
	}
	var found reference
	err := answer.decode(&found)
	if err == nil && f.glance(ctx, found) == nil && f.view.Element != nil {
		if meant := f.hit(ctx); meant.id() != found.id() {
			return success(meant)
		}
	}
	if _, missed := hasCode(err, "no such element"); missed && f.glance(ctx, nil) == nil {
		if healed := f.miss(ctx); healed != nil && f.server.config.Mode == Healing {
			return success(f.give(healed))
		}
	}
	return answer
}

func (f *find) search() search { return search{f.spot, f.context.id()} }

func (f *find) visit() *visit {
	if f.visits[f.view.Document] == nil {
		if len(f.visits) > mostHandles {
			clear(f.visits)
		}
		f.visits[f.view.Document] = &visit{matched: map[search]bool{}, followed: map[search]bool{}, healed: map[search][]cachedHeal{}}
	}
	return f.visits[f.view.Document]
}

func (f *find) mayHeal() bool {
	return f.server.heals() && !f.disabled && !f.watching && !f.server.ignores(f.wire)
}

// past returns the history of the find's spot. If the suite says whether it expects an element, as Playwright does,
// that overrides the absences in the history.
func (f *find) past() memory {
	m := f.server.ledger.recall(f.spot, f.view.Title, f.after)
	if f.expectation == absent || f.expectation == present && len(m.elements)+len(m.groups) > 0 {
		m.absent = f.expectation == absent
	}
	return m
}

// give notes which locator found an element, and that the wait for it is over. It returns the element.
func (f *find) give(given reference) reference {
	f.handle(given.id()).source = f.spot.String()
	delete(f.waiting, f.spot)
	return given
}

// hit records the element that the locator found, and returns the one that the suite meant. They differ if the
// locator now finds the wrong control, and was healed.
func (f *find) hit(ctx context.Context) reference {
	found, book := f.view.Element, f.server.ledger
	held := f.handle(found.id())
	held.source, held.checked, held.password = f.spot.String(), true, f.view.Password
	if !f.view.Shown {
		// The suite may be waiting for the element to disappear, so a hidden one also counts as a miss.
		f.visit().matched[f.search()] = true
		book.matched(f.spot)
		f.await()
		return found
	}
	waited, known := f.waited(), book.known(f.spot, f.view.Sign)
	if known == nil && book.hasRoom(f.spot) {
		var err error
		if known, err = f.fingerprint(ctx); err == nil {
			if meant := f.confirm(ctx, known); meant != nil {
				return f.give(meant)
			}
		}
	}
	f.visit().matched[f.search()] = true
	book.matched(f.spot)
	// A continuous proxy saves whatever it sees, so it must not record an element that may be the wrong one.
	if f.refusal == nil && f.heal == nil || !f.server.config.Continuous {
		held.element = book.found(f.spot, f.view.Title, f.after, known, waited)
	}
	if f.refusal != nil {
		book.refuse(f.spot, *f.refusal)
	}
	return f.give(found)
}

// waited is for how long the suite, or the driver on its behalf, has had to look for the element.
func (f *find) waited() (waited time.Duration) {
	if since, ok := f.waiting[f.spot]; ok {
		waited = f.started.Sub(since)
	}
	return waited + f.held
}

// await notes when the suite first missed at this spot. See session.waiting.
func (f *find) await() {
	if _, already := f.waiting[f.spot]; !already && !f.asked {
		f.waiting[f.spot] = f.started
	}
}

// miss decides whether a locator that found nothing is broken, and if so tries to heal it.
func (f *find) miss(ctx context.Context) reference {
	f.await()
	if !f.mayHeal() || f.visit().matched[f.search()] {
		return nil
	}
	if healed := f.reuseInDocument(ctx); healed != nil {
		return healed
	}
	if found := f.follow(ctx); len(found) > 0 {
		return found[0]
	}
	past := f.past()
	if past.absent {
		f.noteStillShown(ctx, past)
		return nil
	}
	if (f.listed || f.early) && len(past.elements) == 0 || f.visit().followed[f.search()] {
		return nil
	}
	// If an element that was healed in this document has since gone, it is really gone, and is not healed again. The
	// locator may still be healed to another element that it has stood for.
	if done := f.visit().healed[f.search()]; len(done) > 0 && !f.asked {
		past.elements = slices.DeleteFunc(past.elements, func(e element) bool {
			return slices.ContainsFunc(done, func(a cachedHeal) bool { return a.recorded == e.Sign })
		})
		if len(past.elements) == 0 {
			return nil
		}
	}
	if healed := f.reuseFromRun(ctx, past); healed != nil || f.tentative {
		return healed
	}
	healed := f.mend(ctx, past, nil)
	if f.refusal != nil {
		f.server.ledger.refuse(f.spot, *f.refusal)
	}
	return healed
}

var (
	digits   = regexp.MustCompile(`\d+`)
	recordID = regexp.MustCompile(`\d{2}|^\d|\d.*\d|[@=;]|.{40}`)
)

// pageOf names a page by its path and route, without the ids of records in them.
func pageOf(v view) string {
	address, err := url.Parse(v.URL)
	if err != nil {
		return "unknown"
	}
	name := address.Path
	switch address.Scheme {
	case "http", "https":
	case "file":
		name = path.Base(name)
	default:
		name = address.Scheme + ":"
	}
	if route, _, _ := strings.Cut(address.Fragment, "?"); strings.HasPrefix(route, "/") || strings.HasPrefix(route, "!") {
		name += "#" + route
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if recordID.MatchString(part) {
			parts[i] = "*"
		}
	}
	if name = strings.Join(parts, "/"); v.Framed {
		return name + " (in a frame)"
	}
	return name
}

// hostless replaces the app's host in a text with {host}, so that history holds on another server.
func (f *find) hostless(text string) string {
	if address, err := url.Parse(f.view.URL); err == nil && strings.ContainsAny(address.Host, ".:") {
		return strings.ReplaceAll(text, address.Host, "{host}")
	}
	return text
}

func digest(text string) string {
	if text == "" {
		return ""
	}
	sum := fnv.New32a()
	sum.Write([]byte(text))
	return fmt.Sprintf("%08x", sum.Sum32())
}

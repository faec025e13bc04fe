package intents

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// destination is a page to reach.
type destination struct {
	// names are what a link to it may be called, and paths where it may be.
	names, paths []string
	// via are the names of pages that often have a link to it.
	via []string
	// reached reports whether the open page is the one. guessed is true if darn made its address up.
	reached func(v *view, guessed bool) (bool, error)
}

func (w *Worker) pageName() string { return w.Vars.Expand(w.subject().Name) }

// goTo reaches a page by its name, and keeps the check that it is that page.
func (w *Worker) goTo(ctx context.Context, written string) error {
	v, err := w.look(ctx)
	if err != nil {
		return err
	}
	name := withoutSite(written, v)
	key, usual := pageCalled(name)
	if name == "" || key == "home" {
		return w.goHome(ctx, v, written, key == "home")
	}
	names := namesOfPage(name)
	slug := "/" + url.PathEscape(strings.Join(strings.Fields(strings.ToLower(name)), "-"))
	to := destination{names: names, paths: usual.Paths, reached: func(v *view, guessed bool) (bool, error) {
		// Some apps serve their home page at any path. So after a guessed path, the title or a heading must name the
		// page.
		if guessed && !mentions(v.Title+" "+strings.Join(v.Headings, " "), names...) && (key != "login" || loginForm(v) == nil) {
			return false, nil
		}
		return w.keepFirst(ctx, w.pageChecks(v, names)...)
	}}
	// Guess a path from the name, unless it might do harm: just opening /logout or /delete-account may be enough.
	if len(to.paths) == 0 && !mentions(name, slices.Concat(known.Controls["log_out"], known.Controls["remove"], []string{"reset", "cancel", "unsubscribe"})...) {
		to.paths = []string{slug}
	}
	switch v, followed, err := w.travel(ctx, to); {
	case v != nil || err != nil:
		return err
	case followed:
		return w.do(ctx, isPage(w.template(name)))
	}
	return missing("there is no way to the %s page: darn looked for a link, tab or menu item called %s, here and on the home page%s", name, quoted(names), tried(to.paths))
}

// pageChecks returns checks that this is the page called names[0]. The other names are synonyms. One counts only if it
// is a whole heading, or the link just followed: "Order 7 is confirmed" does not make this the orders page.
func (w *Worker) pageChecks(v *view, names []string) []plan.Action {
	labels := slices.Clone(v.Headings)
	if n := len(w.Fields); n > 0 && w.Fields[n-1].Target != nil {
		labels = append(labels, w.Vars.Expand(w.Fields[n-1].Target.Name))
	}
	checks := []plan.Action{isPage(w.template(names[0]))}
	for _, synonym := range names[1:] {
		if slices.ContainsFunc(labels, func(label string) bool {
			return !counted.MatchString(label) && (labelQuery{}).fitOf(label, synonym) >= plainly
		}) {
			checks = append(checks, isPage(w.template(synonym)))
		}
	}
	return checks
}

func tried(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	return ", and tried " + strings.Join(paths, ", ")
}

// withoutSite removes the site's name from either end of a page's name, so that "Acme login" becomes "login". It
// returns "" for the site's name alone.
func withoutSite(name string, v *view) string {
	all := strings.Fields(name)
	linked := labelQuery{phrases: []string{name}, least: exactly}.among(only(v.Controls, func(c *control) bool { return c.Href != "/" && c.Href != v.Path }))
	for _, site := range v.Site {
		n := len(strings.Fields(site))
		usual, _ := pageCalled(site)
		switch {
		case n > len(all) || usual != "" || len(linked) > 0:
		case n == len(all) && sameWords(name, site) && v.Path != "/" && slices.Contains(v.Headings, site):
			// The supposed site name is also this page's heading, so it may really be the page's name.
		case sameWords(strings.Join(all[:n], " "), site):
			return strings.Join(all[n:], " ")
		case sameWords(strings.Join(all[len(all)-n:], " "), site):
			return strings.Join(all[:len(all)-n], " ")
		}
	}
	return name
}

// homePath is where the app starts.
func (w *Worker) homePath() string {
	if u, err := url.Parse(w.AppURL); err == nil && u.Path != "" {
		return u.RequestURI()
	}
	return "/"
}

func (w *Worker) open(ctx context.Context, path string) (*view, error) {
	if err := w.do(ctx, plan.Action{Verb: plan.Open, Value: w.template(path)}); err != nil {
		return nil, err
	}
	return w.look(ctx)
}

// toHome goes to the home page. It prefers clicking a link, since loading the address would lose what a single-page app
// keeps in memory, such as a cart.
func (w *Worker) toHome(ctx context.Context, v *view) error {
	link := first(only(v.buttons(), func(c *control) bool { return c.Href == w.homePath() }))
	if link = cmp.Or(first(labelQuery{phrases: []string{"home"}, least: plainly}.among(v.buttons())), link); link != nil {
		return w.press(ctx, link)
	}
	_, err := w.open(ctx, w.homePath())
	return err
}

func (w *Worker) goHome(ctx context.Context, v *view, written string, named bool) (err error) {
	if v.Path != w.homePath() {
		err = w.toHome(ctx, v)
	}
	if err == nil && named {
		_, err = w.keepFirst(ctx, isPage(w.template(written)), isPage("home"))
	}
	if err != nil {
		return err
	}
	return w.do(ctx, loads)
}

// travel goes to a destination: by a link here, else by one on the home page, else by its usual paths. It returns the
// page, or nil. followed is then true if there was a link with the right name, but it led somewhere else.
func (w *Worker) travel(ctx context.Context, to destination) (v *view, followed bool, err error) {
	start, err := w.look(ctx)
	if err != nil {
		return nil, false, err
	}
	if there, err := to.reached(start, false); there || err != nil {
		return start, false, err
	}
	forget := w.checkpoint()
	if v, followed, err = w.follow(ctx, start, to); v != nil || followed || err != nil {
		return v, followed, err
	}
	if forget(); start.Path != w.homePath() {
		home, err := w.open(ctx, w.homePath())
		if err != nil {
			return nil, false, err
		}
		if there, err := to.reached(home, false); there || err != nil {
			return home, false, err
		}
		if v, followed, err = w.follow(ctx, home, to); v != nil || followed || err != nil {
			return v, followed, err
		}
	}
	forget()
	v, err = w.guess(ctx, to, start.Path)
	return v, false, err
}

// guess tries a destination's usual paths. If none is it, it goes back, so that the failure shows the app and not an error page.
func (w *Worker) guess(ctx context.Context, to destination, back string) (*view, error) {
	forget := w.checkpoint()
	for _, path := range to.paths {
		v, err := w.open(ctx, path)
		if err != nil && !fault.HasCause(err, plan.CauseApp) {
			return nil, err
		}
		if err == nil && w.page().Tab.Activity().Status < 400 {
			if there, err := to.reached(v, true); there || err != nil {
				return v, err
			}
		}
		forget()
	}
	if len(to.paths) == 0 {
		return nil, nil
	}
	defer forget()
	_, err := w.open(ctx, back)
	return nil, err
}

// follow uses the page's link to a destination, or to a page that has one.
func (w *Worker) follow(ctx context.Context, v *view, to destination) (arrived *view, followed bool, err error) {
	link, err := w.linkTo(ctx, v, to.names)
	indirect := link == nil && err == nil && len(to.via) > 0
	if indirect {
		link, err = w.linkTo(ctx, v, to.via)
	}
	if link == nil || err != nil {
		return nil, false, err
	}
	if err := w.press(ctx, link); err != nil {
		return nil, true, err
	}
	there := false
	err = w.briefly(ctx, func() (bool, error) {
		if v, err = w.look(ctx); err == nil {
			there, err = to.reached(v, false)
		}
		return there || indirect, err
	})
	switch {
	case there || err != nil:
		return v, true, err
	case indirect:
		to.via = nil
		return w.follow(ctx, v, to)
	}
	// The first click may only have opened a menu or a small cart, which has the real link.
	further := labelQuery{phrases: to.names, least: plainly}.among(only(v.buttons(), mayNavigate, func(c *control) bool { return c.Href != "" && c.Href != link.Href }))
	if link.Href != "" || len(further) == 0 {
		return nil, true, nil
	}
	to.names = further[0].Names
	return w.follow(ctx, v, to)
}

// mayNavigate reports whether a control may lead to another page of the app without submitting a form.
func mayNavigate(c *control) bool {
	return pressable(c) && !c.Disabled && !c.Submits && (c.Href == "" || strings.HasPrefix(c.Href, "/"))
}

// linkTo returns the one link, tab or menu item with one of the names, after opening its menu. It is nil if there is none.
func (w *Worker) linkTo(ctx context.Context, v *view, names []string) (link *control, err error) {
	var rivals []*control
	acts := slices.Concat(known.Controls["put"], known.Controls["remove"], []string{"empty", "clear"})
	choose := func(least fit) chooser {
		return func(all []*control) *control {
			// "Add to cart" is no way to the cart.
			all = only(all, mayNavigate, func(c *control) bool {
				return !mentions(c.called(), acts...) || c.Href != "" && !mentions(c.Href, acts...) && least > loosely || mentions(names[0], acts...)
			})
			rivals = preferring(labelQuery{phrases: names, least: least}.among(all), func(c *control) bool { return c.Area != "footer" })
			rivals = preferring(preferring(rivals, func(c *control) bool { return c.Href != "" }), (*control).inSiteLayout)
			return first(rivals)
		}
	}
	if link, err = w.reach(ctx, v, choose(byCode), siteMenu); link == nil && err == nil {
		if v, err = w.look(ctx); err == nil {
			link, err = w.reach(ctx, v, choose(loosely), func(*control) bool { return false })
		}
	}
	if link != nil && slices.ContainsFunc(rivals, func(c *control) bool { return c.Href != rivals[0].Href }) {
		return nil, ambiguous(rivals, "links lead to a page called %q", names[0])
	}
	return link, err
}

func ambiguous(rivals []*control, format string, args ...any) error {
	failure := fault.New(plan.CauseAmbiguous, "%d "+format, append([]any{len(rivals)}, args...)...)
	failure.Hint = `Say which, as in: Click "…" in the sidebar.`
	for _, c := range rivals[:min(len(rivals), 6)] {
		failure.Candidates = append(failure.Candidates, strings.TrimSpace(string(c.Kind)+` "`+c.name()+`" `+c.Href))
	}
	return failure
}

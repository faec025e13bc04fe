package ui

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/outline"
)

var (
	// unsafe matches the name or address of a link that may end a session or change data.
	unsafe = regexp.MustCompile(`(?i)(log|sign)[\W_]?(out|off)|delet|remov|destroy|erase|purge|wipe|trash|discard|cancel|revoke|unsubscribe|deactivat|disable|` +
		`reset|archive|shut[\W_]?down|abmelden|löschen|déconne|supprimer|cerrar sesi|eliminar|(^|[^a-z])(clear|drop|close|exit|quit|leave|ban|block|approve|reject|pay|buy|confirm|toggle|del|rm)([^a-z]|$)|[?&](action|do|op|_method|csrf\w*|token)=`)
	notPage  = regexp.MustCompile(`(?i)\.(pdf|zip|gz|tgz|tar|csv|xlsx?|docx?|png|jpe?g|gif|svg|mp[34]|exe|dmg|json|xml|rss|atom)($|\?)`)
	wordRun  = regexp.MustCompile(`[\pL\pN]{3,}`)
	synonyms = strings.NewReplacer("sign in", "login", "sign-in", "login", "signin", "login", "sign_in", "login", "log in", "login", "log-in", "login",
		"sign up", "register", "sign-up", "register", "signup", "register", "sign_up", "register", "registration", "register")
	fillers = strings.Fields("the and that can make sure with for test check verify then page form http https www localhost")
)

// stems returns the words of a text, shortened so that "orders" matches "ordering".
func stems(text string) (all []string) {
	for _, word := range wordRun.FindAllString(synonyms.Replace(strings.ToLower(text)), -1) {
		if runes := []rune(strings.TrimSuffix(word, "s")); !slices.Contains(fillers, word) {
			all = append(all, string(runes[:min(len(runes), 5)]))
		}
	}
	return all
}

// relevance counts the goal's words that a text has.
func relevance(goal, text string) (shared float64) {
	has := stems(text)
	for _, stem := range slices.Compact(slices.Sorted(slices.Values(stems(goal)))) {
		if slices.Contains(has, stem) {
			shared++
		}
	}
	return shared
}

// OpenStep is the step that opens an address.
func OpenStep(address string) plan.Step {
	action := plan.Action{Verb: plan.Open, Value: address}
	return plan.Step{Text: english.Format(action), Actions: []plan.Action{action}}
}

// Path is a page's address without its origin.
func Path(page *run.Snapshot) string {
	_, rest, _ := strings.Cut(page.URL, "://")
	_, path, _ := strings.Cut(rest, "/")
	return "/" + path
}

// Describe names pages by path and title.
func Describe(pages []*run.Snapshot) (lines []string) {
	for _, page := range pages {
		lines = append(lines, outline.Quote(Path(page))+" "+outline.Quote(page.Title))
	}
	return lines
}

// Survey returns the current page and up to n more of its origin. It always
// follows the link, on any page seen so far, that has most to do with the goal.
// It only opens addresses: nothing is clicked or sent.
func Survey(ctx context.Context, live *run.Live, goal string, n int) ([]*run.Snapshot, error) {
	page, err := live.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	pages, seen := []*run.Snapshot{page}, map[string]bool{Path(page): true}
	var frontier []link
	for inherited := 0.0; n > 0; n-- {
		for _, found := range newLinks(page, seen) {
			frontier = append(frontier, link{found.path, found.words, relevance(goal, found.words) + inherited})
		}
		if len(frontier) == 0 {
			break
		}
		next := slices.MaxFunc(frontier, func(a, b link) int { return cmp.Compare(a.score, b.score) })
		frontier, inherited = slices.DeleteFunc(frontier, func(other link) bool { return other == next }), next.score/4
		if _, failure := live.Do(ctx, OpenStep(next.path)); failure != nil {
			continue
		}
		// Several links may end on one page, as they do behind a login.
		if found, err := live.Snapshot(ctx); err == nil && !slices.ContainsFunc(pages, func(p *run.Snapshot) bool { return p.URL == found.URL }) {
			page, pages = found, append(pages, found)
		}
	}
	return pages, ctx.Err()
}

// link is a way to another page. Its score is how much its words have to do with the goal.
type link struct {
	path, words string
	score       float64
}

// newLinks lists a page's links to other pages of its origin that are safe to open, and notes them as seen.
func newLinks(page *run.Snapshot, seen map[string]bool) (links []link) {
	for part := range page.All() {
		path := part.Href
		if before, fragment, _ := strings.Cut(path, "#"); !strings.HasPrefix(fragment, "/") && !strings.HasPrefix(fragment, "!") {
			path = before
		}
		words, _ := url.PathUnescape(path)
		if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || seen[path] || notPage.MatchString(path) {
			continue
		}
		if seen[path] = true; !unsafe.MatchString(part.Name) && !unsafe.MatchString(words) {
			links = append(links, link{path: path, words: part.Name + " " + words})
		}
	}
	return links
}

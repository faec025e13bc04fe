package english

import (
	"regexp"
	"slices"
	"strings"
)

var (
	addressLike = regexp.MustCompile(`(?i)^(?:[a-z][a-z0-9+.-]*://|about:|data:|\.{0,2}/|[?#]\S|\$?\{[^{}]+\}(?:$|[/?#:])|` +
		`(?:localhost|\d+(?:\.\d+){3}|\[[0-9a-f:]+\])(?::\d+)?(?:$|[/?#])|[\w-]+(?:\.[\w-]+)*:\d+(?:$|/)|www\.|` +
		`[\w.-]+\.(?:com|org|net|io|dev|app|test|local|edu|gov|uk|de)(?:$|[/?#]))`)
	relativePath = regexp.MustCompile(`^[\w.-]+(?:/|\.(?:html?|php|aspx?|jsp)(?:$|[?#]))`)
	lowerPath    = regexp.MustCompile(`^[a-z0-9_.-]+/[a-z0-9_{]\S*$`)
	bareHost     = regexp.MustCompile(`(?i)^(?:(localhost|\d+(?:\.\d+){3}|\[[0-9a-f:]+\])(?::\d+)?|([\w.-]+:\d+|[\w.-]+\.(?:test|local))|www\.[\w.-]+|[\w.-]+\.(?:com|org|net|io|dev|app|edu|gov|uk|de))(?:$|[/?#])`)
	markdownLink = regexp.MustCompile(`^(?:<(\S+)>|\[\S*\]\((\S+)\))$`)
)

// addressOf reads a token as a URL or path, or returns "". called is true when the step says that it is a URL, as in
// `the URL "cart"`, and then any text will do.
func addressOf(t token, called bool) string {
	text := t.text
	if !called && !strings.ContainsAny(text, "/.:{?#") && t.word != "localhost" {
		return ""
	}
	if link := markdownLink.FindStringSubmatch(text); link != nil {
		text = link[1] + link[2]
	}
	// In quotes, "docs/index.html" is more likely a link than a relative path.
	if t.kind == punctuation || !called && !addressLike.MatchString(text) && (t.kind != plain || !relativePath.MatchString(text)) {
		return ""
	}
	// With no scheme, a host would be taken for a path on the app.
	if host := bareHost.FindStringSubmatch(text); host != nil {
		return pick(host[1]+host[2] != "", "http://", "https://") + text
	}
	return text
}

// addressIn finds the address in a description of a page, such as "the login page at /login", or returns
// "". travelling is true after a verb such as "go to", where a quoted "staff/rota" is also taken for a path.
func addressIn(ts words, travelling bool) string {
	if aside := ts.aside(); len(aside) > 0 && len(aside) <= 3 && (ts.last().kind != quoted || strings.Contains(aside.last().text, "://")) {
		if address := addressOf(aside.last(), false); address != "" && addressLike.MatchString(address) {
			return address
		}
	}
	for _, ending := range []string{"in the browser", "in a browser", "in browser", "in chrome", "in a web browser", "in the address bar", "directly"} {
		if n := len(ts) - len(strings.Fields(ending)); n > 0 && ts[n:].key() == ending {
			ts = ts[:n]
		}
	}
	if first := ts.skip("article"); len(first) > 1 && len(first) <= 4 && strings.Contains(first[0].text, "://") && first.endsIn("page") {
		return addressOf(first[0], true)
	}
	rest, isPage := ts.dropEnd("page", "url", "site", "website", "route", "path", "homepage", "endpoint")
	if len(rest) == 0 {
		return ""
	}
	t, label := rest.last(), rest[:len(rest)-1].optEnd("at", ":", "on", "-", "to", "via", "with", "using", ",")
	called := oneOf(label.last().word, "url", "address", "path") && (len(label.opt("the")) == 1 || t.kind == quoted) && !isPage
	placed := rest.at(len(rest)-2) == "at" && travelling && len(label) <= 4 && label.unquoted() && !label.uses("negation") && !label.holds("join")
	if len(label.skip("article")) > 0 && !called && !placed && !labelsAddress(label, strings.Contains(t.text, "://")) {
		return ""
	}
	if t.kind == quoted && travelling && lowerPath.MatchString(t.text) {
		return "/" + t.text
	}
	if t.capitalised() && (isPage || len(label) > 0) && !addressLike.MatchString(t.text) && !called {
		return "" // the Overview/Start page
	}
	return addressOf(t, called)
}

// labelsAddress reports whether the words before an address only say what it leads to, as "the login page" does.
// whole is true for a full URL, before which almost any few words will do.
func labelsAddress(label words, whole bool) bool {
	return !label.uses("finite") && !label.uses("negation") && !label.holds("join") &&
		(whole && len(label) <= 4 && label.unquoted() && nounAtEnd(label) == 0 || slices.ContainsFunc([]class{"page", "site", "home", "browser", "page-name"}, label.endsIn) || oneOf(label.last().word, "url", "address", "link", "route", "path"))
}

// isHome reports whether the words mean the app's first page: "the home page", "the Bookshelf application".
func isHome(ts words) bool {
	ts = ts.opt("the", "our", "my")
	if ts.uses("negation") {
		return false
	}
	if _, name, ok := ts.takeEnd("home"); ok {
		return len(name) <= 3 && name.unquoted() && !name.holds("relation") && (len(name) == 0 || name[0].capitalised() || len(name) == 1 && !name.is("person") || name.endsIn("site") || strings.HasSuffix(name.last().word, "'s"))
	}
	for cut := range ts.aroundWord("of") {
		return cut.before.is("home") || cut.before.key() == "first page" && cut.after.opt("the").is("site")
	}
	_, name, ok := ts.optEnd("url").takeEnd("site")
	return ok && len(name) <= 3 && !name.holds("relation") && !name.has(0, "article") && (len(name) == 0 || ts.last().lower() || ts.last().word == "url") || ts.at(0) == "url" && len(ts) == 1
}

// pageName reads the words for a page that is called by its name: "the Orders page", `the page "Orders"`.
func pageName(ts words) (name words, ok bool) {
	if ts.first().lower() && oneOf(ts.at(0), "any", "each", "every", "some") || oneOf(ts.at(0), "a", "an") && ts.ordinary() && strings.HasSuffix(ts.at(1), "ed") {
		return nil, false
	}
	ts = ts.skip("article")
	if ts.has(0, "possessive") && ts[0].lower() && ts.at(1) != "account" {
		ts = ts[1:]
	}
	_, name, ok = ts.takeEnd("page")
	if _, after, first := ts.take("page"); first && after.skip("naming").isQuotation() {
		name, ok = after.skip("naming"), true
	}
	if of, first := ts.dropPhrase("page of"); first && !ok && len(of.opt("the")) == 1 && !of.endsIn("site") {
		name, ok = of.opt("the"), true
	}
	if !ok && ts.endsIn("page-name") && ts.unquoted() || ts.is("home") {
		name, ok = ts, true
	}
	if at := name.quotationAt(); at >= 0 && len(name) <= 3 && !name.holds("relation") {
		name = name[at : at+1]
	}
	vague := name.ordinary() && (name.has(0, "unverifiable") || name[0].lower() && ordinal(name.at(0)) != 0 || refersToEarlierStep(name) || oneOf(name.key(), "current", "new", "next", "this", "that", "web", "whole", "another", "different", "blank", "first", "last"))
	nested := name.mentions("the", "on", "from") && !name.last().capitalised() || name.uses("finite") || name.uses("negation") && !name.mentions("found")
	return name, ok && !vague && !nested && (name.isQuotation() && name[0].text != "" || isPlainName(name))
}

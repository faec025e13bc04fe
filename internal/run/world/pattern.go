package world

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// pattern is the address in a step about requests. Each export has its own copy of this logic.
//
//	/api/orders?page=2     that path on any host, with at least that query
//	https://pay.test/v1/*  that origin and path
//	*.png, ads.test        the end of a path, or a host with its subdomains
type pattern struct {
	place *regexp.Regexp
	query url.Values
}

func compile(text string) pattern {
	place, query, _ := strings.Cut(text, "?")
	glob := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSuffix(place, "/")), `\*`, ".*")
	_, rest, whole := strings.Cut(place, "://")
	switch {
	case strings.HasPrefix(place, "/"):
		glob = `\w+://[^/]*` + glob
	case !whole:
		glob = `.*[./]` + glob + `|\w+://([^/]*\.)?` + strings.ReplaceAll(glob, ".*", "[^/]*") + `(:\d+)?(/.*)?`
	case !strings.Contains(rest, "/"):
		glob += `(/.*)?`
	}
	values, _ := url.ParseQuery(query) // what cannot be read asks for nothing
	return pattern{regexp.MustCompile(`^(` + strings.ToValidUTF8(glob, "") + `)/?$`), values}
}

func (p pattern) matches(address string) bool {
	place, query, _ := strings.Cut(address, "?")
	readable, _ := url.PathUnescape(place) // an address that cannot be decoded matches as it is written
	sent, _ := url.ParseQuery(query)
	for name, values := range p.query {
		if slices.ContainsFunc(values, func(value string) bool { return !sent.Has(name) || value != "*" && !slices.Contains(sent[name], value) }) {
			return false
		}
	}
	return p.place.MatchString(place) || p.place.MatchString(readable)
}

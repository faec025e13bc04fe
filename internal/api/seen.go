package api

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Fits reports whether a request that a page made is the one that a step describes.
// A path alone fits any host, since a page's API often has one of its own.
func (v Values) Fits(want *plan.Request, method, address, body string) bool {
	wanted, err := url.Parse(v.URL(want.URL))
	got, gotErr := url.Parse(address)
	if err != nil || gotErr != nil || method != want.Method || wanted.Host != "" && Origin(wanted) != Origin(got) {
		return false
	}
	addQuery(wanted, v.fields(want.Query))
	if !samePath(wanted.Path, got.Path) || !within(wanted.RawQuery, got.RawQuery) || !within(encode(v.fields(want.Form)), body) {
		return false
	}
	if want.BodyType != plan.BodyJSON {
		return strings.Contains(body, v.Text(want.Body))
	}
	expected, err := Decode([]byte(v.JSON(want.Body)))
	sent, sentErr := Decode([]byte(body))
	return err == nil && sentErr == nil && differ("$", expected, sent, true) == nil
}

func samePath(want, got string) bool {
	segments := func(p string) []string { return strings.Split(path.Clean("/"+p), "/") }
	return slices.EqualFunc(segments(want), segments(got), func(a, b string) bool { return a == b || a == "*" })
}

func within(want, got string) bool {
	wanted, _ := url.ParseQuery(want) // what cannot be read is left out on both sides
	sent, _ := url.ParseQuery(got)
	for name, values := range wanted {
		if slices.ContainsFunc(values, func(value string) bool { return !slices.Contains(sent[name], value) }) {
			return false
		}
	}
	return true
}

package java

import (
	"maps"
	"slices"
	"strconv"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
)

var reservedTest = braces.Reserved(keywords + objectMethods + "profile startBrowser stopBrowser secret unique dateOf needsBrowser startClient stopClient template asJson loosely")

func testMethod(name string) string {
	if reservedTest(name) {
		return braces.Camel(name) + "_"
	}
	return braces.Camel(name)
}

func (c class) feature(feature *model.Feature) []string {
	// JUnit gives each test its own instance, so a field can stand for what a local cannot.
	var fields, lines []string
	for _, test := range feature.Tests {
		fields = slices.Concat(fields, braces.Hoisted(test), test.Exports)
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(fields))) {
		lines = append(lines, "private "+c.Type(name, "String")+" "+braces.Camel(name)+";")
	}
	layout := braces.Layout{
		Page: func(variable, class string) string { return class + " " + variable + " = new " + class + "(app);" },
		Assign: func(name string) string {
			if slices.Contains(fields, name) {
				return braces.Camel(name) + " = "
			}
			return c.Type(name, "String") + " " + braces.Camel(name) + " = "
		},
	}
	member := func(annotations []string, head string, body []string) {
		if lines != nil {
			lines = append(lines, "")
		}
		lines = slices.Concat(lines, annotations, c.Block(head, body, ""))
	}
	if body := c.profile(feature.Profile); body != nil {
		member([]string{"@Override"}, "protected "+c.Use("Profile")+" profile()", body)
	}
	for _, test := range feature.Tests {
		var body []string
		// A test stands alone, so one that starts from another repeats its steps.
		if test.StartFrom != "" {
			body = []string{testMethod(test.StartFrom) + "();", ""}
		}
		member(c.annotations(test), "void "+testMethod(test.Name)+"()", append(body, c.Body(test, layout)...))
	}
	base := map[bool]string{false: "TestBase", true: "ApiTestBase"}[feature.SendsRequests()]
	head := "class " + testClass(feature) + " extends " + c.Use(base)
	return append([]string{c.annotation("DisplayName", feature.Title)}, c.Block(head, lines, "")...)
}

func (c class) annotation(name, value string) string {
	return "@" + c.Use(name) + "(" + quote(value) + ")"
}

func (c class) annotations(test *model.Test) []string {
	lines := []string{"@" + c.Use("Test"), c.annotation("DisplayName", test.Title)}
	for _, tag := range test.Tags {
		lines = append(lines, c.annotation("Tag", tag))
	}
	if test.NoBrowser {
		lines = append(lines, "@"+c.Use("NoBrowser"))
	}
	if test.Skip != "" {
		lines = append(lines, c.annotation("Disabled", test.Skip))
	}
	return lines
}

// profile returns the statement that makes a feature's Profile, or nil if the default will do.
func (c class) profile(profile model.Profile) []string {
	var calls []string
	add := func(name, args string, wanted bool) {
		if wanted {
			calls = append(calls, "."+name+"("+args+")")
		}
	}
	add("url", quote(profile.URL), profile.URL != c.Suite.URL())
	add("width", strconv.Itoa(profile.Width), profile.Width > 0)
	add("height", strconv.Itoa(profile.Height), profile.Height > 0)
	add("locale", quote(profile.Locale), profile.Locale != "")
	add("timeZone", quote(profile.TimeZone), profile.TimeZone != "")
	add("userAgent", quote(profile.UserAgent), profile.UserAgent != "")
	add("proxy", quote(profile.Proxy), profile.Proxy != "")
	add("insecure", "true", profile.Insecure)
	add("basicAuth", c.Text(profile.BasicAuth), len(profile.BasicAuth) > 0)
	for _, name := range slices.Sorted(maps.Keys(profile.Headers)) {
		add("header", quote(name)+", "+c.Text(profile.Headers[name]), true)
	}
	if calls == nil {
		return nil
	}
	calls[len(calls)-1] += ";"
	return append([]string{"return new Profile()"}, c.Indented(2, calls)...)
}

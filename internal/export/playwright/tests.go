package playwright

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
)

func (m module) feature(feature *model.Feature) []string {
	var shared, tests, titles []string
	if options := m.options(feature.Profile); options != nil {
		tests = slices.Concat([]string{"test.use({"}, m.Indented(1, options), []string{"});", ""})
	}
	for _, test := range feature.Tests {
		body := m.body(feature, test)
		// A test stands alone, so one that starts from another repeats its steps.
		if test.HandsOver {
			shared = slices.Concat(shared, m.function(test, body), []string{""})
			body = []string{"await " + callOf(test)}
		}
		title := test.Title
		for n := 2; slices.Contains(titles, title); n++ {
			title = fmt.Sprintf("%s %d", test.Title, n)
		}
		titles = append(titles, title)
		tests = slices.Concat(tests, m.test(test, title, body), []string{""})
	}
	return append(shared, m.Block(m.Use("test")+".describe("+quote(feature.Title)+", () =>", tests[:len(tests)-1], ");")...)
}

func stepsOf(test string) string { return "stepsOf" + braces.Pascal(test) }

// fixturesOf names what a test needs.
func fixturesOf(test *model.Test) []string {
	switch {
	case test.NoBrowser:
		return []string{"api"}
	case test.Requests:
		return []string{"app", "api"}
	}
	return []string{"app"}
}

func callOf(test *model.Test) string {
	return stepsOf(test.Name) + "(" + strings.Join(fixturesOf(test), ", ") + ");"
}

func (m module) function(test *model.Test, body []string) []string {
	var names, types []string
	for _, name := range test.Exports {
		names, types = append(names, braces.Camel(name)), append(types, braces.Camel(name)+": "+m.Type(name, "string"))
	}
	result := "void"
	if names != nil {
		result, body = strings.ReplaceAll(object(types), ",", ";"), append(body, "return "+object(names)+";")
	}
	var params []string
	for _, fixture := range fixturesOf(test) {
		m.Use("type " + braces.Pascal(fixture))
		params = append(params, fixture+": "+braces.Pascal(fixture))
	}
	return m.Block("async function "+stepsOf(test.Name)+"("+strings.Join(params, ", ")+"): Promise<"+result+">", body, "")
}

func (m module) test(test *model.Test, title string, body []string) []string {
	head, fixtures := "test", object(fixturesOf(test))
	var details, tags []string
	for _, tag := range test.Tags {
		tags = append(tags, quote("@"+tag))
	}
	if tags != nil {
		details = append(details, "tag: ["+strings.Join(tags, ", ")+"]")
	}
	if test.Skip != "" {
		head, details = "test.skip", append(details, `annotation: { type: "skip", description: `+quote(test.Skip)+" }")
	}
	head += "(" + quote(title)
	if details != nil {
		head += ", " + object(details)
	}
	if body == nil {
		fixtures = ""
	}
	return m.Block(head+", async ("+fixtures+") =>", body, ");")
}

func (m module) body(feature *model.Feature, test *model.Test) (lines []string) {
	hoisted := braces.Hoisted(test)
	assign := func(name string) string {
		if slices.Contains(hoisted, name) {
			return braces.Camel(name) + " = "
		}
		return "const " + braces.Camel(name) + " = "
	}
	for _, name := range hoisted {
		lines = append(lines, "let "+braces.Camel(name)+"!: "+m.Type(name, "string")+";")
	}
	if line := feature.Ancestry(test); len(line) > 1 {
		call := "await " + callOf(line[len(line)-2])
		if len(test.Inherits) > 0 {
			call = "const inherited = " + call
		}
		lines = append(lines, call)
	}
	for _, name := range test.Inherits {
		lines = append(lines, assign(name)+"inherited."+braces.Camel(name)+";")
	}
	page := func(variable, class string) string { return "const " + variable + " = new " + class + "(app);" }
	return append(lines, m.Body(test, braces.Layout{Page: page, Assign: assign})...)
}

// options are the lines of test.use, for a feature with browser settings of its own.
func (m module) options(profile model.Profile) (lines []string) {
	add := func(name, value string, wanted bool) {
		if wanted {
			lines = append(lines, name+": "+value+",")
		}
	}
	add("recordedUrl", quote(profile.URL), profile.URL != m.Suite.URL())
	add("viewport", fmt.Sprintf("{ width: %d, height: %d }", cmp.Or(profile.Width, 1280), cmp.Or(profile.Height, 720)), profile.Width+profile.Height > 0)
	add("locale", quote(profile.Locale), profile.Locale != "")
	add("timezoneId", quote(profile.TimeZone), profile.TimeZone != "")
	add("userAgent", quote(profile.UserAgent), profile.UserAgent != "")
	add("proxy", "{ server: "+quote(profile.Proxy)+" }", profile.Proxy != "")
	add("ignoreHTTPSErrors", "true", profile.Insecure)
	add("basicAuth", m.Text(profile.BasicAuth), len(profile.BasicAuth) > 0)
	var headers []string
	for _, name := range slices.Sorted(maps.Keys(profile.Headers)) {
		headers = append(headers, quote(name)+": "+m.Text(profile.Headers[name]))
	}
	add("appHeaders", object(headers), headers != nil)
	return lines
}
